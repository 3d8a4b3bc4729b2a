// Timing one piece of work against its baseline, and showing the results.
#pragma once

#include <functional>
#include <string>
#include <vector>

// With fewer inputs the branch predictor learns them, and branchy baselines look too fast.
inline constexpr size_t kInputs = 64;

using Work = std::function<void(size_t input)>;

struct Result {
  std::string work, baseline;
  double ours, theirs;  // nanoseconds per record
  double target;        // for theirs / ours; 0 for none
  double kept = 1;      // the share of samples that no neighbour spoiled
};

// Medians of interleaved rounds over every input, less the samples that were disturbed. `prepare`
// runs untimed before each side, so that both find their input in the cache, as a kernel's is in
// UB.
Result race(const char* work, const char* baseline, double target, size_t records,
            const Work& prepare, const Work& ours, const Work& theirs);

double seconds_of(const std::function<void()>& work);

void print(const Result& result);
bool draw_chart(const std::vector<Result>& results, const char* path);
