// The entry points of copy.h.
#include "abi/entry.h"
#include "instr/copy/copies.h"

using namespace ascref;

ascref_status ascref_copy_bytes(ascref_core* core, const ascref_call* call,
                                ascref_direction direction, ascref_operand dst, ascref_operand src,
                                int64_t size) {
  return run_call(core, call, Api::kC, __func__, [&](Call& c) {
    copy_bytes(c, direction, named(dst, "dst"), named(src, "src"), size);
  });
}

ascref_status ascref_copy_bursts(ascref_core* core, const ascref_call* call,
                                 ascref_direction direction, ascref_operand dst, ascref_operand src,
                                 int64_t n_burst, int64_t len_burst, int64_t a, int64_t b) {
  return run_call(core, call, Api::kC, __func__, [&](Call& c) {
    copy_bursts(c, direction, named(dst, "dst"), named(src, "src"), n_burst, len_burst, a, b);
  });
}

ascref_status ascref_copy_align(ascref_core* core, const ascref_call* call,
                                ascref_direction direction, ascref_type type, ascref_operand dst,
                                ascref_operand src, int64_t size) {
  return run_call(core, call, Api::kC, __func__, [&](Call& c) {
    copy_align(c, direction, type, named(dst, "dst"), named(src, "src"), size);
  });
}

ascref_status ascref_copy_set_padding(ascref_core* core, const ascref_call* call, ascref_type type,
                                      uint64_t bits) {
  return run_call(core, call, Api::kC, "asc_set_copy_pad_val",
                  [&](Call& c) { set_copy_padding(c, type, bits); });
}

ascref_status ascref_copy_elements(ascref_core* core, const ascref_call* call,
                                   ascref_direction direction, int64_t element_size,
                                   ascref_operand dst, ascref_operand src, int64_t count) {
  return run_call(core, call, Api::kAscendC, "DataCopy", [&](Call& c) {
    copy_elements(c, direction, element_size, named(dst, "dst"), named(src, "src"), count);
  });
}

ascref_status ascref_copy_padded(ascref_core* core, const ascref_call* call,
                                 const ascref_padded_copy* copy) {
  return run_call(core, call, Api::kAscendC, "DataCopyPad", [&](Call& c) {
    if (!c.is_valid(copy, "the copy")) return;
    auto given = *copy;
    given.dst = named(given.dst, "dst");
    given.src = named(given.src, "src");
    copy_padded(c, given);
  });
}
