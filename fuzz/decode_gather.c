/* Legal vector calls that move lanes about. */
#include "decoder.h"

static void gather(decoder* d, gather_args* a, int64_t type) {
  const int64_t size = size_of(type);
  a->count = pick_count(d, 1000, 20);
  a->base = size * pick(d, 3);
  place(d, &a->dst, a->count * size, ASCREF_UB);
  place_data(d, &a->src, type, 2 * a->count + 2, 0);
  place(d, &a->offsets, 4 * a->count, ASCREF_UB);
  const int64_t apart = PICK_FROM(d, size, 2 * size, 0, size, 3);
  rig_run(
      d->rig,
      &(step){OP_PUT, ASCREF_U32,
              .put = {.dst = a->offsets, .count = a->count, .flavour = MULTIPLES, .seed = apart}});
  if (one_in(d, 4)) a->dst = a->offsets;
}

static void gather_mask(decoder* d, gather_mask_args* a, int64_t type) {
  const int64_t size = size_of(type);
  a->repeat = pick_count(d, 64, 2048);
  a->pattern = 1 + pick(d, d->rig->oracle->chip == ASCREF_CHIP_310P ? 6 : 7);
  a->reduce = pick(d, 2);
  a->mask = 1 + pick(d, 384 / size);
  a->block_stride = PICK_FROM(d, 1, 1, 2, 0);
  a->repeat_stride = PICK_FROM(d, 8, 16, 1, 0);
  place(d, &a->dst, 384 * a->repeat, ASCREF_UB);
  place_data(d, &a->src, type, (512 * a->repeat + 512) / size, 0);
  if (one_in(d, 4)) a->dst = a->src;
}

void decode_gather(decoder* d, step* s) {
  s->type = pick_lane_type(d);
  switch (s->op) {
    case OP_GATHER: gather(d, &s->gather, s->type); break;
    case OP_GATHER_MASK: gather_mask(d, &s->gather_mask, s->type); break;
    default: abort();
  }
}
