// What every entry point does around its work: no exception leaves, and findings are delivered.
#pragma once

#include "check/loose_ends.h"
#include "core/locks.h"

namespace ascref {

// Which vendor APIs have a call.
enum class Api {
  kNone,  // it manages the core, on any chip
  kAny,   // the caller's dialect counts
  kC,
  kAscendC,
  kTile,
};

// Takes the site and dialect from `described`. Returns whether the call may go on.
bool begin_call(Call& call, const ascref_call* described, Api api);

// For a scalar access, or a call that touches no memory: the scalar windows stay open.
template <class Work>
ascref_status run_keeping_windows(ascref_core* core, const ascref_call* given, Api api,
                                  const char* name, const Work& work,
                                  bool ties_loose_ends = false) noexcept {
  if (core == nullptr) return ASCREF_NO_CORE;
  Call call(*core, {nullptr, name, 0, false}, ASCREF_DIALECT_C);
  call.entry_frame = __builtin_frame_address(0);
  try {
    if (ties_loose_ends && core->has_loose_ends) tie_loose_ends(*core);
    if (begin_call(call, given, api)) work(call);
    if (!call.refused() && (call.flags & ASCREF_CALL_SYNC) != 0) barrier_all(call);
  } catch (const std::bad_alloc&) {
    return call.run_out_of_memory();
  }
  return call.finish();
}

template <class Work>
ascref_status run_call(ascref_core* core, const ascref_call* given, Api api, const char* name,
                       const Work& work) noexcept {
  return run_keeping_windows(core, given, api, name, work, true);
}

inline ascref_operand named(ascref_operand operand, const char* name) {
  if (operand.name == nullptr) operand.name = name;
  return operand;
}

}  // namespace ascref
