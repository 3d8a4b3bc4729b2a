/* Atomic writes to global memory. The conventions of base.h apply; see docs/copies.md. */
#ifndef ASCREF_ATOMIC_H
#define ASCREF_ATOMIC_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** How a new value combines with the one in global memory. Copies have the first four. */
typedef int32_t ascref_atomic;
enum ASCREF_TYPED(ascref_atomic) {
  ASCREF_ATOMIC_NONE = 0,
  ASCREF_ATOMIC_ADD = 1,
  ASCREF_ATOMIC_MAX = 2,
  ASCREF_ATOMIC_MIN = 3,
  ASCREF_ATOMIC_SUB = 4,
  ASCREF_ATOMIC_AND = 5,
  ASCREF_ATOMIC_OR = 6,
  ASCREF_ATOMIC_XOR = 7,
  ASCREF_ATOMIC_EXCHANGE = 8,
  ASCREF_ATOMIC_CAS = 9,  /**< Stores the value if the old one has the bits of `expected`. */
  ASCREF_ATOMIC_INC = 10, /**< Counts up, and from the value or above goes to 0. */
  ASCREF_ATOMIC_DEC = 11  /**< Counts down, and from 0 or above the value goes to the value. */
};

/** SetAtomicAdd, asc_set_atomic_max_float and their like: how later copies out of UB write, until
 *  ASCREF_ATOMIC_NONE, for which `type` is not read. */
ASCREF_API ascref_status ascref_atomic_set_mode(ascref_core* core, const ascref_call* call,
                                                ascref_atomic mode, ascref_type type);

/** SetAtomicType: turns the latest mode on, or at first addition, for this type. */
ASCREF_API ascref_status ascref_atomic_set_type(ascref_core* core, const ascref_call* call,
                                                ascref_type type);

/** SetStoreAtomicConfig or asc_set_store_atomic_config_v1, with the vendor's numbers. With
 *  `version` 2 they are the 950's, of asc_set_store_atomic_config_v2. No call here acts on them. */
ASCREF_API ascref_status ascref_atomic_set_store_config(ascref_core* core, const ascref_call* call,
                                                        int64_t version, int64_t type, int64_t op);

/** GetStoreAtomicConfig, or asc_get_store_atomic_config: the type, and then the operation. */
ASCREF_API ascref_status ascref_atomic_get_store_config(ascref_core* core, const ascref_call* call,
                                                        uint16_t config[2]);

/** asc_atomic_add, AtomicCas and their like (950), on pipe S and past the data cache. Values are
 *  the bits of `type`, and `*old` gets the one that was there. */
ASCREF_API ascref_status ascref_atomic_update(ascref_core* core, const ascref_call* call,
                                              ascref_atomic operation, ascref_type type,
                                              ascref_operand element, uint64_t value,
                                              uint64_t expected, uint64_t* old);

ASCREF_END_DECLS

#endif
