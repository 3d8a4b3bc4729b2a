// Running tiling code: its platform, keys, workspace and errors, and bad requests.
#include <register/op_impl_registry.h>
#include <tiling/tiling_api.h>
#include <utils/log/asc_cpu_log.h>

#include <cstdio>
#include <stdexcept>

#include "request.h"

// The vendor's own way to make a key, for a kernel template <class T, int kWidth, bool kSorted>.
ASCENDC_TPL_ARGS_DECL(Probe, ASCENDC_TPL_DATATYPE_DECL(T, ASCENDC_TPL_INPUT(0)),
                      ASCENDC_TPL_UINT_DECL(kWidth, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 2, 0, 2,
                                            8, 9, 64, 32),
                      ASCENDC_TPL_BOOL_DECL(kSorted, 0, 1));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(kSorted, 0, 1)));

namespace {

struct CompileInfo {
  uint32_t cores;
  uint64_t ub_bytes;
};

ge::graphStatus parse(gert::TilingParseContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  auto* info = context->GetCompiledInfo<CompileInfo>();
  info->cores = platform.GetCoreNumAiv();
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, info->ub_bytes);
  return ge::GRAPH_SUCCESS;
}

// Probe has no definition, and each test gives it its tiling.
void (*tiling)(gert::TilingContext&);
ge::graphStatus status;

ge::graphStatus tile(gert::TilingContext* context) {
  tiling(*context);
  return status;
}
IMPL_OP_OPTILING(Probe).Tiling(tile).TilingParse<CompileInfo>(parse).TilingInputsDataDependency(
    {1});

Request probe(void (*body)(gert::TilingContext&), ge::graphStatus result = ge::GRAPH_SUCCESS) {
  tiling = body;
  status = result;
  return {"Probe"};
}

void tell_the_platform(gert::TilingContext& context) {
  context.SetBlockDim(context.GetCompileInfo<CompileInfo>()->cores);
  context.SetTilingKey(context.GetCompileInfo<CompileInfo>()->ub_bytes);
}

}  // namespace

TEST(tiling_is_for_the_chip_of_the_core_or_a_named_model) {
  Request request = probe(tell_the_platform);
  const auto expect = [&](uint32_t cores, uint64_t ub_bytes) {
    const Plan plan = request.plan();
    assert_int_equal(plan->blocks, cores);
    assert_int_equal(plan->tiling_key, ub_bytes);
  };
  expect(64, 248UL * 1024);
  use_core("chip=a2");
  expect(48, 192 * 1024 - 256);
  use_core("chip=a2,ub_bytes=8192");
  expect(48, 8192 - 256);
  request.soc_version = "Ascend910B4";
  expect(40, 192 * 1024 - 256);
  request.vector_cores = 65535;
  expect(65535, 192 * 1024 - 256);
  ++request.vector_cores;
  request.expect_refusal("vector_cores is 65536; the most is 65535");
  request.soc_version = "Ascend1";
  request.expect_refusal("no chip is called Ascend1");
}

TEST(the_kernel_gets_the_workspace_without_the_part_of_the_vendor) {
  Request request = probe([](gert::TilingContext& context) {
    context.GetWorkspaceSizes(1)[0] = static_cast<size_t>(*context.GetAttrs()->GetInt(0));
  });
  constexpr int64_t kSystem = 16 << 20;
  for (const auto& [asked, given] :
       {std::pair{kSystem + 96, int64_t{96}}, {kSystem, 0}, {kSystem - 1, kSystem - 1}}) {
    request.attributes = {ascref_attribute_int(nullptr, asked)};
    const Plan plan = request.plan();
    assert_int_equal(plan->asked_workspace_bytes, asked);
    assert_int_equal(plan->workspace_bytes, given);
  }
}

TEST(a_plain_struct_is_tiled_in_place) {
  const Plan plan =
      probe([](gert::TilingContext& context) {
        *context.GetTilingData<std::array<uint16_t, 2>>() = {0x0201, 0x0403};
        context.GetRawTilingData()->Append(uint8_t{5});
        assert_null((context.GetTilingData<std::array<char, ASCREF_MAX_TILING_BYTES + 1>>()));
      }).plan();
  assert_int_equal(plan->tiling_bytes, 5);
  assert_memory_equal(plan->tiling_data, "\1\2\3\4\5\0\0", 8);
  assert_string_equal(plan->kernel_flags, "");
}

TEST(tiling_data_must_fit_its_buffer) {
  Request request = probe([](gert::TilingContext& context) {
    context.GetRawTilingData()->SetDataSize(static_cast<size_t>(*context.GetAttrs()->GetInt(0)));
  });
  request.attributes = {ascref_attribute_int(nullptr, ASCREF_MAX_TILING_BYTES)};
  assert_int_equal(request.plan()->tiling_bytes, ASCREF_MAX_TILING_BYTES);
  ++request.attributes[0].integer;
  request.expect_refusal("its tiling data has 65537 bytes; the most is 65536");
}

TEST(a_template_key_packs_the_position_of_each_listed_value) {
  Request request = probe([](gert::TilingContext& context) {
    ASCENDC_TPL_SEL_PARAM(&context, ge::DT_BF16, *context.GetAttrs()->GetInt(0), true);
  });
  for (const auto& [width, position] : {std::pair{0, 0}, {2, 2}, {8, 3}, {64, 5}, {32, 6}}) {
    request.attributes = {ascref_attribute_int(nullptr, width)};
    const Plan plan = request.plan();
    assert_int_equal(plan->tiling_key, ge::DT_BF16 | position << 8 | 1 << 12);
    assert_string_equal(plan->template_arguments,
                        ("bfloat16_t, " + std::to_string(width) + ", 1").c_str());
  }
  assert_string_equal(probe(tell_the_platform).plan()->template_arguments, "");
}

TEST(a_template_key_of_an_unlisted_value_is_refused) {
  probe([](gert::TilingContext& context) {
    ASCENDC_TPL_SEL_PARAM(&context, ge::DT_BF16, 3, true);
  }).expect_refusal("a tiling key has no place for 3 as kWidth");
}

TEST(tiling_that_depends_on_values_needs_them) {
  Request request = probe([](gert::TilingContext& context) {
    context.SetTilingKey(context.GetInputTensor(1)->GetData<uint32_t>()[1]);
  });
  request.inputs = {shaped(nullptr, ASCREF_F32, {4}), shaped(nullptr, ASCREF_U32, {2})};
  request.expect_refusal("it needs the values of input 1");
  const uint32_t values[] = {5, 6};
  request.inputs[1].data = values;
  assert_int_equal(request.plan()->tiling_key, 6);
}

TEST(a_refusal_has_the_errors_that_the_operator_logged) {
  const Request request = probe(
      [](gert::TilingContext& context) {
        OP_LOGW(&context, "only a warning");
        OP_LOGE(&context, "k is %d\n", 3);
        OP_LOGE("a line with no format");
        ASC_CPU_LOG_ERROR("%d rows are too many\n", 7);  // NOLINT(bugprone-lambda-function-name)
      },
      ge::GRAPH_FAILED);
  request.expect_refusal("Probe: its tiling failed\n  " __FILE__ ":");
  request.expect_refusal(": error: Probe: k is 3");
  request.expect_refusal(": error: a line with no format");
  request.expect_refusal(": error: operator(): 7 rows are too many");
}

TEST(errors_are_printed_if_the_operator_goes_on) {
  const Request request = probe([](gert::TilingContext& context) {
    const ge::Shape row({64});
    context.SetTilingKey(AscendC::GetSoftMaxFlashV2MaxTmpSize(row, 4, 1, true));
    context.SetBlockDim(AscendC::GetSoftMaxFlashV2MaxTmpSize(row, 4, 2, true));
  });
  char text[512] = "";
  FILE* const usual = std::exchange(stderr, fmemopen(text, sizeof text, "w"));
  const Plan plan = request.plan();
  std::fclose(std::exchange(stderr, usual));
  expect_text(text,
              "Probe went on after these errors:\n  error: SoftmaxFlashV2: dataTypeSize2 is 1");
  assert_true(plan->blocks != 0 && plan->tiling_key == plan->blocks);
}

TEST(an_exception_in_tiling_is_a_refusal) {
  probe([](gert::TilingContext&) {
    throw std::out_of_range("no such axis");
  }).expect_refusal("error: no such axis");
  probe([](gert::TilingContext&) { throw 1; }).expect_refusal("it threw an exception");
}

TEST(an_operator_is_known_for_as_long_as_its_registration_lives) {
  {
    const ascref_detail::FunctionsPart part = gert::OpImplRegisterV2("Passing").Tiling(
        [](gert::TilingContext* context) { return context->SetBlockDim(3); });
    assert_int_equal(Request("Passing").plan()->blocks, 3);
  }
  Request("Passing").expect_refusal(
      "no tiling code is registered for it; there is for: Attributes, Built, Probe");
}

TEST(a_bad_request_is_refused) {
  const ascref_plan_request good = probe(tell_the_platform).view();
  const auto refused = [&](auto spoil, const char* reason) {
    ascref_plan_request request = good;
    spoil(request);
    Request::expect_refused(request, reason);
  };
  refused([](auto& request) { --request.struct_size; }, "struct_size");
  refused([](auto& request) { request.type = nullptr; }, "the operator's type is null");
  refused([](auto& request) { request.input_count = 1; }, "the inputs are null");
  refused([](auto& request) { request.output_count = 1; }, "the outputs are null");
  refused([](auto& request) { request.attribute_count = 1; }, "the attributes are null");

  ascref_plan* plan = nullptr;
  assert_int_equal(ascref_plan_create(nullptr, &good, &plan, nullptr, 0), ASCREF_NO_CORE);
  assert_int_equal(ascref_plan_create(ascref_current_core(), nullptr, &plan, nullptr, 0),
                   ASCREF_REFUSED);
  assert_int_equal(ascref_plan_create(ascref_current_core(), &good, nullptr, nullptr, 0),
                   ASCREF_REFUSED);
  assert_null(plan);
  ascref_plan_destroy(nullptr);
  assert_int_equal(ascref_operator_add(nullptr), ASCREF_REFUSED);
  assert_int_equal(ascref_tiling_key_set(nullptr, 1), ASCREF_NO_CORE);
  assert_null(ascref_platform_of_chip(-1));
  assert_null(ascref_platform_of_soc(nullptr));
}
