// asc_duplicate and Duplicate: one value in many lanes.
#include "instr/vector/lanes.h"
#include "instr/vector/vector.h"

namespace ascref {
namespace {

void fill_operand(Footprint& footprint, const Use& use, uint64_t pattern) {
  const Operand& dst = footprint.add(use);
  footprint.run([&] {
    dst.for_each_extent([&](const Extent& bytes) {
      for (uint64_t i = 0; i < bytes.count; ++i) {
        fill(dst.data + (bytes.begin - dst.address()) + i * bytes.stride, 0, bytes.size, pattern);
      }
    });
  });
}

}  // namespace

void duplicate(Call& call, int64_t element_size, Given dst, uint64_t bits, int64_t count) {
  const bool exists = call.dialect != ASCREF_DIALECT_C || call.is_chip(ASCREF_CHIP_A2);
  if (!call.on_chip(exists, "only a2 has asc_duplicate; fill with a loop, or copy the values in") ||
      !judge_lane_size(call, element_size))
    return;
  const auto size = static_cast<uint64_t>(element_size);
  const uint64_t lanes = call.count("count", count);
  if (call.has_no_work(lanes)) return;
  Footprint footprint(call, kV);
  fill_operand(footprint, writes(dst, lanes * size), repeated(bits, size));
}

void duplicate_lanes(Call& call, int64_t element_size, Given dst, uint64_t bits,
                     const ascref_lanes& lanes) {
  if (!judge_lane_size(call, element_size)) return;
  const auto size = static_cast<uint64_t>(element_size);
  const uint64_t width = kRepeatBytes / size;
  const uint64_t block_stride =
      call.count("dstBlockStride", lanes.block_stride, UINT16_MAX) * kDataBlock;
  const uint64_t repeat_stride =
      call.count("dstRepeatStride", lanes.repeat_stride, UINT8_MAX) * kDataBlock;
  call.in_range("repeat", lanes.repeat, 0, kMaxRepeat, ASCREF_RULE_REPEAT_RANGE);
  if (lanes.bitwise == 0) {
    call.count("mask", static_cast<int64_t>(lanes.mask[0]), static_cast<int64_t>(width));
  } else if (size == 4 && lanes.mask[1] != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "mask[1] selects lanes above 63, which 4-byte elements lack")
        .help("set mask[1] to 0");
  }

  // Each run of adjacent selected lanes is one extent, which the repeats step along.
  std::vector<Extent>& runs = call.core.extents;
  runs.clear();
  for (uint64_t lane = 0; lane < width && lanes.repeat != 0 && !call.refused(); ++lane) {
    if (lanes.bitwise != 0 ? (lanes.mask[lane / 64] >> lane % 64 & 1) == 0 : lane >= lanes.mask[0])
      continue;
    const uint64_t at = lane * size / kDataBlock * block_stride + lane * size % kDataBlock;
    if (runs.empty() || runs.back().end() != at) runs.push_back({at, 0});
    runs.back().size += size;
  }
  for (Extent& run : runs)
    run = Extent::pieces(run.size, static_cast<uint64_t>(lanes.repeat), repeat_stride, run.begin);
  if (call.has_no_work(runs.size())) return;
  Footprint footprint(call, kV);
  fill_operand(footprint, writes(dst, 0).only(runs), repeated(bits, size));
}

}  // namespace ascref
