/* Any call: the library reports just the oracle's rules, and a refusal changes nothing. */
#include "program.h"

void fuzz_constraints(const uint8_t* data, size_t size) {
  decoder d = program_for(data, size);
  const ascref_chip chip = (ascref_chip)PICK_FROM(&d, 0, 0, 0, 1, 2, 3);
  pick_rig(&d, (setup){.chip = chip, .small_ub = !one_in(&d, 128)});
  if (one_in(&d, 4)) run_decoded(&d, OP_SEVERITY);
  d.bend_one_in = 1;
  const int family = one_in(&d, 4) ? family_sort : ANY_FAMILY;
  if (!run_decoded(&d, pick_op(&d, family, WORKS | SETS_MODE | ORDERS | MANAGES)).refused) return;

  /* The rig has compared memory. These show the status register, the history, flags and locks. */
  const step_access all_of_ub = {
      .at = 0, .flags = ASCREF_ACCESS_WRITE, .space = ASCREF_UB, .size = SMALL_UB};
  const step_access all_of_gm = {
      .at = GM(0), .flags = ASCREF_ACCESS_WRITE, .space = ASCREF_GM, .size = GM_BYTES};
  rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_ASCENDC});
  rig_run(d.rig, &(step){OP_DECLARE,
                         .declare = {.pipe = ASCREF_PIPE_M, .accesses = {all_of_ub, all_of_gm}}});
  rig_run(d.rig, &(step){.op = OP_KERNEL_END});
}
