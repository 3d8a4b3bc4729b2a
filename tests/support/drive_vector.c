/* Makes the calls of the ABI for the vector calls that work lane by lane. */
#include "drive.h"

static ascref_status fill_lanes(subject* on, const ascref_call* call, const step* s) {
  const fill_lanes_args* a = &s->fill_lanes;
  const ascref_lanes lanes = {sizeof lanes, a->bitwise != 0, {a->masks[0], a->masks[1]},
                              a->repeat,    a->block_stride, a->repeat_stride};
  return ascref_vector_fill_lanes(on->core, call, ascref_type_size(s->type), AT(a->dst), a->value,
                                  &lanes);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every driver has this signature */
ascref_status drive_vector(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  (void)out;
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
    default: abort();
  }
}
