/* Races, flags, mutexes and queues. */
#include "boundary.h"

/* clang-format off */
#define COPY_IN(offset, size) {OP_COPY, 0, {offset, GM(0)}, {IN, size}}
#define SORT {OP_BITSORT, F32, {1024, 0, 128}, {1}}
#define ORDER(from, to) DO(NOTIFY, from, to), DO(WAIT, from, to)
#define QUEUE(count, depth) {OP_POOL_OPEN}, DO(POOL_QUEUE, 32, ASCREF_VECIN, count, depth)
#define USE(buffer) DO(QUEUE_ALLOC, 0), DO(QUEUE_FREE, 0, buffer)

BOUNDARY(MISSING_SYNC, a_sort_waits_for_its_copy, A5, V, MTE3, COPY_IN(0, 256), ORDER(MTE2, x), SORT)
BOUNDARY(MISSING_SYNC, other_bytes_need_no_wait, A5, 256, 224, COPY_IN(x, 32), SORT)
BOUNDARY(MISSING_SYNC, a_notify_covers_only_earlier_work, A5, 256, 0, DO(NOTIFY, MTE2, V), COPY_IN(x, 32), DO(WAIT, MTE2, V), SORT)
BOUNDARY(MISSING_SYNC, order_passes_through_an_idle_pipe, A5, MTE3, S, COPY_IN(0, 256), ORDER(MTE2, MTE3), ORDER(x, V), SORT)
BOUNDARY(MISSING_SYNC, one_byte_of_global_memory_races, A5, 33, 32, {OP_COPY, 0, {GM(0), 0}, {OUT, 33}}, {OP_COPY, 0, {512, GM(x)}, {IN, 32}})
BOUNDARY(MISSING_SYNC, two_copies_on_one_pipe_need_a_barrier, A5, MTE2, V, COPY_IN(0, 32), DO(BARRIER, x), COPY_IN(0, 32))
BOUNDARY(MISSING_SYNC, the_gaps_of_a_strided_copy_are_free, A2, 32, 64, {OP_COPY_BURSTS, 0, {0, GM(0)}, {IN, 4, 1, 0, 1}}, COPY_IN(x, 32))
BOUNDARY(MISSING_SYNC, a_sync_form_is_a_barrier_after, A5, 1, 0, {OP_COPY, 0, {0, GM(0)}, {IN, 256}, .sync = x}, SORT)
BOUNDARY(MISSING_SYNC, counts_wait_for_the_merge, A5, S, MTE3,
         {OP_MRGSORT4, F32, {1024, 0, 256}, {32, 32, 0, 0, 3, 1, 1}}, ORDER(V, x), {OP_COUNTS})
BOUNDARY(MISSING_SYNC, only_ascendc_scalars_wait_by_themselves, A5, CPP, 0, COPY_IN(0, 32), {OP_GET, F32, {0}, {0}, x})
BOUNDARY(MISSING_SYNC, a_mutex_orders_by_id, A5, 1, 2, DO(LOCK, MTE2, 1), COPY_IN(0, 32), DO(UNLOCK, MTE2, 1), DO(LOCK, V, x), SORT)
BOUNDARY(MISSING_SYNC, a_lock_that_does_not_block_holds_nothing, A5, 0, 1, DO(LOCK, MTE2, 1), COPY_IN(0, 32), DO(UNLOCK, MTE2, 1), DO(LOCK, V, 1, x), SORT)
BOUNDARY(MISSING_SYNC, a_new_kernel_forgets_old_accesses, A5, OP_KERNEL_END, OP_POOL_OPEN, COPY_IN(0, 256), {(step_op)x}, SORT)
BOUNDARY(MISSING_VECTOR_BARRIER, only_a2_leaves_v_unordered, x, A5, A2, SORT, SORT)
BOUNDARY(MISSING_VECTOR_BARRIER, a_barrier_on_v_orders_it, A2, V, MTE2, SORT, DO(BARRIER, x), SORT)
BOUNDARY(WAIT_WITHOUT_NOTIFY, a_wait_needs_the_same_id, A5, 1, 2, DO(NOTIFY, MTE2, V, 1), DO(WAIT, MTE2, V, x))
BOUNDARY(DOUBLE_NOTIFY, a_flag_is_one_bit, A5, 2, 1, DO(NOTIFY, MTE2, V, 1), DO(NOTIFY, MTE2, V, x))
BOUNDARY(NOTIFY_UNCONSUMED, a_kernel_lowers_its_flags, A5, OP_WAIT, OP_BARRIER, DO(NOTIFY, MTE2, V), {(step_op)x, 0, {0}, {MTE2, V}}, {OP_KERNEL_END})
BOUNDARY(BAD_ARGUMENT, event_ids_go_up_to_7, A5, 7, 8, DO(NOTIFY, MTE2, V, x))
BOUNDARY(BAD_ARGUMENT, kirin_has_4_event_ids, KIRIN, 3, 4, {OP_NOTIFY, 0, {0}, {MTE2, V, x}, CPP})
BOUNDARY(BAD_ARGUMENT, a_flag_joins_two_pipes, A5, V, MTE2, DO(NOTIFY, MTE2, x))
BOUNDARY(BAD_ARGUMENT, s_takes_no_barrier, A5, V, S, DO(BARRIER, x))
BOUNDARY(BAD_ARGUMENT, mutex_ids_go_up_to_31, A5, 31, 32, DO(LOCK, V, x))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_has_mutexes, x, A5, A2, DO(LOCK, V, 0))
BOUNDARY(MUTEX_MISUSE, locks_do_not_nest, A5, 2, 1, DO(LOCK, V, 1), DO(LOCK, MTE2, x))
BOUNDARY(MUTEX_MISUSE, an_unlock_is_on_the_pipe_of_its_lock, A5, V, MTE2, DO(LOCK, V, 1), DO(UNLOCK, x, 1))
BOUNDARY(MUTEX_MISUSE, a_kernel_ends_with_no_lock, A5, OP_UNLOCK, OP_BARRIER, DO(LOCK, V, 1), {(step_op)x, 0, {0}, {V, 1}}, {OP_KERNEL_END})

BOUNDARY(QUEUE_STATE, alloc_needs_a_free_buffer, A5, 2, 1, QUEUE(x, 1), DO(QUEUE_ALLOC, 0), DO(QUEUE_ALLOC, 0))
BOUNDARY(QUEUE_STATE, depth_limits_what_is_enqueued, A5, 2, 1,
         QUEUE(2, x), DO(QUEUE_ALLOC, 0), DO(QUEUE_ALLOC, 0), DO(QUEUE_PUSH, 0, 1), DO(QUEUE_PUSH, 0, 2))
BOUNDARY(QUEUE_STATE, deque_needs_an_enque, A5, OP_QUEUE_PUSH, OP_QUEUE_FREE,
         QUEUE(1, 1), DO(QUEUE_ALLOC, 0), {(step_op)x, 0, {0}, {0, 1}}, DO(QUEUE_POP, 0))
BOUNDARY(QUEUE_STATE, a_tensor_is_freed_once, A5, 2, 1, QUEUE(2, 1), USE(1), DO(QUEUE_ALLOC, 0), DO(QUEUE_FREE, 0, x))
BOUNDARY(QUEUE_STATE, a_tensor_goes_back_to_its_own_queue, A5, 0, 1,
         QUEUE(1, 1), DO(POOL_QUEUE, 32, ASCREF_VECIN, 1, 1), DO(QUEUE_ALLOC, 0), DO(QUEUE_FREE, x, 1))
BOUNDARY(EVENTS_EXHAUSTED, each_freed_buffer_holds_an_id, x, A5, KIRIN, QUEUE(5, 1), USE(1), USE(2), USE(3), USE(4), USE(5))
BOUNDARY(BAD_ARGUMENT, a_pool_has_64_buffers, A5, 1, 2, QUEUE(63, 1), DO(POOL_QUEUE, 32, ASCREF_VECOUT, x, 1))
/* clang-format on */
