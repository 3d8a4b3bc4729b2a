/* The example kernels in C. Each runs silently on chips 950 and a2. */
#ifndef ASCREF_EXAMPLES_KERNELS_H
#define ASCREF_EXAMPLES_KERNELS_H

#include <ascref/sort.h>
#include <c_api/asc_simd.h>

typedef ascref_pair_f32 record;

/* The best `k` (a multiple of 4) of each row. `columns` is 128, 512 or 2048, and `positions` holds
 * 0 to columns - 1. Blocks share the rows. */
void topk_kernel(__gm__ record* top, __gm__ const float* scores, __gm__ const uint32_t* positions,
                 int64_t rows, int64_t columns, int64_t k);

/* Sorts `count` scores, a multiple of `chunk`, which is 128, 512 or 2048. `a` and `b` each hold
 * `count` records, and the result is in the one returned. */
__gm__ record* stream_sort_kernel(__gm__ record* a, __gm__ record* b, __gm__ const float* scores,
                                  __gm__ const uint32_t* indices, int64_t count, int64_t chunk);

/* The next `bytes` of UB. */
static inline __ubuf__ void* take_ub(uint64_t* used, int64_t bytes) {
  const uint64_t offset = *used;
  *used += (uint64_t)bytes;
  return (__ubuf__ void*)asc_get_phy_buf_addr(offset);
}

/* Merges sorted groups of 32 in `runs` four at a time, to and fro, and returns where the one run of
 * `count` records ends up. On a2, each step must wait for the one before. */
static inline __ubuf__ float* merge_groups(__ubuf__ float* runs, __ubuf__ float* spare,
                                           int64_t count) {
  for (int64_t length = 32; length < count; length *= 4) {
    __ubuf__ float* queues[4] = {runs, runs + 2 * length, runs + 4 * length, runs + 6 * length};
    asc_sync_pipe(PIPE_V);
    asc_mrgsort4(spare, queues, count / (4 * length), length, length, length, length, false, 15);
    runs = spare;
    spare = queues[0];
  }
  return runs;
}

#endif
