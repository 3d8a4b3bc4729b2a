// The table of rules.
#pragma once

#include "ascref/diagnostic.h"

namespace ascref {

inline constexpr ascref_rule kLastRule = ASCREF_RULE_DIVERGENT_BARRIER;

// Null if there is no such rule.
const ascref_rule_info* find_rule(ascref_rule rule);

// These guard memory or the effect itself. Lowering or suppressing one counts only for a finding
// after which the call can still do what a device does.
constexpr bool is_guard(ascref_rule rule) {
  return rule == ASCREF_RULE_BUFFER_OVERRUN || rule == ASCREF_RULE_OPERAND_OVERLAP ||
         rule == ASCREF_RULE_TMP_SIZE || rule == ASCREF_RULE_UB_OVERFLOW;
}

// Two rules are off by default, except in mrgsort2.
constexpr bool warns_in_mrgsort2(ascref_rule rule) {
  return rule == ASCREF_RULE_TIE_ORDER || rule == ASCREF_RULE_UNWRITTEN_OUTPUT;
}

}  // namespace ascref
