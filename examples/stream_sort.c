/* Sorts more scores than UB holds. Chunks are sorted in UB; then runs in global memory are merged
 * four at a time, a window of each at a time. A suspended merge stops when one window runs out,
 * which is just as far as its output is certain. */
#include "kernels.h"

static inline int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static inline void order(pipe_t first, pipe_t then) {
  asc_sync_notify(first, then, EVENT_ID0);
  asc_sync_wait(first, then, EVENT_ID0);
}

static void sort_chunks(__gm__ record* out, __gm__ const float* scores,
                        __gm__ const uint32_t* indices, int64_t count, int64_t chunk) {
  uint64_t used = 0;
  __ubuf__ float* keys = take_ub(&used, 4 * chunk);
  __ubuf__ uint32_t* payload = take_ub(&used, 4 * chunk);
  __ubuf__ float* runs = take_ub(&used, 8 * chunk);
  __ubuf__ float* spare = take_ub(&used, 8 * chunk);
  for (int64_t first = 0; first < count; first += chunk) {
    asc_copy_gm2ub(keys, scores + first, 4 * chunk);
    asc_copy_gm2ub(payload, indices + first, 4 * chunk);
    order(PIPE_MTE2, PIPE_V);
    asc_bitsort(runs, keys, payload, chunk / 32);
    __ubuf__ float* sorted = merge_groups(runs, spare, chunk);
    order(PIPE_V, PIPE_MTE3);
    asc_copy_ub2gm(out + first, sorted, 8 * chunk);
    order(PIPE_MTE3, PIPE_MTE2);
  }
}

/* Merges the up to four runs of `run` records among the `count` at `in`. */
static void merge_runs(__gm__ record* out, __gm__ const record* in, int64_t count, int64_t run,
                       int64_t window) {
  uint64_t used = 0;
  __ubuf__ float* merged = take_ub(&used, 32 * window);
  __ubuf__ float* queues[4];
  int64_t next[4];
  for (int r = 0; r < 4; ++r) {
    queues[r] = take_ub(&used, 8 * window);
    next[r] = r * run;
  }
  for (int64_t done = 0; done < count;) {
    int live = 0; /* a queue may not be empty, so the runs that are left close ranks */
    int run_of[4] = {0};
    uint16_t lengths[4] = {0};
    for (int r = 0; r < 4; ++r) {
      const int64_t left = least((r + 1) * run, count) - next[r];
      if (left <= 0) continue;
      run_of[live] = r;
      lengths[live] = (uint16_t)least(left, window);
      asc_copy_gm2ub_align(queues[live], &in[next[r]].score, 8 * (int64_t)lengths[live]);
      ++live;
    }
    order(PIPE_MTE2, PIPE_V);
    if (live > 1) {
      asc_mrgsort4(merged, queues, 1, lengths[0], lengths[1], lengths[2], lengths[3], true,
                   (1 << live) - 1);
      order(PIPE_V, PIPE_S);
      asc_get_vms4_sr(lengths);
    } else {
      order(PIPE_V, PIPE_MTE3);
    }
    int64_t taken = 0;
    for (int q = 0; q < live; ++q) {
      next[run_of[q]] += lengths[q];
      taken += lengths[q];
    }
    asc_copy_ub2gm_align(&out[done].score, live > 1 ? merged : queues[0], 8 * taken);
    order(PIPE_MTE3, PIPE_MTE2);
    done += taken;
  }
}

__gm__ record* stream_sort_kernel(__gm__ record* a, __gm__ record* b, __gm__ const float* scores,
                                  __gm__ const uint32_t* indices, int64_t count, int64_t chunk) {
  asc_init();
  sort_chunks(a, scores, indices, count, chunk);
  for (int64_t run = chunk; run < count; run *= 4) {
    for (int64_t first = 0; first < count; first += 4 * run) {
      merge_runs(b + first, a + first, least(4 * run, count - first), run, chunk / 2);
    }
    __gm__ record* merged = b;
    b = a;
    a = merged;
  }
  return a;
}
