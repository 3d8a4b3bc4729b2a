/* The vector calls that pick elements by offsets or by a pattern. */
#include "crosslane.h"

/* The offsets of the selected lanes, in order. There are none if one is misaligned. */
typedef struct {
  int64_t count, *values;
  use* use;
} offsets;

static offsets read_offsets(model* m, const selection* lanes, int64_t address, int64_t size,
                            int64_t base) {
  walk list = {32, 8, 32, 4 * lanes->width};
  cover_lanes(m, lanes, &list, address, false);
  offsets found = {0, malloc(2 * m->ub_bytes + 8), list.use};
  bool is_whole = true;
  for (int64_t r = 0; list.use->safe && r < lanes->repeats; ++r) {
    EACH_LANE(lanes, r, j) {
      const int64_t offset = found.values[found.count++] = (int64_t)get_lane(m, &list, r, j);
      is_whole &= need(offset % size == 0 && base % size == 0, MISALIGNED);
    }
  }
  if (!is_whole) found.count = 0;
  return found;
}

static use* cover_offsets(model* m, const offsets* list, int64_t address, bool writes, int64_t size,
                          int64_t base) {
  use* u = operand(m, address, writes, ASCREF_UB, 32);
  for (int64_t i = 0; i < list->count; ++i) {
    need(!on_950(m) || size > 2 || list->values[i] < 65536 * size, BAD_ARGUMENT);
    cover(m, base + list->values[i], size, 1, 0);
  }
  return u;
}

static void check_distinct(model* m, const offsets* list, const use* dst) {
  uint8_t* seen = calloc(m->ub_bytes, 1);
  for (int64_t i = 0; dst->safe && i < list->count; ++i) {
    need(!seen[list->values[i]], TOLERATED_LIMIT);
    seen[list->values[i]] = 1;
  }
  free(seen);
}

static void move_by_offsets(model* m, const crosslane* c, const selection* lanes, walk* in_order,
                            int64_t base) {
  const vector_args* a = c->a;
  const bool scatters = c->opcode == ASCREF_VECTOR_SCATTER;
  cover_lanes(m, lanes, in_order, scatters ? a->src0.at : a->dst.at, !scatters);
  const offsets list = read_offsets(m, lanes, a->extra.at, c->size, base);
  const use* spread =
      cover_offsets(m, &list, scatters ? a->dst.at : a->src0.at, scatters, c->size, base);
  if (scatters) check_distinct(m, &list, spread);
  if (!scatters && a->dst.at == a->extra.at && c->size <= 4 && in_order->repeat_stride <= 256)
    may_overlap(m, in_order->use, list.use);
  const bool runs = commit(m, V);
  for (int64_t r = 0, i = 0; runs && r < lanes->repeats; ++r) {
    EACH_LANE(lanes, r, j) {
      uint8_t* element = data(m, spread) + base + list.values[i++];
      if (scatters) put_bits(element, c->size, get_lane(m, in_order, r, j));
      if (!scatters) put_lane(m, in_order, r, j, get_bits(element, c->size));
    }
  }
  free(list.values);
}

static void by_offsets(model* m, const crosslane* c, strided operand, int64_t most_stride) {
  const vector_args* a = c->a;
  const int64_t base = count_of(m, a->scalar[0], UINT32_MAX);
  selection lanes = select_lanes(m, a, c->width, false);
  operand.block_stride = 1;
  walk in_order = walk_of(m, a, &operand, c->width, 8 * c->size, 1, most_stride);
  const bool is_split =
      !has_strides(a) && m->dialect == ASCREF_DIALECT_ASCENDC && !emulates_masks(m);
  if (is_split && lanes.repeats > 1) need(lanes.total / c->width <= 255, REPEAT_RANGE);
  if (has_work(m, &lanes)) move_by_offsets(m, c, &lanes, &in_order, base);
  if (!is_split || a->form != ASCREF_LANES_COUNT) {
    leave_mask(m, a);
  } else if (!refused(m) && lanes.repeats != 0) {
    set_first_lanes(m, span_of_repeat(&lanes, lanes.repeats - 1));
  }
}

void gather(model* m, const crosslane* c) { by_offsets(m, c, c->a->dst, 65535); }
void scatter(model* m, const crosslane* c) { by_offsets(m, c, c->a->src0, 255); }

void gather_blocks(model* m, const crosslane* c) {
  walk dst;
  selection lanes = select_blocks(m, c->a, 255, &dst);
  if (has_work(m, &lanes)) {
    cover_lanes(m, &lanes, &dst, c->a->dst.at, true);
    const offsets list = read_offsets(m, &lanes, c->a->extra.at, 32, 0);
    const use* src = cover_offsets(m, &list, c->a->src0.at, false, 32, 0);
    const bool runs = commit(m, V);
    for (int64_t i = 0; runs && i < list.count; ++i)
      memcpy(data(m, dst.use) + byte_of(&dst, i / 8, i % 8), data(m, src) + list.values[i], 32);
    free(list.values);
  }
  reset_mask_after(m);
}

/* GatherMask */

typedef struct {
  int64_t pattern, bits_stride;
  selection lanes;
  walk src;
  use* bits;
} compression;

static bool keeps(model* m, const compression* p, int64_t r, int64_t j) {
  if (p->pattern == 0) return bit_at(data(m, p->bits) + r * p->bits_stride, j);
  return p->pattern == 7 || (p->pattern <= 2 ? j % 2 == p->pattern - 1 : j % 4 == p->pattern - 3);
}

/* A built-in pattern repeats every four lanes, so a huge call need not be walked. */
static int64_t kept_in(model* m, const compression* p, int64_t r) {
  const int64_t span = span_of_repeat(&p->lanes, r);
  int64_t kept = 0;
  for (int64_t j = 0; j < (p->pattern == 0 ? span : 4); ++j)
    kept += keeps(m, p, r, j) * (p->pattern == 0 ? 1 : (span - j + 3) / 4);
  return kept;
}

static compression compression_of(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  const bool is_squeeze = c->opcode == ASCREF_VECTOR_SQUEEZE;
  const bool follows_core = a->form == ASCREF_LANES_REGISTER;
  const bool counts = follows_core ? counts_elements(m) : !has_strides(a);
  const int64_t span = !counts        ? c->width
                       : follows_core ? (uint32_t)~m->vector.lanes_off[0]
                                      : count_of(m, a->count, UINT32_MAX);
  compression p = {a->mode};
  if (counts && (is_squeeze || m->chip == ASCREF_CHIP_310P)) {
    p.lanes = first_elements(c->width, span);
    repeats_of(m, p.lanes.repeats, 65535);
  } else {
    const int64_t repeats = repeats_of(m, a->repeat, is_squeeze ? 255 : 65535);
    p.lanes = (selection){c->width, span != 0 ? repeats : 0, span, INT64_MAX};
  }
  p.src = (walk){8 * c->size, 32 / c->size, 32 * count_of(m, a->src0.block_stride, 255),
                 32 * count_of(m, a->src0.repeat_stride, is_squeeze ? 255 : 65535)};
  if (p.pattern == 0) p.bits_stride = 32 * count_of(m, a->src1.repeat_stride, 255);
  return p;
}

static void cover_compression(model* m, const crosslane* c, compression* p) {
  p->src.use = in(m, c->a->src0.at, 0);
  for (int64_t r = 0; r < p->lanes.repeats; ++r) {
    const int64_t span = span_of_repeat(&p->lanes, r);
    const int64_t blocks = span / p->src.block_lanes;
    cover(m, r * p->src.repeat_stride, 32, blocks, p->src.block_stride);
    cover(m, byte_of(&p->src, r, blocks * p->src.block_lanes), span * c->size % 32, 1, 0);
  }
  if (p->pattern != 0) return;
  p->bits = in(m, c->a->src1.at, 0);
  for (int64_t r = 0; r < p->lanes.repeats; ++r)
    cover(m, r * p->bits_stride, up_to(span_of_repeat(&p->lanes, r), 8) / 8, 1, 0);
}

static void compress(model* m, const crosslane* c, compression* p) {
  cover_compression(m, c, p);
  int64_t kept = 0;
  for (int64_t r = 0; r < p->lanes.repeats && (p->pattern != 0 || p->bits->safe); ++r)
    kept += kept_in(m, p, r);
  use* dst = out(m, c->a->dst.at, kept * c->size);
  may_overlap(m, dst, p->src.use);
  if (p->lanes.repeats == 1 && span_of_repeat(&p->lanes, 0) <= c->width)
    may_overlap(m, dst, p->bits);
  const bool is_safe = kept != 0 && dst->safe && p->src.use->safe;
  uint8_t* result = malloc(is_safe ? kept * c->size : 1);
  for (int64_t r = 0, done = 0; is_safe && r < p->lanes.repeats; ++r) {
    const int64_t written = done;
    EACH_LANE(&p->lanes, r, j) {
      const int64_t at = p->src.use->address + byte_of(&p->src, r, j);
      need(written == 0 || at + c->size <= dst->address || at >= dst->address + written,
           OPERAND_OVERLAP);
      if (!keeps(m, p, r, j)) continue;
      put_bits(result + done, c->size, get_lane(m, &p->src, r, j));
      done += c->size;
    }
  }
  touch_result(m, KEPT_REGISTER, true);
  if (commit(m, V)) {
    memcpy(data(m, dst), result, kept * c->size);
    set_result(m, KEPT_REGISTER, m->result.out[0] = kept);
  }
  free(result);
}

void gather_mask(model* m, const crosslane* c) {
  compression p = compression_of(m, c);
  if (has_work(m, &p.lanes)) compress(m, c, &p);
  if (refused(m) || c->a->form == ASCREF_LANES_REGISTER) return;
  set_control_bit(m, ASCREF_CONTROL_COUNTER_MASK, false);
  if (!emulates_masks(m)) set_mask(m, c->a->count, 0);
}

/* BilinearInterpolation */

static uint64_t weighted_sum(model* m, const crosslane* c, const offsets* list, const use* rows,
                             const use* weights, int64_t r, int64_t j) {
  uint64_t total = 0;
  for (int64_t term = r * c->a->scalar[0]; term < (r + 1) * c->a->scalar[0]; ++term) {
    const int64_t block = 8 * term + j / 16;
    const uint64_t x = get_bits(data(m, rows) + list->values[block] + j % 16 * 2, 2);
    const uint64_t weight = get_bits(data(m, weights) + 2 * (c->a->mode ? block : term), 2);
    total = sum(lane_of(m, c->type, total, product(lane_of(m, c->type, x, weight))));
  }
  return total;
}

void interpolate(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  need(within(a->scalar[0], 1, 255) && within(a->repeat, 1, 255), REPEAT_RANGE);
  walk dst = {16, 16, 32 * count_of(m, a->dst.block_stride, 65535)};
  if (need(within(a->scalar[1], 128, 65534), BAD_ARGUMENT))
    need(a->scalar[1] % 16 == 0, MISALIGNED);
  need(has_strides(a) && !counts_elements(m), UNSUPPORTED);
  if (refused(m)) return;
  dst.repeat_stride = 2 * a->scalar[1];
  selection lanes = select_lanes(m, a, 128, false);
  if (has_work(m, &lanes)) {
    const int64_t terms = a->scalar[0] * lanes.repeats;
    const int64_t weight_count = a->mode ? 8 * terms : terms;
    m->reads_may_not_share = true;
    cover_lanes(m, &lanes, &dst, a->dst.at, true);
    const selection blocks = first_elements(8, 8 * terms);
    const offsets list = read_offsets(m, &blocks, a->extra.at, 32, 0);
    const use* rows = cover_offsets(m, &list, a->src0.at, false, 32, 0);
    const use* weights = in(m, a->src1.at, 2 * weight_count);
    const int64_t tmp_size = on_950(m)                     ? 0
                             : m->chip == ASCREF_CHIP_310P ? 32 * terms
                                                           : 256 * terms + 32 * weight_count;
    const use* tmp = tmp_size != 0 ? scratch(m, a->tmp, tmp_size) : NULL;
    const bool runs = commit(m, V);
    for (int64_t r = 0; runs && r < lanes.repeats; ++r) {
      EACH_LANE(&lanes, r, j)
      put_lane(m, &dst, r, j, weighted_sum(m, c, &list, rows, weights, r, j));
    }
    if (runs && tmp != NULL) put_unwritten(data(m, tmp), 0, tmp_size);
    free(list.values);
  }
  leave_mask(m, a);
}

/* The short forms know only the size of an element. */
void run_gather(model* m, const step* s) {
  const int64_t size = up_to(bits_in(s->type), 8) / 8;
  const int64_t type = size == 0 ? ASCREF_TYPE_NONE : ASCREF_U8 + 2 * __builtin_ctzll(size);
  const gather_args* by = &s->gather;
  const gather_mask_args* a = &s->gather_mask;
  if (s->op == OP_GATHER) {
    run_crosslane(m, ASCREF_VECTOR_GATHER, type,
                  &(vector_args){.dst = {by->dst},
                                 .src0 = {by->src},
                                 .extra = {by->offsets},
                                 .count = by->count,
                                 .scalar = {by->base}});
  } else if (need(within(a->pattern, 1, 7), BAD_ARGUMENT)) {
    run_crosslane(m, ASCREF_VECTOR_GATHER_MASK, type,
                  &(vector_args){.dst = {a->dst},
                                 .src0 = {a->src, a->block_stride, a->repeat_stride},
                                 .mode = a->pattern,
                                 .form = a->reduce ? ASCREF_LANES_COUNT : ASCREF_LANES_FIRST,
                                 .count = a->mask,
                                 .repeat = a->repeat});
  }
}
