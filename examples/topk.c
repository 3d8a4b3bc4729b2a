/* Top-k over many rows, double buffered: one row is copied in while the last is sorted and the one
 * before is copied out. Each of the two slots has its own event id. */
#include "kernels.h"

__global__ __vector__ void topk_kernel(__gm__ record* top, __gm__ const float* scores,
                                       __gm__ const uint32_t* positions, int64_t rows,
                                       int64_t columns, int64_t k) {
  asc_init();
  uint64_t used = 0;
  __ubuf__ uint32_t* indices = take_ub(&used, 4 * columns);
  __ubuf__ float* runs = take_ub(&used, 8 * columns);
  __ubuf__ float* spare = take_ub(&used, 8 * columns);
  __ubuf__ float* in[2];
  __ubuf__ float* out[2];
  for (int slot = 0; slot < 2; ++slot) {
    in[slot] = take_ub(&used, 4 * columns);
    out[slot] = take_ub(&used, 8 * k);
    asc_sync_notify(PIPE_V, PIPE_MTE2, slot); /* both slots start empty */
    asc_sync_notify(PIPE_MTE3, PIPE_V, slot);
  }
  asc_copy_gm2ub(indices, positions, 4 * columns);

  int slot = 0;
  for (int64_t row = block_idx; row < rows; row += block_num, slot ^= 1) {
    asc_sync_wait(PIPE_V, PIPE_MTE2, slot);
    asc_copy_gm2ub(in[slot], scores + row * columns, 4 * columns);
    asc_sync_notify(PIPE_MTE2, PIPE_V, slot);

    asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
    asc_sync_pipe(PIPE_V);
    asc_bitsort(runs, in[slot], indices, columns / 32);
    asc_sync_notify(PIPE_V, PIPE_MTE2, slot);
    __ubuf__ float* sorted = merge_groups(runs, spare, columns);
    asc_sync_wait(PIPE_MTE3, PIPE_V, slot);
    asc_sync_pipe(PIPE_V);
    asc_copy_ub2ub(out[slot], sorted, 8 * k);
    asc_sync_notify(PIPE_V, PIPE_MTE3, slot);

    asc_sync_wait(PIPE_V, PIPE_MTE3, slot);
    asc_copy_ub2gm(top + row * k, out[slot], 8 * k);
    asc_sync_notify(PIPE_MTE3, PIPE_V, slot);
  }

  for (slot = 0; slot < 2; ++slot) { /* leave no flag raised */
    asc_sync_wait(PIPE_V, PIPE_MTE2, slot);
    asc_sync_wait(PIPE_MTE3, PIPE_V, slot);
  }
}
