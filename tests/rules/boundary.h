/* A rule at its boundary: steps that break just that rule when `x` is `bad`, and are silent when it
 * is `good`. The oracle must agree, also on every byte. UB holds zeros, which are sorted scores. */
#ifndef ASCREF_RULES_BOUNDARY_H
#define ASCREF_RULES_BOUNDARY_H

#include "rig.h"
#include "suite.h"

#define BOUNDARY(...) BOUNDARY_WITH(NULL, __VA_ARGS__)

/* The same, on a core with more options, such as "tile_ties=index". */
#define BOUNDARY_WITH(options, rule, name, chip, good, bad, ...)                                 \
  static void steps_##name(int64_t x, rule_set expected) {                                       \
    expect_rules((ascref_chip)(chip), options, (const step[]){__VA_ARGS__, {OP_END}}, expected); \
  }                                                                                              \
  TEST(name) {                                                                                   \
    steps_##name(good, 0);                                                                       \
    steps_##name(bad, RULE(rule));                                                               \
  }                                                                                              \
  __attribute__((constructor)) static void note_##name(void) { tested_rules |= RULE(rule); }

extern rule_set tested_rules;
void expect_rules(ascref_chip chip, const char* options, const step* steps, rule_set expected);

/* Short names, to keep a case on a line or two. */
enum {
  A5 = ASCREF_CHIP_950,
  A2 = ASCREF_CHIP_A2,
  P310 = ASCREF_CHIP_310P,
  KIRIN = ASCREF_CHIP_KIRIN
};
enum { F32 = ASCREF_F32, F16 = ASCREF_F16, U32 = ASCREF_U32, CPP = ASCREF_DIALECT_ASCENDC };
enum { S = ASCREF_PIPE_S, V = ASCREF_PIPE_V, MTE2 = ASCREF_PIPE_MTE2, MTE3 = ASCREF_PIPE_MTE3 };
enum { IN = ASCREF_GM_TO_UB, OUT = ASCREF_UB_TO_GM, WITHIN = ASCREF_UB_TO_UB, UB_END = 253952 };

/* clang-format off */
#define BUFFER(at, bytes) {OP_PLACE, .place = {.size = bytes, .offset = at}}
#define STORE(offset, bits) {OP_PUT, U32, .put = {.dst = offset, .count = 1, .flavour = CONSTANT, .seed = bits}}
#define WARN(name) {OP_SEVERITY, .severity = {.rule = ASCREF_RULE_##name, .level = ASCREF_SEVERITY_WARNING}}
#define BARRIER(on) {OP_BARRIER, .barrier = {.pipe = on}}
#define COPY_IN(at, bytes) {OP_COPY, .copy = {.dst = at, .src = GM(0), .direction = IN, .size = bytes}}
/* clang-format on */

#endif
