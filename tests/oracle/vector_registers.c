/* The registers that steer the vector unit: the mask, CTRL and DEQSCALE. */
#include "lanes.h"

bool control_bit(const model* m, int64_t bit) {
  const bool starts_set = bit == ASCREF_CONTROL_GLOBAL_SATURATION ||
                          (bit == ASCREF_CONTROL_KEEP_INFINITY && m->chip != ASCREF_CHIP_310P);
  return starts_set != (m->vector.control_flips >> bit & 1);
}

void set_control_bit(model* m, int64_t bit, bool value) {
  if (control_bit(m, bit) != value) m->vector.control_flips ^= (uint64_t)1 << bit;
}

static void use_control_bit(model* m, const step* s) {
  const int64_t bit = control_bit_of(s->control_bit.bit);
  const int64_t value = s->control_bit.value;
  if (!need(within(bit, 0, 63), BAD_ARGUMENT)) return;
  if (s->op == OP_GET_CONTROL_BIT) {
    m->result.out[0] = control_bit(m, bit);
    return;
  }
  need(within(value, 0, 1), BAD_ARGUMENT);
  need(m->chip != ASCREF_CHIP_310P || bit != ASCREF_CONTROL_KEEP_INFINITY || value % 2 == 0,
       UNSUPPORTED_ON_CHIP);
  if (!refused(m)) set_control_bit(m, bit, value);
}

static void set_deq_scale(model* m, uint64_t scale, bool is_table, int64_t table) {
  m->vector.has_scale = true;
  m->vector.scale = scale;
  m->vector.has_table = is_table;
  m->vector.table = table;
}

static void set_deq_table(model* m, const deq_table_args* a) {
  const use* table = out(m, a->at, 128);
  if (!commit(m, S)) return;
  for (uint64_t i = 0; i < 16; ++i)
    put_bits(data(m, table) + 8 * i, 8, a->first + i * a->increment);
  set_deq_scale(m, 0, true, a->at);
}

void run_vector_register(model* m, const step* s) {
  const bool is_ctrl = s->op == OP_GET_CONTROL_BIT ||
                       (s->op == OP_SET_CONTROL_BIT &&
                        control_bit_of(s->control_bit.bit) != ASCREF_CONTROL_COUNTER_MASK);
  if (!need(is_ctrl || m->dialect != ASCREF_DIALECT_C || m->chip == ASCREF_CHIP_A2,
            UNSUPPORTED_ON_CHIP))
    return;
  switch (s->op) {
    case OP_SET_MASK: set_mask(m, s->set_mask.low, s->set_mask.high); break;
    case OP_SET_FIRST_LANES:
      if (need(within(s->first_lanes.count, 0, INT32_MAX), BAD_ARGUMENT))
        set_first_lanes(m, s->first_lanes.count);
      break;
    case OP_SET_CONTROL_BIT:
    case OP_GET_CONTROL_BIT: use_control_bit(m, s); break;
    case OP_SET_DEQ_SCALE: set_deq_scale(m, s->deq_scale.scale, false, 0); break;
    case OP_SET_DEQ_TABLE: set_deq_table(m, &s->deq_table); break;
    default: abort();
  }
}
