#include "kernels/lanes/formats.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace ascref {
namespace {

constexpr Number kNan = {1, 0, 0, 0};

bool is_nan(const Number& number) { return !number.finite && number.magnitude != 0; }
int top_exponent(const Number& number) {
  return number.exponent + 63 - __builtin_clzll(number.magnitude);
}

// The codes of a format's magnitudes. Without an infinity, overflow gives its NaN, or else its
// limit.
struct Codes {
  int bias;
  uint64_t largest, overflow, nan;
};

Codes codes_of(ascref_type type) {
  const TypeInfo& info = type_info(type);
  switch (type) {
    case ASCREF_FP4_E2M1:
    case ASCREF_FP4_E1M2: return {1, 7, 7, 0};
    case ASCREF_FP8_E4M3: return {7, 0x7E, 0x7F, 0x7F};
    case ASCREF_HIFLOAT8: return {0, 0x6E, 0x6F, 0x80};
    default:
      return {(1 << (info.exponent_bits - 1)) - 1, info.infinity() - 1, info.infinity(),
              info.sign_bit() - 1};
  }
}

// A hifloat8 starts with a prefix that says how many bits its exponent has. The exponent is a sign
// and a magnitude whose leading 1 is left out. Below 2^-15 there are only powers of two.
struct Taper {
  uint64_t prefix;
  int exponent_bits, fraction_bits;
};
constexpr Taper kTapers[] = {{0x08, 0, 3}, {0x10, 1, 3}, {0x20, 2, 3}, {0x40, 3, 2}, {0x60, 4, 1}};

Number decode_hifloat8(uint64_t code, int negative) {
  if (code < kTapers[0].prefix) return {code != 0, static_cast<int>(code) - 23, negative, 1};
  const Taper& taper = *std::find_if(std::rbegin(kTapers), std::rend(kTapers),
                                     [&](const Taper& each) { return code >= each.prefix; });
  const int field = static_cast<int>((code - taper.prefix) >> taper.fraction_bits);
  const int top = (1 << taper.exponent_bits) / 2;
  const int exponent = (field & top) != 0 ? -field : field + top;
  const uint64_t hidden = uint64_t{1} << taper.fraction_bits;
  return {hidden + code % hidden, exponent - taper.fraction_bits, negative, 1};
}

Taper taper_for(int exponent) {
  if (exponent < -15) return {0, 0, 0};
  return kTapers[exponent == 0 ? 0 : 32 - __builtin_clz(std::min(std::abs(exponent), 15))];
}

// The code of a magnitude, or UINT64_MAX if it is too large.
uint64_t round_to_hifloat8(const Number& number, ascref_rounding rounding) {
  const int top = std::max(top_exponent(number), -22);
  const int unit = top - taper_for(top).fraction_bits;
  const Number rounded = {ascref_detail_round(number, unit, rounding), unit, 0, 1};
  if (rounded.magnitude == 0) return 0;
  const int exponent = top_exponent(rounded);
  if (exponent < -15) return exponent + 23;
  const Taper taper = taper_for(exponent);
  const uint64_t fraction = exponent == top ? rounded.magnitude % (1U << taper.fraction_bits) : 0;
  if (exponent + static_cast<int>(fraction != 0) > 15) return UINT64_MAX;
  const uint64_t field = exponent < 0 ? -exponent : exponent - (1 << taper.exponent_bits) / 2;
  return taper.prefix + (field << taper.fraction_bits) + fraction;
}

uint64_t round_to_binary(const TypeInfo& info, const Codes& codes, const Number& number,
                         ascref_rounding rounding) {
  const int least_unit = 1 - codes.bias - info.fraction_bits;
  const int unit = std::max(top_exponent(number) - info.fraction_bits, least_unit);
  // The hidden bit, and a carry out of the fraction, both add to the exponent field.
  const uint64_t code = (static_cast<uint64_t>(unit - least_unit) << info.fraction_bits) +
                        ascref_detail_round(number, unit, rounding);
  return code <= codes.largest ? code : UINT64_MAX;
}

uint64_t encode_float(ascref_type type, const Number& number, ascref_rounding rounding,
                      const LaneModes& modes) {
  const TypeInfo& info = type_info(type);
  const Codes codes = codes_of(type);
  const bool saturates = modes.saturates_floats && info.size < 4;
  const bool keeps_nan =
      modes.keeps_fp8_nan && (type == ASCREF_FP8_E4M3 || type == ASCREF_FP8_E5M2);
  if (is_nan(number)) return saturates && !keeps_nan ? 0 : codes.nan;
  uint64_t code = !number.finite            ? UINT64_MAX
                  : number.magnitude == 0   ? 0
                  : type == ASCREF_HIFLOAT8 ? round_to_hifloat8(number, rounding)
                                            : round_to_binary(info, codes, number, rounding);
  if (code == UINT64_MAX) {
    const bool inwards = rounding == ASCREF_ROUND_TO_ZERO || rounding == ASCREF_ROUND_ODD ||
                         rounding == (number.negative ? ASCREF_ROUND_UP : ASCREF_ROUND_DOWN);
    code = saturates || (number.finite && inwards) ? codes.largest : codes.overflow;
  }
  // A NaN has no sign, and hifloat8 has one zero.
  const bool has_sign = type == ASCREF_HIFLOAT8 ? code != 0 : code != codes.nan || code == 0;
  return number.negative && has_sign ? code | info.sign_bit() : code;
}

uint64_t encode_integer(const TypeInfo& info, const Number& number, ascref_rounding rounding,
                        bool saturates) {
  if (is_nan(number) || (number.finite && number.magnitude == 0)) return 0;
  const uint64_t limit = info.is_signed    ? info.sign_bit() - (number.negative ? 0 : 1)
                         : number.negative ? 0
                                           : 2 * info.sign_bit() - 1;
  uint64_t magnitude = limit;
  if (number.finite && !saturates) {
    magnitude = number.exponent < 64 ? ascref_detail_round(number, 0, rounding) : 0;
  } else if (number.finite && top_exponent(number) < 64) {
    magnitude = std::min(limit, ascref_detail_round(number, 0, rounding));
  }
  return number.negative ? 0 - magnitude : magnitude;
}

}  // namespace

Number decode(ascref_type type, uint64_t bits) {
  const TypeInfo& info = type_info(type);
  const int negative = info.is_signed && (bits & info.sign_bit()) != 0 ? 1 : 0;
  if (!info.is_float())
    return {(negative ? 0 - bits : bits) & (2 * info.sign_bit() - 1), 0, negative, 1};
  const Codes codes = codes_of(type);
  const uint64_t code = bits & (info.sign_bit() - 1);
  if (type == ASCREF_HIFLOAT8) {
    if (code == 0 && negative) return kNan;
    return code == codes.overflow ? Number{0, 0, negative, 0} : decode_hifloat8(code, negative);
  }
  if (code > codes.largest)
    return code == codes.overflow && code != codes.nan ? Number{0, 0, negative, 0} : kNan;
  const int field = static_cast<int>(code >> info.fraction_bits);
  const uint64_t hidden = uint64_t{1} << info.fraction_bits;
  return {code % hidden + (field != 0 ? hidden : 0),
          std::max(field, 1) - codes.bias - info.fraction_bits, negative, 1};
}

uint64_t encode(ascref_type type, const Number& number, ascref_rounding rounding,
                const LaneModes& modes) {
  const TypeInfo& info = type_info(type);
  return info.is_float() ? encode_float(type, number, rounding, modes)
                         : encode_integer(info, number, rounding, modes.saturates_casts);
}

bool is_negative(ascref_type type, uint64_t bits) {
  const Number number = decode(type, bits);
  return number.negative && (!number.finite || number.magnitude != 0);
}

float to_float(ascref_type type, uint64_t bits) {
  if (type == ASCREF_F16) return ascref_half_to_float(static_cast<uint16_t>(bits));
  if (type == ASCREF_BF16) return ascref_bfloat16_to_float(static_cast<uint16_t>(bits));
  return load<float>(&bits);
}

}  // namespace ascref
