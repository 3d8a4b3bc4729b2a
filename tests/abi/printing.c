/* What reaches standard error: repeated warnings, escaped names, lost names and the summary. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <c_api/asc_simd.h>
#include <fenv.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suite.h"

/* Runs `program` as a process with these options, and returns what it printed. */
static const char* printed_by(void (*program)(void), const char* options) {
  static char text[8192];
  FILE* log = tmpfile();
  fflush(NULL);
  const pid_t child = fork();
  if (child == 0) {
    dup2(fileno(log), STDERR_FILENO);
    setenv("ASCREF_OPTIONS", options, 1);
    ascref_current_swap(NULL);
    program();
    exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  rewind(log);
  text[fread(text, 1, sizeof text - 1, log)] = '\0';
  fclose(log);
  if (status != 0) fail_msg("status %d after:\n%s", status, text);
  return text;
}

static int count_of(const char* text, const char* part) {
  int count = 0;
  for (; (text = strstr(text, part)) != NULL; ++text) ++count;
  return count;
}

static void race_with_two_calls(void) {
  static uint8_t gm[256];
  asc_copy_gm2ub(ub(0), gm, 64);
  asc_copy_ub2ub(ub(64), ub(512), 64);
  for (int64_t at = 0; at < 128; at += 32) asc_copy_ub2gm(gm + 128 + at, ub(at), 32);
}

TEST(a_line_prints_one_warning_for_each_call_that_it_races_with) {
  const char* text = printed_by(race_with_two_calls, "missing-sync=warning summary=1");
  assert_int_equal(count_of(text, "does not wait for asc_copy_gm2ub"), 1);
  assert_int_equal(count_of(text, "does not wait for asc_copy_ub2ub"), 1);
  expect_text(text, "missing-sync, 4 times");
}

static int64_t row_count;

/* The sizes alternate, so that the history cannot join the rows. */
static void store_rows(ascref_core* block, void* gm) {
  (void)block;
  for (int64_t row = 0; row < row_count; ++row)
    asc_copy_ub2gm((uint8_t*)gm + 64 * row, (uint8_t*)ub(0), 16 << row % 2);
}

static void launch_the_stores(void) {
  static uint8_t gm[64 * 2000];
  ascref_launch(ascref_current_core(), NULL, 1, store_rows, gm);
}

TEST(the_summary_says_when_a_block_had_to_forget_accesses) {
  row_count = 1024;
  expect_text(printed_by(launch_the_stores, "summary=1"), " 0 dropped accesses");
  row_count = 2000;
  expect_text(printed_by(launch_the_stores, "summary=1"), " 512 dropped accesses");
}

static sem_t has_warned;

static void* warn_and_stay(void* unused) {
  uint16_t counts[4];
  asc_get_vms4_sr(counts);
  asc_sync();
  sem_post(&has_warned);
  pause();
  return unused;
}

static void leave_a_thread_running(void) {
  pthread_t thread;
  sem_init(&has_warned, 0, 0);
  pthread_create(&thread, NULL, warn_and_stay, NULL);
  pthread_detach(thread);
  sem_wait(&has_warned);
  asc_sync();
}

TEST(the_summary_counts_a_thread_that_is_still_alive) {
  expect_text(printed_by(leave_a_thread_running, "summary=1"), "3 calls, 0 errors, 1 warnings");
}

static void merge_an_unwritten_record_with_traps_on(void) {
  feenableexcept(FE_INVALID | FE_INEXACT);
  memset(ub(0), 0, 56);
  float* queues[4] = {ub(0), ub(32)};
  asc_mrgsort4((float*)ub(64), queues, 1, 4, 4, 0, 0, false, 3);
}

TEST(a_nan_is_quoted_though_the_program_traps_on_one) {
  expect_text(printed_by(merge_an_unwritten_record_with_traps_on, "on_error=continue"), "nan");
}

TEST(invisible_characters_and_stray_bytes_are_spelled_out) {
  ascref_call call = ASCREF_CALL_INIT;
  call.file = "\xC2\x85|\xE2\x81\xA6|\xE2\x80\xA8|\x9B|\x7F|\xE6\x8E\x92"; /* NOLINT(misc-*) */
  ascref_pipe_barrier(ascref_current_core(), &call, PIPE_S);
  char json[4096];
  ascref_diagnostic_format(
      EXPECT(BAD_ARGUMENT, "\\u0085|\\u2066|\\u2028|\\x9b|\\x7f|\xE6\x8E\x92:"), ASCREF_FORMAT_JSON,
      json, sizeof json);
  expect_text(json, "\"\\u0085|\\u2066|\\u2028|\\ufffd|\\u007f|\xE6\x8E\x92\"");
}

/* Leaves an access, a flag and a lock whose names lie in a page, as a library's do. */
static char* leave_names_in_a_page(void) {
  static uint8_t gm[32];
  char* page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memcpy(page, "plugin.c\0fetch\0scores", 22);
  ascref_call call = ASCREF_CALL_INIT;
  call.file = page, call.line = 7, call.name = page + 9;
  ascref_operand dst = at(0);
  dst.name = page + 15;
  ascref_core* core = ascref_current_core();
  ascref_copy_bytes(core, &call, ASCREF_GM_TO_UB, dst, ascref_operand_sized(gm, 32), 32);
  ascref_pipe_notify(core, &call, PIPE_V, PIPE_MTE3, 0);
  ascref_mutex_lock(core, &call, PIPE_V, 3, ASCREF_LOCK_BLOCK);
  return page;
}

TEST(names_that_are_gone_are_not_read) {
  munmap(leave_names_in_a_page(), 4096);
  ascref_core* core = ascref_current_core();
  ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, at(32), at(0), 32);
  EXPECT(MISSING_SYNC, "writes (in a closed library)");
  ascref_pipe_notify(core, NULL, PIPE_V, PIPE_MTE3, 0);
  EXPECT(DOUBLE_NOTIFY, "at an unknown line");
  ascref_mutex_lock(core, NULL, PIPE_V, 3, ASCREF_LOCK_BLOCK);
  EXPECT(MUTEX_MISUSE, "at an unknown line");
  ascref_kernel_end(core, NULL);
  EXPECT(NOTIFY_UNCONSUMED, "(in a closed library): the kernel ends with flag");
  EXPECT(MUTEX_MISUSE, "(in a closed library): the kernel ends with mutex 3");
}

static void accept_one_finding(void) {
  ascref_call call = ASCREF_CALL_INIT;
  call.file = "third_party/a.c";
  uint16_t counts[4];
  ascref_merge_read_counts(ascref_current_core(), &call, counts);
}

#define SUPPRESSED "summary=1 suppressions=../../tests/abi/formats/suppressions-1.txt"

TEST(the_summary_counts_suppressed_findings_and_names_idle_entries) {
  const char* text = printed_by(accept_one_finding, SUPPRESSED);
  expect_text(text, "0 warnings, 0 unbounded operands, 0 dropped accesses, 1 suppressed\n");
  expect_text(text, "suppressions-1.txt:10: matched nothing: missing-sync file=never.c\n");
  assert_int_equal(count_of(text, "matched nothing"), 6);
  text = printed_by(accept_one_finding, SUPPRESSED " format=json");
  expect_text(text, ",\"suppressed\":1}}\n{\"unmatched\":{\"at\":\"../");
  expect_text(text, ".txt:10\",\"entry\":\"missing-sync file=never.c\"}}\n");
}
