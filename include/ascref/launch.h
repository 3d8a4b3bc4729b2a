/* Kernels and launches. The conventions of base.h apply. */
#ifndef ASCREF_LAUNCH_H
#define ASCREF_LAUNCH_H

#include "base.h"
#include "blocks.h"

ASCREF_BEGIN_DECLS

/** Ends the running kernel: reports raised flags, held locks and modes that are left on, then
 *  forgets the flags, the locks and all earlier accesses. It does so even when it reports an error.
 *  Memory is kept. */
ASCREF_API ascref_status ascref_kernel_end(ascref_core* core, const ascref_call* call);

/** The body of one block. The library owns `block`, which is also the thread's current core until
 *  the body returns. The body must not throw or longjmp out. */
typedef void (*ascref_kernel)(ascref_core* block, void* user);

enum {
  /** The kernel has no cube cores, so a barrier that waits for them is a deadlock. */
  ASCREF_LAUNCH_VECTOR_ONLY = 1,
  /** A block that waits is parked on a thread of its own, and not on a fiber. That is slower, and
   * is for bodies that call back into an interpreter. Such a block is never abandoned. */
  ASCREF_LAUNCH_THREADS = 2,
  /** For a caller that must outlive a faulty kernel, such as a test runner. An error neither prints
   *  nor aborts. Unless `on_error` is `continue`, it abandons its block, with no destructor run,
   *  and stops the launch. So does a trap or a crash, which is `kernel-fault`. A finding that
   *  repeats a kept one is dropped, and the first error is kept however many came before it.
   *  Global memory must be memory that the library knows, or a variable of the program.
   *
   *  Meanwhile the library handles SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT and SIGURG,
   *  and passes on those that are not the kernel's. It excludes ASCREF_LAUNCH_THREADS. */
  ASCREF_LAUNCH_CONTAINED = 4,
  /** The body runs on the cube core and on both vector cores of each of at most 341 blocks. Block b
   *  of n has the cores whose `block_index` is 2b, 2b + 1 and, for its cube core, 2n + b. */
  ASCREF_LAUNCH_WITH_CUBE = 8
};

typedef struct ascref_launch_spec {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_LAUNCH_* bits. */
  int64_t blocks; /**< 0 to 65,535. */
  ascref_kernel kernel;
  void* user;
} ascref_launch_spec;

/** Runs the blocks one at a time, in index order, each on a fresh core with the options, handler
 * and attached ranges of `core`. While a block waits for others, they run. Their diagnostics are
 * kept on `core`, and the status is ASCREF_REFUSED if any was an error. A block that spins for ever
 * is reported and abandoned where it stands, which stops the launch. */
ASCREF_API ascref_status ascref_launch_kernel(ascref_core* core, const ascref_call* call,
                                              const ascref_launch_spec* spec);

/** The same with ASCREF_LAUNCH_THREADS. */
ASCREF_API ascref_status ascref_launch(ascref_core* core, const ascref_call* call, int64_t blocks,
                                       ascref_kernel kernel, void* user);

/** Stops the launch of this block. No further block starts, and those that wait are abandoned. */
ASCREF_API ascref_status ascref_launch_stop(ascref_core* block);

/** Asks the contained launch on `core` to stop, with a `kernel-fault` at the line that it has
 *  reached. Any thread may call this. Repeat it until the launch returns: a kernel cannot be left
 *  at every moment. The status is ASCREF_REFUSED, with no diagnostic, if no such launch is running.
 */
ASCREF_API ascref_status ascref_launch_interrupt(const ascref_core* core);

/** A kernel says, before its other calls, how many cube cores (0 or 1) and vector cores (1 or 2)
 * each of its blocks has. With two, the body runs twice for each block. Only the vector cores run.
 */
ASCREF_API ascref_status ascref_kernel_declare_cores(ascref_core* core, const ascref_call* call,
                                                     int64_t cube_cores, int64_t vector_cores);

ASCREF_END_DECLS

#endif
