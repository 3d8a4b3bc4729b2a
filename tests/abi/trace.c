/* The trace file. */
#include <c_api/asc_simd.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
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
