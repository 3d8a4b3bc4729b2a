/* Vector helpers, on pipe V. A scalar is the low bits of its argument. See base.h too. */
#ifndef ASCREF_VECTOR_H
#define ASCREF_VECTOR_H

#include "base.h"
#include "half.h"

ASCREF_BEGIN_DECLS

/** asc_duplicate or Duplicate: fills `count` elements of 2 or 4 bytes. */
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

/** Muls, for int16, int32, half and float. */
ASCREF_API ascref_status ascref_vector_multiply(ascref_core* core, const ascref_call* call,
                                                ascref_type type, ascref_operand dst,
                                                ascref_operand src, uint64_t scalar, int64_t count);

/** Adds, for the same types. */
ASCREF_API ascref_status ascref_vector_add(ascref_core* core, const ascref_call* call,
                                           ascref_type type, ascref_operand dst, ascref_operand src,
                                           uint64_t scalar, int64_t count);

/** Arange, ArithProgression or CreateVecIndex: element i is first + i * step. */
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
