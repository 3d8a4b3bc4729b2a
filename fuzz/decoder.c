#include "decoder.h"

decoder decoder_for(const uint8_t* data, size_t size) {
  return (decoder){.data = data, .size = size};
}

int64_t pick(decoder* d, int64_t count) {
  uint64_t value = 0;
  for (int64_t range = count - 1; range > 0; range >>= 8) {
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    uint8_t byte = (uint8_t)(d->state >> 56);
    if (d->size != 0) {
      --d->size;
      d->state += byte = *d->data++;
    }
    value = value << 8 | byte;
  }
  return count > 1 ? (int64_t)(value % (uint64_t)count) : 0;
}

int64_t pick_count(decoder* d, int64_t most, int64_t bytes) {
  /* A bent call meets the end of a small UB by its address, so it need not be large. */
  const bool is_small = d->bend_one_in != 0 && d->rig->oracle->ub_bytes == SMALL_UB;
  const int64_t fits = (d->crowded ? 1024
                        : is_small ? 4096
                                   : d->rig->oracle->ub_bytes - 1024) /
                       bytes;
  most = smaller(most, fits > 1 ? fits : 1);
  const int64_t kind = pick(d, 8);
  const int64_t count =
      kind < 4    ? 1 + pick(d, 5)
      : kind < 6  ? PICK_FROM(d, 7, 8, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256)
      : kind == 6 ? 1 + pick(d, most)
                  : most;
  return smaller(count, most);
}

int64_t pick_bits(decoder* d, int64_t type) {
  if (one_in(d, 2)) return pick(d, (int64_t)1 << 32);
  return type == ASCREF_F32
             ? PICK_FROM(d, 0, 0x80000000, 1, 0x3F800000, 0xBF800000, 0x3DCCCCCD, 0x7F7FFFFF,
                         0x7F800000, 0xFFC00000)
             : PICK_FROM(d, 0, 0x8000, 1, 0x3C00, 0xBC00, 0x2E66, 0x7BFF, 0x7C00, 0xFE00);
}

ascref_type pick_score_type(decoder* d) {
  return d->rig->oracle->chip == ASCREF_CHIP_KIRIN || one_in(d, 2) ? ASCREF_F16 : ASCREF_F32;
}

int64_t place(decoder* d, step* s, int i, int64_t bytes, ascref_space space) {
  int64_t* used = &d->used[space];
  if (d->crowded) *used += 256 * pick(d, 3);
  const int64_t offset =
      space == ASCREF_GM ? *used + pick(d, 4) : up_to(*used, space >= ASCREF_L0A ? 512 : 32);
  *used = offset + bytes;
  d->sizes[i] = bytes;
  return s->at[i] = space == ASCREF_GM ? GM(offset) : offset;
}

void put(decoder* d, int64_t address, int64_t type, int64_t count, int64_t stride, int64_t run) {
  if (d->bend_one_in != 0 &&
      one_in(d, 16)) { /* left unwritten or unsorted, perhaps only at its end */
    if (one_in(d, 2))
      count -= one_in(d, 2) ? 1 : count;
    else if (run > 1)
      run = one_in(d, 2) ? 0 : run - 1;
  }
  /* Rules hardly depend on the scores of a long operand, and equal ones are quick to sort. */
  const int64_t kind = d->bend_one_in != 0 && count > 512 ? CONSTANT : pick(d, 4);
  rig_run(d->rig,
          &(step){OP_PUT, (ascref_type)type, {address}, {count, kind, pick(d, 256), stride, run}});
}

static int64_t bend_number(decoder* d, int64_t x) {
  if (one_in(d, 2)) return x + PICK_FROM(d, -1, 1, -1, 1, -32, 32);
  return PICK_FROM(d, -1, 0, 0, 1, 2, 3, 4, 6, 7, 8, 15, 31, 32, 33, 64, 65, 128, 255, 256, 4095,
                   4096, 8160, 8192, 65535, 65536, (1 << 21) - 1, 1 << 21, INT32_MAX, INT32_MIN);
}

static int64_t bend_address(decoder* d, const step* s, int i) {
  const int64_t other = pick(d, 3);
  const int64_t nudge = PICK_FROM(d, 0, 0, 1, -1, 8, 16, 32, -32);
  const bool global = s->at[i] >= GM(0);
  if (s->at[i] == NIL || s->at[other] == NIL) return 0;
  switch (pick(d, 8)) {
    case 0: return s->at[i] + nudge;
    case 1:
      return (global ? GM(GM_BYTES) - d->sizes[i]
                     : d->rig->oracle->ub_bytes - up_to(d->sizes[i], 32)) +
             nudge;
    case 2: return s->at[other] + d->sizes[other] + nudge;
    case 3: return s->at[other] - d->sizes[i] + nudge;
    case 4: return s->at[other] + nudge;
    case 5: return global ? 0 : GM(0);
    case 6: return PICK_FROM(d, NIL, -32, 1 << 20);
    default: /* a buffer that just holds it, or just does not, and may have been released */
      if (!global &&
          rig_run(d->rig, &(step){OP_PLACE, 0, {0}, {d->sizes[i] + nudge, s->at[i]}}).out[2] != 0 &&
          one_in(d, 4)) {
        rig_run(d->rig, &(step){OP_FREE, 0, {0}, {d->rig->oracle->buffer_count}});
      }
      return s->at[i];
  }
}

static void bend(decoder* d, step* s) {
  int operands = STEP_OPERANDS;
  int numbers = STEP_NUMBERS;
  while (operands > 1 && d->sizes[operands - 1] == 0) --operands;
  while (numbers > 2 && s->n[numbers - 1] == 0 && s->n[numbers - 2] == 0) --numbers;
  const int64_t kind = pick(d, 16);
  const int i = (int)pick(d, operands);
  if (kind == 15) {
    s->type = (ascref_type)pick(d, 14);
  } else if (kind == 14) {
    s->dialect = (ascref_dialect)pick(d, 4);
  } else if (kind < 7) {
    int64_t* n = &s->n[pick(d, numbers)];
    if (within(*n, INT32_MIN + 32, INT32_MAX - 32)) *n = bend_number(d, *n);
  } else if (s->op >= OP_TILE_GROUP && kind < 13) {
    step_tile* t = &s->t[i];
    int64_t* const fields[] = {&t->type,    &t->address,    &t->rows,
                               &t->columns, &t->valid_rows, &t->valid_columns,
                               &t->space,   &t->mutexes,    &t->layout};
    int64_t* field = fields[pick(d, 9)];
    if (within(*field, INT32_MIN + 32, INT32_MAX - 32)) *field = bend_number(d, *field);
  } else {
    s->at[i] = bend_address(d, s, i);
    if (s->at[i] != NIL && within(s->at[i], 1 << 24, GM(-1)))
      s->at[i] = GM(0); /* keep to what the model maps */
    if (s->op >= OP_TILE_GROUP && within(s->at[i], 0, GM(-1))) s->t[i].address = s->at[i];
  }
}

static bool exists(step_op op, ascref_chip chip) {
  const bool in_c = chip == ASCREF_CHIP_950 || chip == ASCREF_CHIP_A2;
  switch (op) {
    case OP_BITSORT:
    case OP_MRGSORT4:
    case OP_COPY_PAD: return chip != ASCREF_CHIP_310P;
    case OP_RP_MERGE:
    case OP_RP_CONCAT:
    case OP_RP_EXTRACT:
    case OP_RP_SORT16: return chip == ASCREF_CHIP_310P;
    case OP_COPY:
    case OP_COPY_ALIGN:
    case OP_COPY_BURSTS:
    case OP_SET_PADDING:
    case OP_BROADCAST: return in_c;
    case OP_SORT_VALUES:
    case OP_LOCK:
    case OP_UNLOCK: return chip == ASCREF_CHIP_950;
    default: return op < OP_TILE_GROUP || chip == ASCREF_CHIP_950;
  }
}

step_op pick_op(decoder* d, step_op first, step_op last) {
  const int64_t count = last - first + 1;
  const int64_t start = pick(d, count);
  const bool any = d->bend_one_in != 0 && one_in(d, 16);
  for (int64_t i = 0; i < count && !any; ++i) {
    const step_op op = (step_op)(first + (start + i) % count);
    if (exists(op, d->rig->oracle->chip)) return op;
  }
  return (step_op)(first + start);
}

outcome run_decoded(decoder* d, step_op op) {
  const ascref_chip chip = d->rig->oracle->chip;
  step s = {.op = op};
  s.dialect = chip == ASCREF_CHIP_310P || chip == ASCREF_CHIP_KIRIN || one_in(d, 3)
                  ? ASCREF_DIALECT_ASCENDC
                  : ASCREF_DIALECT_C;
  s.sync = op > OP_KERNEL_END && op != OP_TILE_GROUP && one_in(d, 16);
  memset(d->used, 0, sizeof d->used);
  memset(d->sizes, 0, sizeof d->sizes);
  if (within(op, OP_BITSORT, OP_GOLDEN))
    decode_sort(d, &s);
  else if (within(op, OP_COPY, OP_SET_PADDING))
    decode_copy(d, &s);
  else if (within(op, OP_DECLARE, OP_GATHER_MASK))
    decode_vector(d, &s);
  else if (op >= OP_TILE_GROUP)
    decode_tile(d, &s);
  else
    decode_control(d, &s);
  for (int i = 0; i < 2 && d->bend_one_in != 0 && one_in(d, (int64_t)d->bend_one_in * (1 + 3 * i));
       ++i)
    bend(d, &s);
  return rig_run(d->rig, &s);
}
