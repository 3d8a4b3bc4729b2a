/* Buffers, copies, sorts, waits and resets in any order, against the brute-force model. */
#include "program.h"

static step_op pick_work(decoder* d, int64_t theme) {
  if (theme == 0 || one_in(d, 3))
    return one_in(d, 8) ? pick_op(d, family_scalar, WORKS) : OP_DECLARE;
  if (theme == 1) return pick_op(d, one_in(d, 2) ? family_copy : family_sort, WORKS | SETS_MODE);
  if (theme == 2)
    return one_in(d, 4)
               ? pick_op(d, family_framework, MANAGES)
               : (step_op)PICK_FROM(d, OP_QUEUE_ALLOC, OP_QUEUE_PUSH, OP_QUEUE_POP, OP_QUEUE_FREE);
  return pick_op(d, ANY_FAMILY, WORKS | SETS_MODE | ORDERS | MANAGES);
}

/* Uses a whole queue as scratch, which holds an event for each buffer. */
static void drain_queue(decoder* d) {
  for (int i = 0; i < 9; ++i) {
    const outcome taken = rig_run(d->rig, &(step){.op = OP_QUEUE_ALLOC});
    rig_run(d->rig, &(step){OP_QUEUE_FREE, .queued = {.queue = 0, .buffer = taken.out[2]}});
  }
}

/* A loop over elements, for which the library keeps its verdict, runs into what is still pending.
 */
static void walk_elements(decoder* d) {
  step s = {one_in(d, 2) ? OP_GET : OP_SET, ASCREF_U32, (ascref_dialect)pick(d, 2)};
  s.element.space = one_in(d, 4) ? ASCREF_GM : ASCREF_UB;
  s.element.at = (s.element.space == ASCREF_GM ? GM(384) : 384) + 32 * pick(d, 32);
  const int64_t stride = PICK_FROM(d, 4, 32, -4, -32);
  for (int i = 0; i < 12; ++i, s.element.at += stride) rig_run(d->rig, &s);
}

void fuzz_sequences(const uint8_t* data, size_t size) {
  decoder d = program_for(data, size);
  if (one_in(&d, 8)) {
    run_hosted(&d);
    return;
  }
  pick_rig(&d, (setup){.chip = (ascref_chip)PICK_FROM(&d, 0, 0, 0, 1, 1, 2, 3), .small_ub = true});
  d.crowded = true;
  const int64_t theme = pick(&d, 4);
  /* With races allowed to run, the history grows until it has to be compacted. */
  if (one_in(&d, 2))
    rig_run(d.rig, &(step){OP_SEVERITY, .severity = {.rule = ASCREF_RULE_MISSING_SYNC,
                                                     .level = ASCREF_SEVERITY_WARNING}});
  if (theme == 2) {
    rig_run(d.rig, &(step){.op = OP_POOL_OPEN});
    for (int64_t i = pick(&d, 3); i > 0; --i) run_decoded(&d, OP_SUBPOOL);
    for (int i = 0; i < 3; ++i) run_decoded(&d, one_in(&d, 2) ? OP_BOUND_QUEUE : OP_POOL_QUEUE);
    if (one_in(&d, 8)) drain_queue(&d);
  }
  d.bend_one_in = 16;
  const int64_t calm = PICK_FROM(&d, 2, 3, 16);
  for (int64_t steps = theme == 0 && one_in(&d, 4) ? 400 : 8 + pick(&d, 40); steps > 0; --steps) {
    if (one_in(&d, 256)) run_decoded(&d, pick_op(&d, ANY_FAMILY, CONTROLS));
    run_decoded(&d, !one_in(&d, calm) ? pick_work(&d, theme)
                    : one_in(&d, 2)   ? (step_op)PICK_FROM(&d, OP_NOTIFY, OP_WAIT)
                                      : pick_op(&d, ANY_FAMILY, ORDERS));
  }
  walk_elements(&d);
  rig_run(d.rig, &(step){.op = OP_KERNEL_END});
}
