/* The oracle: a slow model of a core that reads like the manual. It shares only the public names
 * with the library. */
#ifndef ASCREF_ORACLE_MODEL_H
#define ASCREF_ORACLE_MODEL_H

#include "step.h"

enum { MAX_NODES = 4096, MAX_BUFFERS = 1024, MAX_USES = 9, PIPES = 11, STATUS_SPACE = 6 };
enum { FLAG_IDS = 16 }; /* tile kernels have them all */

typedef struct {
  int64_t begin, end;
} piece;

/* The bytes that one call touches through one operand. */
typedef struct {
  int64_t address, room, short_rule;
  bool writes, safe;
  bool bypasses_cache, is_reference; /* as in tensor(i) = x */
  bool is_cached, is_automatic;      /* commit() works these out */
  int64_t atomic;                    /* 0, or the kind of atomics that commute with it */
  unsigned may_overlap;
  size_t first_piece, piece_count;
  int node;
} use;

/* A node of the happens-before graph. */
typedef struct {
  enum { WORK, HOLD, SIGNAL } kind; /* a HOLD delays its pipe; a SIGNAL follows its pipe's work */
  int pipe, mutex;
  bool in_order; /* V work that the hardware orders against other V work */
  uint64_t before[MAX_NODES / 64];
} node;

typedef struct {
  int64_t offset, size;
  bool gone, released, handed_out;
  int event; /* that its queue holds for it, or -1 */
  enum { IDLE, TAKEN, ENQUEUED } state;
  int64_t ticket;
} buffer;

typedef struct {
  ascref_chip chip;
  int64_t ub_bytes;
  const char* options;
  ascref_severity severities[RULE_LIMIT];
  uint8_t* memory[6];

  /* What a reset clears starts here. */
  int node_count, buffer_count;
  size_t piece_count, past_count;
  int flags[PIPES][PIPES][FLAG_IDS]; /* the node of the notify, plus 1 */
  int mutex_holders[32];             /* the pipe, plus 1 */
  bool cube_filled;
#define STATE(name, ...) \
  struct {               \
    __VA_ARGS__          \
  } name;
#include "steps/rows.def"

  /* The call in progress. */
  outcome result;
  ascref_dialect dialect;
  bool in_mrgsort2, reads_may_not_share;
  uint32_t mutexes;
  int use_count;
  use uses[MAX_USES];

  piece* pieces;
  size_t piece_room;
  use past[MAX_NODES * 4];
  node nodes[MAX_NODES];
  buffer buffers[MAX_BUFFERS];
} model;

/* It borrows the options, which are a core's and have commas between them. */
model* model_create(ascref_chip chip, int64_t ub_bytes, const char* options);
void model_destroy(model* m);
void model_reset(model* m);
outcome model_run(model* m, const step* s);

/* Null unless these bytes are all in one memory. */
uint8_t* model_bytes(model* m, int64_t address, int64_t size);

#endif
