/* Makes the calls of the ABI for the sorts of plain values. */
#include "drive.h"

static ascref_status sort_values(subject* on, const ascref_call* call, const step* s) {
  const values_args* a = &s->values;
  ascref_operand src = AT(a->src);
  if (a->src_size > 0 && a->src_size <= UINT32_MAX)
    src = (ascref_operand){src.address, a->src_size * ascref_type_size(s->type), NULL, 0,
                           ASCREF_OPERAND_NOMINAL};
  const ascref_value_sort given = {sizeof given, (uint32_t)a->flags,
                                   s->type,      (ascref_type)a->index_type,
                                   AT(a->dst),   AT(a->dst_indices),
                                   src,          AT(a->src_indices),
                                   AT(a->tmp),   a->count};
  return ascref_values_sort(on->core, call, &given);
}

static ascref_status topk(subject* on, const ascref_call* call, const step* s) {
  const topk_args* a = &s->topk;
  const ascref_topk given = {sizeof given,  (uint32_t)a->flags,
                             AT(a->dst),    AT(a->dst_indices),
                             AT(a->src),    AT(a->src_indices),
                             AT(a->finish), AT(a->tmp),
                             a->k,          a->rows,
                             a->inner,      a->n,
                             s->type};
  return ascref_values_topk(on->core, call, &given);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every driver has this signature */
ascref_status drive_composed(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  (void)out;
  switch (s->op) {
    case OP_SORT_VALUES: return sort_values(on, call, s);
    case OP_TOPK: return topk(on, call, s);
    case OP_GOLDEN:
      return ascref_golden_sort(on->core, call, s->type, AT(s->golden.dst),
                                AT(s->golden.dst_indices), AT(s->golden.scores),
                                AT(s->golden.indices), s->golden.count, s->golden.k);
    default: abort();
  }
}
