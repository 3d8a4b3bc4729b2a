// The reductions that give a result for each pair, each block or each repeat.
#include "instr/vector/crosslane/reducer.h"

namespace ascref {
namespace {

class PartReduction {
 public:
  // Each result stands for `group` lanes.
  PartReduction(Call& call, const Row& row, const Op& op, uint64_t group)
      : call_(call),
        row_(row),
        op_(op),
        size_(element_size(op)),
        group_(group),
        groups_(lanes_per_repeat(op) / group),
        order_(is_sum(row) || groups_ != 1 ? ASCREF_ORDER_ONLY_VALUE : op.mode),
        result_size_(order_ == ASCREF_ORDER_ONLY_VALUE   ? type_info(dst_type_of(op)).size
                     : order_ == ASCREF_ORDER_ONLY_INDEX ? sizeof(uint32_t)
                                                         : 2 * size_) {}

  void run() {
    const uint64_t unit = groups_ * result_size_;
    lanes_ = judge_lanes(call_, op_, lanes_per_repeat(op_));
    src_.stepping =
        judge_stepping(call_, op_, lanes_, op_.src0, "src", 8 * size_, {UINT16_MAX, UINT16_MAX});
    stride_ = !has_mask(op_) ? unit
                             : judge_stride(call_, "the repeat stride of dst",
                                            op_.dst.repeat_stride, UINT16_MAX, unit);
    if (call_.refused()) lanes_.repeats = 0;
    if (!call_.has_no_work(lanes_.repeats)) {
      Footprint footprint(call_, kV);
      Operand& dst = footprint.add(writes(named_at(op_.dst, "dst"), written_bytes())
                                       .aligned(std::min<uint32_t>(unit, kDataBlock)));
      src_.operand = &footprint.add(reads(named_at(op_.src0, "src"),
                                          bytes_of(lanes_, src_.stepping, call_.core.builders[1])));
      const uint64_t reach = written_groups(0) * result_size_;
      judge_trailing_overlap(call_, footprint, lanes_, dst, src_, [&](uint64_t repeat) {
        return Extent::pieces(reach, repeat + 1, stride_);
      });
      if (sets_register()) touch_result(footprint, call_.core.registers.extreme);
      footprint.run([&] { reduce(dst.data); });
    }
    leave_mask(call_, op_, lanes_.width);
  }

 private:
  bool sets_register() const { return !is_sum(row_) && groups_ == 1; }

  // A group with no selected lane keeps its place in dst, except where masks are emulated.
  bool is_written(uint64_t group) const {
    if (call_.chip().emulates_masks || !lanes_.has_gaps || groups_ == 1) return true;
    const uint64_t first = group * group_;
    return (lanes_.bits[first / 64] >> first % 64 & ((uint64_t{1} << group_) - 1)) != 0;
  }
  uint64_t written_groups(uint64_t repeat) const {
    return call_.chip().emulates_masks ? groups_ : (lanes_.end(repeat) + group_ - 1) / group_;
  }

  ByteSet written_bytes() const {
    if (lanes_.repeats == 0) return {};
    const uint64_t last = lanes_.repeats - 1;
    const Extent whole = Extent::pieces(written_groups(0) * result_size_, lanes_.repeats, stride_);
    const bool is_regular =
        groups_ == 1 || (!lanes_.has_gaps && written_groups(last) == written_groups(0));
    if (is_regular) return {whole};
    if (whole.end() > ByteSetBuilder::kReach) {
      return {Extent::bytes(last * stride_ + written_groups(last) * result_size_)};
    }
    ByteSetBuilder& builder = call_.core.builders[0];
    builder.clear();
    for (uint64_t repeat = 0; repeat <= last; ++repeat) {
      for (uint64_t group = 0; group < written_groups(repeat); ++group) {
        if (is_written(group)) builder.add(repeat * stride_ + group * result_size_, result_size_);
      }
    }
    return builder.finish();
  }

  void store_extreme(uint8_t* to, uint64_t value, uint64_t index) const {
    if (order_ == ASCREF_ORDER_ONLY_INDEX) return store(to, static_cast<uint32_t>(index));
    const bool index_leads = order_ == ASCREF_ORDER_INDEX_VALUE;
    store_bits(to, size_, index_leads ? index : value);
    if (order_ != ASCREF_ORDER_ONLY_VALUE)
      store_bits(to + size_, size_, index_leads ? value : index);
  }

  void sum(const Reducer& reducer, uint8_t* lanes) const {
    const ascref_type type = dst_type_of(op_);
    if (type != op_.type) widen_shorts(op_.type, lanes, lanes_.width);
    add_pairwise(type, reducer.modes(), lanes, lanes_.width, groups_);
  }

  void reduce(uint8_t* dst) {
    const Reducer reducer(call_.core, row_, op_, lanes_, src_);
    Extreme overall = reducer.no_extreme();
    uint8_t lanes[2 * kRepeatBytes];
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      reducer.load(repeat, lanes);
      if (is_sum(row_)) sum(reducer, lanes);
      for (uint64_t group = 0; group < written_groups(repeat); ++group) {
        if (!is_written(group)) continue;
        uint8_t* to = dst + repeat * stride_ + group * result_size_;
        if (is_sum(row_)) {
          store_bits(to, result_size_, load_bits(lanes + group * result_size_, result_size_));
        } else {
          const Extreme best = reducer.extreme(lanes, repeat, group * group_, (group + 1) * group_);
          store_extreme(to, best.is_found() ? reducer.settled(best.bits()) : best.bits(),
                        best.index());
          overall.consider(best, repeat * lanes_.width);
        }
      }
    }
    if (sets_register())
      call_.core.registers.extreme = {reducer.settled(overall.bits()) | overall.index() << 32,
                                      true};
  }

  Call& call_;
  const Row& row_;
  const Op& op_;
  const uint64_t size_, group_, groups_;
  const ascref_reduce_order order_;
  const uint64_t result_size_;
  Lanes lanes_;
  Strided src_;
  uint64_t stride_ = 0;
};

}  // namespace

void run_reduce_pairs(Call& call, const Row& row, const Op& op) {
  PartReduction(call, row, op, 2).run();
}

void run_reduce_blocks(Call& call, const Row& row, const Op& op) {
  PartReduction(call, row, op, kDataBlock / element_size(op)).run();
}

void run_reduce_repeats(Call& call, const Row& row, const Op& op) {
  PartReduction(call, row, op, lanes_per_repeat(op)).run();
}

}  // namespace ascref
