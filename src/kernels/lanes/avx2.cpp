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

template <ascref_rounding kRounding>
ASCREF_AVX2 void round(uint8_t* dst, const uint8_t* src, size_t count, bool to_integer) {
  for (size_t i = 0; i < count && !to_integer; i += kLanes)
    store_floats(dst, i, settled(whole<kRounding>(load_floats(src, i))));
  for (size_t i = 0; i < count && to_integer; i += kLanes) {
    // The processor gives INT32_MIN for whatever does not fit.
    const __m256 x = load_floats(src, i);
    const __m256 bits = _mm256_castsi256_ps(_mm256_cvttps_epi32(whole<kRounding>(x)));
    const __m256 too_large = _mm256_cmp_ps(x, _mm256_set1_ps(0x1p31F), _CMP_GE_OQ);
    store_floats(dst, i, _mm256_and_ps(_mm256_xor_ps(bits, too_large), is_number(x)));
  }
}

ASCREF_AVX2 void roots(uint8_t* dst, const uint8_t* src, size_t count) {
  for (size_t i = 0; i < count; i += kLanes)
    store_floats(dst, i, settled(_mm256_sqrt_ps(load_floats(src, i))));
}

ASCREF_AVX2 void fuse(uint8_t* dst, const uint8_t* a, const uint8_t* b, const uint8_t* c,
                      size_t count) {
  for (size_t i = 0; i < count; i += kLanes) {
    store_floats(dst, i,
                 settled(_mm256_fmadd_ps(load_floats(a, i), load_floats(b, i), load_floats(c, i))));
  }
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

size_t square_root(const LaneWork& work) {
  const size_t count = whole_vectors(work);
  if (count != 0) roots(work.dst, work.a, count);
  return count;
}

size_t multiply_add(const LaneWork& work, const uint8_t* addends) {
  const size_t count = whole_vectors(work);
  if (count != 0) fuse(work.dst, work.a, work.b, addends, count);
  return count;
}

}  // namespace ascref::avx2
#endif
