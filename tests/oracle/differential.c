/* Seeded programs against the oracle. Whole memories are compared after each call, so every byte
 * around an output is a guard byte. */
#include "seeded.h"
#include "suite.h"
#include "targets.h"

TEST(every_instruction_set_gives_the_bytes_of_the_oracle) { run_seeded(fuzz_results, 2000); }

TEST(the_floating_point_mode_changes_no_byte) {
  rig_driver = drive_in_hostile_float_mode;
  run_seeded(fuzz_results, 2000);
  rig_driver = drive;
}

TEST(any_call_breaks_just_the_rules_that_the_oracle_names) { run_seeded(fuzz_constraints, 10000); }

TEST(each_operation_is_decoded_both_legal_and_bent) {
  for (const step_op* op = all_operations; op != all_operations + operation_count; ++op) {
    if (operation_of(*op)->roles == 0) continue;
    if (operation_of(*op)->roles & WORKS) run_seeded_on(fuzz_results, *op, 20);
    run_seeded_on(fuzz_constraints, *op, 40);
    if (!(operation_of(*op)->roles & WORKS)) continue;
    if (!rig_has_run(*op)) run_seeded_on(fuzz_results, *op, 200); /* few chips may have it */
    if (!rig_has_run(*op))
      fail_msg("every %s that was decoded was refused", operation_of(*op)->name);
  }
}

TEST(each_tile_operation_is_tried_on_its_types) {
  run_seeded_on(fuzz_results, OP_TILE_COMPUTE, 1000);
  run_seeded_on(fuzz_constraints, OP_TILE_COMPUTE, 1000);
}

/* One step stands for many operations, or for many layouts. */
TEST(each_form_of_a_register_call_is_tried) {
  for (step_op op = OP_REG_RUN; op <= OP_REG_STORE; ++op) {
    run_seeded_on(fuzz_results, op, op == OP_REG_RUN ? 2000 : 500);
    run_seeded_on(fuzz_constraints, op, 500);
  }
}

TEST(ordering_agrees_with_the_transitive_closure) { run_seeded(fuzz_sequences, 1000); }
TEST(blocks_and_their_caches_agree_with_the_model) { run_seeded(fuzz_blocks, 3000); }

TEST(threads_agree_with_the_model) { run_seeded(fuzz_threads, 2000); }
TEST(options_and_names_are_never_misread) { run_seeded(fuzz_options, 1000); }

/* A merge step takes 32 records, and a vector up to 16, so the edges are all below 50. */
TEST(short_merges_of_every_length_are_right) {
  rig* r = rig_for((setup){.small_ub = true, .every_isa = true});
  for (int64_t a = 1; a < 50; ++a) {
    for (int64_t b = 1; b < 50; ++b) {
      const ascref_type type = (a + b) % 2 ? ASCREF_F32 : ASCREF_F16;
      rig_run(r, &(step){OP_PUT, type,
                         .put = {.dst = 0,
                                 .count = a,
                                 .flavour = b % 3,
                                 .seed = a,
                                 .stride = 8,
                                 .sorted_run = a}});
      rig_run(r, &(step){OP_PUT, type,
                         .put = {.dst = 512,
                                 .count = b,
                                 .flavour = a % 3,
                                 .seed = b + 50,
                                 .stride = 8,
                                 .sorted_run = b}});
      assert_false(rig_run(r, &(step){OP_MRGSORT4, type, .sync = true,
                                      .merge = {.dst = 1024,
                                                .queues = {0, 512},
                                                .lengths = {a, b, 0, 0},
                                                .valid_bit = 3,
                                                .repeat = 1}})
                       .refused);
      rig_run(r, &(step){.op = OP_KERNEL_END});
    }
  }
}

TEST(the_largest_calls_are_right) {
  for (int64_t kind = DISTINCT; kind <= ANY_BITS; ++kind) {
    for (ascref_type type = ASCREF_F32; type <= ASCREF_F16; ++type) {
      rig* r = rig_for((setup){.every_isa = true});
      rig_run(r, &(step){OP_PUT, type,
                         .put = {.dst = 0,
                                 .count = 8190,
                                 .flavour = kind,
                                 .seed = 1,
                                 .stride = 8,
                                 .sorted_run = 4095}});
      rig_run(r, &(step){OP_PUT, type,
                         .put = {.dst = 65536,
                                 .count = 4095,
                                 .flavour = kind,
                                 .seed = 2,
                                 .stride = 8,
                                 .sorted_run = 4095}});
      const step steps[] = {
          {OP_MRGSORT4, type,
           .merge = {.dst = 98304,
                     .queues = {0, 65536, 0, 65536},
                     .lengths = {4095, 4095, 4095, 4095},
                     .valid_bit = 15,
                     .repeat = 1}},
          {OP_MRGSORT4, type,
           .merge = {.dst = 98304,
                     .queues = {65536, 0, 0},
                     .lengths = {4095, 4095, 4095, 0},
                     .valid_bit = 7,
                     .repeat = 1,
                     .suspend = 1}},
          {OP_MRGSORT4, type,
           .merge = {.dst = 98304,
                     .queues = {65536, 0},
                     .lengths = {4095, 4095, 0, 0},
                     .valid_bit = 3,
                     .repeat = 1}},
          {OP_BITSORT, type,
           .bitsort = {.dst = 98304, .scores = 0, .indices = 32768, .repeat = 255}},
          {OP_SORT, type,
           .sort =
               {.dst = 98304, .src = 0, .indices = 32768, .tmp = 163840, .repeat = 255, .full = 1}},
          {OP_GOLDEN, type,
           .golden = {.dst = 98304,
                      .dst_indices = 163840,
                      .scores = 0,
                      .indices = NIL,
                      .count = 8161,
                      .k = 8161}},
      };
      for (size_t i = 0; i < sizeof steps / sizeof *steps; ++i)
        assert_false(rig_run(r, &steps[i]).refused);
    }
  }
}

/* The loops take long operands in pieces, and leave their quick path at an awkward element. */
static void run_long_call(rig* r, step s, int64_t count) {
  const int64_t size = ascref_type_size(s.type);
  for (int64_t kind = DISTINCT; kind <= AWKWARD; kind += AWKWARD - DISTINCT) {
    const int64_t from = kind == DISTINCT ? 0 : count - 100;
    for (int64_t i = 0; i < 2; ++i) {
      rig_run(r, &(step){OP_PUT, s.type,
                         .put = {.dst = 16384 * i + from * size,
                                 .count = count - from,
                                 .flavour = kind,
                                 .seed = i + s.op}});
    }
    assert_false(rig_run(r, &s).refused);
  }
}

TEST(long_vector_calls_are_right_in_every_type) {
  static const step_op ops[] = {OP_VECTOR_ADD,  OP_VECTOR_DIV,  OP_VECTOR_MUL_SCALAR,
                                OP_VECTOR_SQRT, OP_VECTOR_AXPY, OP_VECTOR_CAST};
  rig* r = rig_for((setup){.every_isa = true});
  for (size_t i = 0; i < sizeof ops / sizeof *ops; ++i) {
    for (ascref_type from = ASCREF_F32; from <= ASCREF_U64; ++from) {
      for (ascref_type to = ASCREF_F32; to <= ASCREF_U64; ++to) {
        const uint32_t modes =
            ascref_vector_modes((int)ops[i] - FIRST_VECTOR_ROW, ASCREF_CHIP_950,
                                ASCREF_DIALECT_ASCENDC, from, to, ASCREF_LANES_COUNT);
        if (modes == 0) continue;
        const vector_args a = {.dst.at = 32768,
                               .src1.at = 16384,
                               .dst_type = to,
                               .mode = __builtin_ctz(modes),
                               .count = 1234,
                               .scalar = {0x40404040}};
        run_long_call(r, (step){ops[i], from, ASCREF_DIALECT_ASCENDC, .vector = a}, a.count);
      }
    }
  }
}
