/* What the files of the oracle share. */
#ifndef ASCREF_ORACLE_PARTS_H
#define ASCREF_ORACLE_PARTS_H

#include <stdlib.h>
#include <string.h>

#include "model.h"

enum { S = ASCREF_PIPE_S, V = ASCREF_PIPE_V, MTE2 = ASCREF_PIPE_MTE2, MTE3 = ASCREF_PIPE_MTE3 };

/* Rules. need() raises one unless its predicate holds, and returns the predicate. */
#define need(predicate, rule) require(m, predicate, ASCREF_RULE_##rule)
bool require(model* m, bool holds, ascref_rule rule);
static inline bool within(int64_t x, int64_t least, int64_t most) {
  return least <= x && x <= most;
}
static inline int64_t up_to(int64_t x, int64_t unit) { return (x + unit - 1) / unit * unit; }
static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline bool refused(const model* m) { return m->result.refused; }
/* A count, or 0 after bad-argument. */
static inline int64_t count_of(model* m, int64_t x, int64_t most) {
  return need(within(x, 0, most), BAD_ARGUMENT) ? x : 0;
}

void set_severity(model* m, int64_t rule, int64_t severity);

/* Whether the core was made with this option, such as "tile_ties=index". */
static inline bool has_option(const model* m, const char* option) {
  return strstr(m->options, option) != NULL;
}

/* Numbers */
int64_t size_of(int64_t type);
bool is_float(int64_t type);
uint64_t get_bits(const uint8_t* at, int64_t size);
void put_bits(uint8_t* at, int64_t size, uint64_t bits);
void put_unwritten(uint8_t* base, int64_t begin, int64_t end);
long double value_of(int64_t type, uint64_t bits);
long double to_whole(long double x, int64_t rounding);
uint64_t bits_from(int64_t type, long double value, int64_t rounding, bool saturate);
/* Above 0 if score a comes first, below 0 if b does. */
int compare_scores(int64_t type, uint64_t a, uint64_t b);

/* Where lane j of repeat r is; strides count blocks. */
static inline int64_t lane_at(int64_t size, int64_t r, int64_t j, int64_t block_stride,
                              int64_t repeat_stride) {
  return 32 * (r * repeat_stride + j / (32 / size) * block_stride) + j % (32 / size) * size;
}

/* Records: `stride` bytes each, with the score `offset` bytes in. */
typedef struct {
  int64_t type, stride, offset;
} layout;
layout layout_on(const model* m, int64_t type);
static inline layout pairs_of(int64_t type) { return (layout){type, 8, 0}; }
static inline layout packed(int64_t type) { return (layout){type, size_of(type), 0}; }
uint64_t score_at(layout l, const uint8_t* records, int64_t i);
typedef int (*comparison)(int64_t type, uint64_t a, uint64_t b);
/* The caller frees the positions. */
int64_t* insertion_sort(layout l, const uint8_t* records, int64_t count, comparison compare);
void sort_in_runs(layout l, uint8_t* records, int64_t count, int64_t run);
uint8_t* make_pairs(int64_t type, const uint8_t* scores, const uint8_t* indices, int64_t count);
/* Head by head. Cuts `lengths` to what was taken, and returns their sum. */
int64_t merge_queues(layout l, uint8_t* out, uint8_t* const queues[4], int64_t lengths[4],
                     bool suspend);
void check_queue(model* m, layout l, const uint8_t* records, int64_t count);
void check_scores(model* m, layout l, const uint8_t* records, int64_t count);
void check_ties(model* m, int64_t type, const uint8_t* records, int64_t count, int64_t run);
/* On pair records that an output of `count` leaves behind. */
void check_cut(model* m, int64_t type, const uint8_t* output, int64_t count, const uint8_t* left,
               int64_t left_count);
void check_top_ties(model* m, int64_t type, const uint8_t* scores, const uint8_t* indices,
                    int64_t count, int64_t k);
bool check_score_type(model* m, int64_t type);
int64_t check_repeat(model* m, int64_t repeat, int64_t least);
void set_status(model* m, const int64_t counts[4], bool suspended);
/* A full sort of more than one group merges, and so leaves no counts to read. */
void merge_groups(model* m, int64_t records);

/* Operands. cover() adds bytes to the latest one. */
use* operand(model* m, int64_t address, bool writes, ascref_space space, int64_t alignment);
void cover(model* m, int64_t offset, int64_t size, int64_t count, int64_t stride);
void uncover(model* m);
use* in(model* m, int64_t address, int64_t size);
use* out(model* m, int64_t address, int64_t size);
use* scratch(model* m, int64_t address, int64_t size);
void may_overlap(model* m, use* a, use* b);
uint8_t* data(model* m, const use* u); /* null unless it is safe */
bool shares_bytes(const model* m, const use* a, const use* b);
void touch_status(model* m, bool writes);

/* Ordering. commit() judges overlap and races, and says whether the call runs. */
bool commit(model* m, int pipe);
/* Only the checks of that. Returns the pipes for which the compiler would add a wait. */
unsigned check_uses(model* m, int pipe);
void order_pipes(model* m, int from, int to);
void order_everything(model* m);
void raise_flag(model* m, int from, int to, int64_t id);
void lower_flag(model* m, int from, int to, int64_t id);
bool check_flag(model* m, int64_t from, int64_t to, int64_t id);
bool is_pipe(int64_t pipe);
static inline int event_ids(const model* m) { return m->chip == ASCREF_CHIP_KIRIN ? 4 : 8; }

void lock_mutex(model* m, int pipe, int id, bool blocking);
void unlock_mutex(model* m, int pipe, int id, bool blocking);

/* The data cache. Ranges are offsets in global memory. */
void check_cache(model* m, const use* u);
void fill_cache(model* m, const use* u);
void hold_lines(model* m, int64_t begin, int64_t end);
void drop_lines(model* m, int64_t begin, int64_t end);
/* A call has changed global memory from `before`, and not through the cache. */
void check_changes(model* m, const uint8_t* before);

/* Each family runs its own steps, once the chip is known to have them. */
#define FAMILY(name, first) void run_##name(model* m, const step* s);
#include "steps/rows.def"

void run_merge(model* m, const step* s);
void run_put(model* m, const step* s);
void end_vector_function(model* m);

int64_t sort_scratch(int64_t flags, int64_t type, int64_t index_type, int64_t count);
int64_t topk_scratch(const model* m, int64_t flags, int64_t type, int64_t rows, int64_t inner);

#endif
