// SIMT threads under a stock compiler. Loads and stores are announced as ascref-cc's hooks do.
#include <c_api/asc_simd.h>
#include <simt_api/asc_fp16.h>

#include <vector>

#include "kernel.h"

namespace {

// cmocka cannot jump out of a thread, so a thread counts its failures.
int failed_line;
#define HOLDS(condition) (failed_line = (condition) || failed_line != 0 ? failed_line : __LINE__)

template <class Body>
void call_body(const Body* body) {
  (*body)(threadIdx.x);
}

template <class Body>
void threads(dim3 shape, const Body& body) {
  failed_line = 0;
  asc_vf_call<call_body<Body>>(shape, &body);
  if (failed_line != 0) fail_msg("a thread fails at line %d", failed_line);
}

void announce(const void* address, size_t size, uint32_t flags, ascref_detail::Site site) {
  static const char instructions[2048] = {};
  const char* const instruction = instructions + site.line;
  if (!ascref_plain_access_try(ascref_current_core(), address, size, flags, instruction))
    ascref_detail::invoke(ascref_plain_access_check, "an access", site, address, size, flags,
                          instruction);
}

template <class T>
T load(T* address, uint32_t flags = 0, ASCREF_DETAIL_SITE) {
  announce(address, sizeof(T), flags, site);
  return *address;
}

template <class T>
void store(T* address, std::common_type_t<T> value, uint32_t flags = 0, ASCREF_DETAIL_SITE) {
  announce(address, sizeof(T), ASCREF_PLAIN_WRITE | flags, site);
  *address = value;
}

template <class T>
T* in_ub(size_t count) {
  ascref_buffer buffer;
  ascref_buffer_alloc(ascref_current_core(), nullptr, "shared", count * sizeof(T), &buffer);
  return static_cast<T*>(memset(buffer.address, 0, count * sizeof(T)));
}

struct Global {
  explicit Global(size_t count) : words(static_cast<uint32_t*>(ascref_gm_alloc(4 * count))) {
    memset(words, 0, 4 * count);
  }
  ~Global() { ascref_gm_free(ascref_current_core(), nullptr, words); }

  uint32_t* words;
};

template <class Body>
void blocks(int count, const Body& body) {
  const auto kernel = [](ascref_core* /*block*/, void* user) { (*static_cast<Body*>(user))(); };
  ascref_launch(ascref_current_core(), nullptr, count, kernel, const_cast<Body*>(&body));
}

__simt_vf__ LAUNCH_BOUND(64) inline void Number(uint32_t* out, uint32_t base) {
  const uint32_t thread = Simt::GetThreadIdx<1>() * Simt::GetThreadNum() + Simt::GetThreadIdx();
  out[Simt::GetBlockIdx() * 6 + thread] = base + 10 * Simt::GetBlockNum() + Simt::GetThreadNum<1>();
  base = 0;  // NOLINT(clang-analyzer-deadcode.DeadStores): the next thread must not see it
}

}  // namespace

TEST(threads_run_in_order_and_know_their_place) {
  std::vector<uint32_t> seen;
  threads({5, 4, 3}, [&](uint32_t x) {
    seen.push_back(x + 5 * threadIdx.y + 20 * threadIdx.z);
    HOLDS(laneid() == static_cast<int32_t>(seen.back() % 32) && blockDim.y == 4 && gridDim.x == 1);
    asc_syncthreads();
    HOLDS(seen.size() == 60 && x == threadIdx.x);
  });
  for (uint32_t i = 0; i < 60; ++i) assert_int_equal(seen.at(i), i);

  uint32_t out[12] = {};
  blocks(2, [&] { Simt::VF_CALL<Number>(Simt::Dim3{2, 3}, out, 100); });
  for (const uint32_t value : out) assert_int_equal(value, 123);
}

TEST(a_block_has_1_to_2048_threads_on_a_950) {
  uint32_t count = 0;
  const auto tally = [&](uint32_t) {
    asc_syncthreads();
    ++count;
  };
  threads({2, 32, 32}, tally);
  threads(2049, tally);
  EXPECT(BAD_ARGUMENT, "the number of threads is 2049, but must be 1 to 2048");
  threads({65536, 65536, 1}, tally);
  EXPECT(BAD_ARGUMENT, "the number of threads");
  asc_vf_call<Number>(dim3(0), &count, 0U);
  EXPECT_HERE(BAD_ARGUMENT, "the number of threads is 0");
  threads(1, [&](uint32_t) { threads(1, tally); });
  EXPECT(BAD_ARGUMENT, "a thread cannot start threads");
  asc_syncthreads();
  EXPECT_HERE(BAD_ARGUMENT, "none is running");
  use_core("chip=a2");
  threads(1, tally);
  EXPECT(UNSUPPORTED_ON_CHIP, "SIMT threads need chip=950");
  assert_int_equal(count, 2048);
}

TEST(threads_need_32_kib_of_ub_for_their_cache) {
  TPipe pipe;
  TBuf<> most;
  TBuf<> more;
  pipe.InitBuffer(most, 216 << 10);
  threads(1, [](uint32_t) {});
  pipe.InitBuffer(more, 32);
  threads(1, [](uint32_t) {});
  EXPECT(UB_OVERFLOW, "the kernel uses 221216 bytes of UB, and one with threads may use 221184");
}

TEST(a_barrier_needs_every_thread_at_one_line) {
  threads(40, [](uint32_t) { Simt::ThreadBarrier(); });
  uint32_t passed = 0;
  threads(40, [&](uint32_t x) {
    if (x == 39) return;
    asc_syncthreads();
    ++passed;
  });
  expect_text(EXPECT_AT(__LINE__ - 3, DIVERGENT_BARRIER, "only 39 of 40")->detail,
              "thread 39 has returned");
  assert_int_equal(passed, 39);
  threads(40, [](uint32_t x) {
    if (x < 8) asc_syncthreads();
    if (x >= 8) asc_syncthreads();
  });
  EXPECT_AT(__LINE__ - 3, DIVERGENT_BARRIER, "thread 8 waits in asc_syncthreads");
}

TEST(warps_vote_shuffle_and_reduce_among_their_active_lanes) {
  threads(40, [](uint32_t x) {
    const uint32_t all = x < 32 ? UINT32_MAX : 0xFF;
    const uint32_t lane = x % 32;
    HOLDS(asc_activemask() == all && Simt::WarpActiveMask() == all);
    HOLDS(asc_ballot(x % 2) == (all & 0xAAAAAAAA) && Simt::WarpBallotSync(4) == all);
    HOLDS(asc_all(x != 33) == (x < 32) && Simt::WarpAllSync(2) == 1);
    HOLDS(asc_any(x == 33) == (x >= 32) && Simt::WarpAnySync(0) == 0);
    HOLDS(asc_shfl(x, 13, 8) == x / 8 * 8 + 5 && Simt::WarpShflSync(x, 0) == x - lane);
    HOLDS(asc_shfl_up(x, 2, 4) == (x % 4 < 2 ? x : x - 2));
    HOLDS(Simt::WarpShflUpSync(x, 32) == x && Simt::WarpShflDownSync(x, 1, 2) == (x | 1));
    HOLDS(asc_shfl_down(x, 1) == (x == 31 ? x : x == 39 ? ASCREF_FILL_PATTERN * 0x10001U : x + 1));
    HOLDS(asc_shfl_xor(x, 4, 4) == (x & ~4U) && Simt::WarpShflXorSync(x, 1) == (x ^ 1));
    HOLDS(asc_shfl(-(int64_t{x} << 32), 1) == -(int64_t{x - lane + 1} << 32));
    HOLDS(asc_shfl(make_half2(lane, 3), 2).x == 2 && asc_shfl(x == 0, 0) == (x < 32));
    HOLDS(asc_reduce_add(lane) == (x < 32 ? 496 : 28) && Simt::WarpReduceMinSync(x) == x - lane);
    HOLDS(asc_reduce_min(3 - laneid()) == (x < 32 ? -28 : -4));
    HOLDS(asc_reduce_max(half(-1.0F - lane)) == -1 && Simt::WarpReduceMaxSync(0U - lane) == ~0U);
    // In pairs, the ones of lanes 2 and 3 are not lost.
    HOLDS(Simt::WarpReduceAddSync(lane == 0 ? 0x1p24F : lane < 4 ? 1.0F : 0) == 0x1p24F + 2);
    if (lane % 3 == 1) HOLDS(asc_reduce_add(1) == (x < 32 ? 11 : 3));
    HOLDS(asc_activemask() == all);
    HOLDS(x != 3 || (lanemask_eq() == 8 && lanemask_lt() == 7 && lanemask_le() == 15 &&
                     lanemask_ge() == -8 && lanemask_gt() == -16));
  });
}

TEST(a_shuffle_has_limits) {
  threads(1, [](uint32_t x) {
    asc_shfl(x, 0, 32), asc_shfl(x, 0, 1), asc_shfl_xor(x, 31);
    asc_shfl(x, 0, 64), asc_shfl(x, 0, 12), asc_shfl(x, 0, 0), asc_shfl_xor(x, 32);
    asc_reduce_add(int64_t{1});
  });
  for (const char* text : {"width is 64", "width is 12", "width is 0", "lane_mask is 32", "int64"})
    EXPECT(BAD_ARGUMENT, text);
}

TEST(atomics_work_on_ub_and_global_memory) {
  auto* const counts = in_ub<uint32_t>(16);
  auto* const reals = in_ub<float>(8);
  auto* const pairs = in_ub<half2>(8);
  const Global global(8);
  auto* const wide = reinterpret_cast<int64_t*>(global.words);
  threads(100, [&](uint32_t x) {
    HOLDS(asc_atomic_add(counts, 2) == 2 * x && Simt::AtomicSub(counts + 1, 1U) == 0U - x);
    asc_atomic_inc(counts + 2, 6), Simt::AtomicDec(counts + 3, 6U);
    asc_atomic_or(counts + 4, x), Simt::AtomicXor(counts + 5, x + 1);
    HOLDS((Simt::AtomicCas(counts + 6, 0U, x + 1) == 0) == (x == 0));
    Simt::AtomicMax(reals, 0.5F * x), asc_atomic_exch(reals + 1, 0.25F * x);
    asc_atomic_add(pairs, make_half2(1, -0.5F)), asc_atomic_min(&pairs[1].y, half(-1.0F * x));
    asc_atomic_min(wide, -(int64_t{x} << 32));
  });
  const uint32_t expected[] = {200, 0U - 100, 2, 5, 127, 100, 1};
  assert_memory_equal(counts, expected, sizeof expected);
  assert_true(reals[0] == 49.5F && reals[1] == 24.75F && *wide == -(int64_t{99} << 32));
  assert_true(pairs[0].x == 100 && pairs[0].y == -50 && pairs[1].x == 0 && pairs[1].y == -99);

  threads(1, [&](uint32_t) {
    asc_atomic_add(counts + 15, 1);
    asc_atomic_add(counts + 8, 1), asc_atomic_add(global.words + 8, 1);
    asc_atomic_add(reinterpret_cast<int64_t*>(counts), 1);
    asc_atomic_add(reinterpret_cast<uint32_t*>(&pairs[2].y), 1);
    Simt::AtomicInc(reals, 1.0F);
    Simt::AtomicSub(&pairs[0].x, half(1));
  });
  EXPECT(BUFFER_OVERRUN, "address needs 4 bytes but has 0");
  EXPECT(NOT_IN_GM, "address");
  EXPECT(MISALIGNED, "2 bytes past a multiple of 4");
  EXPECT(BAD_ARGUMENT, "cannot take float");
  EXPECT(BAD_ARGUMENT, "cannot take half");
}

TEST(outside_a_thread_the_swaps_take_the_types_of_the_c_api) {
  const Global global(8);
  auto* const real = reinterpret_cast<float*>(global.words);
  auto* const whole = reinterpret_cast<int32_t*>(global.words + 1);
  assert_true(asc_atomic_cas(real, 0.0F, 1.5F) == 0 && asc_atomic_exch(real, 2.5F) == 1.5F);
  assert_true(asc_atomic_exch(whole, -3) == 0 && asc_atomic_cas(whole, -3, 4) == -3);
  assert_true(*real == 2.5F && *whole == 4);
}

TEST(threads_race_for_a_byte_and_not_for_its_neighbour) {
  auto* const bytes = in_ub<uint8_t>(128);
  threads(64, [&](uint32_t x) { store(bytes + x, 1 + x); });
  threads(64, [&](uint32_t x) {
    if (x == 5) store(reinterpret_cast<uint32_t*>(bytes), 0);
    if (x == 40) load(bytes + 4);
  });
  threads(64, [&](uint32_t x) {
    if (x == 5) store(reinterpret_cast<uint32_t*>(bytes), 1);
    if (x == 40) load(bytes + 3);
  });
  const auto* race = EXPECT_AT(__LINE__ - 2, THREAD_RACE, "thread 40 reads bytes that thread 5");
  assert_int_equal(race->earlier->line, __LINE__ - 4);
  expect_text(race->detail, "1 byte from buffer \"shared\"");
}

TEST(a_warp_call_orders_the_lanes_that_make_it) {
  auto* const words = in_ub<uint32_t>(64);
  for (const uint32_t reader : {31U, 30U, 32U}) {
    threads(64, [&](uint32_t x) {
      if (x == 0) store(words, reader);
      if (x != 30) asc_activemask();
      if (x == reader) load(words);
    });
    if (reader != 31) EXPECT(THREAD_RACE, "reads bytes that thread 0 writes");
  }
}

TEST(a_flag_carries_what_came_before_its_fence_to_the_readers_warp) {
  auto* const words = in_ub<uint32_t>(8);
  uint32_t* flag = words;
  uint32_t* early = words + 1;
  uint32_t* late = words + 2;
  threads(34, [&](uint32_t x) {
    if (x == 0) {
      store(early, 1), asc_threadfence_block(), store(flag, 1);
      store(late, 1), asc_threadfence_block();
    }
    if (x < 32) return;
    for (int turn = 0; turn < 3; ++turn) asc_activemask();  // until thread 0 has ended
    if (x == 32) HOLDS(load(flag, ASCREF_PLAIN_VOLATILE) == 1);
    asc_activemask();
    if (x == 33) load(early);
    if (x == 33) load(late);
  });
  EXPECT_AT(__LINE__ - 2, THREAD_RACE, "thread 33 reads bytes that thread 0 writes");
}

TEST(a_flag_also_carries_the_loads_of_its_own_bytes) {
  auto* const flag = in_ub<uint32_t>(8);
  for (const bool fences : {true, false}) {
    threads(33, [&](uint32_t x) {
      if (x == 0) {
        load(flag);
        if (fences) asc_threadfence_block();
        store(flag, 0);
      }
      if (x != 32) return;
      for (int turn = 0; turn < 3; ++turn) asc_activemask();  // until thread 0 has ended
      asc_atomic_add(flag, 1U);
    });
    if (fences) expect_silence();
  }
  EXPECT(THREAD_RACE, "thread 32 updates atomically bytes that thread 0 reads");
  EXPECT(THREAD_RACE, "thread 32 updates atomically bytes that thread 0 writes");
}

TEST(threads_may_store_the_same_value) {
  auto* const found = in_ub<uint32_t>(8);
  for (const uint32_t last : {1U, 2U}) {
    threads(64, [&](uint32_t x) {
      store(found, x == 63 ? last : 1);
      asc_activemask();
      if (last == 1) load(found);
    });
  }
  EXPECT(THREAD_RACE, "thread 63 writes bytes that thread");
}

TEST(threads_are_on_pipe_v) {
  auto* const words = in_ub<uint32_t>(64);
  const Global global(64);
  for (const uint32_t first : {31U, 32U}) {
    threads(8, [&](uint32_t x) { store(words + first + 4UL * x, x); });
    asc_copy_ub2gm_sync(global.words, words, 128);
    if (first == 31) EXPECT_HERE(MISSING_SYNC, "does not wait for an access on pipe V");
    asc_sync();
  }
}

TEST(a_fence_and_a_counter_order_the_threads_of_different_blocks) {
  for (const bool has_fence : {true, false}) {
    const Global global(64);
    uint32_t sum = 0;
    blocks(3, [&] {
      threads(8, [&](uint32_t x) {
        store(global.words + 1 + 3UL * x + blockIdx.x, 1);
        has_fence ? asc_threadfence() : asc_threadfence_block();
        if (x != 0 || asc_atomic_add(global.words, 1) != 2) return;
        for (uint32_t i = 1; i <= 24; ++i) sum += load(global.words + i);
      });
    });
    assert_int_equal(sum, 24);
    if (!has_fence) EXPECT(BLOCK_RACE, "block 2 reads bytes that block 0 writes");
  }
}

TEST(a_flag_or_a_total_must_have_been_written) {
  void* memory = nullptr;
  ascref_gm_create(ascref_current_core(), nullptr, 64, ASCREF_GM_UNWRITTEN, &memory);
  auto* const words = static_cast<uint32_t*>(memory);
  threads(1, [&](uint32_t) { store(words, 0), store(words + 1, 0); });
  for (uint32_t* const first : {words, words + 2}) {
    threads(1, [&](uint32_t) {
      asc_atomic_cas(first, 1, 2);
      asc_atomic_add(first + 1, 1);
    });
  }
  EXPECT(UNWRITTEN_GLOBAL, "a thread takes it for a flag");
  EXPECT(UNWRITTEN_GLOBAL, "an atomic updates it");
  ascref_gm_free(ascref_current_core(), nullptr, memory);
}

TEST(a_spin_that_nothing_ends_is_a_deadlock_and_a_long_loop_is_none) {
  use_core("spin_limit=20000");
  auto* const words = in_ub<uint32_t>(4096);
  threads(3, [&](uint32_t) {
    for (uint32_t i = 0; i < 70000; ++i) load(words + i % 4096);
  });
  for (const uint32_t setter : {33U, 34U}) {
    *words = 0;
    threads(34, [&](uint32_t x) {
      if (x == setter) store(words, 1, ASCREF_PLAIN_VOLATILE);
      while (x < 2 && load(words, ASCREF_PLAIN_VOLATILE) == 0) continue;
    });
  }
  EXPECT_AT(__LINE__ - 3, BARRIER_DEADLOCK, "thread 1 spins here");
  threads(2, [&](uint32_t x) {
    while (x == 0 && load(words) == 0) continue;
    asc_activemask();
  });
  EXPECT(BARRIER_DEADLOCK, "thread 1, of the same warp, waits for it in asc_activemask");
  threads(34, [](uint32_t) { asc_syncthreads(); });
}

TEST(more_threads_can_wait_at_once_than_a_process_has_guard_pages) {
  const Global global(16);
  uint32_t passed = 0;
  blocks(17, [&] {
    threads(2048, [&](uint32_t x) {
      if (x == 2047) {
        asc_atomic_add(global.words, 1);
        while (asc_atomic_add(global.words, 0) != 17) continue;
      }
      asc_syncthreads();
      ++passed;
    });
  });
  assert_int_equal(passed, 17 * 2048);
}

TEST(integer_functions_give_the_manuals_values) {
  static_assert(__umulhi(0x80000000, 6) == 3 && __mulhi(-1, 1) == -1 &&
                __mul64hi(-4, 1LL << 62) == -1);
  static_assert(__umul64hi(~0ULL, ~0ULL) == ~1ULL && __mul_i32toi64(-65536, 65536) == -(1LL << 32));
  static_assert(__mul24(0x7F000002, -3) == -6 && __umul24(0xFF000002, 3) == 6);
  static_assert(__brev(6U) == 0x60000000 && __brev(1UL) == 1UL << 63 &&
                __byte_perm(1, 1, 1) == 16843008);
  static_assert(__clz(0) == 32 && __clz(-1) == 0 && __clz(1LL) == 63 && __ffs(0) == 0 &&
                __ffs(8) == 4);
  static_assert(__popc(-1) == 32 && __popc(~0UL) == 64 && __sad(-2, 3, 1) == 6 &&
                __usad(2, 7, 1) == 6);
  static_assert(__hadd(INT32_MAX, INT32_MAX - 1) == INT32_MAX - 1 && __rhadd(-3, 0) == -1);
  static_assert(__uhadd(~0U, ~0U - 1) == ~0U - 1 && __urhadd(~0U, ~0U - 1) == ~0U);
  static_assert(max(-1, 2) == 2 && umin(~0U, 2) == 2 && Simt::Clz(uint8_t{1}) == 7);
  static_assert(sizeof(char4) == 4 && alignof(float4) == 16 && alignof(long4) == 32 &&
                alignof(half2) == 4);
  for (const uint32_t dividend : {0U, 6U, 7U, 1000U, uint32_t{INT32_MAX}})
    assert_int_equal(Simt::UintDiv(dividend, 613566757U, 3U), dividend / 7);
  assert_int_equal(Simt::UintDiv<uint64_t>(1ULL << 62, 0x5555555555555556, 2), (1ULL << 62) / 3);
  assert_int_equal(clz(1), 63);
  assert_int_equal(Simt::Abs(-5) + Simt::Max(1, 2) + Simt::Min(1, 2), 8);
}

TEST(conversions_round_by_their_suffix_and_saturate_by_ctrl) {
  const int wholes[] = {__float2int_rn(-2.5F),        __float2int_rz(-2.7F),
                        __float2int_rd(-2.2F),        __float2int_ru(-2.7F),
                        __float2int_rna(-2.5F),       __float2int_rn(ASCRT_NAN_F),
                        __half2int_rn(ASCRT_INF_FP16)};
  const int expected[] = {-2, -2, -3, -2, -3, 0, INT32_MAX};
  assert_memory_equal(wholes, expected, sizeof expected);
  assert_true(__float2uint_rn(-1) == 0 && __float2ull_rz(0x1p63F) == 1ULL << 63);
  assert_true(__int2float_ru(0x1000001) == 0x1000002 && __ull2float_rz(~0ULL) == 0x1.FFFFFEp63F);
  assert_true(__uint2half_rz(2049) == 2048 && __float2half_ro(2048.5F) == 2050);
  assert_true(__float2bfloat16_ru(257) == 258 && __half2half_rd(half(-0.5F)) == -1);
  assert_true((Simt::Cast<int64_t, float, RoundMode::CAST_ZERO>(-7.9F)) == -7);
  assert_int_equal(__float_as_uint(ASCRT_NAN_F), 0x7FFFFFFF);

  assert_true(__hisinf(__float2half_rn_sat(1e6F)));
  SetCtrlSpr<60, 60>(0);
  assert_true(__float2half_rn_sat(1e6F) == 65504 && __hisinf(__float2half_rn(1e6F)));
  assert_true(__float22half2_rn_sat({ASCRT_NAN_F, 1}).x == 0);
  SetCtrlSpr<60, 60>(1);
  SetCtrlSpr<48, 48>(0);
  assert_true(__float2half_rn(1e6F) == 65504);
}

TEST(floating_functions_keep_the_manuals_special_values) {
  const half nan = ASCRT_NAN_FP16;
  const half one = ASCRT_ONE_FP16;
  const half zero = ASCRT_ZERO_FP16;
  assert_true(__hmax(nan, one) == 1 && __hmin(one, nan) == 1 && __hisnan(__hmax_nan(one, nan)));
  assert_true(__hmax(-zero, zero).bits == 0 && __hmin(zero, -zero).bits == 0x8000);
  assert_true(__hne(nan, nan) && __hequ(nan, one) && !__hle(nan, one) && __hleu(nan, one));
  // Each comparison of a smaller, an equal, a larger and an unordered half with 1, as four digits.
#define ANSWERS(compare)                                                                 \
  (1000 * compare(half(0), one) + 100 * compare(one, one) + 10 * compare(half(2), one) + \
   compare(nan, one))
  assert_true(ANSWERS(__heq) == 100 && ANSWERS(__hequ) == 101);
  assert_true(ANSWERS(__hne) == 1011 && ANSWERS(__hneu) == 1011);
  assert_true(ANSWERS(__hlt) == 1000 && ANSWERS(__hltu) == 1001);
  assert_true(ANSWERS(__hle) == 1100 && ANSWERS(__hleu) == 1101);
  assert_true(ANSWERS(__hgt) == 10 && ANSWERS(__hgtu) == 11);
  assert_true(ANSWERS(__hge) == 110 && ANSWERS(__hgeu) == 111);
  assert_int_equal(__hgtx2_mask(make_half2(1, 2), make_half2(2, 1)), 0xFFFF0000);
  assert_true(__hfma_relu(one, -one, zero) == 0 && h2sqrt(make_half2(4, 9)).y == 3);
  assert_true(__haddx2(make_bfloat162(256, 1), make_bfloat162(1, 1)).x == 256);
  half2 pair = make_half2(1, 6) + make_half2(2, 2);
  assert_true((pair /= make_half2(2, 4)).x == 1.5F && pair.y == 2);
  assert_true(__lowhigh2highlow(make_half2(1, 2)).x == 2 && __high2float(make_half2(1, 2)) == 2);
  assert_true(rsqrtf(0.25F) == 2 && norm3df(2, 3, 6) == 7 && cospif(0.5F) == 0 &&
              sinpif(1.5F) == -1);
  assert_true(fdividef(1e-30F, 1e10F) == 0 && __saturatef(ASCRT_NAN_F) == 0 && normcdff(0) == 0.5F);
  assert_true(Simt::Rsqrt(4.0F) == 0.5F && Simt::Pow(half(2), half(3)) == 8 && Simt::IsNan(nan));
  assert_true(Simt::Round(2.5F) == 3 && Simt::Rint(2.5F) == 2 && Simt::Fma(2.0F, 3.0F, 1.0F) == 7);
}
