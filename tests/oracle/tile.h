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
static inline int64_t elements_from_origin(const step_tile* t) {
  return t->rows * t->columns - t->origin;
}

/* Adds a printed element to a dump's count and hash. A NaN counts without its sign. */
static inline void hash_printed(int64_t out[2], const char* text, size_t length) {
  ++out[0];
  for (size_t i = strncmp(text, "-nan", 4) == 0; i < length; ++i)
    out[1] = (out[1] * 131 + text[i]) % 1000000007;
}

/* What an opcode takes in a form, in the words of lanes.h; null if there is no such operation. */
const char* tile_types(int64_t opcode, int64_t form);

bool is_tile(model* m, const step_tile* t);
bool is_operand(model* m, const step_tile* t);
bool is_vector_operand(model* m, const step_tile* t);
void end_with_tile(use* u, const step_tile* t);
/* Adds the tile as an operand, with no bytes yet. */
use* tile_operand(model* m, const step_tile* t, bool writes);
uint8_t* use_tile(model* m, const step_tile* t, bool writes, int64_t rows, int64_t columns);
void run_tile_compute(model* m, const tile_compute_args* a);
void run_tile_dump(model* m, const step* s);
void run_tile_sort(model* m, const step* s);

#endif
