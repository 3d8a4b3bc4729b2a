/* The value of an element of any real type, and the element for a value. The formats of 4 and 8
 * bits are rounded by searching their values. */
#include <math.h>

#include "arithmetic.h"

lane lane_of(const model* m, int64_t type, uint64_t x, uint64_t y) {
  const lane modes = {.chip = m->chip,
                      .saturates_floats = !control_bit(m, ASCREF_CONTROL_KEEP_INFINITY),
                      .keeps_fp8_nan = control_bit(m, ASCREF_CONTROL_KEEP_FP8_NAN),
                      .saturates_integers = control_bit(m, ASCREF_CONTROL_SATURATE_INTEGERS),
                      .saturates_casts = !control_bit(m, ASCREF_CONTROL_WRAP_CASTS),
                      .scale = m->vector.has_scale ? m->vector.scale : 0x3C00};
  return step_on(modes, type, x, y);
}

static bool is_tiny_float(int64_t type) { return type >= ASCREF_FP8_E4M3; }
static int sign_of(int64_t type) { return bits_in(type) == 4 ? 8 : 128; }

/* The leading bits say how long the exponent is: a sign, and a magnitude with a hidden 1. */
static double hifloat8_size(int code) {
  if (code < 8) return code != 0 ? ldexp(1, code - 23) : 0;
  const int length = code >= 0x60 ? 4 : code >= 0x40 ? 3 : code >= 0x20 ? 2 : code >= 0x10;
  const int width = length <= 2 ? 3 : 5 - length;
  const int field = (code >> width) % (1 << length);
  const int hidden = (1 << length) / 2;
  const int exponent = length == 0 ? 0 : (field >= hidden ? -1 : 1) * (hidden + field % hidden);
  return ldexp(1 + (double)(code % (1 << width)) / (1 << width), exponent);
}

/* What a code without its sign would be worth, were none kept for infinity and NaN. */
static double tiny_size(int64_t type, int code) {
  if (type == ASCREF_HIFLOAT8) return hifloat8_size(code);
  if (type == ASCREF_FP4_E1M2) return code * 0.25;
  const int width = type == ASCREF_FP8_E4M3 ? 3 : type == ASCREF_FP8_E5M2 ? 2 : 1;
  const int bias = type == ASCREF_FP8_E4M3 ? 7 : type == ASCREF_FP8_E5M2 ? 15 : 1;
  const double fraction = (double)(code % (1 << width)) / (1 << width);
  return code >> width == 0 ? ldexp(fraction, 1 - bias)
                            : ldexp(1 + fraction, (code >> width) - bias);
}

/* The code after the largest number: an infinity, the NaN of e4m3, or none in 4 bits. */
static int code_beyond(int64_t type) {
  return type == ASCREF_FP8_E4M3   ? 0x7F
         : type == ASCREF_FP8_E5M2 ? 0x7C
         : type == ASCREF_HIFLOAT8 ? 0x6F
                                   : 8;
}

static long double tiny_value(int64_t type, int bits) {
  const int code = bits % sign_of(type);
  if (type == ASCREF_HIFLOAT8 ? bits == 0x80 : type == ASCREF_FP8_E5M2 ? code > 0x7C : code == 0x7F)
    return NAN;
  const double size = code == code_beyond(type) ? INFINITY : tiny_size(type, code);
  return code != bits ? -size : size;
}

long double lane_value(int64_t type, uint64_t bits) {
  if (is_tiny_float(type)) return tiny_value(type, (int)(bits % 256) % (2 * sign_of(type)));
  if (type == ASCREF_I4) return (int)(bits & 7) - (int)(bits & 8);
  if (type != ASCREF_F64) return value_of(type, bits);
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/* The code that is chosen from the two around the value. */
static int nearest_code(int64_t type, long double value, int64_t rounding) {
  static double sizes[ASCREF_FP4_E1M2 + 1][128];
  double* size = sizes[type];
  const int codes = type == ASCREF_HIFLOAT8 ? 128 : code_beyond(type) + 1;
  for (int code = codes - 1; size[1] == 0; --code) size[code] = tiny_size(type, code);
  const long double x = fabsl(value);
  int below = 0;
  int above = code_beyond(type);
  for (int code = 0; code < codes; ++code) {
    if (size[code] <= x && size[code] > size[below]) below = code;
    if (size[code] >= x && size[code] < size[above]) above = code;
  }
  if (below == above) return below;
  const long double share = (x - size[below]) / (size[above] - size[below]);
  const int whole = below % 2;
  return fabsl(to_whole(copysignl(whole + share, value), rounding)) > whole ? above : below;
}

static uint64_t tiny_bits(lane l, long double value) {
  const int64_t type = l.dst_type;
  const bool saturates = l.saturates_floats || bits_in(type) == 4;
  if (isnan(value) && type == ASCREF_HIFLOAT8) return saturates ? 0 : 0x80;
  if (isnan(value)) return bits_in(type) == 4 || (saturates && !l.keeps_fp8_nan) ? 0 : 0x7F;
  int code = nearest_code(type, value, l.rounding);
  if (code == code_beyond(type) && saturates) --code;
  const bool has_sign = type == ASCREF_HIFLOAT8 ? code != 0 : code != 0x7F;
  return has_sign && signbit(value) ? code + sign_of(type) : code;
}

static uint64_t integer_bits(lane l, long double value) {
  if (isnan(value)) return 0;
  const uint64_t top = (uint64_t)1 << (bits_in(l.dst_type) - 1);
  const long double least = fminl(0, lane_value(l.dst_type, top));
  const long double most = least + 2 * (long double)top - 1;
  if (isfinite(value)) value = to_whole(value, l.rounding);
  if (l.saturates_casts || isinf(value)) value = fmaxl(least, fminl(most, value));
  const uint64_t size = (uint64_t)fmodl(fabsl(value), 0x1p64L);
  return value < 0 ? 0 - size : size;
}

/* Only integers become doubles, so nothing overflows. */
static uint64_t double_bits(long double value, int64_t rounding) {
  const int shift = value != 0 ? 52 - ilogbl(value) : 0;
  const double rounded = (double)ldexpl(to_whole(ldexpl(value, shift), rounding), -shift);
  uint64_t bits = 0;
  memcpy(&bits, &rounded, sizeof bits);
  return bits;
}

uint64_t lane_bits(lane l, long double value) {
  if (is_tiny_float(l.dst_type)) return tiny_bits(l, value);
  if (l.dst_type == ASCREF_F64) return double_bits(value, l.rounding);
  if (!is_float(l.dst_type)) return integer_bits(l, value);
  const bool saturates = l.saturates_floats && l.dst_type != ASCREF_F32;
  if (saturates && !isfinite(value)) value = isnan(value) ? 0 : copysignl(0x1p200L, value);
  const bool rounds_inwards = l.rounding == ASCREF_ROUND_TO_ZERO ||
                              l.rounding == ASCREF_ROUND_ODD ||
                              l.rounding == (value < 0 ? ASCREF_ROUND_UP : ASCREF_ROUND_DOWN);
  if (isfinite(value)) value = fmaxl(-0x1p200L, fminl(0x1p200L, value));
  return bits_from(l.dst_type, value, l.rounding, saturates || rounds_inwards);
}

uint64_t converted(lane l, int64_t to, int64_t from, uint64_t bits) {
  l.dst_type = to;
  return to == from ? bits : lane_bits(l, lane_value(from, bits));
}

uint64_t flushed(int64_t type, uint64_t bits) {
  const uint64_t sign = type == ASCREF_F32 ? 0x80000000 : 0x8000;
  return bits % sign < (type == ASCREF_F32 ? 1U << 23 : 1U << 10) ? bits & sign : bits;
}
