/* The calls that make, sort and unpack records. */
#include "parts.h"

static void sort_pairs(model* m, const step* s, int64_t count, bool full) {
  use* dst = out(m, s->at[0], 8 * count);
  use* scores = in(m, s->at[1], size_of(s->type) * count);
  use* indices = in(m, s->at[2], 4 * count);
  use* tmp = full ? scratch(m, s->at[3], 8 * count) : NULL;
  may_overlap(m, tmp, scores);
  may_overlap(m, tmp, indices);
  check_scores(m, packed(s->type), data(m, scores), count);
  if (!scores->safe || !indices->safe) count = 0;
  uint8_t* records = make_pairs(s->type, data(m, scores), data(m, indices), count);
  sort_in_runs(pairs_of(s->type), records, count, full ? count : 32);
  check_ties(m, s->type, records, count, full ? count : 32);
  if (commit(m, V)) {
    memcpy(data(m, dst), records, 8 * count);
    if (full) memcpy(data(m, tmp), records, 8 * count);
  }
  free(records);
}

/* A float proposal has its index in field 5; a half one has the low bits in field 1. */
static uint8_t* index_half(uint8_t* record, int64_t type, bool high) {
  return record + (type == ASCREF_F32 ? 20 + 2 * high : high ? 10 : 2);
}

static void sort_proposals(model* m, const step* s, int64_t count) {
  const layout l = layout_on(m, s->type);
  const bool full = s->op == OP_SORT && s->n[1] != 0;
  use* dst = out(m, s->at[0], count * l.stride);
  use* src = in(m, s->at[1], count * l.stride);
  use* indices = s->op == OP_SORT && s->at[2] != NIL ? in(m, s->at[2], 4 * count) : NULL;
  use* stored = NULL;
  if (indices != NULL && src->safe) {
    stored = out(m, s->at[1], 0);
    cover(m, 5 * size_of(s->type), size_of(s->type), count, l.stride);
    if (s->type == ASCREF_F16) cover(m, 2, 2, count, l.stride);
  }
  use* tmp = full ? scratch(m, s->at[3], count * l.stride) : NULL;
  if (s->at[0] == s->at[1] && (indices == NULL || s->type == ASCREF_F32)) may_overlap(m, dst, src);
  use* const pairs[][2] = {{dst, indices}, {dst, stored}, {src, stored},
                           {tmp, src},     {tmp, stored}, {tmp, indices}};
  for (int i = 0; i < 6; ++i) may_overlap(m, pairs[i][0], pairs[i][1]);
  check_scores(m, l, data(m, src), count);
  if (!commit(m, V)) return;
  for (int64_t i = 0; indices != NULL && i < 2 * count; ++i) {
    memcpy(index_half(data(m, src) + i / 2 * l.stride, s->type, i % 2), data(m, indices) + 2 * i,
           2);
  }
  memmove(data(m, dst), data(m, src), count * l.stride);
  sort_in_runs(l, data(m, dst), count, full ? count : 16);
  if (full) memcpy(data(m, tmp), data(m, dst), count * l.stride);
}

static void move_field(model* m, const step* s, int64_t count, int64_t field) {
  const int64_t size = size_of(s->type);
  const bool into = s->op != OP_RP_EXTRACT;
  uint8_t* records = data(m, (s->op == OP_CONCAT ? scratch
                              : into             ? out
                                                 : in)(m, s->at[!into], 8 * size * count));
  uncover(m);
  if (count != 0) cover(m, field * size, size, count, 8 * size);
  uint8_t* elements = data(m, (into ? in : out)(m, s->at[into], size * count));
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < count; ++i) {
    uint8_t* slot = records + (8 * i + field) * size;
    memcpy(into ? slot : elements + i * size, into ? elements + i * size : slot, size);
  }
}

static void extract(model* m, const step* s, int64_t count) {
  const layout l = layout_on(m, s->type);
  const int64_t size = size_of(s->type);
  use* scores = out(m, s->at[0], size * count);
  const use* indices = l.stride == 8 || s->at[1] != NIL ? out(m, s->at[1], 4 * count) : NULL;
  use* sorted = in(m, s->at[2], l.stride * count);
  if (m->chip == ASCREF_CHIP_950 && s->at[0] == s->at[2]) may_overlap(m, scores, sorted);
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < count; ++i) {
    uint8_t* record = data(m, sorted) + i * l.stride;
    for (int64_t high = 0; indices != NULL && high < 2; ++high) {
      memcpy(data(m, indices) + 4 * i + 2 * high,
             l.stride == 8 ? record + 4 + 2 * high : index_half(record, s->type, high), 2);
    }
    put_bits(data(m, scores) + i * size, size, score_at(l, record, 0));
  }
}

void run_sort(model* m, const step* s) {
  const bool proposals = m->chip == ASCREF_CHIP_310P;
  if (s->op <= OP_RP_SORT16 && !need(proposals == (s->op != OP_BITSORT), UNSUPPORTED_ON_CHIP))
    return;
  if (!check_score_type(m, s->type) || (s->op == OP_CONCAT && !proposals)) return;
  const bool has_field = s->op == OP_RP_CONCAT || s->op == OP_RP_EXTRACT;
  int64_t count = check_repeat(m, s->n[0], 0) * (proposals ? 16 : 32);
  if (has_field && !need(within(s->n[1], 0, 5), BAD_ARGUMENT)) count = 0;
  if (count != 0 || (refused(m) && (s->n[0] != 0 || has_field))) {
    if (has_field || s->op == OP_CONCAT)
      move_field(m, s, count, has_field ? s->n[1] : 4);
    else if (s->op == OP_EXTRACT)
      extract(m, s, count);
    else if (proposals)
      sort_proposals(m, s, count);
    else
      sort_pairs(m, s, count, s->op == OP_SORT && s->n[1] != 0);
  }
  if (s->op == OP_CONCAT && !refused(m)) m->result.out[0] = 1;
}
