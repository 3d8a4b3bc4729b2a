/* Legal calls: every instruction set and the oracle give the same memory and counts. */
#include "decoder.h"

void fuzz_results(const uint8_t* data, size_t size) {
  decoder d = decoder_for(data, size);
  const ascref_chip chip = (ascref_chip)PICK_FROM(&d, 0, 0, 1, 2, 3);
  const bool small_ub = !one_in(&d, 4);
  d.rig = rig_for((setup){chip, small_ub, true, chip == ASCREF_CHIP_950 && one_in(&d, 4)});
  const int64_t topic = pick(&d, 8);
  if (topic < 3) {
    run_decoded(&d, pick_op(&d, OP_BITSORT, OP_MERGE));
    rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_ASCENDC});
  } else if (topic < 5) {
    run_decoded(&d, pick_op(&d, OP_RP_CONCAT, OP_GOLDEN));
  } else if (topic == 5) {
    if (one_in(&d, 4)) run_decoded(&d, OP_SET_PADDING);
    run_decoded(&d, pick_op(&d, OP_COPY, OP_COPY_PAD));
  } else {
    run_decoded(&d, topic == 6 && chip == ASCREF_CHIP_950
                        ? pick_op(&d, OP_TILE_LOAD, OP_TILE_MRGSORT2)
                        : pick_op(&d, OP_GET, OP_GATHER_MASK));
  }
}
