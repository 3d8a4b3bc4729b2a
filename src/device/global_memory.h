// The regions of global memory that the library hands out, which every device of the process knows.
#pragma once

#include <array>
#include <atomic>

#include "base/extent.h"
#include "base/regions.h"
#include "report/site.h"

namespace ascref {

enum class Contents : uint8_t {
  kZeros,
  kUnwritten,  // the fill pattern, and the region keeps track of what is written
};

struct GlobalRegion : Region {
  uint64_t* written = nullptr;  // a bit for each byte; null unless it began unwritten
};

// Null if there is no room. `label` is as a message names it, such as "a GmAlloc region".
void* allocate_global(uint64_t size, std::string_view label, Contents contents) noexcept;

// The label of a region that this call allocates.
std::string label_of_region(const Site& site);

// False unless a live region starts there. Its addresses are not used again for a long while, so a
// later use of them is recognised.
bool free_global(void* address);

// Changes whenever a region comes or goes.
extern std::atomic<uint64_t> global_regions_version;

// A region with the guard space around it, in which an address is still its own; or the gap between
// two of those.
struct GlobalSpan {
  uintptr_t begin = 0;
  uintptr_t end = 0;
  const GlobalRegion* region = nullptr;
  bool released = false;
};

GlobalSpan find_global(uintptr_t address);

// Looks regions up for one device. It remembers its last answers, so the lock is rarely taken.
class GlobalLookup {
 public:
  const GlobalSpan& find(uintptr_t address) {
    if (version_ == global_regions_version.load(std::memory_order_relaxed)) {
      for (const GlobalSpan& span : recent_) {
        if (address - span.begin < span.end - span.begin) return span;
      }
    }
    return find_anew(address);
  }

 private:
  const GlobalSpan& find_anew(uintptr_t address);

  std::array<GlobalSpan, 8> recent_{};
  size_t oldest_ = 0;
  uint64_t version_ = 0;
};

}  // namespace ascref
