/* The copies of slices, of matrices, and in five dimensions. */
#include "copy.h"

static bool check_composed(model* m, int64_t direction) {
  return need(within(direction, 0, 1), BAD_ARGUMENT) &&
         need(!is_looping(m, direction), UNSUPPORTED);
}

static step_slice slice_at(const step_slice slices[3], int64_t dimension) {
  return dimension < 3 ? slices[dimension] : (step_slice){.blocks = 1, .length = 1};
}

static side sliced(model* m, const step_slice slices[3], int64_t dimensions, int64_t element) {
  side s = {.size = 32 * slices[0].blocks};
  int64_t pitch = element;
  for (int64_t i = 0; i < dimensions; ++i) {
    const step_slice slice = slice_at(slices, i);
    const int64_t taken = i == 0 ? s.size / element : 1;
    if (!need(within(slice.length, i + 1 < dimensions, UINT32_MAX) &&
                  within(slice.gap, 0, UINT32_MAX) && within(slice.first, 0, UINT32_MAX) &&
                  within(slice.last, slice.first + taken - 1,
                         slice.length != 0 ? slice.length : UINT32_MAX),
              BAD_ARGUMENT))
      break;
    const int64_t further = slice.last + 1 - slice.first - taken;
    need(further % (taken + slice.gap) == 0, TOLERATED_LIMIT);
    add_loop(&s, 1 + further / (taken + slice.gap), times(pitch, taken + slice.gap));
    s.begin += smaller(times(pitch, slice.first), BELOW_BIT(62) + 1 - s.begin);
    pitch = times(pitch, slice.length);
  }
  return s;
}

static void copy_slices(model* m, const slices_args* a, int64_t element) {
  if (!check_composed(m, a->direction) ||
      !need(within(element, 1, m->chip == ASCREF_CHIP_950 ? 8 : 4) && within(a->dimensions, 1, 8) &&
                within(a->from[0].blocks, 1, 65535) && a->to[0].blocks == a->from[0].blocks,
            BAD_ARGUMENT))
    return;
  for (int64_t i = 1; i < a->dimensions; ++i)
    need(slice_at(a->to, i).blocks == 1 && slice_at(a->from, i).blocks == 1, BAD_ARGUMENT);
  if (refused(m)) return;
  const side to = sliced(m, a->to, a->dimensions, element);
  const side from = sliced(m, a->from, a->dimensions, element);
  if (refused(m) ||
      !need(from.counts[0] <= 4095 && piece_count(&from) <= 1536 * from.counts[0] &&
                to.counts[0] == from.counts[0] && piece_count(&to) == piece_count(&from),
            BAD_ARGUMENT))
    return;
  need(starts_on(a->direction == ASCREF_GM_TO_UB ? &to : &from, 32), MISALIGNED);
  transfer(m, (route){a->dst, a->src, a->direction}, to, from, 1, (padding){0});
}

/* Only a stride that is taken must be above 0. */
static void add_strided(model* m, side* s, int64_t count, int64_t stride, int64_t most,
                        int64_t unit) {
  add_loop(s, count, need(within(stride, count > 1, most), BAD_ARGUMENT) ? stride * unit : 0);
}

static void nd_to_nz(model* m, const matrices_args* a, int64_t type) {
  const int64_t element = bytes_in(type);
  const int64_t count = count_of(m, a->count, 4095);
  const int64_t rows = count_of(m, a->rows, 16384);
  const int64_t length = count_of(m, a->columns, 65535);
  if (!need(!a->small_c0 || !within(length, 1, 4), UNSUPPORTED)) return;
  side from = {.size = length * element};
  side to = {.size =
                 m->chip == ASCREF_CHIP_A2 && type == ASCREF_F32 && a->nz_row_stride > 1 ? 64 : 32};
  const int64_t columns = up_to(from.size, to.size) / to.size;
  add_strided(m, &from, rows, a->nd_row_stride, 65535, element);
  add_loop(&from, count, count_of(m, a->nd_matrix_stride, 65535) * element);
  add_strided(m, &to, columns, a->nz_column_stride, 16384, 32);
  add_strided(m, &to, rows, a->nz_row_stride, 16384, 32);
  add_strided(m, &to, count, a->nz_matrix_stride, 65535, element);
  if (!refused(m) && piece_count(&to) == 0) return;
  need(refused(m) || starts_on(&to, 32), MISALIGNED);
  if (!commit_copy(m, (route){a->dst, a->src, ASCREF_GM_TO_UB}, to, from)) return;
  for (int64_t row = 0; row < count * rows; ++row) {
    const uint8_t* src = data(m, &m->uses[1]) + piece_offset(&from, row);
    for (int64_t at = 0; at < columns * to.size; ++at) {
      data(m, &m->uses[0])[piece_offset(&to, row * columns + at / to.size) + at % to.size] =
          at < from.size ? src[at] : 0;
    }
  }
}

static void nz_to_nd(model* m, const matrices_args* a, int64_t element) {
  const int64_t count = count_of(m, a->count, 4095);
  need(within(a->rows, 1, 8192) && within(a->columns, 16, 8192) && a->columns % 16 == 0,
       BAD_ARGUMENT);
  side from = {.size = 16 * element};
  side to = {0};
  add_loop(&from, a->rows, up_to(from.size, 32));
  add_loop(&from, a->columns / 16, count_of(m, a->nz_column_stride, 4096) * from.size);
  add_strided(m, &from, count, a->nz_matrix_stride, 512, 256 * element);
  add_strided(m, &to, a->rows, a->nd_row_stride, 65535, element);
  add_loop(&to, a->columns / 16, from.size);
  add_strided(m, &to, count, a->nd_matrix_stride, 65535, element);
  need(refused(m) || count == 0 || starts_on(&from, 32), MISALIGNED);
  transfer(m, (route){a->dst, a->src, ASCREF_UB_TO_GM}, to, from, 1, (padding){0});
}

static void copy_matrices(model* m, const matrices_args* a, int64_t type) {
  if (!check_composed(m, a->direction)) return;
  const int64_t element = bytes_in(type);
  if (a->direction == ASCREF_GM_TO_UB) {
    if (need(within(element, 1, 4), BAD_ARGUMENT)) nd_to_nz(m, a, type);
  } else if (need(m->chip == ASCREF_CHIP_950 ? element != 0 : within(element, 2, 4),
                  BAD_ARGUMENT)) {
    nz_to_nd(m, a, element);
  }
}

/* Element `i` of the padded destination, with its number read digit by digit. */
static void put_element(const step_dimension of[5], int64_t i, int64_t element,
                        const pad_value* constant, uint8_t* dst, const uint8_t* src) {
  bool is_inside = true;
  for (const step_dimension* d = of; d != of + 5; ++d) {
    const int64_t length = d->left + d->size + d->right;
    const int64_t at = i % length - d->left;
    dst += i % length * d->dst_stride * element;
    src += (at < 0 ? 0 : smaller(at, d->size - 1)) * d->src_stride * element;
    is_inside &= within(at, 0, d->size - 1);
    i /= length;
  }
  if (is_inside || constant == NULL)
    memcpy(dst, src, element);
  else
    put_pad_value(*constant, element, dst, element);
}

static bool ascends_and_interleaves(const side* s) {
  bool ascends = true;
  bool interleaves = false;
  for (int outer = 0; outer < 5; ++outer) {
    if (s->counts[outer] == 1) continue;
    int64_t last = 0;
    ascends &= s->strides[outer] != 0;
    for (int inner = 0; inner < outer; ++inner) {
      ascends &= s->counts[inner] == 1 || s->strides[inner] < s->strides[outer];
      last += (s->counts[inner] - 1) * s->strides[inner];
    }
    interleaves |= s->strides[outer] <= last;
  }
  return ascends && interleaves;
}

static void copy_ndim(model* m, const ndim_args* a, int64_t element) {
  const bool as_set = a->flags & ASCREF_NDIM_AS_SET;
  const bool nearest = a->flags & ASCREF_NDIM_NEAREST;
  if (!need(within(a->flags, 0, 3) && within(element, 1, as_set ? 4 : 8), BAD_ARGUMENT)) return;
  need(element != 8 || (a->value == 0 && !nearest), BAD_ARGUMENT);
  check_cache_mode(m, ASCREF_GM_TO_UB, a->cache_mode);
  pad_value constant = m->copy.ndim_padding;
  if (!as_set) {
    uint8_t bytes[4];
    put_pad_value((pad_value){true, (uint32_t)a->value}, element, bytes, 4);
    constant = (pad_value){true, (uint32_t)get_bits(bytes, 4)};
  }
  step_dimension of[5];
  side to = {.size = element};
  side from = {.size = element};
  for (int i = 0; i < 5; ++i) {
    const step_dimension* strides = as_set ? &m->copy.ndim[i] : &a->dimensions[i];
    const step_dimension* pads = i == 0 ? &a->dimensions[0] : strides;
    of[i].size = burst_count(m, a->dimensions[i].size, BELOW_BIT(20));
    of[i].left = count_of(m, pads->left, 255);
    of[i].right = count_of(m, pads->right, 255);
    of[i].src_stride = count_of(m, strides->src_stride, BELOW_BIT(40));
    of[i].dst_stride = count_of(m, strides->dst_stride, BELOW_BIT(20));
    add_loop(&to, of[i].left + of[i].size + of[i].right, of[i].dst_stride * element);
    add_loop(&from, of[i].size, of[i].src_stride * element);
  }
  if (!refused(m) && piece_count(&from) == 0) return;
  need(refused(m) || !ascends_and_interleaves(&to), OPERAND_OVERLAP);
  if (!commit_copy(m, (route){a->dst, a->src, ASCREF_GM_TO_UB}, to, from)) return;
  memcpy(m->copy.ndim, of, sizeof of);
  m->copy.ndim_padding = constant;
  for (int64_t i = 0; i < piece_count(&to); ++i)
    put_element(of, i, element, nearest ? NULL : &constant, data(m, &m->uses[0]),
                data(m, &m->uses[1]));
}

static void set_ndim_strides(model* m, const ndim_strides_args* a) {
  if (!need(within(a->dimension, 0, 4) && within(a->dst_stride, 0, BELOW_BIT(20)) &&
                within(a->src_stride, 0, BELOW_BIT(40)),
            BAD_ARGUMENT))
    return;
  m->copy.ndim[a->dimension].dst_stride = a->dst_stride;
  m->copy.ndim[a->dimension].src_stride = a->src_stride;
}

void run_copy_shape(model* m, const step* s) {
  uint64_t bits = s->padding.value;
  switch (s->op) {
    case OP_COPY_SLICES: copy_slices(m, &s->slices, bytes_in(s->type)); break;
    case OP_COPY_MATRICES: copy_matrices(m, &s->matrices, s->type); break;
    case OP_COPY_NDIM: copy_ndim(m, &s->ndim, bytes_in(s->type)); break;
    case OP_NDIM_STRIDES: set_ndim_strides(m, &s->ndim_strides); break;
    case OP_NDIM_PAD_COUNTS:
      for (int i = 1; i < 5; ++i, bits >>= 16) {
        m->copy.ndim[i].left = (uint8_t)bits;
        m->copy.ndim[i].right = (uint8_t)(bits >> 8);
      }
      break;
    case OP_NDIM_PADDING:
      if (check_pad_type(m, s->type, 4))
        m->copy.ndim_padding =
            (pad_value){true, (uint32_t)(bits & BELOW_BIT(8 * bytes_in(s->type)))};
      break;
    case OP_NDIM_REFRESH: break;
    default: abort();
  }
}
