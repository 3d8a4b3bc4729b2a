/* Legal vector calls that work lane by lane. */
#include "decoder.h"

/* Places a dst, and returns its count. */
static int64_t place_result(decoder* d, address_t* dst, int64_t type) {
  const int64_t count = pick_count(d, 1000, 20);
  place(d, dst, count * size_of(type), ASCREF_UB);
  return count;
}

static void cast(decoder* d, step* s) {
  cast_args* a = &s->cast;
  static const int casts[][4] = {/* from, to, first mode, last mode */
                                 {ASCREF_F16, ASCREF_F32, 0, 0}, {ASCREF_BF16, ASCREF_F32, 0, 0},
                                 {ASCREF_I16, ASCREF_F32, 0, 0}, {ASCREF_I32, ASCREF_I64, 0, 0},
                                 {ASCREF_I64, ASCREF_I32, 0, 0}, {ASCREF_I32, ASCREF_F32, 0, 5},
                                 {ASCREF_F32, ASCREF_F16, 0, 6}, {ASCREF_F32, ASCREF_BF16, 1, 5},
                                 {ASCREF_F32, ASCREF_I32, 1, 5}, {ASCREF_F32, ASCREF_I64, 1, 5},
                                 {ASCREF_F16, ASCREF_I32, 1, 5}, {ASCREF_BF16, ASCREF_I32, 1, 5},
                                 {ASCREF_I64, ASCREF_F32, 1, 5}};
  const int* chosen = casts[pick(d, sizeof casts / sizeof *casts)];
  a->src_type = chosen[0];
  s->type = chosen[1];
  a->rounding = chosen[2] + pick(d, chosen[3] - chosen[2] + 1);
  a->count = place_result(d, &a->dst, s->type);
  place_data(d, &a->src, a->src_type, a->count, 0);
  if (one_in(d, 4)) a->dst = a->src;
}

static void fill_lanes(decoder* d, fill_lanes_args* a, int64_t type) {
  const int64_t size = size_of(type);
  a->value = pick_bits(d, type);
  a->repeat = pick_count(d, 255, 1024);
  a->bitwise = pick(d, 2);
  a->masks[0] = a->bitwise ? (int64_t)(d->state * 0x9E3779B97F4A7C15U) : pick(d, 256 / size + 1);
  a->masks[1] = a->bitwise && size == 2 ? (int64_t)d->state : 0;
  a->block_stride = pick(d, 3);
  a->repeat_stride = PICK_FROM(d, 8, 16, 1, 0);
  place(d, &a->dst, 512 * a->repeat, ASCREF_UB);
}

static void with_scalar(decoder* d, with_scalar_args* a, int64_t type) {
  a->count = place_result(d, &a->dst, type);
  a->scalar = pick_bits(d, type);
  place_data(d, &a->src, type, a->count, 0);
  if (one_in(d, 4)) a->dst = a->src;
}

void decode_vector(decoder* d, step* s) {
  s->type = pick_lane_type(d);
  switch (s->op) {
    case OP_FILL:
      if (d->rig->oracle->chip != ASCREF_CHIP_A2) s->dialect = ASCREF_DIALECT_ASCENDC;
      s->fill.count = place_result(d, &s->fill.dst, s->type);
      s->fill.value = pick_bits(d, s->type);
      break;
    case OP_FILL_LANES: fill_lanes(d, &s->fill_lanes, s->type); break;
    case OP_MULS:
    case OP_ADDS: with_scalar(d, &s->with_scalar, s->type); break;
    case OP_ARANGE:
      s->arange.count = place_result(d, &s->arange.dst, s->type);
      s->arange.first = pick_bits(d, s->type);
      s->arange.increment = pick_bits(d, s->type) & (size_of(s->type) == 4 ? 0x7FFFFFFF : 0x7FFF);
      break;
    case OP_CAST: cast(d, s); break;
    default: abort();
  }
}
