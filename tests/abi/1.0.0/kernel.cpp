// Kernels and host code that use the whole Ascend C++ API of release 1.0.0. This file is never
// edited: it must keep working as it is.
#include <cstdio>
#include <cstdlib>

#include "ascendc/host_api/tiling/template_argument.h"
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
#include "tikicpulib.h"
#include "tiling/tiling_api.h"

#define CHECK(condition) check(condition, #condition, __LINE__)

ASCENDC_TPL_ARGS_DECL(Exchange);
ASCENDC_TPL_SEL();

using namespace AscendC;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::PlatformAscendCManager;

namespace {

void check(bool holds, const char* condition, int line) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
  std::exit(1);
}

// A permutation of 0 to 63.
float key(uint32_t position) { return static_cast<float>(position * 5 % 64); }

void settle() { PipeBarrier<PIPE_ALL>(); }

template <HardEvent event>
void order() {
  const TEventID id = GetTPipePtr()->FetchEventID(event);
  SetFlag<event>(id);
  WaitFlag<event>(id);
}

// Buffers of 4 KiB, of which the first two hold 64 scores and their positions.
template <class T>
struct Work {
  Work() {
    for (uint32_t i = 0; i < 64; ++i) {
      keys.SetValue(i, static_cast<T>(key(i)));
      ids.SetValue(i, i);
    }
    settle();
  }

  template <class U>
  LocalTensor<U> make() {
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 4096);
    return buffer.Get<U>();
  }

  void check_packed(uint32_t count, bool descending) const {
    settle();
    for (uint32_t i = 0; i < count; ++i) {
      CHECK(out.GetValue(i) == static_cast<float>(descending ? 63 - i : i));
      CHECK(key(out_ids.GetValue(i)) == out.GetValue(i));
    }
    settle();
  }

  TPipe pipe;
  LocalTensor<T> keys = make<T>();
  LocalTensor<uint32_t> ids = make<uint32_t>();
  LocalTensor<T> runs = make<T>(), merged = make<T>(), tmp = make<T>(), out = make<T>();
  LocalTensor<uint32_t> out_ids = make<uint32_t>();
};

template <class T>
void pair_instructions() {
  Work<T> w;
  Sort32(w.runs, w.keys, w.ids, 2);
  PipeBarrier<PIPE_V>();
  MrgSortSrcList<T> list;
  list.src1 = list.src3 = w.runs;
  list.src2 = list.src4 = w.runs[GetSortOffset<T>(32)];
  MrgSort4Info info;
  info.elementLengths[0] = info.elementLengths[1] = 32;
  info.ifExhaustedSuspension = true;
  info.validBit = 3;
  info.repeatTimes = 1;
  MrgSort(w.merged, list, info);
  settle();
  uint16_t counts[MRG_SORT_ELEMENT_LEN];
  GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]);
  CHECK(counts[0] == 29 && counts[1] == 32 && w.merged.GetValue(GetSortLen<T>(1)) == 62.0F);
}

void proposal_instructions() {
  Work<float> w;
  Duplicate(w.tmp, 0.0F, 256);
  settle();
  ProposalConcat(w.tmp, w.keys, 2, 4);
  settle();
  RpSort16(w.runs, w.tmp, 2);
  settle();
  const uint16_t lengths[4] = {16, 16, 0, 0};
  MrgSort4(w.merged, MrgSortSrcList<float>(w.runs, w.runs[128], w.runs, w.runs),
           MrgSort4Info(lengths, false, 3, 1));
  settle();
  ProposalExtract(w.out, w.merged, 2, 4);
  settle();
  CHECK(w.out.GetValue(0) == 61 && w.out.GetValue(31) == 0);
}

template <int32_t repeats>
void composed_sort() {
  Work<float> w;
  const PlatformAscendC& platform = *PlatformAscendCManager::GetInstance();
  CHECK(GetConcatTmpSize(platform, 64, 4) <= 4096 && GetSortTmpSize(platform, 64, 4) <= 4096);
  LocalTensor<float> concat;
  Concat(concat, w.keys, w.make<float>(), repeats);
  settle();
  Sort<float, true>(w.runs, concat, w.ids, w.tmp, repeats);
  settle();
  Extract(w.out, w.out_ids, w.runs, repeats);
  w.check_packed(64, true);

  const uint16_t lengths[4] = {32, 32, 0, 0};
  uint32_t taken[4] = {};
  const MrgSortSrcList<float> list(w.runs, w.runs[GetSortOffset<float>(32)], w.runs, w.runs);
  MrgSort<float, true>(w.merged, list, lengths, taken, 3, 1);
  settle();
  CHECK(taken[0] == 32 && taken[1] == 0);
}

constexpr SortConfig kDescending = {SortType::RADIX_SORT, true};
constexpr SortConfig kByMerging = {SortType::MERGE_SORT, true};

void value_sorts() {
  SortConfig config;
  config.type = SortType::RADIX_SORT;
  config.isDescend = config.hasSrcIndex = false;
  config.hasDstIndex = true;
  const TensorShape shape = ge::Shape({2, 32});
  const TensorDataType types[] = {ge::DT_FLOAT,  ge::DT_FLOAT16, ge::DT_BF16,   ge::DT_INT8,
                                  ge::DT_UINT8,  ge::DT_INT16,   ge::DT_UINT16, ge::DT_INT32,
                                  ge::DT_UINT32, ge::DT_INT64,   ge::DT_UINT64};
  for (const ge::DataType type : types) {
    uint32_t most = 0;
    uint32_t least = 0;
    GetSortMaxMinTmpSize(shape, type, ge::DT_UINT32, false, config, most, least);
    CHECK(shape.GetShapeSize() == 64 && least > 0 && least <= most);
  }

  Work<float> w;
  LocalTensor<uint8_t> tmp = w.make<uint8_t>();
  Sort<float, false, DEFAULT_SORT_CONFIG>(w.out, w.out_ids, w.keys, 64);
  w.check_packed(64, false);
  Sort<float, false, kDescending>(w.out, w.out_ids, w.keys, tmp, 64);
  w.check_packed(64, true);
  Sort<float, uint32_t>(w.out, w.out_ids, w.keys, w.ids, 64);
  w.check_packed(64, false);
  Sort<float, uint32_t, false, kDescending>(w.out, w.out_ids, w.keys, w.ids, tmp, 64);
  w.check_packed(64, true);
  Sort<float, false, kByMerging>(w.runs, w.keys, tmp, 64);
  settle();
  Sort<float, true>(w.merged, w.keys, 64);
  settle();
  CHECK(w.runs.GetValue(1) == 62 && w.merged.GetValue(1) == 1);
}

template <TopKMode mode>
void top_k() {
  Work<float> w;
  constexpr int32_t kInner = mode == TopKMode::TOPK_NSMALL ? 32 : 64;
  const PlatformAscendC& platform = *PlatformAscendCManager::GetInstance("Ascend910B3");
  CHECK(platform.chip == ASCREF_CHIP_A2);
  uint32_t most = 0;
  uint32_t least = 0;
  CHECK(GetTopKMaxMinTmpSize(platform, kInner, 1, false, true, mode, true, 4, most, least));
  tiling::TopkTiling plan;
  CHECK(TopKTilingFunc(platform, kInner, 1, 8, 4, true, mode, true, plan));
  CHECK(least <= most && plan.tmpLocalSize > 0 && sizeof(::TopkTiling) == 112);
  TopKInfo info;
  info.outter = 1;
  info.inner = info.n = kInner;
  const auto ids = w.ids.ReinterpretCast<int32_t>();
  const auto out_ids = w.out_ids.ReinterpretCast<int32_t>();
  const auto finish = w.make<bool>();
  TopK<float, true, false, false, mode>(w.out, out_ids, w.keys, ids, finish, w.make<uint8_t>(), 8,
                                        plan, info, true);
  settle();
  TopK<float, true, false, false, mode>(w.runs, out_ids, w.keys, ids, finish, 8, plan, info);
  settle();
  const float best = kInner == 32 ? 61 : 63;
  CHECK(w.out.GetValue(0) == best && w.runs.GetValue(0) == best &&
        key(w.out_ids.GetValue(0)) == best);
}

void vectors() {
  Work<float> w;
  const LocalTensor<int32_t> numbers = w.make<int32_t>();
  uint64_t bits[2] = {4, 0};
  uint64_t* second_lane = bits;
  Duplicate(numbers, 1, 64);
  settle();
  Duplicate(numbers, 2, uint64_t{2}, 1, 1, 8);
  settle();
  Duplicate(numbers, 3, bits, 1, 1, 8);
  settle();
  bits[0] = 2;
  Duplicate(numbers, 4, second_lane, 1, 1, 8);
  settle();
  Muls(numbers, numbers, 10, 64);
  settle();
  Adds(numbers, numbers, 5, 64);
  settle();
  const int32_t wanted[] = {25, 45, 35, 15};
  for (uint32_t i = 0; i < 4; ++i) CHECK(numbers.GetValue(i) == wanted[i]);
  settle();

  CreateVecIndex(numbers, 3, 64);
  settle();
  Arange(w.runs, 0.5F, 1.0F, 64);
  settle();
  const LocalTensor<int32_t> offsets = w.make<int32_t>();
  ArithProgression(offsets, 0, 8, 16);
  settle();
  Gather(w.out, w.keys, offsets.ReinterpretCast<uint32_t>(), 4, 16);
  settle();
  CHECK(numbers.GetValue(63) == 66 && w.out.GetValue(15) == key(31));
  settle();

  const RoundMode modes[] = {RoundMode::CAST_RINT, RoundMode::CAST_FLOOR, RoundMode::CAST_CEIL,
                             RoundMode::CAST_ROUND, RoundMode::CAST_TRUNC};
  const int32_t rounded[] = {2, 2, 3, 3, 2};
  for (int i = 0; i < 5; ++i) {
    Cast(numbers, w.runs, modes[i], 64);
    settle();
    CHECK(numbers.GetValue(2) == rounded[i]);
    settle();
  }
  const LocalTensor<half> halves = w.make<half>();
  Cast(halves, w.runs, RoundMode::CAST_ODD, 64);
  settle();
  Cast(w.tmp, halves, RoundMode::CAST_NONE, 64);
  settle();

  GatherMaskParams params;
  params.src0BlockStride = 1;
  params.repeatTimes = 1;
  params.src0RepeatStride = 8;
  params.src1RepeatStride = 0;
  uint64_t kept = 0;
  GatherMask(w.out, w.tmp, 1, false, 0, params, kept);
  settle();
  GatherMask(w.merged, w.tmp, 2, false, 0, GatherMaskParams(1, 1, 8, 0), kept);
  settle();
  CHECK(kept == 32 && w.out.GetValue(31) == 62.5F && w.merged.GetValue(31) == 63.5F);
}

void events_and_allocators() {
  {
    TPipe pipe;
    order<HardEvent::MTE2_V>();
    order<HardEvent::V_MTE2>();
    order<HardEvent::MTE3_V>();
    order<HardEvent::V_MTE3>();
    order<HardEvent::MTE2_MTE3>();
    order<HardEvent::MTE3_MTE2>();
    order<HardEvent::S_V>();
    order<HardEvent::V_S>();
    order<HardEvent::S_MTE2>();
    order<HardEvent::MTE2_S>();
    order<HardEvent::S_MTE3>();
    order<HardEvent::MTE3_S>();
    TBuf<> buffer;
    CHECK(GetTPipePtr() == &pipe && pipe.InitBuffer(buffer, 100));
    CHECK(buffer.Get<float>().GetSize() == 32 && buffer.Get<float>(8).GetSize() == 8);
    settle();
    pipe.Reset();
  }
  InitSocState();
  static_assert(Hardware::GM != Hardware::UB && TPosition::GM != QuePosition::VECIN);
  LocalMemAllocator<Hardware::UB> memory;
  LocalTensor<int32_t> first = memory.Alloc<int32_t>(16);
  const LocalTensor<int32_t> second = memory.Alloc<int32_t, 8>();
  first.SetSize(8);
  Duplicate(first, 6, 8);
  settle();
  DataCopy(second, first, 8);
  settle();
  CHECK(first.GetSize() == 8 && second.GetValue(7) == 6);
}

struct Plan {
  uint32_t width;
};

// Rows are 16 floats. Each block doubles one, and then copies the front of the other's result.
__global__ __aicore__ void exchange(GM_ADDR rows, GM_ADDR marks, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(Plan);
  GET_TILING_DATA_WITH_STRUCT(Plan, plan, tiling);
  ASSERT(GetBlockNum() == 2);
  const int64_t me = GetBlockIdx();
  GlobalTensor<float> all;
  all.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(rows), 96);
  CHECK(all.GetSize() == 96 && Ceil(plan.width, 5U) == 4);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  pipe.InitBuffer(in, 2, 64);
  pipe.InitBuffer(out, 2, 64);

  LocalTensor<float> row = in.AllocTensor<float>();
  DataCopy(row, all[16 * me], plan.width);
  in.EnQue(row);
  row = in.DeQue<float>();
  LocalTensor<float> doubled = out.AllocTensor<float>();
  Muls(doubled, row, 2.0F, 16);
  in.FreeTensor(row);
  out.EnQue(doubled);
  doubled = out.DeQue<float>();
  DataCopy(all[32 + 16 * me], doubled, plan.width);
  out.FreeTensor(doubled);
  settle();
  SyncAll();

  row = in.AllocTensor<float>();
  DataCopyExtParams wide;
  wide.blockCount = 1;
  wide.blockLen = 20;
  wide.srcStride = 0;
  wide.dstStride = 0;
  wide.rsv = 0;
  DataCopyPadExtParams<float> pad(false, 0, 0, 0);
  pad.isPad = true;
  pad.leftPadding = 1;
  pad.rightPadding = 2;
  pad.paddingValue = -1;
  DataCopyPad(row, all[48 - 16 * me], wide, pad);
  settle();
  DataCopyPad(all[64 + 16 * me], row, DataCopyExtParams(1, 32, 0, 0, 0));
  DataCopyParams narrow(0, 0, 0, 0);
  narrow.blockCount = 1;
  narrow.blockLen = 8;
  narrow.srcStride = narrow.dstStride = 0;
  DataCopyPad(all[72 + 16 * me], row, narrow);
  settle();
  in.FreeTensor(row);

  GlobalTensor<float> mine;
  mine.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(marks) + 32 * me);
  mine.SetValue(0, all.GetValue(16 * me + 1));
  settle();
  SyncAll<true>();
}

void launch_exchange() {
  static_assert(KernelMode::MIX_MODE != KernelMode::AIC_MODE &&
                KernelMode::MIX_AIC_1_1 != KernelMode::AIV_MODE);
  auto* rows = static_cast<float*>(GmAlloc(96 * sizeof(float)));
  auto* marks = static_cast<float*>(GmAlloc(64 * sizeof(float)));
  auto* plan = static_cast<Plan*>(GmAlloc(32));
  plan->width = 16;
  for (int i = 0; i < 32; ++i) rows[i] = static_cast<float>(i);
  const auto bytes = [](void* memory) { return static_cast<uint8_t*>(memory); };
  SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(exchange, 2, bytes(rows), bytes(marks), bytes(plan));
  CHECK(rows[64] == -1 && rows[65] == 32 && rows[71] == -1 && rows[73] == 32 && rows[85] == 8);
  CHECK(marks[0] == 1 && marks[32] == 17);
  GmFree(rows);
  GmFree(marks);
  GmFree(plan);
}

void numbers() {
  half value = 3;
  value += 1.0F;
  value -= 0.5F;
  value *= 4.0F;
  value /= 2.0F;
  constexpr bfloat16_t kCoarse = 257;
  CHECK(-value == -7.0F && value.bits == 0x4700 && kCoarse == 256.0F);
}

// Runs the host's part with a core of this chip as its current one.
template <class Host>
void on(const char* options, Host host) {
  ascref_core* core = nullptr;
  CHECK(ascref_core_create(options, &core, nullptr, 0) == ASCREF_OK);
  ascref_current_swap(core);
  host();
  ascref_current_swap(nullptr);
  ascref_core_destroy(core);
}

template <void (*... kernels)()>
void launch_each() {
  for (const auto kernel : {kernels...}) ICPU_RUN_KF(kernel, 1);
}

}  // namespace

int main() {
  on("chip=950", launch_each<pair_instructions<float>, composed_sort<2>, value_sorts, vectors>);
  on("chip=a2", launch_each<pair_instructions<half>, composed_sort<2>, top_k<TopKMode::TOPK_NORMAL>,
                            top_k<TopKMode::TOPK_NSMALL>, vectors, events_and_allocators>);
  on("chip=310p", launch_each<proposal_instructions, composed_sort<4>>);
  on("chip=kirin", launch_each<pair_instructions<half>>);
  on("chip=950", launch_exchange);
  on("chip=a2", launch_exchange);
  numbers();
  return std::puts("ok") < 0;
}
