// Times examples/routing.cpp on two releases: routing_releases OLD NEW
//
// Each is a folder with the programs `routing` and `routing_launches`. With no arguments this does
// nothing, and so shows what any C++ process costs.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <sstream>
#include <string>

#include "race.h"

namespace {

constexpr int kRounds = 200;
constexpr double kNever = std::numeric_limits<double>::infinity();

// Runs a program to its end, which must be a success. Returns the little that it has printed.
std::string output_of(std::string program) {
  int ends[2];
  if (pipe(ends) != 0) std::abort();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  char* const arguments[] = {program.data(), nullptr};
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, arguments[0], &actions, nullptr, arguments, environ) == 0)
    waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  char text[256];
  const ssize_t size = read(ends[0], text, sizeof text);
  close(ends[0]);
  if (status != 0 || size < 0) {
    std::fprintf(stderr, "%s has failed\n", arguments[0]);
    std::exit(1);
  }
  return {text, static_cast<size_t>(size)};
}

double seconds_of_process(const std::string& program) {
  return seconds_of([&] { output_of(program); });
}

// The fastest so far, in seconds.
struct Times {
  double process = kNever, first_launch = kNever, later_launch = kNever;

  void sample(const std::string& folder) {
    process = std::min(process, seconds_of_process(folder + "/routing"));
    double first = kNever;
    double later = kNever;
    std::istringstream(output_of(folder + "/routing_launches")) >> first >> later;
    first_launch = std::min(first_launch, first);
    later_launch = std::min(later_launch, later);
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return argc == 1 ? 0 : 2;
  Times before;
  Times now;
  double idle = kNever;
  for (int round = 0; round < kRounds; ++round) {
    before.sample(argv[1]);
    now.sample(argv[2]);
    idle = std::min(idle, seconds_of_process(argv[0]));
  }
  std::printf("examples/routing.cpp in ms; a C++ process that does nothing takes %.2f\n",
              idle * 1e3);
  const auto row = [&](const char* work, double Times::*part) {
    print({work, "release 1.0.0", now.*part * 1e3, before.*part * 1e3, 3});
  };
  row("The whole process", &Times::process);
  row("From main() to the end of its first launch", &Times::first_launch);
  row("The same launch, repeated", &Times::later_launch);
  return 0;
}
