/* Scalar instructions and system registers. */
#include "decoder.h"

/* Random bits between two runs, each of zeros or of ones. */
static int64_t pick_word(decoder* d) {
  uint64_t bits = (uint64_t)pick(d, (int64_t)1 << 32) << 32;
  bits |= (uint64_t)pick(d, (int64_t)1 << 32);
  bits >>= pick(d, 64);
  bits <<= pick(d, 64);
  return (int64_t)(one_in(d, 2) ? ~bits : bits);
}

/* Halves and quarters of small numbers, the ends of half and of int32, or anything. */
static int64_t pick_float(decoder* d) {
  if (one_in(d, 3)) return pick_bits(d, ASCREF_F32);
  int64_t bits = one_in(d, 2)
                     ? PICK_FROM(d, 0x33800000, 0x38800000, 0x477FE000, 0x47800000, 0x4F000000)
                     : 0x3E800000 + 0x100000 * pick(d, 40);
  bits += pick(d, 3) - 1;
  return bits | pick(d, 2) << 31;
}

void decode_system(decoder* d, step* s) {
  const bool is_950 = d->rig->oracle->chip == ASCREF_CHIP_950;
  switch (s->op) {
    case OP_COMPUTE:
      s->compute.op = pick(d, ASCREF_SCALAR_HALF_ODD + 1);
      if (s->compute.op >= ASCREF_SCALAR_INT32_EVEN && !is_950) s->dialect = ASCREF_DIALECT_ASCENDC;
      s->compute.bits = s->compute.op < ASCREF_SCALAR_INT32_EVEN ? pick_word(d) : pick_float(d);
      s->compute.index = pick(d, 192) - 64;
      break;
    case OP_SYSTEM_READ: s->system.which = pick(d, ASCREF_SYSTEM_STATUS + 1); break;
    case OP_SYSTEM_WRITE:
      s->system.which = is_950 ? ASCREF_SYSTEM_SQUEEZED_BYTES : ASCREF_SYSTEM_FFTS_BASE;
      s->system.value = is_950 ? 0 : PICK_FROM(d, 0, 4096, ((int64_t)1 << 48) - 1);
      break;
    case OP_DELAY: s->delay.cycles = pick(d, 3); break;
    case OP_DATA_BARRIER: s->data_barrier.memory = pick(d, 4); break;
    default: break;
  }
}
