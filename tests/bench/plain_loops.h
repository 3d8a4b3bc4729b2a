// Elementwise work as plain loops that the compiler vectorises. Built with -O3 -march=native.
#pragma once

#include <cstddef>

// The operands do not overlap. A loop with one source ignores `y`.
using PlainLoop = void(void* dst, const void* x, const void* y, size_t count);

namespace plain {

PlainLoop add, multiply_by_3, divide, maximum, square_root, add_product, exponential, add_halves;
PlainLoop float_to_half, half_to_float, float_to_bfloat16, bfloat16_to_float;
PlainLoop float_to_int, int_to_float;

}  // namespace plain
