/* Copies. The conventions of base.h apply; docs/c-kernels.md has the units for each chip. */
#ifndef ASCREF_COPY_H
#define ASCREF_COPY_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** The three run on pipes MTE2, MTE3 and V. A UB operand is 32-byte aligned. */
typedef int32_t ascref_direction;
enum { ASCREF_GM_TO_UB = 0, ASCREF_UB_TO_GM = 1, ASCREF_UB_TO_UB = 2 };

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

/** asc_set_copy_pad_val. The value is the low bits of `bits`. */
ASCREF_API ascref_status ascref_copy_set_padding(ascref_core* core, const ascref_call* call,
                                                 ascref_type type, uint64_t bits);

/** DataCopy, of `count` elements of `element_size` bytes. */
ASCREF_API ascref_status ascref_copy_elements(ascref_core* core, const ascref_call* call,
                                              ascref_direction direction, int64_t element_size,
                                              ascref_operand dst, ascref_operand src,
                                              int64_t count);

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
  /* The rest is read only for a copy into UB. */
  int64_t left_padding; /**< In elements. */
  int64_t right_padding;
  uint64_t padding_bits;
  uint64_t use_padding; /**< isPad. */
} ascref_padded_copy;

/** DataCopyPad. */
ASCREF_API ascref_status ascref_copy_padded(ascref_core* core, const ascref_call* call,
                                            const ascref_padded_copy* copy);

ASCREF_END_DECLS

#endif
