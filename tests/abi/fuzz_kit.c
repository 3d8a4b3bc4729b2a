/* The fuzz kit's checker, and what it does with a finding. Each runs in a process of its own. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <c_api/asc_simd.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "suite.h"

static char printed[1 << 16];

/* Returns whether `program` aborted. */
static bool aborts(void (*program)(void)) {
  FILE* log = tmpfile();
  fflush(NULL);
  const pid_t child = fork();
  if (child == 0) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(fileno(log), STDERR_FILENO);
    ascref_core_set_handler(ascref_current_core(), NULL, NULL);
    program();
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  rewind(log);
  printed[fread(printed, 1, sizeof printed - 1, log)] = '\0';
  fclose(log);
  if (status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT))
    fail_msg("status %d after:\n%s", status, printed);
  return status != 0;
}

enum { ANY = ASCREF_FUZZ_ANY_TIES, SMALLEST = ASCREF_FUZZ_SMALLEST };

static const float input[] = {5, 7, -0.0F, 5, 0, 5, -3};

static const struct answer {
  uint32_t flags, k;
  float top[3];
  uint32_t indices[3];
  const char* fault;
} answers[] =
    {
        {0, 3, {7, 5, 5}, {1, 0, 3}, NULL},
        {0,
         3,
         {7, 5, 5},
         {1, 3, 0},
         "place 1 of the top 3 of 7 has 5 with index 3, but should have 5 with index 0\n  the "
         "input: 5 7 -0 5 0 5 -3\n  the output: 7 5 5\n"},
        {0, 1, {5}, {1}, "has 5 with index 1, but should have 7 with index 1"},
        {ANY, 3, {7, 5, 5}, {1, 5, 0}, NULL},
        {ANY, 3, {7, 5, 5}, {1, 3, 3}, "an earlier place has that index too"},
        {ANY, 3, {7, 5, 5}, {1, 3, 4}, "the score of that index is 0"},
        {ANY, 3, {7, 5, 5}, {1, 3, 7}, "no score has that index"},
        {ANY,
         3,
         {5, 7, 5},
         {0, 1, 3},
         "place 0 of the top 3 of 7 has 5 with index 0, but should have 7\n"},
        {SMALLEST, 3, {-3, -0.0F, 0}, {6, 2, 4}, NULL},
        {SMALLEST,
         3,
         {-3, 0, -0.0F},
         {6, 4, 2},
         "smallest 3 of 7 has 0 with index 4, but should have -0"},
        {SMALLEST, 1, {7}, {1}, "should have -3 with index 6"},
        {SMALLEST | ANY, 2, {-3, 0}, {6, 4}, NULL},
        {SMALLEST | ANY, 2, {-3, 0}, {6, 2}, "the score of that index is -0"},
        {ASCREF_FUZZ_NANS, 1, {7}, {1}, "it takes only the flags"},
        {0, 8, {7}, {1}, "k of at most count"},
},
  *answer;

static void check_packed(void) {
  ascref_fuzz_expect_topk_with(answer->flags, ASCREF_F32, input, 7, answer->top, answer->indices,
                               answer->k);
}

static void check_half_pairs(void) {
  uint16_t scores[7];
  uint32_t pairs[3][2];
  for (int i = 0; i < 7; ++i) scores[i] = ascref_half_from_double(input[i]);
  for (int i = 0; i < 3; ++i)
    pairs[i][0] = ascref_half_from_double(answer->top[i]), pairs[i][1] = answer->indices[i];
  ascref_fuzz_expect_topk_with(answer->flags, ASCREF_F16, scores, 7, pairs, NULL, answer->k);
}

TEST(the_checker_takes_the_ties_and_the_direction_that_it_is_asked_to) {
  for (answer = answers; answer != answers + sizeof answers / sizeof *answers; ++answer) {
    for (int pairs = 0; pairs < 2; ++pairs) {
      assert_int_equal(aborts(pairs ? check_half_pairs : check_packed), answer->fault != NULL);
      expect_text(printed, answer->fault != NULL ? answer->fault : "");
    }
  }
}

static ascref_fuzz_target target;
static uint8_t saved[4096];
static size_t saved_size;

static void fuzz_until_it_fails(void) {
  for (uint32_t seed = 1; seed < 200; ++seed) ascref_fuzz_run((uint8_t*)&seed, sizeof seed, target);
}

static void replay(void) {
  ascref_fuzz fuzz = ascref_fuzz_begin(saved, saved_size);
  target(&fuzz);
}

/* The small case must be this one, and its saved input must fail with that text. */
static void expect_shrunk(ascref_fuzz_target failing, const char* draws, const char* failure) {
  char folder[] = P_tmpdir "/ascref-XXXXXX";
  char* home = getcwd(NULL, 0);
  assert_int_equal(chdir(mkdtemp(folder)), 0);
  target = failing;
  const bool has_aborted = aborts(fuzz_until_it_fails);
  const char* line = strstr(printed, "saved as ");
  char name[32] = "";
  FILE* file = line != NULL && sscanf(line, "saved as %31s", name) == 1 ? fopen(name, "rb") : NULL;
  saved_size = file != NULL ? fread(saved, 1, sizeof saved, file) : 0;
  if (file != NULL) fclose(file), remove(name);
  assert_int_equal(chdir(home) | rmdir(folder), 0);
  free(home);

  assert_true(has_aborted);
  expect_text(printed, "ascref: the case that failed drew\n  length ");
  expect_text(printed, "fail alike draws\n");
  const char* small = strstr(printed, "fail alike draws\n");
  expect_text(small, draws);
  expect_text(small, failure);
  assert_int_not_equal(saved_size, 0);
  assert_true(aborts(replay));
  expect_text(printed, failure);
}

/* It takes the last of equal scores, and not the first. */
static void wrong_argmax(ascref_fuzz* fuzz) {
  float scores[100];
  const uint32_t count = ascref_fuzz_length(fuzz, 1, 100);
  ascref_fuzz_scores(fuzz, ASCREF_F32, ASCREF_FUZZ_INFINITIES, scores, count);
  uint32_t best = 0;
  for (uint32_t i = 0; i < count; ++i) best = scores[i] >= scores[best] ? i : best;
  ascref_fuzz_expect_topk(ASCREF_F32, scores, count, scores + best, &best, 1);
}

TEST(a_wrong_result_shrinks_to_the_scores_that_matter) {
  expect_shrunk(wrong_argmax, "  length 2, of 1 to 100\n  2 float scores: 0 0\n",
                "place 0 of the top 1 of 2");
}

/* Past 8 records it overruns. At 8 it has another bug, and below 4 it crashes. */
static void fetch(ascref_core* block, void* count) {
  static uint8_t gm[1024];
  static bool is_shrinking;
  const uint32_t records = *(uint32_t*)count;
  ascref_buffer buffer;
  ascref_buffer_alloc(block, NULL, "queue", 64, &buffer);
  ascref_block_barrier(block, NULL);
  if (asc_get_block_idx() == 0) return;
  if (is_shrinking && records == 8) asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0);
  if (is_shrinking && records < 4) raise(SIGKILL);
  is_shrinking |= records > 8;
  asc_copy_gm2ub_sync(buffer.address, gm, ((int64_t)records + 3) / 4 * 32);
}

static void overrun_in_a_block(ascref_fuzz* fuzz) {
  uint64_t records[32];
  uint32_t count = ascref_fuzz_length(fuzz, 1, 32);
  ascref_fuzz_queue(fuzz, ASCREF_F16, ASCREF_FUZZ_NANS, records, count, 0);
  ascref_launch(ascref_current_core(), NULL, 2, fetch, &count);
}

TEST(a_broken_rule_shrinks_from_within_a_launch_and_stays_the_same_rule) {
  expect_shrunk(overrun_in_a_block,
                "  length 9, of 1 to 32\n  9 half scores:\n    [0] 0 0 0 0 0 0 0 0\n",
                "needs 96 bytes but has 64 (block 1) [buffer-overrun]");
}

static void own_assertion(ascref_fuzz* fuzz) {
  float scores[64];
  ascref_fuzz_length(fuzz, 3, 3);
  const uint32_t count = ascref_fuzz_length(fuzz, 1, 64);
  ascref_fuzz_scores(fuzz, ASCREF_F32, ASCREF_FUZZ_INFINITIES, scores, count);
  for (uint32_t i = 1; i < count; ++i) {
    if (scores[i] == -INFINITY && scores[i - 1] > 2 && scores[i - 1] < 1e38)
      fputs("mine\n", stderr), abort();
  }
}

TEST(a_targets_own_abort_shrinks_and_keeps_the_odd_scores_that_it_needs) {
  expect_shrunk(own_assertion,
                "  length 3, of 3 to 3\n  length 2, of 1 to 64\n  2 float scores: ", "mine\n");
}

static void fail_only_once(ascref_fuzz* fuzz) {
  static int runs;
  ascref_fuzz_length(fuzz, 1, 64);
  if (++runs == 1) abort();
}

static void note_the_abort(int number) {
  (void)number;
  if (write(STDERR_FILENO, "the engine", 10) < 0) _exit(1);
}

static void fuzz_under_an_engine(void) {
  signal(SIGABRT, note_the_abort);
  fuzz_until_it_fails();
}

TEST(a_failure_that_does_not_come_again_says_so_and_the_engine_still_gets_its_signal) {
  target = fail_only_once;
  assert_true(aborts(fuzz_under_an_engine));
  expect_text(printed, "those draws alone do not fail so again\nthe engine");
}
