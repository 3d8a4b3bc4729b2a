/* Ordering between pipes. The conventions of base.h apply; see docs/synchronisation.md. */
#ifndef ASCREF_SYNC_H
#define ASCREF_SYNC_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** Later work on `pipe` waits for earlier work on it. ASCREF_PIPE_ALL orders everything;
 *  ASCREF_PIPE_S is refused. */
ASCREF_API ascref_status ascref_pipe_barrier(ascref_core* core, const ascref_call* call,
                                             ascref_pipe pipe);

/** Raises the flag (from, to, id) once earlier work on `from` is done. Ids are 0 to 7, and 0 to 3
 *  on kirin. */
ASCREF_API ascref_status ascref_pipe_notify(ascref_core* core, const ascref_call* call,
                                            ascref_pipe from, ascref_pipe to, int64_t id);

/** Holds `to` until that flag is raised, then lowers it. It never blocks the host. */
ASCREF_API ascref_status ascref_pipe_wait(ascref_core* core, const ascref_call* call,
                                          ascref_pipe from, ascref_pipe to, int64_t id);

/** asc_sync_mte2(id), asc_sync_mte3(id) or asc_sync_vec(id), as `from` is MTE2, MTE3 or V. */
ASCREF_API ascref_status ascref_pipe_broadcast(ascref_core* core, const ascref_call* call,
                                               ascref_pipe from, int64_t id);

enum ASCREF_TYPED(int64_t) { ASCREF_LOCK_BLOCK = 0, ASCREF_LOCK_NON_BLOCK = 1 };

/** Holds `pipe` until other pipes' earlier unlocks of `id` (0 to 31) have run. 950 only. */
ASCREF_API ascref_status ascref_mutex_lock(ascref_core* core, const ascref_call* call,
                                           ascref_pipe pipe, int64_t id, int64_t mode);

/** Releases `id` once earlier work on `pipe` is done. The pipe and mode are the lock's. */
ASCREF_API ascref_status ascref_mutex_unlock(ascref_core* core, const ascref_call* call,
                                             ascref_pipe pipe, int64_t id, int64_t mode);

/** The vendor's mem_dsb_t. */
enum ASCREF_TYPED(int64_t) {
  ASCREF_DSB_ALL = 0,
  ASCREF_DSB_GM = 1,
  ASCREF_DSB_UB = 2,
  ASCREF_DSB_SEQ = 3
};

/** DataSyncBarrier: every later call waits for the scalar accesses so far. 950 and a2 only. */
ASCREF_API ascref_status ascref_data_barrier(ascref_core* core, const ascref_call* call,
                                             int64_t memory);

ASCREF_END_DECLS

#endif
