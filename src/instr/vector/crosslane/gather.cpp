// Gather, Scatter and Gatherb: a list of byte offsets says where each element or block is.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {
namespace {

constexpr const char* kPastTheEnd = "an offset is past the end; offsets are in bytes";

// The offsets of a repeat follow those of the one before, whatever the mask leaves out.
Operand& add_offset_list(Call& call, Footprint& footprint, const Op& op, const Lanes& lanes) {
  const Stepping packed = Stepping::packed(32, lanes.width);
  return footprint.add(
      reads(named_at(op.extra, "the offsets"), bytes_of(lanes, packed, call.core.builders[2]))
          .as_index());
}

// The 950 turns the offset of a small element into an index of 16 bits.
void judge_offset_range(Call& call, const Offsets& offsets, uint64_t size) {
  if (size > 2 || !call.chip().has_vector_registers) return;
  uint32_t most = 0;
  for (uint64_t i = 0; i < offsets.count(); ++i) most = std::max(most, offsets.values()[i]);
  call.in_range("the largest offset", most, 0, static_cast<int64_t>(size << 16) - 1);
}

void judge_distinct(Call& call, const Operand& dst, uint64_t written) {
  uint64_t distinct = 0;
  dst.bytes().for_each_range([&](const ByteRange& range) { distinct += range.end - range.begin; });
  if (dst.data == nullptr || distinct == written) return;
  about(call.report(ASCREF_RULE_TOLERATED_LIMIT, "two offsets name the same element of dst"), dst)
      .help("the manual leaves the result open; ascref keeps the later element");
}

// The operand whose elements follow one another: dst of a gather, or src of a scatter.
struct InOrder {
  Lanes lanes;
  Stepping stepping;
};

InOrder judge_in_order(Call& call, const Op& op, ascref_vector_operand operand, const char* name,
                       int64_t most_stride) {
  InOrder side{judge_lanes(call, op, lanes_per_repeat(op)), {}};
  operand.block_stride = 1;
  side.stepping =
      judge_stepping(call, op, side.lanes, operand, name, 8 * element_size(op), {1, most_stride});
  const bool splits = !has_mask(op) && call.dialect == ASCREF_DIALECT_ASCENDC;
  if (splits && !call.chip().emulates_masks) {  // the vendor's code keeps them in a uint8_t
    call.in_range("the number of whole repeats",
                  static_cast<int64_t>(side.lanes.total() / side.lanes.width), 0, kMaxRepeat,
                  ASCREF_RULE_REPEAT_RANGE);
  }
  if (call.refused()) side.lanes.repeats = 0;
  return side;
}

// With a count, the vendor's code sets the mask for the last repeat and leaves it so.
void leave_last_mask(Call& call, const Op& op, const Lanes& lanes) {
  if (op.form != ASCREF_LANES_COUNT || call.dialect == ASCREF_DIALECT_C ||
      call.chip().emulates_masks)
    return leave_mask(call, op, lanes.width);
  if (!call.refused() && lanes.repeats != 0) call.core.registers.mask = first_lanes(lanes.last);
}

// Calls `move` with the place of each selected lane in its operand, and with that lane's offset.
template <class Move>
void for_each_element(const InOrder& side, const Offsets& offsets, uint64_t size,
                      const Move& move) {
  const uint32_t* offset = offsets.values();
  for_each_run(side.lanes, [&](uint64_t repeat, uint64_t first, uint64_t stop) {
    const uint64_t start = repeat * side.stepping.repeat_stride;
    const uint32_t* run = offset - first;
    for (uint64_t lane = first; lane < stop; ++lane) move(start + lane * size, run[lane]);
    offset += stop - first;
  });
}

}  // namespace

Offsets::Offsets(Call& call, const Operand& list, const Lanes& lanes, uint64_t size, uint64_t base)
    : size_(size), base_(base) {
  if (list.data == nullptr) return;
  values_ = reinterpret_cast<uint32_t*>(call.core.scratch.words(list.extent.end() / 8 + 1));
  for_each_run(lanes, [&](uint64_t repeat, uint64_t first, uint64_t stop) {
    std::memcpy(values_ + count_, list.data + 4 * (repeat * lanes.width + first),
                4 * (stop - first));
    count_ += stop - first;
  });
  uint32_t any = 0;
  for (uint64_t i = 0; i < count_; ++i) any |= values_[i];
  if (count_ == 0 || ((any | base) & (size - 1)) == 0) return;
  report_misaligned(call, list);
  count_ = 0;
}

void Offsets::report_misaligned(Call& call, const Operand& list) const {
  const uint32_t* wrong = std::find_if(
      values_, values_ + count_, [&](uint32_t offset) { return (offset | base_) % size_ != 0; });
  call.report(ASCREF_RULE_MISALIGNED,
              "offset %td is %" PRIu64 " + %u, but both must be multiples of %" PRIu64,
              wrong - values_, base_, *wrong, size_)
      .operand(list.name())
      .help("offsets are in bytes: multiply each index by the size of what it names");
}

ByteSet Offsets::bytes(ByteSetBuilder& builder) const {
  if (count_ == 0) return {};
  const uint32_t step = count_ > 1 ? values_[1] - values_[0] : 0;
  uint32_t uneven = 0;
  for (uint64_t i = 1; i < count_; ++i) uneven |= values_[i] - values_[i - 1] - step;
  if (uneven == 0 && values_[0] + (count_ - 1) * step <= UINT32_MAX)
    return {Extent::pieces(size_, count_, step, base_ + values_[0])};
  builder.clear();
  uint64_t begin = values_[0];
  uint64_t end = begin;
  for (uint64_t i = 0; i < count_; ++i, end += size_) {
    if (values_[i] == end) continue;
    builder.add(base_ + begin, end - begin);
    begin = end = values_[i];
  }
  builder.add(base_ + begin, end - begin);
  return builder.finish();
}

void run_gather(Call& call, const Row& /*row*/, const Op& op) {
  const uint64_t size = element_size(op);
  const uint64_t base = call.count("srcBaseAddr", static_cast<int64_t>(op.scalar[0]));
  const InOrder side = judge_in_order(call, op, op.dst, "dst", UINT16_MAX);
  if (!call.has_no_work(side.lanes.repeats)) {
    auto& builders = call.core.builders;
    Footprint footprint(call, kV);
    Operand& dst = footprint.add(
        writes(named_at(op.dst, "dst"), bytes_of(side.lanes, side.stepping, builders[0])));
    Operand& list = add_offset_list(call, footprint, op, side.lanes);
    // An element is written after its offset is read, so it may take that offset's place.
    if (dst.address() == list.address() && size <= 4 && side.stepping.repeat_stride <= kRepeatBytes)
      footprint.allow_overlap(dst, list);
    const Offsets offsets(call, list, side.lanes, size, base);
    judge_offset_range(call, offsets, size);
    const Operand& src = footprint.add(
        reads(named_at(op.src0, "src"), offsets.bytes(builders[1])).because(kPastTheEnd));
    footprint.run([&] {
      with_size(size, [&](auto zero) {
        for_each_element(side, offsets, sizeof zero,
                         [to = dst.data, from = src.data + base](uint64_t at, uint32_t offset) {
                           store(to + at, load<decltype(zero)>(from + offset));
                         });
      });
    });
  }
  leave_last_mask(call, op, side.lanes);
}

void run_scatter(Call& call, const Row& /*row*/, const Op& op) {
  const uint64_t size = element_size(op);
  const uint64_t base = call.count("dstBaseAddr", static_cast<int64_t>(op.scalar[0]));
  const InOrder side = judge_in_order(call, op, op.src0, "src", UINT8_MAX);
  if (!call.has_no_work(side.lanes.repeats)) {
    auto& builders = call.core.builders;
    Footprint footprint(call, kV);
    const Operand& src = footprint.add(
        reads(named_at(op.src0, "src"), bytes_of(side.lanes, side.stepping, builders[0])));
    const Offsets offsets(call, add_offset_list(call, footprint, op, side.lanes), side.lanes, size,
                          base);
    judge_offset_range(call, offsets, size);
    const Operand& dst = footprint.add(
        writes(named_at(op.dst, "dst"), offsets.bytes(builders[1])).because(kPastTheEnd));
    judge_distinct(call, dst, offsets.count() * size);
    footprint.run([&] {
      for_each_element(side, offsets, size, [&](uint64_t at, uint32_t offset) {
        store_bits(dst.data + base + offset, size, load_bits(src.data + at, size));
      });
    });
  }
  leave_last_mask(call, op, side.lanes);
}

void run_gather_blocks(Call& call, const Row& /*row*/, const Op& op) {
  const Blocks blocks = judge_blocks(call, op, UINT8_MAX);
  if (!call.has_no_work(blocks.lanes.repeats)) {
    auto& builders = call.core.builders;
    Footprint footprint(call, kV);
    const Operand& dst = footprint.add(
        writes(named_at(op.dst, "dst"), bytes_of(blocks.lanes, blocks.stepping, builders[0])));
    const Offsets offsets(call, add_offset_list(call, footprint, op, blocks.lanes), blocks.lanes,
                          kDataBlock, 0);
    const Operand& src = footprint.add(
        reads(named_at(op.src0, "src"), offsets.bytes(builders[1])).because(kPastTheEnd));
    footprint.run([&] {
      for (uint64_t i = 0; i < offsets.count(); ++i) {
        std::memmove(dst.data + blocks.stepping.offset(i / kRepeatBlocks, i % kRepeatBlocks),
                     src.data + offsets.values()[i], kDataBlock);
      }
    });
  }
  reset_mask(call);
}

}  // namespace ascref
