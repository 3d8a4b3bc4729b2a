/* Chooses operations, and hands each to the decoder of its family. */
#include "program.h"

static uint8_t last_input[MAX_INPUT];
static size_t last_size;

decoder program_for(const uint8_t* data, size_t size) {
  const size_t header = size != 0;
  const size_t length = header ? (size_t)smaller(data[0], (int64_t)size - 1) : 0;
  last_input[0] = (uint8_t)length;
  last_size = 1 + length;
  if (!header) return decoder_for(NULL, 0);
  memcpy(last_input + 1, data + 1, length);
  decoder d = decoder_for(data + 1, length);
  d.opcodes = data + last_size;
  d.opcode_count = (size - last_size) / 2;
  return d;
}

size_t pin_last_input(uint8_t pinned[MAX_INPUT]) {
  memcpy(pinned, last_input, last_size);
  return last_size;
}

void pick_rig(decoder* d, setup how) {
  static const char* const options[8] = {
#define OPTION(slot, text) [slot] = text,
#include "steps/rows.def"
  };
  how.options = options[pick(d, 8)];
  d->rig = rig_for(how);
}

static uint64_t mix(uint64_t seed, uint64_t x) {
  x = (seed ^ seed >> 29) * 0xBF58476D1CE4E5B9U + x;
  x = (x ^ x >> 32) * 0x9E3779B97F4A7C15U;
  return (x ^ x >> 29) * 0x94D049BB133111EBU;
}

/* Each family draws a lot, and then each of its operations, so a large one crowds out no other. */
static step_op draw_op(uint64_t seed, int family, int roles, int chips) {
  step_op winner = OP_END;
  uint64_t highest = 0;
  for (const step_op* op = all_operations; op != all_operations + operation_count; ++op) {
    if (family != ANY_FAMILY && family_of(*op) != family) continue;
    const operation* o = operation_of(*op);
    if (!(o->roles & roles) || !(o->chips & chips)) continue;
    const uint64_t lot = mix(seed, OP_LIMIT + family_of(*op)) >> 32 << 32 | mix(seed, *op) >> 32;
    if (lot < highest) continue;
    highest = lot;
    winner = *op;
  }
  return winner;
}

step_op pick_op(decoder* d, int family, int roles) {
  const int chips = d->bend_one_in != 0 && one_in(d, 16) ? ANY_CHIP : 1 << d->rig->how.chip;
  int opcode = OP_LIMIT;
  if (d->opcode_count != 0) {
    opcode = d->opcodes[0] << 8 | d->opcodes[1];
    d->opcodes += 2;
    --d->opcode_count;
  }
  const step_op op = operation_of(opcode) != NULL && opcode != OP_PUT
                         ? (step_op)opcode
                         : draw_op(mix(d->state + last_size, opcode), family, roles, chips);
  if (last_size + 2 > MAX_INPUT) abort();
  last_input[last_size++] = (uint8_t)(op >> 8);
  last_input[last_size++] = (uint8_t)op;
  return op;
}

outcome run_decoded(decoder* d, step_op op) {
  static void (*const families[])(decoder*, step*) = {
#define FAMILY(name, first) [first / FAMILY_SIZE] = decode_##name,
#include "steps/rows.def"
  };
  if (op == OP_END) return (outcome){0};
  step s = {.op = op};
  s.dialect = !(C_CHIPS >> d->rig->how.chip & 1) || one_in(d, 3) ? ASCREF_DIALECT_ASCENDC
                                                                 : ASCREF_DIALECT_C;
  s.sync = !(operation_of(op)->roles & CONTROLS) && one_in(d, 16);
  memset(d->used, 0, sizeof d->used);
  d->placed_count = 0;
  families[op / FAMILY_SIZE](d, &s);
  for (int i = 0; i < 2 && d->bend_one_in != 0 && one_in(d, (int64_t)d->bend_one_in * (1 + 3 * i));
       ++i)
    bend(d, &s);
  return rig_run(d->rig, &s);
}
