/* Models an instruction that ascref lacks. Declaring its accesses gets it every bounds, alignment
 * and ordering check, at the caller's line. */
#include <c_api/asc_simd.h>
#include <stdio.h>

#define my_relu(...) relu_at(__FILE__, __LINE__, __VA_ARGS__)

static void relu_at(const char* file, uint32_t line, float* dst, const float* src, uint32_t count) {
  const ascref_call call = {.struct_size = sizeof call,
                            .flags = ASCREF_CALL_VENDOR,
                            .line = line,
                            .file = file,
                            .name = "my_relu"};
  const uint32_t in_place = dst == src ? ASCREF_ACCESS_MAY_OVERLAP : 0;
  const uint64_t size = count * sizeof(float);
  const ascref_access accesses[] = {
      {sizeof(ascref_access),
       ASCREF_ACCESS_WRITE | in_place,
       {.address = dst, .name = "dst"},
       ASCREF_UB,
       32,
       size,
       1,
       0},
      {sizeof(ascref_access),
       ASCREF_ACCESS_READ | in_place,
       {.address = src, .name = "src"},
       ASCREF_UB,
       32,
       size,
       1,
       0},
  };
  if (ascref_access_declare(ascref_current_core(), &call, ASCREF_PIPE_V, accesses, 2) != ASCREF_OK)
    return;
  for (uint32_t i = 0; i < count; ++i) dst[i] = src[i] > 0 ? src[i] : 0;
}

/* With any argument, it leaves out the wait for the copy. */
int main(int argc, char** argv) {
  (void)argv;
  float values[8] = {-2, -1, 0, 1, 2, 3, -4, 5};
  __ubuf__ float* local = (__ubuf__ float*)asc_get_phy_buf_addr(0);
  asc_copy_gm2ub(local, values, sizeof values);
  if (argc == 1) asc_sync_mte2(0);
  my_relu(local, local, 8);
  asc_sync_vec(0);
  asc_copy_ub2gm(values, local, sizeof values);
  printf("%g %g\n", values[0], values[7]);
  return values[0] == 0 && values[7] == 5 ? 0 : 1;
}
