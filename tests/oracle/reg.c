/* Vector functions, and the way from a step on registers to its file. */
#include "reg.h"

reg_value value_in(const model* m, int64_t number) {
  reg_value value = {.latest_load = 0};
  memset(value.bytes, 0xFF, sizeof value.bytes);
  if (is_register(number)) value = m->reg.values[number];
  value.overtook &= strays(&value, 0, 256);
  return value;
}

void end_vector_function(model* m) {
  for (int i = 0; i < STORE_LINKS; ++i) need(m->reg.tails[i].size == 0, UNFLUSHED_STORE);
  memset(m->reg.tails, 0, sizeof m->reg.tails);
  m->reg.depth = m->reg.move_count = 0;
  m->reg.has_squeezed = false;
}

/* The pairs of the manuals, by the bits of ASCREF_VECTOR_STORES and the rest. */
static void put_barrier(model* m, const reg_barrier_args* a) {
  static const uint8_t pairs[] = {0x12, 0x21, 0x11, 0x18, 0x14, 0x24, 0x42, 0x41,
                                  0x81, 0x33, 0x3C, 0xC3, 0xCC, 0x48, 0x84, 0x44};
  if (!need(within(a->from, 0, 15) && within(a->to, 0, 15) &&
                memchr(pairs, (int)(a->from * 16 + a->to), sizeof pairs) != NULL,
            BAD_ARGUMENT))
    return;
  for (int from = 0; from < 2; ++from) {
    for (int to = 0; to < 2; ++to) {
      if (a->from >> from & a->to >> to & 1) m->reg.waits[from][to] = m->reg.moves_made;
    }
  }
}

static void set_register(model* m, const reg_set_args* a) {
  if (!is_register(a->reg)) return;
  reg_value* r = memset(&m->reg.values[a->reg], 0, sizeof *r);
  for (int i = 0; i < 256; ++i) r->bytes[i] = set_byte(a, model_bytes(m, set_from(a), 256), i);
}

void run_reg(model* m, const step* s) {
  /* Outside a marked function, a step is a function of its own. */
  if (m->reg.depth == 0) m->reg.move_count = m->reg.is_ragged = 0;
  switch (s->op) {
    case OP_REG_SET: set_register(m, &s->reg_set); break;
    case OP_REG_RUN: compute_on_registers(m, s->type, &s->reg_op); break;
    case OP_REG_LOAD:
    case OP_REG_STORE:
      move_register(m, bytes_in(s->type), &s->reg_move, s->op == OP_REG_STORE);
      break;
    case OP_REG_BARRIER: put_barrier(m, &s->reg_barrier); break;
    case OP_REG_BEGIN: ++m->reg.depth; break;
    case OP_REG_END:
      if (--m->reg.depth <= 0) end_vector_function(m);
      break;
    default: abort();
  }
  if (refused(m)) return;
  uint64_t hash = 0;
  for (int i = 0; i < REGISTERS; ++i) hash = hash_register(hash, m->reg.values[i].bytes);
  m->result.out[0] = (int64_t)hash;
}
