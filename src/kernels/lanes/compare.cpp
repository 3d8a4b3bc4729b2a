#include "kernels/lanes/compare.h"

#include <algorithm>
#include <limits>

#include "kernels/lanes/loops.h"

namespace ascref {
namespace {

// How two numbers stand to one another. A comparison is the set of those for which it holds.
enum Relation : uint8_t { kBelow = 1, kSame = 2, kAbove = 4, kUnordered = 8 };
constexpr uint8_t kRelationsOf[] = {kBelow,         kAbove,         kSame,
                                    kBelow | kSame, kAbove | kSame, kBelow | kAbove | kUnordered};

// All the bits of a lane, or none, for each relation.
template <class T>
struct Verdicts {
  explicit Verdicts(ascref_comparison comparison) {
    const auto on = [=](Relation relation) {
      return static_cast<T>((kRelationsOf[comparison] & relation) != 0 ? -1 : 0);
    };
    below = on(kBelow);
    same = on(kSame);
    above = on(kAbove);
    unordered = on(kUnordered);
  }
  T operator()(T x, T y) const {
    return static_cast<T>((-T{x < y} & below) | (-T{x == y} & same) | (-T{x > y} & above));
  }

  T below, same, above, unordered;
};

// Floats are related as signed integers, so no mode of the host matters.
template <class Bits>
void mark_floats(ascref_comparison comparison, const LaneWork& work) {
  const auto infinity = static_cast<Bits>(type_info(work.type).infinity());
  map_lanes_quickly<Bits>(work, [=, verdicts = Verdicts<Bits>(comparison)](Bits x, Bits y) {
    const Bits x_size = x & std::numeric_limits<Bits>::max();
    const Bits y_size = y & std::numeric_limits<Bits>::max();
    const Bits verdict = verdicts(static_cast<Bits>(x < 0 ? -x_size : x_size),
                                  static_cast<Bits>(y < 0 ? -y_size : y_size));
    const auto is_nan = static_cast<Bits>(-Bits{std::max(x_size, y_size) > infinity});
    return static_cast<Bits>((verdicts.unordered & is_nan) | (verdict & ~is_nan));
  });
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

void mark_lanes(ascref_comparison comparison, const LaneWork& work) {
  const TypeInfo& info = type_info(work.type);
  if (!info.is_float()) {
    return with_integer(work.type, [&](auto zero) {
      map_lanes_quickly<decltype(zero)>(work, Verdicts<decltype(zero)>(comparison));
    });
  }
  const auto mark = info.size == 2   ? mark_floats<int16_t>
                    : info.size == 4 ? mark_floats<int32_t>
                                     : mark_floats<int64_t>;
  mark(comparison, work);
}

void compare_lanes(ascref_comparison comparison, ascref_type type, const uint8_t* a,
                   const uint8_t* b, size_t count, uint64_t* words) {
  const size_t size = type_info(type).size;
  uint8_t marks[kRepeatBytes];
  mark_lanes(comparison, {marks, a, b, count, type, type, 0, {}});
  for (size_t first = 0; first < count; first += 64) {
    uint64_t word = 0;
    for (size_t i = std::min(count, first + 64); i-- != first;)
      word = 2 * word + (marks[i * size] & 1);
    words[first / 64] |= word;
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
