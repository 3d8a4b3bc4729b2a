// TPipe, its pools, its queues and its ids, as kernels use them.
#include <c_api/asc_simd.h>

#include <numeric>

#include "kernel.h"

namespace {

constexpr const char* kChips[] = {"chip=950", "chip=a2", "chip=310p", "chip=kirin"};

// Global memory that holds 0, 1, 2 and so on.
struct Rows {
  Rows() {
    std::iota(values, values + 64, 0);
    tensor.SetGlobalBuffer(values);
  }

  int32_t values[64];
  GlobalTensor<int32_t> tensor;
};

template <class T>
uint64_t offset_of(const LocalTensor<T>& tensor) {
  return (uint64_t)tensor.GetPhyAddr() - reinterpret_cast<uint64_t>(ub(0));
}

// Row `from` goes to row `to` through one buffer of the queue.
template <class Queue>
void pass_through(Queue& queue, const Rows& rows, uint64_t from, uint64_t to) {
  LocalTensor<int32_t> row = queue.template AllocTensor<int32_t>();
  DataCopy(row, rows.tensor[8 * from], 8);
  queue.EnQue(row);
  row = queue.template DeQue<int32_t>();
  DataCopy(rows.tensor[8 * to], row, 8);
  queue.FreeTensor(row);
}

class StackedPool {
 public:
  template <class Queue>
  void InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    queue.InitStartBufHandle(GetBufHandle(GetCurBufSize()), count, bytes);
    for (uint8_t i = 0; i < count; ++i, SetCurBufSize(GetCurBufSize() + 1)) {
      queue.InitBufHandle(this, i, GetBufHandle(GetCurBufSize()), GetCurAddr(), bytes);
      SetCurAddr(GetCurAddr() + bytes);
    }
  }

  EXTERN_IMPL_BUFPOOL(StackedPool, TPosition::VECCALC, 4);
};

}  // namespace

TEST(a_queue_within_ub_passes_rows_from_one_copy_to_the_other) {
  for (const char* chip : kChips) {
    use_core(chip);
    const Rows rows;
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> bound;
    TQue<TPosition::VECCALC, 1> plain;
    pipe.InitBuffer(bound, 1, 32);
    pipe.InitBuffer(plain, 1, 32);
    for (uint32_t i = 0; i < 2; ++i) {
      pass_through(bound, rows, i, 4 + i);
      pass_through(plain, rows, 2 + i, 6 + i);
    }
    assert_memory_equal(rows.values, rows.values + 32, 128);
  }
}

TEST(named_positions_take_one_buffer_in_through_v_and_out) {
  for (const char* chip : kChips) {
    use_core(chip);
    const Rows rows;
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, 32);
    LocalTensor<int32_t> row = queue.AllocTensor<int32_t>();
    DataCopy(row, rows.tensor, 8);
    queue.EnQue<TPosition::GM, TPosition::VECIN>(row);
    row = queue.DeQue<TPosition::GM, TPosition::VECIN, int32_t>();
    Adds(row, row, 100, 8);
    queue.EnQue<TPosition::VECOUT, TPosition::GM>(row);
    DataCopy(rows.tensor[8], queue.DeQue<TPosition::VECOUT, TPosition::GM, int32_t>(), 8);
    queue.FreeTensor(row);
    assert_int_equal(rows.values[15], 107);
  }
}

TEST(a_queue_of_depth_0_works_in_place) {
  use_core("chip=a2");
  const Rows rows;
  TPipe pipe;
  TQue<TPosition::VECIN, 0> queue;
  pipe.InitBuffer(queue, 2, 32);
  auto sum = zeros<int32_t>(8);
  assert_int_equal(pipe.FetchEventID(HardEvent::MTE2_V), 2);
  for (uint64_t i = 0; i < 4; ++i) {
    LocalTensor<int32_t> row;
    queue.AllocTensor(row);
    DataCopy(row, rows.tensor[8 * i], 8);
    queue.EnQue(row);
    queue.DeQue(row);
    sum = sum + row;
    PipeBarrier<PIPE_V>();
    queue.FreeTensor(row);
  }
  expect_values(sum, {48, 52});
}

TEST(a_queue_tells_what_it_holds_and_a_tag_goes_with_its_buffer) {
  TPipe pipe;
  TQue<TPosition::VECOUT, 1> queue;
  assert_false(queue.HasIdleBuffer());
  pipe.InitBuffer(queue, 2, 32);
  const auto first = queue.AllocTensor<float>();
  assert_true(first.GetUserTag() == -1 && queue.VacantInQue() && !queue.HasTensorInQue());
  first.SetUserTag(7);
  queue.EnQue(first);
  assert_true(queue.GetTensorCountInQue() == 1 && !queue.VacantInQue() && queue.HasIdleBuffer());
  assert_int_equal(queue.AllocTensor<float>().GetUserTag(), -1);
  assert_false(queue.HasIdleBuffer());
  assert_int_equal(queue.DeQue<half>().GetUserTag(), 7);
  assert_int_equal(first.GetPosition(), static_cast<int>(TPosition::VECOUT));
}

TEST(a_handle_stands_for_its_buffer) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  pipe.InitBuffer(queue, 2, 64);
  queue.AllocTensor<float>();
  queue.EnQue(queue.AllocTensor<float>().GetBufferHandle());
  LocalTensor<float> tensor;
  tensor.SetAddr(queue.GetBufferAddr(queue.DeQue()));
  assert_true(offset_of(tensor) == 64 && tensor.GetSize() == 16);
  queue.FreeTensor(tensor);
  queue.FreeBuffer(tensor.GetBufferHandle());
  EXPECT_HERE(QUEUE_STATE, "FreeBuffer: the tensor is already free");
}

TEST(a_queue_of_a_950_takes_no_event_id) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  pipe.InitBuffer(queue, 9, 32);
  for (int i = 0; i < 9; ++i) {
    queue.EnQue(queue.AllocTensor<float>());
    assert_int_equal(pipe.FetchEventID<HardEvent::MTE2_V>(), 0);
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(0);
    queue.FreeTensor(queue.DeQue<float>());
  }
  assert_int_equal(AllocMutexID(), 9);
  ReleaseMutexID(9);
  assert_int_equal(pipe.AllocMutexID(), 9);
}

TEST(elsewhere_queues_and_the_kernel_share_the_event_ids) {
  use_core("chip=a2");
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  pipe.InitBuffer(queue, 1, 32);
  queue.FreeTensor(queue.AllocTensor<float>());
  assert_int_equal(pipe.AllocEventID<HardEvent::V_MTE2>(), 1);
  assert_int_equal(pipe.FetchEventID(HardEvent::V_MTE2), 2);
  queue.FreeAllEvent();
  assert_int_equal(pipe.FetchEventID(HardEvent::V_MTE2), 0);
  pipe.ReleaseEventID<HardEvent::V_MTE2>(1);
  pipe.ReleaseEventID<HardEvent::V_MTE2>(1);
  EXPECT_HERE(TOLERATED_LIMIT, "id 1 did not come from AllocEventID");
  const int line = __LINE__ + 1;
  queue.EnQue(queue.AllocTensor<float>());
  pipe.Destroy();
  EXPECT_AT(line, NOTIFY_UNCONSUMED, " ends before a DeQue");
}

TEST(a_buffer_of_0_bytes_takes_no_room_and_holds_nothing) {
  TPipe pipe;
  TBuf<> nothing;
  TQue<TPosition::VECIN, 1> idle;
  assert_true(pipe.InitBuffer(nothing, 0) && pipe.InitBuffer(idle, 2, 0));
  assert_int_equal(offset_of(zeros<float>(8)), 0);
  idle.FreeTensor(idle.AllocTensor<float>());
  nothing.Get<float>().GetValue(0);
  EXPECT_HERE(BUFFER_OVERRUN, "GetValue");
}

TEST(reset_waits_for_no_copy_and_destroy_does) {
  use_core("chip=a2");
  const Rows rows;
  TPipe pipe;
  const auto copy_out_then = [&](auto&& next_phase) {
    DataCopy(rows.tensor, zeros<int32_t>(8), 8);
    next_phase();
    TBuf<> later;
    pipe.InitBuffer(later, 32);
    return later.Get<int32_t>();
  };
  Duplicate(copy_out_then([&] { pipe.Reset(); }), 1, 8);
  EXPECT_HERE(MISSING_SYNC, "does not wait for DataCopy on pipe MTE3");
  pipe.Destroy(), pipe.Init();
  Duplicate(copy_out_then([&] { pipe.DestroyWithoutPipeAll(), pipe.Init(); }), 1, 8);
  EXPECT_HERE(MISSING_SYNC, "does not wait for DataCopy on pipe MTE3");
  pipe.Destroy(), pipe.Init();
  Duplicate(copy_out_then([&] { pipe.Destroy(), pipe.Init(); }), 1, 8);
}

TEST(a_destroyed_pipe_makes_way_for_another) {
  TPipe first;
  first.Destroy();
  assert_null(GetTPipePtr());
  TPipe second;
  assert_ptr_equal(GetTPipePtr(), &second);
  const TPipe third;
  EXPECT_HERE(TOLERATED_LIMIT, "another TPipe is live");
}

TEST(an_allocator_is_a_barrier_only_outside_a_launch) {
  use_core("chip=a2");
  const int line = __LINE__ + 5;
  const auto kernel = [] {
    static const float row[8] = {};
    asc_copy_gm2ub(reinterpret_cast<float*>(asc_get_phy_buf_addr(0)), row, sizeof row);
    LocalMemAllocator<> memory;
    Duplicate(memory.Alloc<float>(8), 2.0F, 8);
  };
  kernel();
  expect_silence();
  ICPU_RUN_KF(kernel, 1);
  EXPECT_AT(line, MISSING_SYNC, "does not wait for asc_copy_gm2ub");
}

TEST(pools_that_share_bytes_take_turns) {
  for (const char* chip : kChips) {
    use_core(chip);
    const Rows rows;
    TPipe pipe;
    zeros<float>(8);
    TBufPool<TPosition::VECCALC> whole;
    TBufPool<TPosition::VECCALC> pools[2];
    TBuf<> own;
    pipe.InitBufPool(whole, 128);
    whole.InitBuffer(own, 1);
    whole.InitBufPool(pools[0], 64);
    whole.InitBufPool(pools[1], 32, pools[0]);
    for (uint32_t i = 0; i < 2; ++i) {
      TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
      TBuf<> second;
      pools[i].InitBuffer(queue, 1, 32);
      pools[i].InitBuffer(second, 32);
      assert_int_equal(offset_of(second.Get<float>()), 96);
      pass_through(queue, rows, i, 2 + i);
      pools[i].Reset();
    }
    assert_memory_equal(rows.values, rows.values + 16, 64);
    own.Get<float>().SetValue(8, 1);
    EXPECT_HERE(BUFFER_OVERRUN, "VECCALC buffer from");
  }
}

TEST(a_pool_names_what_is_wrong_with_it) {
  TPipe pipe;
  TBufPool<TPosition::VECCALC, 1> pool;
  TBuf<> buffer;
  pool.InitBuffer(buffer, 32);
  EXPECT_HERE(BAD_ARGUMENT, "this TBufPool has no memory");
  pipe.InitBufPool(pool, 32);
  pool.InitBuffer(buffer, 64);
  EXPECT_HERE(TOLERATED_LIMIT, "64 bytes do not fit the TBufPool from " __FILE__);
  pool.InitBuffer(buffer, 0);
  EXPECT_HERE(BAD_ARGUMENT, "the number of buffers in this TBufPool is 2");
}

TEST(a_kernel_may_place_the_buffers_of_a_queue_itself) {
  const Rows rows;
  TPipe pipe;
  zeros<float>(8);
  StackedPool pool;
  TQue<TPosition::VECCALC, 1> stacked;
  TQue<TPosition::VECCALC, 1> placed;
  pipe.InitBufPool(pool, 256);
  pool.InitBuffer(stacked, 2, 64);
  pipe.InitBuffer(placed, Std::make_tuple(1024, 32), Std::make_tuple(4096, 64));
  pass_through(stacked, rows, 0, 2);
  pass_through(placed, rows, 1, 3);
  assert_memory_equal(rows.values, rows.values + 16, 64);
  assert_int_equal(offset_of(stacked.AllocTensor<float>()), 96);
  const auto second = placed.AllocTensor<float>();
  assert_true(offset_of(second) == 4096 && second.GetSize() == 16);
}

TEST(a_tensor_made_from_an_address_is_bounded_and_changes_no_byte) {
  TPipe pipe;
  const auto whole = counting<float>(32);
  const LocalTensor<float> part(TPosition::VECCALC, 32, 8);
  assert_true(part.GetValue(7) == 15);
  part.GetValue(8);
  EXPECT_HERE(BUFFER_OVERRUN, "the tensor from");
  assert_true(LocalTensor<float>(TPosition::VECIN, (uint64_t)whole[24].GetPhyAddr(), 8)(0) == 24);
  pipe.Reset();
  assert_true(part.GetValue(0) == 8);
}

TEST(get_with_offset_and_the_stack_buffer_follow_the_pool) {
  use_core("chip=a2");
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, 100);
  const auto part = buffer.GetWithOffset<half>(16, 96);
  assert_true(offset_of(part) == 96 && part.GetSize() == 16);
  Duplicate(part, half(1), 17);
  EXPECT_HERE(BUFFER_OVERRUN, "dst needs 34 bytes but has 32");
  LocalTensor<uint8_t> rest;
  assert_true((PopStackBuffer<uint8_t, TPosition::LCM>(rest)));
  assert_true(offset_of(rest) == 128 && rest.GetSize() == 196608 - 256);
}

TEST(a_spilled_tensor_comes_back_in_order) {
  use_core("chip=a2");
  const Rows rows;
  TPipe pipe;
  const auto local = counting<int32_t>(16);
  pipe.InitSpmBuffer(rows.tensor, 128);
  Adds(local, local, 100, 16);
  pipe.WriteSpmBuffer(local, 16, 16);
  Duplicate(local, 0, 16);
  pipe.ReadSpmBuffer(local, 8, 24);
  expect_values(local[7], {115, 0});
  pipe.ReadSpmBuffer(local, 16, 24);
  EXPECT_HERE(BAD_ARGUMENT, "the end of the copy, in bytes, is 160");
}

TEST(an_array_that_is_refused_takes_no_room) {
  ascref_core* core = ascref_current_core();
  ascref_kernel_enter(core, nullptr, __builtin_frame_address(0));
  ascref_local_array array = {sizeof array, 0, "odd", "odd", 100, 48, nullptr};
  void* address = nullptr;
  assert_int_equal(ascref_local_enter(core, nullptr, &array, &address), ASCREF_REFUSED);
  EXPECT(BAD_ARGUMENT, "an alignment of 48 is not a power of two");
  assert_int_equal(LocalMemAllocator<>().GetCurAddr(), 0);
  ascref_kernel_leave(core);
}

TEST(a_pipe_keeps_clear_of_the_kernels_arrays) {
  ascref_core* core = ascref_current_core();
  const auto declare = [core](const char* name) {
    const ascref_local_array array = {sizeof array, 0, name, name, 100, 32, nullptr};
    void* address = nullptr;
    assert_int_equal(ascref_local_enter(core, nullptr, &array, &address), ASCREF_OK);
    return static_cast<uint8_t*>(address) - static_cast<uint8_t*>(ub(0));
  };
  ascref_kernel_enter(core, nullptr, __builtin_frame_address(0));
  assert_int_equal(declare("before"), 0);
  assert_int_equal(LocalMemAllocator<>().GetCurAddr(), 128);
  {
    TPipe pipe;
    assert_int_equal(declare("after"), 253952 - 128);
    pipe.Reset();
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 253952 - 255);
    EXPECT_HERE(UB_OVERFLOW, "the kernel's arrays start at 253824");
    pipe.InitBuffer(buffer, 253952 - 256);
    assert_int_equal(offset_of(buffer.Get<float>()), 128);
  }
  ascref_kernel_leave(core);
}

TEST(a_queue_config_fixes_the_number_of_buffers) {
  static constexpr TQueConfig kTwo = {false, false, false, 0, 2};
  TPipe pipe;
  TQue<TPosition::VECIN, 1, &kTwo> queue;
  assert_false(pipe.InitBuffer(queue, 1, 32));
  EXPECT_HERE(BAD_ARGUMENT, "num, with this TQueConfig, is 1");
  assert_true(pipe.InitBuffer(queue, 2, 32));
}

TEST(the_memories_of_the_cube_unit_are_unsupported) {
  TPipe pipe;
  TQue<TPosition::A1, 1> queue;
  TBuf<TPosition::CO1> buffer;
  TSCM<TPosition::VECIN> shared;
  TBufPool<TPosition::B1> pool;
  pipe.InitBuffer(queue, 1, 32);
  EXPECT_HERE(UNSUPPORTED, "the memory of the cube unit");
  pipe.InitBuffer(buffer, 32);
  EXPECT_HERE(UNSUPPORTED, "the memory of the cube unit");
  pipe.InitBuffer(shared, 1, 32);
  EXPECT_HERE(UNSUPPORTED, "the memory of the cube unit");
  pipe.InitBufPool(pool, 32);
  EXPECT_HERE(UNSUPPORTED, "the memory of the cube unit");
  LocalMemAllocator<Hardware::L1>().Alloc<float>(8);
  EXPECT_HERE(UNSUPPORTED, "the memory of the cube unit");
}

namespace {

using Barrier = GroupBarrier<PipeMode::MTE3_MODE>;

// In each round blocks 3 and 4 send a number, and blocks 0 to 2 add the two up.
void exchange(uint8_t* workspace, int32_t* sent, int32_t* sums, int rounds, bool signals_early) {
  TPipe pipe;
  Barrier barrier(workspace, 2, 3);
  assert_int_equal(barrier.GetWorkspaceLen(), 3 * 512);
  const auto block = static_cast<uint32_t>(GetBlockIdx());
  for (int round = 0; round < rounds; ++round) {
    GlobalTensor<int32_t> numbers;
    numbers.SetGlobalBuffer(sent + 16L * round);
    if (block >= 3) {
      if (signals_early) barrier.Arrive(block - 3);
      DataCopy(numbers[8UL * (block - 3)],
               tensor<int32_t>(8, [&](uint32_t) { return block + round; }), 8);
      if (!signals_early) barrier.Arrive(block - 3);
    } else {
      barrier.Wait(block);
      sums[block] += numbers.GetValue(0) + numbers.GetValue(8);
    }
  }
}

}  // namespace

TEST(a_group_barrier_orders_one_group_after_another) {
  for (const char* chip : {"chip=a2", "chip=950"}) {
    for (const bool signals_early : {false, true}) {
      use_core(chip);
      auto* workspace = static_cast<uint8_t*>(GmAlloc(3UL * 512));
      auto* sent = static_cast<int32_t*>(GmAlloc(3UL * 64));
      int32_t sums[3] = {};
      ICPU_RUN_KF(exchange, 5, workspace, sent, sums, signals_early ? 1 : 3, signals_early);
      if (signals_early) {
        for (int pair = 0; pair < 2 * 3; ++pair) EXPECT(BLOCK_RACE, "writes in DataCopy");
      } else {
        for (const int32_t sum : sums) assert_int_equal(sum, 7 + 9 + 11);
      }
      GmFree(sent);
      GmFree(workspace);
    }
  }
}

TEST(a_group_barrier_judges_its_groups_and_its_memory) {
  use_core("chip=a2");
  auto* workspace = static_cast<uint8_t*>(GmAlloc(1024));
  TPipe pipe;
  Barrier barrier(workspace, 1, 1);
  Barrier(workspace + 512, 1, 1).Wait(0);
  EXPECT_HERE(BARRIER_DEADLOCK, "no block is left that could call Arrive");
  barrier.Arrive(1);
  EXPECT_HERE(BAD_ARGUMENT, "arriveIndex");
  SetAtomicAdd<float>();
  barrier.Arrive(0);  // it turns that mode off again
  barrier.Arrive(0);
  EXPECT_HERE(BARRIER_DEADLOCK, "no block is left that could call Wait");
  barrier.Wait(1);
  EXPECT_HERE(BAD_ARGUMENT, "waitIndex");
  barrier.Wait(0);
  barrier.Arrive(0);
  Barrier(workspace, 1, 1).Wait(0);
  EXPECT_HERE(BARRIER_DEADLOCK, "counts 2 calls of Arrive where 1 are due");
  Barrier(workspace, 2, 1).GetWorkspaceLen();
  EXPECT_HERE(BAD_ARGUMENT, "arriveSize");
  Barrier(workspace, 1, 0).GetWorkspaceLen();
  EXPECT_HERE(BAD_ARGUMENT, "waitSize");
  Barrier(workspace + 256, 1, 1).GetWorkspaceLen();
  EXPECT_HERE(MISALIGNED, "256 bytes past a multiple of 512");

  TBuf<> most;
  TBuf<> more;
  pipe.InitBuffer(most, static_cast<uint32_t>(core_info().ub_bytes) - 1600);
  barrier.Wait(0);
  pipe.InitBuffer(more, 32);
  barrier.Arrive(0);
  EXPECT_HERE(UB_OVERFLOW, "the last 1600 bytes of UB");
  ascref_kernel_end(ascref_current_core(), nullptr);
  GmFree(workspace);
}
