// The entry points of system.h.
#include "instr/system/system.h"
#include "abi/entry.h"

using namespace ascref;

ascref_status ascref_core_init(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kNone, "asc_init", init_core);
}

ascref_status ascref_system_read(ascref_core* core, const ascref_call* call,
                                 ascref_system_register which, int64_t* value) {
  return run_call(core, call, Api::kAny, __func__, [&](Call& c) {
    if (c.is_given(value, "the value argument")) read_system_register(c, which, *value);
  });
}

ascref_status ascref_system_write(ascref_core* core, const ascref_call* call,
                                  ascref_system_register which, int64_t value) {
  return run_call(core, call, Api::kAny, __func__,
                  [&](Call& c) { write_system_register(c, which, value); });
}

ascref_status ascref_system_delay(ascref_core* core, const ascref_call* call, int64_t cycles) {
  return run_call(core, call, Api::kAscendC, "Nop", [&](Call& c) { delay(c, cycles); });
}

ascref_status ascref_scalar_compute(ascref_core* core, const ascref_call* call, ascref_scalar_op op,
                                    uint64_t bits, int64_t index, int64_t* result) {
  return run_keeping_windows(core, call, Api::kAny, __func__, [&](Call& c) {
    if (c.is_given(result, "the result argument")) scalar_compute(c, op, bits, index, *result);
  });
}

ascref_status ascref_argument_check(ascref_core* core, const ascref_call* call, const char* name,
                                    int64_t value, int64_t least, int64_t most) {
  return run_keeping_windows(core, call, Api::kNone, __func__, [&](Call& c) {
    if (c.is_given(name, "the name argument")) c.in_range(name, value, least, most);
  });
}
