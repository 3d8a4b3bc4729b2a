// What SIMT threads cost. Built by ascref-cc, it shows what their checked accesses cost too.
#include <simt_api/asc_simt.h>

#include <algorithm>
#include <cstdio>

#include "race.h"

namespace {

constexpr uint32_t kThreads = 1024;
constexpr uint32_t kLaps = 16;

__simt_vf__ void nothing(float* /*values*/) {}

__simt_vf__ void barriers(float* /*values*/) {
  for (uint32_t lap = 0; lap < kLaps; ++lap) asc_syncthreads();
}

__simt_vf__ void stores(float* values) {
  for (uint32_t i = threadIdx.x; i < kLaps * kThreads; i += kThreads) values[i] = 1;
}

__simt_vf__ void atomics(float* values) {
  for (uint32_t lap = 0; lap < kLaps; ++lap) asc_atomic_add(values + threadIdx.x % 64, 1.0F);
}

template <auto function>
__global__ __vector__ void repeat(uint32_t threads, float* values, uint32_t calls) {
  for (uint32_t i = 0; i < calls; ++i) asc_vf_call<function>(dim3(threads), values);
}

template <auto function>
void time(const char* name, uint32_t threads, uint32_t laps, float* values) {
  const uint32_t calls = 64 * kThreads / threads / laps;
  double times[21];
  for (double& taken : times) taken = seconds_of([&] { repeat<function>(threads, values, calls); });
  std::nth_element(times, times + 10, std::end(times));
  std::printf("%s: %.1f ns\n", name, times[10] * 1e9 / (calls * threads * laps));
}

}  // namespace

int main() {
  auto* const values = static_cast<float*>(ascref_gm_alloc(sizeof(float) * kLaps * kThreads));
  time<nothing>("A thread of 1024, with no barrier (target 20)", kThreads, 1, values);
  time<nothing>("A thread of 128", 128, 1, values);
  time<nothing>("A thread of 32", 32, 1, values);
  time<barriers>("A barrier, for each thread", kThreads, kLaps, values);
  time<stores>("A store to global memory", kThreads, kLaps, values);
  time<atomics>("An atomic", kThreads, kLaps, values);
}
