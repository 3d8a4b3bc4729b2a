// The lane functions: element arithmetic as the device does it. Each floating step rounds once, to
// nearest even, and a NaN result is positive with all other bits set.
#pragma once

#include "kernels/lanes/work.h"

namespace ascref::lane {

// arithmetic.cpp
void add(const LaneWork& work);
void subtract(const LaneWork& work);
void multiply(const LaneWork& work);
void multiply_high(const LaneWork& work);  // the upper half of the product of 32-bit integers
void divide(const LaneWork& work);
void maximum(const LaneWork& work);
void minimum(const LaneWork& work);
void absolute(const LaneWork& work);
void negate(const LaneWork& work);
void relu(const LaneWork& work);
void leaky_relu(const LaneWork& work);  // b is the slope

// complex.cpp
void multiply_complex(const LaneWork& work);
void divide_complex(const LaneWork& work);
void modulus(const LaneWork& work);

// elementary.cpp: the correctly rounded result
void exponential(const LaneWork& work);
void logarithm(const LaneWork& work);
void binary_logarithm(const LaneWork& work);
void decimal_logarithm(const LaneWork& work);
void reciprocal(const LaneWork& work);
void square_root(const LaneWork& work);
void inverse_root(const LaneWork& work);
void multiply_add(const LaneWork& whole, const uint8_t* addends);  // fused if the modes say so
// Runs `function` with subnormal sources and results taken as zero.
void flush_subnormals(LaneFunction function, const LaneWork& whole);

// bits.cpp
void copy(const LaneWork& work);
void bit_not(const LaneWork& work);
void bit_and(const LaneWork& work);
void bit_or(const LaneWork& work);
void bit_xor(const LaneWork& work);
void shift_left(const LaneWork& work);
void shift_right(const LaneWork& work);
void shift_right_round(const LaneWork& work);

// convert.cpp
void convert(const LaneWork& work);      // to the nearest value that the rounding allows
void round_whole(const LaneWork& work);  // to a whole number of the same floating type

// compound.cpp: several steps, each rounded
void cast(const LaneWork& work);  // convert, round_whole, or int32 to half by DEQSCALE
void dequantize(
    const LaneWork& work);  // b holds 16 values of DEQSCALE, which the lanes cycle through
void add_negated(const LaneWork& work);  // of the first element of b
void add_relu(const LaneWork& work);
void subtract_relu(const LaneWork& work);
void add_deq_relu(const LaneWork& work);
void multiply_cast(const LaneWork& work);
void multiply_round(const LaneWork& work);  // the same, with ties away from zero
void add_product(const LaneWork& work);     // a * b + dst
void scale_add(const LaneWork& work);       // a * dst + b
void scale_add_relu(const LaneWork& work);
void absolute_difference(const LaneWork& work);
void exponential_difference(const LaneWork& work);

// Whether `function` takes more than kChunkLanes of these types, since it needs no room of its own.
bool takes_any_count(LaneFunction function, const LaneWork& work);

}  // namespace ascref::lane
