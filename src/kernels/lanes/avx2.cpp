#include "kernels/lanes/avx2.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>

#define ASCREF_AVX2 [[gnu::target("avx2,f16c,fma")]]

namespace ascref::avx2 {
namespace {

constexpr size_t kLanes = 8;

size_t whole_vectors(const LaneWork& work) {
  return work.modes.uses_avx2 ? work.count / kLanes * kLanes : 0;
}

ASCREF_AVX2 inline __m256 all(uint32_t bits) {
  return _mm256_castsi256_ps(_mm256_set1_epi32(static_cast<int32_t>(bits)));
}
ASCREF_AVX2 inline __m256 load_floats(const uint8_t* from, size_t lane) {
  return _mm256_loadu_ps(reinterpret_cast<const float*>(from + 4 * lane));
}
ASCREF_AVX2 inline void store_floats(uint8_t* to, size_t lane, __m256 x) {
  _mm256_storeu_ps(reinterpret_cast<float*>(to + 4 * lane), x);
}
ASCREF_AVX2 inline __m256 is_number(__m256 x) { return _mm256_cmp_ps(x, x, _CMP_ORD_Q); }
ASCREF_AVX2 inline __m256 settled(__m256 x) {
  return _mm256_blendv_ps(all(INT32_MAX), x, is_number(x));
}

constexpr int direction_of(ascref_rounding rounding) {
  return rounding == ASCREF_ROUND_DOWN      ? _MM_FROUND_TO_NEG_INF
         : rounding == ASCREF_ROUND_UP      ? _MM_FROUND_TO_POS_INF
         : rounding == ASCREF_ROUND_TO_ZERO ? _MM_FROUND_TO_ZERO
                                            : _MM_FROUND_TO_NEAREST_INT;
}

ASCREF_AVX2 void widen(uint8_t* dst, const uint8_t* src, size_t count) {
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i += kLanes) {
    const __m128i halves = _mm_loadu_si128(reinterpret_cast<const __m128i*>(src + 2 * i));
    store_floats(dst, i, settled(_mm256_cvtph_ps(halves)));
  }
}

template <ascref_rounding kRounding>
ASCREF_AVX2 void narrow(uint8_t* dst, const uint8_t* src, size_t count, bool saturates) {
  constexpr int kDirection = direction_of(kRounding);
  for (size_t i = 0; i < count; i += kLanes) {
    __m256 x = load_floats(src, i);
    if (saturates) {
      x = _mm256_and_ps(x, is_number(x));
      x = _mm256_min_ps(_mm256_max_ps(x, _mm256_set1_ps(-65504)), _mm256_set1_ps(65504));
    } else {
      x = settled(x);
    }
    if (kRounding == ASCREF_ROUND_AWAY) {  // the lowest bit moves a finite number off any tie
      const __m256 size = _mm256_and_ps(x, all(INT32_MAX));
      x = _mm256_or_ps(x, _mm256_and_ps(_mm256_cmp_ps(size, all(0x7F800000), _CMP_LT_OQ), all(1)));
    }
    _mm_storeu_si128(reinterpret_cast<__m128i*>(dst + 2 * i), _mm256_cvtps_ph(x, kDirection));
  }
}

template <ascref_rounding kRounding>
ASCREF_AVX2 inline __m256 whole(__m256 x) {
  constexpr int kDirection = direction_of(kRounding);
  if (kRounding != ASCREF_ROUND_AWAY) return _mm256_round_ps(x, kDirection);
  const __m256 nearly_half = _mm256_or_ps(_mm256_and_ps(x, all(1U << 31)), all(0x3EFFFFFF));
  return _mm256_round_ps(_mm256_add_ps(x, nearly_half), _MM_FROUND_TO_ZERO);
}

// The processor gives INT32_MIN for whatever does not fit.
template <ascref_rounding kRounding>
ASCREF_AVX2 inline __m256i integers(__m256 x) {
  if (kRounding == ASCREF_ROUND_EVEN) return _mm256_cvtps_epi32(x);
  return _mm256_cvttps_epi32(kRounding == ASCREF_ROUND_TO_ZERO ? x : whole<kRounding>(x));
}

// Returns how many lanes it did, which is fewer if one does not fit.
template <ascref_rounding kRounding>
ASCREF_AVX2 size_t round_while_fitting(uint8_t* dst, const uint8_t* src, size_t count) {
  size_t i = 0;
  for (; i + 4 * kLanes <= count; i += 4 * kLanes) {
    __m256i results[4];
    for (size_t j = 0; j < 4; ++j)
      results[j] = integers<kRounding>(load_floats(src, i + j * kLanes));
    const __m256i least = _mm256_min_epi32(_mm256_min_epi32(results[0], results[1]),
                                           _mm256_min_epi32(results[2], results[3]));
    if (_mm256_movemask_epi8(_mm256_cmpeq_epi32(least, _mm256_set1_epi32(INT32_MIN))) != 0) break;
    for (size_t j = 0; j < 4; ++j)
      store_floats(dst, i + j * kLanes, _mm256_castsi256_ps(results[j]));
  }
  return i;
}

template <ascref_rounding kRounding>
ASCREF_AVX2 void round(uint8_t* dst, const uint8_t* src, size_t count, bool to_integer) {
  if (!to_integer) {
    for (size_t i = 0; i < count; i += kLanes)
      store_floats(dst, i, settled(whole<kRounding>(load_floats(src, i))));
    return;
  }
  for (size_t i = round_while_fitting<kRounding>(dst, src, count); i < count; i += kLanes) {
    const __m256 x = load_floats(src, i);
    const __m256 bits = _mm256_castsi256_ps(integers<kRounding>(x));
    const __m256 too_large = _mm256_cmp_ps(x, _mm256_set1_ps(0x1p31F), _CMP_GE_OQ);
    store_floats(dst, i, _mm256_and_ps(_mm256_xor_ps(bits, too_large), is_number(x)));
  }
}

// Each format loads a vector of lanes as floats, and stores two, rounded to nearest even.
struct Floats {
  ASCREF_AVX2 static __m256 load(const uint8_t* from, size_t lane) {
    return load_floats(from, lane);
  }
  ASCREF_AVX2 static void store(uint8_t* to, size_t lane, __m256 x, __m256 y) {
    store_floats(to, lane, x);
    store_floats(to, lane + kLanes, y);
  }
};

struct Halves {
  ASCREF_AVX2 static __m256 load(const uint8_t* from, size_t lane) {
    return _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from + 2 * lane)));
  }
  ASCREF_AVX2 static void store(uint8_t* to, size_t lane, __m256 x, __m256 y) {
    auto* at = reinterpret_cast<__m128i*>(to + 2 * lane);
    _mm_storeu_si128(at, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
    _mm_storeu_si128(at + 1, _mm256_cvtps_ph(y, _MM_FROUND_TO_NEAREST_INT));
  }
};

struct Bfloats {
  ASCREF_AVX2 static __m256 load(const uint8_t* from, size_t lane) {
    const __m128i bits = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + 2 * lane));
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_cvtepu16_epi32(bits), 16));
  }
  ASCREF_AVX2 static __m256i rounded(__m256 x) {
    using Words = uint32_t __attribute__((vector_size(32)));
    const auto bits = reinterpret_cast<Words>(x);
    return reinterpret_cast<__m256i>((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
  }
  ASCREF_AVX2 static void store(uint8_t* to, size_t lane, __m256 x, __m256 y) {
    const __m256i packed = _mm256_packus_epi32(rounded(x), rounded(y));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to + 2 * lane),
                        _mm256_permute4x64_epi64(packed, 0xD8));
  }
};

ASCREF_AVX2 inline __m256 flushed(__m256 x) {
  const __m256 size = _mm256_and_ps(x, all(INT32_MAX));
  const __m256 is_tiny = _mm256_cmp_ps(size, all(0x00800000), _CMP_LT_OQ);
  return _mm256_xor_ps(x, _mm256_and_ps(size, is_tiny));
}

template <Step kStep, class From>
ASCREF_AVX2 inline __m256 result_of(const uint8_t* a, const uint8_t* b, const uint8_t* c,
                                    size_t lane) {
  const __m256 x = From::load(a, lane);
  if (kStep == Step::kConvert) return x;
  if (kStep == Step::kRoot) return _mm256_sqrt_ps(x);
  if (kStep == Step::kFlushingRoot) return _mm256_sqrt_ps(flushed(x));
  const __m256 y = From::load(b, lane);
  if (kStep == Step::kAdd) return x + y;
  if (kStep == Step::kSubtract) return x - y;
  if (kStep == Step::kMultiply) return x * y;
  if (kStep == Step::kDivide) return x / y;
  if (kStep == Step::kFlushingDivide) return flushed(flushed(x) / flushed(y));
  const __m256 z = From::load(c, lane);
  return kStep == Step::kFusedMultiplyAdd ? _mm256_fmadd_ps(x, y, z) : x * y + z;
}

// Looking for a NaN costs less than settling its bits, so the first one ends the loop.
template <Step kStep, class To, class From>
ASCREF_AVX2 size_t until_nan(const LaneWork& work, const uint8_t* c) {
  uint8_t* const dst = work.dst;
  const uint8_t* const a = work.a;
  const uint8_t* const b = work.b;
  const size_t count = work.count / (4 * kLanes) * (4 * kLanes);
  for (size_t i = 0; i < count; i += 4 * kLanes) {
    const __m256 p = result_of<kStep, From>(a, b, c, i);
    const __m256 q = result_of<kStep, From>(a, b, c, i + kLanes);
    const __m256 r = result_of<kStep, From>(a, b, c, i + 2 * kLanes);
    const __m256 s = result_of<kStep, From>(a, b, c, i + 3 * kLanes);
    const __m256 nans =
        _mm256_or_ps(_mm256_cmp_ps(p, q, _CMP_UNORD_Q), _mm256_cmp_ps(r, s, _CMP_UNORD_Q));
    if (_mm256_movemask_ps(nans) != 0) return i;
    To::store(dst, i, p, q);
    To::store(dst, i + 2 * kLanes, r, s);
  }
  return count;
}

template <Step kStep>
size_t on_floats_or_halves(const LaneWork& work) {
  if (work.type == ASCREF_F32) return until_nan<kStep, Floats, Floats>(work, nullptr);
  return work.type == ASCREF_F16 && !work.modes.saturates_floats
             ? until_nan<kStep, Halves, Halves>(work, nullptr)
             : 0;
}

template <Step kStep>
size_t on_floats(const LaneWork& work, const uint8_t* addends) {
  return work.type == ASCREF_F32 ? until_nan<kStep, Floats, Floats>(work, addends) : 0;
}

size_t with_bfloats(const LaneWork& work) {
  if (work.type == ASCREF_BF16) return until_nan<Step::kConvert, Floats, Bfloats>(work, nullptr);
  return work.rounding <= ASCREF_ROUND_EVEN && !work.modes.saturates_floats
             ? until_nan<Step::kConvert, Bfloats, Floats>(work, nullptr)
             : 0;
}

// By ascref_rounding.
using Loop = void (*)(uint8_t*, const uint8_t*, size_t, bool);
constexpr Loop kNarrowing[] = {narrow<ASCREF_ROUND_EVEN>, narrow<ASCREF_ROUND_EVEN>,
                               narrow<ASCREF_ROUND_DOWN>, narrow<ASCREF_ROUND_UP>,
                               narrow<ASCREF_ROUND_AWAY>, narrow<ASCREF_ROUND_TO_ZERO>};
constexpr Loop kRounding[] = {round<ASCREF_ROUND_EVEN>, round<ASCREF_ROUND_EVEN>,
                              round<ASCREF_ROUND_DOWN>, round<ASCREF_ROUND_UP>,
                              round<ASCREF_ROUND_AWAY>, round<ASCREF_ROUND_TO_ZERO>};

}  // namespace

bool is_available() {
  static const bool available = [] {
    unsigned unused = 0;
    unsigned features = 0;
    __get_cpuid(1, &unused, &unused, &features, &unused);
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && (features & bit_F16C) != 0 &&
           (features & bit_FMA) != 0;
  }();
  return available;
}

size_t half_to_float(const LaneWork& work) {
  const size_t count = whole_vectors(work);
  if (count != 0) widen(work.dst, work.a, count);
  return count;
}

size_t float_to_half(const LaneWork& work) {
  const size_t count = work.rounding <= ASCREF_ROUND_TO_ZERO ? whole_vectors(work) : 0;
  if (count != 0) kNarrowing[work.rounding](work.dst, work.a, count, work.modes.saturates_floats);
  return count;
}

size_t float_to_whole(const LaneWork& work) {
  const size_t count = work.rounding <= ASCREF_ROUND_TO_ZERO ? whole_vectors(work) : 0;
  if (count != 0) kRounding[work.rounding](work.dst, work.a, count, work.dst_type == ASCREF_I32);
  return count;
}

size_t compute(Step step, const LaneWork& work, const uint8_t* addends) {
  if (!work.modes.uses_avx2) return 0;
  switch (step) {
    case Step::kAdd: return on_floats_or_halves<Step::kAdd>(work);
    case Step::kSubtract: return on_floats_or_halves<Step::kSubtract>(work);
    case Step::kMultiply: return on_floats_or_halves<Step::kMultiply>(work);
    case Step::kDivide: return on_floats_or_halves<Step::kDivide>(work);
    case Step::kRoot: return on_floats_or_halves<Step::kRoot>(work);
    case Step::kFlushingDivide: return on_floats<Step::kFlushingDivide>(work, addends);
    case Step::kFlushingRoot: return on_floats<Step::kFlushingRoot>(work, addends);
    case Step::kMultiplyAdd: return on_floats<Step::kMultiplyAdd>(work, addends);
    case Step::kFusedMultiplyAdd: return on_floats<Step::kFusedMultiplyAdd>(work, addends);
    default: return with_bfloats(work);
  }
}

}  // namespace ascref::avx2
#endif
