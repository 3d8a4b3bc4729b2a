/* Runs any elementwise call from its line in elementwise.c. */
#include "elementwise.h"

typedef struct {
  ascref_vector_opcode opcode;
  const line* line;
  int64_t type, dst_type;
  const vector_args* a;
  selection lanes;
  walk dst, upper, src0, src1;
  const use* constants; /* a scalar in a tensor, or a table of scales */
  uint64_t scalar;
} instruction;

static bool has(const instruction* c, int trait) { return (c->line->traits & trait) != 0; }
static bool is(const instruction* c, inputs kind) { return c->line->inputs == kind; }
static bool has_src1(const instruction* c) { return is(c, TWO_SOURCES) || is(c, TWO_RESULTS); }
static bool scales_to_half(const instruction* c) {
  return c->type == ASCREF_I32 && c->dst_type == ASCREF_F16;
}

static int64_t flags_of(inputs kind) {
  switch (kind) {
    case SCALAR: return ASCREF_VECTOR_SCALAR_IN_SRC1;
    case WITH_SCALAR: return ASCREF_VECTOR_SCALAR_IN_SRC1 | ASCREF_VECTOR_SCALAR_FIRST;
    case WITH_SCALES: return ASCREF_VECTOR_HIGH_HALF | ASCREF_VECTOR_DEQ_TABLE;
    case ONE_SOURCE:
    case TWO_SOURCES: return ASCREF_VECTOR_KEEP_SUBNORMALS;
    default: return 0;
  }
}

static bool check_options(model* m, instruction* c) {
  const vector_args* a = c->a;
  const bool on_950 = m->chip == ASCREF_CHIP_950;
  if (!need(a->mode != ASCREF_ROUND_HYBRID, UNSUPPORTED) ||
      !need(a->flags == 0 || is(c, WITH_SCALES) || on_950, UNSUPPORTED_ON_CHIP) ||
      !need(!has(c, COPIES) || has_strides(a) || on_950 || m->dialect == ASCREF_DIALECT_C,
            UNSUPPORTED_ON_CHIP))
    return false;
  if (!has(c, IN_SHORTS) || on_950 || bits_in(c->type) == 16) return true;
  c->type = c->dst_type = ASCREF_U16;
  return need(a->form == ASCREF_LANES_COUNT, UNSUPPORTED_ON_CHIP);
}

static bool takes_whole_bytes(const selection* lanes) {
  for (int64_t j = 0; j < lanes->width; j += 2) {
    const int64_t r = lanes->repeats - 1;
    if (r >= 0 && is_selected(lanes, r, j) != is_selected(lanes, r, j + 1)) return false;
  }
  return true;
}

static void check_geometry(model* m, instruction* c) {
  const vector_args* a = c->a;
  const bool converts = c->type != c->dst_type;
  const int64_t bits = converts ? bits_in(c->type) : up_to(bits_in(c->type), 8);
  const int64_t dst_bits = converts ? bits_in(c->dst_type) : bits;
  const int64_t width = 2048 / (bits > dst_bits ? bits : dst_bits);
  c->lanes = select_lanes(m, a, width, has(c, COPIES));
  if (bits == 4 || dst_bits == 4) need(takes_whole_bytes(&c->lanes), BAD_ARGUMENT);

  const bool is_wide = m->dialect == ASCREF_DIALECT_C && !has_src1(c) && !is(c, WITH_SCALES) &&
                       !scales_to_half(c) && c->type != ASCREF_I4;
  const int64_t block = has_src1(c) ? 255 : 65535;
  const int64_t repeat = has(c, COPIES) ? 4095 : is_wide ? 65535 : 255;
  c->dst = walk_of(m, a, &a->dst, width, is(c, WITH_SCALES) ? 16 : dst_bits, block, repeat);
  c->dst.bits = dst_bits;
  c->dst.start = a->flags & ASCREF_VECTOR_HIGH_HALF ? 16 : 0;
  c->upper = c->dst;
  if (!is(c, SCALAR)) c->src0 = walk_of(m, a, &a->src0, width, bits, block, repeat);
  if (has_src1(c)) c->src1 = walk_of(m, a, &a->src1, width, bits, block, repeat);

  c->scalar = a->scalar[0];
  if (has(c, SHIFTS))
    c->scalar = smaller(count_of(m, a->scalar[0], emulates_masks(m) ? INT64_MAX : bits), bits);
}

static void add_source(model* m, instruction* c, walk* src, int64_t address, bool may_fold) {
  cover_lanes(m, &c->lanes, src, address, false);
  if (has(c, READS_DST) && c->type != c->dst_type) return;
  if (may_fold && c->type == c->dst_type &&
      (c->type == ASCREF_F16 || c->type == ASCREF_F32 || c->type == ASCREF_I32) &&
      (c->dst.repeat_stride == 0 || src->repeat_stride == 0)) {
    may_overlap(m, c->dst.use, src->use);
    return;
  }
  check_lane_overlap(m, &c->lanes, &c->dst, src);
  if (is(c, TWO_RESULTS)) check_lane_overlap(m, &c->lanes, &c->upper, src);
}

static void add_scales(model* m, instruction* c) {
  const bool wants_table = (c->a->flags & ASCREF_VECTOR_DEQ_TABLE) != 0;
  if (!need(wants_table == m->vector.has_table, BAD_ARGUMENT)) return;
  need(m->vector.has_scale || emulates_masks(m), TOLERATED_LIMIT);
  if (wants_table) c->constants = in(m, m->vector.table, 128);
}

static void add_operands(model* m, instruction* c) {
  const vector_args* a = c->a;
  cover_lanes(m, &c->lanes, &c->dst, a->dst.at, true);
  if (is(c, TWO_RESULTS)) cover_lanes(m, &c->lanes, &c->upper, a->extra.at, true);
  if (!is(c, SCALAR)) add_source(m, c, &c->src0, a->src0.at, false);
  if (has_src1(c)) add_source(m, c, &c->src1, a->src1.at, has(c, FOLDS));
  if (a->flags & ASCREF_VECTOR_SCALAR_IN_SRC1) {
    const int64_t size = up_to(bits_in(c->type), 8) / 8;
    use* scalar = operand(m, a->src1.at, false, ASCREF_UB, size);
    cover(m, 0, size, 1, 0);
    if (is(c, SCALAR)) may_overlap(m, c->dst.use, scalar);
    c->constants = scalar;
  }
  if (c->lanes.repeats == 0) return;
  need(c->dst.block_stride != 0 || has(c, COPIES) ||
           smaller(c->lanes.span, c->lanes.total) <= c->dst.block_lanes,
       TOLERATED_LIMIT);
  if (is(c, WITH_SCALES) || scales_to_half(c)) add_scales(m, c);
}

static uint64_t second_input(model* m, const instruction* c, int64_t r, int64_t j) {
  if (has_src1(c)) return get_lane(m, &c->src1, r, j);
  if (c->constants == NULL) return is(c, WITH_SCALES) ? lane_of(m, 0, 0, 0).scale : c->scalar;
  if (is(c, WITH_SCALES)) return get_bits(data(m, c->constants) + j % 16 * 8, 8);
  return get_bits(data(m, c->constants), up_to(bits_in(c->type), 8) / 8);
}

static uint64_t compute(model* m, const instruction* c, int64_t r, int64_t j) {
  const uint64_t y = second_input(m, c, r, j);
  const uint64_t x = is(c, SCALAR) ? y : get_lane(m, &c->src0, r, j);
  if (is(c, TWO_RESULTS))
    return (uint64_t)(int64_t)lane_value(c->type, x) * (uint64_t)(int64_t)lane_value(c->type, y);
  lane l = c->a->flags & ASCREF_VECTOR_SCALAR_FIRST ? lane_of(m, c->type, y, x)
                                                    : lane_of(m, c->type, x, y);
  l.dst = get_lane(m, &c->dst, r, j);
  l.dst_type = c->dst_type;
  l.rounding = c->a->mode;
  if (c->opcode == ASCREF_VECTOR_CAST && emulates_masks(m) &&
      !control_bit(m, ASCREF_CONTROL_GLOBAL_SATURATION))
    l.saturates_floats = l.saturates_casts = true;
  if (!has(c, FLUSHES) || m->chip != ASCREF_CHIP_950 || !is_float(c->type) ||
      (c->a->flags & ASCREF_VECTOR_KEEP_SUBNORMALS))
    return c->line->function(l);
  l.x = flushed(c->type, l.x);
  l.y = flushed(c->type, l.y);
  return flushed(c->type, c->line->function(l));
}

/* The unit reads 256 bytes of each source, and then writes their results. */
static void run_lanes(model* m, const instruction* c, int64_t r, int64_t first) {
  uint64_t results[256] = {0};
  for (int64_t i = 0; i < c->lanes.width; ++i) {
    if (is_selected(&c->lanes, r, first + i)) results[i] = compute(m, c, r, first + i);
  }
  for (int64_t i = 0; i < c->lanes.width; ++i) {
    if (!is_selected(&c->lanes, r, first + i)) continue;
    put_lane(m, &c->dst, r, first + i, results[i]);
    if (is(c, TWO_RESULTS)) put_lane(m, &c->upper, r, first + i, results[i] >> 32);
  }
}

static void run_line(model* m, ascref_vector_opcode opcode, int64_t type, const vector_args* a) {
  instruction c = {opcode, line_of(opcode), type, dst_type_of(type, a), a};
  if (!takes(m, c.line->types, c.line->traits, flags_of(c.line->inputs), type, a)) return;
  if (is(&c, RISING)) {
    run_progression(m, opcode, type, a);
    return;
  }
  if (!check_options(m, &c)) return;
  check_geometry(m, &c);
  if (refused(m)) c.lanes.repeats = 0;
  if (refused(m) || c.lanes.repeats != 0) {
    add_operands(m, &c);
    if (!commit(m, V)) return;
  }
  for (int64_t r = 0; r < c.lanes.repeats; ++r) {
    for (int64_t first = 0; first < c.lanes.span; first += c.lanes.width)
      run_lanes(m, &c, r, first);
  }
  leave_mask(m, a);
}

/* The short forms of a fill know only the size of an element. */
static int64_t unsigned_like(int64_t type) {
  const int64_t size = up_to(bits_in(type), 8) / 8;
  return size == 0 ? ASCREF_TYPE_NONE : ASCREF_U8 + 2 * __builtin_ctzll(size);
}

static void fill_lanes(model* m, int64_t type, const fill_lanes_args* a) {
  run_line(m, ASCREF_VECTOR_FILL, unsigned_like(type),
           &(vector_args){.dst = {a->dst, a->block_stride, a->repeat_stride},
                          .form = a->bitwise ? ASCREF_LANES_BITS : ASCREF_LANES_FIRST,
                          .count = a->masks[0],
                          .mask = {a->masks[0], a->masks[1]},
                          .repeat = a->repeat,
                          .scalar = {a->value}});
}

static void run_counted(model* m, ascref_vector_opcode opcode, int64_t type, int64_t dst,
                        int64_t src, int64_t count, vector_args a) {
  a.dst.at = dst;
  a.src0.at = src;
  a.count = count;
  run_line(m, opcode, type, &a);
}

void run_vector(model* m, const step* s) {
  const with_scalar_args* scaled = &s->with_scalar;
  switch (s->op) {
    case OP_FILL:
      run_counted(m, ASCREF_VECTOR_FILL, unsigned_like(s->type), s->fill.dst, NIL, s->fill.count,
                  (vector_args){.scalar = {s->fill.value}});
      break;
    case OP_FILL_LANES: fill_lanes(m, s->type, &s->fill_lanes); break;
    case OP_MULS:
    case OP_ADDS:
      run_counted(m, s->op == OP_MULS ? ASCREF_VECTOR_MUL_SCALAR : ASCREF_VECTOR_ADD_SCALAR,
                  s->type, scaled->dst, scaled->src, scaled->count,
                  (vector_args){.scalar = {scaled->scalar}});
      break;
    case OP_ARANGE:
      run_counted(m, ASCREF_VECTOR_ARANGE, s->type, s->arange.dst, NIL, s->arange.count,
                  (vector_args){.scalar = {s->arange.first, s->arange.increment}});
      break;
    case OP_CAST:
      run_counted(m, ASCREF_VECTOR_CAST, s->cast.src_type, s->cast.dst, s->cast.src, s->cast.count,
                  (vector_args){.dst_type = s->type != 0 ? s->type : -1, .mode = s->cast.rounding});
      break;
    default:
      if ((int)s->op < FIRST_VECTOR_ROW)
        run_vector_register(m, s);
      else
        run_line(m, (int)s->op - FIRST_VECTOR_ROW, s->type, &s->vector);
  }
}
