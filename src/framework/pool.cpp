// The life of a TPipe. Only its end is a barrier.
#include "framework/pool.h"
#include "check/data_cache.h"
#include "core/locks.h"
#include "framework/local_arrays.h"
#include "framework/queue.h"
#include "instr/sync/sync.h"
#include "instr/system/system.h"

namespace ascref {
namespace {

// Whatever can fail comes first.
void release_everything(Call& call) {
  report_enqueued(call);
  release_dynamic_memory(call.core);
  for (Pool::Queue& queue : call.core.pool.queues) retire_queue(call, queue);
  call.core.pool.clear();
}

void start_afresh(Call& call) {
  release_everything(call);
  init_core(call);
  call.core.pool.used_bytes = start_dynamic_memory(call.core);
}

}  // namespace

bool judge_pool_is_open(Call& call) {
  if (!call.core.pool.is_open) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "there is no live TPipe")
        .help("declare one that outlives this call, or call Init after Destroy");
  }
  return call.core.pool.is_open;
}

void open_pool(Call& call, void* owner) {
  Pool& pool = call.core.pool;
  if (pool.is_open) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "another TPipe is live, and a core may have only one")
        .detail("both hand out the same UB and event ids, so the buffers of the other are released")
        .help("pass a pointer to the first, call GetTPipePtr(), or Destroy the first");
    if (call.refused()) return;
  }
  start_afresh(call);
  pool.is_open = true;
  pool.owner = owner;
}

// Where queues have mutexes there are no flags to wait for, and the vendor's Reset does these.
void reset_pool(Call& call) {
  constexpr size_t kResetMutex = 0;
  if (!judge_pool_is_open(call)) return;
  if (call.chip().has_mutexes) judge_lock(call, kResetMutex);
  if (call.refused()) return;
  start_afresh(call);
  if (call.chip().has_mutexes) {
    signal_mutex(call, kV, kResetMutex);
    await_mutex(call, kMte3, kResetMutex);
    pipe_barrier(call, ASCREF_PIPE_MTE2);
    pipe_barrier(call, ASCREF_PIPE_MTE3);
  }
}

void abandon_pool(Call& call) {
  if (!judge_pool_is_open(call)) return;
  release_everything(call);
  call.core.pool.is_open = false;
}

void close_pool(Call& call) {
  if (!judge_pool_is_open(call)) return;
  abandon_pool(call);
  barrier_all(call);
  if (call.chip().pipe_end_cleans_cache) evict_lines(call, kEveryLine, true);
}

void start_allocator(Call& call, int64_t& offset) {
  offset = static_cast<int64_t>(start_dynamic_memory(call.core));
  if (call.core.block < 0) barrier_all(call);
}

}  // namespace ascref
