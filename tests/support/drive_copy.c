/* Makes the calls of the ABI for the copies and the atomics. */
#include "drive.h"

/* The fields that most copies start with. */
#define ENDS(a)                                                                           \
  .struct_size = sizeof given, .direction = (int32_t)(a)->direction, .dst = AT((a)->dst), \
  .src = AT((a)->src)

static ascref_status copy_pad(subject* on, const ascref_call* call, const step* s) {
  const copy_pad_args* a = &s->copy_pad;
  const ascref_padded_copy given = {ENDS(a),    ascref_type_size(s->type),
                                    a->pieces,  a->size,
                                    a->src_gap, a->dst_gap,
                                    a->left,    a->right,
                                    a->value,   a->is_pad,
                                    a->compact};
  return ascref_copy_padded(on->core, call, &given);
}

static ascref_status align_bursts(subject* on, const ascref_call* call, const step* s) {
  const align_bursts_args* a = &s->align_bursts;
  const ascref_align_copy given = {.flags = (uint32_t)a->flags,
                                   .type = s->type,
                                   ENDS(a),
                                   a->count,
                                   a->length,
                                   a->left,
                                   a->right,
                                   a->src_step,
                                   a->dst_step,
                                   a->cache_mode};
  return ascref_copy_align_bursts(on->core, call, &given);
}

static ascref_status copy_blocks(subject* on, const ascref_call* call, const step* s) {
  const bursts_args* a = &s->bursts;
  const ascref_block_copy given = {ENDS(a),   ascref_type_size(s->type), a->count,
                                   a->length, a->first_stride,           a->second_stride};
  return ascref_copy_blocks(on->core, call, &given);
}

static ascref_status copy_slices(subject* on, const ascref_call* call, const step* s) {
  const slices_args* a = &s->slices;
  ascref_sliced_copy given = {ENDS(a), ascref_type_size(s->type), a->dimensions};
  for (int i = 0; i < ASCREF_SLICE_DIMENSIONS; ++i)
    given.dst_slices[i] = given.src_slices[i] = (ascref_slice){.blocks = 1, .length = 1};
  memcpy(given.dst_slices, a->to, sizeof a->to);
  memcpy(given.src_slices, a->from, sizeof a->from);
  return ascref_copy_slices(on->core, call, &given);
}

static ascref_status copy_matrices(subject* on, const ascref_call* call, const step* s) {
  const matrices_args* a = &s->matrices;
  const ascref_matrix_copy given = {ENDS(a),
                                    s->type,
                                    a->small_c0 != 0,
                                    a->count,
                                    a->rows,
                                    a->columns,
                                    a->nd_matrix_stride,
                                    a->nd_row_stride,
                                    a->nz_matrix_stride,
                                    a->nz_column_stride,
                                    a->nz_row_stride};
  return ascref_copy_matrices(on->core, call, &given);
}

static ascref_status copy_ndim(subject* on, const ascref_call* call, const step* s) {
  const ndim_args* a = &s->ndim;
  ascref_ndim_copy given = {sizeof given,
                            (uint32_t)a->flags,
                            AT(a->dst),
                            AT(a->src),
                            ascref_type_size(s->type),
                            .padding_bits = a->value,
                            .l2_cache_mode = a->cache_mode};
  memcpy(given.dimensions, a->dimensions, sizeof given.dimensions);
  return ascref_copy_ndim(on->core, call, &given);
}

static ascref_status set_mode(ascref_core* core, const ascref_call* call, const step* s) {
  const loop_counts_args* counts = &s->loop_counts;
  const loop_strides_args* loop = &s->loop_strides;
  const ndim_strides_args* ndim = &s->ndim_strides;
  const store_config_args* config = &s->store_config;
  switch (s->op) {
    case OP_SET_PADDING: return ascref_copy_set_padding(core, call, s->type, s->padding.value);
    case OP_LOOP_COUNTS:
      return ascref_copy_set_loop_counts(core, call, (int32_t)counts->direction, counts->inner,
                                         counts->outer);
    case OP_LOOP_STRIDES:
      return ascref_copy_set_loop_strides(core, call, (int32_t)loop->direction, loop->loop,
                                          loop->src_stride, loop->dst_stride);
    case OP_NDIM_STRIDES:
      return ascref_copy_set_ndim_strides(core, call, ndim->dimension, ndim->dst_stride,
                                          ndim->src_stride);
    case OP_NDIM_PAD_COUNTS: return ascref_copy_set_ndim_pad_counts(core, call, s->padding.value);
    case OP_NDIM_PADDING:
      return ascref_copy_set_ndim_padding(core, call, s->type, s->padding.value);
    case OP_NDIM_REFRESH: return ascref_copy_refresh_ndim_cache(core, call);
    case OP_ATOMIC_MODE:
      return ascref_atomic_set_mode(core, call, (int32_t)s->atomic_mode.operation, s->type);
    case OP_ATOMIC_TYPE: return ascref_atomic_set_type(core, call, s->type);
    case OP_SET_STORE_CONFIG:
      return ascref_atomic_set_store_config(core, call, config->version, config->type,
                                            config->operation);
    default: abort();
  }
}

static ascref_status get_store_config(ascref_core* core, const ascref_call* call, int64_t out[4]) {
  uint16_t config[2] = {0};
  const ascref_status status = ascref_atomic_get_store_config(core, call, config);
  out[0] = config[0];
  out[1] = config[1];
  return status;
}

ascref_status drive_copy(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  switch (s->op) {
    case OP_COPY:
      return ascref_copy_bytes(on->core, call, (int32_t)s->copy.direction, AT(s->copy.dst),
                               AT(s->copy.src), s->copy.size);
    case OP_COPY_ALIGN:
      return ascref_copy_align(on->core, call, (int32_t)s->copy.direction, s->type, AT(s->copy.dst),
                               AT(s->copy.src), s->copy.size);
    case OP_DATA_COPY:
      return ascref_copy_elements(on->core, call, (int32_t)s->data_copy.direction,
                                  ascref_type_size(s->type), AT(s->data_copy.dst),
                                  AT(s->data_copy.src), s->data_copy.count);
    case OP_COPY_BURSTS:
      return ascref_copy_bursts(on->core, call, (int32_t)s->bursts.direction, AT(s->bursts.dst),
                                AT(s->bursts.src), s->bursts.count, s->bursts.length,
                                s->bursts.first_stride, s->bursts.second_stride);
    case OP_COPY_PAD: return copy_pad(on, call, s);
    case OP_ALIGN_BURSTS: return align_bursts(on, call, s);
    case OP_COPY_BLOCKS: return copy_blocks(on, call, s);
    case OP_COPY_SLICES: return copy_slices(on, call, s);
    case OP_COPY_MATRICES: return copy_matrices(on, call, s);
    case OP_COPY_NDIM: return copy_ndim(on, call, s);
    case OP_GET_STORE_CONFIG: return get_store_config(on->core, call, out);
    case OP_ATOMIC:
      return ascref_atomic_update(on->core, call, (int32_t)s->atomic.operation, s->type,
                                  AT(s->atomic.at), s->atomic.value, s->atomic.expected,
                                  (uint64_t*)out);
    default: return set_mode(on->core, call, s);
  }
}
