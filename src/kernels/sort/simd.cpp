// The kernels on Highway's headers, compiled once for each instruction set. Highway's library is
// not linked, so the CPU check below must cover every feature that a target turns on.
#include <algorithm>
#include <utility>

#include "kernels/sort/isa.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_IS_DEBUG_BUILD 0
#ifdef __x86_64__
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (HWY_AVX3 - 1)  // lower bits are later targets
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
#define HWY_TARGET_INCLUDE "kernels/sort/simd.cpp"
#endif

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_ARCH_ARM_A64
HWY_BEFORE_NAMESPACE();
namespace ascref::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each builds on those before it.
// clang-format off
#include "kernels/sort/simd_lanes.inc"
#include "kernels/sort/simd_scores.inc"
#include "kernels/sort/simd_count.inc"
#include "kernels/sort/simd_network.inc"
#include "kernels/sort/simd_deal.inc"
#include "kernels/sort/simd_merge.inc"
#include "kernels/sort/simd_repair.inc"
#include "kernels/sort/simd_sort.inc"
#include "kernels/sort/simd_contenders.inc"
#include "kernels/sort/simd_groups.inc"
// clang-format on

constexpr const char* kName = HWY_ARCH_ARM_A64 ? "neon"
                              : kColumns == 16 ? "avx512"
                              : kColumns == 8  ? "avx2"
                                               : "sse4";
constexpr Isa kIsa = {kName, has_nan, is_sorted,        bitsort,
                      merge, sort,    try_merge_groups, find_contenders};

}  // namespace
}  // namespace ascref::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace ascref {

#ifdef __x86_64__
const Isa* find_simd_isa(std::string_view name) {
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
                    __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx") && __builtin_cpu_supports("avx2") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (avx512 && (name == "auto" || name == "avx512")) return &N_AVX3::kIsa;
  if (avx2 && (name == "auto" || name == "avx2")) return &N_AVX2::kIsa;
  if (sse4 && (name == "auto" || name == "sse4")) return &N_SSE4::kIsa;
  return nullptr;
}
#else
const Isa* find_simd_isa(std::string_view name) {
  return name == "auto" || name == "neon" ? &HWY_NAMESPACE::kIsa : nullptr;
}
#endif

}  // namespace ascref
#endif
