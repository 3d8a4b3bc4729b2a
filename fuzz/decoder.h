/* Decodes a fuzzer's bytes into steps. A family's decoder makes a legal step, with its data, from
 * the draws below. It calls no other decoder, and leaves bending to bend.c. */
#ifndef ASCREF_FUZZ_DECODER_H
#define ASCREF_FUZZ_DECODER_H

#include "parts.h"
#include "rig.h"
#include "targets.h"

enum { MAX_PLACED = 16 };

typedef struct {
  const uint8_t *data, *opcodes;
  size_t size, opcode_count;
  uint64_t state;
  rig* rig;
  bool crowded;    /* operands are small and share a few places, so that calls collide */
  int bend_one_in; /* 0 for never */

  /* For the step in progress. */
  int64_t used[6];
  int placed_count;
  struct {
    const int64_t* field;
    int64_t bytes;
  } placed[MAX_PLACED];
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
ascref_type pick_lane_type(decoder* d);
int64_t pick_pipe(decoder* d);

/* Finds room for an operand, and writes where to the step's field. */
int64_t place(decoder* d, address_t* field, int64_t bytes, ascref_space space);
/* Stores test data, in sorted runs unless `run` is 0. A stride of 0 packs it. */
void put(decoder* d, int64_t address, int64_t type, int64_t count, int64_t stride, int64_t run);
/* Both, for an unsorted source in UB. */
void place_data(decoder* d, address_t* field, int64_t type, int64_t count, int64_t stride);

/* Each fills in a step for its `op`, and stores the data that it reads. */
#define FAMILY(name, first) void decode_##name(decoder* d, step* s);
#include "steps/rows.def"

#endif
