// CumSum: running sums along the rows or down the columns of a matrix, worked in float.
#include "ops/high_level/conventions.h"
#include "ops/high_level/values.h"

namespace ascref {
namespace {

constexpr uint32_t kCumsumFlags = 2 * ASCREF_CUMSUM_SKLANSKY - 1;

// The vendor's code sums along rows by transposing this many of them, and then transposing back.
constexpr uint64_t kTransposedRows = 16;

TmpUse cumsum_tmp_use(const ascref_cumsum& given) {
  const auto rows = static_cast<uint64_t>(given.rows);
  const auto columns = static_cast<uint64_t>(given.columns);
  const bool is_half = given.type == ASCREF_F16;
  if (has_flag(given, ASCREF_CUMSUM_FIRST_AXIS)) {
    const uint64_t widened = is_half ? rows * columns * sizeof(float) : 0;
    return {widened, widened};
  }
  const uint64_t each = columns * (is_half ? 6 : 8);
  return {kTransposedRows * each, round_up(rows, kTransposedRows) * each};
}

// Each of `count` lines of `width` floats becomes the sum of itself and those before it.
void accumulate(const Fold& sum, bool by_sklansky, uint8_t* lines, uint64_t count, uint64_t width) {
  const auto add = [&](uint64_t to, uint64_t from) {
    sum.merge(lines + to * width * sizeof(float), lines + from * width * sizeof(float), width);
  };
  if (!by_sklansky) {
    for (uint64_t line = 1; line < count; ++line) add(line, line - 1);
    return;
  }
  // The last line of each even group is added to every line of the odd group after it.
  for (uint64_t group = 1; group < count; group *= 2) {
    for (uint64_t line = group; line < count; ++line) {
      if ((line & group) != 0) add(line, line / group * group - 1);
    }
  }
}

void sum_matrix(const Arithmetic& how, const ascref_cumsum& given, uint8_t* dst, const uint8_t* src,
                uint8_t* lines) {
  const bool goes_down = has_flag(given, ASCREF_CUMSUM_FIRST_AXIS);
  const auto count = static_cast<uint64_t>(goes_down ? given.rows : given.columns);
  const auto width = static_cast<uint64_t>(goes_down ? given.columns : given.rows);
  const uint64_t size = type_info(given.type).size;
  const uint64_t line_stride = goes_down ? width * size : size;
  const uint64_t stride = goes_down ? size : count * size;
  const auto for_each_run = [&](const auto& visit) {
    for (uint64_t line = 0; line < count; ++line) {
      for_each_chunk(width, [&](uint64_t first, uint64_t lanes) {
        visit(line * line_stride + first * stride, lines + (line * width + first) * sizeof(float),
              lanes);
      });
    }
  };
  for_each_run([&](uint64_t offset, uint8_t* floats, uint64_t lanes) {
    Values(how, given.type, lanes, src + offset, stride).as(ASCREF_F32).store(floats);
  });
  accumulate({how, ASCREF_F32, lane::add}, has_flag(given, ASCREF_CUMSUM_SKLANSKY), lines, count,
             width);
  for_each_run([&](uint64_t offset, const uint8_t* floats, uint64_t lanes) {
    Values(how, ASCREF_F32, lanes, floats).as(given.type).store(dst + offset, stride);
  });
}

}  // namespace

void run_cumsum(Call& call, const ascref_cumsum& cumsum) {
  using types::kFloats;
  if (!call.has_known_flags(cumsum.flags, kCumsumFlags) ||
      !judge_listed_type(call, cumsum.type, {kFloats, kFloats, kFloats, 0}) ||
      !call.on_chip(call.chip().has_vector_registers || !has_flag(cumsum, ASCREF_CUMSUM_SKLANSKY),
                    "only a 950 has CUMSUM_ALGORITHM_SKLANSKY"))
    return;
  const uint64_t size = type_info(cumsum.type).size;
  call.in_range("outter", cumsum.rows, 1, kMaxLength);
  if (call.in_range("inner", cumsum.columns, 1, kMaxLength))
    judge_whole_blocks(call, "inner", cumsum.columns, size);
  if (call.refused()) return;
  const uint64_t row_bytes = static_cast<uint64_t>(cumsum.columns) * size;
  const uint64_t bytes = static_cast<uint64_t>(cumsum.rows) * row_bytes;

  Footprint footprint(call, kV);
  Operand& dst = footprint.add(writes(cumsum.dst, bytes));
  Operand& src = footprint.add(reads(cumsum.src, bytes));
  allow_in_place(footprint, dst, src);
  const Operand* last_row = has_flag(cumsum, ASCREF_CUMSUM_LAST_ROW)
                                ? &footprint.add(writes(cumsum.last_row, row_bytes))
                                : nullptr;
  const Tmp tmp(call, footprint, cumsum.flags, cumsum.tmp, cumsum_tmp_use(cumsum));
  uint8_t* const lines = scratch_bytes(call, bytes / size * sizeof(float));
  footprint.run([&] {
    sum_matrix(Arithmetic(call.core), cumsum, dst.data, src.data, lines);
    if (last_row != nullptr) std::memcpy(last_row->data, dst.data + bytes - row_bytes, row_bytes);
    tmp.clobber();
    leave_full_mask(call.core);
  });
}

Advice advise_cumsum(const Chip& /*chip*/, const ascref_cumsum& cumsum) {
  if ((cumsum.type != ASCREF_F16 && cumsum.type != ASCREF_F32) || !is_length(cumsum.rows) ||
      !is_length(cumsum.columns) || cumsum.columns * type_info(cumsum.type).size % kDataBlock != 0)
    return {};
  const TmpUse use = cumsum_tmp_use(cumsum);
  return {{use.least, use.most, 0, 0}};
}

}  // namespace ascref
