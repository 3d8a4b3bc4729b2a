// The composed operations. Each is checked whole, in one footprint, before its first write.
#pragma once

#include "ascref/composed.h"
#include "ascref/tile.h"
#include "check/footprint.h"

namespace ascref {

void concat_records(Call& call, ascref_type type, Given src, Given tmp, int64_t repeat,
                    uint32_t& in_tmp);
void sort_records(Call& call, ascref_type type, Given dst, Given concat, Given indices, Given tmp,
                  int64_t repeat, bool full);
void merge_records(Call& call, const ascref_merge& merge, uint32_t* counts);
void extract_records(Call& call, ascref_type type, Given scores, Given indices, Given sorted,
                     int64_t repeat);

void sort_values(Call& call, const ascref_value_sort& sort);
void topk(Call& call, const ascref_topk& given);
void golden_topk(Call& call, const ascref_golden& golden);
void golden_sort(Call& call, ascref_type type, Given dst, Given dst_indices, Given scores,
                 Given indices, int64_t count, int64_t k);

void tile_sort32(Call& call, const ascref_tile* dst, const ascref_tile* src,
                 const ascref_tile* indices, const ascref_tile* tmp);
void tile_mrgsort(Call& call, const ascref_tile* dst, const ascref_tile* src, int64_t run_columns);
void tile_mrgsort2(Call& call, const ascref_tile* dst, const ascref_tile* tmp,
                   const ascref_tile* const* sources, int64_t source_count, bool exhausted);

}  // namespace ascref
