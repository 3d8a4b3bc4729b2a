// Complex numbers, in the real steps that the vendor's library takes. Each step is rounded.
#include <cmath>

#include "kernels/lanes/formats.h"
#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref::lane {
namespace {

struct Complex {
  float real, imaginary;
};

// The parts of a work's numbers as floats, whether they are float or half.
class Parts {
 public:
  explicit Parts(const LaneWork& work) : work_(work), type_(part_type(work.type)) {}

  float rounded(float x) const { return to_float(type_, bits(x)); }
  Complex at(const uint8_t* numbers, size_t lane) const {
    return {to_float(type_, load_lane(type_info(type_), numbers, 2 * lane)),
            to_float(type_, load_lane(type_info(type_), numbers, 2 * lane + 1))};
  }
  void put(size_t part, float x) const { store_lane(type_info(type_), work_.dst, part, bits(x)); }

 private:
  uint64_t bits(float x) const {
    if (type_ == ASCREF_F32) return settled(x);
    return encode(type_, decode(ASCREF_F32, bits_of(x)), ASCREF_ROUND_EVEN, work_.modes);
  }

  const LaneWork& work_;
  ascref_type type_;
};

// Smith's method, which divides by the larger part of y first.
Complex quotient(const Parts& parts, Complex x, Complex y) {
  if (y.real == 0 && y.imaginary == 0) return {x.real / 0.0F, x.imaginary / 0.0F};
  const bool is_flat = std::fabs(y.real) >= std::fabs(y.imaginary);
  const float larger = is_flat ? y.real : y.imaginary;
  const float smaller = is_flat ? y.imaginary : y.real;
  const float ratio = parts.rounded(smaller / larger);
  const float scale = parts.rounded(1 / parts.rounded(larger + parts.rounded(smaller * ratio)));
  const Complex part = {parts.rounded(x.real * ratio), parts.rounded(x.imaginary * ratio)};
  const Complex sum = is_flat ? Complex{x.real + part.imaginary, x.imaginary - part.real}
                              : Complex{part.real + x.imaginary, part.imaginary - x.real};
  return {parts.rounded(sum.real) * scale, parts.rounded(sum.imaginary) * scale};
}

}  // namespace

void multiply_complex(const LaneWork& work) {
  const Parts parts(work);
  for (size_t i = 0; i < work.count; ++i) {
    const auto [a, b] = parts.at(work.a, i);
    const auto [c, d] = parts.at(work.b, i);
    parts.put(2 * i, parts.rounded(a * c) - parts.rounded(b * d));
    parts.put(2 * i + 1, parts.rounded(b * c) + parts.rounded(a * d));
  }
}

void divide_complex(const LaneWork& work) {
  const Parts parts(work);
  for (size_t i = 0; i < work.count; ++i) {
    const Complex z = quotient(parts, parts.at(work.a, i), parts.at(work.b, i));
    parts.put(2 * i, z.real);
    parts.put(2 * i + 1, z.imaginary);
  }
}

void modulus(const LaneWork& work) {
  const Parts parts(work);
  for (size_t i = 0; i < work.count; ++i) {
    const auto [a, b] = parts.at(work.a, i);
    parts.put(i, std::sqrt(parts.rounded(parts.rounded(a * a) + parts.rounded(b * b))));
  }
}

}  // namespace ascref::lane
