/* Long kernels: the ordering history stays exact while it can, and says when it cannot. */
#include <c_api/asc_simd.h>

#include "suite.h"

static uint8_t global[1 << 22];

static ascref_status declare(uint32_t flags, ascref_pipe pipe, uint64_t offset, uint64_t size) {
  const ascref_access access = {
      sizeof access, flags, ascref_operand_sized(global + offset, size), ASCREF_GM, 0, size, 1, 0};
  return ascref_access_declare(ascref_current_core(), NULL, pipe, &access, 1);
}

static ascref_status touch(ascref_pipe pipe, uint64_t offset, uint64_t size) {
  return declare(ASCREF_ACCESS_WRITE, pipe, offset, size);
}

TEST(a_race_is_with_the_latest_of_a_pipes_accesses) {
  for (uint64_t reads_last = 0; reads_last < 2; ++reads_last) {
    declare(reads_last ? ASCREF_ACCESS_WRITE : ASCREF_ACCESS_READ, ASCREF_PIPE_MTE3, 0, 32);
    declare(reads_last ? ASCREF_ACCESS_READ : ASCREF_ACCESS_WRITE, ASCREF_PIPE_MTE3, 32, 32);
    touch(ASCREF_PIPE_MTE2, 0, 64);
    EXPECT(MISSING_SYNC, reads_last ? "write after read" : "write after write");
    asc_sync();
  }
}

TEST(a_long_strided_loop_is_remembered_to_the_byte) {
  for (uint64_t i = 0; i < 100000; ++i) touch(ASCREF_PIPE_MTE3, 40 * i, 32);
  assert_int_equal(touch(ASCREF_PIPE_MTE2, 32, 8), ASCREF_OK);
  assert_int_equal(touch(ASCREF_PIPE_MTE2, 72, 9), ASCREF_REFUSED);
  EXPECT(MISSING_SYNC, "they share 1 byte");
  assert_int_equal(core_info().dropped_accesses, 0);
}

static void scatter(uint64_t first, uint64_t count) {
  for (uint64_t i = first; i < first + count; ++i) touch(ASCREF_PIPE_MTE3, 16 * i, 1 + i % 7);
}

TEST(below_the_cap_nothing_is_dropped) {
  scatter(0, 1024);
  touch(ASCREF_PIPE_MTE2, 0, 1);
  EXPECT(MISSING_SYNC, "write after write");
  assert_int_equal(core_info().dropped_accesses, 0);
}

TEST(above_the_cap_what_is_dropped_is_counted) {
  scatter(0, 10000);
  assert_true(core_info().dropped_accesses >= 8000 && core_info().dropped_accesses <= 10000 - 1024);
  touch(ASCREF_PIPE_MTE2, (uint64_t)16 * 9000, 1);
  EXPECT(MISSING_SYNC, "write after write");
}

TEST(the_newest_are_kept_wherever_they_lie) {
  for (uint64_t i = 3000; i-- != 0;) scatter(i, 1);
  assert_int_not_equal(core_info().dropped_accesses, 0);
  touch(ASCREF_PIPE_MTE2, (uint64_t)16 * 1023, 1);
  EXPECT(MISSING_SYNC, "write after write");
}

TEST(a_gather_is_one_access_however_scattered) {
  enum { COUNT = 4096, OFFSETS = 1024, PICKED = OFFSETS + 4 * COUNT, TABLE = PICKED + 4 * COUNT };
  uint32_t* offsets = ub(OFFSETS);
  for (uint32_t i = 0; i < COUNT; ++i) offsets[i] = 32 * i + 4 * (i % 5);
  asc_copy_ub2ub(ub(32), ub(0), 32);
  ascref_vector_gather(ascref_current_core(), NULL, 4, at(PICKED), at(TABLE), at(OFFSETS), 0,
                       COUNT);
  asc_copy_gm2ub(ub(0), global, 32);
  EXPECT_HERE(MISSING_SYNC, "does not wait for asc_copy_ub2ub");
  asc_copy_gm2ub(ub(TABLE), global, 32);
  EXPECT_HERE(MISSING_SYNC, "write after read");
  assert_int_equal(core_info().dropped_accesses, 0);
}

TEST(what_s_has_waited_for_is_forgotten_at_no_loss) {
  for (uint64_t round = 0; round < 100; ++round) {
    scatter(500 * round, 500);
    ascref_pipe_notify(ascref_current_core(), NULL, ASCREF_PIPE_MTE3, ASCREF_PIPE_S, 0);
    ascref_pipe_wait(ascref_current_core(), NULL, ASCREF_PIPE_MTE3, ASCREF_PIPE_S, 0);
  }
  assert_int_equal(core_info().dropped_accesses, 0);
}
