// The elementwise calls of Ascend C++, their masks and their modes.
#include <cfloat>
#include <cmath>

#include "kernel.h"

namespace {

template <class T>
LocalTensor<T> holding(std::initializer_list<double> values, uint32_t count = 32) {
  return tensor<T>(count, [&](uint32_t i) { return i < values.size() ? values.begin()[i] : 0; });
}

template <class T>
LocalTensor<T> bytes(std::initializer_list<double> values = {}) {
  return holding<uint8_t>(values).template ReinterpretCast<T>();
}

template <class T>
void expect_bytes(const LocalTensor<T>& actual, std::initializer_list<double> expected) {
  expect_values(actual.template ReinterpretCast<uint8_t>(), expected);
}

template <class To, class From>
void expect_cast(RoundMode mode, double given, double wanted) {
  const auto dst = zeros<To>(32);
  Cast(dst, holding<From>({given}), mode, 1);
  expect_values(dst, {wanted});
}

}  // namespace

// With 3 in the first element of `dst`, the call leaves `wanted` there.
#define GIVES(dst, wanted, ...) \
  (dst).SetValue(0, 3);         \
  __VA_ARGS__;                  \
  expect_values(dst, {wanted})

// The same for a call with a count, with a continuous mask and with a mask of bits.
#define EACH_FORM(wanted, Name, dst, ...)               \
  GIVES(dst, wanted, Name(dst, __VA_ARGS__, 1));        \
  GIVES(dst, wanted, Name(dst, __VA_ARGS__, 1, 1, {})); \
  GIVES(dst, wanted, Name(dst, __VA_ARGS__, kLane0, 1, {}))
constexpr uint64_t kLane0[2] = {1, 0};

TEST(each_call_on_floats_does_its_own_work) {
  use_core("chip=a2");
  TPipe pipe;
  const auto dst = zeros<float>(8);
  const auto x = holding<float>({-8});
  const auto y = holding<float>({4});
  EACH_FORM(-4, Add, dst, x, y);
  EACH_FORM(-12, Sub, dst, x, y);
  EACH_FORM(-32, Mul, dst, x, y);
  EACH_FORM(-2, Div, dst, x, y);
  EACH_FORM(4, Max, dst, x, y);
  EACH_FORM(-8, Min, dst, x, y);
  EACH_FORM(-6, Adds, dst, x, 2.0F);
  EACH_FORM(-16, Muls, dst, x, 2.0F);
  EACH_FORM(2, Maxs, dst, x, 2.0F);
  EACH_FORM(2, Mins, dst, y, 2.0F);
  EACH_FORM(-2, LeakyRelu, dst, x, 0.25F);
  EACH_FORM(8, Abs, dst, x);
  EACH_FORM(0, Relu, dst, x);
  EACH_FORM(54.5981500F, Exp, dst, y);
  EACH_FORM(1.38629436F, Ln, dst, y);
  EACH_FORM(0.25, Reciprocal, dst, y);
  EACH_FORM(2, Sqrt, dst, y);
  EACH_FORM(0.5, Rsqrt, dst, y);
  EACH_FORM(0, AddRelu, dst, x, y);
  EACH_FORM(12, SubRelu, dst, y, x);
  EACH_FORM(-8 * 2 + 3, Axpy, dst, x, 2.0F);
  EACH_FORM(-8 * 4 + 3, MulAddDst, dst, x, y);
  EACH_FORM(-8 * 3 + 4, FusedMulAdd, dst, x, y);
  EACH_FORM(4 * 3 - 8, MulAddRelu, dst, y, x);
  EACH_FORM(0, FusedMulAddRelu, dst, x, y);
}

TEST(each_call_on_integers_does_its_own_work) {
  use_core("chip=a2");
  TPipe pipe;
  const auto dst = zeros<int16_t>(16);
  const auto x = holding<int16_t>({-7});
  const auto y = holding<int16_t>({12});
  EACH_FORM(8, And, dst, x, y);
  EACH_FORM(-3, Or, dst, x, y);
  EACH_FORM(6, Not, dst, x);
  EACH_FORM(-28, ShiftLeft, dst, x, int16_t{2});
  EACH_FORM(-4, ShiftRight, dst, x, int16_t{1});
  GIVES(dst, -3, ShiftRight(dst, x, int16_t{1}, 1, 1, {}, true));
  GIVES(dst, -7, Copy(dst, x, 1, 1, {1, 1, 8, 8}));
  ShiftLeft(dst, x, -1, 1);
  EXPECT_HERE(BAD_ARGUMENT, "the shift is -1");

  const auto narrow = zeros<int8_t>(32);
  const auto h = holding<half>({20});
  EACH_FORM(5, AddReluCast, narrow, x, y);
  EACH_FORM(19, SubReluCast, narrow, y, x);
  EACH_FORM(127, MulCast, narrow, h, h);
}

TEST(on_a2_logic_on_words_counts_halves_of_them) {
  use_core("chip=a2");
  TPipe pipe;
  const auto dst = zeros<int32_t>(8);
  const auto ones = holding<int32_t>({-1, -1, -1});
  Or(dst, ones, ones, 3);
  expect_values(dst, {-1, 0xFFFF, 0});
}

TEST(each_call_of_the_950_does_its_own_work) {
  TPipe pipe;
  const auto dst = zeros<float>(8);
  const auto x = holding<float>({-8});
  const auto y = holding<float>({4});
  EACH_FORM(-10, Subs, dst, x, 2.0F);
  EACH_FORM(10, Subs, dst, 2.0F, x);
  EACH_FORM(-0.25, Divs, dst, 2.0F, x);
  EACH_FORM(-2, Divs, dst, x, y[0]);
  static constexpr BinaryConfig kScalarFirst = {0};
  Subs<BinaryDefaultType, true, kScalarFirst>(dst, y[0], x, 2);
  expect_values(dst, {12, 4});
  GIVES(dst, 8, Neg(dst, x, 1));
  GIVES(dst, -32, Prelu(dst, x, y, 1));
  GIVES(dst, 12, AbsSub(dst, x, y, 1));
  GIVES(dst, 1, ExpSub(dst, x, x, 1));
  GIVES(dst, -8, Copy(dst, x, 1));
  GIVES(dst, 4, Duplicate(dst, y, 1));
  GIVES(dst, -2, Truncate<float, RoundMode::CAST_FLOOR>(dst, holding<float>({-1.25}), 1));
  const auto halves = zeros<half>(16);
  GIVES(halves, -2050, MulsCast(halves, x, 256.125F, 1));

  const auto low = zeros<int32_t>(8);
  const auto high = zeros<int32_t>(8);
  const auto words = holding<int32_t>({0x30001});
  Mull(low, high, words, words, 1);
  expect_values(low, {0x60001});
  expect_values(high, {9});
  GIVES(low, 0x300010, ShiftLeft(low, words, holding<int32_t>({4}), 1));
  GIVES(low, 3, ShiftRight(low, words, holding<int32_t>({16}), 1));
  const auto shorts = zeros<int16_t>(16);
  EACH_FORM(2, Ands, shorts, shorts, int16_t{6});
  EACH_FORM(7, Ors, shorts, shorts, int16_t{6});
}

TEST(the_950_has_integers_of_8_and_64_bits) {
  TPipe pipe;
  const auto small = zeros<int8_t>(32);
  Duplicate<int8_t>(small, 100, 4);
  CreateVecIndex<int8_t>(small, -1, 2);
  Adds<int8_t>(small, small, 30, 3);
  expect_values(small, {29, 30, -126, 100, 0});

  const auto large = zeros<int64_t>(8);
  Duplicate<int64_t>(large, int64_t{1} << 44, 5);
  Arange<int64_t>(large, 7, int64_t{1} << 33, 4);
  CreateVecIndex<int64_t>(large, -3, 2);
  Muls<int64_t>(large, large, 3, 5);
  Adds<int64_t>(large, large, 1, 5);
  expect_values(large, {-8, -5, 0x3p34 + 22, 0x9p33 + 22, 0x3p44 + 1, 0});
  Adds<int64_t>(large, large, 1, 4, 1, {});
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "use the form with a count");
}

TEST(complex_numbers_multiply_and_have_a_size) {
  TPipe pipe;
  const auto z = holding<float>({3, 4}).ReinterpretCast<complex64>();
  const auto dst = zeros<float>(8);
  Mul(dst.ReinterpretCast<complex64>(), z, z, 1);
  expect_values(dst, {-7, 24});
  Abs(dst, z, 1);
  expect_values(dst, {5, 24});
}

TEST(the_950_flushes_subnormals_unless_a_config_keeps_them) {
  TPipe pipe;
  const auto dst = zeros<float>(8);
  const auto tiny = holding<float>({0x1p-140});
  static constexpr SqrtConfig kKeep = {SqrtAlgo::PRECISION_1ULP_FTZ_FALSE};
  GIVES(dst, 0, Sqrt(dst, tiny, 1));
  GIVES(dst, 0x1p-70, Sqrt<float, kKeep>(dst, tiny, 1));
  GIVES(dst, 0, ExpSub(dst, tiny, holding<float>({100}), 1));
  GIVES(dst, 0x1p-139, Add(dst, tiny, tiny, 1));
}

TEST(a2_casts_between_half_and_small_integers) {
  use_core("chip=a2");
  TPipe pipe;
  expect_cast<int8_t, half>(RoundMode::CAST_RINT, -4.5, -4);
  expect_cast<uint8_t, half>(RoundMode::CAST_NONE, 300, 255);
  expect_cast<int16_t, half>(RoundMode::CAST_FLOOR, -100.25, -101);
  expect_cast<half, int8_t>(RoundMode::CAST_NONE, -128, -128);
  expect_cast<half, uint8_t>(RoundMode::CAST_NONE, 255, 255);
  expect_cast<half, int16_t>(RoundMode::CAST_RINT, 2051, 2052);
  expect_cast<int16_t, int32_t>(RoundMode::CAST_NONE, -40000, -32768);
  expect_cast<int16_t, float>(RoundMode::CAST_ROUND, 10.5, 11);
  expect_cast<float, float>(RoundMode::CAST_RINT, 4.5, 4);
  Cast(zeros<int8_t>(32), zeros<float>(8), RoundMode::CAST_RINT, 8);
  EXPECT_HERE(BAD_ARGUMENT, "does not take float to int8 on any chip");
  Cast(zeros<int32_t>(8), zeros<float>(8), RoundMode::CAST_NONE, 8);
  EXPECT_HERE(BAD_ARGUMENT, "use CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC");
}

TEST(the_950_casts_to_floats_of_8_and_4_bits) {
  TPipe pipe;
  const auto floats = holding<float>({1, -448, 0x1p-9, 1e9});
  const auto e4m3 = bytes<fp8_e4m3fn_t>();
  Cast(e4m3, floats, RoundMode::CAST_RINT, 4);
  expect_bytes(e4m3, {0x38, 0xFE, 0x01, 0x7F});
  const auto e5m2 = bytes<fp8_e5m2_t>();
  Cast(e5m2, floats, RoundMode::CAST_RINT, 4);
  expect_bytes(e5m2, {0x3C, 0xDF, 0x18, 0x7C});
  Cast(floats, bytes<hifloat8_t>({0x08, 0x6E, 0x01, 0xEF}), RoundMode::CAST_NONE, 4);
  expect_values(floats, {1, 0x1p15, 0x1p-22, -INFINITY});
  const auto e2m1 = bytes<fp4x2_e2m1_t>();
  Cast(e2m1, holding<bfloat16_t>({0.5, -100}), RoundMode::CAST_RINT, 2);
  expect_bytes(e2m1, {0xF1, 0});
}

TEST(one_flag_decides_all_overflow_to_half) {
  use_core("chip=a2");
  TPipe pipe;
  const auto beyond = holding<float>({-FLT_MAX, INFINITY, NAN});
  const auto dst = zeros<half>(16);
  assert_false(GetSaturationFlag<SaturationMode::FLOAT>());
  Cast(dst, beyond, RoundMode::CAST_NONE, 3);
  expect_values(dst, {-INFINITY, INFINITY});
  assert_true(std::isnan(dst.GetValue(2)));
  SetSaturationFlag<SaturationMode::FLOAT>(true);
  assert_int_equal((GetCtrlSpr<48, 48>()), 0);
  Cast(dst, beyond, RoundMode::CAST_NONE, 3);
  expect_values(dst, {-65504, 65504, 0});
  Add(dst, dst, dst, 2);
  expect_values(dst, {-65504, 65504});
}

TEST(a_cast_to_an_integer_wraps_if_ctrl_says_so) {
  TPipe pipe;
  SetCtrlSpr<59, 59>(1);
  expect_cast<int16_t, int32_t>(RoundMode::CAST_NONE, 65537, 1);
  SetSaturationStrategy<OverrideStrategy::USE_API>();
  assert_true(GetSaturationStrategy() == OverrideStrategy::USE_API);
  expect_cast<int16_t, int32_t>(RoundMode::CAST_NONE, 65537, 32767);
  ResetCtrlSpr<59, 60>();
  assert_int_equal((GetCtrlSpr<59, 60>()), 2);
  SetCtrlSpr<6, 8>(7);
  EXPECT_HERE(BAD_ARGUMENT, "the atomic type");
}

TEST(dequantization_takes_one_scale_or_a_table) {
  use_core("chip=a2");
  TPipe pipe;
  const auto words = holding<int32_t>({10});
  const auto halves = zeros<half>(16);
  Cast(halves, words, RoundMode::CAST_NONE, 1);
  EXPECT_HERE(TOLERATED_LIMIT, "call SetDeqScale");
  SetDeqScale(half{0.25});
  EACH_FORM(2.5, CastDequant, halves, words);
  EACH_FORM(5, AddDeqRelu, halves, words, words);

  const auto shorts = holding<int16_t>({10, 10});
  const auto dst = zeros<int8_t>(32);
  SetDeqScale(2.0F, -25, true);
  GIVES(dst, -5, CastDeq<int8_t, int16_t, false, false>(dst, shorts, 1));
  const float scales[16] = {1, 20};
  const int16_t offsets[16] = {4};
  const bool is_signed[16] = {true, true};
  SetDeqScale(zeros<uint64_t>(16), VdeqInfo(scales, offsets, is_signed));
  CastDequant(dst, shorts, 2);
  expect_values(dst[16], {14, 127, 0});
}

TEST(masks_and_strides_choose_the_lanes) {
  use_core("chip=a2");
  TPipe pipe;
  const auto dst = zeros<int32_t>(128);
  const auto x = counting<int32_t>(128);
  const uint64_t second_block[1] = {0x200};
  Sub(dst, x, x, second_block, 2, {1, 3, 2, 4, 7, 5});
  assert_true(dst.GetValue(8) == 0 && dst.GetValue(9) == 8 && dst.GetValue(8 * 5 + 1) == 24);
  Adds(dst, x, 100, 2, 2, {1, 1, 2, 3});
  expect_values(dst, {100, 101, 0});
  expect_values(dst[16], {124, 125, 0});
  Duplicate(dst, 7, 65, 1, 1, 8);
  EXPECT_HERE(TOLERATED_LIMIT, "the mask is 65, but a repeat has 64 lanes");
  expect_values(dst[63], {7, 0});
}

TEST(the_mask_register_serves_a_call_that_does_not_set_it) {
  use_core("chip=a2");
  TPipe pipe;
  const auto dst = zeros<float>(160);
  SetVectorMask<float>(0, 0b101);
  Adds<float, false>(dst, dst, 1, MASK_PLACEHOLDER, 1, {});
  SetVectorMask<float>(2);
  Adds<float, false>(dst, dst, 10, MASK_PLACEHOLDER, 1, {});
  expect_values(dst, {11, 10, 1, 0});
  SetMaskCount();
  SetVectorMask<float, MaskMode::COUNTER>(130);
  Duplicate<float, false>(dst, 5, MASK_PLACEHOLDER, 1, 1, 8);
  expect_values(dst[129], {5, 0});
  SetMaskNorm();
  ResetMask();
  Muls<float, false>(dst, dst, 2, MASK_PLACEHOLDER, 1, {});
  expect_values(dst[63], {10, 5});
}

TEST(a_repeat_stride_of_zero_accumulates) {
  use_core("chip=a2");
  TPipe pipe;
  const auto sums = zeros<float>(8);
  Add(sums, counting<float>(32), sums, 8, 4, {1, 1, 1, 0, 1, 0});
  expect_values(sums, {48, 52});
}

TEST(on_a2_a_progression_is_rounded_block_by_block) {
  use_core("chip=a2");
  TPipe pipe;
  const auto row = zeros<float>(64);
  Arange(row, 0x1p25F, 0.25F, 64);  // a block is worth 2 more, which that float absorbs
  expect_values(row[62], {0x1p25, 0x1p25});
  const auto ids = zeros<int32_t>(80);
  ArithProgression<int32_t>(ids, 5, 3, 70);  // it fills whole blocks
  expect_values(ids[70], {215, 218, 0});
}

TEST(on_a2_a_short_progression_makes_later_calls_wait_for_pipe_v) {
  use_core("chip=a2");
  TPipe pipe;
  int32_t output[8] = {};
  GlobalTensor<int32_t> global;
  global.SetGlobalBuffer(output);
  const auto values = zeros<int32_t>(8);
  const auto ids = zeros<int32_t>(16);
  Duplicate(values, 4, 8);
  ArithProgression<int32_t>(ids, 0, 1, 9);
  DataCopy(global, values, 8);
  EXPECT_HERE(MISSING_SYNC, "Duplicate");
  ArithProgression<int32_t>(zeros<int32_t>(8), 0, 1, 8);
  DataCopy(global, values, 8);
  assert_int_equal(output[7], 4);
}

TEST(an_opcode_outside_the_table_is_refused) {
  ascref_vector_op op{};
  op.struct_size = sizeof op;
  for (const int opcode : {-1, 0, +ASCREF_VECTOR_OPCODE_LIMIT}) {
    op.opcode = opcode;
    assert_null(ascref_vector_describe(opcode));
    assert_int_equal(ascref_vector_run(ascref_current_core(), nullptr, &op), ASCREF_REFUSED);
    EXPECT(BAD_ARGUMENT, "no row of the table");
  }
}
