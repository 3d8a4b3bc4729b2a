// The functions that -fsanitize=thread calls. A program with the real sanitizer does not link them.
#include "driver/runtime/hooks.h"

using namespace ascref::driver;

#define ASCREF_ACCESS_HOOK(name, size, flags) \
  void __tsan_##name##size(const void* address) { check(address, size, flags); }

#define ASCREF_ACCESS_HOOKS(kind, size)                                        \
  ASCREF_ACCESS_HOOK(kind##read, size, kLoad)                                  \
  ASCREF_ACCESS_HOOK(kind##write, size, kStore)                                \
  ASCREF_ACCESS_HOOK(kind##volatile_read, size, kLoad | ASCREF_PLAIN_VOLATILE) \
  ASCREF_ACCESS_HOOK(kind##volatile_write, size, kStore | ASCREF_PLAIN_VOLATILE)

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

ASCREF_ACCESS_HOOKS(, 1)
ASCREF_ACCESS_HOOKS(, 2)
ASCREF_ACCESS_HOOKS(, 4)
ASCREF_ACCESS_HOOKS(, 8)
ASCREF_ACCESS_HOOKS(, 16)
ASCREF_ACCESS_HOOKS(unaligned_, 2)
ASCREF_ACCESS_HOOKS(unaligned_, 4)
ASCREF_ACCESS_HOOKS(unaligned_, 8)
ASCREF_ACCESS_HOOKS(unaligned_, 16)

void __tsan_read_range(const void* address, size_t size) { check(address, size, kLoad); }
void __tsan_write_range(const void* address, size_t size) { check(address, size, kStore); }

// Newer versions of clang call these three.
void* __tsan_memcpy(void* to, const void* from, size_t size) {
  return ascref::driver::copy(to, from, size);
}
void* __tsan_memmove(void* to, const void* from, size_t size) {
  return ascref::driver::copy(to, from, size);
}
void* __tsan_memset(void* to, int byte, size_t size) {
  return ascref::driver::fill(to, byte, size);
}

// These tell of things that are no access of a kernel.
void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_vptr_read(void** /*pointer*/) {}
void __tsan_vptr_update(void** /*pointer*/, void* /*table*/) {}
}
// NOLINTEND(bugprone-reserved-identifier)
