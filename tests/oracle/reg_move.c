/* Loads and stores of registers, one byte at a time, and their order within a vector function. */
#include "reg.h"

enum { NOWHERE = -1, STORES = 0, LOADS = 1 };

typedef struct {
  const reg_move_args* a;
  int64_t size, address;
  bool stores;
  reg_value values[2], mask, index;
} transfer_of;

static bool is(const transfer_of* t, ascref_reg_layout layout) { return t->a->layout == layout; }
static bool is_double(const transfer_of* t) {
  return is_register(t->a->second) && !is(t, ASCREF_LAYOUT_INTERLEAVED);
}
static int64_t byte_count(const transfer_of* t) { return is_register(t->a->second) ? 512 : 256; }
static bool has_link(const transfer_of* t) { return within(t->a->link, 1, STORE_LINKS); }

/* The bytes of a register that one bit of the mask stands for. */
static int64_t lane_size(const transfer_of* t) {
  const int64_t size = is_double(t) ? t->size / 2 : t->size;
  return is(t, ASCREF_LAYOUT_HALF)      ? 2 * size
         : is(t, ASCREF_LAYOUT_QUARTER) ? 4 * size
         : is(t, ASCREF_LAYOUT_INDEXED) ? larger(size, t->a->index_size)
                                        : size;
}

static bool selects_in_block(const transfer_of* t, int64_t block) {
  bool found = false;
  for (int64_t at = 32 * block; at < 32 * block + 32; at += t->size) found |= bit_of(&t->mask, at);
  return found;
}

static int64_t index_at(const transfer_of* t, int64_t i, int64_t size) {
  const uint64_t index = get_bits(t->index.bytes + i * size, size);
  return index < (uint64_t)1 << 40 ? (int64_t)index : (int64_t)1 << 40;
}

/* Where in UB, from the address, byte `i` of the two registers is. For a mask, both count bits. */
static int64_t place_of(const transfer_of* t, int64_t i) {
  const int64_t size = t->size;
  const int64_t unit = lane_size(t);
  const int64_t at = i % 256;
  const int64_t lane = at / unit;
  const int64_t in_element = at % unit + i / 256 * unit;
  const bool is_left_out = !bit_of(&t->mask, lane * unit);
  const bool is_skipped = t->stores && t->a->is_mask == 0 && is_left_out;
  switch (t->a->layout) {
    case ASCREF_LAYOUT_ONE: return t->stores && lane != 0 ? NOWHERE : in_element;
    case ASCREF_LAYOUT_INTERLEAVED: return 2 * lane * size + in_element;
    case ASCREF_LAYOUT_TWICE: return lane / 2 * size + in_element;
    case ASCREF_LAYOUT_EVERY_OTHER: return 2 * lane * size + in_element;
    case ASCREF_LAYOUT_BLOCK: return at % 32;
    case ASCREF_LAYOUT_TO_BLOCKS: return at / 32 * size + in_element;
    case ASCREF_LAYOUT_STRIDED:
      return is_skipped || !selects_in_block(t, at / 32) ? NOWHERE
                                                         : at / 32 * t->a->count * 32 + at % 32;
    case ASCREF_LAYOUT_INDEXED:
      return is_left_out || in_element >= size
                 ? NOWHERE
                 : index_at(t, lane, t->a->index_size) * size + in_element;
    case ASCREF_LAYOUT_INDEXED_BLOCKS:
      return bit_of(&t->mask, at / 32 * 4) ? index_at(t, at / 32, 4) + at % 32 : NOWHERE;
    case ASCREF_LAYOUT_UNALIGNED:
    case ASCREF_LAYOUT_SQUEEZED:
      if (t->a->is_mask != 0) return in_element == 0 ? lane : NOWHERE;
      return lane * size + in_element;
    default: return is_skipped || in_element >= size ? NOWHERE : lane * size + in_element;
  }
}

static int64_t byte_for(const transfer_of* t, int64_t place) {
  return t->a->is_mask != 0 ? place / 8 : place;
}

static int64_t alignment_of(const transfer_of* t) {
  if (t->a->is_mask != 0)
    return is(t, ASCREF_LAYOUT_UNALIGNED)                            ? 32 / t->size
           : is(t, ASCREF_LAYOUT_TWICE) || is(t, ASCREF_LAYOUT_HALF) ? 16
                                                                     : 32;
  if (is(t, ASCREF_LAYOUT_TO_BLOCKS)) return 8 * t->size;
  return is(t, ASCREF_LAYOUT_ONE) || is(t, ASCREF_LAYOUT_INDEXED) ||
                 is(t, ASCREF_LAYOUT_UNALIGNED) || is(t, ASCREF_LAYOUT_SQUEEZED)
             ? t->size
             : 32;
}

/* Whether an earlier load or store of the function may still be on its way. */
static bool is_pending(const model* m, const transfer_of* t, int64_t reg, int64_t latest_load,
                       const past_move* old) {
  const bool wrote = m->past[old->past].writes;
  const bool feeds_it =
      old->number <= latest_load && (!wrote || old->number <= m->reg.waits[STORES][LOADS]);
  const bool is_in_place = t->a->layout <= ASCREF_LAYOUT_INTERLEAVED && t->address == old->address;
  return (t->stores || wrote) && old->reg != reg && !feeds_it &&
         old->number > m->reg.waits[wrote ? STORES : LOADS][t->stores ? STORES : LOADS] &&
         (!m->reg.is_ragged || !old->may_be_ragged || is_in_place);
}

static bool touched(const model* m, const past_move* old, int64_t begin, int64_t end) {
  const use* earlier = &m->past[old->past];
  for (size_t i = 0; i < earlier->piece_count; ++i) {
    const piece p = m->pieces[earlier->first_piece + i];
    if (larger(begin, p.begin) < smaller(end, smaller(p.end, old->end))) return true;
  }
  return false;
}

/* Whether the move may overtake another on any of these bytes. */
static bool overtakes(const model* m, const transfer_of* t, int64_t reg, int64_t latest_load,
                      int64_t begin, int64_t end) {
  for (int i = 0; i < m->reg.move_count; ++i) {
    const past_move* old = &m->reg.moves[i];
    if (is_pending(m, t, reg, latest_load, old) && touched(m, old, begin, end)) return true;
  }
  return false;
}

static bool gathers(const transfer_of* t) {
  return is(t, ASCREF_LAYOUT_INDEXED) || is(t, ASCREF_LAYOUT_INDEXED_BLOCKS);
}

/* Only the bytes before `end` move now. */
static bool commit_move(model* m, const transfer_of* t, const use* u, int64_t end, int64_t reg,
                        int64_t latest_load) {
  const bool is_exact =
      t->stores || gathers(t) || is(t, ASCREF_LAYOUT_STRIDED) || is(t, ASCREF_LAYOUT_ONE);
  const past_move now = {
      (int64_t)m->past_count, end, m->reg.moves_made + 1, reg, t->address, !is_exact};
  for (size_t i = 0; u->safe && (t->stores || gathers(t)) && i < u->piece_count; ++i) {
    const piece p = m->pieces[u->first_piece + i];
    need(!overtakes(m, t, reg, latest_load, p.begin, smaller(p.end, end)), MISSING_MEM_BAR);
  }
  if (u->piece_count == 0 ? refused(m) : !commit(m, V)) return false;
  if (m->reg.move_count == MAX_MOVES) abort();
  if (u->piece_count != 0) m->reg.moves[m->reg.move_count++] = now;
  ++m->reg.moves_made;
  return true;
}

/* One past the last byte that any lane has, or 0. */
static int64_t reach_of(const transfer_of* t) {
  int64_t end = 0;
  for (int64_t i = 0; i < byte_count(t); ++i) {
    if (place_of(t, i) != NOWHERE) end = larger(end, byte_for(t, place_of(t, i)) + 1);
  }
  return is(t, ASCREF_LAYOUT_EVERY_OTHER) ? up_to(end, 32) : end;
}

static void cover_places(model* m, const transfer_of* t, int64_t limit) {
  if (!t->stores && !is(t, ASCREF_LAYOUT_STRIDED) && !gathers(t)) {
    cover(m, 0, smaller(reach_of(t), limit), 1, 0);
    return;
  }
  for (int64_t i = 0; i < byte_count(t); ++i) {
    const int64_t place = place_of(t, byte_count(t) == 512 ? i % 2 * 256 + i / 2 : i);
    if (place != NOWHERE && byte_for(t, place) < limit) cover(m, byte_for(t, place), 1, 1, 0);
  }
}

static void check_selection(model* m, const transfer_of* t) {
  const int64_t unit = lane_size(t);
  for (int64_t at = 0; at < 256; at += unit) {
    use_lanes(m, &t->mask, at, 1);
    if (!is(t, ASCREF_LAYOUT_INDEXED) || !bit_of(&t->mask, at)) continue;
    use_lanes(m, &t->index, at / unit * t->a->index_size, t->a->index_size);
    need(t->address < 0 || t->address % 32 == 0, TOLERATED_LIMIT);
  }
}

static int64_t block_at(int64_t address) { return (address + ((int64_t)1 << 40)) / 32; }

static void check_load(model* m, const transfer_of* t) {
  if (is(t, ASCREF_LAYOUT_INDEXED)) check_selection(m, t);
  for (int block = 0; is(t, ASCREF_LAYOUT_INDEXED_BLOCKS) && block < 8; ++block) {
    if (!bit_of(&t->mask, 4L * block)) continue;
    use_lanes(m, &t->index, 4L * block, 4);
    need(index_at(t, block, 4) % 32 == 0, MISALIGNED);
  }
  if (is(t, ASCREF_LAYOUT_UNALIGNED) && has_link(t) && t->address % 32 != 0)
    need(m->reg.is_primed && (m->reg.serves_any || m->reg.primed_block == block_at(t->address)),
         TOLERATED_LIMIT);
}

static void prime(model* m, int64_t address, bool serves_any) {
  m->reg.is_primed = true;
  m->reg.serves_any = serves_any;
  m->reg.primed_block = block_at(address);
}

/* Outside every buffer, it is the most that a tensor at a fixed address has. */
static int64_t room_for(const model* m, const use* u) {
  int64_t room = 0;
  for (int i = 0; u->short_rule == ASCREF_RULE_UB_OVERFLOW && i < m->buffer_count; ++i) {
    const buffer* b = &m->buffers[i];
    if (m->framework.on[i].is_alias && b->offset <= u->address)
      room = larger(room, b->offset + b->size - u->address);
  }
  return room != 0 ? room : u->room;
}

static void load(model* m, const transfer_of* t) {
  check_load(m, t);
  if (refused(m)) return;
  int64_t room = INT64_MAX;
  bool overtook = false;
  int64_t number = larger(t->mask.latest_load, t->index.latest_load);
  if (reach_of(t) != 0) {
    const use* u = operand(m, t->address, false, ASCREF_UB, alignment_of(t));
    if (!gathers(t) && t->address + reach_of(t) <= m->ub_bytes) room = room_for(m, u);
    cover_places(m, t, room);
    for (size_t i = 0; !gathers(t) && i < u->piece_count; ++i) {
      const piece p = m->pieces[u->first_piece + i];
      overtook |= overtakes(m, t, t->a->reg, 0, p.begin, p.end);
    }
    if (!commit_move(m, t, u, INT64_MAX, t->a->reg, 0)) return;
    number = m->reg.moves_made;
  }
  for (int64_t i = 0; i < byte_count(t); ++i) {
    reg_value* r = &m->reg.values[i < 256 ? t->a->reg : t->a->second];
    const int64_t place = place_of(t, i);
    const int64_t at = t->address + byte_for(t, place);
    const uint8_t byte = place != NOWHERE ? *model_bytes(m, at, 1) : 0;
    if (t->a->is_mask != 0) {
      put_bit(r, i, byte >> place % 8 & 1);
    } else {
      r->bytes[i % 256] = byte;
    }
    r->stray[i % 256] =
        place != NOWHERE &&
        (byte_for(t, place) >= room || (overtook && overtakes(m, t, t->a->reg, 0, at, at + 1)));
    r->overtook = overtook;
    r->latest_load = number;
  }
  if (is(t, ASCREF_LAYOUT_UNALIGNED) && has_link(t))
    prime(m, t->address + t->a->count * t->size, t->a->count == -1);
}

/* Puts the lanes that go before byte `limit` in `to`. Without `to`, it checks them. */
static void put_lanes(model* m, const transfer_of* t, uint8_t* to, int64_t limit) {
  for (int64_t n = 0; n < byte_count(t); ++n) {
    const int64_t i = byte_count(t) == 512 ? n % 2 * 256 + n / 2 : n;
    const int64_t place = place_of(t, i);
    const reg_value* r = &t->values[i / 256];
    if (place == NOWHERE || byte_for(t, place) >= limit) continue;
    if (to == NULL) {
      use_lanes(m, r, i % 256, 1);
    } else if (t->a->is_mask != 0) {
      to[place / 8] = (uint8_t)((to[place / 8] & ~(1 << place % 8)) | bit_of(r, i) << place % 8);
    } else {
      to[place] = r->bytes[i % 256];
    }
  }
}

static int64_t latest_load_of(const transfer_of* t) {
  if (!is_register(t->a->reg)) return INT64_MAX;
  return larger(larger(t->values[0].latest_load, t->values[1].latest_load),
                larger(t->mask.latest_load, t->index.latest_load));
}

static void check_distinct(model* m, const transfer_of* t) {
  for (int64_t i = 0; i < 256 && reach_of(t) <= 16 << 20; i += lane_size(t)) {
    for (int64_t j = 0; j < i && place_of(t, i) != NOWHERE; j += lane_size(t)) {
      if (!need(place_of(t, i) != place_of(t, j), TOLERATED_LIMIT)) return;
    }
  }
}

static void store(model* m, const transfer_of* t) {
  if (t->a->is_mask == 0 && !is(t, ASCREF_LAYOUT_ONE) && !is(t, ASCREF_LAYOUT_INTERLEAVED))
    check_selection(m, t);
  put_lanes(m, t, NULL, INT64_MAX);
  if (reach_of(t) == 0) return;
  if (is(t, ASCREF_LAYOUT_INDEXED)) check_distinct(m, t);
  const use* u = operand(m, t->address, true, ASCREF_UB, alignment_of(t));
  cover_places(m, t, INT64_MAX);
  if (commit_move(m, t, u, INT64_MAX, t->a->reg, latest_load_of(t)))
    put_lanes(m, t, data(m, u), INT64_MAX);
}

/* `size` bytes follow those that the unalign register holds. */
static void store_unaligned(model* m, const transfer_of* t, int64_t address, int64_t size,
                            bool flushes) {
  held_tail* tail = has_link(t) ? &m->reg.tails[t->a->link - 1] : &(held_tail){0};
  put_lanes(m, t, NULL, size);
  const int64_t held =
      need(tail->size == 0 || tail->end == address, UNFLUSHED_STORE) ? tail->size : 0;
  const int64_t reg = is_register(t->a->reg) || tail->size == 0 ? t->a->reg : tail->reg;
  const int64_t kept = flushes ? 0 : smaller(held + size, (address + size) & 31);
  uint8_t bytes[32 + 512] = {0};
  memcpy(bytes, tail->bytes, held);
  put_lanes(m, t, bytes + held, size);
  if (held + size != 0) {
    const use* u = operand(m, address - held, true, ASCREF_UB, held != 0 ? 1 : alignment_of(t));
    cover(m, 0, held + size, 1, 0);
    if (!commit_move(m, t, u, address + size - kept, reg, latest_load_of(t))) return;
    memcpy(data(m, u), bytes, held + size - kept);
  }
  if (refused(m)) return;
  *tail = (held_tail){kept, address + size, reg};
  memcpy(tail->bytes, bytes + held + size - kept, kept);
}

static void store_squeezed(model* m, const transfer_of* t) {
  const bool is_edge = is(t, ASCREF_LAYOUT_SQUEEZED_EDGE);
  if (!is_edge && !need(m->reg.has_squeezed, TOLERATED_LIMIT)) return;
  const int64_t before = larger(m->reg.counted - (m->reg.has_squeezed ? m->reg.squeezed : 0), 0);
  store_unaligned(m, t, t->address + before, is_edge ? 0 : m->reg.squeezed, is_edge);
  if (is_edge || refused(m)) return;
  m->reg.counted = before + (t->a->count != 0 ? m->reg.squeezed : 0);
  m->reg.has_squeezed = false;
}

static bool check_move(model* m, const transfer_of* t) {
  const reg_move_args* a = t->a;
  const bool is_edge = is(t, ASCREF_LAYOUT_EDGE) || is(t, ASCREF_LAYOUT_SQUEEZED_EDGE);
  return need(layout_takes(t->size, a, t->stores), BAD_ARGUMENT) &&
         need(a->at != NIL && (is_edge || is_register(a->reg)) &&
                  (!gathers(t) || is_register(a->index)) &&
                  (!is(t, ASCREF_LAYOUT_INTERLEAVED) || is_register(a->second)) &&
                  (has_link(t) || !(is_edge || is(t, ASCREF_LAYOUT_SQUEEZED))),
              NULL_OPERAND) &&
         need(!is(t, ASCREF_LAYOUT_STRIDED) || within(a->count, 0, 65535), BAD_ARGUMENT) &&
         need(!t->stores || !is(t, ASCREF_LAYOUT_UNALIGNED) || a->is_mask != 0 ||
                  within(a->count, 0, byte_count(t) / t->size),
              BAD_ARGUMENT);
}

void move_register(model* m, int64_t size, const reg_move_args* a, bool stores) {
  transfer_of* t = &(transfer_of){a,
                                  size,
                                  0,
                                  stores,
                                  {value_in(m, a->reg), value_in(m, a->second)},
                                  value_in(m, a->mask),
                                  value_in(m, a->index)};
  if (!check_move(m, t)) return;
  t->address = reg_base(a) + reg_offset(a);
  if (!stores && is(t, ASCREF_LAYOUT_EDGE)) {
    prime(m, t->address, false);
  } else if (!stores) {
    load(m, t);
  } else if (a->layout >= ASCREF_LAYOUT_SQUEEZED) {
    store_squeezed(m, t);
  } else if (is(t, ASCREF_LAYOUT_EDGE)) {
    store_unaligned(m, t, t->address, 0, true);
  } else if (is(t, ASCREF_LAYOUT_UNALIGNED)) {
    store_unaligned(m, t, t->address, a->is_mask != 0 ? 32 / size : a->count * size, !has_link(t));
  } else {
    store(m, t);
  }
}
