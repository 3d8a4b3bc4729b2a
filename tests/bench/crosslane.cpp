// Gathers, comparisons and reductions on 4096 floats, with every check on, against plain loops.
#include <kernel_operator.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

#include "race.h"

using namespace AscendC;

namespace {

constexpr uint32_t kCount = 4096;

template <class T>
T* pointer(const LocalTensor<T>& tensor) {
  return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

template <class T>
LocalTensor<T> allocate(TPipe& pipe, uint32_t count) {
  TBuf<> buffer;
  pipe.InitBuffer(buffer, count * sizeof(T));
  return buffer.Get<T>();
}

void time_gather(const char* name, double most, uint32_t table_size, bool is_scattered) {
  TPipe pipe;
  const auto table = allocate<float>(pipe, table_size);
  const auto dst = allocate<float>(pipe, kCount);
  const auto offsets = allocate<uint32_t>(pipe, kCount);
  std::mt19937 random(1);
  Result result = race(
      name, "a plain loop", 0, kCount,
      [&](size_t) {
        for (uint32_t i = 0; i < kCount; ++i)
          pointer(offsets)[i] =
              4 * (is_scattered ? random() % table_size : size_t{i} * (table_size / kCount));
      },
      [&](size_t) { Gather(dst, table, offsets, 0, kCount); },
      [to = pointer(dst), from = pointer(table), at = pointer(offsets)](size_t) {
        for (uint32_t i = 0; i < kCount; ++i) to[i] = from[at[i] / 4];
      });
  result.target = result.theirs / most;  // the target is a time, and not a ratio
  print(result);
}

void time_others() {
  TPipe pipe;
  const auto src = allocate<float>(pipe, kCount);
  const auto dst = allocate<float>(pipe, kCount);
  const auto bits = allocate<uint8_t>(pipe, kCount / 8);
  float* const from = pointer(src);
  float* const to = pointer(dst);
  std::mt19937 random(1);
  const auto time = [&](const char* name, const Work& ours, const Work& theirs) {
    print(race(
        name, "a plain loop", 0, kCount,
        [&](size_t) { std::generate_n(from, kCount, [&] { return random() % 1024; }); }, ours,
        theirs));
  };
  time(
      "ReduceSum", [&](size_t) { ReduceSum(dst, src, dst, kCount); },
      [&](size_t) { *to = std::accumulate(from, from + kCount, 0.0F); });
  time(
      "ReduceMax", [&](size_t) { ReduceMax(dst, src, dst, kCount); },
      [&](size_t) { *to = *std::max_element(from, from + kCount); });
  time(
      "Compares, then Select",
      [&](size_t) {
        Compares(bits, src, 512.0F, CMPMODE::LT, kCount);
        Select(dst, bits, src, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, kCount);
      },
      [&](size_t) {
        std::transform(from, from + kCount, to, [](float x) { return x < 512 ? x : 0; });
      });
  time(
      "GatherMask, every other",
      [&](size_t) {
        uint64_t kept = 0;
        GatherMask(dst, src, 1, false, 0, {1, kCount / 64, 8, 0}, kept);
      },
      [&](size_t) {
        for (size_t i = 0; i < kCount / 2; ++i) to[i] = from[2 * i];
      });
}

}  // namespace

int main() {
  ascref_core* core = nullptr;
  if (ascref_core_create("chip=a2", &core, nullptr, 0) != ASCREF_OK) return 1;
  ascref_current_swap(core);
  std::puts("\nTimes are nanoseconds for an element, on a2.\n");
  std::puts("| Work | ascref | Baseline | Time | Ratio | Target |\n|---|--:|---|--:|--:|---|");
  time_gather("Gather in order (3 ns)", 3, kCount, false);
  time_gather("Gather of every eighth (3 ns)", 3, 8 * kCount, false);
  time_gather("Gather, scattered (30 ns)", 30, 8 * kCount, true);
  time_others();
  ascref_core_destroy(core);
  return 0;
}
