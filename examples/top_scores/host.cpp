// The host code of the operator TopScores, which finds the k best of a row of scores.
#include <algorithm>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(TopScoresTiling)
TILING_DATA_FIELD_DEF(uint32_t, count)
TILING_DATA_FIELD_DEF(uint32_t, share)  // the scores of each block but the last
TILING_DATA_FIELD_DEF(uint32_t, k)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(TopScores, TopScoresTiling)

namespace {

constexpr int64_t kGroup = 32;  // a sort takes whole groups, and each block passes one group on
constexpr int64_t kLeastShare = 1024;
constexpr int64_t kMostShare = 4096;

ge::graphStatus Tile(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const int64_t count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  const int64_t k = *context->GetAttrs()->GetInt(0);
  const int64_t cores = std::min<int64_t>(platform.GetCoreNumAiv(), kLeastShare / kGroup);
  OP_CHECK_IF(k < 1 || k > kGroup, OP_LOGE(context, "k must be from 1 to 32"),
              return ge::GRAPH_FAILED);
  OP_CHECK_IF(count == 0 || count % kGroup != 0 || count > cores * kMostShare,
              OP_LOGE(context, "the scores must be whole groups of 32, and fit the cores"),
              return ge::GRAPH_FAILED);

  const int64_t share = std::max(kLeastShare, (count / kGroup + cores - 1) / cores * kGroup);
  const auto blocks = static_cast<uint32_t>((count + share - 1) / share);
  TopScoresTiling tiling;
  tiling.set_count(static_cast<uint32_t>(count));
  tiling.set_share(static_cast<uint32_t>(share));
  tiling.set_k(static_cast<uint32_t>(k));
  gert::TilingData* data = context->GetRawTilingData();
  tiling.SaveToBuffer(data->GetData(), data->GetCapacity());
  data->SetDataSize(tiling.GetDataSize());

  context->SetBlockDim(blocks);
  context->SetTilingKey(blocks == 1 ? 1 : 2);
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + blocks * kGroup * 8;
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShapes(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetOutputShape(1) = {*context->GetAttrs()->GetInt(0)};
  return ge::GRAPH_SUCCESS;
}

}  // namespace
}  // namespace optiling

namespace ops {

class TopScores : public OpDef {
 public:
  explicit TopScores(const char* name) : OpDef(name) {
    Input("scores").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
    Output("best").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
    Output("indices").ParamType(REQUIRED).DataType({ge::DT_INT32, ge::DT_INT32});
    Attr("k").AttrType(OPTIONAL).Int(1);
    SetInferShape(optiling::InferShapes);
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b").AddConfig("ascend950");
  }
};

OP_ADD(TopScores);

}  // namespace ops
