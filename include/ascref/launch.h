/* Kernels and launches. The conventions of base.h apply. */
#ifndef ASCREF_LAUNCH_H
#define ASCREF_LAUNCH_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** Ends the running kernel: reports raised flags and held locks, then forgets them and all earlier
 *  accesses. It does so even when it reports an error. Memory is kept. */
ASCREF_API ascref_status ascref_kernel_end(ascref_core* core, const ascref_call* call);

/** The body of one block. The library owns `block`, which is also the thread's current core until
 *  the body returns. The body must not throw or longjmp out. */
typedef void (*ascref_kernel)(ascref_core* block, void* user);

/** Runs 1 to 65,535 blocks, one at a time in index order, each on a fresh core with the options,
 *  handler and attached ranges of `core`. Their diagnostics are kept on `core`, and the status is
 *  ASCREF_REFUSED if any was an error. Races between blocks are not checked. */
ASCREF_API ascref_status ascref_launch(ascref_core* core, const ascref_call* call, int64_t blocks,
                                       ascref_kernel kernel, void* user);

/** SyncAll: a barrier over all pipes and all blocks, of which there may be 256. While a block
 *  waits, later ones run on other threads, still one at a time. */
ASCREF_API ascref_status ascref_block_barrier(ascref_core* core, const ascref_call* call);

ASCREF_END_DECLS

#endif
