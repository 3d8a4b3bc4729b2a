// The small types and functions that host code takes from the vendor's headers.
#include <op_host/util/math_util.h>
#include <register/op_impl_registry.h>

#include "suite.h"

using namespace Ops::Base;

TEST(division_rounds_as_its_name_says) {
  assert_true(FloorDiv(7, 2) == 3 && FloorDiv(7, 1) == 7 && FloorDiv(7, 0) == 7);
  assert_true(CeilDiv(7, 2) == 4 && CeilDiv(8, 2) == 4 && CeilDiv(1, 2) == 1 && CeilDiv(7, 0) == 7);
  assert_true(CeilDiv(-7, 2) == -3 && CeilDiv(7, -2) == -3 && CeilDiv(-7, -2) == 4);
  assert_true(FloorAlign(33, 32) == 32 && CeilAlign(33, 32) == 64 && CeilAlign(33, 0) == 0);
  assert_int_equal(CeilAlign(INT32_MAX - 1, 32), INT32_MAX);
  assert_true(LastPow2(0) == 1 && LastPow2(1) == 1 && LastPow2(63) == 32 && LastPow2(64) == 64);
  assert_true(IsFloatEqual(1.0F, 1.0F + __FLT_EPSILON__) && IsFloatEqual(INFINITY, INFINITY));
  assert_false(IsFloatEqual(1.0F, 1.0F + 2 * __FLT_EPSILON__));
}

TEST(an_axis_counts_from_either_end) {
  assert_true(CheckAxisBounds(3, 2) && CheckAxisBounds(3, -3) && CheckAxisBounds(0, 0));
  assert_false(CheckAxisBounds(3, 3) || CheckAxisBounds(3, -4) || CheckAxisBounds(0, 1));
}

TEST(a_shape_holds_up_to_its_most_dimensions) {
  constexpr size_t kMost = gert::Shape::kMaxDimNum;
  gert::Shape shape;
  assert_true(shape.IsScalar() && shape.GetShapeSize() == 1);
  shape.AppendDim(3).AppendDim(5);
  assert_true(!shape.IsScalar() && shape.GetShapeSize() == 15 && shape == gert::Shape({3, 5}));
  assert_true(shape != gert::Shape({3}) && shape != gert::Shape({3, 6}));
  shape.SetDim(3, 7);
  assert_true(shape.GetDimNum() == 3 && shape.GetDim(3) == 7);
  shape.SetDim(kMost, 9);
  assert_true(shape.GetDimNum() == 3 && shape.GetDim(kMost) == gert::Shape::kInvalidDimValue);
  shape.SetDimNum(kMost + 1);
  assert_int_equal(shape.AppendDim(2).GetDimNum(), kMost);
  assert_true(gert::Shape({INT64_MAX, 2}).GetShapeSize() == gert::Shape::kInvalidDimValue);

  SetUnknownShape(2, shape);
  assert_true(shape == gert::Shape({-1, -1}) && IsUnknownShape(shape) && !IsUnknownRank(shape));
  SetUnknownShape(0, shape);
  assert_true(shape.IsScalar() && !IsUnknownShape(shape));
  SetUnknownRank(shape);
  assert_true(shape == gert::Shape({-2}) && IsUnknownRank(shape));
}

TEST(the_graphs_own_shape_checks_its_index) {
  ge::Shape shape({3, 5});
  assert_true(shape.SetDim(1, 7) == ge::GRAPH_SUCCESS && shape.SetDim(2, 9) == ge::GRAPH_FAILED);
  assert_true(shape.GetDim(1) == 7 && shape.GetDim(2) == 0 && shape.GetShapeSize() == 21);
  assert_true(ge::Shape({3, 0}).GetShapeSize() == 0 && ge::Shape({3, -1}).GetShapeSize() == -1);
  assert_true(ge::Shape({INT64_MAX, 2}).GetShapeSize() == -1);
}

TEST(a_tensor_has_two_shapes_and_two_formats) {
  const gert::StorageShape shape({3, 5}, {16});
  assert_true(shape == gert::StorageShape({3, 5}, {16}));
  assert_true(shape != gert::StorageShape({3, 5}, {8}) && shape != gert::StorageShape({3}, {16}));
  gert::Tensor tensor(shape, ge::DT_FLOAT16, nullptr);
  assert_true(tensor.GetShapeSize() == 16 && tensor.GetSize() == 32);
  tensor.SetOriginFormat(ge::FORMAT_NCHW);
  tensor.SetStorageFormat(ge::FORMAT_NHWC);
  assert_true(tensor.GetOriginFormat() == ge::FORMAT_NCHW);
  assert_true(tensor.GetStorageFormat() == ge::FORMAT_NHWC);

  int ends[2];
  gert::Range<int> range;
  range.SetMin(ends);
  range.SetMax(ends + 1);
  assert_true(range.GetMin() == ends && range.GetMax() == ends + 1);
}

TEST(a_data_type_has_a_size_and_a_name) {
  using ge::TypeUtils;
  assert_true(GetSizeByDataType(ge::DT_INT8) == 1 && GetSizeByDataType(ge::DT_INT64) == 8);
  assert_true(GetSizeByDataType(ge::DT_INT4) == 1004 && GetSizeByDataType(ge::DT_UNDEFINED) == -1);
  assert_true(GetSizeInBytes(3, ge::DT_INT4) == 2 && GetSizeInBytes(0, ge::DT_FLOAT) == 0);
  assert_true(GetSizeInBytes(-1, ge::DT_FLOAT) == -1 && GetSizeInBytes(1, ge::DT_UNDEFINED) == -1);
  assert_true(GetSizeInBytes(INT64_MAX, ge::DT_FLOAT) == -1);
  uint32_t length = 0;
  assert_true(TypeUtils::GetDataTypeLength(ge::DT_INT8, length) && length == 1);
  assert_true(!TypeUtils::GetDataTypeLength(ge::DT_UNDEFINED, length) && length == 1);
  assert_string_equal(TypeUtils::DataTypeToAscendString(ge::DT_BF16).GetString(), "DT_BFLOAT16");
  assert_string_equal(TypeUtils::DataTypeToAscendString(ge::DT_FLOAT).GetString(), "DT_FLOAT");
  assert_true(TypeUtils::FormatToAscendString(ge::FORMAT_ND) == "ND");
  assert_string_equal(GetFormatName(ge::FORMAT_END), "RESERVED");
  assert_true(ge::GetPrimaryFormat(0x12345678) == 0x78 && ge::GetSubFormat(0x12345678) == 0x3456);
  const ge::AscendString a = "a";
  assert_true(a != "b" && a < "b" && !(a < "a") && ge::AscendString().GetLength() == 0);
}

TEST(a_node_counts_its_parameters_and_their_tensors) {
  const int32_t values[] = {4, 6};
  gert::ComputeNodeInfo node;
  node.inputs.add_parameter(2);
  node.inputs.add_parameter(1);
  node.inputs.tensors = {{{{2}, {2}}, ge::DT_INT32, values},
                         {{{2}, {2}}, ge::DT_FLOAT, values},
                         {{{2}, {2}}, ge::DT_INT32, nullptr}};
  node.outputs.tensors.resize(1);
  gert::InferDataTypeContext context(node);
  assert_int_equal(context.GetIrInputInstanceInfo(1)->GetInstanceStart(), 2);
  assert_null(context.GetIrInputInstanceInfo(2));
  assert_true(context.GetDynamicInputDataType(0, 1) == ge::DT_FLOAT);
  assert_true(context.GetDynamicInputDataType(0, 2) == ge::DT_UNDEFINED);
  assert_true(context.GetInputDataType(3) == ge::DT_UNDEFINED);
  assert_true(context.SetOutputDataType(1, ge::DT_INT8) == ge::GRAPH_FAILED);
  assert_true(context.SetOutputDataType(0, ge::DT_INT8) == ge::GRAPH_SUCCESS);
  assert_true(context.GetOutputDataType(0) == ge::DT_INT8);

  int first = 0;
  gert::Shape shape = {9};
  assert_true(GetConstInt(&context, 0, first) && first == 4);
  assert_true(GetConstIntToShape(&context, 0, shape) && shape == gert::Shape({4, 6}));
  for (const int input : {1, 2, 3})
    assert_false(GetConstInt(&context, input, first) || GetConstIntToShape(&context, input, shape));

  const gert::TilingContext tiling(node, nullptr, nullptr);
  assert_true(tiling.GetTilingKey() == 0 && tiling.GetBlockDim() == 0 && !tiling.NeedAtomic());
  assert_true(tiling.GetAicpuBlockDim() == 0 && tiling.GetScheduleMode() == 0);
  assert_true(tiling.GetTilingCond() == 0 && tiling.GetWorkspaceNum() == 0);
}

TEST(a_platform_answers_from_its_facts) {
  using namespace platform_ascendc;
  const ascref_platform& facts = *ascref_platform_of_chip(ASCREF_CHIP_A2);
  PlatformAscendC platform(facts);
  const auto size_of = [&](CoreMemType memory) {
    uint64_t size = 1;
    platform.GetCoreMemSize(memory, size);
    return size;
  };
  const auto rate_of = [&](CoreMemType memory) {
    uint64_t rate = 1;
    platform.GetCoreMemBw(memory, rate);
    return rate;
  };
  assert_int_equal(size_of(CoreMemType::L0_C), facts.l0c_bytes);
  assert_int_equal(size_of(CoreMemType::L1), facts.l1_bytes - facts.reserved_bytes);
  assert_int_equal(size_of(CoreMemType::RESERVED), 0);
  platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_16K);
  assert_int_equal(size_of(CoreMemType::UB), facts.ub_bytes - facts.reserved_bytes - 16384);
  assert_int_equal(rate_of(CoreMemType::L2), facts.l2_bytes_per_cycle);
  assert_int_equal(rate_of(CoreMemType::HBM), facts.gm_bytes_per_cycle);
  assert_int_equal(rate_of(CoreMemType::UB), 0);
  assert_true(platform.GetSocVersion() == SocVersion::ASCEND910B);
  assert_int_equal(platform.GetResCubeGroupWorkSpaceSize(), facts.group_workspace_bytes);

  const auto blocks = PlatformAscendC::CalcTschBlockDim;
  assert_true(blocks(7, 4, 8) == 4 && blocks(9, 4, 8) == 0 && blocks(9, 4, 4) == 9);
  assert_true(blocks(7, 0, 8) == 7 && blocks(7, 9, 8) == 7 && blocks(7, 1, 3) == 3);

  std::string value;
  const fe::PlatFormInfos infos(facts);
  assert_true(infos.GetPlatformResWithLock("SoCInfo", "core_type_list", value));
  assert_false(infos.GetPlatformRes("core_type_list", "SoCInfo", value));
  assert_string_equal(value.c_str(), "CubeCore,VectorCore");
}
