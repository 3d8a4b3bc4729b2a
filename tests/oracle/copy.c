/* The copies. */
#include "parts.h"

/* `count` bursts of `size` bytes. In UB each takes `left` bytes before it, and `room` in all. */
typedef struct {
  int64_t size, count, dst_stride, src_stride, left, room;
} bursts;

static bool copy(model* m, const step* s, bursts b) {
  const int64_t direction = s->n[0];
  if (b.size == 0 || b.count == 0) {
    if (!refused(m)) return false;
    b = (bursts){0};
  }
  need(b.count <= 1 || b.dst_stride >= b.size, OPERAND_OVERLAP);
  const use* dst =
      direction == ASCREF_UB_TO_GM ? operand(m, s->at[0], true, ASCREF_GM, 1) : out(m, s->at[0], 0);
  cover(m, 0, b.size, b.count, b.dst_stride);
  if (direction == ASCREF_GM_TO_UB && b.size != 0) {
    if (b.dst_stride <= b.size && b.left == 0)
      cover(m, 0, up_to((b.count - 1) * b.dst_stride + b.size, 32), 1, 0);
    else
      cover(m, 0, b.room != 0 ? b.room : up_to(b.size, 32), b.count, b.dst_stride);
    if (b.room != 0) cover(m, 0, b.room, b.count, b.dst_stride);
  }
  const use* src =
      direction == ASCREF_GM_TO_UB ? operand(m, s->at[1], false, ASCREF_GM, 1) : in(m, s->at[1], 0);
  cover(m, 0, b.size, b.count, b.src_stride);
  if (!commit(m, direction == ASCREF_GM_TO_UB ? MTE2 : direction == ASCREF_UB_TO_GM ? MTE3 : V))
    return false;

  /* Whatever the data does not cover is padding. */
  for (size_t i = 0; i < dst->piece_count; ++i) {
    const piece p = m->pieces[dst->first_piece + i];
    put_unwritten(data(m, dst), p.begin - dst->address, p.end - dst->address);
    for (int64_t at = p.begin; s->op == OP_COPY_ALIGN && m->has_padding && at < p.end; ++at)
      data(m, dst)[at - dst->address] = m->padding[at % 4];
  }
  for (int64_t i = 0; i < b.count; ++i)
    memcpy(data(m, dst) + i * b.dst_stride + b.left, data(m, src) + i * b.src_stride, b.size);
  return true;
}

static int64_t whole_units(model* m, int64_t size, int64_t unit) {
  need(size % unit == 0, COPY_SIZE);
  return size / unit * unit;
}

static void copy_once(model* m, const step* s, int64_t size) {
  copy(m, s, (bursts){.size = size, .count = 1});
}

static void copy_bursts(model* m, const step* s, bool in_blocks) {
  const int64_t count = s->n[1];
  const int64_t length = s->n[2];
  const int64_t a = s->n[3];
  const int64_t b = s->n[4];
  const int64_t most = in_blocks ? 65535 : ((int64_t)1 << 40) - 1;
  if (!need((m->chip == ASCREF_CHIP_A2 ? within(count, 1, 4095) : within(count, 0, 65535)) &&
                within(length, 0, in_blocks ? 65535 : UINT32_MAX) && within(a, 0, most) &&
                within(b, 0, most),
            BAD_ARGUMENT) ||
      !need(in_blocks || count <= 1 || length == 0 || b == length || b % 32 == 0, MISALIGNED)) {
    copy_once(m, s, 0);
  } else if (in_blocks) {
    copy(m, s, (bursts){32 * length, count, 32 * (length + b), 32 * (length + a), 0, 0});
  } else {
    copy(m, s,
         s->n[0] == ASCREF_GM_TO_UB ? (bursts){length, count, b, a, 0, 0}
                                    : (bursts){length, count, a, b, 0, 0});
  }
}

static void copy_pad(model* m, const step* s, int64_t element) {
  const bool inward = s->n[0] == ASCREF_GM_TO_UB;
  const int64_t count = s->n[1];
  const int64_t left = inward ? count_of(m, s->n[5], 32 / element) * element : 0;
  const int64_t right = inward ? count_of(m, s->n[6], 32 / element) * element : 0;
  need(within(count, 0, 4095) && within(s->n[2], 0, (1 << 21) - 1) &&
           within(s->n[3], 0, UINT32_MAX) && within(s->n[4], 0, UINT32_MAX),
       BAD_ARGUMENT);
  if (refused(m)) {
    copy_once(m, s, 0);
    return;
  }
  const int64_t size = whole_units(m, s->n[2], element);
  const int64_t room = up_to(left + size + right, 32);
  const bursts b = inward ? (bursts){size, count, room + 32 * s->n[4], size + s->n[3], left, room}
                          : (bursts){size, count, size + s->n[4], room + 32 * s->n[3], 0, 0};
  if (!copy(m, s, b) || !inward || (left + right != 0 && s->n[7] == 0)) return;
  for (int64_t i = 0; i < count; ++i) {
    uint8_t* to = m->memory[ASCREF_UB] + s->at[0] + i * b.dst_stride;
    for (int64_t at = 0; at < room; at += element) {
      if (!within(at, left, left + size - 1))
        put_bits(to + at, element, left + right == 0 ? get_bits(to, element) : (uint64_t)s->n[8]);
    }
  }
}

void run_copy(model* m, const step* s) {
  const int64_t element = size_of(s->type);
  const bool typed = s->op == OP_COPY_ALIGN || s->op == OP_SET_PADDING;
  if (s->op == OP_COPY_PAD && !need(m->chip != ASCREF_CHIP_310P, UNSUPPORTED_ON_CHIP)) return;
  if (s->op != OP_SET_PADDING &&
      !need(within(s->n[0], 0, s->op == OP_COPY_ALIGN || s->op == OP_COPY_PAD ? 1 : 2),
            BAD_ARGUMENT))
    return;
  if (s->op != OP_COPY && s->op != OP_COPY_BURSTS &&
      !need(within(s->type, ASCREF_F32, typed ? ASCREF_U32 : ASCREF_BOOL), BAD_ARGUMENT))
    return;
  const bool in_blocks = m->chip == ASCREF_CHIP_A2 || s->n[0] == ASCREF_UB_TO_UB;
  switch (s->op) {
    case OP_COPY:
      copy_once(m, s, whole_units(m, count_of(m, s->n[1], UINT32_MAX), in_blocks ? 32 : 1));
      break;
    case OP_COPY_ALIGN:
      copy_once(m, s, whole_units(m, count_of(m, s->n[1], (1 << 21) - 1), element));
      break;
    case OP_DATA_COPY:
      copy_once(m, s, whole_units(m, count_of(m, s->n[1], UINT32_MAX) * element, 32));
      break;
    case OP_COPY_BURSTS: copy_bursts(m, s, in_blocks); break;
    case OP_COPY_PAD: copy_pad(m, s, element); break;
    default:
      m->has_padding = true;
      for (int64_t at = 0; at < 4; at += element) put_bits(m->padding + at, element, s->n[0]);
  }
}
