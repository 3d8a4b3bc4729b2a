#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_TESTS = 4096, TEXT_SIZE = 8192 };

static struct CMUnitTest tests[MAX_TESTS];
static void (*bodies[MAX_TESTS])(void);
static size_t test_count;

static ascref_core* core;
static uint64_t taken;

static const char* text_of(const ascref_diagnostic* diagnostic) {
  static char text[TEXT_SIZE];
  ascref_diagnostic_format(diagnostic, ASCREF_FORMAT_TEXT, text, sizeof text);
  return text;
}

void expect_text(const char* text, const char* part) {
  if (strstr(text, part) == NULL) fail_msg("no \"%s\" in:\n%s", part, text);
}

void expect_silence(void) {
  const ascref_diagnostic* next = ascref_diagnostic_get(core, taken);
  if (next != NULL) fail_msg("unexpected:\n%s", text_of(next));
  ascref_diagnostic_clear(core);
  taken = 0;
}

const ascref_diagnostic* expect_diagnostic(ascref_rule rule, const char* text) {
  const ascref_diagnostic* next = ascref_diagnostic_get(core, taken++);
  if (next == NULL || next->rule != rule) {
    fail_msg("expected %s, got:\n%s", ascref_rule_describe(rule)->name, text_of(next));
    abort(); /* not reached */
  }
  expect_text(text_of(next), text);
  return next;
}

const ascref_diagnostic* expect_at(const char* file, int line, ascref_rule rule, const char* text) {
  const ascref_diagnostic* next = expect_diagnostic(rule, text);
  assert_string_equal(next->file, file);
  assert_int_equal(next->line, line);
  return next;
}

const ascref_diagnostic* expect_above(const char* file, int line, ascref_rule rule,
                                      const char* text) {
  static int last_line;
  static int call_line;
  if (line != last_line + 1 || taken == 0) call_line = line - 1;
  last_line = line;
  return expect_at(file, call_line, rule, text);
}

static void leave_to_the_test(const ascref_diagnostic* diagnostic, void* user) {
  (void)diagnostic, (void)user;
}

static void drop_core(void) {
  ascref_core_destroy(core);
  core = NULL;
  taken = 0;
}

ascref_core* use_core(const char* options) {
  ascref_kernel_end(core, NULL);
  expect_silence();
  drop_core();
  assert_int_equal(ascref_core_create(options, &core, NULL, 0), ASCREF_OK);
  ascref_core_set_handler(core, leave_to_the_test, NULL);
  ascref_current_swap(core);
  return core;
}

ascref_core_info core_info(void) {
  ascref_core_info info = {.struct_size = sizeof info};
  assert_int_equal(ascref_core_get_info(ascref_current_core(), &info), ASCREF_OK);
  return info;
}

void* ub(int64_t offset) { return (void*)(uintptr_t)ascref_current_address((uint64_t)offset); }
ascref_operand at(int64_t offset) { return ascref_operand_at(ub(offset)); }

static void run_on_fresh_core(void** state) {
  void (**body)(void) = *state;
  drop_core();
  use_core(NULL);
  (*body)();
  ascref_kernel_end(core, NULL);
  expect_silence();
}

void add_test(const char* name, void (*body)(void)) {
  if (test_count == MAX_TESTS) abort();
  bodies[test_count] = body;
  tests[test_count] = (struct CMUnitTest){name, run_on_fresh_core, NULL, NULL, &bodies[test_count]};
  ++test_count;
}

/* An argument is a pattern for the tests to run, or --list for their names. */
int main(int argc, char** argv) {
  if (argc > 1 && strcmp(argv[1], "--list") == 0) {
    for (size_t i = 0; i < test_count; ++i) puts(tests[i].name);
    return 0;
  }
  if (argc > 1) cmocka_set_test_filter(argv[1]);
  /* cmocka passes over the entries that have no name. */
  const int failed = cmocka_run_group_tests_name(argv[0], tests, NULL, NULL);
  drop_core();
  return failed != 0;
}
