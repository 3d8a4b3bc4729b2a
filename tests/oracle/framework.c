/* Named buffers, the pool and its queues. */
#include "parts.h"

static bool touches(const buffer* b, int64_t offset, int64_t size) {
  return !b->gone && b->offset < offset + size && offset < b->offset + b->size;
}

static buffer* add_buffer(model* m, int64_t offset, int64_t size) {
  if (m->buffer_count == MAX_BUFFERS) abort();
  for (int i = 0; i < m->buffer_count; ++i)
    m->buffers[i].gone |= touches(&m->buffers[i], offset, size);
  put_unwritten(m->memory[ASCREF_UB], offset, offset + size);
  m->buffers[m->buffer_count] = (buffer){.offset = offset, .size = size, .event = -1};
  return &m->buffers[m->buffer_count++];
}

static void hand_out(model* m, buffer* b) {
  b->handed_out = true;
  m->result.out[0] = b->offset;
  m->result.out[1] = b->size;
  m->result.out[2] = b - m->buffers + 1;
}

static buffer* numbered(model* m, int64_t number) {
  return within(number, 1, m->buffer_count) && m->buffers[number - 1].handed_out
             ? &m->buffers[number - 1]
             : NULL;
}

/* The lowest offset that is clear of every buffer, or else of every live one. */
static void alloc(model* m, int64_t size) {
  for (int reuse = 0; reuse < 2 && size <= m->ub_bytes; ++reuse) {
    for (int64_t offset = 0; offset + up_to(size, 32) <= m->ub_bytes; offset += 32) {
      bool clear = true;
      for (int i = 0; i < m->buffer_count && clear; ++i)
        clear =
            !touches(&m->buffers[i], offset, up_to(size, 32)) || (reuse && m->buffers[i].released);
      if (!clear) continue;
      hand_out(m, add_buffer(m, offset, up_to(size, 32)));
      return;
    }
  }
  need(false, UB_OVERFLOW);
}

static void open_or_reset(model* m, const step* s) {
  if (!need(m->framework.pool_open == (s->op != OP_POOL_OPEN), BAD_ARGUMENT)) return;
  for (int i = 0; i < m->buffer_count; ++i) m->buffers[i].gone = true;
  m->framework.pool_open = s->op != OP_POOL_CLOSE;
  if (s->op == OP_POOL_OPEN) return;
  for (int i = 0; i < PIPES * PIPES * 8; ++i) {
    if (m->framework.queue_holds[i / 8 / PIPES][i / 8 % PIPES][i % 8])
      lower_flag(m, i / 8 / PIPES, i / 8 % PIPES, i % 8);
  }
  memset(m->framework.queue_holds, 0, sizeof m->framework.queue_holds);
  order_everything(m);
  m->framework.pool_used = m->framework.pool_buffers = 0;
  m->framework.first_live_queue = m->framework.queue_count;
}

static void init_buffer(model* m, const pool_queue_args* a, bool is_queue) {
  const int64_t count = a->count;
  if (!need(m->framework.pool_open && within(a->size, 1, UINT32_MAX) &&
                within(a->position, ASCREF_VECIN, ASCREF_VECCALC) &&
                within(count, 1, 64 - m->framework.pool_buffers) &&
                (!is_queue || within(a->depth, 0, INT32_MAX)),
            BAD_ARGUMENT))
    return;
  const int64_t size = up_to(a->size, 32);
  if (!need(m->framework.pool_used + count * size <= m->ub_bytes, UB_OVERFLOW)) return;
  if (is_queue)
    m->framework.queues[m->framework.queue_count++] =
        (queue){a->position, a->depth, m->buffer_count, count, 0};
  for (int64_t i = 0; i < count; ++i, m->framework.pool_used += size, ++m->framework.pool_buffers)
    add_buffer(m, m->framework.pool_used, size);
  if (!is_queue) hand_out(m, &m->buffers[m->buffer_count - 1]);
}

static int lowest_unheld(model* m, int from, int to) {
  int id = 0;
  while (id < event_ids(m) && m->framework.queue_holds[from][to][id]) ++id;
  return need(id < event_ids(m), EVENTS_EXHAUSTED) ? id : -1;
}

static buffer* choose(model* m, const step* s, const queue* q) {
  buffer* own = m->buffers + q->first;
  buffer* oldest = NULL;
  int64_t enqueued = 0;
  for (int64_t i = 0; i < q->count; ++i) {
    buffer* b = &own[(q->next + i) % q->count];
    if (s->op == OP_QUEUE_ALLOC && b->state == IDLE) return b;
    enqueued += b->state == ENQUEUED;
    if (b->state == ENQUEUED && (oldest == NULL || b->ticket < oldest->ticket)) oldest = b;
  }
  if (s->op == OP_QUEUE_ALLOC || s->op == OP_QUEUE_POP)
    return s->op == OP_QUEUE_POP ? oldest : NULL;
  if (!within(s->queued.buffer, q->first + 1, q->first + q->count) ||
      (s->op == OP_QUEUE_PUSH && enqueued >= q->depth))
    return NULL;
  return m->buffers[s->queued.buffer - 1].state == TAKEN ? &m->buffers[s->queued.buffer - 1] : NULL;
}

static void use_queue(model* m, const step* s) {
  if (!need(within(s->queued.queue, m->framework.first_live_queue, m->framework.queue_count - 1),
            QUEUE_STATE))
    return;
  queue* q = &m->framework.queues[s->queued.queue];
  buffer* b = choose(m, s, q);
  need(b != NULL, QUEUE_STATE);
  if (b == NULL) return;
  const int producer = q->position == ASCREF_VECIN ? MTE2 : V;
  const int consumer = q->position == ASCREF_VECIN ? V : MTE3;
  const bool forward = s->op == OP_QUEUE_PUSH || s->op == OP_QUEUE_POP;
  const int from = forward ? producer : consumer;
  const int to = forward ? consumer : producer;
  const bool takes = s->op == OP_QUEUE_ALLOC || s->op == OP_QUEUE_POP;
  const int id = takes ? b->event : q->position == ASCREF_VECCALC ? -1 : lowest_unheld(m, from, to);
  if (id >= 0)
    require(m, (m->flags[from][to][id] != 0) == takes,
            takes ? ASCREF_RULE_WAIT_WITHOUT_NOTIFY : ASCREF_RULE_DOUBLE_NOTIFY);
  if (refused(m)) return;
  if (id >= 0) {
    (takes ? lower_flag : raise_flag)(m, from, to, id);
    m->framework.queue_holds[from][to][id] = !takes;
  }
  b->event = takes ? -1 : id;
  b->state = takes ? TAKEN : forward ? ENQUEUED : IDLE;
  b->ticket = ++m->framework.tickets;
  if (s->op == OP_QUEUE_ALLOC) q->next = b - m->buffers - q->first + 1;
  if (takes) hand_out(m, b);
}

static void place(model* m, const place_args* a) {
  if (need(a->size >= 1 && a->offset >= 0, BAD_ARGUMENT) &&
      need(a->size <= m->ub_bytes - a->offset, UB_OVERFLOW))
    hand_out(m, add_buffer(m, a->offset, a->size));
}

static void release(model* m, buffer* b) {
  if (b != NULL && !b->gone && !b->released)
    b->released = true;
  else
    need(false, BAD_ARGUMENT);
}

static void get(model* m, buffer* b, int64_t size) {
  if (b == NULL || b->gone || (size >= 0 && (size == 0 || size % 32 != 0))) {
    need(false, BAD_ARGUMENT);
  } else if (need(size <= b->size, BUFFER_OVERRUN)) {
    hand_out(m, b);
    if (size > 0) m->result.out[1] = size;
  }
}

static void fetch_event(model* m, const event_args* a) {
  if (!check_flag(m, a->from, a->to, 0)) return;
  const int id = lowest_unheld(m, (int)a->from, (int)a->to);
  if (id >= 0) m->result.out[0] = id;
}

void run_framework(model* m, const step* s) {
  switch (s->op) {
    case OP_ALLOC:
      if (need(s->alloc.size >= 1, BAD_ARGUMENT)) alloc(m, s->alloc.size);
      break;
    case OP_PLACE: place(m, &s->place); break;
    case OP_FREE: release(m, numbered(m, s->release.buffer)); break;
    case OP_POOL_GET: get(m, numbered(m, s->pool_get.buffer), s->pool_get.size); break;
    case OP_POOL_OPEN:
    case OP_POOL_RESET:
    case OP_POOL_CLOSE: open_or_reset(m, s); break;
    case OP_POOL_BUFFER:
      init_buffer(m, &(pool_queue_args){s->pool_buffer.size, s->pool_buffer.position, .count = 1},
                  false);
      break;
    case OP_POOL_QUEUE: init_buffer(m, &s->pool_queue, true); break;
    case OP_FETCH_EVENT: fetch_event(m, &s->event); break;
    default: use_queue(m, s);
  }
}
