/* The fuzz corpus, replayed without a fuzzing engine. */
#include "seeded.h"
#include "suite.h"
#include "targets.h"

TEST(the_rewriter_keeps_lines_strings_and_comments) {
  assert_int_not_equal(run_corpus(fuzz_rewriter, "rewriter.hex"), 0);
  run_seeded(fuzz_rewriter, 1000);
}

TEST(what_is_printed_says_what_was_found) {
  assert_int_not_equal(run_corpus(fuzz_reports, "reports.hex"), 0);
  run_seeded(fuzz_reports, 200);
  run_seeded(fuzz_printing, 1000);
}

TEST(each_option_has_its_effect) { run_seeded(fuzz_option_values, 100); }

TEST(the_corpus_passes_and_breaks_every_rule_that_one_core_can) {
  assert_int_not_equal(run_corpus(fuzz_results, "results.hex"), 0);
  assert_int_not_equal(run_corpus(fuzz_constraints, "constraints.hex"), 0);
  assert_int_not_equal(run_corpus(fuzz_sequences, "sequences.hex"), 0);
  assert_int_not_equal(run_corpus(fuzz_blocks, "blocks.hex"), 0);
  assert_int_not_equal(run_corpus(fuzz_threads, "threads.hex"), 0);
  assert_int_not_equal(run_corpus(fuzz_options, "options.hex"), 0);
  const rule_set missing = rules_missing_from(rig_rules_seen());
  if (missing == 0) return;
  print_rules(missing);
  fail_msg("no input breaks those rules: teach the decoders to, and run ./dev corpus");
}
