// Exponentials, logarithms, roots and fused products, each correctly rounded.
#include <cmath>

#include "kernels/lanes/avx2.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref::lane {
namespace {

// The float towards zero, with its lowest bit set if that lost anything. Rounding it again to a
// narrower type gives what rounding `exact` would.
float round_to_odd(double exact) {
  const auto nearest = static_cast<float>(exact);
  if (nearest == exact || std::isnan(exact)) return nearest;
  return float_of((bits_of(nearest) - (std::fabs(nearest) > std::fabs(exact) ? 1 : 0)) | 1);
}

// The C library's doubles are right to an ulp. That settles all but a few floats in a billion,
// which lie next to a tie.
template <class Function>
void correctly_rounded(const LaneWork& work, Function function) {
  const bool is_narrow = work.type != ASCREF_F32;
  AsFloats floats(work);
  const LaneWork& wide = floats.work();
  for (size_t i = 0; i < wide.count; ++i) {
    const auto x = load<float>(wide.a + i * sizeof(float));
    const double near = function(double{x});
    auto result = static_cast<float>(near * (1 - 0x1p-50));
    if (is_narrow) {
      result = round_to_odd(near);
    } else if (result != static_cast<float>(near * (1 + 0x1p-50)) && !std::isnan(result)) {
      const DefaultFloatEnvironment environment;
      const volatile auto nearer = static_cast<float>(function(static_cast<long double>(x)));
      result = nearer;
    }
    store(wide.dst + i * sizeof(float), settled(result));
  }
  floats.finish();
}

// The product of two narrow numbers is exact in a double, and the error of the sum can be found.
float fused_to_odd(double x, double y, double z) {
  const double product = x * y;
  const double sum = product + z;
  const double share = sum - product;
  const double error = (product - (sum - share)) + (z - share);
  const bool is_exact = error == 0 || !std::isfinite(sum);
  return round_to_odd(
      is_exact || static_cast<float>(sum) != sum ? sum : std::nextafter(sum, error * HUGE_VAL));
}

template <class Bits>
void flush(const LaneWork& work) {
  const TypeInfo& type = type_info(work.type);
  const auto exponent = static_cast<Bits>(type.infinity());
  const auto sign = static_cast<Bits>(type.sign_bit());
  map_lanes_quickly<Bits>(work, [=](Bits x) -> Bits { return (x & exponent) != 0 ? x : x & sign; });
}

}  // namespace

void exponential(const LaneWork& work) {
  correctly_rounded(work, [](auto x) { return std::exp(x); });
}

void logarithm(const LaneWork& work) {
  correctly_rounded(work, [](auto x) { return std::log(x); });
}

void binary_logarithm(const LaneWork& work) {
  correctly_rounded(work, [](auto x) { return std::log2(x); });
}

void decimal_logarithm(const LaneWork& work) {
  correctly_rounded(work, [](auto x) { return std::log10(x); });
}

void inverse_root(const LaneWork& work) {
  correctly_rounded(work, [](auto x) { return 1 / std::sqrt(x); });
}

void square_root(const LaneWork& work) {
  on_floats(avx2::Step::kRoot, work, [](float x) { return std::sqrt(x); });
}

void reciprocal(const LaneWork& work) {
  if (type_info(work.type).is_float()) return on_floats(work, [](float x) { return 1 / x; });
  Chunk ones;
  for (size_t i = 0; i < work.count; ++i) store<uint64_t>(ones.bytes + 8 * i, 1);
  divide(work.step(work.type, work.dst, ones.bytes, work.a));
}

void multiply_add(const LaneWork& whole, const uint8_t* addends) {
  const size_t done = avx2::compute(
      whole.modes.fuses_products ? avx2::Step::kFusedMultiplyAdd : avx2::Step::kMultiplyAdd, whole,
      addends);
  if (done == whole.count) return;
  const LaneWork work = whole.after(done);
  addends += done * sizeof(float);
  if (!work.modes.fuses_products || !type_info(work.type).is_float()) {
    Chunk products;
    multiply(work.step(work.type, products.bytes, work.a, work.b));
    return add(work.step(work.type, work.dst, products.bytes, addends));
  }
  const bool is_narrow = work.type != ASCREF_F32;
  Chunk widened;
  if (is_narrow) convert(work.conversion(ASCREF_F32, widened.bytes, work.type, addends));
  const uint8_t* c = is_narrow ? widened.bytes : addends;
  AsFloats floats(work);
  const LaneWork& wide = floats.work();
  for (size_t i = 0; i < wide.count; ++i) {
    const auto x = load<float>(wide.a + 4 * i);
    const auto y = load<float>(wide.b + 4 * i);
    const auto z = load<float>(c + 4 * i);
    store(wide.dst + 4 * i, settled(is_narrow ? fused_to_odd(x, y, z) : std::fma(x, y, z)));
  }
  floats.finish();
}

void flush_subnormals(LaneFunction function, const LaneWork& whole) {
  const size_t done = function == divide        ? avx2::compute(avx2::Step::kFlushingDivide, whole)
                      : function == square_root ? avx2::compute(avx2::Step::kFlushingRoot, whole)
                                                : 0;
  if (done == whole.count) return;
  const LaneWork work = whole.after(done);
  const auto flush_lanes = work.type == ASCREF_F32 ? flush<uint32_t> : flush<uint16_t>;
  Chunk a;
  Chunk b;
  flush_lanes(work.step(work.type, a.bytes, work.a));
  if (work.b != work.a) flush_lanes(work.step(work.type, b.bytes, work.b));
  function(work.step(work.type, work.dst, a.bytes, work.b != work.a ? b.bytes : a.bytes));
  flush_lanes(work.step(work.type, work.dst, work.dst));
}

}  // namespace ascref::lane
