// Requests against an operator's definition: what its host code is shown, and what is refused.
#include <register/op_def_registry.h>

#include "request.h"

namespace {

// What the tiling function saw last.
std::string seen;

std::string describe(const gert::StorageShape* shape) {
  return shape != nullptr ? Ops::Base::ToString(shape->GetStorageShape()) : "none";
}

template <class T>
std::string describe(const gert::ContinuousVector& list) {
  std::ostringstream text;
  for (size_t i = 0; i < list.GetSize(); ++i)
    text << static_cast<const T*>(list.GetData())[i] << ",";
  return text.str();
}

ge::graphStatus describe_tensors(gert::TilingContext* context) {
  seen = "x " + describe(context->GetInputShape(0)) + " bias " +
         describe(context->GetOptionalInputShape(1)) + " parts";
  for (size_t i = 0; context->GetDynamicInputShape(2, i) != nullptr; ++i)
    seen += " " + describe(context->GetDynamicInputShape(2, i));
  seen += " second " + describe(context->GetInputShape(1)) + " y " +
          describe(context->GetOutputShape(0));
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus transpose(gert::InferShapeContext* context) {
  const gert::Shape& x = *context->GetInputShape(0);
  if (x.GetDimNum() != 2) return ge::GRAPH_FAILED;
  *context->GetOutputShape(0) = {x[1], x[0] != 0 ? x[0] : ge::UNKNOWN_DIM};
  *context->GetOutputShape(1) = {ge::UNKNOWN_DIM};
  return ge::GRAPH_SUCCESS;
}

struct Tensors : ops::OpDef {
  explicit Tensors(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
    Input("bias").ParamType(ops::OPTIONAL).Follow("x");
    Input("parts").ParamType(ops::DYNAMIC).DataTypeList({ge::DT_INT32, ge::DT_INT8});
    Output("y").DataType({ge::DT_INT64, ge::DT_BF16});
    Output("rest").ParamType(ops::OPTIONAL).DataType({ge::DT_INT8, ge::DT_INT8});
    SetInferShape(transpose);
    AICore().SetTiling(describe_tensors);
  }
};
OP_ADD(Tensors);

ge::graphStatus describe_attributes(gert::TilingContext* context) {
  const gert::RuntimeAttrs& given = *context->GetAttrs();
  std::ostringstream text;
  text << *given.GetInt(0) << " " << *given.GetBool(1) << " " << *given.GetFloat(2) << " "
       << given.GetStr(3) << " " << describe<int64_t>(*given.GetListInt(4)) << " "
       << describe<float>(*given.GetListFloat(5));
  for (size_t i = 0; i < given.GetListListInt(6)->GetSize(); ++i)
    text << " (" << describe<int64_t>(*given.GetListListInt(6)->Get(i)) << ")";
  seen = text.str();
  return given.GetInt(7) == nullptr ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

struct Attributes : ops::OpDef {
  explicit Attributes(const char* name) : OpDef(name) {
    Attr("k").Int();
    Attr("sorted").AttrType(ops::OPTIONAL).Bool(true);
    Attr("scale").AttrType(ops::OPTIONAL).Float(0.5F);
    Attr("mode").AttrType(ops::OPTIONAL).String("max");
    Attr("axes").AttrType(ops::OPTIONAL).ListInt({1, 2});
    Attr("weights").AttrType(ops::OPTIONAL).ListFloat({1.5F});
    Attr("pads").AttrType(ops::OPTIONAL).ListListInt({{3}, {4, 5}});
    AICore().SetTiling(describe_attributes);
  }
};
OP_ADD(Attributes);

const ascref_tensor kX = shaped("x", ASCREF_F16, {3, 5});
const ascref_attribute kK = ascref_attribute_int("k", 7);

}  // namespace

TEST(outputs_are_inferred_and_take_the_types_beside_the_inputs) {
  const Plan plan = Request("Tensors", {kX}).plan();
  assert_string_equal(seen.c_str(), "x [3, 5] bias none parts second none y [5, 3]");
  assert_int_equal(plan->output_count, 2);
  assert_string_equal(plan->outputs[0].name, "y");
  assert_int_equal(plan->outputs[0].type, ASCREF_BF16);
  assert_int_equal(plan->outputs[0].dims[0], 5);
  assert_int_equal(plan->outputs[1].type, ASCREF_TYPE_NONE);
  expect_text(plan->kernel_flags,
              "-DDTYPE_X=half -DORIG_DTYPE_X=DT_FLOAT16 -DFORMAT_X=FORMAT_ND -DDTYPE_BIAS=half ");
  expect_text(plan->kernel_flags, " -DDTYPE_Y=bfloat16_t ");
}

TEST(an_absent_input_is_not_counted_among_those_that_were_given) {
  Request("Tensors", {kX, shaped("parts", ASCREF_I32, {1}), shaped("parts", ASCREF_I32, {2})})
      .plan();
  assert_string_equal(seen.c_str(), "x [3, 5] bias none parts [1] [2] second [1] y [5, 3]");
  Request("Tensors", {kX, shaped(nullptr, ASCREF_F16, {})}).plan();
  assert_string_equal(seen.c_str(), "x [3, 5] bias [] parts second [] y [5, 3]");
}

TEST(an_output_that_cannot_be_inferred_must_be_given) {
  Request request("Tensors", {shaped("x", ASCREF_F32, {0, 5})});
  request.expect_refusal("Tensors: it does not infer output y, so that must be given");
  request.outputs = {shaped("y", ASCREF_I64, {9})};
  assert_int_equal(request.plan()->outputs[0].dims[0], 9);
  Request("Tensors", {shaped("x", ASCREF_F32, {5})})
      .expect_refusal("its inference of shapes failed");
}

TEST(a_bad_tensor_is_refused_by_name) {
  const auto refused = [](std::vector<ascref_tensor> inputs, const char* reason) {
    Request("Tensors", std::move(inputs)).expect_refusal(reason);
  };
  refused({}, "input x is required");
  refused({shaped("x", ASCREF_TYPE_NONE, {})}, "input x is required");
  refused({kX, kX}, "input x is given twice");
  refused({shaped("z\n", ASCREF_F16, {})}, "; it has x, bias, parts");
  refused({shaped("parts", ASCREF_I32, {}), shaped(nullptr, ASCREF_I32, {})},
          "no input after the 3");
  refused({shaped("x", ASCREF_I8, {1, 1})}, "input x is int8_t; it takes float, half");
  refused({kX, shaped("bias", ASCREF_I8, {})}, "input bias is int8_t; it takes float, half");
  refused({kX, shaped("bias", ASCREF_F32, {})},
          "these types do not go together: x is half, bias is float");
  refused({shaped("x", 99, {1, 1})}, "input x has the unknown type 99");
  refused({shaped("x", ASCREF_F16, {1, -1})}, "dimension 1 of input x is -1");
  refused({shaped("x", ASCREF_F16, {1 << 30, 1 << 30})}, "input x has 2^60 elements or more");
  Request("Tensors", {shaped("x", ASCREF_F16, {1 << 30, (1 << 30) - 1})}).plan();

  ascref_tensor deep = shaped("bias", ASCREF_F16, std::vector<int64_t>(ASCREF_MAX_RANK, 1));
  Request("Tensors", {kX, deep}).plan();
  ++deep.rank;
  refused({kX, deep}, "input bias has 26 dimensions; the most is 25");
}

TEST(attributes_take_their_defaults) {
  Request("Attributes", {}, {kK}).plan();
  assert_string_equal(seen.c_str(), "7 1 0.5 max 1,2, 1.5, (3,) (4,5,)");
}

TEST(attributes_are_given_by_name_or_in_order) {
  const int64_t axes[] = {-1};
  const ascref_attribute row = {nullptr, ASCREF_ATTRIBUTE_INT_LIST, 1, 0, 0, axes};
  Request("Attributes", {},
          {{"mode", ASCREF_ATTRIBUTE_STRING, 0, 0, 0, "min"},
           row,
           {nullptr, ASCREF_ATTRIBUTE_INT_LIST, 0, 0, 0, nullptr},
           {nullptr, ASCREF_ATTRIBUTE_INT_LISTS, 1, 0, 0, &row},
           kK,
           ascref_attribute_int(nullptr, 0),
           ascref_attribute_int(nullptr, 3)})
      .plan();
  assert_string_equal(seen.c_str(), "7 0 3 min -1,  (-1,)");
}

TEST(a_bad_attribute_is_refused_by_name) {
  const auto refused = [](const ascref_attribute& attribute, const char* reason) {
    Request("Attributes", {}, {kK, attribute}).expect_refusal(reason);
  };
  Request("Attributes").expect_refusal("attribute k is required");
  refused(kK, "attribute k is given twice");
  refused(ascref_attribute_int("K", 1), "it has no attribute \"K\"; it has k, sorted, scale");
  refused(ascref_attribute_int("mode", 1), "attribute mode is an int, and must be a string");
  refused({"sorted", ASCREF_ATTRIBUTE_FLOAT, 0, 0, 1, nullptr}, "is a float, and must be a bool");
  refused({"mode", 9, 0, 0, 0, nullptr}, "attribute mode has the unknown kind 9");
  refused({"mode", ASCREF_ATTRIBUTE_STRING, 0, 0, 0, nullptr}, "values of attribute mode are null");
  refused({"axes", ASCREF_ATTRIBUTE_INT_LIST, 1, 0, 0, nullptr},
          "values of attribute axes are null");
  refused({"pads", ASCREF_ATTRIBUTE_INT_LISTS, 1, 0, 0, &kK},
          "row 0 of attribute pads is not a list");
}
