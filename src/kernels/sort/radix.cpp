#include "kernels/sort/radix.h"

#include <algorithm>
#include <numeric>

namespace ascref {
namespace {

template <class Bits>
Bits radix_key(Bits bits, const TypeInfo& type, RadixOrder order) {
  constexpr auto kSign = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
  const auto negative = static_cast<Bits>(Bits{0} - (bits >> (8 * sizeof(Bits) - 1)));
  if (order == RadixOrder::kScore) return negative ? bits : static_cast<Bits>(kSign - bits);
  if (type.is_signed) bits ^= static_cast<Bits>(kSign | (type.is_float() ? negative : 0));
  return order == RadixOrder::kDescending ? static_cast<Bits>(~bits) : bits;
}

// Sorts words by the low kBytes bytes of their upper half, least significant first.
template <size_t kBytes>
void sort_words(uint64_t*& words, uint64_t*& spare, size_t count) {
  const auto digit = [](uint64_t word, size_t byte) { return word >> (32 + 8 * byte) & 0xFF; };
  uint32_t starts[kBytes][256] = {};
  for (size_t i = 0; i < count; ++i) {
    for (size_t byte = 0; byte < kBytes; ++byte) ++starts[byte][digit(words[i], byte)];
  }
  for (size_t byte = 0; byte < kBytes; ++byte) {
    uint32_t* start = starts[byte];
    if (start[digit(words[0], byte)] == count) continue;
    std::exclusive_scan(start, start + 256, start, 0U);
    for (size_t i = 0; i < count; ++i) spare[start[digit(words[i], byte)]++] = words[i];
    std::swap(words, spare);
  }
}

template <class Bits>
const uint32_t* sort(const TypeInfo type, RadixOrder order, const uint8_t* values, size_t count,
                     uint64_t* scratch) {
  uint64_t* words = scratch;
  uint64_t* spare = scratch + count;
  // A word is 32 bits of key above a position, so a 64-bit key takes two rounds.
  for (size_t shift = 0; shift < 8 * sizeof(Bits); shift += 32) {
    for (size_t i = 0; i < count; ++i) {
      const size_t position = shift == 0 ? i : static_cast<uint32_t>(words[i]);
      const uint64_t key = radix_key(load<Bits>(values + position * sizeof(Bits)), type, order);
      words[i] = key >> shift << 32 | position;
    }
    sort_words<std::min<size_t>(sizeof(Bits), 4)>(words, spare, count);
  }
  auto* positions = reinterpret_cast<uint32_t*>(scratch + 2 * count);
  for (size_t i = 0; i < count; ++i) store(positions + i, static_cast<uint32_t>(words[i]));
  return positions;
}

}  // namespace

const uint32_t* radix_sort(ascref_type type, RadixOrder order, const uint8_t* values, size_t count,
                           uint64_t* scratch) {
  const TypeInfo& info = type_info(type);
  switch (info.size) {
    case 1: return sort<uint8_t>(info, order, values, count, scratch);
    case 2: return sort<uint16_t>(info, order, values, count, scratch);
    case 4: return sort<uint32_t>(info, order, values, count, scratch);
    default: return sort<uint64_t>(info, order, values, count, scratch);
  }
}

void gather_elements(uint8_t* dst, const uint8_t* src, size_t size, const uint32_t* positions,
                     size_t count) {
  for (size_t i = 0; i < count; ++i) {
    store_bits(dst + i * size, size, load_bits(src + positions[i] * size, size));
  }
}

}  // namespace ascref
