/* A client of what release 1.1.0 adds to the C ABI. It is never edited: it must keep working as it
 * is. It exits with 1 on a wrong result or an unexpected diagnostic. */
#include <ascref/ascref.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(status) CHECK((status) == ASCREF_OK)

/* Runs a call of Ascend C++ on `core`, and then a barrier over all pipes. */
#define RUN(function, ...) OK(function(core, &synced, __VA_ARGS__))

static const ascref_call synced = {
    .struct_size = sizeof synced, .flags = ASCREF_CALL_SYNC, .dialect = ASCREF_DIALECT_ASCENDC};

static void check(bool holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
  exit(1);
}

static float* counting(ascref_core* core) {
  ascref_buffer buffer;
  OK(ascref_buffer_alloc(core, ASCREF_HERE, "numbers", 256, &buffer));
  float* numbers = buffer.address;
  for (int i = 0; i < 64; ++i) numbers[i] = (float)i;
  return numbers;
}

static void vector_unit(ascref_core* core) {
  float* x = counting(core);
  const ascref_vector_operand in_place = {.at = ascref_operand_at(x)};
  const ascref_vector_op twice = {.struct_size = sizeof twice,
                                  .opcode = ASCREF_VECTOR_ADD,
                                  .type = ASCREF_F32,
                                  .form = ASCREF_LANES_COUNT,
                                  .count = 64,
                                  .dst = in_place,
                                  .src0 = in_place,
                                  .src1 = in_place};
  RUN(ascref_vector_run, &twice);
  CHECK(x[63] == 126 && strcmp(ascref_vector_describe(ASCREF_VECTOR_ADD)->name, "Add") == 0);

  float* y = counting(core);
  const ascref_math sign = {.struct_size = sizeof sign,
                            .function = ASCREF_MATH_SIGN,
                            .type = ASCREF_F32,
                            .dst = ascref_operand_at(y),
                            .sources = {ascref_operand_at(x)},
                            .tmp = ascref_operand_at(counting(core)),
                            .count = 64};
  RUN(ascref_math_run, &sign);
  CHECK(y[0] == 0 && y[63] == 1);
}

static void registers(ascref_core* core) {
  float* x = counting(core);
  ascref_reg reg = {{0}, {0}};
  const ascref_reg_move whole = {
      .struct_size = sizeof whole, .element_size = 4, .at = ascref_operand_at(x), .reg = &reg};
  const ascref_reg_op sum = {.struct_size = sizeof sum,
                             .opcode = ASCREF_REG_REDUCE,
                             .type = ASCREF_F32,
                             .dst = &reg,
                             .src0 = &reg};
  OK(ascref_reg_function_begin(core, NULL));
  OK(ascref_reg_load(core, NULL, &whole));
  OK(ascref_reg_run(core, NULL, &sum));
  OK(ascref_reg_store(core, NULL, &whole));
  OK(ascref_reg_function_end(core, NULL));
  CHECK(x[0] == 2016);
}

static void golden_results(ascref_core* core) {
  const int64_t scores[2][3] = {{5, 1, 1}, {3, 9, 2}};
  int64_t least[2] = {0};
  uint32_t places[2] = {0};
  const ascref_golden golden = {.struct_size = sizeof golden,
                                .flags = ASCREF_GOLDEN_SMALLEST,
                                .dst = ascref_operand_sized(least, sizeof least),
                                .dst_indices = ascref_operand_sized(places, sizeof places),
                                .scores = ascref_operand_sized(scores, sizeof scores),
                                .rows = 2,
                                .count = 3,
                                .k = 1,
                                .type = ASCREF_I64};
  RUN(ascref_golden_topk, &golden);
  CHECK(least[0] == 1 && places[0] == 1 && least[1] == 2 && places[1] == 2);
}

static void count_thread(void* arguments) {
  const ascref_operand total = ascref_operand_at(*(void**)arguments);
  ascref_core* core = ascref_current_core();
  uint64_t votes = 0;
  uint64_t old = 0;
  OK(ascref_simt_exchange(core, NULL, ASCREF_WARP_BALLOT, ASCREF_U32, ascref_thread_index.x < 3, 0,
                          32, &votes));
  CHECK(votes == 7 && ascref_thread_count.x == 32);
  OK(ascref_simt_barrier(core, NULL));
  OK(ascref_atomic_update(core, NULL, ASCREF_ATOMIC_ADD, ASCREF_U32, total, 1, 0, &old));
}

static void count_and_meet(ascref_core* core, void* total) {
  const ascref_simt_function threads = {.struct_size = sizeof threads,
                                        .threads = {32, 1, 1},
                                        .body = count_thread,
                                        .arguments = &total,
                                        .argument_bytes = sizeof total};
  uint32_t seen = 0;
  RUN(ascref_simt_run, &threads);
  RUN(ascref_blocks_arrive, ASCREF_CROSS_ALL_VECTORS, ASCREF_PIPE_MTE3, 0);
  RUN(ascref_blocks_wait, ASCREF_CROSS_ALL_VECTORS, ASCREF_PIPE_S, 0);
  RUN(ascref_uncached_load, ascref_operand_at(total), &seen, sizeof seen);
  CHECK(seen == 96);
}

static void blocks_and_threads(ascref_core* core) {
  void* total = NULL;
  RUN(ascref_gm_create_named, "total", 4, 0, &total);
  const ascref_launch_spec spec = {
      .struct_size = sizeof spec, .blocks = 3, .kernel = count_and_meet, .user = total};
  OK(ascref_launch_kernel(core, ASCREF_HERE, &spec));
  OK(ascref_gm_free(core, ASCREF_HERE, total));
}

/* These are the calls that code from ascref-cc makes. */
static void overrun_an_array(ascref_core* core, void* key) {
  const ascref_local_array array = {
      .struct_size = sizeof array, .key = key, .name = "row", .size = 32, .alignment = 4};
  void* row = NULL;
  OK(ascref_kernel_prepare(core, NULL, &array, 0));
  OK(ascref_kernel_enter(core, NULL, &array));
  CHECK(ascref_kernel_core == core && ascref_kernel_frame != NULL);
  OK(ascref_local_enter(core, ASCREF_HERE, &array, &row));
  if (!ascref_plain_access_try(core, row, 4, ASCREF_PLAIN_WRITE, NULL))
    OK(ascref_plain_access_check(core, ASCREF_HERE, row, 4, ASCREF_PLAIN_WRITE, NULL));
  CHECK(ascref_local_subscript(core, ASCREF_HERE, row, 8, 8) == ASCREF_REFUSED);
  OK(ascref_local_leave(core, row));
  OK(ascref_kernel_leave(core));
}

static void a_report(ascref_core* core) {
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_CONTAINED, 1, overrun_an_array, core};
  CHECK(ascref_launch_kernel(core, ASCREF_HERE, &spec) == ASCREF_REFUSED);
  const ascref_diagnostic* found = ascref_diagnostic_get(core, 0);
  CHECK(found->rule == ASCREF_RULE_BUFFER_OVERRUN && found->stack_depth > 0);
  CHECK(strcmp(found->function, "overrun_an_array") == 0 && found->stack[0].line == found->line);

  FILE* file = fopen("accepted.txt", "w");
  CHECK(file != NULL && fputs(found->suppression, file) >= 0 && fclose(file) == 0);
  ascref_core* lenient = NULL;
  ascref_suppression entry = {.struct_size = sizeof entry};
  OK(ascref_core_create("suppressions=accepted.txt", &lenient, NULL, 0));
  OK(ascref_suppression_get(lenient, 0, &entry));
  CHECK(ascref_suppression_count(lenient) == 1 && strcmp(entry.text, found->suppression) == 0);
  ascref_core_destroy(lenient);
  OK(ascref_diagnostic_clear(core));
}

int main(void) {
  void (*const parts[])(ascref_core*) = {vector_unit, registers, golden_results, blocks_and_threads,
                                         a_report};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) {
    ascref_core* core = NULL;
    OK(ascref_core_create("chip=950 stacks=on auto_sync=off", &core, NULL, 0));
    parts[i](core);
    CHECK(ascref_diagnostic_count(core) == 0);
    ascref_core_destroy(core);
  }
  CHECK(ascref_platform_of_soc("Ascend910B4")->chip == ASCREF_CHIP_A2);
  return puts("ok") < 0;
}
