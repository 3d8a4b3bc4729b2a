// Element arithmetic as the device does it, whatever the host's floating-point mode. Scalars are
// bits. Integers wrap, floating results round once to nearest even, and a NaN result is positive.
#pragma once

#include "ascref/half.h"
#include "base/types.h"

namespace ascref {

enum class ScalarOp { kMultiply, kAdd };

// These work front to back in repeats of kRepeatBytes, each of which reads before it writes.
inline constexpr size_t kRepeatBytes = 256;

void apply_scalar(ScalarOp op, ascref_type type, uint8_t* dst, const uint8_t* src, uint64_t scalar,
                  size_t count);
void convert(ascref_type dst_type, uint8_t* dst, ascref_type src_type, const uint8_t* src,
             ascref_rounding rounding, size_t count);

void progression(ascref_type type, uint8_t* dst, uint64_t first, uint64_t step, size_t count);

bool is_negative(ascref_type type, uint64_t bits);

// The value of a float, half or bfloat16.
float to_float(ascref_type type, uint64_t bits);

struct Matrix {
  uint8_t* data;
  size_t rows, columns, row_bytes;
};

// Floating inputs add up in float, in order along a row of `left`; int8 inputs in int32.
// `scratch` holds 4 bytes for each element of `right`.
void matmul(ascref_type type, const Matrix& acc, const Matrix& left, const Matrix& right,
            uint64_t* scratch);

}  // namespace ascref
