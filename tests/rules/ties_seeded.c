/* Seeded calls with tie-order on, which it is in few of the fuzzers' own programs. */
#include "program.h"
#include "seeded.h"
#include "suite.h"

static void fuzz_ties(const uint8_t* data, size_t size) {
  decoder d = program_for(data, size);
  pick_rig(&d, (setup){.chip = (ascref_chip)pick(&d, 2), .small_ub = true});
  rig_run(d.rig, &(step){OP_SEVERITY, .severity = {.rule = ASCREF_RULE_TIE_ORDER,
                                                   .level = ASCREF_SEVERITY_WARNING}});
  run_decoded(&d, pick_op(&d, ANY_FAMILY, WORKS));
}

TEST(every_call_that_cuts_agrees_with_the_oracle) {
  const step_op cutting[] = {OP_MRGSORT4, OP_MERGE, OP_TOPK, OP_GOLDEN};
  for (size_t i = 0; i < sizeof cutting / sizeof *cutting; ++i)
    run_seeded_on(fuzz_ties, cutting[i], 400);
}
