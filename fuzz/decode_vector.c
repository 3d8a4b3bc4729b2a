/* Legal vector calls that work lane by lane. */
#include "decode_vector.h"

static void run(decoder* d, step s) {
  s.dialect = ASCREF_DIALECT_ASCENDC;
  rig_run(d->rig, &s);
}

int64_t pick_word(decoder* d) {
  return (int64_t)((uint64_t)pick(d, 65536) * 0x9E3779B97F4A7C15U ^ d->state >> 17);
}

/* Any type that the table pairs with a source of the step's type will do. */
static bool pick_dst_type(decoder* d, step* s, ascref_vector_opcode opcode) {
  vector_args* a = &s->vector;
  ascref_type found[ASCREF_FP4_E1M2];
  uint32_t modes[ASCREF_FP4_E1M2];
  int count = 0;
  for (ascref_type to = ASCREF_F32; to <= ASCREF_FP4_E1M2; ++to) {
    found[count] = to;
    modes[count] = ascref_vector_modes(opcode, d->rig->how.chip, s->dialect, s->type, to,
                                       (ascref_lane_form)a->form);
    count += modes[count] != 0;
  }
  if (count == 0) return false;
  const int64_t chosen = pick(d, count);
  a->dst_type = found[chosen] == s->type ? ASCREF_TYPE_NONE : found[chosen];
  for (a->mode = pick(d, 8); !(modes[chosen] >> a->mode & 1);) a->mode = (a->mode + 1) % 32;
  return true;
}

bool pick_types(decoder* d, step* s, ascref_vector_opcode opcode) {
  const ascref_vector_info* row = ascref_vector_describe(opcode);
  if (row->c_name == NULL || d->rig->how.chip != ASCREF_CHIP_A2)
    s->dialect = ASCREF_DIALECT_ASCENDC;
  if (row->name == NULL) s->dialect = ASCREF_DIALECT_C;
  s->vector.form = pick(d, 6) % 5;
  const int64_t start = one_in(d, 3) ? pick(d, 2) : pick(d, ASCREF_FP4_E1M2);
  for (int64_t i = 0; i < 2 * (int64_t)ASCREF_FP4_E1M2; ++i) {
    if (i == ASCREF_FP4_E1M2) s->vector.form = ASCREF_LANES_COUNT;
    s->type = (ascref_type)(1 + (start + 5 * i) % ASCREF_FP4_E1M2);
    if (pick_dst_type(d, s, opcode)) return true;
  }
  return false;
}

int64_t pick_lanes(decoder* d, step* s, int64_t width) {
  vector_args* a = &s->vector;
  const model* m = d->rig->oracle;
  const bool in_pairs = bits_in(s->type) == 4 || bits_in(a->dst_type) == 4;
  if (a->form != ASCREF_LANES_COUNT && one_in(d, 6))
    run(d, (step){OP_SET_CONTROL_BIT, .control_bit = {ASCREF_CONTROL_COUNTER_MASK, 1}});
  const bool counts = !has_strides(a) || counts_elements(m);
  a->repeat = pick_count(d, one_in(d, 16) ? 255 : 5, 3072);
  a->count = counts ? pick_count(d, one_in(d, 8) ? 1100 : 300, 32) : pick_count(d, width, 1);
  a->count += in_pairs && a->count % 2;
  for (int i = 0; i < 2; ++i) {
    const uint64_t word = one_in(d, 4) ? PICK_FROM(d, 0, -1, 0xFF00, INT64_MIN) : pick_word(d);
    a->mask[i] = (int64_t)(in_pairs ? (word & 0x5555555555555555) * 3 : word);
  }
  if (counts_elements(m)) a->mask[0] = a->count;
  if (a->form >= ASCREF_LANES_REGISTER && (counts_elements(m) || !one_in(d, 4)))
    run(d, (step){OP_SET_MASK, .set_mask = {a->mask[0], a->mask[1]}});
  return counts ? up_to(a->count, width) / width : a->repeat;
}

int64_t place_lanes(decoder* d, const step* s, strided* operand, int64_t type, int64_t width,
                    int64_t repeats, bool is_source) {
  const int64_t blocks = up_to(width * bits_in(type), 256) / 256;
  const bool is_packed = !has_strides(&s->vector) || one_in(d, 2);
  operand->block_stride = is_packed ? 1 : PICK_FROM(d, 1, 2, 3, 0);
  operand->repeat_stride = is_packed ? blocks : PICK_FROM(d, 8, 16, 24, 1, 0);
  const int64_t size =
      32 * ((repeats - 1) * operand->repeat_stride + (blocks - 1) * operand->block_stride + 1);
  const int64_t at = place(d, &operand->at, size, ASCREF_UB);
  const int64_t like = type == ASCREF_COMPLEX32 ? ASCREF_F16
                       : type > ASCREF_BOOL     ? (bits_in(type) == 64 ? ASCREF_F32 : ASCREF_U8)
                                                : type;
  if (is_source) put(d, at, like, size / size_of(like), 0, 0);
  return at;
}

static int64_t pick_scale(decoder* d) {
  const int64_t scale = one_in(d, 2) ? pick_bits(d, ASCREF_F32) : 0x3C003000 + pick(d, 1 << 26);
  return scale | (pick_word(d) & (int64_t)1023 << 37);
}

static void set_register(decoder* d, step* s) {
  if (d->rig->how.chip != ASCREF_CHIP_A2) s->dialect = ASCREF_DIALECT_ASCENDC;
  switch (s->op) {
    case OP_SET_MASK: s->set_mask = (set_mask_args){pick_word(d), pick_word(d)}; break;
    case OP_SET_FIRST_LANES: s->first_lanes.count = pick_count(d, 128, 1); break;
    case OP_SET_DEQ_SCALE: s->deq_scale.scale = pick_scale(d); break;
    case OP_SET_DEQ_TABLE:
      place(d, &s->deq_table.at, 128, ASCREF_UB);
      s->deq_table.first = pick_scale(d);
      s->deq_table.increment = pick_word(d) & 0x7FE000FFE000;
      break;
    default:
      s->control_bit.bit = PICK_FROM(d, 48, 48, 50, 53, 56, 59, 60);
      s->control_bit.value = control_bit(d->rig->oracle, s->control_bit.bit) == one_in(d, 4);
  }
}

static void run_register(decoder* d, step_op op) {
  step s = {op};
  set_register(d, &s);
  d->placed_count = 0; /* that step is gone */
  run(d, s);
}

static int64_t pick_flags(decoder* d, ascref_vector_opcode opcode, uint32_t uses) {
  if (opcode == ASCREF_VECTOR_DEQUANTIZE) return ASCREF_VECTOR_HIGH_HALF * pick(d, 4);
  if (d->rig->how.chip != ASCREF_CHIP_950 || !one_in(d, 3) || (uses & ASCREF_VECTOR_USES_EXTRA))
    return 0;
  if (!(uses & ASCREF_VECTOR_USES_SCALAR)) return ASCREF_VECTOR_KEEP_SUBNORMALS;
  if (uses & ASCREF_VECTOR_USES_SRC0) return 1 + pick(d, 3);
  return opcode == ASCREF_VECTOR_FILL ? ASCREF_VECTOR_SCALAR_IN_SRC1 : 0;
}

static void pick_scalars(decoder* d, step* s) {
  const int64_t bits = bits_in(s->type);
  int64_t* scalar = s->vector.scalar;
  scalar[0] = one_in(d, 3) || strstr(operation_of(s->op)->name, "SHIFT") != NULL ? pick(d, bits + 1)
              : bits == 64                                                       ? pick_word(d)
                           : pick_bits(d, s->type);
  scalar[1] = pick_bits(d, s->type) & (bits > 16 ? INT32_MAX : INT16_MAX);
}

/* A row of the table, going by what the table says of it. */
static void decode_row(decoder* d, step* s) {
  vector_args* a = &s->vector;
  const ascref_vector_opcode opcode = (int)s->op - FIRST_VECTOR_ROW;
  const uint32_t uses = ascref_vector_describe(opcode)->uses;
  if (!pick_types(d, s, opcode)) return;
  const int64_t to = dst_type_of(s->type, a);
  const int64_t widest = bits_in(s->type) > bits_in(to) ? s->type : to;
  const int64_t width = 2048 / up_to(bits_in(widest), 8);
  a->flags = pick_flags(d, opcode, uses);
  pick_scalars(d, s);
  for (int i = 0; i < 3 && one_in(d, 2); ++i) run_register(d, OP_SET_CONTROL_BIT);
  if (opcode == ASCREF_VECTOR_DEQUANTIZE || (s->type == ASCREF_I32 && to == ASCREF_F16))
    run_register(d, a->flags & ASCREF_VECTOR_DEQ_TABLE ? OP_SET_DEQ_TABLE : OP_SET_DEQ_SCALE);
  const int64_t repeats = pick_lanes(d, s, width);
  const int64_t dst_like = opcode == ASCREF_VECTOR_DEQUANTIZE ? s->type : to;
  place_lanes(d, s, &a->dst, dst_like, width, repeats, !one_in(d, 4));
  if (uses & ASCREF_VECTOR_USES_SRC0) place_lanes(d, s, &a->src0, s->type, width, repeats, true);
  if ((uses & ASCREF_VECTOR_USES_SRC1) || (a->flags & ASCREF_VECTOR_SCALAR_IN_SRC1))
    place_lanes(d, s, &a->src1, s->type, width, repeats, true);
  if (uses & ASCREF_VECTOR_USES_EXTRA) place_lanes(d, s, &a->extra, to, width, repeats, false);
  if (one_in(d, 4)) a->dst = (uses & ASCREF_VECTOR_USES_SRC1) && one_in(d, 2) ? a->src1 : a->src0;
}

/* The short forms */

/* Places a dst, and returns its count. */
static int64_t place_result(decoder* d, address_t* dst, int64_t type) {
  const int64_t count = pick_count(d, 1000, 20);
  place(d, dst, count * size_of(type), ASCREF_UB);
  return count;
}

static void cast(decoder* d, step* s) {
  cast_args* a = &s->cast;
  static const int casts[][4] = {/* from, to, first mode, last mode */
                                 {ASCREF_F16, ASCREF_F32, 0, 0}, {ASCREF_BF16, ASCREF_F32, 0, 0},
                                 {ASCREF_I16, ASCREF_F32, 0, 0}, {ASCREF_I32, ASCREF_I64, 0, 0},
                                 {ASCREF_I64, ASCREF_I32, 0, 0}, {ASCREF_I32, ASCREF_F32, 0, 5},
                                 {ASCREF_F32, ASCREF_F16, 0, 6}, {ASCREF_F32, ASCREF_BF16, 1, 5},
                                 {ASCREF_F32, ASCREF_I32, 1, 5}, {ASCREF_F32, ASCREF_I64, 1, 5},
                                 {ASCREF_F16, ASCREF_I32, 1, 5}, {ASCREF_BF16, ASCREF_I32, 1, 5},
                                 {ASCREF_I64, ASCREF_F32, 1, 5}};
  const int* chosen = casts[pick(d, sizeof casts / sizeof *casts)];
  a->src_type = chosen[0];
  s->type = chosen[1];
  a->rounding = chosen[2] + pick(d, chosen[3] - chosen[2] + 1);
  a->count = place_result(d, &a->dst, s->type);
  place_data(d, &a->src, a->src_type, a->count, 0);
  if (one_in(d, 4)) a->dst = a->src;
}

static void fill_lanes(decoder* d, fill_lanes_args* a, int64_t type) {
  const int64_t size = size_of(type);
  a->value = pick_bits(d, type);
  a->repeat = pick_count(d, 255, 1024);
  a->bitwise = pick(d, 2);
  a->masks[0] = a->bitwise ? (int64_t)(d->state * 0x9E3779B97F4A7C15U) : pick(d, 256 / size + 1);
  a->masks[1] = a->bitwise && size == 2 ? (int64_t)d->state : 0;
  a->block_stride = pick(d, 3);
  a->repeat_stride = PICK_FROM(d, 8, 16, 1, 0);
  place(d, &a->dst, 512 * a->repeat, ASCREF_UB);
}

static void with_scalar(decoder* d, with_scalar_args* a, int64_t type) {
  a->count = place_result(d, &a->dst, type);
  a->scalar = pick_bits(d, type);
  place_data(d, &a->src, type, a->count, 0);
  if (one_in(d, 4)) a->dst = a->src;
}

void decode_vector(decoder* d, step* s) {
  if ((int)s->op >= FIRST_VECTOR_ROW) {
    decode_row(d, s);
    return;
  }
  s->type = pick_lane_type(d);
  switch (s->op) {
    case OP_FILL:
      if (d->rig->oracle->chip != ASCREF_CHIP_A2) s->dialect = ASCREF_DIALECT_ASCENDC;
      s->fill.count = place_result(d, &s->fill.dst, s->type);
      s->fill.value = pick_bits(d, s->type);
      break;
    case OP_FILL_LANES: fill_lanes(d, &s->fill_lanes, s->type); break;
    case OP_MULS:
    case OP_ADDS: with_scalar(d, &s->with_scalar, s->type); break;
    case OP_ARANGE:
      s->arange.count = place_result(d, &s->arange.dst, s->type);
      s->arange.first = pick_bits(d, s->type);
      s->arange.increment = pick_bits(d, s->type) & (size_of(s->type) == 4 ? 0x7FFFFFFF : 0x7FFF);
      break;
    case OP_CAST: cast(d, s); break;
    default: set_register(d, s);
  }
}
