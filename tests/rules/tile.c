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
/* clang-format on */
