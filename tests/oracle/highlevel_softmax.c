/* The softmaxes. */
#include "highlevel.h"

enum { PLAIN, TOTALS, LOG, SIMPLE, FLASH, UPDATE, OWN_MAX };

static int64_t totals_type(const softmax_args* a) {
  return a->kind == PLAIN ? ASCREF_F32 : a->total_type;
}

static bool fits_tiling(const softmax_args* a) {
  return a->tiled_rows == a->rows && a->tiled_columns == a->columns;
}

static bool leaves_exponentials(int64_t type, const softmax_args* a) {
  return a->kind == PLAIN && type == ASCREF_F32 && (a->flags & ASCREF_HIGH_REUSE_SOURCE);
}

static int64_t rows_of(const model* m, const softmax_args* a) {
  return !emulates_masks(m) && (fits_tiling(a) || a->kind >= FLASH) ? a->rows : a->real_rows;
}

tmp_need softmax_tmp(const model* m, int64_t type, const softmax_args* a) {
  const int64_t rows = rows_of(m, a);
  if (emulates_masks(m)) {
    const int64_t kept = leaves_exponentials(type, a) ? 0 : a->real_columns;
    const int64_t bytes = 4 * rows * (a->kind <= LOG ? 1 + kept : a->kind >= UPDATE);
    return (tmp_need){bytes, bytes};
  }
  int64_t full = type == ASCREF_F16 ? a->columns : 0;
  if (a->kind != SIMPLE)
    full += 64 + (totals_type(a) == ASCREF_F16            ? 16
                  : a->kind == PLAIN || a->kind >= UPDATE ? 8
                                                          : 0);
  const int64_t each = a->kind != SIMPLE && a->real_columns < 64 ? full - 56 : full;
  if (!fits_tiling(a)) return (tmp_need){4 * full, 4 * rows * each};
  return (tmp_need){4 * a->split_rows * each, 4 * a->split_rows * each};
}

static bool check_softmax(model* m, int64_t type, const softmax_args* a) {
  const bool compact = a->flags & ASCREF_SOFTMAX_COMPACT;
  const chip_types types = {
      {FLOATS, FLOATS, compact ? 0 : FLOATS, a->kind == LOG || a->kind == SIMPLE ? 0 : FLOATS}};
  const bool widens = totals_type(a) == ASCREF_F32 && a->kind != LOG && a->kind != OWN_MAX;
  if (!need(within(a->kind, PLAIN, OWN_MAX), BAD_ARGUMENT) || !check_flags(m, a->flags, 31) ||
      !check_listed_type(m, type, types) ||
      !need((totals_type(a) == type || widens) && (compact ? a->kind >= FLASH : a->kind != OWN_MAX),
            BAD_ARGUMENT) ||
      !need(!(a->flags & ASCREF_SOFTMAX_NZ), UNSUPPORTED) || !check_length(m, a->rows) ||
      !check_length(m, a->columns) ||
      !need(within(a->real_rows, 1, a->rows) && within(a->real_columns, 1, a->columns) &&
                a->columns * size_of(type) % 32 == 0,
            BAD_ARGUMENT))
    return false;
  if (emulates_masks(m)) return true;
  if ((a->flags & ASCREF_SOFTMAX_BASIC_BLOCK) && a->kind != PLAIN)
    need(a->columns % 64 == 0 && a->columns < 2048, BAD_ARGUMENT);
  if (fits_tiling(a) && need(a->split_rows != 0, TMP_SIZE))
    need(within(a->split_rows, 1, a->rows), BAD_ARGUMENT);
  return !refused(m);
}

/* A number for each row. */
typedef struct {
  use* use;
  int64_t type, stride;
} totals;

static totals totals_at(model* m, const softmax_args* a, int64_t address, int64_t type,
                        bool writes) {
  const int64_t stride = a->flags & ASCREF_SOFTMAX_COMPACT ? size_of(type) : 32;
  return (totals){(writes ? out : in)(m, address, rows_of(m, a) * stride), type, stride};
}

static totals earlier_totals(model* m, const softmax_args* a, int64_t address, totals later) {
  return later.use != NULL && later.use->safe && later.use->address == address
             ? later
             : totals_at(m, a, address, a->total_type, false);
}

static uint64_t total_of(model* m, lane f, totals t, int64_t row) {
  return converted(f, f.type, t.type, get_bits(data(m, t.use) + row * t.stride, size_of(t.type)));
}

static uint64_t narrow(lane f, int64_t type, uint64_t x) {
  if (f.chip == ASCREF_CHIP_A2) f.rounding = ASCREF_ROUND_AWAY;
  return converted(f, type, ASCREF_F32, x);
}

static void set_total(model* m, lane f, totals t, int64_t row, uint64_t x) {
  for (int64_t at = 0; t.use != NULL && at < t.stride; at += size_of(t.type))
    put_bits(data(m, t.use) + row * t.stride + at, size_of(t.type), narrow(f, t.type, x));
}

/* Each of 64 lanes takes every 64th value, and then the lanes make a tree. */
static uint64_t across(lane f, uint64_t (*combine)(lane), const uint64_t* values, int64_t count) {
  uint64_t lanes[64];
  for (int64_t i = 0; i < count; ++i)
    lanes[i % 64] = i < 64 ? values[i] : combine(with(f, lanes[i % 64], values[i]));
  return tree(f, combine, lanes, smaller(count, 64));
}

static uint64_t share_of(lane f, int64_t kind, uint64_t e, uint64_t total) {
  if (kind >= FLASH) return e;
  if (f.chip == ASCREF_CHIP_310P && kind <= TOTALS)
    return product(with(f, e, divided(f, number(f, 1), total)));
  return kind == LOG ? log10_step(f, divided(f, e, total)) : divided(f, e, total);
}

typedef struct {
  int64_t columns;
  use *dst, *src;
  totals sum, max, in_sum, in_max, exp_max, own_max;
} softmax_uses;

static void softmax_row(model* m, int64_t type, const softmax_args* a, const softmax_uses* u,
                        int64_t row) {
  const lane f = lane_of(m, ASCREF_F32, 0, 0);
  const int64_t size = size_of(type);
  uint8_t* src = data(m, u->src) + row * a->columns * size;
  uint8_t* dst = data(m, u->dst) + row * a->columns * size;
  uint64_t* x = calloc((size_t)u->columns, sizeof *x);
  for (int64_t i = 0; i < u->columns; ++i)
    x[i] = converted(f, f.type, type, get_bits(src + i * size, size));
  uint64_t max =
      a->kind == SIMPLE ? total_of(m, f, u->in_max, row) : across(f, maximum, x, a->real_columns);
  set_total(m, f, u->own_max, row, max);
  if (a->kind >= UPDATE) max = maximum(with(f, total_of(m, f, u->in_max, row), max));
  for (int64_t i = 0; i < u->columns; ++i) x[i] = exp_step(f, difference(with(f, x[i], max)));
  uint64_t total =
      a->kind == SIMPLE ? total_of(m, f, u->in_sum, row) : across(f, sum, x, a->real_columns);
  if (a->kind >= UPDATE) {
    const uint64_t decay = exp_step(f, difference(with(f, total_of(m, f, u->in_max, row), max)));
    total = sum(with(f, product(with(f, decay, total_of(m, f, u->in_sum, row))), total));
    set_total(m, f, u->exp_max, row, decay);
  }
  set_total(m, f, u->max, row, max);
  set_total(m, f, u->sum, row, total);
  for (int64_t i = 0; i < u->columns; ++i) {
    if (leaves_exponentials(type, a)) put_bits(src + 4 * i, 4, x[i]);
    put_bits(dst + i * size, size, narrow(f, type, share_of(f, a->kind, x[i], total)));
  }
  free(x);
}

void run_softmax(model* m, const step* s) {
  const softmax_args* a = &s->softmax;
  if (!check_softmax(m, s->type, a)) return;
  const int64_t size = size_of(s->type);
  const int64_t rows = rows_of(m, a);
  softmax_uses u = {emulates_masks(m) && a->kind != SIMPLE ? a->real_columns : a->columns};
  u.src = u.dst = operand(m, a->dst, true, ASCREF_UB, 32);
  cover(m, 0, u.columns * size, rows, a->columns * size);
  if (!u.dst->safe || a->src != a->dst || a->kind == LOG) {
    u.src = operand(m, a->src, leaves_exponentials(s->type, a), ASCREF_UB, 32);
    cover(m, 0, u.columns * size, rows, a->columns * size);
    warn_if_in_place(m, u.dst, u.src);
  }
  if (a->kind != PLAIN && a->kind != SIMPLE) {
    u.sum = totals_at(m, a, a->sum, a->total_type, true);
    u.max = totals_at(m, a, a->max, a->total_type, true);
  }
  if (a->kind == SIMPLE || a->kind >= UPDATE) {
    u.in_sum = earlier_totals(m, a, a->in_sum, u.sum);
    u.in_max = earlier_totals(m, a, a->in_max, u.max);
  }
  if (a->kind >= UPDATE) u.exp_max = totals_at(m, a, a->exp_max, s->type, true);
  if (a->kind == OWN_MAX) u.own_max = totals_at(m, a, a->own_max, s->type, true);
  const taken_tmp tmp = take_tmp(m, a->flags, a->tmp, softmax_tmp(m, s->type, a), 0);
  if (!commit(m, V)) return;
  for (int64_t row = 0; row < rows; ++row) softmax_row(m, s->type, a, &u, row);
  finish(m, tmp);
}
