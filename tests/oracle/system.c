/* Scalar instructions, one bit at a time, and the system registers. */
#include <math.h>

#include "lanes.h"
#include "pool.h"

static int64_t bit_at(uint64_t bits, int64_t i) { return (int64_t)(bits >> i & 1); }

static int64_t count_bits(uint64_t bits, int64_t value) {
  int64_t count = 0;
  for (int i = 0; i < 64; ++i) count += bit_at(bits, i) == value;
  return count;
}

static int64_t find_bit(uint64_t bits, int64_t value) {
  for (int i = 0; i < 64; ++i) {
    if (bit_at(bits, i) == value) return i;
  }
  return -1;
}

/* How many bits have this value, from bit `top` down. */
static int64_t run_from(uint64_t bits, int64_t top, int64_t value) {
  int64_t count = 0;
  while (count <= top && bit_at(bits, top - count) == value) ++count;
  return count;
}

static int64_t to_int32(long double whole) {
  if (isnan(whole)) return 0;
  return whole > INT32_MAX ? INT32_MAX : whole < INT32_MIN ? INT32_MIN : (int64_t)whole;
}

static long double nearest_even(long double x) {
  return fabsl(x - truncl(x)) == 0.5L ? 2 * roundl(x / 2) : roundl(x);
}

/* The half below in magnitude, with its last bit set if that lost anything. */
static int64_t to_half_odd(uint64_t bits) {
  const long double size = fabsl(value_of(ASCREF_F32, bits));
  const int64_t sign = bit_at(bits, 31) << 15;
  if (isnan(size)) return sign | 0x7FFF;
  if (isinf(size)) return sign | 0x7C00;
  int64_t below = 0;
  for (int64_t bit = 0x4000; bit != 0; bit >>= 1) {
    if ((below | bit) < 0x7C00 && value_of(ASCREF_F16, below | bit) <= size) below |= bit;
  }
  return sign | below | (value_of(ASCREF_F16, below) != size);
}

static int64_t result_of(const compute_args* a) {
  const uint64_t bits = a->bits;
  const uint64_t chosen = (uint64_t)1 << (a->index % 64 + 64) % 64;
  const long double x = value_of(ASCREF_F32, bits & UINT32_MAX);
  switch (a->op) {
    case ASCREF_SCALAR_COUNT_ZEROS: return count_bits(bits, 0);
    case ASCREF_SCALAR_COUNT_ONES: return count_bits(bits, 1);
    case ASCREF_SCALAR_FIRST_ZERO: return find_bit(bits, 0);
    case ASCREF_SCALAR_FIRST_ONE: return find_bit(bits, 1);
    case ASCREF_SCALAR_LEADING_ZEROS: return run_from(bits, 63, 0);
    case ASCREF_SCALAR_LEADING_SIGN_BITS:
      return a->bits == 0 || a->bits == -1 ? -1 : run_from(bits, 62, bit_at(bits, 63));
    case ASCREF_SCALAR_CLEAR_BIT: return (int64_t)(bits & ~chosen);
    case ASCREF_SCALAR_SET_BIT: return (int64_t)(bits | chosen);
    case ASCREF_SCALAR_INT32_EVEN: return to_int32(nearest_even(x));
    case ASCREF_SCALAR_INT32_AWAY: return to_int32(roundl(x));
    case ASCREF_SCALAR_INT32_FLOOR: return to_int32(floorl(x));
    case ASCREF_SCALAR_INT32_CEIL: return to_int32(ceill(x));
    default: return to_half_odd(bits & UINT32_MAX);
  }
}

static void compute(model* m, const compute_args* a) {
  if (need(within(a->op, 0, ASCREF_SCALAR_HALF_ODD), BAD_ARGUMENT) &&
      need(a->op < ASCREF_SCALAR_INT32_EVEN || m->dialect != ASCREF_DIALECT_C ||
               m->chip == ASCREF_CHIP_950,
           UNSUPPORTED_ON_CHIP))
    m->result.out[0] = result_of(a);
}

static bool check_register(model* m, int64_t which) {
  static const int chips[] = {[ASCREF_SYSTEM_CORE_ID] = ANY_CHIP,
                              [ASCREF_SYSTEM_ARCH_VERSION] = ANY_CHIP & ~ON_KIRIN,
                              [ASCREF_SYSTEM_CYCLE] = C_CHIPS,
                              [ASCREF_SYSTEM_PROGRAM_COUNTER] = ANY_CHIP & ~ON_KIRIN,
                              [ASCREF_SYSTEM_UB_BYTES] = ON_950,
                              [ASCREF_SYSTEM_FFTS_BASE] = ON_A2,
                              [ASCREF_SYSTEM_SQUEEZED_BYTES] = ON_950};
  return need(within(which, 0, ASCREF_SYSTEM_SSBUF_BASE), BAD_ARGUMENT) &&
         need(which < ASCREF_SYSTEM_STATUS, UNSUPPORTED) &&
         need(chips[which] >> m->chip & 1, UNSUPPORTED_ON_CHIP);
}

/* The driver hides the two counters, whose values mean nothing. */
static int64_t register_value(const model* m, int64_t which) {
  static const int64_t versions[] = {0x310, 0x220, 0x200, 0};
  return which == ASCREF_SYSTEM_ARCH_VERSION     ? versions[m->chip]
         : which == ASCREF_SYSTEM_UB_BYTES       ? m->ub_bytes
         : which == ASCREF_SYSTEM_FFTS_BASE      ? m->system.ffts_base
         : which == ASCREF_SYSTEM_SQUEEZED_BYTES ? m->reg.counted
                                                 : 0;
}

static void write_register(model* m, const system_args* a) {
  const bool is_ffts = a->which == ASCREF_SYSTEM_FFTS_BASE;
  if (need(is_ffts || a->which == ASCREF_SYSTEM_SQUEEZED_BYTES, BAD_ARGUMENT) &&
      check_register(m, a->which) &&
      need(within(a->value, 0, is_ffts ? ((int64_t)1 << 48) - 1 : 0), BAD_ARGUMENT))
    *(is_ffts ? &m->system.ffts_base : &m->reg.counted) = a->value;
}

void restore_modes(model* m) {
  m->copy.is_atomic = false;
  if (C_CHIPS >> m->chip & 1) {
    set_mask(m, UINT64_MAX, UINT64_MAX);
    set_control_bit(m, ASCREF_CONTROL_COUNTER_MASK, false);
  }
  if (m->chip != ASCREF_CHIP_950 || m->dialect != ASCREF_DIALECT_ASCENDC) return;
  m->vector.control_flips &= (uint64_t)1 << ASCREF_CONTROL_KEEP_INFINITY;
  m->vector.has_scale = m->vector.has_table = false;
  m->copy.loops_set[0] = m->copy.loops_set[1] = false;
  m->copy.store_config[0] = m->copy.store_config[1] = 0;
  memset(m->copy.loops, 0, sizeof m->copy.loops);
}

void run_system(model* m, const step* s) {
  switch (s->op) {
    case OP_INIT: /* the rig is outside any launch */
      if (m->dialect != ASCREF_DIALECT_ASCENDC) run_sync(m, &(step){.op = OP_KERNEL_END});
      restore_modes(m);
      break;
    case OP_COMPUTE: compute(m, &s->compute); break;
    case OP_SYSTEM_READ:
      if (check_register(m, s->system.which)) m->result.out[0] = register_value(m, s->system.which);
      break;
    case OP_SYSTEM_WRITE: write_register(m, &s->system); break;
    case OP_DELAY:
      if (s->delay.cycles > 0) order_everything(m);
      break;
    case OP_DATA_BARRIER:
      if (need(within(s->data_barrier.memory, 0, 3), BAD_ARGUMENT)) order_pipes(m, S, S);
      break;
    default: abort();
  }
}
