// Casts, and the other operations that change the type. Lanes have the size of the wider type, and
// `part` says where in a lane the narrower element is. Two 4-bit elements count as one.
#include "instr/reg/table.h"
#include "instr/vector/control.h"
#include "kernels/lanes/float_mode.h"

namespace ascref::reg {
namespace {

// An fp8_e8m0 is the exponent of a bfloat16.
void convert_exponents(const LaneWork& work) {
  for (size_t i = 0; i < work.count; ++i) {
    if (work.type == ASCREF_BF16) {
      const uint32_t size = load<uint16_t>(work.a + 2 * i) & 0x7FFFU;
      work.dst[i] = static_cast<uint8_t>(size == 0x7F80 ? 0xFE : size >> 7);
    } else {
      store(work.dst + 2 * i, static_cast<uint16_t>(work.a[i] == 0xFF ? 0x7FFF : work.a[i] << 7));
    }
  }
}

LaneModes saturation_of(const Core& core, const Op& op, bool widens) {
  LaneModes modes = lane_modes(core);
  if (op.opcode != ASCREF_VECTOR_CAST) return modes;
  if ((core.registers.control >> ASCREF_CONTROL_GLOBAL_SATURATION & 1) == 0)
    modes.saturates_floats = modes.saturates_casts = (op.flags & ASCREF_REG_SATURATE) != 0;
  modes.saturates_casts |= widens && !type_info(op.type).is_float();
  return modes;
}

}  // namespace

void run_conversion(Call& call, const Row& /*row*/, const Op& op) {
  if (op.mode == ASCREF_ROUND_HYBRID && op.dst_type == ASCREF_HIFLOAT8)
    return call.report_unsupported("CAST_HYBRID, which rounds at random");
  const TypeInfo& source = type_info(op.type);
  const TypeInfo& target = type_info(op.dst_type);
  const size_t together = source.shares_bytes || target.shares_bytes ? 2 : 1;
  const size_t from = source.bits() * together / 8;
  const size_t to = target.bits() * together / 8;
  const size_t lane = std::max(from, to);
  const size_t read_at = from < lane ? op.part * from : 0;
  const size_t written_at = to < lane ? op.part * to : 0;

  alignas(32) uint8_t a[kBytes];
  alignas(32) uint8_t b[kBytes];
  alignas(32) uint8_t converted[kBytes];
  const auto packed = [&](uint8_t* room, const ascref_reg& reg) -> const uint8_t* {
    if (from == lane) return reg.bytes;
    pack(from, lanes_in(lane, from), room, reg.bytes, read_at);
    return room;
  };
  LaneWork work = {
      converted, packed(a, *op.src0), nullptr, lanes_in(kBytes, lane) * together,
      op.type,   op.dst_type,         op.mode, saturation_of(call.core, op, from < to)};
  work.b = op.src1 != nullptr ? packed(b, *op.src1) : work.a;
  if (op.opcode == ASCREF_VECTOR_MUL_SCALAR_CAST) {
    fill(b, 0, kBytes, repeated(op.scalar, from));
    work.b = b;
  }
  {
    const DefaultFloatMode mode;
    const bool has_exponents = op.type == ASCREF_FP8_E8M0 || op.dst_type == ASCREF_FP8_E8M0;
    (has_exponents ? convert_exponents : find_row(op.opcode)->lane)(work);
  }
  if (to < lane) spread(to, lanes_in(lane, to), a, converted, written_at);
  uint8_t* result = to < lane ? a : converted;

  // The mask selects elements of the source.
  const Bits chosen = bits_of(op.mask).starts(lane, read_at);
  static constexpr uint8_t kNothing[kBytes] = {};
  if (!chosen.widened(lane).is_full()) blend(result, chosen.widened(lane), result, kNothing);
  const Origin origin = origin_of(op);
  Bits strays;
  if (origin.has_strays()) {
    const Bits read = (strays_of(op.src0) | strays_of(op.src1)).touched(from).starts(lane, read_at);
    strays = ((read & chosen) | strays_of(op.mask).starts(lane, read_at)).widened(to, written_at);
  }
  Op whole = op;
  if ((op.flags & ASCREF_REG_MERGE) == 0) whole.mask = nullptr;
  write_selected(whole, *op.dst, target.size, result, origin, strays);
}

}  // namespace ascref::reg
