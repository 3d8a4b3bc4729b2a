#include "instr/vector/crosslane/crosslane.h"

namespace ascref {

uint64_t judge_repeats(Call& call, int64_t repeat, int64_t most) {
  const bool fits = call.in_range("repeat", repeat, 0, most, ASCREF_RULE_REPEAT_RANGE);
  return fits ? static_cast<uint64_t>(repeat) : 0;
}

uint64_t judge_stride(Call& call, const char* name, int64_t stride, int64_t most, uint64_t unit) {
  return call.count(name, stride, most) * unit;
}

Blocks judge_blocks(Call& call, const Op& op, int64_t most_block_stride) {
  Blocks blocks{{kRepeatBlocks, judge_repeats(call, op.repeat), kRepeatBlocks, kRepeatBlocks},
                {uint64_t{8} * kDataBlock, 1}};
  blocks.stepping.block_stride = std::max<uint64_t>(
      judge_stride(call, "the block stride of dst", op.dst.block_stride, most_block_stride),
      kDataBlock);
  blocks.stepping.repeat_stride =
      judge_stride(call, "the repeat stride of dst", op.dst.repeat_stride, UINT16_MAX);
  if (call.refused()) blocks.lanes.repeats = 0;
  return blocks;
}

bool judge_scalar_flags(Call& call, const Op& op) {
  return call.on_chip(
      (op.flags & (ASCREF_VECTOR_SCALAR_FIRST | ASCREF_VECTOR_SCALAR_IN_SRC1)) == 0 ||
          call.chip().has_vector_registers,
      "only the 950 takes a scalar first, or a scalar in a tensor");
}

const Operand* add_scalar(Footprint& footprint, const Op& op) {
  if ((op.flags & ASCREF_VECTOR_SCALAR_IN_SRC1) == 0) return nullptr;
  const uint32_t size = type_info(op.type).size;
  return &footprint.add(reads(named_at(op.src1, "the scalar"), size).aligned(size));
}

uint8_t* judge_reserved_ub(Call& call) {
  constexpr uint64_t kReserved = 8192;
  Memory& memory = call.core.memory;
  const uint64_t offset = call.chip().ub_bytes - kReserved;
  if (call.chip().emulates_masks || memory.ub.size() != call.chip().ub_bytes) return nullptr;
  const Region* buffer = memory.buffers.find(memory.ub.begin() + offset);
  if (buffer == nullptr || buffer->released) return nullptr;
  call.report(ASCREF_RULE_TOLERATED_LIMIT,
              "the call works in the last 8 KB of UB, but a buffer holds byte %" PRIu64, offset)
      .ub_range(static_cast<int64_t>(offset), static_cast<int64_t>(offset + kReserved))
      .help("leave the last 8192 bytes of UB unallocated; a device overwrites what is there");
  return memory.ub.data() + offset;
}

void reset_mask(Call& call) {
  if (!call.refused() && call.dialect == ASCREF_DIALECT_ASCENDC && !call.chip().emulates_masks)
    call.core.registers.mask = first_lanes(128);
}

}  // namespace ascref
