// The entry points of blocks.h.
#include "instr/sync/blocks.h"

#include "abi/entry.h"

using namespace ascref;

namespace {

SyncWorkspaces workspaces(const ascref_operand& gm, const ascref_operand& ub) {
  return {named(gm, "gmWorkspace"), named(ub, "ubWorkspace")};
}

}  // namespace

ascref_status ascref_block_barrier(ascref_core* core, const ascref_call* call) {
  return ascref_blocks_sync(core, call, 0, ASCREF_PIPE_ALL, ASCREF_PIPE_ALL);
}

ascref_status ascref_blocks_sync(ascref_core* core, const ascref_call* call, uint32_t flags,
                                 ascref_pipe trigger, ascref_pipe held) {
  return run_call(core, call, Api::kAscendC, "SyncAll",
                  [&](Call& c) { sync_all(c, flags, trigger, held); });
}

ascref_status ascref_blocks_arrive(ascref_core* core, const ascref_call* call, int64_t mode,
                                   ascref_pipe pipe, int64_t id) {
  return run_call(core, call, Api::kAny, "CrossCoreSetFlag",
                  [&](Call& c) { cross_core_set(c, mode, pipe, id); });
}

ascref_status ascref_blocks_wait(ascref_core* core, const ascref_call* call, int64_t mode,
                                 ascref_pipe pipe, int64_t id) {
  return run_call(core, call, Api::kAny, "CrossCoreWaitFlag",
                  [&](Call& c) { cross_core_wait(c, mode, pipe, id); });
}

ascref_status ascref_blocks_soft_sync(ascref_core* core, const ascref_call* call, ascref_operand gm,
                                      ascref_operand ub, uint32_t flags, int64_t used_cores) {
  return run_call(core, call, Api::kAscendC, "SyncAll",
                  [&](Call& c) { soft_sync_all(c, workspaces(gm, ub), flags, used_cores); });
}

ascref_status ascref_blocks_set_flag(ascref_core* core, const ascref_call* call, ascref_operand gm,
                                     ascref_operand ub, uint32_t flags, int64_t block, int64_t id) {
  return run_call(core, call, Api::kAscendC, "IBSet",
                  [&](Call& c) { pass_token(c, workspaces(gm, ub), flags, true, block, id); });
}

ascref_status ascref_blocks_take_flag(ascref_core* core, const ascref_call* call, ascref_operand gm,
                                      ascref_operand ub, uint32_t flags, int64_t block,
                                      int64_t id) {
  return run_call(core, call, Api::kAscendC, "IBWait",
                  [&](Call& c) { pass_token(c, workspaces(gm, ub), flags, false, block, id); });
}

ascref_status ascref_blocks_turn(ascref_core* core, const ascref_call* call, ascref_operand gm,
                                 ascref_operand ub, ascref_turn turn) {
  return run_call(core, call, Api::kAscendC, __func__,
                  [&](Call& c) { take_turn(c, workspaces(gm, ub), turn); });
}

ascref_status ascref_blocks_group(ascref_core* core, const ascref_call* call,
                                  ascref_group_barrier* group, ascref_group_step step,
                                  int64_t index) {
  return run_call(core, call, Api::kAscendC, "GroupBarrier", [&](Call& c) {
    if (!c.is_valid(group, "the barrier")) return;
    group->workspace = named(group->workspace, "groupWorkspace");
    step_group_barrier(c, *group, step, index);
  });
}
