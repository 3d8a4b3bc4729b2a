/* Legal scalar and declared accesses, and calls on the data cache. */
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
  a->space = s->op == OP_UNCACHED_GET || s->op == OP_UNCACHED_SET || one_in(d, 3);
  place(d, &a->at, size_of(s->type), (ascref_space)a->space);
  a->at += size_of(s->type) * pick(d, 64);
}

static void line(decoder* d, line_args* a) {
  const bool is_310p = d->rig->how.chip == ASCREF_CHIP_310P;
  a->memory = is_310p ? ASCREF_CACHE_DEFAULT : PICK_FROM(d, ASCREF_CACHE_OUT, -1, 0, 2, 1, 3);
  a->entire = one_in(d, 3);
  place(d, &a->at, 256, ASCREF_GM);
  a->at += 8 * pick(d, 32);
}

void decode_scalar(decoder* d, step* s) {
  switch (s->op) {
    case OP_DECLARE: declare(d, &s->declare); break;
    case OP_CLEAN:
    case OP_PRELOAD: line(d, &s->line); break;
    case OP_INVALIDATE: break;
    default: element(d, s);
  }
}
