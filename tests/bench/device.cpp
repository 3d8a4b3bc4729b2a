// What a launch costs, what the checks between blocks add to it, and how both grow with the work.
#include <sys/resource.h>
#include <sys/wait.h>
#include <tikicpulib.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "race.h"

using namespace AscendC;

namespace {

constexpr uint32_t kRun = 1024;
constexpr const char* kWithoutDeviceRules =
    "chip=a2 block-race=off shared-cache-line=off stale-cache=off unwritten-global=off";

template <class Work>
double best_of(int tries, const Work& work) {
  double best = seconds_of(work);
  while (--tries > 0) best = std::min(best, seconds_of(work));
  return best;
}

template <class Work>
double on_core(const char* options, const Work& work) {
  ascref_core* core = nullptr;
  ascref_core_create(options, &core, nullptr, 0);
  ascref_current_swap(core);
  const double result = work();
  ascref_core_destroy(core);
  return result;
}

void launches() {
  constexpr int kRounds = 200;
  const auto microseconds = [](int64_t blocks, void (*kernel)()) {
    return best_of(5,
                   [&] {
                     for (int round = 0; round < kRounds; ++round) ICPU_RUN_KF(kernel, blocks);
                   }) *
           1e6 / kRounds / static_cast<double>(blocks);
  };
  std::printf("An empty launch: %.1f us\n", microseconds(1, [] {}));
  std::printf("Each of 40 blocks with a SyncAll: %.1f us\n", microseconds(40, [] { SyncAll(); }));
  // From then on, those cores refill all of UB for each block.
  const auto takes_all_of_ub = [] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, GetRuntimeUBSize());
    SyncAll();
  };
  std::printf("The same with a buffer of all of UB: %.1f us\n", microseconds(40, takes_all_of_ub));
}

struct Job {
  uint32_t runs;
  GlobalTensor<float> scores, workspace, merged;
  GlobalTensor<int32_t> counts;
};

// The shape of expert routing: sort runs, meet, merge other blocks' runs, and count with scalars.
void route(const Job& job) {
  TPipe pipe;
  TBuf<> buffers[4];
  for (auto& buffer : buffers) pipe.InitBuffer(buffer, int64_t{4} * kRun * 8);
  const auto keys = buffers[0].Get<float>();
  const auto sorted = buffers[1].Get<float>();
  const auto indices = buffers[2].Get<int32_t>();
  for (int64_t run = GetBlockIdx(); run < job.runs; run += GetBlockNum()) {
    DataCopy(keys, job.scores[run * kRun], kRun);
    CreateVecIndex(indices, static_cast<int32_t>(run * kRun), kRun);
    PipeBarrier<PIPE_ALL>();
    Sort<float, true>(sorted, keys, indices.ReinterpretCast<uint32_t>(), buffers[3].Get<float>(),
                      kRun / 32);
    PipeBarrier<PIPE_ALL>();
    DataCopy(job.workspace[run * 2 * kRun], sorted, int64_t{2} * kRun);
    PipeBarrier<PIPE_ALL>();
  }
  SyncAll();
  const uint16_t lengths[4] = {kRun, kRun, kRun, kRun};
  int32_t positive = 0;
  for (int64_t run = 4 * GetBlockIdx(); run + 4 <= job.runs; run += 4 * GetBlockNum()) {
    DataCopy(keys, job.workspace[run * 2 * kRun], int64_t{8} * kRun);
    PipeBarrier<PIPE_ALL>();
    MrgSort(sorted, MrgSortSrcList<float>(keys, keys[2 * kRun], keys[4 * kRun], keys[6 * kRun]),
            MrgSort4Info(lengths, false, 15, 1));
    PipeBarrier<PIPE_ALL>();
    DataCopy(job.merged[run * 2 * kRun], sorted, int64_t{8} * kRun);
    for (uint32_t i = 0; i < kRun; ++i) positive += job.scores.GetValue(run * kRun + i) > 0;
    PipeBarrier<PIPE_ALL>();
  }
  job.counts.SetValue(16 * GetBlockIdx(), positive);
}

template <class T>
T* give_memory(GlobalTensor<T>& tensor, uint64_t count) {
  void* memory = nullptr;
  ascref_gm_create(ascref_current_core(), nullptr, count * sizeof(T), ASCREF_GM_UNWRITTEN, &memory);
  tensor.SetGlobalBuffer(static_cast<T*>(memory));
  return static_cast<T*>(memory);
}

double routing_seconds(const char* options, int64_t blocks, uint32_t rows) {
  return on_core(options, [&] {
    Job job{rows / kRun, {}, {}, {}, {}};
    job.scores.SetGlobalBuffer(static_cast<float*>(GmAlloc(uint64_t{4} * rows)));
    std::generate_n(job.scores.GetPhyAddr(0), rows, [random = std::mt19937(1)]() mutable {
      return std::normal_distribution<float>()(random);
    });
    void* const regions[] = {
        job.scores.GetPhyAddr(0), give_memory(job.workspace, uint64_t{2} * rows),
        give_memory(job.merged, uint64_t{2} * rows), give_memory(job.counts, 16 * blocks)};
    const double seconds = best_of(15, [&] { ICPU_RUN_KF(route, blocks, job); });
    for (void* region : regions) GmFree(region);
    return seconds;
  });
}

// Each size runs in a process of its own, whose peak memory is then that of the size alone.
void routing(int64_t blocks, uint32_t rows) {
  std::fflush(stdout);
  if (const pid_t child = fork(); child != 0) {
    waitpid(child, nullptr, 0);
    return;
  }
  const double checked = routing_seconds("chip=a2", blocks, rows);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double unchecked = routing_seconds(kWithoutDeviceRules, blocks, rows);
  std::printf(
      "Routing %u rows on %ld blocks: %.2f ms and %ld MiB; the device's rules add %.0f%% (target "
      "30)\n",
      rows, blocks, checked * 1e3, usage.ru_maxrss / 1024, 100 * (checked / unchecked - 1));
  std::fflush(stdout);
  _exit(0);
}

template <class Work>
void growth(const char* name, int64_t count, const Work& work) {
  const auto milliseconds = [&](int64_t n) {
    return 1e3 * best_of(3, [&] {
             ascref_core_reset(ascref_current_core());
             work(n);
           });
  };
  std::printf("%s: %.1f ms for %ld, and %.1f ms for ten times as many\n", name, milliseconds(count),
              count, milliseconds(10 * count));
}

void long_runs() {
  constexpr int64_t kCopies = 1000;
  std::vector<uint8_t> memory(10 * kCopies * 64 * 64);
  growth("Interleaved copies with no barrier", kCopies, [&](int64_t n) {
    for (int64_t i = 0; i < n; ++i) {
      const auto offset = static_cast<size_t>(64 * i);
      const ascref_access access = {sizeof access,
                                    ASCREF_ACCESS_WRITE,
                                    ascref_operand_sized(&memory[offset], memory.size() - offset),
                                    ASCREF_GM,
                                    0,
                                    32,
                                    64,
                                    static_cast<uint64_t>(64 * n)};
      ascref_access_declare(ascref_current_core(), nullptr, ASCREF_PIPE_MTE3, &access, 1);
    }
  });
  growth("Buffers allocated and freed", 7000, [](int64_t n) {
    for (int64_t i = 0; i < n; ++i) {
      ascref_buffer buffer;
      ascref_buffer_alloc(ascref_current_core(), nullptr, "x", 32, &buffer);
      ascref_buffer_free(ascref_current_core(), nullptr, buffer.id);
    }
  });
}

}  // namespace

int main() {
  routing(40, 100000);
  routing(40, 1000000);
  routing(400, 1000000);
  launches();
  long_runs();
  return 0;
}
