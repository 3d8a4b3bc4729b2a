/* Blocks and the data cache in the C API, and the limits of the host that a launch lives within. */
#include <c_api/asc_simd.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suite.h"

static ascref_status launch(int64_t blocks, ascref_kernel kernel, void* user) {
  const ascref_launch_spec spec = {sizeof spec, 0, blocks, kernel, user};
  return ascref_launch_kernel(ascref_current_core(), NULL, &spec);
}

/* What a compiler's hook does before `*address = value`. */
static void store(int32_t* address, int32_t value) {
  static const char instruction;
  if (!ascref_plain_access_try(ascref_current_core(), address, 4, true, &instruction))
    ascref_plain_access_check(ascref_current_core(), ASCREF_HERE, address, 4, true, &instruction);
  *address = value;
}

static int32_t* shared;

static void exchange(ascref_core* block, void* pipe) {
  (void)block;
  asc_copy_ub2gm(shared + 8 * block_idx, (int32_t*)ub(0), 32);
  asc_sync_inter_arrive(*(pipe_t*)pipe, 2);
  asc_sync_inter_wait(PIPE_MTE2, 2);
  if (block_idx == 1) asc_copy_gm2ub((int32_t*)ub(32), shared, 32);
}

TEST(a_flag_vouches_for_the_pipe_that_it_is_set_on) {
  shared = ascref_gm_alloc(64);
  launch(2, exchange, &(pipe_t){PIPE_MTE3});
  expect_silence();
  launch(2, exchange, &(pipe_t){PIPE_V});
  EXPECT(BLOCK_RACE, "asc_sync_inter_arrive");
  asc_sync_block_arrive(PIPE_V, 0);
  EXPECT_HERE(UNSUPPORTED, "cube cores");
  ascref_gm_free(ascref_current_core(), NULL, shared);
}

static void store_in_a_loop(ascref_core* block, void* spacing) {
  (void)block;
  for (int i = 0; i < 15; ++i) store(shared + block_idx * *(int*)spacing + i, 1 + (int)block_idx);
}

TEST(plain_stores_are_checked_between_blocks) {
  shared = ascref_gm_alloc(128);
  launch(2, store_in_a_loop, &(int){16});
  expect_silence();
  launch(2, store_in_a_loop, &(int){15});
  EXPECT(SHARED_CACHE_LINE, "in block 0");
  launch(2, store_in_a_loop, &(int){14});
  EXPECT(BLOCK_RACE, "they share 4 bytes");
  EXPECT(SHARED_CACHE_LINE, "in block 0");
  ascref_gm_free(ascref_current_core(), NULL, shared);
}

TEST(a_store_through_a_pointer_needs_a_wait_and_a_clean_line) {
  int32_t* global = ascref_gm_alloc(128);
  store(global, 3);
  asc_copy_gm2ub((int32_t*)ub(0), global, 32);
  EXPECT_HERE(MISSING_SYNC, "PIPE_S, PIPE_MTE2");
  EXPECT_HERE(STALE_CACHE, "asc_dcci_single");
  asc_dcci_single(global + 15);
  asc_sync_data_barrier(DSB_ALL);
  asc_copy_gm2ub_sync((int32_t*)ub(0), global, 32);

  asc_store_dev(global + 16, 4);
  asc_datacache_preload((uint64_t*)global, 64);
  asc_icache_preload(global, 1);
  assert_true(global[16] == 4 && asc_get_icache_preload_status() == 0);
  store(global + 17, 5);
  asc_dci();
  EXPECT_HERE(STALE_CACHE, "throws away");
  asc_dcci_entire_out();
  asc_dci();
  asc_dcci_entire_ub();
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "asc_ub_dcci_single");
  ascref_gm_free(ascref_current_core(), NULL, global);
}

static void race_on_the_stack(ascref_core* block, void* array) {
  float* own = (float*)array + 8 * block_idx;
  ascref_block_barrier(block, NULL);
  asc_copy_ub2gm(own, (float*)ub(0), 32);
  asc_copy_gm2ub((float*)ub(32), own, 32);
}

TEST(a_race_on_a_stack_is_a_warning_in_every_block_until_an_option_raises_it) {
  float array[16] = {0};
  ascref_launch(ascref_current_core(), NULL, 2, race_on_the_stack, array);
  launch(2, race_on_the_stack, array);
  for (int i = 0; i < 4; ++i) EXPECT(MISSING_SYNC, "this is a warning because");
  use_core("missing-sync=error");
  launch(1, race_on_the_stack, array);
  assert_int_equal(EXPECT(MISSING_SYNC, "read after write")->severity, ASCREF_SEVERITY_ERROR);
}

static void meet_with_large_locals(ascref_core* block, void* passed) {
  volatile char locals[3 << 20];
  for (size_t end = sizeof locals; end != 0 && block_idx < 3; end -= 1024) locals[end - 1] = 1;
  *(int*)passed += ascref_block_barrier(block, NULL) == ASCREF_OK;
}

static bool has_sanitizer(void) {
#ifdef __has_feature
  return __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
  return false;
#endif
}

/* A sanitizer takes more address space than any such limit. */
TEST(blocks_fit_an_unlimited_stack_and_a_limited_address_space) {
  const pid_t child = fork();
  if (child == 0) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max;
    const struct rlimit space = {(rlim_t)4 << 30, (rlim_t)4 << 30};
    int passed = 0;
    if (setrlimit(RLIMIT_STACK, &stack) != 0 ||
        (!has_sanitizer() && setrlimit(RLIMIT_AS, &space) != 0))
      _exit(2);
    use_core("");
    launch(48, meet_with_large_locals, &passed);
    _exit(passed != 48);
  }
  int status = -1;
  waitpid(child, &status, 0);
  assert_int_equal(status, 0);
}
