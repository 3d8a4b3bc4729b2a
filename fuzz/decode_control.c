/* Changes of severity, which lean to the rules that matter most when lowered. */
#include "decoder.h"

void decode_control(decoder* d, step* s) {
  if (s->op != OP_SEVERITY) return;
  const int64_t any = pick(d, RULE_LIMIT);
  s->severity.rule =
      PICK_FROM(d, ASCREF_RULE_MISSING_SYNC, ASCREF_RULE_QUEUE_UNSORTED, ASCREF_RULE_QUEUE_EMPTY,
                ASCREF_RULE_NAN_KEY, ASCREF_RULE_TIE_ORDER, ASCREF_RULE_COPY_SIZE, any, any);
  s->severity.level = PICK_FROM(d, ASCREF_SEVERITY_WARNING, ASCREF_SEVERITY_WARNING,
                                ASCREF_SEVERITY_OFF, ASCREF_SEVERITY_ERROR);
  /* The oracle has no effect for a call that breaks one of these; tests/rules/accepted.c has. */
  const int64_t rule = s->severity.rule;
  if (rule == ASCREF_RULE_BUFFER_OVERRUN || rule == ASCREF_RULE_OPERAND_OVERLAP ||
      rule == ASCREF_RULE_TMP_SIZE || rule == ASCREF_RULE_UB_OVERFLOW)
    s->severity.level = ASCREF_SEVERITY_ERROR;
}
