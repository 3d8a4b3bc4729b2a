/* The oracle for several blocks: a list of every access to a little global memory, and for each
 * pipe of each block the set of those that it knows to be done. Every access is of whole 4-byte
 * words. */
#ifndef ASCREF_ORACLE_DEVICE_H
#define ASCREF_ORACLE_DEVICE_H

#include "step.h"

enum { DEVICE_BLOCKS = 4, DEVICE_WORDS = 64, LINE_WORDS = 16, MOST_EVENTS = 1024 };

typedef enum { ON_S, ON_MTE2, ON_MTE3, DEVICE_PIPES } device_pipe;
typedef enum { BY_COPY, BY_CACHE, PAST_CACHE } device_path;

typedef struct {
  int block;
  device_path path;
  bool writes;
  ascref_atomic atomic;
  int first, count; /* of words */
  uint32_t value;
} event;

typedef struct {
  bool has[MOST_EVENTS];
} event_set;

typedef struct {
  event_set done_before[DEVICE_PIPES];
  bool held[DEVICE_WORDS], dirty[DEVICE_WORDS], stale[DEVICE_WORDS];
} block_model;

typedef struct {
  uint32_t memory[DEVICE_WORDS];
  bool unwritten[DEVICE_WORDS];
  block_model blocks[DEVICE_BLOCKS];
  int event_count;
  int first_of_phase; /* the first event since all blocks last met */
  event events[MOST_EVENTS];
  event_set vouched[MOST_EVENTS]; /* by a store past the cache */
} device_model;

void device_start(device_model* m, bool unwritten);

/* Makes the access, and returns the rules that it breaks. */
rule_set device_access(device_model* m, event e);

/* Writes back and drops these words' lines. */
void device_clean(device_model* m, int block, int first, int count);
void device_end_block(device_model* m, int block);

/* Adds to `told` what a signal on that pipe vouches for. */
void device_signal(const device_model* m, int block, device_pipe pipe, event_set* told);
/* A wait on pipe S holds every pipe. */
void device_learn(device_model* m, int block, device_pipe pipe, const event_set* told);
void device_drain(device_model* m, int block);

#endif
