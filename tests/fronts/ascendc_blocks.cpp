// What the blocks of a launch share: barriers, flags, global memory and its caches.
#include <stdexcept>

#include "kernel.h"

namespace {

using Global = GlobalTensor<int32_t>;

// Global memory for one test.
struct Memory : Global {
  explicit Memory(size_t count) : words(static_cast<int32_t*>(GmAlloc(4 * count))) {
    SetGlobalBuffer(words, count);
  }
  ~Memory() { GmFree(words); }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  int32_t* words;
};

LocalTensor<int32_t> local(uint32_t offset = 0) { return {TPosition::VECCALC, offset, 1024}; }

void put(const Global& to, int32_t value, uint32_t count = 8) {
  Duplicate(local(), value, static_cast<int32_t>(count));
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(to, local(), DataCopyExtParams(1, 4 * count, 0, 0, 0));
  PipeBarrier<PIPE_ALL>();
}

int32_t get(const Global& from) {
  DataCopy(local(), from, 8);
  const int32_t value = local().GetValue(0);
  PipeBarrier<PIPE_ALL>();
  return value;
}

void clean(const Global& line) {
  DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(line);
}

// Each block writes its own row, meets the others, and reads its neighbour's.
template <class Meet>
void exchange(int64_t blocks, const Meet& meet) {
  const Memory rows(8 * blocks);
  int64_t right = 0;
  const auto kernel = [&] {
    const int64_t neighbour = (GetBlockIdx() + 1) % blocks;
    put(rows[8 * GetBlockIdx()], static_cast<int32_t>(GetBlockIdx() + 1));
    meet();
    right += get(rows[8 * neighbour]) == neighbour + 1;
  };
  ICPU_RUN_KF(kernel, blocks);
  assert_true(right == blocks || core_info().warnings + core_info().errors != 0);
}

void expect_all(ascref_rule rule, const char* text) {
  const uint64_t count = ascref_diagnostic_count(ascref_current_core());
  expect_diagnostic(rule, text);
  for (uint64_t i = 1; i < count; ++i) expect_diagnostic(rule, "");
}

constexpr SyncAllConfig kAfterCopies = {PIPE_MTE3, PIPE_MTE2};
constexpr SyncAllConfig kAfterLoads = {PIPE_MTE2, PIPE_ALL};

}  // namespace

TEST(a_race_is_found_whichever_block_runs_first) {
  for (const int64_t writer : {0, 1}) {
    use_core("chip=a2");
    const Memory shared(16);
    const auto kernel = [&] { GetBlockIdx() == writer ? put(shared[4], 1) : void(get(shared)); };
    ICPU_RUN_KF(kernel, 2);
    const ascref_diagnostic* race = EXPECT(BLOCK_RACE, "16 bytes from the GmAlloc region of");
    expect_text(race->detail, "block 0: ");
    expect_text(race->detail, "block 1: ");
    assert_int_equal(race->earlier->writes, writer == 0);
    assert_int_not_equal(race->earlier->line, race->later->line);
  }
}

TEST(a_row_that_is_rounded_up_tramples_the_next) {
  for (const uint32_t count : {5, 6}) {
    const Memory rows(24);
    const auto kernel = [&] {
      put(rows[5 * GetBlockIdx()], static_cast<int32_t>(GetBlockIdx()), count);
    };
    ICPU_RUN_KF(kernel, 2);
    if (count == 6) EXPECT(BLOCK_RACE, "they share 4 bytes");
    expect_silence();
  }
}

TEST(writes_of_one_value_are_no_race_and_an_error_changes_nothing) {
  use_core("block-race=error");
  const Memory shared(8);
  ICPU_RUN_KF([&] { put(shared, 7); }, 3);
  expect_silence();
  ICPU_RUN_KF([&] { put(shared, static_cast<int32_t>(8 + GetBlockIdx())); }, 2);
  EXPECT(BLOCK_RACE, "error");
  assert_int_equal(shared.words[7], 8);
}

TEST(atomics_of_one_kind_commute_and_others_do_not) {
  const Memory total(8);
  const auto kernel = [&](int last) {
    if (GetBlockIdx() < 2 || last == 0) SetAtomicAdd<int32_t>();
    if (GetBlockIdx() == 2 && last == 1) SetAtomicMax<int32_t>();
    put(total, 5);
    SetAtomicNone();
  };
  ICPU_RUN_KF(kernel, 3, 0);
  assert_int_equal(total.words[0], 15);
  ICPU_RUN_KF(kernel, 3, 1);
  EXPECT(BLOCK_RACE, "different kinds");
  ICPU_RUN_KF(kernel, 3, 2);
  EXPECT(BLOCK_RACE, "block 2 writes bytes that block 0 updates atomically");
}

TEST(every_form_of_barrier_orders_the_blocks) {
  for (const char* chip : {"chip=950", "chip=a2"}) {
    use_core(chip);
    exchange(40, [] { SyncAll(); });
    exchange(3, [] {
      CrossCoreSetFlag<0, PIPE_MTE3>(5);
      CrossCoreWaitFlag(5);
    });
    const Memory flags(24);
    for (int launch = 0; launch < 2; ++launch) exchange(3, [&] { SyncAll(flags, local(4096)); });
    assert_int_equal(flags.words[16], 2);
    exchange(3, [] {});
    expect_all(ASCREF_RULE_BLOCK_RACE, "SyncAll()");
  }
}

TEST(a_barrier_between_two_pipes_orders_only_those) {
  const Memory rows(16);
  const auto kernel = [&](bool right_pipes) {
    DataCopy(rows[8 * GetBlockIdx()], local(), 8);
    right_pipes ? SyncAll<true, kAfterCopies>() : SyncAll<true, kAfterLoads>();
    if (GetBlockIdx() == 0) DataCopy(local(4096), rows[8], 8);
  };
  ICPU_RUN_KF(kernel, 2, true);
  expect_silence();
  ICPU_RUN_KF(kernel, 2, false);
  EXPECT(BLOCK_RACE, "block 0 reads");
  use_core("chip=a2");
  SyncAll<true, kAfterCopies>();
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "SyncAllConfig");
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "SyncAllConfig");
}

TEST(a_310p_has_only_the_barrier_in_software) {
  use_core("chip=310p");
  const Memory flags(16);
  ICPU_RUN_KF([&] { SyncAll(flags, local()); }, 2);
  SyncAll();
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "workspaces");
  use_core("chip=kirin");
  SyncAll();
  IBSet(flags, local(), 0, 0);
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "use SyncAll");
}

TEST(a_soft_barrier_needs_room_and_equal_flags) {
  const Memory flags(16);
  const auto kernel = [&](int32_t used) {
    if (used == 0 || GetBlockIdx() < used) SyncAll(flags, local(), used);
  };
  ICPU_RUN_KF(kernel, 3, 2);
  expect_silence();
  ICPU_RUN_KF(kernel, 3, 0);
  expect_all(ASCREF_RULE_BUFFER_OVERRUN, "needs 96 bytes but has 64");
  ascref_diagnostic_clear(use_core(""));
  ICPU_RUN_KF(kernel, 1, 2);
  EXPECT(BAD_ARGUMENT, "usedCores is 2");
  flags.words[8] = 9;
  ICPU_RUN_KF(kernel, 2, 0);
  EXPECT(BARRIER_DEADLOCK, "clear the whole workspace");
  EXPECT(BARRIER_DEADLOCK, "block 1 has ended");
}

TEST(a_barrier_for_cube_cores_hangs_a_vector_kernel) {
  ICPU_RUN_KF([] { SyncAll<false>(); }, 2);
  SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF([] { SyncAll<true>(); }, 2);
  expect_silence();
  ICPU_RUN_KF([] { SyncAll<false>(); }, 1);
  SetKernelMode(KernelMode::MIX_MODE);
  EXPECT(BARRIER_DEADLOCK, "cube cores");
}

TEST(a_token_orders_just_its_two_blocks) {
  const Memory flags(24);
  const Memory data(8);
  const auto kernel = [&](int64_t reader) {
    if (GetBlockIdx() == 2) {
      put(data, 4);
      IBSet(flags, local(4096), 2, 0);
    }
    if (GetBlockIdx() == 0) IBWait(flags, local(4096), 2, 0);
    if (GetBlockIdx() == reader) get(data);
  };
  ICPU_RUN_KF(kernel, 3, 0);
  assert_int_equal(flags.words[16], 0);
  expect_silence();
  ICPU_RUN_KF(kernel, 3, 1);
  EXPECT(BLOCK_RACE, "block 2 writes bytes that block 1 reads");
  ICPU_RUN_KF(kernel, 2, 1);
  EXPECT(BAD_ARGUMENT, "blockIdx is 2");
  ICPU_RUN_KF([&] { IBWait(flags, local(), 0, 0); }, 1);
  EXPECT(BARRIER_DEADLOCK, "could set this flag");
}

TEST(a_turn_needs_a_chip_with_flags_in_memory_and_a_known_step) {
  const Memory flags(8);
  const ascref_call call = {sizeof call, 0, ASCREF_DIALECT_ASCENDC, 0, "", nullptr, nullptr};
  ascref_blocks_turn(ascref_current_core(), &call, ascref_operand_at(flags.words), at(0),
                     ASCREF_TURN_PASS + 1);
  EXPECT(BAD_ARGUMENT, "the step is 3");
  use_core("chip=kirin");
  WaitPreBlock(flags, local());
  EXPECT_HERE(UNSUPPORTED_ON_CHIP, "use SyncAll");
}

TEST(blocks_take_turns_round_after_round) {
  const Memory flags(24);
  const Memory digits(8);
  const auto kernel = [&] {
    InitDetermineComputeWorkspace(flags, local(4096));
    for (int round = 0; round < 2; ++round) {
      WaitPreBlock(flags, local(4096));
      put(digits, get(digits) * 10 + static_cast<int32_t>(GetBlockIdx()) + 1);
      NotifyNextBlock(flags, local(4096));
    }
  };
  ICPU_RUN_KF(kernel, 3);
  assert_int_equal(digits.words[0], 123123);
}

TEST(a_cross_core_flag_counts_to_15_and_must_be_waited_for) {
  use_core("chip=a2");
  const auto kernel = [](int sets, int waits) {
    for (int i = 0; i < sets; ++i) CrossCoreSetFlag<0, PIPE_V>(1);
    for (int i = 0; i < waits; ++i) CrossCoreWaitFlag(1);
  };
  ICPU_RUN_KF(kernel, 1, 15, 15);
  expect_silence();
  ICPU_RUN_KF(kernel, 1, 16, 15);
  EXPECT(DOUBLE_NOTIFY, "already at 15");
  ICPU_RUN_KF(kernel, 2, 2, 1);
  EXPECT(NOTIFY_UNCONSUMED, "cross-core flag 1");
  ICPU_RUN_KF(kernel, 1, 0, 1);
  EXPECT(BARRIER_DEADLOCK, "has not set the flag");
  CrossCoreSetFlag<0, PIPE_V>(16);
  EXPECT_HERE(TOLERATED_LIMIT, "low four bits");
  CrossCoreWaitFlag(0);
  CrossCoreSetFlag<2, PIPE_V>(0);
  EXPECT_HERE(UNSUPPORTED, "cube cores");
  CrossCoreSetFlag<3, PIPE_V>(0);
  EXPECT_HERE(BAD_ARGUMENT, "modeId is 3");
}

TEST(a_deadlock_names_where_the_other_block_waits) {
  ICPU_RUN_KF([] { GetBlockIdx() == 0 ? SyncAll() : CrossCoreWaitFlag(2); }, 2);
  EXPECT(BARRIER_DEADLOCK, "block 1 waits in CrossCoreWaitFlag at");
  EXPECT(BARRIER_DEADLOCK, "has not set the flag");
}

TEST(two_vector_cores_of_a_block_meet_without_the_others) {
  const Memory rows(32);
  int64_t seen = 0;
  const auto kernel = [&](int64_t partner_bit) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    seen = seen * 10 + 2 * block_idx + GetSubBlockIdx() + (GetBlockNum() * GetTaskRatio() != 4);
    put(rows[8 * GetBlockIdx()], 1);
    CrossCoreSetFlag<1, PIPE_MTE3>(0);
    CrossCoreWaitFlag<1>(0);
    if (GetBlockIdx() == 3) get(rows[8 * (3 ^ partner_bit)]);
  };
  ICPU_RUN_KF(kernel, 2, 1);
  assert_int_equal(seen, 123);
  expect_silence();
  ICPU_RUN_KF(kernel, 2, 2);
  EXPECT(BLOCK_RACE, "block 3 reads bytes that block 1 writes");
}

TEST(a_block_that_spins_lets_the_others_run) {
  use_core("spin_limit=3200");
  for (int way = 0; way < 3; ++way) {
    const Memory data(8);
    const Memory flag(16);
    int32_t seen = 0;
    const auto is_set = [&] {
      if (way == 0) return get(flag) != 0;
      if (way == 1) return ReadGmByPassDCache(flag.words) != 0;
      clean(flag);
      return flag.GetValue(0) != 0;
    };
    const auto kernel = [&] {
      if (GetBlockIdx() < 2) {
        while (!is_set()) continue;
        seen += get(data);
        return;
      }
      put(data, 21);
      put(flag, 1);
    };
    ICPU_RUN_KF(kernel, 3);
    assert_int_equal(seen, 42);
  }
}

TEST(a_spin_that_cannot_end_is_reported_and_abandoned) {
  use_core("spin_limit=1000");
  const Memory flag(8);
  int passed = 0;
  const auto kernel = [&] {
    if (GetBlockIdx() == 2) SyncAll();
    while (get(flag) == 0) continue;
    ++passed;
  };
  ICPU_RUN_KF(kernel, 3);
  EXPECT(BARRIER_DEADLOCK, "block 2 waits in SyncAll");
  assert_int_equal(passed, 0);
  ICPU_RUN_KF(
      [&] {
        for (int i = 0; i < 1000; ++i) get(flag);
      },
      1);
  exchange(3, [] { SyncAll(); });
}

TEST(a_spin_through_the_cache_never_sees_its_flag) {
  use_core("spin_limit=1000");
  const Memory flag(16);
  const auto kernel = [&] {
    if (GetBlockIdx() == 1) return put(flag, 1);
    while (flag.GetValue(0) == 0) continue;
  };
  ICPU_RUN_KF(kernel, 2);
  EXPECT(STALE_CACHE, "in block 1 changed them");
}

TEST(scalar_stores_of_two_blocks_need_lines_of_their_own) {
  for (const int64_t spacing : {16, 15}) {
    const Memory counts(32);
    const auto kernel = [&] {
      counts.SetValue(GetBlockIdx() * spacing, 7);
      clean(counts[GetBlockIdx() * spacing]);
    };
    ICPU_RUN_KF(kernel, 2);
    if (spacing == 15) EXPECT(SHARED_CACHE_LINE, "in block 0");
    expect_silence();
    ICPU_RUN_KF([&] { WriteGmByPassDCache(counts.words + GetBlockIdx(), 3); }, 2);
  }
}

TEST(a_barrier_does_not_clean_the_cache) {
  for (int cleans = 0; cleans < 4; ++cleans) {
    const Memory count(16);
    const auto kernel = [&] {
      if (GetBlockIdx() == 1) count.GetValue(1);
      SyncAll();
      if (GetBlockIdx() == 0) count.SetValue(0, 9);
      if (GetBlockIdx() == 0 && (cleans & 1) != 0) clean(count);
      SyncAll();
      if (GetBlockIdx() == 1 && (cleans & 2) != 0) clean(count);
      if (GetBlockIdx() == 1) count.GetValue(0);
    };
    ICPU_RUN_KF(kernel, 2);
    if (cleans != 3) EXPECT(STALE_CACHE, cleans == 2 ? "may still be in" : "from before SetValue");
    expect_silence();
  }
}

TEST(only_a_reference_into_global_memory_waits_by_itself) {
  const Memory data(16);
  DataCopy(local(), data, 8);
  data(0) = 1;
  clean(data);
  DataCopy(local(4096), data, 8);
  data.SetValue(0, 2);
  EXPECT_HERE(MISSING_SYNC, "HardEvent::MTE2_S");
}

TEST(unwritten_memory_is_followed_to_its_use) {
  use_core("gm_alloc=fill");
  const Memory space(64);
  const Memory result(32);
  put(space, 1, 31);
  DataCopy(local(), space, 32);
  assert_int_equal(local().GetValue(30), 1);
  local().GetValue(31);
  EXPECT_HERE(UNWRITTEN_GLOBAL, "+ 124");
  PipeBarrier<PIPE_ALL>();
  Sort32(local(4096).ReinterpretCast<float>(), local().ReinterpretCast<float>(),
         local().ReinterpretCast<uint32_t>(), 1);
  EXPECT(UNWRITTEN_GLOBAL, "is used as a key");
  DataCopy(result, local(), 32);
  result.GetValue(30);
  result.GetValue(31);
  EXPECT_HERE(UNWRITTEN_GLOBAL, "the scalar unit reads it");

  // Neither a plain store nor a real value with the pattern's bits is taken for unwritten.
  space.words[40] = 5;
  put(space[48], 0x7FAD7FAD);
  assert_int_equal(space.GetValue(40) + space.GetValue(48), 0x7FAD7FB2);
}

TEST(a_mode_that_a_block_leaves_on_is_named_where_it_was_set) {
  use_core("chip=a2");
  ICPU_RUN_KF([] { SetAtomicAdd<float>(); }, 1);
  EXPECT_HERE(MODE_LEFT_SET, "an atomic mode");
  ICPU_RUN_KF([] { SetMaskCount(); }, 1);
  EXPECT_HERE(MODE_LEFT_SET, "counter mode");
}

TEST(global_memory_is_known_past_its_end_and_after_its_life) {
  Global data;
  data.SetGlobalBuffer(static_cast<int32_t*>(GmAlloc(256)));
  DataCopy(local(), data[56], 8);
  DataCopy(local(64), data[72], 8);
  EXPECT_HERE(BUFFER_OVERRUN, "+ 288");
  GmFree(data.GetPhyAddr(0));
  DataCopy(local(64), data, 8);
  EXPECT_HERE(USE_AFTER_FREE, "was freed");
}

TEST(an_exception_stops_the_launch_and_reaches_its_caller) {
  int started = 0;
  int passed = 0;
  const auto kernel = [&] {
    ++started;
    if (GetBlockIdx() == 2) throw std::runtime_error("a check failed");
    SyncAll();
    ++passed;
  };
  bool is_caught = false;
  try {
    ICPU_RUN_KF(kernel, 5);
  } catch (const std::runtime_error&) {
    is_caught = true;
  }
  assert_true(is_caught && started == 3 && passed == 0);
  exchange(5, [] { SyncAll(); });
}

TEST(a_launch_of_no_blocks_does_nothing) {
  ICPU_RUN_KF([] { fail(); }, 0);
}
