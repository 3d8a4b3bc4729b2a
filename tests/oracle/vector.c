/* The vector helpers, lane by lane. */
#include <math.h>

#include "parts.h"

/* Where lane j of repeat r is; strides count blocks. */
static int64_t lane_at(int64_t size, int64_t r, int64_t j, int64_t block_stride,
                       int64_t repeat_stride) {
  return 32 * (r * repeat_stride + j / (32 / size) * block_stride) + j % (32 / size) * size;
}

static void fill(model* m, const step* s, int64_t size) {
  if (s->op == OP_FILL) {
    const int64_t count = count_of(m, s->n[0], UINT32_MAX);
    if (count == 0 && !refused(m)) return;
    out(m, s->at[0], count * size);
  } else {
    need(within(s->n[0], 0, 255), REPEAT_RANGE);
    need(within(s->n[5], 0, 65535) && within(s->n[6], 0, 255) &&
             (s->n[2] ? size == 2 || s->n[4] == 0 : within(s->n[3], 0, 256 / size)),
         BAD_ARGUMENT);
    const bool bad = refused(m);
    if (!bad && (s->n[0] == 0 || (s->n[3] == 0 && (!s->n[2] || s->n[4] == 0)))) return;
    out(m, s->at[0], 0);
    for (int64_t r = 0; !bad && r < s->n[0]; ++r) {
      for (int64_t j = 0; j < 256 / size; ++j) {
        if (s->n[2] ? (uint64_t)s->n[3 + j / 64] >> j % 64 & 1 : j < s->n[3])
          cover(m, lane_at(size, r, j, s->n[5], s->n[6]), size, 1, 0);
      }
    }
  }
  if (!commit(m, V)) return;
  for (size_t i = 0; i < m->uses[0].piece_count; ++i) {
    const piece p = m->pieces[m->uses[0].first_piece + i];
    for (int64_t at = p.begin; at < p.end; at += size)
      put_bits(m->memory[ASCREF_UB] + at, size, s->n[1]);
  }
}

static bool has_cast(int64_t from, int64_t to, int64_t mode) {
  const bool none = mode == ASCREF_ROUND_NONE;
  const bool five = within(mode, ASCREF_ROUND_EVEN, ASCREF_ROUND_TO_ZERO);
  switch (to) {
    case ASCREF_F32:
      return from == ASCREF_F16 || from == ASCREF_BF16 || from == ASCREF_I16 ? none
             : from == ASCREF_I32                                            ? five || none
                                  : from == ASCREF_I64 && five;
    case ASCREF_F16: return from == ASCREF_F32 && (five || none || mode == ASCREF_ROUND_ODD);
    case ASCREF_BF16: return from == ASCREF_F32 && five;
    case ASCREF_I32: return from == ASCREF_I64 ? none : is_float(from) && five;
    case ASCREF_I64: return from == ASCREF_I32 ? none : from == ASCREF_F32 && five;
    default: return false;
  }
}

static uint64_t element_of(const step* s, int64_t i, uint64_t x) {
  const int64_t type = s->type;
  const uint64_t a = s->n[1];
  if (s->op == OP_CAST) return bits_from(type, value_of(s->n[1], x), s->n[2], true);
  if (!is_float(type))
    return s->op == OP_MULS ? x * a : s->op == OP_ADDS ? x + a : a + i * (uint64_t)s->n[2];
  long double exact = s->op == OP_MULS ? value_of(type, x) * value_of(type, a)
                                       : value_of(type, x) + value_of(type, a);
  if (s->op == OP_ARANGE) { /* a float sum can need more bits than a long double has */
    const long double by = value_of(type, s->n[2]);
    exact = type == ASCREF_F32 ? fmaf((float)i, (float)by, (float)value_of(type, a))
                               : (long double)i * by + value_of(type, a);
  }
  return bits_from(type, exact, ASCREF_ROUND_EVEN, false);
}

static void elementwise(model* m, const step* s) {
  const int64_t type = s->type;
  if (!need(s->op == OP_CAST ? has_cast(s->n[1], type, s->n[2])
                             : type == ASCREF_I16 || type == ASCREF_I32 || type == ASCREF_F16 ||
                                   type == ASCREF_F32,
            BAD_ARGUMENT))
    return;
  if (s->op == OP_ARANGE) need(!(value_of(type, s->n[2]) < 0), BAD_ARGUMENT);
  const int64_t count = count_of(m, s->n[0], UINT32_MAX);
  if (count == 0 && !refused(m)) return;
  const int64_t size = size_of(type);
  const int64_t src_size = s->op == OP_CAST ? size_of(s->n[1]) : size;
  const int64_t lanes = 256 / (size > src_size ? size : src_size);
  use* dst = out(m, s->at[0], count * size);
  use* src = s->op != OP_ARANGE ? in(m, s->at[1], count * src_size) : NULL;
  may_overlap(m, dst, src);
  for (int64_t i = 0; src != NULL && src->safe && dst->safe && i < count; ++i) {
    const int64_t written = i / lanes * lanes * size; /* by the repeats before this lane's */
    need(s->at[1] + (i + 1) * src_size <= s->at[0] ||
             s->at[1] + i * src_size >= s->at[0] + written || written == 0,
         OPERAND_OVERLAP);
  }
  if (!commit(m, V)) return;
  uint8_t* result = malloc(count * size + 1);
  for (int64_t i = 0; i < count; ++i)
    put_bits(result + i * size, size,
             element_of(s, i, src != NULL ? get_bits(data(m, src) + i * src_size, src_size) : 0));
  memcpy(data(m, dst), result, count * size);
  free(result);
}

static void gather(model* m, const step* s, int64_t size) {
  const int64_t base = count_of(m, s->n[1], UINT32_MAX);
  const int64_t count = count_of(m, s->n[0], UINT32_MAX);
  if (count == 0 && !refused(m)) return;
  use* dst = out(m, s->at[0], count * size);
  use* list = in(m, s->at[2], count * 4);
  const uint8_t* offsets = data(m, list);
  if (s->at[0] == s->at[2]) may_overlap(m, dst, list);
  bool whole = offsets != NULL;
  for (int64_t i = 0; whole && i < count; ++i)
    whole = need(get_bits(offsets + 4 * i, 4) % size == 0 && base % size == 0, MISALIGNED);
  const use* src = in(m, s->at[1], 0);
  for (int64_t i = 0; whole && i < count; ++i)
    cover(m, base + (int64_t)get_bits(offsets + 4 * i, 4), size, 1, 0);
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < count; ++i)
    put_bits(data(m, dst) + i * size, size,
             get_bits(data(m, src) + base + get_bits(offsets + 4 * i, 4), size));
}

static bool keeps(int64_t pattern, int64_t lane) {
  return pattern == 7 || (pattern <= 2 ? lane % 2 == pattern - 1 : lane % 4 == pattern - 3);
}

static void gather_mask(model* m, const step* s, int64_t size) {
  const int64_t pattern = s->n[1];
  if (!need(within(pattern, 1, 7), BAD_ARGUMENT)) return;
  need(within(s->n[4], 0, 255) && within(s->n[5], 0, 65535), BAD_ARGUMENT);
  const int64_t mask = s->n[2] ? count_of(m, s->n[3], UINT32_MAX) : 0;
  const bool counts_all = s->n[2] && m->chip == ASCREF_CHIP_310P;
  const int64_t width = s->n[2] && !counts_all ? mask : 256 / size;
  const int64_t repeats = counts_all ? up_to(mask, width) / width : s->n[0];
  need(within(repeats, 0, 65535), REPEAT_RANGE);
  const int64_t total = refused(m) ? 0 : counts_all ? mask : repeats * width;
  if (total == 0 && !refused(m)) return;

  /* A pattern repeats every four lanes, so huge calls need not be walked. */
  int64_t kept = 0;
  use* src = in(m, s->at[1], 0);
  for (int64_t r = 0; r * width < total; ++r) {
    const int64_t lanes = smaller(width, total - r * width);
    const int64_t whole = lanes / (32 / size);
    cover(m, 32 * r * s->n[5], 32, whole, 32 * s->n[4]);
    cover(m, 32 * (r * s->n[5] + whole * s->n[4]), lanes * size % 32, 1, 0);
    for (int64_t j = 0; j < 4; ++j) kept += keeps(pattern, j) * ((lanes - j + 3) / 4);
  }
  use* dst = out(m, s->at[0], kept * size);
  may_overlap(m, dst, src);
  uint8_t* result = malloc(dst->safe ? kept * size + 1 : 1);
  for (int64_t i = 0, done = 0, written = 0; dst->safe && src->safe && i < total; ++i) {
    const int64_t at = lane_at(size, i / width, i % width, s->n[4], s->n[5]);
    if (i % width == 0) written = done * size;
    need(s->at[1] + at + size <= s->at[0] || s->at[1] + at >= s->at[0] + written || written == 0,
         OPERAND_OVERLAP);
    if (keeps(pattern, i % width)) memcpy(result + done++ * size, data(m, src) + at, size);
  }
  if (commit(m, V)) {
    memcpy(data(m, dst), result, kept * size);
    m->result.out[0] = kept;
  }
  free(result);
}

void run_vector(model* m, const step* s) {
  const int64_t size = size_of(s->type);
  if (s->op == OP_FILL &&
      !need(m->dialect != ASCREF_DIALECT_C || m->chip == ASCREF_CHIP_A2, UNSUPPORTED_ON_CHIP))
    return;
  if (s->op == OP_GATHER_MASK &&
      !need(s->n[1] != 7 || m->chip != ASCREF_CHIP_310P, UNSUPPORTED_ON_CHIP))
    return;
  if (within(s->op, OP_MULS, OP_CAST)) {
    elementwise(m, s);
  } else if (need(size == 2 || size == 4, BAD_ARGUMENT)) {
    (s->op == OP_GATHER ? gather : s->op == OP_GATHER_MASK ? gather_mask : fill)(m, s, size);
  }
}
