/* Ordering between the blocks of a launch. The conventions of base.h apply; see docs/blocks.md.
 *
 * Up to 1,024 blocks may wait at once. A wait that can never end is `barrier-deadlock`. */
#ifndef ASCREF_BLOCKS_H
#define ASCREF_BLOCKS_H

#include "base.h"

ASCREF_BEGIN_DECLS

enum {
  /** The vendor's isAIVOnly is false: the kernel has cube cores too. */
  ASCREF_SYNC_WITH_CUBE = 1
};

/** SyncAll: a barrier over all pipes and all blocks. Not on 310p. */
ASCREF_API ascref_status ascref_block_barrier(ascref_core* core, const ascref_call* call);

/** The same with ASCREF_SYNC_* bits. Only `held` waits, and only for the work on `trigger` of each
 *  block. Each is ASCREF_PIPE_ALL, or on a 950 MTE2 or MTE3. */
ASCREF_API ascref_status ascref_blocks_sync(ascref_core* core, const ascref_call* call,
                                            uint32_t flags, ascref_pipe trigger, ascref_pipe held);

/** Which cores a cross-core flag joins: the vendor's modeId. The last two need a launch with
 *  ASCREF_LAUNCH_WITH_CUBE, and are otherwise `unsupported`. In the last, a cube core adds 16 to an
 * id to reach its second vector core. */
enum ASCREF_TYPED(int64_t) {
  ASCREF_CROSS_ALL_VECTORS = 0,
  ASCREF_CROSS_OWN_BLOCK = 1,
  ASCREF_CROSS_WITH_CUBE = 2,
  ASCREF_CROSS_ONE_WITH_CUBE = 4
};

/** CrossCoreSetFlag: signals once earlier work on `pipe` is done. When every core of the group has,
 *  counter `id` (0 to 15) of each goes up, to at most 15. 950 and a2 only. */
ASCREF_API ascref_status ascref_blocks_arrive(ascref_core* core, const ascref_call* call,
                                              int64_t mode, ascref_pipe pipe, int64_t id);

/** CrossCoreWaitFlag: waits until that counter is above 0, and lowers it. A 950 holds only `pipe`,
 *  and a2 holds them all. */
ASCREF_API ascref_status ascref_blocks_wait(ascref_core* core, const ascref_call* call,
                                            int64_t mode, ascref_pipe pipe, int64_t id);

/* The rest keep their flags in `gm`, 32 bytes apart, and overwrite `ub`. Each is a barrier over all
 * pipes of its own core. */

/** SyncAll in software, among the first `used_cores` blocks; 0 means all. Both workspaces have 32
 *  bytes for each, and `gm` starts as zeros. */
ASCREF_API ascref_status ascref_blocks_soft_sync(ascref_core* core, const ascref_call* call,
                                                 ascref_operand gm, ascref_operand ub,
                                                 uint32_t flags, int64_t used_cores);

/** IBSet: waits until flag `blocks * id + block` is 0, and makes it 1. Not on kirin. */
ASCREF_API ascref_status ascref_blocks_set_flag(ascref_core* core, const ascref_call* call,
                                                ascref_operand gm, ascref_operand ub,
                                                uint32_t flags, int64_t block, int64_t id);

/** IBWait: waits until that flag is 1, and makes it 0. */
ASCREF_API ascref_status ascref_blocks_take_flag(ascref_core* core, const ascref_call* call,
                                                 ascref_operand gm, ascref_operand ub,
                                                 uint32_t flags, int64_t block, int64_t id);

typedef int32_t ascref_turn;
enum ASCREF_TYPED(ascref_turn) {
  ASCREF_TURN_INIT = 0, /**< InitDetermineComputeWorkspace */
  ASCREF_TURN_WAIT = 1, /**< WaitPreBlock */
  ASCREF_TURN_PASS = 2  /**< NotifyNextBlock */
};

/** Makes the blocks take turns, in index order and round after round. `gm` has 32 bytes for each
 *  block, and `ub` 32 more. Not on kirin. */
ASCREF_API ascref_status ascref_blocks_turn(ascref_core* core, const ascref_call* call,
                                            ascref_operand gm, ascref_operand ub, ascref_turn turn);

/** The workspace of a GroupBarrier has this many bytes for each member of its larger group. */
#define ASCREF_GROUP_SLOT_BYTES 512

/** Each block keeps its own. */
typedef struct ascref_group_barrier {
  uint32_t struct_size;
  ascref_operand workspace; /**< On 512 bytes. It starts as zeros. */
  int64_t arrivers;         /**< 1 to 50, and at most the number of blocks. */
  int64_t waiters;          /**< The same. */
  uint64_t arrivals;        /**< This block's, so far; the library counts them. */
  uint64_t waits;           /**< The same. */
} ascref_group_barrier;

typedef int32_t ascref_group_step;
enum ASCREF_TYPED(ascref_group_step) {
  ASCREF_GROUP_START = 0,  /**< The constructor. It ignores `index`. */
  ASCREF_GROUP_ARRIVE = 1, /**< Signals on MTE3, once every waiter has left the last round. */
  ASCREF_GROUP_WAIT = 2    /**< Holds pipe S until every arriver has signalled. */
};

/** GroupBarrier, on 950 and a2, for member `index` of its group. Unlike the calls above it is no
 *  barrier over pipes. It takes the last 1,600 bytes of UB, and turns the atomic mode off. */
ASCREF_API ascref_status ascref_blocks_group(ascref_core* core, const ascref_call* call,
                                             ascref_group_barrier* group, ascref_group_step step,
                                             int64_t index);

ASCREF_END_DECLS

#endif
