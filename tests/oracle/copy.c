/* The copies. */
#include "parts.h"

/* `count` bursts of `size` bytes. In UB each takes `left` bytes before it, and `room` in all. */
typedef struct {
  int64_t size, count, dst_stride, src_stride, left, room;
} bursts;

typedef struct {
  int64_t dst, src, direction;
  bool takes_padding; /* that SET_PADDING chose */
} route;

static bool copy(model* m, route r, bursts b) {
  const int64_t direction = r.direction;
  if (b.size == 0 || b.count == 0) {
    if (!refused(m)) return false;
    b = (bursts){0};
  }
  need(b.count <= 1 || b.dst_stride >= b.size, OPERAND_OVERLAP);
  const use* dst =
      direction == ASCREF_UB_TO_GM ? operand(m, r.dst, true, ASCREF_GM, 1) : out(m, r.dst, 0);
  cover(m, 0, b.size, b.count, b.dst_stride);
  if (direction == ASCREF_GM_TO_UB && b.size != 0) {
    if (b.dst_stride <= b.size && b.left == 0)
      cover(m, 0, up_to((b.count - 1) * b.dst_stride + b.size, 32), 1, 0);
    else
      cover(m, 0, b.room != 0 ? b.room : up_to(b.size, 32), b.count, b.dst_stride);
    if (b.room != 0) cover(m, 0, b.room, b.count, b.dst_stride);
  }
  const use* src =
      direction == ASCREF_GM_TO_UB ? operand(m, r.src, false, ASCREF_GM, 1) : in(m, r.src, 0);
  cover(m, 0, b.size, b.count, b.src_stride);
  if (!commit(m, direction == ASCREF_GM_TO_UB ? MTE2 : direction == ASCREF_UB_TO_GM ? MTE3 : V))
    return false;

  /* Whatever the data does not cover is padding. */
  for (size_t i = 0; i < dst->piece_count; ++i) {
    const piece p = m->pieces[dst->first_piece + i];
    put_unwritten(data(m, dst), p.begin - dst->address, p.end - dst->address);
    for (int64_t at = p.begin; r.takes_padding && m->copy.has_padding && at < p.end; ++at)
      data(m, dst)[at - dst->address] = m->copy.padding[at % 4];
  }
  for (int64_t i = 0; i < b.count; ++i)
    memcpy(data(m, dst) + i * b.dst_stride + b.left, data(m, src) + i * b.src_stride, b.size);
  return true;
}

static int64_t whole_units(model* m, int64_t size, int64_t unit) {
  need(size % unit == 0, COPY_SIZE);
  return size / unit * unit;
}

static void copy_once(model* m, route r, int64_t size) {
  copy(m, r, (bursts){.size = size, .count = 1});
}

static bool counts_blocks(const model* m, int64_t direction) {
  return m->chip == ASCREF_CHIP_A2 || direction == ASCREF_UB_TO_UB;
}

static void copy_bursts(model* m, const bursts_args* args) {
  const route r = {args->dst, args->src, args->direction};
  if (!need(within(r.direction, 0, 2), BAD_ARGUMENT)) return;
  const bool in_blocks = counts_blocks(m, r.direction);
  const int64_t count = args->count;
  const int64_t length = args->length;
  const int64_t a = args->first_stride;
  const int64_t b = args->second_stride;
  const int64_t most = in_blocks ? 65535 : ((int64_t)1 << 40) - 1;
  if (!need((m->chip == ASCREF_CHIP_A2 ? within(count, 1, 4095) : within(count, 0, 65535)) &&
                within(length, 0, in_blocks ? 65535 : UINT32_MAX) && within(a, 0, most) &&
                within(b, 0, most),
            BAD_ARGUMENT) ||
      !need(in_blocks || count <= 1 || length == 0 || b == length || b % 32 == 0, MISALIGNED)) {
    copy_once(m, r, 0);
  } else if (in_blocks) {
    copy(m, r, (bursts){32 * length, count, 32 * (length + b), 32 * (length + a), 0, 0});
  } else {
    copy(m, r,
         args->direction == ASCREF_GM_TO_UB ? (bursts){length, count, b, a, 0, 0}
                                            : (bursts){length, count, a, b, 0, 0});
  }
}

static void copy_pad(model* m, const copy_pad_args* a, int64_t element) {
  const route r = {a->dst, a->src, a->direction};
  if (!need(within(r.direction, 0, 1) && element != 0, BAD_ARGUMENT)) return;
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  const int64_t count = a->pieces;
  const int64_t left = inward ? count_of(m, a->left, 32 / element) * element : 0;
  const int64_t right = inward ? count_of(m, a->right, 32 / element) * element : 0;
  need(within(count, 0, 4095) && within(a->size, 0, (1 << 21) - 1) &&
           within(a->src_gap, 0, UINT32_MAX) && within(a->dst_gap, 0, UINT32_MAX),
       BAD_ARGUMENT);
  if (refused(m)) {
    copy_once(m, r, 0);
    return;
  }
  const int64_t size = whole_units(m, a->size, element);
  const int64_t room = up_to(left + size + right, 32);
  const bursts b =
      inward ? (bursts){size, count, room + 32 * a->dst_gap, size + a->src_gap, left, room}
             : (bursts){size, count, size + a->dst_gap, room + 32 * a->src_gap, 0, 0};
  if (!copy(m, r, b) || !inward || (left + right != 0 && a->is_pad == 0)) return;
  for (int64_t i = 0; i < count; ++i) {
    uint8_t* to = m->memory[ASCREF_UB] + a->dst + i * b.dst_stride;
    for (int64_t at = 0; at < room; at += element) {
      if (!within(at, left, left + size - 1))
        put_bits(to + at, element, left + right == 0 ? get_bits(to, element) : (uint64_t)a->value);
    }
  }
}

static void copy_bytes(model* m, const copy_args* a) {
  if (!need(within(a->direction, 0, 2), BAD_ARGUMENT)) return;
  copy_once(
      m, (route){a->dst, a->src, a->direction},
      whole_units(m, count_of(m, a->size, UINT32_MAX), counts_blocks(m, a->direction) ? 32 : 1));
}

static bool check_c_type(model* m, int64_t type) {
  return need(within(type, ASCREF_F32, ASCREF_U32), BAD_ARGUMENT);
}

static void copy_align(model* m, const copy_args* a, int64_t type) {
  if (!need(within(a->direction, 0, 1), BAD_ARGUMENT) || !check_c_type(m, type)) return;
  copy_once(m, (route){a->dst, a->src, a->direction, .takes_padding = true},
            whole_units(m, count_of(m, a->size, (1 << 21) - 1), size_of(type)));
}

static void data_copy(model* m, const data_copy_args* a, int64_t element) {
  if (!need(within(a->direction, 0, 2) && element != 0, BAD_ARGUMENT)) return;
  copy_once(m, (route){a->dst, a->src, a->direction},
            whole_units(m, count_of(m, a->count, UINT32_MAX) * element, 32));
}

static void set_padding(model* m, int64_t type, uint64_t value) {
  if (!check_c_type(m, type)) return;
  m->copy.has_padding = true;
  for (int64_t at = 0; at < 4; at += size_of(type))
    put_bits(m->copy.padding + at, size_of(type), value);
}

void run_copy(model* m, const step* s) {
  switch (s->op) {
    case OP_COPY: copy_bytes(m, &s->copy); break;
    case OP_COPY_ALIGN: copy_align(m, &s->copy, s->type); break;
    case OP_DATA_COPY: data_copy(m, &s->data_copy, size_of(s->type)); break;
    case OP_COPY_BURSTS: copy_bursts(m, &s->bursts); break;
    case OP_COPY_PAD: copy_pad(m, &s->copy_pad, size_of(s->type)); break;
    case OP_SET_PADDING: set_padding(m, s->type, s->padding.value); break;
    default: abort();
  }
}
