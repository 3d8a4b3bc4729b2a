// Select: a lane of dst comes from src0 where its bit is set, and otherwise from src1 or a scalar.
#include "instr/vector/crosslane/crosslane.h"
#include "instr/vector/sweep.h"
#include "kernels/lanes/compare.h"

namespace ascref {
namespace {

class Selection {
 public:
  Selection(Call& call, const Op& op)
      : call_(call),
        op_(op),
        size_(element_size(op)),
        has_scalar_(op.mode == ASCREF_SELECT_SCALAR),
        reuses_bits_(op.mode == ASCREF_SELECT_SAME_BITS),
        from_register_((op.flags & ASCREF_VECTOR_FROM_COMPARE_MASK) != 0),
        footprint_(call, kV) {}

  void run() {
    lanes_ = judge_lanes(call_, op_, lanes_per_repeat(op_));
    dst_.stepping = stepping_of(op_.dst, "dst");
    src0_.stepping = stepping_of(op_.src0, "src0");
    if (!has_scalar_) src1_.stepping = stepping_of(op_.src1, "src1");
    if (call_.refused()) lanes_.repeats = 0;
    if (!call_.has_no_work(lanes_.repeats)) {
      add_operands();
      const bool is_composed = !reuses_bits_ && !from_register_ && !call_.chip().emulates_masks;
      uint8_t* reserved = is_composed ? judge_reserved_ub(call_) : nullptr;
      // The vendor's code first fills the compare mask from there, between barriers.
      if (is_composed && !call_.refused()) call_.core.pipes.barrier(kV);
      footprint_.run([&] {
        if (reserved != nullptr) fill(reserved, 0, has_scalar_ ? 32 * size_ : 128, kUnwritten);
        select();
      });
    }
    leave_mask(call_, op_, lanes_.width);
  }

 private:
  Stepping stepping_of(const ascref_vector_operand& operand, const char* name) {
    return judge_stepping(call_, op_, lanes_, operand, name, 8 * size_, {UINT8_MAX, UINT8_MAX});
  }

  void add_source(Strided& src, const ascref_operand& given, ByteSetBuilder& builder) {
    src.operand = &footprint_.add(reads(given, bytes_of(lanes_, src.stepping, builder)));
    judge_overlap(call_, footprint_, lanes_, dst_, src);
  }

  // The register holds a pointer, of which code for a device keeps only the low 32 bits.
  ascref_operand named_by_register() const {
    const Arena& ub = call_.core.memory.ub;
    const auto offset = static_cast<uint32_t>(call_.core.registers.compare_mask[0] - ub.begin());
    if (offset >= ub.size()) {
      call_.report(ASCREF_RULE_BAD_ARGUMENT, "the compare mask holds no address in UB")
          .help("in this mode, give SetCmpMask a tensor that holds selMask.GetPhyAddr()");
    }
    ascref_operand operand = ascref_operand_at(ub.data() + (offset < ub.size() ? offset : 0));
    operand.name = "selMask";
    return operand;
  }

  void add_bits() {
    if (from_register_ && reuses_bits_) return;
    const uint64_t lanes = lanes_.repeats == 0 ? 0
                           : reuses_bits_      ? lanes_.used
                                               : (lanes_.repeats - 1) * lanes_.width + lanes_.last;
    const bool is_named = from_register_ && !has_scalar_;
    Operand& bits = footprint_.add(
        reads(is_named ? named_by_register() : named_at(op_.extra, "selMask"), (lanes + 7) / 8)
            .because("it needs a bit for each lane"));
    if (reuses_bits_ || lanes_.repeats == 1) footprint_.allow_overlap(bits, *dst_.operand);
    bits_ = &bits;
  }

  void add_operands() {
    auto& builders = call_.core.builders;
    dst_.operand = &footprint_.add(
        writes(named_at(op_.dst, "dst"), bytes_of(lanes_, dst_.stepping, builders[0])));
    add_source(src0_, named_at(op_.src0, "src0"), builders[1]);
    if (!has_scalar_) add_source(src1_, named_at(op_.src1, "src1"), builders[2]);
    scalar_ = add_scalar(footprint_, op_);
    add_bits();
  }

  void select() {
    std::array<uint64_t, 2>& compare_mask = call_.core.registers.compare_mask;
    const uint64_t scalar = repeated(from_register_       ? compare_mask[0]
                                     : scalar_ != nullptr ? load_bits(scalar_->data, size_)
                                                          : op_.scalar[0],
                                     size_);
    uint8_t a[kRepeatBytes] = {};
    uint8_t b[kRepeatBytes];
    uint64_t bits[kRepeatBytes / 64] = {compare_mask[0], compare_mask[1]};
    fill(b, 0, kRepeatBytes, scalar);
    if (reuses_bits_ && bits_ != nullptr) std::memcpy(bits, bits_->data, bits_->extent.size);
    const bool swaps = (op_.flags & ASCREF_VECTOR_SCALAR_FIRST) != 0;
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      const uint64_t end = lanes_.end(repeat);
      if (!reuses_bits_) std::memcpy(bits, bits_->data + repeat * lanes_.width / 8, (end + 7) / 8);
      read_lanes(a, lanes_, src0_, repeat, 0, end);
      if (!has_scalar_) read_lanes(b, lanes_, src1_, repeat, 0, end);
      select_lanes(size_, bits, swaps ? b : a, swaps ? a : b, end, a);
      write_lanes(dst_, lanes_, a, repeat, 0, end);
    }
    if (from_register_ || call_.chip().emulates_masks) return;
    // The vendor's code passes the bits, the scalar or the address of the bits in the register.
    if (reuses_bits_) {
      compare_mask = {bits[0], bits[1]};
    } else {
      compare_mask.fill(has_scalar_ ? scalar : kUnwritten);
    }
  }

  Call& call_;
  const Op& op_;
  const uint64_t size_;
  const bool has_scalar_, reuses_bits_, from_register_;
  Footprint footprint_;
  Lanes lanes_;
  Strided dst_, src0_, src1_;
  const Operand* bits_ = nullptr;
  const Operand* scalar_ = nullptr;
};

}  // namespace

void run_select(Call& call, const Row& /*row*/, const Op& op) {
  if (!judge_scalar_flags(call, op)) return;
  if ((op.flags & ASCREF_VECTOR_FROM_COMPARE_MASK) != 0 && element_size(op) == 1) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the compare mask does not serve elements of 1 byte")
        .help("use the form with selMask and a count");
    return;
  }
  Selection(call, op).run();
}

}  // namespace ascref
