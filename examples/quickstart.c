#include <c_api/asc_simd.h>

int main(void) {
  __ubuf__ float scores[32] = {0.25F, 0.75F, 0.5F};
  __ubuf__ uint32_t indices[32] = {0, 1, 2};
  __ubuf__ float sorted[32];  // too small: each record is a score and an index
  asc_bitsort(sorted, scores, indices, 1);
  return 0;
}
