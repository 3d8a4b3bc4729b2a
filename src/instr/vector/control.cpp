#include "instr/vector/control.h"

#include "instr/vector/table.h"
#include "kernels/lanes/avx2.h"

namespace ascref {
namespace {

constexpr uint64_t bit(int number) { return uint64_t{1} << number; }

// CTRL[8:6] is the type of the atomic mode, or 0 if it is off, and CTRL[10:9] its operation.
constexpr int kAtomicTypeBit = 6;
constexpr int kAtomicOperationBit = 9;
constexpr uint64_t kAtomicBits = uint64_t{0x1F} << kAtomicTypeBit;
constexpr std::array<ascref_type, 7> kAtomicTypes = {
    ASCREF_TYPE_NONE, ASCREF_F32, ASCREF_F16, ASCREF_I16, ASCREF_I32, ASCREF_I8, ASCREF_BF16};
constexpr std::array kAtomicOperations = {Atomic::kAdd, Atomic::kMax, Atomic::kMin};
constexpr uint64_t kTableBytes = sizeof(uint64_t) * ASCREF_DEQ_TABLE_SIZE;

template <class T, size_t kCount>
uint64_t position(const std::array<T, kCount>& values, T value) {
  return (std::find(values.begin(), values.end(), value) - values.begin()) % kCount;
}

// The counter mode and the atomic mode have fields of their own.
uint64_t whole_control(const Core& core) {
  const Registers& registers = core.registers;
  const uint64_t type =
      registers.atomic != Atomic::kNone ? position(kAtomicTypes, registers.atomic_type) : 0;
  return (registers.control &
          ~(core.chip().always_saturates ? bit(ASCREF_CONTROL_KEEP_INFINITY) : 0)) |
         (registers.mask_counts ? bit(ASCREF_CONTROL_COUNTER_MASK) : 0) | type << kAtomicTypeBit |
         position(kAtomicOperations, registers.latest_atomic) << kAtomicOperationBit;
}

// The bits from `first` to `last`, or none if those are refused.
uint64_t judge_field(Call& call, int64_t first, int64_t last) {
  if (!call.in_range("the first bit", first, 0, 63) ||
      !call.in_range("the last bit", last, first, 63))
    return 0;
  return UINT64_MAX >> (63 - (last - first)) << first;
}

}  // namespace

void set_control(Call& call, int64_t first, int64_t last, uint64_t value) {
  const uint64_t field = judge_field(call, first, last);
  if (field == 0 || (field == bit(ASCREF_CONTROL_COUNTER_MASK) && !has_vector_calls(call))) return;
  if (last - first < 63)
    call.in_range("the value", static_cast<int64_t>(value), 0,
                  static_cast<int64_t>(field >> first));
  const uint64_t before = whole_control(call.core);
  const uint64_t control = (before & ~field) | (value << first & field);
  const uint64_t type = control >> kAtomicTypeBit & 7;
  const uint64_t operation = control >> kAtomicOperationBit & 3;
  call.in_range("the atomic type, CTRL[8:6],", static_cast<int64_t>(type), 0,
                std::size(kAtomicTypes) - 1);
  call.in_range("the atomic operation, CTRL[10:9],", static_cast<int64_t>(operation), 0,
                std::size(kAtomicOperations) - 1);
  call.on_chip(!call.chip().always_saturates || (control & bit(ASCREF_CONTROL_KEEP_INFINITY)) == 0,
               "half results always saturate on this chip");
  if (call.refused()) return;

  Registers& registers = call.core.registers;
  registers.control = control & ~(kAtomicBits | bit(ASCREF_CONTROL_COUNTER_MASK));
  registers.mask_counts = (control & bit(ASCREF_CONTROL_COUNTER_MASK)) != 0;
  if ((control & ~before & bit(ASCREF_CONTROL_COUNTER_MASK)) != 0)
    registers.mask_mode_site = call.site;
  if (((control ^ before) & kAtomicBits) == 0) return;
  registers.latest_atomic = kAtomicOperations.at(operation);
  registers.atomic = type != 0 ? registers.latest_atomic : Atomic::kNone;
  if (type != 0) registers.atomic_type = kAtomicTypes.at(type);
  registers.atomic_site = call.site;
}

void get_control(Call& call, int64_t first, int64_t last, uint64_t& value) {
  const uint64_t field = judge_field(call, first, last);
  if (field != 0) value = (whole_control(call.core) & field) >> first;
}

void set_deq_scale(Call& call, uint64_t scale) {
  if (has_vector_calls(call)) call.core.registers.deq = {true, scale, {}};
}

void set_deq_table(Call& call, Given table, const uint64_t* scales) {
  if (!has_vector_calls(call) || !call.is_given(scales, "the scales")) return;
  Footprint footprint(call, kS);
  const Operand& out = footprint.add(writes(table, kTableBytes));
  footprint.run([&] {
    std::memmove(out.data, scales, kTableBytes);
    call.core.registers.deq = {true, 0, table};
    call.core.registers.deq.table.name = "the table of scales";
  });
}

const Operand* judge_deq_scale(Call& call, Footprint& footprint, bool wants_table) {
  const DeqScale& deq = call.core.registers.deq;
  if (wants_table != (deq.table.address != nullptr)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the call needs %s, but DEQSCALE %s",
                wants_table ? "a table of scales" : "one scale",
                !deq.is_set   ? "was never set"
                : wants_table ? "holds one scale"
                              : "names a table")
        .help("set it with the matching form of SetDeqScale or asc_set_deq_scale");
    return nullptr;
  }
  if (!deq.is_set && !call.chip().emulates_masks) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "the call scales by DEQSCALE, which this kernel has not set")
        .help(
            "call SetDeqScale or asc_set_deq_scale first; a device uses what an earlier kernel "
            "left");
  }
  return wants_table ? &footprint.add(reads(deq.table, kTableBytes)) : nullptr;
}

LaneModes lane_modes(const Core& core, bool is_cast) {
  const Chip& chip = core.chip();
  const auto has = [&](int number) { return (core.registers.control & bit(number)) != 0; };
  // Left to choose, the 950's Cast saturates.
  const bool chooses = is_cast && chip.emulates_masks && !has(ASCREF_CONTROL_GLOBAL_SATURATION);
  LaneModes modes;
  modes.saturates_floats = chooses || chip.always_saturates || !has(ASCREF_CONTROL_KEEP_INFINITY);
  modes.keeps_fp8_nan = has(ASCREF_CONTROL_KEEP_FP8_NAN);
  modes.saturates_integers = has(ASCREF_CONTROL_SATURATE_INTEGERS);
  modes.saturates_casts = chooses || !has(ASCREF_CONTROL_WRAP_CASTS);
  modes.drops_sign_of_zero = !chip.emulates_masks;
  modes.fuses_products = chip.has_vector_registers;
  modes.uses_avx2 = core.isa().name[0] == 'a' && avx2::is_available();  // avx2, or wider
  modes.deq_scale = core.registers.deq.scale;
  return modes;
}

}  // namespace ascref
