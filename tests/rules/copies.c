/* Copies, buffers and vector helpers. */
#include "boundary.h"

/* clang-format off */
BOUNDARY(NOT_IN_GM, a_copy_in_reads_global_memory, A5, GM(0), 512, {OP_COPY, 0, {0, x}, {IN, 32}})
BOUNDARY(BUFFER_OVERRUN, global_memory_has_bounds, A5, 33, 34, {OP_COPY, 0, {GM(GM_BYTES - 33), 0}, {OUT, x}})
BOUNDARY(BUFFER_OVERRUN, a_copy_in_pads_to_32_bytes, A5, 64, 63, BUFFER(0, x), {OP_COPY, 0, {0, GM(0)}, {IN, 33}})
BOUNDARY(COPY_SIZE, a2_copies_whole_blocks, A2, 64, 48, {OP_COPY, 0, {0, GM(0)}, {IN, x}})
BOUNDARY(COPY_SIZE, so_does_a_950_within_ub, A5, 32, 31, {OP_COPY, 0, {0, 64}, {WITHIN, x}})
BOUNDARY(COPY_SIZE, an_align_copy_takes_whole_elements, A2, 8, 6, {OP_COPY_ALIGN, F32, {0, GM(0)}, {IN, x}})
BOUNDARY(COPY_SIZE, data_copy_takes_whole_blocks, A5, 16, 17, {OP_DATA_COPY, F16, {0, GM(0)}, {IN, x}})
BOUNDARY(OPERAND_OVERLAP, a_copy_within_ub_may_not_overlap, A5, 64, 96, {OP_COPY, 0, {0, 64}, {WITHIN, x}})
BOUNDARY(OPERAND_OVERLAP, bursts_may_interleave, A2, 32, 64, {OP_COPY_BURSTS, 0, {0, x}, {WITHIN, 4, 1, 1, 1}})
BOUNDARY(BAD_ARGUMENT, a2_takes_4095_bursts, A2, 4095, 4096, {OP_COPY_BURSTS, 0, {0, GM(0)}, {IN, x, 0, 0, 0}})
BOUNDARY(BAD_ARGUMENT, a_size_cannot_wrap, A5, 32, INT64_MIN + 32, {OP_COPY, 0, {0, GM(0)}, {IN, x}})
BOUNDARY(MISALIGNED, a_ub_stride_is_packed_or_whole_blocks, A5, 20, 24, {OP_COPY_BURSTS, 0, {0, GM(0)}, {IN, 2, 20, 20, x}})
BOUNDARY(BAD_ARGUMENT, a_padding_is_at_most_32_bytes, A5, 8, 9, {OP_COPY_PAD, F32, {0, GM(0)}, {IN, 1, 4, 0, 0, x}})
BOUNDARY(BAD_ARGUMENT, data_copy_pad_takes_4095_pieces, A5, 4095, 4096, {OP_COPY_PAD, F32, {0, GM(0)}, {IN, x, 4}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_lacks_data_copy_pad, x, KIRIN, P310, {OP_COPY_PAD, F32, {0, GM(0)}, {IN, 1, 4}})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a2_has_asc_duplicate, x, A2, A5, {OP_FILL, F32, {0}, {8}})
BOUNDARY(UB_OVERFLOW, allocations_may_fill_ub, A2, 96608, 96609, DO(ALLOC, 100000), DO(ALLOC, x))

BOUNDARY(BAD_ARGUMENT, a_count_is_not_negative, A5, 0, -1, {OP_ADDS, F32, {0, 0}, {x}})
BOUNDARY(BAD_ARGUMENT, a_mask_counts_up_to_64_floats, A5, 64, 65, {OP_FILL_LANES, F32, {0}, {1, 0, 0, x, 0, 1, 8}})
BOUNDARY(BUFFER_OVERRUN, only_selected_lanes_need_room, A5, 0x80, 0x100, BUFFER(0, 32), {OP_FILL_LANES, F32, {0}, {1, 0, 1, x, 0, 1, 8}})
BOUNDARY(OPERAND_OVERLAP, a_repeat_may_not_clobber_a_later_one, A5, 64, 65, {OP_MULS, F32, {32, 0}, {x}})
BOUNDARY(BAD_ARGUMENT, a_progression_does_not_fall, A5, 0, -1, {OP_ARANGE, ASCREF_I32, {0}, {8, 0, x}})
BOUNDARY(BAD_ARGUMENT, a_cast_to_int_names_its_rounding, A5, ASCREF_ROUND_EVEN, ASCREF_ROUND_NONE, {OP_CAST, ASCREF_I32, {0, 0}, {8, F32, x}})
BOUNDARY(MISALIGNED, a_gather_offset_is_whole_elements, A5, 4, 2, STORE(512, x), {OP_GATHER, F32, {256, 0, 512}, {1}})
BOUNDARY(BUFFER_OVERRUN, a_gather_stays_in_its_source, A5, 28, 32, BUFFER(0, 32), STORE(512, x), {OP_GATHER, F32, {256, 0, 512}, {1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_lacks_pattern_7, P310, 6, 7, {OP_GATHER_MASK, F32, {256, 0}, {1, x, 0, 0, 1, 8}})
BOUNDARY(BUFFER_OVERRUN, get_value_stays_in_its_buffer, A5, 28, 30, BUFFER(0, 32), {OP_GET, F32, {0}, {0}, CPP}, {OP_GET, F32, {x}, {0}, CPP})
/* clang-format on */
