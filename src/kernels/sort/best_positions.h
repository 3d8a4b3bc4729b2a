// The first k of a full sort, without sorting what cannot be among them.
#pragma once

#include "kernels/sort/sorted_positions.h"

namespace ascref {

inline size_t best_positions_words(size_t count) { return count + sorted_positions_words(count); }

// As sorted_positions(), but only the first k are given.
const uint32_t* best_positions(const Isa& isa, ascref_type type, const uint8_t* scores,
                               size_t count, size_t k, uint64_t* scratch);

}  // namespace ascref
