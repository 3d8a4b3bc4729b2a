// SyncAll, CrossCoreSetFlag and CrossCoreWaitFlag: counters in the hardware that schedules the
// cores.
#include "core/locks.h"
#include "instr/sync/blocks.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

constexpr Meetings::Channel kFlagIds = 16;
constexpr Meetings::Channel kSyncAllFlag = 14;

Meetings::Group group_of(const Core& core, int64_t mode) {
  const LaunchShape& launch = core.device.launch;
  if (core.block < 0) return {0, 1};
  if (launch.is_cube(core.block)) {
    if (mode == ASCREF_CROSS_ALL_VECTORS) return {launch.vector_cores(), launch.blocks};
    return {core.block, 1};
  }
  if (mode == ASCREF_CROSS_ALL_VECTORS) return {0, launch.vector_cores()};
  return {core.block - core.block % launch.vectors_per_block, launch.vectors_per_block};
}

bool reaches_a_cube(const Core& core, int64_t mode) {
  return core.block >= 0 && core.device.launch.runs_cubes &&
         (mode == ASCREF_CROSS_WITH_CUBE || mode == ASCREF_CROSS_ONE_WITH_CUBE);
}

// Returns the flag that a device would take.
Meetings::Channel judge_cross_core(Call& call, int64_t mode, ascref_pipe pipe, int64_t id) {
  const Chip& chip = call.chip();
  if (!call.on_chip(chip.has_cross_core_flags, "use IBSet and IBWait")) return 0;
  if (mode == ASCREF_CROSS_WITH_CUBE ||
      (mode == ASCREF_CROSS_ONE_WITH_CUBE &&
       call.on_chip(chip.waits_hold_one_pipe, "only a 950 has mode 4"))) {
    call.report_unsupported("flags between vector cores and cube cores");
  } else if (!call.refused() && mode != ASCREF_CROSS_ALL_VECTORS &&
             mode != ASCREF_CROSS_OWN_BLOCK) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "modeId is %" PRId64 ", but must be 0, 1, 2 or 4", mode)
        .help("mode 0 joins all vector cores, and mode 1 those of one block");
  }
  judge_pipe(call, pipe);
  const auto flag = static_cast<Meetings::Channel>(id) % kFlagIds;
  if (call.in_range("the flag id", id, 0, UINT16_MAX) && id != static_cast<int64_t>(flag)) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "the flag id is %" PRId64 ", of which a device keeps the low four bits: %" PRIu64,
                id, flag)
        .help("use an id from 0 to 15");
  }
  return flag;
}

void judge_sync_pipe(Call& call, const char* name, ascref_pipe pipe) {
  if (pipe == ASCREF_PIPE_ALL ||
      !call.on_chip(call.chip().waits_hold_one_pipe, "call SyncAll with no SyncAllConfig") ||
      pipe == ASCREF_PIPE_MTE2 || pipe == ASCREF_PIPE_MTE3)
    return;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "%s is pipe %d, but must be MTE2, MTE3 or PIPE_ALL", name,
              pipe)
      .help("PIPE_ALL is always safe");
}

Pipe scalar_for_all(ascref_pipe pipe) { return pipe == ASCREF_PIPE_ALL ? kS : from_abi(pipe); }

}  // namespace

void sync_all(Call& call, uint32_t flags, ascref_pipe trigger, ascref_pipe held) {
  const Meetings::Group group = group_of(call.core, ASCREF_CROSS_ALL_VECTORS);
  if (!call.on_chip(call.chip().has_hardware_sync_all, "give SyncAll its two workspaces")) return;
  call.has_known_flags(flags, ASCREF_SYNC_WITH_CUBE);
  judge_sync_pipe(call, "triggerPipe", trigger);
  judge_sync_pipe(call, "waitPipe", held);
  judge_group(call, group);
  if (flags == ASCREF_SYNC_WITH_CUBE && call.core.device.launch.runs_cubes)
    call.report_unsupported("a barrier over both cube cores and vector cores");
  if (flags == ASCREF_SYNC_WITH_CUBE && call.core.device.launch.is_vector_only) {
    call.report(ASCREF_RULE_BARRIER_DEADLOCK,
                "this barrier waits for the cube cores too, and the kernel has none")
        .help("use SyncAll<true>() in a kernel that runs on vector cores alone");
  }
  if (call.refused()) return;

  if (trigger == ASCREF_PIPE_ALL) {
    barrier_all(call);
  } else {
    call.core.pipes.barrier(from_abi(trigger));
  }
  meet(call, kSyncAllFlag, group, scalar_for_all(trigger), scalar_for_all(held),
       trigger == ASCREF_PIPE_ALL && held == ASCREF_PIPE_ALL);
}

void cross_core_set(Call& call, int64_t mode, ascref_pipe pipe, int64_t id) {
  if (reaches_a_cube(call.core, mode)) return cube_flag_set(call, mode, pipe, id);
  const Meetings::Channel flag = judge_cross_core(call, mode, pipe, id);
  if (call.refused()) return;
  if (pipe == ASCREF_PIPE_S) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "the manual does not let pipe S set this flag")
        .help("name the pipe whose work the other cores wait for, such as PIPE_MTE3");
  }
  judge_counter(call, flag, call.core.device.meetings.inbox(flag, own_index(call.core)).size());
  const Meetings::Group group = group_of(call.core, mode);
  if (judge_group(call, group) && !call.refused()) arrive(call, flag, group, from_abi(pipe), false);
}

void cross_core_wait(Call& call, int64_t mode, ascref_pipe pipe, int64_t id) {
  if (reaches_a_cube(call.core, mode)) return cube_flag_wait(call, mode, pipe, id);
  const bool holds_one_pipe = call.chip().waits_hold_one_pipe;
  const Meetings::Channel flag =
      judge_cross_core(call, mode, holds_one_pipe ? pipe : ASCREF_PIPE_S, id);
  if (!call.refused())
    wait_for_group(call, flag, group_of(call.core, mode), holds_one_pipe ? from_abi(pipe) : kS);
}

}  // namespace ascref
