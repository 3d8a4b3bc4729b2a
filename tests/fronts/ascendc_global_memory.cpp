// Device memory that nothing has written, and blocks that share memory for many rounds.
#include <acl/acl.h>

#include "kernel.h"

namespace {

using Global = GlobalTensor<uint32_t>;

// 32 words from aclrtMalloc.
struct Memory : Global {
  Memory() {
    assert_int_equal(aclrtSetDevice(0), ACL_SUCCESS);
    void* address = nullptr;
    assert_int_equal(aclrtMalloc(&address, 128, ACL_MEM_MALLOC_HUGE_FIRST), ACL_SUCCESS);
    SetGlobalBuffer(words = static_cast<uint32_t*>(address), 32);
  }
  ~Memory() {
    aclrtFree(words);
    aclrtResetDevice(0);
  }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  void clear(size_t bytes = 128) const { aclrtMemset(words, 128, 0, bytes); }

  uint32_t* words;
};

void to_host(const void* from, size_t bytes) {
  uint8_t host[128];
  aclrtMemcpy(host, sizeof host, from, bytes, ACL_MEMCPY_DEVICE_TO_HOST);
}

LocalTensor<uint32_t> local(uint32_t offset = 0) { return {TPosition::VECCALC, offset, 2048}; }

void put(const Global& to, uint32_t value, uint32_t bytes = 32) {
  Duplicate(local(), value, 32);
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(to, local(), DataCopyExtParams(1, bytes, 0, 0, 0));
  PipeBarrier<PIPE_ALL>();
}

uint32_t get(const Global& from, uint32_t count = 8) {
  DataCopy(local(), from, count);
  const uint32_t value = local().GetValue(0);
  PipeBarrier<PIPE_ALL>();
  return value;
}

uint32_t block() { return static_cast<uint32_t>(GetBlockIdx()); }

}  // namespace

TEST(the_host_gets_only_what_a_kernel_or_a_memset_has_written) {
  const Memory out;
  to_host(out.words, 128);
  EXPECT(UNWRITTEN_GLOBAL, "is copied to the host");
  ICPU_RUN_KF([&] { put(out, 1, 20); }, 1);
  to_host(out.words, 20);
  expect_silence();
  to_host(out.words, 21);
  EXPECT(UNWRITTEN_GLOBAL, "+ 20");
  out.clear(127);
  to_host(out.words, 127);
  expect_silence();
  to_host(out.words, 128);
  EXPECT(UNWRITTEN_GLOBAL, "+ 127");
}

TEST(a_workspace_of_flags_must_have_been_cleared) {
  const auto expect_of = [](auto call) {
    const Memory memory;
    const auto flags = memory.ReinterpretCast<int32_t>();
    const auto kernel = [&] { call(flags, local().ReinterpretCast<int32_t>()); };
    ICPU_RUN_KF(kernel, 1);
    EXPECT(UNWRITTEN_GLOBAL, "must start as zeros");
    memory.clear();
    ICPU_RUN_KF(kernel, 1);
    expect_silence();
  };
  expect_of([](const auto& gm, const auto& ub) { SyncAll(gm, ub); });
}

TEST(the_gaps_between_rows_need_not_be_written) {
  const Memory out;
  ICPU_RUN_KF([&] { put(out[8UL * block()], 1, 20); }, 4);
  uint8_t host[128];
  aclrtMemcpy2d(host, 32, out.words, 32, 20, 4, ACL_MEMCPY_DEVICE_TO_HOST);
  expect_silence();
  aclrtMemcpy2d(host, 32, out.words, 32, 21, 4, ACL_MEMCPY_DEVICE_TO_HOST);
  EXPECT(UNWRITTEN_GLOBAL, "+ 20");
}

TEST(a_copy_within_the_device_passes_unwritten_memory_on_even_over_written) {
  for (int way = 0; way < 4; ++way) {
    const Memory from;
    const Memory to;
    from.clear(100);
    if ((way & 1) != 0) to.clear();
    const auto through_ub = [&] {
      get(from, 32);
      DataCopy(to, local(), 32);
    };
    if ((way & 2) != 0) {
      ICPU_RUN_KF(through_ub, 1);
    } else {
      aclrtMemcpy(to.words, 128, from.words, 128, ACL_MEMCPY_DEVICE_TO_DEVICE);
    }
    to_host(to.words, 100);
    expect_silence();
    to_host(to.words, 101);
    EXPECT(UNWRITTEN_GLOBAL, "+ 100");
  }
}

TEST(bytes_from_the_host_are_written_whatever_they_are) {
  const Memory from;
  const Memory to;
  const uint16_t pattern[] = {ASCREF_FILL_PATTERN, ASCREF_FILL_PATTERN};
  aclrtMemcpy(from.words, 128, pattern, 4, ACL_MEMCPY_HOST_TO_DEVICE);
  aclrtMemcpy(to.words, 128, from.words, 4, ACL_MEMCPY_DEVICE_TO_DEVICE);
  to_host(to.words, 4);
}

TEST(the_last_bytes_of_a_region_need_not_fill_a_word) {
  void* region = nullptr;
  ascref_gm_create(ascref_current_core(), nullptr, 6, ASCREF_GM_UNWRITTEN, &region);
  GlobalTensor<uint16_t> halves;
  halves.SetGlobalBuffer(static_cast<uint16_t*>(region));
  halves.GetValue(2);
  EXPECT_HERE(UNWRITTEN_GLOBAL, "+ 4");
  halves.SetValue(2, 1);
  assert_int_equal(halves.GetValue(2), 1);
  ascref_gm_free(ascref_current_core(), nullptr, region);
}

TEST(an_offset_that_nothing_has_written_is_traced_to_its_copy) {
  const Memory offsets;
  offsets.clear(28);
  get(offsets);
  const auto expect_unwritten_offset = [] {
    EXPECT(MISALIGNED, "offset 7");
    expect_text(EXPECT(UNWRITTEN_GLOBAL, "is used as an index")->detail, "+ 28");
  };
  Gather(local(8192), local(16384), local(), 0, 7);
  expect_silence();
  Gather(local(8192), local(16384), local(), 0, 8);
  expect_unwritten_offset();
  Scatter(local(8192), local(16384), local(), 0, 8);
  expect_unwritten_offset();
  Gatherb(local(8192), local(16384), local(), 1, {1, 8});
  expect_unwritten_offset();
}

TEST(a_refused_copy_of_no_bytes_concerns_no_cache) {
  const Memory data;
  data.clear();
  data.SetValue(0, 1);
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(data[16], local(), DataCopyExtParams(4096, 0, 0, 0, 0));
  EXPECT_HERE(BAD_ARGUMENT, "4096");
}

// Flags empty no history, as a barrier does, so it has to drop what later rounds repeat.
TEST(a_missing_flag_is_found_after_many_rounds) {
  const Memory rows;
  const auto kernel = [&](uint32_t round_without) {
    for (uint32_t round = 0; round < 60; ++round) {
      put(rows[8UL * block()], round);
      CrossCoreSetFlag<0, PIPE_MTE3>(0);
      CrossCoreWaitFlag(0);
      if (round + 1 < 60) get(rows[8 - 8 * block()]);
      if (round == round_without) continue;
      CrossCoreSetFlag<0, PIPE_MTE2>(1);
      CrossCoreWaitFlag(1);
    }
  };
  ICPU_RUN_KF(kernel, 2, 60);
  expect_silence();
  for (uint32_t round = 10; round < 59; round += 3) {
    ICPU_RUN_KF(kernel, 2, round);
    EXPECT(BLOCK_RACE, "and nothing orders the two");
    EXPECT(BLOCK_RACE, "and nothing orders the two");
    expect_silence();
  }
}

TEST(a_lock_of_atomics_orders_its_holders_and_no_other_block) {
  const Memory lock;
  const Memory total;
  lock.clear();
  total.clear();
  const auto kernel = [&](uint32_t rogue) {
    if (block() == rogue) return void(get(total));
    while (AtomicCas(lock.words, 0U, 1U) != 0) continue;
    put(total, get(total) + 1);
    AtomicExch(lock.words, 0U);
  };
  ICPU_RUN_KF(kernel, 40, 40);
  assert_int_equal(total.words[0], 40);
  expect_silence();
  ICPU_RUN_KF(kernel, 40, 39);
  EXPECT(BLOCK_RACE, "block 39 reads");
}

TEST(a_block_that_only_adds_to_a_total_learns_nothing_from_it) {
  const Memory count;
  const Memory data;
  count.clear();
  const auto kernel = [&](bool looks) {
    if (block() == 0) put(data, 1);
    AtomicAdd(count.words, 1U);
    if (block() == 1 && (!looks || ReadGmByPassDCache(count.words) == 2)) get(data);
  };
  ICPU_RUN_KF(kernel, 2, true);
  expect_silence();
  ICPU_RUN_KF(kernel, 2, false);
  EXPECT(BLOCK_RACE, "block 1 reads");
}

TEST(every_block_may_clear_and_read_the_same_bytes_until_one_differs) {
  const Memory shared;
  const auto kernel = [&](uint32_t last_value) {
    put(shared, block() == 39 ? last_value : 0, 128);
    get(shared, 32);
  };
  ICPU_RUN_KF(kernel, 40, 0);
  expect_silence();
  ICPU_RUN_KF(kernel, 40, 1);
  EXPECT(BLOCK_RACE, "block 39 writes");
}

TEST(every_block_may_clear_the_workspace_of_the_barrier_that_follows) {
  const Memory workspace;
  const auto kernel = [&] {
    put(workspace, 0, 128);
    GlobalTensor<int32_t> flags;
    flags.SetGlobalBuffer(reinterpret_cast<int32_t*>(workspace.words), 32);
    SyncAll(flags, local().ReinterpretCast<int32_t>());
  };
  for (int launch = 0; launch < 2; ++launch) ICPU_RUN_KF(kernel, 4);
  assert_int_equal(workspace.words[24], 1);
}

TEST(one_copy_may_poll_a_cache_line_for_each_of_64_cores) {
  for (const uint32_t words : {1024, 1032}) {
    use_core("spin_limit=1000");
    Global flags;
    flags.SetGlobalBuffer(static_cast<uint32_t*>(GmAlloc(uint64_t{4} * words)));
    const auto kernel = [&] {
      if (block() == 1) return put(flags, 1);
      while (get(flags, words) == 0) continue;
    };
    ICPU_RUN_KF(kernel, 2);
    if (words > 1024) {
      EXPECT(BLOCK_RACE, "block 1 writes");
      EXPECT(BLOCK_RACE, "block 0 reads");
    }
    GmFree(flags.GetPhyAddr(0));
  }
}
