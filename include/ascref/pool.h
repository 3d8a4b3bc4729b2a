/* The buffer pool (TPipe) and its queues (TQue). The conventions of base.h apply. */
#ifndef ASCREF_POOL_H
#define ASCREF_POOL_H

#include "memory.h"

ASCREF_BEGIN_DECLS

/** The vendor's TPosition. All three are UB; they differ in a queue's events. */
typedef int32_t ascref_position;
enum { ASCREF_VECIN = 9, ASCREF_VECOUT = 10, ASCREF_VECCALC = 11 };

/** Opens the core's one pool, which takes all of UB. `owner` is for ascref_pool_owner(). */
ASCREF_API ascref_status ascref_pool_open(ascref_core* core, const ascref_call* call, void* owner);

/** What the open pool was given as `owner`; null if none is open. */
ASCREF_API void* ascref_pool_owner(const ascref_core* core);

/** Waits for all pipes, and releases every buffer, queue and queue event. */
ASCREF_API ascref_status ascref_pool_reset(ascref_core* core, const ascref_call* call);

/** Resets the pool and closes it. */
ASCREF_API ascref_status ascref_pool_close(ascref_core* core, const ascref_call* call);

/** InitBuffer for a TBuf: the next `size` bytes, rounded up to 32. The pool owns them. */
ASCREF_API ascref_status ascref_pool_add_buffer(ascref_core* core, const ascref_call* call,
                                                ascref_position position, int64_t size,
                                                ascref_buffer* buffer);

/** TBuf::Get: describes a live buffer, or with `size` of 0 or more a prefix of it, which must be a
 *  positive multiple of 32 bytes. */
ASCREF_API ascref_status ascref_pool_get_buffer(ascref_core* core, const ascref_call* call,
                                                uint32_t id, int64_t size, ascref_buffer* buffer);

/** InitBuffer for a TQue: `count` adjacent buffers, of which `depth` may be enqueued at once. The
 *  pool owns the queue; `*queue` is its id, never 0. */
ASCREF_API ascref_status ascref_pool_add_queue(ascref_core* core, const ascref_call* call,
                                               ascref_position position, int64_t depth,
                                               int64_t count, int64_t size, uint32_t* queue);

/** FetchEventID: the lowest id from one pipe to another that no queue holds. It is not taken. */
ASCREF_API ascref_status ascref_pool_fetch_event(ascref_core* core, const ascref_call* call,
                                                 ascref_pipe from, ascref_pipe to, int32_t* id);

/** AllocTensor: takes the next free buffer, and waits for its last ascref_queue_free(). */
ASCREF_API ascref_status ascref_queue_alloc(ascref_core* core, const ascref_call* call,
                                            uint32_t queue, ascref_buffer* buffer);

/** EnQue, of the buffer with this id. */
ASCREF_API ascref_status ascref_queue_push(ascref_core* core, const ascref_call* call,
                                           uint32_t queue, uint32_t buffer);

/** DeQue. */
ASCREF_API ascref_status ascref_queue_pop(ascref_core* core, const ascref_call* call,
                                          uint32_t queue, ascref_buffer* buffer);

/** FreeTensor: hands the buffer back to the queue. Its bytes and its id stay valid. */
ASCREF_API ascref_status ascref_queue_free(ascref_core* core, const ascref_call* call,
                                           uint32_t queue, uint32_t buffer);

/** A LocalMemAllocator starts again from UB offset 0, as a new kernel does, so earlier accesses are
 *  forgotten. Its Alloc is ascref_buffer_place(). */
ASCREF_API ascref_status ascref_allocator_start(ascref_core* core, const ascref_call* call);

ASCREF_END_DECLS

#endif
