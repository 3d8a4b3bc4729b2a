// The same for 16 bytes, apart, so that only a program that uses them needs libatomic.
#include "driver/runtime/atomics.h"

#ifdef __clang__
#pragma clang diagnostic ignored "-Watomic-alignment"
#endif

ASCREF_ATOMIC_HOOKS(128, __uint128_t)  // NOLINT(readability-non-const-parameter): as in atomics.cpp
