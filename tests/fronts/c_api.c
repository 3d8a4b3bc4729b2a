/* c_api/asc_simd.h as a kernel uses it. This file is built as C and as C++. */
#include <c_api/asc_simd.h>
#include <fenv.h>
#include <math.h>

#include "suite.h"

static float* floats(int64_t offset) { return (float*)ub(offset); }
static uint32_t* words(int64_t offset) { return (uint32_t*)ub(offset); }

static void* buffer(const char* name, int64_t size) {
  ascref_buffer made;
  assert_int_equal(ascref_buffer_alloc(ascref_current_core(), NULL, name, size, &made), ASCREF_OK);
  return memset(made.address, 0, made.size);
}

static float global[256];

TEST(a_skipped_merge_level_is_named) {
  const float scores[] = {9, 1, 8, 2, 7, 6, 5, 4};
  for (size_t i = 0; i < 8; ++i) floats(0)[2 * i] = scores[i];
  float* src[] = {floats(0), floats(32)};
  asc_mrgsort4(floats(64), src, 1, 4, 4, 0, 0, false, 3);
  const ascref_diagnostic* found = EXPECT_HERE(QUEUE_UNSORTED, "2 sorted runs of 2");
  assert_int_equal(found->line, __LINE__ - 2);
  assert_string_equal(found->call, "asc_mrgsort4");
  assert_string_equal(found->operand, "src[0]");
  assert_string_equal(found->message, "queue 0 is not sorted: record 2 (8) is above record 1 (1)");
}

TEST(empty_queues_get_a_valid_bit_to_use) {
  half* runs = (half*)buffer("runs", 512);
  half* src[] = {runs, runs + 128, runs, runs};
  asc_mrgsort4_sync((half*)ub(1024), src, 1, 32, 32, 0, 0, false, 15);
  EXPECT_HERE(QUEUE_EMPTY, "pass valid_bit 3");
}

TEST(ties_keep_their_position_whatever_the_indices) {
  __ubuf__ half scores[32];
  __ubuf__ uint32_t indices[32];
  __ubuf__ half sorted[128];
  for (uint32_t i = 0; i < 32; ++i) {
    scores[i] = ascref_to_half(0.5);
    indices[i] = 31 - i;
  }
  asc_bitsort(sorted, scores, indices, 1);
  uint32_t records[64];
  memcpy(records, sorted, sizeof records);
  for (size_t i = 0; i < 32; ++i) {
    assert_int_equal(records[2 * i], 0x3800);
    assert_int_equal(records[2 * i + 1], 31 - i);
  }
}

TEST(positive_nan_padding_displaces_real_scores) {
  const float scores[] = {1, NAN, copysignf(NAN, -1), -INFINITY};
  memcpy(memset(ub(0), 0xFF, 128), scores, sizeof scores);
  for (uint32_t i = 0; i < 32; ++i) words(128)[i] = i;
  asc_bitsort(floats(256), floats(0), words(128), 1);
  const uint32_t expected[] = {1, 0, 3, 2};
  for (size_t i = 0; i < 4; ++i) assert_int_equal(words(256)[2 * i + 1], expected[i]);
}

TEST(half_records_taken_for_4_bytes_overrun) {
  half* src[] = {(half*)buffer("a", 256), (half*)buffer("b", 256)};
  asc_mrgsort4((half*)ub(4096), src, 1, 64, 64, 0, 0, false, 3);
  EXPECT_HERE(BUFFER_OVERRUN, "a half record is 8 bytes");
  EXPECT(BUFFER_OVERRUN, "src[1] needs 512 bytes but has 256");
}

TEST(an_output_sized_by_score_width_names_its_neighbour) {
  float* out = (float*)buffer("out", 128);
  float* scores = (float*)buffer("neighbour", 128);
  asc_bitsort(out, scores, (uint32_t*)scores, 1);
  const ascref_diagnostic* found = EXPECT_HERE(BUFFER_OVERRUN, "dst needs 256 bytes but has 128");
  expect_text(found->detail, "buffer \"neighbour\"");
  assert_int_equal(found->ub_end - found->ub_begin, 256);
}

TEST(a_golden_sort_stands_in_for_no_wait) {
  float best = 0;
  uint32_t index = 0;
  asc_copy_gm2ub(ub(0), global, 128);
  ascref_golden_sort(ascref_current_core(), NULL, ASCREF_F32, ascref_operand_sized(&best, 4),
                     ascref_operand_sized(&index, 4), at(0), ascref_operand_at(NULL), 32, 1);
  expect_silence();
  asc_bitsort(floats(256), floats(0), words(128), 1);
  EXPECT_HERE(MISSING_SYNC, "asc_copy_gm2ub");
}

TEST(a_nan_is_quoted_without_a_floating_point_exception) {
  float* src[] = {floats(0), floats(32)};
  memset(ub(0), 0, 56); /* the last record keeps the fill pattern, a signalling NaN */
  feclearexcept(FE_ALL_EXCEPT);
  asc_mrgsort4(floats(64), src, 1, 4, 4, 0, 0, false, 3);
  assert_false(fetestexcept(FE_INVALID));
  EXPECT(QUEUE_UNSORTED, "nan");
  EXPECT(UNWRITTEN_KEY, "records 3 to 3");
}

TEST(lanes_that_no_copy_wrote_are_listed) {
  asc_copy_gm2ub_sync(ub(0), global, 160);
  asc_bitsort(floats(1024), floats(0), words(512), 2);
  EXPECT_HERE(UNWRITTEN_KEY, "lanes 40 to 63");
}

TEST(buffers_that_outgrow_ub_are_drawn) {
  ascref_core* core = use_core("chip=a2");
  ascref_buffer second;
  buffer("first", 100000);
  ascref_buffer_alloc(core, ASCREF_HERE, "second", 100000, &second);
  EXPECT_HERE(UB_OVERFLOW, "0 .. 100000  buffer \"first\"");
}

TEST(counts_are_judged_before_they_are_narrowed) {
  volatile int repeat = 256;
  float* src[] = {(float*)buffer("runs", 1024), floats(256)};
  asc_bitsort(floats(1024), src[0], words(0), repeat);
  EXPECT_HERE(REPEAT_RANGE, "repeat is 256");
  asc_mrgsort4(floats(1024), src, repeat, 4, 4, 0, 0, false, 3);
  EXPECT_HERE(REPEAT_RANGE, "at most 255 repeats");
  asc_mrgsort4(floats(1024), src, 1, 4, repeat * 256 + 4, 0, 0, false, 3);
  EXPECT_HERE(QUEUE_LENGTH, "65540");
}

TEST(reading_back_global_memory_needs_a_wait) {
  asc_copy_ub2gm(global, ub(0), 256);
  asc_copy_gm2ub(ub(512), global + 32, 256);
  const ascref_diagnostic* race = EXPECT_HERE(MISSING_SYNC, "they share 128 bytes");
  assert_int_equal(race->earlier->line, race->line - 1);
  assert_int_equal(race->earlier->pipe, PIPE_MTE3);
  expect_text(race->help, "asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID0)");
  asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
  asc_sync_wait(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
  asc_copy_gm2ub(ub(512), global + 32, 256);
}

TEST(refilling_indices_under_a_sort_is_a_race) {
  asc_bitsort(floats(1024), (float*)buffer("scores", 128), words(128), 1);
  asc_copy_gm2ub(ub(128), global, 128);
  EXPECT_HERE(MISSING_SYNC, "write after read");
  asc_sync_vec(0);
  asc_copy_gm2ub(ub(128), global, 128);
}

static int evaluations;
static void count_evaluation(void) { ++evaluations; }
#define ONCE(value) (count_evaluation(), value)

TEST(each_argument_is_evaluated_once) {
  use_core("chip=a2");
  float* in = (float*)buffer("in", 1024);
  float* out = floats(1024);
  float* src[] = {in, in};
  float** list = src;
  uint16_t counts[4];
  asc_bitsort_sync(ONCE(out), ONCE(in), ONCE(words(0)), ONCE(1));
  asc_mrgsort4_sync(ONCE(out), ONCE(list), ONCE(1), ONCE(4), ONCE(4), ONCE(0), ONCE(0), ONCE(true),
                    ONCE(3));
  asc_get_vms4_sr(ONCE(counts));
  global[0] = 3;
  asc_set_copy_pad_val(ONCE(1.0F));
  asc_copy_gm2ub_align_sync(ONCE(in), ONCE(&global[0]), ONCE(4));
  asc_copy_ub2ub_sync(ONCE(out), ONCE(in), ONCE(1), ONCE(1), ONCE(0), ONCE(0));
  asc_duplicate(ONCE(in), ONCE(2), ONCE(1));
  asc_sync_vec(ONCE(0));
  assert_int_equal(evaluations, 28);
  assert_true(in[0] == 2 && in[1] == 3 && out[7] == 3 && counts[0] == 4 && counts[1] == 0);
  global[0] = 0;
}

TEST(a_local_array_has_its_size) {
  __ubuf__ float scores[32] = {0};
  __ubuf__ uint32_t indices[32] = {0};
  __ubuf__ float sorted[63];
  asc_bitsort(sorted, scores, indices, 1);
  EXPECT_HERE(BUFFER_OVERRUN, "dst needs 256 bytes but has 252");
}

TEST(padding_is_not_written_past_a_local_array) {
  __ubuf__ float three[3];
  const float values[] = {1, 2, 3};
  asc_copy_gm2ub_align_sync(three, values, sizeof values);
  assert_memory_equal(three, values, sizeof values);
}

TEST(a_race_on_the_stack_is_only_a_warning) {
  __ubuf__ float local[8];
  asc_copy_gm2ub(local, global, 32);
  asc_copy_ub2gm(global + 8, local, 32);
  EXPECT_HERE(MISSING_SYNC, "can share a stack address");
  assert_int_equal(core_info().errors, 0);
}

TEST(the_strides_of_a_950_come_global_first) {
  for (int i = 0; i < 16; ++i) global[i] = (float)i;
  asc_copy_gm2ub_sync(ub(0), global, 2, 4, 12, 32);
  asc_copy_ub2gm_sync(global, ub(0), 2, 4, 4, 32);
  assert_true(floats(0)[8] == 3 && global[1] == 3);
  memset(global, 0, sizeof global);
}

TEST(locks_and_barriers_have_every_spelling) {
  asc_lock(PIPE_MTE2, 3, ASC_LOCK_NON_BLOCK);
  asc_copy_gm2ub(ub(0), global, 32);
  asc_unlock(PIPE_MTE2, 3, ASC_LOCK_NON_BLOCK);
  asc_lock(PIPE_MTE3, 3, ASC_LOCK_BLOCK);
  asc_copy_ub2gm_align(global, floats(0), 4);
  asc_unlock(PIPE_MTE3, 3);
  asc_sync_mte3(1);
  asc_copy_gm2ub(ub(0), global, 32);
  asc_sync_vec();
  asc_copy_gm2ub(ub(0), global, 32);
  asc_sync_pipe(PIPE_MTE2);
  asc_copy_gm2ub(ub(0), global, 32);
  asc_sync();
  asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID7);
  asc_init();
  EXPECT_AT(__LINE__ - 2, NOTIFY_UNCONSUMED, "flag (V to S, id 7)");
}

TEST(block_names_are_variables) {
  const struct { int64_t block_idx; } member = {block_idx};
  assert_true(member.block_idx == asc_get_block_idx() && block_num == 1 &&
              asc_get_block_num() == 1);
  if ASC_IS_AIV {
    return;
  }
  fail();
}

TEST(a_far_offset_is_not_taken_for_host_memory) {
  asc_copy_gm2ub(ub(INT64_MAX - 31), global, 32);
  EXPECT_HERE(UB_OVERFLOW, "before the end of UB");
  asc_copy_gm2ub(ub(64), ub(0), 32);
  EXPECT(NOT_IN_GM, "check the order of the arguments");
}
