/* A contained launch returns, whatever its kernel does. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for sigaction and usleep */
#include <c_api/asc_simd.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "suite.h"

static ascref_status contain(ascref_kernel kernel, int64_t blocks, void* user) {
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_CONTAINED, blocks, kernel, user};
  return ascref_launch_kernel(ascref_current_core(), NULL, &spec);
}

/* Block 0 waits for the others, so block 1 runs on a fiber. */
static void fail_in_block_1(ascref_core* block, void* passed) {
  if (block_idx == 1) asc_sync_pipe(PIPE_S);
  if (block_idx == 0) ascref_block_barrier(block, NULL);
  ++*(int*)passed;
}

TEST(an_error_abandons_its_block_and_those_that_wait) {
  int passed = 0;
  assert_int_equal(contain(fail_in_block_1, 3, &passed), ASCREF_REFUSED);
  assert_int_equal(EXPECT(BAD_ARGUMENT, "asc_sync_pipe")->block, 1);
  assert_int_equal(passed, 0);
  assert_int_equal(contain(fail_in_block_1, 1, &passed), ASCREF_OK);
  assert_int_equal(passed, 1);
}

static void warn_at_many_lines(ascref_core* block, void* user) {
  (void)user;
  uint16_t counts[4];
  ascref_call call = ASCREF_CALL_INIT;
  for (uint32_t i = 0; i < 4 * ASCREF_MAX_KEPT_DIAGNOSTICS; ++i) {
    call.line = 1 + i / 2;
    ascref_merge_read_counts(block, &call, counts);
  }
  asc_sync_pipe(PIPE_S);
}

TEST(repeats_are_dropped_and_the_first_error_is_kept) {
  ascref_core* core = NULL;
  assert_int_equal(ascref_core_create(NULL, &core, NULL, 0), ASCREF_OK);
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_CONTAINED, 1, warn_at_many_lines,
                                   NULL};
  assert_int_equal(ascref_launch_kernel(core, NULL, &spec), ASCREF_REFUSED);
  assert_int_equal(ascref_diagnostic_count(core), ASCREF_MAX_KEPT_DIAGNOSTICS + 1);
  assert_int_equal(ascref_diagnostic_get(core, 1)->line, 2);
  assert_int_equal(ascref_diagnostic_get(core, ASCREF_MAX_KEPT_DIAGNOSTICS)->rule,
                   ASCREF_RULE_BAD_ARGUMENT);
  ascref_core_destroy(core);
}

static void copy_in(ascref_core* block, void* source) {
  const ascref_call call = {.struct_size = sizeof call, .flags = ASCREF_CALL_VENDOR};
  ascref_copy_bytes(block, &call, ASCREF_GM_TO_UB, at(0), ascref_operand_at(source), 32);
}

TEST(global_memory_must_be_known) {
  static float variable[8];
  void* named = NULL;
  ascref_gm_create_named(ascref_current_core(), NULL, "short", 31, 0, &named);
  void* heap = calloc(32, 1);
  assert_int_equal(contain(copy_in, 1, variable), ASCREF_OK);
  assert_int_equal(contain(copy_in, 1, heap), ASCREF_REFUSED);
  EXPECT(NOT_IN_GM, "src");
  assert_int_equal(contain(copy_in, 1, named), ASCREF_REFUSED);
  EXPECT(BUFFER_OVERRUN, "region \"short\"");
  free(heap);
  ascref_gm_free(ascref_current_core(), NULL, named);
}

static void send_signal(ascref_core* block, void* number) {
  (void)block;
  raise(*(int*)number);
}

static volatile sig_atomic_t urgent_signals;

static void count_signal(int number) { urgent_signals += number == SIGURG; }

TEST(a_crash_is_a_fault_and_other_signals_are_passed_on) {
  int number = SIGABRT;
  assert_int_equal(contain(send_signal, 2, &number), ASCREF_REFUSED);
  EXPECT(KERNEL_FAULT, "the kernel aborts");

  number = SIGURG;
  const struct sigaction action = {.sa_handler = count_signal};
  struct sigaction before;
  sigaction(SIGURG, &action, &before);
  assert_int_equal(contain(send_signal, 2, &number), ASCREF_OK);
  assert_int_equal(urgent_signals, 2);
  struct sigaction afterwards;
  sigaction(SIGURG, &before, &afterwards);
  assert_true(afterwards.sa_handler == count_signal);
}

static sem_t has_started;

static void spin(ascref_core* block, void* user) {
  (void)block, (void)user;
  sem_post(&has_started);
  for (volatile int idle = 1; idle != 0;) continue;
}

static void* interrupt(void* core) {
  sem_wait(&has_started);
  while (ascref_launch_interrupt(core) == ASCREF_OK) usleep(1000);
  return NULL;
}

TEST(another_thread_can_stop_a_spin) {
  assert_int_equal(ascref_launch_interrupt(NULL), ASCREF_NO_CORE);
  assert_int_equal(ascref_launch_interrupt(ascref_current_core()), ASCREF_REFUSED);
  sem_init(&has_started, 0, 0);
  pthread_t thread;
  pthread_create(&thread, NULL, interrupt, ascref_current_core());
  assert_int_equal(contain(spin, 2, NULL), ASCREF_REFUSED);
  pthread_join(thread, NULL);
  EXPECT(KERNEL_FAULT, "interrupted");
}

TEST(a_launch_on_threads_cannot_be_contained) {
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_CONTAINED | ASCREF_LAUNCH_THREADS, 1,
                                   spin, NULL};
  assert_int_equal(ascref_launch_kernel(ascref_current_core(), NULL, &spec), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "cannot be contained");
}
