// Sort with a SortConfig: packed values in, packed values and indices out.
#include "instr/sort/scores.h"
#include "kernels/sort/pair_sort.h"
#include "kernels/sort/radix.h"
#include "kernels/sort/sorted_positions.h"
#include "ops/ops.h"
#include "ops/tmp_buffer.h"

namespace ascref {
namespace {

constexpr uint32_t kSortFlags = 2 * ASCREF_SORT_FREE_UB - 1;

bool judge_types(Call& call, const ascref_value_sort& sort) {
  const bool has_indices = (sort.flags & ASCREF_SORT_DST_INDEX) != 0;
  const bool merge_takes = (sort.type == ASCREF_F32 || sort.type == ASCREF_F16) &&
                           (!has_indices || sort.index_type == ASCREF_U32);
  if (sort_tmp_bytes(sort.flags, sort.type, sort.index_type, 0) >= 0 &&
      ((sort.flags & ASCREF_SORT_MERGE) == 0 || merge_takes))
    return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "this sort cannot take %s values with these indices",
              type_info(sort.type).name)
      .help(
          "MERGE_SORT takes half or float with uint32 indices; RADIX_SORT takes any number, with "
          "uint32 indices or, given source indices, any of 32 or 64 bits");
  return false;
}

// The count, or 0 after a report.
uint64_t judge_count(Call& call, int64_t count, bool by_merge) {
  if (!call.in_range("calCount", count, by_merge ? kPairGroup : 1,
                     by_merge ? kMaxFullSort : UINT32_MAX))
    return 0;
  if (!by_merge || count % kPairGroup == 0) return static_cast<uint64_t>(count);
  call.report(ASCREF_RULE_BAD_ARGUMENT,
              "calCount is %" PRId64 ", but MERGE_SORT needs a multiple of 32", count)
      .help("pad with values that sort last");
  return 0;
}

void judge_nominal_size(Call& call, Given operand, uint64_t count, uint64_t size) {
  if ((operand.flags & ASCREF_OPERAND_NOMINAL) == 0 || count * size <= operand.size) return;
  call.report(ASCREF_RULE_COUNT_OVER_SIZE, "calCount is %" PRIu64 ", and %s has GetSize() %" PRIu64,
              count, operand.name, operand.size / size)
      .operand(operand.name)
      .help("call SetSize on it, or sort fewer elements");
}

void flip_signs(uint8_t* values, size_t size, size_t count) {
  for (size_t i = 1; i <= count; ++i) values[i * size - 1] ^= 0x80;
}

}  // namespace

void sort_values(Call& call, const ascref_value_sort& sort) {
  if (!call.on_chip(call.chip().has_sort_config,
                    "only a 950 sorts with a SortConfig; use Concat, Sort and Extract") ||
      !call.has_known_flags(sort.flags, kSortFlags) || !judge_types(call, sort)) {
    return;
  }
  const auto has = [&](uint32_t flag) { return (sort.flags & flag) != 0; };
  const bool by_merge = has(ASCREF_SORT_MERGE);
  const uint64_t count = judge_count(call, sort.count, by_merge);
  const uint64_t size = type_info(sort.type).size;
  const uint64_t index_size = type_info(sort.index_type).size;
  const bool negates = by_merge && !has(ASCREF_SORT_DESCEND);
  const bool consumes = !by_merge && has(ASCREF_SORT_REUSE_SOURCE) && size > 1;

  Footprint footprint(call, kV);
  footprint.forbid_shared_reads();
  const auto add = [&](Given operand, uint64_t element, uint64_t room, bool is_write) {
    judge_nominal_size(call, operand, count, element);
    return &footprint.add(Use{operand, Extent::bytes(count * room), is_write}.because(
        room != element ? "MERGE_SORT needs 8 bytes of dst for each element" : nullptr));
  };
  const Operand* dst = add(sort.dst, size, by_merge ? kPairBytes : size, true);
  const Operand* src = add(sort.src, size, size, negates || consumes);
  const Operand* dst_indices =
      has(ASCREF_SORT_DST_INDEX) ? add(sort.dst_indices, index_size, index_size, true) : nullptr;
  const Operand* src_indices = has(ASCREF_SORT_SRC_INDEX)
                                   ? add(sort.src_indices, index_size, index_size, consumes)
                                   : nullptr;
  const int64_t scratch_bytes =
      count == 0 ? 0 : sort_tmp_bytes(sort.flags, sort.type, sort.index_type, sort.count);
  const Operand& tmp = add_tmp(call, footprint, sort.tmp, has(ASCREF_SORT_FREE_UB),
                               static_cast<uint64_t>(scratch_bytes));
  judge_scores(call, *src, Layout::packed(sort.type), count);

  uint64_t* scratch = call.core.scratch.words(call.refused() ? 0
                                              : by_merge     ? sorted_positions_words(count)
                                                             : radix_scratch_words(count));
  footprint.run([&] {
    if (negates) flip_signs(src->data, size, count);  // and src stays so, as on a device
    const RadixOrder order =
        has(ASCREF_SORT_DESCEND) ? RadixOrder::kDescending : RadixOrder::kAscending;
    const uint32_t* positions =
        by_merge ? sorted_positions(call.core.isa(), sort.type, src->data, count, scratch)
                 : radix_sort(sort.type, order, src->data, count, scratch);
    gather_elements(dst->data, src->data, size, positions, count);
    if (negates) flip_signs(dst->data, size, count);
    if (dst_indices != nullptr)
      gather_indices(dst_indices->data, src_indices != nullptr ? src_indices->data : nullptr,
                     index_size, positions, count);
    mark_undefined(*dst, count * size);
    mark_undefined(tmp);
    if (by_merge && count > kPairGroup) call.core.merge = {};
    if (consumes) mark_undefined(*src);
    if (consumes && src_indices != nullptr) mark_undefined(*src_indices);
  });
}

}  // namespace ascref
