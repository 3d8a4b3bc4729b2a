/* Checks for work that the library does not do itself. The conventions of base.h apply. */
#ifndef ASCREF_ACCESS_H
#define ASCREF_ACCESS_H

#include <stdbool.h>

#include "base.h"

ASCREF_BEGIN_DECLS

enum {
  ASCREF_ACCESS_READ = 1,
  ASCREF_ACCESS_WRITE = 2,
  /** The access may share bytes with another that has this bit, as in work done in place. */
  ASCREF_ACCESS_MAY_OVERLAP = 4
};

/** `count` pieces of `size` bytes, whose starts are `stride` bytes apart. */
typedef struct ascref_access {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_ACCESS_* bits; READ, WRITE or both. */
  ascref_operand operand;
  ascref_space space; /**< ASCREF_UB or ASCREF_GM. */
  uint32_t alignment; /**< A power of two up to 32; 0 for none. */
  uint64_t size;
  uint64_t count; /**< 0 means 1. */
  uint64_t stride;
} ascref_access;

#define ASCREF_MAX_ACCESSES 8

/** Declares one instruction of your own on `pipe`. Its accesses get the bounds, alignment, overlap
 *  and ordering checks, and later calls are checked against them. On ASCREF_OK, do the work. */
ASCREF_API ascref_status ascref_access_declare(ascref_core* core, const ascref_call* call,
                                               ascref_pipe pipe, const ascref_access* accesses,
                                               int64_t count);

/** GetValue: copies the `size` bytes of one element from UB or global memory to `value`, on pipe S.
 *  In the Ascend C++ dialect, with `auto_sync` on, it and other pipes wait for each other. */
ASCREF_API ascref_status ascref_scalar_load(ascref_core* core, const ascref_call* call,
                                            ascref_space space, const ascref_operand* element,
                                            void* value, uint64_t size);

/** SetValue: the reverse. In global memory nothing waits, unless it has ASCREF_CALL_AUTO_SYNC. */
ASCREF_API ascref_status ascref_scalar_store(ascref_core* core, const ascref_call* call,
                                             ascref_space space, const ascref_operand* element,
                                             const void* value, uint64_t size);

enum {
  ASCREF_PLAIN_WRITE = 1,
  ASCREF_PLAIN_VOLATILE = 2 /**< SIMT threads may share such bytes as a flag. */
};

/** For a compiler's hooks: the kernel on `core` is about to make a plain load or
 *  store, by the `instruction` at that address. True if it is known to pass, and has been noted. */
ASCREF_API bool ascref_plain_access_try(ascref_core* core, const void* address, uint64_t size,
                                        uint32_t flags, const void* instruction);

/** Checks that access when it is not. In UB or global memory it is one on pipe S, or for a SIMT
 *  thread on pipe V, and in the host's own memory it is ignored. A `call` without a file gets its
 *  line from the line tables. */
ASCREF_API ascref_status ascref_plain_access_check(ascref_core* core, const ascref_call* call,
                                                   const void* address, uint64_t size,
                                                   uint32_t flags, const void* instruction);

ASCREF_END_DECLS

#endif
