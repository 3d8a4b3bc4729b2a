// The host code of an operator with a list, an optional input, attributes of each kind, and an
// output that it does not infer.
#include "ascendc/host_api/tiling/template_argument.h"
#include "register/op_def_registry.h"

ASCENDC_TPL_ARGS_DECL(Gather, ASCENDC_TPL_BOOL_DECL(HAS_BIAS, 0, 1));

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
  const gert::RuntimeAttrs& attributes = *context->GetAttrs();
  const gert::Tensor* bias = context->GetOptionalInputTensor(1);
  const float told[] = {
      *attributes.GetFloat(0),
      *attributes.GetBool(1) ? 1.0F : 0.0F,
      static_cast<float>(attributes.GetStr(2)[0]),
      static_cast<float>(attributes.GetListInt(3)->GetData()[1]),
      bias != nullptr ? bias->GetData<float>()[0] : 0.0F,
      VERSION,
  };
  for (const float each : told) context->GetRawTilingData()->Append(each);
  context->SetBlockDim(1);
  context->SetTilingKey(GET_TPL_TILING_KEY(bias != nullptr));
  return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class Gather : public OpDef {
 public:
  explicit Gather(const char* name) : OpDef(name) {
    Input("parts").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
    Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT});
    Output("told").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
    Attr("scale").AttrType(OPTIONAL).Float(1);
    Attr("flag").AttrType(OPTIONAL).Bool(false);
    Attr("mode").AttrType(OPTIONAL).String("a");
    Attr("axes").AttrType(OPTIONAL).ListInt({0, 0});
    AICore().SetTiling(Tile).AddConfig("ascend950");
  }
};

OP_ADD(Gather);

}  // namespace ops
