#include "baselines.h"

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

namespace {

constexpr auto kBetter = [](const Record& a, const Record& b) { return a.score > b.score; };

void sort_runs(Record* records, size_t count, size_t run) {
  for (size_t first = 0; first < count; first += run)
    std::stable_sort(records + first, records + first + run, kBetter);
}

// Floats in descending order become rising integers. It is its own inverse.
uint32_t flip(uint32_t bits) { return bits >> 31 != 0 ? bits : bits ^ 0x7FFFFFFF; }

}  // namespace

void stable_sort_runs(Record* dst, const float* scores, size_t count, size_t run) {
  for (size_t i = 0; i < count; ++i) dst[i] = {scores[i], static_cast<uint32_t>(i)};
  sort_runs(dst, count, run);
}

// As the top half of a float, a half keeps its order.
void stable_sort_half_runs(Record* dst, const uint16_t* scores, size_t count, size_t run) {
  for (size_t i = 0; i < count; ++i) {
    const uint64_t record = uint64_t{i} << 32 | uint32_t{scores[i]} << 16;
    std::memcpy(dst + i, &record, sizeof record);
  }
  sort_runs(dst, count, run);
}

void merge_pairwise(Record* dst, const Record* src, size_t queues, size_t length, Record* spare) {
  const auto merge = [](Record* to, const Record* from, size_t n) {
    std::merge(from, from + n, from + n, from + 2 * n, to, kBetter);
  };
  if (queues == 2) return merge(dst, src, length);
  merge(spare, src, length);
  merge(spare + 2 * length, src + 2 * length, length);
  merge(dst, spare, 2 * length);
}

void partial_sort_records(Record* dst, const float* scores, size_t count, size_t k) {
  for (size_t i = 0; i < count; ++i) dst[i] = {scores[i], static_cast<uint32_t>(i)};
  std::partial_sort(dst, dst + k, dst + count, kBetter);
}

void vqsort_records(Record* dst, const float* scores, size_t count) {
  static std::vector<uint64_t> storage;
  static const hwy::Sorter sorter;
  storage.resize(count);
  uint64_t* keys = storage.data();
  for (size_t i = 0; i < count; ++i)
    keys[i] = uint64_t{flip(__builtin_bit_cast(uint32_t, scores[i]))} << 32 | i;
  sorter(keys, count, hwy::SortAscending());
  for (size_t i = 0; i < count; ++i) {
    dst[i] = {__builtin_bit_cast(float, flip(static_cast<uint32_t>(keys[i] >> 32))),
              static_cast<uint32_t>(keys[i])};
  }
}

const char* vqsort_version() {
  static const std::string version =
      std::to_string(HWY_MAJOR) + '.' + std::to_string(HWY_MINOR) + '.' + std::to_string(HWY_PATCH);
  return version.c_str();
}

void hold_vqsort_to_avx2() {
  hwy::DisableTargets(HWY_AVX2 - 1);  // lower bits are wider targets
}

void copy_bytes(void* dst, const void* src, size_t size) { std::memcpy(dst, src, size); }
