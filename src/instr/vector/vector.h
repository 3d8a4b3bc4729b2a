// The vector instructions.
#pragma once

#include "ascref/vector.h"
#include "core/call.h"
#include "kernels/lanes/arithmetic.h"

namespace ascref {

void duplicate(Call& call, int64_t element_size, Given dst, uint64_t bits, int64_t count);
void duplicate_lanes(Call& call, int64_t element_size, Given dst, uint64_t bits,
                     const ascref_lanes& lanes);
void scalar_op(Call& call, ScalarOp op, ascref_type type, Given dst, Given src, uint64_t scalar,
               int64_t count);
void arange(Call& call, ascref_type type, Given dst, uint64_t first, uint64_t step, int64_t count);
void cast(Call& call, ascref_type dst_type, Given dst, ascref_type src_type, Given src,
          ascref_rounding rounding, int64_t count);
void gather(Call& call, int64_t element_size, Given dst, Given src, Given offsets, int64_t base,
            int64_t count);
void gather_mask(Call& call, const ascref_gather_mask& gather, uint64_t& kept);

}  // namespace ascref
