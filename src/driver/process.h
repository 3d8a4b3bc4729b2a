// Runs other programs, with no shell between.
#pragma once

#include "driver/command_line.h"

namespace ascref::driver {

// A program failed, and has said why.
struct Failure {
  int status;
};

// These throw a Failure, or std::system_error if the program cannot be started.
void run(const Words& command);
void run_with_input(const Words& command, const std::string& input);
std::string run_for_output(const Words& command);

// A signal then ends the running program first, so that our temporary files are still removed.
void forward_signals();

}  // namespace ascref::driver
