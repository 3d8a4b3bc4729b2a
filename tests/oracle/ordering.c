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
  if (a->kind != WORK || a->pipe != b->pipe) return false;
  if (a->pipe == S) return b->kind != HOLD; /* a store may still be on its way when S waits */
  return b->kind == SIGNAL || a->in_order || b->in_order;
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

static bool compiler_adds_waits(const model* m) {
  return m->dialect == ASCREF_DIALECT_ASCENDC && !has_option(m, "auto_sync=off");
}

static bool conflicts(const model* m, const node* n, const use* u, const use* old) {
  return (u->writes || old->writes) && (u->atomic == 0 || u->atomic != old->atomic) &&
         !precedes(n, old->node) && shares_bytes(m, u, old);
}

/* Whether the compiler puts a wait for pipe S before this call of another pipe. */
static bool waits_for_scalar(const model* m, const node* n, const use* u) {
  if (u->address >= SPACE_BASE(STATUS_SPACE)) return false; /* S has taken what it read */
  for (const use* old = m->past; old != m->past + m->past_count; ++old) {
    if (old->is_automatic && compiler_adds_waits(m) && conflicts(m, n, u, old)) return true;
  }
  return false;
}

/* Returns the pipes that the compiler makes a scalar access wait for. */
static unsigned check_races(model* m, const node* n, const use* u, unsigned awaited) {
  for (const use* old = m->past; old != m->past + m->past_count; ++old) {
    const int other = m->nodes[old->node].pipe;
    if ((other == S && (awaited >> S & 1)) || !conflicts(m, n, u, old)) continue;
    const bool is_register = u->address >= SPACE_BASE(STATUS_SPACE);
    if (u->is_automatic) {
      awaited |= 1U << other;
    } else if (n->pipe == V && is_register) {
      continue; /* it writes its registers in order, and S has taken what it read */
    } else if (n->pipe == V && other == V) {
      need(false, MISSING_VECTOR_BARRIER);
    } else if (other == S && !old->writes &&
               m->severities[ASCREF_RULE_MISSING_SYNC] == ASCREF_SEVERITY_DEFAULT) {
      m->result.rules |= RULE(MISSING_SYNC); /* only a warning */
    } else {
      need(false, MISSING_SYNC);
    }
  }
  return awaited;
}

static bool is_in_order(const model* m, int pipe) {
  return pipe == V && (m->chip == ASCREF_CHIP_950 || compiler_adds_waits(m));
}

unsigned check_uses(model* m, int pipe) {
  node* n = draft(m, WORK, pipe, is_in_order(m, pipe));
  follow_unlocks(m, n, m->mutexes);
  for (int id = 0; id < 32; ++id)
    need(!(m->mutexes >> id & 1) || m->mutex_holders[id] == 0, MUTEX_MISUSE);
  unsigned awaited = 0;
  for (use* u = m->uses; u != m->uses + m->use_count; ++u) {
    const bool stores_globally = u->writes && within(u->address, GM(0), GM(GM_BYTES));
    u->is_cached = pipe == S && !u->bypasses_cache;
    u->is_automatic =
        u->is_cached && compiler_adds_waits(m) && (!stores_globally || u->is_reference);
    if (u->safe && waits_for_scalar(m, n, u)) awaited = 1U << S;
  }
  for (int i = 0; i < m->use_count; ++i) {
    const use* a = &m->uses[i];
    for (int j = 0; j < i && a->safe; ++j) {
      const use* b = &m->uses[j];
      if (b->safe && (a->writes || b->writes || m->reads_may_not_share) &&
          !(a->may_overlap >> j & 1))
        need(!shares_bytes(m, a, b), OPERAND_OVERLAP);
    }
    if (a->safe) awaited = check_races(m, n, a, awaited);
    check_cache(m, a);
  }
  return awaited;
}

bool commit(model* m, int pipe) {
  const unsigned awaited = check_uses(m, pipe);
  if (refused(m)) return false;

  for (int other = 0; other < PIPES; ++other) {
    if (awaited >> other & 1) order_pipes(m, other, pipe);
  }
  for (int id = 0; id < 32; ++id) {
    if (m->mutexes >> id & 1) lock_mutex(m, pipe, id, true);
  }
  draft(m, WORK, pipe, is_in_order(m, pipe));
  if (m->past_count + MAX_USES > sizeof m->past / sizeof *m->past) abort();
  for (int i = 0; i < m->use_count; ++i) {
    m->uses[i].node = m->node_count;
    m->past[m->past_count++] = m->uses[i];
    fill_cache(m, &m->uses[i]);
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
