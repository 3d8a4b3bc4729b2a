/* Tiles, their groups, their copies and matmul. */
#include "tile.h"

bool is_tile(model* m, const step_tile* t) {
  static const int64_t alignments[] = {32, 1, 32, 512, 512, 64};
  const int64_t capacities[] = {m->ub_bytes, 0, 524288, 65536, 65536, 262144};
  if (!need(size_of(t->type) != 0 && within(t->space, 0, 5) && within(t->layout, 0, 5) &&
                within(t->mutexes, 0, UINT32_MAX) && t->address >= 0,
            BAD_ARGUMENT) ||
      !need(t->space != ASCREF_GM && t->rows > 0 && t->columns > 0 &&
                within(t->valid_rows, -1, t->rows) && within(t->valid_columns, -1, t->columns),
            TILE_SHAPE) ||
      !need(t->origin == 0 ||
                (t->space == ASCREF_UB && t->origin > 0 && t->origin / t->columns < t->rows),
            BAD_ARGUMENT))
    return false;
  const long double end = (long double)t->address + (long double)t->rows * (long double)t->columns *
                                                        (long double)size_of(t->type);
  const bool fits =
      require(m, end <= (long double)capacities[t->space],
              t->space == ASCREF_UB ? ASCREF_RULE_UB_OVERFLOW : ASCREF_RULE_BUFFER_OVERRUN);
  return need(t->address % alignments[t->space] == 0, MISALIGNED) && fits;
}

static bool is_row_major(const step_tile* t) {
  return t->layout == ASCREF_LAYOUT_ND || (t->layout == ASCREF_LAYOUT_DN && t->columns == 1);
}

static bool is_column_major(const step_tile* t) {
  return t->space == ASCREF_L0A && t->layout == ASCREF_LAYOUT_NZ;
}

static int64_t index_in(const step_tile* t, int64_t row, int64_t column) {
  return is_column_major(t) ? column * t->rows + row : row * t->columns + column;
}

bool is_operand(model* m, const step_tile* t) {
  return is_tile(m, t) && need(t->space != ASCREF_UB || is_row_major(t), TILE_SHAPE);
}

bool is_vector_operand(model* m, const step_tile* t) {
  return is_operand(m, t) && need(t->space == ASCREF_UB, TILE_SHAPE);
}

void end_with_tile(use* u, const step_tile* t) {
  const int64_t room = elements_from_origin(t) * size_of(t->type);
  if (room > u->room) return;
  u->room = room;
  u->short_rule = ASCREF_RULE_BUFFER_OVERRUN;
}

use* tile_operand(model* m, const step_tile* t, bool writes) {
  const int64_t size = size_of(t->type);
  m->mutexes |= (uint32_t)t->mutexes;
  use* u = operand(m, SPACE_BASE(t->space) + t->address + t->origin * size, writes,
                   (ascref_space)t->space, 32);
  if (t->origin != 0) end_with_tile(u, t);
  return u;
}

uint8_t* use_tile(model* m, const step_tile* t, bool writes, int64_t rows, int64_t columns) {
  const use* u = tile_operand(m, t, writes);
  if (is_column_major(t))
    cover(m, 0, rows * size_of(t->type), columns, t->rows * size_of(t->type));
  else
    cover(m, 0, columns * size_of(t->type), rows, pitch_of(t));
  return data(m, u);
}

static void group(model* m, const tile_group_args* a) {
  const int64_t depth = a->flags & ASCREF_GROUP_DEPTH ? a->depth : a->list_count;
  const bool listed = a->flags & ASCREF_GROUP_ADDRESS_LIST;
  if (!need(within(a->flags, 0, 7), BAD_ARGUMENT) ||
      !need(within(depth, 1, 65536) && (a->list_count == 0 || a->list_count == depth) &&
                (!listed || a->address_count == depth),
            TILE_GROUP))
    return;
  step_tile t = a->tile;
  int64_t found[4] = {0};
  for (int64_t i = 0; i < depth; ++i) {
    t.mutexes = 0;
    for (int64_t j = 0;
         a->list_count != 0 && need(within(a->list_size, 1, 32), TILE_GROUP) && j < a->list_size;
         ++j) {
      const int64_t id = a->first_id + (i * a->list_size + j) * a->id_step;
      if (need(within(id, 0, 31) && !(t.mutexes >> id & 1), TILE_GROUP))
        t.mutexes |= (int64_t)1 << id;
    }
    if (refused(m) || !need(t.address >= 0, TILE_GROUP) || !is_tile(m, &t)) return;
    if (i == a->subscript) found[0] = a->flags & ASCREF_GROUP_MANUAL ? 0 : t.mutexes;
    if (i == depth - 1) found[1] = t.address;               /* current() */
    if (i == (2 * depth - 2) % depth) found[2] = t.address; /* previous() */
    if (i == 0) found[3] = t.address;                       /* next() */
    t.address += listed ? a->address_step : t.rows * pitch_of(&t);
  }
  if (need(within(a->subscript, 0, depth - 1), TILE_GROUP))
    memcpy(m->result.out, found, sizeof found);
}

static void load_or_store(model* m, const step* s) {
  const tile_copy_args* a = &s->tile_copy;
  const step_tile* t = &a->tile;
  const bool load = s->op == OP_TILE_LOAD;
  if (!is_operand(m, t)) return;
  need(t->space == ASCREF_UB || t->space == (load ? ASCREF_L1 : ASCREF_L0C), TILE_SHAPE);
  if (t->space != ASCREF_L0C)
    need(size_of(t->type) == size_of(s->type), TILE_SHAPE);
  else if (need(t->type != ASCREF_F32 || !within(s->type, ASCREF_F16, ASCREF_BF16), UNSUPPORTED))
    need(t->type == s->type, TILE_SHAPE);
  if (refused(m)) return;
  for (int axis = 0; axis < 2; ++axis) {
    if (!need(a->shape[axis] >= 0, BAD_ARGUMENT) ||
        !need(within(a->offsets[axis], 0, a->shape[axis] - (axis ? columns_of(t) : rows_of(t))),
              BUFFER_OVERRUN))
      return;
  }
  const int64_t size = size_of(t->type);
  const int64_t pitch =
      smaller(a->shape[1], INT32_MAX) * size; /* anything larger is out of bounds too */
  const int64_t start =
      smaller(a->offsets[0], GM_BYTES) * pitch + smaller(a->offsets[1], GM_BYTES) * size;
  uint8_t* local = use_tile(m, t, load, rows_of(t), columns_of(t));
  const use* tensor = operand(m, a->tensor, !load, ASCREF_GM, 1);
  cover(m, start, columns_of(t) * size, rows_of(t), pitch);
  if (!commit(m, load ? MTE2 : t->space == ASCREF_UB ? MTE3 : ASCREF_PIPE_FIX)) return;
  for (int64_t row = 0; row < rows_of(t); ++row) {
    uint8_t* global = data(m, tensor) + start + row * pitch;
    memcpy(load ? local + row * pitch_of(t) : global, load ? global : local + row * pitch_of(t),
           columns_of(t) * size);
  }
}

static void move(model* m, const step_tile* dst, const step_tile* src) {
  enum { NONE, RUNS, LEFT_OUT };
  static const int routes[6][6] = {
      [ASCREF_UB] = {[ASCREF_UB] = RUNS, [ASCREF_L1] = LEFT_OUT},
      [ASCREF_L1] = {[ASCREF_UB] = LEFT_OUT, [ASCREF_L0A] = RUNS, [ASCREF_L0B] = RUNS},
      [ASCREF_L0C] = {[ASCREF_UB] = LEFT_OUT, [ASCREF_L1] = LEFT_OUT}};
  is_tile(m, dst);
  is_tile(m, src);
  if (refused(m) || !need(routes[src->space][dst->space] != LEFT_OUT, UNSUPPORTED) ||
      !need(routes[src->space][dst->space] == RUNS, TILE_SHAPE))
    return;
  const bool in_ub = dst->space == ASCREF_UB;
  const bool has_fractals = dst->layout > ASCREF_LAYOUT_DN || src->layout > ASCREF_LAYOUT_DN;
  if (!need(!in_ub || !has_fractals || dst->layout == src->layout, UNSUPPORTED) ||
      !is_operand(m, dst) || !is_operand(m, src) ||
      !need(dst->type == src->type &&
                (in_ub || (dst->rows == src->rows && dst->columns == src->columns)),
            TILE_SHAPE))
    return;
  const int64_t rows = in_ub ? smaller(rows_of(src), rows_of(dst)) : rows_of(src);
  const int64_t columns = in_ub ? smaller(columns_of(src), columns_of(dst)) : columns_of(src);
  uint8_t* to = use_tile(m, dst, true, rows, columns);
  const uint8_t* from = use_tile(m, src, false, rows, columns);
  if (!commit(m, in_ub ? V : ASCREF_PIPE_MTE1)) return;
  const int64_t size = size_of(src->type);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < columns; ++column)
      memcpy(to + index_in(dst, row, column) * size, from + index_in(src, row, column) * size,
             size);
  }
}

static void matmul(model* m, const step_tile* acc, const step_tile* left, const step_tile* right) {
  is_operand(m, acc);
  is_operand(m, left);
  is_operand(m, right);
  if (refused(m)) return;
  const int64_t type = left->type;
  if (!need(acc->space == ASCREF_L0C && left->space == ASCREF_L0A && right->space == ASCREF_L0B &&
                type == right->type &&
                (is_float(type) ? acc->type == ASCREF_F32
                                : type == ASCREF_I8 && acc->type == ASCREF_I32) &&
                columns_of(left) <= smaller(rows_of(right), 4095) &&
                rows_of(left) <= smaller(acc->rows, 4095) &&
                columns_of(right) <= smaller(acc->columns, 4095),
            TILE_SHAPE))
    return;
  uint8_t* c = use_tile(m, acc, true, rows_of(left), columns_of(right));
  const uint8_t* a = use_tile(m, left, false, rows_of(left), columns_of(left));
  const uint8_t* b = use_tile(m, right, false, columns_of(left), columns_of(right));
  if (!commit(m, ASCREF_PIPE_M)) return;
  for (int64_t i = 0; i < rows_of(left); ++i) {
    for (int64_t j = 0; j < columns_of(right); ++j) {
      long double sum = 0;
      for (int64_t k = 0; k < columns_of(left); ++k) {
        const long double product =
            value_of(type, score_at(packed(type), a, index_in(left, i, k))) *
            value_of(type, score_at(packed(type), b, k * right->columns + j));
        sum = is_float(type) ? (float)sum + (float)product : sum + product;
      }
      put_bits(c + i * pitch_of(acc) + 4 * j, 4, bits_from(acc->type, sum, 0, false));
    }
  }
}

static void slice(model* m, const tile_slice_args* a) {
  const step_tile* t = &a->tile;
  if (!is_vector_operand(m, t)) return;
  const int64_t last_row = smaller(a->stop[0], rows_of(t));
  const int64_t last_column = smaller(a->stop[1], columns_of(t));
  if (!need(a->first[0] >= 0 && a->first[0] < last_row && a->first[1] >= 0 &&
                a->first[1] < last_column,
            TILE_SHAPE))
    return;
  m->result.out[0] = t->origin + index_in(t, a->first[0], a->first[1]);
  m->result.out[1] = last_row - a->first[0];
  m->result.out[2] = last_column - a->first[1];
  m->result.out[3] = t->mutexes;
}

static void element(model* m, const tile_element_args* a, bool writes) {
  const step_tile* t = &a->tile;
  if (!is_vector_operand(m, t) ||
      !need(within(a->offset, 0, elements_from_origin(t) - 1), BUFFER_OVERRUN))
    return;
  const int64_t size = size_of(t->type);
  m->mutexes |= (uint32_t)t->mutexes;
  const use* u = operand(m, t->address + (t->origin + a->offset) * size, writes, ASCREF_UB, 1);
  cover(m, 0, size, 1, 0);
  if (!commit(m, S)) return;
  if (writes)
    put_bits(data(m, u), size, a->value);
  else
    m->result.out[0] = (int64_t)get_bits(data(m, u), size);
}

void run_tile(model* m, const step* s) {
  switch (s->op) {
    case OP_TILE_GROUP: group(m, &s->tile_group); break;
    case OP_TILE_LOAD:
    case OP_TILE_STORE: load_or_store(m, s); break;
    case OP_TILE_MOVE: move(m, &s->tile_move.dst, &s->tile_move.src); break;
    case OP_TILE_MATMUL:
      matmul(m, &s->tile_matmul.acc, &s->tile_matmul.left, &s->tile_matmul.right);
      break;
    case OP_TILE_SLICE: slice(m, &s->tile_slice); break;
    case OP_TILE_GET:
    case OP_TILE_SET: element(m, &s->tile_element, s->op == OP_TILE_SET); break;
    case OP_TILE_COMPUTE: run_tile_compute(m, &s->tile_compute); break;
    case OP_TILE_DUMP: run_tile_dump(m, s); break;
    default: run_tile_sort(m, s);
  }
}
