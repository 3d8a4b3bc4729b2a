/* The calls that make, sort and unpack records. */
#include "parts.h"

static void sort_pairs(model* m, int64_t type, const sort_args* a, int64_t count) {
  const bool full = a->full != 0;
  use* dst = out(m, a->dst, 8 * count);
  use* scores = in(m, a->src, size_of(type) * count);
  use* indices = in(m, a->indices, 4 * count);
  use* tmp = full ? scratch(m, a->tmp, 8 * count) : NULL;
  may_overlap(m, tmp, scores);
  may_overlap(m, tmp, indices);
  check_scores(m, packed(type), data(m, scores), count);
  if (!scores->safe || !indices->safe) count = 0;
  uint8_t* records = make_pairs(type, data(m, scores), data(m, indices), count);
  sort_in_runs(pairs_of(type), records, count, full ? count : 32);
  check_ties(m, type, records, count, full ? count : 32);
  if (commit(m, V)) {
    memcpy(data(m, dst), records, 8 * count);
    if (full) memcpy(data(m, tmp), records, 8 * count);
    if (full) merge_groups(m, count);
  }
  free(records);
}

/* A float proposal has its index in field 5; a half one has the low bits in field 1. */
static uint8_t* index_half(uint8_t* record, int64_t type, bool high) {
  return record + (type == ASCREF_F32 ? 20 + 2 * high : high ? 10 : 2);
}

static void sort_proposals(model* m, int64_t type, const sort_args* a, int64_t count) {
  const layout l = layout_on(m, type);
  const bool full = a->full != 0;
  use* dst = out(m, a->dst, count * l.stride);
  use* src = in(m, a->src, count * l.stride);
  use* indices = a->indices != NIL ? in(m, a->indices, 4 * count) : NULL;
  use* stored = NULL;
  if (indices != NULL && src->safe) {
    stored = out(m, a->src, 0);
    cover(m, 5 * size_of(type), size_of(type), count, l.stride);
    if (type == ASCREF_F16) cover(m, 2, 2, count, l.stride);
  }
  use* tmp = full ? scratch(m, a->tmp, count * l.stride) : NULL;
  if (a->dst == a->src && (indices == NULL || type == ASCREF_F32)) may_overlap(m, dst, src);
  use* const pairs[][2] = {{dst, indices}, {dst, stored}, {src, stored},
                           {tmp, src},     {tmp, stored}, {tmp, indices}};
  for (int i = 0; i < 6; ++i) may_overlap(m, pairs[i][0], pairs[i][1]);
  check_scores(m, l, data(m, src), count);
  if (!commit(m, V)) return;
  for (int64_t i = 0; indices != NULL && i < 2 * count; ++i) {
    memcpy(index_half(data(m, src) + i / 2 * l.stride, type, i % 2), data(m, indices) + 2 * i, 2);
  }
  memmove(data(m, dst), data(m, src), count * l.stride);
  sort_in_runs(l, data(m, dst), count, full ? count : 16);
  if (full) memcpy(data(m, tmp), data(m, dst), count * l.stride);
  if (full) merge_groups(m, count);
}

static void move_field(model* m, const step* s, const proposals_args* a, int64_t count) {
  const int64_t size = size_of(s->type);
  const bool into = s->op != OP_RP_EXTRACT;
  uint8_t* records = data(m, (s->op == OP_CONCAT ? scratch
                              : into             ? out
                                     : in)(m, into ? a->dst : a->src, 8 * size * count));
  uncover(m);
  if (count != 0) cover(m, a->field * size, size, count, 8 * size);
  uint8_t* elements = data(m, (into ? in : out)(m, into ? a->src : a->dst, size * count));
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < count; ++i) {
    uint8_t* slot = records + (8 * i + a->field) * size;
    memcpy(into ? slot : elements + i * size, into ? elements + i * size : slot, size);
  }
}

static void extract(model* m, const step* s, int64_t count) {
  const extract_args* a = &s->extract;
  const layout l = layout_on(m, s->type);
  const int64_t size = size_of(s->type);
  use* scores = out(m, a->scores, size * count);
  const bool doubles = size == 2 && (m->chip == ASCREF_CHIP_A2 || m->chip == ASCREF_CHIP_KIRIN);
  const use* indices =
      l.stride == 8 || a->indices != NIL ? out(m, a->indices, (doubles ? 8 : 4) * count) : NULL;
  use* sorted = in(m, a->sorted, l.stride * count);
  const bool has_more =
      doubles && sorted->safe && need(16 * count <= sorted->room, TOLERATED_LIMIT);
  if (m->chip == ASCREF_CHIP_950 && a->scores == a->sorted) may_overlap(m, scores, sorted);
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < count; ++i) {
    uint8_t* record = data(m, sorted) + i * l.stride;
    for (int64_t high = 0; indices != NULL && high < 2; ++high) {
      memcpy(data(m, indices) + 4 * i + 2 * high,
             l.stride == 8 ? record + 4 + 2 * high : index_half(record, s->type, high), 2);
    }
    put_bits(data(m, scores) + i * size, size, score_at(l, record, 0));
  }
  for (int64_t i = count; has_more && i < 2 * count; ++i)
    memmove(data(m, indices) + 4 * i, data(m, sorted) + 8 * i + 4, 4);
  if (doubles && !has_more) put_unwritten(data(m, indices), 4 * count, 8 * count);
}

/* Sets how many records the repeats cover, and says whether there are operands to judge. */
static bool count_records(model* m, int64_t repeat, int64_t* count) {
  *count = check_repeat(m, repeat, 0) * (m->chip == ASCREF_CHIP_310P ? 16 : 32);
  return repeat != 0;
}

static void sort(model* m, int64_t type, sort_args a) {
  int64_t count = 0;
  if (count_records(m, a.repeat, &count))
    (m->chip == ASCREF_CHIP_310P ? sort_proposals : sort_pairs)(m, type, &a, count);
}

static void concat(model* m, const step* s) {
  const proposals_args a = {.dst = s->concat.tmp, .src = s->concat.src, .field = 4};
  int64_t count = 0;
  if (m->chip != ASCREF_CHIP_310P) {
    need(within(s->concat.repeat, 0, 255), TOLERATED_LIMIT);
    return;
  }
  if (count_records(m, s->concat.repeat, &count)) move_field(m, s, &a, count);
  if (!refused(m)) m->result.out[0] = 1;
}

void run_sort(model* m, const step* s) {
  const bitsort_args* b = &s->bitsort;
  const proposals_args* p = &s->proposals;
  int64_t count = 0;
  if (s->op != OP_COUNTS && !check_score_type(m, s->type)) return;
  if (m->chip == ASCREF_CHIP_950 && (s->op == OP_BITSORT || s->op == OP_MRGSORT4))
    need((s->op == OP_BITSORT ? b->repeat : s->merge.repeat) != 0, REPEAT_ZERO);
  switch (s->op) {
    case OP_BITSORT:
      sort(m, s->type, (sort_args){b->dst, b->scores, b->indices, .repeat = b->repeat});
      break;
    case OP_RP_SORT16:
      sort(m, s->type, (sort_args){p->dst, p->src, .indices = NIL, .repeat = p->repeat});
      break;
    case OP_SORT: sort(m, s->type, s->sort); break;
    case OP_CONCAT: concat(m, s); break;
    case OP_EXTRACT:
      if (count_records(m, s->extract.repeat, &count)) extract(m, s, count);
      break;
    case OP_RP_CONCAT:
    case OP_RP_EXTRACT:
      count_records(m, p->repeat, &count);
      if (!need(within(p->field, 0, 5), BAD_ARGUMENT)) count = 0;
      if (count != 0 || refused(m)) move_field(m, s, p, count);
      break;
    default: run_merge(m, s);
  }
}
