// Comparisons and choices. Bit i of a list of words belongs to lane i.
#pragma once

#include "ascref/vector.h"
#include "kernels/lanes/work.h"

namespace ascref {

// Sets the bit of each lane in which the comparison holds, in words that start clear. As in IEEE
// 754, the two zeros are equal, and only NE holds for a NaN. `count` is at most one repeat.
void compare_lanes(ascref_comparison comparison, ascref_type type, const uint8_t* a,
                   const uint8_t* b, size_t count, uint64_t* words);

// The same as a lane function: it sets or clears all the bits of each lane of dst.
void mark_lanes(ascref_comparison comparison, const LaneWork& work);

// `dst` may be either source.
void select_lanes(size_t size, const uint64_t* words, const uint8_t* if_set,
                  const uint8_t* if_clear, size_t count, uint8_t* dst);

}  // namespace ascref
