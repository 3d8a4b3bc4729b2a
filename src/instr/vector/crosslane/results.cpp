// The registers in which pipe V leaves a sum, an extreme or a count, and pipe S reads it.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {

void run_read_result(Call& call, const Row& row, const Op& op) {
  if (!call.is_given(op.result, "the result")) return;
  const Registers& registers = call.core.registers;
  const VectorResult& result = row.opcode == ASCREF_VECTOR_GET_SUM       ? registers.sum
                               : row.opcode == ASCREF_VECTOR_GET_EXTREME ? registers.extreme
                                                                         : registers.kept;
  if (!result.is_set) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "the call reads a register that this kernel has not set")
        .help("read it after the call that sets it; a device gives what an earlier kernel left");
  }
  const bool is_value = row.opcode == ASCREF_VECTOR_GET_EXTREME && op.mode == 0;
  Footprint footprint(call, kS);
  touch_result(footprint, result);
  footprint.run([&] { *op.result = is_value ? static_cast<uint32_t>(result.bits) : result.bits; });
}

}  // namespace ascref
