// Scalar accesses sit in inner loops, so the verdict on one is kept for the bytes around it.
#pragma once

#include <array>

#include "base/page_bits.h"
#include "report/site.h"

namespace ascref {

// What must be alike in two accesses for one verdict to hold for both.
struct ScalarKind {
  static constexpr uint32_t kIsCall = 2;

  const void* origin = nullptr;  // the call's file, or the instruction of a plain access
  uint32_t line = 0;
  uint32_t buffer = 0;
  uint32_t traits = 0;  // 1 if it writes, and above that whatever else bears on its checks

  bool operator==(const ScalarKind& other) const {
    return origin == other.origin && line == other.line && buffer == other.buffer &&
           traits == other.traits;
  }
};

// Bytes of one page on which such accesses are known to pass every check. Those that they touch are
// noted, and become one access in the histories when the window is closed. Any other call closes
// it.
struct ScalarWindow {
  // Few enough that a block that spins on a flag is soon noticed.
  static constexpr uint32_t kUses = 256;

  ScalarKind kind;
  ByteRange cleared{0, 0};
  uint32_t uses_left = 0;
  bool is_unbounded = false;
  bool is_recorded = false;  // or else it is on memory of the host that is no business of ours

  Site site{};
  const char* operand = nullptr;
  ascref_space space = ASCREF_UB;
  bool is_automatic = false;
  PageBits touched;

  bool is_write() const { return (kind.traits & 1) != 0; }
};

struct ScalarWindows {
  static constexpr size_t kCount = 32;

  static size_t index_of(const ScalarKind& kind, uintptr_t address) {
    const uint64_t place = reinterpret_cast<uintptr_t>(kind.origin) + 2 * uint64_t{kind.line};
    return (((place + (kind.traits & 1)) * 0x9E3779B97F4A7C15 >> 59) + address / kPageBytes) %
           kCount;
  }

  // Notes an access if a window has cleared it, and returns that window or null.
  const ScalarWindow* admit(const ScalarKind& kind, uintptr_t address, uint64_t size) {
    ScalarWindow& window = windows[index_of(kind, address)];
    if (window.uses_left == 0 || !(window.kind == kind) || address < window.cleared.begin ||
        address >= window.cleared.end || size - 1 >= window.cleared.end - address)
      return nullptr;
    --window.uses_left;
    window.touched.set({address, address + size});
    return &window;
  }

  // What they have noted is lost.
  void discard() {
    for (; open != 0; open &= open - 1) windows[__builtin_ctz(open)].uses_left = 0;
  }

  uint32_t open = 0;  // a bit for each window
  std::array<ScalarWindow, kCount> windows{};
};

}  // namespace ascref
