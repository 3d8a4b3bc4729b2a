// examples/routing.cpp, with a clock around its launch. It builds against any release, and prints
// the seconds from the start of the program to the end of that launch, and of the fastest repeat.
#include <tikicpulib.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace {

using Clock = std::chrono::steady_clock;

const Clock::time_point program_start = Clock::now();

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

template <class... Arguments>
void launch_and_repeat(Arguments... arguments) {
  constexpr int kRepeats = 20;
  ICPU_RUN_KF(arguments...);
  const double first = seconds_since(program_start);
  double fastest = first;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const Clock::time_point start = Clock::now();
    ICPU_RUN_KF(arguments...);
    fastest = std::min(fastest, seconds_since(start));
  }
  std::printf("%.9f %.9f\n", first, fastest);
}

}  // namespace

#undef ICPU_RUN_KF
#define ICPU_RUN_KF launch_and_repeat
#include "../../examples/routing.cpp"  // NOLINT(bugprone-suspicious-include)
