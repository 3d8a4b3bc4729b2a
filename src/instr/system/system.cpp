// asc_init and InitSocState, and the registers that tell a kernel about its core.
#include "instr/system/system.h"

#include "ascref/vector.h"
#include "core/locks.h"

namespace ascref {
namespace {

// A timeout that spins on the clock ends, and every run counts alike.
constexpr uint64_t kCyclesPerCall = 100;
constexpr int64_t kLastFftsAddress = (int64_t{1} << 48) - 1;

bool judge_register(Call& call, ascref_system_register which) {
  const Chip& chip = call.chip();
  switch (which) {
    case ASCREF_SYSTEM_CORE_ID: return true;
    case ASCREF_SYSTEM_ARCH_VERSION:
    case ASCREF_SYSTEM_PROGRAM_COUNTER:
      return call.on_chip(chip.arch_version != 0, "this chip has no such register");
    case ASCREF_SYSTEM_CYCLE: return call.on_chip(chip.has_c_api, "only 950 and a2 count cycles");
    case ASCREF_SYSTEM_FFTS_BASE:
      return call.on_chip(chip.has_ffts_base, "only a2 needs this address");
    case ASCREF_SYSTEM_UB_BYTES:
    case ASCREF_SYSTEM_SQUEEZED_BYTES:
      return call.on_chip(chip.has_vector_registers, "only a 950 has this register");
    default:
      if (call.in_range("the register", which, 0, ASCREF_SYSTEM_SSBUF_BASE))
        call.report_unsupported("this system register");
      return false;
  }
}

}  // namespace

void init_core(Call& call) {
  const bool in_ascendc = call.dialect == ASCREF_DIALECT_ASCENDC;
  if (!in_ascendc && call.core.block < 0) end_kernel(call);
  Registers& registers = call.core.registers;
  const Registers fresh;
  registers.atomic = fresh.atomic;
  if (call.chip().init_restores_mask) {
    registers.mask = fresh.mask;
    registers.mask_counts = fresh.mask_counts;
  }
  if (in_ascendc && call.chip().init_restores_control) {
    constexpr uint64_t kKept = uint64_t{1} << ASCREF_CONTROL_KEEP_INFINITY;
    registers.control = (fresh.control & ~kKept) | (registers.control & kKept);
    registers.deq = fresh.deq;
    registers.copy_loops = fresh.copy_loops;
    registers.store_atomic = fresh.store_atomic;
  }
}

void read_system_register(Call& call, ascref_system_register which, int64_t& value) {
  if (!judge_register(call, which)) return;
  const Core& core = call.core;
  switch (which) {
    case ASCREF_SYSTEM_CORE_ID: value = std::max<int64_t>(core.block, 0); break;
    case ASCREF_SYSTEM_ARCH_VERSION: value = call.chip().arch_version; break;
    case ASCREF_SYSTEM_CYCLE:
      value = static_cast<int64_t>(core.totals.calls * kCyclesPerCall);
      break;
    case ASCREF_SYSTEM_PROGRAM_COUNTER: value = int64_t{4} * call.site.line; break;
    case ASCREF_SYSTEM_UB_BYTES: value = static_cast<int64_t>(core.memory.ub.size()); break;
    case ASCREF_SYSTEM_FFTS_BASE: value = core.registers.ffts_base; break;
    default: value = core.registers.squeezed_bytes;
  }
}

void write_system_register(Call& call, ascref_system_register which, int64_t value) {
  if (!call.in_range("the register", which, ASCREF_SYSTEM_FFTS_BASE,
                     ASCREF_SYSTEM_SQUEEZED_BYTES) ||
      !judge_register(call, which))
    return;
  Registers& registers = call.core.registers;
  const bool is_ffts = which == ASCREF_SYSTEM_FFTS_BASE;
  if (call.in_range("the value", value, 0, is_ffts ? kLastFftsAddress : 0))
    (is_ffts ? registers.ffts_base : registers.squeezed_bytes) = value;
}

// The vendor's Nop stands between two barriers.
void delay(Call& call, int64_t cycles) {
  if (call.on_chip(call.chip().has_vector_registers, "only a 950 has Nop") && cycles > 0)
    barrier_all(call);
}

}  // namespace ascref
