/* Elements as real numbers. A long double holds every one of them exactly. */
#include <math.h>

#include "parts.h"

int64_t size_of(int64_t type) {
  static const int sizes[] = {0, 4, 2, 2, 1, 1, 2, 2, 4, 4, 8, 8, 1};
  return within(type, 0, ASCREF_BOOL) ? sizes[type] : 0;
}

bool is_float(int64_t type) { return within(type, ASCREF_F32, ASCREF_BF16); }

static int fraction_bits(int64_t type) {
  return type == ASCREF_F32 ? 23 : type == ASCREF_F16 ? 10 : 7;
}
static int bias(int64_t type) { return type == ASCREF_F16 ? 15 : 127; }
static uint64_t sign_bit(int64_t type) { return (uint64_t)1 << ((8 * size_of(type) - 1) & 63); }

uint64_t get_bits(const uint8_t* at, int64_t size) {
  uint64_t bits = 0;
  while (size-- > 0) bits = bits << 8 | at[size];
  return bits;
}

void put_bits(uint8_t* at, int64_t size, uint64_t bits) {
  for (int64_t i = 0; i < size; ++i, bits >>= 8) at[i] = (uint8_t)bits;
}

void put_unwritten(uint8_t* base, int64_t begin, int64_t end) {
  for (int64_t i = begin; i < smaller(end, begin + 2); ++i) base[i] = i % 2 ? 0x7F : 0xAD;
  for (int64_t done = 2; begin + done < end; done *= 2)
    memcpy(base + begin + done, base + begin, smaller(done, end - begin - done));
}

long double value_of(int64_t type, uint64_t bits) {
  const bool negative = bits & sign_bit(type);
  bits &= sign_bit(type) - 1;
  if (!is_float(type)) {
    const bool is_signed =
        type == ASCREF_I8 || type == ASCREF_I16 || type == ASCREF_I32 || type == ASCREF_I64;
    return (long double)bits + (negative ? (long double)sign_bit(type) * (is_signed ? -1 : 1) : 0);
  }
  const int width = fraction_bits(type);
  const int exponent = (int)(bits >> width);
  const double fraction = (double)(bits % (1U << width)) / (1 << width);
  double magnitude =
      exponent == 0 ? ldexp(fraction, 1 - bias(type)) : ldexp(1 + fraction, exponent - bias(type));
  if (exponent == 2 * bias(type) + 1) magnitude = fraction == 0 ? INFINITY : NAN;
  return copysign(magnitude, negative ? -1 : 1);
}

long double to_whole(long double x, int64_t rounding) {
  switch (rounding) {
    case ASCREF_ROUND_DOWN: return floorl(x);
    case ASCREF_ROUND_UP: return ceill(x);
    case ASCREF_ROUND_AWAY: return roundl(x);
    case ASCREF_ROUND_TO_ZERO: return truncl(x);
    case ASCREF_ROUND_ODD:
      return x == truncl(x) || fmodl(truncl(x), 2) != 0 ? truncl(x) : truncl(x) + copysignl(1, x);
    default: return rintl(x);
  }
}

uint64_t bits_from(int64_t type, long double value, int64_t rounding, bool saturate) {
  if (isnan(value)) return is_float(type) ? sign_bit(type) - 1 : 0;
  if (!is_float(type)) {
    const long double limit = (long double)sign_bit(type);
    return (uint64_t)(int64_t)fmaxl(
        -limit, fminl(limit - 1, isinf(value) ? value : to_whole(value, rounding)));
  }
  const int width = fraction_bits(type);
  const uint64_t sign = signbit(value) ? sign_bit(type) : 0;
  const uint64_t infinity = (uint64_t)(2 * bias(type) + 1) << width;
  if (isinf(value)) return sign | infinity;
  const int exponent =
      value == 0 || ilogbl(value) < 1 - bias(type) ? 1 - bias(type) : ilogbl(value);
  const uint64_t units = (uint64_t)fabsl(to_whole(ldexpl(value, width - exponent), rounding));
  const uint64_t bits = ((uint64_t)(exponent + bias(type) - 1) << width) + units;
  return sign | (bits < infinity ? bits : infinity - saturate);
}

/* The same as value_of(), but quick enough to sort with. */
static float score_value(int64_t type, uint64_t bits) {
  static float halves[65536];
  if (type == ASCREF_F16) {
    if (halves[bits] == 0) halves[bits] = (float)value_of(type, bits);
    return halves[bits];
  }
  const uint32_t wide = (uint32_t)(type == ASCREF_BF16 ? bits << 16 : bits);
  float value = 0;
  memcpy(&value, &wide, sizeof value);
  return value;
}

int compare_scores(int64_t type, uint64_t a, uint64_t b) {
  const float x = score_value(type, a);
  const float y = score_value(type, b);
  const int x_end = !isnan(x) ? 0 : signbit(x) ? -1 : 1; /* +NaN is first and -NaN is last */
  const int y_end = !isnan(y) ? 0 : signbit(y) ? -1 : 1;
  if (x_end != y_end) return x_end - y_end;
  if (x_end != 0) return x_end * ((a > b) - (a < b));
  return (x > y) - (x < y);
}
