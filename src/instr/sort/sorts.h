// The sort instructions.
#pragma once

#include "ascref/sort.h"
#include "core/call.h"

namespace ascref {

void bitsort(Call& call, ascref_type type, Given dst, Given scores, Given indices, int64_t repeat);
void mrgsort4(Call& call, const ascref_merge& given, int64_t least_repeat);
void read_merge_counts(Call& call, uint16_t* counts);
void proposal_concat(Call& call, ascref_type type, Given dst, Given src, int64_t repeat,
                     int64_t field, bool dst_is_scratch = false);
void proposal_extract(Call& call, ascref_type type, Given dst, Given src, int64_t repeat,
                      int64_t field);
void proposal_sort16(Call& call, ascref_type type, Given dst, Given src, int64_t repeat);

}  // namespace ascref
