/* Tiles and their groups. */
#include "boundary.h"

enum { DEPTH = ASCREF_GROUP_DEPTH, LIST = ASCREF_GROUP_ADDRESS_LIST };

/* clang-format off */
#define ROW(at, length) {.type = F32, .address = at, .rows = 1, .columns = length}
#define GROUP(...) {OP_TILE_GROUP, .tile_group = {.tile = ROW(0, 8), __VA_ARGS__}}
#define MERGE(to, spare, second, stops) \
  {OP_TILE_MRGSORT2, .tile_mrgsort2 = {.dst = to, .tmp = spare, .sources = {ROW(0, 64), second}, \
                                       .source_count = 2, .exhausted = stops}}
#define SORT32(room, length, spare) \
  {OP_TILE_SORT32, .tile_sort32 = {.dst = ROW(1024, room), .src = ROW(0, length), \
                                   .indices = {.type = U32, .address = 512, .rows = 1, .columns = 64}, \
                                   .tmp = ROW(2048, spare), .has_tmp = (spare) != 0}}

BOUNDARY(UNSUPPORTED_ON_CHIP, tiles_are_for_the_950, x, A5, A2, GROUP(.flags = DEPTH, .depth = 1))
BOUNDARY(TILE_GROUP, a_group_has_a_tile, A5, 1, 0, GROUP(.flags = DEPTH, .depth = x))
BOUNDARY(TILE_GROUP, depth_and_mutex_ids_agree, A5, 2, 3,
         GROUP(.flags = DEPTH, .depth = x, .list_count = 2, .list_size = 1, .id_step = 1))
BOUNDARY(TILE_GROUP, each_tile_has_an_address, A5, 2, 1,
         GROUP(.flags = DEPTH | LIST, .depth = 2, .address_count = x, .address_step = 64))
BOUNDARY(TILE_GROUP, a_mutex_id_is_at_most_31, A5, 31, 32,
         GROUP(.list_count = 1, .list_size = 1, .first_id = x))
BOUNDARY(TILE_GROUP, a_tile_lists_an_id_once, A5, 1, 0,
         GROUP(.list_count = 1, .list_size = 2, .id_step = x))
BOUNDARY(TILE_GROUP, a_subscript_does_not_wrap, A5, 1, 2,
         GROUP(.flags = DEPTH, .depth = 2, .subscript = x))
BOUNDARY(UB_OVERFLOW, the_last_tile_fits_ub, A5, UB_END / 32, UB_END / 32 + 1,
         GROUP(.flags = DEPTH, .depth = x))
BOUNDARY(MISALIGNED, a_left_tile_is_on_512_bytes, A5, 512, 256,
         {OP_TILE_GROUP,
           .tile_group = {.tile = {.type = F16, .address = x, .rows = 16, .columns = 16,
           .space = ASCREF_L0A}, .flags = DEPTH, .depth = 1}})
BOUNDARY(BUFFER_OVERRUN, a_block_stays_in_its_tensor, A5, 8, 9,
         {OP_TILE_LOAD, F32, .tile_copy = {.tile = ROW(0, 8), .tensor = GM(0), .shape = {2, 16},
           .offsets = {0, x}}})
BOUNDARY(TILE_SHAPE, a_valid_shape_fits_the_tile, A5, 8, 9,
         {OP_TILE_LOAD, F32,
           .tile_copy = {.tile = {.type = F32, .address = 0, .rows = 1, .columns = 8,
           .valid_rows = 1, .valid_columns = x}, .tensor = GM(0), .shape = {1, 16}}})
BOUNDARY(TILE_SHAPE, a_merge_takes_one_row, A5, 1, 2,
         {OP_TILE_MRGSORT, .tile_mrgsort = {.dst = ROW(512, 8),
           .src = {.type = F32, .address = 0, .rows = x, .columns = 8}, .block_len = 2}})
BOUNDARY(TILE_SHAPE, mrgsort_leaves_nothing_over, A5, 16, 18,
         {OP_TILE_MRGSORT, .tile_mrgsort = {.dst = ROW(512, 32), .src = ROW(0, x), .block_len = 2}})
BOUNDARY(TILE_SHAPE, a_source_holds_whole_records, A5, 62, 63,
         MERGE(ROW(512, 64), ROW(1024, 128), ROW(256, x), 0))
BOUNDARY(TILE_SHAPE, dst_is_no_longer_than_the_sources, A5, 128, 130,
         MERGE(ROW(2048, x), ROW(1024, 128), ROW(256, 64), 0))
BOUNDARY(TMP_SIZE, tmp_holds_all_sources, A5, 128, 127,
         MERGE(ROW(512, 8), ROW(1024, x), ROW(256, 64), 0))
BOUNDARY(QUEUE_LENGTH, a_source_has_up_to_8190_columns, A5, 8190, 8192,
         MERGE(ROW(512, 8), ROW(65536, 9000), ROW(1024, x), 0))
BOUNDARY(OPERAND_OVERLAP, not_even_two_sources_overlap, A5, 256, 224,
         MERGE(ROW(512, 8), ROW(1024, 128), ROW(x, 64), 0))
BOUNDARY(UNWRITTEN_OUTPUT, an_exhausted_merge_stops_early, A5, 64, 66,
         MERGE(ROW(512, x), ROW(1024, 128), ROW(256, 64), 1))
BOUNDARY(TIE_ORDER, mrgsort2_warns_of_ties_by_itself, A5, 508, 4,
         STORE(x, 1), MERGE(ROW(512, 128), ROW(1024, 128), ROW(256, 64), 0))
BOUNDARY(TIE_ORDER, a_partial_group_has_its_own_ties, A5, 0, 1,
         WARN(TIE_ORDER), STORE(640, x), SORT32(128, 34, 64))
BOUNDARY(TMP_SIZE, a_partial_group_needs_tmp, A5, 32, 33, SORT32(128, x, 0))
BOUNDARY(TAIL_ROOM, a_device_writes_the_whole_last_group, A5, 128, 127, SORT32(x, 33, 64))
BOUNDARY(TMP_SIZE, a_short_row_is_copied_whole_into_tmp, A5, 64, 63, SORT32(128, 40, x))
BOUNDARY(TMP_SIZE, a_row_over_8160_bytes_copies_only_its_tail, A5, 2041, 2040,
         {OP_TILE_SORT32, .tile_sort32 = {.dst = ROW(16384, 4096), .src = ROW(0, x),
           .indices = {.type = U32, .address = 8192, .rows = 1, .columns = 2048},
           .tmp = ROW(32768, 32), .has_tmp = 1}})
BOUNDARY(TILE_SHAPE, sort32_takes_its_rows_from_dst, A5, 2, 3,
         {OP_TILE_SORT32, .tile_sort32 = {
           .dst = {.type = F32, .address = 1024, .rows = 3, .columns = 64, .valid_rows = x},
           .src = {.type = F32, .address = 0, .rows = 2, .columns = 32, .valid_rows = 1},
           .indices = {.type = U32, .address = 512, .rows = 1, .columns = 32}}})
BOUNDARY(TILE_SHAPE, a_load_needs_only_one_element_size, A5, U32, F16,
         {OP_TILE_LOAD, x, .tile_copy = {.tile = ROW(0, 8), .tensor = GM(0), .shape = {1, 8}}})
BOUNDARY(TILE_SHAPE, a_tensor_has_a_type_of_the_language, A5, ASCREF_BOOL, ASCREF_I4,
         {OP_TILE_LOAD, x, .tile_copy = {.tile = {.type = ASCREF_I8, .rows = 1, .columns = 8},
           .tensor = GM(0), .shape = {1, 8}}})
BOUNDARY(UNSUPPORTED, a_store_from_acc_does_not_convert, A5, F32, F16,
         {OP_TILE_STORE, x, .tile_copy = {.tensor = GM(0), .shape = {1, 8},
           .tile = {.type = F32, .rows = 1, .columns = 8, .space = ASCREF_L0C}}})
BOUNDARY(UNSUPPORTED, a_move_stays_within_one_unit, A5, ASCREF_UB, ASCREF_L0C,
         {OP_TILE_MOVE, .tile_move = {.dst = ROW(512, 16),
           .src = {.type = F32, .rows = 1, .columns = 8, .space = x}}})
BOUNDARY(TILE_SHAPE, a_side_of_a_product_is_at_most_4095, A5, 4095, 4096,
         {OP_TILE_MATMUL, .tile_matmul = {
           .acc = {.type = F32, .rows = 1, .columns = 1, .space = ASCREF_L0C},
           .left = {.type = F16, .rows = 1, .columns = x, .space = ASCREF_L0A},
           .right = {.type = F16, .rows = 4096, .columns = 1, .space = ASCREF_L0B}}})
BOUNDARY(MISSING_SYNC, tiles_are_ordered_by_id_and_not_by_address, A5, 1, 2,
         {OP_TILE_LOAD, F32,
           .tile_copy = {.tile = {.type = F32, .address = 0, .rows = 1, .columns = 8,
           .mutexes = 1}, .tensor = GM(0), .shape = {1, 8}}},
         {OP_TILE_STORE, F32,
           .tile_copy = {.tile = {.type = F32, .address = 0, .rows = 1, .columns = 8,
           .mutexes = x}, .tensor = GM(64), .shape = {1, 8}}})

#define BLOCK(at, height, width, ...) {.type = F32, .address = at, .rows = height, .columns = width, __VA_ARGS__}
#define TYPED(at, of) {.type = of, .address = at, .rows = 1, .columns = 8}
#define COMPUTE(name, ...) {OP_TILE_COMPUTE, .tile_compute = {.opcode = ASCREF_VECTOR_##name, __VA_ARGS__}}
#define LOAD(id) {OP_TILE_LOAD, F32, .tile_copy = {.tile = BLOCK(0, 1, 8, .mutexes = id), .tensor = GM(0), .shape = {1, 8}}}

BOUNDARY(TILE_SHAPE, a_slice_has_a_valid_element, A5, 3, 4,
         {OP_TILE_SLICE, .tile_slice = {.tile = BLOCK(0, 2, 8, .valid_columns = 4), .first = {0, x}, .stop = {2, 8}}})
BOUNDARY(BUFFER_OVERRUN, a_slice_ends_with_its_tile, A5, 8, 9,
         COMPUTE(FILL, .dst = BLOCK(0, 2, 16, .origin = 8, .valid_columns = x)))
BOUNDARY(MISALIGNED, an_operation_needs_a_slice_on_32_bytes, A5, 8, 4,
         COMPUTE(FILL, .dst = BLOCK(0, 1, 16, .origin = x, .valid_columns = 8)))
BOUNDARY(BUFFER_OVERRUN, an_element_lies_in_its_tile, A5, 12, 13,
         {OP_TILE_GET, .tile_element = {.tile = BLOCK(0, 2, 8, .origin = 3), .offset = x}})
BOUNDARY(MISSING_SYNC, an_element_is_ordered_by_the_ids_of_its_tile, A5, 1, 2,
         LOAD(1), {OP_TILE_SET, .tile_element = {.tile = BLOCK(0, 1, 8, .mutexes = x)}})
BOUNDARY(MISSING_SYNC, arithmetic_is_ordered_by_the_ids_of_any_tile, A5, 1, 2,
         LOAD(1), COMPUTE(EXP, .dst = BLOCK(64, 1, 8, .mutexes = x), .src0 = ROW(0, 8)))
BOUNDARY(TILE_SHAPE, exp_takes_no_bfloat16, A5, F16, ASCREF_BF16,
         COMPUTE(EXP, .dst = TYPED(0, x), .src0 = TYPED(0, x)))
BOUNDARY(TILE_SHAPE, the_sources_have_one_type, A5, F32, U32,
         COMPUTE(ADD, .dst = ROW(0, 8), .src0 = ROW(0, 8), .src1 = TYPED(64, x)))
BOUNDARY(TILE_SHAPE, not_every_cast_exists, A5, F16, ASCREF_I8,
         COMPUTE(CAST, .dst = TYPED(64, x), .src0 = ROW(0, 8)))
BOUNDARY(TOLERATED_LIMIT, only_a_cast_to_half_rounds_to_odd, A5, F16, ASCREF_BF16,
         COMPUTE(CAST, .dst = TYPED(64, x), .src0 = ROW(0, 8), .rounding = ASCREF_ROUND_ODD))
BOUNDARY(TILE_SHAPE, a_source_is_as_large_as_the_output, A5, 8, 7,
         COMPUTE(ABS, .dst = ROW(64, 8), .src0 = ROW(0, x)))
BOUNDARY(TOLERATED_LIMIT, a_source_is_valid_where_the_output_is, A5, 8, 7,
         COMPUTE(ABS, .dst = ROW(64, 8), .src0 = BLOCK(0, 1, 8, .valid_columns = x)))
BOUNDARY(OPERAND_OVERLAP, an_output_is_its_source_or_apart_from_it, A5, 0, 32,
         COMPUTE(ABS, .dst = ROW(x, 16), .src0 = ROW(0, 16)))
BOUNDARY(OPERAND_OVERLAP, a_cast_in_place_does_not_widen, A5, ASCREF_I16, F32,
         COMPUTE(CAST, .dst = TYPED(0, x), .src0 = TYPED(0, F16)))
BOUNDARY(TILE_SHAPE, a_value_for_each_row_is_one_column, A5, 1, 8,
         COMPUTE(SUB, .form = ASCREF_TILE_EXPAND_ROWS, .dst = ROW(0, 8), .src0 = ROW(0, 8), .src1 = ROW(64, x)))
BOUNDARY(TILE_SHAPE, a_column_major_tile_has_one_column, A5, 1, 2,
         COMPUTE(FILL, .dst = BLOCK(0, 8, x, .layout = ASCREF_LAYOUT_DN)))
BOUNDARY(TILE_SHAPE, a_reduction_has_room_for_each_row, A5, 2, 1,
         COMPUTE(MAX, .form = ASCREF_TILE_REDUCE_ROWS, .dst = BLOCK(64, x, 1, .origin = 0),
                 .src0 = BLOCK(0, 2, 8, .origin = 0), .src1 = ROW(128, 8)))
BOUNDARY(TILE_SHAPE, fill_index_takes_integers, A5, U32, F32, COMPUTE(ARANGE, .dst = TYPED(0, x)))
BOUNDARY(BAD_ARGUMENT, gathermask_has_seven_patterns, A5, 7, 8,
         COMPUTE(GATHER_MASK, .dst = ROW(64, 8), .src0 = ROW(0, 8), .scalar = x))
BOUNDARY(BUFFER_OVERRUN, gathermask_keeps_the_last_odd_element, A5, 17, 18,
         COMPUTE(GATHER_MASK, .dst = ROW(128, 8), .src0 = ROW(0, x), .scalar = 2))
BOUNDARY(TOLERATED_LIMIT, gathermask_packs_its_rows, A5, 8, 16,
         COMPUTE(GATHER_MASK, .dst = BLOCK(128, 2, x, .valid_columns = 8),
                 .src0 = BLOCK(0, 2, 16, .origin = 0), .scalar = 1))
BOUNDARY(UNSUPPORTED, a_move_makes_no_fractals, A5, ASCREF_LAYOUT_ND, ASCREF_LAYOUT_NZ,
         {OP_TILE_MOVE, .tile_move = {.dst = BLOCK(64, 1, 8, .layout = x), .src = ROW(0, 8)}})
BOUNDARY(UNSUPPORTED, a_mat_tile_is_not_filled, A5, ASCREF_UB, ASCREF_L1,
         COMPUTE(FILL, .dst = BLOCK(0, 1, 8, .space = x)))
BOUNDARY(TILE_SHAPE, a_mat_tile_is_not_printed, A5, ASCREF_UB, ASCREF_L1,
         {OP_TILE_DUMP, .tile_dump = {.tile = BLOCK(0, 1, 8, .space = x), .has_tile = 1}})
BOUNDARY(TMP_SIZE, a_workspace_holds_the_whole_acc_tile, A5, 64, 63,
         {OP_TILE_DUMP, F32, .tile_dump = {.tile = BLOCK(0, 2, 8, .space = ASCREF_L0C, .valid_rows = 1),
           .tensor = GM(GM_BYTES - x), .has_tile = 1, .has_tensor = 1}})
BOUNDARY(BUFFER_OVERRUN, a_window_stays_in_its_tensor, A5, 2, 3,
         {OP_TILE_DUMP, F32, .tile_dump = {.tensor = GM(0), .has_tensor = 1, .has_window = 1,
           .shape = {2, 4}, .offsets = {0, x}, .sizes = {1, 2}}})
/* clang-format on */
