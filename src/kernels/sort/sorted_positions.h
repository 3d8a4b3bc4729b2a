// The order that a full sort gives to packed float or half scores, at any length.
#pragma once

#include "kernels/sort/isa.h"

namespace ascref {

size_t sorted_positions_words(size_t count);

// Input positions, best first, kept in `scratch`.
const uint32_t* sorted_positions(const Isa& isa, ascref_type type, const uint8_t* scores,
                                 size_t count, uint64_t* scratch);

// Element i of `dst` becomes index positions[i], or with no `indices` that position itself.
void gather_indices(uint8_t* dst, const uint8_t* indices, size_t size, const uint32_t* positions,
                    size_t count);

}  // namespace ascref
