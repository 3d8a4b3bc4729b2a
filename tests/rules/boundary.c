#include "boundary.h"

rule_set tested_rules;

void expect_rules(ascref_chip chip, const step* steps, rule_set expected) {
  rig* r = rig_for((setup){.chip = chip, .every_isa = true});
  const step zero_ub = {OP_PUT, ASCREF_U64, {0}, {r->oracle->ub_bytes / 8, CONSTANT, 0}};
  rig_run(r, &zero_ub);
  for (; steps[1].op != OP_END; ++steps) {
    assert_int_equal(rig_run(r, steps).rules, 0);
    if (steps->op == OP_PLACE || steps->op == OP_POOL_BUFFER) rig_run(r, &zero_ub);
  }
  const rule_set got = rig_run(r, steps).rules;
  if (got != expected) print_rules(got);
  assert_int_equal(got, expected);
}

TEST(every_rule_has_a_boundary) {
  /* These two need several blocks or a file: see launch.c and trace.c. */
  const rule_set tested = tested_rules | RULE(BARRIER_DEADLOCK) | RULE(TRACE_FAILED);
  for (ascref_rule rule = 1; ascref_rule_describe(rule) != NULL; ++rule) {
    if (!(tested >> rule & 1)) fail_msg("%s has none", ascref_rule_describe(rule)->name);
  }
}
