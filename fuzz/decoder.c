/* The draws that every decoder is made of. */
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

ascref_type pick_lane_type(decoder* d) {
  return (ascref_type)PICK_FROM(d, ASCREF_F32, ASCREF_F16, ASCREF_I32, ASCREF_I16);
}

int64_t pick_pipe(decoder* d) {
  return PICK_FROM(d, V, V, MTE2, MTE2, MTE3, MTE3, S, ASCREF_PIPE_M, ASCREF_PIPE_MTE1,
                   ASCREF_PIPE_FIX);
}

int64_t place(decoder* d, address_t* field, int64_t bytes, ascref_space space) {
  int64_t* used = &d->used[space];
  if (d->crowded) *used += 256 * pick(d, 3);
  const int64_t offset =
      space == ASCREF_GM ? *used + pick(d, 4) : up_to(*used, space >= ASCREF_L0A ? 512 : 32);
  *used = offset + bytes;
  if (d->placed_count == MAX_PLACED) abort();
  d->placed[d->placed_count].field = field;
  d->placed[d->placed_count++].bytes = bytes;
  return *field = space == ASCREF_GM ? GM(offset) : offset;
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
  rig_run(d->rig, &(step){OP_PUT, (ascref_type)type,
                          .put = {.dst = address,
                                  .count = count,
                                  .flavour = kind,
                                  .seed = pick(d, 256),
                                  .stride = stride,
                                  .sorted_run = run}});
}

void place_data(decoder* d, address_t* field, int64_t type, int64_t count, int64_t stride) {
  if (stride == 0) stride = size_of(type);
  put(d, place(d, field, count * stride, ASCREF_UB), type, count, stride, 0);
}
