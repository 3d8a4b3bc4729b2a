/* Composed sorts, in the record family of the chip: pairs, 32 a repeat, or on 310p Region
 * Proposals, 16 a repeat. The conventions of base.h apply; docs/ascendc.md has the limits. */
#ifndef ASCREF_COMPOSED_H
#define ASCREF_COMPOSED_H

#include "sort.h"

ASCREF_BEGIN_DECLS

/** Concat: prepares `src` for ascref_records_sort(). Sets `*in_tmp` to 1 if the result is in `tmp`,
 *  and to 0 if it is `src` itself. */
ASCREF_API ascref_status ascref_records_concat(ascref_core* core, const ascref_call* call,
                                               ascref_type type, ascref_operand src,
                                               ascref_operand tmp, int64_t repeat,
                                               uint32_t* in_tmp);

/** Sort: one sorted run a repeat or, with `full`, one run of all records, which `tmp` gets too. On
 *  310p a null `indices`, or one of nominal size 0, is skipped. */
ASCREF_API ascref_status ascref_records_sort(ascref_core* core, const ascref_call* call,
                                             ascref_type type, ascref_operand dst,
                                             ascref_operand concat, ascref_operand indices,
                                             ascref_operand tmp, int64_t repeat, uint32_t full);

/** The six-argument MrgSort. A suspended merge also waits for its counts and writes them to
 *  `counts`, which may otherwise be null. */
ASCREF_API ascref_status ascref_records_merge(ascref_core* core, const ascref_call* call,
                                              const ascref_merge* merge, uint32_t counts[4]);

/** Extract: splits records into scores and uint32 indices. On 310p `indices` may be left out, as
 *  for ascref_records_sort(). On a2 and kirin, half records give twice as many indices. */
ASCREF_API ascref_status ascref_records_extract(ascref_core* core, const ascref_call* call,
                                                ascref_type type, ascref_operand scores,
                                                ascref_operand indices, ascref_operand sorted,
                                                int64_t repeat);

enum {
  ASCREF_SORT_MERGE = 1,        /**< MERGE_SORT; without it, RADIX_SORT. */
  ASCREF_SORT_DESCEND = 2,      /**< isDescend. */
  ASCREF_SORT_REUSE_SOURCE = 4, /**< isReuseSource. */
  ASCREF_SORT_DST_INDEX = 8,    /**< `dst_indices` is written. */
  ASCREF_SORT_SRC_INDEX = 16,   /**< `src_indices` is read; needs ASCREF_SORT_DST_INDEX. */
  ASCREF_SORT_FREE_UB = 32      /**< Scratch is the UB after the pool's buffers, not `tmp`. */
};

typedef struct ascref_value_sort {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_SORT_* bits. */
  ascref_type type;
  ascref_type index_type; /**< Read with ASCREF_SORT_DST_INDEX. */
  ascref_operand dst;
  ascref_operand dst_indices;
  ascref_operand src;
  ascref_operand src_indices;
  ascref_operand tmp;
  int64_t count;
} ascref_value_sort;

/** Sort with a SortConfig (950): a stable sort of packed values, in either direction. */
ASCREF_API ascref_status ascref_values_sort(ascref_core* core, const ascref_call* call,
                                            const ascref_value_sort* sort);

enum {
  ASCREF_TOPK_SMALLEST = 1,  /**< isLargest is false. */
  ASCREF_TOPK_NSMALL = 2,    /**< TOPK_NSMALL; without it, TOPK_NORMAL. */
  ASCREF_TOPK_SRC_INDEX = 4, /**< isInitIndex. */
  ASCREF_TOPK_FINISH = 8,    /**< isHasfinish. */
  ASCREF_TOPK_FREE_UB = 16   /**< Scratch is the UB after the pool's buffers, not `tmp`. */
};

/** The bytes of the vendor's TopkTiling. ascref_topk_make_tiling() makes one. */
typedef struct ascref_topk_tiling {
  uint32_t words[28];
} ascref_topk_tiling;

typedef struct ascref_topk {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_TOPK_* bits. */
  ascref_operand dst;
  ascref_operand dst_indices;
  ascref_operand src;
  ascref_operand src_indices;
  ascref_operand finish;
  ascref_operand tmp;
  int64_t k;
  int64_t rows;  /**< outter. */
  int64_t inner; /**< Elements in a row, with its padding. */
  int64_t n;     /**< Real elements in a row. */
  ascref_type type;
  uint32_t reserved;
  const ascref_topk_tiling* tiling; /**< Judged against the fields above, unless it is null. */
} ascref_topk;

/** TopK: the best `k` of each row. */
ASCREF_API ascref_status ascref_values_topk(ascref_core* core, const ascref_call* call,
                                            const ascref_topk* topk);

/** A golden result: the first `k` of a full sort of `count` scores (below 2^32), on any chip.
 *  It is no part of the kernel, so it neither needs a wait nor stands in for one. Operands need no
 *  alignment and no padding. With null `indices`, positions are used. */
ASCREF_API ascref_status ascref_golden_sort(ascref_core* core, const ascref_call* call,
                                            ascref_type type, ascref_operand dst,
                                            ascref_operand dst_indices, ascref_operand scores,
                                            ascref_operand indices, int64_t count, int64_t k);

enum {
  /** The order is reversed, but equal scores still keep the order that they came in. */
  ASCREF_GOLDEN_SMALLEST = 1
};

typedef struct ascref_golden {
  uint32_t struct_size;
  uint32_t flags; /**< ASCREF_GOLDEN_* bits. */
  ascref_operand dst;
  ascref_operand dst_indices;
  ascref_operand scores;
  ascref_operand indices;
  int64_t rows;
  int64_t count; /**< Scores in a row. */
  int64_t k;
  ascref_type type; /**< Float, half, bfloat16 or any integer of 8 to 64 bits. */
  uint32_t reserved;
} ascref_golden;

/** The same for each of many packed rows. Default indices count along a row. */
ASCREF_API ascref_status ascref_golden_topk(ascref_core* core, const ascref_call* call,
                                            const ascref_golden* golden);

ASCREF_END_DECLS

#endif
