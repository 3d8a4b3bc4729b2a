// asc_atomic_add, Simt::AtomicCas and their like: a thread updates an element of UB or global
// memory.
#include "instr/copy/atomic.h"

#include "check/footprint.h"
#include "check/place.h"
#include "instr/simt/function.h"

namespace ascref {
namespace {

bool is_arithmetic(ascref_atomic operation) { return operation <= ASCREF_ATOMIC_SUB; }
bool is_swap(ascref_atomic operation) {
  return operation == ASCREF_ATOMIC_EXCHANGE || operation == ASCREF_ATOMIC_CAS;
}

bool takes_type(const AtomicUpdate& update) {
  const ascref_atomic operation = update.operation;
  const bool takes_floats = is_arithmetic(operation) || is_swap(operation);
  if (update.type == ASCREF_F16 || update.type == ASCREF_BF16)
    return update.is_pair ? takes_floats : operation <= ASCREF_ATOMIC_MIN;
  if (update.is_pair) return false;
  if (update.type == ASCREF_F32) return takes_floats;
  if (update.type == ASCREF_I32 || update.type == ASCREF_I64) return operation < ASCREF_ATOMIC_INC;
  return update.type == ASCREF_U32 || update.type == ASCREF_U64;
}

uint8_t* judge_element(Call& call, Given element, uint32_t size) {
  Place place;
  locate(call.core, element, ASCREF_GM, false, place);
  const bool is_in_ub = place.kind == Place::kUb || place.kind == Place::kBelowUb ||
                        (place.kind == Place::kAttached && place.space == ASCREF_UB);
  Footprint footprint(call, kV);
  const Operand& target = footprint.add(
      writes(element, size).in(is_in_ub && size != 8 ? ASCREF_UB : ASCREF_GM).aligned(1));
  judge_atomic_alignment(call, target, size);
  return call.refused() ? nullptr : target.data;
}

uint64_t result_of(const AtomicUpdate& update, uint64_t old, uint64_t value, uint64_t expected) {
  if (!update.is_pair || is_swap(update.operation))
    return atomic_result(update.operation, update.type, old, value, expected);
  const auto part = [&](int shift) {
    return (atomic_result(update.operation, update.type, old >> shift & 0xFFFF,
                          value >> shift & 0xFFFF, 0) &
            0xFFFF)
           << shift;
  };
  return part(0) | part(16);
}

}  // namespace

void update_in_thread(Call& call, const AtomicUpdate& update, Given element, uint64_t& old) {
  SimtFunction* const function = SimtFunction::of_thread(call);
  if (function == nullptr || !call.in_range("the atomic operation", update.operation,
                                            ASCREF_ATOMIC_ADD, ASCREF_ATOMIC_DEC))
    return;
  if (!takes_type(update)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "this atomic cannot take %s%s",
                update.is_pair ? "a pair of " : "", type_info(update.type).name)
        .help("every atomic takes uint32");
    return;
  }
  const uint32_t size = type_info(update.type).size * (update.is_pair ? 2 : 1);
  uint8_t* const data = judge_element(call, element, size);
  if (data == nullptr) return;

  const Unhooked unhooked(*function);
  const auto address = reinterpret_cast<uintptr_t>(data);
  const bool is_in_step = function->keep_in_step(call.site);
  const uint64_t all_bits = UINT64_MAX >> (64 - 8 * size);
  const uint64_t value = update.value & all_bits;
  old = load_bits(data, size);
  const uint64_t result = result_of(update, old, value, update.expected & all_bits) & all_bits;

  // One that only adds to a total is no flag to other blocks, unless a fence came before it.
  const bool only_looks = result == old && (update.operation == ASCREF_ATOMIC_CAS ||
                                            (value == 0 && !is_swap(update.operation)));
  const Atomic atomic =
      only_looks || function->has_fenced_device() ? Atomic::kSwap : atomic_kind(update.operation);
  const ThreadTouch touch = only_looks ? ThreadTouch::kPoll : ThreadTouch::kSignal;
  const ScalarKind kind{call.site.file, call.site.line, 1 + static_cast<uint32_t>(update.operation),
                        static_cast<uint32_t>(touch) << 8 | static_cast<uint32_t>(atomic)};
  ThreadAccesses& accesses = function->accesses;
  uint16_t line = accesses.find_line(kind);
  if (line == ThreadAccesses::kNoLine)
    line = accesses.add_line(kind, {call.site, touch, atomic, true});
  const bool is_on_device = accesses.note(line, function->thread(), {address, address + size});
  store_bits(data, size, result);
  if (result != old) function->note_work();
  if (is_on_device) accesses.listen_to_other_blocks(line, {address, address + size});
  if (result == old) function->spend(address, SimtFunction::kPollWeight, call.site, is_in_step);
}

}  // namespace ascref
