/* Scalar accesses, the data cache, and the modes that a kernel leaves. */
#include "boundary.h"

/* clang-format off */
#define ELEMENT(op, address, bits) \
  {op, U32, .dialect = CPP, .element = {.at = address, .space = (address) >= GM(0), .value = bits}}
#define LOAD(address) ELEMENT(OP_GET, address, 0)
#define SET(address, bits) ELEMENT(OP_SET, address, bits)
#define CLEAN(offset) {OP_CLEAN, .dialect = CPP, .line = {.at = GM(offset), .memory = ASCREF_CACHE_OUT}}
#define COPY_OUT(bytes) {OP_COPY, .copy = {.dst = GM(0), .src = 0, .direction = OUT, .size = bytes}}
#define FLAG(source, target) \
  {OP_NOTIFY, .flag = {.from = source, .to = target}}, {OP_WAIT, .flag = {.from = source, .to = target}}
#define SYNC BARRIER(ASCREF_PIPE_ALL)

BOUNDARY(BUFFER_OVERRUN, get_value_stays_in_its_buffer, A5, 28, 30,
         BUFFER(0, 32), {OP_GET, F32, .dialect = CPP, .element = {.at = 0, .space = 0}},
         {OP_GET, F32, .dialect = CPP, .element = {.at = x, .space = 0}})
BOUNDARY(MISSING_SYNC, only_ascendc_scalars_wait_by_themselves, A5, CPP, 0,
         COPY_IN(0, 32), {OP_GET, F32, .dialect = x, .element = {.at = 0, .space = 0}})
BOUNDARY_WITH("auto_sync=off", MISSING_SYNC, without_auto_sync_a_load_needs_its_wait, A5, MTE2, V,
         COPY_IN(0, 32), FLAG(x, S), LOAD(0))
BOUNDARY_WITH("auto_sync=off", MISSING_SYNC, without_auto_sync_a_store_needs_its_wait, A5, MTE3, V,
         SET(0, 1), FLAG(S, x), COPY_OUT(32))
BOUNDARY_WITH("auto_sync=off", MISSING_SYNC, a_load_comes_before_an_overwrite, A5, MTE2, V,
         LOAD(0), FLAG(S, x), COPY_IN(0, 32))
BOUNDARY(MISSING_SYNC, a_wait_on_s_does_not_finish_its_stores, A5, 32, 28,
         {OP_SET, U32, .element = {.at = x}}, FLAG(V, S), COPY_OUT(32))
BOUNDARY(MISSING_SYNC, a_read_of_the_merge_status_makes_no_merge_wait, A2, 512, 0,
         {OP_MERGE, F32, .dialect = CPP, .merge = {.dst = 1024, .queues = {128, 256}, .lengths = {1, 1}, .valid_bit = 3, .repeat = 1, .suspend = 1}},
         {OP_DECLARE, .declare = {S, {{x, ASCREF_ACCESS_WRITE, .size = 8}, {0, ASCREF_ACCESS_READ}}}},
         {OP_MERGE, F32, .dialect = CPP, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {1, 1}, .valid_bit = 3, .repeat = 1}})
BOUNDARY(MISSING_SYNC, the_compiler_sees_no_call_on_pointers, A5, CPP, 0,
         SET(0, 1), {OP_DECLARE, .dialect = x, .declare = {V, {{0, ASCREF_ACCESS_READ, .size = 8}, {0, ASCREF_ACCESS_READ}}}})
BOUNDARY(MISSING_SYNC, the_compiler_adds_no_wait_for_a_global_set_value, A2, OP_ASSIGN, OP_SET,
         COPY_IN(0, 32), {(step_op)x, U32, .dialect = CPP, .element = {.at = GM(0), .space = ASCREF_GM}})
BOUNDARY(MISSING_SYNC, the_compiler_adds_no_wait_past_the_cache, A2, OP_GET, OP_UNCACHED_GET,
         COPY_OUT(32), {(step_op)x, U32, .dialect = CPP, .element = {.at = GM(0), .space = ASCREF_GM}})
BOUNDARY(MISSING_SYNC, a_loop_of_stores_is_remembered_to_the_byte, A5, 24, 25,
         {OP_SET, U32, .element = {.at = 32}}, {OP_SET, U32, .element = {.at = 64}},
         {OP_SET, U32, .element = {.at = 56}}, {OP_SET, U32, .element = {.at = 68}},
         {OP_DECLARE, .declare = {V, {{32, ASCREF_ACCESS_READ, .size = 0}, {40, ASCREF_ACCESS_READ, .size = x - 8}}}})

BOUNDARY(STALE_CACHE, a_copy_changes_a_line_that_the_cache_holds, A2, 64, 60,
         LOAD(GM(x)), SYNC, STORE(0, 7), COPY_OUT(32), SYNC, LOAD(GM(0)))
BOUNDARY(STALE_CACHE, bytes_that_keep_their_value_are_not_stale, A2, 4, 0,
         LOAD(GM(0)), SYNC, STORE(0, 7), COPY_OUT(32), SYNC, LOAD(GM(x)))
BOUNDARY(STALE_CACHE, cleaning_takes_the_one_line, A2, 63, 64,
         LOAD(GM(0)), SYNC, STORE(0, 7), COPY_OUT(32), SYNC, CLEAN(x), LOAD(GM(0)))
BOUNDARY(STALE_CACHE, cleaning_for_ub_leaves_global_memory, A2, ASCREF_CACHE_OUT, ASCREF_CACHE_UB,
         SET(GM(0), 7), {OP_CLEAN, .dialect = CPP, .line = {.memory = x, .entire = 1}}, SYNC, COPY_IN(0, 32))
BOUNDARY(STALE_CACHE, a_copy_does_not_see_a_store_in_the_cache, A2, 32, 28,
         SET(GM(x), 7), SYNC, COPY_IN(0, 32))
BOUNDARY(STALE_CACHE, a_dirty_line_undoes_a_later_copy, A2, 64, 60,
         SET(GM(x), 7), SYNC, STORE(0, 7), COPY_OUT(32))
BOUNDARY(STALE_CACHE, a_store_to_a_stale_line_undoes_the_copy, A2, 64, 60,
         LOAD(GM(0)), SYNC, STORE(0, 7), COPY_OUT(32), SYNC, SET(GM(x), 1))
BOUNDARY(STALE_CACHE, a_preload_holds_its_line, A2, 64, 63,
         {OP_PRELOAD, .line = {.at = GM(x)}}, STORE(0, 7), COPY_OUT(32), SYNC, LOAD(GM(0)))
BOUNDARY(STALE_CACHE, a_load_past_the_cache_is_never_stale, A2, OP_UNCACHED_GET, OP_GET,
         LOAD(GM(0)), SYNC, STORE(0, 7), COPY_OUT(32), SYNC,
         {(step_op)x, U32, .dialect = CPP, .element = {.at = GM(0), .space = ASCREF_GM}})
BOUNDARY(STALE_CACHE, invalidating_loses_a_store, A5, 0, 64, SET(GM(0), 7), CLEAN(x), {OP_INVALIDATE})
BOUNDARY(STALE_CACHE, a_new_kernel_has_an_empty_cache, A2, OP_KERNEL_END, OP_ALLOCATOR,
         SET(GM(0), 7), {(step_op)x}, COPY_IN(0, 32))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_cleans_for_atomics, x, A5, A2,
         {OP_CLEAN, .dialect = CPP, .line = {.memory = ASCREF_CACHE_ATOMIC, .entire = 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_names_no_memory, P310, ASCREF_CACHE_DEFAULT, ASCREF_CACHE_OUT,
         {OP_CLEAN, .dialect = CPP, .line = {.memory = x, .entire = 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_has_store_dev, x, A5, A2,
         {OP_UNCACHED_SET, U32, .element = {.at = GM(0)}})

BOUNDARY(MODE_LEFT_SET, an_atomic_mode_ends_with_its_kernel, A2, ASCREF_ATOMIC_NONE, ASCREF_ATOMIC_MAX,
         {OP_ATOMIC_MODE, F32, .dialect = CPP, .atomic_mode = {ASCREF_ATOMIC_ADD}},
         {OP_ATOMIC_MODE, F32, .dialect = CPP, .atomic_mode = {x}}, {OP_KERNEL_END})
BOUNDARY(MODE_LEFT_SET, the_counter_mask_ends_with_its_kernel, A2, 0, 1,
         {OP_SET_CONTROL_BIT, .control_bit = {ASCREF_CONTROL_COUNTER_MASK, x}}, {OP_KERNEL_END})
/* clang-format on */
