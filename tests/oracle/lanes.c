/* Masks, repeats and strides, one lane at a time. */
#include "lanes.h"

static uint64_t ones(int64_t count) {
  return count >= 64 ? UINT64_MAX : count <= 0 ? 0 : ((uint64_t)1 << count) - 1;
}

void set_mask(model* m, uint64_t low, uint64_t high) {
  m->vector.lanes_off[0] = ~low;
  m->vector.lanes_off[1] = ~high;
}

void set_first_lanes(model* m, int64_t count) { set_mask(m, ones(count), ones(count - 64)); }

/* A word of the mask that is in force while the call runs. */
static uint64_t mask_word(const model* m, const vector_args* a, int64_t word) {
  if (a->form == ASCREF_LANES_BITS) return a->mask[word];
  if (a->form != ASCREF_LANES_FIRST) return ~m->vector.lanes_off[word];
  return emulates_masks(m) && counts_elements(m) ? (uint64_t)a->count : ones(a->count - 64 * word);
}

selection first_elements(int64_t width, int64_t count) {
  return (selection){width, up_to(count, width) / width, width, count};
}

static selection select_by_mask(model* m, const vector_args* a, int64_t width, int64_t repeats) {
  selection lanes = {width, repeats, width, INT64_MAX};
  if (a->form == ASCREF_LANES_FIRST) {
    need(a->count <= width, TOLERATED_LIMIT);
    lanes.span = smaller(a->count, width);
  } else if (need(width <= 128, UNSUPPORTED)) {
    lanes.skipped[0] = ~mask_word(m, a, 0);
    lanes.skipped[1] = ~mask_word(m, a, 1);
  }
  while (lanes.span > 0 && !is_selected(&lanes, 0, lanes.span - 1)) --lanes.span;
  if (lanes.span == 0 || refused(m)) lanes.repeats = 0;
  return lanes;
}

selection select_lanes(model* m, const vector_args* a, int64_t width, bool counts_each_repeat) {
  const selection none = {width};
  if (a->form == ASCREF_LANES_COUNT || (!has_strides(a) && emulates_masks(m)))
    return first_elements(width, count_of(m, a->count, UINT32_MAX));
  const int64_t repeats = has_strides(a) ? a->repeat : 1;
  const bool fits = need(within(repeats, 0, 255), REPEAT_RANGE);
  if (!need(a->form != ASCREF_LANES_FIRST || within(a->count, 0, INT32_MAX), BAD_ARGUMENT) || !fits)
    return none;
  if (!counts_elements(m)) return select_by_mask(m, a, width, repeats);
  const int64_t count = count_of(m, (uint32_t)mask_word(m, a, 0), 16 << 20);
  if (!counts_each_repeat || count == 0) return first_elements(width, count);
  return (selection){width, repeats, count, INT64_MAX};
}

bool is_selected(const selection* lanes, int64_t r, int64_t j) {
  return j < lanes->span && r * lanes->width + j < lanes->total &&
         (j >= 128 || !(lanes->skipped[j / 64] >> j % 64 & 1));
}

void leave_mask(model* m, const vector_args* a) {
  if (refused(m)) return;
  if (emulates_masks(m) ? a->form == ASCREF_LANES_BITS && !counts_elements(m) : has_strides(a)) {
    set_mask(m, mask_word(m, a, 0), mask_word(m, a, 1));
  } else if (!emulates_masks(m) && a->form == ASCREF_LANES_COUNT) {
    set_control_bit(m, ASCREF_CONTROL_COUNTER_MASK, false);
    set_first_lanes(m, 128);
    if (m->dialect == ASCREF_DIALECT_C) set_mask(m, a->count, 0); /* the C API resets no mask */
  }
}

walk walk_of(model* m, const vector_args* a, const strided* operand, int64_t width, int64_t bits,
             int64_t most_block_stride, int64_t most_repeat_stride) {
  if (!has_strides(a)) return (walk){bits, 256 / bits, 32, width * bits / 8};
  const int64_t block_stride = count_of(m, operand->block_stride, most_block_stride);
  const int64_t repeat_stride = count_of(m, operand->repeat_stride, most_repeat_stride);
  return (walk){bits, 256 / bits, 32 * block_stride, 32 * repeat_stride};
}

int64_t byte_of(const walk* w, int64_t r, int64_t j) {
  return w->start + r * w->repeat_stride + j / w->block_lanes * w->block_stride +
         j % w->block_lanes * w->bits / 8;
}

static int64_t lane_bytes(const walk* w) { return (w->bits + 7) / 8; }

/* Lanes may fall on one another, so their bytes are marked first, and then covered once. */
void cover_lanes(model* m, const selection* lanes, walk* w, int64_t address, bool writes) {
  const use* u = w->use = operand(m, address, writes, ASCREF_UB, 32);
  uint8_t* marks = calloc(m->ub_bytes + 1, 1);
  int64_t end = 0;
  for (int64_t r = 0; r < lanes->repeats && u->safe; ++r) {
    for (int64_t j = 0; j < lanes->span && u->safe; ++j) {
      if (!is_selected(lanes, r, j)) continue;
      const int64_t at = byte_of(w, r, j);
      if (at + lane_bytes(w) > u->room) cover(m, at, lane_bytes(w), 1, 0);
      if (u->safe) memset(marks + at, 1, lane_bytes(w));
      if (at + lane_bytes(w) > end) end = at + lane_bytes(w);
    }
  }
  for (int64_t at = 0, run = 0; at < end && u->safe; at += run + 1) {
    run = (int64_t)strlen((const char*)marks + at);
    cover(m, at, run, 1, 0);
  }
  free(marks);
}

uint64_t get_lane(model* m, const walk* w, int64_t r, int64_t j) {
  const uint64_t bits = get_bits(data(m, w->use) + byte_of(w, r, j), lane_bytes(w));
  return w->bits == 4 ? bits >> 4 * (j % 2) & 15 : bits;
}

void put_lane(model* m, const walk* w, int64_t r, int64_t j, uint64_t bits) {
  uint8_t* at = data(m, w->use) + byte_of(w, r, j);
  if (w->bits == 4) bits = j % 2 ? (*at & 15) | bits << 4 : (*at & 0xF0) | (bits & 15);
  put_bits(at, lane_bytes(w), bits);
}

static int64_t address_of(const walk* w, int64_t r, int64_t j) {
  return w->use->address + byte_of(w, r, j);
}

static bool reads_any(const selection* lanes, const walk* src, int64_t r, const uint8_t* marks) {
  EACH_LANE(lanes, r, j) {
    if (memchr(marks + address_of(src, r, j), 1, lane_bytes(src)) != NULL) return true;
  }
  return false;
}

void check_lane_overlap(model* m, const selection* lanes, const walk* dst, const walk* src) {
  may_overlap(m, dst->use, src->use);
  if (!dst->use->safe || !src->use->safe || !shares_bytes(m, dst->use, src->use)) return;
  uint8_t* written = calloc(m->ub_bytes, 1);
  bool is_skewed = false;
  int64_t r = 0;
  for (; r < lanes->repeats && !reads_any(lanes, src, r, written); ++r) {
    bool in_place = address_of(dst, r, 0) == address_of(src, r, 0);
    EACH_LANE(lanes, r, j) {
      memset(written + address_of(dst, r, j), 1, lane_bytes(dst));
      in_place &= address_of(dst, r, j) == address_of(src, r, j);
    }
    is_skewed |= dst->bits == src->bits && !in_place && reads_any(lanes, src, r, written);
  }
  if (need(r == lanes->repeats, OPERAND_OVERLAP)) need(!is_skewed, TOLERATED_LIMIT);
  free(written);
}
