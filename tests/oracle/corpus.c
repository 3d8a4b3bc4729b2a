/* The fuzz corpus, replayed without a fuzzing engine. */
#include "seeded.h"
#include "suite.h"
#include "targets.h"

TEST(the_corpus_passes_and_breaks_every_rule_that_one_core_can) {
  assert_int_not_equal(run_corpus(fuzz_results, "results"), 0);
  assert_int_not_equal(run_corpus(fuzz_constraints, "constraints"), 0);
  assert_int_not_equal(run_corpus(fuzz_sequences, "sequences"), 0);
  assert_int_not_equal(run_corpus(fuzz_options, "options"), 0);
  const rule_set unreachable = RULE(BARRIER_DEADLOCK) | RULE(TRACE_FAILED);
  for (ascref_rule rule = 1; ascref_rule_describe(rule) != NULL; ++rule) {
    if (!((rig_rules_seen() | unreachable) >> rule & 1))
      fail_msg("no input breaks %s", ascref_rule_describe(rule)->name);
  }
}
