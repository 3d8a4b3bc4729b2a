#include "ops/tmp_buffer.h"

#include "framework/pool.h"

namespace ascref {

int64_t sort_tmp_bytes(uint32_t flags, ascref_type type, ascref_type index_type, int64_t count) {
  const bool has_src_index = (flags & ASCREF_SORT_SRC_INDEX) != 0;
  const bool has_dst_index = (flags & ASCREF_SORT_DST_INDEX) != 0;
  const bool is_index = index_type >= ASCREF_I32 && index_type <= ASCREF_U64;
  const int64_t size = type_info(type).size;
  if (type < ASCREF_F32 || type > ASCREF_U64 || count < 0 || count > UINT32_MAX) return -1;
  if (has_src_index ? !has_dst_index || !is_index : has_dst_index && index_type != ASCREF_U32)
    return -1;
  if ((flags & ASCREF_SORT_MERGE) != 0) return 8 * count;

  const bool copies_source = (flags & ASCREF_SORT_REUSE_SOURCE) == 0;
  const int64_t copied =
      copies_source ? size + (has_src_index ? type_info(index_type).size : 0) : 0;
  const bool makes_index = has_dst_index && !has_src_index;
  const int64_t each = size == 1 ? (makes_index ? 5 : 7) : (makes_index ? 11 : 7) + copied;
  return 512 + each * static_cast<int64_t>(round_up(static_cast<uint64_t>(count), 32));
}

uint64_t topk_tmp_bytes(const Chip& chip, uint32_t flags, uint64_t score_size,
                        uint64_t negated_size, uint64_t rows, uint64_t inner) {
  const uint64_t made_index = (flags & ASCREF_TOPK_SRC_INDEX) != 0 ? 0 : 4;
  if ((flags & ASCREF_TOPK_NSMALL) == 0)
    return times(chip.has_pairs ? 16 + made_index : 16 * score_size + 4, inner);
  const uint64_t elements = times(rows, inner);
  if (!chip.has_pairs) return times(16 * score_size, elements);
  if (chip.topk_negates_in_place) return times(8 + made_index, elements);
  return times(8 + made_index + ((flags & ASCREF_TOPK_SMALLEST) != 0 ? negated_size : 0),
               elements) +
         64;
}

Operand& add_tmp(Call& call, Footprint& footprint, const ascref_operand& tmp, bool in_free_ub,
                 uint64_t size) {
  if (!in_free_ub) return footprint.add(writes(tmp, size).as_scratch());
  const Core& core = call.core;
  ascref_operand free_ub = ascref_operand_at(core.memory.ub.data() + core.pool.used_bytes);
  free_ub.name = "the free UB";
  return footprint.add(writes(free_ub, judge_pool_is_open(call) ? size : 0)
                           .as_scratch()
                           .because("leave more UB unallocated, or pass a tmp tensor"));
}

}  // namespace ascref
