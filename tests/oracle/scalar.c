/* Scalar loads and stores, declared accesses, and the calls on the data cache. */
#include "copy.h"

static void declare(model* m, const declare_args* given) {
  need(is_pipe(given->pipe), BAD_ARGUMENT);
  for (const step_access* a = given->accesses; a != given->accesses + 2; ++a)
    need(within(a->flags, 1, 7) && a->flags != 4 && within(a->space, 0, 1), BAD_ARGUMENT);
  if (refused(m)) return;
  use* in_place[2] = {NULL, NULL};
  for (int64_t i = 0; i < 2; ++i) {
    const step_access* a = &given->accesses[i];
    if (a->size == 0) continue;
    use* u = operand(m, a->at, a->flags & ASCREF_ACCESS_WRITE, (ascref_space)a->space,
                     a->space == ASCREF_UB ? 8 : 1);
    /* These are unsigned in the ABI, so a negative one is huge. */
    cover(m, 0, a->size < 0 ? INT64_MAX : a->size,
          a->count < 0 ? INT64_MAX : a->count + (a->count == 0),
          a->stride < 0 ? INT64_MAX : a->stride);
    if (a->flags & ASCREF_ACCESS_MAY_OVERLAP) in_place[i] = u;
  }
  may_overlap(m, in_place[0], in_place[1]);
  commit(m, (int)given->pipe);
}

static void scalar(model* m, const step* s) {
  const element_args* a = &s->element;
  const int64_t size = bytes_in(s->type);
  const bool is_uncached = s->op == OP_UNCACHED_GET || s->op == OP_UNCACHED_SET;
  const bool writes = s->op != OP_GET && s->op != OP_UNCACHED_GET;
  const int chips = m->dialect == ASCREF_DIALECT_C ? ON_950 : C_CHIPS;
  need(!is_uncached || (chips >> m->chip & 1), UNSUPPORTED_ON_CHIP);
  need((is_uncached || within(a->space, 0, 1)) && size != 0, BAD_ARGUMENT);
  if (refused(m)) return;
  use* u = operand(m, a->at, writes, is_uncached ? ASCREF_GM : (ascref_space)a->space, 1);
  u->bypasses_cache = is_uncached;
  u->is_reference = s->op == OP_ASSIGN;
  cover(m, 0, size, 1, 0);
  if (!commit(m, S)) return;
  if (writes)
    put_bits(data(m, u), size, a->value);
  else
    m->result.out[0] = (int64_t)get_bits(data(m, u), size);
}

static bool is_in_gm(int64_t address) { return within(address, GM(0), GM(GM_BYTES - 1)); }

static void clean(model* m, const line_args* a) {
  const bool is_950 = m->chip == ASCREF_CHIP_950;
  if (!need(within(a->memory, -1, 3), BAD_ARGUMENT)) return;
  need(a->memory == ASCREF_CACHE_DEFAULT || m->chip != ASCREF_CHIP_310P, UNSUPPORTED_ON_CHIP);
  need(m->dialect == ASCREF_DIALECT_C ? !(is_950 && a->entire && a->memory == ASCREF_CACHE_UB)
                                      : is_950 || a->memory != ASCREF_CACHE_ATOMIC,
       UNSUPPORTED_ON_CHIP);
  need(a->entire || a->at != NIL, NULL_OPERAND);
  if (refused(m) || a->memory == ASCREF_CACHE_UB) return;
  if (a->entire)
    drop_lines(m, 0, GM_BYTES);
  else if (is_in_gm(a->at))
    drop_lines(m, a->at - GM(0), a->at - GM(0) + 1);
}

static void invalidate(model* m) {
  need(memchr(m->cache.dirty, true, GM_BYTES) == NULL, STALE_CACHE);
  if (!refused(m)) drop_lines(m, 0, GM_BYTES);
}

static void preload(model* m, const line_args* a) {
  if (need(a->at != NIL, NULL_OPERAND) && is_in_gm(a->at))
    hold_lines(m, a->at - GM(0), a->at - GM(0) + 1);
}

void run_scalar(model* m, const step* s) {
  switch (s->op) {
    case OP_DECLARE: declare(m, &s->declare); break;
    case OP_CLEAN: clean(m, &s->line); break;
    case OP_INVALIDATE: invalidate(m); break;
    case OP_PRELOAD: preload(m, &s->line); break;
    default: scalar(m, s);
  }
}
