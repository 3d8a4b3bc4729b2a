// The loops that a compiler does not find by itself. Each does whole vectors, if the work's modes
// allow AVX2, and returns how many lanes that was.
#pragma once

#include "kernels/lanes/work.h"

namespace ascref::avx2 {

#ifdef __x86_64__
bool is_available();

size_t half_to_float(const LaneWork& work);
size_t float_to_half(const LaneWork& work);
size_t float_to_whole(const LaneWork& work);  // to float, or to int32 with saturation
size_t square_root(const LaneWork& work);
size_t multiply_add(const LaneWork& work, const uint8_t* addends);
#else
constexpr bool is_available() { return false; }

constexpr size_t half_to_float(const LaneWork& /*work*/) { return 0; }
constexpr size_t float_to_half(const LaneWork& /*work*/) { return 0; }
constexpr size_t float_to_whole(const LaneWork& /*work*/) { return 0; }
constexpr size_t square_root(const LaneWork& /*work*/) { return 0; }
constexpr size_t multiply_add(const LaneWork& /*work*/, const uint8_t* /*addends*/) { return 0; }
#endif

}  // namespace ascref::avx2
