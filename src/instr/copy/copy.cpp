// asc_copy_gm2ub, asc_copy_ub2gm, asc_copy_ub2ub and DataCopy. They differ only in their units.
#include "instr/copy/arguments.h"
#include "instr/copy/copies.h"

namespace ascref {
namespace {

bool counts_blocks(const Call& call, ascref_direction direction) {
  return direction == ASCREF_UB_TO_UB || !call.chip().copies_by_stride;
}

Bursts in_blocks(uint64_t count, uint64_t length, uint64_t src_gap, uint64_t dst_gap) {
  return {length * kDataBlock, count, (length + dst_gap) * kDataBlock,
          (length + src_gap) * kDataBlock};
}

// The rules of DataCopy that do not depend on how much it moves.
bool judge_data_copy(Call& call, ascref_direction direction, int64_t element_size, Given dst,
                     Given src) {
  if (!judge_direction(call, direction, ASCREF_UB_TO_UB) ||
      !call.in_range("the element size", element_size, 1, UINT16_MAX))
    return false;
  if (direction == ASCREF_UB_TO_UB) {
    if (!call.chip().documents_copies_within_ub) {
      call.report(ASCREF_RULE_TOLERATED_LIMIT, "the manual gives chip %s no DataCopy within UB",
                  call.chip().name)
          .help("use Copy");
    }
    return true;
  }
  Given global = direction == ASCREF_GM_TO_UB ? src : dst;
  const auto size = static_cast<uint64_t>(element_size);
  const bool is_number = size == 2 || size == 4 || size == 8;
  const uint64_t past = reinterpret_cast<uintptr_t>(global.address) & (size - 1);
  if (is_number && past != 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "%s is %" PRIu64 " bytes past a multiple of its element size, %" PRIu64,
                global.name, past, size)
        .operand(global.name)
        .help("use DataCopyPad, which takes any address in global memory");
  }
  return true;
}

}  // namespace

void copy_bytes(Call& call, ascref_direction direction, Given dst, Given src, int64_t size) {
  if (!judge_direction(call, direction, ASCREF_UB_TO_UB)) return;
  uint64_t bytes = call.count("size", size);
  if (counts_blocks(call, direction)) {
    bytes = judge_copy_size(
        call, bytes, kDataBlock,
        "round the size up to 32 bytes, or to or from global memory use the _align form");
  } else if (bytes > UINT16_MAX) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "size is %" PRIu64 ", but must be at most 65535; a device moves only %" PRIu64,
                bytes, bytes & UINT16_MAX)
        .help("use the _align form, which takes sizes below 2 MiB");
  }
  transfer_bursts(call, direction, dst, src, {bytes});
}

void copy_bursts(Call& call, ascref_direction direction, Given dst, Given src, int64_t n_burst,
                 int64_t len_burst, int64_t a, int64_t b) {
  if (!judge_direction(call, direction, ASCREF_UB_TO_UB)) return;
  const uint64_t count = judge_burst_count(call, "n_burst", n_burst, kMaxBursts);
  const uint64_t length = judge_burst_count(call, "len_burst", len_burst, UINT16_MAX);
  if (counts_blocks(call, direction)) {
    const uint64_t src_gap = call.count("src_gap", a, UINT16_MAX);
    const uint64_t dst_gap = call.count("dst_gap", b, UINT16_MAX);
    return transfer_bursts(call, direction, dst, src, in_blocks(count, length, src_gap, dst_gap));
  }
  // On a 950 the global stride comes first and the UB stride second, in both directions.
  const bool inward = direction == ASCREF_GM_TO_UB;
  const uint64_t global = call.count(inward ? "src_stride" : "dst_stride", a, UINT16_MAX);
  const uint64_t local = call.count(inward ? "dst_stride" : "src_stride", b, UINT16_MAX);
  judge_ub_stride(call, inward ? dst : src, count, length, local);
  transfer_bursts(call, direction, dst, src,
                  {length, count, inward ? local : global, inward ? global : local});
}

void copy_elements(Call& call, ascref_direction direction, int64_t element_size, Given dst,
                   Given src, int64_t count) {
  if (!judge_data_copy(call, direction, element_size, dst, src)) return;
  const uint64_t size = call.count("count", count) * static_cast<uint64_t>(element_size);
  transfer_bursts(call, direction, dst, src,
                  {judge_copy_size(call, size, kDataBlock,
                                   "round the count up to 32 bytes, or use DataCopyPad")});
}

void copy_blocks(Call& call, const ascref_block_copy& copy) {
  if (!judge_data_copy(call, copy.direction, copy.element_size, copy.dst, copy.src)) return;
  const uint64_t count = call.count("blockCount", copy.pieces, kMaxBursts);
  const uint64_t length = call.count("blockLen", copy.piece_blocks, UINT16_MAX);
  const uint64_t src_gap = call.count("srcGap", copy.src_gap, UINT16_MAX);
  const uint64_t dst_gap = call.count("dstGap", copy.dst_gap, UINT16_MAX);
  transfer_bursts(call, copy.direction, copy.dst, copy.src,
                  in_blocks(count, length, src_gap, dst_gap));
}

}  // namespace ascref
