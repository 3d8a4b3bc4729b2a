/* One core's data cache: which bytes it holds, has stored, or holds an old value of. */
#include "parts.h"

enum { LINE = 64 };

#define FOR_EACH_PIECE(p, u)                          \
  for (const piece* p = m->pieces + (u)->first_piece; \
       p != m->pieces + (u)->first_piece + (u)->piece_count; ++p)

static bool is_global(const use* u) { return u->safe && within(u->address, GM(0), GM(GM_BYTES)); }
static int64_t line_of(int64_t offset) { return offset / LINE * LINE; }

static bool any(const bool* bytes, int64_t begin, int64_t end) {
  return begin < end && memchr(bytes + begin, true, end - begin) != NULL;
}

void check_cache(model* m, const use* u) {
  if (!m->cache.is_used || !is_global(u)) return;
  FOR_EACH_PIECE(p, u) {
    const int64_t begin = p->begin - GM(0);
    const int64_t end = p->end - GM(0);
    if (!u->writes) {
      need(!any(u->is_cached ? m->cache.stale : m->cache.dirty, begin, end), STALE_CACHE);
    } else if (u->is_cached) { /* the rest of each line goes back with it */
      need(!any(m->cache.stale, line_of(begin), begin) &&
               !any(m->cache.stale, end, up_to(end, LINE)),
           STALE_CACHE);
    }
  }
}

void hold_lines(model* m, int64_t begin, int64_t end) {
  m->cache.is_used = true;
  memset(m->cache.held + line_of(begin), true, up_to(end, LINE) - line_of(begin));
}

void fill_cache(model* m, const use* u) {
  if (!u->is_cached || !is_global(u)) return;
  FOR_EACH_PIECE(p, u) {
    hold_lines(m, p->begin - GM(0), p->end - GM(0));
    if (!u->writes) continue;
    memset(m->cache.dirty + (p->begin - GM(0)), true, p->end - p->begin);
    memset(m->cache.stale + (p->begin - GM(0)), false, p->end - p->begin);
  }
}

void drop_lines(model* m, int64_t begin, int64_t end) {
  if (!m->cache.is_used) return;
  bool* const kinds[] = {m->cache.held, m->cache.dirty, m->cache.stale};
  for (int i = 0; i < 3; ++i)
    memset(kinds[i] + line_of(begin), false, up_to(end, LINE) - line_of(begin));
}

void check_changes(model* m, const uint8_t* before) {
  const uint8_t* after = m->memory[ASCREF_GM];
  if (memcmp(before, after, GM_BYTES) == 0) return;
  for (int64_t i = 0; i < GM_BYTES; ++i)
    need(before[i] == after[i] || !any(m->cache.dirty, line_of(i), line_of(i) + LINE), STALE_CACHE);
  for (int64_t i = 0; i < GM_BYTES && !refused(m); ++i)
    m->cache.stale[i] |= m->cache.held[i] && before[i] != after[i];
}
