/* Legal calls: every instruction set and the oracle give the same memory and counts. */
#include "program.h"

void fuzz_results(const uint8_t* data, size_t size) {
  decoder d = program_for(data, size);
  const ascref_chip chip = (ascref_chip)PICK_FROM(&d, 0, 0, 1, 2, 3);
  pick_rig(&d, (setup){.chip = chip, .small_ub = !one_in(&d, 4), .every_isa = true});
  const step_op op = pick_op(&d, one_in(&d, 3) ? family_sort : ANY_FAMILY, WORKS);
  for (int i = 0; i < 3 && one_in(&d, 3); ++i)
    run_decoded(&d, pick_op(&d, family_of(op), SETS_MODE));
  run_decoded(&d, op);
  rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_ASCENDC});
}
