// The copies.
#pragma once

#include "ascref/copy.h"
#include "core/call.h"

namespace ascref {

void copy_bytes(Call& call, ascref_direction direction, Given dst, Given src, int64_t size);
void copy_bursts(Call& call, ascref_direction direction, Given dst, Given src, int64_t n_burst,
                 int64_t len_burst, int64_t a, int64_t b);
void copy_align(Call& call, ascref_direction direction, ascref_type type, Given dst, Given src,
                int64_t size);
void set_copy_padding(Call& call, ascref_type type, uint64_t bits);
void copy_elements(Call& call, ascref_direction direction, int64_t element_size, Given dst,
                   Given src, int64_t count);
void copy_padded(Call& call, const ascref_padded_copy& copy);

}  // namespace ascref
