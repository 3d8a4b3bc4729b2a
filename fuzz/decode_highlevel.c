/* Legal high-level calls. They stay small, since the oracle works each step out in long double. */
#include "decoder.h"
#include "highlevel.h"

static const model* oracle_of(const decoder* d) { return d->rig->oracle; }

/* One of the types that this chip takes, or that the 950 does if it takes none. */
static ascref_type pick_listed_type(decoder* d, chip_types types) {
  const uint32_t here = types.on[oracle_of(d)->chip];
  uint32_t left = here != 0 ? here : types.on[ASCREF_CHIP_950];
  for (int64_t skipped = pick(d, __builtin_popcount(left)); skipped > 0; --skipped)
    left &= left - 1;
  return __builtin_ctz(left);
}

static void open_pool(decoder* d) {
  if (oracle_of(d)->framework.pool_open || (d->bend_one_in != 0 && one_in(d, 8))) return;
  rig_run(d->rig, &(step){.op = OP_POOL_OPEN});
  rig_run(d->rig, &(step){OP_POOL_BUFFER, .pool_buffer = {.size = oracle_of(d)->ub_bytes / 2,
                                                          .position = ASCREF_VECCALC}});
}

/* Places tmp, and returns the flag that takes the free UB instead. */
static int64_t place_tmp(decoder* d, address_t* tmp, tmp_need wanted) {
  place(d, tmp, wanted.least > wanted.most ? wanted.least : wanted.most, ASCREF_UB);
  if (d->crowded || !one_in(d, 4)) return 0;
  open_pool(d);
  return ASCREF_HIGH_FREE_UB;
}

static int64_t pick_reuse(decoder* d) { return one_in(d, 3) ? ASCREF_HIGH_REUSE_SOURCE : 0; }

static void math(decoder* d, step* s) {
  math_args* a = &s->math;
  a->function = pick(d, ASCREF_MATH_XOR + 1);
  if (math_types(a->function).on[oracle_of(d)->chip] == 0 && d->bend_one_in == 0) a->function = 0;
  s->type = pick_listed_type(d, math_types(a->function));
  const int64_t size = size_of(s->type);
  a->count = pick_count(d, 600, 64);
  place(d, &a->dst, a->count * size, ASCREF_UB);
  for (int i = 0; i < math_sources(a->function); ++i) {
    place_data(d, &a->sources[i], s->type, a->count, size);
    a->scalars[i] = is_float(s->type) ? pick_bits(d, s->type) : pick(d, 9) - 3;
    if (math_sources(a->function) > 1 && one_in(d, 3)) a->flags |= ASCREF_MATH_SCALAR << i;
  }
  if (a->function == ASCREF_MATH_TRUNC && one_in(d, 2)) a->dst = a->sources[0];
  const tmp_need wanted = math_tmp(oracle_of(d), s->type, a);
  a->flags |= place_tmp(d, &a->tmp, wanted);
  a->tmp_size = one_in(d, 2) ? wanted.least + 32 * pick(d, 3) : 0;
}

static void softmax_shape(decoder* d, softmax_args* a, int64_t size) {
  a->real_columns = pick_count(d, 600, 96);
  a->columns = up_to(a->real_columns, a->flags & ASCREF_SOFTMAX_BASIC_BLOCK ? 64 : 32 / size);
  a->real_rows = pick_count(d, 1 + 600 / a->columns, 16 * a->columns + 1024);
  a->rows = a->real_rows + pick(d, 2);
  if (one_in(d, 3)) return;
  a->tiled_rows = a->rows;
  a->tiled_columns = a->columns;
  a->split_rows = 1 + pick(d, a->rows);
}

static void softmax(decoder* d, step* s) {
  softmax_args* a = &s->softmax;
  const ascref_chip chip = oracle_of(d)->chip;
  a->kind = pick(d, chip == ASCREF_CHIP_310P ? 6 : 7);
  if (chip == ASCREF_CHIP_KIRIN && within(a->kind, ASCREF_SOFTMAX_LOG, ASCREF_SOFTMAX_SIMPLE))
    a->kind -= 2;
  s->type = (ascref_type)PICK_FROM(d, ASCREF_F32, ASCREF_F16);
  const bool has_own_max = a->kind == ASCREF_SOFTMAX_FLASH_OWN_MAX;
  const bool may_be_compact = a->kind >= ASCREF_SOFTMAX_FLASH && chip != ASCREF_CHIP_310P;
  a->total_type =
      has_own_max || a->kind == ASCREF_SOFTMAX_LOG || one_in(d, 2) ? s->type : ASCREF_F32;
  a->flags = pick_reuse(d);
  if (one_in(d, 4)) a->flags |= ASCREF_SOFTMAX_BASIC_BLOCK;
  if (has_own_max || (may_be_compact && one_in(d, 2))) a->flags |= ASCREF_SOFTMAX_COMPACT;
  const int64_t size = size_of(s->type);
  softmax_shape(d, a, size);
  place(d, &a->dst, a->rows * a->columns * size, ASCREF_UB);
  place_data(d, &a->src, s->type, a->rows * a->columns, size);
  address_t* const outputs[] = {&a->sum, &a->max, &a->exp_max, &a->own_max};
  for (int i = 0; i < 4; ++i) place(d, outputs[i], 32 * a->rows, ASCREF_UB);
  const int64_t total_size = size_of(a->total_type);
  place_data(d, &a->in_sum, a->total_type, 32 * a->rows / total_size, total_size);
  place_data(d, &a->in_max, a->total_type, 32 * a->rows / total_size, total_size);
  if (a->kind != ASCREF_SOFTMAX_LOG && one_in(d, 3)) a->dst = a->src;
  if (one_in(d, 3)) a->sum = a->in_sum;
  if (one_in(d, 3)) a->max = a->in_max;
  a->flags |= place_tmp(d, &a->tmp, softmax_tmp(oracle_of(d), s->type, a));
}

static void spread(decoder* d, step* s) {
  spread_args* a = &s->spread;
  const bool is_950 = oracle_of(d)->chip == ASCREF_CHIP_950;
  s->type = (ascref_type)(1 + pick(d, is_950 ? ASCREF_U64 : ASCREF_U32));
  const int64_t size = size_of(s->type);
  a->axis = is_950 && one_in(d, 2) ? ASCREF_BROADCAST_ANY_AXES : pick(d, 2);
  a->rank = 1 + pick(d, a->axis < 0 ? 9 : 2);
  int64_t from = 1;
  int64_t to = 1;
  for (int64_t i = 0; i < a->rank; ++i) {
    const bool repeats = a->axis < 0 || a->rank == 1 ? one_in(d, 2) : i == a->axis || one_in(d, 8);
    const bool has_blocks = !repeats && !emulates_masks(oracle_of(d)) &&
                            (a->axis == 0 || oracle_of(d)->chip == ASCREF_CHIP_310P);
    const int64_t length = pick_count(d, a->rank > 2 ? 3 : 40, 256 * to);
    a->dst_shape[i] = up_to(length, has_blocks ? 16 : 1);
    a->src_shape[i] = repeats ? 1 : a->dst_shape[i];
    from *= a->src_shape[i];
    to *= a->dst_shape[i];
  }
  place(d, &a->dst, to * size, ASCREF_UB);
  place_data(d, &a->src, s->type, from, size);
  a->flags = place_tmp(d, &a->tmp, spread_tmp(oracle_of(d), size, a));
}

static void global_fill(decoder* d, step* s) {
  global_fill_args* a = &s->global_fill;
  const ascref_chip chip = oracle_of(d)->chip;
  const uint32_t narrow = FLOATS | T(I16) | T(U32);
  s->type = pick_listed_type(d, (chip_types){{NUMBERS, narrow, narrow}});
  a->flags = chip != ASCREF_CHIP_310P && one_in(d, 2) ? ASCREF_FILL_AS_INIT_OUTPUT : 0;
  a->count = pick_count(d, 12000 / size_of(s->type), 8);
  a->value = pick_bits(d, s->type);
  place(d, &a->dst, a->count * size_of(s->type), ASCREF_GM);
  open_pool(d);
}

static void fold(decoder* d, step* s) {
  fold_args* a = &s->fold;
  a->kind = pick(d, ASCREF_REDUCE_WIDE_MEAN + 1);
  if (fold_types(a->kind).on[oracle_of(d)->chip] == 0 && d->bend_one_in == 0)
    a->kind = ASCREF_REDUCE_ROW_SUM;
  s->type = pick_listed_type(d, fold_types(a->kind));
  const int64_t size = size_of(s->type);
  a->flags = pick_reuse(d);
  if (a->kind < ASCREF_REDUCE_ROW_SUM)
    a->flags |= ASCREF_REDUCE_INNER_PAD | pick(d, 2) * ASCREF_REDUCE_FIRST_AXIS;
  a->columns = pick_count(d, one_in(d, 16) ? 4200 : 600, 48);
  a->inner = up_to(a->columns, 32 / size);
  a->rows = pick_count(d, 1 + 1200 / a->inner, 32 * a->inner + 512);
  place(d, &a->dst, (a->flags & ASCREF_REDUCE_FIRST_AXIS ? a->columns : a->rows) * size, ASCREF_UB);
  place_data(d, &a->src, s->type, a->rows * a->inner, size);
  const int64_t needed = fold_tmp(oracle_of(d), s->type, a, a->flags & ASCREF_HIGH_REUSE_SOURCE);
  a->flags |= place_tmp(d, &a->tmp, (tmp_need){needed, needed});
}

static void cumsum(decoder* d, step* s) {
  cumsum_args* a = &s->cumsum;
  s->type = (ascref_type)PICK_FROM(d, ASCREF_F32, ASCREF_F16);
  const int64_t size = size_of(s->type);
  a->flags = ASCREF_CUMSUM_FIRST_AXIS * pick(d, oracle_of(d)->chip == ASCREF_CHIP_950 ? 8 : 4);
  a->columns = 32 / size * pick_count(d, 8, 8192);
  a->rows = pick_count(d, 1 + 600 / a->columns, 64 * a->columns);
  place(d, &a->dst, a->rows * a->columns * size, ASCREF_UB);
  place(d, &a->last_row, a->columns * size, ASCREF_UB);
  place_data(d, &a->src, s->type, a->rows * a->columns, size);
  if (one_in(d, 4)) a->dst = a->src;
  a->flags |= place_tmp(d, &a->tmp, cumsum_tmp(s->type, a));
}

static void quantize(decoder* d, step* s) {
  quantize_args* a = &s->quantize;
  s->type = pick_listed_type(d, (chip_types){{FLOATS | T(BF16), FLOATS, FLOATS, FLOATS}});
  a->dst_type = oracle_of(d)->chip == ASCREF_CHIP_950
                    ? PICK_FROM(d, ASCREF_I8, ASCREF_FP8_E4M3, ASCREF_FP8_E5M2, ASCREF_HIFLOAT8)
                    : ASCREF_I8;
  const int64_t size = size_of(s->type);
  a->flags = ASCREF_QUANTIZE_SCALES * PICK_FROM(d, 0, 1, 3);
  a->scale_count = a->offset_count = 32 * pick_count(d, 18, 2048);
  a->count = a->scale_count * (1 + pick(d, 2));
  a->scale = pick_bits(d, ASCREF_F32);
  a->offset = pick_bits(d, ASCREF_F32);
  place(d, &a->dst, a->count, ASCREF_UB);
  place_data(d, &a->src, s->type, a->count, size);
  place_data(d, &a->scales, s->type, a->scale_count, size);
  place_data(d, &a->offsets, s->type, a->scale_count, size);
  if (one_in(d, 4)) a->dst = a->src;
  a->flags |= place_tmp(d, &a->tmp, (tmp_need){64, 2 * a->count});
}

static void matrix_quantize(decoder* d, step* s) {
  matrix_quantize_args* a = &s->matrix_quantize;
  s->type = pick_listed_type(d, (chip_types){{FLOATS | T(BF16)}});
  a->scale_type = one_in(d, 2) ? s->type : ASCREF_F32;
  a->policy = PICK_FROM(d, 0, 1, 2, 3, 3);
  const bool by_group = a->policy == ASCREF_QUANTIZE_PER_GROUP;
  const bool to_fp4 = by_group && one_in(d, 3);
  a->dst_type = to_fp4 ? PICK_FROM(d, ASCREF_FP4_E2M1, ASCREF_FP4_E1M2)
                       : PICK_FROM(d, ASCREF_I8, ASCREF_FP8_E4M3, ASCREF_FP8_E5M2, ASCREF_HIFLOAT8);
  const bool is_older = a->policy >= ASCREF_QUANTIZE_PER_TOKEN && one_in(d, 2);
  if (is_older) a->flags |= ASCREF_QUANTIZE_AS_ASCEND_QUANT;
  if ((is_older || !to_fp4) && !one_in(d, 4)) a->flags |= ASCREF_QUANTIZE_HAS_OFFSET;
  if (a->policy != ASCREF_QUANTIZE_PER_TENSOR && one_in(d, 2)) a->flags |= ASCREF_QUANTIZE_OFFSETS;
  a->rounding = pick(d, ASCREF_ROUND_HYBRID);
  a->group_axis = pick(d, 2);
  a->group_size = 32 * (1 + pick(d, 3));
  const bool is_tall = by_group && a->group_axis == 0 && !d->crowded;
  const int64_t unit = to_fp4 ? 64 : 32;
  a->columns = is_tall ? unit : unit * pick_count(d, 9, 4096);
  a->count = a->columns * (1 + pick(d, is_tall ? 40 : 2));
  a->scale = pick_bits(d, (ascref_type)a->scale_type);
  a->offset = pick_bits(d, (ascref_type)a->scale_type);
  const int64_t scale_count = scale_index(a, a->count - 1) + 1;
  place(d, &a->dst, a->count, ASCREF_UB);
  place_data(d, &a->src, s->type, a->count, size_of(s->type));
  place_data(d, &a->scales, (ascref_type)a->scale_type, scale_count, size_of(a->scale_type));
  place_data(d, &a->offsets, (ascref_type)a->scale_type, scale_count, size_of(a->scale_type));
  if (is_older && one_in(d, 4)) a->dst = a->src;
}

static void radix_select(decoder* d, step* s) {
  radix_select_args* a = &s->radix_select;
  s->type = (ascref_type)(1 + pick(d, ASCREF_U64));
  const int64_t size = size_of(s->type);
  a->flags = pick(d, 8);
  a->flags |= ASCREF_TOPK_UNSORTED * pick(d, 4);
  const bool small = a->flags & ASCREF_TOPK_NSMALL;
  a->inner = small ? 32 : 32 * pick_count(d, 32, 4096);
  a->rows = pick_count(d, small ? 20 : 2, 128 * a->inner);
  a->n = a->inner - pick(d, 32);
  a->k = pick_count(d, a->n, 1);
  place(d, &a->dst, a->rows * up_to(a->k * size, 32), ASCREF_UB);
  place(d, &a->dst_indices, a->rows * up_to(a->k * 4, 32), ASCREF_UB);
  place_data(d, &a->src, s->type, a->rows * a->inner, size);
  place_data(d, &a->src_indices, ASCREF_I32, (small ? a->rows : 1) * a->inner, 4);
  const int64_t needed = radix_select_tmp(s->type, a);
  if (place_tmp(d, &a->tmp, (tmp_need){needed, needed}) != 0) a->flags |= ASCREF_TOPK_FREE_UB;
}

void decode_highlevel(decoder* d, step* s) {
  switch (s->op) {
    case OP_MATH: math(d, s); break;
    case OP_SOFTMAX: softmax(d, s); break;
    case OP_SPREAD: spread(d, s); break;
    case OP_GLOBAL_FILL: global_fill(d, s); break;
    case OP_FOLD: fold(d, s); break;
    case OP_CUMSUM: cumsum(d, s); break;
    case OP_QUANTIZE: quantize(d, s); break;
    case OP_MATRIX_QUANTIZE: matrix_quantize(d, s); break;
    case OP_RADIX_SELECT: radix_select(d, s); break;
    default: abort();
  }
}
