// The registers in which pipe V leaves a sum, an extreme or a count, and pipe S reads it.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {
namespace {

// The C API leaves the wait to the user.
void judge_is_done(Call& call, const VectorResult& result) {
  if (call.dialect != ASCREF_DIALECT_C || call.core.pipes.done(kS, kV) >= result.instruction)
    return;
  const Site site = surviving(result.site);
  call.report(ASCREF_RULE_MISSING_SYNC,
              "read after write: the register on pipe S does not wait for %s on pipe V at %s",
              site.call, location(site.file, site.line).c_str())
      .race({site, "the register", kV, true}, {call.site, "the register", kS, false})
      .help(
          "put asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID0) after the earlier call, and "
          "asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0) before this one");
}

}  // namespace

void leave_result(Call& call, VectorResult& result, uint64_t bits) {
  result = {bits, call.core.pipes.issued(kV), call.site};
}

void run_read_result(Call& call, const Row& row, const Op& op) {
  if (!call.is_given(op.result, "the result")) return;
  const Registers& registers = call.core.registers;
  const VectorResult& result = row.opcode == ASCREF_VECTOR_GET_SUM       ? registers.sum
                               : row.opcode == ASCREF_VECTOR_GET_EXTREME ? registers.extreme
                                                                         : registers.kept;
  if (result.instruction == 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "the call reads a register that this kernel has not set")
        .help("read it after the call that sets it; a device gives what an earlier kernel left");
  }
  judge_is_done(call, result);
  if (call.refused()) return;
  call.trace(kS);
  const bool is_value = row.opcode == ASCREF_VECTOR_GET_EXTREME && op.mode == 0;
  *op.result = is_value ? static_cast<uint32_t>(result.bits) : result.bits;
}

}  // namespace ascref
