// Gather and GatherMask.
#pragma once

#include "instr/vector/lanes.h"

namespace ascref {

inline bool judge_lane_size(Call& call, int64_t element_size) {
  if (element_size == 2 || element_size == 4) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "elements cannot have %" PRId64 " bytes", element_size)
      .help("use a type of 2 or 4 bytes");
  return false;
}

void gather(Call& call, int64_t element_size, Given dst, Given src, Given offsets, int64_t base,
            int64_t count);
void gather_mask(Call& call, const ascref_gather_mask& gather, uint64_t& kept);

}  // namespace ascref
