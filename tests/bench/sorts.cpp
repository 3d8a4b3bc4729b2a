// The sorts against their baselines, through the vendor-named calls with every default check on.
// An argument names the file for the chart.
#include <c_api/asc_simd.h>
#include <kernel_operator.h>
#include <tiling/tiling_api.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <random>

#include "baselines.h"
#include "race.h"

namespace {

using AscendC::LocalTensor;

constexpr size_t kCount = 8160;

enum class Data { kRandom, kSoftmax, kSigmoid, kClusters, kSixteen, kSorted, kReversed, kEqual };

std::vector<float> make_scores(Data data) {
  std::mt19937 random(1);
  std::vector<float> scores(kInputs * kCount);
  for (float& score : scores) score = std::uniform_real_distribution<float>(-1, 1)(random);
  for (auto input = scores.begin(); input != scores.end(); input += kCount) {
    if (data == Data::kSorted) std::sort(input, input + kCount, std::greater<>());
    if (data == Data::kReversed) std::sort(input, input + kCount);
  }
  if (data == Data::kSixteen)
    std::generate(scores.begin(), scores.end(), [&] { return static_cast<float>(random() % 16); });
  std::normal_distribution<float> logit(0, 2);
  for (float& score : scores) {  // a softmax differs from the first only by a factor for each row
    if (data == Data::kSoftmax) score = std::exp(logit(random)) / (7 * kCount);
    if (data == Data::kSigmoid) score = 1 / (1 + std::exp(-logit(random)));
    if (data == Data::kClusters) score = (score < 0 ? 1 : 1e4F) * (1 + score / 1e4F);
  }
  if (data == Data::kEqual) std::fill(scores.begin(), scores.end(), 1.0F);
  return scores;
}

template <class T>
T* raw(const LocalTensor<T>& tensor) {
  return reinterpret_cast<T*>(tensor.ascref_view.address);
}

class Bench {
 public:
  explicit Bench(std::vector<Result>& results) : results_(results) {
    for (AscendC::TBuf<>* buffer : {&in_, &out_, &tmp_})
      pipe_.InitBuffer(*buffer, kCount * 8 + 2048);
    pipe_.InitBuffer(indices_, kCount * 4);
    std::iota(indices(), indices() + kCount, 0);
  }

  template <class T>
  void bitsort(const char* name, double target, int64_t repeat) {
    const std::vector<T> scores = scores_of<T>(Data::kRandom);
    T* in = raw(in_.Get<T>());
    T* out = raw(out_.Get<T>());
    uint32_t* payload = indices();
    const auto ours = [&](size_t) {
      for (int64_t at = 0; at < int64_t{kCount}; at += 32 * repeat)
        asc_bitsort(out + at * 8 / sizeof(T), in + at, payload + at, repeat);
    };
    add(race(name, "std::stable_sort", target, kCount, loader(in, scores), ours,
             [&](size_t) { stable_sort(in, 32); }));
  }

  template <class T>
  void merge(const char* name, double target, size_t queues, Data data, bool suspend = false) {
    const std::vector<T> scores = scores_of<T>(data);
    const size_t length = kCount / queues;
    std::vector<Record> theirs(scores.size());
    std::vector<uint64_t> ours(scores.size());
    sort_runs(theirs.data(), scores.data(), scores.size(), length);
    for (size_t i = 0; i < ours.size(); ++i)
      std::memcpy(&ours[i], &scores[theirs[i].index], sizeof(T));
    T* in = raw(in_.Get<T>());
    T* out = raw(out_.Get<T>());
    T* src[4] = {};
    for (size_t k = 0; k < queues; ++k) src[k] = in + k * length * 8 / sizeof(T);
    std::vector<Record> input(kCount);
    const auto prepare = [&](size_t i) {
      loader(input.data(), theirs)(i);
      loader(in, ours)(i);
    };
    const auto n = static_cast<int64_t>(length);
    add(race(
        name, "std::merge", target, kCount, prepare,
        [&](size_t) { asc_mrgsort4(out, src, 1, n, n, n, n, suspend, (1 << queues) - 1); },
        [&](size_t) {
          merge_pairwise(result_.data(), input.data(), queues, length, spare_.data());
        }));
  }

  // Merges as many sets of four queues of 32 as one call can.
  void short_merges(double target) {
    constexpr size_t kSets = kCount / 128;
    const std::vector<float> scores = make_scores(Data::kRandom);
    std::vector<Record> queues(scores.size());
    stable_sort_runs(queues.data(), scores.data(), scores.size(), 32);
    float* in = raw(in_.Get<float>());
    float* out = raw(out_.Get<float>());
    float* src[4] = {in, in + 64, in + 128, in + 192};
    add(race(
        "mrgsort4, 4 x 32, 63 repeats", "std::merge", target, 128 * kSets, loader(in, queues),
        [&](size_t) { asc_mrgsort4(out, src, kSets, 32, 32, 32, 32, false, 15); },
        [&](size_t) {
          for (size_t at = 0; at < 128 * kSets; at += 128)
            merge_pairwise(&result_[at], reinterpret_cast<Record*>(in) + at, 4, 32, spare_.data());
        }));
  }

  // Sorts an input in rows of `length`.
  void full_sort(const char* name, double target, Data data, size_t length = kCount,
                 bool against_vqsort = true) {
    const std::vector<float> scores = make_scores(data);
    float* in = raw(in_.Get<float>());
    const size_t count = kCount / length * length;
    const LocalTensor<float> dst = out_.Get<float>();
    const LocalTensor<float> src = in_.Get<float>();
    const LocalTensor<float> tmp = tmp_.Get<float>();
    const LocalTensor<uint32_t> payload = indices_.Get<uint32_t>();
    const auto ours = [&](size_t) {
      for (size_t at = 0; at < count; at += length)
        AscendC::Sort<float, true>(dst, src[at], payload, tmp, static_cast<int32_t>(length / 32));
    };
    const auto theirs = [&](size_t) {
      if (!against_vqsort) return stable_sort(in, length);
      for (size_t at = 0; at < count; at += length) vqsort_records(result_.data(), in + at, length);
    };
    add(race(name, against_vqsort ? "vqsort" : "std::stable_sort", target, count,
             loader(in, scores), ours, theirs));
  }

  void top_k(double target) {
    constexpr int32_t kRow = 4096;
    constexpr int32_t kBest = 8;
    const std::vector<float> scores = make_scores(Data::kRandom);
    TopkTiling tiling;
    AscendC::TopKTilingFunc(*platform_ascendc::PlatformAscendCManager::GetInstance(), kRow, 1,
                            kBest, sizeof(float), false, AscendC::TopKMode::TOPK_NORMAL, true,
                            tiling);
    pipe_.Reset();
    for (AscendC::TBuf<>* buffer : {&in_, &out_, &indices_}) pipe_.InitBuffer(*buffer, kCount * 4);
    pipe_.InitBuffer(tmp_, tiling.tmpLocalSize * sizeof(float));
    const LocalTensor<int32_t> positions = indices_.Get<int32_t>();
    const auto ours = [&](size_t) {
      AscendC::TopK<float>(out_.Get<float>(), out_.Get<int32_t>()[kBest], in_.Get<float>(),
                           positions, LocalTensor<bool>(), tmp_.Get<uint8_t>(), kBest, tiling,
                           {1, kRow, kRow});
    };
    float* in = raw(in_.Get<float>());
    add(race("TopK, 8 of 4096", "std::partial_sort", target, kRow, loader(in, scores), ours,
             [&](size_t) { partial_sort_records(result_.data(), in, kRow, kBest); }));
  }

  void copy(const char* name, double target, size_t bytes) {
    const std::vector<float> scores = make_scores(Data::kRandom);
    std::vector<float> global(2 * kCount);
    float* out = raw(out_.Get<float>());
    const auto prepare = [&](size_t i) {
      loader(global.data(), scores)(i);
      asc_sync();
    };
    add(race(
        name, "memcpy", target, bytes / 8, prepare,
        [&](size_t) { asc_copy_gm2ub(out, global.data(), static_cast<int64_t>(bytes)); },
        [&](size_t) { copy_bytes(out, global.data(), bytes); }));
    asc_sync();
  }

  void radix_sort() {
    constexpr size_t kRadixCount = 8192;
    static constexpr AscendC::SortConfig kConfig = {AscendC::SortType::RADIX_SORT, true};
    const std::vector<float> scores = make_scores(Data::kRandom);
    pipe_.Reset();
    for (AscendC::TBuf<>* buffer : {&in_, &out_, &indices_})
      pipe_.InitBuffer(*buffer, kRadixCount * 4);
    float* in = raw(in_.Get<float>());
    std::copy_n(scores.begin(), kRadixCount, in);
    add(race(
        "radix Sort, 8192 floats", "std::stable_sort", 3, kRadixCount, loader(in, scores),
        [&](size_t) {
          AscendC::Sort<float, false, kConfig>(out_.Get<float>(), indices_.Get<uint32_t>(),
                                               in_.Get<float>(), kRadixCount);
        },
        [&](size_t) { stable_sort_runs(result_.data(), in, kRadixCount, kRadixCount); }));
  }

 private:
  template <class T>
  static std::vector<T> scores_of(Data data) {
    const std::vector<float> scores = make_scores(data);
    return {scores.begin(), scores.end()};
  }
  template <class T>
  static Work loader(void* to, const std::vector<T>& inputs) {
    return [to, &inputs](size_t i) { std::memcpy(to, &inputs[i * kCount], kCount * sizeof(T)); };
  }
  static void sort_runs(Record* dst, const float* scores, size_t count, size_t run) {
    stable_sort_runs(dst, scores, count, run);
  }
  static void sort_runs(Record* dst, const half* scores, size_t count, size_t run) {
    stable_sort_half_runs(dst, &scores->bits, count, run);
  }
  template <class T>
  void stable_sort(const T* scores, size_t run) {
    sort_runs(result_.data(), scores, kCount, run);
  }
  uint32_t* indices() { return raw(indices_.Get<uint32_t>()); }
  void add(const Result& result) { print(results_.emplace_back(result)); }

  std::vector<Result>& results_;
  std::vector<Record> result_ = std::vector<Record>(8192);
  std::vector<Record> spare_ = result_;
  AscendC::TPipe pipe_;
  AscendC::TBuf<> in_, out_, tmp_, indices_;
};

void run_default(std::vector<Result>& results) {
  Bench bench(results);
  bench.bitsort<float>("bitsort, 255 repeats, float", 30, 255);
  bench.bitsort<half>("bitsort, 255 repeats, half", 30, 255);
  bench.bitsort<float>("bitsort, 1 repeat a call", 4, 1);
  bench.short_merges(9);
  bench.merge<float>("mrgsort4, 4 x 2040", 7.5, 4, Data::kRandom);
  bench.merge<float>("mrgsort4, 2 x 4080", 7, 2, Data::kRandom);
  bench.merge<float>("mrgsort4, 4 x 2040, 16 scores", 1.2, 4, Data::kSixteen);
  bench.merge<float>("mrgsort4, 2 x 4080, 16 scores", 1.2, 2, Data::kSixteen);
  bench.merge<half>("mrgsort4, 4 x 2040, half", 0, 4, Data::kRandom);
  bench.merge<float>("mrgsort4, 4 x 2040, suspended", 0, 4, Data::kRandom, true);
  bench.merge<float>("mrgsort4, 4 x 2040, sorted", 0, 4, Data::kSorted);
  bench.merge<float>("mrgsort4, 4 x 2040, reversed", 0, 4, Data::kReversed);
  bench.merge<float>("mrgsort4, 4 x 2040, all equal", 0, 4, Data::kEqual);
  bench.full_sort("Sort, 8160 floats", 1.7, Data::kRandom);
  bench.full_sort("Sort, 2048 floats", 1.7, Data::kRandom, 2048);
  bench.full_sort("Sort, 256 floats", 1.3, Data::kRandom, 256);
  bench.full_sort("Sort, 8160 of a softmax", 1, Data::kSoftmax);
  bench.full_sort("Sort, 8160 of a sigmoid", 1, Data::kSigmoid);
  bench.full_sort("Sort, 8160 of 16 scores", 1, Data::kSixteen);
  bench.full_sort("Sort, 8160 in two narrow clusters", 0, Data::kClusters);
  bench.full_sort("Sort, 8160 sorted", 0, Data::kSorted);
  bench.full_sort("Sort, 8160 reversed", 0, Data::kReversed);
  bench.full_sort("Sort, 8160 all equal", 0, Data::kEqual);
  bench.full_sort("Sort, 8160 floats", 5, Data::kRandom, kCount, false);
  bench.copy("copy of 32 KiB, per 8 bytes", 1 / 1.5, 32768);
  bench.copy("copy of 8160 records: the limit", 0, kCount * 8);
  bench.top_k(1);
  bench.radix_sort();
}

void run_avx2(std::vector<Result>& results) {
  hold_vqsort_to_avx2();
  Bench(results).full_sort("Sort, 8160 floats, both on AVX2", 2.5, Data::kRandom);
}

void run_portable(std::vector<Result>& results) {
  Bench bench(results);
  bench.bitsort<float>("portable bitsort, 255 repeats", 0, 255);
  bench.merge<float>("portable mrgsort4, 4 x 2040", 0, 4, Data::kRandom);
  bench.merge<float>("portable mrgsort4, 2 x 4080", 0, 2, Data::kRandom);
  bench.full_sort("portable Sort, 8160 floats", 0, Data::kRandom, kCount, false);
}

// Does nothing if this CPU lacks the instruction set.
void run_on(const char* isa, void (*run)(std::vector<Result>&), std::vector<Result>& results) {
  ascref_core* core = nullptr;
  if (ascref_core_create(isa, &core, nullptr, 0) != ASCREF_OK) return;
  ascref_current_swap(core);
  run(results);
  ascref_core_destroy(core);
}

}  // namespace

int main(int argc, char** argv) {
  ascref_core_info info{};
  info.struct_size = sizeof info;
  ascref_core_get_info(ascref_current_core(), &info);
  std::printf("Instruction set %s, vqsort %s. Times are nanoseconds per record.\n\n", info.isa,
              vqsort_version());
  std::puts("| Work | ascref | Baseline | Time | Ratio | Target |\n|---|--:|---|--:|--:|---|");
  std::vector<Result> results;
  run_default(results);
  run_on("isa=avx2", run_avx2, results);
  run_on("isa=portable", run_portable, results);

  if (argc > 1 && !draw_chart(results, argv[1])) {
    std::perror(argv[1]);
    return 1;
  }
  return 0;
}
