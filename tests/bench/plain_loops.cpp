#include "plain_loops.h"

#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __F16C__
#include <immintrin.h>
#endif

namespace {

template <class To, class From, class Function>
void loop(void* dst, const void* x, const void* y, size_t count, Function function) {
  To* __restrict out = static_cast<To*>(dst);
  const From* __restrict a = static_cast<const From*>(x);
  const From* __restrict b = static_cast<const From*>(y);
  for (size_t i = 0; i < count; ++i) out[i] = function(a[i], b[i], out[i]);
}

template <class To, class From>
To same_bits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// Compilers do not vectorise conversions of half on x86, so those loops take eight at a time.
#ifdef __F16C__
constexpr size_t kLanes = 8;
struct Halves {
  __m128i lanes;
};
struct Floats {
  __m256 lanes;
};
Floats widen(Halves x) { return {_mm256_cvtph_ps(x.lanes)}; }
Halves narrow(Floats x) { return {_mm256_cvtps_ph(x.lanes, _MM_FROUND_TO_NEAREST_INT)}; }
#else
constexpr size_t kLanes = 1;
using Halves = _Float16;
struct Floats {
  float lanes;
};
Floats widen(Halves x) { return {x}; }
Halves narrow(Floats x) { return static_cast<Halves>(x.lanes); }
#endif

}  // namespace

// `result` is an expression in a, b and old, the lanes of the sources and of dst.
#define PLAIN_LOOP(name, To, From, lanes, result)                                         \
  void plain::name(void* dst, const void* x, const void* y, size_t count) {               \
    loop<To, From>(                                                                       \
        dst, x, y, count / (lanes),                                                       \
        [](From a, [[maybe_unused]] From b, [[maybe_unused]] To old) { return result; }); \
  }

PLAIN_LOOP(add, float, float, 1, a + b)
PLAIN_LOOP(multiply_by_3, float, float, 1, 3 * a)
PLAIN_LOOP(divide, float, float, 1, a / b)
PLAIN_LOOP(maximum, float, float, 1, a > b ? a : b)
PLAIN_LOOP(square_root, float, float, 1, std::sqrt(a))
PLAIN_LOOP(add_product, float, float, 1, old + a * b)
PLAIN_LOOP(exponential, float, float, 1, std::exp(a))
PLAIN_LOOP(add_halves, Halves, Halves, kLanes, narrow({widen(a).lanes + widen(b).lanes}))
PLAIN_LOOP(float_to_half, Halves, Floats, kLanes, narrow(a))
PLAIN_LOOP(half_to_float, Floats, Halves, kLanes, widen(a))
PLAIN_LOOP(float_to_bfloat16, uint16_t, uint32_t, 1, (a + 0x7FFF + (a >> 16 & 1)) >> 16)
PLAIN_LOOP(bfloat16_to_float, float, uint16_t, 1, same_bits<float>(uint32_t{a} << 16))
PLAIN_LOOP(float_to_int, int32_t, float, 1, static_cast<int32_t>(a))
PLAIN_LOOP(int_to_float, float, int32_t, 1, static_cast<float>(a))
