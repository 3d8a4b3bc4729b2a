/* Legal scalar and declared accesses. */
#include "decoder.h"

static void declare(decoder* d, declare_args* given) {
  given->pipe = pick_pipe(d);
  for (step_access* a = given->accesses; a != given->accesses + 2; ++a) {
    a->flags = PICK_FROM(d, 1, 1, 2, 3, 5, 6);
    a->space = one_in(d, 4);
    a->size = PICK_FROM(d, 8, 8, 16, 1, 9, 64, 0);
    a->count = PICK_FROM(d, 0, 0, 2, 5);
    a->stride = PICK_FROM(d, 16, 24, 32);
    place(d, &a->at, a->size + a->count * a->stride, (ascref_space)a->space);
    a->at += 8 * pick(d, 8);
  }
}

static void element(decoder* d, step* s) {
  element_args* a = &s->element;
  s->type = pick_lane_type(d);
  a->value = pick_bits(d, s->type);
  a->space = one_in(d, 4);
  place(d, &a->at, size_of(s->type), (ascref_space)a->space);
  a->at += size_of(s->type) * pick(d, 64);
}

void decode_scalar(decoder* d, step* s) {
  switch (s->op) {
    case OP_DECLARE: declare(d, &s->declare); break;
    case OP_GET:
    case OP_SET: element(d, s); break;
    default: abort();
  }
}
