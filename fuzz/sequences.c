/* Buffers, copies, sorts, waits and resets in any order, against the brute-force model. */
#include "decoder.h"

static step_op pick_work(decoder* d, int64_t theme) {
  if (theme == 0 || one_in(d, 3)) return one_in(d, 8) ? pick_op(d, OP_GET, OP_SET) : OP_DECLARE;
  if (theme == 1)
    return one_in(d, 2) ? pick_op(d, OP_COPY, OP_COPY_PAD) : pick_op(d, OP_BITSORT, OP_COUNTS);
  if (theme == 2)
    return one_in(d, 16) ? pick_op(d, OP_POOL_OPEN, OP_FETCH_EVENT)
                         : pick_op(d, OP_QUEUE_ALLOC, OP_QUEUE_FREE);
  return pick_op(d, OP_ALLOC, OP_TILE_MRGSORT2);
}

/* Uses a whole queue as scratch, which holds an event for each buffer. */
static void drain_queue(decoder* d) {
  for (int i = 0; i < 9; ++i) {
    const outcome taken = rig_run(d->rig, &(step){.op = OP_QUEUE_ALLOC});
    rig_run(d->rig, &(step){OP_QUEUE_FREE, 0, {0}, {0, taken.out[2]}});
  }
}

void fuzz_sequences(const uint8_t* data, size_t size) {
  decoder d = decoder_for(data, size);
  if (one_in(&d, 8)) {
    run_hosted(&d);
    return;
  }
  d.rig = rig_for((setup){(ascref_chip)PICK_FROM(&d, 0, 0, 0, 1, 1, 2, 3), true, false, false});
  d.crowded = true;
  const int64_t theme = pick(&d, 4);
  /* With races allowed to run, the history grows until it has to be compacted. */
  if (one_in(&d, 2))
    rig_run(d.rig,
            &(step){OP_SEVERITY, 0, {0}, {ASCREF_RULE_MISSING_SYNC, ASCREF_SEVERITY_WARNING}});
  if (theme == 2) {
    rig_run(d.rig, &(step){.op = OP_POOL_OPEN});
    for (int i = 0; i < 3; ++i) run_decoded(&d, OP_POOL_QUEUE);
    if (one_in(&d, 8)) drain_queue(&d);
  }
  d.bend_one_in = 16;
  const int64_t calm = PICK_FROM(&d, 2, 3, 16);
  for (int64_t steps = theme == 0 && one_in(&d, 4) ? 400 : 8 + pick(&d, 40); steps > 0; --steps) {
    if (one_in(&d, 256)) run_decoded(&d, pick_op(&d, OP_SEVERITY, OP_KERNEL_END));
    run_decoded(&d, !one_in(&d, calm) ? pick_work(&d, theme)
                    : one_in(&d, 2)   ? pick_op(&d, OP_NOTIFY, OP_WAIT)
                                      : pick_op(&d, OP_BARRIER, OP_UNLOCK));
  }
  rig_run(d.rig, &(step){.op = OP_KERNEL_END});
}
