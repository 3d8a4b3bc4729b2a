// The host's tiling classes: their bytes, and the structs that kernels are given for them.
#include <register/tilingdata_base.h>
#include <tiling/tiling_api.h>

#include <cstddef>

#include "request.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint16_t, rows)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(InnerOp, Inner)

BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(bool, flag)
TILING_DATA_FIELD_DEF_ARR(int32_t, 2, dims)
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner)
TILING_DATA_FIELD_DEF(float, scale)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Laid, Outer)

BEGIN_TILING_DATA_DEF(ForKey)
TILING_DATA_FIELD_DEF_STRUCT(TopkTiling, topk)
TILING_DATA_FIELD_DEF(uint8_t, last)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Laid_20, ForKey)

}  // namespace optiling

namespace {

struct alignas(8) PlainInner {
  uint16_t rows;
};
struct PlainOuter {
  bool flag;
  int32_t dims[2];
  PlainInner inner;
  float scale;
};

void set_fields(optiling::Outer& tiling) {
  const int32_t dims[] = {-2, 3};
  tiling.set_flag(true);
  tiling.set_dims(dims);
  tiling.inner.set_rows(4);
  tiling.set_scale(0.5F);
}

void expect_fields(const PlainOuter& plain) {
  assert_true(plain.flag && plain.dims[0] == -2 && plain.dims[1] == 3);
  assert_true(plain.inner.rows == 4 && plain.scale == 0.5F);
}

std::string header_of(const char* type) {
  std::string text(ascref_operator_header(type, nullptr, 0), '\0');
  ascref_operator_header(type, text.data(), text.size() + 1);
  return text;
}

}  // namespace

TEST(a_tiling_class_is_saved_as_its_plain_struct) {
  optiling::Outer tiling;
  set_fields(tiling);
  const optiling::Outer copy = tiling;
  tiling.inner.set_rows(9);
  PlainOuter plain{};
  assert_int_equal(copy.GetDataSize(), sizeof plain);
  copy.SaveToBuffer(&plain, sizeof plain);
  expect_fields(plain);
}

TEST(a_tiling_class_can_live_in_its_buffer) {
  PlainOuter plain{};
  optiling::Outer tiling(&plain);
  set_fields(tiling);
  expect_fields(plain);
  assert_int_equal(tiling.inner.get_rows(), 4);
}

TEST(the_tiling_of_a_high_level_call_can_be_a_field) {
  optiling::ForKey tiling;
  tiling.topk.set_tmpLocalSize(77);
  tiling.set_last(5);
  struct {
    alignas(8)::TopkTiling topk;
    alignas(8) uint8_t last;
  } plain{};
  assert_int_equal(tiling.GetDataSize(), sizeof plain);
  tiling.SaveToBuffer(&plain, sizeof plain);
  assert_true(plain.topk.tmpLocalSize == 77 && plain.last == 5);
}

TEST(the_header_has_the_structs_of_every_key) {
  const std::string header = header_of("Laid");
  expect_text(header.c_str(),
              "struct alignas(8) Outer {\n  bool flag = {};\n  int32_t dims[2] = {};\n"
              "  alignas(8) Inner inner = {};\n  float scale = {};\n};");
  assert_true(header.find("struct alignas(8) Inner {") < header.find("struct alignas(8) Outer {"));
  expect_text(header.c_str(), "struct alignas(8) ForKey {\n  alignas(8) TopkTiling topk = {};");
  expect_text(header.c_str(), "using AscrefDefaultTilingData = Outer;");
  assert_true(header_of("Lai").empty() && header_of(nullptr).empty());
}
