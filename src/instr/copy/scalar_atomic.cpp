// asc_atomic_add, AtomicCas and their like (950): pipe S updates one element of global memory.
#include "check/footprint.h"
#include "instr/copy/atomic.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

bool judge_type(Call& call, ascref_atomic operation, ascref_type type) {
  const bool swaps = operation == ASCREF_ATOMIC_EXCHANGE || operation == ASCREF_ATOMIC_CAS;
  const bool counts = operation == ASCREF_ATOMIC_INC || operation == ASCREF_ATOMIC_DEC;
  const bool needs_unsigned = counts || (swaps && call.dialect == ASCREF_DIALECT_ASCENDC);
  const bool is_bitwise = operation >= ASCREF_ATOMIC_AND && operation <= ASCREF_ATOMIC_XOR;
  if (type == ASCREF_U32 || type == ASCREF_U64) return true;
  if (!needs_unsigned &&
      (type == ASCREF_I32 || type == ASCREF_I64 || (type == ASCREF_F32 && !is_bitwise)))
    return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "this atomic cannot take %s", type_info(type).name)
      .help(needs_unsigned ? "use uint32 or uint64"
            : is_bitwise   ? "use an integer of 32 or 64 bits"
                           : "use float, or an integer of 32 or 64 bits");
  return false;
}

uint64_t float_result(LaneFunction function, ascref_type type, uint64_t old, uint64_t value) {
  const DefaultFloatMode mode;
  auto* const bytes = reinterpret_cast<uint8_t*>(&old);
  function({bytes,
            bytes,
            reinterpret_cast<const uint8_t*>(&value),
            1,
            type,
            type,
            ASCREF_ROUND_EVEN,
            {}});
  return old;
}

}  // namespace

Atomic atomic_kind(ascref_atomic operation) {
  switch (operation) {
    case ASCREF_ATOMIC_ADD:
    case ASCREF_ATOMIC_SUB: return Atomic::kAdd;
    case ASCREF_ATOMIC_MAX: return Atomic::kMax;
    case ASCREF_ATOMIC_MIN: return Atomic::kMin;
    case ASCREF_ATOMIC_AND: return Atomic::kAnd;
    case ASCREF_ATOMIC_OR: return Atomic::kOr;
    case ASCREF_ATOMIC_XOR: return Atomic::kXor;
    case ASCREF_ATOMIC_INC: return Atomic::kIncrement;
    case ASCREF_ATOMIC_DEC: return Atomic::kDecrement;
    default: return Atomic::kSwap;
  }
}

uint64_t atomic_result(ascref_atomic operation, ascref_type element_type, uint64_t old,
                       uint64_t value, uint64_t expected) {
  const TypeInfo& type = type_info(element_type);
  const uint64_t bias = type.is_signed ? type.sign_bit() : 0;
  const bool is_above = (value ^ bias) > (old ^ bias);
  const auto either = [&](LaneFunction on_floats, uint64_t on_integers) {
    return type.is_float() ? float_result(on_floats, element_type, old, value) : on_integers;
  };
  switch (operation) {
    case ASCREF_ATOMIC_ADD: return either(lane::add, old + value);
    case ASCREF_ATOMIC_SUB: return either(lane::subtract, old - value);
    case ASCREF_ATOMIC_MAX: return either(lane::maximum, is_above ? value : old);
    case ASCREF_ATOMIC_MIN: return either(lane::minimum, is_above ? old : value);
    case ASCREF_ATOMIC_AND: return old & value;
    case ASCREF_ATOMIC_OR: return old | value;
    case ASCREF_ATOMIC_XOR: return old ^ value;
    case ASCREF_ATOMIC_CAS: return old == expected ? value : old;
    case ASCREF_ATOMIC_INC: return old >= value ? 0 : old + 1;
    case ASCREF_ATOMIC_DEC: return old == 0 || old > value ? value : old - 1;
    default: return value;
  }
}

void judge_atomic_alignment(Call& call, const Operand& element, uint32_t size) {
  const uint64_t past = element.address() % size;
  if (past != 0) {
    about(call.report(ASCREF_RULE_MISALIGNED, "%s is %" PRIu64 " bytes past a multiple of %u",
                      element.name(), past, size),
          element)
        .help("an atomic needs its element on a multiple of its size");
  }
}

void update_atomically(Call& call, ascref_atomic operation, ascref_type type, Given element,
                       uint64_t value, uint64_t expected, uint64_t& old) {
  if (!call.on_chip(call.chip().has_scalar_atomics, "set an atomic mode, and copy from UB") ||
      !call.in_range("the atomic operation", operation, ASCREF_ATOMIC_ADD, ASCREF_ATOMIC_DEC) ||
      !judge_type(call, operation, type))
    return;
  const TypeInfo& info = type_info(type);
  const uint64_t all_bits = 2 * info.sign_bit() - 1;

  Footprint footprint(call, kS);
  const Operand& target = footprint.add(
      writes(element, info.size).in(ASCREF_GM).past_cache().atomically(atomic_kind(operation)));
  judge_atomic_alignment(call, target, info.size);

  footprint.run([&] {
    old = load_bits(target.data, info.size);
    store_bits(target.data, info.size,
               atomic_result(operation, type, old, value & all_bits, expected & all_bits));
  });
}

}  // namespace ascref
