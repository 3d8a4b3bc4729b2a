// Expert routing in Ascend C++: groups tokens by expert, keeping their order within each expert.
// Each block sorts its share; then block 0 merges the shares in exhausted mode, a window at a time.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

#include "tikicpulib.h"

using namespace AscendC;

namespace {

constexpr int32_t kBlocks = 4;
constexpr int32_t kShare = 1024;  // tokens for each block
constexpr int32_t kTokens = kBlocks * kShare;
constexpr int32_t kWindow = 256;

template <HardEvent event>
__aicore__ inline void Order() {
  const TEventID id = GetTPipePtr()->FetchEventID(event);
  SetFlag<event>(id);
  WaitFlag<event>(id);
}

// The sort is descending, so the key of a token is minus its expert.
__aicore__ inline void SortShare(TPipe& pipe, const GlobalTensor<int32_t>& experts,
                                 const GlobalTensor<float>& runs) {
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  TBuf<> tokenBuffer;
  TBuf<> tmpBuffer;
  pipe.InitBuffer(in, 1, kShare * sizeof(int32_t));
  pipe.InitBuffer(out, 1, GetSortLen<float>(kShare) * sizeof(float));
  pipe.InitBuffer(tokenBuffer, kShare * sizeof(int32_t));
  pipe.InitBuffer(tmpBuffer, GetSortLen<float>(kShare) * sizeof(float));
  const auto first = static_cast<int32_t>(GetBlockIdx()) * kShare;

  LocalTensor<int32_t> ids = in.AllocTensor<int32_t>();
  DataCopy(ids, experts[first], kShare);
  in.EnQue(ids);

  ids = in.DeQue<int32_t>();
  const LocalTensor<float> keys = ids.ReinterpretCast<float>();
  LocalTensor<float> sorted = out.AllocTensor<float>();
  Cast(keys, ids, RoundMode::CAST_ROUND, kShare);
  Muls(keys, keys, -1.0F, kShare);
  CreateVecIndex(tokenBuffer.Get<int32_t>(), first, kShare);
  Sort<float, true>(sorted, keys, tokenBuffer.Get<uint32_t>(), tmpBuffer.Get<float>(), kShare / 32);
  in.FreeTensor(ids);
  out.EnQue(sorted);

  sorted = out.DeQue<float>();
  DataCopy(runs[GetSortOffset<float>(first)], sorted, GetSortLen<float>(kShare));
  out.FreeTensor(sorted);
}

__aicore__ inline void MergeShares(TPipe& pipe, const GlobalTensor<float>& runs,
                                   const GlobalTensor<uint32_t>& tokens) {
  const uint32_t windowLen = GetSortLen<float>(kWindow);
  TBuf<> windows;
  TBuf<> merged;
  TBuf<> keys;
  TBuf<> routed;
  for (TBuf<>* buffer : {&windows, &merged, &keys, &routed})
    pipe.InitBuffer(*buffer, sizeof(float) * kBlocks * windowLen);
  const LocalTensor<float> base = windows.Get<float>();
  const MrgSortSrcList<float> queues(base, base[windowLen], base[2 * windowLen],
                                     base[3 * windowLen]);

  uint32_t used[kBlocks] = {};
  for (uint32_t done = 0; done < kTokens;) {
    uint32_t live = 0;
    uint32_t shareOf[kBlocks] = {};
    uint16_t lengths[kBlocks] = {};
    for (uint32_t share = 0; share < kBlocks; ++share) {
      if (used[share] == kShare) continue;
      shareOf[live] = share;
      lengths[live] = static_cast<uint16_t>(std::min<uint32_t>(kWindow, kShare - used[share]));
      DataCopyPad(base[live * windowLen], runs[GetSortOffset<float>(share * kShare + used[share])],
                  DataCopyExtParams(1, lengths[live] * 8U, 0, 0, 0), {});
      ++live;
    }
    Order<HardEvent::MTE2_V>();
    uint32_t taken[kBlocks] = {lengths[0]};
    if (live > 1)
      MrgSort<float, true>(merged.Get<float>(), queues, lengths, taken, (1 << live) - 1, 1);
    uint32_t total = 0;
    for (uint32_t queue = 0; queue < live; ++queue) {
      used[shareOf[queue]] += taken[queue];
      total += taken[queue];
    }
    Extract(keys.Get<float>(), routed.Get<uint32_t>(), live > 1 ? merged.Get<float>() : base,
            Ceil(total, 32));
    Order<HardEvent::V_MTE3>();
    DataCopyPad(tokens[done], routed.Get<uint32_t>(), DataCopyExtParams(1, total * 4, 0, 0, 0));
    Order<HardEvent::MTE3_MTE2>();
    done += total;
  }
}

__global__ __aicore__ void route(GM_ADDR expertsGm, GM_ADDR workspaceGm, GM_ADDR tokensGm) {
  GlobalTensor<int32_t> experts;
  GlobalTensor<float> runs;
  GlobalTensor<uint32_t> tokens;
  experts.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(expertsGm));
  runs.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(workspaceGm));
  tokens.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(tokensGm));
  TPipe pipe;
  SortShare(pipe, experts, runs);
  SyncAll();
  pipe.Reset();
  if (GetBlockIdx() == 0) MergeShares(pipe, runs, tokens);
}

}  // namespace

int main() {
  auto* experts = static_cast<int32_t*>(GmAlloc(kTokens * sizeof(int32_t)));
  auto* workspace = static_cast<uint8_t*>(GmAlloc(kTokens * sizeof(uint64_t)));
  auto* tokens = static_cast<uint32_t*>(GmAlloc(kTokens * sizeof(uint32_t)));
  for (uint32_t i = 0; i < kTokens; ++i)
    experts[i] = static_cast<int32_t>(i * i * 2654435761U >> 28);

  ICPU_RUN_KF(route, kBlocks, reinterpret_cast<uint8_t*>(experts), workspace,
              reinterpret_cast<uint8_t*>(tokens));

  std::vector<uint32_t> expected(kTokens);
  std::iota(expected.begin(), expected.end(), 0);
  std::stable_sort(expected.begin(), expected.end(),
                   [&](uint32_t a, uint32_t b) { return experts[a] < experts[b]; });
  const bool right = std::equal(expected.begin(), expected.end(), tokens);
  std::printf("%d tokens over 16 experts: %s\n", kTokens, right ? "routed" : "WRONG");
  GmFree(experts);
  GmFree(workspace);
  GmFree(tokens);
  return right ? 0 : 1;
}
