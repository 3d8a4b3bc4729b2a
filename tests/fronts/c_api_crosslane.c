/* The comparisons, reductions, gathers and transposes of c_api/asc_simd.h. This file is built as C
 * and as C++. */
#include <c_api/asc_simd.h>

#include "suite.h"

enum { OUT = 4096, OTHER = 8192 };

static float* floats(int64_t offset) { return (float*)ub(offset); }
static uint32_t* words(int64_t offset) { return (uint32_t*)ub(offset); }
static uint8_t* bytes(int64_t offset) { return (uint8_t*)ub(offset); }

/* UB starts with the floats 0 to 255, and has threes at OTHER. */
static void start_on_a2(void) {
  use_core("chip=a2");
  for (int i = 0; i < 256; ++i) {
    floats(0)[i] = (float)i;
    floats(OTHER)[i] = 3;
  }
}

#define EXPECT_ALL(type, at, ...)                       \
  do {                                                  \
    const type expected[] = {__VA_ARGS__};              \
    asc_sync();                                         \
    assert_memory_equal(at, expected, sizeof expected); \
  } while (0)

#define EXPECT_COMPARISON(name, bits)                                           \
  asc_##name##_sync(bytes(OUT), floats(0), floats(OTHER), 2, 1, 1, 1, 8, 0, 8); \
  asc_##name##_scalar(bytes(OUT + 32), floats(0), 3, 1, 1, 1, 8, 8);            \
  asc_##name(floats(0), floats(OTHER), 1, 1, 1, 1, 8, 8, 8);                    \
  asc_get_cmp_mask(bytes(OUT + 64));                                            \
  EXPECT_ALL(uint8_t, bytes(OUT + 8), bits);                                    \
  EXPECT_ALL(uint8_t, bytes(OUT + 32), bits);                                   \
  EXPECT_ALL(uint8_t, bytes(OUT + 64), bits)

TEST(each_comparison_has_three_forms) {
  start_on_a2();
  EXPECT_COMPARISON(lt, 0x07);
  EXPECT_COMPARISON(gt, 0xF0);
  EXPECT_COMPARISON(eq, 0x08);
  EXPECT_COMPARISON(le, 0x0F);
  EXPECT_COMPARISON(ge, 0xF8);
  EXPECT_COMPARISON(ne, 0xF7);
  asc_lt_scalar(bytes(OUT), (int32_t*)ub(0), 3, 1, 1, 1, 8, 8);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "int32 with mode LT");
}

TEST(a_selection_takes_its_bits_from_the_register) {
  start_on_a2();
  __ubuf__ uint8_t bits[8] = {5};
  asc_set_cmp_mask(bits);
  asc_select(floats(OUT), floats(0), floats(OTHER), 2, 1, 1, 1, 1, 2, 8);
  EXPECT_ALL(float, floats(OUT) + 8, 16, 3, 18, 3);
  asc_select_sync(floats(OUT), floats(OTHER), floats(0), 66);
  EXPECT_ALL(float, floats(OUT) + 64, 3, 65);
}

TEST(sums_are_of_pairs_blocks_or_repeats) {
  start_on_a2();
  asc_repeat_reduce_sum(floats(OUT), floats(0), 2, 1, 0, 1);
  EXPECT_ALL(float, floats(OUT), 8 * 28, 8 * 92);
  asc_pair_reduce_sum_sync(floats(OUT), floats(0), 3);
  EXPECT_ALL(float, floats(OUT), 1, 2);
  asc_datablock_reduce_sum_sync(floats(OUT), floats(0), 10);
  EXPECT_ALL(float, floats(OUT), 28, 17);
  asc_datablock_reduce_max_sync(floats(OUT), floats(0), 10);
  EXPECT_ALL(float, floats(OUT), 7, 9);
  asc_datablock_reduce_min_sync(floats(OUT), floats(0), 10);
  EXPECT_ALL(float, floats(OUT), 0, 8);
  asc_get_acc_val();
  EXPECT_HERE(TOLERATED_LIMIT, "has not set");
}

#define EXPECT_EXTREME(kind, value_bits, index)                           \
  asc_repeat_reduce_##kind##_value_index_sync(floats(OUT), floats(0), 3); \
  EXPECT_ALL(uint32_t, words(OUT), value_bits, index);                    \
  asc_repeat_reduce_##kind##_index_value_sync(floats(OUT), floats(0), 3); \
  EXPECT_ALL(uint32_t, words(OUT), index, value_bits);                    \
  asc_repeat_reduce_##kind##_only_value_sync(floats(OUT), floats(0), 3);  \
  EXPECT_ALL(uint32_t, words(OUT), value_bits, value_bits);               \
  asc_repeat_reduce_##kind##_only_index_sync(floats(OUT), floats(0), 3);  \
  EXPECT_ALL(uint32_t, words(OUT), index, value_bits)

TEST(an_extreme_has_four_layouts_and_a_register) {
  start_on_a2();
  floats(0)[0] = 1.5F;
  EXPECT_EXTREME(max, 0x40000000, 2);
  EXPECT_EXTREME(min, 0x3F800000, 1);

  float value = 0;
  uint32_t index = 0;
  asc_repeat_reduce_max_only_value(floats(OUT), floats(32), 100);
  asc_get_reduce_max_cnt(value, index);
  EXPECT_HERE(MISSING_SYNC, "does not wait for asc_repeat_reduce_max_only_value");
  asc_sync();
  asc_get_reduce_max_cnt(value, index);
  assert_true(value == 107 && index == 99);
  asc_repeat_reduce_min_only_value_sync(floats(OUT), floats(0), 100);
  asc_get_reduce_min_cnt(value, index);
  assert_true(value == 1 && index == 1);
}

TEST(offsets_and_patterns_pick_elements) {
  start_on_a2();
  for (uint32_t i = 0; i < 128; ++i) words(OTHER)[i] = 32 * (i % 3);
  asc_gather(floats(OUT), floats(0), words(OTHER), 1, 2);
  EXPECT_ALL(float, floats(OUT) + 7, 8, 8, 16);
  asc_gather_sync(floats(OUT), floats(32), words(OTHER), 2);
  EXPECT_ALL(float, floats(OUT), 8, 16, 16);
  asc_gather_datablock_sync(words(OUT), words(0), words(OTHER), 16, 2, 1);
  EXPECT_ALL(float, floats(OUT) + 16, 8, 9);
  asc_brcb_sync(words(OUT), words(0), 2, 1, 2);
  EXPECT_ALL(float, floats(OUT) + 15, 8, 1);

  words(OTHER)[0] = 0x26;
  asc_reduce_sync(words(OUT), words(0), words(OTHER), 5);
  EXPECT_ALL(float, floats(OUT), 1, 2, 0);
  assert_int_equal(asc_get_rsvd_count(), 2);
  asc_reduce(words(OUT), words(0), words(OTHER), 2, 1, 6, 2, 0);
  EXPECT_ALL(float, floats(OUT) + 15, 63, 19);
  asc_squeeze(words(OUT), words(0), words(OTHER), 1, 1, 1, 0, 8, 8, 0);
  EXPECT_ALL(float, floats(OUT), 1, 2, 5, 37);
}

TEST(both_chips_transpose) {
  for (int chip = 0; chip < 2; ++chip) {
    use_core(chip == 0 ? "chip=950" : "chip=a2");
    uint16_t* rows = (uint16_t*)ub(0);
    uint16_t* out = (uint16_t*)ub(OUT);
    for (uint16_t i = 0; i < 256; ++i) rows[i] = i;
    asc_transpose_sync(out, rows);
    EXPECT_ALL(uint16_t, out + 15, 240, 1);

    __ubuf__ uint16_t* lists[32];
    for (size_t i = 0; i < 16; ++i) {
      lists[i] = out + 16 * i;
      lists[16 + i] = rows + 16 * (15 - i);
    }
    asc_set_va_reg(VA0, lists);
    asc_set_va_reg(VA1, lists + 8);
    asc_set_va_reg(VA4, lists + 16);
    asc_set_va_reg(VA5, lists + 24);
    asc_transto5hd_b16(VA0, VA4, 1, 0, 0);
    EXPECT_ALL(uint16_t, out + 15, 0, 241, 225);
    asc_transto5hd_b32_sync(VA0, VA4, 1, 0, 0);
    EXPECT_ALL(uint16_t, out + 30, 0, 1, 242, 243);
    asc_transto5hd_b8_sync(VA0, VA4, 1, 0, 0, true, false);
    EXPECT_ALL(uint8_t, bytes(OUT + 15), 0, 240, 224);
    asc_transto5hd_b8_sync(VA0, VA4, 1, 0, 0, false, true);
    EXPECT_ALL(uint8_t, bytes(OUT + 15), 8, 240);
  }
}
