/* The conventions of the high-level calls, and the two that only move data. */
#include "highlevel.h"

#include <math.h>

#include "copy.h"

bool check_listed_type(model* m, int64_t type, chip_types types) {
  const uint32_t bit = within(type, 1, 31) ? 1U << type : 0;
  if (types.on[m->chip] & bit) return true;
  const uint32_t anywhere = types.on[0] | types.on[1] | types.on[2] | types.on[3];
  return types.on[m->chip] == 0 || (anywhere & bit) ? need(false, UNSUPPORTED_ON_CHIP)
                                                    : need(false, BAD_ARGUMENT);
}

int64_t free_ub(const model* m) {
  const int64_t left = m->ub_bytes - m->framework.pool_used - (m->chip == ASCREF_CHIP_A2 ? 128 : 0);
  return left > 0 ? left : 0;
}

static use* stack_buffer(model* m, int64_t size) {
  return scratch(m, m->framework.pool_used, need(m->framework.pool_open, BAD_ARGUMENT) ? size : 0);
}

static int64_t size_used(tmp_need wanted, int64_t room) {
  return smaller(wanted.most, room) > wanted.least ? smaller(wanted.most, room) : wanted.least;
}

taken_tmp take_tmp(model* m, int64_t flags, int64_t address, tmp_need wanted, int64_t stated) {
  if (wanted.least == 0) return (taken_tmp){NULL, 0};
  if (flags & ASCREF_HIGH_FREE_UB) {
    const int64_t size = size_used(wanted, free_ub(m));
    return (taken_tmp){data(m, stack_buffer(m, size)), size};
  }
  const use* u = scratch(m, address, 0);
  need(!u->safe || stated == 0 || stated >= wanted.least, TMP_SIZE);
  const int64_t size = size_used(wanted, stated != 0 ? smaller(stated, u->room) : u->room);
  cover(m, 0, size, 1, 0);
  return (taken_tmp){data(m, u), size};
}

void finish(model* m, taken_tmp tmp) {
  put_unwritten(tmp.bytes, 0, tmp.size);
  if (emulates_masks(m)) return;
  set_control_bit(m, ASCREF_CONTROL_COUNTER_MASK, false);
  set_first_lanes(m, 128);
}

bool commit_after_s_waits(model* m, bool s_waits) {
  if (!s_waits) return commit(m, V);
  const int nodes = m->node_count;
  const size_t past = m->past_count;
  if (!commit(m, V)) return false;
  m->node_count = nodes; /* it stands, so do it again with the wait first */
  m->past_count = past;
  const outcome judged = m->result;
  order_pipes(m, V, S);
  commit(m, V);
  m->result = judged;
  return true;
}

bool is_in_place(const use* dst, const use* src) {
  return dst->safe && src->safe && dst->address == src->address;
}

void warn_if_in_place(model* m, use* dst, use* src) {
  if (!need(!is_in_place(dst, src), TOLERATED_LIMIT)) may_overlap(m, dst, src);
}

static uint64_t flushed_on_950(lane l, uint64_t x) {
  return l.chip == ASCREF_CHIP_950 ? flushed(l.type, x) : x;
}

uint64_t divided(lane l, uint64_t x, uint64_t y) {
  return flushed_on_950(l, quotient(with(l, flushed_on_950(l, x), flushed_on_950(l, y))));
}

uint64_t exp_step(lane l, uint64_t x) {
  return flushed_on_950(l, exponential(with(l, flushed_on_950(l, x), 0)));
}

uint64_t ln_step(lane l, uint64_t x) {
  return flushed_on_950(l, number(l, logl(lane_value(l.type, flushed_on_950(l, x)))));
}

uint64_t log10_step(lane l, uint64_t x) {
  return product(with(l, ln_step(l, x), number(l, 1 / logl(10))));
}

uint64_t tree(lane l, uint64_t (*combine)(lane), uint64_t* values, int64_t count) {
  for (int64_t apart = 1; apart < count; apart *= 2) {
    for (int64_t i = 0; i + apart < count; i += 2 * apart)
      values[i] = combine(with(l, values[i], values[i + apart]));
  }
  return values[0];
}

/* Broadcast */

static int64_t volume(const int64_t* shape, int64_t rank) {
  long double count = 1;
  for (int64_t i = 0; i < rank; ++i) count *= (long double)shape[i];
  return (int64_t)fminl(count, 0x1p52L);
}

tmp_need spread_tmp(const model* m, int64_t size, const spread_args* a) {
  const int64_t from = volume(a->src_shape, a->rank);
  const int64_t to = volume(a->dst_shape, a->rank);
  if (emulates_masks(m)) return (tmp_need){0, 0};
  const int64_t cast = size == 1 ? 2 * up_to(from, 16) + 2 * up_to(to, 16) : 0;
  if (from == to || from == 1) return (tmp_need){cast, cast};
  if (a->axis == 0) return (tmp_need){cast + 32, cast + 32};
  const int64_t width = size == 1 ? 2 : size;
  const int64_t block = 32 / width;
  const int64_t rows = a->dst_shape[0];
  const int64_t columns = a->dst_shape[1];
  if (m->chip == ASCREF_CHIP_310P)
    return (tmp_need){cast + 32 + 4 * up_to(columns, 8), cast + 32 + to * width};
  const int64_t ragged = columns % block != 0 ? up_to(columns, block) : 0;
  return (tmp_need){cast + block * (block + ragged) * width,
                    cast + (up_to(rows, 8) * block + rows * ragged) * width};
}

static bool check_spread(model* m, int64_t size, const spread_args* a) {
  const bool any_axes = a->axis == ASCREF_BROADCAST_ANY_AXES;
  if (!check_flags(m, a->flags, SHARED_FLAGS) || !need(size != 0, BAD_ARGUMENT) ||
      !need(m->chip == ASCREF_CHIP_950 || (!any_axes && size < 8), UNSUPPORTED_ON_CHIP) ||
      !need(any_axes ? within(a->rank, 1, 9) : within(a->rank, 1, 2) && within(a->axis, 0, 1),
            BAD_ARGUMENT))
    return false;
  for (int64_t i = 0; i < a->rank; ++i) {
    need(within(a->dst_shape[i], 0, emulates_masks(m) ? 65536 : LONGEST) &&
             (a->src_shape[i] == 1 || a->src_shape[i] == a->dst_shape[i]),
         BAD_ARGUMENT);
  }
  if (refused(m) || volume(a->dst_shape, a->rank) == 0) return false;
  const int64_t from = volume(a->src_shape, a->rank);
  if (emulates_masks(m) || from == 1 || from == volume(a->dst_shape, a->rank)) return true;
  const bool needs_blocks = a->axis == 0 || m->chip == ASCREF_CHIP_310P;
  return need(a->src_shape[a->axis] == 1 && (!needs_blocks || from % (size == 4 ? 8 : 16) == 0),
              BAD_ARGUMENT);
}

static void spread(model* m, const step* s) {
  const spread_args* a = &s->spread;
  const int64_t size = bytes_in(s->type);
  if (!check_spread(m, size, a)) return;
  const int64_t from = volume(a->src_shape, a->rank);
  const int64_t to = volume(a->dst_shape, a->rank);
  uint8_t* dst = data(m, out(m, a->dst, to * size));
  const uint8_t* src = data(m, in(m, a->src, from * size));
  const taken_tmp tmp = take_tmp(m, a->flags, a->tmp, spread_tmp(m, size, a), 0);
  if (!commit_after_s_waits(m, !emulates_masks(m) && from == 1 && to != 1)) return;
  for (int64_t i = 0; i < to; ++i) {
    int64_t at = 0;
    for (int64_t axis = 0; axis < a->rank; ++axis) {
      const int64_t place = i / volume(a->dst_shape + axis + 1, a->rank - axis - 1);
      at = at * a->src_shape[axis] + place % a->src_shape[axis];
    }
    memcpy(dst + i * size, src + at * size, (size_t)size);
  }
  finish(m, tmp);
}

/* Fill of global memory */

static bool check_global_fill(model* m, int64_t size, const global_fill_args* a) {
  const bool has_call =
      m->chip != ASCREF_CHIP_KIRIN && (m->chip != ASCREF_CHIP_310P || a->flags == 0);
  return check_flags(m, a->flags, ASCREF_FILL_AS_INIT_OUTPUT) && need(size != 0, BAD_ARGUMENT) &&
         need(has_call && (m->chip == ASCREF_CHIP_950 || size == 2 || size == 4),
              UNSUPPORTED_ON_CHIP);
}

static void global_fill(model* m, const step* s) {
  const global_fill_args* a = &s->global_fill;
  const int64_t size = bytes_in(s->type);
  if (!check_global_fill(m, size, a)) return;
  const int64_t bytes = count_of(m, a->count, INT64_MAX) * size;
  if (bytes == 0 && !refused(m)) return;
  const int64_t unit = m->copy.is_atomic ? size_of(m->copy.atomic_type) : 1;
  need(refused(m) || (bytes % unit == 0 && a->dst % unit == 0), MISALIGNED);
  const int64_t staged =
      size_used((tmp_need){32, a->flags != 0 ? 255 * 32 : 255 * 256}, free_ub(m));
  uint8_t* stage = data(m, stack_buffer(m, staged));
  const use stage_use = m->uses[0];
  const use* dst = operand(m, a->dst, true, ASCREF_GM, 1);
  cover(m, 0, bytes, 1, 0);
  if (refused(m)) return;

  const use dst_use = *dst;
  const uint64_t value = (uint64_t)a->value;
  bool is_staged = true;
  for (int64_t i = 0; i < staged; ++i) is_staged &= stage[i] == (uint8_t)(value >> i % size * 8);
  m->use_count = 1;
  if (!is_staged && !commit(m, V)) return;
  order_pipes(m, V, MTE3);
  m->uses[0] = dst_use;
  m->uses[0].atomic = atomic_kind(m);
  in(m, stage_use.address, smaller(bytes, staged));
  if (!commit(m, MTE3)) return;
  for (int64_t i = 0; i < staged; ++i) stage[i] = (uint8_t)(value >> i % size * 8);
  uint8_t* to = data(m, &dst_use);
  for (int64_t at = 0; at < bytes; at += unit) {
    const uint64_t given = get_bits(stage + at % staged, unit);
    put_bits(to + at, unit,
             m->copy.is_atomic ? combined(m, get_bits(to + at, unit), given) : given);
  }
  finish(m, (taken_tmp){NULL, 0});
  if (a->flags == 0) order_pipes(m, MTE3, MTE3);
}

void run_highlevel(model* m, const step* s) {
  switch (s->op) {
    case OP_MATH: run_math(m, s); break;
    case OP_SOFTMAX: run_softmax(m, s); break;
    case OP_SPREAD: spread(m, s); break;
    case OP_GLOBAL_FILL: global_fill(m, s); break;
    case OP_FOLD: run_fold(m, s); break;
    case OP_CUMSUM: run_cumsum(m, s); break;
    case OP_QUANTIZE: run_quantize(m, s); break;
    case OP_MATRIX_QUANTIZE: run_matrix_quantize(m, s); break;
    case OP_RADIX_SELECT: run_radix_select(m, s); break;
    default: abort();
  }
}
