// Barriers, flags and mutexes within a core.
#pragma once

#include "ascref/sync.h"
#include "core/call.h"

namespace ascref {

void pipe_barrier(Call& call, ascref_pipe pipe);
void pipe_notify(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void pipe_wait(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void pipe_broadcast(Call& call, ascref_pipe from, int64_t id);
void mutex_lock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode);
void mutex_unlock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode);
bool judge_pipe(Call& call, ascref_pipe pipe);
bool judge_flag(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);

}  // namespace ascref
