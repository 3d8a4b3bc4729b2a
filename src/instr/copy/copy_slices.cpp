// DataCopy with SliceInfo: regularly spaced pieces of one tensor go to those of another.
#include "instr/copy/arguments.h"
#include "instr/copy/copies.h"

namespace ascref {
namespace {

// The vendor's code lists the rows in an array of this length.
constexpr uint64_t kMaxRows = 1536;

struct Pieces {
  Walk walk{0};
  uint64_t in_row = 0;
  uint64_t rows = 0;
};

// How many pieces of `piece` elements the slice has, or 0 after a report.
uint64_t judge_slice(Call& call, const char* side, int64_t dimension, const ascref_slice& slice,
                     int64_t piece, bool is_last) {
  const auto in_range = [&](const char* field, int64_t value, int64_t least, int64_t most) {
    return (value >= least && value <= most) ||
           call.in_range(format("%sSliceInfo[%" PRId64 "].%s", side, dimension, field).c_str(),
                         value, least, most);
  };
  if (!in_range("shapeValue", slice.length, is_last ? 0 : 1, UINT32_MAX) ||
      !in_range("stride", slice.gap, 0, UINT32_MAX) ||
      !in_range("startIndex", slice.first, 0, UINT32_MAX) ||
      !in_range("endIndex", slice.last, slice.first + piece - 1,
                slice.length != 0 ? slice.length : UINT32_MAX))
    return 0;
  const int64_t span = slice.last - slice.first + 1 + slice.gap;
  if (span % (piece + slice.gap) != 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "%sSliceInfo[%" PRId64 "].endIndex is %" PRId64
                ", and its last whole piece ends at %" PRId64,
                side, dimension, slice.last, slice.last - span % (piece + slice.gap))
        .help("let endIndex be the last element that is copied");
  }
  return static_cast<uint64_t>(span / (piece + slice.gap));
}

Pieces judge_pieces(Call& call, const ascref_sliced_copy& copy, const char* side,
                    const ascref_slice* slices) {
  const int64_t piece = copy.src_slices[0].blocks * kDataBlock / copy.element_size;
  std::array<CopyLoop, ASCREF_SLICE_DIMENSIONS> loops;
  auto pitch = static_cast<uint64_t>(copy.element_size);
  uint64_t begin = 0;
  for (int64_t i = 0; i < copy.dimensions; ++i) {
    const ascref_slice& slice = slices[i];
    const int64_t length = i == 0 ? piece : 1;
    loops[i].count = judge_slice(call, side, i, slice, length, i + 1 == copy.dimensions);
    if (loops[i].count == 0) return {};
    loops[i].src_stride = times(pitch, length + slice.gap);
    begin = std::min(begin + times(pitch, slice.first), kHuge);
    pitch = times(pitch, slice.length);
  }
  Pieces pieces{Walk(begin), loops[0].count, 1};
  for (int64_t i = 0; i < copy.dimensions; ++i) {
    pieces.walk.loop(loops[i].count, loops[i].src_stride);
    if (i > 0) pieces.rows = times(pieces.rows, loops[i].count);
  }
  return pieces;
}

bool judge_burst_lengths(Call& call, const ascref_sliced_copy& copy) {
  const int64_t blocks = copy.src_slices[0].blocks;
  if (!call.in_range("srcSliceInfo[0].burstLen", blocks, 1, UINT16_MAX)) return false;
  call.in_range("dstSliceInfo[0].burstLen", copy.dst_slices[0].blocks, blocks, blocks);
  for (int64_t i = 1; i < copy.dimensions; ++i) {
    call.in_range("the burstLen of an outer srcSliceInfo", copy.src_slices[i].blocks, 1, 1);
    call.in_range("the burstLen of an outer dstSliceInfo", copy.dst_slices[i].blocks, 1, 1);
  }
  return !call.refused();
}

}  // namespace

void copy_slices(Call& call, const ascref_sliced_copy& copy) {
  if (!judge_is_composable(call, copy.direction) ||
      !judge_element_size(call, copy.element_size, call.chip().widest_sliced_element) ||
      !call.in_range("dimValue", copy.dimensions, 1, ASCREF_SLICE_DIMENSIONS) ||
      !judge_burst_lengths(call, copy))
    return;
  const Pieces dst = judge_pieces(call, copy, "dst", copy.dst_slices);
  const Pieces src = judge_pieces(call, copy, "src", copy.src_slices);
  if (call.refused() ||
      !call.in_range("the number of pieces in a row", static_cast<int64_t>(src.in_row), 1,
                     kMaxBursts) ||
      !call.in_range("the number of rows", static_cast<int64_t>(src.rows), 1, kMaxRows))
    return;
  if (dst.in_row != src.in_row || dst.rows != src.rows) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "srcSliceInfo has %" PRIu64 " rows of %" PRIu64
                " pieces, and dstSliceInfo has %" PRIu64 " of %" PRIu64,
                src.rows, src.in_row, dst.rows, dst.in_row)
        .help("both must select as many rows, and as many pieces in each");
    return;
  }
  const bool inward = copy.direction == ASCREF_GM_TO_UB;
  if (!(inward ? dst : src).walk.stays_aligned(kDataBlock)) {
    call.report(ASCREF_RULE_MISALIGNED, "a piece in UB does not start on a multiple of 32 bytes")
        .operand((inward ? copy.dst : copy.src).name)
        .help("in UB, let startIndex, stride and shapeValue of dimension 0 be whole blocks");
  }
  const auto size = static_cast<uint64_t>(copy.src_slices[0].blocks) * kDataBlock;
  transfer(call, copy.direction, copy.dst, copy.src, {size, src.walk, dst.walk});
}

}  // namespace ascref
