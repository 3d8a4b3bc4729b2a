#include "kernels/sort/best_positions.h"

#include "kernels/sort/radix.h"

namespace ascref {

const uint32_t* best_positions(const Isa& isa, ascref_type type, const uint8_t* scores,
                               size_t count, size_t k, uint64_t* scratch) {
  const bool is_worth_a_search =
      k <= kContenderGroups && count >= 4 * kContenderGroups && count % kPairGroup == 0;
  if (isa.find_contenders == nullptr || !is_worth_a_search)
    return sorted_positions(isa, type, scores, count, scratch);

  auto* contenders = reinterpret_cast<uint32_t*>(scratch);
  auto* their_scores = reinterpret_cast<uint8_t*>(contenders + count);
  const size_t found = isa.find_contenders(type, contenders, scores, count, k);
  gather_elements(their_scores, scores, type_info(type).size, contenders, found);
  const uint32_t* order = sorted_positions(isa, type, their_scores, found, scratch + count);
  auto* best = reinterpret_cast<uint32_t*>(their_scores);
  for (size_t i = 0; i < k; ++i) best[i] = contenders[order[i]];
  return best;
}

}  // namespace ascref
