/* Golden results for many rows. The Python tests compare each type and order with a plain sort. */
#include "suite.h"

static const int16_t scores[2][3] = {{5, -7, 5}, {0, 9, -1}};
static int16_t top[2][2];
static uint32_t indices[2][2];

static ascref_golden of_both_rows(void) {
  const ascref_golden golden = {.struct_size = sizeof golden,
                                .dst = ascref_operand_sized(top, sizeof top),
                                .dst_indices = ascref_operand_sized(indices, sizeof indices),
                                .scores = ascref_operand_sized(scores, sizeof scores),
                                .rows = 2,
                                .count = 3,
                                .k = 2,
                                .type = ASCREF_I16};
  return golden;
}

static ascref_status run(const ascref_golden* golden) {
  return ascref_golden_topk(ascref_current_core(), NULL, golden);
}

TEST(each_row_gives_its_largest_or_its_smallest) {
  ascref_golden golden = of_both_rows();
  assert_int_equal(run(&golden), ASCREF_OK);
  assert_memory_equal(top, ((int16_t[]){5, 5, 9, 0}), sizeof top);
  assert_memory_equal(indices, ((uint32_t[]){0, 2, 1, 0}), sizeof indices);
  golden.flags = ASCREF_GOLDEN_SMALLEST;
  assert_int_equal(run(&golden), ASCREF_OK);
  assert_memory_equal(indices, ((uint32_t[]){1, 0, 2, 0}), sizeof indices);
}

#define REFUSED_WITH(field, value, rule, text)    \
  golden = of_both_rows();                        \
  golden.field = value;                           \
  assert_int_equal(run(&golden), ASCREF_REFUSED); \
  EXPECT(rule, text)

TEST(a_wrong_golden_description_is_refused) {
  ascref_golden golden;
  REFUSED_WITH(flags, 2, BAD_ARGUMENT, "flag bits 0x2");
  REFUSED_WITH(type, ASCREF_BOOL, BAD_ARGUMENT, "the type is 12");
  REFUSED_WITH(type, ASCREF_TYPE_NONE, BAD_ARGUMENT, "the type is 0");
  REFUSED_WITH(k, 4, BAD_ARGUMENT, "k is 4");
  REFUSED_WITH(rows, -1, BAD_ARGUMENT, "rows is -1");
  REFUSED_WITH(rows, INT64_MAX, BAD_ARGUMENT, "rows is");
  REFUSED_WITH(dst.size, sizeof top - 1, BUFFER_OVERRUN, "dst needs 8 bytes");
  REFUSED_WITH(dst_indices.size, sizeof indices - 1, BUFFER_OVERRUN, "dst_indices needs 16 bytes");
  REFUSED_WITH(scores.size, sizeof scores - 1, BUFFER_OVERRUN, "scores needs 12 bytes");
  REFUSED_WITH(indices, ascref_operand_sized(ub(0), 23), BUFFER_OVERRUN, "indices needs 24 bytes");
  assert_int_equal(run(NULL), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "the description is null");
}
