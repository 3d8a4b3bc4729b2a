/* The high-level calls. */
#include "boundary.h"

enum { TMP = 65536, I32 = ASCREF_I32, I16 = ASCREF_I16, I8 = ASCREF_I8, I64 = ASCREF_I64 };
enum { PADDED = ASCREF_REDUCE_INNER_PAD, BY_CHANNEL = ASCREF_QUANTIZE_SCALES };

/* clang-format off */
#define POOL(bytes) {OP_POOL_OPEN}, {OP_POOL_BUFFER, .pool_buffer = {.size = bytes, .position = ASCREF_VECCALC}}
#define MATH(type, name, ...) \
  {OP_MATH, (ascref_type)(type), .math = {.function = ASCREF_MATH_##name, .sources = {4096, 8192, 12288}, .tmp = TMP, __VA_ARGS__}}

BOUNDARY(BAD_ARGUMENT, sigmoid_takes_floats, A2, F16, I16, MATH(x, SIGMOID, .count = 8))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_raises_shorts_to_a_power, x, A5, A2, MATH(I16, POWER, .count = 8))
BOUNDARY_WITH("auto_sync=off", MISSING_SYNC, a_power_waits_for_a_tensor_of_whole_exponents, A5, 0, ASCREF_MATH_SCALAR << 1,
              {OP_FILL, I32, CPP, .fill = {.dst = 256, .count = 8}}, MATH(I32, POWER, .flags = x, .count = 8),
              {OP_GET, I32, CPP, .element = {.at = 256}})
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_has_no_xor, x, P310, KIRIN, MATH(I16, XOR, .count = 8))
BOUNDARY(BAD_ARGUMENT, a_math_count_is_not_negative, A2, 0, -1, MATH(F32, LOG, .count = x))
BOUNDARY(BUFFER_OVERRUN, math_writes_its_count, A5, 16, 17, BUFFER(0, 64), MATH(F32, TANH, .count = x))
BOUNDARY(TMP_SIZE, sigmoid_needs_32_elements_of_tmp, A2, 128, 127, BUFFER(TMP, x), MATH(F32, SIGMOID, .count = 500))
BOUNDARY(TMP_SIZE, tmp_is_as_large_as_its_tensor_says, A2, 64, 63, MATH(I16, XOR, .count = 500, .tmp_size = x))
BOUNDARY(TMP_SIZE, registers_need_no_tmp, x, A5, A2, BUFFER(TMP, 32), MATH(F16, FLOOR, .count = 64))
BOUNDARY(TMP_SIZE, math_needs_some_free_ub, P310, 262144 - 128, 262144 - 96,
         POOL(x), MATH(F32, SIGMOID, .count = 64, .flags = ASCREF_HIGH_FREE_UB))
BOUNDARY(OPERAND_OVERLAP, tmp_is_apart_from_dst, A2, TMP + 256, TMP + 224, MATH(F32, SIGMOID, .count = 64, .dst = x))
BOUNDARY(TOLERATED_LIMIT, sigmoid_survives_in_place, A2, 0, 4096, MATH(F32, SIGMOID, .count = 8, .dst = x))
BOUNDARY(OPERAND_OVERLAP, silu_does_not_survive_in_place, A2, 0, 4096, MATH(F32, SILU, .count = 8, .dst = x))
BOUNDARY(OPERAND_OVERLAP, trunc_is_in_place_or_apart, A2, 4096, 4128, MATH(F32, TRUNC, .count = 16, .dst = x))
BOUNDARY(MISSING_SYNC, a_copy_races_with_the_use_of_tmp, A2, TMP + 256, TMP + 224,
         MATH(F32, SIGMOID, .count = 64), COPY_IN(x, 32))

#define SOFTMAX(type, name, m, k, ...) \
  {OP_SOFTMAX, type, .softmax = {.kind = ASCREF_SOFTMAX_##name, .src = 16384, .sum = 32768, .max = 33792, \
                                 .in_sum = 34816, .in_max = 35840, .exp_max = 36864, .own_max = 37888, \
                                 .tmp = TMP, .rows = m, .columns = k, __VA_ARGS__}}
#define WHOLE(m, k) m, k, .real_rows = m, .real_columns = k
#define SOFTMAX_OF(...) SOFTMAX(__VA_ARGS__)

BOUNDARY(BAD_ARGUMENT, softmax_rows_are_whole_blocks, A2, 16, 24, SOFTMAX_OF(F16, PLAIN, WHOLE(2, x)))
BOUNDARY(BAD_ARGUMENT, softmax_needs_a_shape, A2, 1, 0, SOFTMAX_OF(F32, PLAIN, WHOLE(x, 8)))
BOUNDARY(BAD_ARGUMENT, the_real_columns_are_within_the_row, A5, 8, 9,
         SOFTMAX(F32, PLAIN, 2, 8, .real_rows = 2, .real_columns = x))
BOUNDARY(BAD_ARGUMENT, the_real_rows_are_within_the_matrix, A5, 2, 3,
         SOFTMAX(F32, PLAIN, 2, 8, .real_rows = x, .real_columns = 8))
BOUNDARY(BAD_ARGUMENT, totals_are_not_narrower, A2, F32, F16, SOFTMAX_OF(F32, WITH_TOTALS, WHOLE(2, 8), .total_type = x))
BOUNDARY(BAD_ARGUMENT, a_basic_block_has_whole_repeats, A2, 64, 72,
         SOFTMAX_OF(F32, FLASH, WHOLE(8, x), .total_type = F32, .flags = ASCREF_SOFTMAX_BASIC_BLOCK))
BOUNDARY(BAD_ARGUMENT, a_basic_block_is_below_2048, A2, 1984, 2048,
         SOFTMAX_OF(F32, FLASH, WHOLE(1, x), .total_type = F32, .flags = ASCREF_SOFTMAX_BASIC_BLOCK))
BOUNDARY(BAD_ARGUMENT, the_own_maximum_is_compact, A2, ASCREF_SOFTMAX_COMPACT, 0,
         SOFTMAX_OF(F32, FLASH_OWN_MAX, WHOLE(2, 8), .total_type = F32, .flags = x))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_has_no_compact_totals, x, A2, P310,
         SOFTMAX_OF(F32, FLASH, WHOLE(2, 8), .total_type = F32, .flags = ASCREF_SOFTMAX_COMPACT))
BOUNDARY(UNSUPPORTED, softmax_of_nz_is_left_out, A2, 0, ASCREF_SOFTMAX_NZ, SOFTMAX_OF(F32, PLAIN, WHOLE(16, 16), .flags = x))
BOUNDARY(BUFFER_OVERRUN, each_total_fills_a_block, A2, 96, 95,
         BUFFER(32768, x), SOFTMAX_OF(F32, WITH_TOTALS, WHOLE(3, 8), .total_type = F32))
BOUNDARY(TMP_SIZE, softmax_needs_tmp_for_a_row, A2, 4L * (128 + 8 + 64), 4L * (128 + 8 + 64) - 1,
         BUFFER(TMP, x), SOFTMAX_OF(F16, PLAIN, WHOLE(4, 128)))
BOUNDARY(TMP_SIZE, softmax_needs_the_tmp_of_its_tiling, A2, 3, 4,
         BUFFER(TMP, 3L * 4 * (8 + 64)), SOFTMAX_OF(F32, PLAIN, WHOLE(4, 64), .tiled_rows = 4, .tiled_columns = 64, .split_rows = x))
BOUNDARY(TMP_SIZE, a_tiling_holds_a_row, A2, 1, 0,
         SOFTMAX_OF(F32, PLAIN, WHOLE(4, 64), .tiled_rows = 4, .tiled_columns = 64, .split_rows = x))
BOUNDARY(TMP_SIZE, the_950_keeps_every_exponential, A5, 4L * 4 * 65, 4L * 4 * 65 - 1,
         BUFFER(TMP, x), SOFTMAX_OF(F32, PLAIN, WHOLE(4, 64)))
BOUNDARY(OPERAND_OVERLAP, softmax_is_in_place_or_apart, A2, 16384, 16416, SOFTMAX_OF(F32, PLAIN, WHOLE(2, 8), .dst = x))

#define SPREAD(type, ...) {OP_SPREAD, (ascref_type)(type), .spread = {.src = 32768, .tmp = TMP, __VA_ARGS__}}

BOUNDARY(BAD_ARGUMENT, only_an_axis_of_1_is_repeated, A5, 1, 2, SPREAD(F32, .rank = 1, .dst_shape = {4}, .src_shape = {x}))
BOUNDARY(BAD_ARGUMENT, the_axis_is_the_one_repeated, A2, 1, 0,
         SPREAD(F32, .rank = 2, .axis = x, .dst_shape = {8, 8}, .src_shape = {8, 1}))
BOUNDARY(BAD_ARGUMENT, a_repeated_row_is_whole_blocks, A2, 8, 9, SPREAD(F32, .rank = 2, .dst_shape = {2, x}, .src_shape = {1, x}))
BOUNDARY(BAD_ARGUMENT, a_310p_repeats_whole_blocks_of_rows, P310, 8, 9,
         SPREAD(F32, .rank = 2, .axis = 1, .dst_shape = {x, 3}, .src_shape = {x, 1}))
BOUNDARY(BAD_ARGUMENT, broadcast_takes_9_axes, A5, 9, 10,
         SPREAD(F32, .rank = x, .axis = -1, .dst_shape = {1, 2, 1, 2, 1, 2, 1, 2, 1}, .src_shape = {1, 1, 1, 2, 1, 1, 1, 2, 1}))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_takes_any_axes, x, A5, A2, SPREAD(F32, .rank = 1, .axis = -1, .dst_shape = {4}, .src_shape = {1}))
BOUNDARY(TMP_SIZE, ragged_rows_need_more_tmp, A2, 256 + 512, 256 + 511,
         BUFFER(TMP, x), SPREAD(F32, .rank = 2, .axis = 1, .dst_shape = {20, 9}, .src_shape = {20, 1}))

#define FILL_GLOBAL(type, at, ...) {OP_GLOBAL_FILL, (ascref_type)(type), .global_fill = {.dst = GM(at), __VA_ARGS__}}

BOUNDARY(BUFFER_OVERRUN, a_fill_stays_in_global_memory, A2, GM_BYTES / 4, GM_BYTES / 4 + 1, POOL(32), FILL_GLOBAL(I32, 0, .count = x))
BOUNDARY(BUFFER_OVERRUN, so_does_an_atomic_one_of_several_stages, A2, 2048, 2049, POOL(32),
         {OP_ATOMIC_MODE, I32, CPP, .atomic_mode = {.operation = ASCREF_ATOMIC_ADD}},
         FILL_GLOBAL(I32, GM_BYTES - 8192, .flags = ASCREF_FILL_AS_INIT_OUTPUT, .count = x, .value = 7))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_fills_with_bytes, x, A5, A2, POOL(32), FILL_GLOBAL(I8, 0, .count = 5))
BOUNDARY(MISSING_SYNC, a_second_fill_waits_if_its_value_differs, A2, 7, 8,
         POOL(32), FILL_GLOBAL(I32, 0, .count = 8, .value = 7), FILL_GLOBAL(I32, 64, .count = 8, .value = x))
BOUNDARY(MISSING_SYNC, a_fill_is_still_reading_the_free_ub, A2, 0, 32, POOL(32), FILL_GLOBAL(I32, 64, .count = 8), COPY_IN(x, 32))
BOUNDARY(MISSING_SYNC, init_output_ends_with_no_barrier, A2, 0, ASCREF_FILL_AS_INIT_OUTPUT,
         POOL(32), FILL_GLOBAL(I32, 0, .count = 8, .flags = x), FILL_GLOBAL(I32, 0, .count = 8, .flags = x))

#define FOLD(type, name, ...) \
  {OP_FOLD, (ascref_type)(type), .fold = {.kind = ASCREF_REDUCE_##name, .src = 4096, .tmp = TMP, __VA_ARGS__}}

BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_has_no_patterns, x, A2, P310, FOLD(F32, MAX, .rows = 2, .columns = 8, .flags = PADDED))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_sums_integers, x, A5, A2, FOLD(I32, SUM, .rows = 2, .columns = 8, .flags = PADDED))
BOUNDARY(BAD_ARGUMENT, ragged_rows_are_padded_on_a2, A2, PADDED, 0, FOLD(F32, SUM, .rows = 2, .columns = 7, .flags = x))
BOUNDARY(TOLERATED_LIMIT, whole_rows_should_say_so_too, A2, PADDED, 0, FOLD(F32, SUM, .rows = 2, .columns = 8, .flags = x))
BOUNDARY(BUFFER_OVERRUN, the_950_packs_its_rows, x, A5, A2, BUFFER(4096, 56), FOLD(F32, MIN, .rows = 2, .columns = 7, .flags = PADDED))
BOUNDARY(TMP_SIZE, a_long_row_is_summed_in_tmp, A2, 3L * 64 * 4, 3L * 64 * 4 - 1,
         BUFFER(TMP, x), FOLD(F32, SUM, .rows = 3, .columns = 100, .flags = PADDED))
BOUNDARY(BAD_ARGUMENT, sum_has_n_within_inner, A2, 8, 9, FOLD(F32, ROW_SUM, .rows = 2, .columns = x, .inner = 8))
BOUNDARY(BAD_ARGUMENT, sum_has_whole_blocks, A2, 16, 8, FOLD(F16, ROW_SUM, .rows = 2, .columns = 3, .inner = x))

#define CUMSUM(...) {OP_CUMSUM, F32, .cumsum = {.last_row = 4096, .src = 8192, .tmp = TMP, .rows = 3, __VA_ARGS__}}

BOUNDARY(BAD_ARGUMENT, cumsum_has_whole_blocks, A2, 8, 12, CUMSUM(.columns = x))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_has_sklansky, x, A5, A2, CUMSUM(.columns = 8, .flags = ASCREF_CUMSUM_SKLANSKY))
BOUNDARY(TMP_SIZE, cumsum_transposes_16_rows_twice, A2, 1024, 1023, BUFFER(TMP, x), CUMSUM(.columns = 8))

#define QUANTIZE(to, ...) \
  {OP_QUANTIZE, F16, .quantize = {.src = 4096, .scales = 8192, .offsets = 12288, .tmp = TMP, .dst_type = to, __VA_ARGS__}}

BOUNDARY(BAD_ARGUMENT, channels_come_in_32s, A2, 32, 16, QUANTIZE(I8, .count = 64, .flags = BY_CHANNEL, .scale_count = x))
BOUNDARY(BAD_ARGUMENT, rows_of_channels_are_whole, A2, 64, 48, QUANTIZE(I8, .count = x, .flags = BY_CHANNEL, .scale_count = 32))
BOUNDARY(BAD_ARGUMENT, each_scale_has_an_offset, A2, 32, 64,
         QUANTIZE(I8, .count = 64, .flags = BY_CHANNEL | ASCREF_QUANTIZE_OFFSETS, .scale_count = 32, .offset_count = x))
BOUNDARY(TOLERATED_LIMIT, quantized_data_is_whole_blocks, A2, 16, 17, QUANTIZE(I8, .count = x))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_quantizes_to_fp8, x, A5, A2, QUANTIZE(ASCREF_FP8_E4M3, .count = 32))

enum { BY_TOKEN = ASCREF_QUANTIZE_PER_TOKEN, BY_GROUP = ASCREF_QUANTIZE_PER_GROUP, FP4 = ASCREF_FP4_E2M1 };
enum { HAS_OFFSET = ASCREF_QUANTIZE_HAS_OFFSET, AS_ASCEND_QUANT = ASCREF_QUANTIZE_AS_ASCEND_QUANT };
#define MATRIX(to, ...) \
  {OP_MATRIX_QUANTIZE, F16, .matrix_quantize = {.src = 4096, .offsets = 12288, .dst_type = to, __VA_ARGS__}}
#define TWO_ROWS(to, ...) MATRIX(to, .scales = 8192, .scale_type = F16, .count = 128, .columns = 64, __VA_ARGS__)

BOUNDARY(UNSUPPORTED_ON_CHIP, only_the_950_has_quantize, x, A5, A2, TWO_ROWS(I8, .policy = 0))
BOUNDARY(BAD_ARGUMENT, a_scale_is_float_or_of_the_type_of_src, A5, F32, ASCREF_BF16, MATRIX(I8, .scale_type = x, .count = 32, .columns = 32))
BOUNDARY(BAD_ARGUMENT, a_quantized_row_is_whole_blocks, A5, 32, 16, MATRIX(I8, .scale_type = F16, .count = 64, .columns = x))
BOUNDARY(BAD_ARGUMENT, a_row_of_fp4_is_whole_blocks, A5, 64, 32,
         MATRIX(FP4, .scales = 8192, .scale_type = F16, .count = 64, .columns = x, .policy = BY_GROUP, .group_size = 32))
BOUNDARY(BAD_ARGUMENT, a_quantized_matrix_is_whole_rows, A5, 128, 96, MATRIX(I8, .scale_type = F16, .count = x, .columns = 64))
BOUNDARY(BAD_ARGUMENT, fp4_comes_only_in_groups, A5, BY_GROUP, BY_TOKEN, TWO_ROWS(FP4, .policy = x, .group_size = 32))
BOUNDARY(BAD_ARGUMENT, groups_come_in_32s, A5, 32, 16, TWO_ROWS(I8, .policy = BY_GROUP, .group_size = x))
BOUNDARY(BAD_ARGUMENT, a_group_is_not_empty, A5, 32, 0, TWO_ROWS(I8, .policy = BY_GROUP, .group_size = x))
BOUNDARY(BAD_ARGUMENT, groups_lie_along_one_of_two_axes, A5, 1, 2, TWO_ROWS(I8, .policy = BY_GROUP, .group_size = 32, .group_axis = x))
BOUNDARY(BAD_ARGUMENT, ascend_quant_takes_a_matrix_by_token_or_group, A5, 2, 1, TWO_ROWS(I8, .flags = AS_ASCEND_QUANT, .policy = x))
BOUNDARY(BAD_ARGUMENT, one_scale_goes_with_one_offset, A5, 1, 0, TWO_ROWS(I8, .flags = ASCREF_QUANTIZE_OFFSETS, .policy = x))
BOUNDARY(UNSUPPORTED, only_hifloat8_heeds_hybrid_rounding, A5, I8, ASCREF_HIFLOAT8, TWO_ROWS(x, .rounding = ASCREF_ROUND_HYBRID))
BOUNDARY(TOLERATED_LIMIT, fp4_gets_no_offset, A5, 0, HAS_OFFSET, TWO_ROWS(FP4, .flags = x, .policy = BY_GROUP, .group_size = 32))
BOUNDARY(TOLERATED_LIMIT, quantize_may_not_work_in_place, A5, AS_ASCEND_QUANT, 0, TWO_ROWS(I8, .dst = 4096, .flags = x, .policy = BY_TOKEN))

#define SELECT(type, ...) \
  {OP_RADIX_SELECT, (ascref_type)(type), .radix_select = {.dst_indices = 1024, .src = 4096, .src_indices = NIL, .tmp = TMP, __VA_ARGS__}}

BOUNDARY(UNSUPPORTED_ON_CHIP, radix_select_is_for_the_950, x, A5, A2, SELECT(F32, .k = 1, .rows = 1, .inner = 32, .n = 32))
BOUNDARY(BAD_ARGUMENT, radix_select_takes_numbers, A5, I64, ASCREF_BOOL, SELECT(x, .k = 1, .rows = 1, .inner = 32, .n = 32))
BOUNDARY(BAD_ARGUMENT, radix_select_has_k_within_n, A5, 20, 21, SELECT(I32, .k = x, .rows = 1, .inner = 32, .n = 20))
BOUNDARY(BAD_ARGUMENT, radix_select_has_groups_of_32, A5, 64, 48, SELECT(I32, .k = 1, .rows = 1, .inner = x, .n = 20))
BOUNDARY(TOLERATED_LIMIT, radix_select_copes_with_long_rows, A5, 4096, 4128, SELECT(I16, .k = 1, .rows = 1, .inner = x, .n = 20))
BOUNDARY(BUFFER_OVERRUN, small_radix_select_pads_each_row_first, A5, 2 * 32 + 12, 2 * 32 + 11,
         BUFFER(0, x), SELECT(F32, .k = 3, .rows = 3, .inner = 32, .n = 32, .flags = ASCREF_TOPK_NSMALL))
BOUNDARY(TMP_SIZE, radix_select_states_its_tmp, A5, 3 * 256 + 512, 3 * 256 + 511,
         BUFFER(TMP, x), SELECT(F32, .k = 3, .rows = 2, .inner = 64, .n = 64, .flags = ASCREF_TOPK_UNSORTED))
BOUNDARY(UNWRITTEN_KEY, radix_select_does_not_look_at_padding, A5, 20, 21,
         STORE(4096 + 80, 0x7FAD7FAD), SELECT(F32, .k = 1, .rows = 1, .inner = 32, .n = x))
/* clang-format on */
