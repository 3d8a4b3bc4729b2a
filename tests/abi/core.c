/* The core, its options, its memory and its diagnostics, through the plain ABI. */
#include <stdio.h>

#include "suite.h"

TEST(each_chip_has_its_names_and_its_ub) {
  static const struct {
    const char *options, *name;
    uint64_t ub_bytes;
  } chips[] = {{"", "950", 253952},
               {"CHIP=Dav_3510;", "950", 253952},
               {" chip = 910B , ", "a2", 196608},
               {"chip=2002", "310p", 262144},
               {"chip=kirin9030", "kirin", 120832},
               {"ub-bytes=188160 chip=a3", "a2", 188160}};
  for (size_t i = 0; i < sizeof chips / sizeof *chips; ++i) {
    use_core(chips[i].options);
    assert_string_equal(core_info().chip_name, chips[i].name);
    assert_int_equal(core_info().ub_bytes, chips[i].ub_bytes);
  }
}

TEST(a_mistyped_option_is_refused_with_the_valid_ones) {
  static const char* const cases[][2] = {{"chp=a2", "the options are chip, ub_bytes"},
                                         {"chip=a4", "a2 (or a3 910b"},
                                         {"chip", "950 (or"},
                                         {"isa=mmx", "portable"},
                                         {"ub_bytes=33", "a multiple of 32"},
                                         {"on_error=stop", "continue or abort"},
                                         {"nan-key=1", "error, warning or off"},
                                         {"misaligned=off", "is fixed"},
                                         {"trace=\"a", "never closed"},
                                         {"chip=\"a2\"x", "\"x\""},
                                         {"trace= chip=a2", "a file name"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
    ascref_core* core = NULL;
    char error[2048];
    assert_int_equal(ascref_core_create(cases[i][0], &core, error, sizeof error), ASCREF_REFUSED);
    assert_null(core);
    expect_text(error, cases[i][1]);
  }
}

TEST(a_range_that_is_forgotten_races_with_nothing) {
  static uint8_t gm[64];
  ascref_core* core = ascref_current_core();
  const ascref_operand host = ascref_operand_sized(gm, 64);
  ascref_copy_bytes(core, NULL, ASCREF_UB_TO_GM, host, at(0), 64);
  ascref_range_forget(core, NULL, gm, 63);
  ascref_copy_bytes(core, NULL, ASCREF_GM_TO_UB, at(64), host, 64);
  EXPECT(MISSING_SYNC, "read after write");
  ascref_range_forget(core, NULL, gm, 64);
  assert_int_equal(ascref_copy_bytes(core, NULL, ASCREF_GM_TO_UB, at(64), host, 64), ASCREF_OK);
  ascref_range_forget(core, NULL, NULL, 64);
  EXPECT(NULL_OPERAND, "the range is null");
  ascref_range_forget(core, NULL, gm, UINT64_MAX);
  EXPECT(BAD_ARGUMENT, "the size");
}

TEST(warnings_can_all_be_raised) {
  ascref_core* core = use_core("warnings=error");
  assert_int_equal(ascref_pairs_bitsort(core, NULL, ASCREF_F32, at(256), at(0), at(128), 1),
                   ASCREF_REFUSED);
  EXPECT(UNWRITTEN_KEY, "error: asc_bitsort");
}

TEST(a_reset_refills_ub_and_frees_it) {
  ascref_core* core = use_core("ub_bytes=64");
  ascref_buffer all;
  for (int round = 0; round < 2; ++round) {
    assert_int_equal(*(uint16_t*)ub(62), ASCREF_FILL_PATTERN);
    assert_int_equal(ascref_buffer_alloc(core, NULL, "all", 33, &all), ASCREF_OK);
    memset(all.address, 0, all.size);
    ascref_core_reset(core);
  }
}

TEST(host_memory_is_refused_until_someone_vouches_for_it) {
  ascref_core* core = ascref_current_core();
  static uint8_t bytes[68];
  const uint8_t* odd = bytes + 1;
  assert_int_equal(
      ascref_copy_bytes(core, NULL, ASCREF_GM_TO_UB, at(0), ascref_operand_at((void*)8), 32),
      ASCREF_REFUSED);
  EXPECT(NOT_IN_GM, "attach the range");
  assert_int_equal(
      ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, ascref_operand_at(odd), at(0), 32),
      ASCREF_REFUSED);
  EXPECT(NOT_IN_UB, "host memory");

  assert_int_equal(ascref_range_attach(core, NULL, "odd", ASCREF_UB, odd, 65), ASCREF_OK);
  assert_int_equal(
      ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, ascref_operand_at(odd + 32), at(0), 32),
      ASCREF_OK);
  assert_int_equal(bytes[33], 0xAD);
  ascref_copy_bytes(core, NULL, ASCREF_UB_TO_UB, ascref_operand_at(odd + 31), at(0), 32);
  EXPECT(MISALIGNED, "range \"odd\" + 31");
  ascref_range_attach(core, NULL, "again", ASCREF_GM, odd + 64, 2);
  EXPECT(BAD_ARGUMENT, "overlaps range \"odd\"");
  ascref_range_attach(core, NULL, "ub", ASCREF_GM, ub(0), 2);
  EXPECT(BAD_ARGUMENT, "the core's own memory");
  assert_int_equal(ascref_range_detach(core, NULL, odd), ASCREF_OK);
  ascref_range_detach(core, NULL, odd);
  EXPECT(BAD_ARGUMENT, "no attached range");
}

TEST(a_diagnostic_is_text_and_json) {
  use_core("stacks=off");
  const ascref_call call = {
      .struct_size = sizeof call, .line = 7, .file = "a\"%s.c", .name = "sort"};
  ascref_copy_bytes(ascref_current_core(), &call, ASCREF_UB_TO_UB, at(8), at(64), 32);
  const ascref_diagnostic* found = EXPECT(MISALIGNED, "");
  char text[512];
  const size_t length = ascref_diagnostic_format(found, ASCREF_FORMAT_TEXT, text, sizeof text);
  assert_string_equal(text,
                      "a\"%s.c:7: error: sort: dst is 8 bytes past a multiple of 32 [misaligned]\n"
                      "  dst is UB offset 8\n"
                      "  help: start it at a multiple of 32 bytes\n");
  assert_int_equal(ascref_diagnostic_format(found, ASCREF_FORMAT_TEXT, text, 3), length);
  assert_string_equal(text, "a\"");
  ascref_diagnostic_format(found, ASCREF_FORMAT_JSON, text, sizeof text);
  expect_text(text,
              "{\"rule\":\"misaligned\",\"number\":8,\"severity\":\"error\",\"file\":\"a\\\"%s.c\","
              "\"line\":7,"
              "\"call\":\"sort\",\"operand\":\"dst\",\"block\":null,\"ub_begin\":8,\"ub_end\":40,");
}

TEST(a_diagnostic_that_is_about_no_bytes_has_no_range) {
  ascref_pipe_barrier(ascref_current_core(), NULL, ASCREF_PIPE_S);
  const ascref_diagnostic* found = EXPECT(BAD_ARGUMENT, "");
  assert_true(found->ub_begin == -1 && found->ub_end == -1 && found->block == -1);
}

static void clear_from_within(const ascref_diagnostic* diagnostic, void* rules) {
  *(int*)rules += diagnostic->rule;
  ascref_diagnostic_clear(ascref_current_core());
}

TEST(a_handler_gets_every_rule_that_a_call_breaks) {
  int rules = 0;
  ascref_core_set_handler(ascref_current_core(), clear_from_within, &rules);
  ascref_copy_bytes(ascref_current_core(), NULL, ASCREF_UB_TO_UB, at(8), at(64), 33);
  assert_int_equal(rules, ASCREF_RULE_COPY_SIZE + ASCREF_RULE_MISALIGNED);
  EXPECT(MISALIGNED, "dst");
}

TEST(an_unknown_struct_size_or_flag_is_refused) {
  ascref_core* core = ascref_current_core();
  ascref_pairs_mrgsort4(core, NULL, &(ascref_merge){.struct_size = sizeof(ascref_merge) + 8});
  EXPECT(BAD_ARGUMENT, "struct_size");
  ascref_kernel_end(core, &(ascref_call){.struct_size = sizeof(ascref_call), .flags = 64});
  EXPECT(BAD_ARGUMENT, "flag bits 0x40");
}

TEST(fuzz_helpers_keep_their_promises) {
  bool ends[2] = {false, false};
  for (uint32_t seed = 0; seed < 200; ++seed) {
    ascref_fuzz fuzz = ascref_fuzz_begin((const uint8_t*)&seed, seed % 5);
    const uint32_t count = ascref_fuzz_length(&fuzz, 5, 100);
    assert_true(count >= 5 && count <= 100);
    ends[count / 100] |= count == 5 || count == 100;
    ascref_fuzz_queue(&fuzz, ASCREF_F16, ASCREF_FUZZ_NANS, ub(0), count, 0);
    asc_mrgsort4_sync_f16(ub(1024), (uint16_t* [2]){ub(0), ub(0)}, 1, count, count, 0, 0, false, 3);
    float scores[32];
    ascref_fuzz_scores(&fuzz, ASCREF_F32, 0, scores, 32);
    for (uint32_t i = 0; i < 32; ++i) {
      assert_true(scores[i] - scores[i] == 0);
      ((uint32_t*)ub(0))[i] = i;
    }
    asc_bitsort_sync_f32(ub(1024), memcpy(ub(128), scores, sizeof scores), ub(0), 1);
    ascref_fuzz_expect_topk(ASCREF_F32, scores, 32, ub(1024), NULL, 32);
    expect_silence();
  }
  assert_true(ends[0] && ends[1]);
}
