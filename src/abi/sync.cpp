// The entry points of sync.h.
#include "instr/sync/sync.h"
#include "abi/entry.h"

using namespace ascref;

ascref_status ascref_pipe_barrier(ascref_core* core, const ascref_call* call, ascref_pipe pipe) {
  return run_call(core, call, Api::kAny, "asc_sync_pipe", [&](Call& c) { pipe_barrier(c, pipe); });
}

ascref_status ascref_pipe_notify(ascref_core* core, const ascref_call* call, ascref_pipe from,
                                 ascref_pipe to, int64_t id) {
  return run_call(core, call, Api::kAny, "asc_sync_notify",
                  [&](Call& c) { pipe_notify(c, from, to, id); });
}

ascref_status ascref_pipe_wait(ascref_core* core, const ascref_call* call, ascref_pipe from,
                               ascref_pipe to, int64_t id) {
  return run_call(core, call, Api::kAny, "asc_sync_wait",
                  [&](Call& c) { pipe_wait(c, from, to, id); });
}

ascref_status ascref_pipe_broadcast(ascref_core* core, const ascref_call* call, ascref_pipe from,
                                    int64_t id) {
  return run_call(core, call, Api::kC, __func__, [&](Call& c) { pipe_broadcast(c, from, id); });
}

ascref_status ascref_mutex_lock(ascref_core* core, const ascref_call* call, ascref_pipe pipe,
                                int64_t id, int64_t mode) {
  return run_call(core, call, Api::kAny, "asc_lock",
                  [&](Call& c) { mutex_lock(c, pipe, id, mode); });
}

ascref_status ascref_mutex_unlock(ascref_core* core, const ascref_call* call, ascref_pipe pipe,
                                  int64_t id, int64_t mode) {
  return run_call(core, call, Api::kAny, "asc_unlock",
                  [&](Call& c) { mutex_unlock(c, pipe, id, mode); });
}

ascref_status ascref_data_barrier(ascref_core* core, const ascref_call* call, int64_t memory) {
  return run_call(core, call, Api::kAny, "asc_sync_data_barrier",
                  [&](Call& c) { data_barrier(c, memory); });
}
