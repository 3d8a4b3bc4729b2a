/* Legal sorts of plain values. */
#include "decoder.h"

/* With an open pool, scratch may come from after its buffers. */
static bool takes_free_ub(decoder* d) {
  if (!one_in(d, 4)) return false;
  if (!d->crowded && !d->rig->oracle->framework.pool_open &&
      (d->bend_one_in == 0 || !one_in(d, 4))) {
    rig_run(d->rig, &(step){.op = OP_POOL_OPEN});
    rig_run(d->rig, &(step){OP_POOL_BUFFER, .pool_buffer = {.size = d->rig->oracle->ub_bytes / 2,
                                                            .position = ASCREF_VECCALC}});
  }
  return true;
}

static void values(decoder* d, step* s) {
  values_args* a = &s->values;
  int64_t flags = pick(d, 8) | PICK_FROM(d, 0, ASCREF_SORT_DST_INDEX,
                                         ASCREF_SORT_DST_INDEX | ASCREF_SORT_SRC_INDEX);
  if (takes_free_ub(d)) flags |= ASCREF_SORT_FREE_UB;
  const bool by_merge = flags & ASCREF_SORT_MERGE;
  if (!by_merge) s->type = (ascref_type)(1 + pick(d, 11));
  const int64_t count =
      by_merge ? 32 * pick_count(d, 255, (int64_t)32 * 30) : pick_count(d, 8192, 64);
  a->count = count;
  a->flags = flags;
  a->index_type =
      by_merge || !(flags & ASCREF_SORT_SRC_INDEX) ? ASCREF_U32 : ASCREF_I32 + pick(d, 4);
  a->src_size = count;
  place(d, &a->dst, count * (by_merge ? 8 : size_of(s->type)), ASCREF_UB);
  place_data(d, &a->src, s->type, count, size_of(s->type));
  place(d, &a->dst_indices, count * size_of(a->index_type), ASCREF_UB);
  place_data(d, &a->src_indices, a->index_type, count, size_of(a->index_type));
  place(d, &a->tmp, sort_scratch(flags, s->type, a->index_type, count), ASCREF_UB);
}

static void topk(decoder* d, step* s) {
  topk_args* a = &s->topk;
  const int64_t flags = a->flags = pick(d, 16) | (takes_free_ub(d) ? ASCREF_TOPK_FREE_UB : 0);
  const bool small = flags & ASCREF_TOPK_NSMALL;
  const int64_t inner = a->inner =
      small ? 32
            : 32 * pick_count(d, 128,
                              (int64_t)32 * (d->rig->oracle->chip == ASCREF_CHIP_310P ? 90 : 40));
  const int64_t rows = a->rows = pick_count(d, small ? 255 : 3, inner * 90);
  a->n = inner - pick(d, 32);
  a->k = pick_count(d, a->n, 1);
  place(d, &a->dst, rows * up_to(a->k * size_of(s->type), 32), ASCREF_UB);
  place(d, &a->dst_indices, rows * up_to(a->k * 4, 32), ASCREF_UB);
  place_data(d, &a->src, s->type, rows * inner, size_of(s->type));
  const int64_t indices = (small ? rows : 1) * inner;
  place(d, &a->src_indices, 4 * indices, ASCREF_UB);
  const int64_t apart = PICK_FROM(d, 1, -1, 66, 67);
  rig_run(
      d->rig,
      &(step){
          OP_PUT, ASCREF_I32,
          .put = {.dst = a->src_indices, .count = indices, .flavour = MULTIPLES, .seed = apart}});
  place_data(d, &a->finish, ASCREF_U8, rows, 1);
  place(d, &a->tmp, topk_scratch(d->rig->oracle, flags, s->type, rows, inner), ASCREF_UB);
}

static void golden(decoder* d, step* s) {
  golden_args* a = &s->golden;
  a->count = pick_count(d, 9000, 16);
  a->k = pick_count(d, a->count, 1);
  place(d, &a->dst, a->k * size_of(s->type), ASCREF_UB);
  place(d, &a->dst_indices, a->k * 4, ASCREF_UB);
  place_data(d, &a->scores, s->type, a->count, size_of(s->type));
  place_data(d, &a->indices, ASCREF_U32, a->count, 4);
  if (one_in(d, 2)) a->indices = NIL;
}

void decode_composed(decoder* d, step* s) {
  s->type = pick_score_type(d);
  switch (s->op) {
    case OP_SORT_VALUES: values(d, s); break;
    case OP_TOPK: topk(d, s); break;
    case OP_GOLDEN: golden(d, s); break;
    default: abort();
  }
}
