// The entry points of simt.h.
#include "instr/simt/simt.h"

#include "abi/entry.h"

using namespace ascref;

// The threads' own findings have been delivered, so only the count tells of them.
ascref_status ascref_simt_run(ascref_core* core, const ascref_call* call,
                              const ascref_simt_function* function) {
  const uint64_t errors = core != nullptr ? core->totals.errors : 0;
  const ascref_status status = run_call(core, call, Api::kAny, __func__, [&](Call& c) {
    if (c.is_valid(function, "the function")) run_threads(c, *function);
  });
  return status == ASCREF_OK && core->totals.errors != errors ? ASCREF_REFUSED : status;
}

ascref_status ascref_simt_bound(ascref_core* core, const ascref_call* call, int64_t most) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) { bound_threads(c, most); });
}

ascref_status ascref_simt_barrier(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAny, __func__, wait_for_threads);
}

ascref_status ascref_simt_fence(ascref_core* core, const ascref_call* call, bool across_blocks) {
  return run_call(core, call, Api::kAny, __func__,
                  [&](Call& c) { fence_thread(c, across_blocks); });
}

ascref_status ascref_simt_exchange(ascref_core* core, const ascref_call* call,
                                   ascref_warp_op operation, ascref_type type, uint64_t value,
                                   int64_t lane, int64_t width, uint64_t* result) {
  return run_call(core, call, Api::kAny, __func__, [&](Call& c) {
    if (c.is_given(result, "the result"))
      exchange_in_warp(c, {operation, type, value, lane, width}, *result);
  });
}

ascref_status ascref_simt_update_pair(ascref_core* core, const ascref_call* call,
                                      ascref_atomic operation, ascref_type type,
                                      ascref_operand element, uint64_t value, uint64_t expected,
                                      uint64_t* old) {
  return run_call(core, call, Api::kAny, __func__, [&](Call& c) {
    if (c.is_given(old, "the old value"))
      update_in_thread(c, {operation, type, true, value, expected}, named(element, "address"),
                       *old);
  });
}

ascref_status ascref_simt_convert(ascref_core* core, const ascref_call* call, ascref_type to,
                                  ascref_type from, ascref_rounding rounding, bool saturates,
                                  uint64_t value, uint64_t* result) {
  return run_keeping_windows(core, call, Api::kNone, __func__, [&](Call& c) {
    if (!c.is_given(result, "the result")) return;
    convert_in_thread(c, to, from, rounding, saturates, value);
    if (!c.refused()) *result = value;
  });
}
