/* Barriers, flags and mutexes, which lean to what the state makes legal. */
#include "decoder.h"

static void flag(decoder* d, step* s) {
  flag_args* a = &s->flag;
  const model* m = d->rig->oracle;
  a->from = pick_pipe(d);
  a->to = pick_pipe(d);
  if (a->from == a->to) a->to = a->from == V ? MTE2 : V;
  a->id = PICK_FROM(d, 0, 0, 1, event_ids(m) - 1);
  if (s->op != OP_WAIT || one_in(d, 8)) return;
  const int64_t flags = (int64_t)PIPES * PIPES * FLAG_IDS;
  for (int64_t start = pick(d, flags), i = start; i < start + flags; ++i) {
    const flag_args raised = {i / FLAG_IDS / PIPES % PIPES, i / FLAG_IDS % PIPES, i % FLAG_IDS};
    if (m->flags[raised.from][raised.to][raised.id] != 0) *a = raised;
  }
}

static void mutex(decoder* d, step* s) {
  mutex_args* a = &s->mutex;
  a->id = PICK_FROM(d, 0, 0, 1, 31);
  const int holder = d->rig->oracle->mutex_holders[a->id];
  a->pipe = holder != 0 && !one_in(d, 8) ? holder - 1 : pick_pipe(d);
  a->mode = holder != 0 && !one_in(d, 8) ? d->rig->oracle->sync.lock_modes[a->id] : one_in(d, 4);
  if (!one_in(d, 8)) s->op = holder != 0 ? OP_UNLOCK : OP_LOCK;
}

void decode_sync(decoder* d, step* s) {
  switch (s->op) {
    case OP_BARRIER: s->barrier.pipe = one_in(d, 8) ? ASCREF_PIPE_ALL : pick_pipe(d); break;
    case OP_NOTIFY:
    case OP_WAIT: flag(d, s); break;
    case OP_BROADCAST:
      s->broadcast.from = PICK_FROM(d, V, MTE2, MTE3);
      s->broadcast.id = PICK_FROM(d, 0, 1, 7);
      break;
    case OP_LOCK:
    case OP_UNLOCK: mutex(d, s); break;
    default: break;
  }
}
