#include "kernels/lanes/arithmetic.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace ascref {
namespace {

using Number = ascref_detail_number;

// The caller may flush denormals, round another way or trap.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&saved_); }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

 private:
  std::fenv_t saved_{};
};

Number unpack(const TypeInfo& type, uint64_t bits) {
  if (type.is_float()) return ascref_detail_unpack(bits, type.exponent_bits, type.fraction_bits);
  const bool negative = (bits & type.sign_bit()) != 0;
  return {(negative ? 0 - bits : bits) & (2 * type.sign_bit() - 1), 0, negative ? 1 : 0, 1};
}

bool is_nan(const Number& number) { return !number.finite && number.magnitude != 0; }

uint64_t pack_float(const TypeInfo& type, const Number& number, ascref_rounding rounding) {
  if (is_nan(number)) return type.sign_bit() - 1;
  return ascref_detail_pack(number, type.exponent_bits, type.fraction_bits, rounding);
}

uint64_t from_double(const TypeInfo& type, double value) {
  return pack_float(type, ascref_detail_from_double(value), ASCREF_ROUND_EVEN);
}

uint64_t pack_saturated(const TypeInfo& type, const Number& number, ascref_rounding rounding) {
  if (type.is_float()) {
    const uint64_t bits = pack_float(type, number, rounding);
    return number.finite && (bits & ~type.sign_bit()) == type.infinity() ? bits - 1 : bits;
  }
  if (is_nan(number) || (number.finite && number.magnitude == 0)) return 0;
  const uint64_t limit = type.sign_bit() - (number.negative ? 0 : 1);
  const bool huge = !number.finite || number.exponent > __builtin_clzll(number.magnitude);
  const uint64_t magnitude =
      huge ? limit : std::min(limit, ascref_detail_round(number, 0, rounding));
  return number.negative ? 0 - magnitude : magnitude;
}

template <class Function>
void map_repeats(size_t dst_size, uint8_t* dst, size_t src_size, const uint8_t* src, size_t count,
                 const Function& function) {
  const size_t lanes = kRepeatBytes / std::max(dst_size, src_size);
  uint8_t input[kRepeatBytes];
  for (size_t first = 0; first < count; first += lanes) {
    const size_t length = std::min(lanes, count - first);
    std::memcpy(input, src + first * src_size, length * src_size);
    for (size_t i = 0; i < length; ++i) {
      store_bits(dst + (first + i) * dst_size, dst_size,
                 function(load_bits(input + i * src_size, src_size)));
    }
  }
}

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

float to_float(ascref_type type, uint64_t bits) {
  if (type == ASCREF_F16) return ascref_half_to_float(static_cast<uint16_t>(bits));
  if (type == ASCREF_BF16) return ascref_bfloat16_to_float(static_cast<uint16_t>(bits));
  return load<float>(&bits);
}

bool is_negative(ascref_type type, uint64_t bits) {
  const Number number = unpack(type_info(type), bits);
  return number.negative && (number.finite ? number.magnitude != 0 : !is_nan(number));
}

// A double holds more than twice the bits of a float, so rounding through one changes nothing.
void apply_scalar(ScalarOp op, ascref_type type, uint8_t* dst, const uint8_t* src, uint64_t scalar,
                  size_t count) {
  const TypeInfo& info = type_info(type);
  const auto apply = [op](auto a, auto b) { return op == ScalarOp::kAdd ? a + b : a * b; };
  const DefaultFloatMode mode;
  map_repeats(info.size, dst, info.size, src, count, [&](uint64_t bits) {
    if (!info.is_float()) return apply(bits, scalar);
    return from_double(info, apply(double{to_float(type, bits)}, double{to_float(type, scalar)}));
  });
}

void convert(ascref_type dst_type, uint8_t* dst, ascref_type src_type, const uint8_t* src,
             ascref_rounding rounding, size_t count) {
  const TypeInfo& to = type_info(dst_type);
  const TypeInfo& from = type_info(src_type);
  map_repeats(to.size, dst, from.size, src, count,
              [&](uint64_t bits) { return pack_saturated(to, unpack(from, bits), rounding); });
}

void progression(ascref_type type, uint8_t* dst, uint64_t first, uint64_t step, size_t count) {
  const TypeInfo& info = type_info(type);
  const DefaultFloatMode mode;
  for (size_t i = 0; i < count; ++i) {
    uint64_t bits = first + i * step;
    if (type == ASCREF_F32) {
      bits = from_double(
          info, std::fma(static_cast<float>(i), to_float(type, step), to_float(type, first)));
    } else if (type == ASCREF_F16) {
      bits =
          from_double(info, static_cast<double>(i) * to_float(type, step) + to_float(type, first));
    }
    store_bits(dst + i * info.size, info.size, bits);
  }
}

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
