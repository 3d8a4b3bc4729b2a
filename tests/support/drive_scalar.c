/* Makes the calls of the ABI for scalar and declared accesses, and the data cache. */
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
  const ascref_status status =
      ascref_access_declare(on->core, call, (ascref_pipe)given->pipe, accesses, 2);
  /* The instruction's work is over at the next call, so later test data is not taken for it. */
  ascref_core_get_info(on->core, &(ascref_core_info){.struct_size = sizeof(ascref_core_info)});
  return status;
}

ascref_status drive_scalar(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  const int64_t size = ascref_type_size(s->type);
  switch (s->op) {
    case OP_DECLARE: return declare(on, call, &s->declare);
    case OP_GET:
      return ascref_scalar_load(on->core, call, (ascref_space)s->element.space,
                                (ascref_operand[]){AT(s->element.at)}, out, size);
    case OP_SET:
    case OP_ASSIGN: {
      ascref_call store = *call;
      store.flags |= s->op == OP_ASSIGN ? ASCREF_CALL_AUTO_SYNC : 0;
      return ascref_scalar_store(on->core, &store, (ascref_space)s->element.space,
                                 (ascref_operand[]){AT(s->element.at)}, &s->element.value, size);
    }
    case OP_UNCACHED_GET: return ascref_uncached_load(on->core, call, AT(s->element.at), out, size);
    case OP_UNCACHED_SET:
      return ascref_uncached_store(on->core, call, AT(s->element.at), &s->element.value, size);
    case OP_CLEAN:
      return ascref_cache_clean(on->core, call, (ascref_cache_memory)s->line.memory,
                                s->line.entire ? NULL : (ascref_operand[]){AT(s->line.at)});
    case OP_INVALIDATE: return ascref_cache_invalidate(on->core, call);
    case OP_PRELOAD: return ascref_cache_preload(on->core, call, AT(s->line.at));
    default: abort();
  }
}
