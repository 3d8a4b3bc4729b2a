/* What the oracle's files on registers share. */
#ifndef ASCREF_ORACLE_REG_H
#define ASCREF_ORACLE_REG_H

#include "lanes.h"

static inline int64_t bytes_in(int64_t type) { return (bits_in(type) + 7) / 8; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

static inline bool bit_of(const reg_value* mask, int64_t i) {
  return mask->bytes[i / 8] >> i % 8 & 1;
}
static inline void put_bit(reg_value* mask, int64_t i, bool value) {
  mask->bytes[i / 8] = (uint8_t)((mask->bytes[i / 8] & ~(1 << i % 8)) | value << i % 8);
}

static inline bool strays(const reg_value* r, int64_t at, int64_t size) {
  return memchr(r->stray + at, true, size) != NULL;
}

static inline void use_lanes(model* m, const reg_value* r, int64_t at, int64_t size) {
  require(m, !strays(r, at, size),
          r->overtook ? ASCREF_RULE_MISSING_MEM_BAR : ASCREF_RULE_STRAY_LANES);
}

/* A copy of a register. A null one has every bit set, as a mask that selects everything. */
reg_value value_in(const model* m, int64_t number);

/* Whether the operation exists with these types and this mode. It sets `*dst_type`. */
bool registers_take(int64_t type, const reg_op_args* a, int64_t* dst_type);

void compute_on_registers(model* m, int64_t type, const reg_op_args* a);

/* Whether the layout exists in that direction, with these sizes. */
bool layout_takes(int64_t size, const reg_move_args* a, bool stores);

void move_register(model* m, int64_t size, const reg_move_args* a, bool stores);

#endif
