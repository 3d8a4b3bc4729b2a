/* Sums and extremes, and the registers in which they leave a result. */
#include <math.h>

#include "crosslane.h"

static bool is_sum(const crosslane* c) {
  return c->opcode == ASCREF_VECTOR_PAIR_SUM || c->opcode == ASCREF_VECTOR_BLOCK_SUM ||
         c->opcode == ASCREF_VECTOR_REPEAT_SUM || c->opcode == ASCREF_VECTOR_REDUCE_SUM;
}

static bool is_maximum(const crosslane* c) {
  return c->opcode == ASCREF_VECTOR_BLOCK_MAX || c->opcode == ASCREF_VECTOR_REPEAT_MAX ||
         c->opcode == ASCREF_VECTOR_REDUCE_MAX;
}

static uint64_t plus(const model* m, int64_t type, uint64_t x, uint64_t y) {
  lane l = lane_of(m, type, x, y);
  l.saturates_integers = false;
  return sum(l);
}

/* A binary tree over `span` places, of which those from `count` on hold zeros. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static uint64_t tree(const model* m, int64_t type, const uint64_t* terms, int64_t count,
                     int64_t span) {
  if (count <= 0) return 0;
  if (span == 1) return *terms;
  const int64_t half = span / 2;
  return plus(m, type, tree(m, type, terms, smaller(count, half), half),
              tree(m, type, terms + smaller(count, half), count - half, half));
}

/* The lanes of a repeat, with zeros where none is selected. */
static void load(model* m, const crosslane* c, const selection* lanes, const walk* src, int64_t r,
                 uint64_t* terms) {
  for (int64_t j = 0; j < c->width; ++j) {
    terms[j] = is_selected(lanes, r, j) ? get_lane(m, src, r, j) : 0;
    if (c->type == ASCREF_I16 && is_sum(c)) terms[j] = (uint32_t)(int16_t)terms[j];
  }
}

typedef struct {
  bool found;
  uint64_t bits;
  int64_t index;
} extreme;

static void consider(const crosslane* c, extreme* best, uint64_t bits, int64_t index) {
  const long double sign = is_maximum(c) ? 1 : -1;
  const long double x = sign * lane_value(c->type, bits);
  const long double y = sign * lane_value(c->type, best->bits);
  const bool is_better =
      isnan(x) || x > y || (x == y && is_float(c->type) && !signbit(x) && signbit(y));
  if (!best->found || (!isnan(y) && is_better)) *best = (extreme){true, bits, index};
}

static uint64_t value_of_extreme(const model* m, const crosslane* c, const extreme* best) {
  if (best->found) return maximum(lane_of(m, c->type, best->bits, best->bits));
  return bits_from(c->type, is_maximum(c) ? -INFINITY : INFINITY, ASCREF_ROUND_EVEN, false);
}

/* Registers. Each is a byte after the merge status, for the order of the pipes. */

void touch_result(model* m, int which, bool writes) {
  operand(m, SPACE_BASE(STATUS_SPACE) + 1 + which, writes, STATUS_SPACE, 1);
  cover(m, 0, 1, 1, 0);
}

void set_result(model* m, int which, uint64_t bits) {
  m->reduce.has_result[which] = true;
  m->reduce.results[which] = bits;
}

void read_result(model* m, const crosslane* c) {
  const int which = SUM_REGISTER + c->opcode - ASCREF_VECTOR_GET_SUM;
  need(m->reduce.has_result[which], TOLERATED_LIMIT);
  touch_result(m, which, false);
  const bool lacks_index = which == EXTREME_REGISTER && c->a->mode == 0;
  if (commit(m, S))
    m->result.out[0] =
        (int64_t)(m->reduce.results[which] & (lacks_index ? UINT32_MAX : UINT64_MAX));
}

/* A result for each group of lanes */

typedef struct {
  int64_t group, groups, order, size, stride; /* the last two are in bytes of dst */
  selection lanes;
  walk src;
} parts;

static bool is_written(const model* m, const parts* p, int64_t r, int64_t g) {
  for (int64_t j = g * p->group; j < (g + 1) * p->group; ++j) {
    if (is_selected(&p->lanes, r, j)) return true;
  }
  return emulates_masks(m);
}

static void write_extreme(uint8_t* to, const crosslane* c, int64_t order, uint64_t value,
                          int64_t index) {
  if (order == ASCREF_ORDER_ONLY_INDEX) put_bits(to, 4, index);
  if (order != ASCREF_ORDER_ONLY_INDEX)
    put_bits(to + (order == ASCREF_ORDER_INDEX_VALUE ? c->size : 0), c->size, value);
  if (order <= ASCREF_ORDER_INDEX_VALUE)
    put_bits(to + (order == ASCREF_ORDER_VALUE_INDEX ? c->size : 0), c->size, index);
}

static void write_parts(model* m, const crosslane* c, const parts* p, uint8_t* dst) {
  extreme overall = {0};
  for (int64_t r = 0; r < p->lanes.repeats; ++r) {
    uint64_t terms[128];
    load(m, c, &p->lanes, &p->src, r, terms);
    for (int64_t g = 0; g < p->groups; ++g) {
      if (!is_written(m, p, r, g)) continue;
      uint8_t* to = dst + r * p->stride + g * p->size;
      if (is_sum(c)) {
        put_bits(to, p->size,
                 tree(m, dst_type_of(c->type, c->a), terms + g * p->group, p->group, p->group));
        continue;
      }
      extreme best = {0};
      for (int64_t j = g * p->group; j < (g + 1) * p->group; ++j) {
        if (is_selected(&p->lanes, r, j)) consider(c, &best, terms[j], j);
      }
      write_extreme(to, c, p->order, value_of_extreme(m, c, &best), best.index);
      consider(c, &overall, best.bits, r * c->width + best.index);
    }
  }
  if (!is_sum(c) && p->groups == 1)
    set_result(m, EXTREME_REGISTER,
               value_of_extreme(m, c, &overall) | (uint64_t)overall.index << 32);
}

void reduce_parts(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  parts p = {c->opcode == ASCREF_VECTOR_PAIR_SUM    ? 2
             : c->opcode < ASCREF_VECTOR_REPEAT_SUM ? 32 / c->size
                                                    : c->width};
  p.groups = c->width / p.group;
  const bool has_order = !is_sum(c) && p.groups == 1;
  p.order = has_order ? a->mode : ASCREF_ORDER_ONLY_VALUE;
  p.size = p.order == ASCREF_ORDER_ONLY_VALUE   ? size_of(dst_type_of(c->type, a))
           : p.order == ASCREF_ORDER_ONLY_INDEX ? 4
                                                : 2 * c->size;
  p.lanes = select_lanes(m, a, c->width, false);
  p.src = walk_of(m, a, &a->src0, c->width, 8 * c->size, 65535, 65535);
  p.stride = p.groups * p.size * (has_strides(a) ? count_of(m, a->dst.repeat_stride, 65535) : 1);
  if (has_work(m, &p.lanes)) {
    use* dst = operand(m, a->dst.at, true, ASCREF_UB, smaller(p.groups * p.size, 32));
    int64_t reach = 0;
    for (int64_t i = 0; dst->safe && i < p.lanes.repeats * p.groups; ++i) {
      if (!is_written(m, &p, i / p.groups, i % p.groups)) continue;
      cover(m, i / p.groups * p.stride + i % p.groups * p.size, p.size, 1, 0);
      if (i < p.groups) reach = (i + 1) * p.size;
    }
    cover_lanes(m, &p.lanes, &p.src, a->src0.at, false);
    check_trailing_overlap(m, &p.lanes, dst, reach, p.stride, &p.src);
    if (has_order) touch_result(m, EXTREME_REGISTER, true);
    if (!commit(m, V)) return;
    write_parts(m, c, &p, data(m, dst));
  }
  leave_mask(m, a);
}

/* One result for the whole call */

typedef struct {
  selection lanes;
  walk src;
  bool counts, accumulates, in_registers;
  bool has_tail; /* elements after the last whole repeat, which are reduced on their own */
} whole;

static whole whole_of(model* m, const crosslane* c) {
  vector_args a = *c->a;
  whole w = {.counts = !has_strides(&a) || counts_elements(m),
             .accumulates = is_sum(c) && !has_strides(&a) && m->chip == ASCREF_CHIP_A2};
  if (!has_strides(&a) && !w.accumulates) a.form = ASCREF_LANES_COUNT;
  const int64_t repeats = has_strides(&a) ? repeats_of(m, a.repeat, INT32_MAX) : 1;
  a.repeat = smaller(repeats, 1);
  a.src0.block_stride = 1;
  w.lanes = select_lanes(m, &a, c->width, false);
  if (!w.counts) w.lanes.repeats *= repeats;
  w.src = walk_of(m, &a, &a.src0, c->width, 8 * c->size, 1, 65535);
  has_work(m, &w.lanes);
  w.in_registers = on_950(m) && (!is_sum(c) || c->size == 8 || (w.counts && w.lanes.repeats <= 4));
  if (w.in_registers && !w.counts && w.src.repeat_stride == 0)
    w.lanes.repeats = smaller(w.lanes.repeats, 1);
  w.has_tail = !emulates_masks(m) && !w.accumulates && w.counts && w.lanes.repeats > 1 &&
               w.lanes.total % c->width != 0;
  return w;
}

static int64_t index_of(const crosslane* c, const whole* w, int64_t r, int64_t j) {
  return w->counts ? r * c->width + j : byte_of(&w->src, r, j) / c->size;
}

/* In elements. The manual's formula gives the same, in whole blocks. */
static int64_t tmp_elements(const model* m, const crosslane* c, const whole* w) {
  const int64_t repeats = w->lanes.repeats - w->has_tail;
  if (w->accumulates || w->in_registers || repeats == 0) return 0;
  if (is_sum(c)) return repeats > 1 ? repeats : on_950(m) ? 0 : 1 + w->has_tail;
  if (c->a->mode == 0) return 2 * repeats;
  if (repeats == 1) return w->has_tail || emulates_masks(m) ? 2 : 0;
  int64_t total = 2;
  for (int64_t count = 2 * repeats; count > 2; count = up_to(count, c->width) / c->width * 2)
    total += up_to(count, 32 / c->size);
  return total;
}

/* (a + b) + (c + d), lane by lane. Integers may have more repeats, in any order. */
static uint64_t sum_in_registers(model* m, const crosslane* c, const whole* w) {
  uint64_t terms[128] = {0};
  EACH_LANE(&w->lanes, 0, j) {
    for (int64_t r = 0; r < w->lanes.repeats && is_selected(&w->lanes, r, j); r += 2) {
      uint64_t pair = get_lane(m, &w->src, r, j);
      if (r + 1 < w->lanes.repeats && is_selected(&w->lanes, r + 1, j))
        pair = plus(m, c->type, pair, get_lane(m, &w->src, r + 1, j));
      terms[j] = r == 0 ? pair : plus(m, c->type, terms[j], pair);
    }
  }
  return tree(m, c->type, terms, c->width, c->width);
}

static uint64_t whole_sum(model* m, const crosslane* c, const whole* w) {
  if (w->in_registers) return sum_in_registers(m, c, w);
  const int64_t body = w->lanes.repeats - w->has_tail;
  uint64_t* sums = calloc(w->lanes.repeats, sizeof *sums);
  for (int64_t r = 0; r < w->lanes.repeats; ++r) {
    uint64_t terms[128];
    load(m, c, &w->lanes, &w->src, r, terms);
    sums[r] = tree(m, c->type, terms, c->width, c->width);
  }
  int64_t span = 1;
  while (span < body) span *= c->width;
  uint64_t total = w->accumulates ? sums[0] : tree(m, c->type, sums, body, span);
  for (int64_t r = w->accumulates ? 1 : body; r < w->lanes.repeats; ++r)
    total = plus(m, c->type, total, sums[r]);
  free(sums);
  return total;
}

static extreme whole_extreme(model* m, const crosslane* c, const whole* w) {
  extreme best = {0};
  const uint64_t limit = (c->size == 2 ? 0x7BFF : 0x7F7FFFFF) | (uint64_t)is_maximum(c)
                                                                    << (8 * c->size - 1);
  for (int64_t r = 0; r < w->lanes.repeats; ++r) {
    EACH_LANE(&w->lanes, r, j) {
      if (!best.found && on_950(m) && is_float(c->type)) consider(c, &best, limit, j);
      consider(c, &best, get_lane(m, &w->src, r, j), index_of(c, w, r, j));
    }
  }
  return best;
}

static void finish_whole(model* m, const crosslane* c, const whole* w, bool keeps_sum) {
  const int64_t repeats = w->lanes.repeats;
  const bool ends_on_s =
      !emulates_masks(m) &&
      (is_sum(c) ? !has_strides(c->a) || repeats <= c->width : c->a->mode == 0 || repeats > 1);
  if (keeps_sum || ends_on_s) order_pipes(m, V, S);
  if (ends_on_s) order_pipes(m, S, V);
  if (ends_on_s) order_pipes(m, S, MTE3);
  if (emulates_masks(m) || w->accumulates) {
    leave_mask(m, c->a);
    return;
  }
  uint64_t mask[2] = {repeats > 1 ? 3 : 0, 0};
  EACH_LANE(&w->lanes, 0, j) mask[j / 64] |= (uint64_t)(repeats == 1) << j % 64;
  set_mask(m, mask[0], mask[1]);
}

void reduce_whole(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  whole w = whole_of(m, c);
  if (!has_work(m, &w.lanes)) return;
  const int64_t last = w.lanes.repeats - 1;
  if (a->mode == 1 && c->size == 2 && last >= 0)
    need(index_of(c, &w, last, span_of_repeat(&w.lanes, last) - 1) <= 65535, TOLERATED_LIMIT);
  const int64_t size = c->size * (1 + a->mode);
  use* dst = operand(m, a->dst.at, true, ASCREF_UB, size);
  cover(m, 0, size, 1, 0);
  selection distinct = w.lanes;
  if (w.src.repeat_stride == 0) distinct.repeats = smaller(distinct.repeats, 1);
  cover_lanes(m, &distinct, &w.src, a->src0.at, false);
  may_overlap(m, dst, w.src.use);
  const int64_t tmp_size = tmp_elements(m, c, &w) * c->size;
  use* tmp = tmp_size != 0 ? scratch(m, a->tmp, tmp_size) : NULL;
  const int64_t each = is_sum(c) ? c->size : 2 * c->size;
  if (tmp != NULL) check_trailing_overlap(m, &w.lanes, tmp, each, each, &w.src);
  may_overlap(m, tmp, dst);
  const bool keeps_sum =
      w.accumulates || (is_sum(c) && !has_strides(a) && on_950(m) && is_float(c->type));
  if (keeps_sum || !is_sum(c)) touch_result(m, is_sum(c) ? SUM_REGISTER : EXTREME_REGISTER, true);
  if (!commit(m, V)) return;

  const extreme best = is_sum(c) ? (extreme){0} : whole_extreme(m, c, &w);
  const uint64_t value = is_sum(c) ? whole_sum(m, c, &w) : value_of_extreme(m, c, &best);
  if (tmp != NULL) put_unwritten(data(m, tmp), 0, tmp_size);
  write_extreme(data(m, dst), c, a->mode == 1 ? ASCREF_ORDER_VALUE_INDEX : ASCREF_ORDER_ONLY_VALUE,
                value, best.index);
  if (keeps_sum) set_result(m, SUM_REGISTER, value);
  if (!is_sum(c)) set_result(m, EXTREME_REGISTER, value | (uint64_t)best.index << 32);
  finish_whole(m, c, &w, keeps_sum);
}
