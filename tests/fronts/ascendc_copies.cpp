// The copies and atomics of kernel_operator.h: that each overload reaches the library.
#include <vector>

#include "kernel.h"

namespace {

// Global memory that counts from 1, and a TPipe.
template <class T>
struct Rows {
  explicit Rows(const char* chip = "chip=950") : core(use_core(chip)) {
    for (size_t i = 0; i < data.size(); ++i) data[i] = static_cast<T>(static_cast<float>(i + 1));
    global.SetGlobalBuffer(data.data());
  }

  // Waits for the copies so far.
  void expect(size_t at, std::initializer_list<double> expected) const {
    PipeBarrier<PIPE_ALL>();
    for (const double value : expected) assert_true(static_cast<double>(data[at++]) == value);
  }

  ascref_core* core;
  std::vector<T> data = std::vector<T>(256);
  GlobalTensor<T> global;
  TPipe pipe;
  LocalTensor<T> local = zeros<T>(256);
};

}  // namespace

TEST(pieces_of_blocks_go_all_three_ways) {
  for (const char* chip : {"chip=950", "chip=a2", "chip=310p"}) {
    const Rows<int64_t> rows(chip);
    DataCopy(rows.local, rows.global, {2, 1, 2, 1});
    expect_values(rows.local, {1, 2, 3, 4, 0, 0, 0, 0, 13, 14});
    DataCopy(rows.local[64], rows.local, {2, 1, 1, 0}, DataCopyEnhancedParams());
    PipeBarrier<PIPE_ALL>();
    DataCopyParams params;
    params.blockCount = 2;
    params.blockLen = 1;
    params.dstGap = 1;
    DataCopy(rows.global[100], rows.local[64], params);
    rows.expect(102, {3, 4, 105, 106, 107, 108, 13});
  }
}

TEST(a_tail_takes_the_pad_value_only_on_a_950) {
  for (const bool is_950 : {true, false}) {
    const Rows<int32_t> rows(is_950 ? "chip=950" : "chip=a2");
    const double tail = is_950 ? -1 : 5;
    DataCopyPad(rows.local, rows.global[4], {1, 12, 0, 0, 0}, {true, 0, 0, -1});
    expect_values(rows.local, {5, 6, 7, tail, tail, tail, tail, tail, 0});
    DataCopyPad(rows.local, rows.global, {1, 12, 0, 0, 0}, {false, 0, 0, -2});
    expect_values(rows.local, {1, 2, 3, 1, 1});
  }
}

TEST(the_pad_value_outlasts_the_call_that_set_it) {
  const Rows<half> rows("chip=a2");
  SetPadValue(half(0.5));
  DataCopyPad(rows.local, rows.global, {1, 2, 0, 0, 0}, {false, 1, 0, 7});
  expect_values(rows.local, {0.5, 1, 0.5});
  DataCopyPad(rows.local, rows.global, DataCopyParams(1, 2, 0, 0), {true, 0, 1, 0xC000});
  expect_values(rows.local, {1, -2, -2});
  DataCopyPad(rows.local, rows.global, {1, 2, 0, 0, 0}, {false, 1, 0, 7});
  expect_values(rows.local, {-2, 1, -2});
}

TEST(a_complex_element_is_padded_whole) {
  const Rows<complex32> rows;
  SetPadValue(complex32(1, 2));
  DataCopyPad(rows.local, rows.global, {1, 4, 0, 0, 0}, {false, 1, 0, {}});
  expect_values(rows.local.ReinterpretCast<half>(), {1, 2, 1, 0, 1, 2});
}

TEST(a_negative_gap_repeats_a_row) {
  const Rows<int32_t> rows;
  DataCopyPad(rows.local, rows.global, {2, 32, -32, 0, 0}, {});
  expect_values(rows.local, {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8, 0});
  DataCopyPad(rows.local, rows.global, {2, 32, -33, 0, 0}, {});
  EXPECT_HERE(BAD_ARGUMENT, "srcStride is -33");
}

TEST(compact_rows_are_padded_once_in_each_turn_of_a_loop) {
  const Rows<int32_t> rows;
  SetLoopModePara({2, 1, 40, 32, 0, 0}, DataCopyMVType::OUT_TO_UB);
  DataCopyPad<int32_t, PaddingMode::Compact>(rows.local, rows.global, {3, 8, 4, 0, 0},
                                             {true, 1, 1, -1});
  ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
  expect_values(rows.local, {1, 2, 4, 5, 7, 8, -1, -1, 11, 12, 14, 15, 17, 18, -1, -1, 0});
  DataCopyPad<int32_t, PaddingMode::Compact>(rows.global[100], rows.local, {2, 8, 0, 4, 0});
  rows.expect(100, {1, 2, 103, 4, 5, 106});
}

TEST(slices_take_their_shape_from_the_info_or_the_tensor) {
  Rows<float> rows("chip=a2");
  const SliceInfo packed[] = {{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}};
  const SliceInfo spaced[] = {{2, 20, 3, 1, 30}, {1, 3, 1, 1, 4}};
  DataCopy(rows.local, rows.global, packed, spaced, 2);
  expect_values(rows.local[7], {40, 44});
  expect_values(rows.local[15], {51, 93});

  const uint32_t local_shape[] = {16, 2};
  const uint32_t global_shape[] = {100, 2};
  rows.local.SetShapeInfo(ShapeInfo(2, local_shape));
  rows.global.SetShapeInfo(ShapeInfo(2, global_shape));
  const SliceInfo first_eight[] = {{0, 7, 0, 1}, {0, 1, 0, 1}};
  DataCopy(rows.global, rows.local, first_eight, first_eight, 2);
  rows.expect(7, {40, 9});
  rows.expect(99, {100, 93});
}

TEST(a_matrix_goes_to_columns_and_back) {
  const Rows<int16_t> rows("chip=a2");
  DataCopy(rows.local, rows.global, Nd2NzParams(1, 2, 18, 0, 20, 3, 1, 0));
  expect_values(rows.local[15], {16, 21});
  expect_values(rows.local[48], {17, 18, 0});
  expect_values(rows.local[64], {37, 38, 0});
  DataCopy(rows.global[100], rows.local, Nz2NdParamsFull(1, 2, 32, 1, 3, 40, 1));
  rows.expect(115, {16, 17, 18, 0});
  rows.expect(139, {140, 21});
}

static constexpr NdDmaConfig kNearestOnTheRight = {true, 0, 1};

TEST(a_copy_in_dimensions_pads_by_its_config_or_its_loops) {
  const Rows<float> rows;
  const NdDmaParams<float, 2> params = {{{1, 10}, {1, 3}, {2, 2}, {1, 0}, {0, 1}}, -1};
  NdDmaDci();
  DataCopy(rows.local, rows.global, params);
  expect_values(rows.local, {-1, 1, 2, -1, 11, 12, -1, -1, -1, 0});
  DataCopy<float, 2, kNearestOnTheRight>(rows.local, rows.global, params);
  expect_values(rows.local, {1, 2, 2, 11, 12, 12, 11, 12, 12, 0});
}

TEST(an_atomic_mode_holds_for_every_copy_out) {
  const Rows<int32_t> rows("chip=a2");
  const auto tens = tensor<int32_t>(8, [](int32_t i) { return 10 * i; });
  const auto copy_and_expect = [&](std::initializer_list<double> expected) {
    DataCopyPad(rows.global, tens, {1, 12, 0, 0, 0});
    rows.expect(0, expected);
  };
  SetAtomicAdd<int32_t>();
  copy_and_expect({1, 12, 23, 4});
  SetAtomicMax<int32_t>();
  copy_and_expect({1, 12, 23, 4});
  SetAtomicMin<int32_t>();
  DataCopy(rows.global, tens, 8);
  rows.expect(0, {0, 10, 20, 4});
  SetAtomicAdd<float>();
  SetAtomicNone();
  SetAtomicType<int32_t>();
  copy_and_expect({0, 20, 40, 4});
  DisableDmaAtomic();
  copy_and_expect({0, 10, 20, 4});
}

TEST(blocks_share_memory_through_atomics_of_one_kind) {
  static bool mixes_kinds;
  const auto kernel = [](int32_t* counts) {
    TPipe pipe;
    GlobalTensor<int32_t> global;
    global.SetGlobalBuffer(counts);
    mixes_kinds&& GetBlockIdx() == 2 ? SetAtomicMax<int32_t>() : SetAtomicAdd<int32_t>();
    DataCopy(global, counting<int32_t>(8), 8);
    Fill(global, 8, 10);
    DisableDmaAtomic();
    AtomicAdd(counts + 16, 5);
  };
  auto* counts = static_cast<int32_t*>(GmAlloc(128));
  memset(counts, 0, 128);
  mixes_kinds = false;
  ICPU_RUN_KF(kernel, 3, counts);
  assert_true(counts[7] == 51 && counts[16] == 15);
  expect_silence();
  mixes_kinds = true;
  ICPU_RUN_KF(kernel, 3, counts);
  EXPECT(BLOCK_RACE, "atomics of different kinds");
  EXPECT(BLOCK_RACE, "Fill");
  GmFree(counts);
}

TEST(an_atomic_copy_of_part_of_an_element_names_the_mode) {
  const Rows<int16_t> rows;
  SetAtomicAdd<float>();
  DataCopyPad(rows.global, rows.local, {1, 6, 0, 0, 0});
  expect_text(EXPECT_HERE(MISALIGNED, "atomic on float")->detail, "was set at " __FILE__);
  DisableDmaAtomic();
}

TEST(scalar_atomics_return_the_old_value) {
  Rows<uint32_t> rows;
  uint32_t* element = rows.data.data();
  assert_true(AtomicAdd(element, 4U) == 1 && AtomicMax(element, 9U) == 5);
  assert_true(AtomicMin(element, 7U) == 9 && AtomicCas(element, 7U, 3U) == 7);
  assert_true(AtomicExch(element, 8U) == 3 && *element == 8);

  uint16_t type = 0;
  uint16_t operation = 1;
  SetStoreAtomicConfig<AtomicDtype::ATOMIC_S16, AtomicOp::ATOMIC_SUM>();
  GetStoreAtomicConfig(type, operation);
  assert_true(type == 3 && operation == 0);
}
