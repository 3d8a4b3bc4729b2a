/* The vector calls that compare, select, reduce or move lanes about. */
#include "boundary.h"

enum { FIRST = ASCREF_LANES_FIRST, BITS = ASCREF_LANES_BITS, BY_REGISTER = ASCREF_LANES_REGISTER };
enum { I32 = ASCREF_I32, I64 = ASCREF_I64, U8 = ASCREF_U8, U16 = ASCREF_U16 };

/* clang-format off */
#define ROW(name, type, ...) {OP_VECTOR_##name, (ascref_type)(type), .dialect = CPP, .vector = {__VA_ARGS__}}
#define C_ROW(name, type, ...) {OP_VECTOR_##name, (ascref_type)(type), .vector = {__VA_ARGS__}}
#define PACKED(at) {at, 1, 8}
#define WHOLE(repeats) .form = FIRST, .count = 64, .repeat = repeats
#define COPY_OUT(at) {OP_COPY, .dialect = CPP, .copy = {.dst = GM(0), .src = at, .direction = OUT, .size = 32}}

/* Comparisons */
BOUNDARY(UNSUPPORTED_ON_CHIP, a2_compares_integers_only_for_equality, A2, ASCREF_COMPARE_EQ, ASCREF_COMPARE_LT,
         ROW(COMPARE, I32, .dst = {512}, .mode = x, .count = 64))
BOUNDARY(BAD_ARGUMENT, there_are_six_comparisons, A5, 5, 6,
         ROW(COMPARE, F32, .dst = {512}, .mode = x, .count = 64))
BOUNDARY(TOLERATED_LIMIT, a_comparison_counts_whole_repeats, A2, 128, 127,
         ROW(COMPARE_SCALAR, F32, .dst = {512}, .count = x))
BOUNDARY(BUFFER_OVERRUN, a_comparison_writes_a_bit_for_each_lane, A2, 4, 5,
         BUFFER(2048, 32), ROW(COMPARE_SCALAR, F32, .dst = {2048}, .src0 = PACKED(0), WHOLE(x)))
BOUNDARY(BUFFER_OVERRUN, only_the_950_heeds_the_mask_of_a_comparison, x, A5, A2,
         BUFFER(0, 32), ROW(COMPARE_SCALAR, F32, .dst = {512}, .src0 = PACKED(0), .form = FIRST, .count = 8, .repeat = 1))
BOUNDARY(OPERAND_OVERLAP, bits_may_not_land_on_a_later_repeat, A2, 224, 256,
         ROW(COMPARE_SCALAR, F32, .dst = {x}, .count = 128))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_takes_a_scalar_first, x, A5, A2,
         ROW(COMPARE_SCALAR, F32, .dst = {512}, .flags = ASCREF_VECTOR_SCALAR_FIRST, .count = 64))
BOUNDARY(MISALIGNED, the_compare_mask_is_stored_at_16_bytes, A2, 16, 8,
         ROW(GET_COMPARE_MASK, U8, .dst = {x}))
BOUNDARY(MISSING_SYNC, the_950_moves_the_compare_mask_between_barriers, x, A5, A2,
         COPY_IN(0, 32), ROW(SET_COMPARE_MASK, U8, .src0 = {0}))

/* Select */
BOUNDARY(BAD_ARGUMENT, two_tensors_are_no_scalar_mode, A2, ASCREF_SELECT_TENSORS, ASCREF_SELECT_SCALAR,
         ROW(SELECT, F32, .extra = {512}, .mode = x, .count = 8))
BOUNDARY(BUFFER_OVERRUN, a_selection_needs_a_bit_for_each_lane, A2, 256, 257,
         BUFFER(2048, 32), ROW(SELECT, F32, .extra = {2048}, .mode = ASCREF_SELECT_TENSORS, .count = x))
BOUNDARY(BUFFER_OVERRUN, only_mode_0_reuses_its_bits, A2, ASCREF_SELECT_SAME_BITS, ASCREF_SELECT_TENSORS,
         BUFFER(2048, 32), ROW(SELECT, F32, .extra = {2048}, .mode = x, .count = 257))
BOUNDARY(OPERAND_OVERLAP, one_repeat_may_overwrite_its_bits, A2, 64, 65,
         ROW(SELECT_SCALAR, F32, .src0 = {512}, .mode = ASCREF_SELECT_SCALAR, .count = x))
BOUNDARY(TOLERATED_LIMIT, select_works_in_the_last_8_kb, A2, 188384, 188416,
         BUFFER(x, 32), ROW(SELECT_SCALAR, F32, .extra = {512}, .mode = ASCREF_SELECT_SCALAR, .count = 8))
BOUNDARY(BAD_ARGUMENT, the_compare_mask_has_too_few_bits_for_bytes, A5, U16, U8,
         ROW(SELECT, x, .flags = ASCREF_VECTOR_FROM_COMPARE_MASK, .count = 8))
BOUNDARY_WITH("auto_sync=off", MISSING_VECTOR_BARRIER, a_selection_by_many_bits_hides_a_barrier, A2, ASCREF_SELECT_TENSORS, ASCREF_SELECT_SAME_BITS,
              ROW(COMPARE_SCALAR, F32, .dst = {512}, .count = 64), ROW(SELECT, F32, .dst = {1024}, .extra = {512}, .mode = x, .count = 64))

/* Reductions of parts */
BOUNDARY(MISALIGNED, eight_halves_are_aligned_to_16_bytes, A2, 528, 520,
         ROW(BLOCK_SUM, F16, .dst = {x}, .count = 128))
BOUNDARY(MISALIGNED, a_value_with_its_index_is_aligned_to_both, A2, ASCREF_ORDER_ONLY_VALUE, ASCREF_ORDER_VALUE_INDEX,
         ROW(REPEAT_MAX, F32, .dst = {516}, .mode = x, .count = 64))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_gives_no_value_alone, P310, ASCREF_ORDER_INDEX_VALUE, ASCREF_ORDER_ONLY_VALUE,
         ROW(REPEAT_MIN, F32, .dst = {512}, .mode = x, .count = 64))
BOUNDARY(BAD_ARGUMENT, shorts_are_summed_in_32_bits, A5, I32, ASCREF_I16,
         ROW(REPEAT_SUM, ASCREF_I16, .dst = {512}, .dst_type = x, .count = 64))
BOUNDARY(BAD_ARGUMENT, a_reduction_strides_by_16_bits, A2, 65535, 65536,
         ROW(REPEAT_SUM, F32, .dst = {512, 0, x}, .src0 = PACKED(0), WHOLE(1)))
BOUNDARY(REPEAT_RANGE, a_reduction_of_parts_repeats_255_times, A2, 255, 256,
         ROW(REPEAT_SUM, F32, .dst = {512}, .src0 = {0, 1, 0}, WHOLE(x)))
BOUNDARY(BUFFER_OVERRUN, the_950_also_writes_the_pairs_that_are_masked, x, A2, A5,
         BUFFER(512, 32), ROW(PAIR_SUM, F32, .dst = {512}, .src0 = PACKED(0), .form = FIRST, .count = 16, .repeat = 1))

/* Whole reductions */
BOUNDARY(TMP_SIZE, a_maximum_keeps_a_pair_for_each_repeat, A2, 4, 5,
         BUFFER(4096, 32), ROW(REDUCE_MAX, F32, .dst = {2048}, .tmp = 4096, .count = 64 * x))
BOUNDARY(TMP_SIZE, an_index_needs_room_for_each_round, A2, 64, 32,
         BUFFER(4096, x), ROW(REDUCE_MIN, F32, .dst = {2048}, .tmp = 4096, .mode = 1, .count = 128))
BOUNDARY(TMP_SIZE, a_sum_keeps_a_value_for_each_repeat, A2, 8, 9,
         BUFFER(4096, 32), ROW(REDUCE_SUM, F32, .dst = {8192}, .src0 = PACKED(0), .tmp = 4096, WHOLE(x)))
BOUNDARY(NULL_OPERAND, a2_sums_a_count_with_no_tmp, x, A2, P310,
         ROW(REDUCE_SUM, F32, .dst = {2048}, .tmp = NIL, .count = 128))
BOUNDARY(NULL_OPERAND, the_950_sums_four_repeats_with_no_tmp, A5, 256, 257,
         ROW(REDUCE_SUM, F32, .dst = {2048}, .tmp = NIL, .count = x))
BOUNDARY(OPERAND_OVERLAP, tmp_may_be_the_start_of_src, A2, 0, 256,
         ROW(REDUCE_MAX, F32, .dst = {0}, .tmp = x, .count = 128))
BOUNDARY(BUFFER_OVERRUN, repeats_that_overlap_all_count, A5, 3, 4, BUFFER(0, 320), STORE(288, 0x3F800000),
         ROW(REDUCE_MAX, F32, .dst = {1024}, .src0 = {0, 1, 1}, .tmp = 2048, WHOLE(x)))
BOUNDARY(TOLERATED_LIMIT, the_index_of_a_half_has_16_bits, A5, 65536, 65537,
         ROW(REDUCE_MAX, F16, .mode = 1, .count = x))
BOUNDARY(MISSING_SYNC, a2_moves_a_maximum_on_pipe_s, x, A2, A5,
         ROW(REDUCE_MAX, F32, .count = 64), COPY_OUT(0))
BOUNDARY(MISSING_SYNC, one_repeat_with_an_index_hides_no_wait, A2, 65, 64,
         ROW(REDUCE_MAX, F32, .mode = 1, .count = x), COPY_OUT(0))
BOUNDARY(MISSING_SYNC, a_sum_of_many_repeats_hides_no_wait, A2, 64, 65,
         ROW(REDUCE_SUM, F32, .src0 = PACKED(0), WHOLE(x)), COPY_OUT(0))

/* Registers */
BOUNDARY(TOLERATED_LIMIT, a_register_is_set_before_it_is_read, A2, 8, 0,
         ROW(REDUCE_SUM, F32, .count = x), ROW(GET_SUM, F32, .count = 0))
BOUNDARY(MISSING_SYNC, the_c_api_waits_for_a_register, A2, true, false,
         {OP_VECTOR_REPEAT_MAX, F32, .sync = x, .vector = {.count = 8}}, C_ROW(GET_EXTREME, F32, .mode = 1))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_keeps_no_index, P310, 0, 1,
         ROW(REPEAT_MAX, F32, .count = 8), ROW(GET_EXTREME, F32, .mode = x))

/* Offsets */
BOUNDARY(BAD_ARGUMENT, the_950_reaches_65536_shorts, A5, 131070, 131072,
         STORE(512, x), ROW(GATHER, U16, .dst = {256}, .extra = {512}, .count = 1))
BOUNDARY(BAD_ARGUMENT, and_a2_reaches_all_of_ub, x, A2, A5,
         STORE(512, 131072), ROW(GATHER, U16, .dst = {256}, .extra = {512}, .count = 1))
BOUNDARY(REPEAT_RANGE, a2_gathers_a_count_in_255_repeats_and_a_tail, A2, 16383, 16384,
         ROW(GATHER, F32, .dst = {256}, .extra = {256}, .count = x))
BOUNDARY(UNSUPPORTED_ON_CHIP, bytes_are_gathered_by_a_count, A5, ASCREF_LANES_COUNT, FIRST,
         ROW(GATHER, U8, .dst = {256}, .extra = {512}, .form = x, .count = 1, .repeat = 1))
BOUNDARY(MISALIGNED, only_the_offsets_of_selected_lanes_count, A2, 1, 2,
         STORE(516, 1), ROW(GATHER, F32, .dst = {256}, .extra = {512}, .form = BITS, .mask = {x}, .repeat = 1))
BOUNDARY(TOLERATED_LIMIT, a_scatter_names_each_element_once, A5, 4, 0,
         STORE(516, x), ROW(SCATTER, F32, .dst = {256}, .extra = {512}, .count = 2))
BOUNDARY(UNSUPPORTED_ON_CHIP, a2_has_no_scatter, x, P310, A2,
         ROW(SCATTER, F32, .dst = {256}, .extra = {512}, .count = 1))
BOUNDARY(MISALIGNED, a_gathered_block_is_aligned, A2, 32, 16,
         STORE(512, x), ROW(GATHER_BLOCKS, U32, .dst = PACKED(256), .extra = {512}, .repeat = 1))

/* Patterns */
BOUNDARY(BUFFER_OVERRUN, dst_needs_room_for_what_is_kept, A2, 0xFF, 0x1FF,
         BUFFER(256, 32), STORE(512, x), ROW(GATHER_MASK, F32, .dst = {256}, .src0 = PACKED(0), .src1 = {512}, WHOLE(1)))
BOUNDARY(BUFFER_OVERRUN, a_pattern_has_a_bit_for_each_lane, A2, 256, 257,
         BUFFER(4096, 32), ROW(GATHER_MASK, F32, .src0 = PACKED(0), .src1 = {4096}, .count = x, .repeat = 1))
BOUNDARY(BUFFER_OVERRUN, a_last_short_repeat_has_its_bits_a_stride_on, P310, 128, 129,
         BUFFER(4096, 96), ROW(GATHER_MASK, F32, .dst = {1024}, .src0 = PACKED(0), .src1 = {4096, 0, 2}, .count = x, .repeat = 1))
BOUNDARY(BUFFER_OVERRUN, gather_mask_leaves_its_count_in_the_mask, A2, 0xFF, 0x100,
         BUFFER(4096, 32), ROW(GATHER_MASK, F32, .src0 = PACKED(0), .mode = 1, .count = x, .repeat = 1),
         ROW(FILL, F32, .dst = PACKED(4096), .form = BY_REGISTER, .repeat = 1))

/* Rearranging */
BOUNDARY(TOLERATED_LIMIT, brcb_steps_by_a_block_or_more, A2, 1, 0,
         ROW(BROADCAST_BLOCKS, F32, .dst = {256, x, 8}, .repeat = 1))
BOUNDARY(TOLERATED_LIMIT, one_repeat_of_brcb_survives_an_overlap, A2, 32, 0,
         ROW(BROADCAST_BLOCKS, F32, .dst = PACKED(x), .repeat = 1))
BOUNDARY(OPERAND_OVERLAP, more_repeats_of_brcb_do_not, A2, 64, 32,
         ROW(BROADCAST_BLOCKS, F32, .dst = PACKED(x), .repeat = 2))
BOUNDARY(TOLERATED_LIMIT, brcb_on_a_310p_works_in_the_last_8_kb, P310, 253920, 253952,
         BUFFER(x, 32), ROW(BROADCAST_BLOCKS, F32, .dst = PACKED(256), .repeat = 1))
BOUNDARY(BAD_ARGUMENT, there_are_three_paddings, P310, 2, 3,
         ROW(PAD_BLOCKS, F32, .dst = {256}, .mode = x, .count = 1))
BOUNDARY(BAD_ARGUMENT, interleaving_takes_an_even_count, A5, 2, 3,
         ROW(INTERLEAVE, I64, .dst = {256}, .extra = {512}, .count = x))
BOUNDARY(OPERAND_OVERLAP, a_square_is_in_place_or_apart, A2, 0, 480,
         ROW(TRANSPOSE, F16, .dst = {x}))
BOUNDARY(UNSUPPORTED_ON_CHIP, the_c_api_of_the_950_transposes_and_does_not_broadcast, A5, OP_VECTOR_TRANSPOSE, OP_VECTOR_BROADCAST_BLOCKS,
         {(step_op)x, (ascref_type)U16, .vector = {.dst = PACKED(512)}})

#define IMAGES(kind, channels, height, width) \
  ROW(TRANSPOSE_IMAGES, F16, .dst = {32768}, .tmp = 65536, .mode = ASCREF_TRANSPOSE_##kind, .repeat = 1, .count = channels, .scalar = {height, width})
BOUNDARY(BAD_ARGUMENT, a_square_has_16_rows, A2, 16, 32, IMAGES(SQUARE, 0, x, 16))
BOUNDARY(BAD_ARGUMENT, a_plane_is_whole_blocks, A2, 16, 8, IMAGES(TO_NHWC, 2, 1, x))
BOUNDARY(BAD_ARGUMENT, a_plane_has_under_4096_elements, A2, 255, 256, IMAGES(TO_NHWC, 2, x, 16))
BOUNDARY(TMP_SIZE, nhwc_takes_two_more_fractals_than_channels, A2, 2560, 2528, BUFFER(65536, x), IMAGES(TO_NHWC, 3, 1, 16))
BOUNDARY(TMP_SIZE, nchw_takes_two_fractals_a_channel_and_one, A2, 3584, 3552, BUFFER(65536, x), IMAGES(TO_NCHW, 3, 1, 16))

#define LIST(number, at, last) {OP_SET_ADDRESSES, .addresses = {number, {at, (at) + 32, (at) + 64, (at) + 96, (at) + 128, (at) + 160, (at) + 192, last}}}
#define LISTS(dst, last) LIST(0, dst, (dst) + 224), LIST(1, (dst) + 256, last), LIST(2, 0, 224), LIST(3, 256, 480)
#define LISTED(repeats, stride) ROW(TRANSPOSE_BLOCKS, F16, .dst = {0, 0, stride}, .src0 = {0, 0, stride}, .repeat = repeats, .scalar = {0, 2})
BOUNDARY(BAD_ARGUMENT, there_are_eight_address_registers, A2, 7, 8, LIST(x, 0, 0))
BOUNDARY(MISALIGNED, each_listed_block_is_aligned, A2, 8192, 8208, LISTS(4096, x), LISTED(1, 0))
BOUNDARY(BUFFER_OVERRUN, a_single_repeat_steps_first, A2, 0, 1, BUFFER(8192, 32), LISTS(4096, 8192), LISTED(1, x))
BOUNDARY(MISSING_SYNC, each_listed_block_can_race, A2, 8160, 8192, COPY_IN(8192, 32), LISTS(4096, x), LISTED(1, 0))
BOUNDARY(OPERAND_OVERLAP, listed_blocks_may_be_transposed_in_place, A2, 16, 15, LISTS(0, 480), LISTED(2, x))

#define INTERPOLATE(terms, apart) \
  ROW(INTERPOLATE, F16, .dst = {1024, 1}, .src1 = {256}, .extra = {16384}, .tmp = 32768, WHOLE(1), .scalar = {terms, apart})
BOUNDARY(REPEAT_RANGE, an_interpolation_has_a_term, A5, 1, 0, INTERPOLATE(x, 128))
BOUNDARY(BAD_ARGUMENT, interpolated_rows_do_not_overlap, A5, 128, 112, INTERPOLATE(1, x))
BOUNDARY(MISALIGNED, interpolated_rows_start_at_blocks, A5, 144, 136, INTERPOLATE(1, x))
BOUNDARY(TMP_SIZE, a2_interpolates_in_tmp, A2, 288, 256, BUFFER(32768, x), INTERPOLATE(1, 128))
/* clang-format on */
