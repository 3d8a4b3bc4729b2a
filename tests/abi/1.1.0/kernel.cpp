// Kernels and host code that use what release 1.1.0 adds to Ascend C++. This file is never edited:
// it must keep working as it is.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "kernel_operator.h"
#include "scale_host.cpp"  // NOLINT(bugprone-suspicious-include): script.py builds it alone
#include "tikicpulib.h"
#include "tiling/tiling_api.h"

#define CHECK(condition) check(condition, #condition, __LINE__)

using namespace AscendC;

namespace {

void check(bool holds, const char* condition, int line) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
  std::exit(1);
}

void across_lanes() {
  LocalMemAllocator<> ub;
  const auto x = ub.Alloc<float>(64);
  const auto kept = ub.Alloc<float>(64);
  const auto total = ub.Alloc<float>(8);
  const auto bits = ub.Alloc<uint32_t>(8);
  uint64_t count = 0;
  CreateVecIndex(x, 0.0F, 64);
  Add(x, x, x, 64, 1, {1, 1, 1, 8, 8, 8});
  Compares(bits.ReinterpretCast<uint8_t>(), x, 120.0F, CMPMODE::GT, 64);
  GatherMask(kept, x, bits, true, 64, {1, 1, 8, 0}, count);
  ReduceSum(total, kept, kept, static_cast<int32_t>(count));
  CHECK(count == 3 && total.GetValue(0) == 372);
}

void softmax_in_a_pool() {
  const ge::Shape shape({2, 64});
  const uint32_t advised = GetSoftMaxMaxTmpSize(shape, sizeof(half), false);
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(shape, sizeof(half), advised, tiling);
  TPipe pipe;
  TBufPool<TPosition::VECCALC> pool;
  TBuf<> logits;
  TBuf<> tmp;
  pipe.InitBufPool(pool, 256 + advised);
  pool.InitBuffer(logits, 256);
  pool.InitBuffer(tmp, advised);
  const auto x = logits.Get<half>();
  Duplicate(x, half(1), 128);
  SoftMax<half>(x, x, tmp.Get<uint8_t>(), tiling, {2, 64, 2, 64});
  CHECK(static_cast<float>(x.GetValue(127)) == 1.0F / 64);
}

__simd_vf__ inline void triple(__ubuf__ float* numbers, uint32_t count) {
  Reg::RegTensor<float> x;
  Reg::MaskReg mask = Reg::UpdateMask<float>(count);
  Reg::LoadAlign(x, numbers);
  Reg::Muls(x, x, 3.0F, mask);
  Reg::StoreAlign(numbers, x, mask);
}

void add_up(float* memory) {
  GlobalTensor<float> totals;
  totals.SetGlobalBuffer(memory);
  const auto x = LocalMemAllocator<>().Alloc<float>(64);
  Duplicate(x, static_cast<float>(GetBlockIdx()), 64);
  asc_vf_call<triple>(reinterpret_cast<__ubuf__ float*>(x.GetPhyAddr()), 8U);
  PipeBarrier<PIPE_ALL>();
  SetAtomicAdd<float>();
  DataCopy(totals, x, DataCopyParams{1, 2, 0, 0});
  DisableDmaAtomic();
  CrossCoreSetFlag<0, PIPE_MTE3>(0);
  CrossCoreWaitFlag<0, PIPE_S>(0);
  CHECK(totals.GetValue(7) == 18 && totals.GetValue(8) == 6);
}

void plan_an_operator() {
  const ascref_tensor x = {"x", ASCREF_F32, 2, {5, 8}, nullptr};
  const ascref_attribute factor = ascref_attribute_int("factor", 3);
  ascref_plan_request request{};
  request.struct_size = sizeof request;
  request.type = "Scale";
  request.inputs = &x;
  request.input_count = 1;
  request.attributes = &factor;
  request.attribute_count = 1;
  ascref_plan* plan = nullptr;
  CHECK(ascref_plan_create(ascref_current_core(), &request, &plan, nullptr, 0) == ASCREF_OK);
  float tiled = 0;
  std::memcpy(&tiled, plan->tiling_data, sizeof tiled);
  CHECK(plan->blocks == 5 && plan->tiling_key == 7 && plan->workspace_bytes == 32 && tiled == 3);
  CHECK(plan->output_count == 1 && plan->outputs[0].dims[1] == 8);
  ascref_plan_destroy(plan);
}

}  // namespace

int main() {
  auto* totals = static_cast<float*>(GmAlloc(64));
  ICPU_RUN_KF(across_lanes, 1);
  ICPU_RUN_KF(softmax_in_a_pool, 1);
  ICPU_RUN_KF(add_up, 4, totals);
  GmFree(totals);
  plan_an_operator();
  return std::puts("ok") < 0 ? 1 : 0;
}
