/* Races between blocks, their caches and unwritten memory, each by a search of all that came
 * before. */
#include "device.h"

#include <stdlib.h>
#include <string.h>

#define FOR_EACH_WORD(w, e) for (int w = (e)->first; w < (e)->first + (e)->count; ++w)

static const uint32_t pattern = ASCREF_FILL_PATTERN * 0x10001U;

void device_start(device_model* m, bool unwritten) {
  memset(m, 0, offsetof(device_model, events));
  for (int w = 0; w < DEVICE_WORDS; ++w) {
    m->memory[w] = unwritten ? pattern : 0;
    m->unwritten[w] = unwritten;
  }
}

static device_pipe pipe_of(const event* e) {
  return e->path != BY_COPY ? ON_S : e->writes ? ON_MTE3 : ON_MTE2;
}

static bool has_word(const event* e, int w) { return e->first <= w && w < e->first + e->count; }
static bool is_plain_write(const event* e) { return e->writes && e->atomic == ASCREF_ATOMIC_NONE; }

static event line_around(int w) {
  return (event){.first = w / LINE_WORDS * LINE_WORDS, .count = LINE_WORDS};
}

static event shared_words(const event* a, const event* b) {
  const int first = a->first > b->first ? a->first : b->first;
  const int end =
      a->first + a->count < b->first + b->count ? a->first + a->count : b->first + b->count;
  return (event){.first = first, .count = end > first ? end - first : 0};
}

static bool is_unordered(const device_model* m, int earlier, const event* e) {
  return m->events[earlier].block != e->block &&
         !m->blocks[e->block].done_before[pipe_of(e)].has[earlier];
}

static bool has_written(const device_model* m, int block, const event* words, int from) {
  FOR_EACH_WORD(w, words) {
    bool is_written = false;
    for (const event* e = m->events + from; e != m->events + m->event_count; ++e)
      is_written |= e->block == block && is_plain_write(e) && has_word(e, w);
    if (!is_written) return false;
  }
  return true;
}

/* A load past the cache, of what was stored past it, is a kernel's own flag. */
static bool is_flag_pair(const event* reader, const event* writer) {
  return !reader->writes && writer->writes && reader->path == PAST_CACHE &&
         writer->path == PAST_CACHE;
}

static uint32_t value_after(const event* e, uint32_t old) {
  if (!e->writes) return old;
  if (e->atomic == ASCREF_ATOMIC_ADD) return old + e->value;
  return e->atomic == ASCREF_ATOMIC_MIN && (int32_t)old < (int32_t)e->value ? old : e->value;
}

static bool changes(const device_model* m, const event* e, const event* words) {
  FOR_EACH_WORD(w, words) {
    if (value_after(e, m->memory[w]) != m->memory[w]) return true;
  }
  return false;
}

typedef enum { ALONE, SAME_VALUE, RACES } verdict;

static verdict judge_blocks(const device_model* m, const event* e) {
  verdict worst = ALONE;
  for (int i = 0; i < m->event_count; ++i) {
    const event* old = &m->events[i];
    const event shared = shared_words(e, old);
    if (shared.count == 0 || !is_unordered(m, i, e) || !(e->writes || old->writes) ||
        (e->atomic != ASCREF_ATOMIC_NONE && e->atomic == old->atomic) || is_flag_pair(e, old) ||
        is_flag_pair(old, e))
      continue;
    if (!e->writes && is_plain_write(old) && has_written(m, e->block, &shared, i + 1)) continue;
    const bool is_rewrite =
        is_plain_write(e) && (old->writes ? is_plain_write(old)
                                          : has_written(m, old->block, &shared, m->first_of_phase));
    if (!is_rewrite || changes(m, e, &shared)) return RACES;
    worst = SAME_VALUE;
  }
  return worst;
}

static bool is_dirty(const device_model* m, const event* words, int except) {
  for (int block = 0; block < DEVICE_BLOCKS; ++block) {
    FOR_EACH_WORD(w, words) {
      if (block != except && m->blocks[block].dirty[w]) return true;
    }
  }
  return false;
}

/* Whether another block's write to this word, through its cache or not, may come after `e` has read
 * its line. */
static bool may_miss(const device_model* m, const event* e, int w, bool cached) {
  if (cached && is_dirty(m, &(event){.first = w, .count = 1}, e->block)) return true;
  for (int i = 0; i < m->event_count; ++i) {
    const event* old = &m->events[i];
    if (old->writes && has_word(old, w) && (old->path == BY_CACHE) == cached &&
        is_unordered(m, i, e))
      return true;
  }
  return false;
}

static rule_set judge_caches(const device_model* m, const event* e) {
  const block_model* own = &m->blocks[e->block];
  if (e->path != BY_CACHE) return !e->writes && is_dirty(m, e, -1) ? RULE(STALE_CACHE) : 0;
  if (!e->writes)
    return own->stale[e->first] || (!own->dirty[e->first] && is_dirty(m, e, -1)) ? RULE(STALE_CACHE)
                                                                                 : 0;
  rule_set rules = 0;
  const event line = line_around(e->first);
  FOR_EACH_WORD(w, &line) {
    if (may_miss(m, e, w, true)) return RULE(SHARED_CACHE_LINE);
    if (may_miss(m, e, w, false) || (own->stale[w] && w != e->first)) rules = RULE(STALE_CACHE);
  }
  return rules;
}

static bool is_undone_by_a_dirty_line(const device_model* m, const event* e) {
  FOR_EACH_WORD(w, e) {
    const event line = line_around(w);
    if (e->path != BY_CACHE && changes(m, e, &(event){.first = w, .count = 1}) &&
        is_dirty(m, &line, -1))
      return true;
  }
  return false;
}

static void go_through_cache(device_model* m, const event* e) {
  block_model* own = &m->blocks[e->block];
  const event line = line_around(e->first);
  FOR_EACH_WORD(w, &line) {
    if (!own->held[w] && w != e->first)
      own->stale[w] = may_miss(m, e, w, true) || may_miss(m, e, w, false);
    own->held[w] = true;
  }
  own->dirty[e->first] |= e->writes;
  own->stale[e->first] &= !e->writes;
}

static void learn_from_flags(device_model* m, const event* e) {
  for (int i = 0; i < m->event_count; ++i) {
    if (is_flag_pair(e, &m->events[i]) && has_word(&m->events[i], e->first) &&
        is_unordered(m, i, e))
      device_learn(m, e->block, ON_S, &m->vouched[i]);
  }
}

static void add_event(device_model* m, event e) {
  if (m->event_count == MOST_EVENTS) abort();
  event_set* vouched = &m->vouched[m->event_count];
  m->events[m->event_count++] = e;
  if (e.path != PAST_CACHE) return;
  /* A flag vouches for all that its writer has done or learnt. */
  *vouched = (event_set){{false}};
  for (int pipe = 0; pipe < DEVICE_PIPES; ++pipe)
    device_signal(m, e.block, (device_pipe)pipe, vouched);
}

rule_set device_access(device_model* m, event e) {
  const verdict among_blocks = judge_blocks(m, &e);
  rule_set rules = among_blocks == RACES ? RULE(BLOCK_RACE) : 0;
  if (among_blocks == ALONE) rules |= judge_caches(m, &e);
  if (among_blocks != RACES && is_undone_by_a_dirty_line(m, &e)) rules |= RULE(STALE_CACHE);
  FOR_EACH_WORD(w, &e) {
    if (m->unwritten[w] && (e.writes ? e.atomic != ASCREF_ATOMIC_NONE : e.path != BY_COPY))
      rules |= RULE(UNWRITTEN_GLOBAL);
    const uint32_t value = value_after(&e, m->memory[w]);
    for (int block = 0; block < DEVICE_BLOCKS && value != m->memory[w]; ++block)
      m->blocks[block].stale[w] |=
          m->blocks[block].held[w] && (block != e.block || e.path != BY_CACHE);
    m->memory[w] = value;
    m->unwritten[w] &= !e.writes;
  }
  learn_from_flags(m, &e);
  if (e.path == BY_CACHE) go_through_cache(m, &e);
  add_event(m, e);
  return rules;
}

void device_clean(device_model* m, int block, int first, int count) {
  block_model* own = &m->blocks[block];
  for (int w = line_around(first).first; w < line_around(first + count - 1).first + LINE_WORDS;
       ++w) {
    if (own->dirty[w]) add_event(m, (event){block, BY_CACHE, true, ASCREF_ATOMIC_NONE, w, 1, 0});
    own->held[w] = own->dirty[w] = own->stale[w] = false;
  }
}

void device_end_block(device_model* m, int block) {
  memset(m->blocks[block].held, 0, sizeof m->blocks[block].held);
}

void device_signal(const device_model* m, int block, device_pipe pipe, event_set* told) {
  for (int i = 0; i < m->event_count; ++i) {
    const event* e = &m->events[i];
    told->has[i] |= m->blocks[block].done_before[pipe].has[i] ||
                    (e->block == block && (pipe_of(e) == pipe || pipe_of(e) == ON_S));
  }
}

void device_learn(device_model* m, int block, device_pipe pipe, const event_set* told) {
  for (int held = 0; held < DEVICE_PIPES; ++held) {
    for (int i = 0; i < m->event_count && (pipe == ON_S || held == (int)pipe); ++i)
      m->blocks[block].done_before[held].has[i] |= told->has[i];
  }
}

void device_drain(device_model* m, int block) {
  event_set everything = {{false}};
  for (int pipe = 0; pipe < DEVICE_PIPES; ++pipe)
    device_signal(m, block, (device_pipe)pipe, &everything);
  device_learn(m, block, ON_S, &everything);
}
