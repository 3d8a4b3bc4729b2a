/* Moves the pieces of a copy, one at a time, once its units are bytes. */
#include "copy.h"

static const int64_t too_large = (int64_t)1 << 62;

int64_t times(int64_t a, int64_t b) {
  return (long double)a * (long double)b < (long double)too_large ? a * b : too_large;
}

void add_loop(side* s, int64_t count, int64_t stride) {
  s->counts[s->depth] = count;
  s->strides[s->depth++] = stride;
}

int64_t piece_count(const side* s) {
  int64_t count = 1;
  for (int i = 0; i < s->depth; ++i) count = times(count, s->counts[i]);
  return count;
}

int64_t piece_offset(const side* s, int64_t i) {
  int64_t offset = s->begin;
  for (int loop = 0; loop < s->depth; i /= s->counts[loop++])
    offset += i % s->counts[loop] * s->strides[loop];
  return offset;
}

bool starts_on(const side* s, int64_t unit) {
  bool aligned = s->begin % unit == 0;
  for (int i = 0; i < s->depth; ++i) aligned &= s->counts[i] == 1 || s->strides[i] % unit == 0;
  return aligned;
}

static int64_t span_of(const side* s) {
  int64_t span = piece_count(s) != 0 ? s->size : 0;
  for (int i = 0; span != 0 && i < s->depth; ++i)
    span += smaller(times(s->counts[i] - 1, s->strides[i]), too_large - span);
  return span;
}

static use* add_operand(model* m, route r, bool is_dst) {
  const bool global = r.direction == (is_dst ? ASCREF_UB_TO_GM : ASCREF_GM_TO_UB);
  return operand(m, is_dst ? r.dst : r.src, is_dst, global ? ASCREF_GM : ASCREF_UB,
                 global ? 1 : 32);
}

static bool fits(model* m, route r, bool is_dst, const side* s) {
  const use* u = add_operand(m, r, is_dst);
  cover(m, s->begin, span_of(s), 1, 0);
  uncover(m);
  return u->safe;
}

/* Returns whether any byte is in two pieces. */
static bool add_pieces(model* m, route r, bool is_dst, const side* s) {
  const int64_t span = span_of(s);
  uint8_t* taken = calloc(span + 1, 1);
  bool twice = false;
  for (int64_t i = 0; i < piece_count(s); ++i) {
    uint8_t* bytes = taken + piece_offset(s, i) - s->begin;
    twice |= memchr(bytes, 1, s->size) != NULL;
    memset(bytes, 1, s->size);
  }
  add_operand(m, r, is_dst);
  for (int64_t at = 0, run = 0; at <= span; run = taken[at++] ? run + 1 : 0) {
    if (!taken[at]) cover(m, s->begin + at - run, run, 1, 0);
  }
  free(taken);
  return twice;
}

bool commit_copy(model* m, route r, side to, side from) {
  const bool has_shape = !refused(m);
  if (!has_shape) to = from = (side){0};
  const bool has_room = need(times(piece_count(&to), to.size) <= span_of(&to), OPERAND_OVERLAP);
  const bool dst_fits = fits(m, r, true, &to);
  if (!fits(m, r, false, &from) || !dst_fits || !has_room || !has_shape) return false;
  m->use_count = 0;
  need(!add_pieces(m, r, true, &to), OPERAND_OVERLAP);
  add_pieces(m, r, false, &from);
  if (r.direction == ASCREF_UB_TO_GM) m->uses[0].atomic = atomic_kind(m);
  return commit(m, r.direction == ASCREF_GM_TO_UB   ? MTE2
                   : r.direction == ASCREF_UB_TO_GM ? MTE3
                                                    : V);
}

void put_pad_value(pad_value value, int64_t element, uint8_t* at, int64_t size) {
  const int64_t word = smaller(element, 4);
  for (int64_t i = 0; i < size; i += word) put_bits(at + i, word, value.bits);
  if (!value.is_set) put_unwritten(at, 0, size);
}

static void write_piece(model* m, bool is_atomic, uint8_t* dst, const uint8_t* src, int64_t size) {
  const int64_t element = bytes_in(m->copy.atomic_type);
  if (!is_atomic) memcpy(dst, src, size);
  for (int64_t at = 0; is_atomic && at < size; at += element)
    put_bits(dst + at, element,
             combined(m, get_bits(dst + at, element), get_bits(src + at, element)));
}

void transfer(model* m, route r, side to, side from, int64_t in_row, padding pad) {
  const bool inward = r.direction == ASCREF_GM_TO_UB;
  const bool is_atomic = r.direction == ASCREF_UB_TO_GM && m->copy.is_atomic;
  const bool has_work = refused(m) || (from.size != 0 && piece_count(&from) != 0);
  to.size = pad.left + in_row * from.size + pad.right;
  if (inward) to.size = up_to(to.size, 32);
  if (has_work && is_atomic && !refused(m)) {
    const int64_t element = bytes_in(m->copy.atomic_type);
    need(r.dst % element == 0 && from.size % element == 0 && starts_on(&to, element), MISALIGNED);
  }
  if (has_work && !commit_copy(m, r, to, from)) return;
  if (pad.sets_value) m->copy.padding = (pad_value){true, pad.value};

  for (int64_t i = 0; has_work && i < piece_count(&from); ++i) {
    uint8_t* row = data(m, &m->uses[0]) + piece_offset(&to, i / in_row);
    const uint8_t* burst = data(m, &m->uses[1]) + piece_offset(&from, i);
    if (inward && i % in_row == 0) {
      const int64_t element = pad.element != 0 ? pad.element : 1;
      const pad_value first = {true, (uint32_t)get_bits(burst, smaller(element, 4))};
      put_pad_value(pad.is_constant || pad.left + pad.right != 0 ? m->copy.padding : first, element,
                    row, to.size);
    }
    write_piece(m, is_atomic, row + pad.left + i % in_row * from.size, burst, from.size);
  }
}
