/* Makes the calls of high_level.h. */
#include "drive.h"

static ascref_status math(subject* on, const ascref_call* call, const step* s) {
  const math_args* a = &s->math;
  ascref_math given = {sizeof given,     (uint32_t)a->flags, (ascref_math_function)a->function,
                       s->type,          AT(a->dst),         .tmp = AT(a->tmp),
                       .count = a->count};
  for (int i = 0; i < 3; ++i) {
    given.sources[i] = AT(a->sources[i]);
    given.scalars[i] = (uint64_t)a->scalars[i];
  }
  if (a->tmp_size > 0) {
    given.tmp.size = (uint64_t)a->tmp_size;
    given.tmp.flags = ASCREF_OPERAND_NOMINAL;
  }
  return ascref_math_run(on->core, call, &given);
}

static ascref_status softmax(subject* on, const ascref_call* call, const step* s) {
  const softmax_args* a = &s->softmax;
  const ascref_softmax given = {sizeof given,
                                (uint32_t)a->flags,
                                (ascref_softmax_kind)a->kind,
                                s->type,
                                (ascref_type)a->total_type,
                                0,
                                AT(a->dst),
                                AT(a->src),
                                AT(a->sum),
                                AT(a->max),
                                AT(a->in_sum),
                                AT(a->in_max),
                                AT(a->exp_max),
                                AT(a->own_max),
                                AT(a->tmp),
                                a->rows,
                                a->columns,
                                a->real_rows,
                                a->real_columns,
                                a->tiled_rows,
                                a->tiled_columns,
                                a->split_rows};
  return ascref_softmax_run(on->core, call, &given);
}

static ascref_status spread(subject* on, const ascref_call* call, const step* s) {
  const spread_args* a = &s->spread;
  ascref_broadcast given = {sizeof given, (uint32_t)a->flags,        AT(a->dst), AT(a->src),
                            AT(a->tmp),   ascref_type_size(s->type), a->rank,    a->axis};
  memcpy(given.dst_shape, a->dst_shape, sizeof given.dst_shape);
  memcpy(given.src_shape, a->src_shape, sizeof given.src_shape);
  return ascref_broadcast_run(on->core, call, &given);
}

static ascref_status fold(subject* on, const ascref_call* call, const step* s) {
  const fold_args* a = &s->fold;
  const ascref_reduction given = {sizeof given,
                                  (uint32_t)a->flags,
                                  (ascref_reduction_kind)a->kind,
                                  s->type,
                                  AT(a->dst),
                                  AT(a->src),
                                  AT(a->tmp),
                                  a->rows,
                                  a->columns,
                                  a->inner};
  return ascref_reduction_run(on->core, call, &given);
}

static ascref_status cumsum(subject* on, const ascref_call* call, const step* s) {
  const cumsum_args* a = &s->cumsum;
  const ascref_cumsum given = {sizeof given, (uint32_t)a->flags, s->type,    0,
                               AT(a->dst),   AT(a->last_row),    AT(a->src), AT(a->tmp),
                               a->rows,      a->columns};
  return ascref_cumsum_run(on->core, call, &given);
}

static ascref_status quantize(subject* on, const ascref_call* call, const step* s) {
  const quantize_args* a = &s->quantize;
  ascref_quantization given = {sizeof given,
                               (uint32_t)a->flags,
                               s->type,
                               (ascref_type)a->dst_type,
                               AT(a->dst),
                               AT(a->src),
                               AT(a->scales),
                               AT(a->offsets),
                               AT(a->tmp),
                               0,
                               0,
                               a->count,
                               a->scale_count,
                               a->offset_count};
  memcpy(&given.scale, &a->scale, sizeof given.scale);
  memcpy(&given.offset, &a->offset, sizeof given.offset);
  return ascref_quantization_run(on->core, call, &given);
}

static ascref_status matrix_quantize(subject* on, const ascref_call* call, const step* s) {
  const matrix_quantize_args* a = &s->matrix_quantize;
  const ascref_matrix_quantization given = {.struct_size = sizeof given,
                                            .flags = (uint32_t)a->flags,
                                            .type = s->type,
                                            .scale_type = (ascref_type)a->scale_type,
                                            .dst_type = (ascref_type)a->dst_type,
                                            .policy = (ascref_quantize_policy)a->policy,
                                            .rounding = (int32_t)a->rounding,
                                            .group_axis = (int32_t)a->group_axis,
                                            .dst = AT(a->dst),
                                            .src = AT(a->src),
                                            .scales = AT(a->scales),
                                            .offsets = AT(a->offsets),
                                            .scale = (uint64_t)a->scale,
                                            .offset = (uint64_t)a->offset,
                                            .count = a->count,
                                            .columns = a->columns,
                                            .group_size = a->group_size};
  return ascref_matrix_quantization_run(on->core, call, &given);
}

static ascref_status radix_select(subject* on, const ascref_call* call, const step* s) {
  const radix_select_args* a = &s->radix_select;
  const ascref_topk given = {sizeof given, (uint32_t)a->flags,
                             AT(a->dst),   AT(a->dst_indices),
                             AT(a->src),   AT(a->src_indices),
                             AT(NIL),      AT(a->tmp),
                             a->k,         a->rows,
                             a->inner,     a->n,
                             s->type};
  return ascref_values_select(on->core, call, &given);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every driver has this signature */
ascref_status drive_highlevel(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  (void)out;
  const global_fill_args* fill = &s->global_fill;
  switch (s->op) {
    case OP_MATH: return math(on, call, s);
    case OP_SOFTMAX: return softmax(on, call, s);
    case OP_SPREAD: return spread(on, call, s);
    case OP_GLOBAL_FILL:
      return ascref_global_fill(on->core, call, (uint32_t)fill->flags, ascref_type_size(s->type),
                                AT(fill->dst), (uint64_t)fill->value, fill->count);
    case OP_FOLD: return fold(on, call, s);
    case OP_CUMSUM: return cumsum(on, call, s);
    case OP_QUANTIZE: return quantize(on, call, s);
    case OP_MATRIX_QUANTIZE: return matrix_quantize(on, call, s);
    case OP_RADIX_SELECT: return radix_select(on, call, s);
    default: abort();
  }
}
