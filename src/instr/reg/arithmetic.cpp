// The operations in which a lane of dst depends on that lane of each source alone. Their lane
// functions are the vector unit's.
#include "instr/reg/table.h"
#include "instr/vector/control.h"
#include "instr/vector/elementwise.h"
#include "kernels/lanes/compare.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"

namespace ascref::reg {
namespace {

// The lanes in which either source has a stray byte.
Bits strays_in_sources(const Op& op, const Origin& origin, size_t size) {
  return origin.has_strays() ? (strays_of(op.src0) | strays_of(op.src1)).touched(size) : Bits{};
}

const uint8_t* fill_lanes(uint8_t* lanes, uint64_t scalar, size_t size) {
  const uint64_t pattern = repeated(scalar, size);
  for (size_t at = 0; at < kBytes; at += 8) store(lanes + at, pattern);
  return lanes;
}

}  // namespace

void run_lanes(Call& call, const Row& row, const Op& op) {
  const ascref::Row* shared = row.lane == nullptr ? find_row(op.opcode) : nullptr;
  const auto has = [&](uint32_t trait) { return shared != nullptr && shared->has(trait); };
  const size_t size = size_of(op.type);
  uint64_t scalar = op.scalar;
  if (has(kShifts)) {
    if (!call.in_range("the shift", static_cast<int64_t>(scalar), 0, INT16_MAX)) return;
    scalar = std::min<uint64_t>(scalar, 8 * size);
  }

  alignas(32) uint8_t scalars[kBytes];
  alignas(32) uint8_t room[kBytes];
  const bool has_scalar = shared != nullptr && (shared->info.uses & ASCREF_VECTOR_USES_SCALAR) != 0;
  const uint8_t* b = has_scalar ? fill_lanes(scalars, scalar, size)
                                : (op.src1 != nullptr ? op.src1 : op.src0)->bytes;
  uint8_t* result = (op.flags & ASCREF_REG_MERGE) == 0 && op.dst != op.mask ? op.dst->bytes : room;
  Origin origin = origin_of(op);
  Bits strays = strays_in_sources(op, origin, size);
  if (has(kReadsDst)) {
    if (origin.add(op.dst).has_strays()) strays = strays | strays_of(op.dst).touched(size);
    if (result == room) std::memcpy(room, op.dst->bytes, kBytes);
  }

  const bool on_bits = (row.traits & kOnBits) != 0;
  const ascref_type type = on_bits ? ASCREF_U8 : op.type;
  const LaneWork work = {result, op.src0 != nullptr ? op.src0->bytes : b,
                         b,      on_bits ? kBytes : lanes_in(kBytes, size),
                         type,   type,
                         0,      lane_modes(call.core)};
  const LaneFunction function = shared != nullptr ? shared->lane : row.lane;
  std::optional<DefaultFloatMode> mode;
  if ((types::kInts >> type & 1) == 0) mode.emplace();
  if ((has(kFlushes) || shared == nullptr) && (types::kFloats >> type & 1) != 0 &&
      (op.flags & ASCREF_REG_KEEP_SUBNORMALS) == 0) {
    lane::flush_subnormals(function, work);
  } else {
    function(work);
  }
  write_selected(op, *op.dst, size, result, origin, strays);
}

void run_long_product(Call& /*call*/, const Row& /*row*/, const Op& op) {
  uint8_t low[kBytes];
  uint8_t high[kBytes];
  const LaneWork work = {low, op.src0->bytes, op.src1->bytes, kBytes / 4, op.type, op.type, 0, {}};
  lane::multiply(work);
  lane::multiply_high(work.step(op.type, high, work.a, work.b));
  const Origin origin = origin_of(op);
  const Bits strays = strays_in_sources(op, origin, 4);
  write_selected(op, *op.dst, 4, low, origin, strays);
  write_selected(op, *op.dst1, 4, high, origin, strays);
}

// A difference is the sum with the complement, so with nothing to borrow it carries 1 in.
void run_with_carry(Call& /*call*/, const Row& /*row*/, const Op& op) {
  const bool subtracts = op.opcode == ASCREF_REG_SUB_CARRY;
  const Bits carried = op.carry != nullptr || subtracts ? bits_of(op.carry) : Bits{};
  uint8_t sums[kBytes];
  Bits carries;
  for (size_t at = 0; at < kBytes; at += 4) {
    const auto y = load<uint32_t>(op.src1->bytes + at);
    const uint64_t sum = uint64_t{load<uint32_t>(op.src0->bytes + at)} + (subtracts ? ~y : y) +
                         (carried.has(at) ? 1 : 0);
    store(sums + at, static_cast<uint32_t>(sum));
    carries.set(at, sum >> 32 != 0);
  }
  const Origin origin = origin_of(op).add(op.carry);
  const Bits strays = strays_in_sources(op, origin, 4) | strays_of(op.carry).lanes(4);
  const Bits chosen = bits_of(op.mask);
  const Bits stray_carries = ((strays & chosen) | strays_of(op.mask)).starts(4);
  write_selected(op, *op.dst, 4, sums, origin, strays);
  write_mask(*op.dst1, carries & chosen, origin, stray_carries);
}

void run_compare(Call& call, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  uint8_t scalars[kBytes];
  alignas(32) uint8_t holds[kBytes];
  mark_lanes(op.mode, {holds, op.src0->bytes,
                       op.src1 != nullptr ? op.src1->bytes : fill_lanes(scalars, op.scalar, size),
                       lanes_in(kBytes, size), op.type, op.type, 0, lane_modes(call.core)});
  const Origin origin = origin_of(op);
  const Bits chosen = bits_of(op.mask);
  const Bits strays = (strays_in_sources(op, origin, size) & chosen) | strays_of(op.mask);
  write_mask(*op.dst, bytes_to_bits(holds).starts(size) & chosen, origin, strays.starts(size));
}

void run_select(Call& /*call*/, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  const Bits first = selected_by(op, size);
  const Origin origin = origin_of(op);
  Bits strays;
  if (origin.has_strays()) {
    strays = (strays_of(op.src0) & first) | (strays_of(op.src1) & ~first) |
             strays_of(op.mask).lanes(size);
  }
  blend(op.dst->bytes, first, op.src0->bytes, op.src1->bytes);
  origin.write_to(*op.dst, strays);
}

void run_arange(Call& call, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  const size_t count = kBytes / size;
  int32_t places[kBytes];
  for (size_t i = 0; i < count; ++i)
    places[i] = static_cast<int32_t>(op.mode == 0 ? i : count - 1 - i);
  uint8_t steps[kBytes];
  uint8_t firsts[kBytes];
  LaneWork work = {
      op.dst->bytes,        steps, fill_lanes(firsts, op.scalar, size), count, op.type, op.type, 0,
      lane_modes(call.core)};
  work.modes.saturates_casts = work.modes.saturates_integers = false;
  const DefaultFloatMode mode;
  lane::convert(work.conversion(op.type, steps, ASCREF_I32, reinterpret_cast<uint8_t*>(places)));
  lane::add(work);
  Origin().write_to(*op.dst);
}

}  // namespace ascref::reg
