/* Legal sorts. */
#include "decoder.h"

static void source(decoder* d, step* s, int i, int64_t type, int64_t count, int64_t stride) {
  put(d, place(d, s, i, count * stride, ASCREF_UB), type, count, stride, 0);
}

/* Queues may lie in any order, and on each other. The sum of their lengths does not grow. */
static void shuffle(decoder* d, step* s, int64_t queues, layout l) {
  const int64_t a = pick(d, queues);
  const int64_t b = pick(d, queues);
  const int64_t address = s->at[1 + a];
  const int64_t length = s->n[a];
  if (one_in(d, 2)) {
    s->at[1 + a] = s->at[1 + b];
    s->n[a] = s->n[b];
    s->at[1 + b] = address;
    s->n[b] = length;
  } else {
    const int64_t skipped = pick(d, length) / 4 * 4;
    s->at[1 + b] = address + skipped * l.stride;
    s->n[b] = smaller(s->n[b], length - skipped);
  }
}

static void merge(decoder* d, step* s, layout l) {
  const int64_t queues = 2 + pick(d, 3);
  s->n[4] = (1 << queues) - 1;
  s->n[5] = queues == 4 && one_in(d, 3) ? pick_count(d, 255, 32 * l.stride) : 1;
  s->n[6] = s->n[5] == 1 && one_in(d, 2);
  const int64_t unit = s->n[5] > 1 && s->dialect == ASCREF_DIALECT_C ? 4 : 1;
  int64_t total = 0;
  for (int k = 0; k < queues; ++k) {
    if (s->n[5] > 1 && k > 0) {
      s->n[k] = s->n[0];
      s->at[1 + k] = s->at[k] + s->n[0] * l.stride;
      continue;
    }
    s->n[k] = unit * pick_count(d, 4095 / unit, 2 * queues * l.stride * s->n[5] * unit);
    const int64_t records = s->n[k] * (s->n[5] > 1 ? 4 * s->n[5] : 1);
    const int64_t skew = s->dialect != ASCREF_DIALECT_C ? l.stride * pick(d, 4) % 32 : 0;
    s->at[1 + k] = place(d, s, 1 + k, records * l.stride + skew, ASCREF_UB) + skew;
    put(d, s->at[1 + k], s->type, records, l.stride, s->n[k]);
    total += records;
  }
  if (s->n[5] == 1 && one_in(d, 3)) shuffle(d, s, queues, l);
  for (int64_t k = queues; k < 4; ++k) { /* junk, as real kernels leave */
    s->n[k] = PICK_FROM(d, 0, 5000, 32);
    s->at[1 + k] = PICK_FROM(d, NIL, 3, 1 << 20);
  }
  if (s->n[6] && d->bend_one_in != 0 && one_in(d, 4))
    d->used[ASCREF_UB] = d->rig->oracle->ub_bytes - up_to((total - 4) * l.stride, 32);
  place(d, s, 0, total * l.stride, ASCREF_UB);
}

static void records(decoder* d, step* s, layout l) {
  const int64_t size = size_of(s->type);
  const bool proposals = l.stride != 8;
  const int64_t group = proposals ? 16 : 32;
  s->n[0] = pick_count(d, 255, group * (proposals ? 3 * l.stride + 4 : 24));
  s->n[1] = pick(d, s->op == OP_SORT ? 2 : 6);
  const int64_t count = s->n[0] * group;
  place(d, s, 0, count * (s->op == OP_EXTRACT || s->op == OP_RP_EXTRACT ? size : l.stride),
        ASCREF_UB);
  if (s->op == OP_EXTRACT) {
    place(d, s, 1, 4 * count, ASCREF_UB);
    source(d, s, 2, s->type, count, l.stride);
    if (d->rig->oracle->chip == ASCREF_CHIP_950 && one_in(d, 4)) s->at[0] = s->at[2];
    if (proposals && one_in(d, 4)) s->at[1] = NIL;
    return;
  }
  source(d, s, 1, s->type, count,
         proposals && s->op != OP_RP_CONCAT && s->op != OP_CONCAT ? l.stride : size);
  if (s->op == OP_RP_SORT16 && one_in(d, 4)) s->at[0] = s->at[1];
  if (s->op != OP_BITSORT && s->op != OP_SORT) return;
  source(d, s, 2, ASCREF_U32, count, 4);
  if (s->op == OP_SORT) place(d, s, 3, count * l.stride, ASCREF_UB);
  if (s->op == OP_SORT && one_in(d, 4)) s->at[3] = s->at[1];
  if (s->op == OP_SORT && proposals && one_in(d, 4)) s->at[2] = NIL;
}

/* With an open pool, scratch may come from after its buffers. */
static bool takes_free_ub(decoder* d) {
  if (!one_in(d, 4)) return false;
  if (!d->crowded && !d->rig->oracle->pool_open && (d->bend_one_in == 0 || !one_in(d, 4))) {
    rig_run(d->rig, &(step){.op = OP_POOL_OPEN});
    rig_run(d->rig,
            &(step){OP_POOL_BUFFER, 0, {0}, {d->rig->oracle->ub_bytes / 2, ASCREF_VECCALC}});
  }
  return true;
}

static void values(decoder* d, step* s) {
  int64_t flags = pick(d, 8) | PICK_FROM(d, 0, ASCREF_SORT_DST_INDEX,
                                         ASCREF_SORT_DST_INDEX | ASCREF_SORT_SRC_INDEX);
  if (takes_free_ub(d)) flags |= ASCREF_SORT_FREE_UB;
  const bool by_merge = flags & ASCREF_SORT_MERGE;
  if (!by_merge) s->type = (ascref_type)(1 + pick(d, 11));
  const int64_t count =
      by_merge ? 32 * pick_count(d, 255, (int64_t)32 * 30) : pick_count(d, 8192, 64);
  s->n[0] = count;
  s->n[1] = flags;
  s->n[2] = by_merge || !(flags & ASCREF_SORT_SRC_INDEX) ? ASCREF_U32 : ASCREF_I32 + pick(d, 4);
  s->n[3] = count;
  place(d, s, 0, count * (by_merge ? 8 : size_of(s->type)), ASCREF_UB);
  source(d, s, 1, s->type, count, size_of(s->type));
  place(d, s, 2, count * size_of(s->n[2]), ASCREF_UB);
  source(d, s, 3, s->n[2], count, size_of(s->n[2]));
  place(d, s, 4, sort_scratch(flags, s->type, s->n[2], count), ASCREF_UB);
}

static void topk(decoder* d, step* s) {
  const int64_t flags = s->n[1] = pick(d, 16) | (takes_free_ub(d) ? ASCREF_TOPK_FREE_UB : 0);
  const bool small = flags & ASCREF_TOPK_NSMALL;
  const int64_t inner = s->n[3] =
      small ? 32
            : 32 * pick_count(d, 128,
                              (int64_t)32 * (d->rig->oracle->chip == ASCREF_CHIP_310P ? 90 : 40));
  const int64_t rows = s->n[2] = pick_count(d, small ? 255 : 3, inner * 90);
  s->n[4] = inner - pick(d, 32);
  s->n[0] = pick_count(d, s->n[4], 1);
  place(d, s, 0, rows * up_to(s->n[0] * size_of(s->type), 32), ASCREF_UB);
  place(d, s, 1, rows * up_to(s->n[0] * 4, 32), ASCREF_UB);
  source(d, s, 2, s->type, rows * inner, size_of(s->type));
  const int64_t indices = (small ? rows : 1) * inner;
  rig_run(d->rig, &(step){OP_PUT,
                          ASCREF_I32,
                          {place(d, s, 3, 4 * indices, ASCREF_UB)},
                          {indices, MULTIPLES, PICK_FROM(d, 1, -1, 66, 67)}});
  source(d, s, 4, ASCREF_U8, rows, 1);
  place(d, s, 5, topk_scratch(d->rig->oracle, flags, s->type, rows, inner), ASCREF_UB);
}

static void golden(decoder* d, step* s) {
  s->n[0] = pick_count(d, 9000, 16);
  s->n[1] = pick_count(d, s->n[0], 1);
  place(d, s, 0, s->n[1] * size_of(s->type), ASCREF_UB);
  place(d, s, 1, s->n[1] * 4, ASCREF_UB);
  source(d, s, 2, s->type, s->n[0], size_of(s->type));
  source(d, s, 3, ASCREF_U32, s->n[0], 4);
  if (one_in(d, 2)) s->at[3] = NIL;
}

void decode_sort(decoder* d, step* s) {
  s->type = pick_score_type(d);
  const layout l = layout_on(d->rig->oracle, s->type);
  if (within(s->op, OP_MRGSORT4, OP_MERGE))
    merge(d, s, l);
  else if (s->op == OP_SORT_VALUES)
    values(d, s);
  else if (s->op == OP_TOPK)
    topk(d, s);
  else if (s->op == OP_GOLDEN)
    golden(d, s);
  else if (s->op != OP_COUNTS)
    records(d, s, l);
}
