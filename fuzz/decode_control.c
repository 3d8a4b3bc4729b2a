/* Synchronisation, buffers and queues, which lean to what the state makes legal. */
#include "decoder.h"

static int64_t pick_pipe(decoder* d) {
  return PICK_FROM(d, V, V, MTE2, MTE2, MTE3, MTE3, S, ASCREF_PIPE_M, ASCREF_PIPE_MTE1,
                   ASCREF_PIPE_FIX);
}

static void flag(decoder* d, step* s) {
  const model* m = d->rig->oracle;
  s->n[0] = pick_pipe(d);
  s->n[1] = pick_pipe(d);
  if (s->n[0] == s->n[1]) s->n[1] = s->n[0] == V ? MTE2 : V;
  s->n[2] = PICK_FROM(d, 0, 0, 1, event_ids(m) - 1);
  if (s->op != OP_WAIT || one_in(d, 8)) return;
  const int64_t flags = (int64_t)PIPES * PIPES * 8;
  for (int64_t start = pick(d, flags), i = start; i < start + flags; ++i) {
    const int64_t raised[] = {i / 8 / PIPES % PIPES, i / 8 % PIPES, i % 8};
    if (m->flags[raised[0]][raised[1]][raised[2]] != 0) memcpy(s->n, raised, sizeof raised);
  }
}

static void use_queue(decoder* d, step* s) {
  const model* m = d->rig->oracle;
  s->n[0] = m->first_live_queue + pick(d, m->queue_count - m->first_live_queue);
  s->n[1] = 1 + pick(d, m->buffer_count);
  if (s->n[0] >= m->queue_count || one_in(d, 8)) return;
  const queue* q = &m->queues[s->n[0]];
  for (int64_t start = pick(d, q->count), i = start; i < start + q->count; ++i) {
    if (m->buffers[q->first + i % q->count].state == TAKEN) s->n[1] = q->first + i % q->count + 1;
  }
}

void decode_control(decoder* d, step* s) {
  const model* m = d->rig->oracle;
  int64_t* n = s->n;
  switch (s->op) {
    case OP_SEVERITY:
      n[0] = PICK_FROM(d, ASCREF_RULE_MISSING_SYNC, ASCREF_RULE_QUEUE_UNSORTED,
                       ASCREF_RULE_QUEUE_EMPTY, ASCREF_RULE_NAN_KEY, ASCREF_RULE_TIE_ORDER,
                       ASCREF_RULE_COPY_SIZE, 1 + (int64_t)(d->state >> 58) % 41);
      n[1] = PICK_FROM(d, ASCREF_SEVERITY_WARNING, ASCREF_SEVERITY_WARNING, ASCREF_SEVERITY_OFF,
                       ASCREF_SEVERITY_ERROR);
      break;
    case OP_BARRIER: n[0] = one_in(d, 8) ? ASCREF_PIPE_ALL : pick_pipe(d); break;
    case OP_NOTIFY:
    case OP_WAIT:
    case OP_FETCH_EVENT: flag(d, s); break;
    case OP_BROADCAST:
      n[0] = PICK_FROM(d, V, MTE2, MTE3);
      n[1] = PICK_FROM(d, 0, 1, 7);
      break;
    case OP_LOCK:
    case OP_UNLOCK:
      n[1] = PICK_FROM(d, 0, 0, 1, 31);
      n[0] =
          m->mutex_holders[n[1]] != 0 && !one_in(d, 8) ? m->mutex_holders[n[1]] - 1 : pick_pipe(d);
      n[2] = one_in(d, 4);
      if (!one_in(d, 8)) s->op = m->mutex_holders[n[1]] != 0 ? OP_UNLOCK : OP_LOCK;
      break;
    case OP_ALLOC:
    case OP_PLACE:
    case OP_POOL_BUFFER:
    case OP_POOL_QUEUE:
      n[0] = PICK_FROM(d, 1, 32, 33, 256, 256, 1024, m->ub_bytes / 2, m->ub_bytes);
      n[1] = s->op == OP_PLACE
                 ? 256 * pick(d, 8)
                 : PICK_FROM(d, ASCREF_VECIN, ASCREF_VECIN, ASCREF_VECOUT, ASCREF_VECCALC);
      n[2] = PICK_FROM(d, 1, 2, 3, 9);
      n[3] = PICK_FROM(d, 1, 2, 9);
      break;
    case OP_FREE:
    case OP_POOL_GET:
      n[0] = 1 + pick(d, m->buffer_count);
      n[1] = PICK_FROM(d, -1, 32, 256, 288, 8);
      break;
    case OP_QUEUE_ALLOC:
    case OP_QUEUE_PUSH:
    case OP_QUEUE_POP:
    case OP_QUEUE_FREE: use_queue(d, s); break;
    default: break;
  }
}
