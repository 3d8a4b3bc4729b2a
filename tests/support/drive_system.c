/* Makes the calls of the ABI for scalar instructions and system registers. */
#include "drive.h"

ascref_status drive_system(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  const ascref_system_register which = (ascref_system_register)s->system.which;
  const bool is_counter = which == ASCREF_SYSTEM_CYCLE || which == ASCREF_SYSTEM_PROGRAM_COUNTER;
  int64_t hidden = 0;
  switch (s->op) {
    case OP_INIT: return ascref_core_init(on->core, call);
    case OP_COMPUTE:
      return ascref_scalar_compute(on->core, call, (ascref_scalar_op)s->compute.op,
                                   (uint64_t)s->compute.bits, s->compute.index, out);
    case OP_SYSTEM_READ:
      return ascref_system_read(on->core, call, which, is_counter ? &hidden : out);
    case OP_SYSTEM_WRITE: return ascref_system_write(on->core, call, which, s->system.value);
    case OP_DELAY: return ascref_system_delay(on->core, call, s->delay.cycles);
    case OP_DATA_BARRIER: return ascref_data_barrier(on->core, call, s->data_barrier.memory);
    default: abort();
  }
}
