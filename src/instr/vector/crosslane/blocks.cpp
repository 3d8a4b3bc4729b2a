// Brcb and VectorPadding, which make each block of dst from one element or one block of src.
#include "instr/vector/crosslane/crosslane.h"
#include "instr/vector/sweep.h"

namespace ascref {
namespace {

// The lane of a block that lane `k` of its padding copies. It is `count` for a zero.
uint64_t padding_lane(int32_t mode, bool on_right, uint64_t k, uint64_t count) {
  if (mode == 0) return on_right ? count - 1 : 0;
  if (mode == 1) return count - 1 - k;
  return !on_right ? count - k : k + 1 == count ? count : count - 2 - k;
}

// Every lane of each block that has a selected lane.
Lanes whole_blocks(Lanes lanes, uint64_t block_lanes) {
  lanes.used = round_up(lanes.used, block_lanes);
  lanes.last = round_up(lanes.last, block_lanes);
  const uint64_t block = (uint64_t{1} << block_lanes) - 1;
  for (uint64_t& word : lanes.bits) {
    for (uint64_t at = 0; at < 64; at += block_lanes)
      word |= (word >> at & block) != 0 ? block << at : 0;
  }
  return lanes;
}

}  // namespace

void run_broadcast(Call& call, const Row& /*row*/, const Op& op) {
  const uint64_t size = element_size(op);
  const Blocks blocks = judge_blocks(call, op, UINT16_MAX);
  if (!call.has_no_work(blocks.lanes.repeats)) {
    Footprint footprint(call, kV);
    Operand& dst = footprint.add(writes(
        named_at(op.dst, "dst"), bytes_of(blocks.lanes, blocks.stepping, call.core.builders[0])));
    Operand& src = footprint.add(reads(named_at(op.src0, "src"), blocks.lanes.total() * size)
                                     .because("each repeat reads 8 elements"));
    if (op.dst.block_stride == 0) {
      call.report(ASCREF_RULE_TOLERATED_LIMIT,
                  "the block stride of dst is 0, but must be 1 or more")
          .help("the manual leaves the result open; ascref takes it as 1");
    }
    if (blocks.lanes.repeats == 1 && dst.data != nullptr && src.data != nullptr &&
        first_shared(dst.bytes(), src.bytes())) {
      footprint.allow_overlap(dst, src);
      about(call.report(ASCREF_RULE_TOLERATED_LIMIT, "dst overlaps src"), dst)
          .help("the manual wants them apart; in one repeat, ascref reads before it writes");
    }
    if (call.chip().emulates_broadcasts) judge_reserved_ub(call);
    footprint.run([&] {
      uint8_t elements[kRepeatBlocks * sizeof(uint64_t)];
      for (uint64_t repeat = 0; repeat < blocks.lanes.repeats; ++repeat) {
        std::memcpy(elements, src.data + repeat * kRepeatBlocks * size, kRepeatBlocks * size);
        for (uint64_t i = 0; i < kRepeatBlocks; ++i) {
          const uint64_t word = repeated(load_bits(elements + i * size, size), size);
          store(dst.data + blocks.stepping.offset(repeat, i), std::array{word, word, word, word});
        }
      }
    });
  }
  reset_mask(call);
}

void run_padding(Call& call, const Row& /*row*/, const Op& op) {
  const uint64_t size = element_size(op);
  const uint64_t block_lanes = kDataBlock / size;
  Lanes lanes = judge_lanes(call, op, lanes_per_repeat(op));
  constexpr StrideLimits kLimits = {UINT16_MAX, UINT8_MAX};
  Strided dst = {nullptr, judge_stepping(call, op, lanes, op.dst, "dst", 8 * size, kLimits)};
  Strided src = {nullptr, judge_stepping(call, op, lanes, op.src0, "src", 8 * size, kLimits)};
  if (call.refused()) lanes.repeats = 0;
  if (!call.has_no_work(lanes.repeats)) {
    const Lanes read = whole_blocks(lanes, block_lanes);
    auto& builders = call.core.builders;
    Footprint footprint(call, kV);
    dst.operand =
        &footprint.add(writes(named_at(op.dst, "dst"), bytes_of(lanes, dst.stepping, builders[0])));
    src.operand =
        &footprint.add(reads(named_at(op.src0, "src"), bytes_of(read, src.stepping, builders[1])));
    footprint.run([&] {
      const bool on_right = (op.flags & ASCREF_VECTOR_HIGH_HALF) != 0;
      uint8_t from[kRepeatBytes] = {};
      uint8_t to[kRepeatBytes];
      for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        read_lanes(from, read, src, repeat, 0, read.end(repeat));
        for (uint64_t lane = 0; lane < lanes.width; ++lane) {
          const uint64_t k = padding_lane(op.mode, on_right, lane % block_lanes, block_lanes);
          const uint8_t* block = from + lane / block_lanes * kDataBlock;
          store_bits(to + lane * size, size,
                     k < block_lanes ? load_bits(block + k * size, size) : 0);
        }
        write_lanes(dst, lanes, to, repeat, 0, lanes.end(repeat));
      }
    });
  }
  leave_mask(call, op, lanes.width);
}

}  // namespace ascref
