/* Ordering by brute force: a graph of everything since the kernel began, and its transitive
 * closure. Nothing is merged or forgotten. */
#include "parts.h"

static bool precedes(const node* later, int earlier) {
  return later->before[earlier / 64] >> earlier % 64 & 1;
}

static void add_edge(const model* m, node* later, int earlier) {
  if (precedes(later, earlier)) return;
  for (int word = 0; word <= earlier / 64; ++word)
    later->before[word] |= m->nodes[earlier].before[word];
  later->before[earlier / 64] |= (uint64_t)1 << earlier % 64;
}

static bool has_edge(const node* a, const node* b) {
  if (a->kind == HOLD) return a->pipe == b->pipe || a->pipe == S;
  if (a->kind != WORK) return false;
  if (a->pipe != b->pipe) return a->pipe == S;
  return b->kind == SIGNAL || a->pipe == S || a->in_order || b->in_order;
}

/* The next node, which is not yet in the graph. */
static node* draft(model* m, int kind, int pipe, bool in_order) {
  if (m->node_count == MAX_NODES) abort();
  node* n = &m->nodes[m->node_count];
  *n = (node){kind, pipe, -1, in_order, {0}};
  for (int i = m->node_count - 1; i >= 0; --i) {
    if (has_edge(&m->nodes[i], n)) add_edge(m, n, i);
  }
  return n;
}

static int add_node(model* m, int kind, int pipe, int after) {
  node* n = draft(m, kind, pipe, false);
  if (after >= 0) add_edge(m, n, after);
  return m->node_count++;
}

static void follow_unlocks(const model* m, node* n, uint32_t mutexes) {
  for (int i = 0; i < m->node_count; ++i) {
    const node* unlock = &m->nodes[i];
    if (unlock->mutex >= 0 && (mutexes >> unlock->mutex & 1) && unlock->pipe != n->pipe)
      add_edge(m, n, i);
  }
}

static void lock(model* m, int pipe, int id, bool blocking) {
  m->mutex_holders[id] = pipe + 1;
  if (blocking) follow_unlocks(m, &m->nodes[add_node(m, HOLD, pipe, -1)], 1U << id);
}

static void unlock(model* m, int pipe, int id, bool blocking) {
  m->mutex_holders[id] = 0;
  node* n = &m->nodes[add_node(m, SIGNAL, pipe, -1)];
  if (!blocking) follow_unlocks(m, n, 1U << id);
  n->mutex = id;
}

void order_pipes(model* m, int from, int to) {
  add_node(m, HOLD, to, add_node(m, SIGNAL, from, -1));
}

void order_everything(model* m) {
  node* n = &m->nodes[add_node(m, HOLD, S, -1)];
  for (int i = m->node_count - 2; i >= 0; --i) add_edge(m, n, i);
}

void raise_flag(model* m, int from, int to, int64_t id) {
  if (m->flags[from][to][id] == 0) m->flags[from][to][id] = add_node(m, SIGNAL, from, -1) + 1;
}

void lower_flag(model* m, int from, int to, int64_t id) {
  if (m->flags[from][to][id] != 0) add_node(m, HOLD, to, m->flags[from][to][id] - 1);
  m->flags[from][to][id] = 0;
}

/* Returns the pipes that a scalar access of Ascend C++ has to wait for. */
static unsigned check_races(model* m, const node* n, const use* u) {
  unsigned awaited = 0;
  for (const use* old = m->past; old != m->past + m->past_count; ++old) {
    if (!(u->writes || old->writes) || precedes(n, old->node) || !shares_bytes(m, u, old)) continue;
    const int other = m->nodes[old->node].pipe;
    if (n->pipe == S && m->dialect == ASCREF_DIALECT_ASCENDC) {
      awaited |= 1U << other;
    } else if (n->pipe == V && other == V) {
      need(u->address == SPACE_BASE(STATUS_SPACE), MISSING_VECTOR_BARRIER);
    } else {
      need(false, MISSING_SYNC);
    }
  }
  return awaited;
}

bool commit(model* m, int pipe) {
  const bool in_order = pipe == V && !(m->chip == ASCREF_CHIP_A2 && m->dialect == ASCREF_DIALECT_C);
  node* n = draft(m, WORK, pipe, in_order);
  follow_unlocks(m, n, m->mutexes);
  for (int id = 0; id < 32; ++id)
    need(!(m->mutexes >> id & 1) || m->mutex_holders[id] == 0, MUTEX_MISUSE);
  unsigned awaited = 0;
  for (int i = 0; i < m->use_count; ++i) {
    const use* a = &m->uses[i];
    for (int j = 0; j < i && a->safe; ++j) {
      const use* b = &m->uses[j];
      if (b->safe && (a->writes || b->writes || m->reads_may_not_share) &&
          !(a->may_overlap >> j & 1))
        need(!shares_bytes(m, a, b), OPERAND_OVERLAP);
    }
    if (a->safe) awaited |= check_races(m, n, a);
  }
  if (refused(m)) return false;

  for (int other = 0; other < PIPES; ++other) {
    if (awaited >> other & 1) order_pipes(m, other, S);
  }
  for (int id = 0; id < 32; ++id) {
    if (m->mutexes >> id & 1) lock(m, pipe, id, true);
  }
  draft(m, WORK, pipe, in_order);
  if (m->past_count + MAX_USES > sizeof m->past / sizeof *m->past) abort();
  for (int i = 0; i < m->use_count; ++i) {
    m->uses[i].node = m->node_count;
    m->past[m->past_count++] = m->uses[i];
  }
  ++m->node_count;
  for (int id = 0; id < 32; ++id) {
    if (m->mutexes >> id & 1) unlock(m, pipe, id, true);
  }
  return true;
}

bool is_pipe(int64_t pipe) { return within(pipe, S, MTE3) || pipe == ASCREF_PIPE_FIX; }

bool check_flag(model* m, int64_t from, int64_t to, int64_t id) {
  return need(is_pipe(from) && is_pipe(to) && from != to && within(id, 0, event_ids(m) - 1),
              BAD_ARGUMENT);
}

static void end_kernel(model* m) {
  for (int i = 0; i < PIPES * PIPES * 8; ++i) {
    need(m->flags[i / 8 / PIPES][i / 8 % PIPES][i % 8] == 0 ||
             m->queue_holds[i / 8 / PIPES][i / 8 % PIPES][i % 8],
         NOTIFY_UNCONSUMED);
  }
  for (int id = 0; id < 32; ++id) need(m->mutex_holders[id] == 0, MUTEX_MISUSE);
  for (int i = 0; i < m->buffer_count; ++i) m->buffers[i].event = -1;
  memset(m->flags, 0, sizeof m->flags);
  memset(m->queue_holds, 0, sizeof m->queue_holds);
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
  if (!need(m->chip == ASCREF_CHIP_950, UNSUPPORTED_ON_CHIP) ||
      !need(is_pipe(s->n[0]) && within(s->n[1], 0, 31) && within(s->n[2], 0, 1), BAD_ARGUMENT))
    return;
  need(m->mutex_holders[s->n[1]] == (s->op == OP_LOCK ? 0 : s->n[0] + 1), MUTEX_MISUSE);
  if (!refused(m)) (s->op == OP_LOCK ? lock : unlock)(m, (int)s->n[0], (int)s->n[1], s->n[2] == 0);
}

static void declare(model* m, const step* s) {
  need(is_pipe(s->n[0]), BAD_ARGUMENT);
  for (const int64_t* a = s->n + 1; a != s->n + 11; a += 5)
    need(within(a[0], 1, 7) && a[0] != 4 && within(a[1], 0, 1), BAD_ARGUMENT);
  if (refused(m)) return;
  use* in_place[2] = {NULL, NULL};
  for (int64_t i = 0; i < 2; ++i) {
    const int64_t* a = s->n + 1 + 5 * i;
    if (a[2] == 0) continue;
    use* u = operand(m, s->at[i], a[0] & ASCREF_ACCESS_WRITE, (ascref_space)a[1],
                     a[1] == ASCREF_UB ? 8 : 1);
    /* These are unsigned in the ABI, so a negative one is huge. */
    cover(m, 0, a[2] < 0 ? INT64_MAX : a[2], a[3] < 0 ? INT64_MAX : a[3] + (a[3] == 0),
          a[4] < 0 ? INT64_MAX : a[4]);
    if (a[0] & ASCREF_ACCESS_MAY_OVERLAP) in_place[i] = u;
  }
  may_overlap(m, in_place[0], in_place[1]);
  commit(m, (int)s->n[0]);
}

static void scalar(model* m, const step* s) {
  const int64_t size = size_of(s->type);
  if (!need(within(s->n[0], 0, 1) && size != 0, BAD_ARGUMENT)) return;
  const use* u = operand(m, s->at[0], s->op == OP_SET, (ascref_space)s->n[0], 1);
  cover(m, 0, size, 1, 0);
  if (!commit(m, S)) return;
  if (s->op == OP_SET)
    put_bits(data(m, u), size, s->n[1]);
  else
    m->result.out[0] = (int64_t)get_bits(data(m, u), size);
}

void run_sync(model* m, const step* s) {
  const int from = (int)s->n[0];
  const int to = (int)s->n[1];
  switch (s->op) {
    case OP_KERNEL_END: end_kernel(m); break;
    case OP_BROADCAST: broadcast(m, from, s->n[1]); break;
    case OP_LOCK:
    case OP_UNLOCK: use_mutex(m, s); break;
    case OP_DECLARE: declare(m, s); break;
    case OP_GET:
    case OP_SET: scalar(m, s); break;
    case OP_BARRIER:
      if (from == ASCREF_PIPE_ALL)
        order_everything(m);
      else if (need(is_pipe(from) && from != S, BAD_ARGUMENT))
        order_pipes(m, from, from);
      break;
    default:
      if (!check_flag(m, from, to, s->n[2])) break;
      if (s->op == OP_NOTIFY)
        need(m->flags[from][to][s->n[2]] == 0, DOUBLE_NOTIFY);
      else
        need(m->flags[from][to][s->n[2]] != 0, WAIT_WITHOUT_NOTIFY);
      if (!refused(m)) (s->op == OP_NOTIFY ? raise_flag : lower_flag)(m, from, to, s->n[2]);
  }
}
