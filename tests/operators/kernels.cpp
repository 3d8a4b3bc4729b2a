// What an operator's kernel gets from the vendor's build: tiling data, keys and the workspace.
#include <ascendc/host_api/tiling/template_argument.h>

#include <cmath>
#include <limits>

#include "../fronts/kernel.h"

// A kernel does not look at the declaration, so it need not know the names of host code.
ASCENDC_TPL_ARGS_DECL(Kernel, ASCENDC_TPL_DTYPE_DECL(T, ge::DT_FLOAT));

namespace {

struct Rows {
  uint16_t first, count;
};
struct Tiling {
  uint32_t k;
  Rows rows;
  int64_t dims[2];
};
constexpr Tiling kTiling = {7, {1, 2}, {3, 4}};

// Tiling data may lie at any address.
struct OddTiling {
  OddTiling() { memcpy(bytes + 1, &kTiling, sizeof kTiling); }
  alignas(8) uint8_t bytes[sizeof(Tiling) + 1] = {};
};

// As on the 950: a template, with a plain struct that the kernel registers itself.
template <class T, int kScale>
__global__ __aicore__ void scale_k(GM_ADDR out, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(Tiling);
  REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 2", Rows);
  GET_TILING_DATA(data, tiling);
  *reinterpret_cast<T*>(out) = static_cast<T>(data.k * kScale);
}

int taken[3];

__global__ __aicore__ void count_keys() {
  if (TILING_KEY_IS(0)) ++taken[0];
  if (TILING_KEY_IS(10000000000000000001UL)) ++taken[1];
  if (TILING_KEY_LIST(5, 10000000000000000001UL)) ++taken[2];
}

constexpr int kCubeLine = __LINE__ + 3;
__global__ __aicore__ void cube_under_key_2() {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  KERNEL_TASK_TYPE(2, KERNEL_TYPE_AIC_ONLY);
}

template <class T>
void expect_limits(float most, float least_normal, float epsilon) {
  using Limits = std::numeric_limits<T>;
  static_assert(Limits::is_specialized && Limits::has_infinity && Limits::is_signed);
  const auto value = [](T number) { return static_cast<float>(number); };
  assert_true(value(Limits::max()) == most && value(Limits::lowest()) == -most);
  assert_true(value(Limits::min()) == least_normal && value(Limits::epsilon()) == epsilon);
  assert_true(value(Limits::infinity()) == INFINITY && std::isnan(value(Limits::quiet_NaN())));
}

}  // namespace

TEST(tiling_data_is_copied_whole_or_in_part) {
  const OddTiling odd;
  const uint8_t* given = odd.bytes + 1;
  GET_TILING_DATA_WITH_STRUCT(Tiling, whole, given);
  assert_memory_equal(&whole, &kTiling, sizeof whole);
  GET_TILING_DATA_MEMBER(Tiling, rows, rows, given);
  assert_true(rows.first == 1 && rows.count == 2);
  GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, pointer, given);
  assert_int_equal(pointer->k, 7);
  COPY_TILING_WITH_STRUCT(Rows, pointer->rows, by_value);
  COPY_TILING_WITH_STRUCT(Rows, &pointer->rows, by_address);
  assert_true(by_value->count == 2 && by_address->count == 2);
  COPY_TILING_WITH_ARRAY(int64_t, 2, pointer->dims, dims);
  assert_int_equal((*dims)[1], 4);
}

TEST(a_template_kernel_registers_its_own_struct) {
  OddTiling odd;
  int32_t out = 0;
  ICPU_RUN_KF((scale_k<int32_t, 3>), 1, reinterpret_cast<uint8_t*>(&out), odd.bytes + 1);
  assert_int_equal(out, 21);
}

TEST(every_block_sees_the_key_that_was_set_last) {
  ICPU_RUN_KF(count_keys, 2);
  ICPU_SET_TILING_KEY(10000000000000000001UL);
  ICPU_RUN_KF(count_keys, 3);
  ICPU_SET_TILING_KEY(5);
  ICPU_RUN_KF(count_keys, 4);
  assert_true(taken[0] == 2 && taken[1] == 3 && taken[2] == 7);
}

TEST(a_kernel_for_cube_cores_is_unsupported_under_its_key) {
  ICPU_RUN_KF(cube_under_key_2, 1);
  expect_silence();
  ICPU_SET_TILING_KEY(2);
  ICPU_RUN_KF(cube_under_key_2, 1);
  EXPECT_AT(kCubeLine, UNSUPPORTED, "only on cube cores");
}

TEST(a_kernel_runs_on_a_vector_core_with_the_workspace_that_it_is_given) {
  static_assert(g_coreType == AIV);
  if ASCEND_IS_AIC {
    fail();
  }
  uint8_t workspace[1];
  assert_ptr_equal(GetUserWorkspace(workspace), workspace);
  assert_non_null(GetSysWorkSpacePtr());
  SetSysWorkspace(workspace);
  assert_ptr_equal(GetSysWorkSpacePtr(), workspace);
  SetSysWorkspace(nullptr);
}

TEST(pipes_that_are_declared_together_can_be_used_in_turn) {
  {
    TPipe first;
    TPipe second;
    EXPECT_HERE(TOLERATED_LIMIT, "another TPipe is live");
    TPipe third;
    EXPECT_HERE(TOLERATED_LIMIT, "another TPipe is live");
    for (TPipe* pipe : {&first, &third, &second}) {
      assert_non_null(GetTPipePtr());
      const LocalTensor<float> values = counting<float>(8);
      assert_ptr_equal(values.ascref_view.address, ub(0));
      pipe->Destroy();
    }
    assert_null(GetTPipePtr());
  }
  const TPipe alone;
}

TEST(a_second_pipe_takes_the_buffers_of_the_first) {
  const TPipe first;
  const LocalTensor<float> values = counting<float>(8);
  const TPipe second;
  EXPECT_HERE(TOLERATED_LIMIT, "another TPipe is live");
  values.GetValue(0);
  EXPECT_HERE(USE_AFTER_FREE, "released");
}

TEST(half_types_have_the_limits_that_kernels_pad_with) {
  expect_limits<half>(65504.0F, 0x1p-14F, 0x1p-10F);
  expect_limits<bfloat16_t>(0x1.FEp127F, 0x1p-126F, 0x1p-7F);
}
