// Making masks, and logic on them.
#include "instr/reg/table.h"

namespace ascref::reg {
namespace {

// The numbers of the vendor's MaskPattern that are no count of lanes.
enum Pattern { kEveryThird = 10, kEveryFourth, kFirstHalf, kFirstQuarter };

Bits first_lanes(uint64_t count, size_t size) {
  return Bits::first(std::min<uint64_t>(count, kBytes) * size).starts(size);
}

Bits pattern_of(int32_t pattern, size_t size) {
  constexpr uint64_t kCounts[16] = {kBytes, 1, 2, 3, 4, 8, 16, 32, 64, 128};
  if (pattern == kFirstHalf || pattern == kFirstQuarter)
    return Bits::first(kBytes / (pattern == kFirstHalf ? 2 : 4)).starts(size);
  if (pattern != kEveryThird && pattern != kEveryFourth) return first_lanes(kCounts[pattern], size);
  Bits bits;
  for (size_t at = 0; at < kBytes; at += (pattern == kEveryThird ? 3 : 4) * size) bits.set(at);
  return bits;
}

// Bits, of which those that are stray may have either value.
struct Logic {
  Bits value, strays;

  Logic operator~() const { return {~value, strays}; }
  Logic operator&(const Logic& other) const {
    return {value & other.value,
            (strays | other.strays) & (value | strays) & (other.value | other.strays)};
  }
  Logic operator|(const Logic& other) const { return ~(~*this & ~other); }
};

Logic logic_of(const ascref_reg* mask) { return {bits_of(mask), strays_of(mask)}; }

Logic combined(int32_t opcode, const Logic& a, const Logic& b, const Logic& mask) {
  switch (opcode) {
    case ASCREF_VECTOR_AND: return a & b & mask;
    case ASCREF_VECTOR_OR: return (a | b) & mask;
    case ASCREF_REG_XOR: return Logic{a.value ^ b.value, a.strays | b.strays} & mask;
    case ASCREF_VECTOR_NOT: return ~a & mask;
    case ASCREF_REG_SELECT: return (a & mask) | (b & ~mask);
    default: return a & mask;
  }
}

}  // namespace

void make_mask(Call& call, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  if (op.opcode != ASCREF_REG_MASK_FROM_BITS) {
    const Bits mask = op.opcode == ASCREF_REG_MASK_FIRST ? first_lanes(op.scalar, size)
                      : op.opcode == ASCREF_REG_MASK_PATTERN
                          ? pattern_of(op.mode, size)
                          : for_lanes(call.core.registers.mask.data(), size).widened(size);
    call.core.function.is_ragged |= !mask.has(kBytes - size);
    return write_mask(*op.dst, mask);
  }
  const size_t piece = sizeof(Bits) / size;
  const size_t at = op.part * piece;
  const Bits stray_bytes = strays_of(op.src0);
  uint8_t stray_bits[sizeof(Bits)];
  for (size_t i = 0; i < piece; ++i) stray_bits[i] = stray_bytes.has(at + i) ? 0xFF : 0;
  write_mask(*op.dst, for_lanes(op.src0->bytes + at, size).widened(size), Origin().add(op.src0),
             for_lanes(stray_bits, size).widened(size));
}

void run_mask_logic(Call& /*call*/, const Row& /*row*/, const Op& op) {
  const Logic result = combined(op.opcode, logic_of(op.src0), logic_of(op.src1), logic_of(op.mask));
  write_mask(*op.dst, result.value, origin_of(op), result.strays);
}

}  // namespace ascref::reg
