/* Each struct with a struct_size is taken at its size in 1.0.0, and no byte after it is touched. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */
#include <sys/mman.h>
#include <unistd.h>

#include "suite.h"

static uint8_t* poison; /* a page that faults on any access */
static uint32_t given_size;

/* `count` copies of a struct as a program with other headers has them, just before the poison. */
static void* resized(const void* value, size_t size_today, size_t count) {
  const size_t stride = given_size != 0 ? given_size : 8;
  for (uint8_t* copy = poison - count * stride; copy < poison; copy += stride) {
    memset(copy, 0, stride);
    memcpy(copy, value, size_today < stride ? size_today : stride);
    memcpy(copy, &given_size, sizeof given_size);
  }
  return poison - count * stride;
}
#define RESIZED(value) resized(&(value), sizeof(value), 1)

static ascref_status with_call(ascref_core* core) {
  const ascref_call call = ASCREF_CALL_INIT;
  const ascref_operand element = at(0);
  float value = 0;
  const ascref_status status =
      ascref_scalar_store(core, RESIZED(call), ASCREF_UB, &element, &value, 4);
  return status != ASCREF_OK ? status : ascref_pipe_barrier(core, RESIZED(call), ASCREF_PIPE_ALL);
}

static ascref_status with_core_info(ascref_core* core) {
  const ascref_core_info empty = {0};
  return ascref_core_get_info(core, RESIZED(empty));
}

static ascref_status with_accesses(ascref_core* core) {
  const ascref_access access = {.flags = ASCREF_ACCESS_READ, .operand = at(0), .size = 32};
  return ascref_access_declare(core, NULL, ASCREF_PIPE_V, resized(&access, sizeof access, 2), 2);
}

static ascref_status with_merge(ascref_core* core) {
  const ascref_merge merge = {.type = ASCREF_F32,
                              .dst = at(1024),
                              .queues = {at(0), at(32)},
                              .lengths = {4, 4},
                              .valid_bit = 3,
                              .repeat = 1};
  const ascref_status status = ascref_pairs_mrgsort4(core, NULL, RESIZED(merge));
  ascref_pipe_barrier(core, NULL, ASCREF_PIPE_ALL);
  return status != ASCREF_OK ? status : ascref_records_merge(core, NULL, RESIZED(merge), NULL);
}

static ascref_status with_value_sort(ascref_core* core) {
  const ascref_value_sort sort = {
      .type = ASCREF_F32, .dst = at(1024), .src = at(0), .tmp = at(4096), .count = 32};
  return ascref_values_sort(core, NULL, RESIZED(sort));
}

static ascref_status with_topk(ascref_core* core) {
  const ascref_topk topk = {.dst = at(1024),
                            .dst_indices = at(2048),
                            .src = at(0),
                            .tmp = at(4096),
                            .k = 8,
                            .rows = 1,
                            .inner = 32,
                            .n = 32,
                            .type = ASCREF_F32};
  return ascref_values_topk(core, NULL, RESIZED(topk));
}

static float global[8];

static ascref_status with_padded_copy(ascref_core* core) {
  const ascref_padded_copy copy = {.direction = ASCREF_UB_TO_GM,
                                   .dst = ascref_operand_sized(global, sizeof global),
                                   .src = at(0),
                                   .element_size = 4,
                                   .pieces = 1,
                                   .piece_size = 12};
  return ascref_copy_padded(core, NULL, RESIZED(copy));
}

static ascref_status with_lanes(ascref_core* core) {
  const ascref_lanes lanes = {.mask = {8}, .repeat = 1, .block_stride = 1, .repeat_stride = 8};
  return ascref_vector_fill_lanes(core, NULL, 4, at(0), 0, RESIZED(lanes));
}

static ascref_status with_gather_mask(ascref_core* core) {
  const ascref_gather_mask gather = {.dst = at(1024),
                                     .src = at(0),
                                     .element_size = 4,
                                     .pattern = 1,
                                     .repeat = 1,
                                     .block_stride = 1,
                                     .repeat_stride = 8};
  uint64_t kept = 0;
  return ascref_vector_gather_mask(core, NULL, RESIZED(gather), &kept);
}

static const ascref_tile row = {.struct_size = sizeof row,
                                .type = ASCREF_F32,
                                .rows = 1,
                                .columns = 8,
                                .valid_rows = -1,
                                .valid_columns = -1};

static ascref_status with_tile(ascref_core* core) {
  return ascref_tile_set_valid_shape(core, NULL, RESIZED(row), 1, 4);
}

static ascref_status with_tile_group_spec(ascref_core* core) {
  const ascref_tile_group_spec spec = {.flags = ASCREF_GROUP_DEPTH, .first = &row, .depth = 2};
  ascref_tile_group* group = NULL;
  const ascref_status status = ascref_tile_group_create(core, NULL, RESIZED(spec), &group);
  ascref_tile_group_destroy(group);
  return status;
}

static ascref_status with_tensor_block(ascref_core* core) {
  const ascref_tensor_block block = {.type = ASCREF_F32,
                                     .data = ascref_operand_sized(global, sizeof global),
                                     .rank = 1,
                                     .shape = (const int64_t[]){8},
                                     .offsets = (const int64_t[]){0}};
  return ascref_tile_load(core, NULL, &row, RESIZED(block));
}

static const struct {
  ascref_status (*pass)(ascref_core* core);
  uint32_t first_size, size_today;
} structs[] = {
    {with_call, 32, sizeof(ascref_call)},
    {with_core_info, 104, sizeof(ascref_core_info)},
    {with_accesses, 72, sizeof(ascref_access)},
    {with_merge, 224, sizeof(ascref_merge)},
    {with_value_sort, 184, sizeof(ascref_value_sort)},
    {with_topk, 240, sizeof(ascref_topk)},
    {with_padded_copy, 144, sizeof(ascref_padded_copy)},
    {with_lanes, 48, sizeof(ascref_lanes)},
    {with_gather_mask, 120, sizeof(ascref_gather_mask)},
    {with_tile, 64, sizeof(ascref_tile)},
    {with_tile_group_spec, 64, sizeof(ascref_tile_group_spec)},
    {with_tensor_block, 64, sizeof(ascref_tensor_block)},
};

static ascref_status pass(size_t which, uint32_t size) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  uint8_t* pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  poison = pages + page;
  assert_int_equal(mprotect(poison, page, PROT_NONE), 0);
  ascref_core* core = use_core(NULL);
  memset(ub(0), 0, 1024);
  given_size = size;
  const ascref_status status = structs[which].pass(core);
  munmap(pages, 2 * page);
  return status;
}

TEST(the_sizes_of_the_first_release_and_of_today_are_taken) {
  for (size_t i = 0; i < sizeof structs / sizeof *structs; ++i) {
    assert_int_equal(pass(i, structs[i].first_size), ASCREF_OK);
    assert_int_equal(pass(i, structs[i].size_today), ASCREF_OK);
  }
}

TEST(a_size_that_no_release_has_had_is_refused) {
  for (size_t i = 0; i < sizeof structs / sizeof *structs; ++i) {
    const uint32_t sizes[] = {0, structs[i].first_size - 8, structs[i].size_today + 8};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; ++k) {
      assert_int_equal(pass(i, sizes[k]), ASCREF_REFUSED);
      EXPECT(BAD_ARGUMENT, "struct_size");
    }
  }
}
