// DataCopyPad and the _align copies: pieces of any size, which take whole blocks in UB.
#include "instr/copy/arguments.h"
#include "instr/copy/copies.h"

namespace ascref {
namespace {

// Gaps are bytes in global memory, where one of -size repeats a piece, and blocks in UB.
Bursts with_gaps(bool inward, uint64_t count, uint64_t size, int64_t global_gap, uint64_t ub_gap,
                 const Padding& padding) {
  const uint64_t global = size + static_cast<uint64_t>(global_gap);
  const uint64_t local =
      round_up(padding.left + size + padding.right, kDataBlock) + ub_gap * kDataBlock;
  return {size, count, inward ? local : global, inward ? global : local, padding};
}

// Only a2 takes elements of 64 bits, and only on the way out.
bool judge_align_type(Call& call, ascref_direction direction, ascref_type type) {
  if (!judge_direction(call, direction)) return false;
  const bool takes_64_bits = direction == ASCREF_UB_TO_GM && !call.chip().copies_by_stride;
  return judge_copy_type(call, type, takes_64_bits ? 8 : 4);
}

uint64_t judge_whole_elements(Call& call, uint64_t size, uint64_t element_size) {
  return judge_copy_size(call, call.refused() ? 0 : size, element_size,
                         "the size is in bytes: multiply the count by sizeof the element");
}

uint64_t judge_pad_value(Call& call, uint64_t bits, uint64_t element_size) {
  if (element_size == 8 && bits != 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "the pad value of 64-bit elements is 0x%" PRIX64 ", but must be 0", bits)
        .help("a device repeats its low 32 bits; fill the tail with Duplicate instead");
  }
  return pad_value_of(bits, element_size);
}

}  // namespace

void copy_align(Call& call, ascref_direction direction, ascref_type type, Given dst, Given src,
                int64_t size) {
  if (!judge_align_type(call, direction, type)) return;
  const uint64_t element = type_info(type).size;
  Bursts burst{judge_whole_elements(call, call.count("size", size, kMaxPieceBytes), element)};
  burst.padding.element_size = element;
  transfer_bursts(call, direction, dst, src, burst);
}

void copy_align_bursts(Call& call, const ascref_align_copy& copy) {
  const bool by_stride = (copy.flags & ASCREF_ALIGN_STRIDES) != 0;
  if (!call.has_known_flags(copy.flags, by_stride ? 2 * ASCREF_ALIGN_CONSTANT_PAD - 1 : 0) ||
      !call.on_chip(by_stride == call.chip().copies_by_stride,
                    "the long form has an L2 cache mode and strides on a 950, and gaps on a2") ||
      !judge_align_type(call, copy.direction, copy.type))
    return;
  const bool inward = copy.direction == ASCREF_GM_TO_UB;
  const uint64_t element = type_info(copy.type).size;
  Padding padding{judge_padding(call, "left_padding_num", copy.left_padding, element),
                  judge_padding(call, "right_padding_num", copy.right_padding, element), element};
  if (padding.left + padding.right != 0 && !inward)
    return call.report_unsupported("padding on a copy out of UB");
  padding.is_constant = (copy.flags & ASCREF_ALIGN_CONSTANT_PAD) != 0;

  const uint64_t count = judge_burst_count(call, "n_burst", copy.n_burst, kMaxBursts);
  const uint64_t length = judge_burst_count(call, "len_burst", copy.len_burst, kMaxPieceBytes);
  const int64_t most_global = by_stride ? kMaxGlobalStride : UINT32_MAX;
  const uint64_t src_step = call.count(by_stride ? "src_stride" : "src_gap", copy.src_step,
                                       inward ? most_global : UINT32_MAX);
  const uint64_t dst_step = call.count(by_stride ? "dst_stride" : "dst_gap", copy.dst_step,
                                       inward ? UINT32_MAX : most_global);
  const uint64_t local = inward ? dst_step : src_step;
  const uint64_t size = judge_whole_elements(call, length, element);
  if (!by_stride) {
    const auto global = static_cast<int64_t>(inward ? src_step : dst_step);
    return transfer_bursts(call, copy.direction, copy.dst, copy.src,
                           with_gaps(inward, count, size, global, local, padding));
  }
  judge_l2_cache_mode(call, copy.direction, copy.l2_cache_mode);
  judge_ub_stride(call, inward ? copy.dst : copy.src, count, size, local);
  transfer_bursts(call, copy.direction, copy.dst, copy.src,
                  {size, count, dst_step, src_step, padding});
}

void copy_padded(Call& call, const ascref_padded_copy& copy) {
  const bool by_stride = call.chip().copies_by_stride;
  const bool compact = copy.compact != 0;
  if (!call.on_chip(call.chip().has_padded_copies, "use DataCopy, in whole blocks of 32 bytes") ||
      !call.on_chip(by_stride || !compact, "only a 950 has PaddingMode::Compact") ||
      !judge_direction(call, copy.direction) || !judge_element_size(call, copy.element_size))
    return;
  const bool inward = copy.direction == ASCREF_GM_TO_UB;
  const auto element = static_cast<uint64_t>(copy.element_size);
  Padding padding{0, 0, element};
  if (inward && !compact) {
    padding.left = judge_padding(call, "leftPadding", copy.left_padding, element);
    padding.right = judge_padding(call, "rightPadding", copy.right_padding, element);
  }
  if (inward && copy.use_padding != 0)
    padding.new_value = judge_pad_value(call, copy.padding_bits, element);
  padding.is_constant = by_stride && padding.new_value;

  const uint64_t count = call.count("blockCount", copy.pieces, kMaxBursts);
  const uint64_t length = call.count("blockLen", copy.piece_size, kMaxPieceBytes);
  // With one piece the gaps are not used, and kernels let them go negative.
  int64_t global_gap = 0;
  uint64_t ub_gap = 0;
  if (count > 1) {
    global_gap = inward ? copy.src_gap : copy.dst_gap;
    call.in_range(inward ? "srcStride" : "dstStride", global_gap,
                  by_stride && inward ? -static_cast<int64_t>(length / element * element) : 0,
                  by_stride ? kMaxGlobalStride : UINT32_MAX);
    if (!compact) {
      ub_gap = call.count(inward ? "dstStride" : "srcStride", inward ? copy.dst_gap : copy.src_gap,
                          by_stride ? UINT16_MAX : UINT32_MAX);
    }
  }
  Bursts bursts = with_gaps(inward, count, judge_whole_elements(call, length, element), global_gap,
                            ub_gap, padding);
  if (compact) (inward ? bursts.dst_stride : bursts.src_stride) = bursts.size;
  transfer_bursts(call, copy.direction, copy.dst, copy.src, bursts);
}

void set_copy_padding(Call& call, ascref_type type, uint64_t bits) {
  const bool is_c = call.dialect == ASCREF_DIALECT_C;
  if (!call.on_chip(call.chip().has_pad_value_call,
                    "give DataCopyPad a paddingValue, with isPad") ||
      !judge_copy_type(call, type == ASCREF_BOOL && !is_c ? ASCREF_U8 : type, is_c ? 4 : 8))
    return;
  const uint64_t value = judge_pad_value(call, bits, type_info(type).size);
  if (!call.refused()) call.core.registers.copy_padding = value;
}

}  // namespace ascref
