// Everything in tmp is a float, so the sizes here count floats until they are returned.
#include "ops/high_level/softmax_tiling.h"

namespace ascref {
namespace {

constexpr uint64_t kLanes = kRepeatBytes / sizeof(float);
constexpr uint64_t kRowGroup = 8;
constexpr uint64_t kMostInOneCall = 256 * kLanes;

struct SoftmaxShape {
  uint64_t rows, columns;
  uint64_t total;  // elements in a block of totals
  bool is_half, is_basic, is_compact;

  bool has_whole_repeats() const { return columns % kLanes == 0; }
  bool has_whole_groups() const { return has_whole_repeats() && rows % kRowGroup == 0; }

  uint64_t plain_row() const { return total + columns + kLanes; }
  uint64_t flash_row() const { return total + kLanes + (is_half ? total + columns : 0); }
  uint64_t basic_flash_row() const {
    return total + (columns == 1024 ? 2 : 1) * kLanes + (is_half ? columns : 0);
  }
  uint64_t all_on_registers(uint64_t each) const {
    return rows * (each + columns) + 4 * kLanes + round_up(rows, kRowGroup);
  }
};

// The host functions of SoftMax and LogSoftMax know only one type.
std::optional<SoftmaxShape> shape_of(const ascref_softmax& softmax) {
  const ascref_type total_type = is_flash(softmax) ? softmax.total_type : softmax.type;
  const auto is_float = [](ascref_type type) { return type == ASCREF_F16 || type == ASCREF_F32; };
  if (softmax.kind < 0 || softmax.kind > ASCREF_SOFTMAX_FLASH_OWN_MAX || !is_float(softmax.type) ||
      !is_float(total_type) || !is_length(softmax.rows) || !is_length(softmax.columns))
    return {};
  return {{static_cast<uint64_t>(softmax.rows), static_cast<uint64_t>(softmax.columns),
           kDataBlock / type_info(total_type).size, softmax.type == ASCREF_F16,
           has_flag(softmax, ASCREF_SOFTMAX_BASIC_BLOCK),
           has_flag(softmax, ASCREF_SOFTMAX_COMPACT)}};
}

uint64_t within_one_call(uint64_t rows, uint64_t columns) {
  while (rows * columns >= kMostInOneCall) rows /= 2;
  return rows;
}

// A split that leaves no tail.
uint64_t even_split(const SoftmaxShape& shape, uint64_t split) {
  if (split <= kRowGroup || !shape.has_whole_groups()) return split;
  split -= split % kRowGroup;
  while (shape.rows % split != 0) split -= kRowGroup;
  return within_one_call(split, shape.columns);
}

uint64_t grouped_split(const SoftmaxShape& shape, uint64_t split, uint64_t group) {
  return split < shape.rows && split > group ? split - split % group : std::min(split, shape.rows);
}

TmpUse advise_plain(const SoftmaxShape& shape, bool on_registers) {
  const uint64_t most = shape.rows * shape.plain_row();
  if (!on_registers) return {shape.plain_row(), most};
  const uint64_t floor = shape.all_on_registers(kRowGroup);
  return {std::max(floor, shape.rows * (shape.total + shape.columns)), std::max(floor, most)};
}

TmpUse advise_flash_on_ub(const SoftmaxShape& shape) {
  const bool is_basic = shape.is_basic && shape.has_whole_repeats();
  uint64_t least_rows = is_basic ? kRowGroup : 1;
  if (shape.is_compact) least_rows = std::min<uint64_t>(shape.is_half ? 16 : 8, shape.rows);
  return {least_rows * (is_basic ? shape.basic_flash_row() : shape.flash_row()),
          is_basic && shape.has_whole_groups()
              ? within_one_call(shape.rows, shape.columns) * shape.basic_flash_row()
              : shape.rows * shape.flash_row()};
}

TmpUse advise_flash_on_registers(const SoftmaxShape& shape, bool updates) {
  const uint64_t rows = shape.rows;
  if (!updates) {
    const uint64_t least = shape.all_on_registers(shape.is_basic ? 4 : kRowGroup);
    return {std::max(least, rows * (shape.total + shape.columns)), advise_plain(shape, true).most};
  }
  const uint64_t totals = shape.is_half && shape.total == kRowGroup ? 3 : 2;
  const uint64_t least = rows * totals * shape.total +
                         round_up(rows, kLanes) * (shape.is_half ? 2 : 1) +
                         (shape.is_half ? rows * shape.columns : 0);
  if (rows <= 2) return {least, least};
  const bool is_basic = shape.is_basic && shape.has_whole_groups() && shape.is_half;
  return {least, rows * (is_basic ? shape.plain_row() : shape.flash_row())};
}

// What the vendor's calls on UB keep in tmp for each row. `lanes` is the room for a reduction.
uint64_t used_by_row(const ascref_softmax& softmax, uint64_t lanes) {
  const uint64_t total = kDataBlock / type_info(total_type_of(softmax)).size;
  const bool is_half = softmax.type == ASCREF_F16;
  const uint64_t widened = is_half ? static_cast<uint64_t>(softmax.columns) : 0;
  if (softmax.kind == ASCREF_SOFTMAX_SIMPLE) return widened;
  const bool keeps_totals = softmax.kind == ASCREF_SOFTMAX_PLAIN || is_update(softmax) ||
                            total_type_of(softmax) == ASCREF_F16;
  return widened + (keeps_totals ? total : 0) + lanes;
}

}  // namespace

TmpUse softmax_tmp_use(const Chip& chip, const ascref_softmax& softmax, uint64_t rows) {
  const auto bytes = [](uint64_t least, uint64_t most) {
    return TmpUse{least * sizeof(float), most * sizeof(float)};
  };
  if (works_on_registers(chip)) {
    const uint64_t exponentials = rows * static_cast<uint64_t>(softmax.real_columns);
    const bool keeps_them = softmax.kind <= ASCREF_SOFTMAX_LOG && !reuses_source(softmax);
    const bool keeps_totals = softmax.kind <= ASCREF_SOFTMAX_LOG || is_update(softmax);
    const uint64_t used = (keeps_them ? exponentials : 0) + (keeps_totals ? rows : 0);
    return bytes(used, used);
  }
  const bool is_short = softmax.real_columns < int64_t{kLanes};
  const uint64_t each = used_by_row(softmax, is_short ? kRowGroup : kLanes);
  if (!has_own_tiling(softmax)) return bytes(used_by_row(softmax, kLanes), rows * each);
  const uint64_t used = static_cast<uint64_t>(softmax.split_rows) * each;
  return bytes(used, used);
}

Advice advise_softmax(const Chip& chip, const ascref_softmax& softmax) {
  const std::optional<SoftmaxShape> shape = shape_of(softmax);
  if (!shape) return {};
  TmpUse floats;
  if (!is_flash(softmax)) {
    floats = advise_plain(*shape, softmax.kind == ASCREF_SOFTMAX_LOG ? chip.has_vector_registers
                                                                     : works_on_registers(chip));
  } else {
    floats = chip.has_vector_registers ? advise_flash_on_registers(*shape, is_update(softmax))
                                       : advise_flash_on_ub(*shape);
  }
  return {{floats.least * sizeof(float), floats.most * sizeof(float), 0, 0}};
}

int64_t choose_split_rows(const ascref_softmax& softmax, uint64_t tmp_bytes) {
  const std::optional<SoftmaxShape> known = shape_of(softmax);
  if (!known) return -1;
  const SoftmaxShape& shape = *known;
  const uint64_t floats = tmp_bytes / sizeof(float);
  if (!is_flash(softmax)) {
    return static_cast<int64_t>(
        even_split(shape, grouped_split(shape, floats / shape.plain_row(), kRowGroup)));
  }
  const uint64_t split =
      shape.is_basic && shape.has_whole_groups()
          ? even_split(shape, std::min(floats / shape.basic_flash_row(), shape.rows))
          : floats / shape.flash_row();
  return static_cast<int64_t>(
      grouped_split(shape, split, shape.is_compact && shape.is_half ? 16 : kRowGroup));
}

}  // namespace ascref
