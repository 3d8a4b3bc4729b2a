/* What a compiler knows of a kernel: where it begins and ends, and the arrays that it declares in
 * UB. Code that ascref-cc has built makes these calls. The conventions of base.h apply. */
#ifndef ASCREF_LOCAL_H
#define ASCREF_LOCAL_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** While the thread's current core is between ascref_kernel_enter() and ascref_kernel_leave(), the
 *  stack below this address holds the kernel's own variables. At other times it is null. */
ASCREF_API extern __thread const void* ascref_kernel_frame;

/** While that is not null, this is the core. A hook has no time to call ascref_current_core(). */
ASCREF_API extern __thread ascref_core* ascref_kernel_core;

/** Tells a block of a launch, before its kernel is entered, how many bytes of dynamic UB the launch
 *  asked for, and that the kernel's parameters lie below `frame` on the stack. */
ASCREF_API ascref_status ascref_kernel_prepare(ascref_core* block, const ascref_call* call,
                                               const void* frame, int64_t dynamic_bytes);

/** A `__global__` function begins, with its variables below `frame`. One that another calls is
 *  part of the same kernel. */
ASCREF_API ascref_status ascref_kernel_enter(ascref_core* core, const ascref_call* call,
                                             const void* frame);

/** It returns. The kernel's arrays go, and outside a launch this is ascref_kernel_end() too. */
ASCREF_API ascref_status ascref_kernel_leave(ascref_core* core);

enum {
  /** The array has no scope: it takes its value once, or else zeros, and lasts to the kernel's end.
   */
  ASCREF_LOCAL_STATIC = 1
};

typedef struct ascref_local_array {
  uint32_t struct_size;
  uint32_t flags;   /**< ASCREF_LOCAL_* bits. */
  const void* key;  /**< Any address that only this declaration has. */
  const char* name; /**< Copied. */
  uint64_t size;
  uint64_t alignment; /**< A power of two. Every array starts on 32 bytes at least. */
  const void* value;  /**< `size` bytes to start with; null for the fill pattern. */
} ascref_local_array;

/** An array comes into scope. As on a device, its declaration keeps the same bytes of UB each time.
 *  Only when UB is full do the arrays that are out of scope give theirs up. */
ASCREF_API ascref_status ascref_local_enter(ascref_core* core, const ascref_call* call,
                                            const ascref_local_array* array, void** address);

/** The array at `address` goes out of scope. An address that is no array's is ignored. */
ASCREF_API ascref_status ascref_local_leave(ascref_core* core, const void* address);

/** Judges a subscript of the array at `address`, which has `count` elements. Its address alone
 * could be that of an element of the next array. */
ASCREF_API ascref_status ascref_local_subscript(ascref_core* core, const ascref_call* call,
                                                const void* address, int64_t index, uint64_t count);

/** Where dynamic UB begins: `extern __ubuf__ T name[]`. The launch's size bounds it, if not 0. */
ASCREF_API ascref_status ascref_local_dynamic(ascref_core* core, const ascref_call* call,
                                              const char* name, void** address);

ASCREF_END_DECLS

#endif
