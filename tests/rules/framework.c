/* Buffers, the pool and its queues. */
#include "boundary.h"

/* clang-format off */
#define QUEUE(buffers, deep) {OP_POOL_OPEN}, \
  {OP_POOL_QUEUE, .pool_queue = {.size = 32, .position = ASCREF_VECIN, .count = buffers, .depth = deep}}
#define USE(number) \
  {OP_QUEUE_ALLOC, .queued = {.queue = 0}}, {OP_QUEUE_FREE, .queued = {.queue = 0, .buffer = number}}
#define ON(op, number) {OP_QUEUE_##op, .queued = {.queue = 0, .buffer = number}}
#define BETWEEN(op, from, to) \
  {OP_QUEUE_##op##_BETWEEN, .queued = {.queue = 0, .buffer = 1, .source = from, .destination = to}}
#define BIND(...) {OP_BOUND_QUEUE, .bound_queue = {.size = 32, __VA_ARGS__}}
#define TBUF(bytes, pool) \
  {OP_POOL_BUFFER, .pool_buffer = {.size = bytes, .position = CALC, .subpool = pool}}
#define SUBPOOL(bytes, ...) {OP_SUBPOOL, .subpool = {.size = bytes, .position = CALC, __VA_ARGS__}}
#define EVENT(op, number) {OP_##op##_EVENT, .event = {.from = V, .to = S, .id = number}}
#define TOUCH(on, how) \
  {OP_DECLARE, .declare = {.pipe = on, .accesses = {{.size = 32, .flags = ASCREF_ACCESS_##how}, \
                                                    {.flags = ASCREF_ACCESS_READ}}}}

enum { FAR = ASCREF_POSITION_GM, VECIN = ASCREF_VECIN, VECOUT = ASCREF_VECOUT, CALC = ASCREF_VECCALC };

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
BOUNDARY(EVENTS_EXHAUSTED, each_freed_buffer_holds_an_id, x, A2, KIRIN,
         QUEUE(5, 1), USE(1), USE(2), USE(3), USE(4), USE(5))
BOUNDARY(BAD_ARGUMENT, a_pool_has_64_buffers, A2, 1, 2,
         QUEUE(63, 1),
         {OP_POOL_QUEUE, .pool_queue = {.size = 32, .position = ASCREF_VECOUT, .count = x,
           .depth = 1}})

/* The pool */
BOUNDARY(TOLERATED_LIMIT, a_core_has_one_pool, A2, OP_POOL_ABANDON, OP_POOL_RESET,
         {OP_POOL_OPEN}, {(step_op)x}, {OP_POOL_OPEN})
BOUNDARY(BAD_ARGUMENT, a_buffer_may_be_empty, A2, 0, -1, {OP_POOL_OPEN}, TBUF(x, 0))
BOUNDARY(UB_OVERFLOW, a_pool_may_fill_ub, A2, 196608 - 64, 196608 - 63,
         {OP_POOL_OPEN}, TBUF(33, 0), TBUF(x, 0))
BOUNDARY(UNSUPPORTED, the_cube_positions_are_left_out, A2, VECIN, VECIN - 1,
         {OP_POOL_OPEN}, {OP_POOL_BUFFER, .pool_buffer = {.size = 32, .position = x}})
BOUNDARY(MISSING_SYNC, reset_is_no_barrier, A2, OP_POOL_CLOSE, OP_POOL_RESET,
         {OP_POOL_OPEN}, TOUCH(MTE3, READ), {(step_op)x}, TOUCH(V, WRITE))
BOUNDARY(MISSING_SYNC, only_destroy_waits_for_all_pipes, A5, OP_POOL_CLOSE, OP_POOL_ABANDON,
         {OP_POOL_OPEN}, TOUCH(MTE3, READ), {(step_op)x}, TOUCH(V, WRITE))
BOUNDARY(MISSING_SYNC, reset_orders_v_before_a_copy_out_on_a_950, x, A5, A2,
         {OP_POOL_OPEN}, TOUCH(V, WRITE), {OP_POOL_RESET}, TOUCH(MTE3, READ))
BOUNDARY(MISSING_SYNC, reset_waits_for_freed_buffers, A2, OP_QUEUE_FREE, OP_QUEUE_COUNT,
         QUEUE(1, 1), ON(ALLOC, 0), TOUCH(V, READ), {(step_op)x, .queued = {.buffer = 1}},
         {OP_POOL_RESET}, TOUCH(MTE2, WRITE))
BOUNDARY(MISSING_SYNC, outside_a_launch_an_allocator_starts_a_kernel, A2, OP_ALLOCATOR, OP_POOL_OPEN,
         TOUCH(MTE3, READ), {(step_op)x}, TOUCH(V, WRITE))
BOUNDARY(STALE_CACHE, destroy_cleans_the_data_cache_of_a_310p, x, P310, A2,
         {OP_POOL_OPEN}, {OP_SET, U32, .dialect = CPP, .element = {.at = GM(0), .space = ASCREF_GM, .value = 7}},
         {OP_POOL_CLOSE}, {OP_COPY_BLOCKS, U32, .bursts = {.src = GM(0), .direction = IN, .count = 1, .length = 1}})
BOUNDARY(NOTIFY_UNCONSUMED, an_enqueued_tensor_leaves_a_flag, x, A5, A2,
         QUEUE(1, 1), ON(ALLOC, 0), ON(PUSH, 1), {OP_POOL_CLOSE})

/* Tensors */
BOUNDARY(BUFFER_OVERRUN, get_stays_in_its_buffer, A2, 64, 65,
         {OP_POOL_OPEN}, TBUF(33, 0), {OP_POOL_GET, .pool_get = {.buffer = 1, .size = x}})
BOUNDARY(TOLERATED_LIMIT, a_part_should_stay_in_its_buffer, A2, 32, 33,
         {OP_POOL_OPEN}, TBUF(64, 0),
         {OP_POOL_GET_PART, .pool_get = {.buffer = 1, .size = x, .offset = 32}})
BOUNDARY(TOLERATED_LIMIT, a_part_should_start_on_a_block, A2, 32, 16,
         {OP_POOL_OPEN}, TBUF(64, 0),
         {OP_POOL_GET_PART, .pool_get = {.buffer = 1, .size = 8, .offset = x}})
BOUNDARY(TOLERATED_LIMIT, an_alias_should_end_in_ub, A5, 32, 33,
         {OP_ALIAS, .alias = {.position = CALC, .offset = UB_END - 32, .size = x}})
BOUNDARY(UB_OVERFLOW, an_alias_starts_in_ub, A5, UB_END, UB_END + 32,
         {OP_ALIAS, .alias = {.position = CALC, .offset = x}})
BOUNDARY(UB_OVERFLOW, the_stack_buffer_of_a2_leaves_128_bytes, A2, 196608 - 160, 196608 - 128,
         {OP_POOL_OPEN}, TBUF(x, 0), {OP_POOL_GET_REST, .alias = {.position = CALC}})
BOUNDARY(BAD_ARGUMENT, a_tag_needs_a_live_buffer, A2, OP_ALLOCATOR, OP_POOL_RESET,
         {OP_POOL_OPEN}, TBUF(32, 0), {(step_op)x}, {OP_SET_TAG, .tag = {.buffer = 1}})

/* Subpools */
BOUNDARY(TOLERATED_LIMIT, buffers_should_fit_their_subpool, A2, 64, 65,
         {OP_POOL_OPEN}, SUBPOOL(65, .most = 4), TBUF(32, 1), TBUF(x, 1))
BOUNDARY(UB_OVERFLOW, and_must_fit_ub, A5, UB_END, UB_END + 1,
         {OP_POOL_OPEN}, SUBPOOL(UB_END, .most = 4), TBUF(x, 1))
BOUNDARY(UB_OVERFLOW, as_must_a_subpool, A5, UB_END, UB_END + 1, {OP_POOL_OPEN}, SUBPOOL(x, .most = 4))
BOUNDARY(BAD_ARGUMENT, a_subpool_has_its_number_of_buffers, A2, 2, 1,
         {OP_POOL_OPEN}, SUBPOOL(64, .most = x), TBUF(32, 1), TBUF(32, 1))
BOUNDARY(TOLERATED_LIMIT, which_should_be_at_most_16, A2, 16, 17, {OP_POOL_OPEN}, SUBPOOL(64, .most = x))
BOUNDARY(TOLERATED_LIMIT, a_subpool_should_fit_its_parent, A2, 64, 65,
         {OP_POOL_OPEN}, SUBPOOL(64, .most = 4), SUBPOOL(x, .most = 4, .parent = 1))
BOUNDARY(TOLERATED_LIMIT, and_the_one_that_it_shares, A2, 64, 65,
         {OP_POOL_OPEN}, SUBPOOL(64, .most = 4), SUBPOOL(x, .most = 4, .shared = 1))
BOUNDARY(TOLERATED_LIMIT, only_a_950_keeps_a_subpools_place_after_reset, x, A5, A2,
         {OP_POOL_OPEN}, SUBPOOL(64, .most = 4), {OP_SUBPOOL_RESET, .of_subpool = {1}}, TBUF(32, 1))
BOUNDARY(QUEUE_STATE, queues_end_with_their_subpool, A2, OP_SUBPOOL_RESET, OP_SUBPOOL_CLOSE,
         {OP_POOL_OPEN}, SUBPOOL(64, .most = 4),
         BIND(.destination = VECIN, .count = 1, .depth = 1, .subpool = 1),
         {(step_op)x, .of_subpool = {1}}, ON(ALLOC, 0))

/* Queues */
BOUNDARY(BAD_ARGUMENT, a_queue_has_an_end_in_ub, A2, VECIN, FAR,
         {OP_POOL_OPEN}, BIND(.source = FAR, .destination = x, .count = 1, .depth = 1))
BOUNDARY(UB_OVERFLOW, placed_buffers_lie_in_ub, A5, UB_END - 64, UB_END - 63,
         {OP_POOL_OPEN}, BIND(.destination = VECIN, .count = 2, .depth = 1, .placed = 1, .offset = x))
BOUNDARY(MISSING_SYNC, a_queue_within_ub_orders_the_two_copies, A2, MTE3, V,
         {OP_POOL_OPEN}, BIND(.source = CALC, .destination = CALC, .count = 1, .depth = 1),
         ON(ALLOC, 0), TOUCH(MTE2, WRITE), ON(PUSH, 1), ON(POP, 0), TOUCH(x, READ))
BOUNDARY(MISSING_SYNC, a_950_orders_a_buffer_by_its_mutex, A5, V, MTE3,
         QUEUE(1, 1), ON(ALLOC, 0), TOUCH(MTE2, WRITE), ON(PUSH, 1), ON(POP, 0), TOUCH(x, READ))
BOUNDARY(MISSING_SYNC, named_positions_choose_the_pipes, A2, FAR, VECIN,
         QUEUE(1, 1), ON(ALLOC, 0), TOUCH(V, WRITE), BETWEEN(PUSH, VECOUT, x), BETWEEN(POP, VECOUT, x),
         TOUCH(MTE3, READ))
BOUNDARY(QUEUE_STATE, deque_names_the_positions_of_its_enque, A2, FAR, VECIN,
         QUEUE(1, 1), ON(ALLOC, 0), BETWEEN(PUSH, VECOUT, FAR), BETWEEN(POP, VECOUT, x))
BOUNDARY(BAD_ARGUMENT, deque_in_place_needs_depth_0, A2, 0, 1,
         QUEUE(1, x), ON(ALLOC, 0), ON(PUSH, 1), ON(POP_IN_PLACE, 1))
BOUNDARY(QUEUE_STATE, and_depth_0_needs_deque_in_place, A2, 1, 0,
         QUEUE(1, x), ON(ALLOC, 0), ON(PUSH, 1), ON(POP, 0))
BOUNDARY(EVENTS_EXHAUSTED, each_buffer_in_place_keeps_its_ids, A2, 8, 9, QUEUE(x, 0))
BOUNDARY(EVENTS_EXHAUSTED, free_all_event_gives_ids_back, KIRIN, OP_QUEUE_FREE_EVENTS, OP_QUEUE_COUNT,
         QUEUE(5, 1), USE(1), USE(2), USE(3), USE(4), {(step_op)x}, USE(5))

/* Ids */
BOUNDARY(EVENTS_EXHAUSTED, only_an_allocated_id_is_held, KIRIN, OP_FETCH_EVENT, OP_TAKE_EVENT,
         EVENT(TAKE, 0), EVENT(TAKE, 0), EVENT(TAKE, 0), {(step_op)x, .event = {.from = V, .to = S}},
         EVENT(FETCH, 0))
BOUNDARY(TOLERATED_LIMIT, a_released_id_should_be_allocated, A2, 0, 1, EVENT(TAKE, 0), EVENT(RELEASE, x))
BOUNDARY(TOLERATED_LIMIT, and_so_should_a_mutex_id, A5, 0, 1,
         {OP_TAKE_MUTEX}, {OP_RELEASE_MUTEX, .mutex_id = {x}})
BOUNDARY(TOLERATED_LIMIT, queues_should_leave_the_last_4_mutexes, A5, 28, 29, QUEUE(x, 1))
BOUNDARY(TOLERATED_LIMIT, and_so_should_alloc_mutex_id, A5, 27, 28, QUEUE(x, 1), {OP_TAKE_MUTEX})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_has_mutex_ids, x, A5, A2, {OP_TAKE_MUTEX})
BOUNDARY(MUTEX_MISUSE, a_queue_needs_its_own_mutex_unlocked, A5, 1, 0,
         QUEUE(1, 1), {OP_LOCK, .mutex = {.pipe = V, .id = x}}, ON(ALLOC, 0))
/* clang-format on */
