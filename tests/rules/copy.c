/* The copies and the atomics. */
#include "boundary.h"

enum {
  I8 = ASCREF_I8,
  I32 = ASCREF_I32,
  I64 = ASCREF_I64,
  U64 = ASCREF_U64,
  BY_STRIDE = ASCREF_ALIGN_STRIDES
};
#define BIT(n) ((int64_t)1 << (n))

/* clang-format off */
#define INWARD .dst = 0, .src = GM(0), .direction = IN
#define OUTWARD .dst = GM(0), .src = 0, .direction = OUT
#define BURSTS(...) {OP_COPY_BURSTS, .bursts = {__VA_ARGS__}}
#define ALIGNED(type, ...) {OP_ALIGN_BURSTS, type, .align_bursts = {__VA_ARGS__}}
#define BLOCKS(...) {OP_COPY_BLOCKS, F32, .bursts = {__VA_ARGS__}}
#define PAD(type, ...) {OP_COPY_PAD, type, .copy_pad = {__VA_ARGS__}}

/* The C API */
BOUNDARY(NOT_IN_GM, a_copy_in_reads_global_memory, A5, GM(0), 512,
         {OP_COPY, .copy = {.dst = 0, .src = x, .direction = IN, .size = 32}})
BOUNDARY(BUFFER_OVERRUN, global_memory_has_bounds, A5, 33, 34,
         {OP_COPY, .copy = {.dst = GM(GM_BYTES - 33), .src = 0, .direction = OUT, .size = x}})
BOUNDARY(BUFFER_OVERRUN, a_copy_in_pads_to_32_bytes, A5, 64, 63, BUFFER(0, x), COPY_IN(0, 33))
BOUNDARY(COPY_SIZE, a2_copies_whole_blocks, A2, 64, 48, COPY_IN(0, x))
BOUNDARY(COPY_SIZE, so_does_a_950_within_ub, A5, 32, 31,
         {OP_COPY, .copy = {.dst = 0, .src = 64, .direction = WITHIN, .size = x}})
BOUNDARY(BAD_ARGUMENT, a_size_cannot_wrap, A5, 32, INT64_MIN + 32, COPY_IN(0, x))
BOUNDARY(OPERAND_OVERLAP, a_copy_within_ub_may_not_overlap, A5, 64, 96,
         {OP_COPY, .copy = {.dst = 0, .src = 64, .direction = WITHIN, .size = x}})
BOUNDARY(OPERAND_OVERLAP, bursts_may_interleave, A2, 32, 64,
         BURSTS(.dst = 0, .src = x, .direction = WITHIN, .count = 4, .length = 1, .first_stride = 1,
                .second_stride = 1))
BOUNDARY(OPERAND_OVERLAP, bursts_may_not_land_on_each_other, A5, 20, 19,
         BURSTS(OUTWARD, .count = 2, .length = 20, .first_stride = x, .second_stride = 32))
BOUNDARY(BAD_ARGUMENT, a_copy_takes_4095_bursts, A5, 4095, 4096,
         BURSTS(INWARD, .count = x, .length = 1, .second_stride = 1))
BOUNDARY(TOLERATED_LIMIT, the_c_api_counts_bursts_from_1, A2, 1, 0, BURSTS(INWARD, .count = x, .length = 1))
BOUNDARY(BAD_ARGUMENT, a_stride_has_16_bits, A5, 65535, 65536,
         BURSTS(INWARD, .count = 1, .length = 1, .first_stride = x))
BOUNDARY(MISALIGNED, a_ub_stride_is_packed_or_whole_blocks, A5, 20, 24,
         BURSTS(INWARD, .count = 2, .length = 20, .first_stride = 20, .second_stride = x))
BOUNDARY(COPY_SIZE, an_align_copy_takes_whole_elements, A2, 8, 6,
         {OP_COPY_ALIGN, F32, .copy = {INWARD, .size = x}})
BOUNDARY(BAD_ARGUMENT, only_a2_copies_64_bits_out, x, A2, A5,
         {OP_COPY_ALIGN, I64, .copy = {OUTWARD, .size = 24}})
BOUNDARY(BAD_ARGUMENT, and_no_chip_copies_them_in, A2, I32, I64,
         {OP_COPY_ALIGN, x, .copy = {INWARD, .size = 24}})
BOUNDARY(UNSUPPORTED_ON_CHIP, each_chip_has_its_own_long_form, A2, 0, BY_STRIDE,
         ALIGNED(F32, INWARD, .flags = x, .count = 1, .length = 4))
BOUNDARY(BAD_ARGUMENT, a_long_form_pads_32_bytes_a_side, A2, 16, 17,
         ALIGNED(F16, INWARD, .count = 1, .length = 4, .right = x))
BOUNDARY(UNSUPPORTED, padding_on_the_way_out_is_unknown, A2, 0, 1,
         ALIGNED(F32, OUTWARD, .count = 1, .length = 4, .left = x))
BOUNDARY(BAD_ARGUMENT, a_global_stride_has_40_bits, A5, BIT(40) - 1, BIT(40),
         ALIGNED(F32, INWARD, .flags = BY_STRIDE, .count = 1, .length = 4, .src_step = x))
BOUNDARY(BAD_ARGUMENT, loads_have_cache_modes_up_to_6, A5, 6, 7,
         ALIGNED(F32, INWARD, .flags = BY_STRIDE, .count = 1, .length = 4, .cache_mode = x))
BOUNDARY(BAD_ARGUMENT, stores_have_them_up_to_4, A5, 4, 5,
         ALIGNED(F32, OUTWARD, .flags = BY_STRIDE, .count = 1, .length = 4, .cache_mode = x))
BOUNDARY(OPERAND_OVERLAP, a_ub_stride_has_room_for_the_padding, A5, 64, 32,
         ALIGNED(F32, INWARD, .flags = BY_STRIDE, .count = 2, .length = 32, .left = 1, .dst_step = x))

/* DataCopy and DataCopyPad */
BOUNDARY(COPY_SIZE, data_copy_takes_whole_blocks, A5, 16, 17,
         {OP_DATA_COPY, F16, .data_copy = {INWARD, .count = x}})
BOUNDARY(TOLERATED_LIMIT, data_copy_starts_on_a_whole_element, A2, 4, 2,
         {OP_DATA_COPY, F32, .data_copy = {.dst = 0, .src = GM(x), .direction = IN, .count = 8}})
BOUNDARY(TOLERATED_LIMIT, kirin_documents_no_copy_within_ub, x, P310, KIRIN,
         BLOCKS(.dst = 0, .src = 64, .direction = WITHIN, .count = 1, .length = 1))
BOUNDARY(BAD_ARGUMENT, data_copy_takes_4095_pieces, A2, 4095, 4096, BLOCKS(INWARD, .count = x))
BOUNDARY(BUFFER_OVERRUN, no_gap_follows_the_last_piece, A2, 160, 159,
         BUFFER(0, x), BLOCKS(INWARD, .count = 2, .length = 1, .second_stride = 3))
BOUNDARY(BAD_ARGUMENT, a_padding_is_at_most_32_bytes, A5, 8, 9,
         PAD(F32, INWARD, .pieces = 1, .size = 4, .left = x))
BOUNDARY(BAD_ARGUMENT, data_copy_pad_takes_4095_pieces, A5, 4095, 4096,
         PAD(F32, INWARD, .pieces = x, .size = 4))
BOUNDARY(BAD_ARGUMENT, a_piece_is_below_2_mib, A2, BIT(21) - 1, BIT(21), PAD(I8, INWARD, .size = x))
BOUNDARY(COPY_SIZE, a_piece_is_whole_elements, A2, 8, 12, PAD(I64, OUTWARD, .pieces = 1, .size = x))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_lacks_data_copy_pad, x, KIRIN, P310,
         PAD(F32, INWARD, .pieces = 1, .size = 4))
BOUNDARY(UNSUPPORTED_ON_CHIP, compact_mode_is_for_the_950, x, A5, A2,
         PAD(F32, INWARD, .pieces = 1, .size = 4, .compact = 1))
BOUNDARY(BAD_ARGUMENT, a_950_steps_back_at_most_one_piece, A5, -12, -13,
         PAD(F32, INWARD, .pieces = 2, .size = 12, .src_gap = x))
BOUNDARY(BAD_ARGUMENT, but_not_on_the_way_out, A5, 0, -1, PAD(F32, OUTWARD, .pieces = 2, .size = 12, .dst_gap = x))
BOUNDARY(BAD_ARGUMENT, a2_never_steps_back, A2, 0, -1, PAD(F32, INWARD, .pieces = 2, .size = 12, .src_gap = x))
BOUNDARY(BAD_ARGUMENT, one_piece_uses_no_gap, A2, 1, 2, PAD(F32, INWARD, .pieces = x, .size = 12, .dst_gap = -1))
BOUNDARY(BAD_ARGUMENT, a_ub_gap_has_16_bits_on_a_950, A5, 65535, 65536, PAD(F32, INWARD, .pieces = 2, .dst_gap = x))
BOUNDARY(TOLERATED_LIMIT, wide_elements_are_padded_with_0, A5, 0, -1,
         PAD(I64, INWARD, .pieces = 1, .size = 8, .is_pad = 1, .value = x))
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_lacks_set_pad_value, x, A2, KIRIN, {OP_SET_PADDING, F16, CPP})

/* Loop mode */
#define LOOPS(way, times) {OP_LOOP_COUNTS, .dialect = CPP, .loop_counts = {.direction = way, .inner = times, .outer = 1}}
#define LOOP_STRIDES(way, from, to) \
  {OP_LOOP_STRIDES, .loop_strides = {.direction = way, .loop = 1, .src_stride = from, .dst_stride = to}}

BOUNDARY(UNSUPPORTED_ON_CHIP, loop_mode_is_for_the_950, x, A5, A2, LOOPS(IN, 1))
BOUNDARY(BAD_ARGUMENT, a_loop_count_has_21_bits, A5, BIT(21) - 1, BIT(21), LOOPS(OUT, x))
BOUNDARY(BAD_ARGUMENT, so_has_its_stride_in_ub, A5, BIT(21) - 32, BIT(21), LOOP_STRIDES(OUT, x, 0))
BOUNDARY(MODE_LEFT_SET, loop_mode_ends_with_its_kernel, A5, 1, 2, LOOPS(OUT, x), {OP_KERNEL_END})
BOUNDARY(MISALIGNED, a_loop_strides_ub_in_blocks, A5, 64, 48, LOOP_STRIDES(IN, 48, x))
BOUNDARY(BUFFER_OVERRUN, every_turn_of_a_loop_must_fit, A5, 3, 4,
         BUFFER(0, 160), LOOP_STRIDES(IN, 0, 64), LOOPS(IN, x), COPY_IN(0, 32))
BOUNDARY(OPERAND_OVERLAP, turns_may_interleave_and_not_overlap, A5, 32, 128,
         LOOP_STRIDES(IN, 0, x), LOOPS(IN, 2), BLOCKS(INWARD, .count = 2, .length = 1, .second_stride = 3))
BOUNDARY(MISSING_SYNC, the_gaps_of_nested_loops_are_free, A5, 64, 160,
         LOOP_STRIDES(IN, 0, 32), LOOPS(IN, 2), BLOCKS(INWARD, .count = 2, .length = 1, .second_stride = 3),
         {OP_COPY, .copy = {.dst = 1024, .src = x, .direction = WITHIN, .size = 64}})

/* Slices: rows of two pieces of 8 floats, with a gap in the source. */
#define SLICES(type, ...) \
  {OP_COPY_SLICES, type, .slices = {INWARD, __VA_ARGS__}}
#define ROW(start, end, apart) {.first = start, .last = end, .gap = apart, .blocks = 1, .length = 64}

BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_has_no_slices, x, P310, KIRIN,
         SLICES(F32, .dimensions = 1, .to = {ROW(0, 15, 0)}, .from = {ROW(1, 19, 3)}))
BOUNDARY(BAD_ARGUMENT, only_a_950_slices_64_bits, x, A5, A2,
         SLICES(I64, .dimensions = 1, .to = {ROW(0, 3, 0)}, .from = {ROW(0, 3, 0)}))
BOUNDARY(BAD_ARGUMENT, slices_have_8_dimensions, A2, 8, 9,
         SLICES(F32, .dimensions = x, .to = {ROW(0, 7, 0), ROW(0, 0, 0), ROW(0, 0, 0)},
                .from = {ROW(0, 7, 0), ROW(0, 0, 0), ROW(0, 0, 0)}))
#define ONE_PIECE(count) {.last = 8 * (count) - 1, .blocks = count, .length = 8 * (count)}
BOUNDARY(BAD_ARGUMENT, a_piece_of_a_slice_has_a_block, A2, 1, 0,
         SLICES(F32, .dimensions = 1, .to = {{.last = 7, .blocks = x, .length = 64}},
                .from = {{.last = 7, .blocks = x, .length = 64}}))
BOUNDARY(BAD_ARGUMENT, and_at_most_65535, A2, 1, 65536,
         SLICES(F32, .dimensions = 1, .to = {ONE_PIECE(x)}, .from = {ONE_PIECE(x)}))
BOUNDARY(TOLERATED_LIMIT, a_slice_ends_with_its_last_piece, A2, 19, 20,
         SLICES(F32, .dimensions = 1, .to = {ROW(0, 15, 0)}, .from = {ROW(1, x, 3)}))
BOUNDARY(BAD_ARGUMENT, a_slice_ends_within_its_shape, A2, 57, 58,
         SLICES(F32, .dimensions = 1, .to = {ROW(0, 7, 0)}, .from = {ROW(x, x + 7, 0)}))
BOUNDARY(BAD_ARGUMENT, both_slices_have_as_many_pieces, A2, 15, 23,
         SLICES(F32, .dimensions = 1, .to = {ROW(0, x, 0)}, .from = {ROW(1, 19, 3)}))
BOUNDARY(MISALIGNED, a_slice_of_ub_starts_on_a_block, A2, 8, 4,
         SLICES(F32, .dimensions = 1, .to = {ROW(x, x + 15, 0)}, .from = {ROW(1, 19, 3)}))
BOUNDARY(UNSUPPORTED, loop_mode_around_slices_is_unknown, A5, 1, 2,
         LOOPS(IN, x), SLICES(F32, .dimensions = 1, .to = {ROW(0, 15, 0)}, .from = {ROW(1, 19, 3)}))

/* Matrices */
#define MATRIX(type, ...) \
  {OP_COPY_MATRICES, type, .matrices = {.nd_row_stride = 64, .nz_column_stride = 2, .nz_row_stride = 1, __VA_ARGS__}}

BOUNDARY(BAD_ARGUMENT, nd_has_16384_rows, A2, 16384, 16385, MATRIX(F16, INWARD, .rows = x, .columns = 16))
BOUNDARY(BAD_ARGUMENT, nz_has_8192_rows, A2, 8192, 8193, MATRIX(F16, OUTWARD, .rows = x, .columns = 16))
BOUNDARY(BAD_ARGUMENT, nz_has_whole_columns, A2, 32, 24, MATRIX(F16, OUTWARD, .count = 1, .rows = 2, .columns = x))
BOUNDARY(BAD_ARGUMENT, only_a_950_takes_nz_bytes, x, A5, A2, MATRIX(I8, OUTWARD, .count = 1, .rows = 1, .columns = 16))
BOUNDARY(BAD_ARGUMENT, a_second_matrix_needs_a_stride, A2, 1, 2, MATRIX(F16, INWARD, .count = x, .rows = 1, .columns = 16))
BOUNDARY(MISALIGNED, an_nz_matrix_starts_on_a_block, A2, 16, 24,
         MATRIX(F16, INWARD, .count = 2, .rows = 1, .columns = 16, .nz_matrix_stride = x))
BOUNDARY(OPERAND_OVERLAP, nz_columns_have_room_for_their_rows, A2, 2, 3,
         MATRIX(F16, INWARD, .count = 1, .rows = x, .columns = 17))
BOUNDARY(UNSUPPORTED, small_columns_are_unknown, A5, 5, 4,
         MATRIX(F16, INWARD, .small_c0 = 1, .count = 1, .rows = 1, .columns = x))

/* Five dimensions */
#define NDIM(type, bits, ...) \
  {OP_COPY_NDIM, type, CPP, .ndim = {.dst = 0, .src = GM(0), .value = bits, \
                                     .dimensions = {__VA_ARGS__, {.size = 1}, {.size = 1}, {.size = 1}}}}

BOUNDARY(UNSUPPORTED_ON_CHIP, five_dimensions_are_for_the_950, x, A5, A2, NDIM(F32, 0, {.size = 1}, {.size = 1}))
BOUNDARY(TOLERATED_LIMIT, a_dimension_counts_from_1, A5, 1, 0, NDIM(F32, 0, {.size = 1}, {.size = x}))
BOUNDARY(BAD_ARGUMENT, a_dimension_pads_255_a_side, A5, 255, 256,
         NDIM(F32, 0, {.size = 1}, {.size = 1, .right = x, .dst_stride = 1}))
BOUNDARY(BAD_ARGUMENT, its_ub_stride_has_20_bits, A5, BIT(20) - 1, BIT(20),
         NDIM(F32, 0, {.size = 1, .dst_stride = x}, {.size = 1}))
BOUNDARY(BAD_ARGUMENT, it_pads_wide_elements_with_0, A5, 0, 1, NDIM(I64, x, {.size = 1}, {.size = 1}))
BOUNDARY(OPERAND_OVERLAP, its_padding_counts_in_a_row, A5, 5, 4,
         NDIM(F32, 0, {.size = 3, .left = 2, .dst_stride = 1}, {.size = 2, .dst_stride = x}))
BOUNDARY(OPERAND_OVERLAP, ascending_strides_may_not_interleave, A5, 7, 5,
         NDIM(F32, 0, {.size = 4, .dst_stride = 2}, {.size = 2, .dst_stride = x}))
BOUNDARY(OPERAND_OVERLAP, a_transpose_may_but_not_overlap, A5, 2, 1,
         NDIM(F32, 0, {.size = 4, .dst_stride = x}, {.size = 2, .dst_stride = 1}))
BOUNDARY(BUFFER_OVERRUN, it_writes_no_whole_blocks, A5, 12, 11,
         BUFFER(0, x), NDIM(F32, 0, {.size = 3, .dst_stride = 1}, {.size = 1}))

/* Atomics */
#define MODE(type, how) {OP_ATOMIC_MODE, type, CPP, .atomic_mode = {.operation = ASCREF_ATOMIC_##how}}
#define UPDATE(type, dialect, where, how) \
  {OP_ATOMIC, type, dialect, .atomic = {.at = where, .operation = ASCREF_ATOMIC_##how, .value = 1}}

BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_has_no_atomics, x, P310, KIRIN, MODE(F16, ADD))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_only_adds, x, A2, P310, MODE(F16, MAX))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_adds_no_int32, P310, ASCREF_I16, I32, MODE(x, ADD))
BOUNDARY(BAD_ARGUMENT, an_atomic_copy_is_signed, A2, I32, U32, MODE(x, ADD))
BOUNDARY(MISALIGNED, an_atomic_copy_writes_whole_elements, A5, 8, 6,
         MODE(F32, ADD), {OP_COPY, .copy = {OUTWARD, .size = x}})
BOUNDARY(BAD_ARGUMENT, scalar_stores_have_six_atomic_types, A2, 6, 7,
         {OP_SET_STORE_CONFIG, .store_config = {.version = 1, .type = x}})
BOUNDARY(UNSUPPORTED_ON_CHIP, scalar_atomics_are_for_the_950, x, A5, A2, UPDATE(I32, CPP, GM(0), ADD))
BOUNDARY(MISSING_SYNC, no_compiler_waits_for_them, A5, 32, 28, COPY_IN(0, 32), UPDATE(I32, CPP, GM(x), ADD))
BOUNDARY(NOT_IN_GM, they_work_on_global_memory, A5, GM(0), 0, UPDATE(I32, CPP, x, ADD))
BOUNDARY(MISALIGNED, and_on_aligned_elements, A5, 8, 4, UPDATE(U64, CPP, GM(x), ADD))
BOUNDARY(BAD_ARGUMENT, only_the_c_api_exchanges_floats, A5, ASCREF_DIALECT_C, CPP, UPDATE(F32, x, GM(0), EXCHANGE))
BOUNDARY(BAD_ARGUMENT, a_counter_is_unsigned, A5, U32, I32, UPDATE(x, ASCREF_DIALECT_C, GM(0), INC))
BOUNDARY(BAD_ARGUMENT, floats_have_no_bitwise_atomics, A5, I32, F32, UPDATE(x, ASCREF_DIALECT_C, GM(0), XOR))
/* clang-format on */
