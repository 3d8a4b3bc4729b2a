/* The reductions of a matrix, and CumSum. */
#include "highlevel.h"

enum { SUM, MEAN, PRODUCT, MAX, MIN, ANY, ALL, ROW_SUM, ROW_MEAN, WIDE_MEAN };

chip_types fold_types(int64_t kind) {
  switch (kind) {
    case SUM: return (chip_types){{T(F32) | T(I32) | T(U32) | T(I64) | T(U64), T(F32)}};
    case MEAN:
    case PRODUCT: return (chip_types){{T(F32), T(F32)}};
    case MAX:
    case MIN: return (chip_types){{NUMBERS, FLOATS}};
    case ANY:
    case ALL: return (chip_types){{T(F32) | T(U8), T(F32) | T(U8)}};
    case ROW_SUM: return (chip_types){{FLOATS, FLOATS, FLOATS, FLOATS}};
    case ROW_MEAN: return (chip_types){{FLOATS, FLOATS, FLOATS}};
    default: return (chip_types){{T(F16), T(F16), T(F16)}};
  }
}

/* The largest power of two below `count`, or 1. */
static int64_t power_below(int64_t count) {
  int64_t power = 1;
  while (2 * power < count) power *= 2;
  return power;
}

static int64_t row_tmp(int64_t size, const fold_args* a) {
  const int64_t repeats = up_to(a->columns * (a->kind == WIDE_MEAN ? 4 : size), 256) / 256;
  if (a->kind == WIDE_MEAN) return up_to(repeats, 32) + 4 * up_to(a->columns, 16);
  return repeats == 1 ? 0 : up_to(repeats * (a->kind == ROW_SUM ? size : 1), 32);
}

int64_t fold_tmp(const model* m, int64_t type, const fold_args* a, bool reuses) {
  const bool by_columns = a->flags & ASCREF_REDUCE_FIRST_AXIS;
  if (emulates_masks(m) && !by_columns && a->columns * size_of(type) <= 256) return 0;
  if (a->kind >= ROW_SUM) return row_tmp(size_of(type), a);
  const int64_t size = a->kind <= MEAN || type == ASCREF_F32 || type == ASCREF_I32 ? 4
                       : type == ASCREF_F16                                        ? 2
                                                                                   : 1;
  const int64_t bytes = a->columns * size;
  const int64_t left = power_below(a->columns + (a->rows == 1));
  if (by_columns) return reuses ? 0 : power_below(a->rows) * up_to(bytes, 32);
  if (a->kind >= ANY && type == ASCREF_U8) return 2 * up_to(bytes, 32) + 32 * a->rows;
  if (reuses) return a->kind == PRODUCT ? 256 : 0;
  if (a->kind == PRODUCT) return 256 + up_to(4 * left, 32) + 32 * a->rows;
  if (a->kind <= MEAN) return bytes > 256 ? 4 * left * a->rows : 0;
  return a->rows * (bytes >= 256 ? 256 : bytes > 32 ? 32 : 0);
}

/* The bytes from row to row, or 0. */
static int64_t check_fold(model* m, int64_t type, const fold_args* a) {
  if (!need(within(a->kind, SUM, WIDE_MEAN), BAD_ARGUMENT) ||
      !check_flags(m, a->flags, a->kind < ROW_SUM ? 15 : SHARED_FLAGS) ||
      !check_listed_type(m, type, fold_types(a->kind)) || !check_length(m, a->rows) ||
      !check_length(m, a->columns))
    return 0;
  const int64_t bytes = a->columns * size_of(type);
  if (a->kind >= ROW_SUM) {
    const int64_t stride = a->inner * size_of(type);
    return check_length(m, a->inner) && need(stride % 32 == 0 && bytes <= stride, BAD_ARGUMENT)
               ? stride
               : 0;
  }
  if (emulates_masks(m)) return bytes;
  if (!(a->flags & ASCREF_REDUCE_INNER_PAD) && need(a->rows == 1 || bytes % 32 == 0, BAD_ARGUMENT))
    need(false, TOLERATED_LIMIT);
  return refused(m) ? 0 : up_to(bytes, 32);
}

static uint64_t fold_line(lane l, const fold_args* a, uint64_t* x, int64_t count) {
  uint64_t (*const combine)(lane) = a->kind == PRODUCT                 ? product
                                    : a->kind == MAX || a->kind == ANY ? maximum
                                    : a->kind == MIN || a->kind == ALL ? minimum
                                                                       : sum;
  /* Columns are halved all the way, and a long row once. */
  const bool by_columns = a->flags & ASCREF_REDUCE_FIRST_AXIS;
  bool halves = by_columns || (a->kind < ROW_SUM && count * size_of(l.type) > 256);
  int64_t left = count;
  for (; halves && left > 1; left = power_below(left), halves = by_columns) {
    for (int64_t i = power_below(left); i < left; ++i)
      x[i - power_below(left)] = combine(with(l, x[i - power_below(left)], x[i]));
  }
  const uint64_t total = tree(l, combine, x, left);
  if (a->kind != MEAN && a->kind < ROW_MEAN) return total;
  return product(with(l, total, number(l, 1 / (float)count)));
}

static void leave_count_in_mask(model* m, int64_t count, int64_t width) {
  while (count > width) {
    count = up_to(count, width) / width;
    set_mask(m, (uint64_t)count, 0);
  }
}

void run_fold(model* m, const step* s) {
  const fold_args* a = &s->fold;
  const int64_t stride = check_fold(m, s->type, a);
  if (stride == 0) return;
  const int64_t size = size_of(s->type);
  const bool by_columns = a->flags & ASCREF_REDUCE_FIRST_AXIS;
  const int64_t results = by_columns ? a->columns : a->rows;
  const int64_t count = by_columns ? a->rows : a->columns;
  const int64_t needed = fold_tmp(m, s->type, a, a->flags & ASCREF_HIGH_REUSE_SOURCE);
  const bool works_in_src = needed != fold_tmp(m, s->type, a, false);
  uint8_t* dst = data(m, out(m, a->dst, results * size));
  const use* src = operand(m, a->src, works_in_src, ASCREF_UB, 32);
  cover(m, 0, a->columns * size, a->rows, stride);
  const taken_tmp tmp = take_tmp(m, a->flags, a->tmp, (tmp_need){needed, needed}, 0);
  if (!commit(m, V)) return;

  const lane l = lane_of(m, a->kind == WIDE_MEAN ? ASCREF_F32 : s->type, 0, 0);
  uint64_t* x = calloc((size_t)count, sizeof *x);
  for (int64_t i = 0; i < results; ++i) {
    for (int64_t j = 0; j < count; ++j) {
      const int64_t at = by_columns ? j * stride + i * size : i * stride + j * size;
      x[j] = converted(l, l.type, s->type, get_bits(data(m, src) + at, size));
    }
    put_bits(dst + i * size, size, converted(l, s->type, l.type, fold_line(l, a, x, count)));
  }
  free(x);
  for (int64_t row = 0; works_in_src && row < a->rows; ++row)
    put_unwritten(data(m, src), row * stride, row * stride + a->columns * size);
  finish(m, tmp);
  if (a->kind == ROW_SUM && !emulates_masks(m)) leave_count_in_mask(m, count, 256 / size);
}

/* CumSum */

tmp_need cumsum_tmp(int64_t type, const cumsum_args* a) {
  const int64_t widened = type == ASCREF_F16 ? 4 * a->rows * a->columns : 0;
  if (a->flags & ASCREF_CUMSUM_FIRST_AXIS) return (tmp_need){widened, widened};
  const int64_t row = a->columns * size_of(type) * (type == ASCREF_F16 ? 3 : 2);
  return (tmp_need){16 * row, up_to(a->rows, 16) * row};
}

/* Sklansky's way adds the total of the first half of a span to all of its second half. */
static void running_sums(lane f, bool by_sklansky, uint64_t* x, int64_t count) {
  for (int64_t i = 1; !by_sklansky && i < count; ++i) x[i] = sum(with(f, x[i], x[i - 1]));
  for (int64_t half = 1; by_sklansky && half < count; half *= 2) {
    for (int64_t middle = half; middle < count; middle += 2 * half) {
      for (int64_t i = middle; i < smaller(middle + half, count); ++i)
        x[i] = sum(with(f, x[i], x[middle - 1]));
    }
  }
}

void run_cumsum(model* m, const step* s) {
  const cumsum_args* a = &s->cumsum;
  const int64_t size = size_of(s->type);
  if (!check_flags(m, a->flags, 31) ||
      !check_listed_type(m, s->type, (chip_types){{FLOATS, FLOATS, FLOATS}}) ||
      !need(m->chip == ASCREF_CHIP_950 || !(a->flags & ASCREF_CUMSUM_SKLANSKY),
            UNSUPPORTED_ON_CHIP) ||
      !check_length(m, a->rows) || !check_length(m, a->columns) ||
      !need(a->columns * size % 32 == 0, BAD_ARGUMENT))
    return;
  const int64_t stride = a->columns * size;
  use* dst = out(m, a->dst, a->rows * stride);
  use* src = in(m, a->src, a->rows * stride);
  if (is_in_place(dst, src)) may_overlap(m, dst, src);
  uint8_t* last_row =
      a->flags & ASCREF_CUMSUM_LAST_ROW ? data(m, out(m, a->last_row, stride)) : NULL;
  const taken_tmp tmp = take_tmp(m, a->flags, a->tmp, cumsum_tmp(s->type, a), 0);
  if (!commit(m, V)) return;

  const lane f = lane_of(m, ASCREF_F32, 0, 0);
  const bool goes_down = a->flags & ASCREF_CUMSUM_FIRST_AXIS;
  const int64_t count = goes_down ? a->rows : a->columns;
  const int64_t apart = goes_down ? stride : size;
  uint64_t* x = calloc((size_t)count, sizeof *x);
  for (int64_t line = 0; line < (goes_down ? a->columns : a->rows); ++line) {
    const int64_t start = line * (goes_down ? size : stride);
    for (int64_t i = 0; i < count; ++i)
      x[i] = converted(f, f.type, s->type, get_bits(data(m, src) + start + i * apart, size));
    running_sums(f, a->flags & ASCREF_CUMSUM_SKLANSKY, x, count);
    for (int64_t i = 0; i < count; ++i)
      put_bits(data(m, dst) + start + i * apart, size, converted(f, s->type, f.type, x[i]));
  }
  free(x);
  if (last_row != NULL) memcpy(last_row, data(m, dst) + (a->rows - 1) * stride, (size_t)stride);
  finish(m, tmp);
}
