/* A null in place of any pointer is refused by name. Each call is otherwise right, and passes once
 * that pointer is given. */
#include "suite.h"

static bool given;
static const ascref_call on_any_chip = {.struct_size = sizeof on_any_chip,
                                        .dialect = ASCREF_DIALECT_ASCENDC};

/* Marks the pointer that NEEDS leaves out at first. */
#define TRIED(pointer) (given ? (pointer) : NULL)

#define NEEDS(rule, text, function, ...)                                                \
  given = false;                                                                        \
  assert_int_equal(function(NULL, NULL, __VA_ARGS__), ASCREF_NO_CORE);                  \
  assert_int_equal(function(ascref_current_core(), NULL, __VA_ARGS__), ASCREF_REFUSED); \
  EXPECT(rule, text);                                                                   \
  expect_silence();                                                                     \
  given = true;                                                                         \
  assert_int_equal(function(ascref_current_core(), NULL, __VA_ARGS__), ASCREF_OK);      \
  ascref_pipe_barrier(ascref_current_core(), &on_any_chip, ASCREF_PIPE_ALL);            \
  expect_silence()

static float global[64];

static void do_nothing(ascref_core* core, void* user) { (void)core, (void)user; }

/* Zeros are sorted scores. */
static void zero_ub(void) { memset(ub(0), 0, 16384); }

TEST(a_null_core_or_result_is_a_status) {
  assert_int_equal(ascref_core_create(NULL, NULL, NULL, 0), ASCREF_REFUSED);
  assert_int_equal(ascref_core_reset(NULL), ASCREF_NO_CORE);
  assert_int_equal(ascref_diagnostic_format(NULL, ASCREF_FORMAT_TEXT, NULL, 0), 0);
  assert_null(ascref_diagnostic_get(NULL, 0));
  assert_int_equal(ascref_core_get_info(ascref_current_core(), NULL), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "info is null");
}

TEST(memory_calls_name_their_null) {
  const ascref_operand element = at(0);
  const ascref_access access = {
      .struct_size = sizeof access, .flags = ASCREF_ACCESS_WRITE, .operand = element, .size = 4};
  float value = 0;
  ascref_buffer buffer = {0};
  NEEDS(BAD_ARGUMENT, "the list of accesses is null", ascref_access_declare, ASCREF_PIPE_V,
        TRIED(&access), 1);
  NEEDS(BAD_ARGUMENT, "the element is null", ascref_scalar_store, ASCREF_UB, TRIED(&element),
        &value, 4);
  NEEDS(BAD_ARGUMENT, "the value is null", ascref_scalar_store, ASCREF_UB, &element, TRIED(&value),
        4);
  NEEDS(BAD_ARGUMENT, "the element is null", ascref_scalar_load, ASCREF_UB, TRIED(&element), &value,
        4);
  NEEDS(BAD_ARGUMENT, "the value is null", ascref_scalar_load, ASCREF_UB, &element, TRIED(&value),
        4);
  NEEDS(BAD_ARGUMENT, "the buffer argument is null", ascref_buffer_alloc, NULL, 32, TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the buffer argument is null", ascref_buffer_place, NULL, 64, 32,
        TRIED(&buffer));
  NEEDS(NULL_OPERAND, "the range is null", ascref_range_attach, NULL, ASCREF_GM, TRIED(global), 32);
  NEEDS(BAD_ARGUMENT, "no attached range", ascref_range_detach, TRIED(global));
  NEEDS(BAD_ARGUMENT, "the kernel is null", ascref_launch, 1, TRIED(do_nothing), NULL);
}

TEST(sorts_name_their_null) {
  const ascref_merge merge = {.struct_size = sizeof merge,
                              .type = ASCREF_F32,
                              .dst = at(1024),
                              .queues = {at(0), at(256)},
                              .lengths = {4, 4},
                              .valid_bit = 3,
                              .repeat = 1,
                              .suspend = 1};
  const ascref_value_sort sort = {.struct_size = sizeof sort,
                                  .type = ASCREF_F32,
                                  .dst = at(1024),
                                  .src = at(0),
                                  .tmp = at(2048),
                                  .count = 32};
  const ascref_topk topk = {.struct_size = sizeof topk,
                            .dst = at(1024),
                            .dst_indices = at(1536),
                            .src = at(0),
                            .tmp = at(2048),
                            .k = 1,
                            .rows = 1,
                            .inner = 32,
                            .n = 32,
                            .type = ASCREF_F32};
  uint16_t counts[4];
  uint32_t words[4];
  zero_ub();
  NEEDS(BAD_ARGUMENT, "the merge is null", ascref_pairs_mrgsort4, TRIED(&merge));
  NEEDS(NULL_OPERAND, "sorted_num is null", ascref_merge_read_counts, TRIED(counts));
  NEEDS(BAD_ARGUMENT, "the in_tmp argument is null", ascref_records_concat, ASCREF_F32, at(0),
        at(2048), 1, TRIED(words));
  NEEDS(BAD_ARGUMENT, "the merge is null", ascref_records_merge, TRIED(&merge), words);
  NEEDS(BAD_ARGUMENT, "the sort is null", ascref_values_sort, TRIED(&sort));
  NEEDS(BAD_ARGUMENT, "the topk is null", ascref_values_topk, TRIED(&topk));

  use_core("chip=310p");
  zero_ub();
  ascref_merge proposals = merge;
  proposals.dst = at(1024);
  proposals.queues[0] = at(0);
  proposals.queues[1] = at(256);
  NEEDS(BAD_ARGUMENT, "the merge is null", ascref_proposals_mrgsort4, TRIED(&proposals));
}

TEST(the_other_copies_and_atomics_name_their_null) {
  const ascref_operand src = ascref_operand_sized(global, sizeof global);
  const ascref_slice row = {.last = 7, .blocks = 1};
  const ascref_dimension one = {.size = 1};
  const ascref_align_copy bursts = {sizeof bursts,
                                    ASCREF_ALIGN_STRIDES,
                                    ASCREF_GM_TO_UB,
                                    ASCREF_F32,
                                    at(0),
                                    src,
                                    1,
                                    4,
                                    0,
                                    0,
                                    0,
                                    0,
                                    0};
  const ascref_block_copy blocks = {sizeof blocks, ASCREF_GM_TO_UB, at(0), src, 4, 1, 1, 0, 0};
  const ascref_sliced_copy slices = {sizeof slices, ASCREF_GM_TO_UB, at(0), src, 4, 1, {row},
                                     {row}};
  const ascref_matrix_copy matrix = {
      sizeof matrix, ASCREF_GM_TO_UB, at(0), src, ASCREF_F32, 0, 1, 1, 1, 0, 0, 0, 0, 0};
  const ascref_ndim_copy ndim = {sizeof ndim, 0, at(0), src, 4, {one, one, one, one, one}, 0, 0};
  uint16_t config[2];
  uint64_t old = 0;
  NEEDS(BAD_ARGUMENT, "the copy is null", ascref_copy_align_bursts, TRIED(&bursts));
  NEEDS(BAD_ARGUMENT, "the copy is null", ascref_copy_blocks, TRIED(&blocks));
  NEEDS(BAD_ARGUMENT, "the copy is null", ascref_copy_slices, TRIED(&slices));
  NEEDS(BAD_ARGUMENT, "the copy is null", ascref_copy_matrices, TRIED(&matrix));
  NEEDS(BAD_ARGUMENT, "the copy is null", ascref_copy_ndim, TRIED(&ndim));
  NEEDS(BAD_ARGUMENT, "the config is null", ascref_atomic_get_store_config, TRIED(config));
  NEEDS(BAD_ARGUMENT, "the old value is null", ascref_atomic_update, ASCREF_ATOMIC_ADD, ASCREF_U32,
        src, 0, 0, TRIED(&old));
}

TEST(copies_and_vector_calls_name_their_null) {
  const ascref_padded_copy copy = {.struct_size = sizeof copy,
                                   .direction = ASCREF_GM_TO_UB,
                                   .dst = at(0),
                                   .src = ascref_operand_sized(global, sizeof global),
                                   .element_size = 4,
                                   .pieces = 1,
                                   .piece_size = 256};
  const ascref_lanes lanes = {
      .struct_size = sizeof lanes, .mask = {8}, .repeat = 1, .block_stride = 1};
  const ascref_gather_mask gather = {.struct_size = sizeof gather,
                                     .dst = at(1024),
                                     .src = at(0),
                                     .element_size = 4,
                                     .pattern = 1,
                                     .repeat = 1,
                                     .block_stride = 1};
  uint64_t kept = 0;
  NEEDS(BAD_ARGUMENT, "the copy is null", ascref_copy_padded, TRIED(&copy));
  NEEDS(BAD_ARGUMENT, "the lanes is null", ascref_vector_fill_lanes, 4, at(0), 0, TRIED(&lanes));
  NEEDS(BAD_ARGUMENT, "the gather is null", ascref_vector_gather_mask, TRIED(&gather), &kept);
  NEEDS(BAD_ARGUMENT, "the kept argument is null", ascref_vector_gather_mask, &gather,
        TRIED(&kept));
}

TEST(the_pool_names_its_null) {
  ascref_buffer buffer = {0};
  uint32_t queue = 0;
  int32_t event = 0;
  ascref_pool_open(ascref_current_core(), NULL, global);
  NEEDS(BAD_ARGUMENT, "the buffer argument is null", ascref_pool_add_buffer, ASCREF_VECCALC, 32,
        TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the buffer argument is null", ascref_pool_get_buffer, buffer.id, 32,
        TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the queue argument is null", ascref_pool_add_queue, ASCREF_VECIN, 1, 1, 32,
        TRIED(&queue));
  NEEDS(BAD_ARGUMENT, "the id argument is null", ascref_pool_fetch_event, ASCREF_PIPE_V,
        ASCREF_PIPE_S, TRIED(&event));
  NEEDS(BAD_ARGUMENT, "the buffer argument is null", ascref_queue_alloc, queue, TRIED(&buffer));
  ascref_queue_push(ascref_current_core(), NULL, queue, buffer.id);
  NEEDS(BAD_ARGUMENT, "the buffer argument is null", ascref_queue_pop, queue, TRIED(&buffer));
}

TEST(subpools_aliases_and_ids_name_their_null) {
  const ascref_subpool_spec subpool = {
      .struct_size = sizeof subpool, .position = ASCREF_VECCALC, .size = 64, .most_buffers = 4};
  const ascref_queue_spec queue = {
      .struct_size = sizeof queue, .destination = ASCREF_VECIN, .depth = 1, .count = 1};
  ascref_buffer buffer = {0};
  uint32_t id = 0;
  int32_t number = 0;
  int64_t offset = 0;
  NEEDS(BAD_ARGUMENT, "the offset argument is null", ascref_allocator_open, TRIED(&offset));
  ascref_pool_open(ascref_current_core(), NULL, global);
  NEEDS(BAD_ARGUMENT, "the spec is null", ascref_subpool_add, TRIED(&subpool), &id, &offset);
  NEEDS(BAD_ARGUMENT, "the subpool argument", ascref_subpool_add, &subpool, TRIED(&id), &offset);
  NEEDS(BAD_ARGUMENT, "the offset argument", ascref_subpool_add, &subpool, &id, TRIED(&offset));
  NEEDS(BAD_ARGUMENT, "the buffer argument", ascref_subpool_add_buffer, id, ASCREF_VECCALC, 32,
        TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the buffer argument", ascref_pool_get_part, buffer.id, 0, 4, TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the buffer argument", ascref_pool_get_rest, ASCREF_VECIN, TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the buffer argument", ascref_buffer_alias, ASCREF_VECIN, 0, 4,
        TRIED(&buffer));
  NEEDS(BAD_ARGUMENT, "the tag argument", ascref_buffer_get_tag, buffer.id, TRIED(&number));
  NEEDS(BAD_ARGUMENT, "the id argument", ascref_pool_take_mutex, TRIED(&number));
  NEEDS(BAD_ARGUMENT, "the id argument", ascref_pool_take_event, ASCREF_PIPE_V, ASCREF_PIPE_S,
        TRIED(&number));
  NEEDS(BAD_ARGUMENT, "the spec is null", ascref_queue_add, TRIED(&queue), &id);
  NEEDS(BAD_ARGUMENT, "the queue argument", ascref_queue_add, &queue, TRIED(&id));
  NEEDS(BAD_ARGUMENT, "the enqueued argument", ascref_queue_count, id, TRIED(&number), &number);
  NEEDS(BAD_ARGUMENT, "the idle argument", ascref_queue_count, id, &number, TRIED(&number));
}

TEST(system_calls_name_their_null) {
  int64_t value = 0;
  NEEDS(BAD_ARGUMENT, "the value argument", ascref_system_read, ASCREF_SYSTEM_CYCLE, TRIED(&value));
  NEEDS(BAD_ARGUMENT, "the result argument", ascref_scalar_compute, 0, 0, 0, TRIED(&value));
  NEEDS(BAD_ARGUMENT, "the name argument", ascref_argument_check, TRIED("x"), 0, 0, 0);
}

static ascref_tile floats(ascref_space space, int64_t address, int64_t rows, int64_t columns) {
  return (ascref_tile){.struct_size = sizeof(ascref_tile),
                       .type = ASCREF_F32,
                       .space = space,
                       .address = address,
                       .rows = rows,
                       .columns = columns,
                       .valid_rows = -1,
                       .valid_columns = -1};
}

TEST(tile_groups_name_their_null) {
  ascref_tile tile = floats(ASCREF_UB, 0, 1, 32);
  const int64_t address = 0;
  const ascref_tile_group_spec spec = {.struct_size = sizeof spec,
                                       .flags = ASCREF_GROUP_DEPTH,
                                       .first = &tile,
                                       .depth = 1,
                                       .addresses = &address,
                                       .address_count = 1};
  ascref_tile_group* groups[2] = {NULL};
  ascref_tile* chosen = NULL;
  NEEDS(BAD_ARGUMENT, "the tile is null", ascref_tile_check, TRIED(&tile), -1);
  NEEDS(BAD_ARGUMENT, "the tile is null", ascref_tile_set_valid_shape, TRIED(&tile), 1, 1);
  NEEDS(BAD_ARGUMENT, "the spec is null", ascref_tile_group_create, TRIED(&spec), &groups[0]);
  NEEDS(BAD_ARGUMENT, "the group argument is null", ascref_tile_group_create, &spec,
        TRIED(&groups[1]));
  NEEDS(BAD_ARGUMENT, "the group is null", ascref_tile_group_select, TRIED(groups[0]),
        ASCREF_TILE_NEXT, 0, &chosen);
  NEEDS(BAD_ARGUMENT, "the tile argument is null", ascref_tile_group_select, groups[0],
        ASCREF_TILE_NEXT, 0, TRIED(&chosen));
  ascref_tile_group_destroy(groups[0]);
  ascref_tile_group_destroy(groups[1]);
}

TEST(tile_copies_and_matmul_name_their_null) {
  const ascref_tile a = floats(ASCREF_UB, 0, 1, 32);
  const ascref_tile b = floats(ASCREF_UB, 256, 1, 32);
  const ascref_tile acc = floats(ASCREF_L0C, 0, 16, 16);
  const ascref_tile left = floats(ASCREF_L0A, 0, 16, 16);
  const ascref_tile right = floats(ASCREF_L0B, 0, 16, 16);
  const ascref_tensor_block block = {.struct_size = sizeof block,
                                     .type = ASCREF_F32,
                                     .data = ascref_operand_sized(global, sizeof global),
                                     .rank = 2,
                                     .shape = (int64_t[]){1, 64},
                                     .offsets = (int64_t[]){0, 0}};
  NEEDS(BAD_ARGUMENT, "tile is null", ascref_tile_load, TRIED(&a), &block);
  NEEDS(BAD_ARGUMENT, "the tensor is null", ascref_tile_load, &a, TRIED(&block));
  NEEDS(BAD_ARGUMENT, "the tensor is null", ascref_tile_store, TRIED(&block), &a);
  NEEDS(BAD_ARGUMENT, "tile is null", ascref_tile_store, &block, TRIED(&a));
  NEEDS(BAD_ARGUMENT, "dst is null", ascref_tile_move, TRIED(&b), &a);
  NEEDS(BAD_ARGUMENT, "src is null", ascref_tile_move, &b, TRIED(&a));
  NEEDS(BAD_ARGUMENT, "acc is null", ascref_tile_matmul, TRIED(&acc), &left, &right);
  NEEDS(BAD_ARGUMENT, "left is null", ascref_tile_matmul, &acc, TRIED(&left), &right);
  NEEDS(BAD_ARGUMENT, "right is null", ascref_tile_matmul, &acc, &left, TRIED(&right));
}

static void ignore_text(const char* text, void* user) { (void)text, (void)user; }

TEST(tile_arithmetic_and_elements_name_their_null) {
  const ascref_tile a = floats(ASCREF_UB, 0, 1, 32);
  const ascref_tile_op op = {.struct_size = sizeof op, .opcode = ASCREF_VECTOR_FILL, .dst = &a};
  const ascref_tile_print print = {.struct_size = sizeof print, .tile = &a, .write = ignore_text};
  ascref_tile slice = a;
  uint64_t bits = 0;
  NEEDS(BAD_ARGUMENT, "the tile is null", ascref_tile_slice, TRIED(&a), 0, 1, 0, 1, &slice);
  NEEDS(BAD_ARGUMENT, "the slice is null", ascref_tile_slice, &a, 0, 1, 0, 1, TRIED(&slice));
  NEEDS(BAD_ARGUMENT, "tile is null", ascref_tile_set_value, TRIED(&a), 0, 0);
  NEEDS(BAD_ARGUMENT, "tile is null", ascref_tile_get_value, TRIED(&a), 0, &bits);
  NEEDS(BAD_ARGUMENT, "the bits argument is null", ascref_tile_get_value, &a, 0, TRIED(&bits));
  NEEDS(BAD_ARGUMENT, "the operation is null", ascref_tile_compute, TRIED(&op));
  NEEDS(BAD_ARGUMENT, "rhs is null", ascref_tile_compute,
        &(ascref_tile_op){.struct_size = sizeof op,
                          .opcode = ASCREF_VECTOR_ADD,
                          .dst = &a,
                          .src0 = &a,
                          .src1 = TRIED(&a)});
  NEEDS(BAD_ARGUMENT, "what to print is null", ascref_tile_dump, TRIED(&print));
}

TEST(tile_sorts_name_their_null) {
  const ascref_tile src = floats(ASCREF_UB, 0, 1, 32);
  const ascref_tile other = floats(ASCREF_UB, 256, 1, 32);
  const ascref_tile dst = floats(ASCREF_UB, 1024, 1, 64);
  const ascref_tile tmp = floats(ASCREF_UB, 2048, 1, 64);
  const ascref_tile* const sources[] = {&src, &other};
  ascref_tile indices = other;
  indices.type = ASCREF_U32;
  zero_ub();
  NEEDS(BAD_ARGUMENT, "dst is null", ascref_tile_sort32, TRIED(&dst), &src, &indices, NULL);
  NEEDS(BAD_ARGUMENT, "src is null", ascref_tile_sort32, &dst, TRIED(&src), &indices, NULL);
  NEEDS(BAD_ARGUMENT, "idx is null", ascref_tile_sort32, &dst, &src, TRIED(&indices), NULL);
  NEEDS(BAD_ARGUMENT, "dst is null", ascref_tile_mrgsort, TRIED(&dst), &src, 8);
  NEEDS(BAD_ARGUMENT, "src is null", ascref_tile_mrgsort, &dst, TRIED(&src), 8);
  NEEDS(BAD_ARGUMENT, "dst is null", ascref_tile_mrgsort2, TRIED(&dst), &tmp, sources, 2, 0);
  NEEDS(BAD_ARGUMENT, "tmp is null", ascref_tile_mrgsort2, &dst, TRIED(&tmp), sources, 2, 0);
  NEEDS(BAD_ARGUMENT, "the list of sources is null", ascref_tile_mrgsort2, &dst, &tmp,
        TRIED(sources), 2, 0);
  NEEDS(BAD_ARGUMENT, "src1 is null", ascref_tile_mrgsort2, &dst, &tmp,
        (const ascref_tile*[]){&src, TRIED(&other)}, 2, 0);
}

TEST(high_level_calls_name_their_null) {
  const ascref_math math = {sizeof math, .type = ASCREF_F32, .dst = at(0), .sources = {at(64)},
                            .count = 8};
  zero_ub();
  NEEDS(BAD_ARGUMENT, "the description is null", ascref_math_run, TRIED(&math));
  ascref_tmp_sizes sizes = {0};
  assert_false(ascref_math_tmp_sizes(ASCREF_CHIP_A2, NULL, &sizes));
  assert_false(ascref_math_tmp_sizes(ASCREF_CHIP_A2, &math, NULL));
  assert_false(ascref_math_tmp_sizes(-1, &math, &sizes));
  assert_true(ascref_math_tmp_sizes(ASCREF_CHIP_A2, &math, &sizes));
  assert_int_equal(ascref_softmax_split_rows(NULL, 4096), -1);
}

TEST(register_calls_name_their_null) {
  ascref_reg reg = {.bytes = {0}};
  const ascref_reg_op op = {sizeof op, ASCREF_VECTOR_FILL, ASCREF_F32, .dst = &reg};
  const ascref_reg_move move = {sizeof move, .element_size = 4, .at = at(0), .reg = &reg};
  NEEDS(BAD_ARGUMENT, "the operation is null", ascref_reg_run, TRIED(&op));
  NEEDS(BAD_ARGUMENT, "the load is null", ascref_reg_load, TRIED(&move));
  NEEDS(BAD_ARGUMENT, "the store is null", ascref_reg_store, TRIED(&move));
}

static void give_nulls_in_thread(void* arguments) {
  ascref_core* const core = ascref_current_core();
  (void)arguments;
  ascref_simt_exchange(core, NULL, ASCREF_WARP_ANY, ASCREF_I32, 0, 0, 32, NULL);
  ascref_simt_update_pair(core, NULL, ASCREF_ATOMIC_ADD, ASCREF_F16, at(0), 0, 0, NULL);
}

TEST(thread_calls_name_their_null) {
  uint64_t result = 0;
  ascref_simt_function function = {sizeof function, {1, 1, 1}, .argument_bytes = 8};
  NEEDS(BAD_ARGUMENT, "the result is null", ascref_simt_convert, ASCREF_I32, ASCREF_F32,
        ASCREF_ROUND_EVEN, false, 0, TRIED(&result));
  assert_int_equal(ascref_simt_run(ascref_current_core(), NULL, NULL), ASCREF_REFUSED);
  assert_int_equal(ascref_simt_run(ascref_current_core(), NULL, &function), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "the function is null");
  EXPECT(BAD_ARGUMENT, "the body is null");
  EXPECT(BAD_ARGUMENT, "the pointer to the arguments is null");
  function.body = give_nulls_in_thread;
  function.argument_bytes = 0;
  assert_int_equal(ascref_simt_run(ascref_current_core(), NULL, &function), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "the result is null");
  EXPECT(BAD_ARGUMENT, "the old value is null");
}
