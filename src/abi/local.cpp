// The entry points of local.h.
#include "abi/entry.h"
#include "framework/local_arrays.h"

using namespace ascref;

ascref_status ascref_kernel_prepare(ascref_core* block, const ascref_call* call, const void* frame,
                                    int64_t dynamic_bytes) {
  return run_call(block, call, Api::kNone, __func__,
                  [&](Call& c) { prepare_kernel(c, frame, dynamic_bytes); });
}

ascref_status ascref_kernel_enter(ascref_core* core, const ascref_call* call, const void* frame) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    if (core->threads.running != nullptr) return;  // each thread of a SIMT kernel comes here
    enter_kernel(c, frame);
    ascref_kernel_frame = core->locals.running_frame();
    ascref_kernel_core = core;
  });
}

ascref_status ascref_kernel_leave(ascref_core* core) {
  return run_call(core, nullptr, Api::kNone, __func__, [&](Call& c) {
    if (core->threads.running != nullptr) return;
    if (core->locals.depth == 1) core->threads.finish();
    ascref_kernel_frame = core->locals.depth > 1 ? core->locals.frame : nullptr;
    leave_kernel(c);
  });
}

ascref_status ascref_local_enter(ascref_core* core, const ascref_call* call,
                                 const ascref_local_array* array, void** address) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    if (c.is_valid(array, "the array") && c.is_given(address, "the address"))
      enter_array(c, *array, *address);
  });
}

ascref_status ascref_local_leave(ascref_core* core, const void* address) {
  if (core == nullptr) return ASCREF_NO_CORE;
  leave_array(*core, address);
  return ASCREF_OK;
}

ascref_status ascref_local_subscript(ascref_core* core, const ascref_call* call,
                                     const void* address, int64_t index, uint64_t count) {
  return run_call(core, call, Api::kNone, __func__,
                  [&](Call& c) { judge_subscript(c, address, index, count); });
}

ascref_status ascref_local_dynamic(ascref_core* core, const ascref_call* call, const char* name,
                                   void** address) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    if (c.is_given(address, "the address")) find_dynamic_array(c, name, *address);
  });
}
