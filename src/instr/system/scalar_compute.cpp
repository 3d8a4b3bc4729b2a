// Bit counts, bit searches and conversions of one scalar.
#include "ascref/half.h"
#include "instr/system/system.h"

namespace ascref {
namespace {

int64_t first_one(uint64_t bits) { return bits != 0 ? __builtin_ctzll(bits) : -1; }

int64_t leading_sign_bits(uint64_t bits) {
  return bits + 1 > 1 ? __builtin_clrsbll(static_cast<int64_t>(bits)) : -1;
}

ascref_detail_number as_float(uint64_t bits) {
  return ascref_detail_unpack(bits & UINT32_MAX, 8, 23);
}

int64_t to_int32(ascref_detail_number number, ascref_rounding mode) {
  if (!number.finite && number.magnitude != 0) return 0;
  const bool saturates = !number.finite || number.exponent >= 8;  // 2^23 * 2^8 is past the end
  if (saturates) return number.negative ? INT32_MIN : INT32_MAX;
  const auto magnitude = static_cast<int64_t>(ascref_detail_round(number, 0, mode));
  return number.negative ? -magnitude : magnitude;
}

// Rounding to odd never carries, so a finite number stays finite.
int64_t to_half_odd(ascref_detail_number number) {
  constexpr uint32_t kInfinity = 0x7C00;
  const uint32_t bits = ascref_detail_pack(number, 5, 10, ASCREF_ROUND_ODD);
  return number.finite && (bits & kInfinity) == kInfinity ? bits - 1 : bits;
}

int64_t compute(ascref_scalar_op op, uint64_t bits, int64_t index) {
  const uint64_t chosen = uint64_t{1} << (static_cast<uint64_t>(index) % 64);
  switch (op) {
    case ASCREF_SCALAR_COUNT_ZEROS: return __builtin_popcountll(~bits);
    case ASCREF_SCALAR_COUNT_ONES: return __builtin_popcountll(bits);
    case ASCREF_SCALAR_FIRST_ZERO: return first_one(~bits);
    case ASCREF_SCALAR_FIRST_ONE: return first_one(bits);
    case ASCREF_SCALAR_LEADING_ZEROS: return bits != 0 ? __builtin_clzll(bits) : 64;
    case ASCREF_SCALAR_LEADING_SIGN_BITS: return leading_sign_bits(bits);
    case ASCREF_SCALAR_CLEAR_BIT: return static_cast<int64_t>(bits & ~chosen);
    case ASCREF_SCALAR_SET_BIT: return static_cast<int64_t>(bits | chosen);
    case ASCREF_SCALAR_INT32_EVEN: return to_int32(as_float(bits), ASCREF_ROUND_EVEN);
    case ASCREF_SCALAR_INT32_AWAY: return to_int32(as_float(bits), ASCREF_ROUND_AWAY);
    case ASCREF_SCALAR_INT32_FLOOR: return to_int32(as_float(bits), ASCREF_ROUND_DOWN);
    case ASCREF_SCALAR_INT32_CEIL: return to_int32(as_float(bits), ASCREF_ROUND_UP);
    default: return to_half_odd(as_float(bits));
  }
}

}  // namespace

void scalar_compute(Call& call, ascref_scalar_op op, uint64_t bits, int64_t index,
                    int64_t& result) {
  if (!call.in_range("the operation", op, 0, ASCREF_SCALAR_HALF_ODD)) return;
  if (op >= ASCREF_SCALAR_INT32_EVEN && call.dialect == ASCREF_DIALECT_C &&
      !call.on_chip(call.chip().has_vector_registers, "the C API converts scalars only on a 950"))
    return;
  result = compute(op, bits, index);
}

}  // namespace ascref
