#include "instr/vector/lanes.h"

namespace ascref {
namespace {

constexpr int64_t kMostElements = kMaxUbBytes;

bool uses_count(const Call& call, const Op& op) {
  return op.form == ASCREF_LANES_COUNT ||
         (op.form == ASCREF_LANES_COUNT_OR_REGISTER && call.chip().emulates_masks);
}

// What the mask register holds while the call runs.
std::array<uint64_t, 2> mask_of(const Call& call, const Op& op, uint64_t width) {
  if (op.form == ASCREF_LANES_BITS) return {op.mask[0], op.mask[1]};
  if (op.form != ASCREF_LANES_FIRST) return call.core.registers.mask;
  const auto count = static_cast<uint64_t>(op.count);
  if (call.chip().emulates_masks && call.core.registers.mask_counts) return {count, 0};
  return first_lanes(call.chip().emulates_masks ? std::min(count, width) : count);
}

Lanes masked(uint64_t width, uint64_t repeats, const std::array<uint64_t, 2>& mask) {
  const std::array<uint64_t, 2> whole = first_lanes(width);
  const std::array<uint64_t, 2> bits = {mask[0] & whole[0], mask[1] & whole[1]};
  if (bits[0] == 0 && bits[1] == 0) return {width};
  const uint64_t used =
      bits[1] != 0 ? 128 - __builtin_clzll(bits[1]) : 64 - __builtin_clzll(bits[0]);
  return {width, repeats, used, used, bits != first_lanes(used), bits};
}

Lanes judge_counter(Call& call, const Op& op, uint64_t width, uint64_t repeat,
                    bool counts_each_repeat) {
  const uint64_t count = static_cast<uint32_t>(mask_of(call, op, width)[0]);
  if (count > kMostElements) {
    const Site set = surviving(call.core.registers.mask_mode_site);
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "the mask counts %" PRIu64 " elements, but may count %" PRId64, count,
                kMostElements)
        .detail(format("counter mode has been on since %s", location(set.file, set.line).c_str()))
        .help("go back to normal mode first, or set the mask to the number of elements");
    return {width};
  }
  if (!counts_each_repeat || count == 0) return Lanes::counted(width, count);
  return {width, repeat, count, count};
}

// The bytes of dst, a bit for each, by their distance from its address.
class Marks {
 public:
  Marks(Core& core, const Operand& dst) : base_(dst.address()), size_(dst.extent.end()) {
    words_ = core.scratch.words(size_ / 64 + 1);
    std::fill_n(words_, size_ / 64 + 1, 0);
  }

  void mark(uint64_t offset, uint64_t size) { set_bits(words_, offset, offset + size); }

  bool has_any(uint64_t address, uint64_t size) const {
    if (address + size <= base_) return false;
    const uint64_t end = std::min(address + size - base_, size_);
    for (uint64_t at = address > base_ ? address - base_ : 0; at < end; at = (at | 63) + 1) {
      const uint64_t word = words_[at / 64] >> at % 64;
      if (word != 0 && at + __builtin_ctzll(word) < end) return true;
    }
    return false;
  }

 private:
  uint64_t base_, size_;
  uint64_t* words_;
};

bool step_alike(const Lanes& lanes, const Stepping& a, const Stepping& b) {
  return a.bits == b.bits && (lanes.used <= a.block_lanes || a.block_stride == b.block_stride) &&
         (lanes.repeats == 1 || a.repeat_stride == b.repeat_stride);
}

}  // namespace

std::array<uint64_t, 2> first_lanes(uint64_t count) {
  const auto ones = [](uint64_t n) { return n < 64 ? (uint64_t{1} << n) - 1 : UINT64_MAX; };
  return {ones(count), ones(count > 64 ? count - 64 : 0)};
}

Lanes judge_lanes(Call& call, const Op& op, uint64_t width, bool counts_each_repeat) {
  if (uses_count(call, op)) return Lanes::counted(width, call.count("count", op.count));
  const int64_t given = op.form == ASCREF_LANES_COUNT_OR_REGISTER ? 1 : op.repeat;
  const bool fits = call.in_range("repeat", given, 0, kMaxRepeat, ASCREF_RULE_REPEAT_RANGE);
  if ((op.form == ASCREF_LANES_FIRST && !call.in_range("mask", op.count, 0, INT32_MAX)) || !fits)
    return {width};
  const auto repeat = static_cast<uint64_t>(given);
  if (call.core.registers.mask_counts)
    return judge_counter(call, op, width, repeat, counts_each_repeat);
  if (op.form == ASCREF_LANES_FIRST && static_cast<uint64_t>(op.count) > width) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "the mask is %" PRId64 ", but a repeat has %" PRIu64 " lanes of this type",
                op.count, width)
        .help("a device takes the whole repeat and no more; use more repeats, or a count");
  }
  if (width <= 128) return masked(width, repeat, mask_of(call, op, width));
  if (op.form != ASCREF_LANES_FIRST) {
    call.report_unsupported("a mask of bits for elements of less than 2 bytes");
    return {width};
  }
  const uint64_t used = std::min<uint64_t>(op.count, width);
  return {width, used != 0 ? repeat : 0, used, used};
}

Stepping judge_stepping(Call& call, const Op& op, const Lanes& lanes,
                        const ascref_vector_operand& operand, const char* name, uint64_t bits,
                        StrideLimits limits) {
  Stepping stepping = Stepping::packed(bits, lanes.width);
  if (!has_mask(op)) return stepping;
  const auto judged = [&](const char* kind, int64_t stride, int64_t most) {
    if (stride >= 0 && stride <= most) return static_cast<uint64_t>(stride) * kDataBlock;
    return call.count(format("the %s stride of %s", kind, name).c_str(), stride, most);
  };
  stepping.block_stride = judged("block", operand.block_stride, limits.block);
  stepping.repeat_stride = judged("repeat", operand.repeat_stride, limits.repeat);
  return stepping;
}

ByteSet bytes_of(const Lanes& lanes, const Stepping& stepping, ByteSetBuilder& builder) {
  if (lanes.repeats == 0) return {};
  if (stepping.is_packed(lanes)) return {{stepping.start, stepping.bytes(lanes.total())}};
  const uint64_t whole = lanes.last == lanes.used ? lanes.repeats : lanes.repeats - 1;
  const bool is_one_block = stepping.block_stride == 0 && !lanes.has_gaps;
  if (whole == lanes.repeats && (is_one_block || stepping.is_unbroken(lanes))) {
    const uint64_t size =
        stepping.bytes(is_one_block ? std::min(lanes.used, stepping.block_lanes) : lanes.used);
    return {Extent::pieces(size, whole, stepping.repeat_stride, stepping.start)};
  }
  builder.clear();
  const uint64_t end = stepping.offset(lanes.repeats - 1, lanes.last - 1) + stepping.bytes(1);
  if (end > ByteSetBuilder::kReach) return {Extent::bytes(end)};
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    stepping.for_each_piece(
        lanes, repeat, 0, lanes.end(repeat),
        [&](uint64_t /*lane*/, uint64_t at, uint64_t size) { builder.add(at, size); });
    if (stepping.repeat_stride == 0) break;
  }
  return builder.finish();
}

void leave_mask(Call& call, const Op& op, uint64_t width) {
  if (call.refused()) return;
  Registers& registers = call.core.registers;
  if (call.chip().emulates_masks) {  // only a mask of bits passes through the register there
    if (op.form == ASCREF_LANES_BITS && !registers.mask_counts)
      registers.mask = mask_of(call, op, width);
  } else if (op.form != ASCREF_LANES_COUNT) {
    registers.mask = mask_of(call, op, width);
  } else {
    registers.mask_counts = false;
    registers.mask = first_lanes(128);
    if (call.dialect == ASCREF_DIALECT_C) registers.mask = {static_cast<uint64_t>(op.count), 0};
  }
}

bool judge_overlap(Call& call, Footprint& footprint, const Lanes& lanes, const Strided& dst,
                   const Strided& src, bool folds) {
  Operand& out = *dst.operand;
  Operand& in = *src.operand;
  footprint.allow_overlap(out, in);
  if (out.data == nullptr || in.data == nullptr || !first_shared(out.bytes(), in.bytes()))
    return true;
  const bool in_place =
      out.address() == in.address() && step_alike(lanes, dst.stepping, src.stepping);
  if (in_place && dst.stepping.is_packed(lanes)) return true;

  Marks written(call.core, out);
  bool is_skewed = false;
  for (uint64_t repeat = 0; repeat < lanes.repeats && !folds; ++repeat) {
    const uint64_t end = lanes.end(repeat);
    const auto reads_written = [&] {
      bool found = false;
      src.stepping.for_each_piece(lanes, repeat, 0, end,
                                  [&](uint64_t /*lane*/, uint64_t at, uint64_t size) {
                                    found |= written.has_any(in.address() + at, size);
                                  });
      return found;
    };
    if (reads_written()) {
      report_clobbered_input(call, out, in, repeat);
      return false;
    }
    dst.stepping.for_each_piece(
        lanes, repeat, 0, end,
        [&](uint64_t /*lane*/, uint64_t at, uint64_t size) { written.mark(at, size); });
    const bool coincide =
        out.address() + dst.stepping.offset(repeat, 0) ==
            in.address() + src.stepping.offset(repeat, 0) &&
        (end <= dst.stepping.block_lanes || dst.stepping.block_stride == src.stepping.block_stride);
    is_skewed |= dst.stepping.bits == src.stepping.bits && !coincide && reads_written();
  }
  if (is_skewed) {
    const Finding finding = call.report(ASCREF_RULE_TOLERATED_LIMIT,
                                        "a repeat writes part of what it reads from %s", in.name());
    about(about(finding, in), out)
        .help(
            "within a repeat, the manual wants them apart or the same; ascref reads before it "
            "writes");
  }
  return in_place;
}

void report_clobbered_input(Call& call, const Operand& dst, const Operand& src, uint64_t repeat) {
  const Finding finding =
      call.report(ASCREF_RULE_OPERAND_OVERLAP,
                  "repeat %" PRIu64 " reads bytes of %s that an earlier one wrote to %s", repeat,
                  src.name(), dst.name());
  about(about(finding, src), dst)
      .help("give them separate memory, or the same address and element size");
}

}  // namespace ascref
