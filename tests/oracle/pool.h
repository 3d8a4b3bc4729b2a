/* What the oracle's pool and its queues share. */
#ifndef ASCREF_ORACLE_POOL_H
#define ASCREF_ORACLE_POOL_H

#include "parts.h"

enum { EVERY_SUBPOOL = -1, FIRST_RESERVED_MUTEX = 28 };

static inline bool has_mutexes(const model* m) { return m->chip == ASCREF_CHIP_950; }
static inline buffer_notes* notes_on(model* m, const buffer* b) {
  return &m->framework.on[b - m->buffers];
}

/* What asc_init, InitSocState and a new TPipe do to the modes of the other families. */
void restore_modes(model* m);

bool check_position(model* m, int64_t position);
bool check_ends(model* m, int64_t source, int64_t destination);
void hand_out(model* m, buffer* b);

/* The lowest id from `first` on that no queue and no AllocEventID holds, or -1. */
int unheld_id(model* m, pipe_pair along, int first);

/* The pipes that a queue with these ends orders. */
pipe_pair route_between(int64_t source, int64_t destination);

/* Makes a new queue of the latest buffers. Those of depth 0 have their ids in `chosen`. */
bool choose_ids(model* m, const queue* q, uint64_t* mutexes, buffer_notes chosen[64]);
void add_queue(model* m, queue q, const buffer_notes chosen[64]);

void wait_for_freed(model* m, const queue* q);
void check_none_enqueued(model* m, int64_t subpool);
void end_queues(model* m, int64_t subpool);
void use_queue(model* m, const step* s);

#endif
