// Conversions. The common ones are loops to or from float or int32; formats.h does the rest.
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/lanes/avx2.h"
#include "kernels/lanes/formats.h"
#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref {
namespace {

bool is_integer(ascref_type type) { return type >= ASCREF_I8 && type <= ASCREF_U64; }
bool is_to_even(const LaneWork& work) { return work.rounding <= ASCREF_ROUND_EVEN; }

void convert_slowly(const LaneWork& work) {
  const TypeInfo& from = type_info(work.type);
  const TypeInfo& to = type_info(work.dst_type);
  for (size_t i = 0; i < work.count; ++i) {
    const Number number = decode(work.type, load_lane(from, work.a, i));
    store_lane(to, work.dst, i, encode(work.dst_type, number, work.rounding, work.modes));
  }
}

// Integers

template <class To, class From>
void resize(const LaneWork& work) {
  using Limits = std::numeric_limits<From>;
  constexpr From kLeast = std::max<int64_t>(Limits::min(), std::numeric_limits<To>::min());
  constexpr From kMost = std::min<uint64_t>(Limits::max(), std::numeric_limits<To>::max());
  const From least = work.modes.saturates_casts ? kLeast : Limits::min();
  const From most = work.modes.saturates_casts ? kMost : Limits::max();
  map_lanes_quickly<From>(work, [=](From x) {
    if (kLeast != Limits::min()) x = x < least ? least : x;
    if (kMost != Limits::max()) x = x > most ? most : x;
    return static_cast<To>(x);
  });
}

void from_int32(const LaneWork& work) {
  with_integer(work.dst_type, [&](auto zero) { resize<decltype(zero), int32_t>(work); });
}

void to_int32(const LaneWork& work) {
  with_integer(work.type, [&](auto zero) { resize<int32_t, decltype(zero)>(work); });
}

void convert_integers(const LaneWork& work) {
  if (work.type == ASCREF_I32) return from_int32(work);
  if (work.dst_type == ASCREF_I32) return to_int32(work);
  if (type_info(work.type).size >= 4 && type_info(work.dst_type).size >= 4)
    return convert_slowly(work);
  Chunk words;
  to_int32(work.conversion(ASCREF_I32, words.bytes, work.type, work.a));
  from_int32(work.conversion(work.dst_type, work.dst, ASCREF_I32, words.bytes));
}

// To float

void half_to_float(const LaneWork& work) {
  map_lanes<uint16_t>(work.after(avx2::half_to_float(work)), [](uint16_t bits) {
    const uint32_t size = bits & 0x7FFFU;
    const uint32_t finite = bits_of(float_of(size << 13) * 0x1p112F);
    const uint32_t sign = (bits & 0x8000U) << 16;
    return size > 0x7C00 ? kFloatNan : sign | finite | (size == 0x7C00 ? 0x7F800000 : 0);
  });
}

template <class From>
void integer_to_float(const LaneWork& work) {
  map_lanes_quickly<From>(work, [](From x) { return static_cast<float>(x); });
}

// Whether a float holds each of these integers exactly.
template <class Unsigned>
bool fits_float(const LaneWork& work) {
  Unsigned all = 0;
  for (size_t i = 0; i < work.count; ++i)
    all |= load<Unsigned>(work.a + i * sizeof all) + (1 << 24);
  return all < 1 << 25;
}

// Null if the float would have to be rounded in a way that the processor does not.
LaneFunction loop_to_float(const LaneWork& work) {
  const bool rounds_once = work.dst_type == ASCREF_F32 && is_to_even(work);
  switch (work.type) {
    case ASCREF_F16: return half_to_float;
    case ASCREF_BF16:
      return [](const LaneWork& bfloats) {
        map_lanes_quickly<uint16_t>(
            bfloats.after(avx2::compute(avx2::Step::kConvert, bfloats)),
            [](uint16_t bits) { return settled(float_of(uint32_t{bits} << 16)); });
      };
    case ASCREF_I8: return integer_to_float<int8_t>;
    case ASCREF_U8: return integer_to_float<uint8_t>;
    case ASCREF_I16: return integer_to_float<int16_t>;
    case ASCREF_I32:
      return rounds_once || fits_float<uint32_t>(work) ? integer_to_float<int32_t> : nullptr;
    case ASCREF_I64:
      return rounds_once || fits_float<uint64_t>(work) ? integer_to_float<int64_t> : nullptr;
    default: return nullptr;
  }
}

// From float

void float_to_half(const LaneWork& work) {
  const LaneWork rest = work.after(avx2::float_to_half(work));
  if (!is_to_even(work)) return convert_slowly(rest);
  const uint32_t most = work.modes.saturates_floats ? 0x7BFF : 0x7C00;
  const uint32_t nan = work.modes.saturates_floats ? 0 : 0x7FFF;
  map_lanes<uint32_t>(rest, [=](uint32_t bits) -> uint16_t {
    const uint32_t size = bits & INT32_MAX;
    // Beside 0.5, the last bit of a float is worth as much as that of a subnormal half.
    const uint32_t subnormal = bits_of(float_of(size) + 0.5F) - bits_of(0.5F);
    const uint32_t normal = (size - (112U << 23) + 0xFFF + (size >> 13 & 1)) >> 13;
    const uint32_t code = size < 113U << 23 ? subnormal : std::min(normal, most);
    return size > 0x7F800000 ? nan : (bits >> 16 & 0x8000) | code;
  });
}

// What is added to the 16 bits that are dropped decides whether they carry.
void float_to_bfloat16(const LaneWork& all) {
  const LaneWork work = all.after(avx2::compute(avx2::Step::kConvert, all));
  const uint32_t even = is_to_even(work) ? 1 : 0;
  const uint32_t nearest = work.rounding == ASCREF_ROUND_AWAY ? 0x8000 : even * 0x7FFF;
  const uint32_t positive = work.rounding == ASCREF_ROUND_UP ? 0xFFFF : nearest;
  const uint32_t negative = work.rounding == ASCREF_ROUND_DOWN ? 0xFFFF : nearest;
  if (positive == negative && !work.modes.saturates_floats) {
    return map_lanes_quickly<float>(work, [=](float x) -> uint16_t {
      const uint32_t bits = bits_of(x);
      return (std::isnan(x) ? kFloatNan : bits + nearest + (bits >> 16 & even)) >> 16;
    });
  }
  const uint32_t most = work.modes.saturates_floats ? 0x7F7FFFFF : 0x7F80FFFF;
  const uint32_t nan = work.modes.saturates_floats ? 0 : kFloatNan;
  map_lanes_quickly<float>(work, [=](float x) -> uint16_t {
    const uint32_t sign = bits_of(x) & 1U << 31;
    const uint32_t size = bits_of(x) ^ sign;
    const uint32_t raised = size + (sign != 0 ? negative : positive) + (size >> 16 & even);
    return (std::isnan(x) ? nan : sign | std::min(raised, most)) >> 16;
  });
}

float whole(float x, ascref_rounding rounding) {
  switch (rounding) {
    case ASCREF_ROUND_DOWN: return std::floor(x);
    case ASCREF_ROUND_UP: return std::ceil(x);
    case ASCREF_ROUND_AWAY: return std::round(x);
    case ASCREF_ROUND_TO_ZERO: return std::trunc(x);
    default: return std::rint(x);
  }
}

void float_to_whole(const LaneWork& work) {
  map_lanes<float>(work.after(avx2::float_to_whole(work)),
                   [rounding = work.rounding](float x) { return settled(whole(x, rounding)); });
}

template <class To>
To saturated(float x) {
  using Limits = std::numeric_limits<To>;
  constexpr float kEnd = -static_cast<float>(Limits::min());
  if (std::fabs(x) < kEnd) return static_cast<To>(x);
  return std::isnan(x) ? 0 : x < 0 ? Limits::min() : Limits::max();
}

void float_to_int32(const LaneWork& work) {
  map_lanes<float>(work.after(avx2::float_to_whole(work)), [rounding = work.rounding](float x) {
    return saturated<int32_t>(whole(x, rounding));
  });
}

void float_to_short(const LaneWork& work) {
  Chunk words;
  float_to_int32(work.conversion(ASCREF_I32, words.bytes, ASCREF_F32, work.a, work.rounding));
  from_int32(work.conversion(work.dst_type, work.dst, ASCREF_I32, words.bytes));
}

void float_to_int64(const LaneWork& work) {
  Chunk wholes;
  float_to_whole(work.conversion(ASCREF_F32, wholes.bytes, ASCREF_F32, work.a, work.rounding));
  map_lanes<float>(work.conversion(ASCREF_I64, work.dst, ASCREF_F32, wholes.bytes),
                   [](float x) { return saturated<int64_t>(x); });
}

LaneFunction loop_from_float(const LaneWork& work) {
  if (work.dst_type == ASCREF_F16) return float_to_half;
  if (work.rounding > ASCREF_ROUND_TO_ZERO) return convert_slowly;
  if (work.dst_type == ASCREF_BF16) return float_to_bfloat16;
  if (!is_integer(work.dst_type) || !work.modes.saturates_casts) return convert_slowly;
  if (type_info(work.dst_type).size < 4) return float_to_short;
  return work.dst_type == ASCREF_I32   ? float_to_int32
         : work.dst_type == ASCREF_I64 ? float_to_int64
                                       : convert_slowly;
}

void convert_reals(const LaneWork& work) {
  if (work.type == work.dst_type) return lane::copy(work);
  if (is_integer(work.type) && is_integer(work.dst_type)) return convert_integers(work);
  if (work.type == ASCREF_F32) return loop_from_float(work)(work);
  const LaneFunction widen = loop_to_float(work);
  if (widen == nullptr) return convert_slowly(work);
  if (work.dst_type == ASCREF_F32) return widen(work);
  Chunk floats;
  widen(work.conversion(ASCREF_F32, floats.bytes, work.type, work.a));
  loop_from_float(work)(
      work.conversion(work.dst_type, work.dst, ASCREF_F32, floats.bytes, work.rounding));
}

}  // namespace

void lane::convert(const LaneWork& work) { convert_reals(work.parts()); }

void lane::round_whole(const LaneWork& work) {
  const LaneWork parts = work.parts();
  AsFloats floats(parts);
  LaneWork wide = floats.work();
  wide.rounding = work.rounding;
  float_to_whole(wide);
  if (work.modes.drops_sign_of_zero) {
    map_lanes_quickly<uint32_t>(wide.step(ASCREF_F32, wide.dst, wide.dst),
                                [](uint32_t bits) { return bits == 1U << 31 ? 0 : bits; });
  }
  floats.finish();
}

void AsFloats::widen() {
  const bool has_two = given_.b != given_.a;
  convert_reals(given_.conversion(ASCREF_F32, a_.bytes, given_.type, given_.a));
  if (has_two) convert_reals(given_.conversion(ASCREF_F32, b_.bytes, given_.type, given_.b));
  wide_ = given_.step(ASCREF_F32, a_.bytes, a_.bytes, has_two ? b_.bytes : a_.bytes);
  work_ = &wide_;
}

void AsFloats::narrow() const {
  convert_reals(given_.conversion(given_.type, given_.dst, ASCREF_F32, a_.bytes));
}

}  // namespace ascref
