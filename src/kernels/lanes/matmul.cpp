#include "kernels/lanes/matmul.h"

#include <cmath>

#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/formats.h"

namespace ascref {
namespace {

template <class Sum, class Widen>
void multiply(const Matrix& acc, const Matrix& left, const Matrix& right, size_t size,
              uint8_t* wide_right, const Widen& widen) {
  const auto element = [&](const Matrix& matrix, size_t row, size_t column) -> Sum {
    return widen(load_bits(matrix.data + row * matrix.row_bytes + column * size, size));
  };
  const size_t columns = right.columns;
  for (size_t k = 0; k < right.rows; ++k) {
    for (size_t j = 0; j < columns; ++j)
      store(wide_right + 4 * (k * columns + j), element(right, k, j));
  }
  for (size_t i = 0; i < left.rows; ++i) {
    uint8_t* sums = acc.data + i * acc.row_bytes;
    std::memset(sums, 0, 4 * columns);
    for (size_t k = 0; k < left.columns; ++k) {
      const Sum factor = element(left, i, k);
      for (size_t j = 0; j < columns; ++j) {
        store<Sum>(sums + 4 * j, load<Sum>(sums + 4 * j) +
                                     factor * load<Sum>(wide_right + 4 * (k * columns + j)));
      }
    }
  }
}

}  // namespace

void matmul(ascref_type type, const Matrix& acc, const Matrix& left, const Matrix& right,
            uint64_t* scratch) {
  auto* wide_right = reinterpret_cast<uint8_t*>(scratch);
  if (type == ASCREF_I8) {
    return multiply<uint32_t>(acc, left, right, 1, wide_right, [](uint64_t bits) {
      return static_cast<uint32_t>((bits ^ 0x80) - 0x80);
    });
  }
  const DefaultFloatMode mode;
  multiply<float>(acc, left, right, type_info(type).size, wide_right,
                  [type](uint64_t bits) { return to_float(type, bits); });
  // Hosts differ in the NaN that they make.
  for (size_t i = 0; i < left.rows; ++i) {
    for (size_t j = 0; j < right.columns; ++j) {
      uint8_t* sum = acc.data + i * acc.row_bytes + 4 * j;
      if (std::isnan(load<float>(sum))) store<uint32_t>(sum, INT32_MAX);
    }
  }
}

}  // namespace ascref
