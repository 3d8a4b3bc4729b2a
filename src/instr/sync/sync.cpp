// Barriers, flags and mutexes.
#include "instr/sync/sync.h"
#include "core/locks.h"

namespace ascref {
namespace {

FlagId flag_of(ascref_pipe from, ascref_pipe to, int64_t id) {
  return {from_abi(from), from_abi(to), static_cast<uint8_t>(id)};
}

bool judge_mutex(Call& call, ascref_pipe pipe, int64_t id, int64_t mode) {
  if (!call.on_chip(call.is_chip(ASCREF_CHIP_950), "only a 950 has mutexes; use notify and wait"))
    return false;
  judge_pipe(call, pipe);
  call.in_range("the mutex id", id, 0, kMutexIds - 1);
  call.in_range("the lock mode", mode, ASCREF_LOCK_BLOCK, ASCREF_LOCK_NON_BLOCK);
  return !call.refused();
}

}  // namespace

bool judge_pipe(Call& call, ascref_pipe pipe) {
  if (is_single_pipe(pipe)) return true;
  call.report(
          ASCREF_RULE_BAD_ARGUMENT,
          pipe == ASCREF_PIPE_ALL ? "PIPE_ALL (%d) is not a single pipe" : "there is no pipe %d",
          pipe)
      .help("name PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or PIPE_FIX");
  return false;
}

bool judge_flag(Call& call, ascref_pipe from, ascref_pipe to, int64_t id) {
  if (judge_pipe(call, from) && judge_pipe(call, to) && from == to) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "pipe %s is paired with itself",
                kPipeNames[from_abi(from)])
        .help("to order one pipe, use a barrier on it");
  }
  call.in_range("the event id", id, 0, call.chip().event_ids - 1);
  return !call.refused();
}

void pipe_barrier(Call& call, ascref_pipe pipe) {
  if (pipe == ASCREF_PIPE_ALL) return barrier_all(call);
  if (pipe == ASCREF_PIPE_S) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "pipe S takes no barrier")
        .help("remove it; scalar code runs in order");
  } else if (judge_pipe(call, pipe)) {
    call.trace(from_abi(pipe));
    call.core.pipes.barrier(from_abi(pipe));
  }
}

void pipe_notify(Call& call, ascref_pipe from, ascref_pipe to, int64_t id) {
  if (!judge_flag(call, from, to, id)) return;
  judge_notify(call, flag_of(from, to, id));
  if (!call.refused()) notify(call, flag_of(from, to, id));
}

void pipe_wait(Call& call, ascref_pipe from, ascref_pipe to, int64_t id) {
  if (!judge_flag(call, from, to, id)) return;
  judge_wait(call, flag_of(from, to, id));
  if (!call.refused()) wait(call, flag_of(from, to, id));
}

void pipe_broadcast(Call& call, ascref_pipe from, int64_t id) {
  if (from != ASCREF_PIPE_V && from != ASCREF_PIPE_MTE2 && from != ASCREF_PIPE_MTE3) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "pipe %d has no such call", from)
        .help("name V, MTE2 or MTE3");
  }
  call.in_range("the event id", id, 0, call.chip().event_ids - 1);
  if (call.refused()) return;
  const auto for_each_flag = [&](void (*act)(Call&, FlagId)) {
    for (const ascref_pipe to :
         {ASCREF_PIPE_V, ASCREF_PIPE_MTE2, ASCREF_PIPE_MTE3, ASCREF_PIPE_S}) {
      if (to != from && (to != ASCREF_PIPE_S || from == ASCREF_PIPE_V))
        act(call, flag_of(from, to, id));
    }
  };
  for_each_flag(judge_notify);
  if (call.refused()) return;
  for_each_flag(notify);
  for_each_flag(wait);
  if (from != ASCREF_PIPE_V) call.core.pipes.barrier(from_abi(from));
}

void mutex_lock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode) {
  if (!judge_mutex(call, pipe, id, mode)) return;
  judge_lock(call, static_cast<size_t>(id));
  if (call.refused()) return;
  call.trace(from_abi(pipe));
  call.core.pipes.lock(from_abi(pipe), static_cast<size_t>(id), mode == ASCREF_LOCK_BLOCK,
                       call.site);
}

void mutex_unlock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode) {
  if (!judge_mutex(call, pipe, id, mode)) return;
  judge_unlock(call, from_abi(pipe), static_cast<size_t>(id));
  if (call.refused()) return;
  call.trace(from_abi(pipe));
  call.core.pipes.unlock(from_abi(pipe), static_cast<size_t>(id), mode == ASCREF_LOCK_BLOCK);
}

}  // namespace ascref
