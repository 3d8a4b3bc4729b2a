// What the checks cost outside the sorts: scalar accesses, long loops, memory and threads.
#include <c_api/asc_simd.h>
#include <sys/wait.h>
#include <tikicpulib.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <thread>

#include "race.h"

namespace {

long resident_kib() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE) / 1024;
}

void scalars() {
  constexpr uint32_t kCount = 4096;
  constexpr int kRounds = 1000;
  AscendC::TPipe pipe;
  AscendC::TBuf<> buffers[2];
  for (auto& buffer : buffers) pipe.InitBuffer(buffer, kCount * sizeof(float));
  const auto local = buffers[0].Get<float>();
  AscendC::GlobalTensor<float> global;
  void* memory = AscendC::GmAlloc(kCount * sizeof(float));
  global.SetGlobalBuffer(static_cast<float*>(memory));
  const auto time = [&](const char* name, const auto& access) {
    const double seconds = seconds_of([&] {
      for (int round = 0; round < kRounds; ++round) {
        AscendC::Duplicate(buffers[1].Get<float>(), 0.0F, 8);  // work in flight, on other bytes
        for (uint32_t i = 0; i < kCount; ++i) access(i);
      }
    });
    std::printf("%s: %.1f ns (target 25)\n", name, seconds * 1e9 / (kCount * kRounds));
  };
  time("LocalTensor::SetValue", [&](uint32_t i) { local.SetValue(i, 1.0F); });
  time("LocalTensor::GetValue", [&](uint32_t i) { local.GetValue(i); });
  time("GlobalTensor::SetValue", [&](uint32_t i) { global.SetValue(i, 1.0F); });
  time("GlobalTensor::GetValue", [&](uint32_t i) { global.GetValue(i); });
  AscendC::GmFree(memory);
}

// Each iteration copies new global memory in, sorts it, and copies it out; S never waits.
void loop(const uint8_t* in, uint8_t* out, int64_t iterations) {
  auto* ub = reinterpret_cast<float*>(asc_get_phy_buf_addr(0));
  asc_init();
  for (int64_t i = 0; i < iterations; ++i) {
    asc_copy_gm2ub(ub, in + 256 * i, 256);
    asc_sync_mte2(0);
    asc_bitsort(ub + 64, ub, reinterpret_cast<uint32_t*>(ub + 32), 1);
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_copy_ub2gm(out + 256 * i, ub + 64, 256);
    asc_sync_mte3(0);
  }
}

void long_loops() {
  constexpr int64_t kMost = 500000;
  std::vector<uint8_t> in(256 * kMost, 1);
  std::vector<uint8_t> out = in;
  for (const int64_t iterations : {kMost / 10, kMost}) {
    const long before = resident_kib();
    const double seconds = seconds_of([&] { loop(in.data(), out.data(), iterations); });
    std::printf("%ld iterations on new global memory: %.0f ms, %ld KiB more resident\n", iterations,
                seconds * 1e3, resident_kib() - before);
  }
  asc_init();
}

void sort_for_a_while(int rounds) {
  auto* ub = reinterpret_cast<float*>(asc_get_phy_buf_addr(0));
  for (uint32_t i = 0; i < 8160; ++i) ub[i] = static_cast<float>(i * 7919 % 8191);
  const auto at = [ub](size_t offset) { return ascref_operand_at(ub + offset); };
  for (int round = 0; round < rounds; ++round) {
    ascref_records_sort(ascref_current_core(), nullptr, ASCREF_F32, at(8192), at(0), at(0),
                        at(32768), 255, 1);
  }
}

void core_size() {
  constexpr int kCores = 16;
  ascref_core* cores[kCores] = {};
  const long before = resident_kib();
  for (ascref_core*& core : cores) {
    ascref_core_create(nullptr, &core, nullptr, 0);
    ascref_current_swap(core);
    sort_for_a_while(1);
  }
  std::printf("A core after a full sort: %ld KiB resident (target 2048)\n",
              (resident_kib() - before) / kCores);
  for (ascref_core* core : cores) ascref_core_destroy(core);
}

void two_at_once() {
  constexpr int kRounds = 10000;
  const double threads = seconds_of([=] {
    std::thread other(sort_for_a_while, int{kRounds});
    sort_for_a_while(kRounds);
    other.join();
  });
  const double processes = seconds_of([] {
    const pid_t child = fork();
    sort_for_a_while(kRounds);
    if (child == 0) _exit(0);
    waitpid(child, nullptr, 0);
  });
  std::printf("Two threads do %.2f times the work of two processes\n", processes / threads);
}

}  // namespace

int main() {
  core_size();
  scalars();
  long_loops();
  two_at_once();
  return 0;
}
