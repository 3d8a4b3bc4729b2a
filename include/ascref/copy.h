/* Copies. The conventions of base.h apply; docs/copies.md has the units and limits on each chip. */
#ifndef ASCREF_COPY_H
#define ASCREF_COPY_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** The three run on pipes MTE2, MTE3 and V. A UB operand is 32-byte aligned. */
typedef int32_t ascref_direction;
enum ASCREF_TYPED(ascref_direction) {
  ASCREF_GM_TO_UB = 0,
  ASCREF_UB_TO_GM = 1,
  ASCREF_UB_TO_UB = 2
};

/* The C API */

/** asc_copy_gm2ub, asc_copy_ub2gm or asc_copy_ub2ub, of `size` bytes. */
ASCREF_API ascref_status ascref_copy_bytes(ascref_core* core, const ascref_call* call,
                                           ascref_direction direction, ascref_operand dst,
                                           ascref_operand src, int64_t size);

/** Their strided forms. `a` and `b` are the vendor's last two arguments. */
ASCREF_API ascref_status ascref_copy_bursts(ascref_core* core, const ascref_call* call,
                                            ascref_direction direction, ascref_operand dst,
                                            ascref_operand src, int64_t n_burst, int64_t len_burst,
                                            int64_t a, int64_t b);

/** asc_copy_gm2ub_align or asc_copy_ub2gm_align, of `size` bytes. */
ASCREF_API ascref_status ascref_copy_align(ascref_core* core, const ascref_call* call,
                                           ascref_direction direction, ascref_type type,
                                           ascref_operand dst, ascref_operand src, int64_t size);

enum {
  /** The 950's form, whose steps are strides in bytes. Without it they are a2's gaps: bytes in
   *  global memory, and blocks of 32 bytes in UB. */
  ASCREF_ALIGN_STRIDES = 1,
  ASCREF_ALIGN_CONSTANT_PAD = 2 /**< enable_constant_pad, of the 950's form. */
};

typedef struct ascref_align_copy {
  uint32_t struct_size;
  uint32_t flags;             /**< ASCREF_ALIGN_* bits. */
  ascref_direction direction; /**< Into or out of UB. */
  ascref_type type;
  ascref_operand dst;
  ascref_operand src;
  int64_t n_burst;
  int64_t len_burst;    /**< In bytes. */
  int64_t left_padding; /**< In elements. */
  int64_t right_padding;
  int64_t src_step;
  int64_t dst_step;
  int64_t l2_cache_mode; /**< Of the 950's form. It changes no result. */
} ascref_align_copy;

/** The long forms of asc_copy_gm2ub_align and asc_copy_ub2gm_align. */
ASCREF_API ascref_status ascref_copy_align_bursts(ascref_core* core, const ascref_call* call,
                                                  const ascref_align_copy* copy);

/* Ascend C++ */

/** DataCopy, of `count` elements of `element_size` bytes. */
ASCREF_API ascref_status ascref_copy_elements(ascref_core* core, const ascref_call* call,
                                              ascref_direction direction, int64_t element_size,
                                              ascref_operand dst, ascref_operand src,
                                              int64_t count);

typedef struct ascref_block_copy {
  uint32_t struct_size;
  ascref_direction direction;
  ascref_operand dst;
  ascref_operand src;
  int64_t element_size;
  int64_t pieces;       /**< blockCount. */
  int64_t piece_blocks; /**< blockLen. It and the gaps count blocks of 32 bytes. */
  int64_t src_gap;
  int64_t dst_gap;
} ascref_block_copy;

/** DataCopy with DataCopyParams. */
ASCREF_API ascref_status ascref_copy_blocks(ascref_core* core, const ascref_call* call,
                                            const ascref_block_copy* copy);

typedef struct ascref_padded_copy {
  uint32_t struct_size;
  ascref_direction direction; /**< Into or out of UB. */
  ascref_operand dst;
  ascref_operand src;
  int64_t element_size; /**< 1, 2, 4 or 8. */
  int64_t pieces;       /**< blockCount. */
  int64_t piece_size;   /**< blockLen, in bytes. */
  int64_t src_gap;      /**< After each piece: bytes in global memory, 32-byte blocks in UB. */
  int64_t dst_gap;
  /* The next four are read only for a copy into UB. */
  int64_t left_padding; /**< In elements. */
  int64_t right_padding;
  uint64_t padding_bits;
  uint64_t use_padding; /**< isPad: `padding_bits` becomes the core's pad value. */
  uint64_t compact;     /**< PaddingMode::Compact (950): the pieces are packed in UB. */
} ascref_padded_copy;

/** DataCopyPad. */
ASCREF_API ascref_status ascref_copy_padded(ascref_core* core, const ascref_call* call,
                                            const ascref_padded_copy* copy);

/** SliceInfo: what is taken of one dimension. This struct never grows. */
typedef struct ascref_slice {
  int64_t first;  /**< startIndex. */
  int64_t last;   /**< endIndex. */
  int64_t gap;    /**< stride: the elements between two pieces. */
  int64_t blocks; /**< burstLen: the length of a piece in dimension 0, and otherwise 1. */
  int64_t length; /**< shapeValue. That of the last dimension may be 0, for unknown. */
} ascref_slice;

enum { ASCREF_SLICE_DIMENSIONS = 8 };

typedef struct ascref_sliced_copy {
  uint32_t struct_size;
  ascref_direction direction; /**< Into or out of UB. */
  ascref_operand dst;
  ascref_operand src;
  int64_t element_size;
  int64_t dimensions;
  ascref_slice dst_slices[ASCREF_SLICE_DIMENSIONS]; /**< The innermost first. */
  ascref_slice src_slices[ASCREF_SLICE_DIMENSIONS];
} ascref_sliced_copy;

/** DataCopy with SliceInfo. */
ASCREF_API ascref_status ascref_copy_slices(ascref_core* core, const ascref_call* call,
                                            const ascref_sliced_copy* copy);

/** Matrices that lie in rows (ND) in global memory, and in narrow columns (NZ) in UB. The fields
 *  have the vendor's units, and the names of Nd2NzParams and then of Nz2NdParamsFull. */
typedef struct ascref_matrix_copy {
  uint32_t struct_size;
  ascref_direction direction; /**< Into or out of UB. */
  ascref_operand dst;
  ascref_operand src;
  ascref_type type;
  uint32_t small_c0;        /**< enableSmallC0. */
  int64_t matrices;         /**< ndNum. */
  int64_t rows;             /**< nValue. */
  int64_t columns;          /**< dValue. */
  int64_t nd_matrix_stride; /**< srcNdMatrixStride, or dstNdMatrixStride. */
  int64_t nd_row_stride;    /**< srcDValue, or dstDStride. */
  int64_t nz_matrix_stride; /**< dstNzMatrixStride, or srcNdMatrixStride. */
  int64_t nz_column_stride; /**< dstNzC0Stride, or srcNStride. */
  int64_t nz_row_stride;    /**< dstNzNStride; not read for a copy out. */
} ascref_matrix_copy;

/** DataCopy with Nd2NzParams or Nz2NdParamsFull. */
ASCREF_API ascref_status ascref_copy_matrices(ascref_core* core, const ascref_call* call,
                                              const ascref_matrix_copy* copy);

/* Both APIs */

/** asc_set_copy_pad_val, or SetPadValue. The value is the low bits of `bits`. */
ASCREF_API ascref_status ascref_copy_set_padding(ascref_core* core, const ascref_call* call,
                                                 ascref_type type, uint64_t bits);

/** Loop mode (950): each later copy in `direction` runs within two more loops, until their counts
 *  are 1 again. asc_set_gm2ub_loop_size, asc_set_ub2gm_loop_size, or part of SetLoopModePara. */
ASCREF_API ascref_status ascref_copy_set_loop_counts(ascref_core* core, const ascref_call* call,
                                                     ascref_direction direction, int64_t inner,
                                                     int64_t outer);

/** The strides in bytes of `loop`: 1 for the inner one, and 2 for the outer. */
ASCREF_API ascref_status ascref_copy_set_loop_strides(ascref_core* core, const ascref_call* call,
                                                      ascref_direction direction, int64_t loop,
                                                      int64_t src_stride, int64_t dst_stride);

/** One dimension of a multi-dimensional copy, in elements. This struct never grows. */
typedef struct ascref_dimension {
  int64_t size;
  int64_t left_padding;
  int64_t right_padding;
  int64_t src_stride;
  int64_t dst_stride;
} ascref_dimension;

enum {
  ASCREF_NDIM_NEAREST = 1, /**< Pad with the nearest element, and not with a constant. */
  /** The strides, the constant, and the padding of dimensions 1 to 4 are those last set, as in the
   *  C API. Without this flag they are the struct's, and stay set. */
  ASCREF_NDIM_AS_SET = 2
};

enum { ASCREF_NDIM_DIMENSIONS = 5 };

typedef struct ascref_ndim_copy {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_NDIM_* bits. */
  ascref_operand dst;
  ascref_operand src;
  int64_t element_size;
  ascref_dimension dimensions[ASCREF_NDIM_DIMENSIONS]; /**< An unused one has size 1. */
  uint64_t padding_bits;
  int64_t l2_cache_mode; /**< It changes no result. */
} ascref_ndim_copy;

/** asc_ndim_copy_gm2ub, or DataCopy with NdDmaParams (950). */
ASCREF_API ascref_status ascref_copy_ndim(ascref_core* core, const ascref_call* call,
                                          const ascref_ndim_copy* copy);

/** asc_set_ndim_loop0_stride to asc_set_ndim_loop4_stride. */
ASCREF_API ascref_status ascref_copy_set_ndim_strides(ascref_core* core, const ascref_call* call,
                                                      int64_t dimension, int64_t dst_stride,
                                                      int64_t src_stride);

/** asc_set_ndim_pad_count: from the low byte up, the left and right of dimensions 1 to 4. */
ASCREF_API ascref_status ascref_copy_set_ndim_pad_counts(ascref_core* core, const ascref_call* call,
                                                         uint64_t counts);

/** asc_set_ndim_pad_value. */
ASCREF_API ascref_status ascref_copy_set_ndim_padding(ascref_core* core, const ascref_call* call,
                                                      ascref_type type, uint64_t bits);

/** asc_ndim_copy_dci, or NdDmaDci. The cache that it empties is never stale here. */
ASCREF_API ascref_status ascref_copy_refresh_ndim_cache(ascref_core* core, const ascref_call* call);

ASCREF_END_DECLS

#endif
