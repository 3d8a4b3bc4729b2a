// The calls in which lane i of dst depends on lane i of each source alone.
#include "instr/vector/elementwise.h"

#include "instr/vector/control.h"
#include "instr/vector/sweep.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

bool uses(const Row& row, uint32_t what) { return (row.shape->uses & what) != 0; }
bool has_flag(const Op& op, uint32_t flag) { return (op.flags & flag) != 0; }
bool dequantizes(const Row& row) { return (row.shape->flags & ASCREF_VECTOR_DEQ_TABLE) != 0; }
bool uses_deq_scale(const Row& row, const Op& op) {
  return dequantizes(row) || (op.type == ASCREF_I32 && dst_type_of(op) == ASCREF_F16);
}

// As the types of the vendor's parameters have them.
StrideLimits stride_limits(const Call& call, const Row& row, const Op& op) {
  if (uses(row, ASCREF_VECTOR_USES_SRC1)) return {UINT8_MAX, UINT8_MAX};
  if (row.has(kCopies)) return {UINT16_MAX, 4095};
  const bool is_wide =
      call.dialect == ASCREF_DIALECT_C && !uses_deq_scale(row, op) && op.type != ASCREF_I4;
  return {UINT16_MAX, is_wide ? UINT16_MAX : UINT8_MAX};
}

bool judge_options(Call& call, const Row& row, const Op& op) {
  constexpr uint32_t kNewer =
      ASCREF_VECTOR_SCALAR_FIRST | ASCREF_VECTOR_SCALAR_IN_SRC1 | ASCREF_VECTOR_KEEP_SUBNORMALS;
  if (op.mode == ASCREF_ROUND_HYBRID) {
    call.report_unsupported("CAST_HYBRID, which rounds at random");
    return false;
  }
  if (call.chip().has_vector_registers) return true;
  return call.on_chip(
             !has_flag(op, kNewer),
             "only the 950 takes a scalar first, a scalar in a tensor, or a precision config") &&
         call.on_chip(!row.has(kCopies) || has_mask(op) || call.dialect == ASCREF_DIALECT_C,
                      "only the 950 has Copy with a count; give a mask, a repeat and strides");
}

// Two 4-bit elements share a byte, so a call takes both or neither.
void judge_pairs(Call& call, const Lanes& lanes) {
  constexpr uint64_t kEven = 0x5555555555555555;
  const auto splits = [](uint64_t bits) { return ((bits ^ bits >> 1) & kEven) != 0; };
  if (lanes.repeats == 0 || (lanes.used % 2 == 0 && lanes.last % 2 == 0 && !splits(lanes.bits[0]) &&
                             !splits(lanes.bits[1])))
    return;
  call.report(ASCREF_RULE_BAD_ARGUMENT,
              "the %s selects one 4-bit element of a byte without the other",
              lanes.has_gaps ? "mask" : format("count, %" PRIu64 ",", lanes.total()).c_str())
      .help("select an even number of lanes, in pairs");
}

uint64_t judge_distance(Call& call, const Op& op) {
  const int64_t bits = type_info(op.type).bits();
  const auto distance = static_cast<int64_t>(op.scalar[0]);
  call.in_range("the shift", distance, 0, call.chip().emulates_masks ? INT64_MAX : bits);
  return static_cast<uint64_t>(std::min(distance, bits));
}

bool may_fold(const Row& row, const Op& op, const Stepping& dst, const Stepping& src1) {
  constexpr TypeSet kTypes = types::kFloats | types::I32;
  return row.has(kFolds) && dst_type_of(op) == op.type && (kTypes >> op.type & 1) != 0 &&
         (dst.repeat_stride == 0 || src1.repeat_stride == 0);
}

// One call, from its lanes to its effect.
class Elementwise {
 public:
  Elementwise(Call& call, const Row& row, const Op& op)
      : call_(call), row_(row), op_(op), footprint_(call, kV) {}

  void run() {
    judge_geometry();
    scalar_ = row_.has(kShifts) ? judge_distance(call_, op_) : op_.scalar[0];
    if (call_.refused()) lanes_.repeats = 0;
    if (!call_.has_no_work(lanes_.repeats)) {
      add_operands();
      footprint_.run([&] { compute(); });
    }
    leave_mask(call_, op_, lanes_.width);
  }

 private:
  // A 4-bit type that is only moved counts in the bytes that hold it, as the vendor's does.
  uint64_t bits_of(ascref_type type) const {
    return dst_type_of(op_) == op_.type ? 8 * type_info(type).size : type_info(type).bits();
  }
  const char* src0_name() const { return uses(row_, ASCREF_VECTOR_USES_SRC1) ? "src0" : "src"; }

  void judge_geometry() {
    const uint64_t bits = bits_of(op_.type);
    const uint64_t dst_bits = bits_of(dst_type_of(op_));
    const StrideLimits limits = stride_limits(call_, row_, op_);
    lanes_ = judge_lanes(call_, op_, Stepping::lanes_in(kRepeatBytes, std::max(bits, dst_bits)),
                         row_.has(kCopies));
    if (std::min(bits, dst_bits) == 4) judge_pairs(call_, lanes_);
    dst_.stepping = judge_stepping(call_, op_, lanes_, op_.dst, "dst",
                                   dequantizes(row_) ? bits : dst_bits, limits);
    if (dequantizes(row_)) {  // each block of the source gives half a block
      dst_.stepping.bits = dst_bits;
      dst_.stepping.start = has_flag(op_, ASCREF_VECTOR_HIGH_HALF) ? kDataBlock / 2 : 0;
    }
    if (uses(row_, ASCREF_VECTOR_USES_SRC0))
      src0_.strided.stepping =
          judge_stepping(call_, op_, lanes_, op_.src0, src0_name(), bits, limits);
    if (uses(row_, ASCREF_VECTOR_USES_SRC1))
      src1_.strided.stepping = judge_stepping(call_, op_, lanes_, op_.src1, "src1", bits, limits);
  }

  void add_source(Source& source, const ascref_vector_operand& given, const char* name,
                  ByteSetBuilder& builder, bool folds) {
    source.strided.operand = &footprint_.add(
        reads(named_at(given, name), bytes_of(lanes_, source.strided.stepping, builder)));
    if (row_.has(kReadsDst) && dst_type_of(op_) != op_.type) {  // it may not overlap dst at all
      source.is_apart = false;
    } else {
      source.is_apart = judge_overlap(call_, footprint_, lanes_, dst_, source.strided, folds);
    }
  }

  void add_operands() {
    auto& builders = call_.core.builders;
    dst_.operand = &footprint_.add(
        writes(named_at(op_.dst, "dst"), bytes_of(lanes_, dst_.stepping, builders[0])));
    if (uses(row_, ASCREF_VECTOR_USES_SRC0))
      add_source(src0_, op_.src0, src0_name(), builders[1], false);
    if (uses(row_, ASCREF_VECTOR_USES_SRC1))
      add_source(src1_, op_.src1, "src1", builders[2],
                 may_fold(row_, op_, dst_.stepping, src1_.strided.stepping));
    if (has_flag(op_, ASCREF_VECTOR_SCALAR_IN_SRC1)) {
      const uint32_t size = type_info(op_.type).size;
      Operand& scalar = footprint_.add(reads(named_at(op_.src1, "the scalar"), size).aligned(size));
      if (op_.opcode == ASCREF_VECTOR_FILL) footprint_.allow_overlap(*dst_.operand, scalar);
      constant_ = &scalar;
    }
    if (lanes_.repeats == 0) return;
    if (dst_.stepping.block_stride == 0 && lanes_.used > dst_.stepping.block_lanes &&
        !row_.has(kCopies)) {
      call_
          .report(ASCREF_RULE_TOLERATED_LIMIT,
                  "the block stride of dst is 0, so its blocks fall on one another")
          .help("the manual leaves the result open; ascref keeps the last block");
    }
    if (uses_deq_scale(row_, op_))
      constant_ = judge_deq_scale(call_, footprint_, has_flag(op_, ASCREF_VECTOR_DEQ_TABLE));
  }

  // The input that is the same for every repeat: a scalar in each lane, or the scales.
  void fill_constant(Chunk& chunk, const LaneModes& modes) const {
    const size_t size = type_info(op_.type).size;
    if (!dequantizes(row_)) {
      const uint64_t bits = constant_ != nullptr ? load_bits(constant_->data, size) : scalar_;
      fill(chunk.bytes, 0, std::min<uint64_t>(lanes_.total() * size, sizeof chunk),
           repeated(bits, size));
    } else if (constant_ != nullptr) {
      std::memcpy(chunk.bytes, constant_->data, constant_->extent.size);
    } else {
      fill(chunk.bytes, 0, sizeof(uint64_t) * ASCREF_DEQ_TABLE_SIZE, modes.deq_scale);
    }
  }

  void compute() {
    const TypeInfo& type = type_info(op_.type);
    const bool is_moved = row_.lane == lane::copy && type.size == 1;
    LaneWork work{};
    work.type = is_moved ? ASCREF_U8 : op_.type;
    work.dst_type = is_moved ? ASCREF_U8 : dst_type_of(op_);
    work.rounding = op_.mode;
    work.modes = lane_modes(call_.core, row_.opcode == ASCREF_VECTOR_CAST);
    Chunk chunk;
    const bool has_constant = uses(row_, ASCREF_VECTOR_USES_SCALAR) || dequantizes(row_);
    if (has_constant) {
      fill_constant(chunk, work.modes);
      src1_.constant = chunk.bytes;
    }
    const Source& first = uses(row_, ASCREF_VECTOR_USES_SRC0) ? src0_ : src1_;
    const Source& second = has_constant || uses(row_, ASCREF_VECTOR_USES_SRC1) ? src1_ : src0_;
    const bool swaps = has_flag(op_, ASCREF_VECTOR_SCALAR_FIRST);
    const bool flushes = row_.has(kFlushes) && call_.chip().has_vector_registers &&
                         !has_flag(op_, ASCREF_VECTOR_KEEP_SUBNORMALS) &&
                         (types::kFloats >> op_.type & 1) != 0;
    sweep(row_.lane, flushes, row_.has(kReadsDst), work, lanes_, dst_, swaps ? second : first,
          swaps ? first : second);
  }

  Call& call_;
  const Row& row_;
  const Op& op_;
  Footprint footprint_;
  Lanes lanes_;
  Strided dst_;
  Source src0_, src1_;
  const Operand* constant_ = nullptr;  // a scalar in a tensor, or a table of scales
  uint64_t scalar_ = 0;
};

}  // namespace

void run_lanes(Call& call, const Row& row, const Op& op) {
  if (!judge_options(call, row, op)) return;
  if (!row.has(kBitwise) || call.chip().emulates_masks || type_info(op.type).size == 2)
    return Elementwise(call, row, op).run();
  Op shorts = op;
  shorts.type = shorts.dst_type = ASCREF_U16;
  if (call.on_chip(op.form == ASCREF_LANES_COUNT, "with a mask, view the tensors as uint16_t"))
    Elementwise(call, row, shorts).run();
}

// Mull: the lower half of each product goes to dst, and the upper half to the extra operand.
void run_long_product(Call& call, const Row& /*row*/, const Op& op) {
  const Lanes lanes = judge_lanes(call, op, kRepeatBytes / sizeof(int32_t));
  if (call.has_no_work(lanes.repeats)) return;
  const Stepping packed = Stepping::packed(32, lanes.width);
  const uint64_t size = packed.bytes(lanes.total());
  Footprint footprint(call, kV);
  const Strided low = {&footprint.add(writes(named_at(op.dst, "dst0"), size)), packed};
  const Strided high = {&footprint.add(writes(named_at(op.extra, "dst1"), size)), packed};
  const Strided a = {&footprint.add(reads(named_at(op.src0, "src0"), size)), packed};
  const Strided b = {&footprint.add(reads(named_at(op.src1, "src1"), size)), packed};
  for (const Strided& dst : {low, high}) {
    for (const Strided& src : {a, b}) judge_overlap(call, footprint, lanes, dst, src);
  }
  footprint.run([&] {
    uint8_t x[kRepeatBytes];
    uint8_t y[kRepeatBytes];
    for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
      const uint64_t count = lanes.end(repeat);
      read_lanes(x, lanes, a, repeat, 0, count);
      read_lanes(y, lanes, b, repeat, 0, count);
      const uint64_t at = packed.offset(repeat, 0);
      lane::multiply({low.operand->data + at, x, y, count, op.type, op.type, 0, {}});
      lane::multiply_high({high.operand->data + at, x, y, count, op.type, op.type, 0, {}});
    }
  });
}

}  // namespace ascref
