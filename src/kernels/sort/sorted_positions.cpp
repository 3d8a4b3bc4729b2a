#include "kernels/sort/sorted_positions.h"

#include <algorithm>

#include "kernels/sort/pair_sort.h"
#include "kernels/sort/radix.h"

namespace ascref {

size_t sorted_positions_words(size_t count) {
  return count <= kMaxFullSort ? kPairScratchWords + 2 * kMaxFullSort : radix_scratch_words(count);
}

const uint32_t* sorted_positions(const Isa& isa, ascref_type type, const uint8_t* scores,
                                 size_t count, uint64_t* scratch) {
  if (count > kMaxFullSort) return radix_sort(type, RadixOrder::kScore, scores, count, scratch);
  const size_t size = type_info(type).size;
  const size_t padded = round_up(count, kPairGroup);
  auto* records = reinterpret_cast<uint8_t*>(scratch + kPairScratchWords);
  uint8_t* positions = records + padded * kPairBytes;
  uint8_t* keys = positions + padded * 4;
  for (size_t i = 0; i < padded; ++i) store(positions + 4 * i, static_cast<uint32_t>(i));
  // All ones is the last of the negative NaNs, and the padding also loses its ties.
  std::fill_n(std::copy_n(scores, count * size, keys), (padded - count) * size, 0xFF);
  sort_pairs(isa, type, records, keys, positions, padded / kPairGroup, scratch);
  split_pairs(type, nullptr, positions, records, count);
  return reinterpret_cast<const uint32_t*>(positions);
}

void gather_indices(uint8_t* dst, const uint8_t* indices, size_t size, const uint32_t* positions,
                    size_t count) {
  if (indices != nullptr) return gather_elements(dst, indices, size, positions, count);
  std::memcpy(dst, positions, count * sizeof *positions);
}

}  // namespace ascref
