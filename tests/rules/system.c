/* Scalar instructions, system registers and the start of a kernel. */
#include "boundary.h"

/* clang-format off */
#define READ(name) {OP_SYSTEM_READ, .dialect = CPP, .system = {.which = ASCREF_SYSTEM_##name}}
#define RAISE {OP_NOTIFY, .flag = {.from = MTE2, .to = V}}

BOUNDARY(BAD_ARGUMENT, there_are_13_scalar_operations, A5, 12, 13, {OP_COMPUTE, .compute = {.op = x}})
BOUNDARY(UNSUPPORTED_ON_CHIP, the_c_api_converts_scalars_on_a_950, x, A5, A2,
         {OP_COMPUTE, .compute = {.op = ASCREF_SCALAR_INT32_EVEN}})
BOUNDARY(UNSUPPORTED_ON_CHIP, ascend_cpp_converts_scalars_anywhere, A2, CPP, ASCREF_DIALECT_C,
         {OP_COMPUTE, .dialect = x, .compute = {.op = ASCREF_SCALAR_INT32_EVEN}})
BOUNDARY(UNSUPPORTED_ON_CHIP, kirin_tells_no_version, x, P310, KIRIN, READ(ARCH_VERSION))
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_counts_no_cycles, x, A2, P310, READ(CYCLE))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_tells_its_ub, x, A5, A2, READ(UB_BYTES))
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a2_has_an_ffts_base, x, A2, A5, READ(FFTS_BASE))
BOUNDARY(UNSUPPORTED, the_status_register_is_not_modelled, A5,
         ASCREF_SYSTEM_SQUEEZED_BYTES, ASCREF_SYSTEM_STATUS, {OP_SYSTEM_READ, .system = {.which = x}})
BOUNDARY(BAD_ARGUMENT, an_ffts_base_has_48_bits, A2, ((int64_t)1 << 48) - 1, (int64_t)1 << 48,
         {OP_SYSTEM_WRITE, .system = {.which = ASCREF_SYSTEM_FFTS_BASE, .value = x}})
BOUNDARY(BAD_ARGUMENT, the_ar_register_can_only_be_cleared, A5, 0, 1,
         {OP_SYSTEM_WRITE, .system = {.which = ASCREF_SYSTEM_SQUEEZED_BYTES, .value = x}})
BOUNDARY(BAD_ARGUMENT, there_are_4_data_barriers, A2, 3, 4,
         {OP_DATA_BARRIER, .data_barrier = {.memory = x}})
BOUNDARY(UNSUPPORTED_ON_CHIP, a_310p_has_no_data_barrier, x, A2, P310, {OP_DATA_BARRIER, .dialect = CPP})
BOUNDARY(UNSUPPORTED_ON_CHIP, only_a_950_has_nop, x, A5, A2, {OP_DELAY, .delay = {.cycles = 1}})
BOUNDARY(MISSING_SYNC, a_nop_of_some_cycles_is_a_barrier, A5, 1, 0,
         COPY_IN(0, 32), {OP_DELAY, .delay = {.cycles = x}}, COPY_IN(0, 32))
BOUNDARY(MISSING_SYNC, outside_a_launch_only_asc_init_starts_a_kernel, A5, ASCREF_DIALECT_C, CPP,
         COPY_IN(0, 32), {OP_INIT, .dialect = x}, COPY_IN(0, 32))
BOUNDARY(NOTIFY_UNCONSUMED, so_asc_init_ends_the_last_one, A5, CPP, ASCREF_DIALECT_C,
         RAISE, {OP_INIT, .dialect = x})
/* clang-format on */
