/* Kernels in C, for test_launch.py. */
#include <c_api/asc_simd.h>

struct opaque;
typedef struct {
  int32_t a, b;
} pair;

__global__ void sum(__gm__ double* out, const half halves[], bfloat16_t c, unsigned short d, pair e,
                    struct opaque* unused, void* also_unused) {
  (void)unused, (void)also_unused;
  *out = ascref_from_half(halves[0]) + ascref_from_bfloat16(c) + d + e.b;
}

__global__ void nothing(void) {}
