/* What the files of the copies share. */
#ifndef ASCREF_ORACLE_COPY_H
#define ASCREF_ORACLE_COPY_H

#include "lanes.h"

#define BELOW_BIT(n) (((int64_t)1 << (n)) - 1)

/* Copies move any type, and one of 4 bits as the byte that two share. */
static inline int64_t bytes_in(int64_t type) { return up_to(bits_in(type), 8) / 8; }

typedef struct {
  int64_t dst, src, direction;
} route;

/* Pieces of `size` bytes at the offsets that nested loops visit, the innermost first. */
typedef struct {
  int64_t size, begin;
  int depth;
  int64_t counts[8], strides[8];
} side;

/* It stops at a size that nothing can hold. */
int64_t times(int64_t a, int64_t b);
void add_loop(side* s, int64_t count, int64_t stride);
int64_t piece_count(const side* s);
int64_t piece_offset(const side* s, int64_t i);
bool starts_on(const side* s, int64_t unit);

/* Judges both sides, and says whether the copy runs. */
bool commit_copy(model* m, route r, side to, side from);

/* What a copy into UB puts around each row. */
typedef struct {
  int64_t left, right, element;
  bool is_constant, sets_value;
  uint32_t value;
} padding;

/* Each piece of `to` is a row, and takes the next `in_row` pieces of `from`. */
void transfer(model* m, route r, side to, side from, int64_t in_row, padding pad);
void put_pad_value(pad_value value, int64_t element, uint8_t* at, int64_t size);

/* A count whose range starts at 1, and for which a device tolerates 0. */
int64_t burst_count(model* m, int64_t x, int64_t most);
void check_cache_mode(model* m, int64_t direction, int64_t mode);
bool check_pad_type(model* m, int64_t type, int64_t most_bytes);

static inline int64_t atomic_kind(const model* m) {
  return !m->copy.is_atomic ? 0 : m->copy.operation != 0 ? m->copy.operation : ASCREF_ATOMIC_ADD;
}
bool is_looping(const model* m, int64_t direction);

/* What the atomic mode makes of the element in global memory and that from UB. */
uint64_t combined(const model* m, uint64_t old, uint64_t given);

void run_copy_shape(model* m, const step* s);
void run_atomic(model* m, const step* s);

#endif
