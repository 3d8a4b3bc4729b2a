/* The copies that are one instruction: bursts, with their padding and loop mode. */
#include "copy.h"

typedef struct {
  int64_t size, count, dst_stride, src_stride;
  padding pad;
} bursts;

static copy_loop loop_of(const model* m, int64_t direction, int loop) {
  copy_loop found = m->copy.loops[direction][loop];
  if (!m->copy.loops_set[direction]) found.count = 1;
  return found;
}

bool is_looping(const model* m, int64_t direction) {
  return loop_of(m, direction, 0).count != 1 || loop_of(m, direction, 1).count != 1;
}

static void copy(model* m, route r, bursts b) {
  const bool is_packed = b.dst_stride == b.size && b.pad.left + b.pad.right == 0;
  side to = {0};
  side from = {.size = b.size};
  add_loop(&to, is_packed ? 1 : b.count, b.dst_stride);
  add_loop(&from, b.count, b.src_stride);
  for (int i = 0; i < 2 && r.direction != ASCREF_UB_TO_UB; ++i) {
    const copy_loop loop = loop_of(m, r.direction, i);
    add_loop(&to, loop.count, loop.dst_stride);
    add_loop(&from, loop.count, loop.src_stride);
  }
  transfer(m, r, to, from, is_packed ? b.count : 1, b.pad);
}

static int64_t whole_units(model* m, int64_t size, int64_t unit) {
  need(size % unit == 0, COPY_SIZE);
  return size / unit * unit;
}

int64_t burst_count(model* m, int64_t x, int64_t most) {
  return need(x != 0, TOLERATED_LIMIT) ? count_of(m, x, most) : 0;
}

void check_cache_mode(model* m, int64_t direction, int64_t mode) {
  need(within(mode, 0, 2) || within(mode, 4, direction == ASCREF_GM_TO_UB ? 6 : 4), BAD_ARGUMENT);
}

bool check_pad_type(model* m, int64_t type, int64_t most_bytes) {
  return need(within(bytes_in(type), 1, most_bytes) && type != ASCREF_BOOL, BAD_ARGUMENT);
}

static bool counts_blocks(const model* m, int64_t direction) {
  return m->chip != ASCREF_CHIP_950 || direction == ASCREF_UB_TO_UB;
}

static void copy_blocks(model* m, const bursts_args* a, int64_t count, int64_t length) {
  const int64_t src_gap = count_of(m, a->first_stride, 65535);
  const int64_t dst_gap = count_of(m, a->second_stride, 65535);
  copy(m, (route){a->dst, a->src, a->direction},
       (bursts){32 * length, count, 32 * (length + dst_gap), 32 * (length + src_gap)});
}

/* A 950's bursts, with the stride in global memory and that in UB. */
static void copy_by_stride(model* m, route r, bursts b, int64_t global, int64_t local) {
  need(refused(m) || b.count <= 1 || b.size == 0 || local == b.size || local % 32 == 0, MISALIGNED);
  b.dst_stride = r.direction == ASCREF_GM_TO_UB ? local : global;
  b.src_stride = r.direction == ASCREF_GM_TO_UB ? global : local;
  copy(m, r, b);
}

/* Gaps are bytes in global memory, and blocks in UB. */
static void copy_by_gaps(model* m, route r, bursts b, int64_t global, int64_t local) {
  copy_by_stride(m, r, b, b.size + global,
                 up_to(b.pad.left + b.size + b.pad.right, 32) + 32 * local);
}

static void copy_bytes(model* m, const copy_args* a) {
  if (!need(within(a->direction, 0, 2), BAD_ARGUMENT)) return;
  const int64_t size = counts_blocks(m, a->direction)
                           ? whole_units(m, count_of(m, a->size, UINT32_MAX), 32)
                           : count_of(m, a->size, 65535);
  copy(m, (route){a->dst, a->src, a->direction}, (bursts){size, 1});
}

static void copy_bursts(model* m, const bursts_args* a) {
  if (!need(within(a->direction, 0, 2), BAD_ARGUMENT)) return;
  const int64_t count = burst_count(m, a->count, 4095);
  const int64_t length = burst_count(m, a->length, 65535);
  if (counts_blocks(m, a->direction)) {
    copy_blocks(m, a, count, length);
    return;
  }
  const int64_t global = count_of(m, a->first_stride, 65535);
  const int64_t local = count_of(m, a->second_stride, 65535);
  copy_by_stride(m, (route){a->dst, a->src, a->direction}, (bursts){length, count}, global, local);
}

static bool check_align_type(model* m, int64_t direction, int64_t type) {
  return need(within(direction, 0, 1), BAD_ARGUMENT) &&
         check_pad_type(m, type, m->chip == ASCREF_CHIP_A2 && direction == ASCREF_UB_TO_GM ? 8 : 4);
}

static void copy_align(model* m, const copy_args* a, int64_t type) {
  if (!check_align_type(m, a->direction, type)) return;
  const int64_t size = whole_units(m, count_of(m, a->size, BELOW_BIT(21)), bytes_in(type));
  copy(m, (route){a->dst, a->src, a->direction}, (bursts){size, 1, .pad.element = bytes_in(type)});
}

static padding padding_of(model* m, int64_t left, int64_t right, int64_t element) {
  left = count_of(m, times(count_of(m, left, 32), element), 32);
  return (padding){left, count_of(m, times(count_of(m, right, 32), element), 32), element};
}

static void align_bursts(model* m, const align_bursts_args* a, int64_t type) {
  const route r = {a->dst, a->src, a->direction};
  const bool by_stride = a->flags & ASCREF_ALIGN_STRIDES;
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  if (!need(a->flags == 0 || a->flags == 1 || a->flags == 3, BAD_ARGUMENT) ||
      !need(by_stride == (m->chip == ASCREF_CHIP_950), UNSUPPORTED_ON_CHIP) ||
      !check_align_type(m, a->direction, type))
    return;
  bursts b = {.pad = padding_of(m, a->left, a->right, bytes_in(type))};
  if (!need(inward || b.pad.left + b.pad.right == 0, UNSUPPORTED)) return;
  b.pad.is_constant = a->flags & ASCREF_ALIGN_CONSTANT_PAD;
  b.count = burst_count(m, a->count, 4095);
  b.size = burst_count(m, a->length, BELOW_BIT(21));
  const int64_t global =
      count_of(m, inward ? a->src_step : a->dst_step, BELOW_BIT(by_stride ? 40 : 32));
  const int64_t local = count_of(m, inward ? a->dst_step : a->src_step, UINT32_MAX);
  b.size = whole_units(m, refused(m) ? 0 : b.size, bytes_in(type));
  if (by_stride) check_cache_mode(m, a->direction, a->cache_mode);
  (by_stride ? copy_by_stride : copy_by_gaps)(m, r, b, global, local);
}

static uint32_t check_pad_value(model* m, uint64_t bits, int64_t element) {
  need(element != 8 || bits == 0, TOLERATED_LIMIT);
  return (uint32_t)(bits & BELOW_BIT(8 * smaller(element, 4)));
}

static void copy_pad(model* m, const copy_pad_args* a, int64_t element) {
  const route r = {a->dst, a->src, a->direction};
  const bool is_950 = m->chip == ASCREF_CHIP_950;
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  if (!need(is_950 || !a->compact, UNSUPPORTED_ON_CHIP) ||
      !need(within(r.direction, 0, 1) && element != 0, BAD_ARGUMENT))
    return;
  const bool pads = inward && !a->compact;
  bursts b = {.pad = padding_of(m, pads ? a->left : 0, pads ? a->right : 0, element)};
  b.pad.sets_value = inward && a->is_pad;
  b.pad.is_constant = b.pad.sets_value && is_950;
  if (b.pad.sets_value) b.pad.value = check_pad_value(m, a->value, element);
  b.count = count_of(m, a->pieces, 4095);
  b.size = count_of(m, a->size, BELOW_BIT(21));
  const int64_t global = b.count <= 1 ? 0 : inward ? a->src_gap : a->dst_gap;
  const int64_t local = b.count <= 1 || a->compact ? 0 : inward ? a->dst_gap : a->src_gap;
  const int64_t least_gap = is_950 && inward ? b.size % element - b.size : 0;
  need(within(global, least_gap, BELOW_BIT(is_950 ? 40 : 32)) &&
           within(local, 0, BELOW_BIT(is_950 ? 16 : 32)),
       BAD_ARGUMENT);
  b.size = whole_units(m, refused(m) ? 0 : b.size, element);
  if (refused(m))
    copy(m, r, (bursts){0});
  else if (a->compact)
    copy_by_stride(m, r, b, b.size + global, b.size);
  else
    copy_by_gaps(m, r, b, global, local);
}

static bool check_data_copy(model* m, route r, int64_t element) {
  if (!need(within(r.direction, 0, 2) && element != 0, BAD_ARGUMENT)) return false;
  need(r.direction == ASCREF_UB_TO_UB
           ? m->chip != ASCREF_CHIP_KIRIN
           : ((r.direction == ASCREF_GM_TO_UB ? r.src : r.dst) & (element - 1)) == 0,
       TOLERATED_LIMIT);
  return true;
}

static void data_copy(model* m, const data_copy_args* a, int64_t element) {
  const route r = {a->dst, a->src, a->direction};
  if (check_data_copy(m, r, element))
    copy(m, r, (bursts){whole_units(m, count_of(m, a->count, UINT32_MAX) * element, 32), 1});
}

static void data_copy_blocks(model* m, const bursts_args* a, int64_t element) {
  if (!check_data_copy(m, (route){a->dst, a->src, a->direction}, element)) return;
  const int64_t count = count_of(m, a->count, 4095);
  copy_blocks(m, a, count, count_of(m, a->length, 65535));
}

static void set_padding(model* m, int64_t type, uint64_t value) {
  const bool is_c = m->dialect == ASCREF_DIALECT_C;
  if ((is_c || type != ASCREF_BOOL) && !check_pad_type(m, type, is_c ? 4 : 8)) return;
  const uint32_t bits = check_pad_value(m, value, bytes_in(type));
  if (!refused(m)) m->copy.padding = (pad_value){true, bits};
}

static void set_loop_counts(model* m, const loop_counts_args* a) {
  if (!need(within(a->direction, 0, 1) && within(a->inner, 0, BELOW_BIT(21)) &&
                within(a->outer, 0, BELOW_BIT(21)),
            BAD_ARGUMENT))
    return;
  m->copy.loops_set[a->direction] = true;
  m->copy.loops[a->direction][0].count = a->inner;
  m->copy.loops[a->direction][1].count = a->outer;
}

static void set_loop_strides(model* m, const loop_strides_args* a) {
  if (!need(within(a->direction, 0, 1) && within(a->loop, 1, 2), BAD_ARGUMENT)) return;
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  count_of(m, inward ? a->src_stride : a->dst_stride, BELOW_BIT(40));
  need(count_of(m, inward ? a->dst_stride : a->src_stride, BELOW_BIT(21)) % 32 == 0, MISALIGNED);
  if (refused(m)) return;
  m->copy.loops[a->direction][a->loop - 1].dst_stride = a->dst_stride;
  m->copy.loops[a->direction][a->loop - 1].src_stride = a->src_stride;
}

void run_copy(model* m, const step* s) {
  switch (s->op) {
    case OP_COPY: copy_bytes(m, &s->copy); break;
    case OP_COPY_ALIGN: copy_align(m, &s->copy, s->type); break;
    case OP_DATA_COPY: data_copy(m, &s->data_copy, bytes_in(s->type)); break;
    case OP_COPY_BURSTS: copy_bursts(m, &s->bursts); break;
    case OP_COPY_PAD: copy_pad(m, &s->copy_pad, bytes_in(s->type)); break;
    case OP_SET_PADDING: set_padding(m, s->type, s->padding.value); break;
    case OP_ALIGN_BURSTS: align_bursts(m, &s->align_bursts, s->type); break;
    case OP_COPY_BLOCKS: data_copy_blocks(m, &s->bursts, bytes_in(s->type)); break;
    case OP_LOOP_COUNTS: set_loop_counts(m, &s->loop_counts); break;
    case OP_LOOP_STRIDES: set_loop_strides(m, &s->loop_strides); break;
    default: (s->op >= OP_ATOMIC_MODE ? run_atomic : run_copy_shape)(m, s);
  }
}
