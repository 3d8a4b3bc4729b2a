/* Legal copies and atomics. */
#include "copy.h"
#include "decoder.h"

static bool is_950(const decoder* d) { return d->rig->oracle->chip == ASCREF_CHIP_950; }

/* Mostly on a whole element, since only some copies take any address. */
static void place_global(decoder* d, address_t* field, int64_t bytes) {
  place(d, field, bytes + 8, ASCREF_GM);
  if (!one_in(d, 4)) *field = up_to(*field, 8);
}

static void choose_atomic_mode(decoder* d, step* s) {
  const bool is_310p = d->rig->oracle->chip == ASCREF_CHIP_310P;
  s->atomic_mode.operation = pick(d, is_310p ? 2 : 4);
  s->type =
      (ascref_type)(is_310p || one_in(d, 2) ? PICK_FROM(d, ASCREF_F32, ASCREF_F16, ASCREF_I16)
                                            : PICK_FROM(d, ASCREF_I32, ASCREF_I8, ASCREF_BF16));
}

/* Two loops around a copy, whose turns lie apart on each side. Returns how many there are. */
static int64_t start_loops(decoder* d, int64_t direction, int64_t dst_bytes, int64_t src_bytes) {
  const int64_t inner = 1 + pick(d, 3);
  const int64_t outer = 1 + pick(d, 2);
  const bool swapped = one_in(d, 2);
  rig_run(d->rig,
          &(step){OP_LOOP_STRIDES,
                  .loop_strides = {direction, 1, src_bytes * (swapped ? outer : 1), dst_bytes}});
  rig_run(d->rig,
          &(step){OP_LOOP_STRIDES, .loop_strides = {direction, 2, src_bytes * (swapped ? 1 : inner),
                                                    dst_bytes * inner}});
  rig_run(d->rig, &(step){OP_LOOP_COUNTS, .loop_counts = {direction, inner, outer}});
  return inner * outer;
}

static void place_ends(decoder* d, int64_t direction, address_t ends[2], int64_t dst_bytes,
                       int64_t src_bytes) {
  const model* m = d->rig->oracle;
  if (direction == ASCREF_UB_TO_GM && m->chip != ASCREF_CHIP_KIRIN && one_in(d, 4)) {
    step mode = {OP_ATOMIC_MODE, .dialect = ASCREF_DIALECT_ASCENDC};
    choose_atomic_mode(d, &mode);
    rig_run(d->rig, &mode);
    if (one_in(d, 4)) {
      rig_run(d->rig, &(step){OP_SET_CONTROL_BIT, .dialect = ASCREF_DIALECT_ASCENDC,
                              .control_bit = {ASCREF_CONTROL_KEEP_INFINITY, 0}});
    }
  }
  const int64_t bytes[] = {dst_bytes, src_bytes};
  const bool is_atomic = direction == ASCREF_UB_TO_GM && m->copy.is_atomic;
  const int64_t type = is_atomic ? m->copy.atomic_type : ASCREF_U8;
  for (int i = 0; i < 2; ++i) {
    if (direction == (i == 0 ? ASCREF_UB_TO_GM : ASCREF_GM_TO_UB))
      place_global(d, &ends[i], bytes[i]);
    else
      place(d, &ends[i], bytes[i], ASCREF_UB);
    if (i == 1 || is_atomic) put(d, ends[i], type, bytes[i] / bytes_in(type), 0, 0);
  }
}

/* For a copy that is one instruction. Every copy's step starts with its dst and src. */
static void place_bursts(decoder* d, step* s, int64_t direction, int64_t dst_bytes,
                         int64_t src_bytes) {
  if (is_950(d) && direction != ASCREF_UB_TO_UB && dst_bytes + src_bytes <= 2048 && one_in(d, 6)) {
    dst_bytes = up_to(dst_bytes, 32);
    src_bytes = up_to(src_bytes, 32);
    const int64_t turns = start_loops(d, direction, dst_bytes, src_bytes);
    dst_bytes *= turns;
    src_bytes *= turns;
  }
  place_ends(d, direction, s->words, dst_bytes, src_bytes);
}

static bool counts_blocks(const decoder* d, int64_t direction) {
  return !is_950(d) || direction == ASCREF_UB_TO_UB;
}

/* Returns the bytes, which are whole units. */
static int64_t place_run(decoder* d, step* s, int64_t direction, int64_t unit) {
  const int64_t bytes = unit * pick_count(d, 8192 / unit, 2 * unit);
  place_bursts(d, s, direction, bytes, bytes);
  return bytes;
}

/* A 950's stride in UB, for rows of so many bytes. */
static int64_t pick_ub_stride(decoder* d, int64_t length, int64_t padding) {
  return padding == 0 && one_in(d, 2) ? length : up_to(length + padding, 32) + 32 * pick(d, 2);
}

static void bursts(decoder* d, step* s) {
  bursts_args* a = &s->bursts;
  a->direction = pick(d, 3);
  const bool in_blocks = s->op == OP_COPY_BLOCKS || counts_blocks(d, a->direction);
  a->count = pick_count(d, 64, 512);
  a->length = 1 + pick(d, in_blocks ? 3 : 96);
  a->first_stride = in_blocks ? pick(d, 3) : a->length + pick(d, 40);
  a->second_stride = in_blocks ? pick(d, 3) : pick_ub_stride(d, a->length, 0);
  place_bursts(d, s, a->direction, 160 * a->count, 160 * a->count);
}

static int64_t pick_padding(decoder* d, int64_t element) {
  return one_in(d, 2) ? pick(d, 32 / element + 1) : 0;
}

static void align_bursts(decoder* d, step* s) {
  align_bursts_args* a = &s->align_bursts;
  const int64_t element = bytes_in(s->type);
  a->direction = pick(d, 2);
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  a->flags = is_950(d) ? PICK_FROM(d, 1, 3) : 0;
  a->count = pick_count(d, 64, 512);
  a->length = element * (1 + pick(d, 64 / element));
  a->left = inward ? pick_padding(d, element) : 0;
  a->right = inward ? pick_padding(d, element) : 0;
  const int64_t global = pick(d, 40) + (is_950(d) && !inward ? a->length : 0);
  const int64_t local =
      is_950(d) ? pick_ub_stride(d, a->length, (a->left + a->right) * element) : pick(d, 3);
  a->src_step = inward ? global : local;
  a->dst_step = inward ? local : global;
  a->cache_mode = PICK_FROM(d, 0, 1, 2, 4);
  place_bursts(d, s, a->direction, 192 * a->count, 128 * a->count);
}

static void copy_pad(decoder* d, step* s) {
  copy_pad_args* a = &s->copy_pad;
  const int64_t element = bytes_in(s->type);
  a->direction = pick(d, 2);
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  a->pieces = pick_count(d, 64, 512);
  a->size = element * (1 + pick(d, 64 / element));
  a->src_gap = pick(d, inward ? 40 : 3) - (inward && is_950(d) && one_in(d, 3) ? a->size : 0);
  a->dst_gap = pick(d, inward ? 3 : 40);
  a->left = pick_padding(d, element);
  a->right = pick_padding(d, element);
  a->is_pad = pick(d, 2);
  a->value = element == 8 ? 0 : pick_bits(d, s->type);
  a->compact = is_950(d) && one_in(d, 3);
  place_bursts(d, s, a->direction, 192 * a->pieces, 128 * a->pieces);
}

/* `count` pieces of `taken` elements, whose start and gap are whole units. */
static step_slice pick_slice(decoder* d, int64_t count, int64_t taken, int64_t unit) {
  step_slice slice = {.first = unit * pick(d, 2), .gap = unit * pick(d, 2), .blocks = 1};
  slice.last = slice.first + count * (taken + slice.gap) - slice.gap - 1;
  slice.length = slice.last + 1 + unit * pick(d, 2);
  return slice;
}

static void slices(decoder* d, step* s) {
  slices_args* a = &s->slices;
  const int64_t element = bytes_in(s->type);
  const int64_t blocks = 1 + pick(d, 2);
  a->direction = pick(d, 2);
  a->dimensions = PICK_FROM(d, 1, 2, 2, 3, 8);
  int64_t bytes[] = {element, element};
  for (int i = 0; i < 3; ++i) {
    const int64_t count = 1 + pick(d, i == 0 ? 3 : 2);
    for (int end = 0; end < 2; ++end) {
      const int64_t unit = i != 0 ? 1 : end == a->direction ? 32 / element : 3;
      step_slice* slice = end == 0 ? &a->to[i] : &a->from[i];
      *slice = pick_slice(d, count, i == 0 ? 32 * blocks / element : 1, unit);
      if (i < a->dimensions) bytes[end] *= slice->length;
    }
  }
  a->to[0].blocks = a->from[0].blocks = blocks;
  place_ends(d, a->direction, s->words, bytes[0], bytes[1]);
}

static void matrices(decoder* d, step* s) {
  matrices_args* a = &s->matrices;
  const int64_t element = bytes_in(s->type);
  a->direction = pick(d, 2);
  const bool inward = a->direction == ASCREF_GM_TO_UB;
  a->count = 1 + pick(d, 2);
  a->rows = 1 + pick(d, 6);
  a->columns = inward ? 1 + pick(d, 40) : 16 * (1 + pick(d, 3));
  a->small_c0 = a->columns > 4 && one_in(d, 4);
  a->nd_row_stride = a->columns + pick(d, 5);
  a->nd_matrix_stride = a->rows * a->nd_row_stride + pick(d, 5);
  a->nz_row_stride = 1 + pick(d, 3);
  a->nz_column_stride = a->rows * (inward ? a->nz_row_stride : 2) + 2 * pick(d, 2);
  const int64_t nz_elements = inward
                                  ? up_to(a->columns * element, 32) / element * a->nz_column_stride
                                  : up_to(a->columns * a->nz_column_stride, 256);
  a->nz_matrix_stride = inward ? nz_elements : nz_elements / 256;
  const int64_t nd_bytes = a->count * a->nd_matrix_stride * element;
  const int64_t nz_bytes = a->count * nz_elements * element;
  place_ends(d, a->direction, s->words, inward ? nz_bytes : nd_bytes, inward ? nd_bytes : nz_bytes);
}

static void ndim(decoder* d, step* s) {
  ndim_args* a = &s->ndim;
  const int64_t element = bytes_in(s->type);
  a->flags = element == 8 ? 0 : pick(d, 4);
  a->cache_mode = PICK_FROM(d, 0, 1, 2, 4, 5, 6);
  a->value = element == 8 ? 0 : pick_bits(d, s->type);
  int64_t dst_elements = 1 + one_in(d, 4);
  int64_t src_elements = 1;
  uint64_t pad_counts = 0;
  for (int64_t turn = 0, first = one_in(d, 2) ? pick(d, 5) : 0; turn < 5; ++turn) {
    const int64_t i = (first + turn) % 5;
    step_dimension* of = &a->dimensions[i];
    const int64_t choices = dst_elements < 64 ? 3 : 1;
    of->size = 1 + pick(d, turn == 0 ? choices + 2 : choices);
    of->left = one_in(d, 3) ? pick(d, choices) : 0;
    of->right = one_in(d, 3) ? pick(d, choices) : 0;
    of->dst_stride = dst_elements;
    of->src_stride = one_in(d, 3) ? pick(d, 9) : src_elements;
    dst_elements *= of->left + of->size + of->right;
    src_elements += (of->size - 1) * of->src_stride;
    if (i != 0) pad_counts |= (uint64_t)(of->left | of->right << 8) << 16 * (i - 1);
    if (a->flags & ASCREF_NDIM_AS_SET)
      rig_run(d->rig,
              &(step){OP_NDIM_STRIDES, .ndim_strides = {i, of->dst_stride, of->src_stride}});
  }
  if (a->flags & ASCREF_NDIM_AS_SET)
    rig_run(d->rig, &(step){OP_NDIM_PAD_COUNTS, .padding = {(int64_t)pad_counts}});
  place_ends(d, ASCREF_GM_TO_UB, s->words, dst_elements * element, src_elements * element);
}

static void atomic(decoder* d, step* s) {
  atomic_args* a = &s->atomic;
  a->operation = 1 + pick(d, 11);
  s->type = (ascref_type)(a->operation >= ASCREF_ATOMIC_INC || one_in(d, 2)
                              ? PICK_FROM(d, ASCREF_U32, ASCREF_U64)
                              : PICK_FROM(d, ASCREF_I32, ASCREF_I64, ASCREF_F32));
  place_global(d, &a->at, 8);
  const int64_t old = pick_bits(d, s->type) * PICK_FROM(d, 1, -1, INT32_MAX);
  rig_run(d->rig, &(step){OP_PUT, s->type,
                          .put = {.dst = a->at, .count = 1, .flavour = CONSTANT, .seed = old}});
  a->value = one_in(d, 2) ? old + pick(d, 3) - 1 : pick_bits(d, s->type);
  a->expected = old + pick(d, 2);
}

static void mode(decoder* d, step* s) {
  const int64_t direction = pick(d, 2);
  const bool is_second = is_950(d) && (s->dialect == ASCREF_DIALECT_C || one_in(d, 2));
  switch (s->op) {
    case OP_SET_PADDING:
    case OP_NDIM_PADDING: s->padding.value = pick_bits(d, s->type); break;
    case OP_LOOP_COUNTS:
      s->loop_counts = (loop_counts_args){direction, PICK_FROM(d, 1, 1, 0, 2), 1};
      break;
    case OP_LOOP_STRIDES:
      s->loop_strides = (loop_strides_args){direction, 1 + pick(d, 2), 1024, 1024};
      break;
    case OP_NDIM_STRIDES: s->ndim_strides = (ndim_strides_args){pick(d, 5), 1, 1}; break;
    case OP_NDIM_PAD_COUNTS: s->padding.value = pick(d, 3); break;
    case OP_ATOMIC_MODE:
    case OP_ATOMIC_TYPE: choose_atomic_mode(d, s); break;
    case OP_SET_STORE_CONFIG:
      s->store_config = is_second ? (store_config_args){2, PICK_FROM(d, 1, 4, 5, 7, 9, 10), 2}
                                  : (store_config_args){1, pick(d, 7), 0};
      break;
    default: break;
  }
}

void decode_copy(decoder* d, step* s) {
  s->type = (ascref_type)(1 + pick(d, one_in(d, 4) ? ASCREF_FP4_E1M2 : ASCREF_U32));
  copy_args* a = &s->copy;
  data_copy_args* b = &s->data_copy;
  switch (s->op) {
    case OP_COPY:
      a->direction = pick(d, 3);
      a->size = place_run(d, s, a->direction, counts_blocks(d, a->direction) ? 32 : 1);
      break;
    case OP_COPY_ALIGN:
      a->direction = pick(d, 2);
      a->size = place_run(d, s, a->direction, bytes_in(s->type));
      break;
    case OP_DATA_COPY:
      b->direction = pick(d, 3);
      b->count = place_run(d, s, b->direction, 32) / bytes_in(s->type);
      break;
    case OP_COPY_BURSTS:
    case OP_COPY_BLOCKS: bursts(d, s); break;
    case OP_ALIGN_BURSTS: align_bursts(d, s); break;
    case OP_COPY_PAD: copy_pad(d, s); break;
    case OP_COPY_SLICES: slices(d, s); break;
    case OP_COPY_MATRICES: matrices(d, s); break;
    case OP_COPY_NDIM: ndim(d, s); break;
    case OP_ATOMIC: atomic(d, s); break;
    default: mode(d, s);
  }
}
