/* The buffer pool (TPipe), the pools cut from it (TBufPool) and their queues (TQue). The
 * conventions of base.h apply; see docs/buffers.md. */
#ifndef ASCREF_POOL_H
#define ASCREF_POOL_H

#include "memory.h"

ASCREF_BEGIN_DECLS

/** The vendor's TPosition. The last three are UB, and ASCREF_POSITION_GM is the far end of a queue.
 *  The cube unit's positions are `unsupported`. */
typedef int32_t ascref_position;
enum ASCREF_TYPED(ascref_position) {
  ASCREF_POSITION_GM = 0,
  ASCREF_VECIN = 9,
  ASCREF_VECOUT = 10,
  ASCREF_VECCALC = 11
};

/* The pool */

/** Opens the core's one pool, which takes all of UB, and does what ascref_core_init() does in
 *  Ascend C++. `owner` is for ascref_pool_owner(). If the pool is open already, that is a
 *  warning, and it starts afresh. */
ASCREF_API ascref_status ascref_pool_open(ascref_core* core, const ascref_call* call, void* owner);

/** What the open pool was given as `owner`; null if none is open. */
ASCREF_API void* ascref_pool_owner(const ascref_core* core);

/** TPipe::Reset: releases every buffer, queue, subpool and id. It is no barrier. It reports a
 * tensor that is left enqueued, and goes on even if that is an error. */
ASCREF_API ascref_status ascref_pool_reset(ascref_core* core, const ascref_call* call);

/** TPipe::Destroy: releases the same, closes the pool and waits for all pipes. */
ASCREF_API ascref_status ascref_pool_close(ascref_core* core, const ascref_call* call);

/** TPipe::DestroyWithoutPipeAll: the same without that barrier. */
ASCREF_API ascref_status ascref_pool_abandon(ascref_core* core, const ascref_call* call);

/* Buffers */

/** InitBuffer for a TBuf: the next `size` bytes, rounded up to 32. The pool owns them. */
ASCREF_API ascref_status ascref_pool_add_buffer(ascref_core* core, const ascref_call* call,
                                                ascref_position position, int64_t size,
                                                ascref_buffer* buffer);

/** TBuf::Get: describes a live buffer, or with `size` of 0 or more a prefix of it. */
ASCREF_API ascref_status ascref_pool_get_buffer(ascref_core* core, const ascref_call* call,
                                                uint32_t id, int64_t size, ascref_buffer* buffer);

/** TBuf::GetWithOffset: describes `size` bytes of it, from `offset` on. */
ASCREF_API ascref_status ascref_pool_get_part(ascref_core* core, const ascref_call* call,
                                              uint32_t id, int64_t offset, int64_t size,
                                              ascref_buffer* buffer);

/** PopStackBuffer: an alias of the UB after the pool's last buffer. */
ASCREF_API ascref_status ascref_pool_get_rest(ascref_core* core, const ascref_call* call,
                                              ascref_position position, ascref_buffer* buffer);

/** A LocalTensor made from an address. An alias bounds the operands that carry its id, to `size`
 *  bytes rounded up to 32, or with a size of 0 to the end of UB. It may overlap any buffer, changes
 *  no byte, and lives until the core is reset. `address` is a UB offset or a host address in UB. */
ASCREF_API ascref_status ascref_buffer_alias(ascref_core* core, const ascref_call* call,
                                             ascref_position position, int64_t address,
                                             int64_t size, ascref_buffer* buffer);

/** SetUserTag and GetUserTag. A buffer's tag is -1 until it is set. */
ASCREF_API ascref_status ascref_buffer_set_tag(ascref_core* core, const ascref_call* call,
                                               uint32_t id, int32_t tag);
ASCREF_API ascref_status ascref_buffer_get_tag(ascref_core* core, const ascref_call* call,
                                               uint32_t id, int32_t* tag);

/** A new LocalMemAllocator, whose Alloc is ascref_buffer_place(). In a launch it does nothing.
 *  Outside one it is the sign of a new kernel, and waits for all pipes. */
ASCREF_API ascref_status ascref_allocator_start(ascref_core* core, const ascref_call* call);

/** The same. `*offset` becomes its first address, which follows the kernel's own arrays. */
ASCREF_API ascref_status ascref_allocator_open(ascref_core* core, const ascref_call* call,
                                               int64_t* offset);

/* Subpools */

typedef struct ascref_subpool_spec {
  uint32_t struct_size;
  ascref_position position;
  uint32_t parent; /**< The subpool to cut it from; 0 for the pool. */
  uint32_t shared; /**< If not 0, it takes no new bytes, and lies on this subpool. */
  int64_t size;
  int64_t most_buffers; /**< The vendor's bufIDSize. */
} ascref_subpool_spec;

/** InitBufPool. `*subpool` is 0, or an id that is placed anew; it becomes the id, never 0.
 * `*offset` becomes the subpool's place in UB. */
ASCREF_API ascref_status ascref_subpool_add(ascref_core* core, const ascref_call* call,
                                            const ascref_subpool_spec* spec, uint32_t* subpool,
                                            int64_t* offset);

/** ascref_pool_add_buffer() within a subpool. The buffer is an alias. */
ASCREF_API ascref_status ascref_subpool_add_buffer(ascref_core* core, const ascref_call* call,
                                                   uint32_t subpool, ascref_position position,
                                                   int64_t size, ascref_buffer* buffer);

/** TBufPool::Reset, before another subpool uses the same bytes. Its queues work on until its next
 *  buffer is added. An id that is not live is ignored. */
ASCREF_API ascref_status ascref_subpool_reset(ascref_core* core, const ascref_call* call,
                                              uint32_t subpool);

/** The end of a TBufPool, and of its queues. An id that is not live is ignored. */
ASCREF_API ascref_status ascref_subpool_close(ascref_core* core, const ascref_call* call,
                                              uint32_t subpool);

/* Ids */

/** FetchEventID: the lowest id from one pipe to another that nothing holds. It is not taken. */
ASCREF_API ascref_status ascref_pool_fetch_event(ascref_core* core, const ascref_call* call,
                                                 ascref_pipe from, ascref_pipe to, int32_t* id);

/** AllocEventID, which takes that id, and ReleaseEventID. */
ASCREF_API ascref_status ascref_pool_take_event(ascref_core* core, const ascref_call* call,
                                                ascref_pipe from, ascref_pipe to, int32_t* id);
ASCREF_API ascref_status ascref_pool_release_event(ascref_core* core, const ascref_call* call,
                                                   ascref_pipe from, ascref_pipe to, int64_t id);

/** AllocMutexID and ReleaseMutexID. 950 only. */
ASCREF_API ascref_status ascref_pool_take_mutex(ascref_core* core, const ascref_call* call,
                                                int32_t* id);
ASCREF_API ascref_status ascref_pool_release_mutex(ascref_core* core, const ascref_call* call,
                                                   int64_t id);

/* Queues */

/** Bytes of UB. This struct never grows. */
typedef struct ascref_span {
  int64_t offset;
  int64_t size;
} ascref_span;

typedef struct ascref_queue_spec {
  uint32_t struct_size;
  ascref_position source; /**< The two ends of a TQueBind. */
  ascref_position destination;
  uint32_t subpool; /**< Where the buffers come from; 0 for the pool. */
  int64_t depth;    /**< How many may be enqueued at once; 0 for a queue that works in place. */
  int64_t count;
  int64_t size;
  const ascref_span* places; /**< If not null, `count` aliases to use instead of new bytes. */
} ascref_queue_spec;

/** InitBuffer for a TQueBind. The pool owns the queue; `*queue` is its id, never 0. */
ASCREF_API ascref_status ascref_queue_add(ascref_core* core, const ascref_call* call,
                                          const ascref_queue_spec* spec, uint32_t* queue);

/** The same for a TQue at `position`, with `count` adjacent buffers of the pool. */
ASCREF_API ascref_status ascref_pool_add_queue(ascref_core* core, const ascref_call* call,
                                               ascref_position position, int64_t depth,
                                               int64_t count, int64_t size, uint32_t* queue);

/** AllocTensor: takes the next free buffer, and waits for its last ascref_queue_free(). */
ASCREF_API ascref_status ascref_queue_alloc(ascref_core* core, const ascref_call* call,
                                            uint32_t queue, ascref_buffer* buffer);

/** EnQue, of the buffer with this id. */
ASCREF_API ascref_status ascref_queue_push(ascref_core* core, const ascref_call* call,
                                           uint32_t queue, uint32_t buffer);

/** DeQue, of the buffer that has been enqueued longest. */
ASCREF_API ascref_status ascref_queue_pop(ascref_core* core, const ascref_call* call,
                                          uint32_t queue, ascref_buffer* buffer);

/** DeQue in place, of the buffer with this id, from a queue of depth 0. */
ASCREF_API ascref_status ascref_queue_pop_in_place(ascref_core* core, const ascref_call* call,
                                                   uint32_t queue, uint32_t buffer);

/** EnQue and DeQue that order the pipes of these two positions, instead of the queue's own. */
ASCREF_API ascref_status ascref_queue_push_between(ascref_core* core, const ascref_call* call,
                                                   uint32_t queue, ascref_position source,
                                                   ascref_position destination, uint32_t buffer);
ASCREF_API ascref_status ascref_queue_pop_between(ascref_core* core, const ascref_call* call,
                                                  uint32_t queue, ascref_position source,
                                                  ascref_position destination,
                                                  ascref_buffer* buffer);

/** FreeTensor: hands the buffer back to the queue. Its bytes and its id stay valid. */
ASCREF_API ascref_status ascref_queue_free(ascref_core* core, const ascref_call* call,
                                           uint32_t queue, uint32_t buffer);

/** FreeAllEvent: waits for the flags of the free buffers, and so releases their ids. */
ASCREF_API ascref_status ascref_queue_release_events(ascref_core* core, const ascref_call* call,
                                                     uint32_t queue);

/** How many of the queue's buffers are enqueued, and how many are free. */
ASCREF_API ascref_status ascref_queue_count(ascref_core* core, const ascref_call* call,
                                            uint32_t queue, int32_t* enqueued, int32_t* idle);

ASCREF_END_DECLS

#endif
