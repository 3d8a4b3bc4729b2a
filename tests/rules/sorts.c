/* asc_bitsort and asc_mrgsort4. */
#include "boundary.h"

/* clang-format off */
#define SORT(dst, scores, indices, repeat) {OP_BITSORT, F32, {dst, scores, indices}, {repeat}}
#define MERGE2(dst, second, length, suspend) {OP_MRGSORT4, F32, {dst, 0, second}, {32, length, 0, 0, 3, 1, suspend}}

BOUNDARY(BAD_ARGUMENT, scores_are_float_or_half, A5, F16, ASCREF_BF16, {OP_BITSORT, x, {0, 256, 512}, {1}})
BOUNDARY(NULL_OPERAND, ub_offset_0_is_not_null, A5, 0, NIL, SORT(x, 256, 512, 1))
BOUNDARY(NULL_OPERAND, only_an_enabled_queue_needs_an_address, A5, 3, 7,
         {OP_MRGSORT4, F32, {1024, 0, 256, NIL, NIL}, {32, 32, 32, 9999, x, 1}})
BOUNDARY(NOT_IN_UB, nothing_lies_before_ub, A5, 0, -32, SORT(1024, x, 512, 1))
BOUNDARY(NOT_IN_UB, a_sort_cannot_read_global_memory, A5, 0, GM(0), SORT(1024, 256, x, 1))
BOUNDARY(UB_OVERFLOW, dst_may_end_where_ub_ends, A5, UB_END - 256, UB_END - 224, SORT(x, 0, 128, 1))
BOUNDARY(UB_OVERFLOW, a2_has_less_ub, A2, 196608 - 128, 196608 - 96, SORT(0, x, 256, 1))
BOUNDARY(BUFFER_OVERRUN, dst_takes_8_bytes_a_record, A5, 256, 255, BUFFER(0, x), SORT(0, 256, 512, 1))
BOUNDARY(BUFFER_OVERRUN, half_scores_take_2_bytes, A5, 64, 63, BUFFER(256, x), {OP_BITSORT, F16, {0, 256, 512}, {1}})
BOUNDARY(BUFFER_OVERRUN, a_queue_stays_in_its_buffer, A5, 32, 33, BUFFER(256, 256), MERGE2(1024, 256, x, 0))
BOUNDARY(USE_AFTER_FREE, a_released_buffer_is_gone, A5, 1, 2,
         BUFFER(4096, 32), BUFFER(0, 256), DO(FREE, x), SORT(0, 256, 512, 1))
BOUNDARY(MISALIGNED, dst_is_on_32_bytes, A5, 1056, 1040, SORT(x, 0, 128, 1))
BOUNDARY(MISALIGNED, scores_are_on_32_bytes, A5, 32, 4, SORT(1024, x, 256, 1))
BOUNDARY(MISALIGNED, indices_are_on_32_bytes, A5, 288, 287, SORT(1024, 0, x, 1))
BOUNDARY(MISALIGNED, a_queue_is_on_8_bytes_in_ascendc, A5, 264, 260, {OP_MRGSORT4, F32, {1024, 0, x}, {32, 32, 0, 0, 3, 1}, CPP})
BOUNDARY(MERGE_SOURCE_ALIGN, a_queue_is_on_32_bytes_in_c, A5, 288, 264, MERGE2(1024, x, 32, 0))
BOUNDARY(OPERAND_OVERLAP, dst_may_touch_the_scores, A5, 256, 224, SORT(0, x, 512, 1))
BOUNDARY(OPERAND_OVERLAP, sources_may_share_but_dst_may_not, A5, 512, 0, SORT(0, 512, x, 1))
BOUNDARY(OPERAND_OVERLAP, dst_may_follow_a_queue, A5, 32, 33, MERGE2(512, 256, x, 0))
BOUNDARY(REPEAT_RANGE, repeat_goes_up_to_255, A5, 255, 256, SORT(65536, 0, 32768, x))
BOUNDARY(REPEAT_RANGE, repeat_is_not_negative, A2, 0, -1, SORT(1024, 0, 128, x))
BOUNDARY(REPEAT_RANGE, a_merge_repeats_up_to_255_times, A5, 255, 257, {OP_MRGSORT4, F32, {65536, 0, 32, 64, 96}, {4, 4, 4, 4, 15, x}})
BOUNDARY(REPEAT_ZERO, a_950_does_not_promise_repeat_0, A5, 1, 0, SORT(1024, 0, 128, x))
BOUNDARY(REPEAT_ZERO, a2_does, x, A2, A5, {OP_MRGSORT4, F32, {1024, 0, 256}, {32, 32, 0, 0, 3, 0}})
BOUNDARY(REPEAT_SHAPE, repeats_need_four_queues, A5, 15, 7, {OP_MRGSORT4, F32, {1024, 0, 32, 64, 96}, {4, 4, 4, 4, x, 2}})
BOUNDARY(REPEAT_SHAPE, repeats_need_equal_lengths, A5, 4, 3, {OP_MRGSORT4, F32, {1024, 0, 32, 64, 96}, {4, 4, 4, x, 15, 2}})
BOUNDARY(REPEAT_SHAPE, repeats_need_adjacent_queues, A5, 96, 128, {OP_MRGSORT4, F32, {1024, 0, 32, 64, x}, {4, 4, 4, 4, 15, 2}})
BOUNDARY(REPEAT_SHAPE, repeats_cannot_suspend, A5, 1, 2, {OP_MRGSORT4, F32, {1024, 0, 32, 64, 96}, {4, 4, 4, 4, 15, x, 1}})
BOUNDARY(VALID_BIT, valid_bit_is_a_mask, A5, 3, 2, {OP_MRGSORT4, F32, {1024, 0, 256}, {32, 32, 0, 0, x, 1}})
BOUNDARY(VALID_BIT, valid_bit_is_not_narrowed, A5, 3, 259, {OP_MRGSORT4, F32, {1024, 0, 256}, {32, 32, 0, 0, x, 1}})
BOUNDARY(QUEUE_LENGTH, a_queue_holds_up_to_4095, A5, 4095, 4096, MERGE2(65536, 256, x, 0))
BOUNDARY(QUEUE_LENGTH, a_length_is_not_narrowed, A5, 32, 65536 + 32, MERGE2(65536, 256, x, 0))
BOUNDARY(QUEUE_EMPTY, a_queue_holds_at_least_1, A5, 1, 0, MERGE2(1024, 256, x, 0))
BOUNDARY(QUEUE_UNSORTED, the_least_denormal_is_a_rise, A5, 0x80000001, 1, STORE(504, x), MERGE2(1024, 256, 32, 0))
BOUNDARY(QUEUE_UNSORTED, the_zeros_tie, A5, 0x80000000, 0x80000001, STORE(256, x), MERGE2(1024, 256, 32, 0))
BOUNDARY(QUEUE_UNSORTED, every_repeat_is_judged, A5, 256, 248,
         STORE(x, 0x3F800000), {OP_MRGSORT4, F32, {1024, 0, 32, 64, 96}, {4, 4, 4, 4, 15, 2}})
BOUNDARY(SUSPEND_ROOM, a_suspended_merge_may_give_all_but_one, A5, 504, 496, BUFFER(1024, x), MERGE2(1024, 256, 32, 1))
BOUNDARY(COUNTS_UNAVAILABLE, counts_follow_a_suspended_merge, A5, 1, 0, MERGE2(1024, 256, 32, x), DO(BARRIER, ASCREF_PIPE_ALL), {OP_COUNTS})
BOUNDARY(UNWRITTEN_KEY, the_last_score_must_be_written, A5, 128, 124, STORE(x, 0x7FAD7FAD), SORT(1024, 0, 128, 1))
BOUNDARY(UNWRITTEN_KEY, a_merge_sees_an_unwritten_score, A5, 260, 256, STORE(x, 0x7FAD7FAD), MERGE2(1024, 256, 32, 0))
BOUNDARY(NAN_KEY, infinity_is_no_nan, A5, 0x7F800000, 0x7F800001, WARN(NAN_KEY), STORE(64, x), SORT(1024, 0, 128, 1))
BOUNDARY(TIE_ORDER, indices_of_a_tie_must_not_fall, A5, 252, 248, WARN(TIE_ORDER), STORE(x, 1), SORT(1024, 0, 128, 1))
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_sorts_only_half, KIRIN, F16, F32, {OP_BITSORT, x, {0, 256, 512}, {1}, CPP})
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_has_no_c_api, x, A2, KIRIN, {OP_BITSORT, F16, {0, 256, 512}, {1}})
/* clang-format on */
