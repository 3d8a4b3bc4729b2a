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
TEST(ordering_agrees_with_the_transitive_closure) { run_seeded(fuzz_sequences, 1000); }
TEST(options_and_names_are_never_misread) { run_seeded(fuzz_options, 1000); }

/* A merge step takes 16 records from either end, so its edges are all below 50. */
TEST(short_merges_of_every_length_are_right) {
  rig* r = rig_for((setup){.small_ub = true, .every_isa = true});
  for (int64_t a = 1; a < 50; ++a) {
    for (int64_t b = 1; b < 50; ++b) {
      const ascref_type type = (a + b) % 2 ? ASCREF_F32 : ASCREF_F16;
      rig_run(r, &(step){OP_PUT, type, {0}, {a, b % 3, a, 8, a}});
      rig_run(r, &(step){OP_PUT, type, {512}, {b, a % 3, b + 50, 8, b}});
      assert_false(
          rig_run(r, &(step){OP_MRGSORT4, type, {1024, 0, 512}, {a, b, 0, 0, 3, 1}, .sync = true})
              .refused);
      rig_run(r, &(step){.op = OP_KERNEL_END});
    }
  }
}

TEST(the_largest_calls_are_right) {
  for (int64_t kind = DISTINCT; kind <= ANY_BITS; ++kind) {
    for (ascref_type type = ASCREF_F32; type <= ASCREF_F16; ++type) {
      rig* r = rig_for((setup){.every_isa = true});
      rig_run(r, &(step){OP_PUT, type, {0}, {8190, kind, 1, 8, 4095}});
      rig_run(r, &(step){OP_PUT, type, {65536}, {4095, kind, 2, 8, 4095}});
      const step steps[] = {
          {OP_MRGSORT4, type, {98304, 0, 65536, 0, 65536}, {4095, 4095, 4095, 4095, 15, 1}},
          {OP_MRGSORT4, type, {98304, 65536, 0, 0}, {4095, 4095, 4095, 0, 7, 1, 1}},
          {OP_MRGSORT4, type, {98304, 65536, 0}, {4095, 4095, 0, 0, 3, 1}},
          {OP_BITSORT, type, {98304, 0, 32768}, {255}},
          {OP_SORT, type, {98304, 0, 32768, 163840}, {255, 1}},
          {OP_GOLDEN, type, {98304, 163840, 0, NIL}, {8161, 8161}},
      };
      for (size_t i = 0; i < sizeof steps / sizeof *steps; ++i)
        assert_false(rig_run(r, &steps[i]).refused);
    }
  }
}
