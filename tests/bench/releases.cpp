// Times the sorts of two builds of the library in one process: releases OLD.so NEW.so
#include <ascref/ascref.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <string>

#include "race.h"

namespace {

constexpr int64_t kCount = 8160;
constexpr size_t kRecordBytes = kCount * 8;

// UB offsets.
constexpr size_t kIn = 0, kOut = 67584, kIndices = 135168, kTmp = 168960;

// Structs have the sizes of 1.0.0, which both libraries take.
constexpr uint32_t kCallSize = 32, kInfoSize = 104, kMergeSize = 224, kSortSize = 184,
                   kTopkSize = 240;

// A library with a core of its own. Its calls are vendor-named ones, so an error aborts.
class Library {
 public:
  Library(const char* path, const char* options) : handle_(dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) {
      std::fprintf(stderr, "%s\n", dlerror());
      std::exit(1);
    }
    find<decltype(ascref_core_create)>("ascref_core_create")(
        (std::string("ub_bytes=327680 ") + options).c_str(), &core_, nullptr, 0);
    ascref_core_info info{};
    info.struct_size = kInfoSize;
    find<decltype(ascref_core_get_info)>("ascref_core_get_info")(core_, &info);
    ub = static_cast<uint8_t*>(info.ub);
    auto* indices = reinterpret_cast<uint32_t*>(ub + kIndices);
    std::iota(indices, indices + kCount, 0);
    call_.struct_size = kCallSize;
    call_.flags = ASCREF_CALL_VENDOR;
  }
  ~Library() { find<decltype(ascref_core_destroy)>("ascref_core_destroy")(core_); }
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  void bitsort(ascref_type type, int64_t repeat) const {
    const size_t size = type == ASCREF_F32 ? 4 : 2;
    for (size_t first = 0; first < kCount; first += 32 * repeat)
      bitsort_(core_, &call_, type, at(kOut + 8 * first), at(kIn + size * first),
               at(kIndices + 4 * first), repeat);
  }

  void merge(int64_t queues) const {
    ascref_merge merge{};
    merge.struct_size = kMergeSize;
    merge.type = ASCREF_F32;
    merge.dst = at(kOut);
    for (int64_t k = 0; k < queues; ++k) {
      merge.queues[k] = at(kIn + k * kRecordBytes / queues);
      merge.lengths[k] = kCount / queues;
    }
    merge.valid_bit = (1 << queues) - 1;
    merge.repeat = 1;
    merge_(core_, &call_, &merge);
  }

  void full_sort() const {
    full_sort_(core_, &call_, ASCREF_F32, at(kOut), at(kIn), at(kIndices), at(kTmp), kCount / 32,
               1);
  }

  void radix_sort() const {
    ascref_value_sort sort{};
    sort.struct_size = kSortSize;
    sort.flags = ASCREF_SORT_DESCEND | ASCREF_SORT_DST_INDEX;
    sort.type = ASCREF_F32;
    sort.index_type = ASCREF_U32;
    sort.dst = at(kOut);
    sort.dst_indices = at(kOut + kRecordBytes / 2);
    sort.src = at(kIn);
    sort.tmp = at(kTmp);
    sort.count = kCount;
    value_sort_(core_, &call_, &sort);
  }

  void topk() const {
    ascref_topk topk{};
    topk.struct_size = kTopkSize;
    topk.type = ASCREF_F32;
    topk.dst = at(kOut);
    topk.dst_indices = at(kOut + kRecordBytes / 2);
    topk.src = at(kIn);
    topk.tmp = at(kTmp);
    topk.k = 32;
    topk.rows = 5;
    topk.inner = topk.n = kCount / topk.rows;
    topk_(core_, &call_, &topk);
  }

  uint8_t* ub;

 private:
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(handle_, name));
  }
  ascref_operand at(size_t offset) const { return ascref_operand_at(ub + offset); }

  void* handle_;
  ascref_core* core_ = nullptr;
  ascref_call call_{};
  decltype(&ascref_pairs_bitsort) bitsort_ =
      find<decltype(ascref_pairs_bitsort)>("ascref_pairs_bitsort");
  decltype(&ascref_pairs_mrgsort4) merge_ =
      find<decltype(ascref_pairs_mrgsort4)>("ascref_pairs_mrgsort4");
  decltype(&ascref_records_sort) full_sort_ =
      find<decltype(ascref_records_sort)>("ascref_records_sort");
  decltype(&ascref_values_sort) value_sort_ =
      find<decltype(ascref_values_sort)>("ascref_values_sort");
  decltype(&ascref_values_topk) topk_ = find<decltype(ascref_values_topk)>("ascref_values_topk");
};

// Each holds kInputs inputs, end to end.
std::vector<float> random_scores() {
  std::mt19937 random(1);
  std::vector<float> scores(kInputs * kCount);
  for (float& score : scores) score = std::uniform_real_distribution<float>(-1, 1)(random);
  return scores;
}

std::vector<uint16_t> as_halves(const std::vector<float>& scores) {
  std::vector<uint16_t> halves(scores.size());
  std::transform(scores.begin(), scores.end(), halves.begin(), ascref_half_from_double);
  return halves;
}

std::vector<std::array<float, 2>> as_queues(const std::vector<float>& scores, int64_t queues) {
  std::vector<std::array<float, 2>> records(scores.size());
  for (size_t i = 0; i < scores.size(); ++i) records[i][0] = scores[i];
  for (auto queue = records.begin(); queue != records.end(); queue += kCount / queues)
    std::sort(queue, queue + kCount / queues, std::greater<>());
  return records;
}

// Each input counts with its fastest sample. A sample lasts less than a time slice and the sides
// take turns, so another process can spoil some samples but not the result.
template <class T>
void compare(const std::string& name, const std::array<Library, 2>& sides,
             const std::vector<T>& inputs, const std::function<void(const Library&)>& work) {
  constexpr int kRounds = 25;
  std::vector<double> fastest[2] = {std::vector<double>(kInputs, 1),
                                    std::vector<double>(kInputs, 1)};
  for (int round = 0; round < 2 * kRounds; ++round) {
    const Library& side = sides[round % 2];
    for (size_t input = 0; input < kInputs; ++input) {
      std::memcpy(side.ub + kIn, &inputs[input * kCount], kCount * sizeof(T));
      double& best = fastest[round % 2][input];
      best = std::min(best, seconds_of([&] { work(side); }));
    }
  }
  const auto per_record = [&](int side) {
    return std::accumulate(fastest[side].begin(), fastest[side].end(), 0.0) * 1e9 /
           (kInputs * kCount);
  };
  const bool agree = std::memcmp(sides[0].ub + kOut, sides[1].ub + kOut, kRecordBytes) == 0;
  std::printf("| %-38s | %6.2f | %6.2f | %5.2fx |%s\n", name.c_str(), per_record(0), per_record(1),
              per_record(0) / per_record(1), agree ? "" : " THE RESULTS DIFFER");
}

void compare_all(const char* old_path, const char* new_path, const char* options,
                 const std::string& prefix) {
  const std::array<Library, 2> sides = {Library(old_path, options), Library(new_path, options)};
  const std::vector<float> scores = random_scores();
  compare(prefix + "bitsort, 255 repeats, float", sides, scores,
          [](const Library& side) { side.bitsort(ASCREF_F32, 255); });
  compare(prefix + "bitsort, 255 repeats, half", sides, as_halves(scores),
          [](const Library& side) { side.bitsort(ASCREF_F16, 255); });
  compare(prefix + "bitsort, 1 repeat a call", sides, scores,
          [](const Library& side) { side.bitsort(ASCREF_F32, 1); });
  compare(prefix + "mrgsort4, 4 x 2040", sides, as_queues(scores, 4),
          [](const Library& side) { side.merge(4); });
  compare(prefix + "mrgsort4, 2 x 4080", sides, as_queues(scores, 2),
          [](const Library& side) { side.merge(2); });
  compare(prefix + "full Sort, 8160 floats", sides, scores, &Library::full_sort);
  compare(prefix + "radix Sort, 8160 floats", sides, scores, &Library::radix_sort);
  compare(prefix + "TopK, 32 of 5 x 1632", sides, scores, &Library::topk);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: releases OLD.so NEW.so\n", stderr);
    return 2;
  }
  std::puts("| Nanoseconds per record | 1.0.0 | Now | Speed-up |\n|---|--:|--:|--:|");
  compare_all(argv[1], argv[2], "", "");
  compare_all(argv[1], argv[2], "isa=portable", "portable ");
  return 0;
}
