#include "thread_block.h"

#include <stddef.h>
#include <string.h>

/* Lockstep */

typedef struct {
  thread_model* model;
  const thread_program* program;
  bool has_returned[MOST_THREADS];
} lockstep;

uint32_t first_value(int thread) { return (uint32_t)thread * 2654435761U >> 3; }
uint32_t next_value(uint32_t value, uint32_t result) { return (value >> 5) + 31 * result; }

uint32_t offered_value(const statement* s, uint32_t value) {
  if (s->operation <= ASCREF_WARP_BALLOT) return value % (s->value + 1) != 0;
  if (s->type != ASCREF_F32) return value;
  const float real = (float)(int32_t)value / 1024;
  memcpy(&value, &real, sizeof value);
  return value;
}

uint32_t atomic_value(const statement* s, uint32_t old) {
  switch (s->operation) {
    case ASCREF_ATOMIC_ADD: return old + s->value;
    case ASCREF_ATOMIC_SUB: return old - s->value;
    case ASCREF_ATOMIC_MAX: return old < s->value ? s->value : old;
    case ASCREF_ATOMIC_MIN: return old < s->value ? old : s->value;
    case ASCREF_ATOMIC_AND: return old & s->value;
    case ASCREF_ATOMIC_OR: return old | s->value;
    case ASCREF_ATOMIC_XOR: return old ^ s->value;
    case ASCREF_ATOMIC_CAS: return old == s->expected ? s->value : old;
    case ASCREF_ATOMIC_INC: return old < s->value ? old + 1 : 0;
    case ASCREF_ATOMIC_DEC: return old != 0 && old <= s->value ? old - 1 : s->value;
    default: return s->value;
  }
}

static double number_in(const statement* s, uint32_t bits) {
  float real;
  memcpy(&real, &bits, sizeof real);
  return s->type == ASCREF_F32   ? (double)real
         : s->type == ASCREF_I32 ? (double)(int32_t)bits
                                 : bits;
}

static uint32_t combined(const statement* s, uint32_t a, uint32_t b) {
  if (s->operation != ASCREF_WARP_SUM)
    return (number_in(s, a) > number_in(s, b)) == (s->operation == ASCREF_WARP_MAX) ? a : b;
  if (s->type != ASCREF_F32) return a + b;
  const float sum = (float)number_in(s, a) + (float)number_in(s, b);
  memcpy(&a, &sum, sizeof a);
  return a;
}

/* Of `count` lanes from `first`. It returns whether any of them is active. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool reduced(const statement* s, const uint32_t* offers, uint32_t active, int first,
                    int count, uint32_t* result) {
  *result = offers[first];
  if (count == 1) return active >> first & 1;
  uint32_t upper = 0;
  const bool has_lower = reduced(s, offers, active, first, count / 2, result);
  if (!reduced(s, offers, active, first + count / 2, count / 2, &upper)) return has_lower;
  *result = has_lower ? combined(s, *result, upper) : upper;
  return true;
}

static uint32_t exchanged(const statement* s, const uint32_t* offers, uint32_t active, int lane) {
  uint32_t ballot = 0;
  for (int other = 0; other < 32; ++other) ballot |= (uint32_t)(offers[other] != 0) << other;
  const int place = lane % s->width;
  int source = lane;
  switch (s->operation) {
    case ASCREF_WARP_ALL: return (ballot & active) == active;
    case ASCREF_WARP_ANY: return (ballot & active) != 0;
    case ASCREF_WARP_BALLOT: return ballot & active;
    case ASCREF_WARP_SHUFFLE: source += s->lane % s->width - place; break;
    case ASCREF_WARP_SHUFFLE_UP: source -= place >= s->lane ? s->lane : 0; break;
    case ASCREF_WARP_SHUFFLE_DOWN: source += place + s->lane < s->width ? s->lane : 0; break;
    case ASCREF_WARP_SHUFFLE_XOR:
      source ^= (lane ^ s->lane) / s->width <= lane / s->width ? s->lane : 0;
      break;
    default: reduced(s, offers, active, 0, 32, &ballot); return ballot;
  }
  return active >> source & 1 ? offers[source] : ASCREF_FILL_PATTERN * 0x10001U;
}

static void hold_meeting(thread_model* m, int first, int count, const bool* is_active) {
  for (int thread = first; thread < first + count && thread < MOST_THREADS; ++thread) {
    if (is_active[thread]) m->meetings_of[thread][m->meeting_counts[thread]++] = m->meeting_count;
  }
  ++m->meeting_count;
}

static void run_in_warp(thread_model* m, const statement* s, int first, const bool* is_active) {
  uint32_t active = 0;
  uint32_t offers[32] = {0};
  for (int lane = 0; lane < 32 && first + lane < MOST_THREADS; ++lane) {
    active |= (uint32_t)is_active[first + lane] << lane;
    offers[lane] = offered_value(s, m->values[first + lane]);
  }
  if (active == 0) return;
  m->has_warp_order = true;
  hold_meeting(m, first, 32, is_active);
  for (int lane = 0; lane < 32 && s->kind == WARP_EXCHANGE; ++lane) {
    if (active >> lane & 1)
      m->values[first + lane] =
          next_value(m->values[first + lane], exchanged(s, offers, active, lane));
  }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void run_statements(lockstep* l, int begin, int end, const bool* outer) {
  for (int at = begin; at < end; at = l->program->statements[at].end) {
    const statement* s = &l->program->statements[at];
    for (int lap = 0;; ++lap) {
      bool is_active[MOST_THREADS] = {false};
      int count = 0;
      for (int t = 0; t < l->program->threads; ++t) {
        is_active[t] = outer[t] && !l->has_returned[t] && lap < s->times[t];
        count += is_active[t];
        l->has_returned[t] |= is_active[t] && s->kind == THREAD_RETURN;
      }
      if (count == 0) break;
      run_statements(l, at + 1, s->end, is_active);
      if (s->kind == THREAD_BARRIER) {
        hold_meeting(l->model, 0, MOST_THREADS, is_active);
        l->model->divergent_lines |= (uint32_t)(count != l->program->threads) << (at + 1);
      }
      for (int first = 0; first < l->program->threads; first += 32) {
        if (s->kind == WARP_EXCHANGE || s->kind == THREAD_FENCE)
          run_in_warp(l->model, s, first, is_active);
      }
    }
  }
}

void threads_start(thread_model* m, const thread_program* program) {
  memset(m, 0, offsetof(thread_model, accesses));
  bool everyone[MOST_THREADS];
  for (int thread = 0; thread < MOST_THREADS; ++thread) {
    everyone[thread] = true;
    m->values[thread] = first_value(thread);
  }
  lockstep l = {m, program, {false}};
  run_statements(&l, 0, program->count, everyone);
}

/* Order */

static void add_all(access_set* to, const access_set* from) {
  for (size_t i = 0; i < MOST_THREAD_ACCESSES / 64; ++i) to->words[i] |= from->words[i];
}

static void learn(knowledge* to, const knowledge* from) {
  add_all(&to->sure, &from->sure);
  add_all(&to->perhaps, &from->perhaps);
}

static bool has(const access_set* set, int access) {
  return set->words[access / 64] >> access % 64 & 1;
}

void thread_arrives(thread_model* m, int thread) {
  learn(&m->met[m->meetings_of[thread][m->meetings_done[thread]]], &m->known[thread]);
}

void thread_leaves(thread_model* m, int thread, statement_kind kind) {
  learn(&m->known[thread], &m->met[m->meetings_of[thread][m->meetings_done[thread]++]]);
  if (kind == THREAD_FENCE) m->fenced[thread] = m->known[thread];
  if (kind != WARP_EXCHANGE) m->has_fenced[thread] = kind == THREAD_FENCE;
  m->phases[thread] += kind == THREAD_BARRIER;
}

static bool shares_word(const thread_access* a, const thread_access* b) {
  return a->offset / 4 == b->offset / 4;
}

/* A bit for each byte of `a` that `b` has too. */
static unsigned shared_bytes(const thread_access* a, const thread_access* b) {
  unsigned bits = 0;
  for (int i = 0; i < a->size; ++i)
    bits |= (unsigned)(a->offset + i >= b->offset && a->offset + i < b->offset + b->size) << i;
  return bits;
}

void thread_accesses(thread_model* m, thread_access access) {
  if (m->access_count == MOST_THREAD_ACCESSES) return;
  knowledge* known = &m->known[access.thread];
  const thread_access* const end = m->accesses + m->access_count;
  int plain_stores = 0;
  for (const thread_access* old = m->accesses; old != end; ++old)
    plain_stores += old->stores && !old->is_flag && shares_word(old, &access);
  for (const thread_access* old = m->accesses; old != end; ++old) {
    if (!old->stores || !shares_word(old, &access)) continue;
    add_all(&known->perhaps, &old->fenced.perhaps);
    if (access.is_flag && old->is_flag && old->offset == access.offset)
      add_all(&known->sure, &old->fenced.sure);
    if (access.is_flag && !old->is_flag && plain_stores == 1 && shared_bytes(old, &access))
      add_all(&known->sure, &old->fenced.sure);
  }
  access.phase = m->phases[access.thread];
  access.follows_fence = m->has_fenced[access.thread];
  if (access.follows_fence) access.fenced = m->fenced[access.thread];
  access.before = *known;
  known->sure.words[m->access_count / 64] |= UINT64_C(1) << m->access_count % 64;
  known->perhaps.words[m->access_count / 64] |= UINT64_C(1) << m->access_count % 64;
  m->accesses[m->access_count++] = access;
}

/* Races */

static bool may_be_flag(const thread_access* a) {
  return a->is_flag || (a->stores && a->follows_fence);
}

static bool conflicts(const thread_access* earlier, const thread_access* later) {
  const unsigned shared = shared_bytes(later, earlier);
  const bool is_flag =
      (earlier->is_flag || later->is_flag) && may_be_flag(earlier) && may_be_flag(later);
  if (shared == 0 || is_flag || earlier->phase != later->phase) return false;
  if (later->stores) return later->is_atomic || (later->changed & shared) != 0;
  return earlier->stores;
}

bool lines_may_race(const thread_model* m, int earlier, int later) {
  for (int l = 0; l < m->access_count; ++l) {
    for (int e = 0; e < l && m->accesses[l].line == later; ++e) {
      if (m->accesses[e].line == earlier && conflicts(&m->accesses[e], &m->accesses[l]) &&
          !has(&m->accesses[l].before.sure, e))
        return true;
    }
  }
  return false;
}

/* The library remembers two threads for each kind of access to a byte, and passes over loads of a
 * value that was stored again. */
static bool is_within_limits(const thread_model* m, const thread_access* earlier,
                             const thread_access* later) {
  int other_thread = -1;
  for (const thread_access* a = m->accesses; a != later; ++a) {
    if (!shares_word(a, later) || a->phase != later->phase) continue;
    if (a->stores && !a->is_atomic && !later->stores && a->changed != (1U << a->size) - 1)
      return false;
    if (a->stores && a->follows_fence && later->is_flag) return false;
    if (a->stores != earlier->stores || a->is_flag != earlier->is_flag ||
        a->thread == earlier->thread || !m->has_warp_order)
      continue;
    if (other_thread != -1 && other_thread != a->thread) return false;
    other_thread = a->thread;
  }
  return true;
}

uint32_t lines_that_race(const thread_model* m) {
  uint32_t lines = 0;
  for (const thread_access* later = m->accesses; later != m->accesses + m->access_count; ++later) {
    for (int e = 0; m->accesses + e != later && (lines >> later->line & 1) == 0; ++e) {
      if (conflicts(&m->accesses[e], later) && !has(&later->before.perhaps, e) &&
          is_within_limits(m, &m->accesses[e], later))
        lines |= 1U << later->line;
    }
  }
  return lines;
}
