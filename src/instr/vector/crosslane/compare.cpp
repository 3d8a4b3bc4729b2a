// Compare and Compares, which give a bit for each lane, and the register that can hold such bits.
#include "kernels/lanes/compare.h"
#include "instr/vector/crosslane/crosslane.h"
#include "instr/vector/sweep.h"

namespace ascref {
namespace {

constexpr uint32_t kCompareMaskBytes = 16;

// The sources of a comparison: two operands, or one and a scalar.
class Compared {
 public:
  Compared(Call& call, const Op& op, const Lanes& lanes)
      : op_(op), lanes_(lanes), has_scalar_(op.opcode == ASCREF_VECTOR_COMPARE_SCALAR) {
    const bool is_wide = has_scalar_ && call.dialect == ASCREF_DIALECT_C;
    const StrideLimits limits = {has_scalar_ ? UINT16_MAX : UINT8_MAX,
                                 is_wide ? UINT16_MAX : UINT8_MAX};
    const uint64_t bits = 8 * element_size(op);
    src0.stepping = judge_stepping(call, op, lanes, op.src0, "src0", bits, limits);
    if (!has_scalar_)
      src1.stepping = judge_stepping(call, op, lanes, op.src1, "src1", bits, limits);
  }

  void add_to(Footprint& footprint, Core& core) {
    src0.operand = &footprint.add(
        reads(named_at(op_.src0, "src0"), bytes_of(lanes_, src0.stepping, core.builders[0])));
    scalar_ = add_scalar(footprint, op_);
    if (has_scalar_) return;
    src1.operand = &footprint.add(
        reads(named_at(op_.src1, "src1"), bytes_of(lanes_, src1.stepping, core.builders[1])));
  }

  void load_scalar() {
    const uint64_t size = element_size(op_);
    const uint64_t bits = scalar_ != nullptr ? load_bits(scalar_->data, size) : op_.scalar[0];
    if (has_scalar_) fill(b_, 0, kRepeatBytes, repeated(bits, size));
  }

  // Writes a bit for every lane of a repeat. It is 0 for a lane that is not selected.
  void compare(uint64_t repeat, uint8_t* to) {
    const uint64_t end = lanes_.end(repeat);
    read_lanes(a_, lanes_, src0, repeat, 0, end);
    if (!has_scalar_) read_lanes(b_, lanes_, src1, repeat, 0, end);
    const bool swaps = (op_.flags & ASCREF_VECTOR_SCALAR_FIRST) != 0;
    uint64_t words[kRepeatBytes / 64] = {};
    compare_lanes(op_.mode, op_.type, swaps ? b_ : a_, swaps ? a_ : b_, end, words);
    for (size_t i = 0; lanes_.has_gaps && i < 2; ++i) words[i] &= lanes_.bits[i];
    std::memcpy(to, words, lanes_.width / 8);
  }

  Strided src0, src1;

 private:
  const Op& op_;
  const Lanes& lanes_;
  const bool has_scalar_;
  const Operand* scalar_ = nullptr;
  uint8_t a_[kRepeatBytes] = {}, b_[kRepeatBytes] = {};
};

// Only the 950 heeds the mask. The others compare whole repeats.
Lanes judge_compared_lanes(Call& call, const Op& op) {
  const uint64_t width = lanes_per_repeat(op);
  const bool heeds_mask = call.chip().has_vector_registers;
  if (has_mask(op)) {
    if (heeds_mask) return judge_lanes(call, op, width);
    return Lanes::counted(width, judge_repeats(call, op.repeat) * width);
  }
  const uint64_t count = call.count("count", op.count);
  if (count % width != 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "count is %" PRIu64 ", but must be a multiple of %" PRIu64 ", which is 256 bytes",
                count, width)
        .help(heeds_mask
                  ? "round it up; this chip compares them all, and other chips do not"
                  : format("round it up; the last %" PRIu64 " are not compared", count % width));
  }
  return Lanes::counted(width, heeds_mask ? count : count - count % width);
}

// The 950 keeps the compare mask in a variable, and moves it on pipe S between full barriers.
template <class Effect>
void move_compare_mask(Call& call, Use use, const Effect& effect) {
  const bool is_variable = call.chip().has_vector_registers;
  Footprint footprint(call, kV);
  const Operand& operand = footprint.add(use.aligned(kCompareMaskBytes));
  if (is_variable && !call.refused()) call.core.pipes.barrier_all();
  footprint.run([&] { effect(operand); });
  if (is_variable && !call.refused()) call.core.pipes.barrier_all();
}

}  // namespace

void run_compare(Call& call, const Row& /*row*/, const Op& op) {
  if (!judge_scalar_flags(call, op)) return;
  Lanes lanes = judge_compared_lanes(call, op);
  Compared sources(call, op, lanes);
  if (call.refused()) lanes.repeats = 0;
  if (!call.has_no_work(lanes.repeats)) {
    const uint64_t each = lanes.width / 8;
    Footprint footprint(call, kV);
    Operand& dst = footprint.add(writes(named_at(op.dst, "dst"), lanes.repeats * each));
    sources.add_to(footprint, call.core);
    for (const Strided& src : {sources.src0, sources.src1}) {
      if (src.operand == nullptr) continue;
      judge_trailing_overlap(call, footprint, lanes, dst, src,
                             [&](uint64_t repeat) { return Extent::bytes((repeat + 1) * each); });
    }
    footprint.run([&] {
      sources.load_scalar();
      for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat)
        sources.compare(repeat, dst.data + repeat * each);
    });
  }
  if (call.chip().has_vector_registers) leave_mask(call, op, lanes.width);
}

void run_compare_to_mask(Call& call, const Row& /*row*/, const Op& op) {
  Op once = op;
  once.repeat = 1;
  Lanes lanes = judge_lanes(call, once, lanes_per_repeat(op));
  lanes.repeats = std::min<uint64_t>(lanes.repeats, 1);
  lanes.last = lanes.used;
  Compared sources(call, once, lanes);
  if (call.refused()) lanes.repeats = 0;
  if (!call.has_no_work(lanes.repeats)) {
    Footprint footprint(call, kV);
    sources.add_to(footprint, call.core);
    footprint.run([&] {
      std::array<uint64_t, 2> found{};
      sources.compare(0, reinterpret_cast<uint8_t*>(found.data()));
      const std::array<uint64_t, 2> changed = call.chip().has_vector_registers
                                                  ? first_lanes(lanes.width)
                                              : lanes.has_gaps ? lanes.bits
                                                               : first_lanes(lanes.used);
      std::array<uint64_t, 2>& mask = call.core.registers.compare_mask;
      for (size_t i = 0; i < 2; ++i) mask[i] = (mask[i] & ~changed[i]) | found[i];
    });
    if (call.chip().has_vector_registers && !call.refused()) call.core.pipes.order(kV, kS);
  }
  leave_mask(call, op, lanes.width);
}

void run_set_compare_mask(Call& call, const Row& /*row*/, const Op& op) {
  // A mask for floats has 8 bytes, and so may its array.
  move_compare_mask(
      call, reads(named_at(op.src0, "src"), kCompareMaskBytes).padded(8), [&](const Operand& src) {
        std::memcpy(call.core.registers.compare_mask.data(), src.data, src.extent.size);
      });
}

void run_get_compare_mask(Call& call, const Row& /*row*/, const Op& op) {
  move_compare_mask(
      call, writes(named_at(op.dst, "dst"), kCompareMaskBytes).padded(8), [&](const Operand& dst) {
        std::memcpy(dst.data, call.core.registers.compare_mask.data(), dst.extent.size);
      });
}

}  // namespace ascref
