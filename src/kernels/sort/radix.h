// A stable radix sort of packed values of any type.
#pragma once

#include "base/types.h"

namespace ascref {

enum class RadixOrder {
  kAscending,   // -NaN, -inf, -0, +0, +inf, +NaN
  kDescending,  // the reverse, but still stable
  kScore,       // the order of the sort instructions, in which the zeros tie
};

constexpr size_t radix_scratch_words(size_t count) { return 3 * count; }

// Returns the input positions in sorted order. They are kept in `scratch`.
const uint32_t* radix_sort(ascref_type type, RadixOrder order, const uint8_t* values, size_t count,
                           uint64_t* scratch);

// Element i of `dst` becomes element positions[i] of `src`.
void gather_elements(uint8_t* dst, const uint8_t* src, size_t size, const uint32_t* positions,
                     size_t count);

}  // namespace ascref
