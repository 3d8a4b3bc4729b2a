// The product of two matrices, as the cube unit gives it.
#pragma once

#include "base/types.h"

namespace ascref {

struct Matrix {
  uint8_t* data;
  size_t rows, columns, row_bytes;
};

// Floating inputs add up in float, in order along a row of `left`; int8 inputs in int32.
// `scratch` holds 4 bytes for each element of `right`.
void matmul(ascref_type type, const Matrix& acc, const Matrix& left, const Matrix& right,
            uint64_t* scratch);

}  // namespace ascref
