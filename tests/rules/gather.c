/* The vector calls that move lanes about. */
#include "boundary.h"

/* clang-format off */
BOUNDARY(MISALIGNED, a_gather_offset_is_whole_elements, A5, 4, 2,
         STORE(512, x),
         {OP_GATHER, F32, .gather = {.dst = 256, .src = 0, .offsets = 512, .count = 1}})
BOUNDARY(BUFFER_OVERRUN, a_gather_stays_in_its_source, A5, 28, 32,
         BUFFER(0, 32), STORE(512, x),
         {OP_GATHER, F32, .gather = {.dst = 256, .src = 0, .offsets = 512, .count = 1}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_lacks_pattern_7, P310, 6, 7,
         {OP_GATHER_MASK, F32, .gather_mask = {.dst = 256, .src = 0, .repeat = 1, .pattern = x,
           .block_stride = 1, .repeat_stride = 8}})
/* clang-format on */
