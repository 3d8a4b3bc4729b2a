/* The steps that are no calls of a kernel. */
#include "parts.h"

void run_control(model* m, const step* s) {
  if (s->op == OP_PUT) run_put(m, s);
  if (s->op == OP_SEVERITY) set_severity(m, s->severity.rule, s->severity.level);
  if (s->op == OP_RESET) model_reset(m);
}
