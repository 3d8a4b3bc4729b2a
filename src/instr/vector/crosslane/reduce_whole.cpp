// ReduceSum, ReduceMax and ReduceMin. The vendor composes them from several instructions, in a way
// that differs by chip, and that decides the order of a sum, the use of tmp and the hidden waits.
#include "instr/vector/crosslane/reducer.h"

namespace ascref {
namespace {

enum class Method {
  kRounds,       // a result for each repeat goes to tmp, and those are reduced in their turn
  kAccumulator,  // the sums of the repeats are added in order
  kRegisters,    // the repeats are combined lane by lane, and then reduced
};

class WholeReduction {
 public:
  WholeReduction(Call& call, const Row& row, const Op& op)
      : call_(call), row_(row), op_(op), size_(element_size(op)), has_index_(op.mode != 0) {}

  void run() {
    judge_geometry();
    if (call_.has_no_work(lanes_.repeats)) return;
    Footprint footprint(call_, kV);
    const auto result_size = static_cast<uint32_t>(has_index_ ? 2 * size_ : size_);
    Operand& dst =
        footprint.add(writes(named_at(op_.dst, "dst"), result_size).aligned(result_size));
    src_.operand = &footprint.add(
        reads(named_at(op_.src0, "src"), bytes_of(lanes_, src_.stepping, call_.core.builders[0])));
    footprint.allow_overlap(dst, *src_.operand);  // dst is written last
    const Operand* tmp = add_tmp(footprint, dst);
    const bool keeps_sums = is_sum(row_) && !call_.refused();
    auto* sums = reinterpret_cast<uint8_t*>(
        call_.core.scratch.words(keeps_sums ? lanes_.repeats + kRepeatBytes : 0));

    VectorResult* const result = result_register();
    if (result != nullptr) touch_result(footprint, *result);
    footprint.run([&] {
      uint64_t index = 0;
      const Reducer reducer(call_.core, row_, op_, lanes_, src_);
      const uint64_t value = is_sum(row_) ? sum(reducer, sums) : extreme(reducer, index);
      if (tmp != nullptr) fill(tmp->data, 0, tmp->extent.size, kUnwritten);
      store_bits(dst.data, size_, value);
      if (has_index_) store_bits(dst.data + size_, size_, index);
      if (result != nullptr) *result = {value | index << 32, true};
    });
    if (!call_.refused()) wait_and_leave_mask();
  }

 private:
  // Where it is built from vector instructions, and pipe S moves the result.
  bool is_composed() const { return !call_.chip().emulates_masks; }
  // There, the elements after the last whole repeat are reduced on their own.
  bool has_tail() const {
    return is_composed() && method_ == Method::kRounds && lanes_.last != lanes_.used;
  }
  uint64_t body_repeats() const { return lanes_.repeats - (has_tail() ? 1 : 0); }

  void judge_geometry() {
    const Chip& chip = call_.chip();
    const bool accumulates = is_sum(row_) && !has_mask(op_) && chip.accumulates_sums;
    Op once = op_;
    if (!has_mask(op_) && !accumulates) once.form = ASCREF_LANES_COUNT;  // isSetMask has no effect
    const uint64_t repeats = !has_mask(op_) ? 1 : judge_repeats(call_, op_.repeat, INT32_MAX);
    once.repeat = std::min<int64_t>(static_cast<int64_t>(repeats), 1);
    once.src0.block_stride = 1;
    lanes_ = judge_lanes(call_, once, lanes_per_repeat(op_));
    counts_ = !has_mask(op_) || call_.core.registers.mask_counts;
    if (!counts_) lanes_.repeats *= repeats;
    src_.stepping =
        judge_stepping(call_, once, lanes_, once.src0, "src", 8 * size_, {1, UINT16_MAX});
    if (call_.refused()) lanes_.repeats = 0;

    const bool fits_registers = !is_sum(row_) || size_ == 8 || (counts_ && lanes_.repeats <= 4);
    method_ = accumulates                                   ? Method::kAccumulator
              : chip.has_vector_registers && fits_registers ? Method::kRegisters
                                                            : Method::kRounds;
    if (method_ == Method::kRegisters && !counts_ && src_.stepping.repeat_stride == 0)
      lanes_.repeats = std::min<uint64_t>(lanes_.repeats, 1);  // the others add nothing
    if (has_index_ && size_ == 2 && lanes_.repeats != 0) judge_index_range();
  }

  // An index counts elements from the start of src, those in the gaps too.
  uint64_t first_index(uint64_t repeat) const {
    return repeat * (counts_ ? lanes_.width : src_.stepping.repeat_stride / size_);
  }

  void judge_index_range() const {
    const uint64_t last = first_index(lanes_.repeats - 1) + lanes_.last - 1;
    if (last <= UINT16_MAX) return;
    call_
        .report(ASCREF_RULE_TOLERATED_LIMIT,
                "the index can reach %" PRIu64 ", but one of 16 bits can be at most 65535", last)
        .help("reduce fewer elements in one call; a larger index wraps");
  }

  // The bytes of tmp that are written. The manual's formula rounds them up to whole blocks.
  uint64_t tmp_bytes() const {
    if (method_ != Method::kRounds || lanes_.repeats == 0) return 0;
    uint64_t results = body_repeats();
    if (is_sum(row_)) {
      if (results == 1 && call_.chip().has_vector_registers) return 0;
      return std::max<uint64_t>(results, has_tail() ? 2 : 1) * size_;
    }
    const uint64_t pair = 2 * size_;  // a value and its index
    if (!has_index_) return results * pair;
    if (results == 1) return has_tail() || !is_composed() ? pair : 0;
    uint64_t start = 0;  // each round keeps the indices of the one before
    while (results != 1) {
      start += round_up(results * pair, kDataBlock);
      results = (results * pair + kRepeatBytes - 1) / kRepeatBytes;
    }
    return start + pair;
  }

  const Operand* add_tmp(Footprint& footprint, Operand& dst) {
    const uint64_t size = tmp_bytes();
    if (size == 0) return nullptr;
    Operand& tmp = footprint.add(writes(named_tmp(op_), size).as_scratch());
    footprint.allow_overlap(tmp, dst);
    const uint64_t each = is_sum(row_) ? size_ : 2 * size_;
    judge_trailing_overlap(call_, footprint, lanes_, tmp, src_,
                           [&](uint64_t repeat) { return Extent::bytes((repeat + 1) * each); });
    return &tmp;
  }

  void add(const Reducer& reducer, uint8_t* to, const uint8_t* from, size_t count) const {
    lane::add({to, to, from, count, op_.type, op_.type, ASCREF_ROUND_EVEN, reducer.modes()});
  }

  // Adds up as many elements as a repeat has, into the first.
  void fold(const Reducer& reducer, uint8_t* lanes) const {
    add_pairwise(op_.type, reducer.modes(), lanes, lanes_.width, 1);
  }

  // Repeats are added in pairs, and the pairs in order.
  uint64_t sum_in_registers(const Reducer& reducer) const {
    uint8_t total[kRepeatBytes];
    uint8_t pair[kRepeatBytes];
    uint8_t second[kRepeatBytes];
    for (uint64_t repeat = 0; repeat < lanes_.repeats; repeat += 2) {
      uint8_t* first = repeat == 0 ? total : pair;
      reducer.load(repeat, first);
      if (repeat + 1 < lanes_.repeats) {
        reducer.load(repeat + 1, second);
        add(reducer, first, second, lanes_.end(repeat + 1));
      }
      if (repeat != 0) add(reducer, total, pair, lanes_.end(repeat));
    }
    fold(reducer, total);
    return load_bits(total, size_);
  }

  uint64_t sum(const Reducer& reducer, uint8_t* sums) const {
    if (method_ == Method::kRegisters) return sum_in_registers(reducer);
    uint8_t lanes[kRepeatBytes];
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      reducer.load(repeat, lanes);
      fold(reducer, lanes);
      std::memcpy(sums + repeat * size_, lanes, size_);
      if (method_ == Method::kAccumulator && repeat != 0) add(reducer, sums, lanes, 1);
    }
    if (method_ == Method::kAccumulator) return load_bits(sums, size_);
    for (uint64_t count = body_repeats(); count != 1;) {
      const uint64_t groups = (count + lanes_.width - 1) / lanes_.width;
      std::memset(sums + count * size_, 0, groups * kRepeatBytes - count * size_);
      for (uint64_t group = 0; group < groups; ++group) {
        fold(reducer, sums + group * kRepeatBytes);
        std::memmove(sums + group * size_, sums + group * kRepeatBytes, size_);
      }
      count = groups;
    }
    if (has_tail()) add(reducer, sums, lanes, 1);
    return load_bits(sums, size_);
  }

  uint64_t extreme(const Reducer& reducer, uint64_t& index) const {
    Extreme best = reducer.no_extreme();
    if (method_ == Method::kRegisters) {
      const uint64_t low = lanes_.has_gaps ? lanes_.bits[0] : 1;
      best.start_from_finite_limit(low != 0 ? __builtin_ctzll(low)
                                            : 64 + __builtin_ctzll(lanes_.bits[1]));
    }
    uint8_t lanes[kRepeatBytes];
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      reducer.load(repeat, lanes);
      best.consider(reducer.extreme(lanes, repeat, 0, lanes_.width), first_index(repeat));
    }
    index = best.index();
    return reducer.settled(best.bits());
  }

  // Whether pipe S waits for the result and moves it, and pipes V and MTE3 then wait for S.
  bool ends_on_scalar_pipe() const {
    if (!is_composed()) return false;
    if (is_sum(row_)) return !has_mask(op_) || lanes_.repeats <= lanes_.width;
    return !has_index_ || lanes_.repeats != 1;
  }

  VectorResult* result_register() const {
    if (!is_sum(row_)) return &call_.core.registers.extreme;
    const bool keeps_float =
        !has_mask(op_) && call_.chip().has_vector_registers && type_info(op_.type).is_float();
    return method_ == Method::kAccumulator || keeps_float ? &call_.core.registers.sum : nullptr;
  }

  void wait_and_leave_mask() const {
    Registers& registers = call_.core.registers;
    Pipes& pipes = call_.core.pipes;
    if (result_register() == &registers.sum || ends_on_scalar_pipe()) pipes.order(kV, kS);
    if (ends_on_scalar_pipe()) {
      pipes.order(kS, kV);
      pipes.order(kS, kMte3);
    }
    if (!is_composed() || method_ == Method::kAccumulator) {
      leave_mask(call_, op_, lanes_.width);
    } else if (lanes_.repeats != 1) {
      registers.mask = first_lanes(2);  // the last step's, which nothing may rely on
    } else {
      registers.mask = lanes_.has_gaps ? lanes_.bits : first_lanes(lanes_.used);
    }
  }

  Call& call_;
  const Row& row_;
  const Op& op_;
  const uint64_t size_;
  const bool has_index_;
  bool counts_ = false;  // the lanes come from a count, and not from a mask and a repeat
  Method method_ = Method::kRounds;
  Lanes lanes_;
  Strided src_;
};

}  // namespace

void run_reduce_whole(Call& call, const Row& row, const Op& op) {
  WholeReduction(call, row, op).run();
}

}  // namespace ascref
