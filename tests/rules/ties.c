/* tie-order, where an output ends within a run of equal scores. */
#include <c_api/asc_simd.h>

#include "boundary.h"

enum { WITH_INDEX = ASCREF_TOPK_SRC_INDEX, MINUS_ONE = 0xBC00 };

/* UB holds zeros, so all scores tie, and each index is 0 until it is stored. */
/* clang-format off */
#define SUSPENDED(type, first, queues_on) \
  {OP_MRGSORT4, type, .merge = {.dst = 1024, .queues = {0, 256, 512}, .lengths = {first, 4, 4}, \
                                .valid_bit = queues_on, .repeat = 1, .suspend = 1}}
#define ROW(at, length) {.type = F32, .address = at, .rows = 1, .columns = length}
#define MRGSORT2(columns_kept, stops) \
  {OP_TILE_MRGSORT2, .tile_mrgsort2 = {.dst = ROW(512, columns_kept), .tmp = ROW(1024, 16), \
     .sources = {ROW(0, 8), ROW(256, 8)}, .source_count = 2, .exhausted = stops}}
#define TOPK(more, count, kept) \
  {OP_TOPK, F32, .topk = {.dst = 2048, .dst_indices = 2560, .src = 0, .src_indices = 512, \
     .finish = 1024, .tmp = 4096, .k = kept, .flags = WITH_INDEX | (more), .rows = count, \
     .inner = 32, .n = 32}}
#define RISING(at, length) \
  {OP_PUT, U32, .put = {.dst = at, .count = length, .flavour = MULTIPLES, .seed = 1}}

BOUNDARY(TIE_ORDER, a_suspended_merge_leaves_no_smaller_index, A5, 0, 1,
         WARN(TIE_ORDER), STORE(28, x), SUSPENDED(F32, 4, 3))
BOUNDARY(TIE_ORDER, the_smaller_index_may_lie_deep_in_a_later_queue, A5, 3, 7,
         WARN(TIE_ORDER), STORE(4, 1), STORE(260, 1), STORE(268, 1), STORE(276, 1), STORE(284, 1),
         STORE(516, 1), SUSPENDED(F32, 1, x))
BOUNDARY(TIE_ORDER, a_lower_score_that_is_left_is_no_tie, A2, MINUS_ONE, 0x8000,
         WARN(TIE_ORDER), STORE(4, 1), STORE(256, x), STORE(264, x), STORE(272, x), STORE(280, x),
         SUSPENDED(F16, 1, 3))
BOUNDARY(TIE_ORDER, an_exhausted_mrgsort2_leaves_no_smaller_index, A5, 0, 1,
         STORE(28, x), MRGSORT2(8, 1))
BOUNDARY(TIE_ORDER, nor_does_one_that_also_has_a_short_dst, A5, 0, 1,
         STORE(12, x), STORE(20, x), STORE(28, x), MRGSORT2(4, 1))
BOUNDARY_WITH("tile_ties=index", TIE_ORDER, ordering_by_index_does_not_move_the_cut, A5, 0, 1,
              STORE(28, 1), MRGSORT2(8, x))
BOUNDARY(TIE_ORDER, topk_leaves_no_smaller_index, A2, 3, 2,
         WARN(TIE_ORDER), RISING(512, 32), STORE(512 + 124, x), TOPK(0, 1, 4))
BOUNDARY(TIE_ORDER, topk_keeps_its_ties_in_order, P310, 2, 3,
         WARN(TIE_ORDER), RISING(512, 32), STORE(512 + 4, x), TOPK(ASCREF_TOPK_SMALLEST, 1, 32))
BOUNDARY(TIE_ORDER, each_small_row_has_its_own_indices, A5, 1, 2,
         WARN(TIE_ORDER), STORE(512 + 128, 1), TOPK(ASCREF_TOPK_NSMALL, x, 1))
BOUNDARY(TIE_ORDER, a_finished_row_has_no_order, A5, 1, 0,
         WARN(TIE_ORDER), STORE(512, 1), STORE(1024, x), TOPK(ASCREF_TOPK_FINISH, 1, 1))
BOUNDARY(TIE_ORDER, a_golden_top_k_leaves_no_smaller_index, A5, 0, 1,
         WARN(TIE_ORDER), STORE(512, x),
         {OP_GOLDEN, F32, .golden = {.dst = 1024, .dst_indices = 2048, .scores = 0, .indices = 512,
           .count = 2, .k = 1}})
/* clang-format on */

TEST(the_report_names_the_index_that_is_taken_and_the_one_that_is_left) {
  use_core("tie-order=warning");
  typedef struct {
    float score;
    uint32_t index;
  } record;
  memcpy(ub(0), (record[]){{8, 3}, {6, 70}}, 16);
  memcpy(ub(32), (record[]){{6, 20}, {1, 0}}, 16);
  float* queues[] = {ub(0), ub(32)};
  asc_mrgsort4((float*)ub(64), queues, 1, 2, 2, 0, 0, true, 3);
  EXPECT_HERE(TIE_ORDER, "record 1, within a tie at 6: it takes index 70 and leaves index 20");
}
