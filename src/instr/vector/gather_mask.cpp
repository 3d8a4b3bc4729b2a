// GatherMask: packs the lanes that a fixed pattern keeps.
#include "instr/vector/gather.h"

namespace ascref {
namespace {

struct Pattern {
  uint64_t size;
  uint64_t period, phase;  // lane j is kept when j % period == phase
  uint64_t repeats, width, last_width;
  uint64_t block_stride, repeat_stride;  // bytes

  uint64_t lanes(uint64_t repeat) const { return repeat + 1 == repeats ? last_width : width; }
  uint64_t kept_of(uint64_t lanes) const { return (lanes + period - 1 - phase) / period; }
  uint64_t kept() const {
    return repeats == 0 ? 0 : (repeats - 1) * kept_of(width) + kept_of(last_width);
  }

  // The whole blocks of `count` repeats from `first` on, then their partial block.
  template <class Visit>
  void for_each_extent(uint64_t first, uint64_t count, const Visit& visit) const {
    const uint64_t bytes = lanes(first) * size;
    const uint64_t begin = first * repeat_stride;
    if (block_stride == kDataBlock)
      return visit(Extent::pieces(bytes, count, repeat_stride, begin));
    for (uint64_t at = begin, i = 0; i < count; ++i, at += repeat_stride) {
      visit(Extent::pieces(kDataBlock, bytes / kDataBlock, block_stride, at));
      visit(Extent::pieces(bytes % kDataBlock, 1, 0, at + bytes / kDataBlock * block_stride));
    }
  }
};

Pattern judge_shape(Call& call, const ascref_gather_mask& gather) {
  Pattern shape{};
  shape.size = static_cast<uint64_t>(gather.element_size);
  const auto pattern = static_cast<uint64_t>(gather.pattern);
  shape.period = pattern <= 2 ? 2 : pattern <= 6 ? 4 : 1;
  shape.phase = pattern <= 2 ? pattern - 1 : pattern <= 6 ? pattern - 3 : 0;
  shape.block_stride = call.count("src0BlockStride", gather.block_stride, UINT8_MAX) * kDataBlock;
  shape.repeat_stride =
      call.count("src0RepeatStride", gather.repeat_stride, UINT16_MAX) * kDataBlock;
  shape.width = shape.last_width = kRepeatBytes / shape.size;
  const uint64_t mask = gather.reduce != 0 ? call.count("mask", gather.mask) : 0;
  if (gather.reduce != 0 && call.chip().has_first_gather_mask) {  // there the mask counts all lanes
    shape.repeats = (mask + shape.width - 1) / shape.width;
    shape.last_width = (mask + shape.width - 1) % shape.width + 1;
    call.in_range("the number of repeats", static_cast<int64_t>(shape.repeats), 0, UINT16_MAX,
                  ASCREF_RULE_REPEAT_RANGE);
  } else {
    call.in_range("repeatTimes", gather.repeat, 0, UINT16_MAX, ASCREF_RULE_REPEAT_RANGE);
    shape.repeats = static_cast<uint64_t>(gather.repeat);
    if (gather.reduce != 0) shape.width = shape.last_width = mask;
  }
  if (call.refused() || shape.width == 0) shape.repeats = 0;
  return shape;
}

void judge_clobbering(Call& call, const Pattern& shape, const Operand& dst, const Operand& src) {
  if (dst.data == nullptr || src.data == nullptr) return;
  for (uint64_t repeat = 1; repeat < shape.repeats; ++repeat) {
    const Extent written = {dst.address(), repeat * shape.kept_of(shape.width) * shape.size};
    bool clobbered = false;
    shape.for_each_extent(repeat, 1, [&](const Extent& read) {
      clobbered |= first_shared(written, read.at(src.address())).has_value();
    });
    if (clobbered) return report_clobbered_input(call, dst, src, repeat);
  }
}

}  // namespace

void gather_mask(Call& call, const ascref_gather_mask& gather, uint64_t& kept) {
  if (!call.on_chip(gather.pattern != 7 || !call.chip().has_first_gather_mask,
                    "this chip lacks pattern 7; use DataCopy"))
    return;
  if (!judge_lane_size(call, gather.element_size) ||
      !call.in_range("the pattern", gather.pattern, 1, 7))
    return;
  const Pattern shape = judge_shape(call, gather);
  if (call.has_no_work(shape.repeats)) {
    kept = 0;
    return;
  }
  ByteSetBuilder& extents = call.core.builders[0];
  extents.clear();
  const auto add = [&](const Extent& extent) { extents.add(extent); };
  if (shape.repeats != 0) {
    shape.for_each_extent(0, shape.repeats - 1, add);
    shape.for_each_extent(shape.repeats - 1, 1, add);
  }

  Footprint footprint(call, kV);
  Operand& dst = footprint.add(writes(gather.dst, shape.kept() * shape.size));
  Operand& src = footprint.add(reads(gather.src, extents.finish()));
  footprint.allow_overlap(dst, src);
  judge_clobbering(call, shape, dst, src);

  const uint64_t room = call.refused() ? 0 : shape.kept_of(shape.width) * shape.size / 8 + 1;
  auto* packed = reinterpret_cast<uint8_t*>(call.core.scratch.words(room));
  footprint.run([&] {
    kept = 0;
    for (uint64_t repeat = 0; repeat < shape.repeats; ++repeat) {
      const uint64_t count = shape.kept_of(shape.lanes(repeat));
      for (uint64_t i = 0; i < count; ++i) {
        const uint64_t byte = (shape.phase + i * shape.period) * shape.size;
        const uint8_t* lane = src.data + repeat * shape.repeat_stride +
                              byte / kDataBlock * shape.block_stride + byte % kDataBlock;
        store_bits(packed + i * shape.size, shape.size, load_bits(lane, shape.size));
      }
      std::memcpy(dst.data + kept * shape.size, packed, count * shape.size);
      kept += count;
    }
  });
}

}  // namespace ascref
