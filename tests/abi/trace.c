/* The trace file. */
#include <c_api/asc_simd.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suite.h"

static char path[64];

static void start_tracing(void) {
  char options[128];
  snprintf(path, sizeof path, "/tmp/Ascref Trace,XXXXXX");
  close(mkstemp(path));
  snprintf(options, sizeof options, "trace='%s'", path);
  use_core(options);
}

static int count_events(const char* phase, const char* name) {
  json_t* trace = json_load_file(path, 0, NULL);
  assert_non_null(trace);
  const json_t* events = json_object_get(trace, "traceEvents");
  int count = 0;
  for (size_t i = 0; i < json_array_size(events); ++i) {
    const json_t* event = json_array_get(events, i);
    count += strcmp(json_string_value(json_object_get(event, "ph")), phase) == 0 &&
             strcmp(json_string_value(json_object_get(event, "name")), name) == 0;
  }
  json_decref(trace);
  return count;
}

static void kernel(ascref_core* block, void* user) {
  (void)block, (void)user;
  asc_sync_notify(PIPE_MTE2, PIPE_V, EVENT_ID0);
  asc_sync_wait(PIPE_MTE2, PIPE_V, EVENT_ID0);
  asc_copy_ub2ub(ub(0), ub(32), 32 + block_idx);
}

TEST(the_trace_has_tracks_arrows_and_marks_and_is_valid_while_open) {
  start_tracing();
  ascref_launch(ascref_current_core(), NULL, 2, kernel, NULL);
  EXPECT(COPY_SIZE, "33 bytes");
  assert_int_equal(count_events("X", "asc_copy_ub2ub"), 1);
  assert_int_equal(count_events("s", "flag"), 2);
  assert_int_equal(count_events("f", "flag"), 2);
  assert_int_equal(count_events("i", "copy-size"), 1);
  assert_int_equal(count_events("M", "thread_name"), 5);
  unlink(path);
}

/* The operands of the latest call with this name, as JSON. */
static const char* operands_of(const char* name) {
  static char text[512];
  json_t* trace = json_load_file(path, 0, NULL);
  const json_t* events = json_object_get(trace, "traceEvents");
  size_t length = 0;
  for (size_t i = 0; i < json_array_size(events); ++i) {
    const json_t* event = json_array_get(events, i);
    if (strcmp(json_string_value(json_object_get(event, "name")), name) != 0) continue;
    length = json_dumpb(json_object_get(json_object_get(event, "args"), "operands"), text,
                        sizeof text - 1, 0);
  }
  json_decref(trace);
  text[length] = '\0';
  return text;
}

TEST(a_call_shows_its_operands) {
  start_tracing();
  ascref_buffer keys;
  ascref_buffer_place(ascref_current_core(), NULL, "keys", 1024, 512, &keys);
  asc_copy_ub2ub(ub(1088), ub(32), 3, 2, 1, 0);
  assert_string_equal(operands_of("asc_copy_ub2ub"),
                      "[\"dst writes 192 bytes from buffer \\\"keys\\\" + 64\", "
                      "\"src reads 192 bytes in 3 pieces from UB offset 32\"]");
  unlink(path);
}

TEST(an_arrow_leads_from_an_unlock_to_the_next_lock_on_another_pipe) {
  start_tracing();
  const ascref_pipe pipes[] = {PIPE_MTE2, PIPE_V, PIPE_V, PIPE_MTE3};
  for (size_t i = 0; i < 4; ++i) {
    ascref_mutex_lock(ascref_current_core(), NULL, pipes[i], 5, ASCREF_LOCK_BLOCK);
    ascref_mutex_unlock(ascref_current_core(), NULL, pipes[i], 5, ASCREF_LOCK_BLOCK);
  }
  assert_int_equal(count_events("s", "mutex 5"), 2);
  assert_int_equal(count_events("f", "mutex 5"), 2);
  unlink(path);
}

TEST(the_mutexes_of_a_tile_are_arrows_too) {
  start_tracing();
  float gm[8] = {0};
  const ascref_tile tile = {sizeof tile, ASCREF_F32, ASCREF_UB, ASCREF_LAYOUT_ND, 0, 1, 8,
                            -1,          -1,         1 << 7};
  const ascref_tensor_block block = {sizeof block,   ASCREF_F32,    ascref_operand_sized(gm, 32), 1,
                                     (int64_t[]){8}, (int64_t[]){0}};
  ascref_tile_load(ascref_current_core(), NULL, &tile, &block);
  assert_int_equal(count_events("s", "mutex 7"), 0);
  ascref_tile_store(ascref_current_core(), NULL, &block, &tile);
  assert_int_equal(count_events("s", "mutex 7"), 1);
  unlink(path);
}

/* The blocks at which the arrows between blocks start, or end, as digits in order. */
static const char* arrow_ends(const char* phase) {
  static char digits[16];
  size_t count = 0;
  json_t* trace = json_load_file(path, 0, NULL);
  const json_t* events = json_object_get(trace, "traceEvents");
  for (size_t i = 0; i < json_array_size(events) && count + 1 < sizeof digits; ++i) {
    const json_t* event = json_array_get(events, i);
    if (strcmp(json_string_value(json_object_get(event, "name")), "blocks") == 0 &&
        strcmp(json_string_value(json_object_get(event, "ph")), phase) == 0)
      digits[count++] = (char)('0' + json_integer_value(json_object_get(event, "pid")) - 1);
  }
  json_decref(trace);
  digits[count] = '\0';
  return digits;
}

static void meet_at_a_barrier(ascref_core* block, void* user) {
  (void)user;
  ascref_block_barrier(block, NULL);
}

static void meet_at_a_flag(ascref_core* block, void* user) {
  (void)block, (void)user;
  asc_sync_inter_arrive(PIPE_MTE3, 3);
  asc_sync_inter_wait(PIPE_MTE2, 3);
}

static void wait_for_block_1(ascref_core* block, void* flags) {
  const ascref_operand gm = ascref_operand_sized(flags, 96);
  if (block_idx == 1) ascref_blocks_set_flag(block, NULL, gm, at(0), 0, 1, 0);
  if (block_idx == 0) ascref_blocks_take_flag(block, NULL, gm, at(0), 0, 1, 0);
}

TEST(an_arrow_leads_from_the_last_block_that_signals_to_each_that_waits) {
  const struct {
    ascref_kernel kernel;
    const char *from, *to;
  } cases[] = {{meet_at_a_barrier, "222", "012"},
               {meet_at_a_flag, "222", "012"},
               {wait_for_block_1, "1", "0"}};
  for (size_t i = 0; i < 3; ++i) {
    int32_t flags[24] = {0};
    start_tracing();
    ascref_launch(ascref_current_core(), NULL, 3, cases[i].kernel, flags);
    assert_string_equal(arrow_ends("s"), cases[i].from);
    assert_string_equal(arrow_ends("f"), cases[i].to);
    unlink(path);
  }
}

TEST(a_trace_that_cannot_be_opened_is_refused) {
  ascref_core* core = NULL;
  char error[256];
  assert_int_equal(ascref_core_create("trace=/no/such/folder/t.json", &core, error, sizeof error),
                   ASCREF_IO_ERROR);
  assert_null(core);
  expect_text(error, "\"/no/such/folder/t.json\": No such file");
}

TEST(a_trace_that_runs_out_of_room_says_so_once_and_stays_valid) {
  start_tracing();
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, before.rlim_max});
  int written = 0;
  while (written < 100 && ascref_pipe_barrier(ascref_current_core(), NULL, PIPE_V) == ASCREF_OK)
    ++written;
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT(TRACE_FAILED, "File too large");
  assert_int_equal(ascref_pipe_barrier(ascref_current_core(), NULL, PIPE_V), ASCREF_OK);
  assert_int_equal(count_events("X", "asc_sync_pipe"), written);
  unlink(path);
}

static void draw_barriers(ascref_core* core, int count) {
  while (count-- > 0) ascref_pipe_barrier(core, NULL, PIPE_V);
}

TEST(a_forked_child_and_its_parent_write_one_trace_at_once) {
  start_tracing();
  ascref_core* core = ascref_current_core();
  draw_barriers(core, 1);
  const pid_t child = fork();
  draw_barriers(core, 200);
  if (child == 0) _exit(0);
  assert_int_equal(waitpid(child, NULL, 0), child);
  draw_barriers(core, 1);
  assert_int_equal(count_events("X", "asc_sync_pipe"), 402);
  assert_int_equal(count_events("M", "process_name"), 3);
  unlink(path);
}

TEST(cores_with_one_path_share_the_trace_and_a_later_one_starts_afresh) {
  start_tracing();
  draw_barriers(ascref_current_core(), 1);
  char options[128];
  snprintf(options, sizeof options, "trace='/tmp/..%s'", path);
  ascref_core* second = NULL;
  assert_int_equal(ascref_core_create(options, &second, NULL, 0), ASCREF_OK);
  draw_barriers(second, 2);
  draw_barriers(ascref_current_core(), 4);
  ascref_core_destroy(second);
  assert_int_equal(count_events("X", "asc_sync_pipe"), 7);
  assert_int_equal(count_events("M", "process_name"), 3);
  draw_barriers(use_core(options), 1);
  assert_int_equal(count_events("X", "asc_sync_pipe"), 1);
  unlink(path);
}

TEST(a_path_never_swallows_the_next_option) {
  const char* const run_together[] = {
      "trace=t.json:chip=a2",           "trace=t.json|chp=a2",        "trace=t.json\uFF0Cchip=a2",
      "trace=t.json\u3000chip\uFF1Da2", "trace=t.json\u00A0isa=auto", "suppressions=s:summary=1"};
  char error[256];
  for (size_t i = 0; i < sizeof run_together / sizeof *run_together; ++i) {
    assert_int_equal(ascref_options_check(run_together[i], error, sizeof error), ASCREF_REFUSED);
    expect_text(error, "put a comma between options");
  }
  assert_int_equal(ascref_options_check("trace='t:chip=a2' trace=runs/chip=a2/12:00.json", NULL, 0),
                   ASCREF_OK);
}

TEST(none_switches_an_earlier_trace_off) {
  use_core("trace=/no/such/folder/t.json,trace=None,chip=a2");
  assert_int_equal(core_info().chip, ASCREF_CHIP_A2);
  assert_int_not_equal(access("None", F_OK), 0);
}

TEST(any_other_word_names_a_file_as_it_did_in_1_0_0) {
  char start[4096];
  char folder[] = "/tmp/ascref-traces-XXXXXX";
  assert_true(getcwd(start, sizeof start) != NULL && chdir(mkdtemp(folder)) == 0);
  const char* const options[] = {"trace=0", "trace=1", "trace=on", "trace=off"};
  for (size_t i = 0; i < sizeof options / sizeof *options; ++i) {
    use_core(options[i]);
    assert_int_equal(unlink(strchr(options[i], '=') + 1), 0);
  }
  assert_true(chdir(start) == 0 && rmdir(folder) == 0);
}
