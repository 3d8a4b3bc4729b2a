// What the library asks of a program's sanitizers, and tells them. Each function is null unless the
// program links that sanitizer.
#pragma once

#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define ASCREF_WEAK extern "C" [[gnu::weak, gnu::visibility("default")]]
ASCREF_WEAK const char* __asan_locate_address(void* address, char* name, size_t name_size,
                                              void** begin, size_t* size);
ASCREF_WEAK void* __asan_region_is_poisoned(void* begin, size_t size);
ASCREF_WEAK void __asan_poison_memory_region(const volatile void* begin, size_t size);
ASCREF_WEAK void __asan_unpoison_memory_region(const volatile void* begin, size_t size);
ASCREF_WEAK void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, size_t size);
ASCREF_WEAK void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom,
                                                 size_t* old_size);
ASCREF_WEAK void* __tsan_get_current_fiber();
ASCREF_WEAK void* __tsan_create_fiber(unsigned flags);
ASCREF_WEAK void __tsan_destroy_fiber(void* fiber);
ASCREF_WEAK void __tsan_switch_to_fiber(void* fiber, unsigned flags);
#undef ASCREF_WEAK
// NOLINTEND(bugprone-reserved-identifier)

namespace ascref {

inline bool has_address_sanitizer() { return __asan_locate_address != nullptr; }
inline bool has_thread_sanitizer() { return __tsan_create_fiber != nullptr; }

inline void poison(const void* begin, size_t size) {
  if (has_address_sanitizer()) __asan_poison_memory_region(begin, size);
}
inline void unpoison(const void* begin, size_t size) {
  if (has_address_sanitizer()) __asan_unpoison_memory_region(begin, size);
}

}  // namespace ascref
