#include "race.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

namespace {

// A loop that needs all of a core's adders and no memory. It slows down while a neighbour runs on
// the core's other hardware thread, which costs vector code more than it costs the baselines.
double probe() {
  return seconds_of([] {
    uint64_t sums[6] = {};
    for (uint64_t i = 0; i < 1000; ++i) {
#pragma GCC unroll 6
      for (uint64_t& sum : sums) {
        sum += i;
        asm volatile("" : "+r"(sum));
      }
    }
  });
}

struct Sample {
  double seconds, probe;
};

// The median of the samples that had the core to themselves, or the least spoiled one.
double undisturbed(std::vector<Sample>& samples, double quiet_probe, size_t& kept) {
  std::sort(samples.begin(), samples.end(), [](Sample a, Sample b) { return a.probe < b.probe; });
  const auto spoiled = std::find_if(samples.begin(), samples.end(), [&](Sample sample) {
    return sample.probe > 1.2 * quiet_probe;
  });
  const auto count = static_cast<size_t>(spoiled - samples.begin());
  kept += count;
  std::sort(samples.begin(), spoiled, [](Sample a, Sample b) { return a.seconds < b.seconds; });
  return samples[count / 2].seconds;
}

}  // namespace

Result race(const char* work, const char* baseline, double target, size_t records,
            const Work& prepare, const Work& ours, const Work& theirs) {
  constexpr size_t kRounds = 41;
  static double quiet_probe = 1;
  std::vector<Sample> samples[2][kInputs];
  for (size_t round = 0; round < 2 * kRounds; ++round) {
    for (size_t input = 0; input < kInputs; ++input) {
      prepare(input);
      const double before = probe();
      const double seconds = seconds_of([&] { (round % 2 == 0 ? ours : theirs)(input); });
      const double slower = std::max(before, probe());
      samples[round % 2][input].push_back({seconds, slower});
      quiet_probe = std::min(quiet_probe, slower);
    }
  }
  size_t kept = 0;
  double times[2] = {};
  for (size_t side = 0; side < 2; ++side) {
    for (std::vector<Sample>& of_input : samples[side])
      times[side] += undisturbed(of_input, quiet_probe, kept) * 1e9 / kInputs;
  }
  const auto count = static_cast<double>(records);
  return {work,
          baseline,
          times[0] / count,
          times[1] / count,
          target,
          static_cast<double>(kept) / (2 * kRounds * kInputs)};
}

void print(const Result& result) {
  const double ratio = result.theirs / result.ours;
  std::printf("| %-42s | %6.2f | %-18s | %6.2f | %5.2fx |", result.work.c_str(), result.ours,
              result.baseline.c_str(), result.theirs, ratio);
  if (result.target != 0)
    std::printf(" %.2gx%s", result.target, ratio < result.target ? " MISSED" : "");
  std::printf(" |%s\n", result.kept < 0.1 ? " TOO BUSY TO TELL" : "");
  std::fflush(stdout);
}

bool draw_chart(const std::vector<Result>& results, const char* path) {
  std::vector<Result> rows;
  std::copy_if(results.begin(), results.end(), std::back_inserter(rows),
               [](const Result& result) { return result.target >= 1; });
  double widest = 1;
  for (const Result& row : rows) widest = std::max(widest, row.theirs / row.ours);
  std::FILE* file = std::fopen(path, "w");
  if (file == nullptr) return false;
  std::fprintf(file,
               "<svg xmlns='http://www.w3.org/2000/svg' width='820' height='%zu' "
               "font-family='sans-serif' font-size='13'>\n"
               "<rect width='100%%' height='100%%' fill='white'/>\n"
               "<text x='10' y='22' font-weight='bold'>Times faster than the baseline, with every "
               "default check on (the tick is the target)</text>\n",
               46 + 28 * rows.size());
  size_t y = 38;
  for (const Result& row : rows) {
    const double ratio = row.theirs / row.ours;
    const double scale = 360 / widest;
    std::fprintf(
        file,
        "<text x='390' y='%zu' text-anchor='end'>%s, against %s</text>\n<rect x='400' y='%zu' "
        "width='%.0f' height='18' fill='#6aa2d8'/>\n"
        "<rect x='%.0f' y='%zu' width='2' height='18'/>\n<text x='%.0f' y='%zu'>%.1fx</text>\n",
        y + 14, row.work.c_str(), row.baseline.c_str(), y, ratio * scale, 400 + row.target * scale,
        y, 406 + std::max(ratio, row.target) * scale, y + 14, ratio);
    y += 28;
  }
  std::fputs("</svg>\n", file);
  return std::fclose(file) == 0;
}
