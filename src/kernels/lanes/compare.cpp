#include "kernels/lanes/compare.h"

#include <limits>

#include "kernels/lanes/loops.h"

namespace ascref {
namespace {

// How two numbers stand to one another. A comparison is the set of those for which it holds.
enum Relation : uint8_t { kBelow = 1, kSame = 2, kAbove = 4, kUnordered = 8 };
constexpr uint8_t kRelationsOf[] = {kBelow,         kAbove,         kSame,
                                    kBelow | kSame, kAbove | kSame, kBelow | kAbove | kUnordered};

template <class T>
uint8_t relation_of(T x, T y) {
  return x < y ? kBelow : x == y ? kSame : kAbove;
}

// Floats are related as signed integers, so no mode of the host matters.
template <class Bits>
void relate_floats(Bits infinity, const uint8_t* a, const uint8_t* b, size_t count, uint8_t* to) {
  for (size_t i = 0; i < count; ++i) {
    const auto x = load<Bits>(a + i * sizeof(Bits));
    const auto y = load<Bits>(b + i * sizeof(Bits));
    const Bits x_size = x & std::numeric_limits<Bits>::max();
    const Bits y_size = y & std::numeric_limits<Bits>::max();
    const uint8_t relation = relation_of<Bits>(static_cast<Bits>(x < 0 ? -x_size : x_size),
                                               static_cast<Bits>(y < 0 ? -y_size : y_size));
    to[i] = x_size > infinity || y_size > infinity ? uint8_t{kUnordered} : relation;
  }
}

template <class T>
void select_as(const uint64_t* words, const uint8_t* if_set, const uint8_t* if_clear, size_t count,
               uint8_t* dst) {
  for (size_t i = 0; i < count; ++i) {
    const auto set = static_cast<T>(0 - (words[i / 64] >> i % 64 & 1));
    const size_t at = i * sizeof(T);
    store(dst + at, static_cast<T>((load<T>(if_set + at) & set) | (load<T>(if_clear + at) & ~set)));
  }
}

}  // namespace

void compare_lanes(ascref_comparison comparison, ascref_type type, const uint8_t* a,
                   const uint8_t* b, size_t count, uint64_t* words) {
  const TypeInfo& info = type_info(type);
  uint8_t found[kRepeatBytes] = {};
  if (!info.is_float()) {
    with_integer(type, [&](auto zero) {
      using T = decltype(zero);
      for (size_t i = 0; i < count; ++i)
        found[i] = relation_of(load<T>(a + i * sizeof(T)), load<T>(b + i * sizeof(T)));
    });
  } else if (info.size == 2) {
    relate_floats(static_cast<int16_t>(info.infinity()), a, b, count, found);
  } else if (info.size == 4) {
    relate_floats(static_cast<int32_t>(info.infinity()), a, b, count, found);
  } else {
    relate_floats(static_cast<int64_t>(info.infinity()), a, b, count, found);
  }
  constexpr uint64_t kEachByte = 0x0101010101010101;
  for (size_t i = 0; i < count; i += 8) {
    const uint64_t wanted = load<uint64_t>(found + i) & kRelationsOf[comparison] * kEachByte;
    const uint64_t holds = (wanted + 15 * kEachByte) >> 4 & kEachByte;
    words[i / 64] |= holds * 0x0102040810204080 >> 56 << i % 64;  // a bit from each byte
  }
}

void select_lanes(size_t size, const uint64_t* words, const uint8_t* if_set,
                  const uint8_t* if_clear, size_t count, uint8_t* dst) {
  const auto select = size == 1   ? select_as<uint8_t>
                      : size == 2 ? select_as<uint16_t>
                      : size == 4 ? select_as<uint32_t>
                                  : select_as<uint64_t>;
  select(words, if_set, if_clear, count, dst);
}

}  // namespace ascref
