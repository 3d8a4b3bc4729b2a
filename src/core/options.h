// The options string.
#pragma once

#include <array>
#include <string>

#include "core/chip.h"
#include "kernels/sort/isa.h"
#include "report/rules.h"
#include "report/suppressions.h"

namespace ascref {

struct Options {
  const Chip* chip = &kChips[ASCREF_CHIP_950];
  const Isa* isa = find_isa("auto");
  uint64_t ub_bytes = 0;  // the chip's, once parsed, unless given
  uint64_t spin_limit = 2000000;
  bool abort_on_error = true;
  bool auto_sync = true;
  bool fills_gm_alloc = false;
  bool fills_acl_malloc = true;
  bool ties_by_index = false;
  bool json = false;
  bool warnings_are_errors = false;
  bool summary = false;
  bool has_stacks = true;
  bool prints_suppressions = false;
  uint64_t tiling_key = 0;  // set by a call, and handed to the blocks of a launch with the rest
  std::string trace;
  std::shared_ptr<const Suppressions> suppressions;
  std::array<ascref_severity, kLastRule + 1> severities{};
};

// Each returns the reason for a refusal, or nothing.
std::string parse_options(std::string_view text, Options& options);
std::string set_severity(Options& options, ascref_rule rule, ascref_severity severity);

}  // namespace ascref
