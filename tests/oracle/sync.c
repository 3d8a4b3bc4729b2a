/* Barriers, flags, mutexes and the end of a kernel. */
#include "copy.h"

static void end_kernel(model* m) {
  for (int i = 0; i < PIPES * PIPES * FLAG_IDS; ++i) {
    need(m->flags[i / FLAG_IDS / PIPES][i / FLAG_IDS % PIPES][i % FLAG_IDS] == 0 ||
             m->framework.queue_holds[i / FLAG_IDS / PIPES][i / FLAG_IDS % PIPES][i % FLAG_IDS],
         NOTIFY_UNCONSUMED);
  }
  for (int id = 0; id < 32; ++id) need(m->mutex_holders[id] == 0, MUTEX_MISUSE);
  need(!m->copy.is_atomic && !counts_elements(m), MODE_LEFT_SET);
  need(!is_looping(m, ASCREF_GM_TO_UB) && !is_looping(m, ASCREF_UB_TO_GM), MODE_LEFT_SET);
  end_vector_function(m);
  drop_lines(m, 0, GM_BYTES);
  for (int i = 0; i < m->buffer_count; ++i) m->buffers[i].event = -1;
  memset(m->flags, 0, sizeof m->flags);
  memset(m->framework.queue_holds, 0, sizeof m->framework.queue_holds);
  memset(m->mutex_holders, 0, sizeof m->mutex_holders);
  m->past_count = m->piece_count = m->node_count = 0;
}

static void broadcast(model* m, int from, int64_t id) {
  if (!need((from == V || from == MTE2 || from == MTE3) && within(id, 0, 7), BAD_ARGUMENT)) return;
  const int targets[] = {from == V ? MTE2 : V, from == MTE3 ? MTE2 : MTE3, S};
  const int count = from == V ? 3 : 2;
  for (int i = 0; i < count; ++i) need(m->flags[from][targets[i]][id] == 0, DOUBLE_NOTIFY);
  if (refused(m)) return;
  for (int i = 0; i < count; ++i) raise_flag(m, from, targets[i], id);
  for (int i = 0; i < count; ++i) lower_flag(m, from, targets[i], id);
  if (from != V) order_pipes(m, from, from);
}

static void use_mutex(model* m, const step* s) {
  const mutex_args* a = &s->mutex;
  if (!need(is_pipe(a->pipe) && within(a->id, 0, 31) && within(a->mode, 0, 1), BAD_ARGUMENT))
    return;
  if (s->op == OP_LOCK) {
    need(m->dialect != ASCREF_DIALECT_ASCENDC || a->id < 28, TOLERATED_LIMIT);
    need(m->mutex_holders[a->id] == 0, MUTEX_MISUSE);
  } else {
    need(m->mutex_holders[a->id] == a->pipe + 1 && m->sync.lock_modes[a->id] == a->mode,
         MUTEX_MISUSE);
  }
  if (refused(m)) return;
  m->sync.lock_modes[a->id] = a->mode;
  (s->op == OP_LOCK ? lock_mutex : unlock_mutex)(m, (int)a->pipe, (int)a->id, a->mode == 0);
}

static void barrier(model* m, int pipe) {
  if (pipe == ASCREF_PIPE_ALL)
    order_everything(m);
  else if (need(is_pipe(pipe) && pipe != S, BAD_ARGUMENT))
    order_pipes(m, pipe, pipe);
}

static void use_flag(model* m, const step* s) {
  const flag_args* a = &s->flag;
  if (!check_flag(m, a->from, a->to, a->id)) return;
  if (s->op == OP_NOTIFY)
    need(m->flags[a->from][a->to][a->id] == 0, DOUBLE_NOTIFY);
  else
    need(m->flags[a->from][a->to][a->id] != 0, WAIT_WITHOUT_NOTIFY);
  if (!refused(m))
    (s->op == OP_NOTIFY ? raise_flag : lower_flag)(m, (int)a->from, (int)a->to, a->id);
}

void run_sync(model* m, const step* s) {
  switch (s->op) {
    case OP_KERNEL_END: end_kernel(m); break;
    case OP_BARRIER: barrier(m, (int)s->barrier.pipe); break;
    case OP_NOTIFY:
    case OP_WAIT: use_flag(m, s); break;
    case OP_BROADCAST: broadcast(m, (int)s->broadcast.from, s->broadcast.id); break;
    case OP_LOCK:
    case OP_UNLOCK: use_mutex(m, s); break;
    default: abort();
  }
}
