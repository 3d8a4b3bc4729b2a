/* Arithmetic on one lane. Each step finds the exact result, and rounds it to the lane's type. */
#ifndef ASCREF_ORACLE_ARITHMETIC_H
#define ASCREF_ORACLE_ARITHMETIC_H

#include "lanes.h"

/* The inputs of one lane, as bits, and the modes that it is worked out under. */
typedef struct {
  int64_t type;
  uint64_t x, y, dst;
  int64_t dst_type, rounding;
  ascref_chip chip;
  bool saturates_floats, keeps_fp8_nan, saturates_integers, saturates_casts;
  uint64_t scale; /* DEQSCALE */
} lane;

/* With the modes of the core, and one type throughout. */
lane lane_of(const model* m, int64_t type, uint64_t x, uint64_t y);

/* The same modes, for a step of a longer calculation. */
static inline lane step_on(lane l, int64_t type, uint64_t x, uint64_t y) {
  l.type = l.dst_type = type;
  l.rounding = ASCREF_ROUND_EVEN;
  l.x = x;
  l.y = y;
  return l;
}

/* These know every real type. */
long double lane_value(int64_t type, uint64_t bits);
uint64_t lane_bits(lane l, long double value); /* of l.dst_type, by l.rounding */
uint64_t converted(lane l, int64_t to, int64_t from, uint64_t bits);
/* A half or a float, or its zero if it is subnormal. */
uint64_t flushed(int64_t type, uint64_t bits);

uint64_t sum(lane l);
uint64_t difference(lane l);
uint64_t product(lane l);
uint64_t quotient(lane l);
uint64_t maximum(lane l);
uint64_t minimum(lane l);
uint64_t exponential(lane l);

#endif
