// Comparisons, reductions, gathers and transposes in Ascend C++: that each overload reaches the
// library with its arguments in their places.
#include "kernel.h"

static const BinaryRepeatParams kBinary;
static const UnaryRepeatParams kUnary;

template <class T>
static LocalTensor<T> filled(uint32_t count, double value) {
  return tensor<T>(count, [value](uint32_t) { return static_cast<T>(value); });
}

// 0, 5, 10, ... modulo the count, so that each number is there once.
template <class T>
static LocalTensor<T> shuffled(uint32_t count) {
  return tensor<T>(count, [count](uint32_t i) { return i * 5 % count; });
}

TEST(a_comparison_gives_a_bit_for_each_lane) {
  use_core("chip=a2");
  TPipe pipe;
  const auto numbers = counting<float>(128);
  const auto threes = filled<float>(128, 3);
  const auto bits = zeros<uint8_t>(32);
  const std::pair<CMPMODE, int> modes[] = {{CMPMODE::LT, 0x07}, {CMPMODE::GT, 0xF0},
                                           {CMPMODE::EQ, 0x08}, {CMPMODE::LE, 0x0F},
                                           {CMPMODE::GE, 0xF8}, {CMPMODE::NE, 0xF7}};
  for (const auto& [mode, expected] : modes) {
    Compare(bits, numbers, threes, mode, 128);
    assert_int_equal(bits.GetValue(0), expected);
  }
  Compares(bits, numbers, 66.0F, CMPMODE::EQ, 128);
  expect_values(bits[8], {4, 0});
  CompareScalar<float, uint8_t, false>(bits, numbers, 17, CMPMODE::EQ, MASK_PLACEHOLDER, 2,
                                       {1, 1, 8, 2});
  expect_values(bits, {0, 0, 2, 0, 0, 0, 0, 0, 2});
  Compare(bits, threes, numbers, CMPMODE::GT, 1, 2, {1, 1, 1, 8, 8, 0});
  expect_values(bits, {7, 0, 0, 0, 0, 0, 0, 0, 7});
}

TEST(the_950_heeds_a_comparisons_mask_and_takes_a_scalar_anywhere) {
  TPipe pipe;
  const auto numbers = counting<int32_t>(64);
  const auto bits = zeros<uint8_t>(32);
  const auto picked = zeros<int32_t>(8);
  uint64_t mask[] = {0x35};
  Compares(bits, 2, numbers, CMPMODE::LE, mask, 1, kUnary);
  expect_values(bits, {0x34, 0});
  static constexpr BinaryConfig kLeft = {0};
  Select<BinaryDefaultType, uint8_t, kLeft>(picked, bits, numbers[9], numbers,
                                            SELMODE::VSEL_TENSOR_SCALAR_MODE, 8);
  expect_values(picked, {0, 1, 9, 3, 9, 9, 6, 7});
  Compares(bits, numbers, numbers[3], CMPMODE::LT, 64);
  expect_values(bits, {7, 0});
}

TEST(select_has_three_modes) {
  use_core("chip=a2");
  TPipe pipe;
  const auto numbers = counting<float>(128);
  const auto others = filled<float>(128, -1);
  const auto out = zeros<float>(128);
  const auto bits = tensor<uint64_t>(4, [](uint32_t i) { return i == 0 ? 5 : 2; });
  Select(out, bits, numbers, others, SELMODE::VSEL_CMPMASK_SPR, 128);
  expect_values(out[64], {64, -1, 66});
  Select(out, bits, numbers, others, SELMODE::VSEL_TENSOR_TENSOR_MODE, 2, 2, kBinary);
  expect_values(out[64], {-1, 65, 66});
  Select<float>(out, bits, numbers, 7, SELMODE::VSEL_TENSOR_SCALAR_MODE, 128);
  expect_values(out[64], {7, 65, 7});
}

TEST(the_compare_mask_holds_bits_a_scalar_or_an_address) {
  for (const char* chip : {"chip=a2", "chip=950"}) {
    use_core(chip);
    TPipe pipe;
    const auto numbers = counting<float>(128);
    const auto threes = filled<float>(128, 3);
    const auto out = zeros<float>(128);
    const auto bits = zeros<uint64_t>(4);
    Compare(numbers, threes, CMPMODE::LT, 64, kBinary);
    GetCmpMask(bits);
    assert_int_equal(bits.GetValue(0), 7);
    bits.SetValue(1, 2);
    SetVectorMask<float>(64);
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(out, numbers, threes, 2, kBinary);
    expect_values(out[65], {65, 66, 3});

    SetCmpMask(numbers[8]);
    Select(out, bits, numbers, 2, kBinary);
    expect_values(out[64], {8, 65, 8});

    // Code for a device keeps 32 bits of the address.
    SetCmpMask(filled<uint32_t>(8, static_cast<uint32_t>((uint64_t)bits.GetPhyAddr())));
    Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(out, numbers, threes, 2, kBinary);
    expect_values(out[64], {3, 65, 3});
  }
}

TEST(pairs_blocks_and_repeats_reduce_under_both_names) {
  use_core("chip=a2");
  TPipe pipe;
  const auto numbers = counting<float>(256);
  const auto out = zeros<float>(128);
  const auto indices = out.ReinterpretCast<uint32_t>();
  uint64_t mask[] = {0x0106, 0};
  ReducePairElem<ReduceType::SUM>(out, numbers, 4, 2, 2, 1, 8);
  expect_values(out[64], {129, 133, 0});
  PairReduceSum(out, numbers, 1, mask, 1, 1, 8);
  expect_values(out, {1, 2, 0, 0, 8});
  ReduceDataBlock<ReduceType::MAX>(out, numbers, 16, 2, 1, 2, 16);
  expect_values(out[8], {135, 151, 0});
  BlockReduceSum(out, numbers, 1, mask, 1, 1, 8);
  expect_values(out, {3, 8});
  BlockReduceMin(out, numbers, 1, mask, 1, 1, 8);
  expect_values(out, {1, 8});
  BlockReduceMax(out, numbers, 1, 12, 1, 1, 8);
  expect_values(out, {7, 11});
  BlockReduceSumIntrinsicsImpl((float*)out.GetPhyAddr(), (float*)numbers.GetPhyAddr(), 1, 1, 1, 8);
  expect_values(out, {28, 38});

  ReduceRepeat<ReduceType::SUM>(out, numbers, 4, 2, 1, 1, 1, ReduceOrder::ORDER_ONLY_INDEX);
  expect_values(out, {6, 38});
  WholeReduceSum(out[1], numbers, mask, 2, 2, 1, 8);
  expect_values(out, {6, 11, 0, 203});
  RepeatReduceSum(out, numbers, 2, 9, 0, 2, 1, 1);
  expect_values(out, {44, 116});
  WholeReduceMax(out, numbers, 10, 2, 1, 1, 8);
  assert_true(out.GetValue(2) == 73 && indices.GetValue(3) == 9);
  float value = 0;
  float index = 0;
  GetReduceRepeatMaxMinSpr(value, index);
  assert_true(value == 73 && ascref_detail::bits_of(index) == 73);
  WholeReduceMin(out, numbers[8], mask, 1, 1, 1, 8, ReduceOrder::ORDER_INDEX_VALUE);
  assert_true(indices.GetValue(0) == 1 && out.GetValue(1) == 9);
  ReduceRepeat<ReduceType::MAX>(out, numbers, 5, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
  expect_values(out, {4, 68});
}

TEST(a_whole_tensor_reduces_on_every_chip) {
  for (const char* chip : {"chip=950", "chip=a2", "chip=310p", "chip=kirin"}) {
    use_core(chip);
    TPipe pipe;
    const auto numbers = shuffled<float>(201);
    const auto out = zeros<float>(8);
    const auto tmp = zeros<float>(16);
    const auto indices = out.ReinterpretCast<uint32_t>();
    ReduceSum(out, numbers, tmp, 201);
    ReduceSum(out[1], numbers, tmp, 2, 2, 1);
    expect_values(out, {20100, 90});
    ReduceMax(out, numbers, tmp, 201, true);
    assert_true(out.GetValue(0) == 200 && indices.GetValue(1) == 40);
    ReduceMin(out[1], numbers[8], tmp, 100);
    expect_values(out, {200, 3});
    uint64_t mask[] = {6, 0};
    ReduceMin<float>(out, numbers, tmp, mask, 2, 5, true);
    assert_true(out.GetValue(0) == 4 && indices.GetValue(1) == 41);
  }
}

// 2048 + 1 rounds to 2048 in a half, so each order of additions has its own result.
TEST(a_sum_has_the_order_of_its_chip) {
  const std::pair<const char*, double> chips[] = {
      {"chip=a2", 2048}, {"chip=310p", 2050}, {"chip=950", 2050}};
  for (const auto& [chip, expected] : chips) {
    use_core(chip);
    TPipe pipe;
    const auto terms =
        tensor<half>(640, [](uint32_t i) { return i == 0 ? 2048 : i == 256 || i == 384; });
    const auto out = zeros<half>(16);
    ReduceSum(out, terms, zeros<half>(16), 640);
    expect_values(out, {expected});
    if (expected == 2048) assert_true(GetAccVal<half>() == 2048.0F);
  }
}

TEST(a_half_sum_saturates_at_each_step_if_asked_to) {
  use_core("chip=310p");
  TPipe pipe;
  const float terms[] = {60000, 60000, -30000, 100};
  const auto src = tensor<half>(16, [&](uint32_t i) { return i < 4 ? terms[i] : 0; });
  BlockReduceSum(src, src, 1, 4, 1, 1, 8);
  expect_values(src, {35584});  // the half that is nearest to 65504 - 29904
}

TEST(a_reduction_on_a2_ends_with_its_own_waits) {
  use_core("chip=a2");
  TPipe pipe;
  static float memory[8];
  GlobalTensor<float> global;
  global.SetGlobalBuffer(memory, 8);
  const auto numbers = counting<float>(64);
  ReduceMax(numbers, numbers, numbers, 64);
  DataCopy(global, numbers, 8);
  PipeBarrier<PIPE_ALL>();
  assert_true(global.GetValue(0) == 63);
}

TEST(offsets_pick_elements_and_blocks) {
  TPipe pipe;
  const auto numbers = counting<uint32_t>(128);
  const auto offsets = tensor<uint32_t>(128, [](uint32_t i) { return 32 * (7 - i % 8); });
  const auto out = zeros<uint32_t>(128);
  Gather(out, numbers, offsets, 4, 2, 2, 1);
  expect_values(out[7], {0, 57, 49, 0});
  Gatherb(out, numbers, offsets, 1, {2, 8});
  expect_values(out[15], {0, 48, 49});
  Scatter(out, numbers[8], offsets, 8, 3);
  assert_true(out.GetValue(58) == 8 && out.GetValue(42) == 10);
  uint64_t mask[] = {4};
  Scatter(out, numbers, offsets, 0, mask, 1, 8);
  expect_values(out[40], {2});
}

TEST(a_pattern_may_be_a_tensor) {
  use_core("chip=a2");
  TPipe pipe;
  const auto numbers = counting<float>(128);
  const auto out = zeros<float>(128);
  const auto bits = tensor<uint32_t>(16, [](uint32_t i) { return i == 0 ? 0x12 : i == 8; });
  uint64_t kept = 0;
  GatherMask(out, numbers, bits, true, 5, {1, 2, 8, 1}, kept);
  assert_int_equal(kept, 3);
  expect_values(out, {1, 4, 64, 0});
  GatherMask(out, numbers, 4, {1, 2, 8, 0});
  assert_int_equal(GetGatherMaskRemainCount(), 32);
  expect_values(out, {1, 5, 9});
}

TEST(blocks_are_filled_and_padded) {
  use_core("chip=310p");
  TPipe pipe;
  const auto numbers = counting<float>(64);
  const auto out = zeros<float>(256);
  Brcb(out, numbers, 2, {2, 1});
  expect_values(out[15], {8, 1});
  VectorPadding(out, numbers[8], 2, false, 8);
  expect_values(out, {0, 15, 14, 13, 12, 11, 10, 9});
  VectorPadding(out, numbers[8], 2, true, 7, 1, kUnary);
  expect_values(out, {14, 13, 12, 11, 10, 9, 8, 9});
}

TEST(interleaving_is_undone) {
  TPipe pipe;
  const auto numbers = counting<int64_t>(16);
  const auto low = zeros<int64_t>(8);
  const auto high = zeros<int64_t>(8);
  Interleave(low, high, numbers, numbers[8], 4);
  expect_values(low, {0, 8, 1, 9});
  expect_values(high, {2, 10, 3, 11});
  DeInterleave(numbers[8], numbers, low, high, 4);
  expect_values(numbers, {8, 9, 10, 11});
  DeInterleave(low, high, numbers, 6);
  expect_values(high, {9, 11, 5, 11});
}

TEST(matrices_and_images_are_transposed) {
  use_core("chip=a2");
  TPipe pipe;
  const auto numbers = counting<half>(256);
  const auto out = zeros<half>(256);
  Transpose(out, numbers);
  expect_values(out[15], {240, 1, 17});
  const auto tmp = zeros<uint8_t>(7 * 512);
  Transpose(out, numbers, tmp, {2, 3, 2, 8, TransposeType::TRANSPOSE_NCHW2NHWC});
  expect_values(out[47], {47, 48, 64, 80, 49});
  Transpose(out, numbers, tmp, {1, 3, 2, 8, TransposeType::TRANSPOSE_NHWC2NCHW});
  expect_values(out[15], {45, 1, 4});
}

TEST(listed_blocks_are_transposed_in_each_spelling) {
  use_core("chip=a2");
  TPipe pipe;
  const auto numbers = counting<float>(256);  // 16 rows of 16
  const auto out = zeros<float>(256);
  const auto lists = zeros<uint64_t>(32);
  LocalTensor<float> dst[16];
  LocalTensor<float> src[16];
  uint64_t addresses[32];
  for (uint32_t i = 0; i < 16; ++i) {
    dst[i] = out[8 * i];
    src[i] = numbers[16 * i];
    lists.SetValue(i, addresses[i] = (uint64_t)dst[i].GetPhyAddr());
    lists.SetValue(16 + i, addresses[16 + i] = (uint64_t)src[i].GetPhyAddr());
  }
  TransDataTo5HD(dst, src, {false, false, 2, 16, 1});
  for (uint32_t i = 0; i < 256; ++i) assert_int_equal(out.GetValue(i), i % 16 * 16 + i / 16);
  TransDataTo5HD<float>(addresses, addresses + 16, {false, false, 1, 0, 1});  // it steps first
  expect_values(out, {8, 24});
  TransDataTo5HD<float>(lists, lists[16], {});
  expect_values(out, {0, 16});
}

TEST(interpolation_weighs_gathered_rows) {
  TPipe pipe;
  const auto rows = tensor<half>(512, [](uint32_t i) { return i / 128 + 1; });
  const auto offsets = tensor<uint32_t>(32, [](uint32_t i) { return 32 * i; });
  const auto weights = counting<half>(32);
  const auto out = zeros<half>(512);
  BilinearInterpolation(out, rows, offsets, weights, 128, 2, false, 1, 256, 2, {});
  assert_true(out.GetValue(127) == 2.0F && out.GetValue(128) == 0.0F && out.GetValue(256) == 18.0F);
  BilinearInterpolation(out, rows, offsets, weights, 128, 2, true, 1, 128, 2, {});
  expect_values(out[15], {16, 19});
}

TEST(a_scattered_gather_hides_no_earlier_access) {
  for (const bool waits : {false, true}) {
    use_core("chip=950");
    TPipe pipe;
    static float memory[8];
    GlobalTensor<float> global;
    global.SetGlobalBuffer(memory, 8);
    const auto early = zeros<float>(16);
    const auto table = zeros<float>(8 * 4096);
    const auto picked = zeros<float>(4096);
    const auto offsets =
        tensor<uint32_t>(4096, [](uint32_t i) { return 32 * i + 4 * (i * i % 7); });
    Adds(early[8], early, 1.0F, 8);
    Gather(picked, table, offsets, 0, 4096);
    if (waits) PipeBarrier<PIPE_ALL>();
    DataCopy(early, global, 8);
    if (!waits) EXPECT_HERE(MISSING_SYNC, "does not wait for Adds");
  }
}

TEST(a_gather_mask_that_may_spill_does) {
  use_core("chip=a2 buffer-overrun=warning");
  TPipe pipe;
  const auto numbers = counting<float>(64);
  const auto small = zeros<float>(24);
  const auto next = zeros<float>(16);
  uint64_t kept = 0;
  GatherMask(small, numbers, 2, false, 0, {1, 1, 8, 0}, kept);
  EXPECT_HERE(BUFFER_OVERRUN, "warning");
  assert_int_equal(kept, 32);
  expect_values(next[6], {61, 63, 0});
}

TEST(a_wrong_mode_is_named_with_those_that_would_do) {
  use_core("chip=310p");
  TPipe pipe;
  const auto numbers = counting<float>(64);
  WholeReduceMax(numbers, numbers, 64, 1, 1, 1, 8, ReduceOrder::ORDER_ONLY_INDEX);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "use ORDER_VALUE_INDEX, ORDER_INDEX_VALUE");
  SetCmpMask(filled<uint32_t>(8, static_cast<uint32_t>((uint64_t)numbers.GetPhyAddr() - 32)));
  Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(numbers, numbers, numbers, 1, kBinary);
  EXPECT_HERE(BAD_ARGUMENT, "holds no address in UB");
}
