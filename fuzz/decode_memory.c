/* Legal copies, vector helpers and declared accesses. */
#include "decoder.h"

static void place_copy(decoder* d, step* s, int64_t dst_bytes, int64_t src_bytes) {
  place(d, s, 0, dst_bytes, s->n[0] == ASCREF_UB_TO_GM ? ASCREF_GM : ASCREF_UB);
  put(d, place(d, s, 1, src_bytes, s->n[0] == ASCREF_GM_TO_UB ? ASCREF_GM : ASCREF_UB), ASCREF_U8,
      src_bytes, 1, 0);
}

void decode_copy(decoder* d, step* s) {
  int64_t* n = s->n;
  s->type = (ascref_type)(1 + pick(d, s->op == OP_COPY_PAD || s->op == OP_DATA_COPY ? 12 : 9));
  const int64_t element = size_of(s->type);
  n[0] = s->op == OP_SET_PADDING ? pick_bits(d, s->type)
                                 : pick(d, s->op == OP_COPY_ALIGN || s->op == OP_COPY_PAD ? 2 : 3);
  const bool in_blocks = d->rig->oracle->chip == ASCREF_CHIP_A2 || n[0] == ASCREF_UB_TO_UB;
  const bool inward = n[0] == ASCREF_GM_TO_UB;
  if (s->op == OP_COPY_BURSTS) {
    n[1] = pick_count(d, 64, 512);
    n[2] = 1 + pick(d, in_blocks ? 3 : 96);
    n[3] = in_blocks ? pick(d, 3) : n[2] + pick(d, 40);
    n[4] = in_blocks ? pick(d, 3) : one_in(d, 2) ? n[2] : up_to(n[2], 32) + 32 * pick(d, 2);
    place_copy(d, s, 160 * n[1], 160 * n[1]);
  } else if (s->op == OP_COPY_PAD) {
    n[1] = pick_count(d, 64, 512);
    n[2] = element * (1 + pick(d, 64 / element));
    n[3] = pick(d, inward ? 40 : 3);
    n[4] = pick(d, inward ? 3 : 40);
    for (int i = 5; i < 7; ++i) n[i] = one_in(d, 2) ? pick(d, 32 / element + 1) : 0;
    n[7] = pick(d, 2);
    n[8] = pick_bits(d, s->type);
    place_copy(d, s, 192 * n[1], 128 * n[1]);
  } else if (s->op != OP_SET_PADDING) {
    const int64_t unit = s->op == OP_COPY_ALIGN               ? element
                         : s->op == OP_DATA_COPY || in_blocks ? 32
                                                              : 1;
    const int64_t bytes = unit * pick_count(d, 8192 / unit, 2 * unit);
    n[1] = s->op == OP_DATA_COPY ? bytes / element : bytes;
    place_copy(d, s, bytes, bytes);
  }
}

static void declare(decoder* d, step* s) {
  s->n[0] = PICK_FROM(d, S, V, V, MTE2, MTE2, MTE3, MTE3, ASCREF_PIPE_M, ASCREF_PIPE_MTE1,
                      ASCREF_PIPE_FIX);
  for (int64_t i = 0; i < 2; ++i) {
    int64_t* a = s->n + 1 + 5 * i;
    a[0] = PICK_FROM(d, 1, 1, 2, 3, 5, 6);
    a[1] = one_in(d, 4);
    a[2] = PICK_FROM(d, 8, 8, 16, 1, 9, 64, 0);
    a[3] = PICK_FROM(d, 0, 0, 2, 5);
    a[4] = PICK_FROM(d, 16, 24, 32);
    s->at[i] = place(d, s, (int)i, a[2] + a[3] * a[4], (ascref_space)a[1]) + 8 * pick(d, 8);
  }
}

static void cast(decoder* d, step* s) {
  static const int casts[][4] = {/* from, to, first mode, last mode */
                                 {ASCREF_F16, ASCREF_F32, 0, 0}, {ASCREF_BF16, ASCREF_F32, 0, 0},
                                 {ASCREF_I16, ASCREF_F32, 0, 0}, {ASCREF_I32, ASCREF_I64, 0, 0},
                                 {ASCREF_I64, ASCREF_I32, 0, 0}, {ASCREF_I32, ASCREF_F32, 0, 5},
                                 {ASCREF_F32, ASCREF_F16, 0, 6}, {ASCREF_F32, ASCREF_BF16, 1, 5},
                                 {ASCREF_F32, ASCREF_I32, 1, 5}, {ASCREF_F32, ASCREF_I64, 1, 5},
                                 {ASCREF_F16, ASCREF_I32, 1, 5}, {ASCREF_BF16, ASCREF_I32, 1, 5},
                                 {ASCREF_I64, ASCREF_F32, 1, 5}};
  const int* chosen = casts[pick(d, sizeof casts / sizeof *casts)];
  s->n[1] = chosen[0];
  s->type = chosen[1];
  s->n[2] = chosen[2] + pick(d, chosen[3] - chosen[2] + 1);
}

void decode_vector(decoder* d, step* s) {
  int64_t* n = s->n;
  if (s->op == OP_DECLARE) {
    declare(d, s);
    return;
  }
  s->type = (ascref_type)PICK_FROM(d, ASCREF_F32, ASCREF_F16, ASCREF_I32, ASCREF_I16);
  n[0] = pick_count(d, 1000, 20);
  n[1] = pick_bits(d, s->type);
  if (s->op == OP_CAST) cast(d, s);
  const int64_t size = size_of(s->type);
  int64_t dst_bytes = n[0] * size;
  int64_t src_count = s->op == OP_FILL || s->op == OP_ARANGE || s->op == OP_FILL_LANES ? 0 : n[0];
  switch (s->op) {
    case OP_GET:
    case OP_SET:
      n[0] = one_in(d, 4);
      s->at[0] = place(d, s, 0, size, (ascref_space)n[0]) + size * pick(d, 64);
      return;
    case OP_FILL:
      if (d->rig->oracle->chip != ASCREF_CHIP_A2) s->dialect = ASCREF_DIALECT_ASCENDC;
      break;
    case OP_FILL_LANES:
      n[0] = pick_count(d, 255, 1024);
      n[2] = pick(d, 2);
      n[3] = n[2] ? (int64_t)(d->state * 0x9E3779B97F4A7C15U) : pick(d, 256 / size + 1);
      n[4] = n[2] && size == 2 ? (int64_t)d->state : 0;
      n[5] = pick(d, 3);
      n[6] = PICK_FROM(d, 8, 16, 1, 0);
      dst_bytes = 512 * n[0];
      break;
    case OP_ARANGE: n[2] = pick_bits(d, s->type) & (size == 4 ? 0x7FFFFFFF : 0x7FFF); break;
    case OP_GATHER:
      n[1] = size * pick(d, 3);
      src_count = 2 * n[0] + 2;
      break;
    case OP_GATHER_MASK:
      n[0] = pick_count(d, 64, 2048);
      n[1] = 1 + pick(d, d->rig->oracle->chip == ASCREF_CHIP_310P ? 6 : 7);
      n[2] = pick(d, 2);
      n[3] = 1 + pick(d, 384 / size);
      n[4] = PICK_FROM(d, 1, 1, 2, 0);
      n[5] = PICK_FROM(d, 8, 16, 1, 0);
      dst_bytes = 384 * n[0];
      src_count = (512 * n[0] + 512) / size;
      break;
    default: break;
  }
  place(d, s, 0, dst_bytes, ASCREF_UB);
  if (src_count == 0) return;
  const int64_t src_type = s->op == OP_CAST ? n[1] : s->type;
  put(d, place(d, s, 1, src_count * size_of(src_type), ASCREF_UB), src_type, src_count, 0, 0);
  if (s->op == OP_GATHER) {
    rig_run(d->rig, &(step){OP_PUT,
                            ASCREF_U32,
                            {place(d, s, 2, 4 * n[0], ASCREF_UB)},
                            {n[0], MULTIPLES, PICK_FROM(d, size, 2 * size, 0, size, 3)}});
  }
  if (one_in(d, 4)) s->at[0] = s->at[s->op == OP_GATHER ? 2 : 1];
}
