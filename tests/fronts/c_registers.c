/* The register calls of the C API. c_registers_as_cpp.cpp compiles the same as C++. */
#include <c_api/asc_simd.h>

#include "suite.h"

static union {
  int16_t shorts[128];
  int32_t ints[64];
  float floats[64];
  uint64_t words[32];
} lanes;

static uint64_t first_bits(vector_bool mask) {
  memcpy(&lanes, mask.value->bytes, sizeof lanes);
  return lanes.words[0];
}

#define LANE(member, reg, i) (memcpy(&lanes, (reg).value->bytes, sizeof lanes), lanes.member[i])

static int32_t* counting(int64_t offset, int count) {
  int32_t* const data = (int32_t*)ub(offset);
  for (int i = 0; i < count; ++i) data[i] = i;
  return data;
}

static vector_bool first_words(uint32_t count) { return asc_update_mask_b32(count); }

/* NOLINTNEXTLINE(readability-non-const-parameter): the store takes any pointer */
static void store_then_load(int32_t* data, bool has_barrier) {
  vector_int32_t x;
  vector_int32_t y;
  asc_arange(x, 0);
  asc_storealign(data, x, asc_create_mask_b32(PAT_ALL));
  if (has_barrier) asc_mem_bar(VST_VLD);
  asc_loadalign(y, data);
  asc_reduce_sum(y, y, asc_create_mask_b32(PAT_ALL));
  if (!has_barrier) EXPECT_AT(__LINE__ - 2, MISSING_MEM_BAR, "put asc_mem_bar(VST_VLD) between");
}

TEST(a_function_that_is_called_directly_needs_its_barriers_too) {
  store_then_load(counting(0, 64), true);
  store_then_load(counting(0, 64), false);
}

TEST(a_tail_that_is_never_flushed_is_reported_when_the_kernel_ends) {
  vector_int32_t x;
  vector_store_unalign ureg = {0};
  asc_arange(x, 0);
  asc_storeunalign(counting(0, 64), ureg, x, 9);
  asc_init();
  EXPECT_AT(__LINE__ - 2, UNFLUSHED_STORE, "the last 4 bytes of this store are never written");
}

TEST(a_load_stops_at_the_end_of_a_local_array) {
  int32_t small[8] __attribute__((aligned(32))) = {1, 2, 3, 4, 5, 6, 7, 8};
  vector_int32_t x;
  asc_loadalign(x, small);
  asc_reduce_sum(x, x, asc_create_mask_b32(PAT_VL8));
  assert_int_equal(LANE(ints, x, 0), 36);
  asc_loadalign(x, small);
  asc_reduce_sum(x, x, first_words(9));
  EXPECT_HERE(STRAY_LANES, "the call reduces lanes that come from past the end of a buffer");
}

TEST(one_name_serves_registers_and_masks) {
  const vector_bool all = asc_create_mask_b8(PAT_ALL);
  vector_int32_t x;
  vector_int32_t y;
  vector_bool low;
  vector_bool odd;
  vector_bool both;
  asc_arange(x, 0);
  asc_duplicate_scalar(y, 1);
  asc_and(y, x, y, all);
  asc_ne_scalar(odd, y, 0, all);
  asc_lt_scalar(low, x, 4, all);
  asc_and(both, low, odd, all);
  assert_int_equal(first_bits(both), 0x1010);
  asc_copy(y, x, both);
  assert_true(LANE(ints, y, 3) == 3 && LANE(ints, y, 5) == 1);
  asc_copy(both, low, odd);
  asc_pack_to_low(low, both);
  asc_intlv_b16(low, odd, low, low);
  assert_int_equal(first_bits(low), 0x5050);
  vector_uint32_t bits;
  asc_duplicate_scalar(bits, 5, all);
  asc_copy(low, bits, 0);
  assert_int_equal(first_bits(low), 0xF0F);
  asc_add(both, bits, bits, bits, all);
  assert_true(first_bits(both) == 0 && LANE(ints, bits, 0) == 10);
}

TEST(suffixes_choose_the_rounding_the_saturation_and_the_part) {
  const vector_bool all = asc_create_mask_b8(PAT_ALL);
  vector_float x;
  vector_int16_t shorts;
  vector_int32_t ints;
  asc_arange(x, 32766.5F);
  asc_set_ctrl(asc_get_ctrl() & ~(UINT64_C(1) << 60));
  asc_float2int16_ru_sat_v2(shorts, x, all);
  assert_true(LANE(shorts, shorts, 0) == 0 && LANE(shorts, shorts, 3) == 32767);
  asc_float2int16_ru(shorts, x, all);
  assert_true(LANE(shorts, shorts, 0) == 32767 && LANE(shorts, shorts, 2) == -32768);
  vector_int8_t bytes;
  asc_arange_descend(bytes, 0);
  asc_int82int32_v4(ints, bytes, all);
  assert_true(LANE(ints, ints, 0) == -4 && LANE(ints, ints, 63) == 0);
  asc_floor(x, x, all);
  assert_true(LANE(floats, x, 0) == 32766);
}

TEST(post_updates_move_the_pointer_on) {
  int32_t* const start = counting(0, 256);
  int32_t* in = start + 1;
  int32_t* out = counting(2048, 256) + 2;
  vector_int32_t x;
  vector_int32_t y;
  vector_load_unalign loading = {0};
  vector_store_unalign storing = {0};
  asc_loadunalign_pre(loading, in);
  asc_loadunalign_postupdate(x, loading, in, 7);
  asc_storeunalign_postupdate(out, storing, x, 7);
  asc_storeunalign_post(out, storing, 0);
  assert_true(in == start + 8 && out[-1] == 7 && out[0] == 9);
  asc_loadalign_deintlv_postupdate(x, y, in, 8);
  assert_int_equal(LANE(ints, y, 1), 11);
  asc_loadalign_brc_elem_postupdate(x, in, 1);
  asc_storealign_1st_postupdate(out, x, 1);
  assert_true(in == start + 17 && out[-1] == 16);
  asc_loadalign(x, start, 2, 1, first_words(9));
  assert_true(LANE(ints, x, 0) == 8 && LANE(ints, x, 15) == 31 && LANE(ints, x, 16) == 0);
  int32_t* const packed = counting(4096, 64);
  asc_storealign_pack(packed, x, 8, first_words(2));
  assert_true(packed[8] == (9 << 16 | 8) && packed[9] == 9);
}

TEST(shorts_that_words_index_fill_the_even_lanes) {
  vector_uint32_t index;
  vector_int16_t x;
  asc_duplicate_scalar(index, 6);
  asc_gather(x, (int16_t*)counting(0, 64), index, first_words(2));
  assert_true(LANE(shorts, x, 2) == 3 && LANE(shorts, x, 3) == 0 && LANE(shorts, x, 4) == 0);
}

TEST(a_squeeze_a_gather_and_a_scatter) {
  int32_t* const data = counting(0, 64);
  int32_t* const kept = counting(1024, 64);
  vector_int32_t x;
  vector_uint32_t index;
  vector_store_unalign storing = {0};
  asc_unsqueeze(index, asc_create_mask_b32(PAT_M3));
  asc_gather(x, data, index, asc_create_mask_b32(PAT_ALL));
  asc_clear_ar_spr();
  asc_squeeze_with_status(x, x, asc_create_mask_b32(PAT_M4));
  asc_storeunalign_postupdate(kept, storing, x);
  asc_storeunalign_post(kept, storing);
  assert_true(asc_get_squeeze_status() == 64 && kept[1] == 2 && kept[15] == 20 && kept[16] == 16);
  asc_scatter(data, x, index, first_words(2));
  assert_true(data[1] == 2);
  asc_scatter(x, data, index, first_words(3));
  EXPECT_HERE(TOLERATED_LIMIT, "two indices name the same element of dst");
}

TEST(lanes_that_are_left_out_are_never_the_extreme_of_unsigned_ones) {
  vector_uint32_t x;
  vector_uint32_t y;
  asc_duplicate_scalar(x, 0);
  asc_reduce_max(y, x, first_words(3));
  assert_int_equal(LANE(ints, y, 0), 0);
  asc_duplicate_scalar(x, UINT32_MAX);
  asc_reduce_min(y, x, first_words(3));
  assert_int_equal(LANE(ints, y, 0), -1);
}

TEST(only_eight_unaligned_stores_can_hold_bytes_back) {
  vector_store_unalign links[9] = {{0}};
  vector_int32_t x;
  asc_arange(x, 0);
  for (int64_t i = 0; i < 9; ++i) {
    asc_storeunalign(ub(64 * i), links[i], x, 1);
    if (i == 8) EXPECT(BAD_ARGUMENT, "8 unalign registers already hold bytes");
    expect_silence();
  }
  for (int64_t i = 0; i < 8; ++i) asc_storeunalign_post((int32_t*)ub(64 * i + 4), links[i], 0);
}

TEST(a_pattern_may_be_the_first_half_or_quarter) {
  assert_int_equal(first_bits(asc_create_mask_b8(PAT_Q)), UINT64_MAX);
  assert_int_equal(lanes.words[1], 0);
  assert_int_equal(first_bits(asc_create_mask_b8(PAT_H)), UINT64_MAX);
  assert_true(lanes.words[1] == UINT64_MAX && lanes.words[2] == 0);
}

TEST(the_end_of_an_inner_function_orders_nothing) {
  int32_t* const data = counting(0, 64);
  vector_int32_t x;
  vector_int32_t y;
  ascref_reg_function_begin(ascref_current_core(), NULL);
  ascref_reg_function_begin(ascref_current_core(), NULL);
  asc_arange(x, 1);
  asc_storealign(data, x, asc_create_mask_b32(PAT_ALL));
  ascref_reg_function_end(ascref_current_core(), NULL);
  asc_loadalign(y, data);
  asc_reduce_sum(y, y, asc_create_mask_b32(PAT_ALL));
  EXPECT(MISSING_MEM_BAR, "");
  ascref_reg_function_end(ascref_current_core(), NULL);
}
