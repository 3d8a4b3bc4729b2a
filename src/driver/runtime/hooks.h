// The check that every hook makes. Most accesses leave at the first or the second test.
#pragma once

#include <cstring>

#include "ascref/access.h"
#include "ascref/local.h"

namespace ascref::driver {

inline constexpr uint32_t kLoad = 0;
inline constexpr uint32_t kStore = ASCREF_PLAIN_WRITE;

// `place` is the address in the user's code that the hook returns to.
void check_slowly(const void* address, size_t size, uint32_t flags, const void* place);

[[gnu::always_inline]] inline void check(const void* address, size_t size, uint32_t flags) {
  const auto frame = reinterpret_cast<uintptr_t>(ascref_kernel_frame);
  if (frame == 0) return;
  const auto stack = reinterpret_cast<uintptr_t>(__builtin_dwarf_cfa());
  if (reinterpret_cast<uintptr_t>(address) - stack < frame - stack) return;
  const void* const place = __builtin_return_address(0);
  if (!ascref_plain_access_try(ascref_kernel_core, address, size, flags, place))
    check_slowly(address, size, flags, place);
}

[[gnu::always_inline]] inline void* copy(void* to, const void* from, size_t size) {
  check(from, size, kLoad);
  check(to, size, kStore);
  return std::memmove(to, from, size);
}

[[gnu::always_inline]] inline void* fill(void* to, int byte, size_t size) {
  check(to, size, kStore);
  return std::memset(to, byte, size);
}

}  // namespace ascref::driver
