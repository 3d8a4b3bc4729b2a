/* TopK with RADIX_SELECT. */
#include "highlevel.h"

static bool is_unsigned(int64_t type) { return !is_float(type) && type % 2 != 0; }

static bool recodes(int64_t type, const radix_select_args* a) {
  return !is_unsigned(type) || (a->flags & ASCREF_TOPK_SMALLEST);
}

int64_t radix_select_tmp(int64_t type, const radix_select_args* a) {
  const int64_t size = size_of(type);
  const int64_t values = size * (size == 8 && a->inner < 256 ? 256 : a->inner);
  const int64_t histogram = a->inner < 128 ? 512 : 4 * a->inner;
  const int64_t keys =
      recodes(type, a) && !(a->flags & ASCREF_TOPK_REUSE_SOURCE) ? size * a->inner : 0;
  const int64_t index_rows = a->flags & ASCREF_TOPK_SRC_INDEX ? 0
                             : a->flags & ASCREF_TOPK_NSMALL  ? a->rows
                                                              : 1;
  const int64_t sort =
      sort_scratch(ASCREF_SORT_SRC_INDEX | ASCREF_SORT_DST_INDEX, type, ASCREF_I32, a->k);
  return values + histogram + keys + 4 * a->inner * index_rows +
         (a->flags & ASCREF_TOPK_UNSORTED ? 0 : sort);
}

/* How many values of the type are worse. Floats go by sign and then by magnitude. */
static uint64_t rank_of(int64_t type, uint64_t bits, bool smallest) {
  const uint64_t half = (uint64_t)1 << (8 * size_of(type) - 1);
  const uint64_t magnitude = bits % half;
  const uint64_t rank = is_unsigned(type) ? bits
                        : bits < half     ? half + magnitude
                        : is_float(type)  ? half - 1 - magnitude
                                          : magnitude;
  return smallest ? 2 * half - 1 - rank : rank;
}

static int64_t count_above(const uint64_t* ranks, int64_t count, uint64_t limit) {
  int64_t above = 0;
  for (int64_t i = 0; i < count; ++i) above += ranks[i] > limit;
  return above;
}

/* A binary search on each byte in turn, which ends as soon as just k ranks are above a limit. */
static uint64_t threshold_of(const uint64_t* ranks, int64_t count, int64_t size, int64_t k) {
  uint64_t start = 0;
  for (uint64_t unit = (uint64_t)1 << (8 * size - 8); unit != 0; unit >>= 8) {
    int64_t low = 0;
    for (int64_t high = 255; low <= high;) {
      const int64_t middle = (low + high) / 2;
      const uint64_t next = start + (uint64_t)(middle + 1) * unit;
      const int64_t above = count_above(ranks, count, next - 1);
      if (above == k) return next;
      if (above < k)
        high = middle - 1;
      else
        low = middle + 1;
    }
    start += (uint64_t)low * unit;
  }
  return start;
}

/* The positions of the best k, in the order of the result. The caller frees them. */
static int64_t* select_row(int64_t type, const radix_select_args* a, const uint8_t* row) {
  const int64_t size = size_of(type);
  uint64_t* ranks = calloc((size_t)a->n, sizeof *ranks);
  for (int64_t i = 0; i < a->n; ++i)
    ranks[i] = rank_of(type, get_bits(row + i * size, size), a->flags & ASCREF_TOPK_SMALLEST);
  const bool sorts = !(a->flags & ASCREF_TOPK_UNSORTED);
  const uint64_t threshold = sorts ? 0 : threshold_of(ranks, a->n, size, a->k);
  for (int64_t i = 0; !sorts && i < a->n; ++i)
    ranks[i] = (ranks[i] > threshold) + (ranks[i] >= threshold);
  int64_t* positions = calloc((size_t)a->n, sizeof *positions);
  for (int64_t i = 0; i < a->n; ++i) {
    int64_t at = i;
    for (; at > 0 && ranks[positions[at - 1]] < ranks[i]; --at) positions[at] = positions[at - 1];
    positions[at] = i;
  }
  free(ranks);
  return positions;
}

static uint8_t* rows_out(model* m, const radix_select_args* a, int64_t address, int64_t bytes) {
  const use* u = operand(m, address, true, ASCREF_UB, 32);
  if (a->flags & ASCREF_TOPK_NSMALL)
    cover(m, 0, (a->rows - 1) * up_to(bytes, 32) + bytes, 1, 0);
  else
    cover(m, 0, bytes, a->rows, up_to(bytes, 32));
  return data(m, u);
}

void run_radix_select(model* m, const step* s) {
  const radix_select_args* a = &s->radix_select;
  const bool small = a->flags & ASCREF_TOPK_NSMALL;
  if (!check_flags(m, a->flags, 127 - ASCREF_TOPK_FINISH) ||
      !need(within(s->type, ASCREF_F32, ASCREF_U64) && a->rows >= 1 && a->inner % 32 == 0 &&
                within(a->inner, 32, small ? 32 : 65535) && within(a->n, 1, a->inner) &&
                within(a->k, 1, a->n),
            BAD_ARGUMENT))
    return;
  need(a->inner <= 4096, TOLERATED_LIMIT);
  const int64_t size = size_of(s->type);
  const int64_t sizes[2] = {size, 4};
  uint8_t* const outputs[2] = {rows_out(m, a, a->dst, a->k * size),
                               rows_out(m, a, a->dst_indices, a->k * 4)};
  const bool spoils_src = recodes(s->type, a) && (a->flags & ASCREF_TOPK_REUSE_SOURCE);
  uint8_t* src = data(m, (spoils_src ? out : in)(m, a->src, a->rows * a->inner * size));
  const uint8_t* indices =
      a->flags & ASCREF_TOPK_SRC_INDEX
          ? data(m, in(m, a->src_indices, (small ? a->rows : 1) * a->inner * 4))
          : NULL;
  const int64_t needed = radix_select_tmp(s->type, a);
  const taken_tmp tmp = take_tmp(m, a->flags & ASCREF_TOPK_FREE_UB ? ASCREF_HIGH_FREE_UB : 0,
                                 a->tmp, (tmp_need){needed, needed}, 0);
  for (int64_t row = 0; src != NULL && row < a->rows; ++row)
    check_scores(m, packed(s->type), src + row * a->inner * size, a->n);
  if (!commit_after_s_waits(m, true)) return;

  for (int j = 0; j < 2 && small; ++j)
    put_unwritten(outputs[j], 0, (a->rows - 1) * up_to(a->k * sizes[j], 32) + a->k * sizes[j]);
  for (int64_t row = 0; row < a->rows; ++row) {
    const uint8_t* values = src + row * a->inner * size;
    int64_t* positions = select_row(s->type, a, values);
    for (int64_t i = 0; i < a->k; ++i) {
      const int64_t at = positions[i];
      const uint64_t results[2] = {
          get_bits(values + at * size, size),
          indices ? get_bits(indices + 4 * (small * row * 32 + at), 4) : (uint64_t)at};
      for (int j = 0; j < 2; ++j)
        put_bits(outputs[j] + row * up_to(a->k * sizes[j], small ? 1 : 32) + i * sizes[j], sizes[j],
                 results[j]);
    }
    free(positions);
  }
  if (spoils_src) put_unwritten(src, 0, a->rows * a->inner * size);
  finish(m, tmp);
}
