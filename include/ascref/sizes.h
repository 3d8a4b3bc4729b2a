/* The sizes that host code computes before a launch. All are bytes; an unknown chip gives 0. */
#ifndef ASCREF_SIZES_H
#define ASCREF_SIZES_H

#include "composed.h"
#include "core.h"

ASCREF_BEGIN_DECLS

/** The chip that a name such as "Ascend910B3" stands for, in either letter case, or -1. */
ASCREF_API ascref_chip ascref_chip_from_soc(const char* soc_version);

/** One record whose score has `score_size` bytes. */
ASCREF_API uint64_t ascref_record_size(ascref_chip chip, uint32_t score_size);

/** GetConcatTmpSize. */
ASCREF_API uint64_t ascref_concat_tmp_size(ascref_chip chip, uint32_t count, uint32_t score_size);

/** The scratch of ascref_values_sort() with these ASCREF_SORT_* flags, or -1 if the types and flags
 *  do not go together. */
ASCREF_API int64_t ascref_sort_tmp_size(uint32_t flags, ascref_type type, ascref_type index_type,
                                        int64_t count);

/** The scratch of ascref_values_topk() with these ASCREF_TOPK_* flags. */
ASCREF_API uint64_t ascref_topk_tmp_size(ascref_chip chip, uint32_t flags, uint32_t score_size,
                                         uint32_t rows, uint32_t inner);

/** What GetTopKMaxMinTmpSize advises, which on a2 can be more. */
ASCREF_API uint64_t ascref_topk_advised_size(ascref_chip chip, uint32_t flags, uint32_t score_size,
                                             uint32_t rows, uint32_t inner);

/** TopKTilingFunc. Its first word is tmpLocalSize. A `score_size` of 0 gives all zeros. */
ASCREF_API ascref_topk_tiling ascref_topk_make_tiling(ascref_chip chip, uint32_t flags,
                                                      uint32_t score_size, uint32_t rows,
                                                      uint32_t inner, uint32_t k);

ASCREF_END_DECLS

#endif
