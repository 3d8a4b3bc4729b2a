/* Makes the calls of the ABI for the steps between the calls of a kernel. */
#include "drive.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): every driver has this signature */
ascref_status drive_control(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  (void)out;
  (void)call;
  switch (s->op) {
    case OP_SEVERITY:
      return ascref_rule_set_severity(on->core, (ascref_rule)s->severity.rule,
                                      (ascref_severity)s->severity.level);
    case OP_RESET: return ascref_core_reset(on->core);
    default: abort();
  }
}
