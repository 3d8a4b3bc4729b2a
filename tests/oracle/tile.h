/* Tiles in the oracle. */
#ifndef ASCREF_ORACLE_TILE_H
#define ASCREF_ORACLE_TILE_H

#include "parts.h"

static inline int64_t rows_of(const step_tile* t) {
  return t->valid_rows > 0 ? t->valid_rows : t->rows;
}
static inline int64_t columns_of(const step_tile* t) {
  return t->valid_columns > 0 ? t->valid_columns : t->columns;
}
static inline int64_t pitch_of(const step_tile* t) { return t->columns * size_of(t->type); }

bool is_operand(model* m, const step_tile* t);
uint8_t* use_tile(model* m, const step_tile* t, bool writes, int64_t rows, int64_t columns);
void run_tile_sort(model* m, const step* s);

#endif
