// How much tmp the softmaxes use, and how many rows pass through it at a time.
#pragma once

#include "ops/high_level/conventions.h"

namespace ascref {

inline bool is_flash(const ascref_softmax& softmax) { return softmax.kind >= ASCREF_SOFTMAX_FLASH; }
inline bool is_update(const ascref_softmax& softmax) { return softmax.kind > ASCREF_SOFTMAX_FLASH; }

inline ascref_type total_type_of(const ascref_softmax& softmax) {
  return softmax.kind == ASCREF_SOFTMAX_PLAIN ? ASCREF_F32 : softmax.total_type;
}

// Whether the tiling was made for this shape. If not, the vendor's code makes another.
inline bool has_own_tiling(const ascref_softmax& softmax) {
  return softmax.tiled_rows == softmax.rows && softmax.tiled_columns == softmax.columns;
}

// Whether `src` is left with the exponentials.
inline bool reuses_source(const ascref_softmax& softmax) {
  return softmax.kind == ASCREF_SOFTMAX_PLAIN && softmax.type == ASCREF_F32 &&
         has_flag(softmax, ASCREF_HIGH_REUSE_SOURCE);
}

// For a call whose arguments have passed, and which works on `rows` rows.
TmpUse softmax_tmp_use(const Chip& chip, const ascref_softmax& softmax, uint64_t rows);

}  // namespace ascref
