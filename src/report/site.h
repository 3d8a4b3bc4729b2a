// Where a call was written, and the names of the pipes that it may run on.
#pragma once

#include <string>

#include "ascref/base.h"

namespace ascref {

struct Stack;

// The strings are the caller's. They are not copied, so that a clean call pays nothing for them.
struct Site {
  const char* file;
  const char* call;
  uint32_t line;
  bool vendor;  // see ASCREF_CALL_VENDOR
  const char* function = nullptr;
  const Stack* stack = nullptr;  // how the call was reached, if a later report may need that

  // The same line, however it was reached.
  bool operator==(const Site& other) const {
    return line == other.line && file == other.file && call == other.call;
  }
  bool has_same_path(const Site& other) const { return stack == other.stack && *this == other; }
};

// A name that was kept from an earlier call may lie in a library that has since been closed. These
// give what can still be read of it, and every report of such a name goes through them.
const char* surviving(const char* name);
Site surviving(Site site);

// "file:line" of a site that was kept.
std::string location(const Site& kept);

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

// Where an event stands in the trace, so that an arrow can start or end there.
struct TracePoint {
  uint64_t time = 0;  // 0 if it was not drawn
  uint32_t process = 0;
  Pipe pipe = kS;
};

}  // namespace ascref
