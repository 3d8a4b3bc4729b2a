/* Blocks, their barrier, and cores on several threads. ThreadSanitizer runs this suite too. */
#include <c_api/asc_simd.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suite.h"

static int64_t visits[16];
static int visit_count;

static void count_fresh_blocks(ascref_core* block, void* count) {
  uint16_t* first = ub(0);
  if (block == ascref_current_core() && *first == ASCREF_FILL_PATTERN &&
      block_idx == *(int64_t*)count)
    ++*(int64_t*)count;
  *first = 0;
}

TEST(blocks_run_in_order_on_fresh_cores) {
  ascref_core* core = use_core("ub_bytes=32");
  int64_t count = 0;
  assert_int_equal(ascref_launch(core, NULL, 65535, count_fresh_blocks, &count), ASCREF_OK);
  assert_int_equal(count, 65535);
  assert_true(ascref_current_core() == core && block_idx == 0 && block_num == 1);
  assert_int_equal(ascref_launch(core, NULL, 65536, count_fresh_blocks, &count), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "0 to 65535");
  assert_int_equal(ascref_launch(core, NULL, 0, count_fresh_blocks, &count), ASCREF_OK);
  assert_int_equal(count, 65535);
}

typedef struct {
  int64_t reach; /* of the call that each block makes, in bytes of UB */
  int64_t wrong;
} scribbling;

static int64_t count_other_than(uint16_t value) {
  const uint16_t* halves = ub(0);
  const uint64_t count = core_info().ub_bytes / 2;
  int64_t others = 0;
  for (uint64_t i = 0; i < count; ++i) others += halves[i] != value;
  return others;
}

/* The library sees none of these stores. */
static void scribble_on_all_of_ub(ascref_core* block, void* user) {
  scribbling* task = user;
  static uint8_t copied[4][32];
  task->wrong += count_other_than(ASCREF_FILL_PATTERN);
  memset(ub(0), (int)block_idx + 1, core_info().ub_bytes);
  if (task->reach != 0) asc_copy_ub2gm_sync(copied[block_idx], ub(task->reach - 32), 32);
  ascref_block_barrier(block, NULL);
  task->wrong += count_other_than((uint16_t)(0x0101 * (block_idx + 1)));
}

static int64_t count_stale_halves(int64_t ub_bytes) {
  char options[32];
  snprintf(options, sizeof options, "ub_bytes=%ld", (long)ub_bytes);
  ascref_core* core = use_core(options);
  const int64_t reaches[] = {0, 0, 32, ub_bytes / 64 * 32, 0, ub_bytes, 0};
  scribbling task = {0, 0};
  for (size_t i = 0; i < sizeof reaches / sizeof *reaches; ++i) {
    task.reach = reaches[i];
    task.wrong += ascref_launch(core, NULL, i == 0 ? 2 : 4, scribble_on_all_of_ub, &task) != 0;
  }
  return task.wrong;
}

TEST(each_block_has_its_own_fresh_ub_whatever_earlier_blocks_stored) {
  const int64_t sizes[] = {64, 4096, 12320, 65536, 253952};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i)
    assert_int_equal(count_stale_halves(sizes[i]), 0);
}

TEST(so_has_a_block_of_a_process_that_may_make_no_file) {
  const int limits[] = {RLIMIT_FSIZE, RLIMIT_NOFILE};
  for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i) {
    const pid_t child = fork();
    if (child == 0)
      _exit(setrlimit(limits[i], &(struct rlimit){0, 0}) != 0 || count_stale_halves(12320) != 0);
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
  }
}

static int lowest_free_descriptor(void) {
  const int descriptor = open("/dev/null", O_RDONLY);
  close(descriptor);
  return descriptor;
}

TEST(a_launch_leaves_no_descriptor_open) {
  const int before = lowest_free_descriptor();
  assert_int_equal(count_stale_halves(64), 0);
  assert_int_equal(lowest_free_descriptor(), before);
}

static void misbehave(ascref_core* block, void* attached) {
  if (block_idx == 1) asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID0);
  if (block_idx == 2)
    ascref_copy_bytes(block, NULL, ASCREF_GM_TO_UB, at(0), ascref_operand_at(attached), 64);
  if (block_idx == 3) ascref_launch(block, NULL, 1, misbehave, NULL);
}

TEST(blocks_have_the_options_and_ranges_of_their_launch) {
  ascref_core* core = use_core("notify-unconsumed=error");
  static float input[8];
  ascref_range_attach(core, NULL, "input", ASCREF_GM, input, sizeof input);
  assert_int_equal(ascref_launch(core, NULL, 4, misbehave, input), ASCREF_REFUSED);
  assert_int_equal(EXPECT(NOTIFY_UNCONSUMED, "error")->block, 1);
  expect_text(EXPECT(BUFFER_OVERRUN, "(block 2)")->detail, "range \"input\"");
  EXPECT(BAD_ARGUMENT, "a block cannot launch");
  assert_int_equal(core_info().errors, 3);
}

static void meet_twice(ascref_core* block, void* absent) {
  for (int round = 0; round < 3; ++round) {
    visits[visit_count++ % 16] = block_idx;
    if (round == 2 || (round == 1 && absent != NULL && block_idx == *(int64_t*)absent)) return;
    ascref_block_barrier(block, NULL);
  }
}

TEST(no_block_passes_a_barrier_before_all_have_reached_it) {
  visit_count = 0;
  assert_int_equal(ascref_launch(ascref_current_core(), NULL, 3, meet_twice, NULL), ASCREF_OK);
  assert_memory_equal(visits, ((int64_t[]){0, 1, 2, 0, 1, 2, 0, 1, 2}), 9 * sizeof *visits);
}

TEST(a_block_that_ends_early_is_a_deadlock_and_not_a_hang) {
  for (int64_t absent = 0; absent < 2; ++absent) {
    assert_int_equal(ascref_launch(ascref_current_core(), NULL, 2, meet_twice, &absent),
                     ASCREF_REFUSED);
    assert_int_equal(EXPECT(BARRIER_DEADLOCK, "has ended")->block, 1 - absent);
  }
}

static void meet_once(ascref_core* block, void* refused) {
  const ascref_status status = ascref_block_barrier(block, NULL);
  *(int*)refused += status == ASCREF_REFUSED;
}

TEST(a_barrier_takes_1024_blocks) {
  ascref_core* core = use_core("ub_bytes=32");
  int refused = 0;
  assert_int_equal(ascref_launch(core, NULL, 1024, meet_once, &refused), ASCREF_OK);
  assert_int_equal(ascref_launch(core, NULL, 1025, meet_once, &refused), ASCREF_REFUSED);
  assert_int_equal(refused, 1025);
  EXPECT(BAD_ARGUMENT, "1 to 1024");
  ascref_diagnostic_clear(core);
}

static void round_in_its_own_way(ascref_core* block, void* wrong) {
  const int mode = (int[]){FE_TONEAREST, FE_UPWARD, FE_DOWNWARD}[block_idx];
  fesetround(mode);
  const volatile float one = 1;
  const volatile float third = one / 3;
  ascref_block_barrier(block, NULL);
  *(int*)wrong += fegetround() != mode || one / 3 != third;
}

TEST(a_block_keeps_its_rounding_mode_across_a_barrier_and_to_itself) {
  int wrong = 0;
  for (int launch = 0; launch < 2; ++launch) {
    ascref_launch(ascref_current_core(), NULL, 3, round_in_its_own_way, &wrong);
    assert_int_equal(fegetround(), FE_TONEAREST);
  }
  assert_int_equal(wrong, 0);
}

static void* launch_on_fibers_and_on_threads(void* core) {
  const uint32_t kinds[] = {0, 0, ASCREF_LAUNCH_THREADS, 0};
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; ++i) {
    const ascref_launch_spec spec = {sizeof spec, kinds[i], 3, meet_twice, NULL};
    if (ascref_launch_kernel(core, NULL, &spec) != ASCREF_OK) break;
  }
  return NULL;
}

TEST(the_stacks_of_blocks_serve_later_launches_of_any_kind_from_any_thread) {
  visit_count = 0;
  pthread_t other;
  assert_int_equal(
      pthread_create(&other, NULL, launch_on_fibers_and_on_threads, ascref_current_core()), 0);
  pthread_join(other, NULL);
  launch_on_fibers_and_on_threads(ascref_current_core());
  assert_int_equal(visit_count, 2 * 4 * 9);
}

static void sort_through_global_memory(ascref_core* block, void* wrong) {
  float* global = ascref_gm_alloc(256);
  for (int64_t i = 0; i < 32; ++i) global[i] = (float)((i * 7 + block_idx) % 32);
  asc_copy_gm2ub_sync(ub(0), global, 128);
  ascref_block_barrier(block, NULL);
  asc_bitsort_sync((float*)ub(256), (float*)ub(0), (uint32_t*)ub(128), 1);
  asc_copy_ub2gm_sync(global, ub(256), 256);
  for (size_t i = 0; i < 32; ++i) *(int*)wrong += global[2 * i] != (float)(31 - i);
  ascref_gm_free(block, NULL, global);
}

static void* work(void* wrong) {
  for (int round = 0; round < 200; ++round)
    sort_through_global_memory(ascref_current_core(), wrong);
  for (int round = 0; round < 5; ++round)
    ascref_launch(ascref_current_core(), NULL, 3, sort_through_global_memory, wrong);
  return NULL;
}

TEST(each_thread_has_a_core_of_its_own) {
  pthread_t threads[4];
  int wrong[4] = {0};
  for (int i = 0; i < 4; ++i)
    assert_int_equal(pthread_create(&threads[i], NULL, work, &wrong[i]), 0);
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  assert_int_equal(wrong[0] + wrong[1] + wrong[2] + wrong[3], 0);
  assert_int_equal(core_info().calls, 0);
}
