// The entry points of sizes.h.
#include "ascref/sizes.h"

#include <fnmatch.h>

#include "ops/tmp_buffer.h"
#include "ops/topk_tiling.h"

using namespace ascref;

ascref_chip ascref_chip_from_soc(const char* soc_version) {
  // Ascend910B with no digit after it is a 910 of the first generation.
  constexpr std::pair<const char*, ascref_chip> kNames[] = {{"Ascend[39]50*", ASCREF_CHIP_950},
                                                            {"Ascend910B[0-9]*", ASCREF_CHIP_A2},
                                                            {"Ascend910_93*", ASCREF_CHIP_A2},
                                                            {"Ascend310P*", ASCREF_CHIP_310P},
                                                            {"Kirin*", ASCREF_CHIP_KIRIN}};
  for (const auto& [pattern, chip] : kNames) {
    if (fnmatch(pattern, or_empty(soc_version), FNM_CASEFOLD) == 0) return chip;
  }
  return -1;
}

uint64_t ascref_record_size(ascref_chip chip, uint32_t score_size) {
  const Chip* known = find_chip(chip);
  if (known == nullptr) return 0;
  return known->has_pairs ? kPairBytes : kProposalFields * score_size;
}

uint64_t ascref_concat_tmp_size(ascref_chip chip, uint32_t count, uint32_t score_size) {
  const Chip* known = find_chip(chip);
  return known != nullptr && !known->has_pairs ? times(count, ascref_record_size(chip, score_size))
                                               : 0;
}

int64_t ascref_sort_tmp_size(uint32_t flags, ascref_type type, ascref_type index_type,
                             int64_t count) {
  return sort_tmp_bytes(flags, type, index_type, count);
}

uint64_t ascref_topk_tmp_size(ascref_chip chip, uint32_t flags, uint32_t score_size, uint32_t rows,
                              uint32_t inner) {
  const Chip* known = find_chip(chip);
  return known != nullptr ? topk_tmp_bytes(*known, flags, score_size, score_size, rows, inner) : 0;
}

uint64_t ascref_topk_advised_size(ascref_chip chip, uint32_t flags, uint32_t score_size,
                                  uint32_t rows, uint32_t inner) {
  const Chip* known = find_chip(chip);
  return known != nullptr ? topk_tmp_bytes(*known, flags, score_size, 4, rows, inner) : 0;
}

ascref_topk_tiling ascref_topk_make_tiling(ascref_chip chip, uint32_t flags, uint32_t score_size,
                                           uint32_t rows, uint32_t inner, uint32_t k) {
  const Chip* known = find_chip(chip);
  if (known == nullptr || score_size == 0) return {};
  return make_topk_tiling(*known, {flags, score_size, rows, inner, k});
}
