/* The suppressions file: its format, what an entry matches, and the counts. */
#include <c_api/asc_simd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "suite.h"

#define VERSION_1 "../../tests/abi/formats/suppressions-1.txt"

static char path[64];

/* Returns the options that name a file of these bytes. */
static const char* with_bytes(const char* bytes, size_t size, const char* more) {
  static char options[256];
  snprintf(path, sizeof path, "/tmp/ascref-suppressions-XXXXXX");
  FILE* file = fdopen(mkstemp(path), "wb");
  assert_int_equal(fwrite(bytes, 1, size, file), size);
  fclose(file);
  snprintf(options, sizeof options, "suppressions=%s,%s", path, more);
  return options;
}

static void use_file(const char* text, const char* more) {
  use_core(with_bytes(text, strlen(text), more));
  unlink(path);
}

static void expect_refusal(const char* bytes, size_t size, const char* reason) {
  char error[512];
  const ascref_status status = ascref_options_check(with_bytes(bytes, size, ""), error, 512);
  unlink(path);
  assert_int_equal(status, ASCREF_REFUSED);
  expect_text(error, reason);
}

/* Breaks counts-unavailable at a site, and tells whether that was suppressed. */
static bool is_accepted(const char* file, uint32_t line, const char* function) {
  ascref_call call = ASCREF_CALL_INIT;
  call.file = file, call.line = line, call.function = function;
  uint16_t counts[4];
  const uint64_t before = core_info().suppressed;
  ascref_merge_read_counts(ascref_current_core(), &call, counts);
  const bool accepted = core_info().suppressed == before + 1;
  if (!accepted) EXPECT(COUNTS_UNAVAILABLE, "");
  expect_silence();
  return accepted;
}

static ascref_suppression entry_at(int64_t index) {
  ascref_suppression entry = {.struct_size = sizeof entry};
  assert_int_equal(ascref_suppression_get(ascref_current_core(), index, &entry), ASCREF_OK);
  return entry;
}

TEST(a_file_of_version_1_accepts_just_what_it_lists) {
  use_core("suppressions=" VERSION_1);
  assert_true(is_accepted("/src/gating.cpp", 12, NULL));
  assert_false(is_accepted("/src/gating.cpp", 13, NULL));
  assert_false(is_accepted("/src/moe_gating.cpp", 12, NULL));
  assert_true(is_accepted("../op_kernel/arch/.././routing.h", 99, "Init"));
  assert_false(is_accepted("op_host/routing.h", 99, "Init"));
  assert_true(is_accepted("a/third_party/b/c.h", 1, NULL));
  assert_false(is_accepted("a/third_party", 1, NULL));
  assert_true(is_accepted(NULL, 0, "Process"));
  assert_true(is_accepted("x.h", 5, "Process<float>"));
  assert_false(is_accepted("x.h", 5, "ProcessTail"));
  assert_true(is_accepted("permute.h", 5, "CopyOut"));
  assert_false(is_accepted("unpermute.h", 5, "CopyOut"));
  assert_true(is_accepted("my kernels/a# \"b\"\\.c", 3, NULL));
  assert_false(is_accepted("never.c", 1, NULL));

  assert_int_equal(ascref_suppression_count(ascref_current_core()), 7);
  assert_int_equal(entry_at(1).line, 5);
  assert_string_equal(entry_at(1).text, "counts-unavailable file=op_kernel/routing.h");
  assert_int_equal(entry_at(3).matches, 2);
  assert_int_equal(entry_at(6).matches, 0);
  ascref_suppression_get(ascref_current_core(), 7, &(ascref_suppression){.struct_size = 24});
  EXPECT(BAD_ARGUMENT, "index is 7, but must be 0 to 6");
}

TEST(marks_and_line_endings_change_nothing) {
  const char* const spellings[] = {
      "\xEF\xBB\xBFversion 1\r\n\r\n# why\r\nCOUNTS-UNAVAILABLE file=a.c line=2\r\n",
      "\xEF\xBB\xBF# why\r\r  \t\rcounts-unavailable file=a.c line=2 \r",
      "\n\n\ncounts-unavailable line=2 file=./a.c"};
  for (size_t i = 0; i < 3; ++i) {
    use_file(spellings[i], "");
    assert_true(is_accepted("a.c", 2, NULL));
    assert_false(is_accepted("A.c", 2, NULL));
    assert_int_equal(entry_at(0).line, 4);
  }
}

TEST(a_bad_line_is_refused_by_its_number) {
  static const struct {
    const char *line, *reason;
  } cases[] = {{"missing-synk file=a.c", ":3: there is no rule \"missing-synk\""},
               {"misaligned file=a.c", ":3: rule misaligned cannot be suppressed"},
               {"missing-sync # file=a.c", ":3: an entry needs a file or a function"},
               {"missing-sync a.c", ":3: \"a.c\" is none of"},
               {"missing-sync file=a.c:12", ":3: \"a.c:12\" is not a plain name"},
               {"missing-sync file=*.c", ":3: \"*.c\" is not a plain name"},
               {"missing-sync file=a.c,line=2", "is not a plain name"},
               {"missing-sync function=Op::Init", "is not a plain name"},
               {"missing-sync file=", ":3: file needs the name"},
               {"missing-sync function=\"\"", ":3: function needs a name"},
               {"missing-sync file=a.c file=b.c", ":3: file is given twice"},
               {"missing-sync line=2 function=f", ":3: line needs the file"},
               {"missing-sync file=a.c line=0", ":3: line takes a number from 1"},
               {"missing-sync file=a.c line=4294967296", ":3: line takes a number from 1"},
               {"missing-sync file=\"a.c", ":3: a quote is never closed"},
               {"missing-sync file=\"a\\x41", ":3: a quote is never closed"},
               {"missing-sync file=\"a\"line=1", ":3: a blank must follow a quote"},
               {"missing-sync file=\"a\\b.c\"", ":3: in quotes, a backslash"},
               {"version 2", ":3: the file has version 2"},
               {"version 1.0", ":3: version takes one number"},
               {"version 1\nversion 1", ":4: the version comes once"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
    char text[128];
    expect_refusal(text, (size_t)sprintf(text, "# first\r\n\n%s\n", cases[i].line),
                   cases[i].reason);
  }
  expect_refusal("\xFF\xFE#\0", 4, ":1: there is a null byte; save the file as UTF-8");
}

TEST(a_file_is_at_most_one_mebibyte_and_must_be_readable) {
  static char text[(1 << 20) + 1];
  memset(text, '#', sizeof text);
  use_core(with_bytes(text, sizeof text - 1, ""));
  unlink(path);
  expect_refusal(text, sizeof text, "larger than 1 MiB");
  char error[256];
  assert_int_equal(ascref_options_check("suppressions=/no/such", error, 256), ASCREF_REFUSED);
  expect_text(error, "\"/no/such\": No such file");
  assert_int_equal(ascref_options_check("suppressions=.", error, 256), ASCREF_REFUSED);
  expect_text(error, "not a regular file");
}

static void race_in_a_function(void) {
  static uint8_t gm[32] = {7};
  asc_copy_gm2ub(ub(0), gm, 32);
  asc_copy_ub2ub(ub(32), ub(0), 32);
  asc_sync();
}

TEST(a_report_gives_the_line_that_lets_its_call_run) {
  use_core("print_suppressions=1");
  race_in_a_function();
  const ascref_diagnostic* found = EXPECT(MISSING_SYNC, "suppression: missing-sync file=abi/supp");
  assert_string_equal(found->function, "race_in_a_function");
  assert_int_not_equal(*(uint8_t*)ub(32), 7);

  char line[128];
  snprintf(line, sizeof line, "%s", found->suppression);
  const char* const entries[] = {line, "missing-sync function=race_in_a_function"};
  for (size_t i = 0; i < 2; ++i) {
    use_file(entries[i], "warnings=error");
    race_in_a_function();
    assert_int_equal(*(uint8_t*)ub(32), 7);
    assert_int_equal(core_info().suppressed, 1);
    assert_int_equal(core_info().errors + core_info().warnings, 0);
  }
}

static void leave_a_flag(ascref_core* block, void* user) {
  (void)block, (void)user;
  asc_sync_notify(PIPE_V, PIPE_MTE2, EVENT_ID0);
}

TEST(a_finding_at_the_end_of_a_block_is_matched_by_its_own_site) {
  use_file("notify-unconsumed function=leave_a_flag", "");
  assert_int_equal(ascref_launch(ascref_current_core(), ASCREF_HERE, 3, leave_a_flag, NULL), 0);
  assert_int_equal(core_info().suppressed, 3);
}

TEST(a_call_that_cannot_run_stays_refused_and_says_why) {
  use_file("buffer-overrun file=suppressions.c", "");
  uint8_t host[32];
  assert_int_equal(ascref_copy_bytes(ascref_current_core(), ASCREF_HERE, ASCREF_UB_TO_GM,
                                     ascref_operand_sized(host, 32), at(0), 64),
                   ASCREF_REFUSED);
  assert_string_equal(EXPECT(BUFFER_OVERRUN, "cannot be lowered or suppressed")->suppression, "");
  assert_int_equal(core_info().suppressed + entry_at(0).matches, 0);
}
