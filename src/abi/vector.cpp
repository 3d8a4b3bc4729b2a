// The entry points of vector.h.
#include "abi/entry.h"
#include "instr/vector/control.h"
#include "instr/vector/crosslane/crosslane.h"

using namespace ascref;

namespace {

Op counted(ascref_vector_opcode opcode, ascref_type type, ascref_operand dst, ascref_operand src,
           uint64_t scalar, int64_t count) {
  Op op{};
  op.struct_size = sizeof op;
  op.opcode = opcode;
  op.type = type;
  op.count = count;
  op.scalar[0] = scalar;
  op.dst.at = dst;
  op.src0.at = src;
  return op;
}

ascref_type unsigned_type(int64_t size) {
  return size == 1   ? ASCREF_U8
         : size == 2 ? ASCREF_U16
         : size == 4 ? ASCREF_U32
         : size == 8 ? ASCREF_U64
                     : ASCREF_TYPE_NONE;
}

ascref_status run_in_ascendc(ascref_core* core, const ascref_call* call, const Op& op) {
  return run_call(core, call, Api::kAscendC, find_row(op.opcode)->info.name,
                  [&](Call& c) { run_vector(c, op); });
}

}  // namespace

ascref_status ascref_vector_run(ascref_core* core, const ascref_call* call,
                                const ascref_vector_op* op) {
  const Row* row =
      op != nullptr && op->struct_size >= kFirstSize<Op> ? find_row(op->opcode) : nullptr;
  const char* name = row != nullptr ? row->info.name : "ascref_vector_run";
  const char* c_name = row != nullptr ? row->info.c_name : nullptr;
  const Api api = c_name == nullptr ? Api::kAscendC : name == nullptr ? Api::kC : Api::kAny;
  return run_call(core, call, api, name != nullptr ? name : c_name, [&](Call& c) {
    if (c.is_valid(op, "the operation")) run_vector(c, *op);
  });
}

const ascref_vector_info* ascref_vector_describe(ascref_vector_opcode opcode) {
  const Row* row = find_row(opcode);
  return row != nullptr ? &row->info : nullptr;
}

uint32_t ascref_vector_modes(ascref_vector_opcode opcode, int32_t chip, ascref_dialect dialect,
                             ascref_type type, ascref_type dst_type, ascref_lane_form form) {
  Op op = counted(opcode, type, {}, {}, 0, 0);
  op.dst_type = dst_type;
  op.form = form;
  const Row* row = find_row(opcode);
  return row != nullptr && find_chip(chip) != nullptr
             ? modes_of(*row, op, *find_chip(chip), dialect)
             : 0;
}

ascref_status ascref_vector_set_mask(ascref_core* core, const ascref_call* call, uint64_t high,
                                     uint64_t low) {
  return run_call(core, call, Api::kAny, "SetVectorMask", [&](Call& c) {
    if (has_vector_calls(c)) c.core.registers.mask = {low, high};
  });
}

ascref_status ascref_vector_set_first_lanes(ascref_core* core, const ascref_call* call,
                                            int64_t lanes) {
  return run_call(core, call, Api::kAscendC, "SetVectorMask", [&](Call& c) {
    if (c.in_range("the mask", lanes, 0, INT32_MAX))
      c.core.registers.mask = first_lanes(static_cast<uint64_t>(lanes));
  });
}

ascref_status ascref_vector_set_addresses(ascref_core* core, const ascref_call* call,
                                          int64_t number, const ascref_operand* blocks) {
  return run_call(core, call, Api::kAny, "asc_set_va_reg",
                  [&](Call& c) { set_address_register(c, number, blocks); });
}

ascref_status ascref_control_set(ascref_core* core, const ascref_call* call, int64_t first,
                                 int64_t last, uint64_t value) {
  return run_call(core, call, Api::kAny, "SetCtrlSpr",
                  [&](Call& c) { set_control(c, first, last, value); });
}

ascref_status ascref_control_get(ascref_core* core, const ascref_call* call, int64_t first,
                                 int64_t last, uint64_t* value) {
  return run_call(core, call, Api::kAny, "GetCtrlSpr", [&](Call& c) {
    if (c.is_given(value, "the value argument")) get_control(c, first, last, *value);
  });
}

ascref_status ascref_vector_set_deq_scale(ascref_core* core, const ascref_call* call,
                                          uint64_t scale) {
  return run_call(core, call, Api::kAny, "SetDeqScale", [&](Call& c) { set_deq_scale(c, scale); });
}

ascref_status ascref_vector_set_deq_table(ascref_core* core, const ascref_call* call,
                                          ascref_operand table, const uint64_t* scales) {
  return run_call(core, call, Api::kAny, "SetDeqScale",
                  [&](Call& c) { set_deq_table(c, named(table, "the table"), scales); });
}

ascref_status ascref_vector_fill(ascref_core* core, const ascref_call* call, int64_t element_size,
                                 ascref_operand dst, uint64_t bits, int64_t count) {
  return run_call(core, call, Api::kAny, "asc_duplicate", [&](Call& c) {
    run_vector(c, counted(ASCREF_VECTOR_FILL, unsigned_type(element_size), dst, {}, bits, count));
  });
}

ascref_status ascref_vector_fill_lanes(ascref_core* core, const ascref_call* call,
                                       int64_t element_size, ascref_operand dst, uint64_t bits,
                                       const ascref_lanes* lanes) {
  return run_call(core, call, Api::kAscendC, "Duplicate", [&](Call& c) {
    if (!c.is_valid(lanes, "the lanes")) return;
    Op op = counted(ASCREF_VECTOR_FILL, unsigned_type(element_size), dst, {}, bits,
                    static_cast<int64_t>(lanes->mask[0]));
    op.form = lanes->bitwise != 0 ? ASCREF_LANES_BITS : ASCREF_LANES_FIRST;
    std::copy_n(lanes->mask, 2, op.mask);
    op.repeat = lanes->repeat;
    op.dst = {dst, lanes->block_stride, lanes->repeat_stride};
    run_vector(c, op);
  });
}

ascref_status ascref_vector_multiply(ascref_core* core, const ascref_call* call, ascref_type type,
                                     ascref_operand dst, ascref_operand src, uint64_t scalar,
                                     int64_t count) {
  return run_in_ascendc(core, call,
                        counted(ASCREF_VECTOR_MUL_SCALAR, type, dst, src, scalar, count));
}

ascref_status ascref_vector_add(ascref_core* core, const ascref_call* call, ascref_type type,
                                ascref_operand dst, ascref_operand src, uint64_t scalar,
                                int64_t count) {
  return run_in_ascendc(core, call,
                        counted(ASCREF_VECTOR_ADD_SCALAR, type, dst, src, scalar, count));
}

ascref_status ascref_vector_arange(ascref_core* core, const ascref_call* call, ascref_type type,
                                   ascref_operand dst, uint64_t first, uint64_t step,
                                   int64_t count) {
  return run_call(core, call, Api::kAscendC, "Arange", [&](Call& c) {
    const bool is_index = std::string_view(c.site.call) == "CreateVecIndex";
    Op op = counted(is_index ? ASCREF_VECTOR_CREATE_INDEX : ASCREF_VECTOR_ARANGE, type, dst, {},
                    first, count);
    op.scalar[1] = step;
    run_vector(c, op);
  });
}

ascref_status ascref_vector_cast(ascref_core* core, const ascref_call* call, ascref_type dst_type,
                                 ascref_operand dst, ascref_type src_type, ascref_operand src,
                                 ascref_rounding rounding, int64_t count) {
  Op op = counted(ASCREF_VECTOR_CAST, src_type, dst, src, 0, count);
  op.dst_type =
      dst_type != ASCREF_TYPE_NONE ? dst_type : -1;  // here it does not mean the same type
  op.mode = rounding;
  return run_in_ascendc(core, call, op);
}

ascref_status ascref_vector_gather(ascref_core* core, const ascref_call* call, int64_t element_size,
                                   ascref_operand dst, ascref_operand src, ascref_operand offsets,
                                   int64_t base, int64_t count) {
  Op op = counted(ASCREF_VECTOR_GATHER, unsigned_type(element_size), dst, src,
                  static_cast<uint64_t>(base), count);
  op.extra.at = named(offsets, "offsets");
  return run_in_ascendc(core, call, op);
}

ascref_status ascref_vector_gather_mask(ascref_core* core, const ascref_call* call,
                                        const ascref_gather_mask* gather, uint64_t* kept) {
  return run_call(core, call, Api::kAscendC, "GatherMask", [&](Call& c) {
    if (!c.is_valid(gather, "the gather") || !c.is_given(kept, "the kept argument") ||
        !c.in_range("the pattern", gather->pattern, 1, 7))
      return;
    Op op = counted(ASCREF_VECTOR_GATHER_MASK, unsigned_type(gather->element_size), gather->dst, {},
                    0, gather->mask);
    op.mode = static_cast<int32_t>(gather->pattern);
    op.form = gather->reduce != 0 ? ASCREF_LANES_COUNT : ASCREF_LANES_FIRST;
    op.repeat = gather->repeat;
    op.src0 = {named(gather->src, "src"), gather->block_stride, gather->repeat_stride};
    op.result = kept;
    run_vector(c, op);
  });
}
