/* Results that are known without the oracle: those that others measured, and the order of keys. */
#include "suite.h"

typedef struct {
  float score;
  uint32_t index;
} record;

enum { DST = 4096, UNWRITTEN = 0x7FAD7FAD };

/* The published experiment on a 950: record j of block b has score 1000 - 4j - b. */
static ascref_merge measured_setup(int64_t valid_bit, const int64_t offsets[4]) {
  ascref_merge merge = {sizeof merge, ASCREF_F32, at(DST), .valid_bit = valid_bit, .repeat = 1};
  for (uint32_t b = 0; b < 4; ++b) {
    record* block = ub(offsets[b]);
    for (uint32_t j = 0; j < 32; ++j) block[j] = (record){(float)(1000 - 4 * j - b), 1000 * b + j};
    merge.queues[b] = at(offsets[b]);
    merge.lengths[b] = 32;
  }
  return merge;
}

static const int64_t in_order[] = {0, 256, 512, 768};

static void expect_interleaved(const ascref_merge* merge, uint32_t count, uint32_t blocks) {
  assert_int_equal(ascref_pairs_mrgsort4(ascref_current_core(), NULL, merge), ASCREF_OK);
  const record* out = ub(DST);
  for (uint32_t i = 0; i < count; ++i) {
    assert_int_equal(out[i].score, 1000 - 4 * (i / blocks) - i % blocks);
    assert_int_equal(out[i].index, 1000 * (i % blocks) + i / blocks);
  }
  assert_int_equal(out[count].index, UNWRITTEN);
}

TEST(four_blocks_merge_in_any_address_order) {
  const ascref_merge merge = measured_setup(15, (const int64_t[]){768, 0, 1536, 256});
  expect_interleaved(&merge, 128, 4);
}

TEST(suspension_writes_125_records) {
  ascref_merge merge = measured_setup(15, in_order);
  merge.suspend = 1;
  expect_interleaved(&merge, 125, 4);
  uint16_t counts[4];
  ascref_pipe_barrier(ascref_current_core(), NULL, ASCREF_PIPE_ALL);
  asc_get_vms4_sr(counts);
  assert_memory_equal(counts, ((uint16_t[]){32, 31, 31, 31}), sizeof counts);
}

TEST(valid_bit_3_ignores_the_other_lengths) {
  const ascref_merge merge = measured_setup(3, in_order);
  expect_interleaved(&merge, 64, 2);
}

TEST(one_block_four_times_gives_each_record_four_times) {
  ascref_merge merge = measured_setup(15, in_order);
  merge.queues[1] = merge.queues[2] = merge.queues[3] = merge.queues[0];
  assert_int_equal(ascref_pairs_mrgsort4(ascref_current_core(), NULL, &merge), ASCREF_OK);
  for (uint32_t i = 0; i < 128; ++i) assert_int_equal(((record*)ub(DST))[i].index, i / 4);
}

TEST(an_enabled_empty_queue_writes_nothing) {
  use_core("queue-empty=warning");
  ascref_merge merge = measured_setup(15, in_order);
  merge.lengths[2] = merge.lengths[3] = 0;
  expect_interleaved(&merge, 0, 4);
  EXPECT(QUEUE_EMPTY, "pass valid_bit 3");
}

TEST(repeat_0_writes_nothing) {
  ascref_merge merge = measured_setup(15, in_order);
  merge.repeat = 0;
  expect_interleaved(&merge, 0, 4);
  EXPECT(REPEAT_ZERO, "warning");
}

TEST(dst_on_a_source_is_refused_although_a_device_may_be_lucky) {
  ascref_merge merge = measured_setup(3, (const int64_t[]){DST, 0, 256, 512});
  assert_int_equal(ascref_pairs_mrgsort4(ascref_current_core(), NULL, &merge), ASCREF_REFUSED);
  EXPECT(OPERAND_OVERLAP, "dst overlaps src[0] in 256 bytes");
}

TEST(keys_go_from_positive_nan_to_negative_nan) {
  /* First to last. The zeros tie, so they stay as they come: here reversed, like the rest. */
  static const uint32_t floats[] = {0x7FFFFFFF, 0x7F800001, 0x7F800000, 0x7F7FFFFF, 0x00800000,
                                    2,          1,          0,          0x80000000, 0x80000001,
                                    0xBF800000, 0xFF800000, 0xFF800001, 0xFFFFFFFE};
  static const uint16_t halves[] = {0x7FFF, 0x7C01, 0x7C00, 0x7BFF, 0x0400, 2,      1,
                                    0,      0x8000, 0x8001, 0xBC00, 0xFC00, 0xFC01, 0xFFFE};
  static const uint32_t expected[] = {0, 1, 2, 3, 4, 5, 6, 8, 7, 9, 10, 11, 12, 13};
  uint32_t* wide = memset(ub(0), 0xFF, 128);
  uint16_t* narrow = memset(ub(128), 0xFF, 64);
  uint32_t* indices = ub(256);
  for (uint32_t i = 0; i < 14; ++i) {
    wide[31 - i] = floats[i];
    narrow[31 - i] = halves[i];
    indices[31 - i] = i;
  }
  asc_bitsort_f32(ub(512), ub(0), indices, 1);
  asc_bitsort_f16(ub(768), narrow, indices, 1);
  for (uint32_t i = 0; i < 14; ++i) {
    const uint64_t index = (uint64_t)expected[i] << 32;
    assert_int_equal(((uint64_t*)ub(512))[i], index | floats[expected[i]]);
    assert_int_equal(((uint64_t*)ub(768))[i], index | halves[expected[i]]);
  }
}

TEST(each_exported_vendor_function_sorts_and_only_sync_forms_wait) {
  float* const wide[] = {ub(0), ub(256)};
  uint16_t* const narrow[] = {ub(0), ub(256)};
  uint32_t out[8];
  for (int form = 0; form < 8; ++form) {
    const bool sync = form % 2;
    memset(ub(0), 0, 2048);
    *(uint32_t*)ub(256) = 1;
    if (form / 2 == 0) (sync ? asc_bitsort_sync_f32 : asc_bitsort_f32)(ub(1024), wide[1], ub(0), 1);
    if (form / 2 == 1)
      (sync ? asc_bitsort_sync_f16 : asc_bitsort_f16)(ub(1024), narrow[1], ub(0), 1);
    if (form / 2 == 2)
      (sync ? asc_mrgsort4_sync_f32 : asc_mrgsort4_f32)(ub(1024), wide, 1, 4, 4, 9, 9, false, 3);
    if (form / 2 == 3)
      (sync ? asc_mrgsort4_sync_f16 : asc_mrgsort4_f16)(ub(1024), narrow, 1, 4, 4, 9, 9, false, 3);
    assert_int_equal(*(uint32_t*)ub(1024), 1);
    ascref_copy_bytes(ascref_current_core(), NULL, ASCREF_UB_TO_GM,
                      ascref_operand_sized(out, sizeof out), at(1024), 32);
    if (!sync) EXPECT(MISSING_SYNC, "read after write");
    ascref_kernel_end(ascref_current_core(), NULL);
  }
}

TEST(halves_convert_exactly_and_round_to_even) {
  for (uint32_t bits = 0; bits < 0x7C00; ++bits) {
    const double value = ascref_half_to_float((uint16_t)bits);
    const double next = bits == 0x7BFF ? 65536 : ascref_half_to_float((uint16_t)(bits + 1));
    assert_int_equal(ascref_half_from_double(-value), bits | 0x8000);
    assert_int_equal(ascref_half_from_double((value + next) / 2), bits + bits % 2);
  }
  assert_true(ascref_half_to_float(0x3555) == 0.333251953125F);
  assert_int_equal(ascref_bfloat16_from_double(1.01171875), 0x3F82);
}
