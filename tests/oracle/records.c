/* Sorting and merging by the book, and the predicates on scores. */
#include <math.h>

#include "parts.h"

layout layout_on(const model* m, int64_t type) {
  return m->chip == ASCREF_CHIP_310P ? (layout){type, 8 * size_of(type), 4 * size_of(type)}
                                     : pairs_of(type);
}

uint64_t score_at(layout l, const uint8_t* records, int64_t i) {
  return get_bits(records + i * l.stride + l.offset, size_of(l.type));
}

/* Each record goes in after the last one that it does not beat, which halving finds. */
int64_t* insertion_sort(layout l, const uint8_t* records, int64_t count, comparison compare) {
  int64_t* positions = calloc(count + 1, sizeof *positions);
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t score = score_at(l, records, i);
    int64_t slot = 0;
    for (int64_t end = i; slot < end;) {
      const int64_t middle = (slot + end) / 2;
      if (compare(l.type, score, score_at(l, records, positions[middle])) > 0)
        end = middle;
      else
        slot = middle + 1;
    }
    for (int64_t later = i; later > slot; --later) positions[later] = positions[later - 1];
    positions[slot] = i;
  }
  return positions;
}

void sort_in_runs(layout l, uint8_t* records, int64_t count, int64_t run) {
  for (; count > 0; count -= run, records += run * l.stride) {
    run = smaller(run, count);
    uint8_t* copy = memcpy(malloc(run * l.stride), records, run * l.stride);
    int64_t* positions = insertion_sort(l, copy, run, compare_scores);
    for (int64_t i = 0; i < run; ++i)
      memcpy(records + i * l.stride, copy + positions[i] * l.stride, l.stride);
    free(positions);
    free(copy);
  }
}

uint8_t* make_pairs(int64_t type, const uint8_t* scores, const uint8_t* indices, int64_t count) {
  uint8_t* records = calloc(count + 1, 8);
  for (int64_t i = 0; i < count; ++i) {
    put_bits(records + 8 * i, 8,
             score_at(packed(type), scores, i) | get_bits(indices + 4 * i, 4) << 32);
  }
  return records;
}

int64_t merge_queues(layout l, uint8_t* out, uint8_t* const queues[4], int64_t lengths[4],
                     bool suspend) {
  int64_t taken[4] = {0};
  int64_t total = 0;
  for (bool stop = false; !stop;) {
    int best = -1;
    for (int k = 0; k < 4; ++k) {
      if (taken[k] == lengths[k]) continue;
      if (best < 0 || compare_scores(l.type, score_at(l, queues[k], taken[k]),
                                     score_at(l, queues[best], taken[best])) > 0)
        best = k;
    }
    if (best < 0) break;
    memcpy(out + total++ * l.stride, queues[best] + taken[best]++ * l.stride, l.stride);
    stop = suspend && taken[best] == lengths[best];
  }
  memcpy(lengths, taken, sizeof taken);
  return total;
}

void check_scores(model* m, layout l, const uint8_t* records, int64_t count) {
  if (records == NULL || !is_float(l.type)) return;
  const uint64_t infinity = bits_from(l.type, INFINITY, 0, false);
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t score = score_at(l, records, i);
    if (need(score != (l.type == ASCREF_F32 ? 0x7FAD7FAD : 0x7FAD), UNWRITTEN_KEY))
      need(compare_scores(l.type, score, infinity) <= 0, NAN_KEY);
  }
}

void check_queue(model* m, layout l, const uint8_t* records, int64_t count) {
  if (records == NULL) return;
  for (int64_t i = 1; i < count; ++i)
    need(compare_scores(l.type, score_at(l, records, i), score_at(l, records, i - 1)) <= 0,
         QUEUE_UNSORTED);
  check_scores(m, l, records, count);
}

void check_ties(model* m, int64_t type, const uint8_t* records, int64_t count, int64_t run) {
  for (int64_t i = 1; i < count; ++i) {
    if (i % run == 0 || get_bits(records + 8 * i + 4, 4) >= get_bits(records + 8 * i - 4, 4))
      continue;
    need(compare_scores(type, score_at(pairs_of(type), records, i),
                        score_at(pairs_of(type), records, i - 1)) != 0,
         TIE_ORDER);
  }
}

void check_cut(model* m, int64_t type, const uint8_t* output, int64_t count, const uint8_t* left,
               int64_t left_count) {
  const layout l = pairs_of(type);
  for (int64_t i = 0; count > 0 && i < left_count; ++i) {
    if (compare_scores(type, score_at(l, left, i), score_at(l, output, count - 1)) != 0) return;
    need(get_bits(left + 8 * i + 4, 4) >= get_bits(output + 8 * count - 4, 4), TIE_ORDER);
  }
}

void check_top_ties(model* m, int64_t type, const uint8_t* scores, const uint8_t* indices,
                    int64_t count, int64_t k) {
  if (scores == NULL || indices == NULL ||
      m->severities[ASCREF_RULE_TIE_ORDER] == ASCREF_SEVERITY_DEFAULT)
    return;
  uint8_t* records = make_pairs(type, scores, indices, count);
  sort_in_runs(pairs_of(type), records, count, count);
  check_ties(m, type, records, k, k);
  check_cut(m, type, records, k, records + 8 * k, count - k);
  free(records);
}

bool check_score_type(model* m, int64_t type) {
  return need(type == ASCREF_F32 || type == ASCREF_F16, BAD_ARGUMENT) &&
         need(type == ASCREF_F16 || m->chip != ASCREF_CHIP_KIRIN, UNSUPPORTED_ON_CHIP);
}

int64_t check_repeat(model* m, int64_t repeat, int64_t least) {
  return need(within(repeat, least, 255), REPEAT_RANGE) ? repeat : 0;
}

void set_status(model* m, const int64_t counts[4], bool suspended) {
  memcpy(m->sort.counts, counts, sizeof m->sort.counts);
  m->sort.suspended = suspended;
}

void merge_groups(model* m, int64_t records) {
  if (records > (m->chip == ASCREF_CHIP_310P ? 16 : 32)) set_status(m, (int64_t[4]){0}, false);
}
