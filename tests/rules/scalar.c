/* Scalar accesses. */
#include "boundary.h"

/* clang-format off */
BOUNDARY(BUFFER_OVERRUN, get_value_stays_in_its_buffer, A5, 28, 30,
         BUFFER(0, 32), {OP_GET, F32, .dialect = CPP, .element = {.at = 0, .space = 0}},
         {OP_GET, F32, .dialect = CPP, .element = {.at = x, .space = 0}})
BOUNDARY(MISSING_SYNC, only_ascendc_scalars_wait_by_themselves, A5, CPP, 0,
         COPY_IN(0, 32), {OP_GET, F32, .dialect = x, .element = {.at = 0, .space = 0}})
/* clang-format on */
