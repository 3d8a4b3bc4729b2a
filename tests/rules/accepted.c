/* What a call does once its overrun, overlap or small scratch has been lowered or suppressed. */
#include <acl/acl.h>
#include <stdlib.h>

#include "seeded.h"
#include "suite.h"

#define LOWERED "buffer-overrun=warning operand-overlap=warning tmp-size=warning"
#define FINAL "cannot be lowered or suppressed"

static ascref_tile tile_at(int64_t address, ascref_type type, int64_t rows, int64_t columns) {
  return (ascref_tile){
      sizeof(ascref_tile), type, ASCREF_UB, ASCREF_LAYOUT_ND, address, rows, columns, -1, -1};
}
#define ROW(address, columns) ((const ascref_tile[]){tile_at(address, ASCREF_F32, 1, columns)})

/* Floats that count from `first`. */
static float* count_at(int64_t offset, int count, float first, float step) {
  float* values = ub(offset);
  for (int i = 0; i < count; ++i) values[i] = first + step * (float)i;
  return values;
}

static void place(int64_t offset, int64_t size) {
  ascref_buffer buffer;
  ascref_buffer_place(ascref_current_core(), NULL, NULL, offset, size, &buffer);
}

TEST(an_overrun_reaches_the_next_buffer_and_is_a_write_there) {
  ascref_core* core = use_core(LOWERED);
  place(0, 32);
  place(32, 32);
  count_at(256, 16, 1, 1);
  assert_int_equal(ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, at(0), at(256), 64), ASCREF_OK);
  EXPECT(BUFFER_OVERRUN, "warning");
  assert_memory_equal(ub(0), ub(256), 64);
  uint8_t gm[32];
  ascref_copy_bytes(core, NULL, ASCREF_UB_TO_GM, ascref_operand_sized(gm, 32), at(32), 32);
  EXPECT(MISSING_SYNC, "read after write");
}

TEST(an_overrun_stops_at_the_end_of_ub) {
  ascref_core* core = use_core("buffer-overrun=off ub_bytes=1024");
  place(960, 32);
  assert_int_equal(ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, at(960), at(0), 64), ASCREF_OK);
  ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, at(960), at(0), 96);
  EXPECT(BUFFER_OVERRUN, FINAL);
}

TEST(an_overrun_stops_at_the_end_of_a_global_allocation) {
  ascref_core* core = use_core("buffer-overrun=off");
  uint8_t* gm = ascref_gm_alloc(64);
  const ascref_operand half = ascref_operand_sized(gm, 32);
  memset(ub(0), 5, 96);
  ascref_copy_bytes(core, NULL, ASCREF_UB_TO_GM, half, at(0), 96);
  EXPECT(BUFFER_OVERRUN, FINAL);
  assert_int_equal(gm[0], 0);
  assert_int_equal(ascref_copy_bytes(core, NULL, ASCREF_UB_TO_GM, half, at(0), 64), ASCREF_OK);
  assert_int_equal(gm[63], 5);
  ascref_gm_free(core, NULL, gm);
}

static void top_8_in_place(const char* options, uint32_t flags) {
  ascref_core* core = use_core(options);
  const bool smallest = flags & ASCREF_TOPK_SMALLEST;
  const float* scores = count_at(0, 64, smallest ? 64 : 1, smallest ? -1 : 1);
  int32_t* indices = ub(256);
  for (int i = 0; i < 64; ++i) indices[i] = 100 + i;
  const ascref_topk topk = {.struct_size = sizeof topk,
                            .flags = flags | ASCREF_TOPK_SRC_INDEX,
                            .dst = at(0),
                            .dst_indices = at(256),
                            .src = at(0),
                            .src_indices = at(256),
                            .tmp = at(1024),
                            .k = 8,
                            .rows = 1,
                            .inner = 64,
                            .n = 64,
                            .type = ASCREF_F32};
  assert_int_equal(ascref_values_topk(core, NULL, &topk), ASCREF_OK);
  for (int i = 0; i < 8; ++i) {
    assert_true(scores[i] == (float)(smallest ? 1 + i : 64 - i));
    assert_int_equal(indices[i], 163 - i);
  }
}

TEST(a_topk_works_in_place) {
  top_8_in_place("operand-overlap=off chip=a2", 0);
  top_8_in_place("operand-overlap=off chip=a2", ASCREF_TOPK_SMALLEST);
  top_8_in_place("operand-overlap=off chip=950", ASCREF_TOPK_SMALLEST);
}

TEST(a_merge_may_follow_its_queue_but_not_overtake_it) {
  ascref_core* core = use_core("operand-overlap=off");
  const float* merged = ub(0);
  count_at(512, 128, 1000, -2); /* the scores are 1000, 996, ... */
  count_at(2048, 128, 1002, -2);
  ascref_merge merge = {.struct_size = sizeof merge,
                        .type = ASCREF_F32,
                        .dst = at(32),
                        .queues = {at(512), at(2048)},
                        .lengths = {64, 64},
                        .valid_bit = 3,
                        .repeat = 1};
  ascref_pairs_mrgsort4(core, NULL, &merge);
  EXPECT(OPERAND_OVERLAP, FINAL);
  merge.dst = at(0);
  assert_int_equal(ascref_pairs_mrgsort4(core, NULL, &merge), ASCREF_OK);
  for (size_t i = 0; i < 128; ++i) assert_true(merged[2 * i] == 1002 - 2 * (float)i);
}

TEST(two_outputs_on_the_same_bytes_stay_refused) {
  ascref_core* core = use_core(LOWERED);
  count_at(0, 32, 40, -1);
  const ascref_tile* const sources[] = {ROW(0, 16), ROW(64, 16)};
  ascref_tile_mrgsort2(core, NULL, ROW(512, 8), ROW(512, 32), sources, 2, 0);
  EXPECT(OPERAND_OVERLAP, FINAL);
}

TEST(a_tensor_that_is_longer_than_its_buffer_is_handed_out) {
  ascref_core* core = use_core(LOWERED);
  ascref_buffer buffer;
  ascref_buffer tensor;
  ascref_pool_open(core, NULL, &buffer);
  ascref_pool_add_buffer(core, NULL, ASCREF_VECCALC, 64, &buffer);
  assert_int_equal(ascref_pool_get_buffer(core, NULL, buffer.id, 96, &tensor), ASCREF_OK);
  EXPECT(BUFFER_OVERRUN, "warning");
  assert_ptr_equal(tensor.address, buffer.address);
  assert_int_equal(tensor.size, 96);
}

TEST(buffers_that_outgrow_ub_are_cut_off_at_its_end) {
  ascref_core* core = use_core("ub_bytes=1024 ub-overflow=warning " LOWERED);
  ascref_buffer cut;
  ascref_buffer beyond;
  ascref_pool_open(core, NULL, &cut);
  assert_int_equal(ascref_pool_add_buffer(core, NULL, ASCREF_VECCALC, 1056, &cut), ASCREF_OK);
  EXPECT(UB_OVERFLOW, "warning");
  assert_int_equal(ascref_pool_add_buffer(core, NULL, ASCREF_VECCALC, 32, &beyond), ASCREF_OK);
  EXPECT(UB_OVERFLOW, "warning");
  assert_true(cut.size == 1024 && beyond.size == 0);

  const uint8_t value = 7;
  const ascref_operand last = {ub(1023), 0, NULL, cut.id, 0};
  const ascref_operand outside = {beyond.address, 0, NULL, beyond.id, 0};
  assert_int_equal(ascref_scalar_store(core, NULL, ASCREF_UB, &last, &value, 1), ASCREF_OK);
  assert_int_equal(ascref_scalar_store(core, NULL, ASCREF_UB, &outside, &value, 1), ASCREF_REFUSED);
  EXPECT(BUFFER_OVERRUN, FINAL);
  assert_int_equal(ascref_buffer_place(core, NULL, NULL, 1024, 32, &beyond), ASCREF_REFUSED);
  EXPECT(UB_OVERFLOW, FINAL);
}

TEST(a_host_copy_over_its_stated_size_gives_its_code_and_writes_nothing) {
  use_core("buffer-overrun=off");
  aclInit(NULL);
  aclrtSetDevice(0);
  const char from[8] = "seven..";
  char to[8] = "";
  assert_int_equal(aclrtMemcpy(to, 4, from, 8, ACL_MEMCPY_HOST_TO_HOST),
                   ACL_ERROR_RT_PARAM_INVALID);
  assert_string_equal(to, "");
  aclrtResetDevice(0);
  aclFinalize();
}

static ascref_status move_block(bool is_load, int64_t columns, int64_t row, int64_t column) {
  static float matrix[4][8];
  for (int i = 0; i < 32; ++i) matrix[i / 8][i % 8] = (float)i;
  const ascref_tile tile = tile_at(0, ASCREF_F32, 2, columns);
  const ascref_tensor_block block = {sizeof block,
                                     ASCREF_F32,
                                     ascref_operand_sized(matrix, sizeof matrix),
                                     2,
                                     (int64_t[]){4, 8},
                                     (int64_t[]){row, column}};
  ascref_core* core = ascref_current_core();
  ascref_pipe_barrier(core, NULL, ASCREF_PIPE_ALL);
  return is_load ? ascref_tile_load(core, NULL, &tile, &block)
                 : ascref_tile_store(core, NULL, &block, &tile);
}

TEST(a_block_runs_on_into_the_next_row_but_not_out_of_its_array) {
  use_core("buffer-overrun=off");
  assert_int_equal(move_block(true, 8, 1, 4), ASCREF_OK);
  const float* loaded = ub(0);
  for (int i = 0; i < 16; ++i) assert_true(loaded[i] == (float)(12 + i));
  assert_int_equal(move_block(true, 16, 0, 0), ASCREF_OK);
  assert_true(loaded[15] == 15 && loaded[16] == 8);
  expect_silence();

  assert_int_equal(move_block(true, 8, 2, 1), ASCREF_REFUSED);
  EXPECT(BUFFER_OVERRUN, FINAL);
  assert_int_equal(move_block(true, 8, 0, -1), ASCREF_REFUSED);
  EXPECT(BUFFER_OVERRUN, FINAL);
  assert_int_equal(move_block(false, 16, 0, 0), ASCREF_REFUSED); /* its rows would collide */
  EXPECT(BUFFER_OVERRUN, FINAL);
}

TEST(sort32_spills_out_of_a_small_tmp_and_cannot_do_without_one) {
  ascref_core* core = use_core(LOWERED);
  const ascref_tile indices = tile_at(512, ASCREF_U32, 1, 64);
  count_at(0, 40, 0, 1);
  const float* spare = count_at(2048, 65, 1, 0);
  assert_int_equal(
      ascref_tile_sort32(core, NULL, ROW(1024, 128), ROW(0, 40), &indices, ROW(2048, 32)),
      ASCREF_OK);
  EXPECT(TMP_SIZE, "warning");
  assert_true(*(float*)ub(1024) == 31 && *(float*)ub(1024 + 256) == 39);
  assert_true(spare[63] != 1 && spare[64] == 1);
  ascref_tile_sort32(core, NULL, ROW(1024, 128), ROW(0, 40), &indices, NULL);
  EXPECT(TMP_SIZE, FINAL);
}

TEST(mrgsort2_spills_out_of_a_small_tmp_but_not_out_of_ub) {
  ascref_core* core = use_core(LOWERED);
  count_at(0, 16, 40, -1);
  count_at(64, 16, 20, -1);
  const ascref_tile* const sources[] = {ROW(0, 16), ROW(64, 16)};
  assert_int_equal(ascref_tile_mrgsort2(core, NULL, ROW(256, 8), ROW(512, 8), sources, 2, 0),
                   ASCREF_OK);
  EXPECT(TMP_SIZE, "warning");
  assert_memory_equal(ub(512), ub(0), 128);
  assert_memory_equal(ub(256), ub(0), 32);
  const int64_t end = (int64_t)core_info().ub_bytes;
  assert_int_equal(ascref_tile_mrgsort2(core, NULL, ROW(256, 8), ROW(end - 96, 8), sources, 2, 0),
                   ASCREF_REFUSED);
  EXPECT(TMP_SIZE, "warning");
  EXPECT(UB_OVERFLOW, "tmp needs 128 bytes");
}

TEST(pieces_that_overwrite_each_other_stay_refused) {
  ascref_core* core = use_core(LOWERED);
  uint8_t gm[128];
  const ascref_align_copy copy = {.struct_size = sizeof copy,
                                  .flags = ASCREF_ALIGN_STRIDES,
                                  .direction = ASCREF_UB_TO_GM,
                                  .type = ASCREF_U8,
                                  .dst = ascref_operand_sized(gm, 128),
                                  .src = at(0),
                                  .n_burst = 2,
                                  .len_burst = 64,
                                  .src_step = 64,
                                  .dst_step = 32};
  ascref_copy_align_bursts(core, NULL, &copy);
  EXPECT(OPERAND_OVERLAP, FINAL);
}

/* The fuzzers' programs, up to the first call that only these rules refuse. That call is then made
 * again with them lowered: it runs, or it is refused and changes nothing. Under the sanitizers
 * this shows that no such call leaves its memory. */

static jmp_buf end_of_program;
static int calls_that_ran;

static bool only_guards_refuse(const ascref_core* core) {
  const rule_set guards =
      RULE(BUFFER_OVERRUN) | RULE(OPERAND_OVERLAP) | RULE(TMP_SIZE) | RULE(UB_OVERFLOW);
  for (uint64_t i = 0; i < ascref_diagnostic_count(core); ++i) {
    const ascref_diagnostic* found = ascref_diagnostic_get(core, i);
    if (found->severity == ASCREF_SEVERITY_ERROR && !(guards >> found->rule & 1)) return false;
  }
  return true;
}

static void set_guards(ascref_core* core, ascref_severity severity) {
  ascref_rule_set_severity(core, ASCREF_RULE_BUFFER_OVERRUN, severity);
  ascref_rule_set_severity(core, ASCREF_RULE_OPERAND_OVERLAP, severity);
  ascref_rule_set_severity(core, ASCREF_RULE_TMP_SIZE, severity);
  ascref_rule_set_severity(core, ASCREF_RULE_UB_OVERFLOW, severity);
}

static ascref_status drive_again_lowered(subject* on, const step* s, int64_t out[4]) {
  static uint8_t before[1 << 18];
  const ascref_status strict = drive(on, s, out);
  if (strict != ASCREF_REFUSED || !only_guards_refuse(on->core)) return strict;
  ascref_core_info info = {.struct_size = sizeof info};
  ascref_core_get_info(on->core, &info);
  memcpy(before, on->ub, info.ub_bytes);
  set_guards(on->core, ASCREF_SEVERITY_WARNING);
  const bool ran = drive(on, s, out) == ASCREF_OK;
  set_guards(on->core, ASCREF_SEVERITY_DEFAULT);
  calls_that_ran += ran;
  if (!ran) assert_memory_equal(before, on->ub, info.ub_bytes);
  longjmp(end_of_program, 1);
}

static void fuzz_lowered(const uint8_t* data, size_t size) {
  if (setjmp(end_of_program) == 0) fuzz_constraints(data, size);
}

TEST(any_lowered_call_runs_or_changes_nothing) {
  rig_driver = drive_again_lowered;
  run_seeded(fuzz_lowered, 4000);
  rig_driver = drive;
  assert_true(calls_that_ran > 20);
}
