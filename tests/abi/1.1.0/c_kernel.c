/* Kernels and host code that use what release 1.1.0 adds to the vendor's C API, as C and as C++.
 * This file is never edited: it must keep working as it is. */
#include <acl/acl.h>
#include <c_api/asc_simd.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define UB(type, offset) ((__ubuf__ type*)asc_get_phy_buf_addr(offset))

static void check(bool holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
  exit(1);
}

/* The 64 numbers at the start of global memory are squared, and added to the next 64. */
static void add_to_second_row(__gm__ float* rows) {
  asc_set_atomic_add_float();
  asc_copy_ub2gm_sync(rows + 64, UB(float, 0), 256);
  asc_set_atomic_none();
}

static void with_vector_calls(ascref_core* core, void* rows) {
  (void)core;
  asc_copy_gm2ub_sync(UB(float, 0), (float*)rows, 256);
  asc_mul_sync(UB(float, 0), UB(float, 0), UB(float, 0), 64);
  add_to_second_row((float*)rows);
}

static void with_registers(ascref_core* core, void* rows) {
  (void)core;
  uint32_t lanes = 64;
  vector_float x;
  asc_copy_gm2ub_sync(UB(float, 0), (float*)rows, 256);
  vector_bool all = asc_update_mask_b32(lanes);
  asc_loadalign(x, UB(float, 0));
  asc_mul(x, x, x, all);
  asc_storealign(UB(float, 0), x, all);
  asc_sync();
  add_to_second_row((float*)rows);
}

static void launch(const char* options, ascref_kernel kernel, void* rows) {
  ascref_core* core = NULL;
  CHECK(ascref_core_create(options, &core, NULL, 0) == ASCREF_OK);
  CHECK(ascref_launch(core, ASCREF_HERE, 2, kernel, rows) == ASCREF_OK);
  ascref_core_destroy(core);
}

int main(void) {
  float host[64];
  void* rows = NULL;
  for (int i = 0; i < 64; ++i) host[i] = (float)i;
  CHECK(aclInit(NULL) == ACL_SUCCESS && aclrtSetDevice(0) == ACL_SUCCESS);
  CHECK(aclrtMalloc(&rows, 512, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
  CHECK(aclrtMemset(rows, 512, 0, 512) == ACL_SUCCESS);
  CHECK(aclrtMemcpy(rows, 256, host, 256, ACL_MEMCPY_HOST_TO_DEVICE) == ACL_SUCCESS);
  launch("chip=a2", with_vector_calls, rows);
  launch("chip=950", with_registers, rows);
  CHECK(aclrtMemcpy(host, 256, (float*)rows + 64, 256, ACL_MEMCPY_DEVICE_TO_HOST) == ACL_SUCCESS);
  CHECK(host[9] == 4 * 81 && asc_popc(0xFF) == 8);
  CHECK(aclrtFree(rows) == ACL_SUCCESS && aclrtResetDevice(0) == ACL_SUCCESS);
  CHECK(aclFinalize() == ACL_SUCCESS);
  return puts("ok") < 0;
}
