// Each function takes the steps of the manual's formula, in the type that the vendor's code does.
#include "ops/high_level/math_table.h"

#include <cmath>
#include <iterator>

#include "kernels/lanes/loops.h"

namespace ascref {
namespace {
namespace formula {

Values logistic(const Values& x) { return 1 / (exp_of(x * -1) + 1); }

Values sigmoid(const MathArguments& in) {
  return logistic(in.x.as(in.on_registers ? ASCREF_F32 : in.x.type())).as(in.x.type());
}

Values silu(const MathArguments& in) { return in.x / (exp_of(in.x * -1) + 1); }

Values swish(const MathArguments& in) { return in.x / (exp_of(in.x * (in.y * -1)) + 1); }

Values tanh(const MathArguments& in) {
  const Values x = in.x.as(ASCREF_F32);
  const Values e = exp_of(larger_of(smaller_of(x, x.constant(8.8F)), x.constant(-8.8F)) * 2);
  return ((e - 1) / (e + 1)).as(in.x.type());
}

Values precise_tanh(const MathArguments& in) {
  return in.x.nearest([](double x, double) { return std::tanh(x); }, in.x);
}

Values log(const MathArguments& in) { return ln_of(in.x); }

Values log2(const MathArguments& in) {
  return (ln_of(in.x.as(ASCREF_F32)) * 1.4426950408889634F).as(in.x.type());
}

Values log10(const MathArguments& in) {
  return log10_of(in.x.as(in.on_registers ? ASCREF_F32 : in.x.type())).as(in.x.type());
}

// It wraps. A negative exponent leaves nothing of any base but 1 and -1.
void integer_power(const LaneWork& work) {
  on_integers(work, [](auto base, auto exponent) {
    auto factor = static_cast<uint64_t>(+base);
    auto left = static_cast<uint64_t>(+exponent);
    if (static_cast<int64_t>(left) < 0 && factor != 1 && factor != UINT64_MAX) return uint64_t{0};
    uint64_t result = 1;
    for (; left != 0; left >>= 1, factor *= factor) result *= (left & 1) != 0 ? factor : 1;
    return result;
  });
}

Values power(const MathArguments& in) {
  if (!type_info(in.x.type()).is_float()) return in.x.apply(integer_power, in.y);
  return in.x.nearest([](double x, double y) { return std::pow(x, y); }, in.y);
}

template <ascref_rounding kRounding>
Values whole(const MathArguments& in) {
  return in.x.whole(kRounding);
}

Values frac(const MathArguments& in) { return in.x - in.x.whole(ASCREF_ROUND_TO_ZERO); }

Values sign(const MathArguments& in) {
  return in.x.nearest([](double x, double) { return x > 0 ? 1.0 : x < 0 ? -1.0 : 0.0; }, in.x);
}

Values clamp_min(const MathArguments& in) { return larger_of(in.x, in.y); }
Values clamp_max(const MathArguments& in) { return smaller_of(in.x, in.y); }
Values clamp(const MathArguments& in) { return smaller_of(larger_of(in.x, in.y), in.z); }

Values bit_xor(const MathArguments& in) {
  const Values both = in.x.apply(lane::bit_and, in.y);
  return in.x.apply(lane::bit_or, in.y).apply(lane::bit_and, both.apply(lane::bit_not, both));
}

}  // namespace formula

using namespace types;

constexpr TypesByChip kEverywhere = {kFloats, kFloats, kFloats, kFloats};
constexpr TypesByChip kNotKirin = {kFloats, kFloats, kFloats, 0};
constexpr TypesByChip kOnly950 = {kFloats, 0, 0, 0};
constexpr TypesByChip kBases = {kFloats | kBytes | kPlainInts, kFloats | I32, kFloats | I32, 0};
constexpr TypesByChip kPreciseBases = {kFloats | BF16, 0, 0, 0};
constexpr TypesByChip kSignTypes = {kFloats | I64, kFloats, kFloats, kFloats};
constexpr TypesByChip kClampTypes = {kReals, 0, 0, 0};
constexpr TypesByChip kXorTypes = {kShorts, kShorts, kShorts, 0};

// By ascref_math_function.
// clang-format off
constexpr MathRow kMathRows[] = {
    // formula                          sources  types       in place            used      advised
    {formula::sigmoid,                     1, kEverywhere,   InPlace::kHarmless, {2, 4},   {1, 1}},
    {formula::silu,                        1, kEverywhere,   InPlace::kWrong,    {0, 0},   {0, 0}},
    {formula::swish,                       2, kNotKirin,     InPlace::kWrong,    {0, 0},   {0, 0}},
    {formula::tanh,                        1, kEverywhere,   InPlace::kHarmless, {8, 4},   {4, 1}},
    {formula::precise_tanh,                1, kOnly950,      InPlace::kHarmless, {0, 0},   {4, 1}},
    {formula::log,                         1, kEverywhere,   InPlace::kHarmless, {0, 0},   {0, 0}},
    {formula::log2,                        1, kEverywhere,   InPlace::kHarmless, {4, 0},   {2, 0}},
    {formula::log10,                       1, kEverywhere,   InPlace::kHarmless, {0, 0},   {0, 0}},
    {formula::power,                       2, kBases,        InPlace::kWrong,    {28, 16}, {14, 4}},
    {formula::power,                       2, kPreciseBases, InPlace::kWrong,    {0, 0},   {14, 4}},
    {formula::whole<ASCREF_ROUND_DOWN>,    1, kEverywhere,   InPlace::kHarmless, {4, 0},   {2, 0}},
    {formula::whole<ASCREF_ROUND_UP>,      1, kNotKirin,     InPlace::kHarmless, {4, 0},   {2, 1}},
    {formula::whole<ASCREF_ROUND_EVEN>,    1, kNotKirin,     InPlace::kAllowed,  {4, 0},   {1, 0}},
    {formula::whole<ASCREF_ROUND_EVEN>,    1, kOnly950,      InPlace::kHarmless, {0, 0},   {0, 0}},
    {formula::whole<ASCREF_ROUND_TO_ZERO>, 1, kNotKirin,     InPlace::kAllowed,  {4, 0},   {2, 1}},
    {formula::frac,                        1, kNotKirin,     InPlace::kWrong,    {8, 0},   {4, 0}},
    {formula::sign,                        1, kSignTypes,    InPlace::kWrong,    {6, 12},  {3, 3}},
    {formula::clamp_min,                   2, kNotKirin,     InPlace::kHarmless, {0, 0},   {1, 1}},
    {formula::clamp_max,                   2, kNotKirin,     InPlace::kHarmless, {0, 0},   {1, 1}},
    {formula::clamp,                       3, kClampTypes,   InPlace::kHarmless, {0, 0},   {1, 1}},
    {formula::bit_xor,                     2, kXorTypes,     InPlace::kWrong,    {2, 2},   {1, 1}},
};
// clang-format on
static_assert(std::size(kMathRows) == ASCREF_MATH_XOR + 1);

}  // namespace

const MathRow* find_math_row(ascref_math_function function) {
  return static_cast<size_t>(function) < std::size(kMathRows) ? &kMathRows[function] : nullptr;
}

}  // namespace ascref
