/* Any call: the library reports just the oracle's rules, and a refusal changes nothing. */
#include "decoder.h"

void fuzz_constraints(const uint8_t* data, size_t size) {
  decoder d = decoder_for(data, size);
  const ascref_chip chip = (ascref_chip)PICK_FROM(&d, 0, 0, 0, 1, 2, 3);
  d.rig = rig_for((setup){chip, !one_in(&d, 128), false, false});
  if (one_in(&d, 4)) run_decoded(&d, OP_SEVERITY);
  d.bend_one_in = 1;
  const int64_t topic = pick(&d, 4);
  const step_op op = topic == 0   ? pick_op(&d, OP_BITSORT, OP_MERGE)
                     : topic == 1 ? pick_op(&d, OP_RP_CONCAT, OP_COPY_PAD)
                                  : pick_op(&d, OP_ALLOC, OP_TILE_MRGSORT2);
  if (within(op, OP_POOL_RESET, OP_QUEUE_FREE)) rig_run(d.rig, &(step){.op = OP_POOL_OPEN});
  if (!run_decoded(&d, op).refused) return;
  /* The rig has compared memory. These show the status register, the history, flags and locks. */
  if (within(op, OP_MRGSORT4, OP_MERGE))
    rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_ASCENDC});
  rig_run(d.rig, &(step){OP_DECLARE,
                         0,
                         {0, GM(0)},
                         {ASCREF_PIPE_M, ASCREF_ACCESS_WRITE, ASCREF_UB, SMALL_UB, 0, 0,
                          ASCREF_ACCESS_WRITE, ASCREF_GM, GM_BYTES}});
  rig_run(d.rig, &(step){.op = OP_KERNEL_END});
}
