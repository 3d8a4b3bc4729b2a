/* Named buffers, the pool, its subpools and its ids. */
#include "pool.h"

static bool touches(const buffer* b, int64_t offset, int64_t size) {
  return !b->gone && b->offset < offset + size && offset < b->offset + b->size;
}

static buffer* next_buffer(model* m, int64_t offset, int64_t size) {
  if (m->buffer_count == MAX_BUFFERS) abort();
  m->buffers[m->buffer_count] = (buffer){.offset = offset, .size = size, .event = -1};
  return &m->buffers[m->buffer_count++];
}

/* No address finds an alias, so to the operands it is gone. */
static buffer* add_alias(model* m, int64_t offset, int64_t size) {
  buffer* b = next_buffer(m, offset, smaller(size, m->ub_bytes - offset));
  b->gone = notes_on(m, b)->is_alias = true;
  return b;
}

static buffer* add_buffer(model* m, int64_t offset, int64_t size) {
  for (int i = 0; i < m->buffer_count; ++i)
    m->buffers[i].gone |= touches(&m->buffers[i], offset, size);
  put_unwritten(m->memory[ASCREF_UB], offset, offset + size);
  return next_buffer(m, offset, size);
}

void hand_out(model* m, buffer* b) {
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

bool check_position(model* m, int64_t position) {
  if (within(position, ASCREF_VECIN, ASCREF_VECCALC)) return true;
  return within(position, 1, 15) ? need(false, UNSUPPORTED) : need(false, BAD_ARGUMENT);
}

bool check_ends(model* m, int64_t source, int64_t destination) {
  if (source == ASCREF_POSITION_GM) return check_position(m, destination);
  return check_position(m, source) &&
         (destination == ASCREF_POSITION_GM || check_position(m, destination));
}

static bool fits_ub(model* m, int64_t offset, int64_t size) {
  return need(offset + size <= m->ub_bytes, UB_OVERFLOW);
}

/* The life of the pool */

static void release_everything(model* m) {
  check_none_enqueued(m, EVERY_SUBPOOL);
  end_queues(m, EVERY_SUBPOOL);
  for (int i = 0; i < m->buffer_count; ++i) {
    m->buffers[i].gone = true;
    m->framework.on[i].has_tag = false;
  }
  for (int i = 0; i < m->framework.subpool_count; ++i) m->framework.subpools[i].live = false;
  memset(m->framework.taken, 0, sizeof m->framework.taken);
  m->framework.pool_used = m->framework.pool_buffers = 0;
  m->framework.taken_mutexes = 0;
}

static void open_or_end(model* m, step_op op) {
  if (op == OP_POOL_OPEN) need(!m->framework.pool_open, TOLERATED_LIMIT);
  if (op != OP_POOL_OPEN) need(m->framework.pool_open, BAD_ARGUMENT);
  if (refused(m)) return;
  if (op == OP_POOL_RESET && has_mutexes(m)) {
    need(m->mutex_holders[0] == 0, MUTEX_MISUSE);
    if (refused(m)) return;
    unlock_mutex(m, V, 0, false);
    lock_mutex(m, MTE3, 0, true);
    unlock_mutex(m, MTE3, 0, true);
    order_pipes(m, MTE2, MTE2);
    order_pipes(m, MTE3, MTE3);
  }
  release_everything(m);
  m->framework.pool_open = op == OP_POOL_OPEN || op == OP_POOL_RESET;
  if (m->framework.pool_open) restore_modes(m);
  if (op != OP_POOL_CLOSE) return;
  order_everything(m);
  if (m->chip == ASCREF_CHIP_310P) drop_lines(m, 0, GM_BYTES);
}

/* Subpools */

static subpool* subpool_numbered(model* m, int64_t number) {
  return within(number, 1, m->framework.subpool_count) && m->framework.subpools[number - 1].live
             ? &m->framework.subpools[number - 1]
             : NULL;
}

static subpool* check_subpool(model* m, int64_t number) {
  subpool* p = subpool_numbered(m, number);
  need(number == 0 || p != NULL, BAD_ARGUMENT);
  return p;
}

/* A device lets a subpool run on past its end. */
static bool fits_subpool(model* m, const subpool* p, int64_t size) {
  if (fits_ub(m, p->offset + p->used, size))
    need(size == 0 || p->used + size <= p->size, TOLERATED_LIMIT);
  return !refused(m);
}

/* It gets a mutex id for each buffer that it may hold. */
static void cut_from_pool(model* m, subpool* made) {
  made->offset = add_buffer(m, m->framework.pool_used, made->size)->offset;
  m->framework.pool_used += made->size;
  for (int64_t id = 0, left = has_mutexes(m) ? made->most : 0; id < 64 && left > 0; ++id) {
    if (m->framework.taken_mutexes >> id & 1) continue;
    made->mutexes |= (uint64_t)1 << id;
    --left;
  }
  m->framework.taken_mutexes |= made->mutexes;
}

static void init_subpool(model* m, const subpool_args* a) {
  if (!need(m->framework.pool_open, BAD_ARGUMENT)) return;
  check_position(m, a->position);
  need(within(a->most, 1, 255) && within(a->size, 0, UINT32_MAX), BAD_ARGUMENT);
  subpool* parent = check_subpool(m, a->parent);
  const subpool* shared = check_subpool(m, a->shared);
  if (!refused(m)) need(a->most <= 16, TOLERATED_LIMIT);
  if (refused(m)) return;

  subpool made = {.live = true, .size = up_to(a->size, 32), .most = a->most};
  if (shared != NULL) {
    need(made.size <= shared->size, TOLERATED_LIMIT);
    made = (subpool){true, shared->offset, shared->size, .most = a->most, shared->mutexes};
  } else if (parent != NULL && fits_subpool(m, parent, made.size)) {
    made.offset = parent->offset + parent->used;
    made.mutexes = parent->mutexes;
    parent->used += made.size;
  } else if (parent == NULL && fits_ub(m, m->framework.pool_used, made.size)) {
    cut_from_pool(m, &made);
  }
  if (refused(m)) return;
  subpool* old = subpool_numbered(m, a->again);
  if (old != NULL) made.buffers = old->buffers;
  *(old != NULL ? old : &m->framework.subpools[m->framework.subpool_count++]) = made;
  m->result.out[0] = made.offset;
}

static void reset_subpool(model* m, int64_t number) {
  subpool* p = subpool_numbered(m, number);
  if (p == NULL) return;
  p->used = p->buffers = 0;
  if (has_mutexes(m)) {
    order_pipes(m, MTE2, MTE2);
    order_pipes(m, MTE3, MTE3);
    order_pipes(m, V, V);
    return;
  }
  p->offset = p->size = 0;
  for (const queue* q = m->framework.queues; q != m->framework.queues + m->framework.queue_count;
       ++q) {
    if (q->live && q->subpool == number) wait_for_freed(m, q);
  }
}

static void close_subpool(model* m, int64_t number) {
  subpool* p = subpool_numbered(m, number);
  if (p == NULL) return;
  check_none_enqueued(m, number);
  end_queues(m, number);
  p->live = false;
}

/* InitBuffer */

static bool check_buffers(model* m, const bound_queue_args* a) {
  const subpool* p =
      need(m->framework.pool_open, BAD_ARGUMENT) ? check_subpool(m, a->subpool) : NULL;
  need(within(a->count, 1, 64) && (a->placed || within(a->size, 0, UINT32_MAX)), BAD_ARGUMENT);
  if (refused(m)) return false;
  if (!need(p == NULL ? m->framework.pool_buffers + a->count <= 64
                      : a->placed || p->buffers + a->count <= p->most,
            BAD_ARGUMENT))
    return false;
  for (int64_t i = 0; a->placed && i < a->count; ++i) {
    const int64_t offset = a->offset + i * a->size;
    if (need(within(offset, 0, UINT32_MAX) && within(a->size, 0, UINT32_MAX), BAD_ARGUMENT))
      fits_ub(m, offset, a->size);
  }
  const int64_t size = a->count * up_to(a->size, 32);
  if (!a->placed) p != NULL ? fits_subpool(m, p, size) : fits_ub(m, m->framework.pool_used, size);
  if (p != NULL && p->buffers == 0 && !refused(m)) check_none_enqueued(m, a->subpool);
  return !refused(m);
}

/* The first buffers after a subpool's Reset end its old queues. */
static void add_buffers(model* m, const bound_queue_args* a) {
  subpool* p = subpool_numbered(m, a->subpool);
  const int64_t size = up_to(a->size, 32);
  if (p != NULL && p->buffers == 0) end_queues(m, a->subpool);
  for (int64_t i = 0; i < a->count; ++i) {
    if (a->placed) {
      add_alias(m, a->offset + i * a->size, size);
    } else if (p != NULL) {
      add_alias(m, p->offset + p->used, size);
      p->used += size;
    } else {
      add_buffer(m, m->framework.pool_used, size);
      m->framework.pool_used += size;
    }
  }
  if (p != NULL)
    p->buffers += a->count;
  else
    m->framework.pool_buffers += (int)a->count;
}

static void init_buffer(model* m, const pool_buffer_args* given) {
  const bound_queue_args a = {given->size, .count = 1, .subpool = given->subpool};
  check_position(m, given->position);
  if (!check_buffers(m, &a)) return;
  add_buffers(m, &a);
  hand_out(m, &m->buffers[m->buffer_count - 1]);
}

static void init_queue(model* m, const bound_queue_args* a) {
  if (!check_ends(m, a->source, a->destination)) return;
  need(within(a->depth, 0, INT32_MAX), BAD_ARGUMENT);
  if (!check_buffers(m, a)) return;
  subpool* p = subpool_numbered(m, a->subpool);
  const queue q = {true, route_between(a->source, a->destination), a->subpool, a->depth,
                   .count = a->count};
  uint64_t mutexes = p != NULL ? p->mutexes : ~m->framework.taken_mutexes;
  buffer_notes chosen[64];
  if (!choose_ids(m, &q, &mutexes, chosen)) return;
  add_buffers(m, a);
  add_queue(m, q, chosen);
  if (p == NULL) m->framework.taken_mutexes = ~mutexes;
  if (p != NULL && !a->placed) p->mutexes = mutexes;
}

static void init_queue_at(model* m, const pool_queue_args* a) {
  if (!check_position(m, a->position)) return;
  init_queue(m, &(bound_queue_args){a->size,
                                    a->position == ASCREF_VECIN ? ASCREF_POSITION_GM : a->position,
                                    a->position == ASCREF_VECOUT ? ASCREF_POSITION_GM : a->position,
                                    a->count, a->depth});
}

/* Tensors */

static buffer* check_buffer(model* m, int64_t number) {
  buffer* b = numbered(m, number);
  const bool is_live = b != NULL && (!b->gone || notes_on(m, b)->is_alias);
  return need(is_live, BAD_ARGUMENT) ? b : NULL;
}

static void hand_out_part(model* m, buffer* b, int64_t offset, int64_t size) {
  hand_out(m, b);
  m->result.out[0] += offset;
  m->result.out[1] = size;
}

static void get(model* m, const pool_get_args* a) {
  buffer* b = check_buffer(m, a->buffer);
  if (b != NULL && need(a->size <= b->size, BUFFER_OVERRUN))
    hand_out_part(m, b, 0, a->size >= 0 ? a->size : b->size);
}

static bool check_span(model* m, int64_t offset, int64_t size) {
  return need(within(offset, 0, UINT32_MAX) && within(size, 0, 8 * (int64_t)UINT32_MAX),
              BAD_ARGUMENT);
}

static void get_part(model* m, const pool_get_args* a) {
  buffer* b = check_buffer(m, a->buffer);
  if (!check_span(m, a->offset, a->size) || b == NULL) return;
  need(a->offset % 32 == 0 && a->offset + a->size <= b->size, TOLERATED_LIMIT);
  if (!refused(m)) hand_out_part(m, b, a->offset, a->size);
}

static void get_rest(model* m, int64_t position) {
  const int64_t messages = m->chip == ASCREF_CHIP_A2 ? 128 : 0;
  const int64_t offset = m->framework.pool_used;
  need(m->framework.pool_open, BAD_ARGUMENT);
  check_position(m, position);
  if (!refused(m) && fits_ub(m, offset, 32 + messages))
    hand_out(m, add_alias(m, offset, m->ub_bytes - messages - offset));
}

static void alias(model* m, const alias_args* a) {
  check_position(m, a->position);
  check_span(m, a->offset, a->size);
  if (refused(m) || !fits_ub(m, a->offset, 0)) return;
  need(a->offset % 32 == 0 && a->offset + a->size <= m->ub_bytes, TOLERATED_LIMIT);
  if (refused(m)) return;
  const int64_t reach = a->size != 0 ? up_to(a->size, 32) : m->ub_bytes;
  hand_out_part(m, add_alias(m, a->offset, reach), 0, a->size);
}

static void use_tag(model* m, const step* s) {
  const buffer* b = check_buffer(m, s->tag.buffer);
  if (b == NULL) return;
  buffer_notes* n = notes_on(m, b);
  if (s->op == OP_GET_TAG) {
    m->result.out[0] = n->has_tag ? n->tag : -1;
  } else {
    n->has_tag = true;
    n->tag = (int)s->tag.tag;
  }
}

/* Ids */

static void use_event_id(model* m, const step* s) {
  const event_args* a = &s->event;
  const int64_t given = s->op == OP_RELEASE_EVENT ? a->id : 0;
  if (!check_flag(m, a->from, a->from == V && a->to == V ? S : a->to, given)) return;
  bool* taken = m->framework.taken[a->from][a->to];
  if (s->op == OP_RELEASE_EVENT) {
    need(taken[given], TOLERATED_LIMIT);
    if (!refused(m)) taken[given] = false;
    return;
  }
  const int id = unheld_id(m, (pipe_pair){(int)a->from, (int)a->to}, 0);
  if (id < 0) return;
  taken[id] = s->op == OP_TAKE_EVENT;
  m->result.out[0] = id;
}

static void take_mutex(model* m) {
  int id = 0;
  while (id < 32 && (m->framework.taken_mutexes >> id & 1)) ++id;
  if (need(id < 32, EVENTS_EXHAUSTED)) need(id < FIRST_RESERVED_MUTEX, TOLERATED_LIMIT);
  if (refused(m)) return;
  m->framework.taken_mutexes |= (uint64_t)1 << id;
  m->result.out[0] = id;
}

static void release_mutex(model* m, int64_t id) {
  if (need(within(id, 0, 31), BAD_ARGUMENT))
    need(m->framework.taken_mutexes >> id & 1, TOLERATED_LIMIT);
  if (!refused(m)) m->framework.taken_mutexes &= ~((uint64_t)1 << id);
}

void run_framework(model* m, const step* s) {
  switch (s->op) {
    case OP_ALLOC:
      if (need(s->alloc.size >= 1, BAD_ARGUMENT)) alloc(m, s->alloc.size);
      break;
    case OP_PLACE: place(m, &s->place); break;
    case OP_FREE: release(m, numbered(m, s->release.buffer)); break;
    case OP_POOL_OPEN:
    case OP_POOL_RESET:
    case OP_POOL_ABANDON:
    case OP_POOL_CLOSE: open_or_end(m, s->op); break;
    case OP_ALLOCATOR: order_everything(m); break; /* the rig is outside any launch */
    case OP_SUBPOOL: init_subpool(m, &s->subpool); break;
    case OP_SUBPOOL_RESET: reset_subpool(m, s->of_subpool.subpool); break;
    case OP_SUBPOOL_CLOSE: close_subpool(m, s->of_subpool.subpool); break;
    case OP_POOL_BUFFER: init_buffer(m, &s->pool_buffer); break;
    case OP_POOL_QUEUE: init_queue_at(m, &s->pool_queue); break;
    case OP_BOUND_QUEUE: init_queue(m, &s->bound_queue); break;
    case OP_POOL_GET: get(m, &s->pool_get); break;
    case OP_POOL_GET_PART: get_part(m, &s->pool_get); break;
    case OP_POOL_GET_REST: get_rest(m, s->alias.position); break;
    case OP_ALIAS: alias(m, &s->alias); break;
    case OP_SET_TAG:
    case OP_GET_TAG: use_tag(m, s); break;
    case OP_FETCH_EVENT:
    case OP_TAKE_EVENT:
    case OP_RELEASE_EVENT: use_event_id(m, s); break;
    case OP_TAKE_MUTEX: take_mutex(m); break;
    case OP_RELEASE_MUTEX: release_mutex(m, s->mutex_id.id); break;
    default: use_queue(m, s);
  }
}
