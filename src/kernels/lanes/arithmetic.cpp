// Sums, products, extremes and signs, for integers and floating types.
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref::lane {
namespace {

using avx2::Step;

bool is_complex(const LaneWork& work) { return part_type(work.type) != work.type; }
bool is_float(const LaneWork& work) { return type_info(work.type).is_float(); }

// Unsigned arithmetic wraps.
template <class T>
constexpr auto wrapping(T x) {
  return static_cast<std::make_unsigned_t<decltype(+x)>>(+x);
}

template <class T>
constexpr bool is_below_zero(T x) {
  return std::is_signed_v<T> && x >> (8 * sizeof x - 1) != 0;
}

// Wide enough for any sum of two integers, and for any product that does not overflow them.
__extension__ using Wide = __int128;

[[gnu::noinline]] void saturating(const LaneWork& work, Wide (*function)(Wide, Wide)) {
  on_integers(work, [function](auto x, auto y) {
    using Limits = std::numeric_limits<decltype(x)>;
    return std::clamp<Wide>(function(x, y), Limits::min(), Limits::max());
  });
}

}  // namespace

void add(const LaneWork& work) {
  if (is_float(work))
    return on_floats(Step::kAdd, work.parts(), [](float x, float y) { return x + y; });
  if (work.modes.saturates_integers) return saturating(work, [](Wide x, Wide y) { return x + y; });
  on_integers(work, [](auto x, auto y) { return wrapping(x) + wrapping(y); });
}

void subtract(const LaneWork& work) {
  if (is_float(work))
    return on_floats(Step::kSubtract, work.parts(), [](float x, float y) { return x - y; });
  if (work.modes.saturates_integers) return saturating(work, [](Wide x, Wide y) { return x - y; });
  on_integers(work, [](auto x, auto y) { return wrapping(x) - wrapping(y); });
}

void multiply(const LaneWork& work) {
  if (is_complex(work)) return multiply_complex(work);
  if (is_float(work))
    return on_floats(Step::kMultiply, work, [](float x, float y) { return x * y; });
  if (work.modes.saturates_integers) {
    return saturating(work, [](Wide x, Wide y) {
      Wide product = 0;
      return __builtin_mul_overflow(x, y, &product) ? Wide{UINT64_MAX} : product;
    });
  }
  on_integers(work, [](auto x, auto y) { return wrapping(x) * wrapping(y); });
}

void multiply_high(const LaneWork& work) {
  if (work.type == ASCREF_I32) {
    return map_lanes<int32_t>(
        work, [](int32_t x, int32_t y) { return static_cast<int32_t>(int64_t{x} * y >> 32); });
  }
  map_lanes<uint32_t>(
      work, [](uint32_t x, uint32_t y) { return static_cast<uint32_t>(uint64_t{x} * y >> 32); });
}

// An integer divided by 0 has every bit set.
void divide(const LaneWork& work) {
  if (is_complex(work)) return divide_complex(work);
  if (is_float(work)) return on_floats(Step::kDivide, work, [](float x, float y) { return x / y; });
  on_integers(work, [](auto x, auto y) -> uint64_t {
    if (y == 0) return UINT64_MAX;
    return is_below_zero(y) && y + 1 == 0 ? 0 - wrapping(x) : wrapping(x / y);
  });
}

// A NaN wins, and +0 is above -0. Equal numbers differ in no bit but the sign of zero.
void maximum(const LaneWork& work) {
  if (!is_float(work)) return on_integers(work, [](auto x, auto y) { return x > y ? x : y; });
  on_floats(work, [](float x, float y) {
    const uint32_t larger = bits_of(x > y ? x : y) & bits_of(y > x ? y : x);
    return float_of(larger | (std::isunordered(x, y) ? kFloatNan : 0));
  });
}

void minimum(const LaneWork& work) {
  if (!is_float(work)) return on_integers(work, [](auto x, auto y) { return x < y ? x : y; });
  on_floats(work, [](float x, float y) {
    return float_of(bits_of(x < y ? x : y) | bits_of(y < x ? y : x));
  });
}

void absolute(const LaneWork& work) {
  if (is_complex(work)) return modulus(work);
  if (is_float(work)) return on_floats(work, [](float x) { return std::fabs(x); });
  on_integers(work,
              [](auto x, auto /*y*/) { return is_below_zero(x) ? 0 - wrapping(x) : wrapping(x); });
}

void negate(const LaneWork& work) {
  if (is_float(work)) return on_floats(work, [](float x) { return -x; });
  on_integers(work, [](auto x, auto /*y*/) { return 0 - wrapping(x); });
}

void relu(const LaneWork& work) {
  if (is_float(work)) return on_floats(work, [](float x) { return x <= 0 ? 0 : x; });
  on_integers(work, [](auto x, auto /*y*/) { return is_below_zero(x) ? 0 : x; });
}

// The sign bit decides, so -0 is multiplied and +0 is not.
void leaky_relu(const LaneWork& work) {
  on_floats(work, [](float x, float slope) {
    const auto negative = static_cast<uint32_t>(static_cast<int32_t>(bits_of(x)) >> 31);
    return float_of((bits_of(x * slope) & negative) | (bits_of(x) & ~negative));
  });
}

}  // namespace ascref::lane
