/* Host code that the examples share: inputs, and a check that uses nothing of the library's. */
#ifndef ASCREF_EXAMPLES_HOST_H
#define ASCREF_EXAMPLES_HOST_H

#include <stdlib.h>

#include "kernels.h"

/* Repeatable scores in [-1, 1), with some ties, and indices that count up. */
static inline void make_input(float* scores, uint32_t* indices, int64_t count) {
  uint32_t state = 1;
  for (int64_t i = 0; i < count; ++i) {
    state = state * 1664525 + 1013904223;
    scores[i] = (float)(state >> 16) / 32768 - 1;
    indices[i] = (uint32_t)i;
  }
}

static inline bool comes_before(record a, record b) {
  return a.score > b.score || (a.score == b.score && a.index < b.index);
}

/* Whether `top` is the first `k` of the stable descending sort of `scores`. */
static inline bool is_top(const record* top, int64_t k, const float* scores, int64_t count) {
  for (int64_t i = 0; i < k; ++i) {
    if (top[i].index >= count || top[i].score != scores[top[i].index]) return false;
    if (i > 0 && !comes_before(top[i - 1], top[i])) return false;
  }
  int64_t better = 0;
  for (int64_t i = 0; i < count; ++i)
    better += comes_before((record){scores[i], (uint32_t)i}, top[k - 1]);
  return better == k - 1;
}

#endif
