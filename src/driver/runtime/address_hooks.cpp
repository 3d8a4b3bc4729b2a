// The prelude puts these in front of AddressSanitizer's checks. Each ends in a jump to the real
// one, so that its report still starts at the user's line.
#include "driver/runtime/hooks.h"

using namespace ascref::driver;

#define ASCREF_ADDRESS_HOOK(name, size, flags) \
  void __asan_##name(const void* address);     \
  void ascref_cc_##name(const void* address) { \
    check(address, size, flags);               \
    __asan_##name(address);                    \
  }

#define ASCREF_ADDRESS_HOOKS(size)             \
  ASCREF_ADDRESS_HOOK(load##size, size, kLoad) \
  ASCREF_ADDRESS_HOOK(store##size, size, kStore)

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

ASCREF_ADDRESS_HOOKS(1)
ASCREF_ADDRESS_HOOKS(2)
ASCREF_ADDRESS_HOOKS(4)
ASCREF_ADDRESS_HOOKS(8)
ASCREF_ADDRESS_HOOKS(16)

void __asan_loadN(const void* address, size_t size);
void __asan_storeN(const void* address, size_t size);

void ascref_cc_loadN(const void* address, size_t size) {
  check(address, size, kLoad);
  __asan_loadN(address, size);
}

void ascref_cc_storeN(const void* address, size_t size) {
  check(address, size, kStore);
  __asan_storeN(address, size);
}
}
// NOLINTEND(bugprone-reserved-identifier)
