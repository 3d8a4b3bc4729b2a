/* cmocka suites in C and C++. Each test starts on a fresh current core, and fails on any diagnostic
 * that it did not expect. */
#ifndef ASCREF_SUPPORT_SUITE_H
#define ASCREF_SUPPORT_SUITE_H

#include <ascref/ascref.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

ASCREF_BEGIN_DECLS

#include <cmocka.h>

#define TEST(name)                                                                     \
  static void name(void);                                                              \
  __attribute__((constructor)) static void add_##name(void) { add_test(#name, name); } \
  static void name(void)

void add_test(const char* name, void (*body)(void));

/* Replaces the current core, which must have nothing left to report. */
ascref_core* use_core(const char* options);
ascref_core_info core_info(void);

/* Takes the next diagnostic, which must be of this rule and have `text` in it. */
const ascref_diagnostic* expect_diagnostic(ascref_rule rule, const char* text);
#define EXPECT(rule, text) expect_diagnostic(ASCREF_RULE_##rule, text)

/* The same, for one that names this line of this file. */
const ascref_diagnostic* expect_at(const char* file, int line, ascref_rule rule, const char* text);
#define EXPECT_AT(line, rule, text) expect_at(__FILE__, line, ASCREF_RULE_##rule, text)

/* The same, for the line just above. Several in a row all mean the line above the first. */
const ascref_diagnostic* expect_above(const char* file, int line, ascref_rule rule,
                                      const char* text);
#define EXPECT_HERE(rule, text) expect_above(__FILE__, __LINE__, ASCREF_RULE_##rule, text)

void expect_text(const char* text, const char* part);
void expect_silence(void);

/* The address of a UB offset, and an operand there. */
void* ub(int64_t offset);
ascref_operand at(int64_t offset);

ASCREF_END_DECLS

#endif
