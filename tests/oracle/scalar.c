/* Scalar loads and stores, and declared accesses. */
#include "parts.h"

static void declare(model* m, const declare_args* given) {
  need(is_pipe(given->pipe), BAD_ARGUMENT);
  for (const step_access* a = given->accesses; a != given->accesses + 2; ++a)
    need(within(a->flags, 1, 7) && a->flags != 4 && within(a->space, 0, 1), BAD_ARGUMENT);
  if (refused(m)) return;
  use* in_place[2] = {NULL, NULL};
  for (int64_t i = 0; i < 2; ++i) {
    const step_access* a = &given->accesses[i];
    if (a->size == 0) continue;
    use* u = operand(m, a->at, a->flags & ASCREF_ACCESS_WRITE, (ascref_space)a->space,
                     a->space == ASCREF_UB ? 8 : 1);
    /* These are unsigned in the ABI, so a negative one is huge. */
    cover(m, 0, a->size < 0 ? INT64_MAX : a->size,
          a->count < 0 ? INT64_MAX : a->count + (a->count == 0),
          a->stride < 0 ? INT64_MAX : a->stride);
    if (a->flags & ASCREF_ACCESS_MAY_OVERLAP) in_place[i] = u;
  }
  may_overlap(m, in_place[0], in_place[1]);
  commit(m, (int)given->pipe);
}

static void scalar(model* m, const step* s) {
  const element_args* a = &s->element;
  const int64_t size = size_of(s->type);
  if (!need(within(a->space, 0, 1) && size != 0, BAD_ARGUMENT)) return;
  const use* u = operand(m, a->at, s->op == OP_SET, (ascref_space)a->space, 1);
  cover(m, 0, size, 1, 0);
  if (!commit(m, S)) return;
  if (s->op == OP_SET)
    put_bits(data(m, u), size, a->value);
  else
    m->result.out[0] = (int64_t)get_bits(data(m, u), size);
}

void run_scalar(model* m, const step* s) {
  switch (s->op) {
    case OP_DECLARE: declare(m, &s->declare); break;
    case OP_GET:
    case OP_SET: scalar(m, s); break;
    default: abort();
  }
}
