// Sums, extremes and histograms of a register. The results are packed, with zeros after them.
#include "instr/reg/table.h"
#include "instr/vector/control.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/reductions.h"

namespace ascref::reg {
namespace {

enum Reduction { kSum, kLargest, kSmallest };

// What a lane counts as when the mask leaves it out.
uint64_t neutral_element(const TypeInfo& type, int32_t reduction) {
  if (reduction == kSum) return 0;
  const uint64_t sign = type.is_signed ? type.sign_bit() : 0;
  if (type.is_float()) return type.infinity() | (reduction == kLargest ? sign : 0);
  return reduction == kLargest ? sign : ~sign;
}

// The vendor's library finds an extreme of 8 bytes in two steps, and gives no index for it.
void find_extremes(const Op& op, uint8_t* results, const uint8_t* lanes, size_t groups) {
  const size_t size = size_of(op.type);
  const size_t each = kBytes / size / groups;
  for (size_t group = 0; group < groups; ++group) {
    Extreme extreme(op.type, op.mode == kLargest);
    extreme.consider(lanes, group * each, (group + 1) * each);
    store_bits(results + group * size, size, extreme.bits());
    if (groups == 1 && size != 8) store_bits(results + size, size, extreme.index());
  }
}

// A result is stray if any lane of its group is.
Bits stray_results(const Op& op, size_t groups) {
  const size_t size = size_of(op.type);
  const Bits lanes = (strays_of(op.src0) & selected_by(op, size)) | strays_of(op.mask).starts(size);
  Bits results;
  for (size_t at = 0; at < kBytes; ++at)
    results.set(at * groups / kBytes * size_of(op.dst_type), lanes.has(at));
  return results.widened(size_of(op.dst_type));
}

}  // namespace

void run_reduce(Call& call, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  const size_t count = lanes_in(kBytes, size);
  const size_t groups = op.opcode == ASCREF_REG_REDUCE          ? 1
                        : op.opcode == ASCREF_REG_REDUCE_BLOCKS ? kBytes / kDataBlock
                                                                : count / 2;
  if (groups == 1) judge_selected(call, op.src0, op.mask, size, "reduces");
  if (call.refused()) return;

  alignas(32) uint8_t lanes[2 * kBytes];
  uint8_t results[kBytes] = {};
  const Bits selected = selected_by(op, size);
  if (!selected.is_full())
    fill(lanes, 0, kBytes, repeated(neutral_element(type_info(op.type), op.mode), size));
  blend(lanes, selected, op.src0->bytes, lanes);
  if (op.mode == kSum) {
    const DefaultFloatMode mode;
    if (op.dst_type != op.type) widen_shorts(op.type, lanes, count);
    add_pairwise(op.dst_type, lane_modes(call.core), lanes, count, groups);
    std::memcpy(results, lanes, groups * size_of(op.dst_type));
  } else {
    find_extremes(op, results, lanes, groups);
  }
  const Origin origin = origin_of(op);
  const Bits strays = origin.has_strays() && groups != 1 ? stray_results(op, groups) : Bits{};
  std::memcpy(op.dst->bytes, results, kBytes);
  origin.write_to(*op.dst, strays);
}

void run_histogram(Call& call, const Row& /*row*/, const Op& op) {
  constexpr size_t kBins = kBytes / sizeof(uint16_t);
  judge_selected(call, op.src0, op.mask, 1, "counts");
  if (call.refused()) return;

  const Bits chosen = bits_of(op.mask);
  uint16_t counts[2 * kBins] = {};
  for (size_t at = 0; at < kBytes; ++at) counts[op.src0->bytes[at]] += chosen.has(at) ? 1 : 0;
  for (size_t value = 1; op.mode == 1 && value < 2 * kBins; ++value)
    counts[value] += counts[value - 1];
  const Origin origin = origin_of(op).add(op.dst);
  for (size_t bin = 0; bin < kBins; ++bin) {
    uint8_t* total = op.dst->bytes + bin * sizeof(uint16_t);
    store(total, static_cast<uint16_t>(load<uint16_t>(total) + counts[op.part * kBins + bin]));
  }
  origin.write_to(*op.dst, strays_of(op.dst).touched(sizeof(uint16_t)));
}

}  // namespace ascref::reg
