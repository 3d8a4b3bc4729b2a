// The high-level calls: that each overload reaches the library, with results worked out by hand.
#include <tiling/tiling_api.h>

#include <cmath>

#include "kernel.h"

namespace {

template <class T>
LocalTensor<T> tensor_of(std::initializer_list<double> values, uint32_t count = 64) {
  return tensor<T>(count, [&](uint32_t i) { return values.begin()[i % values.size()]; });
}

template <class T>
void expect_near(const LocalTensor<T>& actual, std::initializer_list<double> expected) {
  const double tolerance = sizeof(T) == 2 ? 2e-3 : 1e-6;
  uint32_t i = 0;
  for (const double value : expected) {
    const auto got = static_cast<double>(actual.GetValue(i++));
    if (!(std::fabs(got - value) <= tolerance * std::fabs(value)))
      fail_msg("element %u is %.9g, not %.9g", i - 1, got, value);
  }
}

constexpr uint16_t kSpoilt = ASCREF_FILL_PATTERN;
const double kLn3 = std::log(3.0);

template <class T>
void check_functions(const char* chip) {
  use_core(chip);
  TPipe pipe;
  const auto x = tensor_of<T>({-2.5, 0.5, 1.5, 4});
  const auto y = zeros<T>(64);
  const auto tmp = zeros<uint8_t>(2048);
  Sigmoid(y, x);
  expect_near(y, {0.07585818002, 0.6224593312});
  Tanh(y, x, tmp);
  expect_near(y, {-0.9866142982, 0.4621171573});
  Silu(y, x, 4);
  expect_near(y, {-0.1896454501, 0.3112296656});
  Swish(y, x, 4, T(2));
  expect_near(y, {-0.01673212731, 0.3655292893});
  Floor(y, x, 4);
  expect_values(y, {-3, 0, 1, 4});
  Ceil(y, x, tmp, 4);
  expect_values(y, {-2, 1, 2, 4});
  Round(y, x, 4);
  expect_values(y, {-2, 0, 2, 4});
  Trunc(y, x);
  expect_values(y, {-2, 0, 1, 4});
  Frac(y, x, tmp);
  expect_values(y, {-0.5, 0.5, 0.5, 0});
  Sign(y, x);
  expect_values(y, {-1, 1, 1, 1});
  ClampMin(y, x, T(1), 4);
  expect_values(y, {1, 1, 1.5, 4});
  ClampMax(y, x, tmp, T(1), 4);
  expect_values(y, {-2.5, 0.5, 1, 1});
  Power(y, x, T(2));
  expect_values(y, {6.25, 0.25, 2.25, 16});
  Power(y, T(4), x, tmp, 4);
  expect_values(y, {0.03125, 2, 8, 256});
  const auto tens = tensor_of<T>({0.25, 100});
  Log(y, tens);
  expect_near(y, {-1.386294361, 4.605170186});
  Log2(y, tens, tmp, 2);
  expect_near(y, {-2, 6.64385619});
  Log10(y, tens, 2);
  expect_near(y, {-0.6020599913, 2});
}

template <class T>
void check_softmaxes(const char* chip) {
  use_core(chip);
  TPipe pipe;
  constexpr uint32_t kBlock = 32 / sizeof(T);
  const auto x = tensor_of<T>({0, kLn3, 50, 50});  // the fifties are padding
  const auto y = zeros<T>(64);
  const auto sum = zeros<T>(64);
  const auto max = zeros<T>(64);
  const ge::Shape shape({2, 16});
  const auto tmp = zeros<uint8_t>(GetSoftMaxMinTmpSize(shape, sizeof(T), false));
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(shape, sizeof(T), tmp.GetSize(), tiling);
  const SoftMaxShapeInfo info = {2, 16, 2, 2};

  SoftMax<T>(y, x, tiling, info);
  expect_near(y[16], {0.25, 0.75});
  SoftMax<T>(y, sum, max, x, tmp, tiling, info);
  expect_near(sum[kBlock], {4.0 / 3, 4.0 / 3});
  expect_near(max[kBlock], {kLn3, kLn3});
  SimpleSoftMax<T>(y, sum, max, tensor_of<T>({kLn3, 0}), tiling, info);
  expect_near(y, {0.75, 0.25});
  LogSoftMax<T>(y, sum, max, x, tmp, LogSoftMaxTiling{}, info);
  expect_near(y, {std::log10(0.25), std::log10(0.75)});
}

constexpr TanhConfig kPreciseTanh = {TanhAlgo::SUBSECTION_COMPENSATION};
constexpr PowerConfig kPrecisePower = {PowerAlgo::DOUBLE_FLOAT_TECH};
constexpr SoftmaxConfig kCompact = {true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
constexpr CumSumConfig kDownwards = {false, false, true,
                                     CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY};
constexpr TopKConfig kSmallestFirst = {TopKAlgo::RADIX_SELECT, TopKOrder::SMALLEST, true};
constexpr TopKConfig kUnsorted = {TopKAlgo::RADIX_SELECT, TopKOrder::UNSET, false};

}  // namespace

TEST(each_function_follows_its_formula) {
  check_functions<float>("chip=950");
  check_functions<half>("chip=a2");
  check_functions<float>("chip=310p");
}

TEST(the_950_has_more_functions_and_types) {
  TPipe pipe;
  const auto x = tensor_of<float>({1e-6, 2.5, -7});
  const auto y = zeros<float>(64);
  Tanh<float, false, kPreciseTanh>(y, x);
  expect_near(y, {1e-6});
  Rint(y, x, 3);
  expect_values(y, {0, 2, -7});
  Clamp(y, x, -1.0F, tensor_of<float>({0, 2}), 3);
  expect_values(y, {0, 2, -1});
  Power<float, false, kPrecisePower>(y, x, tensor_of<float>({0, 2, 3}));
  expect_values(y, {1, 6.25, -343});
  const auto whole = zeros<int16_t>(64);
  Power(whole, tensor_of<int16_t>({3, -1, 2, 2}), tensor_of<int16_t>({4, -3, -1, 15}), 4);
  expect_values(whole, {81, -1, 0, -32768});
  Xor(whole, tensor_of<int16_t>({3}), tensor_of<int16_t>({5, -1}));
  expect_values(whole, {6, -4});
}

TEST(a_call_spoils_the_tmp_that_it_uses_and_resets_the_mask) {
  use_core("chip=a2");
  TPipe pipe;
  const auto x = zeros<float>(64);
  const auto y = zeros<float>(64);
  const auto tmp = zeros<uint16_t>(256);
  SetVectorMask<float>(1);
  Sigmoid(y, x, tmp.ReinterpretCast<uint8_t>(), 40);
  expect_values(tmp[79], {kSpoilt, 0});
  Duplicate<float, false>(y, 2.0F, MASK_PLACEHOLDER, 1, 1, 8);
  expect_values(y[63], {2});
}

TEST(mistakes_are_named_at_their_line) {
  use_core("chip=a2");
  TPipe pipe;
  const auto x = zeros<float>(64);
  Sigmoid(zeros<float>(64), x, zeros<uint8_t>(96));
  EXPECT_HERE(TMP_SIZE, "tmp needs 128 bytes but has 96");
  Sigmoid(x, x);
  EXPECT_HERE(TOLERATED_LIMIT, "dst is src, which the manual forbids");
  Sigmoid(x.ReinterpretCast<int32_t>(), zeros<int32_t>(64));
  EXPECT_HERE(BAD_ARGUMENT, "the type is int32, but on chip a2 this call takes float, half");
  SoftMax<float>(x, x, SoftMaxTiling{});
  EXPECT_HERE(BAD_ARGUMENT, "srcM is 0");
  EXPECT_HERE(BAD_ARGUMENT, "srcK is 0");
  SoftMax<float, false, false, true>(x, x, x, x, SoftMaxTiling{}, {4, 16, 4, 16});
  EXPECT_HERE(UNSUPPORTED, "NZ format");
}

TEST(softmaxes_ignore_the_padding) {
  check_softmaxes<float>("chip=950");
  check_softmaxes<half>("chip=a2");
  check_softmaxes<float>("chip=310p");
}

TEST(softmax_takes_its_shape_from_src_and_may_reuse_it) {
  use_core("chip=a2");
  TPipe pipe;
  auto x = tensor_of<float>({0, kLn3});
  const auto y = zeros<float>(64);
  const uint32_t shape[] = {2, 2, 8};
  x.SetShapeInfo(ShapeInfo(3, shape));
  SoftMax<float, true>(y, x, SoftMaxTiling{});
  expect_near(y[30], {1.0 / 16, 3.0 / 16, 0});
  expect_near(x, {1.0 / 3, 1});
}

TEST(flash_softmax_carries_its_totals_from_block_to_block) {
  use_core("chip=a2");
  TPipe pipe;
  const SoftMaxShapeInfo shape = {1, 16, 1, 16};
  constexpr SoftMaxTiling kTiling = SoftMaxFlashV2TilingFunc({1, 16, 1, 16}, 2, 4, 4096);
  const auto y = zeros<half>(16);
  const auto decay = zeros<half>(16);
  const auto sum = zeros<float>(8);
  const auto max = zeros<float>(8);
  SoftmaxFlashV2<half>(y, sum, max, zeros<half>(16), {}, {}, {}, kTiling, shape);
  expect_values(sum, {16, 16});
  SoftmaxFlashV2<half, true>(y, sum, max, tensor_of<half>({1}), decay, sum, max, kTiling, shape);
  expect_near(sum, {16 + 16 / M_E});
  expect_near(decay[15], {1 / M_E});

  const auto own = zeros<float>(8);
  const auto new_sum = zeros<float>(8);
  const auto new_max = zeros<float>(8);
  SoftmaxFlashV2<float, true, false, false, false, kCompact>(
      zeros<float>(16), own, new_sum, new_max, tensor_of<float>({-1}), zeros<float>(8), sum, max,
      zeros<uint8_t>(512), kTiling, shape);
  expect_values(own, {-1, 0});
  expect_values(new_max, {1, 0});
}

TEST(broadcast_repeats_rows_columns_and_inner_axes) {
  TPipe pipe;
  const auto x = counting<half>(32);
  const auto y = zeros<half>(64);
  const uint32_t wide[] = {2, 16};
  const uint32_t row[] = {1, 16};
  const uint32_t column[] = {2, 1};
  Broadcast<half, 2, 0>(y, x, wide, row);
  expect_values(y[15], {15, 0, 1});
  BroadCast<half, 2, 1>(y, x, wide, column, zeros<uint8_t>(32));
  expect_values(y[15], {0, 1, 1});

  const uint32_t cube[] = {2, 2, 3};
  const uint32_t slab[] = {2, 1, 3};
  BroadcastTiling tiling;
  GetBroadcastTilingInfo<half>(3, cube, slab, false, tiling);
  Broadcast(y, x, cube, slab, &tiling);
  expect_values(y, {0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5});
  Broadcast(y, x, cube, cube, &tiling);
  EXPECT_HERE(BAD_ARGUMENT, "srcShape");
}

TEST(global_memory_is_filled_to_the_element) {
  use_core("chip=a2");
  TPipe pipe;
  static int32_t words[40000];
  GlobalTensor<int32_t> global;
  global.SetGlobalBuffer(words);
  InitGlobalMemory(global, 39999, -1);
  PipeBarrier<PIPE_ALL>();
  InitOutput(global[1], 2);
  PipeBarrier<PIPE_ALL>();
  SetAtomicAdd<int32_t>();
  Fill(global, 2, 5);
  SetAtomicNone();
  const int32_t expected[] = {4, 5, 0, -1};
  assert_memory_equal(words, expected, sizeof expected);
  assert_true(words[39998] == -1 && words[39999] == 0);
}

TEST(matrices_reduce_along_either_axis) {
  using Pattern::Reduce::AR;
  using Pattern::Reduce::RA;
  use_core("chip=a2");
  TPipe pipe;
  const auto x = counting<float>(16);
  const auto y = zeros<float>(8);
  const auto tmp = zeros<uint8_t>(512);
  const uint32_t shape[] = {2, 3};  // 0 1 2, and after the padding 8 9 10
  ReduceSum<float, AR>(y, x, shape, true);
  expect_values(y, {3, 27});
  ReduceMean<float, RA>(y, x, tmp, shape, true);
  expect_values(y, {4, 5, 6});
  ReduceProd<float, AR>(y, x, tmp, shape, true);
  expect_values(y, {0, 720});
  ReduceMax<float, AR, true>(y, x, shape, true);
  expect_values(y, {2, 10});
  ReduceMin<float, RA>(y, x, shape, true);
  expect_values(y, {0, 1, 2});
  const auto truths = tensor_of<float>({1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0});
  ReduceAny<float, RA>(y, truths, shape, true);
  expect_values(y, {1, 1, 0});
  ReduceAll<float, RA>(y, truths, shape, true);
  expect_values(y, {1, 0, 0});
  Sum(y, x, {2, 8, 4});
  expect_values(y, {6, 38});
  Mean(y, x, tmp, {2, 8, 4});
  expect_values(y, {1.5, 9.5});
  const auto mean = zeros<half>(16);
  Mean<half, float>(mean, tensor_of<half>({60000}), {1, 16, 4});
  expect_values(mean, {60000});
}

TEST(sum_adds_neighbours_first) {
  TPipe pipe;
  const auto total = zeros<half>(16);
  Sum(total, tensor_of<half>({2048, 0, 1, 1}), {1, 16, 4});  // one at a time, each 1 would be lost
  expect_values(total, {2050});
}

TEST(cumsum_runs_along_either_axis) {
  TPipe pipe;
  const auto x = counting<float>(24);
  const auto y = zeros<float>(24);
  const auto last = zeros<float>(8);
  CumSum(y, last, x, {3, 8});
  expect_values(last, {16, 33, 51});
  CumSum<float, kDownwards>(y, last, x, zeros<uint8_t>(32), {3, 8});
  expect_values(y[8], {8, 10});
  expect_values(last, {24, 27});
}

TEST(quantization_rounds_to_even_and_saturates) {
  use_core("chip=a2");
  TPipe pipe;
  const auto x = tensor_of<float>({0.25, 0.75, 100, -100});
  const auto y = zeros<int8_t>(64);
  AscendQuant(y, x, 2.0F, 1.0F);
  expect_values(y, {2, 2, 127, -128});
  const auto scales = tensor_of<float>({4, 8}, 32);
  AscendQuant<float>(y, x, zeros<uint8_t>(512), scales, tensor_of<float>({0, -1}, 32));
  expect_values(y[32], {1, 5});
  expect_values(scales.ReinterpretCast<half>(), {4, 8});  // as the vendor's code leaves them
}

TEST(the_950_quantizes_to_fp8) {
  TPipe pipe;
  const auto bytes = zeros<uint8_t>(64);
  AscendQuant<fp8_e4m3fn_t, half>(bytes.ReinterpretCast<fp8_e4m3fn_t>(),
                                  tensor_of<half>({0.5, 900}), tensor_of<half>({2}, 32), half(0),
                                  32, 64);
  expect_values(bytes, {0x38, 0x7E});
}

TEST(quantize_shares_a_scale_as_its_policy_says) {
  static constexpr QuantizeConfig kWhole = {QuantizePolicy::PER_TENSOR, true,
                                            RoundMode::CAST_FLOOR};
  static constexpr QuantizeConfig kColumns = {QuantizePolicy::PER_CHANNEL, true};
  static constexpr QuantizeConfig kRows = {QuantizePolicy::PER_TOKEN, false};
  static constexpr QuantizeConfig kGroups = {QuantizePolicy::PER_GROUP, true};
  TPipe pipe;
  const auto x = tensor_of<float>({1.25}, 192);
  Duplicate(x, 1.25F, 192);
  const auto y = zeros<int8_t>(192);
  const auto scales = tensor_of<float>({2, 4, 8, 200}, 96);
  const auto at = [&](int row, int column) { return int{y.GetValue(row * 96 + column)}; };
  Quantize<kWhole>(y, x, 3.0F, 1.0F, {2, 96});
  assert_int_equal(at(1, 95), 4);
  Quantize<kColumns>(y, x, zeros<uint8_t>(32), scales, scales, {2, 96});
  expect_values(y[96], {4, 9, 18, 127});
  Quantize<kRows>(y, x, scales, 50.0F, {2, 96});
  assert_int_equal(at(0, 95), 2);
  assert_int_equal(at(1, 0), 5);
  Quantize<kGroups>(y, x, scales, -1.0F, {2, 96, 64});  // the second group of a row is short
  assert_int_equal(at(0, 63), 2);
  assert_int_equal(at(0, 64), 4);
  assert_int_equal(at(1, 63), 9);
  assert_int_equal(at(1, 64), 127);
}

TEST(ascend_quant_works_in_the_type_of_its_scale_and_quantize_in_float) {
  static constexpr AscendQuantConfig kOlder = {true, 1};
  static constexpr AscendQuantPolicy kByRow = AscendQuantPolicy::PER_TOKEN;
  static constexpr QuantizeConfig kNewer = {QuantizePolicy::PER_TOKEN, true};
  TPipe pipe;
  const auto x = tensor_of<half>({100.5});
  const auto y = zeros<int8_t>(32);
  const auto one = tensor_of<half>({1});
  const half slight = 0.015625;  // a quarter of the step between halves near 100
  AscendQuant<int8_t, half, half, false, kOlder, kByRow>(y, x, one, slight, {1, 32, 32});
  expect_values(y, {100});
  Quantize<kNewer>(y, x, one, slight, {1, 32});
  expect_values(y, {101});
}

TEST(groups_down_a_column_quantize_to_fp4) {
  static constexpr AscendQuantConfig kDown = {false, 0, RoundMode::CAST_CEIL};
  static constexpr AscendQuantPolicy kByGroup = AscendQuantPolicy::PER_GROUP;
  TPipe pipe;
  const auto x = zeros<half>(33 * 64);
  Duplicate(x, half(1.25), 33L * 64);
  const auto scales = tensor_of<float>({1, -2}, 128);
  Duplicate(scales[64], 9.0F, 64);
  const auto pairs = zeros<uint8_t>(33 * 32);
  AscendQuant<fp4x2_e2m1_t, half, float, false, kDown, kByGroup>(
      pairs.ReinterpretCast<fp4x2_e2m1_t>(), x, zeros<uint8_t>(32), scales, scales,
      {33, 64, 33 * 64, 32});
  expect_values(pairs[31 * 32], {0xC3});  // 1.5 in the low half, and -2 in the high
  expect_values(pairs[32 * 32], {0x77});  // 6, the largest
}

TEST(radix_select_takes_any_number_and_skips_the_padding) {
  TPipe pipe;
  const auto x = tensor_of<int64_t>({5, -9, 7, -9, 6, -1000}, 32);
  const auto values = zeros<int64_t>(4);
  const auto indices = zeros<int32_t>(8);
  uint32_t most = 0;
  uint32_t least = 0;
  assert_true(GetTopKMaxMinTmpSize(32, 1, 3, false, false, TopKMode::TOPK_NORMAL, false,
                                   ge::DT_INT64, kSmallestFirst, most, least));
  TopK<int64_t, false, false, false, TopKMode::TOPK_NORMAL, kSmallestFirst>(
      values, indices, x, {}, {}, zeros<uint8_t>(least), 3, {}, {1, 32, 5});
  expect_values(values, {-9, -9, 5});
  expect_values(indices, {1, 3, 0});
  TopK<int64_t, false, false, false, TopKMode::TOPK_NSMALL, kUnsorted>(values, indices, x, {}, {},
                                                                       3, {}, {1, 32, 5});
  expect_values(indices, {0, 2, 4});
}

TEST(the_host_advises_what_the_vendor_does) {
  use_core("chip=a2");
  const auto& platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
  uint32_t most = 0;
  uint32_t least = 0;
  const auto expect_sizes = [&](uint32_t wanted_most, uint32_t wanted_least) {
    assert_int_equal(most, wanted_most);
    assert_int_equal(least, wanted_least);
  };
  const ge::Shape shape({20, 100});
  GetSigmoidMaxMinTmpSize(shape, 4, false, most, least);
  expect_sizes(8000, 256);
  GetSigmoidMaxMinTmpSize(ge::Shape({0}), 4, false, most, least);
  expect_sizes(8000, 256);
  GetTanhMaxMinTmpSize(shape, 2, false, most, least);
  expect_sizes(16000, 1024);
  GetPowerMaxMinTmpSize(shape, ge::Shape({1}), false, 4, false, most, least);
  expect_sizes(40256, 1536);
  GetRoundTmpBufferFactorSize(platform, 2, most, least);
  expect_sizes(1, 0);
  GetBroadCastMaxMinTmpSize(platform, ge::Shape({20, 1}), shape, 4, false, most, least);
  expect_sizes(9088, 3584);
  GetBroadCastMaxMinTmpSize(platform, ge::Shape({1, 1}), shape, 1, false, most, least);
  expect_sizes(4064, 4064);
  GetReduceSumMaxMinTmpSize(shape, ge::DT_FLOAT, ReducePattern::RA, true, false, most, least);
  expect_sizes(6656, 6656);
  GetSumMaxMinTmpSize(1000, 4, false, most, least);
  expect_sizes(64, 64);
  GetCumSumMaxMinTmpSize(ge::Shape({20, 16}), 2, true, false, most, least);
  expect_sizes(3072, 1536);
  GetAscendQuantMaxMinTmpSize(shape, 2, most, least);
  expect_sizes(4000, 512);
  most = GetSoftMaxFlashV2MaxTmpSize(ge::Shape({16, 128}), 2, 4, true, true);
  least = GetSoftMaxFlashV2MinTmpSize(ge::Shape({16, 128}), 2, 4, true, true);
  expect_sizes(12800, 6400);

  optiling::SoftMaxTiling tiling;
  SoftMaxTilingFunc(ge::Shape({2, 10, 64}), 4, 11 * 4 * (8 + 64 + 64), tiling);
  assert_true(tiling.get_splitM() == 8 && tiling.get_rangeM() == 2 && tiling.get_tailM() == 4);
  assert_false(IsBasicBlockInSoftMax(tiling, 4));
}

TEST(adjusting_a_softmax_fills_the_rows_whose_maximum_has_the_given_bits) {
  use_core("chip=a2,auto_sync=off");
  TPipe pipe;
  const auto rows = zeros<float>(3 * 8);
  const auto maxima = zeros<half>(3 * 16);
  SetFlag<HardEvent::S_V>(0);
  WaitFlag<HardEvent::S_V>(0);
  Duplicate(maxima[16], 1, 16);  // the call waits for this by itself
  assert_false(AdjustSoftMaxRes(rows, maxima, 0x4000, 5.0F, {3, 8, 3, 8}));
  assert_true(AdjustSoftMaxRes(rows, maxima, 0xFFFF3C00, 5.0F, {3, 8, 3, 8}));
  assert_false((AdjustSoftMaxRes<float, half, false, 1>(rows, maxima, 0x3C00, 6, {3, 8, 3, 8})));
  expect_values(rows[7], {0, 5, 5, 5, 5, 5, 5, 5, 5, 0});
  AdjustSoftMaxRes(rows, maxima, 0x4000, 5.0F, {4, 8, 4, 8});
  EXPECT_HERE(BUFFER_OVERRUN, "the index is past the end");
}

TEST(the_least_tmp_of_a_flash_softmax_goes_by_its_types_and_its_chip) {
  const auto least = [](uint32_t size, uint32_t total_size, bool updates, bool is_basic) {
    return GetSoftMaxFlashV2MinTmpSize(ge::Shape({16, 128}), size, total_size, updates, is_basic);
  };
  assert_int_equal(least(2, 2, true, false), 10752);
  assert_int_equal(least(2, 4, true, false), 10240);
  assert_int_equal(least(4, 4, true, false), 1280);
  assert_int_equal(least(4, 4, false, false), 9792);
  assert_int_equal(least(4, 4, false, true), 9536);
  use_core("chip=a2");
  assert_int_equal(least(2, 2, false, false), 896);
  assert_int_equal(least(4, 4, false, false), 288);
  assert_int_equal(least(4, 4, false, true), 2304);
}
