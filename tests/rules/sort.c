/* The calls on records. */
#include "boundary.h"

/* clang-format off */
#define SORT(to, from, with, times) \
  {OP_BITSORT, F32, .bitsort = {.dst = to, .scores = from, .indices = with, .repeat = times}}
#define MERGE2(to, second, length, suspends) \
  {OP_MRGSORT4, F32, .merge = {.dst = to, .queues = {0, second}, .lengths = {32, length}, \
                               .valid_bit = 3, .repeat = 1, .suspend = suspends}}

BOUNDARY(BAD_ARGUMENT, scores_are_float_or_half, A5, F16, ASCREF_BF16,
         {OP_BITSORT, x, .bitsort = {.dst = 0, .scores = 256, .indices = 512, .repeat = 1}})
BOUNDARY(NULL_OPERAND, ub_offset_0_is_not_null, A5, 0, NIL, SORT(x, 256, 512, 1))
BOUNDARY(NULL_OPERAND, only_an_enabled_queue_needs_an_address, A5, 3, 7,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 256, NIL, NIL},
           .lengths = {32, 32, 32, 9999}, .valid_bit = x, .repeat = 1}})
BOUNDARY(NOT_IN_UB, nothing_lies_before_ub, A5, 0, -32, SORT(1024, x, 512, 1))
BOUNDARY(NOT_IN_UB, a_sort_cannot_read_global_memory, A5, 0, GM(0), SORT(1024, 256, x, 1))
BOUNDARY(UB_OVERFLOW, dst_may_end_where_ub_ends, A5, UB_END - 256, UB_END - 224, SORT(x, 0, 128, 1))
BOUNDARY(UB_OVERFLOW, a2_has_less_ub, A2, 196608 - 128, 196608 - 96, SORT(0, x, 256, 1))
BOUNDARY(BUFFER_OVERRUN, dst_takes_8_bytes_a_record, A5, 256, 255,
         BUFFER(0, x), SORT(0, 256, 512, 1))
BOUNDARY(BUFFER_OVERRUN, half_scores_take_2_bytes, A5, 64, 63,
         BUFFER(256, x),
         {OP_BITSORT, F16, .bitsort = {.dst = 0, .scores = 256, .indices = 512, .repeat = 1}})
BOUNDARY(BUFFER_OVERRUN, a_queue_stays_in_its_buffer, A5, 32, 33,
         BUFFER(256, 256), MERGE2(1024, 256, x, 0))
BOUNDARY(USE_AFTER_FREE, a_released_buffer_is_gone, A5, 1, 2,
         BUFFER(4096, 32), BUFFER(0, 256), {OP_FREE, .release = {.buffer = x}},
         SORT(0, 256, 512, 1))
BOUNDARY(MISALIGNED, dst_is_on_32_bytes, A5, 1056, 1040, SORT(x, 0, 128, 1))
BOUNDARY(MISALIGNED, scores_are_on_32_bytes, A5, 32, 4, SORT(1024, x, 256, 1))
BOUNDARY(MISALIGNED, indices_are_on_32_bytes, A5, 288, 287, SORT(1024, 0, x, 1))
BOUNDARY(MISALIGNED, a_queue_is_on_8_bytes_in_ascendc, A5, 264, 260,
         {OP_MRGSORT4, F32, .dialect = CPP, .merge = {.dst = 1024, .queues = {0, x},
           .lengths = {32, 32, 0, 0}, .valid_bit = 3, .repeat = 1}})
BOUNDARY(MERGE_SOURCE_ALIGN, a_queue_is_on_32_bytes_in_c, A5, 288, 264, MERGE2(1024, x, 32, 0))
BOUNDARY(OPERAND_OVERLAP, dst_may_touch_the_scores, A5, 256, 224, SORT(0, x, 512, 1))
BOUNDARY(OPERAND_OVERLAP, sources_may_share_but_dst_may_not, A5, 512, 0, SORT(0, 512, x, 1))
BOUNDARY(OPERAND_OVERLAP, dst_may_follow_a_queue, A5, 32, 33, MERGE2(512, 256, x, 0))
BOUNDARY(REPEAT_RANGE, repeat_goes_up_to_255, A5, 255, 256, SORT(65536, 0, 32768, x))
BOUNDARY(REPEAT_RANGE, repeat_is_not_negative, A2, 0, -1, SORT(1024, 0, 128, x))
BOUNDARY(REPEAT_RANGE, a_merge_repeats_up_to_255_times, A5, 255, 257,
         {OP_MRGSORT4, F32, .merge = {.dst = 65536, .queues = {0, 32, 64, 96},
           .lengths = {4, 4, 4, 4}, .valid_bit = 15, .repeat = x}})
BOUNDARY(REPEAT_ZERO, a_950_does_not_promise_repeat_0, A5, 1, 0, SORT(1024, 0, 128, x))
BOUNDARY(REPEAT_ZERO, nor_for_sort32, A5, 1, 0,
         {OP_BITSORT, F32, CPP, .bitsort = {.dst = 1024, .scores = 0, .indices = 128, .repeat = x}})
BOUNDARY(TOLERATED_LIMIT, a_concat_that_does_nothing_has_a_range_too, A2, 255, 256,
         {OP_CONCAT, F32, .concat = {.tmp = 0, .src = 1024, .repeat = x}})
BOUNDARY(BUFFER_OVERRUN, half_records_give_twice_the_indices_on_a2, x, A5, A2,
         BUFFER(0, 255),
         {OP_EXTRACT, F16, .extract = {.scores = 256, .indices = 0, .sorted = 512, .repeat = 1}})
BOUNDARY(TOLERATED_LIMIT, and_twice_the_records_are_read, KIRIN, 512, 511,
         BUFFER(512, x),
         {OP_EXTRACT, F16, .extract = {.scores = 256, .indices = 0, .sorted = 512, .repeat = 1}})
BOUNDARY(COUNTS_UNAVAILABLE, a_full_sort_replaces_the_counts, A5, 1, 2,
         MERGE2(1024, 256, 32, 1),
         {OP_SORT, F32, .sort = {.dst = 2048, .src = 0, .indices = 256, .tmp = 4096, .repeat = x, .full = 1}},
         {OP_COUNTS, .dialect = CPP})
BOUNDARY(REPEAT_ZERO, a2_does, x, A2, A5,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {32, 32, 0, 0},
           .valid_bit = 3, .repeat = 0}})
BOUNDARY(REPEAT_SHAPE, repeats_need_four_queues, A5, 15, 7,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 32, 64, 96},
           .lengths = {4, 4, 4, 4}, .valid_bit = x, .repeat = 2}})
BOUNDARY(REPEAT_SHAPE, repeats_need_equal_lengths, A5, 4, 3,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 32, 64, 96},
           .lengths = {4, 4, 4, x}, .valid_bit = 15, .repeat = 2}})
BOUNDARY(REPEAT_SHAPE, repeats_need_adjacent_queues, A5, 96, 128,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 32, 64, x},
           .lengths = {4, 4, 4, 4}, .valid_bit = 15, .repeat = 2}})
BOUNDARY(REPEAT_SHAPE, repeats_cannot_suspend, A5, 1, 2,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 32, 64, 96},
           .lengths = {4, 4, 4, 4}, .valid_bit = 15, .repeat = x, .suspend = 1}})
BOUNDARY(VALID_BIT, valid_bit_is_a_mask, A5, 3, 2,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {32, 32, 0, 0},
           .valid_bit = x, .repeat = 1}})
BOUNDARY(VALID_BIT, valid_bit_is_not_narrowed, A5, 3, 259,
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {32, 32, 0, 0},
           .valid_bit = x, .repeat = 1}})
BOUNDARY(QUEUE_LENGTH, a_queue_holds_up_to_4095, A5, 4095, 4096, MERGE2(65536, 256, x, 0))
BOUNDARY(QUEUE_LENGTH, a_length_is_not_narrowed, A5, 32, 65536 + 32, MERGE2(65536, 256, x, 0))
BOUNDARY(QUEUE_EMPTY, a_queue_holds_at_least_1, A5, 1, 0, MERGE2(1024, 256, x, 0))
BOUNDARY(QUEUE_UNSORTED, the_least_denormal_is_a_rise, A5, 0x80000001, 1,
         STORE(504, x), MERGE2(1024, 256, 32, 0))
BOUNDARY(QUEUE_UNSORTED, the_zeros_tie, A5, 0x80000000, 0x80000001,
         STORE(256, x), MERGE2(1024, 256, 32, 0))
BOUNDARY(QUEUE_UNSORTED, every_repeat_is_judged, A5, 256, 248,
         STORE(x, 0x3F800000),
         {OP_MRGSORT4, F32, .merge = {.dst = 1024, .queues = {0, 32, 64, 96},
           .lengths = {4, 4, 4, 4}, .valid_bit = 15, .repeat = 2}})
BOUNDARY(SUSPEND_ROOM, a_suspended_merge_may_give_all_but_one, A5, 504, 496,
         BUFFER(1024, x), MERGE2(1024, 256, 32, 1))
BOUNDARY_WITH("auto_sync=off", MISSING_SYNC, a_merge_that_gives_its_counts_waits_for_itself, A5, OP_MERGE, OP_MRGSORT4,
              {(step_op)x, F32, .dialect = CPP, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {32, 32, 0, 0},
                .valid_bit = 3, .repeat = 1, .suspend = 1}}, {OP_COUNTS, .dialect = CPP})
BOUNDARY(COUNTS_UNAVAILABLE, counts_follow_a_suspended_merge, A5, 1, 0,
         MERGE2(1024, 256, 32, x), BARRIER(ASCREF_PIPE_ALL), {OP_COUNTS})
BOUNDARY(UNWRITTEN_KEY, the_last_score_must_be_written, A5, 128, 124,
         STORE(x, 0x7FAD7FAD), SORT(1024, 0, 128, 1))
BOUNDARY(UNWRITTEN_KEY, a_merge_sees_an_unwritten_score, A5, 260, 256,
         STORE(x, 0x7FAD7FAD), MERGE2(1024, 256, 32, 0))
BOUNDARY(NAN_KEY, infinity_is_no_nan, A5, 0x7F800000, 0x7F800001,
         WARN(NAN_KEY), STORE(64, x), SORT(1024, 0, 128, 1))
BOUNDARY(TIE_ORDER, indices_of_a_tie_must_not_fall, A5, 252, 248,
         WARN(TIE_ORDER), STORE(x, 1), SORT(1024, 0, 128, 1))
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_sorts_only_half, KIRIN, F16, F32,
         {OP_BITSORT, x, .dialect = CPP, .bitsort = {.dst = 0, .scores = 256, .indices = 512,
           .repeat = 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_has_no_c_api, x, A2, KIRIN,
         {OP_BITSORT, F16, .bitsort = {.dst = 0, .scores = 256, .indices = 512, .repeat = 1}})
BOUNDARY(TMP_SIZE, a_full_sort_needs_all_records_in_tmp, A5, 512, 511,
         BUFFER(2048, x),
         {OP_SORT, F32, .sort = {.dst = 1024, .src = 0, .indices = 256, .tmp = 2048, .repeat = 2,
           .full = 1}})
BOUNDARY(NULL_OPERAND, only_a_full_sort_uses_tmp, A5, 0, 1,
         {OP_SORT, F32, .sort = {.dst = 1024, .src = 0, .indices = 256, .tmp = NIL, .repeat = 2,
           .full = x}})
BOUNDARY(OPERAND_OVERLAP, tmp_may_lie_on_the_inputs_but_not_on_dst, A5, 0, 1024,
         {OP_SORT, F32, .sort = {.dst = 1024, .src = 0, .indices = 256, .tmp = x, .repeat = 2,
           .full = 1}})
BOUNDARY(OPERAND_OVERLAP, only_a_950_extracts_in_place, x, A5, A2,
         {OP_EXTRACT, F32, .extract = {.scores = 0, .indices = 512, .sorted = 0, .repeat = 1}})
BOUNDARY(REPEAT_RANGE, the_long_mrgsort_needs_a_repeat, A5, 1, 0,
         {OP_MERGE, F32, .merge = {.dst = 1024, .queues = {0, 256}, .lengths = {32, 32, 0, 0},
           .valid_bit = 3, .repeat = x}})
BOUNDARY(REPEAT_RANGE, concat_takes_255_repeats_of_proposals, P310, 255, 256,
         {OP_CONCAT, F16, .concat = {.tmp = 8192, .src = 0, .repeat = x}})
BOUNDARY(TMP_SIZE, concat_makes_proposals_in_tmp, P310, 256, 255,
         BUFFER(1024, x), {OP_CONCAT, F16, .concat = {.tmp = 1024, .src = 0, .repeat = 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, proposals_are_for_the_310p, x, P310, A5,
         {OP_RP_SORT16, F32, .proposals = {.dst = 512, .src = 0, .repeat = 1}})
BOUNDARY(BAD_ARGUMENT, a_proposal_has_6_fields, P310, 5, 6,
         {OP_RP_CONCAT, F32, .proposals = {.dst = 512, .src = 0, .repeat = 1, .field = x}})
BOUNDARY(OPERAND_OVERLAP, proposals_sort_in_place_or_apart, P310, 0, 32,
         {OP_RP_SORT16, F32, .proposals = {.dst = x, .src = 0, .repeat = 1}})
BOUNDARY(OPERAND_OVERLAP, half_proposals_with_an_index_sort_apart, P310, F32, F16,
         {OP_SORT, x, .sort = {.dst = 0, .src = 0, .indices = 1024, .repeat = 1}})
BOUNDARY(MISALIGNED, proposal_queues_are_on_a_record, P310, F16, F32,
         {OP_RP_MERGE, x, .merge = {.dst = 2048, .queues = {0, 528}, .lengths = {4, 4, 0, 0},
           .valid_bit = 3, .repeat = 1}})
/* clang-format on */
