/* Makes the calls of the ABI for barriers, flags and mutexes. */
#include "drive.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): every driver has this signature */
ascref_status drive_sync(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  (void)out;
  switch (s->op) {
    case OP_KERNEL_END: return ascref_kernel_end(on->core, call);
    case OP_BARRIER: return ascref_pipe_barrier(on->core, call, (ascref_pipe)s->barrier.pipe);
    case OP_NOTIFY:
      return ascref_pipe_notify(on->core, call, (ascref_pipe)s->flag.from, (ascref_pipe)s->flag.to,
                                s->flag.id);
    case OP_WAIT:
      return ascref_pipe_wait(on->core, call, (ascref_pipe)s->flag.from, (ascref_pipe)s->flag.to,
                              s->flag.id);
    case OP_BROADCAST:
      return ascref_pipe_broadcast(on->core, call, (ascref_pipe)s->broadcast.from, s->broadcast.id);
    case OP_LOCK:
      return ascref_mutex_lock(on->core, call, (ascref_pipe)s->mutex.pipe, s->mutex.id,
                               s->mutex.mode);
    case OP_UNLOCK:
      return ascref_mutex_unlock(on->core, call, (ascref_pipe)s->mutex.pipe, s->mutex.id,
                                 s->mutex.mode);
    default: abort();
  }
}
