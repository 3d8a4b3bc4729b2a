/* Decodes a fuzzer's bytes into steps. Each is made legal first, with its data, and may then be
 * bent at one or two boundaries. */
#ifndef ASCREF_FUZZ_DECODER_H
#define ASCREF_FUZZ_DECODER_H

#include "parts.h"
#include "rig.h"
#include "targets.h"

typedef struct {
  const uint8_t* data;
  size_t size;
  uint64_t state;
  rig* rig;
  bool crowded;    /* operands are small and share a few places, so that calls collide */
  int bend_one_in; /* 0 for never */

  /* For the step in progress. */
  int64_t used[6], sizes[STEP_OPERANDS];
} decoder;

decoder decoder_for(const uint8_t* data, size_t size);

/* From 0 to count - 1. When the bytes run out, a generator that they seeded goes on. */
int64_t pick(decoder* d, int64_t count);
static inline bool one_in(decoder* d, int64_t count) { return pick(d, count) == count - 1; }
#define PICK_FROM(d, ...) \
  (((const int64_t[]){__VA_ARGS__})[pick(d, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))])

/* From 1 to `most`, leaning to boundaries, and so that items of `bytes` fit UB. */
int64_t pick_count(decoder* d, int64_t most, int64_t bytes);
int64_t pick_bits(decoder* d, int64_t type);
ascref_type pick_score_type(decoder* d);

/* Finds room for operand `i` of a step. */
int64_t place(decoder* d, step* s, int i, int64_t bytes, ascref_space space);
void put(decoder* d, int64_t address, int64_t type, int64_t count, int64_t stride, int64_t run);

/* Each fills in a step for its `op`, and stores the data that it reads. */
void decode_sort(decoder* d, step* s);
void decode_copy(decoder* d, step* s);
void decode_vector(decoder* d, step* s);
void decode_control(decoder* d, step* s);
void decode_tile(decoder* d, step* s);

/* Decodes and runs a launch whose operands are in host memory. It needs no rig. */
void run_hosted(decoder* d);

/* Decodes and runs one step. */
outcome run_decoded(decoder* d, step_op op);

/* An operation from `first` to `last` that the rig's chip has. */
step_op pick_op(decoder* d, step_op first, step_op last);

#endif
