// The entry points of copy.h.
#include "abi/entry.h"
#include "instr/copy/copies.h"

using namespace ascref;

namespace {

// Runs a copy that is described by a struct with a `dst` and a `src`.
template <class Copy>
ascref_status run_copy(ascref_core* core, const ascref_call* call, Api api, const char* name,
                       const Copy* copy, void (*instruction)(Call&, const Copy&)) {
  return run_call(core, call, api, name, [&](Call& c) {
    const auto whole = c.read(copy, "the copy");
    if (!whole) return;
    Copy given = *whole;
    given.dst = named(given.dst, "dst");
    given.src = named(given.src, "src");
    instruction(c, given);
  });
}

}  // namespace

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
  return run_call(core, call, Api::kAny, "asc_set_copy_pad_val",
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
  return run_copy(core, call, Api::kAscendC, "DataCopyPad", copy, copy_padded);
}

ascref_status ascref_copy_align_bursts(ascref_core* core, const ascref_call* call,
                                       const ascref_align_copy* copy) {
  return run_copy(core, call, Api::kC, __func__, copy, copy_align_bursts);
}

ascref_status ascref_copy_blocks(ascref_core* core, const ascref_call* call,
                                 const ascref_block_copy* copy) {
  return run_copy(core, call, Api::kAscendC, "DataCopy", copy, copy_blocks);
}

ascref_status ascref_copy_slices(ascref_core* core, const ascref_call* call,
                                 const ascref_sliced_copy* copy) {
  return run_copy(core, call, Api::kAscendC, "DataCopy", copy, copy_slices);
}

ascref_status ascref_copy_matrices(ascref_core* core, const ascref_call* call,
                                   const ascref_matrix_copy* copy) {
  return run_copy(core, call, Api::kAscendC, "DataCopy", copy, copy_matrices);
}

ascref_status ascref_copy_ndim(ascref_core* core, const ascref_call* call,
                               const ascref_ndim_copy* copy) {
  return run_copy(core, call, Api::kAny, __func__, copy, copy_ndim);
}

ascref_status ascref_copy_set_loop_counts(ascref_core* core, const ascref_call* call,
                                          ascref_direction direction, int64_t inner,
                                          int64_t outer) {
  return run_call(core, call, Api::kAny, __func__,
                  [&](Call& c) { set_loop_counts(c, direction, inner, outer); });
}

ascref_status ascref_copy_set_loop_strides(ascref_core* core, const ascref_call* call,
                                           ascref_direction direction, int64_t loop,
                                           int64_t src_stride, int64_t dst_stride) {
  return run_call(core, call, Api::kAny, __func__,
                  [&](Call& c) { set_loop_strides(c, direction, loop, src_stride, dst_stride); });
}

ascref_status ascref_copy_set_ndim_strides(ascref_core* core, const ascref_call* call,
                                           int64_t dimension, int64_t dst_stride,
                                           int64_t src_stride) {
  return run_call(core, call, Api::kC, __func__,
                  [&](Call& c) { set_ndim_strides(c, dimension, dst_stride, src_stride); });
}

ascref_status ascref_copy_set_ndim_pad_counts(ascref_core* core, const ascref_call* call,
                                              uint64_t counts) {
  return run_call(core, call, Api::kC, __func__, [&](Call& c) { set_ndim_pad_counts(c, counts); });
}

ascref_status ascref_copy_set_ndim_padding(ascref_core* core, const ascref_call* call,
                                           ascref_type type, uint64_t bits) {
  return run_call(core, call, Api::kC, __func__, [&](Call& c) { set_ndim_padding(c, type, bits); });
}

ascref_status ascref_copy_refresh_ndim_cache(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAny, __func__, judge_has_ndim_copies);
}
