// The tiling that host code makes for a TopK, and whether it suits a call.
#pragma once

#include "ascref/composed.h"
#include "core/call.h"

namespace ascref {

struct TopkShape {
  uint32_t flags;
  uint64_t score_size;
  uint64_t rows;
  uint64_t inner;
  uint64_t k;

  bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

ascref_topk_tiling make_topk_tiling(const Chip& chip, const TopkShape& shape);
void judge_topk_tiling(Call& call, const ascref_topk_tiling& given, const TopkShape& shape);

}  // namespace ascref
