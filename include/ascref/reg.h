/* The 950's vector registers. They are plain values in the caller's memory, and only their loads
 * and stores touch UB, on pipe V. docs/registers.md explains them. See base.h too. */
#ifndef ASCREF_REG_H
#define ASCREF_REG_H

#include "vector.h"

ASCREF_BEGIN_DECLS

enum { ASCREF_REG_BYTES = 256 };

/** A register. A mask is one too: it has a bit for each byte of a register, in its first 32 bytes,
 *  and selects the lanes whose first byte has its bit set. This struct never grows. */
typedef struct ascref_reg {
  uint8_t bytes[ASCREF_REG_BYTES];
  /** The library's notes on where the bytes came from. Clear it when you set them yourself. */
  uint64_t origin[8];
} ascref_reg;

/** What links one unaligned load or store to the next. It may start with any value. */
typedef struct ascref_reg_unaligned {
  uint64_t link;
} ascref_reg_unaligned;

/** An operation is one of these, or one of the vector unit's that registers have as well:
 *  ASCREF_VECTOR_ADD, for one. docs/registers.md lists those. With the type ASCREF_BOOL, the
 *  operations that only move bits or do logic on them work on masks. */
enum ASCREF_TYPED(ascref_vector_opcode) {
  ASCREF_REG_XOR = 256,
  ASCREF_REG_LOG2 = 257,
  ASCREF_REG_LOG10 = 258,
  ASCREF_REG_ADD_CARRY = 259, /**< `dst1` is the mask of carries. `carry` may be null. */
  ASCREF_REG_SUB_CARRY = 260, /**< The same, where a carry means that nothing was borrowed. */
  ASCREF_REG_COMPARE = 261,   /**< `mode` is an ascref_comparison, and `dst` a mask. */
  ASCREF_REG_COMPARE_SCALAR = 262,
  ASCREF_REG_SELECT = 263,
  ASCREF_REG_ARANGE = 264, /**< Up from the scalar, or with `mode` 1 down to it. */

  ASCREF_REG_BROADCAST = 270, /**< Of the first lane. */
  /** These two write `dst` and `dst1`. Of masks, they move 1 << `mode` bits at a time. */
  ASCREF_REG_INTERLEAVE = 271,
  ASCREF_REG_DEINTERLEAVE = 272,
  ASCREF_REG_PACK = 273,    /**< The low half of each lane, into half `part` of `dst`. */
  ASCREF_REG_UNPACK = 274,  /**< Half `part` of the source, into lanes twice as wide. */
  ASCREF_REG_PERMUTE = 275, /**< Lane i is the lane of `src0` that lane i of `src1` names. */
  ASCREF_REG_SQUEEZE = 276, /**< With `mode` 1, it adds the bytes that it kept to AR. */
  ASCREF_REG_UNSQUEEZE = 277,

  ASCREF_REG_REDUCE = 280,        /**< `mode` is 0 for the sum, 1 the largest, 2 the smallest. */
  ASCREF_REG_REDUCE_BLOCKS = 281, /**< The same, for each 32 bytes. */
  ASCREF_REG_ADD_PAIRS = 282,
  /** Adds to `dst` the counts of the 128 values from 128 * `part`; with `mode` 1, running ones. */
  ASCREF_REG_HISTOGRAM = 283,

  /* These make a mask for lanes of `type`. */
  ASCREF_REG_MASK_FIRST = 290,     /**< The first `scalar` lanes. */
  ASCREF_REG_MASK_PATTERN = 291,   /**< `mode` is the number of the vendor's MaskPattern. */
  ASCREF_REG_MASK_OF_UNIT = 292,   /**< From the vector unit's own mask register. */
  ASCREF_REG_MASK_FROM_BITS = 293, /**< From piece `part` of `src0`, which has a bit a lane. */

  ASCREF_REG_OPCODE_LIMIT = 320
};

enum {
  ASCREF_REG_MERGE = 1,    /**< Lanes that the mask leaves out keep their value, and are not 0. */
  ASCREF_REG_SATURATE = 2, /**< A cast saturates, if CTRL leaves the choice to it. */
  ASCREF_REG_KEEP_SUBNORMALS = 4
};

/** One operation on registers. Leave zero whatever it does not use. A dst may be a source. */
typedef struct ascref_reg_op {
  uint32_t struct_size;
  int32_t opcode;
  ascref_type type;     /**< Of the sources, or of `dst` if there are none. */
  ascref_type dst_type; /**< ASCREF_TYPE_NONE for the usual one. */
  int32_t mode;         /**< The ascref_rounding of a cast, or what the opcode says. */
  uint32_t flags;       /**< ASCREF_REG_* bits. */
  int64_t part;         /**< Of a cast: where in each wide lane the narrow element is. */
  uint64_t scalar;
  ascref_reg* dst;
  ascref_reg* dst1;
  const ascref_reg* src0;
  const ascref_reg* src1;
  const ascref_reg* carry;
  const ascref_reg* mask; /**< Null selects every lane. */
} ascref_reg_op;

ASCREF_API ascref_status ascref_reg_run(ascref_core* core, const ascref_call* call,
                                        const ascref_reg_op* op);

/** How the elements in UB are laid out in a register. */
typedef int32_t ascref_reg_layout;
enum ASCREF_TYPED(ascref_reg_layout) {
  ASCREF_LAYOUT_WHOLE = 0,
  ASCREF_LAYOUT_ONE = 1,         /**< One element: loaded to every lane, stored from the first. */
  ASCREF_LAYOUT_HALF = 2,        /**< Each element is the low half of a lane. */
  ASCREF_LAYOUT_QUARTER = 3,     /**< Each element is the low quarter of a lane. */
  ASCREF_LAYOUT_INTERLEAVED = 4, /**< The even elements are in `reg`, and the odd in `second`. */
  ASCREF_LAYOUT_STRIDED = 5,     /**< Eight blocks of 32 bytes, `count` blocks apart. */
  ASCREF_LAYOUT_INDEXED = 6,     /**< Gather or scatter, by the element numbers in `index`. */
  /** At any element. A store takes `count` elements, and holds back those after its last block
   *  boundary. After a load, the next is expected `count` elements on, or anywhere if that is -1.
   *  Without `unaligned`, either is complete by itself. */
  ASCREF_LAYOUT_UNALIGNED = 7,
  /** Before the first unaligned load, or after the last unaligned store. It has no `reg`. */
  ASCREF_LAYOUT_EDGE = 8,

  /* Loads only */
  ASCREF_LAYOUT_TWICE = 9,           /**< Each element fills two lanes. */
  ASCREF_LAYOUT_EVERY_OTHER = 10,    /**< The even elements of 512 bytes. */
  ASCREF_LAYOUT_BLOCK = 11,          /**< One block, eight times. */
  ASCREF_LAYOUT_TO_BLOCKS = 12,      /**< Each of eight elements fills a block. */
  ASCREF_LAYOUT_INDEXED_BLOCKS = 13, /**< Eight blocks, by the byte offsets in `index`. */

  /* Stores only */
  /** Unaligned, of what the latest squeeze kept, after what AR counted before it. With `count` 0,
   *  AR goes back to that. */
  ASCREF_LAYOUT_SQUEEZED = 14,
  ASCREF_LAYOUT_SQUEEZED_EDGE = 15 /**< The edge that is AR bytes on. */
};

/** A load or a store. Leave zero whatever its layout does not use. */
typedef struct ascref_reg_move {
  uint32_t struct_size;
  ascref_reg_layout layout;
  uint32_t element_size; /**< In UB: 1, 2, 4 or 8. */
  /** 1 if `reg` is a mask. Its elements are bits, and an unaligned store takes one bit for each
   *  lane of `element_size` bytes. */
  uint32_t is_mask;
  ascref_operand at;
  int64_t offset; /**< Bytes from `at`. */
  int64_t count;
  ascref_reg* reg; /**< A store only reads it. */
  /** For the whole, indexed and unaligned layouts it may hold the upper half of each element, and
   *  `reg` the lower, so that there are twice as many lanes. */
  ascref_reg* second;
  const ascref_reg* mask; /**< Null selects every lane. */
  const ascref_reg* index;
  uint64_t index_size;
  ascref_reg_unaligned* unaligned;
} ascref_reg_move;

ASCREF_API ascref_status ascref_reg_load(ascref_core* core, const ascref_call* call,
                                         const ascref_reg_move* move);
ASCREF_API ascref_status ascref_reg_store(ascref_core* core, const ascref_call* call,
                                          const ascref_reg_move* move);

/** The accesses of a vector function that nothing but a barrier orders. */
enum ASCREF_TYPED(int64_t) {
  ASCREF_VECTOR_STORES = 1,
  ASCREF_VECTOR_LOADS = 2,
  ASCREF_SCALAR_STORES = 4,
  ASCREF_SCALAR_LOADS = 8
};

/** LocalMemBar or asc_mem_bar: later accesses of the kinds `to` wait for earlier ones of `from`. */
ASCREF_API ascref_status ascref_reg_barrier(ascref_core* core, const ascref_call* call,
                                            int64_t from, int64_t to);

/** These bracket a vector function, as asc_vf_call does. They may nest. The end always happens. */
ASCREF_API ascref_status ascref_reg_function_begin(ascref_core* core, const ascref_call* call);
ASCREF_API ascref_status ascref_reg_function_end(ascref_core* core, const ascref_call* call);

ASCREF_END_DECLS

#endif
