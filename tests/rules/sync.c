/* Races, flags and mutexes. */
#include "boundary.h"

/* clang-format off */
#define SORT {OP_BITSORT, F32, .bitsort = {.dst = 1024, .scores = 0, .indices = 128, .repeat = 1}}
#define ORDER(first, second) \
  {OP_NOTIFY, .flag = {.from = first, .to = second}}, {OP_WAIT, .flag = {.from = first, .to = second}}

BOUNDARY(MISSING_SYNC, a_sort_waits_for_its_copy, A5, V, MTE3,
         COPY_IN(0, 256), ORDER(MTE2, x), SORT)
BOUNDARY(MISSING_SYNC, other_bytes_need_no_wait, A5, 256, 224, COPY_IN(x, 32), SORT)
BOUNDARY(MISSING_SYNC, a_notify_covers_only_earlier_work, A5, 256, 0,
         {OP_NOTIFY, .flag = {.from = MTE2, .to = V}}, COPY_IN(x, 32),
         {OP_WAIT, .flag = {.from = MTE2, .to = V}}, SORT)
BOUNDARY(MISSING_SYNC, order_passes_through_an_idle_pipe, A5, MTE3, S,
         COPY_IN(0, 256), ORDER(MTE2, MTE3), ORDER(x, V), SORT)
BOUNDARY(MISSING_SYNC, one_byte_of_global_memory_races, A5, 33, 32,
         {OP_COPY, .copy = {.dst = GM(0), .src = 0, .direction = OUT, .size = 33}},
         {OP_COPY, .copy = {.dst = 512, .src = GM(x), .direction = IN, .size = 32}})
BOUNDARY(MISSING_SYNC, two_copies_on_one_pipe_need_a_barrier, A5, MTE2, V,
         COPY_IN(0, 32), BARRIER(x), COPY_IN(0, 32))
BOUNDARY(MISSING_SYNC, the_gaps_of_a_strided_copy_are_free, A2, 32, 64,
         {OP_COPY_BURSTS, .bursts = {.dst = 0, .src = GM(0), .direction = IN, .count = 4,
           .length = 1, .second_stride = 1}},
         COPY_IN(x, 32))
BOUNDARY(MISSING_SYNC, a_sync_form_is_a_barrier_after, A5, 1, 0,
         {OP_COPY, .sync = x, .copy = {.dst = 0, .src = GM(0), .direction = IN, .size = 256}}, SORT)
BOUNDARY(MISSING_SYNC, counts_wait_for_the_merge, A5, S, MTE3,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {32, 32, 0, 0},
           .valid_bit = 3, .repeat = 1, .suspend = 1}},
         ORDER(V, x), {OP_COUNTS})
BOUNDARY(MISSING_SYNC, a_mutex_orders_by_id, A5, 1, 2,
         {OP_LOCK, .mutex = {.pipe = MTE2, .id = 1}}, COPY_IN(0, 32),
         {OP_UNLOCK, .mutex = {.pipe = MTE2, .id = 1}}, {OP_LOCK, .mutex = {.pipe = V, .id = x}},
         SORT)
BOUNDARY(MISSING_SYNC, a_lock_that_does_not_block_holds_nothing, A5, 0, 1,
         {OP_LOCK, .mutex = {.pipe = MTE2, .id = 1}}, COPY_IN(0, 32),
         {OP_UNLOCK, .mutex = {.pipe = MTE2, .id = 1}},
         {OP_LOCK, .mutex = {.pipe = V, .id = 1, .mode = x}}, SORT)
BOUNDARY(MISSING_SYNC, a_new_kernel_forgets_old_accesses, A5, OP_KERNEL_END, OP_POOL_OPEN,
         COPY_IN(0, 256), {(step_op)x}, SORT)
BOUNDARY(MISSING_VECTOR_BARRIER, only_a2_leaves_v_unordered, x, A5, A2, SORT, SORT)
BOUNDARY(MISSING_VECTOR_BARRIER, a_barrier_on_v_orders_it, A2, V, MTE2, SORT, BARRIER(x), SORT)
BOUNDARY(WAIT_WITHOUT_NOTIFY, a_wait_needs_the_same_id, A5, 1, 2,
         {OP_NOTIFY, .flag = {.from = MTE2, .to = V, .id = 1}},
         {OP_WAIT, .flag = {.from = MTE2, .to = V, .id = x}})
BOUNDARY(DOUBLE_NOTIFY, a_flag_is_one_bit, A5, 2, 1,
         {OP_NOTIFY, .flag = {.from = MTE2, .to = V, .id = 1}},
         {OP_NOTIFY, .flag = {.from = MTE2, .to = V, .id = x}})
BOUNDARY(NOTIFY_UNCONSUMED, a_kernel_lowers_its_flags, A5, OP_WAIT, OP_BARRIER,
         {OP_NOTIFY, .flag = {.from = MTE2, .to = V}},
         {(step_op)x, .flag = {.from = MTE2, .to = V}}, {OP_KERNEL_END})
BOUNDARY(BAD_ARGUMENT, event_ids_go_up_to_7, A5, 7, 8,
         {OP_NOTIFY, .flag = {.from = MTE2, .to = V, .id = x}})
BOUNDARY(BAD_ARGUMENT, tile_kernels_have_16_event_ids, A5, 15, 16,
         {OP_NOTIFY, .dialect = ASCREF_DIALECT_TILE, .flag = {.from = MTE2, .to = V, .id = x}})
BOUNDARY(BAD_ARGUMENT, kirin_has_4_event_ids, KIRIN, 3, 4,
         {OP_NOTIFY, .dialect = CPP, .flag = {.from = MTE2, .to = V, .id = x}})
BOUNDARY(BAD_ARGUMENT, a_flag_joins_two_pipes, A5, V, MTE2,
         {OP_NOTIFY, .flag = {.from = MTE2, .to = x}})
BOUNDARY(BAD_ARGUMENT, s_takes_no_barrier, A5, V, S, BARRIER(x))
BOUNDARY(BAD_ARGUMENT, mutex_ids_go_up_to_31, A5, 31, 32, {OP_LOCK, .mutex = {.pipe = V, .id = x}})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_has_mutexes, x, A5, A2,
         {OP_LOCK, .mutex = {.pipe = V, .id = 0}})
BOUNDARY(MUTEX_MISUSE, locks_do_not_nest, A5, 2, 1,
         {OP_LOCK, .mutex = {.pipe = V, .id = 1}}, {OP_LOCK, .mutex = {.pipe = MTE2, .id = x}})
BOUNDARY(MUTEX_MISUSE, an_unlock_is_on_the_pipe_of_its_lock, A5, V, MTE2,
         {OP_LOCK, .mutex = {.pipe = V, .id = 1}}, {OP_UNLOCK, .mutex = {.pipe = x, .id = 1}})
BOUNDARY(MUTEX_MISUSE, an_unlock_has_the_mode_of_its_lock, A5, 1, 0,
         {OP_LOCK, .mutex = {.pipe = V, .mode = 1}}, {OP_UNLOCK, .mutex = {.pipe = V, .mode = x}})
BOUNDARY(TOLERATED_LIMIT, ascend_cpp_reserves_the_last_4_mutexes, A5, 27, 28,
         {OP_LOCK, .dialect = CPP, .mutex = {.pipe = V, .id = x}})
BOUNDARY(MUTEX_MISUSE, a_kernel_ends_with_no_lock, A5, OP_UNLOCK, OP_BARRIER,
         {OP_LOCK, .mutex = {.pipe = V, .id = 1}}, {(step_op)x, .mutex = {.pipe = V, .id = 1}},
         {OP_KERNEL_END})
/* clang-format on */
