/* Operations on registers, and their loads and stores. Registers 0 to 3 hold data, 4 indices and 5
 * the mask. */
#include "decoder.h"
#include "reg.h"

enum { INDEX = 4, MASK = 5, DATA_AT = 6144 };

static void run_step(decoder* d, step s) {
  s.dialect = ASCREF_DIALECT_ASCENDC;
  rig_run(d->rig, &s);
}

static int64_t pick_type(decoder* d) { return 1 + pick(d, ASCREF_FP4_E1M2); }

static void set_bits(decoder* d, int64_t reg, int64_t type, int64_t keep, int64_t set) {
  const bool is_plain = within(type, ASCREF_F32, ASCREF_U64);
  put(d, DATA_AT, is_plain ? type : ASCREF_U8, is_plain ? 256 / size_of(type) : 256, 0, 0);
  run_step(d, (step){OP_REG_SET, .reg_set = {reg, DATA_AT, keep, set}});
}

static reg_move_args plain_move(int64_t at, int64_t reg) {
  return (reg_move_args){
      .at = at, .reg = reg, .second = NO_REGISTER, .mask = NO_REGISTER, .index = NO_REGISTER};
}

static void begin_function(decoder* d) {
  if (d->rig->oracle->reg.depth == 0) run_step(d, (step){OP_REG_BEGIN});
}

/* Fresh data, what earlier steps left, or a load across the end of a buffer or into a store. */
static int64_t pick_source(decoder* d, int64_t reg, int64_t type) {
  const int64_t kind = pick(d, 8);
  if (kind < 6) set_bits(d, reg, type, -1, 0);
  if (kind != 5) return reg;
  const int64_t choice = pick(d, 14);
  const int64_t sound = 32 * (1 + choice % 7);
  if (choice < 7) {
    run_step(d, (step){OP_PLACE, .place = {.size = sound, .offset = DATA_AT}});
  } else {
    begin_function(d);
    run_step(d, (step){OP_REG_STORE, ASCREF_U8, .reg_move = plain_move(DATA_AT + sound, INDEX)});
  }
  step load = {OP_REG_LOAD, ASCREF_U8, .reg_move = plain_move(DATA_AT, reg)};
  load.reg_move.is_mask = reg == MASK;
  load.reg_move.layout = reg == MASK ? ASCREF_LAYOUT_EVERY_OTHER : ASCREF_LAYOUT_WHOLE;
  run_step(d, load);
  return reg;
}

static int64_t pick_mask(decoder* d) {
  if (one_in(d, 4)) return NO_REGISTER;
  if (one_in(d, 2)) return pick_source(d, MASK, ASCREF_U8);
  run_step(d, (step){OP_REG_RUN, ASCREF_U8,
                     .reg_op = {ASCREF_REG_MASK_FIRST, .scalar = pick(d, 300), .dst = MASK}});
  return MASK;
}

static void pick_operation(decoder* d, step* s) {
  reg_op_args* a = &s->reg_op;
  int64_t to = 0;
  for (int tries = 0; tries == 0 || !registers_take(s->type, a, &to); ++tries) {
    const int64_t number = pick(d, 140);
    if (tries % 256 == 0 || a->opcode == 0)
      a->opcode = number < 72 ? number : number < 110 ? 184 + number : ASCREF_VECTOR_CAST;
    const bool converts =
        within(a->opcode, ASCREF_VECTOR_CAST, ASCREF_VECTOR_EXP_SUB) && one_in(d, 2);
    s->type = (ascref_type)pick_type(d);
    a->dst_type = converts || a->opcode == ASCREF_VECTOR_CAST ? pick_type(d) : ASCREF_TYPE_NONE;
    a->mode = pick(d, a->opcode == ASCREF_REG_MASK_PATTERN ? 16 : one_in(d, 2) ? 7 : 1);
  }
  const int64_t ratio =
      larger(bits_in(s->type), bits_in(to)) / smaller(bits_in(s->type), bits_in(to));
  const bool has_halves =
      within(a->opcode, ASCREF_REG_PACK, ASCREF_REG_UNPACK) || a->opcode == ASCREF_REG_HISTOGRAM;
  a->part = pick(d, a->opcode == ASCREF_REG_MASK_FROM_BITS ? bits_in(s->type)
                    : has_halves                           ? 2
                    : a->opcode < ASCREF_REG_XOR           ? ratio
                                                           : 1);
}

static void decode_operation(decoder* d, step* s) {
  reg_op_args* a = &s->reg_op;
  pick_operation(d, s);
  const bool counts =
      a->opcode == ASCREF_REG_MASK_FIRST ||
      within(a->opcode, ASCREF_VECTOR_SHIFT_LEFT_SCALAR, ASCREF_VECTOR_SHIFT_RIGHT_SCALAR);
  a->scalar = counts ? pick(d, 70) : pick_bits(d, s->type);
  a->flags = pick(d, 8);
  a->src0 = pick_source(d, 0, s->type);
  a->src1 = pick_source(d, 1, s->type);
  a->dst = one_in(d, 2) ? pick_source(d, 2, s->type) : pick(d, 2);
  a->dst1 = 3;
  a->carry = one_in(d, 2) ? 3 : NO_REGISTER;
  a->mask = pick_mask(d);
  if (one_in(d, 4))
    run_step(d, (step){OP_SET_CONTROL_BIT,
                       .control_bit = {PICK_FROM(d, 60, 60, 59, 53, 50, 48), pick(d, 2)}});
  if (one_in(d, 2)) return;

  /* A store of one lane shows whether that lane of the result is stray. */
  run_step(d, *s);
  run_step(d, (step){OP_REG_RUN, ASCREF_U8,
                     .reg_op = {ASCREF_REG_MASK_FIRST, .scalar = pick(d, 256), .dst = INDEX}});
  step store = {OP_REG_STORE, ASCREF_U8, .reg_move = plain_move(0, a->dst)};
  store.reg_move.mask = INDEX;
  run_step(d, store);
}

/* The call before an unaligned one, or a store that it goes on from. */
static void prepare_unaligned(decoder* d, step* s) {
  reg_move_args* a = &s->reg_move;
  const bool squeezes = a->layout >= ASCREF_LAYOUT_SQUEEZED;
  const int64_t size = bytes_in(s->type);
  a->link = a->layout == ASCREF_LAYOUT_UNALIGNED ? pick(d, 3) : 1;
  a->offset = pick(d, 16) * (a->is_mask ? 32 / size : size);
  a->count = squeezes ? !one_in(d, 4) : pick(d, 256 / size + 1);
  step before = *s;
  before.reg_move.layout = s->op == OP_REG_LOAD ? ASCREF_LAYOUT_EDGE
                           : squeezes           ? ASCREF_LAYOUT_SQUEEZED
                                                : ASCREF_LAYOUT_UNALIGNED;
  if (s->op == OP_REG_LOAD) before.reg_move.second = NO_REGISTER;
  const step squeeze = {
      OP_REG_RUN, size < 8 ? s->type : ASCREF_U32,
      .reg_op = {ASCREF_REG_SQUEEZE, .mode = 1, .dst = a->reg, .src0 = 3, .mask = a->mask}};
  if (squeezes) run_step(d, squeeze);
  if (a->link == 0 || one_in(d, 4)) return;
  run_step(d, before);
  if (a->layout == ASCREF_LAYOUT_SQUEEZED) run_step(d, squeeze);
  if (s->op == OP_REG_STORE && !squeezes) a->offset += a->is_mask ? 32 / size : a->count * size;
}

static void decode_move(decoder* d, step* s) {
  reg_move_args* a = &s->reg_move;
  const bool stores = s->op == OP_REG_STORE;
  do {
    *a = plain_move(0, pick(d, 2));
    s->type = (ascref_type)PICK_FROM(d, ASCREF_U8, ASCREF_U16, ASCREF_U32, ASCREF_U64);
    a->layout = pick(d, 16);
    a->is_mask = one_in(d, 3);
    a->index_size = 2 << pick(d, 3);
    if (a->layout == ASCREF_LAYOUT_INTERLEAVED || one_in(d, 3)) a->second = 2;
  } while (!layout_takes(bytes_in(s->type), a, stores));

  /* Often within a vector function, after another access to the same bytes. */
  place(d, &a->at, 1024, ASCREF_UB);
  if (one_in(d, 2)) {
    begin_function(d);
    run_step(d, (step){one_in(d, 2) ? OP_REG_LOAD : OP_REG_STORE, ASCREF_U8,
                       .reg_move = plain_move(a->at + 32 * pick(d, 10), pick(d, 4))});
    if (one_in(d, 2))
      run_step(d, (step){OP_REG_BARRIER, .reg_barrier = {PICK_FROM(d, 1, 1, 2), 1 + pick(d, 2)}});
  }
  if (stores) pick_source(d, a->reg, s->type);
  if (stores && a->second == 2) pick_source(d, 2, s->type);
  if (!stores && one_in(d, 4))
    run_step(d, (step){OP_PLACE, .place = {.size = 32 * (1 + pick(d, 12)), .offset = a->at}});
  if (!stores) put(d, a->at, ASCREF_U8, 1024, 0, 0);
  a->mask = pick_mask(d);
  a->offset = 32 * pick(d, 3);
  if (a->layout == ASCREF_LAYOUT_STRIDED) a->count = pick(d, 4);
  if (a->layout == ASCREF_LAYOUT_INDEXED || a->layout == ASCREF_LAYOUT_INDEXED_BLOCKS) {
    const int64_t ones = a->index_size == 2   ? 0x0001000100010001
                         : a->index_size == 4 ? 0x100000001
                                              : 1;
    set_bits(d, a->index = INDEX, ASCREF_U8,
             a->layout == ASCREF_LAYOUT_INDEXED ? 0x7F * ones : 0x1E0000001E0, 0);
  }
  if (within(a->layout, ASCREF_LAYOUT_UNALIGNED, ASCREF_LAYOUT_EDGE) ||
      a->layout >= ASCREF_LAYOUT_SQUEEZED)
    prepare_unaligned(d, s);
}

void decode_reg(decoder* d, step* s) {
  switch (s->op) {
    case OP_REG_SET:
      s->reg_set = (reg_set_args){pick(d, REGISTERS), DATA_AT, pick_bits(d, ASCREF_F32),
                                  pick_bits(d, ASCREF_F16)};
      s->sync = false;
      break;
    case OP_REG_RUN: decode_operation(d, s); break;
    case OP_REG_LOAD:
    case OP_REG_STORE: decode_move(d, s); break;
    case OP_REG_BARRIER: {
      const int64_t pair = PICK_FROM(d, 0x12, 0x21, 0x11, 0x33, 0x3C, 0xC3, 0x18, 0x42);
      s->reg_barrier = (reg_barrier_args){pair / 16, pair % 16};
      break;
    }
    default: break;
  }
}
