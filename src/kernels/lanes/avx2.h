// The loops that a compiler does not find by itself. Each does whole vectors, if the work's modes
// allow AVX2, and returns how many lanes that was.
#pragma once

#include "kernels/lanes/work.h"

namespace ascref::avx2 {

enum class Step {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRoot,
  kFlushingDivide,  // these two take subnormal numbers as zero
  kFlushingRoot,
  kMultiplyAdd,
  kFusedMultiplyAdd,
  kConvert,  // between float and bfloat16
};

#ifdef __x86_64__
bool is_available();

size_t half_to_float(const LaneWork& work);
size_t float_to_half(const LaneWork& work);
size_t float_to_whole(const LaneWork& work);  // to float, or to int32 with saturation
// It serves only the common types and modes, and stops short of a result that is NaN.
size_t compute(Step step, const LaneWork& work, const uint8_t* addends = nullptr);
#else
constexpr bool is_available() { return false; }

constexpr size_t half_to_float(const LaneWork& /*work*/) { return 0; }
constexpr size_t float_to_half(const LaneWork& /*work*/) { return 0; }
constexpr size_t float_to_whole(const LaneWork& /*work*/) { return 0; }
constexpr size_t compute(Step /*step*/, const LaneWork& /*work*/,
                         const uint8_t* /*addends*/ = nullptr) {
  return 0;
}
#endif

}  // namespace ascref::avx2
