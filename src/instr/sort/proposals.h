// The fields of Region Proposals.
#pragma once

#include "base/extent.h"
#include "kernels/sort/records.h"

namespace ascref {

// Sort and Extract keep an index in the label field; for half, its low 16 bits are in y1.
inline constexpr size_t kLabelField = 5;
inline constexpr size_t kLowIndexField = 1;

// One field of `count` records, or with `and_label` also the label, which is four fields after y1.
inline Extent field_extent(size_t size, size_t count, size_t field, bool and_label = false) {
  return Extent::pieces(size, and_label ? 2 * count : count,
                        (and_label ? 4 : kProposalFields) * size, field * size);
}

inline void copy_strided(uint8_t* dst, size_t dst_stride, const uint8_t* src, size_t src_stride,
                         size_t size, size_t count) {
  for (size_t i = 0; i < count; ++i)
    store_bits(dst + i * dst_stride, size, load_bits(src + i * src_stride, size));
}

}  // namespace ascref
