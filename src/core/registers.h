// The modes and values that a core keeps from one call to the next.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/lanes/fill.h"
#include "report/site.h"

namespace ascref {

// How a write to global memory combines with what is there.
enum class Atomic : uint8_t { kNone, kAdd, kMax, kMin };

struct MergeStatus {
  std::array<uint16_t, 4> counts{};
  bool suspended = false;
};

// As a kernel finds them when it starts.
struct Registers {
  // The vector unit
  std::array<uint64_t, 2> mask{UINT64_MAX, UINT64_MAX};
  bool mask_counts = false;  // counter mode: mask[0] is a number of elements
  Site mask_mode_site{};     // of the call that set that mode

  // Copies
  uint64_t copy_padding = kUnwritten;
  Atomic atomic = Atomic::kNone;
  ascref_type atomic_type = ASCREF_F32;
  Site atomic_site{};  // of the call that set that mode
};

}  // namespace ascref
