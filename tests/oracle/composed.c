/* Sort with a SortConfig, TopK and the golden sort. */
#include "lanes.h"

/* As the sort instructions, except that +0 is above -0; and integers by value. */
static int radix_descending(int64_t type, uint64_t a, uint64_t b) {
  if (!is_float(type))
    return (value_of(type, a) > value_of(type, b)) - (value_of(type, a) < value_of(type, b));
  const int order = compare_scores(type, a, b);
  return order != 0 ? order : (a < b) - (a > b);
}

static int radix_ascending(int64_t type, uint64_t a, uint64_t b) {
  return -radix_descending(type, a, b);
}
static int merge_ascending(int64_t type, uint64_t a, uint64_t b) {
  return -compare_scores(type, a, b);
}

int64_t sort_scratch(int64_t flags, int64_t type, int64_t index_type, int64_t count) {
  if (flags & ASCREF_SORT_MERGE) return 8 * count;
  const int64_t v = flags & ASCREF_SORT_REUSE_SOURCE ? 0 : size_of(type);
  const int64_t u = flags & ASCREF_SORT_REUSE_SOURCE ? 0 : size_of(index_type);
  const int64_t table[2][3] = {{7, 5, 7}, {7 + v, 11 + v, 7 + v + u}};
  return 512 + table[size_of(type) > 1][flags & ASCREF_SORT_SRC_INDEX   ? 2
                                        : flags & ASCREF_SORT_DST_INDEX ? 1
                                                                        : 0] *
                   up_to(count, 32);
}

int64_t topk_scratch(const model* m, int64_t flags, int64_t type, int64_t rows, int64_t inner) {
  const int64_t s = size_of(type);
  const int64_t g = !(flags & ASCREF_TOPK_SRC_INDEX);
  const int64_t a = flags & ASCREF_TOPK_SMALLEST;
  if (!(flags & ASCREF_TOPK_NSMALL))
    return (m->chip == ASCREF_CHIP_310P ? 16 * s + 4 : 16 + 4 * g) * inner;
  if (m->chip == ASCREF_CHIP_310P) return 16 * s * rows * inner;
  return m->chip == ASCREF_CHIP_A2 ? (8 + 4 * g + s * a) * rows * inner + 64
                                   : (8 + 4 * g) * rows * inner;
}

static use* add_scratch(model* m, int64_t address, bool in_free_ub, int64_t size) {
  return in_free_ub ? scratch(m, m->framework.pool_used,
                              need(m->framework.pool_open, BAD_ARGUMENT) ? size : 0)
                    : scratch(m, address, size);
}

static void write_sorted(int64_t size, uint8_t* dst, const uint8_t* src, const int64_t* positions,
                         int64_t count) {
  for (int64_t i = 0; dst != NULL && i < count; ++i) {
    put_bits(dst + i * size, size,
             src != NULL ? get_bits(src + positions[i] * size, size) : (uint64_t)positions[i]);
  }
}

static void sort_values(model* m, const step* s) {
  const values_args* a = &s->values;
  const int64_t flags = a->flags;
  const int64_t index_type = a->index_type;
  const bool by_merge = flags & ASCREF_SORT_MERGE;
  const bool has_dst_index = flags & ASCREF_SORT_DST_INDEX;
  const bool has_src_index = flags & ASCREF_SORT_SRC_INDEX;
  const bool indices_suit = !has_dst_index ? !has_src_index
                            : has_src_index && !by_merge
                                ? within(index_type, ASCREF_I32, ASCREF_U64)
                                : index_type == ASCREF_U32;
  if (!need(within(flags, 0, 63) && indices_suit &&
                within(s->type, ASCREF_F32, by_merge ? ASCREF_F16 : ASCREF_U64),
            BAD_ARGUMENT))
    return;
  const int64_t n = need(by_merge ? within(a->count, 32, 8160) && a->count % 32 == 0
                                  : within(a->count, 1, UINT32_MAX),
                         BAD_ARGUMENT)
                        ? a->count
                        : 0;
  const int64_t size = size_of(s->type);
  const int64_t index_size = size_of(index_type);
  const bool descend = flags & ASCREF_SORT_DESCEND;
  const bool consumes = !by_merge && (flags & ASCREF_SORT_REUSE_SOURCE) && size > 1;
  const int64_t tmp_size = n == 0 ? 0 : sort_scratch(flags, s->type, index_type, n);
  need(a->src_size <= 0 || n <= a->src_size, COUNT_OVER_SIZE);
  m->reads_may_not_share = true;
  uint8_t* dst = data(m, out(m, a->dst, n * (by_merge ? 8 : size)));
  uint8_t* src = data(m, (consumes || (by_merge && !descend) ? out : in)(m, a->src, n * size));
  uint8_t* dst_indices = has_dst_index ? data(m, out(m, a->dst_indices, n * index_size)) : NULL;
  uint8_t* src_indices =
      has_src_index ? data(m, (consumes ? out : in)(m, a->src_indices, n * index_size)) : NULL;
  uint8_t* tmp = data(m, add_scratch(m, a->tmp, flags & ASCREF_SORT_FREE_UB, tmp_size));
  check_scores(m, packed(s->type), src, n);
  if (!commit(m, V)) return;

  int64_t* positions = insertion_sort(packed(s->type), src, n,
                                      by_merge  ? (descend ? compare_scores : merge_ascending)
                                      : descend ? radix_descending
                                                : radix_ascending);
  write_sorted(size, dst, src, positions, n);
  write_sorted(index_size, dst_indices, src_indices, positions, n);
  free(positions);
  put_unwritten(tmp, 0, tmp_size);
  if (by_merge) put_unwritten(dst, n * size, 8 * n);
  if (by_merge) merge_groups(m, n);
  for (int64_t i = 0; by_merge && !descend && i < n; ++i) src[i * size + size - 1] ^= 0x80;
  if (consumes) put_unwritten(src, 0, n * size);
  if (consumes && has_src_index) put_unwritten(src_indices, 0, n * index_size);
}

static void negate(int64_t type, uint8_t* values, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    put_bits(values + i * size_of(type), size_of(type),
             bits_from(type, -value_of(type, score_at(packed(type), values, i)), 0, false));
  }
}

/* What the vendor's code does on pipe S: it reads the finish flags, and on a2 and 310p it makes
 * masks between the sort and the writing of the outputs. */
static void topk_on_pipe_s(model* m, const topk_args* a, bool has_finish) {
  const use dst = m->uses[0];
  const use dst_indices = m->uses[1];
  const use tmp = m->uses[m->use_count - 1];
  if (has_finish) {
    m->use_count = 0;
    operand(m, a->finish, false, ASCREF_UB, 1);
    cover(m, 0, a->rows, 1, 0);
    commit(m, S);
    order_pipes(m, S, V);
  }
  const bool waits = m->chip == ASCREF_CHIP_310P
                         ? a->flags & (ASCREF_TOPK_NSMALL | ASCREF_TOPK_FINISH)
                         : m->chip == ASCREF_CHIP_A2 && (a->flags & ASCREF_TOPK_NSMALL);
  if (!waits) return;
  order_pipes(m, V, S);
  m->uses[0] = dst;
  m->uses[1] = dst_indices;
  m->uses[2] = tmp;
  m->use_count = 3;
  commit(m, V);
}

/* Checks one use as pipe S's, and leaves nothing of it to pipe V. */
static void move_to_pipe_s(model* m, use* moved) {
  const use first = m->uses[0];
  const int count = m->use_count;
  m->uses[0] = *moved;
  m->use_count = 1;
  check_uses(m, S);
  m->uses[0] = first;
  m->use_count = count;
  moved->piece_count = 0;
}

static void topk(model* m, const step* s) {
  const topk_args* a = &s->topk;
  const int64_t k = a->k;
  const int64_t flags = a->flags;
  const int64_t rows = a->rows;
  const int64_t inner = a->inner;
  const bool small = flags & ASCREF_TOPK_NSMALL;
  if (!check_score_type(m, s->type) || !need(within(flags, 0, 31), BAD_ARGUMENT)) return;
  need(!small || !(flags & ASCREF_TOPK_FINISH), TOLERATED_LIMIT);
  const int64_t longest = m->chip == ASCREF_CHIP_A2 && k <= 4095 ? 8160 : 4096;
  if (!need(within(inner, 32, small ? 32 : longest) && inner % 32 == 0 && within(a->n, 1, inner) &&
                within(k, 1, a->n) &&
                within(rows, 1,
                       !small                        ? INT32_MAX
                       : m->chip == ASCREF_CHIP_310P ? 127
                                                     : 255),
            BAD_ARGUMENT))
    return;
  if (!refused(m)) need(inner <= 4096, TOLERATED_LIMIT);
  if (refused(m)) return;
  const int64_t size = size_of(s->type);
  const int64_t value_stride = small ? k * size : up_to(k * size, 32);
  const int64_t index_stride = 4 * (small ? k : up_to(k, 8));
  const int64_t index_count = flags & ASCREF_TOPK_SRC_INDEX ? (small ? rows : 1) * inner : 0;
  const int64_t tmp_size = topk_scratch(m, flags, s->type, rows, inner);
  uint8_t* dst = data(m, out(m, a->dst, 0));
  cover(m, 0, k * size, rows, value_stride);
  uint8_t* dst_indices = data(m, out(m, a->dst_indices, 0));
  cover(m, 0, k * 4, rows, index_stride);
  /* These chips negate the source where it lies, and back again. */
  const bool negates_src = (flags & ASCREF_TOPK_SMALLEST) &&
                           (m->chip == ASCREF_CHIP_950 || m->chip == ASCREF_CHIP_KIRIN);
  uint8_t* src = data(m, (negates_src ? out : in)(m, a->src, rows * inner * size));
  const uint8_t* indices =
      index_count != 0 ? data(m, in(m, a->src_indices, 4 * index_count)) : NULL;
  use* finished = NULL;
  if ((flags & ASCREF_TOPK_FINISH) && !small) {
    finished = operand(m, a->finish, false, ASCREF_UB, 1);
    cover(m, 0, rows, 1, 0);
  }
  const uint8_t* finish = data(m, finished);
  uint8_t* tmp = data(m, add_scratch(m, a->tmp, flags & ASCREF_TOPK_FREE_UB, tmp_size));
  for (const use* u = m->uses; finish != NULL && u != m->uses + m->use_count; ++u)
    need(!u->safe || !u->writes || !shares_bytes(m, u, finished), OPERAND_OVERLAP);
  if (finished != NULL && finish != NULL) move_to_pipe_s(m, finished);
  check_scores(m, packed(s->type), src, rows * inner);
  for (int64_t row = 0; src != NULL && indices != NULL && row < rows; ++row) {
    if (finished != NULL && (finish == NULL || finish[row])) continue;
    uint8_t scores[8160 * 4];
    memcpy(scores, src + row * inner * size, inner * size);
    if (flags & ASCREF_TOPK_SMALLEST) negate(s->type, scores, inner);
    check_top_ties(m, s->type, scores, indices + (small ? row : 0) * inner * 4, inner, k);
  }
  if (m->chip == ASCREF_CHIP_310P && s->type == ASCREF_F16) {
    need(index_count != 0 || inner - 1 <= 2048, BAD_ARGUMENT);
    for (int64_t i = 0; indices != NULL && i < index_count; ++i)
      need(value_of(ASCREF_I32, get_bits(indices + 4 * i, 4)) <= 2048, BAD_ARGUMENT);
  }
  if (!commit(m, V) || src == NULL) return;

  for (int64_t row = 0; row < rows; ++row, dst += value_stride, dst_indices += index_stride) {
    uint8_t scores[8160 * 4];
    memcpy(scores, src + row * inner * size, inner * size);
    if (flags & ASCREF_TOPK_SMALLEST) negate(s->type, scores, inner);
    int64_t* positions = insertion_sort(packed(s->type), scores, inner, compare_scores);
    write_sorted(size, dst, scores, positions, k);
    write_sorted(4, dst_indices, indices != NULL && small ? indices + row * inner * 4 : indices,
                 positions, k);
    free(positions);
    if (flags & ASCREF_TOPK_SMALLEST) negate(s->type, dst, k);
    for (int64_t i = 0; finish != NULL && finish[row] && i < k; ++i)
      put_bits(dst_indices + 4 * i, 4, a->n);
  }
  for (int i = 0; negates_src && i < 2; ++i) negate(s->type, src, rows * inner);
  put_unwritten(tmp, 0, tmp_size);
  merge_groups(m, inner);
  topk_on_pipe_s(m, a, finish != NULL);
  if (emulates_masks(m)) return;
  set_mask(m, UINT64_MAX, UINT64_MAX);
  set_control_bit(m, ASCREF_CONTROL_COUNTER_MASK, false);
}

static uint8_t* anywhere(model* m, int64_t address, bool writes, int64_t size) {
  const use* u = operand(m, address, writes,
                         address >= GM(0) && address < GM(GM_BYTES) ? ASCREF_GM : ASCREF_UB, 1);
  cover(m, 0, size, 1, 0);
  return data(m, u);
}

static void golden(model* m, const step* s) {
  const golden_args* a = &s->golden;
  const int64_t n = a->count;
  const int64_t k = a->k;
  if (!need(s->type == ASCREF_F32 || s->type == ASCREF_F16, BAD_ARGUMENT) ||
      !need(within(n, 0, UINT32_MAX) && within(k, 0, n), BAD_ARGUMENT) || k == 0)
    return;
  uint8_t* dst = anywhere(m, a->dst, true, k * size_of(s->type));
  uint8_t* dst_indices = anywhere(m, a->dst_indices, true, 4 * k);
  const uint8_t* scores = anywhere(m, a->scores, false, n * size_of(s->type));
  const uint8_t* indices = a->indices != NIL ? anywhere(m, a->indices, false, 4 * n) : NULL;
  check_scores(m, packed(s->type), scores, n);
  check_top_ties(m, s->type, scores, indices, n, k);
  for (const use* u = m->uses; u != m->uses + 2; ++u) { /* it is no work of any pipe */
    for (const use* other = u + 1; u->safe && other != m->uses + m->use_count; ++other)
      need(!other->safe || !shares_bytes(m, u, other), OPERAND_OVERLAP);
  }
  if (refused(m)) return;
  int64_t* positions = insertion_sort(packed(s->type), scores, n, compare_scores);
  write_sorted(size_of(s->type), dst, scores, positions, k);
  write_sorted(4, dst_indices, indices, positions, k);
  free(positions);
}

void run_composed(model* m, const step* s) {
  (s->op == OP_SORT_VALUES ? sort_values : s->op == OP_TOPK ? topk : golden)(m, s);
}
