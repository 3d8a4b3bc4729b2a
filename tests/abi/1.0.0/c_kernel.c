/* Kernels that use the whole vendor C API of release 1.0.0, as C and as C++. This file is never
 * edited: it must keep working as it is. */
#include <c_api/asc_simd.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define UB(type, offset) ((__ubuf__ type*)asc_get_phy_buf_addr(offset))

static float scores[64];
static uint32_t positions[64];
static float sorted[128];

static void check(bool holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
  exit(1);
}

__aicore__ static inline void order(pipe_t from, pipe_t to, event_t id) {
  asc_sync_notify(from, to, id);
  asc_sync_wait(from, to, id);
}

static __global__ __vector__ void sort_with_flags(__gm__ float* out, __gm__ float* in,
                                                  __gm__ uint32_t* ids) {
  asc_init();
  if ASC_IS_AIC
    return;
  asc_copy_gm2ub(UB(float, 0), in, 256);
  asc_copy_gm2ub_align(UB(uint32_t, 256), ids, 256);
  order(PIPE_MTE2, PIPE_V, EVENT_ID0);
  asc_bitsort(UB(float, 512), UB(float, 0), UB(uint32_t, 256), 2);
  asc_sync_pipe(PIPE_V);
  __ubuf__ float* src[ASC_C_API_MRGSORT_ELEMENT_LEN] = {UB(float, 512), UB(float, 768)};
  asc_mrgsort4(UB(float, 1024), src, 1, 32, 32, 0, 0, false, 3);
  asc_sync_pipe(PIPE_V);
  asc_copy_ub2ub(UB(float, 2048), UB(float, 1024), 512);
  order(PIPE_V, PIPE_MTE3, EVENT_ID1);
  asc_copy_ub2gm(out, UB(float, 2048), 256);
  asc_copy_ub2gm_align(out + 64, UB(float, 2304), 256);
  order(PIPE_MTE3, PIPE_S, EVENT_ID2);
}

static __global__ __vector__ void sort_with_barriers(__gm__ float* out, __gm__ float* in,
                                                     __gm__ uint32_t* ids) {
  asc_init();
  asc_copy_gm2ub_sync(UB(float, 0), in, 256);
  asc_copy_gm2ub_align_sync(UB(uint32_t, 256), ids, 256);
  asc_bitsort_sync(UB(float, 512), UB(float, 0), UB(uint32_t, 256), 2);
  __ubuf__ float* src[ASC_C_API_MRGSORT_ELEMENT_LEN] = {UB(float, 512), UB(float, 768)};
  asc_mrgsort4_sync(UB(float, 1024), src, 1, 32, 32, 0, 0, false, 3);
  asc_copy_ub2ub_sync(UB(float, 2048), UB(float, 1024), 512);
  asc_copy_ub2gm_sync(out, UB(float, 2048), 256);
  asc_copy_ub2gm_align_sync(out + 64, UB(float, 2304), 256);
}

static void check_sorted(void) {
  for (size_t i = 0; i < 64; ++i) {
    CHECK(sorted[2 * i] == (float)(63 - i));
    sorted[2 * i] = -1;
  }
}

static void sort_both_ways(void) {
  sort_with_flags(sorted, scores, positions);
  check_sorted();
  sort_with_barriers(sorted, scores, positions);
  check_sorted();
}

static void on_a2(ascref_core* core, void* user) {
  (void)core, (void)user;
  sort_both_ways();

  asc_copy_gm2ub(UB(float, 0), scores, 2, 1, 1, 0);
  asc_sync_mte2(0);
  asc_copy_ub2ub(UB(float, 256), UB(float, 0), 2, 1, 0, 1);
  asc_duplicate(UB(float, 288), 0.5F, 8);
  asc_sync_vec(0);
  asc_copy_ub2gm(sorted, UB(float, 256), 1, 3, 0, 0);
  asc_sync_mte3(0);
  asc_sync();
  CHECK(sorted[7] == scores[7] && sorted[8] == 0.5F && sorted[16] == scores[16]);

  asc_set_copy_pad_val(0.0F);
  asc_copy_gm2ub_sync(UB(float, 0), scores + 8, 1, 1, 0, 0);
  asc_copy_ub2ub_sync(UB(float, 256), UB(float, 0), 1, 1, 0, 0);
  asc_copy_ub2gm_sync(sorted, UB(float, 256), 1, 1, 0, 0);
  CHECK(sorted[0] == scores[8]);

  asc_duplicate_sync(UB(half, 0), ascref_to_half(1.5), 64);
  asc_duplicate_sync(UB(uint32_t, 256), 7U, 64);
  asc_bitsort_sync(UB(half, 512), UB(half, 0), UB(uint32_t, 256), 2);
  __ubuf__ half* src[ASC_C_API_MRGSORT_ELEMENT_LEN] = {UB(half, 512), UB(half, 768)};
  asc_mrgsort4(UB(half, 1024), src, 1, 32, 32, 0, 0, true, 3);
  asc_sync_vec();
  uint16_t counts[4];
  asc_get_vms4_sr(counts);
  CHECK(counts[0] == 32 && counts[1] == 0 && ascref_from_half(*UB(half, 1024)) == 1.5F);
}

static void on_950(ascref_core* core, void* user) {
  (void)core, (void)user;
  sort_both_ways();

  asc_lock(PIPE_MTE2, 0, ASC_LOCK_NON_BLOCK);
  asc_copy_gm2ub(UB(float, 0), scores, 2, 32, 64, 32);
  asc_unlock(PIPE_MTE2, 0, ASC_LOCK_NON_BLOCK);
  asc_lock(PIPE_MTE3, 0);
  asc_copy_ub2gm(sorted, UB(float, 0), 64);
  asc_unlock(PIPE_MTE3, 0);
  asc_lock(PIPE_V, 1, ASC_LOCK_BLOCK);
  asc_unlock(PIPE_V, 1, ASC_LOCK_BLOCK);
  asc_sync_pipe(PIPE_ALL);
  CHECK(sorted[7] == scores[7] && sorted[8] == scores[16]);
}

static void in_three_blocks(ascref_core* core, void* user) {
  (void)core, (void)user;
  static int64_t next;
  CHECK(ASC_IS_AIV && block_num == 3 && asc_get_block_num() == 3);
  CHECK(block_idx == next && asc_get_block_idx() == next);
  ++next;
  const event_t ids[] = {EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7};
  for (int i = 0; i < 5; ++i) CHECK((int)ids[i] == 3 + i);
  CHECK((int)PIPE_M == 2 && (int)PIPE_MTE1 == 3 && (int)PIPE_FIX == 10);
}

static void launch(const char* options, int64_t blocks, ascref_kernel kernel) {
  ascref_core* core = NULL;
  CHECK(ascref_core_create(options, &core, NULL, 0) == ASCREF_OK);
  CHECK(ascref_launch(core, ASCREF_HERE, blocks, kernel, NULL) == ASCREF_OK);
  ascref_core_destroy(core);
}

int main(void) {
  for (uint32_t i = 0; i < 64; ++i) {
    scores[i] = (float)(i * 5 % 64);
    positions[i] = i;
  }
  launch("chip=a2", 1, on_a2);
  launch("chip=950", 1, on_950);
  launch("chip=950", 3, in_three_blocks);
  const bfloat16_t three = ascref_to_bfloat16(3);
  CHECK(ascref_from_bfloat16(three) == 3);
  return puts("ok") < 0;
}
