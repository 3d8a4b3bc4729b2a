// One element of any real type, read and rounded with integers alone. It is the slow, general way.
#pragma once

#include "kernels/lanes/work.h"

namespace ascref {

using Number = ascref_detail_number;

Number decode(ascref_type type, uint64_t bits);
uint64_t encode(ascref_type type, const Number& number, ascref_rounding rounding,
                const LaneModes& modes);

bool is_negative(ascref_type type, uint64_t bits);

// The value of a float, half or bfloat16.
float to_float(ascref_type type, uint64_t bits);

// Element `lane` of packed elements. Of two 4-bit ones, the first is in the low bits of their byte.
inline uint64_t load_lane(const TypeInfo& type, const uint8_t* elements, size_t lane) {
  if (type.bits() == 4) return elements[lane / 2] >> lane % 2 * 4 & 15;
  return load_bits(elements + lane * type.size, type.size);
}

inline void store_lane(const TypeInfo& type, uint8_t* elements, size_t lane, uint64_t bits) {
  if (type.bits() != 4) return store_bits(elements + lane * type.size, type.size, bits);
  const size_t shift = lane % 2 * 4;
  elements[lane / 2] = (elements[lane / 2] & 0xF0 >> shift) | (bits & 15) << shift;
}

}  // namespace ascref
