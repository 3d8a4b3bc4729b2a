// ThreadSanitizer's instrumentation turns each atomic operation into a call. These do its work.
#include "driver/runtime/atomics.h"

#include <cstdint>

// clang-tidy does not see that the built-in functions write through their pointers.
// NOLINTBEGIN(readability-non-const-parameter)
ASCREF_ATOMIC_HOOKS(8, uint8_t)
ASCREF_ATOMIC_HOOKS(16, uint16_t)
ASCREF_ATOMIC_HOOKS(32, uint32_t)
ASCREF_ATOMIC_HOOKS(64, uint64_t)
// NOLINTEND(readability-non-const-parameter)

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __tsan_atomic_thread_fence(int order) { __atomic_thread_fence(order); }
extern "C" void __tsan_atomic_signal_fence(int order) { __atomic_signal_fence(order); }
// NOLINTEND(bugprone-reserved-identifier)
