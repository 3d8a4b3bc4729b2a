// The host code of an operator for release 1.1.0. This file is never edited.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(float, factor)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)

static ge::graphStatus Tile(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  ScaleTiling tiling;
  tiling.set_factor(static_cast<float>(*context->GetAttrs()->GetInt(0)));
  gert::TilingData* data = context->GetRawTilingData();
  tiling.SaveToBuffer(data->GetData(), data->GetCapacity());
  data->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(context->GetInputShape(0)->GetStorageShape().GetDim(0));
  context->SetTilingKey(7);
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + 32;
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferShapes(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class Scale : public OpDef {
 public:
  explicit Scale(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
    Attr("factor").AttrType(OPTIONAL).Int(1);
    SetInferShape(optiling::InferShapes);
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b").AddConfig("ascend950");
  }
};

OP_ADD(Scale);

}  // namespace ops
