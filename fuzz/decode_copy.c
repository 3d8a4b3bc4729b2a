/* Legal copies. */
#include "decoder.h"

static void place_copy(decoder* d, int64_t direction, address_t* dst, int64_t dst_bytes,
                       address_t* src, int64_t src_bytes) {
  place(d, dst, dst_bytes, direction == ASCREF_UB_TO_GM ? ASCREF_GM : ASCREF_UB);
  place(d, src, src_bytes, direction == ASCREF_GM_TO_UB ? ASCREF_GM : ASCREF_UB);
  put(d, *src, ASCREF_U8, src_bytes, 1, 0);
}

static bool counts_blocks(const decoder* d, int64_t direction) {
  return d->rig->oracle->chip == ASCREF_CHIP_A2 || direction == ASCREF_UB_TO_UB;
}

/* Returns the bytes, which are whole units. */
static int64_t place_run(decoder* d, int64_t direction, address_t* dst, address_t* src,
                         int64_t unit) {
  const int64_t bytes = unit * pick_count(d, 8192 / unit, 2 * unit);
  place_copy(d, direction, dst, bytes, src, bytes);
  return bytes;
}

static void bursts(decoder* d, bursts_args* a) {
  a->direction = pick(d, 3);
  const bool in_blocks = counts_blocks(d, a->direction);
  a->count = pick_count(d, 64, 512);
  a->length = 1 + pick(d, in_blocks ? 3 : 96);
  a->first_stride = in_blocks ? pick(d, 3) : a->length + pick(d, 40);
  a->second_stride = in_blocks      ? pick(d, 3)
                     : one_in(d, 2) ? a->length
                                    : up_to(a->length, 32) + 32 * pick(d, 2);
  place_copy(d, a->direction, &a->dst, 160 * a->count, &a->src, 160 * a->count);
}

static void copy_pad(decoder* d, copy_pad_args* a, int64_t type) {
  const int64_t element = size_of(type);
  a->direction = pick(d, 2);
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  a->pieces = pick_count(d, 64, 512);
  a->size = element * (1 + pick(d, 64 / element));
  a->src_gap = pick(d, inward ? 40 : 3);
  a->dst_gap = pick(d, inward ? 3 : 40);
  a->left = one_in(d, 2) ? pick(d, 32 / element + 1) : 0;
  a->right = one_in(d, 2) ? pick(d, 32 / element + 1) : 0;
  a->is_pad = pick(d, 2);
  a->value = pick_bits(d, type);
  place_copy(d, a->direction, &a->dst, 192 * a->pieces, &a->src, 128 * a->pieces);
}

void decode_copy(decoder* d, step* s) {
  s->type = (ascref_type)(1 + pick(d, operation_of(s->op)->dialect == IN_C ? 9 : 12));
  copy_args* a = &s->copy;
  data_copy_args* b = &s->data_copy;
  switch (s->op) {
    case OP_COPY:
      a->direction = pick(d, 3);
      a->size =
          place_run(d, a->direction, &a->dst, &a->src, counts_blocks(d, a->direction) ? 32 : 1);
      break;
    case OP_COPY_ALIGN:
      a->direction = pick(d, 2);
      a->size = place_run(d, a->direction, &a->dst, &a->src, size_of(s->type));
      break;
    case OP_DATA_COPY:
      b->direction = pick(d, 3);
      b->count = place_run(d, b->direction, &b->dst, &b->src, 32) / size_of(s->type);
      break;
    case OP_COPY_BURSTS: bursts(d, &s->bursts); break;
    case OP_COPY_PAD: copy_pad(d, &s->copy_pad, s->type); break;
    case OP_SET_PADDING: s->padding.value = pick_bits(d, s->type); break;
    default: abort();
  }
}
