/* The vector calls that move elements in a fixed pattern. */
#include "crosslane.h"

void broadcast(model* m, const crosslane* c) {
  walk dst;
  selection lanes = select_blocks(m, c->a, 65535, &dst);
  if (has_work(m, &lanes)) {
    cover_lanes(m, &lanes, &dst, c->a->dst.at, true);
    use* src = in(m, c->a->src0.at, 8 * lanes.repeats * c->size);
    need(c->a->dst.block_stride != 0, TOLERATED_LIMIT);
    if (lanes.repeats == 1 && dst.use->safe && src->safe) {
      need(!shares_bytes(m, dst.use, src), TOLERATED_LIMIT);
      may_overlap(m, dst.use, src);
    }
    if (m->chip == ASCREF_CHIP_310P) check_reserved_ub(m);
    if (!commit(m, V)) return;
    for (int64_t r = 0; r < lanes.repeats; ++r) {
      uint8_t eight[64];
      memcpy(eight, data(m, src) + 8 * r * c->size, 8 * c->size);
      for (int64_t at = 0; at < 256; ++at)
        data(m, dst.use)[byte_of(&dst, r, at / 32) + at % 32] =
            eight[at / 32 * c->size + at % c->size];
    }
  }
  reset_mask_after(m);
}

/* Think of the padding as the block's neighbour, at places -n to -1 or n to 2n - 1. */
static uint64_t padding(model* m, const crosslane* c, const walk* src, int64_t r, int64_t j) {
  const int64_t n = src->block_lanes;
  const bool on_right = c->a->flags & ASCREF_VECTOR_HIGH_HALF;
  const int64_t edge = on_right ? n - 1 : 0;
  const int64_t distance = on_right ? j % n + 1 : n - j % n; /* from the edge */
  const int64_t inward = c->a->mode == 0 ? 0 : c->a->mode == 1 ? distance - 1 : distance;
  return inward < n ? get_lane(m, src, r, j / n * n + (on_right ? edge - inward : inward)) : 0;
}

void pad_blocks(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  selection lanes = select_lanes(m, a, c->width, false);
  walk dst = walk_of(m, a, &a->dst, c->width, 8 * c->size, 65535, 255);
  walk src = walk_of(m, a, &a->src0, c->width, 8 * c->size, 65535, 255);
  if (has_work(m, &lanes)) {
    cover_lanes(m, &lanes, &dst, a->dst.at, true);
    src.use = in(m, a->src0.at, 0);
    for (int64_t r = 0; r < lanes.repeats && src.use->safe; ++r) {
      EACH_LANE(&lanes, r, j) cover(m, byte_of(&src, r, j) / 32 * 32, 32, 1, 0);
    }
    if (!commit(m, V)) return;
    for (int64_t r = 0; r < lanes.repeats; ++r) {
      EACH_LANE(&lanes, r, j) put_lane(m, &dst, r, j, padding(m, c, &src, r, j));
    }
  }
  leave_mask(m, a);
}

void interleave(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  const int64_t count =
      need(a->count % 2 == 0, BAD_ARGUMENT) ? count_of(m, a->count, UINT32_MAX) : 0;
  if (count == 0 && !refused(m)) return;
  const bool has_one = c->opcode == ASCREF_VECTOR_DEINTERLEAVE_ONE;
  const int64_t each = has_one ? count / 2 : count;
  const use* dst[2];
  const use* src[2];
  dst[0] = out(m, a->dst.at, each * c->size);
  dst[1] = out(m, a->extra.at, each * c->size);
  src[0] = in(m, a->src0.at, count * c->size);
  src[1] = has_one ? NULL : in(m, a->src1.at, count * c->size);
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < 2 * each; ++i) {
    if (c->opcode == ASCREF_VECTOR_INTERLEAVE) {
      memcpy(data(m, dst[i / count]) + i % count * c->size, data(m, src[i % 2]) + i / 2 * c->size,
             c->size);
    } else {
      memcpy(data(m, dst[i % 2]) + i / 2 * c->size, data(m, src[i / count]) + i % count * c->size,
             c->size);
    }
  }
}

void transpose(model* m, const crosslane* c) {
  use* dst = out(m, c->a->dst.at, 512);
  use* src = in(m, c->a->src0.at, 512);
  if (dst->address == src->address) may_overlap(m, dst, src);
  if (!commit(m, V)) return;
  uint8_t result[512];
  for (int64_t i = 0; i < 256; ++i)
    memcpy(result + 2 * i, data(m, src) + 2 * (i % 16 * 16 + i / 16), 2);
  memcpy(data(m, dst), result, 512);
}

static void transpose_batch(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  const int64_t images = count_of(m, a->repeat, 65535);
  const int64_t channels = count_of(m, a->count, 4095);
  const int64_t area = count_of(m, a->scalar[0], 65535) * count_of(m, a->scalar[1], 65535);
  need(area <= 4095 && area * c->size % 32 == 0, BAD_ARGUMENT);
  const int64_t total = refused(m) ? 0 : images * channels * area;
  if (total == 0 && !refused(m)) return;
  const bool to_nhwc = a->mode == ASCREF_TRANSPOSE_TO_NHWC;
  const int64_t tmp_size =
      (to_nhwc ? channels + 2 : 2 * channels + 1) * (c->size == 1 ? 32 : 16) * 32;
  const use* dst = out(m, a->dst.at, total * c->size);
  const use* src = in(m, a->src0.at, total * c->size);
  const use* tmp = total != 0 && channels > 1 && m->chip != ASCREF_CHIP_310P
                       ? scratch(m, a->tmp, tmp_size)
                       : NULL;
  if (!commit(m, V)) return;
  for (int64_t nchw = 0; nchw < total; ++nchw) {
    const int64_t nhwc =
        (nchw / area / channels * area + nchw % area) * channels + nchw / area % channels;
    memcpy(data(m, dst) + (to_nhwc ? nhwc : nchw) * c->size,
           data(m, src) + (to_nhwc ? nchw : nhwc) * c->size, c->size);
  }
  if (tmp != NULL) put_unwritten(data(m, tmp), 0, tmp_size);
}

void transpose_images(model* m, const crosslane* c) {
  if (c->a->mode == ASCREF_TRANSPOSE_SQUARE) {
    need(c->a->scalar[0] == 16 && c->a->scalar[1] == 16, BAD_ARGUMENT);
    transpose(m, c);
  } else if (c->a->mode != ASCREF_TRANSPOSE_NONE) {
    transpose_batch(m, c);
  }
}

/* One side of TransDataTo5HD. Block i of repeat r has `size` bytes at blocks[i] + start + r *
 * stride. */
typedef struct {
  int64_t blocks[16], start, stride, size;
} block_list;

static block_list list_of(model* m, const crosslane* c, int64_t number, int64_t stride,
                          int64_t high) {
  block_list list = {.stride = 32 * count_of(m, stride, 65535), .size = c->size == 1 ? 16 : 32};
  list.start =
      (c->size == 1 && (c->a->flags & high) ? 16 : 0) + (c->a->repeat == 1 ? list.stride : 0);
  if (!need(within(number, 0, 6), BAD_ARGUMENT)) return list;
  for (int i = 0; i < 16; ++i)
    list.blocks[i] =
        m->reduce.has_addresses[number + i / 8] ? m->reduce.addresses[number + i / 8][i % 8] : NIL;
  return list;
}

static int64_t block_at(const block_list* list, int64_t i, int64_t r) {
  return list->blocks[i] + list->start + r * list->stride;
}

/* Each block is judged as an operand, up to the first that fails. */
static bool has_room(model* m, const block_list* list, int64_t repeats) {
  for (int i = 0; i < 16 && !refused(m); ++i) {
    in(m, list->blocks[i], 0);
    cover(m, list->start, list->size, repeats, list->stride);
    --m->use_count;
  }
  return !refused(m);
}

static use* cover_list(model* m, const block_list* list, int64_t repeats, bool writes) {
  use* u = operand(m, list->blocks[0], writes, ASCREF_UB, 32);
  u->room = m->ub_bytes;
  for (int i = 0; i < 16; ++i)
    cover(m, block_at(list, i, 0) - u->address, list->size, repeats, list->stride);
  return u;
}

void transpose_blocks(model* m, const crosslane* c) {
  const vector_args* a = c->a;
  const int64_t repeats = repeats_of(m, a->repeat, 255);
  const block_list dst = list_of(m, c, a->scalar[0], a->dst.repeat_stride, ASCREF_VECTOR_HIGH_HALF);
  const block_list src =
      list_of(m, c, a->scalar[1], a->src0.repeat_stride, ASCREF_VECTOR_SRC_HIGH_HALF);
  if (repeats == 0 || !has_room(m, &dst, repeats) || !has_room(m, &src, repeats)) return;
  use* written = cover_list(m, &dst, repeats, true);
  may_overlap(m, written, cover_list(m, &src, repeats, false));
  uint8_t* marks = calloc(m->ub_bytes, 1);
  for (int64_t r = 0; r < repeats; ++r) {
    for (int i = 0; i < 16; ++i) need(!marks[block_at(&src, i, r)], OPERAND_OVERLAP);
    for (int i = 0; i < 16; ++i) memset(marks + block_at(&dst, i, r), 1, dst.size);
  }
  free(marks);
  if (!commit(m, V)) return;
  uint8_t* ub = model_bytes(m, 0, 0);
  for (int64_t r = 0; r < repeats; ++r) {
    uint8_t result[512];
    for (int64_t at = 0; at < 16 * src.size; at += c->size) {
      const int64_t k = at / c->size; /* row k % 16 of column k / 16 */
      memcpy(result + at, ub + block_at(&src, k % 16, r) + k / 16 * c->size, c->size);
    }
    for (int i = 0; i < 16; ++i) memcpy(ub + block_at(&dst, i, r), result + i * dst.size, dst.size);
  }
}
