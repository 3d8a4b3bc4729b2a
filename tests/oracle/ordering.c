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

void lock_mutex(model* m, int pipe, int id, bool blocking) {
  m->mutex_holders[id] = pipe + 1;
  if (blocking) follow_unlocks(m, &m->nodes[add_node(m, HOLD, pipe, -1)], 1U << id);
}

void unlock_mutex(model* m, int pipe, int id, bool blocking) {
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
    if (m->mutexes >> id & 1) lock_mutex(m, pipe, id, true);
  }
  draft(m, WORK, pipe, in_order);
  if (m->past_count + MAX_USES > sizeof m->past / sizeof *m->past) abort();
  for (int i = 0; i < m->use_count; ++i) {
    m->uses[i].node = m->node_count;
    m->past[m->past_count++] = m->uses[i];
  }
  ++m->node_count;
  for (int id = 0; id < 32; ++id) {
    if (m->mutexes >> id & 1) unlock_mutex(m, pipe, id, true);
  }
  return true;
}

bool is_pipe(int64_t pipe) { return within(pipe, S, MTE3) || pipe == ASCREF_PIPE_FIX; }

bool check_flag(model* m, int64_t from, int64_t to, int64_t id) {
  const int ids = m->dialect == ASCREF_DIALECT_TILE ? FLAG_IDS : event_ids(m);
  return need(is_pipe(from) && is_pipe(to) && from != to && within(id, 0, ids - 1), BAD_ARGUMENT);
}
