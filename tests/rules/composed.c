/* The sorts of Ascend C++. */
#include "boundary.h"

enum { BY_MERGE = ASCREF_SORT_MERGE | ASCREF_SORT_DESCEND };

/* clang-format off */
#define VALUES(count, flags, size) {OP_SORT_VALUES, F32, {0, 65536, NIL, NIL, 131072}, {count, flags, U32, size}}
#define TOPK(type, k, flags, rows, inner, n) {OP_TOPK, type, {0, 8192, 16384, NIL, NIL, 65536}, {k, flags, rows, inner, n}}

BOUNDARY(TMP_SIZE, a_full_sort_needs_all_records_in_tmp, A5, 512, 511, BUFFER(2048, x), {OP_SORT, F32, {1024, 0, 256, 2048}, {2, 1}})
BOUNDARY(NULL_OPERAND, only_a_full_sort_uses_tmp, A5, 0, 1, {OP_SORT, F32, {1024, 0, 256, NIL}, {2, x}})
BOUNDARY(OPERAND_OVERLAP, tmp_may_lie_on_the_inputs_but_not_on_dst, A5, 0, 1024, {OP_SORT, F32, {1024, 0, 256, x}, {2, 1}})
BOUNDARY(OPERAND_OVERLAP, only_a_950_extracts_in_place, x, A5, A2, {OP_EXTRACT, F32, {0, 512, 0}, {1}})
BOUNDARY(REPEAT_RANGE, the_long_mrgsort_needs_a_repeat, A5, 1, 0, {OP_MERGE, F32, {1024, 0, 256}, {32, 32, 0, 0, 3, x}})
BOUNDARY(REPEAT_RANGE, concat_takes_any_repeat_on_pair_chips, x, A2, P310, {OP_CONCAT, F16, {1024, 0}, {256}})
BOUNDARY(TMP_SIZE, concat_makes_proposals_in_tmp, P310, 256, 255, BUFFER(1024, x), {OP_CONCAT, F16, {1024, 0}, {1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, proposals_are_for_the_310p, x, P310, A5, {OP_RP_SORT16, F32, {512, 0}, {1}})
BOUNDARY(BAD_ARGUMENT, a_proposal_has_6_fields, P310, 5, 6, {OP_RP_CONCAT, F32, {512, 0}, {1, x}})
BOUNDARY(OPERAND_OVERLAP, proposals_sort_in_place_or_apart, P310, 0, 32, {OP_RP_SORT16, F32, {x, 0}, {1}})
BOUNDARY(OPERAND_OVERLAP, half_proposals_with_an_index_sort_apart, P310, F32, F16, {OP_SORT, x, {0, 0, 1024}, {1}})
BOUNDARY(MISALIGNED, proposal_queues_are_on_a_record, P310, F16, F32, {OP_RP_MERGE, x, {2048, 0, 528}, {4, 4, 0, 0, 3, 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_sort_config_is_for_the_950, x, A5, A2, VALUES(32, 0, 0))
BOUNDARY(BAD_ARGUMENT, a_radix_sort_needs_an_element, A5, 1, 0, VALUES(x, 0, 0))
BOUNDARY(BAD_ARGUMENT, a_merge_sort_takes_whole_groups, A5, 64, 48, VALUES(x, BY_MERGE, 0))
BOUNDARY(BAD_ARGUMENT, a_merge_sort_takes_8160, A5, 8160, 8192, VALUES(x, BY_MERGE, 0))
BOUNDARY(BUFFER_OVERRUN, a_merge_sort_needs_8_bytes_of_dst, A5, 256, 255, BUFFER(0, x), VALUES(32, BY_MERGE, 0))
BOUNDARY(TMP_SIZE, a_radix_sort_states_its_scratch, A5, 512 + 11 * 64, 512 + 11 * 64 - 1, BUFFER(131072, x), VALUES(33, 0, 0))
BOUNDARY(TMP_SIZE, the_free_ub_must_hold_the_scratch, A5, UB_END - 256, UB_END - 224,
         {OP_POOL_OPEN}, DO(POOL_BUFFER, x, ASCREF_VECCALC), VALUES(32, BY_MERGE | ASCREF_SORT_FREE_UB, 0))
BOUNDARY(COUNT_OVER_SIZE, the_count_is_within_get_size, A5, 32, 31, VALUES(32, 0, x))
BOUNDARY(BAD_ARGUMENT, k_is_at_most_n, A5, 20, 21, TOPK(F32, x, 0, 1, 32, 20))
BOUNDARY(BAD_ARGUMENT, n_is_at_most_inner, A5, 32, 33, TOPK(F32, 1, 0, 1, 32, x))
BOUNDARY(BAD_ARGUMENT, inner_is_at_most_4096, A5, 4096, 4128, TOPK(F32, 1, 0, 1, x, 20))
BOUNDARY(BAD_ARGUMENT, small_topk_takes_255_rows, A5, 255, 256, TOPK(F32, 1, ASCREF_TOPK_NSMALL, x, 32, 20))
BOUNDARY(BAD_ARGUMENT, small_topk_takes_127_rows_on_a_310p, P310, 127, 128, TOPK(F16, 1, ASCREF_TOPK_NSMALL, x, 32, 20))
BOUNDARY(BAD_ARGUMENT, half_indices_end_at_2048_on_a_310p, P310, 2048, 2080, TOPK(F16, 1, 0, 1, x, 20))
BOUNDARY(TMP_SIZE, topk_states_its_scratch, A2, 1280, 1279, BUFFER(65536, x), TOPK(F32, 1, 0, 2, 64, 20))
/* clang-format on */
