// CreateVecIndex and Arange. The vendor's code computes the first few elements and then adds a step
// to them again and again, so each block or repeat is rounded anew.
#include "instr/vector/control.h"
#include "instr/vector/elementwise.h"
#include "instr/vector/sweep.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/formats.h"
#include "kernels/lanes/functions.h"
#include "report/text.h"

namespace ascref {
namespace {

// The lanes of one repeat, as they advance.
class Progression {
 public:
  // The first `seeds` lanes are first + i * step. The scalar unit works those out in float.
  Progression(const Core& core, ascref_type type, uint64_t first, uint64_t step, uint64_t seeds)
      : size_(type_info(type).size),
        work_{nullptr, nullptr, nullptr, 0, type, type, 0, lane_modes(core)},
        wide_(type == ASCREF_F16 && !core.chip().emulates_masks ? ASCREF_F32 : type),
        step_(step) {
    multiples(lanes_, seeds, 0, 1, &first);
    if (seeds * size_ == kRepeatBytes) return;
    multiples(steps_, seeds, seeds, 0, nullptr);
    for (uint8_t* at = lanes_ + kDataBlock; at != lanes_ + kRepeatBytes; at += kDataBlock)
      lane::add(of(seeds).step(type, at, at - kDataBlock, steps_));
  }

  void write(const Lanes& lanes, const Strided& dst) {
    if (lanes.repeats > 1) multiples(steps_, lanes.width, lanes.width, 0, nullptr);
    for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
      if (repeat != 0) lane::add(of(lanes.width).step(work_.type, lanes_, lanes_, steps_));
      write_lanes(dst, lanes, lanes_, repeat, 0, lanes.end(repeat));
    }
  }

 private:
  LaneWork of(uint64_t count) const {
    LaneWork work = work_;
    work.count = count;
    return work;
  }

  void broadcast(uint8_t* to, const LaneWork& work, uint64_t bits) const {
    uint8_t given[kRepeatBytes];
    fill(given, 0, work.count * size_, repeated(bits, size_));
    lane::convert(work.conversion(wide_, to, work_.type, given));
  }

  // Lane i is (from + i * by) * step, plus `addend` if there is one.
  void multiples(uint8_t* to, uint64_t count, uint64_t from, uint64_t by,
                 const uint64_t* addend) const {
    LaneWork work = of(count);
    work.modes.saturates_casts = work.modes.saturates_integers = false;
    Chunk values;
    Chunk other;
    for (uint64_t i = 0; i < count; ++i)
      store(other.bytes + 4 * i, static_cast<int32_t>(from + i * by));
    lane::convert(work.conversion(wide_, values.bytes, ASCREF_I32, other.bytes));
    broadcast(other.bytes, work, step_);
    lane::multiply(work.step(wide_, values.bytes, values.bytes, other.bytes));
    if (addend != nullptr) {
      broadcast(other.bytes, work, *addend);
      lane::add(work.step(wide_, values.bytes, values.bytes, other.bytes));
    }
    lane::convert(work.conversion(work_.type, to, wide_, values.bytes));
  }

  size_t size_;
  LaneWork work_;
  ascref_type wide_;
  uint64_t step_;
  uint8_t lanes_[kRepeatBytes] = {};
  uint8_t steps_[kRepeatBytes] = {};
};

// The lanes of the last Adds that the vendor's code makes for a count, which stay in the register.
uint64_t last_added(uint64_t count, uint64_t block_lanes, uint64_t width) {
  const uint64_t unit = count > width ? width : block_lanes;
  return (count - 1) % unit + 1;
}

void judge_start_of_short(Call& call, const Operand& dst) {
  const uint64_t offset = dst.place.offset;
  if (dst.data == nullptr || offset == kUnknown || offset % kDataBlock == 0) return;
  call.report(ASCREF_RULE_TOLERATED_LIMIT, "dst is %" PRIu64 " bytes past a multiple of 32",
              offset % kDataBlock)
      .help("align it; this works only for up to 32 bytes, which pipe S stores");
}

}  // namespace

void run_progression(Call& call, const Row& row, const Op& op) {
  const bool is_arange = row.opcode == ASCREF_VECTOR_ARANGE;
  const uint64_t step =
      is_arange ? op.scalar[1] : encode(op.type, {1, 0, 0, 1}, ASCREF_ROUND_EVEN, {});
  if (is_negative(op.type, step)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the step is %s, but must be 0 or more",
                show_number(op.type, step).c_str())
        .help("count up, and then multiply by -1");
  }
  const uint64_t bits = type_info(op.type).bits();
  Lanes lanes = judge_lanes(call, op, Stepping::lanes_in(kRepeatBytes, bits));
  const Stepping stepping =
      judge_stepping(call, op, lanes, op.dst, "dst", bits, {UINT16_MAX, UINT8_MAX});
  if (call.refused()) lanes.repeats = 0;
  if (call.has_no_work(lanes.repeats)) return;

  // Where masks are the hardware's, pipe S stores the first block, or under a mask of bits the
  // first repeat. Arange then fills whole blocks.
  const bool starts_on_s = !call.chip().emulates_masks;
  const uint64_t seeds =
      starts_on_s && op.form != ASCREF_LANES_BITS ? stepping.block_lanes : lanes.width;
  const bool goes_on = lanes.repeats > 1 || lanes.used > seeds;
  const uint64_t count = lanes.total();
  const uint64_t spilled = is_arange && starts_on_s && goes_on ? round_up(count, seeds) - count : 0;
  if (spilled != 0) lanes = Lanes::counted(lanes.width, count + spilled);
  const bool only_stores = is_arange && starts_on_s && !goes_on;
  const Use use = writes(named_at(op.dst, "dst"), bytes_of(lanes, stepping, call.core.builders[0]))
                      .padded(stepping.bytes(spilled))
                      .aligned(only_stores ? static_cast<uint32_t>(bits / 8) : kDataBlock);

  const auto run_on = [&](Pipe pipe, bool has_effect) {
    Footprint footprint(call, pipe);
    Operand& dst = footprint.add(use);
    if (only_stores) judge_start_of_short(call, dst);
    footprint.run([&] {
      if (!has_effect) return;
      const DefaultFloatMode mode;
      const Lanes present =
          spilled != 0 ? Lanes::counted(lanes.width, dst.extent.size / (bits / 8)) : lanes;
      Progression(call.core, op.type, op.scalar[0], step, seeds).write(present, {&dst, stepping});
    });
  };
  if (!starts_on_s) {
    run_on(kV, true);
    return leave_mask(call, op, lanes.width);
  }
  Pipes& pipes = call.core.pipes;
  if (only_stores && !call.refused()) pipes.order(kV, kS);
  run_on(kS, !goes_on);
  if (call.refused()) return;
  pipes.order(kS, kV);
  if (!goes_on) return;
  run_on(kV, true);
  if (op.form != ASCREF_LANES_COUNT) return leave_mask(call, op, lanes.width);
  if (!call.refused())
    call.core.registers.mask = first_lanes(last_added(lanes.total(), seeds, lanes.width));
}

}  // namespace ascref
