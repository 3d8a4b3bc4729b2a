// Barriers and flags.
#include "instr/sync/sync.h"
#include "core/locks.h"

namespace ascref {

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
  const int64_t ids =
      call.dialect == ASCREF_DIALECT_TILE ? int64_t{kEventIds} : call.chip().event_ids;
  call.in_range("the event id", id, 0, ids - 1);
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

// It is assumed that each kind waits for the scalar accesses to both memories.
void data_barrier(Call& call, int64_t memory) {
  if (!call.on_chip(call.chip().has_data_barrier, "use a flag from pipe S") ||
      !call.in_range("the memory", memory, ASCREF_DSB_ALL, ASCREF_DSB_SEQ))
    return;
  call.trace(kS);
  call.core.pipes.order(kS, kS);
}

}  // namespace ascref
