/* The sort instructions. The conventions of base.h apply; docs/instructions.md has the details. */
#ifndef ASCREF_SORT_H
#define ASCREF_SORT_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** A pair record, as the sorts write it and the merges read it. These structs never grow. */
typedef struct ascref_pair_f32 {
  float score;
  uint32_t index;
} ascref_pair_f32;

typedef struct ascref_pair_f16 {
  uint16_t score;    /**< The bits of a half; see half.h. */
  uint16_t reserved; /**< No part of the score. */
  uint32_t index;
} ascref_pair_f16;

/** asc_bitsort, or Sort32: each of `repeat` groups of 32 scores and 32 uint32 indices becomes 32
 *  pair records, best first. `type` is ASCREF_F32 or ASCREF_F16. */
ASCREF_API ascref_status ascref_pairs_bitsort(ascref_core* core, const ascref_call* call,
                                              ascref_type type, ascref_operand dst,
                                              ascref_operand scores, ascref_operand indices,
                                              int64_t repeat);

/** A merge of sorted queues. The operand and length of a disabled queue are never read. */
typedef struct ascref_merge {
  uint32_t struct_size;
  ascref_type type;
  ascref_operand dst;
  ascref_operand queues[4];
  int64_t lengths[4]; /**< In records. */
  int64_t valid_bit;  /**< 3, 7 or 15. */
  int64_t repeat;
  uint64_t suspend; /**< Non-zero to stop when a queue runs out. */
} ascref_merge;

/** The queues that `valid_bit` enables, or 0 if it is not valid. */
static inline int ascref_merge_queue_count(int64_t valid_bit) {
  return valid_bit == 3 ? 2 : valid_bit == 7 ? 3 : valid_bit == 15 ? 4 : 0;
}

/** asc_mrgsort4, or the three-argument MrgSort. */
ASCREF_API ascref_status ascref_pairs_mrgsort4(ascref_core* core, const ascref_call* call,
                                               const ascref_merge* merge);

/** asc_get_vms4_sr, or GetMrgSortResult: the records that the latest merge took from each queue.
 *  Only the Ascend C++ dialect waits for that merge. */
ASCREF_API ascref_status ascref_merge_read_counts(ascref_core* core, const ascref_call* call,
                                                  uint16_t counts[4]);

/** ProposalConcat (310p): writes 16 elements a repeat to field 0 to 5 of Region Proposals. */
ASCREF_API ascref_status ascref_proposals_concat(ascref_core* core, const ascref_call* call,
                                                 ascref_type type, ascref_operand dst,
                                                 ascref_operand src, int64_t repeat, int64_t field);

/** ProposalExtract (310p): the reverse. */
ASCREF_API ascref_status ascref_proposals_extract(ascref_core* core, const ascref_call* call,
                                                  ascref_type type, ascref_operand dst,
                                                  ascref_operand src, int64_t repeat,
                                                  int64_t field);

/** RpSort16 (310p): sorts each of `repeat` groups of 16 Region Proposals. */
ASCREF_API ascref_status ascref_proposals_sort16(ascref_core* core, const ascref_call* call,
                                                 ascref_type type, ascref_operand dst,
                                                 ascref_operand src, int64_t repeat);

/** MrgSort4 (310p). */
ASCREF_API ascref_status ascref_proposals_mrgsort4(ascref_core* core, const ascref_call* call,
                                                   const ascref_merge* merge);

ASCREF_END_DECLS

#endif
