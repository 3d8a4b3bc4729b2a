// The waits that the vendor's compiler adds by itself. docs/synchronisation.md has the table.
#pragma once

#include "core/call.h"

namespace ascref {

// It sees only calls on tensors, and only while the option is on.
inline bool compiler_sees(const Call& call) {
  return call.dialect == ASCREF_DIALECT_ASCENDC && call.core.options.auto_sync;
}

// Whether a call on pipe V waits for the one before it.
inline bool orders_vector_calls(const Call& call) {
  return call.chip().orders_vector_calls || compiler_sees(call);
}

// Whether other pipes are ordered around a scalar access. GlobalTensor::SetValue and the accesses
// that bypass the cache are not on the vendor's list.
inline bool orders_scalar_access(const Call& call, bool stores_globally, bool is_past_cache) {
  return compiler_sees(call) && !is_past_cache &&
         (!stores_globally || (call.flags & ASCREF_CALL_AUTO_SYNC) != 0);
}

}  // namespace ascref
