/* The vector unit, on pipe V. A scalar is the low bits of its argument. docs/vector.md explains
 * repeats, masks and strides. See base.h too. */
#ifndef ASCREF_VECTOR_H
#define ASCREF_VECTOR_H

#include "base.h"
#include "half.h"

ASCREF_BEGIN_DECLS

/** An operation: ASCREF_VECTOR_ADD and the other rows of the table in vector_ops/. */
typedef int32_t ascref_vector_opcode;
enum ASCREF_TYPED(ascref_vector_opcode) {
#define ASCREF_VECTOR_OP(opcode, number, ...) ASCREF_VECTOR_##opcode = number,
#include "vector_ops/all.def"
#undef ASCREF_VECTOR_OP
  ASCREF_VECTOR_OPCODE_LIMIT = 256 /**< Every opcode is below this. */
};

/** How a call says which lanes it works on. */
typedef int32_t ascref_lane_form;
enum ASCREF_TYPED(ascref_lane_form) {
  /** The first `count` elements of each operand. The repeat and the strides are not used. */
  ASCREF_LANES_COUNT = 0,
  /** The first `count` lanes of each repeat: the vendor's continuous mask. */
  ASCREF_LANES_FIRST = 1,
  /** The lanes of each repeat whose bits are set in `mask`. */
  ASCREF_LANES_BITS = 2,
  /** The lanes that the mask register selects, as in the C API or with isSetMask false. */
  ASCREF_LANES_REGISTER = 3,
  /** A count with isSetMask false. The 950 uses `count` all the same, and others the register. */
  ASCREF_LANES_COUNT_OR_REGISTER = 4
};

enum {
  ASCREF_VECTOR_SCALAR_FIRST = 1,    /**< The scalar is the left operand. */
  ASCREF_VECTOR_SCALAR_IN_SRC1 = 2,  /**< The scalar is the element at `src1`. */
  ASCREF_VECTOR_KEEP_SUBNORMALS = 4, /**< A precision config that does not flush them. */
  ASCREF_VECTOR_HIGH_HALF = 8,       /**< A dequantization writes the upper half of each block. */
  ASCREF_VECTOR_DEQ_TABLE = 16,      /**< It takes its scales from a table, one for each lane. */
  /** A selection takes its bits, their address or its scalar from the compare mask. */
  ASCREF_VECTOR_FROM_COMPARE_MASK = 32,
  ASCREF_VECTOR_SRC_HIGH_HALF = 64 /**< A transpose of bytes reads the upper half of each block. */
};

/* The values of `mode` that are not roundings. Each has the vendor's number. */

typedef int32_t ascref_comparison;
enum ASCREF_TYPED(ascref_comparison) {
  ASCREF_COMPARE_LT = 0,
  ASCREF_COMPARE_GT = 1,
  ASCREF_COMPARE_EQ = 2,
  ASCREF_COMPARE_LE = 3,
  ASCREF_COMPARE_GE = 4,
  ASCREF_COMPARE_NE = 5
};

typedef int32_t ascref_selection;
enum ASCREF_TYPED(ascref_selection) {
  ASCREF_SELECT_SAME_BITS = 0, /**< Between two tensors, by the same bits in every repeat. */
  ASCREF_SELECT_SCALAR = 1,    /**< Between a tensor and a scalar, by a bit for each element. */
  ASCREF_SELECT_TENSORS = 2    /**< Between two tensors, by a bit for each element. */
};

/** What a repeat's extreme gives. An index has the size of a value, or alone 4 bytes. */
typedef int32_t ascref_reduce_order;
enum ASCREF_TYPED(ascref_reduce_order) {
  ASCREF_ORDER_VALUE_INDEX = 0,
  ASCREF_ORDER_INDEX_VALUE = 1,
  ASCREF_ORDER_ONLY_VALUE = 2,
  ASCREF_ORDER_ONLY_INDEX = 3
};

typedef int32_t ascref_transposition;
enum ASCREF_TYPED(ascref_transposition) {
  ASCREF_TRANSPOSE_NONE = 0,    /**< The call does nothing. */
  ASCREF_TRANSPOSE_SQUARE = 10, /**< 16 rows of 16 elements. */
  ASCREF_TRANSPOSE_TO_NHWC = 11,
  ASCREF_TRANSPOSE_TO_NCHW = 12
};

/** An operand, and how repeats step through it. This struct never grows. */
typedef struct ascref_vector_operand {
  ascref_operand at;
  int64_t block_stride; /**< From start to start, in 32-byte blocks. */
  int64_t repeat_stride;
} ascref_vector_operand;

/** One vector instruction. Leave zero whatever its operation does not use. */
typedef struct ascref_vector_op {
  uint32_t struct_size;
  ascref_vector_opcode opcode;
  ascref_type type;     /**< Of the sources, or of `dst` if there are none. */
  ascref_type dst_type; /**< ASCREF_TYPE_NONE for the same. */
  int32_t mode;         /**< The ascref_rounding of a cast, or what the operation's row says. */
  uint32_t flags;       /**< ASCREF_VECTOR_* bits. */
  ascref_lane_form form;
  int64_t count;
  uint64_t mask[2]; /**< Lanes 0 to 63, then 64 to 127. */
  int64_t repeat;
  uint64_t scalar[2]; /**< The scalar. A progression has its first value and its step here. */
  ascref_vector_operand dst;
  ascref_vector_operand src0;
  ascref_vector_operand src1;
  ascref_vector_operand extra; /**< A fourth operand, such as the upper halves of Mull. */
  uint64_t* result;            /**< Where an operation that gives a number puts it. */
  ascref_operand tmp;          /**< Scratch, whose contents are undefined afterwards. */
} ascref_vector_op;

/** Runs any operation of the table. On the 950, only Ascend C++ has them: give that dialect. */
ASCREF_API ascref_status ascref_vector_run(ascref_core* core, const ascref_call* call,
                                           const ascref_vector_op* op);

enum {
  ASCREF_VECTOR_USES_DST = 1,
  ASCREF_VECTOR_USES_SRC0 = 2,
  ASCREF_VECTOR_USES_SRC1 = 4,
  ASCREF_VECTOR_USES_EXTRA = 8,
  ASCREF_VECTOR_USES_SCALAR = 16,
  ASCREF_VECTOR_USES_TMP = 32
};

/** A row of the table. */
typedef struct ascref_vector_info {
  uint32_t struct_size;
  uint32_t uses;      /**< ASCREF_VECTOR_USES_* bits. */
  const char* opcode; /**< What follows ASCREF_VECTOR_ in its constant. */
  const char* name;   /**< The call in Ascend C++, or null. */
  const char* c_name; /**< A call in the C API, or null. */
  const char* shape;  /**< Such as "binary". */
} ascref_vector_info;

/** The row of an opcode, or null if there is none. It is static. */
ASCREF_API const ascref_vector_info* ascref_vector_describe(ascref_vector_opcode opcode);

/** The values of `mode` that an operation takes with these types, as a bit for each; 0 if it does
 * not take the types. One with no mode gives 1. `chip` is an ascref_chip. */
ASCREF_API uint32_t ascref_vector_modes(ascref_vector_opcode opcode, int32_t chip,
                                        ascref_dialect dialect, ascref_type type,
                                        ascref_type dst_type, ascref_lane_form form);

/** SetVectorMask, ResetMask or asc_set_vector_mask. In counter mode, `low` is the count. */
ASCREF_API ascref_status ascref_vector_set_mask(ascref_core* core, const ascref_call* call,
                                                uint64_t high, uint64_t low);

/** SetVectorMask with a length: sets the bits of the first `lanes` lanes. */
ASCREF_API ascref_status ascref_vector_set_first_lanes(ascref_core* core, const ascref_call* call,
                                                       int64_t lanes);

/** asc_set_va_reg: puts the addresses of 8 blocks in one of the address registers, 0 to 7. */
ASCREF_API ascref_status ascref_vector_set_addresses(ascref_core* core, const ascref_call* call,
                                                     int64_t number, const ascref_operand* blocks);

/** Bits of the control register, CTRL, by number. Bits 6 to 10 are the atomic mode of copies. */
enum ASCREF_TYPED(int64_t) {
  ASCREF_CONTROL_KEEP_INFINITY = 48,     /**< Clear: half and bfloat16 results saturate. */
  ASCREF_CONTROL_KEEP_FP8_NAN = 50,      /**< Set: a saturating cast to fp8 keeps a NaN. */
  ASCREF_CONTROL_SATURATE_INTEGERS = 53, /**< Clear: integer arithmetic wraps. */
  ASCREF_CONTROL_COUNTER_MASK = 56,      /**< Set: the mask is a count of elements. */
  ASCREF_CONTROL_WRAP_CASTS = 59,        /**< Clear: a cast to an integer saturates. */
  ASCREF_CONTROL_GLOBAL_SATURATION = 60  /**< Clear: each cast chooses for itself. */
};

/** Writes `value` to bits `first` to `last` of CTRL: SetMaskCount, SetMaskNorm, SetSaturationFlag,
 *  SetCtrlSpr or asc_set_ctrl. */
ASCREF_API ascref_status ascref_control_set(ascref_core* core, const ascref_call* call,
                                            int64_t first, int64_t last, uint64_t value);

/** Reads bits `first` to `last` of CTRL. */
ASCREF_API ascref_status ascref_control_get(ascref_core* core, const ascref_call* call,
                                            int64_t first, int64_t last, uint64_t* value);

/** SetDeqScale: the bits of a half, or a value from ascref_deq_scale(). */
ASCREF_API ascref_status ascref_vector_set_deq_scale(ascref_core* core, const ascref_call* call,
                                                     uint64_t scale);

enum { ASCREF_DEQ_TABLE_SIZE = 16 };

/** SetDeqScale with a tensor: pipe S stores 16 values from ascref_deq_scale() in `table`. */
ASCREF_API ascref_status ascref_vector_set_deq_table(ascref_core* core, const ascref_call* call,
                                                     ascref_operand table, const uint64_t* scales);

/** Packs a scale, an offset of 9 bits, and whether the result is signed. */
static inline uint64_t ascref_deq_scale(float scale, int64_t offset, int is_signed) {
  return ASCREF_DETAIL_BIT_CAST(uint32_t, float, scale) | ((uint64_t)offset & 0x1FF) << 37 |
         (uint64_t)(is_signed != 0) << 46;
}

/* The functions below are short forms of ascref_vector_run(). */

/** asc_duplicate or Duplicate: fills `count` elements. */
ASCREF_API ascref_status ascref_vector_fill(ascref_core* core, const ascref_call* call,
                                            int64_t element_size, ascref_operand dst, uint64_t bits,
                                            int64_t count);

/** Which lanes of each 256-byte repeat a call touches, and where they are. */
typedef struct ascref_lanes {
  uint32_t struct_size;
  uint32_t bitwise; /**< 0: `mask[0]` counts lanes. 1: each bit of `mask` selects a lane. */
  uint64_t mask[2];
  int64_t repeat;
  int64_t block_stride; /**< From start to start, in 32-byte blocks. */
  int64_t repeat_stride;
} ascref_lanes;

/** Duplicate with a mask. */
ASCREF_API ascref_status ascref_vector_fill_lanes(ascref_core* core, const ascref_call* call,
                                                  int64_t element_size, ascref_operand dst,
                                                  uint64_t bits, const ascref_lanes* lanes);

/** Muls. */
ASCREF_API ascref_status ascref_vector_multiply(ascref_core* core, const ascref_call* call,
                                                ascref_type type, ascref_operand dst,
                                                ascref_operand src, uint64_t scalar, int64_t count);

/** Adds. */
ASCREF_API ascref_status ascref_vector_add(ascref_core* core, const ascref_call* call,
                                           ascref_type type, ascref_operand dst, ascref_operand src,
                                           uint64_t scalar, int64_t count);

/** Arange or ArithProgression, or CreateVecIndex if `call` has that name. */
ASCREF_API ascref_status ascref_vector_arange(ascref_core* core, const ascref_call* call,
                                              ascref_type type, ascref_operand dst, uint64_t first,
                                              uint64_t step, int64_t count);

/** Cast. */
ASCREF_API ascref_status ascref_vector_cast(ascref_core* core, const ascref_call* call,
                                            ascref_type dst_type, ascref_operand dst,
                                            ascref_type src_type, ascref_operand src,
                                            ascref_rounding rounding, int64_t count);

/** Gather: element i is the one `base + offsets[i]` bytes into `src`; offsets are uint32. */
ASCREF_API ascref_status ascref_vector_gather(ascref_core* core, const ascref_call* call,
                                              int64_t element_size, ascref_operand dst,
                                              ascref_operand src, ascref_operand offsets,
                                              int64_t base, int64_t count);

typedef struct ascref_gather_mask {
  uint32_t struct_size;
  uint32_t reduce; /**< reduceMode. */
  ascref_operand dst;
  ascref_operand src;
  int64_t element_size;
  int64_t pattern; /**< 1 to 7. */
  int64_t mask;
  int64_t repeat;
  int64_t block_stride;
  int64_t repeat_stride;
} ascref_gather_mask;

/** GatherMask: packs the lanes that the pattern keeps, and sets `*kept` to their number. */
ASCREF_API ascref_status ascref_vector_gather_mask(ascref_core* core, const ascref_call* call,
                                                   const ascref_gather_mask* gather,
                                                   uint64_t* kept);

ASCREF_END_DECLS

#endif
