// SoftMax and its relatives. Each row is worked in float: take away its maximum, exponentiate, sum
// and, but for the flash kinds, divide.
#include "ops/high_level/softmax_tiling.h"
#include "ops/high_level/values.h"

namespace ascref {
namespace {

constexpr uint32_t kSoftmaxFlags = 2 * ASCREF_SOFTMAX_NZ - 1;
constexpr int64_t kMaxBasicColumns = 2048 - 64;

bool judge_softmax_types(Call& call, const ascref_softmax& given) {
  using types::kFloats;
  const bool is_everywhere =
      given.kind != ASCREF_SOFTMAX_LOG && given.kind != ASCREF_SOFTMAX_SIMPLE;
  const bool is_compact = has_flag(given, ASCREF_SOFTMAX_COMPACT);
  if (!judge_listed_type(call, given.type,
                         {kFloats, kFloats, is_compact ? 0 : kFloats, is_everywhere ? kFloats : 0}))
    return false;
  const bool may_widen =
      given.kind != ASCREF_SOFTMAX_LOG && given.kind != ASCREF_SOFTMAX_FLASH_OWN_MAX;
  const ascref_type totals = total_type_of(given);
  if (totals != given.type && (totals != ASCREF_F32 || !may_widen)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "sum and max are %s, but must be %s%s",
                type_info(totals).name, type_info(given.type).name,
                may_widen && given.type != ASCREF_F32 ? " or float" : "")
        .help("give them the type of src");
  } else if (is_compact ? !is_flash(given) : given.kind == ASCREF_SOFTMAX_FLASH_OWN_MAX) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "%s SOFTMAX_OUTPUT_WITHOUT_BRC",
                is_compact ? "only SoftmaxFlashV2 takes" : "the form with outReduceMax needs")
        .help("change the mode of its SoftmaxConfig");
  }
  return !call.refused();
}

bool judge_softmax_shape(Call& call, const ascref_softmax& given) {
  if (call.in_range("srcM", given.rows, 1, kMaxLength))
    call.in_range("oriSrcM", given.real_rows, 1, given.rows);
  if (call.in_range("srcK", given.columns, 1, kMaxLength)) {
    judge_whole_blocks(call, "srcK", given.columns, type_info(given.type).size);
    call.in_range("oriSrcK", given.real_columns, 1, given.columns);
  }
  if (call.refused() || works_on_registers(call.chip())) return !call.refused();
  if (has_flag(given, ASCREF_SOFTMAX_BASIC_BLOCK) && given.kind != ASCREF_SOFTMAX_PLAIN &&
      (given.columns % 64 != 0 || given.columns > kMaxBasicColumns)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "srcK is %" PRId64 ", but isBasicBlock needs a multiple of 64 below 2048",
                given.columns)
        .help("set isBasicBlock only where IsBasicBlockInSoftMax says so");
  }
  if (has_own_tiling(given) && given.split_rows == 0) {
    call.report(ASCREF_RULE_TMP_SIZE, "the tiling's splitM is 0: its tmp has no room for one row")
        .help("give the tiling function at least the size that the Min function advises");
  } else if (has_own_tiling(given)) {
    call.in_range("the tiling's splitM", given.split_rows, 1, given.rows);
  }
  return !call.refused();
}

// Only the host's tiling, and that of the flash kinds, covers the rows of padding.
uint64_t rows_worked(const Chip& chip, const ascref_softmax& given) {
  const bool pads = !works_on_registers(chip) && (has_own_tiling(given) || is_flash(given));
  return static_cast<uint64_t>(pads ? given.rows : given.real_rows);
}

class Softmax {
 public:
  Softmax(Call& call, const ascref_softmax& given)
      : call_(call),
        given_(given),
        library_(library_of(call.chip())),
        rows_(rows_worked(call.chip(), given)),
        real_columns_(static_cast<uint64_t>(given.real_columns)),
        columns_(library_ == Library::kRegisters && given.kind != ASCREF_SOFTMAX_SIMPLE
                     ? real_columns_
                     : static_cast<uint64_t>(given.columns)),
        size_(type_info(given.type).size),
        row_bytes_(static_cast<uint64_t>(given.columns) * size_),
        footprint_(call, kV) {}

  void run() {
    add_operands();
    const Tmp tmp(call_, footprint_, given_.flags, given_.tmp,
                  softmax_tmp_use(call_.chip(), given_, rows_));
    row_ = scratch_bytes(call_, 2 * columns_ * sizeof(float));
    footprint_.run([&] {
      const Arithmetic how(call_.core);
      for (uint64_t row = 0; row < rows_; ++row) work_on(how, row);
      tmp.clobber();
      leave_full_mask(call_.core);
    });
  }

 private:
  // An operand with a number for each row.
  struct Totals {
    Operand* operand = nullptr;
    ascref_type type = ASCREF_F32;
    uint64_t stride = 0;
  };

  Totals add_totals(Given operand, ascref_type type, bool is_write) {
    const bool is_compact = has_flag(given_, ASCREF_SOFTMAX_COMPACT);
    const uint64_t stride = is_compact ? type_info(type).size : kDataBlock;
    return {&footprint_.add(Use{operand, Extent::bytes(rows_ * stride), is_write}), type, stride};
  }

  // An input that is also the output needs no use of its own.
  Totals add_earlier(Given operand, const Totals& updated) {
    const bool is_same = updated.operand != nullptr && updated.operand->data != nullptr &&
                         updated.operand->data == operand.address;
    return is_same ? updated : add_totals(operand, given_.total_type, false);
  }

  void add_operands() {
    const Extent matrix = Extent::pieces(columns_ * size_, rows_, row_bytes_);
    dst_ = &footprint_.add(writes(given_.dst, matrix));
    if (dst_->data != nullptr && dst_->data == given_.src.address &&
        given_.kind != ASCREF_SOFTMAX_LOG) {
      src_ = dst_;
    } else {
      src_ = &footprint_.add(Use{given_.src, matrix, reuses_source(given_)});
      excuse_in_place(call_, footprint_, *dst_, *src_);
    }
    if (given_.kind != ASCREF_SOFTMAX_PLAIN && given_.kind != ASCREF_SOFTMAX_SIMPLE) {
      sum_ = add_totals(given_.sum, given_.total_type, true);
      max_ = add_totals(given_.max, given_.total_type, true);
    }
    if (given_.kind == ASCREF_SOFTMAX_SIMPLE || is_update(given_)) {
      in_sum_ = add_earlier(given_.in_sum, sum_);
      in_max_ = add_earlier(given_.in_max, max_);
    }
    if (is_update(given_)) exp_max_ = add_totals(given_.exp_max, given_.type, true);
    if (given_.kind == ASCREF_SOFTMAX_FLASH_OWN_MAX)
      own_max_ = add_totals(given_.own_max, given_.total_type, true);
  }

  Values narrowed(const Values& floats, ascref_type type) const {
    return floats.as(type, library_ == Library::kBlocks ? ASCREF_ROUND_AWAY : ASCREF_ROUND_EVEN);
  }

  static float number_of(const Values& one) { return load<float>(one.as(ASCREF_F32).bytes()); }

  static float get(const Arithmetic& how, const Totals& totals, uint64_t row) {
    return number_of(Values(how, totals.type, 1, totals.operand->data + row * totals.stride));
  }

  void put(const Arithmetic& how, const Totals& totals, uint64_t row, float number) const {
    if (totals.operand == nullptr) return;
    const uint64_t copies = totals.stride / type_info(totals.type).size;
    narrowed(Values(how, ASCREF_F32, copies, &number, 0), totals.type)
        .store(totals.operand->data + row * totals.stride);
  }

  // Of the real columns of the row in hand.
  float fold(const Arithmetic& how, LaneFunction function) const {
    uint8_t* const copy = row_ + columns_ * sizeof(float);
    std::memcpy(copy, row_, real_columns_ * sizeof(float));
    Fold{how, ASCREF_F32, function}.by_repeats(copy, real_columns_);
    return load<float>(copy);
  }

  // Stores a function of the row in hand, in elements of `size` bytes.
  template <class Function>
  void map_row(const Arithmetic& how, uint8_t* to, uint64_t size, const Function& function) const {
    for_each_chunk(columns_, [&](uint64_t first, uint64_t lanes) {
      function(Values(how, ASCREF_F32, lanes, row_ + first * sizeof(float)))
          .store(to + first * size);
    });
  }

  Values finished(const Values& exponentials, float sum) const {
    if (is_flash(given_)) return exponentials;
    const Values sums = exponentials.constant(sum);
    const bool multiplies =
        library_ == Library::kEarly && given_.kind <= ASCREF_SOFTMAX_WITH_TOTALS;
    const Values shares = multiplies ? exponentials * (1 / sums) : exponentials / sums;
    return given_.kind == ASCREF_SOFTMAX_LOG ? log10_of(shares) : shares;
  }

  void work_on(const Arithmetic& how, uint64_t row) const {
    const auto one = [&](float number) { return Values(how, ASCREF_F32, 1, &number); };
    uint8_t* const src = src_->data + row * row_bytes_;
    for_each_chunk(columns_, [&](uint64_t first, uint64_t lanes) {
      Values(how, given_.type, lanes, src + first * size_)
          .as(ASCREF_F32)
          .store(row_ + first * sizeof(float));
    });
    const bool is_simple = given_.kind == ASCREF_SOFTMAX_SIMPLE;
    float max = is_simple ? get(how, in_max_, row) : fold(how, lane::maximum);
    put(how, own_max_, row, max);
    if (is_update(given_)) max = number_of(larger_of(one(get(how, in_max_, row)), one(max)));

    map_row(how, row_, sizeof(float), [&](const Values& x) { return exp_of(x - max); });
    float sum = is_simple ? get(how, in_sum_, row) : fold(how, lane::add);
    if (is_update(given_)) {
      const Values decay = exp_of(one(get(how, in_max_, row)) - max);
      sum = number_of(decay * get(how, in_sum_, row) + sum);
      put(how, exp_max_, row, number_of(decay));
    }
    put(how, max_, row, max);
    put(how, sum_, row, sum);
    if (reuses_source(given_)) std::memcpy(src, row_, columns_ * sizeof(float));
    map_row(how, dst_->data + row * row_bytes_, size_,
            [&](const Values& e) { return narrowed(finished(e, sum), given_.type); });
  }

  Call& call_;
  const ascref_softmax& given_;
  const Library library_;
  const uint64_t rows_, real_columns_, columns_, size_, row_bytes_;
  Footprint footprint_;
  Operand* dst_ = nullptr;
  Operand* src_ = nullptr;
  Totals sum_, max_, in_sum_, in_max_, exp_max_, own_max_;
  uint8_t* row_ = nullptr;  // the row in hand as floats, and room for a copy
};

}  // namespace

void run_softmax(Call& call, const ascref_softmax& softmax) {
  if (!call.in_range("the kind", softmax.kind, 0, ASCREF_SOFTMAX_FLASH_OWN_MAX) ||
      !call.has_known_flags(softmax.flags, kSoftmaxFlags) || !judge_softmax_types(call, softmax))
    return;
  if (has_flag(softmax, ASCREF_SOFTMAX_NZ))
    return call.report_unsupported("a softmax in the cube unit's NZ format");
  if (judge_softmax_shape(call, softmax)) Softmax(call, softmax).run();
}

}  // namespace ascref
