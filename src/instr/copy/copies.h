// The copies, and the calls that set their modes.
#pragma once

#include "ascref/copy.h"
#include "core/call.h"

namespace ascref {

void copy_bytes(Call& call, ascref_direction direction, Given dst, Given src, int64_t size);
void copy_bursts(Call& call, ascref_direction direction, Given dst, Given src, int64_t n_burst,
                 int64_t len_burst, int64_t a, int64_t b);
void copy_elements(Call& call, ascref_direction direction, int64_t element_size, Given dst,
                   Given src, int64_t count);
void copy_blocks(Call& call, const ascref_block_copy& copy);

void copy_align(Call& call, ascref_direction direction, ascref_type type, Given dst, Given src,
                int64_t size);
void copy_align_bursts(Call& call, const ascref_align_copy& copy);
void copy_padded(Call& call, const ascref_padded_copy& copy);
void set_copy_padding(Call& call, ascref_type type, uint64_t bits);

void copy_slices(Call& call, const ascref_sliced_copy& copy);
void copy_matrices(Call& call, const ascref_matrix_copy& copy);

void set_loop_counts(Call& call, ascref_direction direction, int64_t inner, int64_t outer);
void set_loop_strides(Call& call, ascref_direction direction, int64_t loop, int64_t src_stride,
                      int64_t dst_stride);

bool judge_has_ndim_copies(Call& call);
void copy_ndim(Call& call, const ascref_ndim_copy& copy);
void set_ndim_strides(Call& call, int64_t dimension, int64_t dst_stride, int64_t src_stride);
void set_ndim_pad_counts(Call& call, uint64_t counts);
void set_ndim_padding(Call& call, ascref_type type, uint64_t bits);

}  // namespace ascref
