/* The scalar and system calls of the C API. This file is built as C and as C++. */
#include <c_api/asc_simd.h>
#include <math.h>

#include "suite.h"

TEST(bits_are_counted_found_and_changed) {
  assert_true(asc_popc(0xF0F) == 8 && asc_zero_bits_cnt(0xF0F) == 56);
  assert_true(asc_ffs(0x50) == 4 && asc_ffz(0x0F) == 4 && asc_ffs(0) == -1);
  assert_true(asc_ffz(UINT64_MAX) == -1 && asc_clz(1) == 63 && asc_clz(0) == 64);
  assert_true(asc_sflbits(1) == 62 && asc_sflbits(-3) == 61 && asc_sflbits(-1) == -1);
  assert_true(asc_set_nthbit(1, 66) == 5 && asc_clear_nthbit(UINT64_MAX, -1) == INT64_MAX);
}

TEST(a_float_rounds_four_ways_and_saturates) {
  assert_true(asc_float2int32_rn(-2.5F) == -2 && asc_float2int32_rna(-2.5F) == -3);
  assert_true(asc_float2int32_rd(-2.25F) == -3 && asc_float2int32_ru(2.25F) == 3);
  assert_true(asc_float2int32_rn(3e9F) == INT32_MAX && asc_float2int32_rn(NAN) == 0);
  use_core("chip=a2");
  asc_float2int32_rn(1);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "asc_float2int32_rn");
}

TEST(the_registers_are_those_of_the_chip) {
  uint32_t version = 0;
  asc_get_arch_ver(version);
  assert_true(version == 0x310 && asc_get_vf_len() == 256 && asc_get_squeeze_status() == 0);
  const int64_t before = asc_get_system_cycle();
  assert_true(asc_get_system_cycle() > before);
  assert_int_equal(asc_get_program_counter(), 4 * __LINE__);
  asc_get_status();
  EXPECT_HERE(UNSUPPORTED, "asc_get_status");
  asc_set_ffts_base_addr(64);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "only a2");
  use_core("chip=a2");
  asc_set_ffts_base_addr(64);
  asc_get_arch_ver(version);
  assert_true(version == 0x220 && asc_get_ffts_base_addr() == 64);
  asc_sync_data_barrier(DSB_DDR);
}

static void init_under_a_flag(ascref_core* block, void* core_ids) {
  (void)block;
  asc_sync_notify(PIPE_V, PIPE_MTE2, EVENT_ID0);
  asc_init();
  asc_sync_wait(PIPE_V, PIPE_MTE2, EVENT_ID0);
  ((int64_t*)core_ids)[asc_get_block_idx()] = asc_get_core_id();
}
enum { NOTIFY_LINE = __LINE__ - 5 };

TEST(asc_init_ends_a_kernel_only_outside_a_launch) {
  int64_t core_ids[2] = {-1, -1};
  assert_int_equal(ascref_launch(ascref_current_core(), NULL, 2, init_under_a_flag, core_ids),
                   ASCREF_OK);
  assert_true(core_ids[0] == 0 && core_ids[1] == 1);
  expect_silence();
  init_under_a_flag(NULL, core_ids);
  EXPECT_AT(NOTIFY_LINE, NOTIFY_UNCONSUMED, "the kernel ends");
  EXPECT_AT(NOTIFY_LINE + 2, WAIT_WITHOUT_NOTIFY, "nothing has raised");
}
