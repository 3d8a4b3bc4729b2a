/* The vector calls that work lane by lane. */
#include <math.h>

#include "parts.h"

/* Writes each element that the one operand covers. */
static void fill_covered(model* m, int64_t size, uint64_t value) {
  if (!commit(m, V)) return;
  for (size_t i = 0; i < m->uses[0].piece_count; ++i) {
    const piece p = m->pieces[m->uses[0].first_piece + i];
    for (int64_t at = p.begin; at < p.end; at += size)
      put_bits(m->memory[ASCREF_UB] + at, size, value);
  }
}

static void fill(model* m, const fill_args* a, int64_t size) {
  if (!need(m->dialect != ASCREF_DIALECT_C || m->chip == ASCREF_CHIP_A2, UNSUPPORTED_ON_CHIP) ||
      !need(size == 2 || size == 4, BAD_ARGUMENT))
    return;
  const int64_t count = count_of(m, a->count, UINT32_MAX);
  if (count == 0 && !refused(m)) return;
  out(m, a->dst, count * size);
  fill_covered(m, size, a->value);
}

static void fill_lanes(model* m, const fill_lanes_args* a, int64_t size) {
  if (!need(size == 2 || size == 4, BAD_ARGUMENT)) return;
  need(within(a->repeat, 0, 255), REPEAT_RANGE);
  need(within(a->block_stride, 0, 65535) && within(a->repeat_stride, 0, 255) &&
           (a->bitwise ? size == 2 || a->masks[1] == 0 : within(a->masks[0], 0, 256 / size)),
       BAD_ARGUMENT);
  const bool bad = refused(m);
  if (!bad && (a->repeat == 0 || (a->masks[0] == 0 && (!a->bitwise || a->masks[1] == 0)))) return;
  out(m, a->dst, 0);
  for (int64_t r = 0; !bad && r < a->repeat; ++r) {
    for (int64_t j = 0; j < 256 / size; ++j) {
      if (a->bitwise ? (uint64_t)a->masks[j / 64] >> j % 64 & 1 : j < a->masks[0])
        cover(m, lane_at(size, r, j, a->block_stride, a->repeat_stride), size, 1, 0);
    }
  }
  fill_covered(m, size, a->value);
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
  const uint64_t a = s->op == OP_ARANGE ? s->arange.first : s->with_scalar.scalar;
  if (s->op == OP_CAST)
    return bits_from(type, value_of(s->cast.src_type, x), s->cast.rounding, true);
  if (!is_float(type))
    return s->op == OP_MULS   ? x * a
           : s->op == OP_ADDS ? x + a
                              : a + i * (uint64_t)s->arange.increment;
  long double exact = s->op == OP_MULS ? value_of(type, x) * value_of(type, a)
                                       : value_of(type, x) + value_of(type, a);
  if (s->op == OP_ARANGE) { /* a float sum can need more bits than a long double has */
    const long double by = value_of(type, s->arange.increment);
    exact = type == ASCREF_F32 ? fmaf((float)i, (float)by, (float)value_of(type, a))
                               : (long double)i * by + value_of(type, a);
  }
  return bits_from(type, exact, ASCREF_ROUND_EVEN, false);
}

static void elementwise(model* m, const step* s, int64_t dst_at, int64_t src_at,
                        int64_t given_count) {
  const int64_t type = s->type;
  if (!need(s->op == OP_CAST ? has_cast(s->cast.src_type, type, s->cast.rounding)
                             : type == ASCREF_I16 || type == ASCREF_I32 || type == ASCREF_F16 ||
                                   type == ASCREF_F32,
            BAD_ARGUMENT))
    return;
  if (s->op == OP_ARANGE) need(!(value_of(type, s->arange.increment) < 0), BAD_ARGUMENT);
  const int64_t count = count_of(m, given_count, UINT32_MAX);
  if (count == 0 && !refused(m)) return;
  const int64_t size = size_of(type);
  const int64_t src_size = s->op == OP_CAST ? size_of(s->cast.src_type) : size;
  const int64_t lanes = 256 / (size > src_size ? size : src_size);
  use* dst = out(m, dst_at, count * size);
  use* src = s->op != OP_ARANGE ? in(m, src_at, count * src_size) : NULL;
  may_overlap(m, dst, src);
  for (int64_t i = 0; src != NULL && src->safe && dst->safe && i < count; ++i) {
    const int64_t written = i / lanes * lanes * size; /* by the repeats before this lane's */
    need(src_at + (i + 1) * src_size <= dst_at || src_at + i * src_size >= dst_at + written ||
             written == 0,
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

void run_vector(model* m, const step* s) {
  switch (s->op) {
    case OP_FILL: fill(m, &s->fill, size_of(s->type)); break;
    case OP_FILL_LANES: fill_lanes(m, &s->fill_lanes, size_of(s->type)); break;
    case OP_MULS:
    case OP_ADDS:
      elementwise(m, s, s->with_scalar.dst, s->with_scalar.src, s->with_scalar.count);
      break;
    case OP_ARANGE: elementwise(m, s, s->arange.dst, NIL, s->arange.count); break;
    case OP_CAST: elementwise(m, s, s->cast.dst, s->cast.src, s->cast.count); break;
    default: abort();
  }
}
