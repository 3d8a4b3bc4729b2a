/* Comparisons, the compare mask and Select. */
#include "crosslane.h"

static void get_compare_mask(const model* m, uint8_t bits[16]) {
  put_unwritten(bits, 0, 16);
  for (int i = 0; i < 16; ++i) bits[i] ^= (uint8_t)(m->reduce.compare_flips[i / 8] >> i % 8 * 8);
}

static void set_compare_mask(model* m, const uint8_t bits[16]) {
  uint8_t fresh[8];
  put_unwritten(fresh, 0, 8);
  for (int64_t i = 0; i < 2; ++i)
    m->reduce.compare_flips[i] = get_bits(bits + 8 * i, 8) ^ get_bits(fresh, 8);
}

static void put_bit(uint8_t* bits, int64_t i, bool value) {
  bits[i / 8] = (uint8_t)((bits[i / 8] & ~(1 << i % 8)) | value << i % 8);
}

static bool holds(const crosslane* c, uint64_t left, uint64_t right) {
  const bool swaps = c->a->flags & ASCREF_VECTOR_SCALAR_FIRST;
  const long double x = lane_value(c->type, swaps ? right : left);
  const long double y = lane_value(c->type, swaps ? left : right);
  const bool answers[] = {(x < y), (x > y), x == y, x <= y, x >= y, x != y};
  return answers[c->a->mode];
}

/* The right-hand side of a call: src1, or a scalar that may be in a tensor. */
typedef struct {
  bool is_scalar;
  walk lanes;
  const use* tensor;
} second;

static void add_second(model* m, const crosslane* c, const selection* lanes, second* b) {
  if (!b->is_scalar) cover_lanes(m, lanes, &b->lanes, c->a->src1.at, false);
  if (!(c->a->flags & ASCREF_VECTOR_SCALAR_IN_SRC1)) return;
  b->tensor = operand(m, c->a->src1.at, false, ASCREF_UB, c->size);
  cover(m, 0, c->size, 1, 0);
}

static uint64_t get_second(model* m, const crosslane* c, const second* b, int64_t r, int64_t j) {
  if (!b->is_scalar) return get_lane(m, &b->lanes, r, j);
  return get_bits(b->tensor != NULL ? data(m, b->tensor) : (const uint8_t*)c->a->scalar, c->size);
}

static walk byte_strides(model* m, const crosslane* c, const strided* operand) {
  return walk_of(m, c->a, operand, c->width, 8 * c->size, 255, 255);
}

static selection compared_lanes(model* m, const crosslane* c) {
  if (has_strides(c->a)) {
    return on_950(m) ? select_lanes(m, c->a, c->width, false)
                     : first_elements(c->width, repeats_of(m, c->a->repeat, 255) * c->width);
  }
  const int64_t count = count_of(m, c->a->count, UINT32_MAX);
  need(count % c->width == 0, TOLERATED_LIMIT);
  return first_elements(c->width, on_950(m) ? count : count / c->width * c->width);
}

void compare(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  selection lanes = compared_lanes(m, c);
  second b = {c->opcode == ASCREF_VECTOR_COMPARE_SCALAR};
  walk src = !b.is_scalar ? byte_strides(m, c, &a->src0)
                          : walk_of(m, a, &a->src0, c->width, 8 * c->size, 65535,
                                    m->dialect == ASCREF_DIALECT_C ? 65535 : 255);
  if (!b.is_scalar) b.lanes = byte_strides(m, c, &a->src1);
  if (has_work(m, &lanes)) {
    const int64_t each = c->width / 8;
    use* dst = out(m, a->dst.at, lanes.repeats * each);
    cover_lanes(m, &lanes, &src, a->src0.at, false);
    add_second(m, c, &lanes, &b);
    check_trailing_overlap(m, &lanes, dst, each, each, &src);
    if (!b.is_scalar) check_trailing_overlap(m, &lanes, dst, each, each, &b.lanes);
    if (!commit(m, V)) return;
    for (int64_t r = 0; r < lanes.repeats; ++r) {
      uint8_t bits[32] = {0};
      EACH_LANE(&lanes, r, j)
      put_bit(bits, j, holds(c, get_lane(m, &src, r, j), get_second(m, c, &b, r, j)));
      memcpy(data(m, dst) + r * each, bits, each);
    }
  }
  if (on_950(m)) leave_mask(m, a);
}

void compare_to_mask(model* m, const crosslane* c) {
  vector_args once = *c->a;
  once.repeat = 1;
  selection lanes = select_lanes(m, &once, c->width, false);
  lanes.repeats = smaller(lanes.repeats, 1);
  walk x = byte_strides(m, c, &once.src0);
  walk y = byte_strides(m, c, &once.src1);
  if (has_work(m, &lanes)) {
    cover_lanes(m, &lanes, &x, once.src0.at, false);
    cover_lanes(m, &lanes, &y, once.src1.at, false);
    if (!commit(m, V)) return;
    uint8_t bits[16];
    get_compare_mask(m, bits);
    if (on_950(m)) memset(bits, 0, c->width / 8);
    EACH_LANE(&lanes, 0, j)
    put_bit(bits, j, holds(c, get_lane(m, &x, 0, j), get_lane(m, &y, 0, j)));
    set_compare_mask(m, bits);
    if (on_950(m)) order_pipes(m, V, S);
  }
  leave_mask(m, &once);
}

void move_compare_mask(model* m, const crosslane* c) {
  const bool stores = c->opcode == ASCREF_VECTOR_GET_COMPARE_MASK;
  const use* u = operand(m, stores ? c->a->dst.at : c->a->src0.at, stores, ASCREF_UB, 16);
  cover(m, 0, 16, 1, 0);
  if (on_950(m) && !refused(m)) order_everything(m);
  if (!commit(m, V)) return;
  if (stores) get_compare_mask(m, data(m, u));
  if (!stores) set_compare_mask(m, data(m, u));
  if (on_950(m)) order_everything(m);
}

/* What the vendor's code for a2 and the 310p has passed through the register. */
static void leave_compare_mask(model* m, const crosslane* c, uint8_t bits[16], uint64_t scalar) {
  if (c->a->mode == ASCREF_SELECT_TENSORS) put_unwritten(bits, 0, 16);
  for (int64_t at = 0; c->a->mode == ASCREF_SELECT_SCALAR && at < 16; at += c->size)
    put_bits(bits + at, c->size, scalar);
  set_compare_mask(m, bits);
}

typedef struct {
  selection lanes;
  walk dst, src0;
  second src1;
  bool from_register, same_bits;
  use* bits;
} choice;

static void add_choice(model* m, const crosslane* c, choice* s) {
  const selection* lanes = &s->lanes;
  cover_lanes(m, lanes, &s->dst, c->a->dst.at, true);
  cover_lanes(m, lanes, &s->src0, c->a->src0.at, false);
  add_second(m, c, lanes, &s->src1);
  check_lane_overlap(m, lanes, &s->dst, &s->src0);
  if (!s->src1.is_scalar) check_lane_overlap(m, lanes, &s->dst, &s->src1.lanes);
  if (s->from_register && s->same_bits) return;
  const int64_t last = s->same_bits ? 0 : lanes->repeats - 1;
  const int64_t count = lanes->repeats == 0 ? 0 : last * c->width + span_of_repeat(lanes, last);
  s->bits = in(m, c->a->extra.at, up_to(count, 8) / 8);
  if (s->same_bits || lanes->repeats == 1) may_overlap(m, s->bits, s->dst.use);
}

static void choose(model* m, const crosslane* c, const choice* s) {
  uint8_t held[32] = {0};
  get_compare_mask(m, held);
  const uint64_t scalar = s->from_register    ? get_bits(held, c->size)
                          : s->src1.is_scalar ? get_second(m, c, &s->src1, 0, 0)
                                              : 0;
  if (s->same_bits && !s->from_register)
    memcpy(held, data(m, s->bits), up_to(span_of_repeat(&s->lanes, 0), 8) / 8);
  const bool swaps = c->a->flags & ASCREF_VECTOR_SCALAR_FIRST;
  for (int64_t r = 0; r < s->lanes.repeats; ++r) {
    uint64_t results[256] = {0};
    EACH_LANE(&s->lanes, r, j) {
      const bool bit = s->same_bits ? bit_at(held, j) : bit_at(data(m, s->bits), r * c->width + j);
      results[j] = bit != swaps        ? get_lane(m, &s->src0, r, j)
                   : s->src1.is_scalar ? scalar
                                       : get_second(m, c, &s->src1, r, j);
    }
    EACH_LANE(&s->lanes, r, j) put_lane(m, &s->dst, r, j, results[j]);
  }
  if (!s->from_register && !emulates_masks(m)) leave_compare_mask(m, c, held, scalar);
}

/* No step asks for the bits by their address, which would be the host's. See drive_reduce.c. */
void select_between(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  choice s = {.src1 = {a->mode == ASCREF_SELECT_SCALAR},
              .from_register =
                  a->mode != ASCREF_SELECT_TENSORS && (a->flags & ASCREF_VECTOR_FROM_COMPARE_MASK),
              .same_bits = a->mode == ASCREF_SELECT_SAME_BITS};
  if (!need(!s.from_register || c->size != 1, BAD_ARGUMENT)) return;
  s.lanes = select_lanes(m, a, c->width, false);
  s.dst = byte_strides(m, c, &a->dst);
  s.src0 = byte_strides(m, c, &a->src0);
  if (!s.src1.is_scalar) s.src1.lanes = byte_strides(m, c, &a->src1);
  if (has_work(m, &s.lanes)) {
    add_choice(m, c, &s);
    const bool is_composed = !s.same_bits && !s.from_register && !emulates_masks(m);
    uint8_t* reserved = is_composed ? check_reserved_ub(m) : NULL;
    if (is_composed && !refused(m)) order_pipes(m, V, V);
    if (!commit(m, V)) return;
    if (reserved != NULL) put_unwritten(reserved, 0, s.src1.is_scalar ? 32 * c->size : 128);
    choose(m, c, &s);
  }
  leave_mask(m, a);
}
