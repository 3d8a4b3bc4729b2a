// The entry points of sync.h and launch.h.
#include "instr/sync/sync.h"
#include "abi/entry.h"
#include "host/launch.h"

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

ascref_status ascref_kernel_end(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) { end_kernel(c); });
}

ascref_status ascref_launch(ascref_core* core, const ascref_call* call, int64_t blocks,
                            ascref_kernel kernel, void* user) {
  ascref_status blocks_status = ASCREF_OK;
  const ascref_status status = run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    blocks_status = launch_blocks(c, blocks, kernel, user);
  });
  return status != ASCREF_OK ? status : blocks_status;
}

ascref_status ascref_block_barrier(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "SyncAll", [&](Call& c) { block_barrier(c); });
}
