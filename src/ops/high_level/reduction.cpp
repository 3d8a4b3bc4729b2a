// The reductions of a matrix along one axis: those with a pattern, and Sum and Mean.
#include <iterator>

#include "instr/vector/lanes.h"
#include "ops/high_level/conventions.h"
#include "ops/high_level/values.h"

namespace ascref {
namespace {

struct ReductionRow {
  LaneFunction combine;
  TypesByChip types;
  bool averages = false;
};

constexpr TypeSet kSummable = types::F32 | types::I32 | types::U32 | types::kLongs;
constexpr TypeSet kTruths = types::F32 | types::U8;

// By ascref_reduction_kind.
constexpr ReductionRow kReductions[] = {
    {lane::add, {kSummable, types::F32, 0, 0}},
    {lane::add, {types::F32, types::F32, 0, 0}, true},
    {lane::multiply, {types::F32, types::F32, 0, 0}},
    {lane::maximum, {types::kReals, types::kFloats, 0, 0}},
    {lane::minimum, {types::kReals, types::kFloats, 0, 0}},
    {lane::maximum, {kTruths, kTruths, 0, 0}},
    {lane::minimum, {kTruths, kTruths, 0, 0}},
    {lane::add, {types::kFloats, types::kFloats, types::kFloats, types::kFloats}},
    {lane::add, {types::kFloats, types::kFloats, types::kFloats, 0}, true},
    {lane::add, {types::F16, types::F16, types::F16, 0}, true},
};
static_assert(std::size(kReductions) == ASCREF_REDUCE_WIDE_MEAN + 1);

struct Matrix {
  explicit Matrix(const ascref_reduction& given)
      : kind(given.kind),
        rows(static_cast<uint64_t>(given.rows)),
        columns(static_cast<uint64_t>(given.columns)),
        size(type_info(given.type).size),
        by_columns(has_flag(given, ASCREF_REDUCE_FIRST_AXIS)) {}

  bool has_pattern() const { return kind < ASCREF_REDUCE_ROW_SUM; }
  uint64_t row_bytes() const { return columns * size; }
  uint64_t padded_bytes() const { return round_up(row_bytes(), kDataBlock); }

  ascref_reduction_kind kind;
  uint64_t rows, columns, size;
  bool by_columns;
};

uint64_t power_of_two_within(uint64_t count) {
  return uint64_t{1} << (63 - __builtin_clzll(count));
}

// How many are left once the rest have been merged into the first: a power of two.
uint64_t left_after_first_step(uint64_t count) {
  return count > 1 ? power_of_two_within(count - 1) : 1;
}

uint64_t advised_for_rows(const Matrix& m) {
  const uint64_t size = m.kind == ASCREF_REDUCE_WIDE_MEAN ? sizeof(float) : m.size;
  const uint64_t repeats = divide_up(m.columns * size, kRepeatBytes);
  if (m.kind == ASCREF_REDUCE_ROW_SUM) return round_up(repeats * size, kDataBlock);
  return round_up(repeats, kDataBlock) + (size != m.size ? 2 * m.padded_bytes() : 0);
}

uint64_t advised_for_pattern(Matrix m, ascref_type type, bool reuses) {
  // The vendor's host code takes every other type for a byte, and every sum for floats.
  if (type != ASCREF_F32 && type != ASCREF_F16 && type != ASCREF_I32) m.size = 1;
  if (m.kind <= ASCREF_REDUCE_MEAN) m.size = sizeof(float);
  if (m.by_columns) return reuses ? 0 : left_after_first_step(m.rows) * m.padded_bytes();
  if (m.kind >= ASCREF_REDUCE_ANY && type == ASCREF_U8)
    return 2 * m.padded_bytes() + m.rows * kDataBlock;
  const uint64_t left =
      m.rows > 1 ? left_after_first_step(m.columns) : power_of_two_within(m.columns);
  if (m.kind == ASCREF_REDUCE_PRODUCT)
    return kRepeatBytes +
           (reuses ? 0 : std::max<uint64_t>(left * m.size, kDataBlock) + m.rows * kDataBlock);
  if (reuses) return 0;
  if (m.kind <= ASCREF_REDUCE_MEAN)
    return m.row_bytes() <= kRepeatBytes ? 0 : m.rows * left * m.size;
  if (m.row_bytes() <= kDataBlock) return 0;
  return m.rows * (m.row_bytes() < kRepeatBytes ? kDataBlock : kRepeatBytes);
}

// A row that fits one instruction needs no tmp, whatever the host advises.
uint64_t reduction_tmp(const Chip& chip, const Matrix& m, ascref_type type, bool reuses) {
  const bool is_short = !m.by_columns && m.row_bytes() <= kRepeatBytes;
  if (is_short && works_on_registers(chip)) return 0;
  if (m.has_pattern()) return advised_for_pattern(m, type, reuses);
  return is_short && m.kind != ASCREF_REDUCE_WIDE_MEAN ? 0 : advised_for_rows(m);
}

// The bytes from the start of one row to the next, or 0 after a report.
uint64_t judge_row_stride(Call& call, const ascref_reduction& given) {
  const bool has_pattern = given.kind < ASCREF_REDUCE_ROW_SUM;
  call.in_range(has_pattern ? "srcShape[0]" : "outter", given.rows, 1, kMaxLength);
  if (has_pattern) {
    call.in_range("srcShape[1]", given.columns, 1, kMaxLength);
  } else if (call.in_range("inner", given.inner, 1, kMaxLength)) {
    judge_whole_blocks(call, "inner", given.inner, type_info(given.type).size);
    call.in_range("n", given.columns, 1, given.inner);
  }
  if (call.refused()) return 0;
  const Matrix m(given);
  if (!has_pattern) return static_cast<uint64_t>(given.inner) * m.size;
  if (works_on_registers(call.chip())) return m.row_bytes();
  if (!has_flag(given, ASCREF_REDUCE_INNER_PAD)) {
    const bool matters = m.rows > 1 && m.row_bytes() != m.padded_bytes();
    call.report(matters ? ASCREF_RULE_BAD_ARGUMENT : ASCREF_RULE_TOLERATED_LIMIT,
                "srcInnerPad is false, but this chip takes only rows that are padded to 32 bytes")
        .help("pad each row, and pass true");
  }
  return call.refused() ? 0 : m.padded_bytes();
}

// Leaves the results at the start of `work`, which has room for a copy of the matrix.
void fold_matrix(const Fold& fold, const Matrix& m, ascref_type type, const uint8_t* src,
                 uint64_t stride, uint8_t* work) {
  const uint64_t size = type_info(fold.type).size;
  const uint64_t row_bytes = m.columns * size;
  for (uint64_t row = 0; row < m.rows; ++row) {
    for_each_chunk(m.columns, [&](uint64_t first, uint64_t lanes) {
      Values(fold.how, type, lanes, src + row * stride + first * m.size)
          .as(fold.type)
          .store(work + row * row_bytes + first * size);
    });
  }
  if (m.by_columns) {
    for (uint64_t rows = m.rows; rows > 1; rows = left_after_first_step(rows)) {
      const uint64_t left = left_after_first_step(rows);
      fold.merge(work, work + left * row_bytes, (rows - left) * m.columns);
    }
    return;
  }
  const bool is_long = m.has_pattern() && row_bytes > kRepeatBytes;
  const uint64_t left = is_long ? left_after_first_step(m.columns) : m.columns;
  for (uint64_t row = 0; row < m.rows; ++row) {
    uint8_t* const elements = work + row * row_bytes;
    fold.merge(elements, elements + left * size, m.columns - left);
    fold.by_neighbours(elements, left);
    std::memmove(work + row * size, elements, size);
  }
}

// Sum of a long row returns to normal mode with its last count still in the register.
void leave_mask_of_sum(Core& core, const Matrix& m) {
  const uint64_t width = kRepeatBytes / m.size;
  if (works_on_registers(core.chip()) || m.columns <= width) return;
  uint64_t count = m.columns;
  while (count > width) count = divide_up(count, width);
  core.registers.mask = {count, 0};
}

}  // namespace

void run_reduction(Call& call, const ascref_reduction& reduction) {
  const uint32_t own_flags = ASCREF_REDUCE_FIRST_AXIS | ASCREF_REDUCE_INNER_PAD;
  if (!call.in_range("the kind", reduction.kind, 0, ASCREF_REDUCE_WIDE_MEAN) ||
      !call.has_known_flags(
          reduction.flags, kSharedFlags | (reduction.kind < ASCREF_REDUCE_ROW_SUM ? own_flags : 0)))
    return;
  const ReductionRow& row = kReductions[reduction.kind];
  if (!judge_listed_type(call, reduction.type, row.types)) return;
  const uint64_t stride = judge_row_stride(call, reduction);
  if (stride == 0) return;
  const Matrix m(reduction);
  const uint64_t results = m.by_columns ? m.columns : m.rows;
  const bool reuses = m.has_pattern() && has_flag(reduction, ASCREF_HIGH_REUSE_SOURCE);
  const uint64_t tmp_bytes = reduction_tmp(call.chip(), m, reduction.type, reuses);
  const bool spoils_src = tmp_bytes < reduction_tmp(call.chip(), m, reduction.type, false);
  const ascref_type wide = m.kind == ASCREF_REDUCE_WIDE_MEAN ? ASCREF_F32 : reduction.type;

  Footprint footprint(call, kV);
  const Operand& dst = footprint.add(writes(reduction.dst, results * m.size));
  const Operand& src =
      footprint.add({reduction.src, Extent::pieces(m.row_bytes(), m.rows, stride), spoils_src});
  const Tmp tmp(call, footprint, reduction.flags, reduction.tmp, {tmp_bytes, tmp_bytes});
  auto* const work = scratch_bytes(call, m.rows * m.columns * type_info(wide).size);
  footprint.run([&] {
    const Arithmetic how(call.core);
    fold_matrix({how, wide, row.combine}, m, reduction.type, src.data, stride, work);
    const float share = 1 / static_cast<float>(m.by_columns ? m.rows : m.columns);
    for_each_chunk(results, [&](uint64_t first, uint64_t lanes) {
      const Values totals(how, wide, lanes, work + first * type_info(wide).size);
      (row.averages ? totals * share : totals).as(reduction.type).store(dst.data + first * m.size);
    });
    if (spoils_src) mark_pieces_undefined(src);
    tmp.clobber();
    leave_full_mask(call.core);
    if (m.kind == ASCREF_REDUCE_ROW_SUM) leave_mask_of_sum(call.core, m);
  });
}

Advice advise_reduction(const Chip& chip, const ascref_reduction& reduction) {
  if (static_cast<size_t>(reduction.kind) >= std::size(kReductions) ||
      type_info(reduction.type).size == 0 ||
      (kReductions[reduction.kind].types[chip.id] >> reduction.type & 1) == 0 ||
      !is_length(reduction.rows) || !is_length(reduction.columns))
    return {};
  const Matrix m(reduction);
  const bool reuses = has_flag(reduction, ASCREF_HIGH_REUSE_SOURCE);
  const uint64_t bytes =
      m.has_pattern() ? advised_for_pattern(m, reduction.type, reuses) : advised_for_rows(m);
  return {{bytes, bytes, 1, 0}};
}

}  // namespace ascref
