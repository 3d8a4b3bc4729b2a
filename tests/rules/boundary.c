#include "boundary.h"

rule_set tested_rules;

void expect_rules(ascref_chip chip, const char* options, const step* steps, rule_set expected) {
  rig* r = rig_for((setup){.chip = chip, .every_isa = true, .options = options});
  const step zero_ub = {
      OP_PUT, ASCREF_U64,
      .put = {.dst = 0, .count = r->oracle->ub_bytes / 8, .flavour = CONSTANT, .seed = 0}};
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
  const rule_set missing = rules_missing_from(tested_rules);
  if (missing == 0) return;
  print_rules(missing);
  fail_msg("those rules have no BOUNDARY");
}
