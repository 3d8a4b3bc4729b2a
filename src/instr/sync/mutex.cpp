// The mutexes of a 950, which order one pipe after the others without naming them.
#include "core/locks.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

constexpr size_t kPublicMutexIds = 28;

bool judge_mutex(Call& call, ascref_pipe pipe, int64_t id, int64_t mode) {
  if (!judge_has_mutexes(call)) return false;
  judge_pipe(call, pipe);
  call.in_range("the mutex id", id, 0, kMutexIds - 1);
  call.in_range("the lock mode", mode, ASCREF_LOCK_BLOCK, ASCREF_LOCK_NON_BLOCK);
  return !call.refused();
}

void judge_same_mode(Call& call, Pipe pipe, size_t id, bool blocking) {
  const Pipes& pipes = call.core.pipes;
  const Pipes::Mutex& mutex = pipes.mutex(id);
  if ((pipes.locked() >> id & 1) == 0 || mutex.holder != pipe || mutex.blocking == blocking) return;
  call.report(ASCREF_RULE_MUTEX_MISUSE, "mutex %zu was locked with %s", id,
              mutex.blocking ? "ASC_LOCK_BLOCK" : "ASC_LOCK_NON_BLOCK")
      .help("unlock with the mode of the lock");
}

void lock(Call& call, Pipe pipe, size_t id, bool blocking) {
  const TracePoint drawn = call.trace(pipe);
  if (blocking) trace_lock(call, id, drawn);
  call.core.pipes.lock(pipe, id, blocking, call.site);
}

}  // namespace

bool judge_has_mutexes(Call& call) {
  return call.on_chip(call.chip().has_mutexes, "only a 950 has mutexes; use notify and wait");
}

void judge_mutex_is_public(Call& call, size_t id) {
  if (id < kPublicMutexIds) return;
  call.report(ASCREF_RULE_TOLERATED_LIMIT, "this needs mutex id %zu, and Ascend C++ has 0 to %zu",
              id, kPublicMutexIds - 1)
      .help("each buffer of a queue has an id, and so has each AllocMutexID; use TBuf for scratch");
}

void mutex_lock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode) {
  if (!judge_mutex(call, pipe, id, mode)) return;
  const auto mutex = static_cast<size_t>(id);
  if (call.dialect == ASCREF_DIALECT_ASCENDC) judge_mutex_is_public(call, mutex);
  judge_lock(call, mutex);
  if (!call.refused()) lock(call, from_abi(pipe), mutex, mode == ASCREF_LOCK_BLOCK);
}

void mutex_unlock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode) {
  if (!judge_mutex(call, pipe, id, mode)) return;
  const auto mutex = static_cast<size_t>(id);
  const bool blocking = mode == ASCREF_LOCK_BLOCK;
  judge_unlock(call, from_abi(pipe), mutex);
  judge_same_mode(call, from_abi(pipe), mutex, blocking);
  if (call.refused()) return;
  call.core.pipes.set_last_unlock(mutex, call.trace(from_abi(pipe)));
  call.core.pipes.unlock(from_abi(pipe), mutex, blocking);
}

void signal_mutex(Call& call, Pipe pipe, size_t id) {
  call.core.pipes.set_last_unlock(id, call.trace(pipe));
  call.core.pipes.unlock(pipe, id, false);
}

void await_mutex(Call& call, Pipe pipe, size_t id) {
  lock(call, pipe, id, true);
  call.core.pipes.unlock(pipe, id, true);
}

}  // namespace ascref
