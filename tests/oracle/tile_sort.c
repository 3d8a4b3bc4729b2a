/* sort32, mrgsort and mrgsort2. */
#include "tile.h"

/* `like` is a tile that has passed, or null. */
static bool holds_scores(model* m, const step_tile* t, const step_tile* like, bool one_row) {
  return is_operand(m, t) && need(t->space == ASCREF_UB &&
                                      (like != NULL ? t->type == like->type
                                                    : within(t->type, ASCREF_F32, ASCREF_F16)) &&
                                      (!one_row || t->rows == 1),
                                  TILE_SHAPE);
}

static void sort32(model* m, const step_tile* dst, const step_tile* src, const step_tile* idx,
                   const step_tile* tmp) {
  const step_tile* like = holds_scores(m, src, NULL, false) ? src : NULL;
  holds_scores(m, dst, like, false);
  is_operand(m, idx);
  if (tmp != NULL) holds_scores(m, tmp, like, false);
  if (refused(m)) return;
  const int64_t rows = rows_of(dst);
  const int64_t n = columns_of(src);
  const int64_t w = 8 / size_of(src->type);
  const bool shared = rows_of(idx) == 1;
  if (!need(idx->space == ASCREF_UB && idx->type == ASCREF_U32 && (shared || idx->rows >= rows) &&
                columns_of(idx) >= n && src->rows >= rows && dst->columns >= n * w &&
                (rows == 1 || (pitch_of(src) % 32 == 0 && pitch_of(dst) % 32 == 0 &&
                               (shared || pitch_of(idx) % 32 == 0))),
            TILE_SHAPE))
    return;
  const int64_t padded = n * size_of(src->type) > 8160 ? 32 : up_to(n, 32); /* in tmp */
  const bool has_room = tmp != NULL && tmp->rows * tmp->columns >= padded;
  need(n % 32 == 0 || has_room, TMP_SIZE);
  need(up_to(n, 32) * w <= dst->columns, TAIL_ROOM);
  uint8_t* to = use_tile(m, dst, true, rows, n * w);
  const uint8_t* scores = use_tile(m, src, false, rows, n);
  const uint8_t* indices = use_tile(m, idx, false, shared ? 1 : rows, n);
  uint8_t* spare = n % 32 != 0 && has_room ? use_tile(m, tmp, true, 1, padded) : NULL;
  if (tmp != NULL) m->mutexes |= (uint32_t)tmp->mutexes;
  if (scores == NULL || indices == NULL) return;
  for (int pass = 0; pass < 2 && (pass == 0 || commit(m, V)); ++pass) { /* check, then write */
    for (int64_t row = 0; row < rows; ++row) {
      uint8_t* records = make_pairs(src->type, scores + row * pitch_of(src),
                                    indices + (shared ? 0 : row) * pitch_of(idx), n);
      sort_in_runs(pairs_of(src->type), records, n, 32);
      check_scores(m, pairs_of(src->type), records, n);
      check_ties(m, src->type, records, n, 32);
      if (pass == 1) memcpy(to + row * pitch_of(dst), records, 8 * n);
      free(records);
    }
    if (pass == 1 && spare != NULL) put_unwritten(spare, 0, padded * size_of(src->type));
  }
}

static void mrgsort(model* m, const step_tile* dst, const step_tile* src, int64_t block) {
  holds_scores(m, dst, holds_scores(m, src, NULL, true) ? src : NULL, true);
  if (refused(m)) return;
  const int64_t w = 8 / size_of(src->type);
  const int64_t n = columns_of(src);
  if (!need(within(block, 1, n) && block % w == 0 && n % (4 * block) == 0 && dst->columns >= n,
            TILE_SHAPE))
    return;
  const int64_t length = block / w;
  need(n / (4 * block) <= 255, REPEAT_RANGE);
  need(length <= 4095, QUEUE_LENGTH);
  if (refused(m)) return;
  uint8_t* to = use_tile(m, dst, true, 1, n);
  uint8_t* from = use_tile(m, src, false, 1, n);
  if (from == NULL) return;
  uint8_t* result = malloc(n / w * 8);
  int64_t lengths[4] = {length, length, length, length};
  for (int64_t at = 0; at < n / w * 8; at += 32 * length) {
    uint8_t* const queues[4] = {from + at, from + at + 8 * length, from + at + 16 * length,
                                from + at + 24 * length};
    for (int k = 0; k < 4; ++k) check_queue(m, pairs_of(src->type), queues[k], length);
    merge_queues(pairs_of(src->type), result + at, queues, lengths, false);
  }
  check_ties(m, src->type, result, n / w, 4 * length);
  touch_status(m, true);
  if (commit(m, V)) {
    memcpy(to, result, n / w * 8);
    set_status(m, lengths, false);
  }
  free(result);
}

static void order_by_index(int64_t type, uint8_t* records, int64_t count) {
  for (int64_t i = 1; i < count; ++i) {
    const uint64_t record = get_bits(records + 8 * i, 8);
    const uint64_t score = score_at(pairs_of(type), records, i);
    int64_t slot = i;
    while (slot > 0 && get_bits(records + 8 * slot - 4, 4) > record >> 32 &&
           compare_scores(type, score_at(pairs_of(type), records, slot - 1), score) == 0)
      --slot;
    memmove(records + 8 * slot + 8, records + 8 * slot, 8 * (i - slot));
    put_bits(records + 8 * slot, 8, record);
  }
}

static bool suits_mrgsort2(model* m, const tile_mrgsort2_args* a, int64_t lengths[4]) {
  const step_tile* like = NULL;
  int64_t valid = 0;
  int64_t physical = 0;
  for (int k = 0; k < a->source_count; ++k) {
    const step_tile* t = &a->sources[k];
    if (!holds_scores(m, t, like, true)) continue;
    if (k == 0) like = t;
    need(columns_of(t) * size_of(t->type) % 8 == 0, TILE_SHAPE);
    lengths[k] = columns_of(t) * size_of(t->type) / 8;
    valid += columns_of(t);
    physical += t->columns;
  }
  holds_scores(m, &a->dst, like, true);
  holds_scores(m, &a->tmp, like, true);
  if (refused(m)) return false;
  for (int k = 0; k < 4; ++k) need(lengths[k] <= 4095, QUEUE_LENGTH);
  need(columns_of(&a->dst) <= valid, TILE_SHAPE);
  need(a->tmp.columns >= physical, TMP_SIZE);
  return !refused(m);
}

static void mrgsort2(model* m, const tile_mrgsort2_args* a) {
  int64_t lengths[4] = {0};
  m->in_mrgsort2 = true;
  if (!need(within(a->source_count, 2, 4), BAD_ARGUMENT) || !suits_mrgsort2(m, a, lengths)) return;
  const int64_t type = a->dst.type;
  const int count = (int)a->source_count + 2;
  const step_tile* const given[] = {&a->dst,        &a->tmp,        a->sources,
                                    a->sources + 1, a->sources + 2, a->sources + 3};
  const bool ties_by_index = has_option(m, "tile_ties=index");
  uint8_t* tiles[6] = {NULL};
  for (int i = 0; i < count; ++i) { /* whole tiles may not overlap */
    tiles[i] = use_tile(m, given[i], i < 2, 1, given[i]->columns);
    for (int j = 0; j < i; ++j)
      need(tiles[i] == NULL || tiles[j] == NULL || !shares_bytes(m, &m->uses[i], &m->uses[j]),
           OPERAND_OVERLAP);
  }
  for (int i = 2; i < count; ++i) {
    if (tiles[i] == NULL) return;
    check_queue(m, pairs_of(type), tiles[i], lengths[i - 2]);
  }
  uint8_t* merged = malloc(pitch_of(&a->tmp));
  const int64_t written =
      merge_queues(pairs_of(type), merged, tiles + 2, lengths, a->exhausted != 0);
  const int64_t copied = columns_of(&a->dst) * size_of(type);
  need(copied <= 8 * written, UNWRITTEN_OUTPUT);
  uint8_t* by_index = memcpy(malloc(8 * written), merged, 8 * written);
  order_by_index(type, by_index, written);
  if (!ties_by_index)
    need(memcmp(merged, by_index, smaller(up_to(copied, 8), 8 * written)) == 0, TIE_ORDER);
  for (int k = 0; k < a->source_count; ++k) {
    check_cut(m, type, by_index, smaller(up_to(copied, 8) / 8, written),
              tiles[k + 2] + 8 * lengths[k],
              columns_of(&a->sources[k]) * size_of(type) / 8 - lengths[k]);
  }

  m->use_count = 0;
  for (int i = 0; i < count; ++i) {
    if (tiles[i] != NULL)
      use_tile(m, given[i], i < 2, 1,
               i != 1 ? columns_of(given[i])
                      : (copied > 8 * written ? copied : 8 * written) / size_of(type));
  }
  touch_status(m, true);
  if (commit(m, V) && tiles[0] != NULL && tiles[1] != NULL) {
    memcpy(tiles[1], ties_by_index ? by_index : merged, 8 * written);
    memcpy(tiles[0], tiles[1], copied);
    set_status(m, lengths, a->exhausted != 0);
  }
  free(merged);
  free(by_index);
}

void run_tile_sort(model* m, const step* s) {
  const tile_sort32_args* a = &s->tile_sort32;
  const tile_mrgsort_args* b = &s->tile_mrgsort;
  switch (s->op) {
    case OP_TILE_SORT32:
      sort32(m, &a->dst, &a->src, &a->indices, a->has_tmp ? &a->tmp : NULL);
      break;
    case OP_TILE_MRGSORT: mrgsort(m, &b->dst, &b->src, b->block_len); break;
    case OP_TILE_MRGSORT2: mrgsort2(m, &s->tile_mrgsort2); break;
    default: abort();
  }
}
