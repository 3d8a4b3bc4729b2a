/* Makes the calls of the ABI for the copies. */
#include "drive.h"

static ascref_status copy_pad(subject* on, const ascref_call* call, const step* s) {
  const copy_pad_args* a = &s->copy_pad;
  const ascref_padded_copy given = {sizeof given,
                                    (int32_t)a->direction,
                                    AT(a->dst),
                                    AT(a->src),
                                    ascref_type_size(s->type),
                                    a->pieces,
                                    a->size,
                                    a->src_gap,
                                    a->dst_gap,
                                    a->left,
                                    a->right,
                                    a->value,
                                    a->is_pad};
  return ascref_copy_padded(on->core, call, &given);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every driver has this signature */
ascref_status drive_copy(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  (void)out;
  switch (s->op) {
    case OP_COPY:
      return ascref_copy_bytes(on->core, call, (int32_t)s->copy.direction, AT(s->copy.dst),
                               AT(s->copy.src), s->copy.size);
    case OP_COPY_ALIGN:
      return ascref_copy_align(on->core, call, (int32_t)s->copy.direction, s->type, AT(s->copy.dst),
                               AT(s->copy.src), s->copy.size);
    case OP_DATA_COPY:
      return ascref_copy_elements(on->core, call, (int32_t)s->data_copy.direction,
                                  ascref_type_size(s->type), AT(s->data_copy.dst),
                                  AT(s->data_copy.src), s->data_copy.count);
    case OP_COPY_BURSTS:
      return ascref_copy_bursts(on->core, call, (int32_t)s->bursts.direction, AT(s->bursts.dst),
                                AT(s->bursts.src), s->bursts.count, s->bursts.length,
                                s->bursts.first_stride, s->bursts.second_stride);
    case OP_COPY_PAD: return copy_pad(on, call, s);
    case OP_SET_PADDING: return ascref_copy_set_padding(on->core, call, s->type, s->padding.value);
    default: abort();
  }
}
