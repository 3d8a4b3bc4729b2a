/* Naming memory, so that operands have bounds. The conventions of base.h apply. */
#ifndef ASCREF_MEMORY_H
#define ASCREF_MEMORY_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** The 16 bits that fill unwritten memory: a positive NaN as half, bfloat16 and float. */
#define ASCREF_FILL_PATTERN 0x7FADU

/** A named piece of UB. The core owns it. This struct never grows. */
typedef struct ascref_buffer {
  void* address;
  uint64_t offset;
  uint64_t size;
  uint32_t id; /**< Never 0. */
  uint32_t reserved;
} ascref_buffer;

/** Finds room in UB for `size` bytes, rounded up to 32, and fills them with the fill pattern.
 *  `name` is copied; with null, the buffer is known by the line that made it. */
ASCREF_API ascref_status ascref_buffer_alloc(ascref_core* core, const ascref_call* call,
                                             const char* name, int64_t size, ascref_buffer* buffer);

/** The same for exactly `size` bytes at a UB offset of the caller's choice. Buffers that lay there
 *  are released. */
ASCREF_API ascref_status ascref_buffer_place(ascref_core* core, const ascref_call* call,
                                             const char* name, int64_t offset, int64_t size,
                                             ascref_buffer* buffer);

/** Releases a buffer. Using it afterwards is `use-after-free`. */
ASCREF_API ascref_status ascref_buffer_free(ascref_core* core, const ascref_call* call,
                                            uint32_t id);

/** Lets host memory stand for ASCREF_UB or ASCREF_GM, with its own bounds, and with alignment
 *  judged from its start. `name` is copied. The memory is borrowed until it is detached or the core
 *  is destroyed, and may not overlap another attached range. */
ASCREF_API ascref_status ascref_range_attach(ascref_core* core, const ascref_call* call,
                                             const char* name, ascref_space space,
                                             const void* address, uint64_t size);

/** Detaches the range that starts at `address`. */
ASCREF_API ascref_status ascref_range_detach(ascref_core* core, const ascref_call* call,
                                             const void* address);

/** Forgets the core's accesses that lie wholly within these bytes. Call it when you free host
 *  memory in the middle of a kernel; otherwise, its next use can look like a race with them. */
ASCREF_API ascref_status ascref_range_forget(ascref_core* core, const ascref_call* call,
                                             const void* address, uint64_t size);

/** Zeroed, 32-byte aligned global memory whose bounds every core knows, or null if there is no
 *  room. The caller owns it. */
ASCREF_API void* ascref_gm_alloc(uint64_t size);

enum {
  /** The region starts with the fill pattern, as device memory does, and `unwritten-global` watches
   *  it. The option `gm_alloc=fill` sets this for every call. */
  ASCREF_GM_UNWRITTEN = 1
};

/** GmAlloc: the same with ASCREF_GM_* bits. Reports name the region by the call. */
ASCREF_API ascref_status ascref_gm_create(ascref_core* core, const ascref_call* call, uint64_t size,
                                          uint32_t flags, void** address);

/** The same for a region that reports call by `name`, which is copied and may be null. The
 *  option `gm_alloc` does not count here. */
ASCREF_API ascref_status ascref_gm_create_named(ascref_core* core, const ascref_call* call,
                                                const char* name, uint64_t size, uint32_t flags,
                                                void** address);

/** Frees what any of those gave. Null is ignored; any other address is `bad-argument`. */
ASCREF_API ascref_status ascref_gm_free(ascref_core* core, const ascref_call* call, void* address);

ASCREF_END_DECLS

#endif
