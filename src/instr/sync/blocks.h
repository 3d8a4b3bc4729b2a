// Synchronisation between the blocks of a launch.
#pragma once

#include "ascref/blocks.h"
#include "core/call.h"
#include "device/device.h"

namespace ascref {

// In hardware; block_flags.cpp.
void sync_all(Call& call, uint32_t flags, ascref_pipe trigger, ascref_pipe held);
void cross_core_set(Call& call, int64_t mode, ascref_pipe pipe, int64_t id);
void cross_core_wait(Call& call, int64_t mode, ascref_pipe pipe, int64_t id);

// Between a cube core and its vector cores; cube_flags.cpp.
void cube_flag_set(Call& call, int64_t mode, ascref_pipe pipe, int64_t id);
void cube_flag_wait(Call& call, int64_t mode, ascref_pipe pipe, int64_t id);

// Through a workspace in global memory; memory_flags.cpp.
struct SyncWorkspaces {
  ascref_operand gm;
  ascref_operand ub;
};

void soft_sync_all(Call& call, const SyncWorkspaces& given, uint32_t flags, int64_t used_cores);
void pass_token(Call& call, const SyncWorkspaces& given, uint32_t flags, bool sets, int64_t block,
                int64_t id);
void take_turn(Call& call, const SyncWorkspaces& given, ascref_turn turn);

// Between two groups; group_barrier.cpp.
void step_group_barrier(Call& call, ascref_group_barrier& group, ascref_group_step step,
                        int64_t index);

// What they share; meeting.cpp.

inline int64_t own_index(const Core& core) { return std::max<int64_t>(core.block, 0); }

// Whether a counter that stands at `count` can go up.
bool judge_counter(Call& call, Meetings::Channel flag, size_t count);

// Whether so many cores can wait at once.
bool judge_group(Call& call, const Meetings::Group& group);

// Signals once `pipe` has done its work so far. A barrier has waited for every pipe.
void arrive(Call& call, Meetings::Channel channel, const Meetings::Group& group, Pipe pipe,
            bool is_barrier);

// Holds `pipe` until the whole group has arrived. Returns false after reporting a deadlock.
bool wait_for_group(Call& call, Meetings::Channel channel, const Meetings::Group& group, Pipe pipe);

// Both at once. Returns whether the group met.
bool meet(Call& call, Meetings::Channel channel, const Meetings::Group& group, Pipe signalling,
          Pipe held, bool is_barrier);

void receive(Call& call, const Message& message, Pipe pipe);

// Lets the other blocks run until `is_ready()`. Returns false if that can never be.
template <class Condition>
bool wait_for_blocks(Call& call, const Condition& is_ready) {
  Device& device = call.core.device;
  device.meetings.waiting[call.core.block] = call.site;
  const bool is_met = device.wait_until(call.core, is_ready);
  if (is_met) device.meetings.waiting.erase(call.core.block);
  return is_met;
}

}  // namespace ascref
