// Times the sorts of two builds of the library in one process: releases OLD.so NEW.so [OPTIONS]
#include <ascref/ascref.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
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

[[noreturn]] void fail(const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  std::exit(1);
}

// A library with a core of its own. Its calls are vendor-named ones, so an error aborts.
class Library {
 public:
  Library(const char* path, const char* options) : handle_(dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) fail(dlerror());
    char error[256];
    if (find<decltype(ascref_core_create)>("ascref_core_create")(
            (std::string("ub_bytes=327680 ") + options).c_str(), &core_, error, sizeof error) != 0)
      fail(error);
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
    for (int64_t first = 0; first + 32 * repeat <= kCount; first += 32 * repeat)
      bitsort_(core_, &call_, type, at(kOut + 8 * first), at(kIn + size * first),
               at(kIndices + 4 * first), repeat);
  }

  // Merges sets of queues that follow each other, as many as the input holds.
  void merge(int64_t queues, int64_t length, int64_t repeat = 1) const {
    ascref_merge merge{};
    merge.struct_size = kMergeSize;
    merge.type = ASCREF_F32;
    merge.valid_bit = (1 << queues) - 1;
    merge.repeat = repeat;
    const int64_t step = queues * length * repeat;
    for (int64_t first = 0; first + step <= kCount; first += step) {
      merge.dst = at(kOut + 8 * first);
      for (int64_t k = 0; k < queues; ++k) {
        merge.queues[k] = at(kIn + 8 * (first + k * length));
        merge.lengths[k] = length;
      }
      merge_(core_, &call_, &merge);
    }
  }

  void full_sort(int64_t length) const {
    for (int64_t first = 0; first + length <= kCount; first += length) {
      full_sort_(core_, &call_, ASCREF_F32, at(kOut + 8 * first), at(kIn + 4 * first), at(kIndices),
                 at(kTmp), length / 32, 1);
    }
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

// A kind of scores, from a uniform number in [-1, 1) and a position.
struct Kind {
  const char* name;
  float (*score)(float uniform, size_t position);
};

float clustered(float uniform) { return (uniform < 0 ? 1 : 1e4F) * (1 + uniform / 1e4F); }

// After the first, each is made to defeat a short cut.
constexpr Kind kKinds[] = {
    {"uniform", [](float u, size_t) { return u; }},
    {"clusters", [](float u, size_t) { return clustered(u); }},
    // Only the end of a sorted row crowds, and too little for a sample to show it.
    {"a late cluster", [](float u, size_t i) { return i % 31 != 1 ? u : -2 + u / 1e4F; }},
    {"rising", [](float, size_t i) { return static_cast<float>(i % kCount); }},
    {"few", [](float u, size_t) { return std::round(100 * u); }},
    {"a few outliers", [](float u, size_t i) { return i % 1021 != 0 ? u : 1e30F * u; }},
};

// Each holds kInputs inputs, end to end.
std::vector<float> make_scores(const Kind& kind) {
  std::mt19937 random(1);
  std::vector<float> scores(kInputs * kCount);
  for (size_t i = 0; i < scores.size(); ++i)
    scores[i] = kind.score(std::uniform_real_distribution<float>(-1, 1)(random), i);
  return scores;
}

std::vector<uint16_t> as_halves(const std::vector<float>& scores) {
  std::vector<uint16_t> halves(scores.size());
  std::transform(scores.begin(), scores.end(), halves.begin(), ascref_half_from_double);
  return halves;
}

std::vector<std::array<float, 2>> as_queues(const std::vector<float>& scores, int64_t length) {
  std::vector<std::array<float, 2>> records(scores.size());
  for (size_t i = 0; i < scores.size(); ++i) records[i][0] = scores[i];
  for (auto input = records.begin(); input != records.end(); input += kCount) {
    for (int64_t first = 0; first + length <= kCount; first += length)
      std::sort(input + first, input + first + length, std::greater<>());
  }
  return records;
}

using Sides = std::array<Library, 2>;

struct Row {
  std::string name;
  double then, now;  // nanoseconds for each record of an input
};

void print(const Row& row) {
  std::printf("| %-48s | %6.2f | %6.2f | %5.2fx |\n", row.name.c_str(), row.then, row.now,
              row.then / row.now);
}

// Each input counts with its fastest sample. A sample lasts less than a time slice and the sides
// take turns, so another process can spoil some samples but not the result.
template <class T>
Row compare(const std::string& name, const Sides& sides, const std::vector<T>& inputs,
            const std::function<void(const Library&)>& work, int rounds = 25) {
  std::vector<double> fastest[2] = {std::vector<double>(kInputs, 1),
                                    std::vector<double>(kInputs, 1)};
  for (int round = 0; round < 2 * rounds; ++round) {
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
  if (std::memcmp(sides[0].ub + kOut, sides[1].ub + kOut, kRecordBytes) != 0)
    std::printf("THE RESULTS DIFFER: %s\n", name.c_str());
  return {name, per_record(0), per_record(1)};
}

void compare_usual(const Sides& sides, const std::string& prefix) {
  const std::vector<float> scores = make_scores(kKinds[0]);
  print(compare(prefix + "bitsort, 255 repeats, float", sides, scores,
                [](const Library& side) { side.bitsort(ASCREF_F32, 255); }));
  print(compare(prefix + "bitsort, 255 repeats, half", sides, as_halves(scores),
                [](const Library& side) { side.bitsort(ASCREF_F16, 255); }));
  print(compare(prefix + "bitsort, 1 repeat a call", sides, scores,
                [](const Library& side) { side.bitsort(ASCREF_F32, 1); }));
  print(compare(prefix + "mrgsort4, 4 x 2040", sides, as_queues(scores, 2040),
                [](const Library& side) { side.merge(4, 2040); }));
  print(compare(prefix + "mrgsort4, 2 x 4080", sides, as_queues(scores, 4080),
                [](const Library& side) { side.merge(2, 4080); }));
  print(compare(prefix + "full Sort, 8160 floats", sides, scores,
                [](const Library& side) { side.full_sort(kCount); }));
  print(compare(prefix + "radix Sort, 8160 floats", sides, scores, &Library::radix_sort));
  print(compare(prefix + "TopK, 32 of 5 x 1632", sides, scores, &Library::topk));
}

// For each call, the kind of scores and the size at which it has gained the least.
void compare_worst(const Sides& sides) {
  std::map<std::string, Row> worst;
  for (const Kind& kind : kKinds) {
    const std::vector<float> scores = make_scores(kind);
    const auto attempt = [&](const std::string& call, const std::string& size, const auto& inputs,
                             const std::function<void(const Library&)>& work) {
      const Row row = compare(("worst " + call).append(": " + size).append(", ").append(kind.name),
                              sides, inputs, work, 5);
      Row& kept = worst.try_emplace(call, row).first->second;
      if (row.now / row.then > kept.now / kept.then) kept = row;
    };
    for (const int64_t repeat : {1, 3, 5, 9, 17, 255}) {
      attempt("bitsort", std::to_string(repeat) + " repeats", scores,
              [&](const Library& side) { side.bitsort(ASCREF_F32, repeat); });
    }
    for (const int64_t length : {4, 32, 128, 2040}) {
      attempt("mrgsort4", "4 x " + std::to_string(length), as_queues(scores, length),
              [&](const Library& side) { side.merge(4, length); });
    }
    for (const int64_t repeat : {4, 8, 63}) {
      attempt("mrgsort4", std::to_string(repeat) + " of 4 x 32", as_queues(scores, 32),
              [&](const Library& side) { side.merge(4, 32, repeat); });
    }
    // Just above a power of two, a table has the most padding.
    for (const int64_t length : {64, 288, 544, 992, 1056, 2080, 4128, 8160}) {
      attempt("Sort", std::to_string(length), scores,
              [&](const Library& side) { side.full_sort(length); });
    }
    attempt("TopK", "32 of 1632", scores, &Library::topk);
  }
  for (const auto& [call, row] : worst) print(row);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    std::fputs("usage: releases OLD.so NEW.so [OPTIONS]\n", stderr);
    return 2;
  }
  std::puts("| Nanoseconds per record | 1.0.0 | Now | Speed-up |\n|---|--:|--:|--:|");
  const auto sides = [&](const char* options) {
    return Sides{Library(argv[1], options), Library(argv[2], options)};
  };
  const char* options = argc == 4 ? argv[3] : "";
  compare_usual(sides(options), "");
  compare_worst(sides(options));
  compare_usual(sides("isa=portable"), "portable ");
  return 0;
}
