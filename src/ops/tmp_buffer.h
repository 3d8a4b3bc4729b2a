// The `tmp` buffer in UB of a composed call: how large it must be, and where it is.
#pragma once

#include "ascref/composed.h"
#include "check/footprint.h"

namespace ascref {

// -1 if the types and flags do not go together.
int64_t sort_tmp_bytes(uint32_t flags, ascref_type type, ascref_type index_type, int64_t count);

// `negated_size` is what a2 sets aside for each negated score of TOPK_NSMALL.
uint64_t topk_tmp_bytes(const Chip& chip, uint32_t flags, uint64_t score_size,
                        uint64_t negated_size, uint64_t rows, uint64_t inner);

// `tmp`, or with `in_free_ub` the UB after the pool's last buffer.
Operand& add_tmp(Call& call, Footprint& footprint, const ascref_operand& tmp, bool in_free_ub,
                 uint64_t size);

inline void mark_undefined(const Operand& operand, uint64_t from = 0) {
  fill(operand.data, from, operand.extent.size, kUnwritten);
}

}  // namespace ascref
