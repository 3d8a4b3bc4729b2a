/* Legal vector calls that compare, select, reduce or move lanes about. */
#include "decode_vector.h"

/* A step whose types are picked, with the bytes of a lane and the lanes of a repeat. */
typedef struct {
  step* s;
  vector_args* a;
  ascref_vector_opcode opcode;
  int64_t size, width;
} draft;

static bool is_on(const decoder* d, ascref_chip chip) { return d->rig->how.chip == chip; }

static void place_bytes(decoder* d, address_t* field, int64_t bytes) {
  place(d, field, bytes, ASCREF_UB);
  rig_run(
      d->rig,
      &(step){OP_PUT, ASCREF_U8,
              .put = {.dst = *field, .count = bytes, .flavour = ANY_BITS, .seed = pick(d, 256)}});
}

static void place_source(decoder* d, const draft* c, strided* operand, int64_t repeats) {
  place_lanes(d, c->s, operand, c->s->type, c->width, repeats, true);
}

static void place_second(decoder* d, const draft* c, bool is_scalar, int64_t repeats) {
  c->a->scalar[0] = c->size == 8 ? pick_word(d) : pick_bits(d, c->s->type);
  if (is_scalar && is_on(d, ASCREF_CHIP_950)) c->a->flags = pick(d, 4);
  if (!is_scalar || (c->a->flags & ASCREF_VECTOR_SCALAR_IN_SRC1))
    place_source(d, c, &c->a->src1, repeats);
}

/* Runs another row first, so that a register has something in it. */
static void run_before(decoder* d, const step* later, step_op op) {
  step s = {op, .dialect = later->dialect, .sync = !one_in(d, 4)};
  decode_reduce(d, &s);
  d->placed_count = 0; /* that step is gone */
  rig_run(d->rig, &s);
}

static void compare(decoder* d, const draft* c) {
  vector_args* a = c->a;
  int64_t repeats = pick_lanes(d, c->s, c->width);
  if (!has_strides(a) && !one_in(d, 4)) a->count = up_to(a->count, c->width);
  if (has_strides(a) && a->repeat > repeats) repeats = a->repeat;
  place(d, &a->dst.at, repeats * c->width / 8, ASCREF_UB);
  place_source(d, c, &a->src0, repeats);
  place_second(d, c, c->opcode == ASCREF_VECTOR_COMPARE_SCALAR, repeats);
  if (one_in(d, 4)) a->dst.at = a->src0.at;
}

static void select_between(decoder* d, const draft* c) {
  vector_args* a = c->a;
  const bool from_register = c->size != 1 && d->used[ASCREF_UB] == 0 && one_in(d, 3);
  if (from_register)
    run_before(
        d, c->s,
        PICK_FROM(d, OP_VECTOR_COMPARE_TO_MASK, OP_VECTOR_SET_COMPARE_MASK, OP_VECTOR_SELECT));
  const int64_t repeats = pick_lanes(d, c->s, c->width);
  place_lanes(d, c->s, &a->dst, c->s->type, c->width, repeats, false);
  place_source(d, c, &a->src0, repeats);
  place_second(d, c, c->opcode == ASCREF_VECTOR_SELECT_SCALAR, repeats);
  place_bytes(d, &a->extra.at, repeats * c->width / 8);
  if (from_register) a->flags |= ASCREF_VECTOR_FROM_COMPARE_MASK;
  if (one_in(d, 4)) a->dst = a->src0;
}

static void reduce(decoder* d, const draft* c) {
  vector_args* a = c->a;
  int64_t repeats = pick_lanes(d, c->s, c->width);
  const bool is_whole = c->opcode >= ASCREF_VECTOR_REDUCE_SUM;
  if (is_whole && one_in(d, 8)) { /* enough for a further round */
    a->repeat = repeats = pick_count(d, 300, 1024);
    if (!has_strides(a)) a->count = repeats * c->width - pick(d, c->width);
  }
  place_source(d, c, &a->src0, repeats);
  a->dst.repeat_stride = PICK_FROM(d, 1, 1, 2, 0);
  place(d, &a->dst.at, is_whole ? 16 : repeats * (c->opcode == ASCREF_VECTOR_PAIR_SUM ? 256 : 64),
        ASCREF_UB);
  if (is_whole) place(d, &a->tmp, 10 * repeats + 96, ASCREF_UB);
  if (one_in(d, 4)) a->tmp = a->src0.at;
  if (one_in(d, 4)) a->dst.at = a->src0.at;
}

static void read_result(decoder* d, const draft* c) {
  const step_op setters[] = {OP_VECTOR_REDUCE_SUM, OP_VECTOR_REPEAT_MAX + pick(d, 2),
                             OP_VECTOR_GATHER_MASK};
  run_before(d, c->s, setters[c->opcode - ASCREF_VECTOR_GET_SUM]);
}

/* Offsets of items of `size` bytes: in order, or in no order and perhaps with repeats. Returns the
 * bytes that they reach. */
static int64_t place_offsets(decoder* d, address_t* field, int64_t count, int64_t size) {
  const int64_t apart = PICK_FROM(d, size, 2 * size, size, 0, size, size + 1);
  place(d, field, 4 * count, ASCREF_UB);
  step list = {OP_PUT, ASCREF_U32,
               .put = {.dst = *field, .count = count, .flavour = MULTIPLES, .seed = apart}};
  rig_run(d->rig, &list);
  for (int64_t changes = PICK_FROM(d, 0, 0, 1, 6); changes > 0; --changes) {
    list.put = (put_args){.dst = *field + 4 * pick(d, count),
                          .count = 1,
                          .flavour = CONSTANT,
                          .seed = size * pick(d, 2 * count)};
    rig_run(d->rig, &list);
  }
  return 2 * count * size;
}

static void by_offsets(decoder* d, const draft* c) {
  vector_args* a = c->a;
  const bool scatters = c->opcode == ASCREF_VECTOR_SCATTER;
  const int64_t repeats = pick_lanes(d, c->s, c->width);
  a->scalar[0] = c->size * pick(d, 3);
  place_source(d, c, scatters ? &a->src0 : &a->dst, repeats);
  const int64_t reach = place_offsets(d, &a->extra.at, repeats * c->width, c->size);
  place_bytes(d, scatters ? &a->dst.at : &a->src0.at, reach + a->scalar[0]);
  if (one_in(d, 6)) a->dst.at = a->extra.at;
}

static void fill_blocks(decoder* d, const draft* c) {
  vector_args* a = c->a;
  a->repeat = pick_count(d, 255, 1400);
  a->dst.block_stride = PICK_FROM(d, 1, 1, 2, 0);
  a->dst.repeat_stride = PICK_FROM(d, 8, 16, 1, 0);
  place(d, &a->dst.at, 512 * a->repeat, ASCREF_UB);
  const bool gathers = c->opcode == ASCREF_VECTOR_GATHER_BLOCKS;
  place_bytes(
      d, &a->src0.at,
      gathers ? place_offsets(d, &a->extra.at, 8 * a->repeat, 32) : 8 * a->repeat * c->size);
  if (one_in(d, 8)) a->dst.at = a->src0.at;
}

static void compress(decoder* d, const draft* c) {
  vector_args* a = c->a;
  if (one_in(d, 2)) a->mode = 0;
  pick_lanes(d, c->s, c->width);
  a->repeat = pick_count(d, 64, 4096);
  a->src0.block_stride = PICK_FROM(d, 1, 1, 2, 0);
  a->src0.repeat_stride = PICK_FROM(d, 8, 16, 1, 0);
  a->src1.repeat_stride = PICK_FROM(d, 0, 1, 8);
  const int64_t each = 256 + a->count * c->size;
  place(d, &a->dst.at, each * a->repeat, ASCREF_UB);
  place_bytes(d, &a->src0.at, 512 * a->repeat + 2 * each);
  place_bytes(d, &a->src1.at, 256 * a->repeat + each);
  if (one_in(d, 4)) a->dst.at = a->src0.at;
}

static void pad_blocks(decoder* d, const draft* c) {
  const int64_t repeats = pick_lanes(d, c->s, c->width);
  c->a->flags = ASCREF_VECTOR_HIGH_HALF * pick(d, 2);
  place_source(d, c, &c->a->dst, repeats);
  place_source(d, c, &c->a->src0, repeats);
}

static void interleave(decoder* d, const draft* c) {
  c->a->count = 2 * pick_count(d, 300, 64);
  address_t* const operands[] = {&c->a->dst.at, &c->a->extra.at, &c->a->src0.at, &c->a->src1.at};
  for (int i = 0; i < 4; ++i) place_bytes(d, operands[i], c->a->count * c->size);
}

static void transpose(decoder* d, const draft* c) {
  vector_args* a = c->a;
  if (c->opcode == ASCREF_VECTOR_TRANSPOSE_IMAGES && !one_in(d, 4))
    a->mode = ASCREF_TRANSPOSE_TO_NHWC + pick(d, 2);
  const bool is_square = a->mode < ASCREF_TRANSPOSE_TO_NHWC;
  a->repeat = 1 + pick(d, 3);
  a->count = pick_count(d, 20, 3072);
  a->scalar[0] = is_square ? 16 : 1 + pick(d, 3);
  a->scalar[1] = is_square ? 16 : 32 / c->size;
  const int64_t bytes = is_square ? 512 : a->repeat * a->count * a->scalar[0] * 32;
  place(d, &a->dst.at, bytes, ASCREF_UB);
  place_bytes(d, &a->src0.at, bytes);
  place(d, &a->tmp, (2 * a->count + 2) * 1024, ASCREF_UB);
  if (is_square && one_in(d, 3)) a->dst.at = a->src0.at;
}

/* Sets two address registers to 16 blocks, `apart` bytes from one another. */
static void set_list(decoder* d, int64_t number, int64_t first, int64_t apart) {
  const int64_t turn = PICK_FROM(d, 1, 1, 7, 15, 2);
  for (int64_t half = 0; half < 2; ++half) {
    step s = {OP_SET_ADDRESSES, .dialect = ASCREF_DIALECT_ASCENDC, .addresses = {number + half}};
    for (int64_t i = 0; i < 8; ++i)
      s.addresses.blocks[i] = first + (8 * half + i) * turn % 16 * apart;
    if (d->bend_one_in != 0 && one_in(d, 16))
      s.addresses.blocks[pick(d, 8)] += PICK_FROM(d, 16, -32, 1 << 20);
    rig_run(d->rig, &s);
  }
}

static void transpose_blocks(decoder* d, const draft* c) {
  vector_args* a = c->a;
  if (is_on(d, ASCREF_CHIP_950) && c->s->type != ASCREF_BF16)
    c->s->dialect = (ascref_dialect)pick(d, 2);
  a->repeat = pick_count(d, 40, 2048);
  a->flags =
      PICK_FROM(d, 0, ASCREF_VECTOR_HIGH_HALF) | PICK_FROM(d, 0, ASCREF_VECTOR_SRC_HIGH_HALF);
  a->scalar[0] = pick(d, 2);
  a->scalar[1] = 3 + pick(d, 4);
  a->dst.repeat_stride = PICK_FROM(d, 16, 16, 0, 1);
  a->src0.repeat_stride = PICK_FROM(d, 1, 1, 0, 16);
  place_bytes(d, &a->src0.at, 512 * (a->repeat + 1));
  place(d, &a->dst.at, 512 * (a->repeat + 1), ASCREF_UB);
  set_list(d, a->scalar[0], one_in(d, 4) ? a->src0.at : a->dst.at,
           a->dst.repeat_stride == 1 ? 32 * a->repeat : 32);
  set_list(d, a->scalar[1], a->src0.at, a->src0.repeat_stride == 1 ? 32 * a->repeat : 32);
}

static void interpolate(decoder* d, const draft* c) {
  vector_args* a = c->a;
  a->form = ASCREF_LANES_FIRST + pick(d, 2);
  a->count = pick_count(d, 128, 1);
  a->mask[0] = pick_word(d);
  a->mask[1] = pick_word(d);
  a->repeat = pick_count(d, 4, 4096);
  a->scalar[0] = pick_count(d, 3, 1024);
  a->scalar[1] = PICK_FROM(d, 128, 256, 144);
  a->dst.block_stride = PICK_FROM(d, 1, 1, 2, 0);
  const int64_t terms = a->repeat * a->scalar[0];
  place(d, &a->dst.at, 512 * a->repeat, ASCREF_UB);
  place_data(d, &a->src0.at, ASCREF_F16, place_offsets(d, &a->extra.at, 8 * terms, 32) / 2, 0);
  place_data(d, &a->src1.at, ASCREF_F16, 8 * terms, 0);
  place(d, &a->tmp, 512 * terms, ASCREF_UB);
}

static void move_compare_mask(decoder* d, const draft* c) {
  if (c->opcode == ASCREF_VECTOR_GET_COMPARE_MASK)
    run_before(
        d, c->s,
        PICK_FROM(d, OP_VECTOR_COMPARE_TO_MASK, OP_VECTOR_SET_COMPARE_MASK, OP_VECTOR_SELECT));
  place_bytes(d, &c->a->src0.at, 16);
  place(d, &c->a->dst.at, 16, ASCREF_UB);
}

/* Each decoder has the rows from the previous one's last on. */
static const struct {
  ascref_vector_opcode last;
  void (*decode)(decoder*, const draft*);
} decoders[] = {{ASCREF_VECTOR_COMPARE_TO_MASK, compare},
                {ASCREF_VECTOR_GET_COMPARE_MASK, move_compare_mask},
                {ASCREF_VECTOR_SELECT_SCALAR, select_between},
                {ASCREF_VECTOR_REDUCE_MIN, reduce},
                {ASCREF_VECTOR_GET_KEPT, read_result},
                {ASCREF_VECTOR_SCATTER, by_offsets},
                {ASCREF_VECTOR_GATHER_BLOCKS, fill_blocks},
                {ASCREF_VECTOR_SQUEEZE, compress},
                {ASCREF_VECTOR_BROADCAST_BLOCKS, fill_blocks},
                {ASCREF_VECTOR_PAD_BLOCKS, pad_blocks},
                {ASCREF_VECTOR_DEINTERLEAVE_ONE, interleave},
                {ASCREF_VECTOR_TRANSPOSE_IMAGES, transpose},
                {ASCREF_VECTOR_TRANSPOSE_BLOCKS, transpose_blocks},
                {ASCREF_VECTOR_INTERPOLATE, interpolate}};

void decode_reduce(decoder* d, step* s) {
  if (s->op == OP_SET_ADDRESSES) {
    s->addresses.number = pick(d, 8);
    for (int i = 0; i < 8; ++i) place(d, &s->addresses.blocks[i], 32, ASCREF_UB);
    return;
  }
  const ascref_vector_opcode opcode = (ascref_vector_opcode)(s->op % FAMILY_SIZE);
  if (!pick_types(d, s, opcode)) return;
  if (one_in(d, 8)) { /* halves saturate, or stop doing so */
    const int64_t bit = ASCREF_CONTROL_KEEP_INFINITY;
    rig_run(d->rig, &(step){OP_SET_CONTROL_BIT, .dialect = ASCREF_DIALECT_ASCENDC,
                            .control_bit = {bit, !control_bit(d->rig->oracle, bit)}});
  }
  const int64_t size = up_to(bits_in(s->type), 8) / 8;
  size_t i = 0;
  while (decoders[i].last < opcode) ++i;
  decoders[i].decode(d, &(draft){s, &s->vector, opcode, size, 256 / size});
}
