// What every entry point does around its work: no exception leaves, and findings are delivered.
#pragma once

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

// Takes the site and dialect from `given`. Returns whether the call may go on.
bool begin_call(Call& call, const ascref_call* given, Api api);

template <class Work>
ascref_status enter(ascref_core* core, const ascref_call* given, Api api, const char* name,
                    const Work& work) noexcept {
  if (core == nullptr) return ASCREF_NO_CORE;
  Call call(*core, {nullptr, name, 0, false}, ASCREF_DIALECT_C);
  try {
    if (begin_call(call, given, api)) work(call);
    if (!call.refused() && (call.flags & ASCREF_CALL_SYNC) != 0) barrier_all(call);
  } catch (const std::bad_alloc&) {
    return call.run_out_of_memory();
  }
  return call.finish();
}

// The same for any call but a scalar access: the verdicts kept for those may no longer hold.
template <class Work>
ascref_status run_call(ascref_core* core, const ascref_call* given, Api api, const char* name,
                       const Work& work) noexcept {
  if (core != nullptr) core->cleared_count = 0;
  return enter(core, given, api, name, work);
}

inline ascref_operand named(ascref_operand operand, const char* name) {
  if (operand.name == nullptr) operand.name = name;
  return operand;
}

}  // namespace ascref
