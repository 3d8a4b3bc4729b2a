/* The atomic modes of copies, and the scalar atomics. */
#include "arithmetic.h"
#include "copy.h"

/* As the vector unit's, except that only half results can saturate. */
static uint64_t arithmetic(const model* m, int64_t operation, int64_t type, uint64_t a,
                           uint64_t b) {
  lane l = lane_of(m, type, a, b);
  l.saturates_floats &= type == ASCREF_F16;
  l.saturates_integers = false;
  switch (operation) {
    case ASCREF_ATOMIC_MAX: return maximum(l);
    case ASCREF_ATOMIC_MIN: return minimum(l);
    case ASCREF_ATOMIC_SUB: return difference(l);
    default: return sum(l);
  }
}

uint64_t combined(const model* m, uint64_t old, uint64_t given) {
  return arithmetic(m, m->copy.operation, m->copy.atomic_type, old, given);
}

static void turn_on(model* m, int64_t operation, int64_t type) {
  const bool on_310p = type == ASCREF_I16 || type == ASCREF_F16 || type == ASCREF_F32;
  if (!need(on_310p || type == ASCREF_I8 || type == ASCREF_I32 || type == ASCREF_BF16,
            BAD_ARGUMENT) ||
      !need(m->chip != ASCREF_CHIP_310P || (on_310p && operation <= ASCREF_ATOMIC_ADD),
            UNSUPPORTED_ON_CHIP))
    return;
  m->copy.is_atomic = true;
  m->copy.operation = operation;
  m->copy.atomic_type = type;
}

static void set_store_config(model* m, const store_config_args* a) {
  const bool is_950 = m->chip == ASCREF_CHIP_950;
  const int64_t type = a->type;
  if (!need(within(a->version, 1, 2), BAD_ARGUMENT) ||
      !need(a->version == 2 ? is_950 : !is_950 || m->dialect != ASCREF_DIALECT_C,
            UNSUPPORTED_ON_CHIP) ||
      !need(a->version == 1
                ? within(type, 0, 6) && a->operation == 0
                : (type == 1 || type == 4 || type == 5 || type == 7 || type == 9 || type == 10) &&
                      a->operation == 2,
            BAD_ARGUMENT))
    return;
  m->copy.store_config[0] = type;
  m->copy.store_config[1] = a->operation;
}

static bool takes_type(const model* m, int64_t operation, int64_t type) {
  const bool is_unsigned = type == ASCREF_U32 || type == ASCREF_U64;
  const bool is_integer = is_unsigned || type == ASCREF_I32 || type == ASCREF_I64;
  if (operation >= ASCREF_ATOMIC_INC) return is_unsigned;
  if (operation >= ASCREF_ATOMIC_EXCHANGE && m->dialect == ASCREF_DIALECT_ASCENDC)
    return is_unsigned;
  return is_integer ||
         (type == ASCREF_F32 && !within(operation, ASCREF_ATOMIC_AND, ASCREF_ATOMIC_XOR));
}

static void update(model* m, const atomic_args* a, int64_t type) {
  if (!need(within(a->operation, 1, 11) && takes_type(m, a->operation, type), BAD_ARGUMENT)) return;
  const int64_t size = bytes_in(type);
  use* element = operand(m, a->at, true, ASCREF_GM, 1);
  element->bypasses_cache = true;
  element->atomic = a->operation == ASCREF_ATOMIC_SUB ? ASCREF_ATOMIC_ADD : a->operation;
  cover(m, 0, size, 1, 0);
  need(a->at % size == 0, MISALIGNED);
  if (!commit(m, S)) return;
  const uint64_t old = get_bits(data(m, element), size);
  const uint64_t value = size == 4 ? (uint32_t)a->value : (uint64_t)a->value;
  const uint64_t expected = size == 4 ? (uint32_t)a->expected : (uint64_t)a->expected;
  const uint64_t results[] = {[ASCREF_ATOMIC_AND] = old & value,
                              [ASCREF_ATOMIC_OR] = old | value,
                              [ASCREF_ATOMIC_XOR] = old ^ value,
                              [ASCREF_ATOMIC_EXCHANGE] = value,
                              [ASCREF_ATOMIC_CAS] = old == expected ? value : old,
                              [ASCREF_ATOMIC_INC] = old < value ? old + 1 : 0,
                              [ASCREF_ATOMIC_DEC] = old != 0 && old <= value ? old - 1 : value};
  put_bits(data(m, element), size,
           a->operation >= ASCREF_ATOMIC_AND ? results[a->operation]
                                             : arithmetic(m, a->operation, type, old, value));
  m->result.out[0] = (int64_t)old;
}

void run_atomic(model* m, const step* s) {
  const int64_t mode = s->atomic_mode.operation;
  switch (s->op) {
    case OP_ATOMIC_MODE:
      if (mode == ASCREF_ATOMIC_NONE)
        m->copy.is_atomic = false;
      else if (need(within(mode, ASCREF_ATOMIC_ADD, ASCREF_ATOMIC_MIN), BAD_ARGUMENT))
        turn_on(m, mode, s->type);
      break;
    case OP_ATOMIC_TYPE: turn_on(m, m->copy.operation, s->type); break;
    case OP_SET_STORE_CONFIG: set_store_config(m, &s->store_config); break;
    case OP_GET_STORE_CONFIG:
      memcpy(m->result.out, m->copy.store_config, sizeof m->copy.store_config);
      break;
    case OP_ATOMIC: update(m, &s->atomic, s->type); break;
    default: abort();
  }
}
