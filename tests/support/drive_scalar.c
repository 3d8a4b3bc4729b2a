/* Makes the calls of the ABI for scalar and declared accesses. */
#include "drive.h"

static ascref_status declare(subject* on, const ascref_call* call, const declare_args* given) {
  ascref_access accesses[2];
  for (int i = 0; i < 2; ++i) {
    const step_access* a = &given->accesses[i];
    accesses[i] = (ascref_access){sizeof(ascref_access),
                                  (uint32_t)a->flags,
                                  AT(a->at),
                                  (ascref_space)a->space,
                                  a->space == ASCREF_UB ? 8 : 0,
                                  a->size,
                                  a->count,
                                  a->stride};
  }
  return ascref_access_declare(on->core, call, (ascref_pipe)given->pipe, accesses, 2);
}

ascref_status drive_scalar(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  const int64_t size = ascref_type_size(s->type);
  switch (s->op) {
    case OP_DECLARE: return declare(on, call, &s->declare);
    case OP_GET:
      return ascref_scalar_load(on->core, call, (ascref_space)s->element.space,
                                (ascref_operand[]){AT(s->element.at)}, out, size);
    case OP_SET:
      return ascref_scalar_store(on->core, call, (ascref_space)s->element.space,
                                 (ascref_operand[]){AT(s->element.at)}, &s->element.value, size);
    default: abort();
  }
}
