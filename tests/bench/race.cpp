#include "race.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Result race(const char* work, const char* baseline, double target, size_t records,
            const Work& prepare, const Work& ours, const Work& theirs) {
  constexpr size_t kRounds = 101;
  std::vector<double> times[2];
  for (size_t round = 0; round < 2 * kRounds; ++round) {
    double total = 0;
    for (size_t input = 0; input < kInputs; ++input) {
      prepare(input);
      total += seconds_of([&] { (round % 2 == 0 ? ours : theirs)(input); });
    }
    times[round % 2].push_back(total * 1e9 / static_cast<double>(kInputs * records));
  }
  for (std::vector<double>& side : times) std::sort(side.begin(), side.end());
  return {work, baseline, times[0][kRounds / 2], times[1][kRounds / 2], target};
}

void print(const Result& result) {
  const double ratio = result.theirs / result.ours;
  std::printf("| %-42s | %6.2f | %-18s | %6.2f | %5.2fx |", result.work.c_str(), result.ours,
              result.baseline.c_str(), result.theirs, ratio);
  if (result.target != 0)
    std::printf(" %.2gx%s", result.target, ratio < result.target ? " MISSED" : "");
  std::puts(" |");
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
