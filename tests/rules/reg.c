/* Vector registers. Each starts as zeros. */
#include "boundary.h"

/* clang-format off */
enum { NONE = NO_REGISTER, MASK = 5, U8 = ASCREF_U8, U16 = ASCREF_U16 };
#define RUN(type, name, ...) {OP_REG_RUN, type, .reg_op = {ASCREF_##name, __VA_ARGS__}}
#define FIRST(bytes) RUN(U8, REG_MASK_FIRST, .scalar = bytes, .dst = MASK)
#define MOVE(op, type, how, address, number, chosen, ...) \
  {OP_REG_##op, type, .reg_move = {ASCREF_LAYOUT_##how, .at = address, .reg = number, .second = NONE, .mask = chosen, __VA_ARGS__}}
#define LOAD(address, number) MOVE(LOAD, U32, WHOLE, address, number, NONE, .index = NONE)
#define SAVE(address, number, chosen) MOVE(STORE, U32, WHOLE, address, number, chosen, .index = NONE)
#define UNALIGNED(address, elements) MOVE(STORE, U32, UNALIGNED, address, 0, NONE, .count = elements, .link = 1)
#define POST(address) MOVE(STORE, U32, EDGE, address, NONE, NONE, .link = 1)
#define INDICES(value) RUN(U32, VECTOR_FILL, .scalar = value, .dst = 4, .mask = NONE)
#define BAR(from, to) {OP_REG_BARRIER, .reg_barrier = {from, to}}
#define USE(number) SAVE(2048, number, NONE)
#define BEGIN {OP_REG_BEGIN}
#define END {OP_REG_END}

BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_has_registers, x, A5, A2, FIRST(1))
BOUNDARY(BAD_ARGUMENT, registers_multiply_no_bytes, A5, U16, U8, RUN(x, VECTOR_MUL, .mask = NONE))
BOUNDARY(BAD_ARGUMENT, registers_have_no_reciprocal, A5, ASCREF_VECTOR_SQRT, ASCREF_VECTOR_RECIPROCAL, {OP_REG_RUN, F32, .reg_op = {x}})
BOUNDARY(BAD_ARGUMENT, a_cast_to_half_the_size_has_two_layouts, A5, 1, 2, RUN(F32, VECTOR_CAST, F16, .part = x))
BOUNDARY(BAD_ARGUMENT, a_register_cast_to_an_integer_names_its_rounding, A5, 1, 0, RUN(F32, VECTOR_CAST, ASCREF_I32, .mode = x))
BOUNDARY(UNSUPPORTED, a_register_cannot_round_at_random, A5, ASCREF_ROUND_AWAY, ASCREF_ROUND_HYBRID, RUN(F32, VECTOR_CAST, ASCREF_HIFLOAT8, .mode = x))
BOUNDARY(BAD_ARGUMENT, a_register_shifts_by_0_or_more, A5, 0, -1, RUN(U32, VECTOR_SHIFT_LEFT_SCALAR, .scalar = x))
BOUNDARY(BAD_ARGUMENT, two_results_need_two_registers, A5, 1, 0, RUN(U32, REG_INTERLEAVE, .dst1 = x))
BOUNDARY(BAD_ARGUMENT, a_register_has_16_masks_for_halves, A5, 15, 16, RUN(U16, REG_MASK_FROM_BITS, .part = x))
BOUNDARY(NULL_OPERAND, a_sum_has_two_source_registers, A5, 0, NONE, RUN(F32, VECTOR_ADD, .src1 = x))
BOUNDARY(BAD_ARGUMENT, no_barrier_orders_two_loads, A5, 1, 2, BAR(2, x))

BOUNDARY(MISALIGNED, a_whole_register_starts_on_a_block, A5, 32, 16, LOAD(x, 0))
BOUNDARY(MISALIGNED, one_element_starts_on_an_element, A5, 4, 2, MOVE(LOAD, U32, ONE, x, 0, NONE, .index = NONE))
BOUNDARY(MISALIGNED, a_gathered_block_starts_on_a_block, A5, 32, 16, INDICES(x), MOVE(LOAD, U32, INDEXED_BLOCKS, 0, 0, NONE, .index = 4))
BOUNDARY(UB_OVERFLOW, a_load_stays_in_ub, A5, 256, 224, LOAD(UB_END - x, 0))
BOUNDARY(BUFFER_OVERRUN, also_from_a_buffer, A5, 256, 224, BUFFER(UB_END - x, 32), LOAD(UB_END - x, 0))
BOUNDARY(BUFFER_OVERRUN, a_store_goes_by_its_mask, A5, 32, 33, BUFFER(0, 32), FIRST(x), SAVE(0, 0, MASK))
BOUNDARY(BUFFER_OVERRUN, a_gather_goes_by_its_indices, A5, 7, 8, BUFFER(0, 32), INDICES(x), MOVE(LOAD, U32, INDEXED, 0, 0, NONE, .index = 4, .index_size = 4))
BOUNDARY(TOLERATED_LIMIT, its_base_should_start_on_a_block, A5, 32, 4, MOVE(LOAD, U32, INDEXED, x, 0, NONE, .index = 4, .index_size = 4))
BOUNDARY(TOLERATED_LIMIT, a_scatter_should_name_each_element_once, A5, 4, 5, FIRST(x), MOVE(STORE, U32, INDEXED, 0, 0, MASK, .index = 4, .index_size = 4))
BOUNDARY(BAD_ARGUMENT, only_a_gather_takes_words_as_indices_of_halves, A5, OP_REG_LOAD, OP_REG_STORE, FIRST(1), {(step_op)x, U16, .reg_move = {ASCREF_LAYOUT_INDEXED, .second = NONE, .mask = MASK, .index = 4, .index_size = 4}})
BOUNDARY(BAD_ARGUMENT, an_unaligned_store_has_up_to_64_words, A5, 64, 65, UNALIGNED(0, x))
BOUNDARY(BAD_ARGUMENT, a_register_has_a_block_stride_of_16_bits, A5, 65535, 65536, FIRST(32), MOVE(LOAD, U32, STRIDED, 0, 0, MASK, .count = x))
BOUNDARY(MISSING_SYNC, a_load_races_by_the_bytes_that_it_touches, A5, 256, 224, COPY_IN(x, 32), LOAD(0, 0))
BOUNDARY(MISSING_SYNC, and_a_store_by_its_lanes, A5, 32, 33, COPY_IN(32, 32), FIRST(x), SAVE(0, 0, MASK))

BOUNDARY(STRAY_LANES, lanes_past_a_buffer_may_not_be_stored, A5, 32, 33, BUFFER(0, 32), LOAD(0, 0), FIRST(x), SAVE(1024, 0, MASK))
#define TENSOR(bytes) {OP_ALIAS, .alias = {.position = ASCREF_VECCALC, .size = bytes}}
BOUNDARY(STRAY_LANES, nor_those_past_the_longest_tensor_at_a_fixed_address, A5, 256, 224, TENSOR(x), TENSOR(32), LOAD(0, 0), USE(0))
BOUNDARY(MISSING_SYNC, which_race_with_nothing, A5, 224, 256, TENSOR(x), COPY_IN(224, 32), LOAD(0, 0))
BOUNDARY(STRAY_LANES, nor_what_comes_of_them, A5, 32, 33, BUFFER(0, 32), LOAD(0, 0), FIRST(x), RUN(F32, VECTOR_ABS, .dst = 1, .mask = MASK), SAVE(1024, 1, NONE))
BOUNDARY(STRAY_LANES, nor_may_they_be_summed, A5, 32, 33, BUFFER(0, 32), LOAD(0, 0), FIRST(x), RUN(F32, REG_REDUCE, .mask = MASK))

BOUNDARY(MISSING_MEM_BAR, a_load_waits_for_a_store_only_at_its_barrier, A5, 2, 1, BEGIN, SAVE(0, 0, NONE), BAR(1, x), LOAD(0, 1), USE(1))
BOUNDARY(MISSING_MEM_BAR, unless_they_share_no_byte, A5, 256, 224, BEGIN, SAVE(0, 0, NONE), LOAD(x, 1), USE(1))
BOUNDARY(MISSING_MEM_BAR, or_have_one_register, A5, 0, 1, BEGIN, SAVE(0, 0, NONE), LOAD(0, x), USE(x))
BOUNDARY(MISSING_MEM_BAR, or_are_in_two_functions, A5, OP_REG_END, OP_REG_BEGIN, BEGIN, SAVE(0, 0, NONE), {(step_op)x}, BEGIN, LOAD(0, 1), USE(1))
BOUNDARY(MISSING_MEM_BAR, or_the_shared_lanes_are_masked_away, A5, 32, 33, BEGIN, SAVE(32, 0, NONE), LOAD(0, 1), FIRST(x), SAVE(2048, 1, MASK))
BOUNDARY(MISSING_MEM_BAR, a_gather_has_no_lanes_to_spare, A5, 256, 224, BEGIN, SAVE(0, 0, NONE), MOVE(LOAD, U32, INDEXED, x, 1, NONE, .index = 4, .index_size = 4))
BOUNDARY(MISSING_MEM_BAR, a_store_may_hit_the_tail_of_a_ragged_load, A5, 255, 256, BEGIN, FIRST(x), LOAD(0, 0), SAVE(32, 1, NONE))
BOUNDARY(MISSING_MEM_BAR, but_not_its_start, A5, 32, 0, BEGIN, FIRST(32), LOAD(0, 0), SAVE(x, 1, NONE))
BOUNDARY(MISSING_MEM_BAR, a_store_follows_the_load_that_feeds_it, A5, 0, 2, BEGIN, LOAD(0, 0), RUN(F32, VECTOR_ABS, .dst = 1, .src0 = x, .mask = NONE), SAVE(0, 1, NONE))
BOUNDARY(MISSING_MEM_BAR, two_stores_need_a_barrier_too, A5, 1, 2, BEGIN, SAVE(0, 0, NONE), BAR(1, x), SAVE(0, 1, NONE))

BOUNDARY(UNFLUSHED_STORE, a_store_that_ends_within_a_block_needs_its_post, A5, 7, 8, BEGIN, UNALIGNED(4, x), END)
BOUNDARY(UNFLUSHED_STORE, which_goes_where_it_ended, A5, 12, 4, UNALIGNED(4, 2), POST(x))
BOUNDARY(UNFLUSHED_STORE, as_does_the_next_store, A5, 12, 16, UNALIGNED(4, 2), UNALIGNED(x, 2))
BOUNDARY(TOLERATED_LIMIT, an_unaligned_load_needs_its_pre, A5, 28, 32, MOVE(LOAD, U32, EDGE, x, NONE, NONE, .link = 1), MOVE(LOAD, U32, UNALIGNED, 4, 0, NONE, .link = 1))
BOUNDARY(TOLERATED_LIMIT, squeezes_that_count_take_turns_with_stores, A5, 0, 1, RUN(U32, REG_SQUEEZE, .mode = 1), RUN(U32, REG_SQUEEZE, .mode = x))
BOUNDARY(TOLERATED_LIMIT, and_come_first, A5, 1, 0, RUN(U32, REG_SQUEEZE, .mode = x), MOVE(STORE, U32, SQUEEZED, 0, 0, NONE, .link = 1))
/* clang-format on */
