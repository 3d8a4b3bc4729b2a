// Calling a tiling function on a context that the caller has built.
#include <tiling/context/context_builder.h>

#include "suite.h"

using context_ascendc::ContextBuilder;
using context_ascendc::OpTilingRegistry;

namespace {

ge::graphStatus tile(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  context->GetWorkspaceSizes(1)[0] = context->GetDynamicInputShape(1, 1)->GetStorageShape()[0];
  *context->GetRawTilingData() << context->GetInputTensor(0)->GetData<uint16_t>()[1];
  return context->SetBlockDim(platform.GetCoreNumAiv());
}
IMPL_OP_OPTILING(Built).Tiling(tile);

const gert::StorageShape kPair = {{2}, {2}};
constexpr ge::Format kNd = ge::FORMAT_ND;

}  // namespace

TEST(a_tiling_function_runs_on_a_built_context) {
  const auto data = gert::TilingData::CreateCap(8);
  const auto sizes = gert::ContinuousVector::Create<size_t>(1);
  auto* workspaces = reinterpret_cast<gert::ContinuousVector*>(sizes.get());
  float values[] = {1, -2};
  const auto holder = ContextBuilder()
                          .NodeIoNum(2, 1)
                          .IrInstanceNum({1, 2})
                          .AddInputTd(0, ge::DT_FLOAT16, kNd, kNd, kPair, values)
                          .AddInputTd(2, ge::DT_INT8, kNd, kNd, {{5}, {32}})
                          .AddOutputTd(0, ge::DT_INT8, kNd, kNd, kPair)
                          .TilingData(data.get())
                          .Workspace(workspaces)
                          .AddPlatformInfo("Ascend910B4")
                          .BuildTilingContext();
  auto* context = holder->GetContext<gert::TilingContext>();
  assert_int_equal(OpTilingRegistry::GetTilingFunc("Built")(context), ge::GRAPH_SUCCESS);
  assert_int_equal(context->GetBlockDim(), 40);
  assert_int_equal(*static_cast<const size_t*>(workspaces->GetData()), 32);
  assert_memory_equal(context->GetRawTilingData()->GetData(), "\x00\xC0", 2);
  assert_null(context->GetInputShape(1));
}

TEST(built_attributes_keep_their_order) {
  const auto holder = ContextBuilder()
                          .AddAttr("z", 3)
                          .AddAttr("y", true)
                          .AddAttr("x", "max")
                          .AddAttr("w", 0.5F)
                          .AddAttr("v", {4, 5})
                          .AddAttr("u", {{1, 2}, {3, 4}})
                          .BuildTilingContext();
  const gert::RuntimeAttrs& given = *holder->GetContext<gert::TilingContext>()->GetAttrs();
  assert_true(*given.GetInt(0) == 3 && *given.GetBool(1) && *given.GetFloat(3) == 0.5F);
  assert_string_equal(given.GetStr(2), "max");
  assert_int_equal(given.GetListInt(4)->GetData()[1], 5);
  assert_int_equal(given.GetListListInt(5)->GetSize(), 2);
}

TEST(a_mistake_in_building_gives_no_context) {
  setenv("ASCEND_GLOBAL_LOG_LEVEL", "4", 1);
  assert_non_null(ContextBuilder()
                      .AddInputTd(0, ge::DT_INT8, kNd, kNd, kPair, "/dev/zero")
                      .BuildTilingContext()
                      .get());
  assert_null(ContextBuilder()
                  .AddInputTd(0, ge::DT_INT8, kNd, kNd, kPair, "/dev/null")
                  .BuildTilingContext()
                  .get());
  assert_null(
      ContextBuilder().AddInputTd(1, ge::DT_INT8, kNd, kNd, kPair).BuildTilingContext().get());
  assert_null(ContextBuilder().AddAttr("k", 1).AddAttr("k", 2).BuildTilingContext().get());
  assert_null(ContextBuilder().AddPlatformInfo("Ascend1").BuildTilingContext().get());
  assert_true(OpTilingRegistry::GetTilingFunc("Unknown") == nullptr);
  assert_false(OpTilingRegistry::LoadTilingLibrary("no such library.so"));
  unsetenv("ASCEND_GLOBAL_LOG_LEVEL");
}
