/* The copies and atomics of c_api/asc_simd.h. This file is built as C and as C++. */
#include <c_api/asc_simd.h>

#include "suite.h"

static int32_t* ints(int64_t offset) { return (int32_t*)ub(offset); }

static int32_t global[16384];

static void count_from_1(void) {
  for (int32_t i = 0; i < 64; ++i) global[i] = i + 1;
}

#define EXPECT_INTS(at, ...)                            \
  do {                                                  \
    const int32_t expected[] = {__VA_ARGS__};           \
    assert_memory_equal(at, expected, sizeof expected); \
  } while (0)

TEST(a_short_copy_ends_in_its_first_element_whatever_the_pad_value) {
  for (int chip = 0; chip < 2; ++chip) {
    use_core(chip == 0 ? "chip=950" : "chip=a2");
    count_from_1();
    asc_set_copy_pad_val((int32_t)-1);
    asc_copy_gm2ub_align_sync(ints(0), global + 6, 12);
    EXPECT_INTS(ints(0), 7, 8, 9, 7, 7, 7, 7, 7);
  }
}

TEST(a_950_narrows_the_size_of_a_plain_copy) {
  asc_copy_gm2ub_sync(ub(0), global, 65535);
  asc_copy_gm2ub(ub(0), global, 65536);
  EXPECT_HERE(BAD_ARGUMENT, "a device moves only 0");
  asc_copy_ub2gm(global, ub(0), 65536);
  EXPECT_HERE(BAD_ARGUMENT, "use the _align form");
  asc_copy_gm2ub_align_sync(ints(0), global, 65536);
  use_core("chip=a2");
  asc_copy_gm2ub_sync(ub(0), global, 65536);
}

TEST(a2_copies_wide_elements_out) {
  use_core("chip=a2");
  double out[3] = {0, 0, 0};
  double* row = (double*)ub(0);
  row[0] = row[1] = row[2] = 0.1;
  asc_copy_ub2gm_align_sync(out, row, 16);
  assert_true(out[1] == 0.1 && out[2] == 0);
}

TEST(a_950_copies_floats_of_8_bits) {
  const fp8_e5m2_t given[2] = {{3}, {4}};
  asc_copy_gm2ub_align_sync((fp8_e5m2_t*)ub(0), given, 2);
  assert_int_equal(*ints(0), 0x03030403);
}

TEST(the_long_forms_of_a2_take_gaps) {
  use_core("chip=a2");
  count_from_1();
  asc_set_copy_pad_val((int32_t)-1);
  asc_copy_gm2ub_align(ints(0), global, 2, 8, 1, 0, 4, 1);
  asc_sync();
  EXPECT_INTS(ints(0), -1, 1, 2, -1, -1, -1, -1, -1);
  EXPECT_INTS(ints(64), -1, 4, 5, -1);
  asc_copy_ub2gm_align(global, ints(0), 2, 8, 0, 0, 1, 4);
  asc_sync();
  EXPECT_INTS(global, -1, 1, 3, -1, 4, 6);
}

TEST(the_long_forms_of_a_950_take_strides) {
  count_from_1();
  asc_set_gm2ub_pad(9);
  asc_copy_gm2ub_align(ints(0), global, 2, 8, 0, 0, true, 0, 12, 32);
  asc_copy_gm2ub_align(ints(64), global + 1, 3, 8, 0, 0, false, 4, 12, 8);
  asc_sync();
  EXPECT_INTS(ints(0), 1, 2, 9, 9, 9, 9, 9, 9, 4, 5, 9);
  EXPECT_INTS(ints(64), 2, 3, 5, 6, 8, 9, 2, 2);
  asc_copy_ub2gm_align(global, ints(0), 2, 4, 0, 8, 32);
  asc_sync();
  EXPECT_INTS(global, 1, 2, 4, 4);
  asc_copy_gm2ub_align(ints(0), global, 2, 8, 1, 0, 4, 1);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "strides on a 950, and gaps on a2");
}

TEST(loop_mode_holds_for_its_direction_until_it_is_reset) {
  count_from_1();
  asc_set_gm2ub_loop_size(2, 2);
  asc_set_gm2ub_loop1_stride(4, 32);
  asc_set_gm2ub_loop2_stride(40, 64);
  asc_copy_gm2ub_align_sync(ints(0), global, 4);
  asc_set_gm2ub_loop_size(1, 1);
  asc_set_ub2gm_loop_size(2, 2);
  asc_set_ub2gm_loop1_stride(64, 4);
  asc_set_ub2gm_loop2_stride(32, 8);
  asc_copy_ub2gm_align_sync(global, ints(0), 4);
  asc_set_ub2gm_loop_size(1, 1);
  EXPECT_INTS(global, 1, 11, 2, 12, 5);
  asc_copy_ub2gm_align_sync(global, ints(96), 4);
  EXPECT_INTS(global, 12, 11);
}

TEST(a_copy_in_five_dimensions_transposes_and_pads) {
  count_from_1();
  asc_ndim_pad_count_config counts = {0};
  counts.loop1_rp_count = 1;
  asc_set_ndim_pad_count(counts);
  asc_set_ndim_pad_value((int32_t)-1);
  asc_set_ndim_loop0_stride(1, 10);
  asc_set_ndim_loop1_stride(3, 1);
  asc_set_ndim_loop2_stride(0, 0);
  asc_set_ndim_loop3_stride(0, 0);
  asc_set_ndim_loop4_stride(9, 20);
  asc_ndim_copy_dci();
  asc_ndim_copy_gm2ub(ints(0), global, 2, 2, 1, 1, 2, 1, 0, true, 0);
  asc_ndim_copy_gm2ub(ints(128), global, 2, 2, 1, 1, 1, 1, 0, false, 0);
  asc_sync();
  EXPECT_INTS(ints(0), -1, 1, 11, -1, 2, 12, -1, -1, -1, -1, 21, 31);
  EXPECT_INTS(ints(128), 1, 1, 11, 2, 2, 12, 2, 2, 12);
}

/* Copies `given` onto `old` in the mode that is set, and returns the bits that are left. */
static uint32_t combine(uint32_t old, uint32_t given) {
  static uint32_t element;
  element = old;
  memcpy(ub(0), &given, 4);
  asc_copy_ub2gm_sync(&element, ub(0), 4);
  asc_set_atomic_none();
  return element;
}

#define EXPECT_MODES(type, old, given, sum, larger, smaller) \
  asc_set_atomic_add_##type();                               \
  assert_int_equal(combine(old, given), sum);                \
  asc_set_atomic_max_##type();                               \
  assert_int_equal(combine(old, given), larger);             \
  asc_set_atomic_min_##type();                               \
  assert_int_equal(combine(old, given), smaller)

TEST(each_atomic_mode_has_its_type) {
  EXPECT_MODES(int8, 0x01FF, 0x0002, 0x0101, 0x0102, 0x00FF);
  EXPECT_MODES(int16, 0x0001FFFF, 0x0002, 0x00010001, 0x00010002, 0xFFFF);
  EXPECT_MODES(int, 0xFFFFFFFF, 2, 1, 2, 0xFFFFFFFF);
  EXPECT_MODES(float16, 0xBC00, 0xC000, 0xC200, 0xBC00, 0xC000); /* -1 and -2 */
  EXPECT_MODES(bfloat, 0xBF80, 0xC000, 0xC040, 0xBF80, 0xC000);
  EXPECT_MODES(float, 0xBF800000, 0xC0000000, 0xC0400000, 0xBF800000, 0xC0000000);
  assert_int_equal(combine(1, 2), 2);
}

TEST(the_store_config_reads_back) {
  asc_store_atomic_config config = {0};
  asc_set_store_atomic_config_v2(5, 2);
  asc_get_store_atomic_config(config);
  assert_true(config.atomic_type == 5 && config.atomic_op == 2);
  use_core("chip=a2");
  asc_set_store_atomic_config_v1(3, 0);
  asc_get_store_atomic_config(config);
  assert_true(config.atomic_type == 3 && config.atomic_op == 0);
}

TEST(each_scalar_atomic_returns_what_the_last_left) {
  static int64_t wide;
  static uint32_t counter;
  static float real;
  assert_int_equal(asc_atomic_exch(&wide, -5), 0);
  assert_true(asc_atomic_add(&wide, 8) == -5 && asc_atomic_sub(&wide, 4) == 3);
  assert_true(asc_atomic_max(&wide, 6) == -1 && asc_atomic_min(&wide, -2) == 6);
  assert_true(asc_atomic_and(&wide, 7) == -2 && asc_atomic_or(&wide, 3) == 6);
  assert_true(asc_atomic_xor(&wide, 9) == 7 && asc_atomic_cas(&wide, 13, 0) == 14);
  assert_true(asc_atomic_cas(&wide, 14, 1) == 14 && wide == 1);
  assert_true(asc_atomic_dec(&counter, 3) == 0 && asc_atomic_inc(&counter, 3) == 3 && counter == 0);
  assert_true(asc_atomic_add(&real, 1.5) == 0 && asc_atomic_max(&real, -2) == 1.5F && real == 1.5F);
}
