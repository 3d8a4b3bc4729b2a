/* The vector calls that move lanes about. */
#include "parts.h"

static void gather(model* m, const gather_args* a, int64_t size) {
  if (!need(size == 2 || size == 4, BAD_ARGUMENT)) return;
  const int64_t base = count_of(m, a->base, UINT32_MAX);
  const int64_t count = count_of(m, a->count, UINT32_MAX);
  if (count == 0 && !refused(m)) return;
  use* dst = out(m, a->dst, count * size);
  use* list = in(m, a->offsets, count * 4);
  const uint8_t* offsets = data(m, list);
  if (a->dst == a->offsets) may_overlap(m, dst, list);
  bool whole = offsets != NULL;
  for (int64_t i = 0; whole && i < count; ++i)
    whole = need(get_bits(offsets + 4 * i, 4) % size == 0 && base % size == 0, MISALIGNED);
  const use* src = in(m, a->src, 0);
  for (int64_t i = 0; whole && i < count; ++i)
    cover(m, base + (int64_t)get_bits(offsets + 4 * i, 4), size, 1, 0);
  if (!commit(m, V)) return;
  for (int64_t i = 0; i < count; ++i)
    put_bits(data(m, dst) + i * size, size,
             get_bits(data(m, src) + base + get_bits(offsets + 4 * i, 4), size));
}

static bool keeps(int64_t pattern, int64_t lane) {
  return pattern == 7 || (pattern <= 2 ? lane % 2 == pattern - 1 : lane % 4 == pattern - 3);
}

static void gather_mask(model* m, const gather_mask_args* a, int64_t size) {
  const int64_t pattern = a->pattern;
  if (!need(pattern != 7 || m->chip != ASCREF_CHIP_310P, UNSUPPORTED_ON_CHIP)) return;
  if (!need(size == 2 || size == 4, BAD_ARGUMENT)) return;
  if (!need(within(pattern, 1, 7), BAD_ARGUMENT)) return;
  need(within(a->block_stride, 0, 255) && within(a->repeat_stride, 0, 65535), BAD_ARGUMENT);
  const int64_t mask = a->reduce ? count_of(m, a->mask, UINT32_MAX) : 0;
  const bool counts_all = a->reduce && m->chip == ASCREF_CHIP_310P;
  const int64_t width = a->reduce && !counts_all ? mask : 256 / size;
  const int64_t repeats = counts_all ? up_to(mask, width) / width : a->repeat;
  need(within(repeats, 0, 65535), REPEAT_RANGE);
  const int64_t total = refused(m) ? 0 : counts_all ? mask : repeats * width;
  if (total == 0 && !refused(m)) return;

  /* A pattern repeats every four lanes, so huge calls need not be walked. */
  int64_t kept = 0;
  use* src = in(m, a->src, 0);
  for (int64_t r = 0; r * width < total; ++r) {
    const int64_t lanes = smaller(width, total - r * width);
    const int64_t whole = lanes / (32 / size);
    cover(m, 32 * r * a->repeat_stride, 32, whole, 32 * a->block_stride);
    cover(m, 32 * (r * a->repeat_stride + whole * a->block_stride), lanes * size % 32, 1, 0);
    for (int64_t j = 0; j < 4; ++j) kept += keeps(pattern, j) * ((lanes - j + 3) / 4);
  }
  use* dst = out(m, a->dst, kept * size);
  may_overlap(m, dst, src);
  uint8_t* result = malloc(dst->safe ? kept * size + 1 : 1);
  for (int64_t i = 0, done = 0, written = 0; dst->safe && src->safe && i < total; ++i) {
    const int64_t at = lane_at(size, i / width, i % width, a->block_stride, a->repeat_stride);
    if (i % width == 0) written = done * size;
    need(a->src + at + size <= a->dst || a->src + at >= a->dst + written || written == 0,
         OPERAND_OVERLAP);
    if (keeps(pattern, i % width)) memcpy(result + done++ * size, data(m, src) + at, size);
  }
  if (commit(m, V)) {
    memcpy(data(m, dst), result, kept * size);
    m->result.out[0] = kept;
  }
  free(result);
}

void run_gather(model* m, const step* s) {
  switch (s->op) {
    case OP_GATHER: gather(m, &s->gather, size_of(s->type)); break;
    case OP_GATHER_MASK: gather_mask(m, &s->gather_mask, size_of(s->type)); break;
    default: abort();
  }
}
