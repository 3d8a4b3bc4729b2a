/* The high-level calls of Ascend C++ that composed.h does not have, and the sizes that their host
 * code asks for. The conventions of base.h apply; docs/high-level.md has the types and the limits.
 */
#ifndef ASCREF_HIGH_LEVEL_H
#define ASCREF_HIGH_LEVEL_H

#include "composed.h"
#include "core.h"

ASCREF_BEGIN_DECLS

/** The flags that the calls share. Each numbers its own from 4. */
enum {
  ASCREF_HIGH_FREE_UB = 1,     /**< Scratch is the UB after the pool's buffers, not `tmp`. */
  ASCREF_HIGH_REUSE_SOURCE = 2 /**< isReuseSource. */
};

/** What the vendor's host functions advise for `tmp`. This struct never grows.
 *
 *  Each function that fills one takes the description of a call, and does not look at its operands.
 *  It returns 0, and changes nothing, for a description that makes no sense. */
typedef struct ascref_tmp_sizes {
  uint64_t least; /**< Bytes. */
  uint64_t most;
  uint32_t live_nodes; /**< Of Get...TmpBufferFactorSize: bytes of `tmp` for a byte of a source. */
  uint32_t extra;      /**< And the bytes besides. */
} ascref_tmp_sizes;

/** A function of one source unless it says otherwise. */
typedef int32_t ascref_math_function;
enum ASCREF_TYPED(ascref_math_function) {
  ASCREF_MATH_SIGMOID = 0,
  ASCREF_MATH_SILU = 1,
  ASCREF_MATH_SWISH = 2, /**< x and beta. */
  ASCREF_MATH_TANH = 3,
  ASCREF_MATH_PRECISE_TANH = 4, /**< SUBSECTION_COMPENSATION. */
  ASCREF_MATH_LOG = 5,
  ASCREF_MATH_LOG2 = 6,
  ASCREF_MATH_LOG10 = 7,
  ASCREF_MATH_POWER = 8,         /**< The base and the exponent. */
  ASCREF_MATH_PRECISE_POWER = 9, /**< The same, with DOUBLE_FLOAT_TECH. */
  ASCREF_MATH_FLOOR = 10,
  ASCREF_MATH_CEIL = 11,
  ASCREF_MATH_ROUND = 12,
  ASCREF_MATH_RINT = 13,
  ASCREF_MATH_TRUNC = 14,
  ASCREF_MATH_FRAC = 15,
  ASCREF_MATH_SIGN = 16,
  ASCREF_MATH_CLAMP_MIN = 17, /**< x and the bound. */
  ASCREF_MATH_CLAMP_MAX = 18, /**< x and the bound. */
  ASCREF_MATH_CLAMP = 19,     /**< x, the lower bound and the upper. */
  ASCREF_MATH_XOR = 20        /**< Two sources. */
};

/** Shifted left by i, it says that source i is `scalars[i]` for every element. */
enum { ASCREF_MATH_SCALAR = 4 };

typedef struct ascref_math {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_HIGH_* and ASCREF_MATH_SCALAR bits. */
  ascref_math_function function;
  ascref_type type;
  ascref_operand dst;
  ascref_operand sources[3];
  uint64_t scalars[3]; /**< Each is the low bits of its word. */
  ascref_operand tmp;
  int64_t count;
} ascref_math;

/** Sigmoid and the other functions that work element by element. */
ASCREF_API ascref_status ascref_math_run(ascref_core* core, const ascref_call* call,
                                         const ascref_math* math);
ASCREF_API int ascref_math_tmp_sizes(ascref_chip chip, const ascref_math* math,
                                     ascref_tmp_sizes* sizes);

/** Each kind uses `dst`, `src` and `tmp`, and the operands that it lists. */
typedef int32_t ascref_softmax_kind;
enum ASCREF_TYPED(ascref_softmax_kind) {
  ASCREF_SOFTMAX_PLAIN = 0,        /**< SoftMax. */
  ASCREF_SOFTMAX_WITH_TOTALS = 1,  /**< SoftMax: `sum` and `max`. */
  ASCREF_SOFTMAX_LOG = 2,          /**< LogSoftMax: `sum` and `max`. */
  ASCREF_SOFTMAX_SIMPLE = 3,       /**< SimpleSoftMax: `in_sum` and `in_max`. */
  ASCREF_SOFTMAX_FLASH = 4,        /**< SoftmaxFlashV2: `sum` and `max`. */
  ASCREF_SOFTMAX_FLASH_UPDATE = 5, /**< With isUpdate: also `in_sum`, `in_max` and `exp_max`. */
  ASCREF_SOFTMAX_FLASH_OWN_MAX = 6 /**< The same, and `own_max`. */
};

enum {
  ASCREF_SOFTMAX_BASIC_BLOCK = 4, /**< isBasicBlock. */
  ASCREF_SOFTMAX_COMPACT = 8,     /**< SOFTMAX_OUTPUT_WITHOUT_BRC: a total is one element. */
  ASCREF_SOFTMAX_NZ = 16          /**< isDataFormatNZ, which ascref does not implement. */
};

/** The totals of a row are its sum and its maximum. Each fills a 32-byte block. */
typedef struct ascref_softmax {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_HIGH_* bits and the three above. */
  ascref_softmax_kind kind;
  ascref_type type;       /**< Of `dst`, `src` and `exp_max`. */
  ascref_type total_type; /**< Of the other operands. ASCREF_SOFTMAX_PLAIN does not read it. */
  uint32_t reserved;
  ascref_operand dst;
  ascref_operand src;
  ascref_operand sum;
  ascref_operand max;
  ascref_operand in_sum;
  ascref_operand in_max;
  ascref_operand exp_max;
  ascref_operand own_max; /**< outReduceMax: the maximum of `src` alone. */
  ascref_operand tmp;
  int64_t rows;          /**< srcM. */
  int64_t columns;       /**< srcK. */
  int64_t real_rows;     /**< oriSrcM. */
  int64_t real_columns;  /**< oriSrcK. */
  int64_t tiled_rows;    /**< The tiling's srcM. A tiling for another shape is made anew. */
  int64_t tiled_columns; /**< Its srcK. */
  int64_t split_rows;    /**< Its splitM: how many rows pass through `tmp` at a time. */
} ascref_softmax;

ASCREF_API ascref_status ascref_softmax_run(ascref_core* core, const ascref_call* call,
                                            const ascref_softmax* softmax);
ASCREF_API int ascref_softmax_tmp_sizes(ascref_chip chip, const ascref_softmax* softmax,
                                        ascref_tmp_sizes* sizes);

/** The splitM that the host's tiling function chooses for a `tmp` of `tmp_bytes`, or -1. */
ASCREF_API int64_t ascref_softmax_split_rows(const ascref_softmax* softmax, uint32_t tmp_bytes);

enum { ASCREF_BROADCAST_MAX_RANK = 9, ASCREF_BROADCAST_ANY_AXES = -1 };

typedef struct ascref_broadcast {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_HIGH_* bits. */
  ascref_operand dst;
  ascref_operand src;
  ascref_operand tmp;
  int64_t element_size;
  int64_t rank;
  int64_t axis; /**< 0, 1, or for the form with a BroadcastTiling ASCREF_BROADCAST_ANY_AXES. */
  int64_t dst_shape[ASCREF_BROADCAST_MAX_RANK];
  int64_t src_shape[ASCREF_BROADCAST_MAX_RANK];
} ascref_broadcast;

/** Broadcast: repeats `src` along each axis on which it has length 1. */
ASCREF_API ascref_status ascref_broadcast_run(ascref_core* core, const ascref_call* call,
                                              const ascref_broadcast* broadcast);
/** It finds the axis from the shapes. */
ASCREF_API int ascref_broadcast_tmp_sizes(ascref_chip chip, const ascref_broadcast* broadcast,
                                          ascref_tmp_sizes* sizes);

enum { ASCREF_FILL_AS_INIT_OUTPUT = 4 }; /**< InitOutput, which ends with no barrier. */

/** Fill or InitGlobalMemory: `count` elements of global memory, by way of the free UB. */
ASCREF_API ascref_status ascref_global_fill(ascref_core* core, const ascref_call* call,
                                            uint32_t flags, int64_t element_size,
                                            ascref_operand dst, uint64_t bits, int64_t count);

typedef int32_t ascref_reduction_kind;
enum ASCREF_TYPED(ascref_reduction_kind) {
  ASCREF_REDUCE_SUM = 0, /**< ReduceSum with a pattern, and so on. */
  ASCREF_REDUCE_MEAN = 1,
  ASCREF_REDUCE_PRODUCT = 2,
  ASCREF_REDUCE_MAX = 3,
  ASCREF_REDUCE_MIN = 4,
  ASCREF_REDUCE_ANY = 5,
  ASCREF_REDUCE_ALL = 6,
  ASCREF_REDUCE_ROW_SUM = 7,  /**< Sum. */
  ASCREF_REDUCE_ROW_MEAN = 8, /**< Mean. */
  ASCREF_REDUCE_WIDE_MEAN = 9 /**< Mean of half, worked in float. */
};

enum {
  ASCREF_REDUCE_FIRST_AXIS = 4, /**< The pattern RA, with a result for each column. */
  ASCREF_REDUCE_INNER_PAD = 8   /**< srcInnerPad. */
};

typedef struct ascref_reduction {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_HIGH_* bits, and for a call with a pattern the two above. */
  ascref_reduction_kind kind;
  ascref_type type;
  ascref_operand dst;
  ascref_operand src;
  ascref_operand tmp;
  int64_t rows;
  int64_t columns; /**< Without padding. */
  int64_t inner;   /**< For Sum and Mean: the columns with their padding. */
} ascref_reduction;

/** Reduces each row, or each column, of a matrix to one element. */
ASCREF_API ascref_status ascref_reduction_run(ascref_core* core, const ascref_call* call,
                                              const ascref_reduction* reduction);
ASCREF_API int ascref_reduction_tmp_sizes(ascref_chip chip, const ascref_reduction* reduction,
                                          ascref_tmp_sizes* sizes);

enum {
  ASCREF_CUMSUM_FIRST_AXIS = 4, /**< isLastAxis is false. */
  ASCREF_CUMSUM_LAST_ROW = 8,   /**< outputLastRow. */
  ASCREF_CUMSUM_SKLANSKY = 16
};

typedef struct ascref_cumsum {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_HIGH_* and ASCREF_CUMSUM_* bits. */
  ascref_type type;
  uint32_t reserved;
  ascref_operand dst;
  ascref_operand last_row;
  ascref_operand src;
  ascref_operand tmp;
  int64_t rows;    /**< outter. */
  int64_t columns; /**< inner. */
} ascref_cumsum;

/** CumSum. */
ASCREF_API ascref_status ascref_cumsum_run(ascref_core* core, const ascref_call* call,
                                           const ascref_cumsum* cumsum);
ASCREF_API int ascref_cumsum_tmp_sizes(ascref_chip chip, const ascref_cumsum* cumsum,
                                       ascref_tmp_sizes* sizes);

enum {
  ASCREF_QUANTIZE_SCALES = 4, /**< `scales` has a scale for each channel. */
  ASCREF_QUANTIZE_OFFSETS = 8 /**< `offsets` has an offset for each; it needs the other flag. */
};

typedef struct ascref_quantization {
  uint32_t struct_size;
  uint32_t flags;   /**< ASCREF_HIGH_* and ASCREF_QUANTIZE_* bits. */
  ascref_type type; /**< Of `src`, `scales` and `offsets`. */
  ascref_type dst_type;
  ascref_operand dst;
  ascref_operand src;
  ascref_operand scales;
  ascref_operand offsets;
  ascref_operand tmp;
  float scale;
  float offset;
  int64_t count;
  int64_t scale_count; /**< The channels. Element i is in channel i modulo this. */
  int64_t offset_count;
} ascref_quantization;

/** AscendQuant, for the whole tensor or for each channel: `src * scale + offset` in 8 bits. */
ASCREF_API ascref_status ascref_quantization_run(ascref_core* core, const ascref_call* call,
                                                 const ascref_quantization* quantization);
ASCREF_API int ascref_quantization_tmp_sizes(ascref_chip chip,
                                             const ascref_quantization* quantization,
                                             ascref_tmp_sizes* sizes);

/** Which elements of a matrix share a scale and an offset. */
typedef int32_t ascref_quantize_policy;
enum ASCREF_TYPED(ascref_quantize_policy) {
  ASCREF_QUANTIZE_PER_TENSOR = 0,  /**< All. Both are then numbers. */
  ASCREF_QUANTIZE_PER_CHANNEL = 1, /**< Those of a column. */
  ASCREF_QUANTIZE_PER_TOKEN = 2,   /**< Those of a row. */
  ASCREF_QUANTIZE_PER_GROUP = 3    /**< `group_size` neighbours along `group_axis`. */
};

enum {
  ASCREF_QUANTIZE_HAS_OFFSET = 16,     /**< hasOffset. Without it nothing is added. */
  ASCREF_QUANTIZE_AS_ASCEND_QUANT = 32 /**< AscendQuant, which works in `scale_type` but for fp8. */
};

typedef struct ascref_matrix_quantization {
  uint32_t struct_size;
  uint32_t flags;   /**< The two above, and ASCREF_QUANTIZE_OFFSETS if the offset is a tensor. */
  ascref_type type; /**< Of `src`. */
  ascref_type scale_type; /**< Of the scale and the offset. */
  ascref_type dst_type;
  ascref_quantize_policy policy;
  int32_t rounding;   /**< An ascref_rounding. */
  int32_t group_axis; /**< kDim: 0 for groups down a column, and 1 for groups along a row. */
  ascref_operand dst;
  ascref_operand src;
  ascref_operand scales;
  ascref_operand offsets;
  uint64_t scale;  /**< The bits of the scale, if it is a number. */
  uint64_t offset; /**< The same for the offset. */
  int64_t count;   /**< All elements, which are whole rows. */
  int64_t columns; /**< n. */
  int64_t group_size;
} ascref_matrix_quantization;

/** Quantize (950), and AscendQuant with an AscendQuantParam. They need no tmp, though their host
 *  functions advise what ascref_quantization_tmp_sizes() does. */
ASCREF_API ascref_status ascref_matrix_quantization_run(
    ascref_core* core, const ascref_call* call, const ascref_matrix_quantization* quantization);

enum {
  ASCREF_TOPK_UNSORTED = 32,    /**< The config's `sorted` is false. */
  ASCREF_TOPK_REUSE_SOURCE = 64 /**< isReuseSrc. */
};

/** TopK with RADIX_SELECT (950), for any type of number. It takes those two flags and the
 *  ASCREF_TOPK_* ones but for ASCREF_TOPK_FINISH, and does not read the tiling. */
ASCREF_API ascref_status ascref_values_select(ascref_core* core, const ascref_call* call,
                                              const ascref_topk* topk);
ASCREF_API int ascref_select_tmp_sizes(ascref_chip chip, const ascref_topk* topk,
                                       ascref_tmp_sizes* sizes);

ASCREF_END_DECLS

#endif
