/* Tiles and their groups. */
#include "boundary.h"

enum { DEPTH = ASCREF_GROUP_DEPTH, LIST = ASCREF_GROUP_ADDRESS_LIST };

/* clang-format off */
#define ROW(address, columns) {F32, address, 1, columns}
#define GROUP(...) {OP_TILE_GROUP, 0, {0}, {__VA_ARGS__}, .t = {ROW(0, 8)}}
#define MERGE(dst, tmp, second, exhausted) {OP_TILE_MRGSORT2, 0, {0}, {2, exhausted}, .t = {dst, tmp, ROW(0, 64), second}}
#define SORT32(dst, columns, has_tmp) \
  {OP_TILE_SORT32, 0, {0}, {has_tmp}, .t = {ROW(1024, dst), ROW(0, columns), {U32, 512, 1, 64}, ROW(2048, 32)}}

BOUNDARY(UNSUPPORTED_ON_CHIP, tiles_are_for_the_950, x, A5, A2, GROUP(DEPTH, 1))
BOUNDARY(TILE_GROUP, a_group_has_a_tile, A5, 1, 0, GROUP(DEPTH, x))
BOUNDARY(TILE_GROUP, depth_and_mutex_ids_agree, A5, 2, 3, GROUP(DEPTH, x, 0, 0, 2, 1, 0, 1))
BOUNDARY(TILE_GROUP, each_tile_has_an_address, A5, 2, 1, GROUP(DEPTH | LIST, 2, x, 64))
BOUNDARY(TILE_GROUP, a_mutex_id_is_at_most_31, A5, 31, 32, GROUP(0, 0, 0, 0, 1, 1, x))
BOUNDARY(TILE_GROUP, a_tile_lists_an_id_once, A5, 1, 0, GROUP(0, 0, 0, 0, 1, 2, 0, x))
BOUNDARY(TILE_GROUP, a_subscript_does_not_wrap, A5, 1, 2, GROUP(DEPTH, 2, 0, 0, 0, 0, 0, 0, x))
BOUNDARY(UB_OVERFLOW, the_last_tile_fits_ub, A5, UB_END / 32, UB_END / 32 + 1, GROUP(DEPTH, x))
BOUNDARY(MISALIGNED, a_left_tile_is_on_512_bytes, A5, 512, 256, {OP_TILE_GROUP, 0, {0}, {DEPTH, 1}, .t = {{F16, x, 16, 16, .space = ASCREF_L0A}}})
BOUNDARY(BUFFER_OVERRUN, a_block_stays_in_its_tensor, A5, 8, 9, {OP_TILE_LOAD, F32, {GM(0)}, {2, 16, 0, x}, .t = {ROW(0, 8)}})
BOUNDARY(TILE_SHAPE, a_valid_shape_fits_the_tile, A5, 8, 9, {OP_TILE_LOAD, F32, {GM(0)}, {1, 16}, .t = {{F32, 0, 1, 8, 1, x}}})
BOUNDARY(TILE_SHAPE, a_merge_takes_one_row, A5, 1, 2, {OP_TILE_MRGSORT, 0, {0}, {2}, .t = {ROW(512, 8), {F32, 0, x, 8}}})
BOUNDARY(TILE_SHAPE, mrgsort_leaves_nothing_over, A5, 16, 18, {OP_TILE_MRGSORT, 0, {0}, {2}, .t = {ROW(512, 32), ROW(0, x)}})
BOUNDARY(TILE_SHAPE, a_source_holds_whole_records, A5, 62, 63, MERGE(ROW(512, 64), ROW(1024, 128), ROW(256, x), 0))
BOUNDARY(TILE_SHAPE, dst_is_no_longer_than_the_sources, A5, 128, 130, MERGE(ROW(2048, x), ROW(1024, 128), ROW(256, 64), 0))
BOUNDARY(TMP_SIZE, tmp_holds_all_sources, A5, 128, 127, MERGE(ROW(512, 8), ROW(1024, x), ROW(256, 64), 0))
BOUNDARY(QUEUE_LENGTH, a_source_has_up_to_8190_columns, A5, 8190, 8192, MERGE(ROW(512, 8), ROW(65536, 9000), ROW(1024, x), 0))
BOUNDARY(OPERAND_OVERLAP, not_even_two_sources_overlap, A5, 256, 224, MERGE(ROW(512, 8), ROW(1024, 128), ROW(x, 64), 0))
BOUNDARY(UNWRITTEN_OUTPUT, an_exhausted_merge_stops_early, A5, 64, 66, MERGE(ROW(512, x), ROW(1024, 128), ROW(256, 64), 1))
BOUNDARY(TIE_ORDER, mrgsort2_warns_of_ties_by_itself, A5, 508, 4, STORE(x, 1), MERGE(ROW(512, 128), ROW(1024, 128), ROW(256, 64), 0))
BOUNDARY(TMP_SIZE, a_partial_group_needs_tmp, A5, 32, 33, SORT32(128, x, 0))
BOUNDARY(TAIL_ROOM, a_device_writes_the_whole_last_group, A5, 128, 127, SORT32(x, 33, 1))
BOUNDARY(MISSING_SYNC, tiles_are_ordered_by_id_and_not_by_address, A5, 1, 2,
         {OP_TILE_LOAD, F32, {GM(0)}, {1, 8}, .t = {{F32, 0, 1, 8, .mutexes = 1}}},
         {OP_TILE_STORE, F32, {GM(64)}, {1, 8}, .t = {{F32, 0, 1, 8, .mutexes = x}}})
/* clang-format on */
