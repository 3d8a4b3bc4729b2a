/* Where operands lie, and which bytes they touch. */
#include "parts.h"

static void locate_in_ub(model* m, use* u) {
  u->room = u->address < m->ub_bytes ? m->ub_bytes - u->address : 0;
  u->short_rule = ASCREF_RULE_UB_OVERFLOW;
  for (int i = 0; i < m->buffer_count; ++i) {
    const buffer* b = &m->buffers[i];
    if (b->gone || !within(u->address, b->offset, b->offset + b->size - 1)) continue;
    need(!b->released, USE_AFTER_FREE);
    u->room = b->offset + b->size - u->address;
    u->short_rule = ASCREF_RULE_BUFFER_OVERRUN;
  }
}

use* operand(model* m, int64_t address, bool writes, ascref_space space, int64_t alignment) {
  use* u = &m->uses[m->use_count++];
  *u = (use){.address = address,
             .short_rule = ASCREF_RULE_BUFFER_OVERRUN,
             .writes = writes,
             .first_piece = m->piece_count};
  if (!need(address != NIL, NULL_OPERAND)) return u;
  if (space == ASCREF_GM && !need(within(address, GM(0), GM(GM_BYTES - 1)), NOT_IN_GM)) return u;
  if (space == ASCREF_UB && !need(within(address, 0, GM(-1)), NOT_IN_UB)) return u;
  if (space == ASCREF_UB) locate_in_ub(m, u);
  if (space == ASCREF_GM) u->room = GM(GM_BYTES) - address;
  if (space >= ASCREF_L1) u->room = INT32_MAX; /* the tile has been checked */
  need(address % alignment == 0, MISALIGNED);
  u->safe = true;
  return u;
}

void cover(model* m, int64_t offset, int64_t size, int64_t count, int64_t stride) {
  use* u = &m->uses[m->use_count - 1];
  if (!u->safe || size == 0 || count == 0) return;
  const long double end =
      (long double)offset + (long double)(count - 1) * (long double)stride + (long double)size;
  u->safe = require(m, end <= (long double)u->room, (ascref_rule)u->short_rule);
  for (int64_t i = 0; u->safe && i < (stride == 0 ? 1 : count); ++i) {
    const piece next = {u->address + offset + i * stride, u->address + offset + i * stride + size};
    piece* last = u->piece_count != 0 ? &m->pieces[m->piece_count - 1] : NULL;
    if (last != NULL && within(next.begin, last->begin, last->end)) {
      if (next.end > last->end) last->end = next.end;
      continue;
    }
    if (m->pieces == NULL || m->piece_count == m->piece_room) {
      m->piece_room = 2 * m->piece_room + 1024;
      m->pieces = realloc(m->pieces, m->piece_room * sizeof(piece));
    }
    m->pieces[m->piece_count++] = next;
    ++u->piece_count;
  }
}

/* The bytes so far had to fit, but are not touched. */
void uncover(model* m) {
  use* u = &m->uses[m->use_count - 1];
  u->first_piece = m->piece_count;
  u->piece_count = 0;
}

static use* whole(model* m, use* u, int64_t size) {
  cover(m, 0, size, 1, 0);
  return u;
}

use* in(model* m, int64_t address, int64_t size) {
  return whole(m, operand(m, address, false, ASCREF_UB, 32), size);
}
use* out(model* m, int64_t address, int64_t size) {
  return whole(m, operand(m, address, true, ASCREF_UB, 32), size);
}

use* scratch(model* m, int64_t address, int64_t size) {
  use* u = operand(m, address, true, ASCREF_UB, 32);
  u->short_rule = ASCREF_RULE_TMP_SIZE;
  return whole(m, u, size);
}

void touch_status(model* m, bool writes) {
  whole(m, operand(m, SPACE_BASE(STATUS_SPACE), writes, STATUS_SPACE, 1), 1);
}

void may_overlap(model* m, use* a, use* b) {
  if (a == NULL || b == NULL) return;
  a->may_overlap |= 1U << (b - m->uses);
  b->may_overlap |= 1U << (a - m->uses);
}

uint8_t* data(model* m, const use* u) {
  static uint8_t nothing; /* for an operand of no bytes, which may lie anywhere */
  if (u == NULL || !u->safe) return NULL;
  uint8_t* bytes = model_bytes(m, u->address, 0);
  return bytes != NULL ? bytes : &nothing;
}

bool shares_bytes(const model* m, const use* a, const use* b) {
  for (size_t i = 0; i < a->piece_count; ++i) {
    for (size_t j = 0; j < b->piece_count; ++j) {
      const piece x = m->pieces[a->first_piece + i];
      const piece y = m->pieces[b->first_piece + j];
      if (x.begin < y.end && y.begin < x.end) return true;
    }
  }
  return false;
}
