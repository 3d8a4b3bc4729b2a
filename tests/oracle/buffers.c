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
  if (!need(m->pool_open == (s->op != OP_POOL_OPEN), BAD_ARGUMENT)) return;
  for (int i = 0; i < m->buffer_count; ++i) m->buffers[i].gone = true;
  m->pool_open = s->op != OP_POOL_CLOSE;
  if (s->op == OP_POOL_OPEN) return;
  for (int i = 0; i < PIPES * PIPES * 8; ++i) {
    if (m->queue_holds[i / 8 / PIPES][i / 8 % PIPES][i % 8])
      lower_flag(m, i / 8 / PIPES, i / 8 % PIPES, i % 8);
  }
  memset(m->queue_holds, 0, sizeof m->queue_holds);
  order_everything(m);
  m->pool_used = m->pool_buffers = 0;
  m->first_live_queue = m->queue_count;
}

static void init_buffer(model* m, const step* s) {
  const bool is_queue = s->op == OP_POOL_QUEUE;
  const int64_t count = is_queue ? s->n[2] : 1;
  if (!need(m->pool_open && within(s->n[0], 1, UINT32_MAX) &&
                within(s->n[1], ASCREF_VECIN, ASCREF_VECCALC) &&
                within(count, 1, 64 - m->pool_buffers) &&
                (!is_queue || within(s->n[3], 0, INT32_MAX)),
            BAD_ARGUMENT))
    return;
  const int64_t size = up_to(s->n[0], 32);
  if (!need(m->pool_used + count * size <= m->ub_bytes, UB_OVERFLOW)) return;
  if (is_queue) m->queues[m->queue_count++] = (queue){s->n[1], s->n[3], m->buffer_count, count, 0};
  for (int64_t i = 0; i < count; ++i, m->pool_used += size, ++m->pool_buffers)
    add_buffer(m, m->pool_used, size);
  if (!is_queue) hand_out(m, &m->buffers[m->buffer_count - 1]);
}

static int lowest_unheld(model* m, int from, int to) {
  int id = 0;
  while (id < event_ids(m) && m->queue_holds[from][to][id]) ++id;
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
  if (!within(s->n[1], q->first + 1, q->first + q->count) ||
      (s->op == OP_QUEUE_PUSH && enqueued >= q->depth))
    return NULL;
  return m->buffers[s->n[1] - 1].state == TAKEN ? &m->buffers[s->n[1] - 1] : NULL;
}

static void use_queue(model* m, const step* s) {
  if (!need(within(s->n[0], m->first_live_queue, m->queue_count - 1), QUEUE_STATE)) return;
  queue* q = &m->queues[s->n[0]];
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
    m->queue_holds[from][to][id] = !takes;
  }
  b->event = takes ? -1 : id;
  b->state = takes ? TAKEN : forward ? ENQUEUED : IDLE;
  b->ticket = ++m->tickets;
  if (s->op == OP_QUEUE_ALLOC) q->next = b - m->buffers - q->first + 1;
  if (takes) hand_out(m, b);
}

void run_buffers(model* m, const step* s) {
  const int64_t* n = s->n;
  buffer* b = numbered(m, n[0]);
  switch (s->op) {
    case OP_ALLOC:
      if (need(n[0] >= 1, BAD_ARGUMENT)) alloc(m, n[0]);
      break;
    case OP_PLACE:
      if (need(n[0] >= 1 && n[1] >= 0, BAD_ARGUMENT) &&
          need(n[0] <= m->ub_bytes - n[1], UB_OVERFLOW))
        hand_out(m, add_buffer(m, n[1], n[0]));
      break;
    case OP_FREE:
      if (b != NULL && !b->gone && !b->released)
        b->released = true;
      else
        need(false, BAD_ARGUMENT);
      break;
    case OP_POOL_GET:
      if (b == NULL || b->gone || (n[1] >= 0 && (n[1] == 0 || n[1] % 32 != 0))) {
        need(false, BAD_ARGUMENT);
      } else if (need(n[1] <= b->size, BUFFER_OVERRUN)) {
        hand_out(m, b);
        if (n[1] > 0) m->result.out[1] = n[1];
      }
      break;
    case OP_POOL_OPEN:
    case OP_POOL_RESET:
    case OP_POOL_CLOSE: open_or_reset(m, s); break;
    case OP_POOL_BUFFER:
    case OP_POOL_QUEUE: init_buffer(m, s); break;
    case OP_FETCH_EVENT:
      if (check_flag(m, n[0], n[1], 0) && lowest_unheld(m, (int)n[0], (int)n[1]) >= 0)
        m->result.out[0] = lowest_unheld(m, (int)n[0], (int)n[1]);
      break;
    default: use_queue(m, s);
  }
}
