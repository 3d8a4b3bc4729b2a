/* The copies. */
#include "boundary.h"

/* clang-format off */
BOUNDARY(NOT_IN_GM, a_copy_in_reads_global_memory, A5, GM(0), 512,
         {OP_COPY, .copy = {.dst = 0, .src = x, .direction = IN, .size = 32}})
BOUNDARY(BUFFER_OVERRUN, global_memory_has_bounds, A5, 33, 34,
         {OP_COPY, .copy = {.dst = GM(GM_BYTES - 33), .src = 0, .direction = OUT, .size = x}})
BOUNDARY(BUFFER_OVERRUN, a_copy_in_pads_to_32_bytes, A5, 64, 63,
         BUFFER(0, x), {OP_COPY, .copy = {.dst = 0, .src = GM(0), .direction = IN, .size = 33}})
BOUNDARY(COPY_SIZE, a2_copies_whole_blocks, A2, 64, 48,
         {OP_COPY, .copy = {.dst = 0, .src = GM(0), .direction = IN, .size = x}})
BOUNDARY(COPY_SIZE, so_does_a_950_within_ub, A5, 32, 31,
         {OP_COPY, .copy = {.dst = 0, .src = 64, .direction = WITHIN, .size = x}})
BOUNDARY(COPY_SIZE, an_align_copy_takes_whole_elements, A2, 8, 6,
         {OP_COPY_ALIGN, F32, .copy = {.dst = 0, .src = GM(0), .direction = IN, .size = x}})
BOUNDARY(COPY_SIZE, data_copy_takes_whole_blocks, A5, 16, 17,
         {OP_DATA_COPY, F16, .data_copy = {.dst = 0, .src = GM(0), .direction = IN, .count = x}})
BOUNDARY(OPERAND_OVERLAP, a_copy_within_ub_may_not_overlap, A5, 64, 96,
         {OP_COPY, .copy = {.dst = 0, .src = 64, .direction = WITHIN, .size = x}})
BOUNDARY(OPERAND_OVERLAP, bursts_may_interleave, A2, 32, 64,
         {OP_COPY_BURSTS, .bursts = {.dst = 0, .src = x, .direction = WITHIN, .count = 4,
           .length = 1, .first_stride = 1, .second_stride = 1}})
BOUNDARY(BAD_ARGUMENT, a2_takes_4095_bursts, A2, 4095, 4096,
         {OP_COPY_BURSTS, .bursts = {.dst = 0, .src = GM(0), .direction = IN, .count = x,
           .length = 0}})
BOUNDARY(BAD_ARGUMENT, a_size_cannot_wrap, A5, 32, INT64_MIN + 32,
         {OP_COPY, .copy = {.dst = 0, .src = GM(0), .direction = IN, .size = x}})
BOUNDARY(MISALIGNED, a_ub_stride_is_packed_or_whole_blocks, A5, 20, 24,
         {OP_COPY_BURSTS, .bursts = {.dst = 0, .src = GM(0), .direction = IN, .count = 2,
           .length = 20, .first_stride = 20, .second_stride = x}})
BOUNDARY(BAD_ARGUMENT, a_padding_is_at_most_32_bytes, A5, 8, 9,
         {OP_COPY_PAD, F32, .copy_pad = {.dst = 0, .src = GM(0), .direction = IN, .pieces = 1,
           .size = 4, .left = x}})
BOUNDARY(BAD_ARGUMENT, data_copy_pad_takes_4095_pieces, A5, 4095, 4096,
         {OP_COPY_PAD, F32, .copy_pad = {.dst = 0, .src = GM(0), .direction = IN, .pieces = x,
           .size = 4}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_lacks_data_copy_pad, x, KIRIN, P310,
         {OP_COPY_PAD, F32, .copy_pad = {.dst = 0, .src = GM(0), .direction = IN, .pieces = 1,
           .size = 4}})
/* clang-format on */
