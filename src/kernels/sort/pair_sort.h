// The merge and the full sort of pair records, built from the loops of one instruction set.
#pragma once

#include "kernels/sort/isa.h"

namespace ascref {

// What either function needs as scratch: the records of the largest merge, and its keys.
inline constexpr size_t kPairScratchWords = 2 * (4 * kMaxQueueLength) + kMergeSlack;

// Merges sorted queues of up to kMaxQueueLength records each.
void merge_pairs(const Isa& isa, ascref_type type, uint8_t* dst, Queues queues, uint64_t* scratch);

// Sorts up to kMaxRepeat groups of 32 into one run.
void sort_pairs(const Isa& isa, ascref_type type, uint8_t* dst, const uint8_t* scores,
                const uint8_t* indices, size_t groups, uint64_t* scratch);

}  // namespace ascref
