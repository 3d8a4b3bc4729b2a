// Tensors, queues, copies, vector helpers and launches of kernel_operator.h.
#include <ascendc/host_api/tiling/template_argument.h>

#include <string>

#include "kernel.h"

ASCENDC_TPL_ARGS_DECL(Kernel, ANYTHING(1, 2));
ASCENDC_TPL_SEL(AT_ALL);

namespace {

// Kernels define these themselves, under `using namespace AscendC`.
constexpr int Min = 1, Max = 2, Align = 3;
static_assert(Min + Max == Align && Ceil(33, 32) == 2);

class Global {
 public:
  explicit Global(uint32_t count) : data(static_cast<float*>(GmAlloc(count * sizeof(float)))) {
    for (uint32_t i = 0; i < count; ++i) data[i] = static_cast<float>(i);
    tensor.SetGlobalBuffer(data, 1);
  }
  ~Global() { GmFree(data); }
  Global(const Global&) = delete;
  Global& operator=(const Global&) = delete;

  float* data;
  GlobalTensor<float> tensor;
};

}  // namespace

TEST(a_tensor_is_bounded_by_its_allocation_and_not_its_size) {
  TPipe pipe;
  LocalTensor<float> first = counting<float>(8);
  counting<float>(8);
  first.SetSize(2);
  assert_true(first[1].GetSize() == 1 && first[5].GetSize() == 0 && first[5].GetValue(2) == 7);
  assert_int_equal(first.ReinterpretCast<half>().GetSize(), 4);
  first.GetValue(8);
  EXPECT_HERE(BUFFER_OVERRUN, "the index is past the end");
  LocalTensor<float>().SetValue(0, 1);
  EXPECT_HERE(NULL_OPERAND, "SetValue");
  pipe.Reset();
  first.GetValue(0);
  EXPECT_HERE(USE_AFTER_FREE, "TPipe::Reset");
}

TEST(an_access_that_starts_in_a_region_ends_in_it) {
  const Global global(12);
  TPipe pipe;
  assert_true(global.tensor[4].GetValue(7) == 11);
  global.tensor.GetValue(12);
  EXPECT_HERE(BUFFER_OVERRUN, "ascendc_framework.cpp:19 + 48");
  DataCopy(zeros<float>(16), global.tensor, 16);
  EXPECT_HERE(BUFFER_OVERRUN, "DataCopy: src needs 64 bytes but has 48");
  GmFree(global.data + 1);
  EXPECT_HERE(BAD_ARGUMENT, "no GmAlloc region");
}

TEST(buffers_that_outgrow_ub_are_drawn) {
  use_core("chip=a2");
  TPipe pipe;
  TQue<TPosition::VECIN, 2> queue;
  TBuf<> scratch;
  assert_true(pipe.InitBuffer(queue, 2, 60000));
  assert_false(pipe.InitBuffer(scratch, 80000));
  EXPECT(UB_OVERFLOW, "60000 .. 120000  VECIN buffer 1 from " __FILE__);
}

TEST(queues_order_a_double_buffered_loop) {
  const Global global(64);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  TQue<QuePosition::VECOUT, 1> out;
  pipe.InitBuffer(in, 2, 32);
  pipe.InitBuffer(out, 2, 32);
  for (uint32_t i = 0; i < 64; i += 8) {
    const auto loaded = in.AllocTensor<float>();
    DataCopy(loaded, global.tensor[i], 8);
    in.EnQue(loaded);
    const auto result = out.AllocTensor<float>();
    Adds(result, in.DeQue<float>(), 0.5F, 8);
    in.FreeTensor(loaded);
    out.EnQue(result);
    DataCopy(global.tensor[i], out.DeQue<float>(), 8);
    out.FreeTensor(result);
  }
  assert_true(global.tensor.GetValue(63) == 63.5F);
  in.DeQue<float>();
  EXPECT_HERE(QUEUE_STATE, " is empty [queue-state]");
}

static std::string here(int line) { return __FILE__ ":" + std::to_string(line); }

TEST(a_queue_is_named_by_its_line_and_says_who_has_its_buffers) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  const int line = __LINE__;
  pipe.InitBuffer(in, 2, 32);
  pipe.InitBuffer(out, 1, 32);
  const auto first = in.AllocTensor<float>();
  const auto second = in.AllocTensor<float>();
  in.EnQue(second);
  in.AllocTensor<float>();
  const std::string full = "all 2 buffers of the queue from " + here(line + 1) + " are in use";
  const std::string holders = "buffer 0 is in use since AllocTensor at " + here(line + 3) +
                              "\nbuffer 1 is enqueued since EnQue at " + here(line + 5);
  assert_string_equal(EXPECT(QUEUE_STATE, full.c_str())->detail, holders.c_str());
  out.EnQue(first);
  const std::string foreign = "does not belong to the queue from " + here(line + 2) +
                              "; it is VECIN buffer 0 from " + here(line + 1);
  assert_string_equal(EXPECT(QUEUE_STATE, foreign.c_str())->detail, "buffer 0 is free");
  in.DeQue<float>();
}

TEST(an_overrun_draws_the_buffers_that_it_reaches_and_their_neighbours) {
  TPipe pipe;
  TBuf<> buffers[4];
  TBuf<> part;
  TBufPool<TPosition::VECCALC> pool;
  const int line = __LINE__;
  pipe.InitBuffer(buffers[0], 32), pipe.InitBuffer(buffers[1], 64);
  pipe.InitBufPool(pool, 64);
  pool.InitBuffer(part, 32);
  pipe.InitBuffer(buffers[2], 32), pipe.InitBuffer(buffers[3], 32);
  const std::string map =
      "UB buffers, with > on those that have any of bytes 32 .. 128:\n"
      "          0 .. 32      VECCALC buffer from " +
      here(line + 1) + "\n  >      32 .. 96      VECCALC buffer from " + here(line + 1) +
      "\n  >      96 .. 160     the TBufPool from " + here(line + 2) +
      "\n  >      96 .. 128     VECCALC buffer from " + here(line + 3) +
      "\n        160 .. 192     VECCALC buffer from " + here(line + 4) + "\n    and 1 more\n";
  Duplicate(buffers[1].Get<float>(), 0.0F, 24);
  EXPECT(BUFFER_OVERRUN, map.c_str());
  buffers[1].Get<float>(24);
  EXPECT(BUFFER_OVERRUN, map.c_str());
}

TEST(a_race_is_told_in_this_api) {
  const Global global(8);
  TPipe pipe;
  const auto local = zeros<float>(8);
  DataCopy(local, global.tensor, 8);
  Muls(local, local, 2.0F, 8);
  EXPECT_HERE(MISSING_SYNC, "SetFlag<HardEvent::MTE2_V>(0)");
  EXPECT_HERE(MISSING_SYNC, "src on pipe V");
  const TEventID id = GetTPipePtr()->FetchEventID(HardEvent::MTE2_V);
  SetFlag<HardEvent::MTE2_V>(id);
  WaitFlag<HardEvent::MTE2_V>(id);
  Muls(local, local, 2.0F, 8);
  PipeBarrier<PIPE_ALL>();
  DataCopy(global.tensor, local, 8);
  assert_true(global.data[7] == 14);
}

TEST(padded_copies_pad_and_skip) {
  const Global global(16);
  TPipe pipe;
  const auto local = zeros<float>(16);
  DataCopyPad(local, global.tensor[1], {2, 8, 4, 0, 0}, DataCopyPadExtParams(true, 1, 0, -1.0F));
  expect_values(local, {-1, 1, 2, -1, -1, -1, -1, -1, -1, 4, 5, -1});
  DataCopyPad(global.tensor, local, DataCopyParams(2, 8, 0, 4));
  assert_true(global.data[2] == 2 && global.data[3] == -1 && global.data[4] == 4);
}

TEST(vector_helpers_give_their_values) {
  LocalMemAllocator<> allocator;
  const auto a = allocator.Alloc<float, 64>();
  const auto b = allocator.Alloc<int32_t>(64);
  const auto c = allocator.Alloc<float>(64);
  Arange(a, -1.5F, 1.0F, 64);
  Cast(b, a, RoundMode::CAST_ROUND, 4);
  expect_values(b, {-2, -1, 1, 2});
  Cast(b, a, RoundMode::CAST_RINT, 4);
  expect_values(b, {-2, 0, 0, 2});
  ArithProgression(b, 0, 8, 4);
  Gather(c, a, b.ReinterpretCast<uint32_t>(), 4, 3);
  expect_values(c, {-0.5, 1.5, 3.5});
  CreateVecIndex(a, 10.0F, 64);
  uint64_t kept = 0;
  GatherMask(c, a, 2, false, 0, {1, 1, 8, 0}, kept);
  assert_int_equal(kept, 32);
  uint64_t mask[2] = {0b1010, 0};
  Duplicate(c, 7.0F, mask, 1, 1, 8);
  Duplicate(c, 8.0F, 2, 1, 1, 8);
  Duplicate(c, 9.0F, 1);
  expect_values(c, {9, 8, 15, 7, 19});
}

struct Tiling {
  int64_t step;
};

template <class T, int kScale>
__global__ __aicore__ void add_neighbour(__gm__ T* values, GM_ADDR tilingGm) {
  REGISTER_TILING_DEFAULT(Tiling);
  GET_TILING_DATA_WITH_STRUCT(Tiling, tiling, tilingGm);
  TPipe pipe;
  const T neighbour = values[(GetBlockIdx() + tiling.step) % GetBlockNum()];
  SyncAll();
  values[GetBlockIdx()] += kScale * neighbour;
}

TEST(blocks_meet_at_sync_all) {
  int values[] = {1, 2, 3};
  Tiling tiling = {1};
  SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF((add_neighbour<int, 10>), 3, values, reinterpret_cast<uint8_t*>(&tiling));
  assert_true(values[0] == 21 && values[1] == 32 && values[2] == 13);
  const auto only_the_first_waits = [] {
    if (GetBlockIdx() == 0) SyncAll();
  };
  ICPU_RUN_KF(only_the_first_waits, 2);
  EXPECT(BARRIER_DEADLOCK, "SyncAll: block 1 has ended");
}
