/* Arithmetic on tiles, an element at a time. */
#include "elementwise.h"
#include "tile.h"

/* clang-format off */
#define FLOATS "f16 f32 "
#define WORDS "s16 u16 s32 u32 "
#define BYTES "s8 u8 "
#define LONGS "s64 u64 "
#define NO_LONGS BYTES WORDS FLOATS "bf16 "
#define NO_BYTES WORDS LONGS FLOATS "bf16 "
#define ALL NO_LONGS LONGS

static const char* const forms[ASCREF_VECTOR_OPCODE_LIMIT][5] = {
  [ASCREF_VECTOR_FILL]        = {ALL},
  [ASCREF_VECTOR_ARANGE]      = {WORDS},
  [ASCREF_VECTOR_GATHER_MASK] = {NO_LONGS "f32>u32"},
  [ASCREF_VECTOR_ADD]         = {ALL, NULL, NULL, "s16 s32 " LONGS FLOATS, ALL},
  [ASCREF_VECTOR_SUB]         = {ALL, NO_LONGS, NO_LONGS},
  [ASCREF_VECTOR_MUL]         = {NO_BYTES, NO_LONGS, NO_LONGS},
  [ASCREF_VECTOR_DIV]         = {WORDS LONGS FLOATS, NO_LONGS, NO_LONGS},
  [ASCREF_VECTOR_MAX]         = {ALL, NO_LONGS, NO_LONGS, BYTES WORDS FLOATS, ALL},
  [ASCREF_VECTOR_MIN]         = {ALL, NO_LONGS, NO_LONGS, BYTES WORDS FLOATS, ALL},
  [ASCREF_VECTOR_AND]         = {BYTES WORDS},
  [ASCREF_VECTOR_SHIFT_LEFT]  = {BYTES WORDS LONGS},
  [ASCREF_VECTOR_SHIFT_RIGHT] = {BYTES WORDS LONGS},
  [ASCREF_VECTOR_ADD_SCALAR]  = {ALL},
  [ASCREF_VECTOR_SUB_SCALAR]  = {ALL},
  [ASCREF_VECTOR_MUL_SCALAR]  = {NO_BYTES},
  [ASCREF_VECTOR_DIV_SCALAR]  = {WORDS LONGS FLOATS},
  [ASCREF_VECTOR_MAX_SCALAR]  = {ALL},
  [ASCREF_VECTOR_MIN_SCALAR]  = {ALL},
  [ASCREF_VECTOR_AND_SCALAR]  = {BYTES WORDS},
  [ASCREF_VECTOR_ABS]         = {"s8 s16 s32 " FLOATS},
  [ASCREF_VECTOR_NEG]         = {NO_BYTES},
  [ASCREF_VECTOR_RELU]        = {"s32 " FLOATS},
  [ASCREF_VECTOR_EXP]         = {FLOATS},
  [ASCREF_VECTOR_LN]          = {FLOATS},
  [ASCREF_VECTOR_RECIPROCAL]  = {FLOATS},
  [ASCREF_VECTOR_SQRT]        = {FLOATS},
  [ASCREF_VECTOR_AXPY]        = {FLOATS "f16>f32"},
  [ASCREF_VECTOR_CAST]        = {
    "f32 f32>f16 f32>bf16 f32>s16 f32>s32 f32>s64 f16>f32 f16>bf16 f16>s8 f16>u8 f16>s16 f16>s32 "
    "bf16>f32 bf16>f16 bf16>s32 s8>f16 s8>s16 s8>s32 u8>f16 u8>u16 u8>u32 s16>f32 s16>f16 s16>u8 "
    "s16>s32 s16>u32 u16>u8 u16>u32 s32>f32 s32>f16 s32>u8 s32>s16 s32>u16 s32>s64 u32>u8 u32>s16 "
    "u32>u16 s64>f32 s64>s32"},
};
/* clang-format on */

const char* tile_types(int64_t opcode, int64_t form) {
  return within(opcode, 0, ASCREF_VECTOR_OPCODE_LIMIT - 1) && within(form, 0, 4)
             ? forms[opcode][form]
             : NULL;
}

typedef struct {
  const step_tile* tile;
  use* use;
} part;

/* The operation takes so much of the tile, whatever its valid shape. */
static part take(model* m, const step_tile* t, bool writes, int64_t rows, int64_t columns) {
  if (!need(rows <= t->rows && columns <= t->columns, TILE_SHAPE)) return (part){t, NULL};
  need(rows <= rows_of(t) && columns <= columns_of(t), TOLERATED_LIMIT);
  use_tile(m, t, writes, rows, columns);
  return (part){t, &m->uses[m->use_count - 1]};
}

static int64_t start_of(const step_tile* t) { return t->address + t->origin * size_of(t->type); }

static uint8_t* element_at(model* m, part p, int64_t row, int64_t column) {
  return data(m, p.use) + row * pitch_of(p.tile) + column * size_of(p.tile->type);
}

static uint64_t get_element(model* m, part p, int64_t row, int64_t column) {
  return get_bits(element_at(m, p, row, column), size_of(p.tile->type));
}

static void put_element(model* m, part p, int64_t row, int64_t column, uint64_t bits) {
  put_bits(element_at(m, p, row, column), size_of(p.tile->type), bits);
}

static uint64_t cast_element(lane l, int64_t rounding) {
  const bool to_half = l.type == ASCREF_F32 && l.dst_type == ASCREF_F16;
  const bool is_default =
      rounding == ASCREF_ROUND_NONE || (rounding == ASCREF_ROUND_ODD && !to_half);
  l.rounding = !is_default            ? rounding
               : is_float(l.dst_type) ? ASCREF_ROUND_EVEN
                                      : ASCREF_ROUND_TO_ZERO;
  l.saturates_casts =
      !list_has("f16>s8 f16>u8 f16>s16 f32>s16 s32>s16 s64>s32", l.type, l.dst_type, 0);
  l.saturates_floats |= list_has("f16>bf16 bf16>f16", l.type, l.dst_type, 0);
  if (l.type == l.dst_type) return line_of(ASCREF_VECTOR_TRUNCATE)->function(l);
  return converted(l, l.dst_type, l.type, l.x);
}

static uint64_t compute_element(const tile_compute_args* a, lane l) {
  const line* op = line_of((ascref_vector_opcode)a->opcode);
  if (a->opcode == ASCREF_VECTOR_CAST) return cast_element(l, a->rounding);
  if (!(op->traits & FLUSHES) || !within(l.type, ASCREF_F32, ASCREF_F16)) return op->function(l);
  l.x = flushed(l.type, l.x);
  l.y = flushed(l.type, l.y);
  return flushed(l.type, op->function(l));
}

static part take_source(model* m, const step_tile* t, part dst) {
  const step_tile* out = dst.tile;
  const part p = take(m, t, false, rows_of(out), columns_of(out));
  if (start_of(t) == start_of(out) && size_of(out->type) <= size_of(t->type) &&
      pitch_of(out) <= pitch_of(t))
    may_overlap(m, dst.use, p.use);
  return p;
}

static void map(model* m, const tile_compute_args* a, inputs kind, int64_t type) {
  const int64_t rows = rows_of(&a->dst);
  const int64_t columns = columns_of(&a->dst);
  const bool by_row = a->form == ASCREF_TILE_EXPAND_ROWS;
  const bool by_column = a->form == ASCREF_TILE_EXPAND_COLUMNS;
  const part dst = take(m, &a->dst, true, rows, columns);
  const part x = kind != SCALAR ? take_source(m, &a->src0, dst) : dst;
  part y = x;
  if (by_column) y = take(m, &a->src1, false, 1, columns);
  if (by_row && need(a->src1.columns == 1, TILE_SHAPE)) y = take(m, &a->src1, false, rows, 1);
  if (kind == TWO_SOURCES && a->form == ASCREF_TILE_EACH) y = take_source(m, &a->src1, dst);
  if (refused(m) || !commit(m, V)) return;
  for (int64_t i = 0; i < rows; ++i) {
    for (int64_t j = 0; j < columns; ++j) {
      lane l = lane_of(m, type, kind == SCALAR ? (uint64_t)a->scalar : get_element(m, x, i, j),
                       kind == TWO_SOURCES ? get_element(m, y, by_column ? 0 : i, by_row ? 0 : j)
                                           : (uint64_t)a->scalar);
      l.dst = get_element(m, dst, i, j);
      l.dst_type = a->dst.type;
      put_element(m, dst, i, j, compute_element(a, l));
    }
  }
}

static uint64_t combine(model* m, const tile_compute_args* a, uint64_t x, uint64_t y) {
  return compute_element(a, lane_of(m, a->src0.type, x, y));
}

/* What stands past the end of a row: zero, or for an extreme any element of it. */
static uint64_t padding(model* m, const tile_compute_args* a, part src, int64_t row) {
  return a->opcode == ASCREF_VECTOR_ADD ? 0 : get_element(m, src, row, 0);
}

/* Of `count` elements from `first` of a row: neighbours, then neighbouring results, and so on. */
static uint64_t tree(model* m, const tile_compute_args* a, part src, int64_t row, int64_t first,
                     int64_t count) {
  uint64_t values[256] = {0};
  for (int64_t j = 0; j < count; ++j)
    values[j] = first + j < columns_of(src.tile) ? get_element(m, src, row, first + j)
                                                 : padding(m, a, src, row);
  for (int64_t gap = 1; gap < count; gap *= 2) {
    for (int64_t j = 0; j < count; j += 2 * gap)
      values[j] = combine(m, a, values[j], values[j + gap]);
  }
  return values[0];
}

static void reduce(model* m, const tile_compute_args* a) {
  const int64_t rows = rows_of(&a->src0);
  const int64_t columns = columns_of(&a->src0);
  const int64_t width = 256 / size_of(a->src0.type);
  const bool by_row = a->form == ASCREF_TILE_REDUCE_ROWS;
  m->mutexes |= (uint32_t)a->src1.mutexes;
  const part dst = take(m, &a->dst, true, by_row ? rows : 1, by_row ? 1 : columns);
  const part src = take(m, &a->src0, false, rows, columns);
  if (refused(m) || !commit(m, V)) return;
  for (int64_t i = 0; by_row && i < rows; ++i) {
    uint64_t total = padding(m, a, src, i);
    for (int64_t j = 0; j < columns; j += width)
      total = combine(m, a, total, tree(m, a, src, i, j, width));
    put_element(m, dst, i, 0, total);
  }
  for (int64_t j = 0; !by_row && j < columns; ++j) {
    uint64_t total = get_element(m, src, 0, j);
    for (int64_t i = 2; i < rows; i += 2)
      total = combine(m, a, total,
                      combine(m, a, get_element(m, src, i - 1, j), get_element(m, src, i, j)));
    if (rows % 2 == 0) total = combine(m, a, total, get_element(m, src, rows - 1, j));
    put_element(m, dst, 0, j, total);
  }
}

static void fill_index(model* m, const tile_compute_args* a) {
  const step_tile* t = &a->dst;
  if (!is_vector_operand(m, t) ||
      !need(list_has(WORDS, t->type, t->type, 0) && t->rows == 1, TILE_SHAPE))
    return;
  const part dst = take(m, t, true, 1, columns_of(t));
  if (!commit(m, V)) return;
  for (int64_t j = 0; j < columns_of(t); ++j) put_element(m, dst, 0, j, (uint64_t)a->scalar + j);
}

static void gather_mask(model* m, const tile_compute_args* a) {
  static const char* const patterns[] = {"1010", "0101", "1000", "0100", "0010", "0001", "1111"};
  is_vector_operand(m, &a->dst);
  is_vector_operand(m, &a->src0);
  const int64_t size = size_of(a->src0.type);
  if (!need(within(a->scalar, 1, 7), BAD_ARGUMENT) || refused(m) ||
      !need(size_of(a->dst.type) == size, TILE_SHAPE) || !need(size != 8, UNSUPPORTED))
    return;
  const char* pattern = patterns[a->scalar - 1];
  const int64_t rows = rows_of(&a->src0);
  int64_t kept = 0;
  for (int64_t j = 0; j < columns_of(&a->src0); ++j) kept += pattern[j % 4] == '1';
  if (kept == 0) return;
  need(rows == 1 || kept == a->dst.columns, TOLERATED_LIMIT);
  const part dst = {&a->dst, tile_operand(m, &a->dst, true)};
  end_with_tile(dst.use, &a->dst);
  cover(m, 0, rows * kept * size, 1, 0);
  const part src = take(m, &a->src0, false, rows, columns_of(&a->src0));
  if (start_of(&a->src0) == start_of(&a->dst)) may_overlap(m, dst.use, src.use);
  if (!commit(m, V)) return;
  for (int64_t i = 0, packed = 0; i < rows; ++i) {
    for (int64_t j = 0; j < columns_of(&a->src0); ++j) {
      if (pattern[j % 4] == '1') put_element(m, dst, 0, packed++, get_element(m, src, i, j));
    }
  }
}

static void arithmetic(model* m, const tile_compute_args* a, const char* types) {
  const inputs kind = line_of((ascref_vector_opcode)a->opcode)->inputs;
  if (kind == SCALAR && (!is_tile(m, &a->dst) || !need(a->dst.space != ASCREF_L1, UNSUPPORTED)))
    return;
  is_vector_operand(m, &a->dst);
  if (kind != SCALAR) is_vector_operand(m, &a->src0);
  if (kind == TWO_SOURCES) is_vector_operand(m, &a->src1);
  const int64_t type = kind == SCALAR ? a->dst.type : a->src0.type;
  const bool reduces = a->form >= ASCREF_TILE_REDUCE_ROWS;
  if (refused(m) || !need(list_has(types, type, a->dst.type, 0) &&
                              (kind != TWO_SOURCES || reduces || a->src1.type == type),
                          TILE_SHAPE))
    return;
  need(a->opcode != ASCREF_VECTOR_CAST || a->rounding != ASCREF_ROUND_ODD ||
           (type == ASCREF_F32 && a->dst.type == ASCREF_F16),
       TOLERATED_LIMIT);
  if (reduces)
    reduce(m, a);
  else
    map(m, a, kind, type);
}

void run_tile_compute(model* m, const tile_compute_args* a) {
  const char* types = tile_types(a->opcode, a->form);
  if (!need(types != NULL && within(a->rounding, 0, ASCREF_ROUND_ODD), BAD_ARGUMENT)) return;
  switch (a->opcode) {
    case ASCREF_VECTOR_ARANGE: fill_index(m, a); break;
    case ASCREF_VECTOR_GATHER_MASK: gather_mask(m, a); break;
    default: arithmetic(m, a, types);
  }
}
