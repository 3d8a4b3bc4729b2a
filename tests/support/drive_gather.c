/* Makes the calls of the ABI for the vector calls that move lanes about. */
#include "drive.h"

static ascref_status gather_mask(subject* on, const ascref_call* call, const step* s,
                                 uint64_t* kept) {
  const gather_mask_args* a = &s->gather_mask;
  const ascref_gather_mask given = {
      sizeof given, a->reduce != 0, AT(a->dst), AT(a->src),      ascref_type_size(s->type),
      a->pattern,   a->mask,        a->repeat,  a->block_stride, a->repeat_stride};
  return ascref_vector_gather_mask(on->core, call, &given, kept);
}

ascref_status drive_gather(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  switch (s->op) {
    case OP_GATHER:
      return ascref_vector_gather(on->core, call, ascref_type_size(s->type), AT(s->gather.dst),
                                  AT(s->gather.src), AT(s->gather.offsets), s->gather.base,
                                  s->gather.count);
    case OP_GATHER_MASK: return gather_mask(on, call, s, (uint64_t*)out);
    default: abort();
  }
}
