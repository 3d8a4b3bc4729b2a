// Barriers, flags and mutexes within a core.
#pragma once

#include "ascref/sync.h"
#include "core/call.h"

namespace ascref {

bool judge_pipe(Call& call, ascref_pipe pipe);
bool judge_flag(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);

inline FlagId flag_of(ascref_pipe from, ascref_pipe to, int64_t id) {
  return {from_abi(from), from_abi(to), static_cast<uint8_t>(id)};
}

void pipe_barrier(Call& call, ascref_pipe pipe);
void pipe_notify(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void pipe_wait(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void pipe_broadcast(Call& call, ascref_pipe from, int64_t id);
void data_barrier(Call& call, int64_t memory);

bool judge_has_mutexes(Call& call);

// Ascend C++ keeps the last four ids for itself.
void judge_mutex_is_public(Call& call, size_t id);

void mutex_lock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode);
void mutex_unlock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode);

// A lock with its unlock straight after, as a queue uses them: the first does not hold its pipe,
// and the second does.
void signal_mutex(Call& call, Pipe pipe, size_t id);
void await_mutex(Call& call, Pipe pipe, size_t id);

}  // namespace ascref
