// The sorts of kernel_operator.h: that each overload reaches the library with the user's terms.
#include <tiling/tiling_api.h>

#include "kernel.h"

template <class T>
static void sort_and_merge(const char* chip, uint32_t group) {
  use_core(chip);
  TPipe pipe;
  const uint32_t count = 4 * group;
  const auto scores = tensor<T>(count, [&](uint32_t i) { return i * 5 % count; });
  const auto indices = tensor<uint32_t>(count, [](uint32_t i) { return 70000 + i; });
  const auto runs = zeros<T>(GetSortLen<T>(2 * count));
  const auto merged = zeros<T>(GetSortLen<T>(2 * count));
  const auto values = zeros<T>(count);
  const auto order = zeros<uint32_t>(2 * count);  // half records take twice the room on some chips
  const auto expect_sorted = [&](const LocalTensor<T>& records) {
    Extract(values, order, records, 4);
    for (uint32_t i = 0; i < count; ++i) {
      assert_true(values.GetValue(i) == static_cast<float>(count - 1 - i));
      assert_int_equal((order.GetValue(i) - 70000) * 5 % count, count - 1 - i);
    }
  };
  LocalTensor<T> concat;
  Concat(concat, scores, zeros<T>(8 * count), count / 16);
  Sort<T, true>(runs, concat, indices, merged, 4);
  expect_sorted(runs);

  Sort<T, false>(runs, concat, indices, {}, 4);
  const uint32_t step = GetSortOffset<T>(group);
  const MrgSortSrcList queues = MrgSortSrcList(runs, runs[step], runs[2 * step], runs[3 * step]);
  const auto length = static_cast<uint16_t>(group);
  const uint16_t lengths[4] = {length, length, length, length};
  uint32_t taken[4] = {9, 9, 9, 9};
  MrgSort<T>(merged, queues, lengths, taken, 15, 1);
  expect_sorted(merged);
  assert_int_equal(taken[0], 9);
  MrgSort<T, true>(merged, queues, lengths, taken, 3, 1);
  assert_true(taken[0] < group && taken[1] == group && taken[2] == 0);
}

TEST(records_sort_on_every_chip) {
  sort_and_merge<float>("chip=950", 32);
  sort_and_merge<half>("chip=a2", 32);
  sort_and_merge<half>("chip=kirin", 32);
  sort_and_merge<float>("chip=310p", 16);
  sort_and_merge<half>("chip=310p", 16);
}

TEST(proposals_carry_all_their_fields) {
  use_core("chip=310p");
  TPipe pipe;
  const auto records = zeros<half>(128);
  const auto merged = zeros<half>(256);
  const auto field = counting<half>(32);
  ProposalConcat(records, field, 1, 4);
  ProposalConcat(records, field[16], 1, 2);
  RpSort16(records, records, 1);
  const uint16_t lengths[4] = {16, 16};
  MrgSort4(merged, {records, records, {}, {}}, MrgSort4Info(lengths, false, 3, 1));
  ProposalExtract(field, merged, 2, 2);
  expect_values(field, {31, 31, 30, 30});
}

TEST(junk_in_disabled_queues_is_silent) {
  TPipe pipe;
  const auto runs = zeros<float>(64);
  const auto out = zeros<float>(128);
  const uint16_t lengths[4] = {32, 31, 60000, 0};
  struct MrgSort4Info info(lengths, true, 3, 1);
  MrgSort(out, {runs, runs[2], runs[1U << 30], out}, info);
  uint16_t n[4];
  GetMrgSortResult(n[0], n[1], n[2], n[3]);
  assert_true(n[0] == 32 && n[1] == 0 && n[2] == 0);
}

TEST(half_records_taken_for_4_bytes_overrun) {
  TPipe pipe;
  const uint16_t lengths[4] = {32, 64};
  const auto queue = zeros<half>(128);
  MrgSort(zeros<half>(512), {queue, queue, {}, {}}, MrgSort4Info(lengths, false, 3, 1));
  const ascref_diagnostic* found = EXPECT_HERE(BUFFER_OVERRUN, "a half record is 8 bytes");
  assert_string_equal(found->call, "MrgSort");
  assert_string_equal(found->operand, "src2");
}

TEST(an_output_sized_by_score_width_names_its_neighbour) {
  TPipe pipe;
  TBuf<> out;
  TQue<TPosition::VECIN, 1> neighbour;
  pipe.InitBuffer(out, 128);
  pipe.InitBuffer(neighbour, 1, 128);
  Sort32(out.Get<float>(), zeros<float>(32), zeros<uint32_t>(32), 1);
  expect_text(EXPECT_HERE(BUFFER_OVERRUN, "needs 256")->detail, "VECIN buffer from " __FILE__);
}

TEST(a_repeat_of_256_is_not_wrapped) {
  TPipe pipe;
  const auto in = zeros<float>(64);
  const auto out = zeros<float>(64);
  const uint16_t lengths[4] = {1, 1, 1, 1};
  Sort32(out, in, in.ReinterpretCast<uint32_t>(), 256);
  EXPECT_HERE(REPEAT_RANGE, "Sort32: repeat is 256");
  MrgSort(out, {in, in[2], in[4], in[6]}, MrgSort4Info(lengths, false, 15, 256));
  EXPECT_HERE(REPEAT_RANGE, "MrgSort: repeat is 256");
}

TEST(an_older_call_names_its_successor) {
  MrgSort4(LocalTensor<float>(), {}, MrgSort4Info());
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "use MrgSort");
}

static constexpr SortConfig kDown = {SortType::RADIX_SORT, true};
static constexpr SortConfig kMergeUp = {SortType::MERGE_SORT, false};

TEST(every_sort_config_overload_is_stable) {
  TPipe pipe;
  const auto src = tensor<int8_t>(4, [](uint32_t i) { return i % 2 != 0 ? -3 : 2; });
  const auto dst = zeros<int8_t>(4);
  const auto order = zeros<uint32_t>(4);
  const auto wide = tensor<int64_t>(4, [](int64_t i) { return -i; });
  const auto wide_order = zeros<int64_t>(4);
  const auto tmp = zeros<uint8_t>(1024);
  Sort(dst, src, 4);
  expect_values(dst, {-3, -3, 2, 2});
  Sort<int8_t, false, kDown>(dst, src, tmp, 4);
  expect_values(dst, {2, 2, -3, -3});
  Sort(dst, order, src, 4);
  expect_values(order, {1, 3, 0, 2});
  Sort<int8_t, false, kDown>(dst, order, src, tmp, 4);
  expect_values(order, {0, 2, 1, 3});
  Sort<int8_t, int64_t>(dst, wide_order, src, wide, 4);
  expect_values(wide_order, {-1, -3, 0, -2});
  Sort<int8_t, int64_t, false, kDown>(dst, wide_order, src, wide, tmp, 4);
  expect_values(wide_order, {0, -2, -1, -3});
}

TEST(an_ascending_merge_sort_leaves_its_source_negated) {
  TPipe pipe;
  auto src = tensor<float>(32, [](uint32_t i) { return 32 - i; });
  const auto dst = zeros<float>(64);
  src.SetSize(31);
  Sort<float, false, kMergeUp>(dst, src, 32);
  EXPECT_HERE(COUNT_OVER_SIZE, "src has GetSize() 31");
  expect_values(dst, {1, 2, 3});
  expect_values(src, {-32, -31});
}

TEST(extract_takes_twice_the_indices_of_half_records_on_a2) {
  use_core("chip=a2");
  TPipe pipe;
  const auto records = counting<uint32_t>(128).ReinterpretCast<half>();
  const auto values = zeros<half>(32);
  const auto order = zeros<uint32_t>(64);
  Extract(values, order[8], records, 1);
  EXPECT_HERE(BUFFER_OVERRUN, "half records give twice as many indices");
  Extract(values, order, records, 1);
  expect_values(order[62], {125, 127});
}

// For rows of floats, on the current chip.
static TopkTiling tiled(int32_t rows, int32_t inner, int32_t k,
                        TopKMode mode = TopKMode::TOPK_NORMAL, bool has_indices = false,
                        bool largest = true) {
  TopkTiling tiling;
  assert_true(TopKTilingFunc(*platform_ascendc::PlatformAscendCManager::GetInstance(), inner, rows,
                             k, sizeof(float), has_indices, mode, largest, tiling));
  return tiling;
}

TEST(topk_refuses_the_tiling_of_another_call) {
  for (const char* chip : {"chip=950", "chip=a2", "chip=310p"}) {
    use_core(chip);
    TPipe pipe;
    const auto src = counting<float>(128);
    const auto values = zeros<float>(32);
    const auto order = zeros<int32_t>(32);
    const auto run = [&](const TopkTiling& tiling, bool largest = true) {
      TopK(values, order, src, {}, {}, 8, tiling, {2, 64, 64}, largest);
    };
    run(tiled(2, 32, 8));
    EXPECT(BAD_ARGUMENT, "made for another inner or mode");
    run(tiled(2, 64, 9));
    EXPECT(BAD_ARGUMENT, "made for another k");
    run(tiled(1, 64, 8), false);
    EXPECT(BAD_ARGUMENT, "made for another outter");
    expect_values(order, {0, 0});
    run(tiled(2, 64, 8));
    expect_values(order, {63, 62});
    run({}, false);
    assert_int_equal(EXPECT(BAD_ARGUMENT, "not made by TopKTilingFunc")->severity,
                     ASCREF_SEVERITY_WARNING);
    expect_values(order, {0, 1});
  }
}

TEST(small_topk_on_a2_takes_its_masks_from_the_tiling) {
  use_core("chip=a2");
  TPipe pipe;
  const auto src = counting<float>(32);
  const auto values = zeros<float>(8);
  const auto order = zeros<int32_t>(8);
  constexpr TopKMode kSmall = TopKMode::TOPK_NSMALL;
  TopK<float, false, false, false, kSmall>(values, order, src, {}, {}, 2, tiled(1, 32, 3, kSmall),
                                           {1, 32, 32});
  EXPECT(BAD_ARGUMENT, "vreduceIdxMask0 is 42, and this call needs 10");
  TopK<float, false, false, false, kSmall>(values, order, src, {}, {}, 2, tiled(1, 32, 2, kSmall),
                                           {1, 32, 32});
  expect_values(order, {31, 30, 0});
}

TEST(topk_pads_rows_and_marks_finished_ones) {
  TPipe pipe;
  const auto src = counting<float>(64);
  const auto values = zeros<float>(16);
  const auto order = zeros<int32_t>(16);
  TopK<float, false, true>(values, order, src, {}, counting<bool>(2), 2, tiled(2, 32, 2),
                           {2, 32, 30});
  expect_values(values, {31, 30, 0, 0, 0, 0, 0, 0, 63, 62});
  expect_values(order, {31, 30, 0, 0, 0, 0, 0, 0, 30, 30});
  TopK<float, true, false, false, TopKMode::TOPK_NSMALL>(
      values, order, src, counting<int32_t>(64), {}, zeros<uint8_t>(512), 2,
      tiled(2, 32, 2, TopKMode::TOPK_NSMALL, true, false), {2, 32, 32}, false);
  expect_values(order, {0, 1, 32, 33});
}

TEST(a_soc_name_picks_its_chip) {
  for (const char* name : {"Ascend950PR_9599", "ascend950", "Ascend350_354f"})
    assert_int_equal(ascref_chip_from_soc(name), ASCREF_CHIP_950);
  for (const char* name : {"Ascend910B1", "Ascend910B4-1", "Ascend910_9391"})
    assert_int_equal(ascref_chip_from_soc(name), ASCREF_CHIP_A2);
  for (const char* name : {"Ascend910B", "Ascend910A", "Ascend310B1", ""})
    assert_true(ascref_chip_from_soc(name) == -1);
}

TEST(a_tie_that_is_cut_through_is_reported) {
  use_core("tie-order=warning");
  TPipe pipe;
  const auto falling = tensor<int32_t>(32, [](uint32_t i) { return 31 - i; });
  const auto scores = tensor<float>(32, [](uint32_t i) { return i == 0 ? 2 : 5; });
  TopK<float, true>(zeros<float>(8), zeros<int32_t>(8), scores, falling, {}, 2,
                    tiled(1, 32, 2, TopKMode::TOPK_NORMAL, true, false), {1, 32, 32}, false);
  EXPECT(TIE_ORDER, "within a tie at 5: it takes index 30 and leaves index 29");

  const auto queues =
      tensor<uint32_t>(16, [](uint32_t i) { return i == 1 ? 4 : 0; }).ReinterpretCast<float>();
  const uint16_t lengths[4] = {1, 1};
  MrgSort(zeros<float>(8), {queues, queues[8], {}, {}}, MrgSort4Info(lengths, true, 3, 1));
  EXPECT(TIE_ORDER, "it takes index 4 and leaves index 0");
}

TEST(host_code_gets_its_sizes) {
  using platform_ascendc::PlatformAscendCManager;
  const auto& here = *PlatformAscendCManager::GetInstance();
  const auto& a2 = *PlatformAscendCManager::GetInstance("Ascend910B3");
  const auto& old = *PlatformAscendCManager::GetInstance("Ascend310P3");
  assert_null(PlatformAscendCManager::GetInstance("Ascend310B"));
  assert_int_equal(GetConcatTmpSize(here, 64, 2), 0);
  assert_int_equal(GetConcatTmpSize(old, 64, 2), 1024);
  assert_int_equal(GetSortTmpSize(a2, 64, 2), 512);

  uint32_t most = 0;
  uint32_t least = 0;
  GetSortMaxMinTmpSize(ge::Shape({3, 11}), ge::DT_FLOAT, ge::DT_INT64, false,
                       {SortType::RADIX_SORT, false, true, true}, most, least);
  assert_true(most == 512 + 19 * 64 && least == most);
  GetSortMaxMinTmpSize(ge::Shape({1}), ge::DT_FLOAT, ge::DT_INT64, false,
                       {SortType::RADIX_SORT, false, false, true}, most, least);
  assert_int_equal(most, 512 + 19 * 64);

  TopkTiling tiling;
  static_assert(sizeof tiling == 112 && std::is_trivially_copyable_v<TopkTiling>);
  assert_true(
      GetTopKMaxMinTmpSize(a2, 32, 2, false, true, TopKMode::TOPK_NSMALL, false, 2, most, least));
  assert_int_equal(most, 12 * 64 + 64);
  assert_true(TopKTilingFunc(a2, 32, 2, 1, 2, true, TopKMode::TOPK_NSMALL, false, tiling));
  assert_int_equal(tiling.tmpLocalSize, (10 * 64 + 64) / 2);
}
