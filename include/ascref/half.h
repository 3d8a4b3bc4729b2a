/* Conversions to and from half and bfloat16 bits. They use integers only, so they need no compiler
 * support, ignore the host's floating-point mode, and are constant expressions in C++. */
#ifndef ASCREF_HALF_H
#define ASCREF_HALF_H

#include "base.h"

#ifdef __cplusplus
#define ASCREF_DETAIL_PURE constexpr
#define ASCREF_DETAIL_BIT_CAST(To, From, value) __builtin_bit_cast(To, value)
#else
#define ASCREF_DETAIL_PURE static inline
#define ASCREF_DETAIL_BIT_CAST(To, From, value) \
  (((union {                                    \
     From from;                                 \
     To to;                                     \
   }){value})                                   \
       .to)
#endif

/** A rounding, in the order of the vendor's RoundMode. */
typedef int32_t ascref_rounding;
enum ASCREF_TYPED(ascref_rounding) {
  ASCREF_ROUND_NONE = 0, /**< As ASCREF_ROUND_EVEN. */
  ASCREF_ROUND_EVEN = 1,
  ASCREF_ROUND_DOWN = 2,
  ASCREF_ROUND_UP = 3,
  ASCREF_ROUND_AWAY = 4, /**< To nearest, ties away from zero. */
  ASCREF_ROUND_TO_ZERO = 5,
  ASCREF_ROUND_ODD = 6,
  ASCREF_ROUND_HYBRID = 7 /**< Partly at random, which ascref does not implement. */
};

/* Names that start with ascref_detail or ASCREF_DETAIL are not part of the API. */

/* A finite number is magnitude * 2^exponent. For the others, magnitude is the NaN payload or 0. */
typedef struct ascref_detail_number {
  uint64_t magnitude;
  int exponent;
  int negative;
  int finite;
} ascref_detail_number;

ASCREF_DETAIL_PURE ascref_detail_number ascref_detail_unpack(uint64_t bits, int exponent_bits,
                                                             int fraction_bits) {
  const int top = (1 << exponent_bits) - 1;
  const int field = (int)(bits >> fraction_bits) & top;
  const uint64_t hidden = UINT64_C(1) << fraction_bits;
  const ascref_detail_number number = {
      (bits & (hidden - 1)) | (field != 0 && field != top ? hidden : 0),
      (field != 0 ? field : 1) - top / 2 - fraction_bits,
      (int)(bits >> (exponent_bits + fraction_bits)) & 1, field != top};
  return number;
}

/* The magnitude in whole units of 2^unit. The result must fit. */
ASCREF_DETAIL_PURE uint64_t ascref_detail_round(ascref_detail_number number, int unit,
                                                ascref_rounding mode) {
  const int shift = unit - number.exponent;
  if (shift <= 0) return number.magnitude << (-shift & 63);
  const uint64_t kept = shift < 64 ? number.magnitude >> shift : 0;
  const uint64_t rest = shift < 64 ? number.magnitude - (kept << shift) : number.magnitude != 0;
  const uint64_t tie = shift < 64 ? UINT64_C(1) << (shift - 1) : UINT64_MAX;
  if (rest == 0 || mode == ASCREF_ROUND_TO_ZERO) return kept;
  if (mode == ASCREF_ROUND_DOWN) return kept + (number.negative ? 1 : 0);
  if (mode == ASCREF_ROUND_UP) return kept + (number.negative ? 0 : 1);
  if (mode == ASCREF_ROUND_ODD) return kept | 1;
  return kept + (rest > tie || (rest == tie && (mode == ASCREF_ROUND_AWAY || (kept & 1))) ? 1 : 0);
}

/* Overflow gives infinity; a NaN keeps its sign and sets every other bit. */
ASCREF_DETAIL_PURE uint32_t ascref_detail_pack(ascref_detail_number number, int exponent_bits,
                                               int fraction_bits, ascref_rounding mode) {
  const uint32_t sign_bit = UINT32_C(1) << (exponent_bits + fraction_bits);
  const uint32_t sign = number.negative ? sign_bit : 0;
  const uint32_t infinity = sign_bit - (UINT32_C(1) << fraction_bits);
  if (!number.finite) return sign | (number.magnitude != 0 ? sign_bit - 1 : infinity);
  if (number.magnitude == 0) return sign;
  const int least_unit = 2 - (1 << (exponent_bits - 1)) - fraction_bits;
  const int normal_unit = number.exponent + 63 - __builtin_clzll(number.magnitude) - fraction_bits;
  const int unit = normal_unit > least_unit ? normal_unit : least_unit;
  /* The hidden bit, and a carry out of the fraction, both add to the exponent field. */
  const uint64_t bits =
      ((uint64_t)(unit - least_unit) << fraction_bits) + ascref_detail_round(number, unit, mode);
  return sign | (bits < infinity ? (uint32_t)bits : infinity);
}

ASCREF_DETAIL_PURE ascref_detail_number ascref_detail_from_double(double value) {
  return ascref_detail_unpack(ASCREF_DETAIL_BIT_CAST(uint64_t, double, value), 11, 52);
}

/** Rounds to nearest even; overflow gives infinity. */
ASCREF_DETAIL_PURE uint16_t ascref_half_from_double(double value) {
  return (uint16_t)ascref_detail_pack(ascref_detail_from_double(value), 5, 10, ASCREF_ROUND_EVEN);
}

/** Rounds to nearest even; overflow gives infinity. */
ASCREF_DETAIL_PURE uint16_t ascref_bfloat16_from_double(double value) {
  return (uint16_t)ascref_detail_pack(ascref_detail_from_double(value), 8, 7, ASCREF_ROUND_EVEN);
}

/** Exact, but for the payload of a NaN. */
ASCREF_DETAIL_PURE float ascref_half_to_float(uint16_t bits) {
  const uint32_t wide =
      ascref_detail_pack(ascref_detail_unpack(bits, 5, 10), 8, 23, ASCREF_ROUND_EVEN);
  return ASCREF_DETAIL_BIT_CAST(float, uint32_t, wide);
}

/** Exact. */
ASCREF_DETAIL_PURE float ascref_bfloat16_to_float(uint16_t bits) {
  const uint32_t wide = (uint32_t)bits << 16;
  return ASCREF_DETAIL_BIT_CAST(float, uint32_t, wide);
}

#endif
