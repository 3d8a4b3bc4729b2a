// The regions of ascref_gm_alloc(), which every core of the process shares.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ascref {

void* allocate_global(uint64_t size) noexcept;

// False if no region starts there.
bool free_global(void* address);

// Changes whenever a region comes or goes.
uint64_t global_version();

// Looks regions up for one core. It remembers its last answers, so the lock is rarely taken.
class GlobalLookup {
 public:
  // A region, or the gap between two.
  struct Span {
    uintptr_t begin = 0;
    uintptr_t end = 0;  // with the slack that follows a region
    uint64_t size = 0;  // what was asked for
    bool is_region = false;
  };

  const Span& find(uintptr_t address);

 private:
  std::array<Span, 4> recent_{};
  size_t oldest_ = 0;
  uint64_t version_ = 0;
};

}  // namespace ascref
