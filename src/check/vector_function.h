// missing-mem-bar: within one vector function, loads and stores overtake one another unless a
// barrier, a common register or a value that passes between them orders them.
#pragma once

#include "check/footprint.h"

namespace ascref {

void begin_function(Call& call);
void end_function(Call& call);
void order_streams(Call& call, int64_t from, int64_t to);

// Nothing marks the start of a function that is called directly. A register call is taken to start
// one unless it follows another in the same C function, below the line of the first.
inline void follow_function(Call& call) {
  VectorFunction& function = call.core.function;
  if (function.depth != 0) return;
  const uint64_t calls = call.core.totals.calls;
  if (function.name == nullptr || function.name != call.site.function ||
      call.site.line <= function.first_line || calls != function.latest_call + 1) {
    function.forget_accesses();
    function.name = call.site.function;
    function.first_line = call.site.line;
  }
  function.latest_call = calls;
}

inline bool has_stored(const VectorFunction& function) {
  return !function.logs[kVectorStores].accesses.empty() ||
         !function.logs[kScalarStores].accesses.empty();
}

struct StreamAccess {
  Stream stream;
  const Operand& operand;
  ByteSet bytes;             // as host addresses
  const void* reg;           // null for a scalar
  uint64_t latest_load = 0;  // the number of the last load that a stored value depends on
  bool is_aligned = false;   // an aligned store of lanes in order
  bool may_be_ragged = false;
};

void judge_stream_order(Call& call, const StreamAccess& access);

// The same for a load whose lanes may never be used. It reports nothing yet.
struct Overtaken {
  std::vector<ByteRange> stores;
  uint32_t number = 0;  // for report_overtaking(), if there are any
};
Overtaken find_overtaken(Call& call, const StreamAccess& load);
[[gnu::cold]] void report_overtaking(Call& call, uint32_t number);

// Returns the access's number. It allocates nothing.
uint64_t record_in_stream(Call& call, const StreamAccess& access);

}  // namespace ascref
