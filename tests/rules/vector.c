/* The vector calls that work lane by lane. */
#include "boundary.h"

/* clang-format off */
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a2_has_asc_duplicate, x, A2, A5,
         {OP_FILL, F32, .fill = {.dst = 0, .count = 8}})
BOUNDARY(BAD_ARGUMENT, a_count_is_not_negative, A5, 0, -1,
         {OP_ADDS, F32, .with_scalar = {.dst = 0, .src = 0, .count = x}})
BOUNDARY(BAD_ARGUMENT, a_mask_counts_up_to_64_floats, A5, 64, 65,
         {OP_FILL_LANES, F32, .fill_lanes = {.dst = 0, .repeat = 1, .masks = {x, 0},
           .block_stride = 1, .repeat_stride = 8}})
BOUNDARY(BUFFER_OVERRUN, only_selected_lanes_need_room, A5, 0x80, 0x100,
         BUFFER(0, 32),
         {OP_FILL_LANES, F32, .fill_lanes = {.dst = 0, .repeat = 1, .bitwise = 1,
           .masks = {x, 0}, .block_stride = 1, .repeat_stride = 8}})
BOUNDARY(OPERAND_OVERLAP, a_repeat_may_not_clobber_a_later_one, A5, 64, 65,
         {OP_MULS, F32, .with_scalar = {.dst = 32, .src = 0, .count = x}})
BOUNDARY(BAD_ARGUMENT, a_progression_does_not_fall, A5, 0, -1,
         {OP_ARANGE, ASCREF_I32, .arange = {.dst = 0, .count = 8, .increment = x}})
BOUNDARY(BAD_ARGUMENT, a_cast_to_int_names_its_rounding, A5, ASCREF_ROUND_EVEN, ASCREF_ROUND_NONE,
         {OP_CAST, ASCREF_I32, .cast = {.dst = 0, .src = 0, .count = 8, .src_type = F32,
           .rounding = x}})
/* clang-format on */
