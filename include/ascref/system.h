/* The scalar unit's own instructions, and the core's system registers. The conventions of base.h
 * apply. */
#ifndef ASCREF_SYSTEM_H
#define ASCREF_SYSTEM_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** asc_init, or in the Ascend C++ dialect InitSocState: turns atomics off and restores the vector
 *  mask. On 950 InitSocState also resets the copy loops, the scale, and CTRL but for bit 48. It is
 *  no barrier. Outside a launch asc_init is also the sign of a new kernel, and so does
 *  what ascref_kernel_end() does. */
ASCREF_API ascref_status ascref_core_init(ascref_core* core, const ascref_call* call);

typedef int32_t ascref_system_register;
enum ASCREF_TYPED(ascref_system_register) {
  ASCREF_SYSTEM_CORE_ID = 0,         /**< The block's number, or 0 outside a launch. */
  ASCREF_SYSTEM_ARCH_VERSION = 1,    /**< Such as 0x220. */
  ASCREF_SYSTEM_CYCLE = 2,           /**< It grows with each call, and says nothing of speed. */
  ASCREF_SYSTEM_PROGRAM_COUNTER = 3, /**< The line of the call, times 4. */
  ASCREF_SYSTEM_UB_BYTES = 4,
  ASCREF_SYSTEM_FFTS_BASE = 5,      /**< It may be written. */
  ASCREF_SYSTEM_SQUEEZED_BYTES = 6, /**< The AR register. It may be written with 0. */
  /* The rest are `unsupported`. */
  ASCREF_SYSTEM_STATUS = 7,
  ASCREF_SYSTEM_STACK_BASE = 8,
  ASCREF_SYSTEM_VIRTUAL_BASE = 9,
  ASCREF_SYSTEM_SMMU_VERSION = 10,
  ASCREF_SYSTEM_SSBUF_BASE = 11
};

ASCREF_API ascref_status ascref_system_read(ascref_core* core, const ascref_call* call,
                                            ascref_system_register which, int64_t* value);
ASCREF_API ascref_status ascref_system_write(ascref_core* core, const ascref_call* call,
                                             ascref_system_register which, int64_t value);

/** Nop, on 950: with a count above 0, a barrier over all pipes. */
ASCREF_API ascref_status ascref_system_delay(ascref_core* core, const ascref_call* call,
                                             int64_t cycles);

/** An operation on 64 bits. A search that finds nothing gives -1. */
typedef int32_t ascref_scalar_op;
enum ASCREF_TYPED(ascref_scalar_op) {
  ASCREF_SCALAR_COUNT_ZEROS = 0,
  ASCREF_SCALAR_COUNT_ONES = 1,
  ASCREF_SCALAR_FIRST_ZERO = 2,
  ASCREF_SCALAR_FIRST_ONE = 3,
  ASCREF_SCALAR_LEADING_ZEROS = 4,
  ASCREF_SCALAR_LEADING_SIGN_BITS = 5, /**< After the sign itself; -1 if all are alike. */
  ASCREF_SCALAR_CLEAR_BIT = 6,         /**< Bit `index`, modulo 64. */
  ASCREF_SCALAR_SET_BIT = 7,
  /* These take the bits of a float. An int32_t saturates, and a NaN gives 0. */
  ASCREF_SCALAR_INT32_EVEN = 8,
  ASCREF_SCALAR_INT32_AWAY = 9,
  ASCREF_SCALAR_INT32_FLOOR = 10,
  ASCREF_SCALAR_INT32_CEIL = 11,
  ASCREF_SCALAR_HALF_ODD = 12
};

ASCREF_API ascref_status ascref_scalar_compute(ascref_core* core, const ascref_call* call,
                                               ascref_scalar_op op, uint64_t bits, int64_t index,
                                               int64_t* result);

/** For a front that composes a call of others: reports `bad-argument` unless `value` is from
 * `least` to `most`. */
ASCREF_API ascref_status ascref_argument_check(ascref_core* core, const ascref_call* call,
                                               const char* name, int64_t value, int64_t least,
                                               int64_t most);

ASCREF_END_DECLS

#endif
