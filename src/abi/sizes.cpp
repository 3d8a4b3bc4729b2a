// The entry points of sizes.h.
#include "ascref/sizes.h"
#include "ops/scratch.h"

using namespace ascref;

ascref_chip ascref_chip_from_soc(const char* soc_version) {
  constexpr std::pair<std::string_view, ascref_chip> kPrefixes[] = {
      {"Ascend950", ASCREF_CHIP_950},
      {"Ascend910B", ASCREF_CHIP_A2},
      {"Ascend910_93", ASCREF_CHIP_A2},
      {"Ascend310P", ASCREF_CHIP_310P},
      {"Kirin", ASCREF_CHIP_KIRIN}};
  for (const auto& [prefix, chip] : kPrefixes) {
    if (std::string_view(or_empty(soc_version)).substr(0, prefix.size()) == prefix) return chip;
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
  return sort_scratch_bytes(flags, type, index_type, count);
}

uint64_t ascref_topk_tmp_size(ascref_chip chip, uint32_t flags, uint32_t score_size, uint32_t rows,
                              uint32_t inner) {
  const Chip* known = find_chip(chip);
  return known != nullptr ? topk_scratch_bytes(*known, flags, score_size, score_size, rows, inner)
                          : 0;
}

uint64_t ascref_topk_advised_size(ascref_chip chip, uint32_t flags, uint32_t score_size,
                                  uint32_t rows, uint32_t inner) {
  const Chip* known = find_chip(chip);
  return known != nullptr ? topk_scratch_bytes(*known, flags, score_size, 4, rows, inner) : 0;
}
