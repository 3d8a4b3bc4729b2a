// The kernel of TopScores. Each block sorts its share. Under key 2 there are several blocks: each
// leaves its best 32 in the workspace, and block 0 sorts those.
#include "kernel_operator.h"

using namespace AscendC;

namespace {

using Score = DTYPE_SCORES;
constexpr uint32_t kGroup = 32;

template <HardEvent event>
__aicore__ inline void Order() {
  const TEventID id = GetTPipePtr()->FetchEventID(event);
  SetFlag<event>(id);
  WaitFlag<event>(id);
}

// Scores, and the index of each, in global memory.
struct Ranking {
  __aicore__ Ranking(GM_ADDR scoresGm, GM_ADDR indicesGm, uint32_t first = 0) {
    scores.SetGlobalBuffer(reinterpret_cast<__gm__ Score*>(scoresGm) + first);
    indices.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(indicesGm) + first);
  }

  GlobalTensor<Score> scores;
  GlobalTensor<uint32_t> indices;
};

class Sorter {
 public:
  __aicore__ Sorter(TPipe& pipe, uint32_t most) {
    pipe.InitBuffer(scores_, most * sizeof(Score));
    pipe.InitBuffer(indices_, most * sizeof(uint32_t));
    pipe.InitBuffer(records_, GetSortLen<Score>(most) * sizeof(Score));
    pipe.InitBuffer(tmp_, GetSortLen<Score>(most) * sizeof(Score));
  }

  __aicore__ void RankShare(const GlobalTensor<Score>& scores, uint32_t first, uint32_t count) {
    DataCopy(scores_.Get<Score>(), scores[first], count);
    CreateVecIndex(indices_.Get<int32_t>(), static_cast<int32_t>(first), count);
    Rank(count);
  }

  __aicore__ void RankAgain(const Ranking& from, uint32_t count) {
    DataCopy(scores_.Get<Score>(), from.scores, count);
    DataCopy(indices_.Get<uint32_t>(), from.indices, count);
    Rank(count);
  }

  __aicore__ void Store(const Ranking& to, uint32_t count) {
    DataCopyPad(to.scores, scores_.Get<Score>(),
                DataCopyExtParams(1, count * sizeof(Score), 0, 0, 0));
    DataCopyPad(to.indices, indices_.Get<uint32_t>(), DataCopyExtParams(1, count * 4, 0, 0, 0));
  }

 private:
  // Leaves the best group at the start of scores_ and indices_.
  __aicore__ void Rank(uint32_t count) {
    Order<HardEvent::MTE2_V>();
    Sort<Score, true>(records_.Get<Score>(), scores_.Get<Score>(), indices_.Get<uint32_t>(),
                      tmp_.Get<Score>(), count / kGroup);
    Extract(scores_.Get<Score>(), indices_.Get<uint32_t>(), records_.Get<Score>(), 1);
    Order<HardEvent::V_MTE3>();
  }

  TBuf<> scores_, indices_, records_, tmp_;
};

}  // namespace

extern "C" __global__ __aicore__ void top_scores(GM_ADDR scoresGm, GM_ADDR best, GM_ADDR indices,
                                                 GM_ADDR workspace, GM_ADDR tilingGm) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
  GET_TILING_DATA(tiling, tilingGm);
  GlobalTensor<Score> scores;
  scores.SetGlobalBuffer(reinterpret_cast<__gm__ Score*>(scoresGm), tiling.count);
  const auto block = static_cast<uint32_t>(GetBlockIdx());
  const uint32_t first = block * tiling.share;
  const uint32_t left = tiling.count - first;

  TPipe pipe;
  Sorter sorter(pipe, tiling.share);
  sorter.RankShare(scores, first, left < tiling.share ? left : tiling.share);
  if (TILING_KEY_IS(2)) {
    const auto finalists = static_cast<uint32_t>(GetBlockNum()) * kGroup;
    GM_ADDR finalScores = GetUserWorkspace(workspace);
    GM_ADDR finalIndices = finalScores + finalists * sizeof(Score);
    sorter.Store({finalScores, finalIndices, block * kGroup}, kGroup);
    SyncAll();
    if (block != 0) return;
    sorter.RankAgain({finalScores, finalIndices}, finalists);
  }
  sorter.Store({best, indices}, tiling.k);
}
