/* Makes the calls of the ABI for steps on registers. */
#include "drive.h"

static ascref_reg* register_of(subject* on, int64_t number) {
  return is_register(number) ? &on->registers.values[number] : NULL;
}

/* No front lets a result be the mask or the index that steers its call, so those are copies. */
static const ascref_reg* copy_of(subject* on, int64_t number, ascref_reg* room) {
  return is_register(number) ? memcpy(room, register_of(on, number), sizeof *room) : NULL;
}

static void set_register(subject* on, const reg_set_args* a) {
  if (!is_register(a->reg)) return;
  ascref_reg* r = memset(register_of(on, a->reg), 0, sizeof *r);
  for (int i = 0; i < ASCREF_REG_BYTES; ++i) r->bytes[i] = set_byte(a, on->ub + set_from(a), i);
}

static ascref_status run_op(subject* on, const ascref_call* call, const step* s) {
  const reg_op_args* a = &s->reg_op;
  ascref_reg carry;
  ascref_reg mask;
  const ascref_reg_op op = {sizeof op,
                            (int32_t)a->opcode,
                            s->type,
                            (ascref_type)a->dst_type,
                            (int32_t)a->mode,
                            (uint32_t)a->flags,
                            a->part,
                            (uint64_t)a->scalar,
                            register_of(on, a->dst),
                            register_of(on, a->dst1),
                            register_of(on, a->src0),
                            register_of(on, a->src1),
                            copy_of(on, a->carry, &carry),
                            copy_of(on, a->mask, &mask)};
  return ascref_reg_run(on->core, call, &op);
}

static ascref_status run_move(subject* on, const ascref_call* call, const step* s) {
  const reg_move_args* a = &s->reg_move;
  const bool stores = s->op == OP_REG_STORE;
  const bool has_link = a->link >= 1 && a->link <= STORE_LINKS;
  ascref_reg mask;
  ascref_reg index;
  const ascref_reg_move move = {sizeof move,
                                (ascref_reg_layout)a->layout,
                                ascref_type_size(s->type),
                                a->is_mask != 0,
                                AT(reg_base(a)),
                                reg_offset(a),
                                a->count,
                                register_of(on, a->reg),
                                register_of(on, a->second),
                                copy_of(on, a->mask, &mask),
                                copy_of(on, a->index, &index),
                                (uint64_t)a->index_size,
                                has_link ? &on->registers.links[stores ? a->link : 0] : NULL};
  return (stores ? ascref_reg_store : ascref_reg_load)(on->core, call, &move);
}

ascref_status drive_reg(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  ascref_status status = ASCREF_OK;
  switch (s->op) {
    case OP_REG_SET: set_register(on, &s->reg_set); break;
    case OP_REG_RUN: status = run_op(on, call, s); break;
    case OP_REG_LOAD:
    case OP_REG_STORE: status = run_move(on, call, s); break;
    case OP_REG_BARRIER:
      status = ascref_reg_barrier(on->core, call, s->reg_barrier.from, s->reg_barrier.to);
      break;
    case OP_REG_BEGIN: status = ascref_reg_function_begin(on->core, call); break;
    case OP_REG_END: status = ascref_reg_function_end(on->core, call); break;
    default: abort();
  }
  uint64_t hash = 0;
  for (int i = 0; i < REGISTERS; ++i) hash = hash_register(hash, on->registers.values[i].bytes);
  if (status == ASCREF_OK) out[0] = (int64_t)hash;
  return status;
}
