// The Reg chapter of Ascend C++: each spelling, and the mistakes that need a whole vector function.
#include <op_kernel/load_store_utils.h>
#include <op_kernel/math_util.h>
#include <op_kernel/platform_util.h>

#include "kernel.h"

using namespace AscendC::Reg;

namespace {

template <class T>
T* address(const LocalTensor<T>& tensor) {
  return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

template <class T>
T lane(const RegTensor<T>& reg, size_t i) {
  T value;
  memcpy(static_cast<void*>(&value), reg.reg[0].value->bytes + i * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void expect_lanes(const RegTensor<T>& reg, std::initializer_list<double> expected, size_t i = 0) {
  for (const double value : expected) {
    const auto got = static_cast<double>(lane(reg, i++));
    if (got != value) fail_msg("lane %zu is %g, not %g", i - 1, got, value);
  }
}

uint64_t first_bits(const MaskReg& mask) {
  uint64_t bits = 0;
  memcpy(&bits, mask.value->bytes, sizeof bits);
  return bits;
}

template <class T>
RegTensor<T> from(int first) {
  RegTensor<T> reg;
  Arange(reg, first);
  return reg;
}

template <class T>
MaskReg first(uint32_t count) {
  return UpdateMask<T>(count);
}

template <class To, class From>
RegTensor<To>& as(RegTensor<From>& reg) {
  return reinterpret_cast<RegTensor<To>&>(reg);
}

constexpr auto kUpdate = PostLiteral::POST_MODE_UPDATE;

__simd_vf__ void double_each(__ubuf__ float* dst, __ubuf__ float* src, uint32_t count) {
  RegTensor<float> x;
  while (count != 0) {
    const MaskReg mask = UpdateMask<float>(count);
    LoadAlign<float, kUpdate>(x, src, 64);
    Muls(x, x, 2, mask);
    StoreAlign<float, kUpdate>(dst, x, 64, mask);
  }
}

TEST(a_ragged_tail_is_loaded_whole_and_masked_away) {
  TPipe pipe;
  const auto src = counting<float>(72);
  const auto dst = zeros<float>(72);
  asc_vf_call<double_each>(address(dst), address(src), 70);
  expect_values(dst[68], {136, 138, 0, 0});
  VF_CALL<double_each>(address(src), address(dst), 70);
  double_each(address(dst), address(src), 70);
  double_each(address(src), address(dst), 70);
  expect_values(src[69], {69 * 16, 70});
}

TEST(lanes_from_past_the_buffer_are_reported_where_they_are_used) {
  TPipe pipe;
  const auto src = counting<float>(8);
  const auto dst = zeros<float>(64);
  RegTensor<float> x;
  RegTensor<float> y;
  MaskReg above;
  const MaskReg all = CreateMask<float>();
  const int load_line = __LINE__ + 1;
  LoadAlign(x, address(src));
  Adds(y, x, 1, all);
  StoreAlign(address(dst), y, first<float>(8));
  StoreAlign(address(dst), y, first<float>(9));
  char load[64];
  snprintf(load, sizeof load, "ascendc_registers.cpp:%d", load_line);
  EXPECT_AT(load_line + 3, STRAY_LANES, load);
  Compares<float, CMPMODE::GT>(above, x, 3, all);
  Squeeze(y, from<float>(0), above);
  EXPECT_HERE(STRAY_LANES, "the call selects by lanes");
  And(above, above, first<float>(8), all);
  Squeeze(y, from<float>(0), above);
  expect_lanes(y, {4, 5, 6, 7, 0});
}

TEST(what_lies_past_the_buffer_is_no_race) {
  TPipe pipe;
  const auto src = counting<float>(8);
  const auto next = zeros<float>(64);
  float host[64] = {};
  GlobalTensor<float> far;
  far.SetGlobalBuffer(host, 64);
  DataCopy(next, far, 64);
  RegTensor<float> x;
  LoadAlign(x, address(src));
  LoadAlign(x, address(next));
  EXPECT_HERE(MISSING_SYNC, "read after write");
  PipeBarrier<PIPE_ALL>();
}

TEST(a_store_and_a_later_load_need_a_barrier_within_one_function) {
  TPipe pipe;
  float* const data = address(zeros<float>(64));
  RegTensor<float> x = from<float>(0);
  RegTensor<float> y;
  const MaskReg all = CreateMask<float>();
  __VEC_SCOPE__ {
    StoreAlign(data, x, all);
    LoadAlign(y, data);
    Reduce(y, y, all);
    EXPECT_AT(__LINE__ - 2, MISSING_MEM_BAR,
              "LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>()");
    LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();
    LoadAlign(y, data);
    Add(y, y, x, all);
    StoreAlign(data, y, all);
  }
  __VEC_SCOPE__ { LoadAlign(x, data); }
  expect_lanes(x, {0, 2, 4});
}

TEST(a_ragged_load_may_reach_into_the_part_of_its_buffer_that_is_stored) {
  TPipe pipe;
  const auto both = counting<float>(64);
  RegTensor<float> x;
  RegTensor<float> y;
  __VEC_SCOPE__ {
    const MaskReg eight = first<float>(8);
    LoadAlign(x, address(both));
    StoreAlign(address(both) + 8, from<float>(100), eight);
    LoadAlign(y, address(both));
    Add(x, x, y, eight);
    StoreAlign(address(both) + 16, x, eight);
  }
  expect_values(both[15], {107, 0, 2});
}

TEST(a_plain_access_in_a_vector_function_is_on_pipe_v) {
  TPipe pipe;
  float* const data = address(zeros<float>(64));
  const RegTensor<float> x = from<float>(0);
  __VEC_SCOPE__ {
    StoreAlign(data, x, CreateMask<float>());
    ascref_plain_access_check(ascref_current_core(), ASCREF_HERE, data, 4, false, data);
    EXPECT_HERE(MISSING_MEM_BAR, "asc_mem_bar(VST_LD)");
    LocalMemBar<MemType::VEC_STORE, MemType::SCALAR_LOAD>();
    ascref_plain_access_check(ascref_current_core(), ASCREF_HERE, data, 4, false, data);
  }
}

TEST(unaligned_stores_hold_their_tail_until_the_post) {
  TPipe pipe;
  const auto src = counting<int32_t>(160);
  const auto dst = zeros<int32_t>(160);
  int32_t* in = address(src) + 3;
  int32_t* out = address(dst) + 1;
  RegTensor<int32_t> x;
  UnalignRegForLoad loading;
  UnalignRegForStore storing;
  __VEC_SCOPE__ {
    LoadUnAlignPre(loading, in);
    for (int i = 0; i < 2; ++i) {
      LoadUnAlign(x, loading, in, 50);
      StoreUnAlign(out, x, storing, 50);
    }
    assert_true(out[-6] == 97 && out[-5] == 0);
    StoreUnAlignPost(out, storing, 0);
  }
  expect_values(dst[99], {101, 102, 0});
  const int store_line = __LINE__ + 1;
  __VEC_SCOPE__ { DataCopyUnAlign(out, x, storing, 2); }
  EXPECT_AT(store_line, UNFLUSHED_STORE, "the last 8 bytes of this store are never written");
  LoadUnAlign(x, loading, address(src) + 1);
  EXPECT_HERE(TOLERATED_LIMIT, "LoadUnAlignPre");
  Load(x, address(src) + 5);
  Store(address(dst) + 1, x, 2);
  expect_values(dst, {0, 5, 6, 5});
}

TEST(an_address_register_moves_unaligned_accesses_on) {
  TPipe pipe;
  const auto src = counting<int32_t>(136);
  const auto dst = zeros<int32_t>(136);
  int32_t* in = address(src) + 2;
  int32_t* out = address(dst) + 1;
  RegTensor<int32_t> x;
  UnalignReg loading;
  UnalignReg storing;
  AddrReg offset{};
  for (uint16_t i = 0; i < 2; ++i) {
    offset = CreateAddrReg<int32_t>(i, 64);
    DataCopyUnAlignPre(loading, in, offset);
    DataCopyUnAlign(x, loading, in, offset, 0);
    StoreUnAlign(out, x, storing, offset);
  }
  DataCopyUnAlignPost(out, storing, offset);
  expect_values(dst[127], {128, 129, 0});
}

TEST(a_squeeze_counts_its_bytes_for_the_store) {
  TPipe pipe;
  const auto dst = zeros<int32_t>(64);
  RegTensor<int32_t> kept;
  UnalignReg storing;
  Reg::ClearSpr<SpecialPurposeReg::AR>();
  for (int i = 0; i < 2; ++i) {
    Squeeze<int32_t, Reg::GatherMaskMode::STORE_REG>(kept, from<int32_t>(100 * i),
                                                     CreateMask<int32_t, MaskPattern::M3>());
    StoreUnAlign(address(dst), kept, storing);
  }
  StoreUnAlignPost(address(dst), storing);
  assert_int_equal(GetSpr<SpecialPurposeReg::AR>(), 44 * 4);
  expect_values(dst[20], {60, 63, 100, 103});
  expect_values(dst[43], {163, 0});
  PrefixSum(kept, CreateMask<int32_t, MaskPattern::M4>());
  expect_lanes(kept, {0, 1, 1, 1, 1, 2});
}

TEST(loads_spread_their_elements) {
  TPipe pipe;
  int16_t* const src = address(counting<int16_t>(512));
  RegTensor<int16_t> x;
  RegTensor<int16_t> y;
  LoadAlign<int16_t, LoadDist::DIST_BRC_B16>(x, src + 3);
  expect_lanes(x, {3, 3}, 126);
  LoadAlign<int16_t, LoadDist::DIST_US_B16>(x, src);
  expect_lanes(x, {0, 0, 1, 1});
  DataCopy<int16_t, LoadDist::DIST_DS_B16>(x, src, CreateAddrReg<int16_t>(1, 16, 2, 32));
  expect_lanes(x, {80, 82});
  LoadAlign<int16_t, LoadDist::DIST_UNPACK_B16>(x, src);
  expect_lanes(x, {1, 0, 2, 0}, 2);
  LoadAlign<int16_t, LoadDist::DIST_BLK>(x, src);
  expect_lanes(x, {15, 0}, 31);
  LoadAlign<int16_t, LoadDist::DIST_E2B_B16>(x, src + 8);
  expect_lanes(x, {8, 9}, 15);
  int16_t* next = src;
  LoadAlign<int16_t, kUpdate, LoadDist::DIST_DINTLV_B16>(x, y, next, 256);
  expect_lanes(y, {1, 3});
  LoadAlign<int16_t, DataCopyMode::DATA_BLOCK_COPY, kUpdate>(x, next, 2, 1, first<int16_t>(17));
  expect_lanes(x, {271, 288}, 15);
  expect_lanes(x, {303, 0}, 31);
  assert_true(next == src + 272);
}

TEST(stores_pack_their_lanes) {
  TPipe pipe;
  const auto dst = zeros<int16_t>(256);
  RegTensor<int16_t> x = from<int16_t>(0);
  StoreAlign<int16_t, StoreDist::DIST_PACK_B32>(address(dst), x, first<int32_t>(3));
  StoreAlign<int16_t, StoreDist::DIST_FIRST_ELEMENT_B16>(address(dst) + 4, from<int16_t>(9),
                                                         first<int16_t>(0));
  StoreAlign<int16_t, DataCopyMode::DATA_BLOCK_COPY>(address(dst) + 16, x, 3, first<int16_t>(18));
  expect_values(dst, {0, 2, 4, 0, 9});
  expect_values(dst[63], {0, 16, 17, 0});
  MicroAPI::DataCopy<int16_t, StoreDist::DIST_INTLV_B16>(address(dst), x, from<int16_t>(500),
                                                         first<int16_t>(0));
  expect_values(dst[254], {127, 627});
}

TEST(gathers_and_scatters_touch_only_their_selected_lanes) {
  TPipe pipe;
  const auto data = counting<float>(16);
  RegTensor<int32_t> index;
  RegTensor<float> x;
  Arange<int32_t, IndexOrder::DECREASE_ORDER>(index, -48);
  Gather(x, address(data), as<uint32_t>(index), first<float>(16));
  expect_lanes(x, {1, 0, 0}, 14);
  DataCopyGather(x, address(data), as<uint32_t>(index), first<float>(17));
  EXPECT_HERE(BUFFER_OVERRUN, "src needs");
  Scatter(address(data), from<float>(50), as<uint32_t>(index), first<float>(2));
  expect_values(data[13], {13, 51, 50});
  Gather(x, from<float>(0), as<uint32_t>(index));
  expect_lanes(x, {0, 63}, 15);
  Duplicate(index, 32);
  GatherB(x, address(data), as<uint32_t>(index), first<float>(1));
  expect_lanes(x, {50, 0}, 7);
}

TEST(masks_are_made_combined_and_stored) {
  TPipe pipe;
  const auto words = zeros<uint32_t>(16);
  const MaskReg all = CreateMask<uint8_t>();
  MaskReg a = CreateMask<half, MaskPattern::VL3>();
  MaskReg b = CreateMask<float, MaskPattern::VL2>();
  MaskReg c;
  Xor(c, a, b, all);
  assert_int_equal(first_bits(c), 0x04);
  MaskNot(c, c, first<uint8_t>(4));
  assert_int_equal(first_bits(c), 0x0B);
  Pack(c, a);
  assert_int_equal(first_bits(c), 0x07);
  MaskUnPack(c, a);
  assert_int_equal(first_bits(c), 0x111);
  Interleave<half>(c, b, a, b);
  assert_int_equal(first_bits(c), 0x515);
  StoreAlign<uint32_t, MaskDist::DIST_PACK>(address(words), a);
  LocalMemBar<MemType::VEC_ALL, MemType::VEC_ALL>();
  LoadAlign<uint32_t, MaskDist::DIST_US>(c, address(words));
  assert_int_equal(first_bits(c), 0x3F);
  uint32_t* out = address(words) + 8;
  UnalignReg storing;
  StoreUnAlign(out, first<float>(5), storing);
  StoreUnAlignPost(out, storing, 0);
  expect_values(words[8], {31, 0});
  MaskGenWithRegTensor<int32_t, 1>(c, from<int32_t>(3));
  assert_int_equal(first_bits(c), 0xF0F);
  SetVectorMask<half>(0, 6);
  assert_int_equal(first_bits(MoveMask<half>()), 0x3C);
}

constexpr CastTrait kOdd = {RegLayout::ONE, SatMode::NO_SAT, MaskMergeMode::ZEROING,
                            RoundMode::CAST_FLOOR};
constexpr CastTrait kEven = {RegLayout::ZERO, SatMode::SAT, MaskMergeMode::ZEROING,
                             RoundMode::UNKNOWN};

TEST(casts_follow_their_trait_once_ctrl_lets_them) {
  const MaskReg all = CreateMask<uint8_t>();
  RegTensor<int16_t> shorts;
  RegTensor<float> floats;
  Cast<int16_t, float, kOdd>(shorts, from<float>(32767), all);
  expect_lanes(shorts, {0, 32767, 0, 32767});
  SetCtrlSpr<60, 60>(0);
  Cast<int16_t, float, kOdd>(shorts, from<float>(32767), all);
  expect_lanes(shorts, {0, 32767, 0, -32768});
  Cast<float, half, kOdd>(floats, from<half>(0), first<half>(4));
  expect_lanes(floats, {1, 3, 0});
  Cast<int16_t, float, kEven>(shorts, floats, all);
  EXPECT_HERE(BAD_ARGUMENT, "float to int16 with mode 0");
  Muls(floats, floats, 0.75, all);
  Truncate<float, RoundMode::CAST_CEIL>(floats, floats, all);
  expect_lanes(floats, {1, 3});
  RegTensor<half> halves;
  MulsCast<half, float, float, RegLayout::ONE>(halves, floats, 2, all);
  expect_lanes(halves, {0, 2, 0, 6});
  ExpSub(floats, halves, halves, all);
  expect_lanes(floats, {1});
  Cast<half, float, LayoutZMrgZRndRSatNS>(halves, from<float>(2049), all);
  Cast<float, half, layoutZMrgZ>(floats, halves, all);
  expect_lanes(floats, {2048, 2050, 2052});
}

constexpr DivSpecificMode kExact = {MaskMergeMode::ZEROING, false,
                                    DivAlgo::PRECISION_0ULP_FTZ_FALSE};

TEST(lanes_that_the_mask_leaves_out_are_zeroed_or_kept) {
  const RegTensor<float> x = from<float>(1);
  RegTensor<float> y = from<float>(10);
  RegTensor<float> tiny;
  const MaskReg two = first<float>(2);
  Max<float, MaskMergeMode::MERGING>(y, x, x, two);
  expect_lanes(y, {1, 2, 12});
  MulAddDst(y, x, x, two);
  expect_lanes(y, {2, 6, 0});
  Select(y, y, x, two);
  Move(y, from<float>(7), first<float>(1));
  expect_lanes(y, {7, 6, 3});
  Duplicate(y, y, two);
  expect_lanes(y, {7, 7, 0});
  Duplicate(tiny, 0x1p-130F, two);
  Div(y, tiny, x, two);
  expect_lanes(y, {0});
  Div<float, &kExact>(y, tiny, x, two);
  expect_lanes(y, {0x1p-130, 0x1p-131});
  Log2(y, x, two);
  expect_lanes(y, {0, 1, 0});
}

TEST(integers_carry_and_change_width) {
  const MaskReg all = CreateMask<int32_t>();
  RegTensor<int32_t> low;
  RegTensor<int32_t> high;
  MaskReg carry;
  Add(carry, low, from<int32_t>(-2), from<int32_t>(1), all);
  assert_int_equal(first_bits(carry), 0x10);
  AddC(carry, high, low, low, carry, all);
  expect_lanes(high, {-2, 3, 6});
  SubCarryOut(carry, low, low, high, all);
  SubCarryOuts(carry, low, high, high, carry, all);
  expect_lanes(low, {0, -1});
  Mula(high, high, high, all);
  expect_lanes(high, {2, 12});
  Mull(low, high, from<int32_t>(-1), from<int32_t>(5), all);
  expect_lanes(high, {-1, 0});
  ShiftRights(low, from<int32_t>(-4), int16_t{1}, all);
  expect_lanes(low, {-2, -2, -1});
  RegTensor<uint16_t> shorts;
  Pack<uint16_t, int32_t, HighLowPart::HIGHEST>(shorts, low);
  expect_lanes(shorts, {0, 65534}, 63);
  UnPack<int32_t, int16_t, HighLowPart::HIGHEST>(high, as<int16_t>(shorts));
  DeInterleave(low, high, high, high);
  expect_lanes(low, {-2, -1, 0});
}

TEST(reductions_pack_their_results) {
  RegTensor<float> y;
  Reduce<ReduceType::SUM>(y, from<float>(1), first<float>(10));
  expect_lanes(y, {55, 0});
  ReduceMax(y, from<float>(-20), first<float>(10));
  assert_true(lane(y, 0) == -11 && lane(as<uint32_t>(y), 1) == 9);
  ReduceDataBlock<ReduceType::MIN>(y, from<float>(1), first<float>(9));
  expect_lanes(y, {1, 9, __builtin_inf()});
  PairReduceElem(y, from<float>(1), first<float>(3));
  expect_lanes(y, {3, 3, 0});
  RegTensor<int8_t> bytes = from<int8_t>(126);
  RegTensor<uint16_t> counts;
  Duplicate(counts, 10);
  Histograms<uint8_t, uint16_t, HistogramsBinType::BIN1, HistogramsType::ACCUMULATE>(
      counts, as<uint8_t>(bytes), first<uint8_t>(4));
  expect_lanes(counts, {13, 14, 14});
}

TEST(a_double_register_has_the_halves_of_64_elements) {
  TPipe pipe;
  constexpr int64_t kHigh = int64_t{1} << 32;
  const auto data = tensor<int64_t>(64, [](uint32_t i) { return i * kHigh + 100; });
  RegTensor<int64_t, RegTraitNumTwo> x;
  RegTensor<int64_t, RegTraitNumTwo> y;
  RegTensor<int32_t> narrow;
  uint32_t count = 40;
  const MaskReg forty = UpdateMask<int64_t, RegTraitNumTwo>(count);
  MaskReg above;
  LoadAlign(x, address(data));
  expect_lanes(reinterpret_cast<RegTensor<int32_t>&>(x.reg[1]), {62, 63}, 62);
  Arange(y, 0);
  Sub(x, x, y, forty);
  StoreAlign(address(data), x, forty);
  expect_values(data[39], {39 * kHigh + 61, 40 * kHigh + 100});
  Compares<int64_t, CMPMODE::GT>(above, y, 37, forty);
  Cast<int32_t, int64_t, kEven>(narrow, y, above);
  expect_lanes(narrow, {0, 38, 39, 0}, 37);
  Cast<int64_t, int32_t, kEven>(y, narrow, forty);
  Reduce<ReduceType::SUM>(y, y, forty);
  Scatter(address(data), y, reinterpret_cast<const RegTensor<uint32_t>&>(narrow),
          first<int32_t>(1));
  expect_values(data, {77});
}

TEST(the_moduli_of_complex_numbers_are_packed) {
  TPipe pipe;
  const auto parts = tensor<float>(128, [](uint32_t i) { return (3 + i % 2) * (i / 2); });
  auto* const numbers = reinterpret_cast<complex64*>(address(parts));
  RegTensor<complex64> few;
  RegTensor<complex64, RegTraitNumTwo> many;
  RegTensor<float> moduli;
  LoadAlign(few, numbers);
  Abs(moduli, few, CreateMask<complex64>());
  expect_lanes(moduli, {150, 155, 0}, 30);
  LoadAlign(many, numbers);
  Abs(moduli, many, first<float>(63));
  expect_lanes(moduli, {305, 310, 0}, 61);
}

template <class T>
void expect_stored_as(std::initializer_list<double> expected) {
  const auto dst = zeros<T>(64);
  RegTensor<float> x = from<float>(5);
  Muls(x, x, 0.5, first<float>(3));
  ops::StoreOneTensorForDtypeT(address(dst), x, first<float>(3), 32);
  expect_values(dst[32], expected);
}

template <class T>
void expect_moved_as_floats() {
  const auto src = counting<T>(256);
  const auto dst = zeros<T>(32);
  const MaskReg all = CreateMask<float>();
  RegTensor<float> x;
  RegTensor<float> y;
  ops::LoadTwoTensorForDtypeT(address(src), address(src), x, y, all, all, 0, 16);
  assert_true(lane(x, 63) == 63 && lane(y, 63) == 79);
  T* in = address(src) + 3;
  T* out = address(dst) + 1;
  UnalignReg loading;
  UnalignReg storing;
  LoadUnAlignPre(loading, in);
  for (int i = 0; i < 2; ++i) {
    ops::LoadUnAlignOneTensor(in, x, loading, all, 2);
    ops::StoreUnAlignOneTensor(out, x, storing, all, 2);
  }
  StoreUnAlignPost(out, storing, 0);
  expect_values(dst, {0, 3, 4, 5, 6, 0});
}

TEST(the_toolkit_moves_any_element_as_a_float) {
  static_assert(Ops::Base::CeilDiv<uint8_t>(255, 32) == 8 && Ops::Base::CeilAlign(33, 32) == 64 &&
                Ops::Base::FloorAlign(63, 32) == 32 && Ops::Base::FloorDiv(63, 32) == 1 &&
                Ops::Base::GetVRegSize() == 8 * Ops::Base::GetUbBlockSize());
  TPipe pipe;
  expect_stored_as<float>({2.5, 3, 3.5, 0});
  expect_stored_as<bfloat16_t>({2.5, 3, 3.5, 0});
  expect_stored_as<int32_t>({2, 3, 3, 0});
  expect_stored_as<int16_t>({2, 3, 3, 0});
  expect_stored_as<uint8_t>({2, 3, 3, 0});
  expect_moved_as_floats<float>();
  expect_moved_as_floats<half>();
}

TEST(only_a_950_has_registers) {
  use_core("chip=a2");
  CreateMask<float>();
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "only a 950 has vector registers");
}

}  // namespace
