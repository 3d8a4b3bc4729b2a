// The scalar and system calls of Ascend C++, its type traits, and what operators take from the
// vendor's headers beside them.
#include "c_api_system.c"  // NOLINT(bugprone-suspicious-include)
#include "kernel.h"

namespace {

template <HardEvent... events>
constexpr bool count_from(int first) {
  return ((static_cast<int>(events) == first++) && ...);
}

// A kernel may store or print one of these.
using E = HardEvent;
static_assert(count_from<E::MTE2_V, E::V_MTE2, E::MTE3_V, E::V_MTE3>(4));
static_assert(count_from<E::MTE3_MTE2, E::MTE2_MTE3, E::S_V, E::V_S, E::S_MTE2, E::MTE2_S,
                         E::S_MTE3, E::MTE3_S>(19));

static_assert(Std::is_floating_point_v<const half> && !Std::is_floating_point_v<bfloat16_t>);
static_assert(Std::is_integral_v<Std::Int<3>> && Std::IsSame<PrimT<TensorTrait<half>>, half>());
static_assert(SupportType<half, float, half>() && !SupportBytes<float, 1, 2>());
static_assert(IsSameType<Conditional<false, int, half>::type, half>::value);
static_assert(SizeOfBits<int4b_t>::value == 4 && Std::ceil_align(33, 32) == 64);
static_assert(AlignUp(33, ONE_BLK_SIZE) == 64 && CeilDivision(7, 2) == 4 &&
              CeilDivision(7, 0) == 0);
static_assert(NumericLimits<int16_t>::Lowest() == -32768 && NumericLimits<uint8_t>::Max() == 255);
static_assert(NumericLimits<float>::Min() == __FLT_MIN__ && NumericLimits<half>::Max() == 65504);

constexpr auto kTiled = MakeLayout(MakeShape(MakeShape(2, 3), 4), MakeStride(MakeStride(1, 8), 2));
static_assert(kTiled(MakeCoord(MakeCoord(1, 2), 3)) == 23 &&
              Crd2Idx(MakeCoord(5, 3), kTiled) == 23);

}  // namespace

TEST(scalars_are_counted_searched_and_converted) {
  assert_true(GetBitCount<0>(7) == 61 && ScalarGetCountOfValue<1>(7) == 3 && bcnt1(5) == 2);
  assert_true(GetSFFValue<0>(7) == 3 && ScalarGetSFFValue<1>(0) == -1 && sff1(8) == 3);
  assert_true(CountLeadingZero(256) == 55 && CountBitsCntSameAsSignBit(-256) == 55);
  assert_true(sbitset1(0, 3) == 8 && sbitset0(9, 0) == 8);
  assert_int_equal((Cast<float, int32_t, RoundMode::CAST_ROUND>(2.5F)), 3);
  assert_int_equal((ScalarCast<float, int32_t, RoundMode::CAST_RINT>(2.5F)), 2);
  assert_true((Cast<float, half, RoundMode::CAST_ODD>(2048.5F)) == 2050);
  assert_true(ToFloat(ToBfloat16(257)) == 256 && Cast(bfloat16_t(3)) == 3);
  assert_true(Std::sqrt(17) == 4 && Std::abs(half(-2)) == 2);
}

TEST(a_magic_number_stands_for_a_division) {
  for (const uint32_t divisor : {1U, 3U, 7U, 64U, 1000U, 0x7FFFFFFFU}) {
    uint32_t magic = 0;
    uint32_t shift = 0;
    GetUintDivMagicAndShift(magic, shift, divisor);
    for (const uint64_t x : {0U, divisor - 1, divisor, 0x7FFFFFFFU})
      assert_int_equal(((x * magic >> 32) + x) >> shift, x / divisor);
  }
}

TEST(a_kernel_learns_about_its_core) {
  uint32_t version = 0;
  GetArchVersion(version);
  assert_true(version == 0x310 && GetRuntimeUBSize() == GetUBSizeInBytes());
  ClearSpr<SpecialPurposeReg::AR>();
  assert_int_equal(GetSpr<SpecialPurposeReg::AR>(), 0);
  GetSsbufBaseAddr();
  EXPECT_HERE(UNSUPPORTED, "GetSsbufBaseAddr");
  use_core("chip=310p");
  GetSystemCycle();
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "GetSystemCycle");
}

TEST(a_new_pipe_restores_the_modes_that_its_chip_restores) {
  for (const bool is_950 : {true, false}) {
    use_core(is_950 ? "chip=950" : "chip=a2");
    AscendCUtils::SetMaskCount<float>();
    AscendCUtils::SetMask<float>(0, 1);
    AscendCUtils::SetOverflow(0);
    SetCtrlSpr<53, 53>(1);
    TPipe pipe;
    assert_true((GetCtrlSpr<48, 48>()) == 0 && (GetCtrlSpr<53, 53>()) == (is_950 ? 0 : 1));
    const auto lanes = zeros<float>(64);
    Duplicate<float, false>(lanes, 1, MASK_PLACEHOLDER, 1, 1, 8);
    expect_values(lanes[62], {1, 1});
  }
}

TEST(every_spelling_of_a_flag_orders_the_same_pipes) {
  static float row[8];
  GlobalTensor<float> global;
  global.SetGlobalBuffer(row);
  TPipe pipe;
  const auto local = zeros<float>(8);
  void (*const spellings[])() = {
      [] { set_flag(PIPE_MTE2, PIPE_V, EVENT_ID1), WaitFlag<HardEvent::MTE2_V>(1); },
      [] { TQueSync<PIPE_MTE2, PIPE_V>().SetFlag(2), wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID2); },
      [] { pipe_barrier(PIPE_ALL); }, [] { Nop<2>(); },
      [] {
        Mutex::Lock<PIPE_MTE2>(0), Mutex::Unlock<PIPE_MTE2>(0);
        get_buf(PIPE_V, 0, 0), rls_buf(PIPE_V, 0, 0);
      }};
  for (const auto order : spellings) {
    DataCopy(local, global, 8);
    order();
    Duplicate(local, 1.0F, 8);
    PipeBarrier<PIPE_ALL>();
  }
  DataCopy(local, global, 8);
  DataSyncBarrier<MemDsbT::ALL>();
  Duplicate(local, 1.0F, 8);
  EXPECT_HERE(MISSING_SYNC, "does not wait for DataCopy");
}

TEST(an_operator_on_tensors_covers_its_destination) {
  for (const char* chip : {"chip=950", "chip=a2"}) {
    use_core(chip);
    TPipe pipe;
    const auto a = counting<float>(8);
    const auto twos = tensor<float>(16, [](uint32_t) { return 2; });
    auto dst = zeros<float>(8);
    dst = a + twos;
    dst = dst * a;
    dst = dst - twos;
    dst = dst / twos;
    expect_values(dst[6], {23, 30.5});
    auto bits = counting<uint32_t>(8);
    bits = bits | tensor<uint32_t>(8, [](uint32_t) { return 0x10000; });
    bits = bits & tensor<uint32_t>(8, [](uint32_t) { return 0x10006; });
    expect_values(bits[5], {0x10004, 0x10006, 0x10006});
    dst = {};
    zeros<float>(16) = twos + a;
    EXPECT_HERE(BUFFER_OVERRUN, "Add: src1 needs 64 bytes but has 32");
  }
}

TEST(a_comparison_of_tensors_gives_a_bit_for_each_element) {
  TPipe pipe;
  const auto a = counting<float>(64);
  const auto twos = tensor<float>(64, [](uint32_t) { return 2; });
  auto bits = zeros<uint8_t>(32);
  expect_values(bits = a < twos, {0x03, 0});
  expect_values(bits = a <= twos, {0x07, 0});
  expect_values(bits = a == twos, {0x04, 0});
  expect_values(bits = a != twos, {0xFB, 0xFF});
  expect_values(bits = a >= twos, {0xFC, 0xFF});
  expect_values(bits = a > twos, {0xF8, 0xFF});
}

TEST(the_compilers_spellings_reach_the_same_registers) {
  use_core("chip=a2");
  TPipe pipe;
  const auto lanes = zeros<float>(64);
  set_mask_count();
  set_vector_mask(0, 2);
  Duplicate<float, false>(lanes, 1, MASK_PLACEHOLDER, 1, 1, 8);
  set_mask_norm();
  expect_values(lanes, {1, 1, 0});
  set_ctrl(sbitset0(get_ctrl(), CTRL_48_BIT));
  assert_true(GetSaturationFlag<SaturationMode::FLOAT>());
  SetAtomicAdd<float>();
  const int64_t with_atomics = get_ctrl();
  set_atomic_none();
  assert_int_not_equal(get_ctrl(), with_atomics);
}

TEST(numeric_limits_fill_a_tensor) {
  TPipe pipe;
  const auto values = zeros<half>(16);
  NumericLimits<half>::NegativeInfinity(values, 3);
  NumericLimits<half>::QuietNaN(values, 2);
  NumericLimits<half>::DeNormMin(values, 1);
  expect_values(values.ReinterpretCast<uint16_t>(), {1, 0x7E00, 0xFC00, 0});
  NumericLimits<half>::Max(values, 5);
  NumericLimits<half>::Lowest(values, 4);
  NumericLimits<half>::Min(values, 3);
  NumericLimits<half>::Infinity(values, 2);
  NumericLimits<half>::SignalingNaN(values, 1);
  expect_values(values.ReinterpretCast<uint16_t>(), {0x7D00, 0x7C00, 0x400, 0xFBFF, 0x7BFF, 0});
}

TEST(a_tensor_carries_a_shape_or_a_layout) {
  using Trait = TensorTrait<float, TPosition::VECIN, Layout<Shape<int, int>, Stride<int, int>>>;
  LocalMemAllocator<> memory;
  LocalTensor<half> shaped = memory.Alloc<half, 16>();
  const uint32_t lengths[] = {2, 8, 5};
  shaped.SetShapeInfo({2, lengths});
  assert_true(shaped.GetShapeInfo().shape[2] == 0 && shaped.GetShapeInfo().originalShape[2] == 0);
  assert_int_equal(GetShapeSize(shaped[8].GetShapeInfo()), 16);
  const auto laid_out = memory.Alloc<Trait>(MakeLayout(MakeShape(3, 4), MakeStride(8, 1)));
  assert_true(laid_out.GetSize() == 24 && Std::get<0>(laid_out.GetStride()) == 8);
  assert_int_equal(memory.GetCurAddr(), 128);
  laid_out.SetValue(laid_out.GetLayout()(MakeCoord(2, 3)), 5);
  assert_true(laid_out(19) == 5);
}

TEST(a_list_gives_the_shape_and_data_of_each_tensor) {
  float first[6] = {};
  float second[4] = {0, 0, 0, 9};
  uint64_t list[] = {56,
                     2 | uint64_t{2} << 32,
                     2,
                     3,
                     2 | uint64_t{1} << 32,
                     4,
                     1,
                     reinterpret_cast<uint64_t>(first),
                     reinterpret_cast<uint64_t>(second)};
  const ListTensorDesc tensors(list);
  uint64_t shape[2] = {};
  const volatile uint32_t past_the_last = 2;  // or the compiler objects first
  TensorDesc<float> one;
  one.SetShapeAddr(shape);
  tensors.GetDesc(one, 1);
  assert_true(tensors.GetSize() == 2 && one.GetDim() == 2 && one.GetShape(0) == 4);
  assert_true(one.GetDataObj().GetValue(3) == 9 && tensors.GetDataPtr<float>(0) == first);
  tensors.GetDataPtr<float>(2);
  EXPECT_HERE(BAD_ARGUMENT, "index is 2, but must be 0 to 1");
  assert_true(one.GetIndex() == 1 && one.GetShape(1) == 1 && one.GetDataObj().GetSize() == 16);
  one.GetShape(past_the_last);
  EXPECT_HERE(BAD_ARGUMENT, "the dimension is 2, but must be 0 to 1");

  list[1] = 2;  // with no size in the first head, the last head has the last index
  assert_int_equal(ListTensorDesc(list, sizeof list, 2).GetSize(), 2);
  ListTensorDesc(list, sizeof list + 1, 3).GetSize();
  EXPECT_HERE(BAD_ARGUMENT, "length is 73");
  EXPECT_HERE(BAD_ARGUMENT, "shapeSize is 3");
}
