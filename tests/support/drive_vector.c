/* Makes the calls of the ABI for the vector calls that work lane by lane. */
#include "drive.h"

static ascref_status fill_lanes(subject* on, const ascref_call* call, const step* s) {
  const fill_lanes_args* a = &s->fill_lanes;
  const ascref_lanes lanes = {sizeof lanes, a->bitwise != 0, {a->masks[0], a->masks[1]},
                              a->repeat,    a->block_stride, a->repeat_stride};
  return ascref_vector_fill_lanes(on->core, call, ascref_type_size(s->type), AT(a->dst), a->value,
                                  &lanes);
}

static ascref_vector_operand strided_at(const subject* on, const strided* operand) {
  return (ascref_vector_operand){AT(operand->at), operand->block_stride, operand->repeat_stride};
}

ascref_status drive_vector_op(subject* on, const ascref_call* call, const step* s,
                              ascref_vector_opcode opcode, int64_t out[4]) {
  const vector_args* a = &s->vector;
  ascref_vector_op op = {.struct_size = sizeof op,
                         .opcode = opcode,
                         .type = s->type,
                         .dst_type = (ascref_type)a->dst_type,
                         .mode = (int32_t)a->mode,
                         .flags = (uint32_t)a->flags,
                         .form = (ascref_lane_form)a->form,
                         .count = a->count,
                         .mask = {a->mask[0], a->mask[1]},
                         .repeat = a->repeat,
                         .scalar = {a->scalar[0], a->scalar[1]},
                         .dst = strided_at(on, &a->dst),
                         .src0 = strided_at(on, &a->src0),
                         .src1 = strided_at(on, &a->src1),
                         .extra = strided_at(on, &a->extra),
                         .tmp = AT(a->tmp)};
  op.result = (uint64_t*)out;
  return ascref_vector_run(on->core, call, &op);
}

static ascref_status set_deq_table(subject* on, const ascref_call* call, const deq_table_args* a) {
  uint64_t scales[ASCREF_DEQ_TABLE_SIZE];
  for (uint64_t i = 0; i < ASCREF_DEQ_TABLE_SIZE; ++i) scales[i] = a->first + i * a->increment;
  return ascref_vector_set_deq_table(on->core, call, AT(a->at), scales);
}

ascref_status drive_vector(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  const int64_t bit = control_bit_of(s->control_bit.bit);
  switch (s->op) {
    case OP_FILL:
      return ascref_vector_fill(on->core, call, ascref_type_size(s->type), AT(s->fill.dst),
                                s->fill.value, s->fill.count);
    case OP_FILL_LANES: return fill_lanes(on, call, s);
    case OP_MULS:
      return ascref_vector_multiply(on->core, call, s->type, AT(s->with_scalar.dst),
                                    AT(s->with_scalar.src), s->with_scalar.scalar,
                                    s->with_scalar.count);
    case OP_ADDS:
      return ascref_vector_add(on->core, call, s->type, AT(s->with_scalar.dst),
                               AT(s->with_scalar.src), s->with_scalar.scalar, s->with_scalar.count);
    case OP_ARANGE:
      return ascref_vector_arange(on->core, call, s->type, AT(s->arange.dst), s->arange.first,
                                  s->arange.increment, s->arange.count);
    case OP_CAST:
      return ascref_vector_cast(on->core, call, s->type, AT(s->cast.dst),
                                (ascref_type)s->cast.src_type, AT(s->cast.src),
                                (ascref_rounding)s->cast.rounding, s->cast.count);
    case OP_SET_MASK:
      return ascref_vector_set_mask(on->core, call, s->set_mask.high, s->set_mask.low);
    case OP_SET_FIRST_LANES:
      return ascref_vector_set_first_lanes(on->core, call, s->first_lanes.count);
    case OP_SET_CONTROL_BIT:
      return ascref_control_set(on->core, call, bit, bit, s->control_bit.value);
    case OP_GET_CONTROL_BIT: return ascref_control_get(on->core, call, bit, bit, (uint64_t*)out);
    case OP_SET_DEQ_SCALE: return ascref_vector_set_deq_scale(on->core, call, s->deq_scale.scale);
    case OP_SET_DEQ_TABLE: return set_deq_table(on, call, &s->deq_table);
    default: return drive_vector_op(on, call, s, (int)s->op - FIRST_VECTOR_ROW, out);
  }
}
