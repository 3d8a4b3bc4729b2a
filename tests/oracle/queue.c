/* Queues. A 950 hands a buffer over by its mutex, and the other chips by a flag each way. */
#include "pool.h"

static pipe_pair reversed(pipe_pair r) { return (pipe_pair){r.to, r.from}; }
static bool works_in_place(const queue* q) { return q->depth == 0; }

/* A buffer's `event` is one number for two pipes and an id. */
static int event_of(pipe_pair r, int id) { return (r.from * PIPES + r.to) * FLAG_IDS + id; }
static pipe_pair route_of(int event) {
  return (pipe_pair){event / FLAG_IDS / PIPES, event / FLAG_IDS % PIPES};
}

static bool is_raised(const model* m, int event) {
  return m->flags[route_of(event).from][route_of(event).to][event % FLAG_IDS] != 0;
}

static void raise_for(model* m, buffer* b, pipe_pair r, int id) {
  raise_flag(m, r.from, r.to, id);
  m->framework.queue_holds[r.from][r.to][id] = true;
  b->event = event_of(r, id);
}

static void lower_for(model* m, buffer* b) {
  if (b->event < 0) return;
  const pipe_pair r = route_of(b->event);
  lower_flag(m, r.from, r.to, b->event % FLAG_IDS);
  m->framework.queue_holds[r.from][r.to][b->event % FLAG_IDS] = false;
  b->event = -1;
}

int unheld_id(model* m, pipe_pair along, int first) {
  int id = first;
  while (id < event_ids(m) && (m->framework.queue_holds[along.from][along.to][id] ||
                               m->framework.taken[along.from][along.to][id]))
    ++id;
  return need(id < event_ids(m), EVENTS_EXHAUSTED) ? id : -1;
}

pipe_pair route_between(int64_t source, int64_t destination) {
  return source == ASCREF_POSITION_GM        ? (pipe_pair){MTE2, V}
         : destination == ASCREF_POSITION_GM ? (pipe_pair){V, MTE3}
                                             : (pipe_pair){MTE2, MTE3};
}

/* Within UB, a 950 gives each position that EnQue or DeQue names a pipe of its own. */
static pipe_pair named_route(const model* m, int64_t source, int64_t destination) {
  static const int pipes[] = {[ASCREF_VECIN] = MTE2, [ASCREF_VECOUT] = MTE3, [ASCREF_VECCALC] = V};
  if (!has_mutexes(m)) return route_between(source, destination);
  if (source == ASCREF_POSITION_GM)
    return (pipe_pair){destination == ASCREF_VECIN ? MTE2 : MTE3, V};
  if (destination == ASCREF_POSITION_GM)
    return (pipe_pair){V, source == ASCREF_VECIN ? MTE2 : MTE3};
  return (pipe_pair){pipes[source], pipes[destination]};
}

bool choose_ids(model* m, const queue* q, uint64_t* mutexes, buffer_notes chosen[64]) {
  buffer_notes last = {.filled_id = -1, .emptied_id = -1};
  for (int64_t i = 0; i < q->count; chosen[i++] = last) {
    if (has_mutexes(m)) {
      for (last.mutex = 0; last.mutex < 64 && !(*mutexes >> last.mutex & 1);) ++last.mutex;
      *mutexes &= *mutexes - 1;
      need(last.mutex < FIRST_RESERVED_MUTEX, TOLERATED_LIMIT);
    } else if (works_in_place(q)) {
      last.filled_id = unheld_id(m, q->along, last.filled_id + 1);
      last.emptied_id = unheld_id(m, reversed(q->along), last.emptied_id + 1);
      if (last.filled_id < 0 || last.emptied_id < 0) return false;
      need(!is_raised(m, event_of(reversed(q->along), last.emptied_id)), DOUBLE_NOTIFY);
    }
  }
  return !refused(m);
}

static void keep_own_ids(model* m, const queue* q, const buffer* b, bool kept) {
  m->framework.taken[q->along.from][q->along.to][notes_on(m, b)->filled_id] = kept;
  m->framework.taken[q->along.to][q->along.from][notes_on(m, b)->emptied_id] = kept;
}

void add_queue(model* m, queue q, const buffer_notes chosen[64]) {
  q.first = m->buffer_count - q.count;
  m->framework.queues[m->framework.queue_count++] = q;
  for (int64_t i = 0; i < q.count; ++i) {
    buffer* b = &m->buffers[q.first + i];
    buffer_notes* n = notes_on(m, b);
    n->mutex = chosen[i].mutex;
    n->filled_id = chosen[i].filled_id;
    n->emptied_id = chosen[i].emptied_id;
    if (has_mutexes(m) || !works_in_place(&q)) continue;
    keep_own_ids(m, &q, b, true);
    raise_for(m, b, reversed(q.along), n->emptied_id);
  }
}

#define FOR_EACH_BUFFER(b, q) \
  for (buffer* b = m->buffers + (q)->first; b != m->buffers + (q)->first + (q)->count; ++b)

static bool belongs(const queue* q, int64_t subpool) {
  return q->live && (subpool == EVERY_SUBPOOL || q->subpool == subpool);
}

void wait_for_freed(model* m, const queue* q) {
  FOR_EACH_BUFFER(b, q) {
    if (b->state == IDLE) lower_for(m, b);
  }
}

void check_none_enqueued(model* m, int64_t subpool) {
  for (const queue* q = m->framework.queues; q != m->framework.queues + m->framework.queue_count;
       ++q) {
    if (!belongs(q, subpool)) continue;
    FOR_EACH_BUFFER(b, q) {
      need(b->state != ENQUEUED || b->event < 0 || !is_raised(m, b->event), NOTIFY_UNCONSUMED);
    }
  }
}

void end_queues(model* m, int64_t subpool) {
  for (queue* q = m->framework.queues; q != m->framework.queues + m->framework.queue_count; ++q) {
    if (!belongs(q, subpool)) continue;
    q->live = false;
    FOR_EACH_BUFFER(b, q) {
      lower_for(m, b);
      if (works_in_place(q) && !has_mutexes(m)) keep_own_ids(m, q, b, false);
    }
  }
}

static bool check_mutex(model* m, int id) {
  if (need(id < 32, EVENTS_EXHAUSTED)) need(m->mutex_holders[id] == 0, MUTEX_MISUSE);
  return !refused(m);
}

/* EnQue and FreeTensor. */
static void send(model* m, const queue* q, buffer* b, pipe_pair r, bool is_filled) {
  const buffer_notes* n = notes_on(m, b);
  if (has_mutexes(m)) {
    if (!check_mutex(m, n->mutex)) return;
    unlock_mutex(m, r.from, n->mutex, false);
  } else {
    const int id = !works_in_place(q) ? unheld_id(m, r, 0)
                   : is_filled        ? n->filled_id
                                      : n->emptied_id;
    if (id >= 0) need(!is_raised(m, event_of(r, id)), DOUBLE_NOTIFY);
    if (refused(m)) return;
    raise_for(m, b, r, id);
  }
  b->state = is_filled ? ENQUEUED : IDLE;
  b->ticket = ++m->framework.tickets;
}

/* DeQue and AllocTensor. */
static bool receive(model* m, buffer* b, pipe_pair r) {
  const int mutex = notes_on(m, b)->mutex;
  if (has_mutexes(m) && check_mutex(m, mutex)) {
    lock_mutex(m, r.to, mutex, true);
    unlock_mutex(m, r.to, mutex, true);
  }
  if (b->event >= 0 && need(b->event == event_of(r, b->event % FLAG_IDS), QUEUE_STATE))
    need(is_raised(m, b->event), WAIT_WITHOUT_NOTIFY);
  if (refused(m)) return false;
  lower_for(m, b);
  b->state = TAKEN;
  return true;
}

static int64_t count_in(const model* m, const queue* q, unsigned state) {
  int64_t count = 0;
  for (int64_t i = q->first; i < q->first + q->count; ++i) count += m->buffers[i].state == state;
  return count;
}

/* The tensor that a step hands to its queue, if it is in this state. */
static buffer* handed_back(model* m, const queue* q, int64_t number, unsigned state) {
  const bool is_its = within(number, q->first + 1, q->first + q->count);
  return need(is_its && m->buffers[number - 1].state == state, QUEUE_STATE) && is_its
             ? &m->buffers[number - 1]
             : NULL;
}

static void take_idle(model* m, queue* q) {
  if (!need(count_in(m, q, IDLE) != 0, QUEUE_STATE)) return;
  int64_t i = q->next % q->count;
  while (m->buffers[q->first + i].state != IDLE) i = (i + 1) % q->count;
  if (!receive(m, &m->buffers[q->first + i], reversed(q->along))) return;
  q->next = i + 1;
  hand_out(m, &m->buffers[q->first + i]);
}

static void push(model* m, const queue* q, pipe_pair r, int64_t number) {
  buffer* b = handed_back(m, q, number, TAKEN);
  if (b != NULL && need(works_in_place(q) || count_in(m, q, ENQUEUED) < q->depth, QUEUE_STATE))
    send(m, q, b, r, true);
}

static void pop(model* m, const queue* q, pipe_pair r) {
  buffer* oldest = NULL;
  FOR_EACH_BUFFER(b, q) {
    if (b->state == ENQUEUED && (oldest == NULL || b->ticket < oldest->ticket)) oldest = b;
  }
  if (oldest == NULL || works_in_place(q))
    need(false, QUEUE_STATE);
  else if (receive(m, oldest, r))
    hand_out(m, oldest);
}

static void free_events(model* m, const queue* q) {
  if (!need(!works_in_place(q), BAD_ARGUMENT)) return;
  FOR_EACH_BUFFER(b, q) {
    if (b->state == IDLE && b->event >= 0) need(is_raised(m, b->event), WAIT_WITHOUT_NOTIFY);
  }
  if (!refused(m)) wait_for_freed(m, q);
}

void use_queue(model* m, const step* s) {
  const queued_args* a = &s->queued;
  if (!need(within(a->queue, 0, m->framework.queue_count - 1) && m->framework.queues[a->queue].live,
            QUEUE_STATE))
    return;
  queue* q = &m->framework.queues[a->queue];
  pipe_pair r = q->along;
  if (s->op == OP_QUEUE_PUSH_BETWEEN || s->op == OP_QUEUE_POP_BETWEEN) {
    if (!check_ends(m, a->source, a->destination) || !need(!works_in_place(q), BAD_ARGUMENT))
      return;
    r = named_route(m, a->source, a->destination);
  }
  buffer* b = NULL;
  switch (s->op) {
    case OP_QUEUE_ALLOC: take_idle(m, q); break;
    case OP_QUEUE_PUSH:
    case OP_QUEUE_PUSH_BETWEEN: push(m, q, r, a->buffer); break;
    case OP_QUEUE_POP:
    case OP_QUEUE_POP_BETWEEN: pop(m, q, r); break;
    case OP_QUEUE_POP_IN_PLACE:
      if (need(works_in_place(q), BAD_ARGUMENT)) b = handed_back(m, q, a->buffer, ENQUEUED);
      if (b != NULL) receive(m, b, r);
      break;
    case OP_QUEUE_FREE:
      b = handed_back(m, q, a->buffer, TAKEN);
      if (b != NULL) send(m, q, b, reversed(r), false);
      break;
    case OP_QUEUE_FREE_EVENTS: free_events(m, q); break;
    case OP_QUEUE_COUNT:
      m->result.out[0] = count_in(m, q, ENQUEUED);
      m->result.out[1] = count_in(m, q, IDLE);
      break;
    default: abort();
  }
}
