// Where a call was written, and the names of the pipes that it may run on.
#pragma once

#include "ascref/base.h"

namespace ascref {

// The strings are the caller's, and outlive the kernel.
struct Site {
  const char* file;
  const char* call;
  uint32_t line;
  bool vendor;  // see ASCREF_CALL_VENDOR

  bool operator==(const Site& other) const {
    return line == other.line && file == other.file && call == other.call;
  }
};

// Dense, unlike the vendor's numbers: FIX takes the place of PIPE_ALL.
enum Pipe : uint8_t { kS, kV, kM, kMte1, kMte2, kMte3, kFix };
inline constexpr size_t kPipeCount = 7;
inline constexpr Pipe kPipes[kPipeCount] = {kS, kV, kM, kMte1, kMte2, kMte3, kFix};
inline constexpr const char* kPipeNames[kPipeCount] = {"S",    "V",    "M",  "MTE1",
                                                       "MTE2", "MTE3", "FIX"};

constexpr bool is_single_pipe(ascref_pipe pipe) {
  return (pipe >= ASCREF_PIPE_S && pipe <= ASCREF_PIPE_MTE3) || pipe == ASCREF_PIPE_FIX;
}
constexpr Pipe from_abi(ascref_pipe pipe) {
  return pipe == ASCREF_PIPE_FIX ? kFix : static_cast<Pipe>(pipe);
}
constexpr ascref_pipe to_abi(Pipe pipe) { return pipe == kFix ? ASCREF_PIPE_FIX : int{pipe}; }

}  // namespace ascref
