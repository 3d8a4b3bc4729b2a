/* The vector calls that work lane by lane. */
#include "boundary.h"

enum { I16 = ASCREF_I16, I32 = ASCREF_I32, FIRST = ASCREF_LANES_FIRST, BITS = ASCREF_LANES_BITS };

/* clang-format off */
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a2_has_asc_duplicate, x, A2, A5,
         {OP_FILL, F32, .fill = {.dst = 0, .count = 8}})
BOUNDARY(BAD_ARGUMENT, a_count_is_not_negative, A5, 0, -1,
         {OP_ADDS, F32, .with_scalar = {.dst = 0, .src = 0, .count = x}})
BOUNDARY(TOLERATED_LIMIT, a_mask_counts_up_to_64_floats, A5, 64, 65,
         {OP_FILL_LANES, F32, .fill_lanes = {.dst = 0, .repeat = 1, .masks = {x, 0},
           .block_stride = 1, .repeat_stride = 8}})
BOUNDARY(BUFFER_OVERRUN, only_selected_lanes_need_room, A5, 0x80, 0x100,
         BUFFER(0, 32),
         {OP_FILL_LANES, F32, .fill_lanes = {.dst = 0, .repeat = 1, .bitwise = 1,
           .masks = {x, 0}, .block_stride = 1, .repeat_stride = 8}})
BOUNDARY(OPERAND_OVERLAP, a_repeat_may_not_clobber_a_later_one, A5, 64, 65,
         {OP_CAST, F32, .cast = {.dst = 0, .src = 0, .count = x, .src_type = F16}})
BOUNDARY(BAD_ARGUMENT, a_progression_does_not_fall, A5, 0, -1,
         {OP_ARANGE, ASCREF_I32, .arange = {.dst = 0, .count = 8, .increment = x}})
BOUNDARY(TOLERATED_LIMIT, a_short_progression_should_be_aligned, A2, 32, 36,
         {OP_ARANGE, ASCREF_I32, .arange = {.dst = x, .count = 8}})
BOUNDARY(MISALIGNED, a_longer_one_must_be, A2, 32, 36,
         {OP_ARANGE, ASCREF_I32, .arange = {.dst = x, .count = 9}})
BOUNDARY(BAD_ARGUMENT, a_cast_to_int_names_its_rounding, A5, ASCREF_ROUND_EVEN, ASCREF_ROUND_NONE,
         {OP_CAST, ASCREF_I32, .cast = {.dst = 0, .src = 0, .count = 8, .src_type = F32,
           .rounding = x}})

#define PACKED(at) {at, 1, 8}
#define CONTROL(name, on) {OP_SET_CONTROL_BIT, .dialect = CPP, .control_bit = {ASCREF_CONTROL_##name, on}}
#define ONE_SCALE {OP_SET_DEQ_SCALE, .deq_scale = {.scale = 0x3C00}}

/* Types and forms */
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_subtracts_bytes, x, A5, A2,
         {OP_VECTOR_SUB, ASCREF_I8, CPP, .vector = {.count = 8}})
BOUNDARY(BAD_ARGUMENT, no_chip_takes_the_root_of_an_integer, A5, F32, I32,
         {OP_VECTOR_SQRT, x, CPP, .vector = {.count = 8}})
BOUNDARY(UNSUPPORTED_ON_CHIP, long_integers_need_a_count, A5, ASCREF_LANES_COUNT, FIRST,
         {OP_VECTOR_SUB, ASCREF_I64, CPP, .vector = {.form = x, .count = 4, .repeat = 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_copies_by_count, x, A5, A2,
         {OP_VECTOR_COPY, F32, CPP, .vector = {.dst.at = 256, .count = 8}})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_takes_the_scalar_first, x, A5, A2,
         {OP_VECTOR_MUL_SCALAR, F32, CPP, .vector = {.flags = ASCREF_VECTOR_SCALAR_FIRST, .count = 8}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a2_masks_logic_only_in_shorts, A2, I16, I32,
         {OP_VECTOR_AND, x, CPP, .vector = {.form = FIRST, .count = 8, .repeat = 1}})
BOUNDARY(UNSUPPORTED, hybrid_rounding_is_left_out, A5, ASCREF_ROUND_AWAY, ASCREF_ROUND_HYBRID,
         {OP_VECTOR_CAST, F32, CPP, .vector = {.dst_type = ASCREF_HIFLOAT8, .mode = x, .count = 8}})
BOUNDARY(UNSUPPORTED, a_mask_of_bits_has_too_few_for_bytes, A5, I16, ASCREF_I8,
         {OP_VECTOR_COPY, x, CPP, .vector = {.form = BITS, .mask = {1}, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, a_row_takes_only_its_own_flags, A5, ASCREF_VECTOR_KEEP_SUBNORMALS, ASCREF_VECTOR_HIGH_HALF,
         {OP_VECTOR_EXP, F32, CPP, .vector = {.flags = x, .count = 8}})
BOUNDARY(BAD_ARGUMENT, four_bit_elements_come_in_pairs, A2, 8, 7,
         {OP_VECTOR_CAST, F16, .vector = {.dst.at = 256, .dst_type = ASCREF_I4, .count = x}})
BOUNDARY(BAD_ARGUMENT, a_mask_splits_no_pair, A2, 0xC3, 0xC6,
         {OP_VECTOR_CAST, F16, CPP, .vector = {.dst = PACKED(256), .dst_type = ASCREF_I4, .form = BITS,
           .mask = {x}, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, a2_shifts_by_the_width_at_most, A2, 16, 17,
         {OP_VECTOR_SHIFT_LEFT_SCALAR, I16, .vector = {.count = 8, .scalar = {x}}})
BOUNDARY(BAD_ARGUMENT, no_shift_is_negative, A5, 1000, -1,
         {OP_VECTOR_SHIFT_RIGHT_SCALAR, I16, CPP, .vector = {.count = 8, .scalar = {x}}})

/* Repeats and strides */
BOUNDARY(REPEAT_RANGE, a_vector_call_repeats_255_times, A2, 255, 256,
         {OP_VECTOR_ABS, F32, CPP, .vector = {PACKED(0), PACKED(0), .form = FIRST, .count = 64, .repeat = x}})
BOUNDARY(BAD_ARGUMENT, two_sources_have_strides_of_a_byte, A2, 255, 256,
         {OP_VECTOR_MUL, F32, CPP, .vector = {.src1 = {256, x, 8}, .form = FIRST, .count = 8, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, one_source_has_a_repeat_stride_of_a_byte, A2, 255, 256,
         {OP_VECTOR_ABS, F32, CPP, .vector = {.src0 = {256, 1, x}, .form = FIRST, .count = 8, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, in_c_that_stride_has_two_bytes, A2, 65535, 65536,
         {OP_VECTOR_ABS, F32, .vector = {PACKED(0), {256, 1, x}, .form = ASCREF_LANES_REGISTER, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, but_not_in_a_scaled_cast, A2, 255, 256,
         ONE_SCALE,
         {OP_VECTOR_CAST, I32, .vector = {PACKED(0), {256, 1, x}, .dst_type = F16,
           .form = ASCREF_LANES_REGISTER, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, copy_has_a_repeat_stride_of_12_bits, A2, 4095, 4096,
         {OP_VECTOR_COPY, F32, CPP, .vector = {.src0 = {256, 1, x}, .form = FIRST, .count = 8, .repeat = 1}})
BOUNDARY(TOLERATED_LIMIT, the_blocks_of_dst_lie_apart, A2, 8, 9,
         {OP_VECTOR_FILL, F32, CPP, .vector = {.dst = {0, 0, 8}, .form = FIRST, .count = x, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, a_mask_of_bits_is_no_count, A2, 100, -1,
         CONTROL(COUNTER_MASK, 1),
         {OP_VECTOR_FILL, F32, CPP, .vector = {PACKED(0), .form = BITS, .mask = {x}, .repeat = 1}})

/* Overlap */
BOUNDARY(TOLERATED_LIMIT, a_repeat_is_in_place_or_apart, A2, 0, 32,
         {OP_VECTOR_ABS, F32, CPP, .vector = {.src0.at = x, .count = 64}})
BOUNDARY(OPERAND_OVERLAP, only_the_second_source_accumulates, A2, 1024, 0,
         {OP_VECTOR_MAX, F32, CPP, .vector = {{0, 1, 0}, {x, 1, 0}, {0, 1, 0}, .form = FIRST, .count = 64,
           .repeat = 2}})
BOUNDARY(OPERAND_OVERLAP, shorts_do_not_accumulate, A2, I32, I16,
         {OP_VECTOR_MAX, x, CPP, .vector = {{0, 1, 0}, PACKED(1024), {0, 1, 0}, .form = FIRST, .count = 64,
           .repeat = 2}})
BOUNDARY(OPERAND_OVERLAP, a_widening_axpy_is_not_in_place, A2, 32, 0,
         {OP_VECTOR_AXPY, F16, CPP, .vector = {.src0.at = x, .dst_type = F32, .count = 8}})
BOUNDARY(OPERAND_OVERLAP, a_scalar_in_a_tensor_lies_outside_dst, A5, 32, 28,
         {OP_VECTOR_ADD_SCALAR, F32, CPP, .vector = {.src1.at = x, .flags = ASCREF_VECTOR_SCALAR_IN_SRC1,
           .count = 8}})
BOUNDARY(OPERAND_OVERLAP, unless_it_fills_dst, A5, OP_VECTOR_FILL, OP_VECTOR_ADD_SCALAR,
         {(step_op)x, F32, CPP, .vector = {.src1.at = 4, .flags = ASCREF_VECTOR_SCALAR_IN_SRC1, .count = 8}})

/* Registers */
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a2_sets_the_mask_in_c, x, A2, A5, {.op = OP_SET_MASK})
BOUNDARY(TOLERATED_LIMIT, a_scaled_cast_needs_its_scale, A2, OP_SET_DEQ_SCALE, OP_GET_CONTROL_BIT,
         {.op = x},
         {OP_VECTOR_CAST, I32, .vector = {.dst_type = F16, .count = 8}})
BOUNDARY(BAD_ARGUMENT, one_scale_is_no_table, A2, 0, ASCREF_VECTOR_DEQ_TABLE,
         ONE_SCALE,
         {OP_VECTOR_DEQUANTIZE, I16, .vector = {.dst_type = ASCREF_U8, .flags = x, .count = 16}})
BOUNDARY(BUFFER_OVERRUN, a_table_of_scales_has_128_bytes, A2, 128, 96,
         BUFFER(0, x),
         {OP_SET_DEQ_TABLE, .deq_table = {.at = 0}})
BOUNDARY(BAD_ARGUMENT, a_bit_of_ctrl_is_0_or_1, A5, 1, 2, CONTROL(WRAP_CASTS, x))
BOUNDARY(UNSUPPORTED_ON_CHIP, the_310p_always_saturates, P310, 0, 1, CONTROL(KEEP_INFINITY, x))
BOUNDARY(BAD_ARGUMENT, a_length_of_mask_is_not_negative, A2, 0, -1,
         {OP_SET_FIRST_LANES, .first_lanes = {.count = x}})
/* clang-format on */
