/* A slow model of one block of SIMT threads. A warp runs a program in lockstep, under a mask, and
 * each thread keeps the set of all the accesses that it is ordered after. */
#ifndef ASCREF_ORACLE_THREAD_BLOCK_H
#define ASCREF_ORACLE_THREAD_BLOCK_H

#include <ascref/ascref.h>

enum {
  MOST_THREADS = 70,
  MOST_STATEMENTS = 24,
  MOST_MEETINGS = 1024,
  MOST_MEETINGS_OF_ONE = 256,
  MOST_THREAD_ACCESSES = 1024
};

typedef enum {
  PLAIN_LOAD,
  PLAIN_STORE,
  VOLATILE_LOAD,
  VOLATILE_STORE,
  ATOMIC_UPDATE,
  WARP_EXCHANGE,
  THREAD_FENCE,
  THREAD_BARRIER, /* only outside every branch and loop */
  THREAD_RETURN,
  THREAD_BRANCH,
  THREAD_LOOP
} statement_kind;

/* Its line is its position, from 1. */
typedef struct {
  statement_kind kind;
  int end;                     /* the position after its body */
  uint8_t times[MOST_THREADS]; /* that each thread makes it, or goes round it */
  int operation;               /* an ascref_warp_op or an ascref_atomic */
  ascref_type type;
  int lane, width;
  int offset, stride, size; /* in bytes; a thread's offset grows with its number */
  uint32_t value, expected;
} statement;

typedef struct {
  int threads, count;
  statement statements[MOST_STATEMENTS];
} thread_program;

typedef struct {
  uint64_t words[MOST_THREAD_ACCESSES / 64];
} access_set;

/* What the manual promises is `sure`. The library may also take `perhaps` for ordered. */
typedef struct {
  access_set sure, perhaps;
} knowledge;

typedef struct {
  int thread, line, phase;
  int offset, size;
  unsigned changed; /* a bit for each of its bytes */
  bool stores, is_flag, is_atomic, follows_fence;
  knowledge before, fenced;
} thread_access;

typedef struct {
  /* By the program alone */
  uint32_t values[MOST_THREADS];
  int meetings_of[MOST_THREADS][MOST_MEETINGS_OF_ONE], meeting_counts[MOST_THREADS];
  int meeting_count;
  uint32_t divergent_lines;
  bool has_warp_order;

  /* By the order in which the threads have run */
  knowledge known[MOST_THREADS], fenced[MOST_THREADS], met[MOST_MEETINGS];
  bool has_fenced[MOST_THREADS];
  int meetings_done[MOST_THREADS], phases[MOST_THREADS];
  int access_count;
  thread_access accesses[MOST_THREAD_ACCESSES];
} thread_model;

uint32_t first_value(int thread);
/* What a thread holds after an exchange gave it `result`. */
uint32_t next_value(uint32_t value, uint32_t result);
/* What it brings to one. */
uint32_t offered_value(const statement* s, uint32_t value);
uint32_t atomic_value(const statement* s, uint32_t old);

/* Works out each thread's last value, and who meets whom. */
void threads_start(thread_model* m, const thread_program* program);

/* Around an exchange, a fence or a barrier. */
void thread_arrives(thread_model* m, int thread);
void thread_leaves(thread_model* m, int thread, statement_kind kind);
void thread_accesses(thread_model* m, thread_access access);

/* Whether a report of these two lines would be true. */
bool lines_may_race(const thread_model* m, int earlier, int later);
/* A bit for each line that some report must name. */
uint32_t lines_that_race(const thread_model* m);

#endif
