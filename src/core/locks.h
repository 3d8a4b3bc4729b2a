// The rules of flags and mutexes, for explicit calls and for those that synchronise by themselves.
#pragma once

#include "core/call.h"

namespace ascref {

void judge_notify(Call& call, FlagId flag);
void judge_wait(Call& call, FlagId flag);
void judge_lock(Call& call, size_t id);
void judge_unlock(Call& call, Pipe pipe, size_t id);

// The effects, with their marks in the trace.
void notify(Call& call, FlagId flag);
void wait(Call& call, FlagId flag);
void barrier_all(Call& call);

// Draws the arrow to a lock that waits, from the unlock on another pipe that lets it through.
void trace_lock(const Call& call, size_t id, const TracePoint& drawn);

// Reports the flags, locks and modes that are left, and forgets the kernel even so.
void end_kernel(Call& call);

}  // namespace ascref
