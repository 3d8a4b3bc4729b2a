/* What a test does between calls. */
#include "boundary.h"

/* clang-format off */
BOUNDARY(BAD_ARGUMENT, a_severity_is_for_a_rule_that_exists, A5, ASCREF_RULE_NAN_KEY, 0,
         {OP_SEVERITY, .severity = {.rule = x, .level = ASCREF_SEVERITY_ERROR}})
/* clang-format on */
