// The entry points of atomic.h.
#include "instr/copy/atomic.h"

#include "abi/entry.h"
#include "instr/simt/simt.h"

using namespace ascref;

ascref_status ascref_atomic_set_mode(ascref_core* core, const ascref_call* call, ascref_atomic mode,
                                     ascref_type type) {
  return run_call(core, call, Api::kAny, __func__,
                  [&](Call& c) { set_atomic_mode(c, mode, type); });
}

ascref_status ascref_atomic_set_type(ascref_core* core, const ascref_call* call, ascref_type type) {
  return run_call(core, call, Api::kAscendC, "SetAtomicType",
                  [&](Call& c) { set_atomic_type(c, type); });
}

ascref_status ascref_atomic_set_store_config(ascref_core* core, const ascref_call* call,
                                             int64_t version, int64_t type, int64_t op) {
  return run_call(core, call, Api::kAny, __func__,
                  [&](Call& c) { set_store_atomic(c, version, type, op); });
}

ascref_status ascref_atomic_get_store_config(ascref_core* core, const ascref_call* call,
                                             uint16_t config[2]) {
  return run_call(core, call, Api::kAny, __func__, [&](Call& c) {
    if (c.is_given(config, "the config")) get_store_atomic(c, config);
  });
}

ascref_status ascref_atomic_update(ascref_core* core, const ascref_call* call,
                                   ascref_atomic operation, ascref_type type,
                                   ascref_operand element, uint64_t value, uint64_t expected,
                                   uint64_t* old) {
  return run_call(core, call, Api::kAny, __func__, [&](Call& c) {
    if (!c.is_given(old, "the old value")) return;
    element = named(element, "address");
    if (core->threads.running != nullptr)
      return update_in_thread(c, {operation, type, false, value, expected}, element, *old);
    update_atomically(c, operation, type, element, value, expected, *old);
  });
}
