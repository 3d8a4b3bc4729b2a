/* Buffers, the pool and its queues. */
#include "boundary.h"

/* clang-format off */
#define QUEUE(buffers, deep) {OP_POOL_OPEN}, \
  {OP_POOL_QUEUE, .pool_queue = {.size = 32, .position = ASCREF_VECIN, .count = buffers, .depth = deep}}
#define USE(number) \
  {OP_QUEUE_ALLOC, .queued = {.queue = 0}}, {OP_QUEUE_FREE, .queued = {.queue = 0, .buffer = number}}

BOUNDARY(UB_OVERFLOW, allocations_may_fill_ub, A2, 96608, 96609,
         {OP_ALLOC, .alloc = {.size = 100000}}, {OP_ALLOC, .alloc = {.size = x}})
BOUNDARY(QUEUE_STATE, alloc_needs_a_free_buffer, A5, 2, 1,
         QUEUE(x, 1), {OP_QUEUE_ALLOC, .queued = {.queue = 0}},
         {OP_QUEUE_ALLOC, .queued = {.queue = 0}})
BOUNDARY(QUEUE_STATE, depth_limits_what_is_enqueued, A5, 2, 1,
         QUEUE(2, x), {OP_QUEUE_ALLOC, .queued = {.queue = 0}},
         {OP_QUEUE_ALLOC, .queued = {.queue = 0}},
         {OP_QUEUE_PUSH, .queued = {.queue = 0, .buffer = 1}},
         {OP_QUEUE_PUSH, .queued = {.queue = 0, .buffer = 2}})
BOUNDARY(QUEUE_STATE, deque_needs_an_enque, A5, OP_QUEUE_PUSH, OP_QUEUE_FREE,
         QUEUE(1, 1), {OP_QUEUE_ALLOC, .queued = {.queue = 0}},
         {(step_op)x, .queued = {.queue = 0, .buffer = 1}}, {OP_QUEUE_POP, .queued = {.queue = 0}})
BOUNDARY(QUEUE_STATE, a_tensor_is_freed_once, A5, 2, 1,
         QUEUE(2, 1), USE(1), {OP_QUEUE_ALLOC, .queued = {.queue = 0}},
         {OP_QUEUE_FREE, .queued = {.queue = 0, .buffer = x}})
BOUNDARY(QUEUE_STATE, a_tensor_goes_back_to_its_own_queue, A5, 0, 1,
         QUEUE(1, 1),
         {OP_POOL_QUEUE, .pool_queue = {.size = 32, .position = ASCREF_VECIN, .count = 1,
           .depth = 1}},
         {OP_QUEUE_ALLOC, .queued = {.queue = 0}},
         {OP_QUEUE_FREE, .queued = {.queue = x, .buffer = 1}})
BOUNDARY(EVENTS_EXHAUSTED, each_freed_buffer_holds_an_id, x, A5, KIRIN,
         QUEUE(5, 1), USE(1), USE(2), USE(3), USE(4), USE(5))
BOUNDARY(BAD_ARGUMENT, a_pool_has_64_buffers, A5, 1, 2,
         QUEUE(63, 1),
         {OP_POOL_QUEUE, .pool_queue = {.size = 32, .position = ASCREF_VECOUT, .count = x,
           .depth = 1}})
/* clang-format on */
