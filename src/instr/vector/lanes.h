// What the vector helpers share.
#pragma once

#include "check/footprint.h"

namespace ascref {

inline bool judge_lane_size(Call& call, int64_t element_size) {
  if (element_size == 2 || element_size == 4) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "elements cannot have %" PRId64 " bytes", element_size)
      .help("use a type of 2 or 4 bytes");
  return false;
}

// Work goes front to back, so dst may overlap src unless a repeat writes what a later one reads.
inline void report_clobbered_input(Call& call, const Operand& dst, const Operand& src,
                                   uint64_t repeat) {
  const Finding finding =
      call.report(ASCREF_RULE_OPERAND_OVERLAP,
                  "repeat %" PRIu64 " reads bytes of %s that an earlier one wrote to %s", repeat,
                  src.name(), dst.name());
  about(about(finding, src), dst)
      .help("give them separate memory, or the same address and element size");
}

}  // namespace ascref
