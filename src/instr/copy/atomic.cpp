// The atomic mode of copies out of UB.
#include "instr/copy/atomic.h"

#include "instr/vector/control.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

bool judge_has_atomics(Call& call) {
  return call.on_chip(call.chip().has_atomic_add, "this chip has no atomic copies");
}

bool judge_mode(Call& call, Atomic mode, ascref_type type) {
  const bool is_everywhere = type == ASCREF_F32 || type == ASCREF_F16 || type == ASCREF_I16;
  if (!is_everywhere && type != ASCREF_BF16 && type != ASCREF_I8 && type != ASCREF_I32) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "an atomic copy cannot take %s", type_info(type).name)
        .help("use int8, int16, int32, half, bfloat16 or float");
    return false;
  }
  return call.on_chip(call.chip().has_every_atomic_mode || (is_everywhere && mode == Atomic::kAdd),
                      "this chip can only add, and only int16, half or float");
}

void turn_on(Call& call, Atomic mode, ascref_type type) {
  if (!judge_mode(call, mode, type)) return;
  Registers& registers = call.core.registers;
  registers.atomic = registers.latest_atomic = mode;
  registers.atomic_type = type;
  registers.atomic_site = call.site;
}

bool judge_has_store_config(Call& call) {
  return call.on_chip(call.chip().has_every_atomic_mode, "use SetAtomicAdd and a copy");
}

}  // namespace

void set_atomic_mode(Call& call, ascref_atomic mode, ascref_type type) {
  if (!judge_has_atomics(call) ||
      !call.in_range("the atomic mode", mode, ASCREF_ATOMIC_NONE, ASCREF_ATOMIC_MIN))
    return;
  constexpr Atomic kModes[] = {Atomic::kNone, Atomic::kAdd, Atomic::kMax, Atomic::kMin};
  if (mode != ASCREF_ATOMIC_NONE) return turn_on(call, kModes[mode], type);
  call.core.registers.atomic = Atomic::kNone;
}

void set_atomic_type(Call& call, ascref_type type) {
  if (judge_has_atomics(call)) turn_on(call, call.core.registers.latest_atomic, type);
}

void set_store_atomic(Call& call, int64_t version, int64_t type, int64_t op) {
  if (!judge_has_store_config(call) || !call.in_range("the version", version, 1, 2)) return;
  const bool is_second = version == 2;
  if (!call.on_chip(call.chip().has_scalar_atomics == is_second ||
                        (!is_second && call.dialect != ASCREF_DIALECT_C),
                    "a2 has asc_set_store_atomic_config_v1, and a 950 the _v2"))
    return;
  constexpr uint32_t kSecondTypes = 0b110'1011'0010;
  if (!is_second) {
    call.in_range("type", type, 0, 6);
  } else if (type < 0 || type > 10 || (kSecondTypes >> type & 1) == 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "type is %" PRId64 ", and must be 1, 4, 5, 7, 9 or 10",
                type)
        .help("the call is deprecated; use asc_atomic_add");
  }
  const int64_t sum = is_second ? 2 : 0;
  call.in_range("op", op, sum, sum);
  if (!call.refused())
    call.core.registers.store_atomic = {static_cast<uint16_t>(type), static_cast<uint16_t>(op)};
}

void get_store_atomic(Call& call, uint16_t* config) {
  const auto& kept = call.core.registers.store_atomic;
  if (judge_has_store_config(call)) std::copy(kept.begin(), kept.end(), config);
}

void judge_atomic_copy(Call& call, Given dst, const Walk& walk, uint64_t size) {
  const Registers& registers = call.core.registers;
  const TypeInfo& type = type_info(registers.atomic_type);
  if (call.refused() || ((reinterpret_cast<uintptr_t>(dst.address) | size) % type.size == 0 &&
                         walk.stays_aligned(type.size)))
    return;
  const Site set_at = surviving(registers.atomic_site);
  call.report(ASCREF_RULE_MISALIGNED,
              "the copy is atomic on %s, and its pieces of %s are not whole, aligned elements",
              type.name, dst.name)
      .operand(dst.name)
      .detail("the mode was set at " + location(set_at.file, set_at.line))
      .help("turn the atomic mode off first, or copy elements of its type");
}

AtomicWriter::AtomicWriter(const Core& core)
    : function_(core.registers.atomic == Atomic::kAdd   ? lane::add
                : core.registers.atomic == Atomic::kMax ? lane::maximum
                                                        : lane::minimum),
      type_(core.registers.atomic_type) {
  modes_.saturates_floats = type_ == ASCREF_F16 && lane_modes(core).saturates_floats;
}

void AtomicWriter::operator()(uint8_t* dst, const uint8_t* src, size_t size) const {
  const size_t element = type_info(type_).size;
  for (size_t at = 0; at < size; at += kChunkLanes * element) {
    function_({dst + at, dst + at, src + at, std::min(kChunkLanes, (size - at) / element), type_,
               type_, ASCREF_ROUND_EVEN, modes_});
  }
}

}  // namespace ascref
