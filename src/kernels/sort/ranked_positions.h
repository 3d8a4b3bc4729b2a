// The order of packed scores of any type, either way, through the sorts of float and half.
#pragma once

#include "kernels/sort/isa.h"

namespace ascref {

size_t ranked_positions_words(size_t count);

// The input positions of the first k, kept in `scratch`. Equal scores keep their order.
const uint32_t* ranked_positions(const Isa& isa, ascref_type type, bool smallest,
                                 const uint8_t* scores, size_t count, size_t k, uint64_t* scratch);

}  // namespace ascref
