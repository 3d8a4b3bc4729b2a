// BilinearInterpolation: each row of dst is a weighted sum of rows of 8 blocks gathered from src0.
#include "instr/vector/control.h"
#include "instr/vector/crosslane/crosslane.h"
#include "instr/vector/sweep.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

constexpr uint64_t kHalfSize = 2;
constexpr uint64_t kRowLanes = kRepeatBytes / kHalfSize;

Stepping judge_rows(Call& call, const Op& op) {
  Stepping stepping = Stepping::packed(16, kRowLanes);
  stepping.block_stride = judge_stride(call, "dstBlkStride", op.dst.block_stride, UINT16_MAX);
  const auto distance = static_cast<int64_t>(op.scalar[1]);
  if (!call.in_range("vROffset", distance, kRowLanes, UINT16_MAX - 1)) return stepping;
  stepping.repeat_stride = op.scalar[1] * kHalfSize;
  if (stepping.repeat_stride % kDataBlock != 0) {
    call.report(ASCREF_RULE_MISALIGNED, "vROffset is %" PRId64 ", but must be a multiple of 16",
                distance)
        .help("start each row of dst at a block");
  }
  return stepping;
}

// The least that the vendor's code uses. The manual asks for more, by the sizes of the tensors.
uint64_t interpolation_tmp_bytes(const Chip& chip, uint64_t terms, uint64_t weights) {
  if (chip.has_vector_registers) return 0;
  if (chip.emulates_broadcasts) return terms * kRepeatBlocks * sizeof(uint32_t);
  return terms * kRepeatBytes + weights * kDataBlock;
}

}  // namespace

void run_interpolate(Call& call, const Row& /*row*/, const Op& op) {
  const auto given = static_cast<int64_t>(op.scalar[0]);
  call.in_range("hRepeat", given, 1, kMaxRepeat, ASCREF_RULE_REPEAT_RANGE);
  call.in_range("vRepeat", op.repeat, 1, kMaxRepeat, ASCREF_RULE_REPEAT_RANGE);
  Strided dst = {nullptr, judge_rows(call, op)};
  if (!has_mask(op) || call.core.registers.mask_counts)
    call.report_unsupported("BilinearInterpolation with a count, or in counter mode");
  if (call.refused()) return;
  const Lanes lanes = judge_lanes(call, op, kRowLanes);
  if (call.has_no_work(lanes.repeats)) return leave_mask(call, op, kRowLanes);

  const uint64_t each = op.scalar[0];
  const uint64_t terms = each * lanes.repeats;
  const uint64_t blocks = terms * kRepeatBlocks;
  const bool weighs_blocks = op.mode != 0;
  const uint64_t weights = weighs_blocks ? blocks : terms;
  auto& builders = call.core.builders;
  Footprint footprint(call, kV);
  footprint.forbid_shared_reads();
  dst.operand =
      &footprint.add(writes(named_at(op.dst, "dst"), bytes_of(lanes, dst.stepping, builders[0])));
  const Offsets offsets(
      call, footprint.add(reads(named_at(op.extra, "src0Offset"), blocks * 4).as_index()),
      Lanes::counted(kRepeatBlocks, blocks), kDataBlock, 0);
  const Operand& src0 = footprint.add(reads(named_at(op.src0, "src0"), offsets.bytes(builders[1])));
  const Operand& src1 = footprint.add(reads(named_at(op.src1, "src1"), weights * kHalfSize));
  const uint64_t tmp_size = interpolation_tmp_bytes(call.chip(), terms, weights);
  uint8_t* tmp =
      tmp_size != 0 ? footprint.add(writes(named_tmp(op), tmp_size).as_scratch()).data : nullptr;

  footprint.run([&] {
    const DefaultFloatMode float_mode;
    const LaneWork work = {nullptr,    nullptr,    nullptr,           kRowLanes,
                           ASCREF_F16, ASCREF_F16, ASCREF_ROUND_EVEN, lane_modes(call.core)};
    uint8_t row[kRepeatBytes];
    uint8_t factors[kRepeatBytes];
    uint8_t total[kRepeatBytes] = {};
    for (uint64_t term = 0; term < terms; ++term) {
      for (uint64_t i = 0; i < kRepeatBlocks; ++i) {
        const uint64_t block = term * kRepeatBlocks + i;
        std::memcpy(row + i * kDataBlock, src0.data + offsets.values()[block], kDataBlock);
        const auto weight = load<uint16_t>(src1.data + (weighs_blocks ? block : term) * kHalfSize);
        fill(factors + i * kDataBlock, 0, kDataBlock, repeated(weight, kHalfSize));
      }
      lane::multiply(work.step(ASCREF_F16, row, row, factors));
      lane::add(work.step(ASCREF_F16, total, total, row));
      if ((term + 1) % each != 0) continue;
      write_lanes(dst, lanes, total, term / each, 0, lanes.used);
      std::memset(total, 0, sizeof total);
    }
    if (tmp != nullptr) fill(tmp, 0, tmp_size, kUnwritten);
  });
  leave_mask(call, op, kRowLanes);
}

}  // namespace ascref
