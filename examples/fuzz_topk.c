/* A top-k of up to 128 scores with a bug in its tail, and a fuzz target that finds it. Build with
 * -DFIXED for its twin. */
#include <ascref/fuzz.h>
#include <c_api/asc_simd.h>
#include <math.h>

#ifdef FIXED
#define PADDING (-INFINITY)
#else
#define PADDING 0.0F /* loses to every probability, but not to a logit */
#endif

static void topk_kernel(__gm__ float* top, __gm__ const float* scores, uint32_t count, uint32_t k) {
  __ubuf__ float* keys = (__ubuf__ float*)asc_get_phy_buf_addr(0);
  __ubuf__ uint32_t* indices = (__ubuf__ uint32_t*)asc_get_phy_buf_addr(512);
  __ubuf__ float* runs = (__ubuf__ float*)asc_get_phy_buf_addr(1024);
  __ubuf__ float* sorted = (__ubuf__ float*)asc_get_phy_buf_addr(2048);
  __ubuf__ float* queues[4] = {runs, runs + 64, runs + 128, runs + 192};
  asc_copy_gm2ub_align_sync(keys, scores, count * sizeof(float));
  for (uint32_t i = 0; i < 128; ++i) indices[i] = i;
  for (uint32_t i = count; i < 128; ++i) keys[i] = PADDING;
  asc_bitsort_sync(runs, keys, indices, 4);
  asc_mrgsort4_sync(sorted, queues, 1, 32, 32, 32, 32, false, 15);
  asc_copy_ub2gm_align(top, sorted, k * sizeof(float[2]));
}

static void one_case(ascref_fuzz* fuzz) {
  const uint32_t count = ascref_fuzz_length(fuzz, 1, 128);
  const uint32_t k = ascref_fuzz_length(fuzz, 1, count);
  float scores[128];
  float top[2 * 128];
  ascref_fuzz_scores(fuzz, ASCREF_F32, ASCREF_FUZZ_INFINITIES, scores, count);
  topk_kernel(top, scores, count, k);
  ascref_fuzz_expect_topk(ASCREF_F32, scores, count, top, NULL, k);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ascref_fuzz_run(data, size, one_case);
  return 0;
}
