/* How grave each rule is, and which of them a user may lower. */
#include "parts.h"

enum { LAST_RULE = ASCREF_RULE_DIVERGENT_BARRIER };
_Static_assert((int)LAST_RULE < (int)RULE_LIMIT, "a rule_set needs more bits");

bool require(model* m, bool holds, ascref_rule rule) {
  if (holds) return true;
  const rule_set bit = (rule_set)1 << rule;
  const rule_set in_mrgsort2 = RULE(TIE_ORDER) | RULE(UNWRITTEN_OUTPUT);
  const rule_set warnings =
      RULE(REPEAT_ZERO) | RULE(SUSPEND_ROOM) | RULE(COUNTS_UNAVAILABLE) | RULE(UNWRITTEN_KEY) |
      RULE(MISSING_VECTOR_BARRIER) | RULE(NOTIFY_UNCONSUMED) | RULE(COUNT_OVER_SIZE) |
      RULE(TAIL_ROOM) | RULE(BLOCK_RACE) | RULE(SHARED_CACHE_LINE) | RULE(STALE_CACHE) |
      RULE(UNWRITTEN_GLOBAL) | RULE(MODE_LEFT_SET) | RULE(TOLERATED_LIMIT) | RULE(MISSING_MEM_BAR) |
      RULE(UNFLUSHED_STORE) | RULE(STRAY_LANES) | RULE(THREAD_RACE) | RULE(DIVERGENT_BARRIER) |
      (m->in_mrgsort2 ? in_mrgsort2 : 0);
  ascref_severity severity = m->severities[rule];
  if (severity == ASCREF_SEVERITY_DEFAULT) {
    severity = bit & warnings                        ? ASCREF_SEVERITY_WARNING
               : bit & (in_mrgsort2 | RULE(NAN_KEY)) ? ASCREF_SEVERITY_OFF
                                                     : ASCREF_SEVERITY_ERROR;
  }
  if (severity != ASCREF_SEVERITY_OFF) m->result.rules |= bit;
  if (severity == ASCREF_SEVERITY_ERROR) m->result.refused = true;
  return false;
}

void set_severity(model* m, int64_t rule, int64_t severity) {
  const rule_set fixed = RULE(BAD_ARGUMENT) | RULE(NULL_OPERAND) | RULE(NOT_IN_UB) |
                         RULE(NOT_IN_GM) | RULE(MISALIGNED) | RULE(REPEAT_RANGE) |
                         RULE(REPEAT_SHAPE) | RULE(VALID_BIT) | RULE(QUEUE_LENGTH) |
                         RULE(UNSUPPORTED_ON_CHIP) | RULE(EVENTS_EXHAUSTED) | RULE(QUEUE_STATE) |
                         RULE(TILE_SHAPE) | RULE(TILE_GROUP) | RULE(BARRIER_DEADLOCK) |
                         RULE(TRACE_FAILED) | RULE(KERNEL_FAULT) | RULE(UNSUPPORTED);
  const bool lowers = severity == ASCREF_SEVERITY_OFF || severity == ASCREF_SEVERITY_WARNING;
  if (need(within(rule, 1, LAST_RULE) && within(severity, 0, 3) && !(lowers && (fixed >> rule & 1)),
           BAD_ARGUMENT)) {
    m->severities[rule] = (ascref_severity)severity;
  }
}
