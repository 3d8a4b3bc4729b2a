/* The sorts of plain values. */
#include "boundary.h"

enum { BY_MERGE = ASCREF_SORT_MERGE | ASCREF_SORT_DESCEND };

/* clang-format off */
#define VALUES(...) \
  {OP_SORT_VALUES, F32, .values = {.dst = 0, .src = 65536, .dst_indices = NIL, .src_indices = NIL, \
                                   .tmp = 131072, .index_type = U32, __VA_ARGS__}}
#define TOPK(type, ...) \
  {OP_TOPK, type, .topk = {.dst = 0, .dst_indices = 8192, .src = 16384, .src_indices = NIL, \
                           .finish = NIL, .tmp = 65536, __VA_ARGS__}}

BOUNDARY(UNSUPPORTED_ON_CHIP, a_sort_config_is_for_the_950, x, A5, A2, VALUES(.count = 32))
BOUNDARY(BAD_ARGUMENT, a_radix_sort_needs_an_element, A5, 1, 0, VALUES(.count = x))
BOUNDARY(BAD_ARGUMENT, a_merge_sort_takes_whole_groups, A5, 64, 48,
         VALUES(.count = x, .flags = BY_MERGE))
BOUNDARY(BAD_ARGUMENT, a_merge_sort_takes_8160, A5, 8160, 8192,
         VALUES(.count = x, .flags = BY_MERGE))
BOUNDARY(BUFFER_OVERRUN, a_merge_sort_needs_8_bytes_of_dst, A5, 256, 255,
         BUFFER(0, x), VALUES(.count = 32, .flags = BY_MERGE))
BOUNDARY(TMP_SIZE, a_radix_sort_states_its_scratch, A5, 512 + 11 * 64, 512 + 11 * 64 - 1,
         BUFFER(131072, x), VALUES(.count = 33))
BOUNDARY(TMP_SIZE, the_free_ub_must_hold_the_scratch, A5, UB_END - 256, UB_END - 224,
         {OP_POOL_OPEN}, {OP_POOL_BUFFER, .pool_buffer = {.size = x, .position = ASCREF_VECCALC}},
         VALUES(.count = 32, .flags = BY_MERGE | ASCREF_SORT_FREE_UB))
BOUNDARY(COUNT_OVER_SIZE, the_count_is_within_get_size, A5, 32, 31,
         VALUES(.count = 32, .src_size = x))
BOUNDARY(BAD_ARGUMENT, k_is_at_most_n, A5, 20, 21,
         TOPK(F32, .k = x, .rows = 1, .inner = 32, .n = 20))
BOUNDARY(BAD_ARGUMENT, n_is_at_most_inner, A5, 32, 33,
         TOPK(F32, .k = 1, .rows = 1, .inner = 32, .n = x))
BOUNDARY(BAD_ARGUMENT, inner_is_at_most_4096, A5, 4096, 4128,
         TOPK(F32, .k = 1, .rows = 1, .inner = x, .n = 20))
BOUNDARY(TOLERATED_LIMIT, a2_gets_away_with_more, A2, 4096, 4128,
         TOPK(F32, .k = 1, .rows = 1, .inner = x, .n = 20))
BOUNDARY(BAD_ARGUMENT, for_as_long_as_one_sort_takes_the_row, A2, 8160, 8192,
         {OP_SEVERITY, .severity = {ASCREF_RULE_TOLERATED_LIMIT, ASCREF_SEVERITY_OFF}},
         {OP_TOPK, F16, .topk = {.dst = 0, .dst_indices = 32, .src = 64, .src_indices = NIL, .finish = NIL,
                                 .tmp = 16448, .k = 1, .rows = 1, .inner = x, .n = 20}})
BOUNDARY(BAD_ARGUMENT, small_topk_takes_255_rows, A5, 255, 256,
         TOPK(F32, .k = 1, .flags = ASCREF_TOPK_NSMALL, .rows = x, .inner = 32, .n = 20))
BOUNDARY(BAD_ARGUMENT, small_topk_takes_127_rows_on_a_310p, P310, 127, 128,
         TOPK(F16, .k = 1, .flags = ASCREF_TOPK_NSMALL, .rows = x, .inner = 32, .n = 20))
BOUNDARY(BAD_ARGUMENT, half_indices_end_at_2048_on_a_310p, P310, 2048, 2080,
         {OP_TOPK, F16, .topk = {.dst = 0, .dst_indices = 32, .src = 64, .src_indices = NIL, .finish = NIL,
                                 .tmp = 16448, .k = 1, .rows = 1, .inner = x, .n = 20}})
BOUNDARY(TMP_SIZE, topk_states_its_scratch, A2, 1280, 1279,
         BUFFER(65536, x), TOPK(F32, .k = 1, .rows = 2, .inner = 64, .n = 20))
BOUNDARY(TOLERATED_LIMIT, small_topk_ignores_finished_rows, A2, 0, ASCREF_TOPK_FINISH,
         TOPK(F32, .k = 1, .flags = ASCREF_TOPK_NSMALL | x, .rows = 1, .inner = 32, .n = 20))
BOUNDARY_WITH("auto_sync=off", MISSING_SYNC, it_is_pipe_s_that_reads_the_finish_flags, A5, S, V,
              COPY_IN(1024, 32), {OP_NOTIFY, .flag = {.from = MTE2, .to = x}}, {OP_WAIT, .flag = {.from = MTE2, .to = x}},
              {OP_TOPK, F32, .topk = {.dst = 0, .dst_indices = 32, .src = 64, .src_indices = NIL, .finish = 1024,
                .tmp = 4096, .k = 1, .flags = ASCREF_TOPK_FINISH, .rows = 1, .inner = 32, .n = 32}})
BOUNDARY(MISSING_SYNC, a_950_negates_the_source_of_topk_in_place, x, A2, A5,
         {OP_COPY, .copy = {.dst = GM(0), .src = 16384, .direction = OUT, .size = 32}},
         TOPK(F32, .k = 1, .flags = ASCREF_TOPK_SMALLEST, .rows = 1, .inner = 32, .n = 20))
BOUNDARY(BAD_ARGUMENT, a_radix_sort_takes_no_packed_type, A5, ASCREF_U8, ASCREF_I4,
         {OP_SORT_VALUES, x, .values = {.dst = 0, .src = 64, .tmp = 128, .count = 1}})
BOUNDARY(BAD_ARGUMENT, a_golden_sort_takes_float_on_any_chip, KIRIN, F32, ASCREF_BF16,
         {OP_GOLDEN, x, .golden = {.dst = 0, .dst_indices = 4, .scores = 8, .indices = NIL, .count = 3,
           .k = 1}})
/* clang-format on */
