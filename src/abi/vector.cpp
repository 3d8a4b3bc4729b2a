// The entry points of vector.h.
#include "instr/vector/vector.h"
#include "abi/entry.h"

using namespace ascref;

ascref_status ascref_vector_fill(ascref_core* core, const ascref_call* call, int64_t element_size,
                                 ascref_operand dst, uint64_t bits, int64_t count) {
  return run_call(core, call, Api::kAny, "asc_duplicate",
                  [&](Call& c) { duplicate(c, element_size, named(dst, "dst"), bits, count); });
}

ascref_status ascref_vector_fill_lanes(ascref_core* core, const ascref_call* call,
                                       int64_t element_size, ascref_operand dst, uint64_t bits,
                                       const ascref_lanes* lanes) {
  return run_call(core, call, Api::kAscendC, "Duplicate", [&](Call& c) {
    if (c.is_valid(lanes, "the lanes"))
      duplicate_lanes(c, element_size, named(dst, "dst"), bits, *lanes);
  });
}

ascref_status ascref_vector_multiply(ascref_core* core, const ascref_call* call, ascref_type type,
                                     ascref_operand dst, ascref_operand src, uint64_t scalar,
                                     int64_t count) {
  return run_call(core, call, Api::kAscendC, "Muls", [&](Call& c) {
    scalar_op(c, ScalarOp::kMultiply, type, named(dst, "dst"), named(src, "src"), scalar, count);
  });
}

ascref_status ascref_vector_add(ascref_core* core, const ascref_call* call, ascref_type type,
                                ascref_operand dst, ascref_operand src, uint64_t scalar,
                                int64_t count) {
  return run_call(core, call, Api::kAscendC, "Adds", [&](Call& c) {
    scalar_op(c, ScalarOp::kAdd, type, named(dst, "dst"), named(src, "src"), scalar, count);
  });
}

ascref_status ascref_vector_arange(ascref_core* core, const ascref_call* call, ascref_type type,
                                   ascref_operand dst, uint64_t first, uint64_t step,
                                   int64_t count) {
  return run_call(core, call, Api::kAscendC, "Arange",
                  [&](Call& c) { arange(c, type, named(dst, "dst"), first, step, count); });
}

ascref_status ascref_vector_cast(ascref_core* core, const ascref_call* call, ascref_type dst_type,
                                 ascref_operand dst, ascref_type src_type, ascref_operand src,
                                 ascref_rounding rounding, int64_t count) {
  return run_call(core, call, Api::kAscendC, "Cast", [&](Call& c) {
    cast(c, dst_type, named(dst, "dst"), src_type, named(src, "src"), rounding, count);
  });
}

ascref_status ascref_vector_gather(ascref_core* core, const ascref_call* call, int64_t element_size,
                                   ascref_operand dst, ascref_operand src, ascref_operand offsets,
                                   int64_t base, int64_t count) {
  return run_call(core, call, Api::kAscendC, "Gather", [&](Call& c) {
    gather(c, element_size, named(dst, "dst"), named(src, "src"), named(offsets, "offsets"), base,
           count);
  });
}

ascref_status ascref_vector_gather_mask(ascref_core* core, const ascref_call* call,
                                        const ascref_gather_mask* gather, uint64_t* kept) {
  return run_call(core, call, Api::kAscendC, "GatherMask", [&](Call& c) {
    if (!c.is_valid(gather, "the gather")) return;
    auto given = *gather;
    given.dst = named(given.dst, "dst");
    given.src = named(given.src, "src");
    if (c.is_given(kept, "the kept argument")) gather_mask(c, given, *kept);
  });
}
