/* The 950's SIMT threads. The conventions of base.h apply; see docs/simt.md. */
#ifndef ASCREF_SIMT_H
#define ASCREF_SIMT_H

#include <stdbool.h>

#include "atomic.h"
#include "half.h"

ASCREF_BEGIN_DECLS

enum { ASCREF_WARP_LANES = 32, ASCREF_MAX_THREADS = 2048 };

typedef struct ascref_dim3 {
  uint32_t x, y, z;
} ascref_dim3;

/** threadIdx, blockDim, blockIdx and gridDim of the thread that is running. */
ASCREF_API extern __thread ascref_dim3 ascref_thread_index;
ASCREF_API extern __thread ascref_dim3 ascref_thread_count;
ASCREF_API extern __thread ascref_dim3 ascref_grid_index;
ASCREF_API extern __thread ascref_dim3 ascref_grid_count;

/** How far a thread has come in one function or loop. The lanes of a warp that have gone different
 *  ways meet again by these. ascref-cc keeps them; without them, the lowest line goes first. */
typedef struct ascref_simt_frame {
  const struct ascref_simt_frame* outer;
  uint32_t laps;      /**< That are over. */
  uint32_t statement; /**< A later one has a higher number. */
} ascref_simt_frame;

/** Of the thread that is running. It starts as null. */
ASCREF_API extern __thread const ascref_simt_frame* ascref_simt_innermost;

typedef struct ascref_simt_function {
  uint32_t struct_size;
  ascref_dim3 threads;
  ascref_dim3 grid;              /**< The shape of the launch's blocks, or zeros for one row. */
  void (*body)(void* arguments); /**< One thread. It must not throw or jump out. */
  const void* arguments;         /**< Copied, since the threads may outlast the call. */
  uint64_t argument_bytes;
} ascref_simt_function;

/** asc_vf_call with a dim3: runs the threads, as one call on pipe V. After ascref_kernel_enter(),
 *  threads that spin are left to go on beside the kernel, until something waits for that pipe. */
ASCREF_API ascref_status ascref_simt_run(ascref_core* core, const ascref_call* call,
                                         const ascref_simt_function* function);

/* The calls below are for threads. Their plain accesses go through access.h, and their atomics
 * through ascref_atomic_update(). */

/** __launch_bounds__: the function takes at most this many threads. If there are more, no further
 *  thread starts. */
ASCREF_API ascref_status ascref_simt_bound(ascref_core* core, const ascref_call* call,
                                           int64_t most);

/** asc_syncthreads. */
ASCREF_API ascref_status ascref_simt_barrier(ascref_core* core, const ascref_call* call);

/** asc_threadfence, or without `across_blocks` asc_threadfence_block. */
ASCREF_API ascref_status ascref_simt_fence(ascref_core* core, const ascref_call* call,
                                           bool across_blocks);

typedef int32_t ascref_warp_op;
enum ASCREF_TYPED(ascref_warp_op) {
  ASCREF_WARP_ALL = 0,
  ASCREF_WARP_ANY = 1,
  ASCREF_WARP_BALLOT = 2,
  ASCREF_WARP_SUM = 3,
  ASCREF_WARP_MAX = 4,
  ASCREF_WARP_MIN = 5,
  ASCREF_WARP_SHUFFLE = 6,
  ASCREF_WARP_SHUFFLE_UP = 7,
  ASCREF_WARP_SHUFFLE_DOWN = 8,
  ASCREF_WARP_SHUFFLE_XOR = 9
};

/** A vote, a reduction or a shuffle among the lanes that make this call together. Values are bits.
 *  Only a reduction reads `type`. Only a shuffle reads `lane`, which is its source, distance or
 *  mask, and `width`. A lane that takes no part gives a shuffle the fill pattern. */
ASCREF_API ascref_status ascref_simt_exchange(ascref_core* core, const ascref_call* call,
                                              ascref_warp_op operation, ascref_type type,
                                              uint64_t value, int64_t lane, int64_t width,
                                              uint64_t* result);

/** As ascref_atomic_update(), on two adjacent elements of half or bfloat16. */
ASCREF_API ascref_status ascref_simt_update_pair(ascref_core* core, const ascref_call* call,
                                                 ascref_atomic operation, ascref_type type,
                                                 ascref_operand element, uint64_t value,
                                                 uint64_t expected, uint64_t* old);

/** __float2half_rn and its like, on bits. From a type to itself, it rounds to a whole number.
 *  `saturates` is the suffix _sat, which counts only while bit 60 of CTRL is clear. */
ASCREF_API ascref_status ascref_simt_convert(ascref_core* core, const ascref_call* call,
                                             ascref_type to, ascref_type from,
                                             ascref_rounding rounding, bool saturates,
                                             uint64_t value, uint64_t* result);

ASCREF_END_DECLS

#endif
