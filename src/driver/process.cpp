#include "driver/process.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

namespace ascref::driver {
namespace {

volatile sig_atomic_t running = 0;
volatile sig_atomic_t caught = 0;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

File nameless_file() {
  File file(std::tmpfile(), std::fclose);
  if (!file) fail(errno, "cannot create a temporary file");
  return file;
}

// `file`, if there is one, takes the place of the program's `stream`.
void spawn(const Words& command, FILE* file, int stream) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (file != nullptr) posix_spawn_file_actions_adddup2(&actions, fileno(file), stream);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error, "cannot run " + command[0]);

  running = child;
  if (caught != 0) kill(child, caught);
  int status = 0;
  const pid_t ended = waitpid(child, &status, 0);
  running = 0;
  if (ended < 0) fail(errno, "cannot wait for " + command[0]);
  if (WIFSIGNALED(status)) throw Failure{128 + WTERMSIG(status)};
  if (WEXITSTATUS(status) != 0) throw Failure{WEXITSTATUS(status)};
}

void forward(int signal) {
  caught = signal;
  if (running != 0) kill(running, signal);
}

}  // namespace

void run(const Words& command) { spawn(command, nullptr, 0); }

void run_with_input(const Words& command, const std::string& input) {
  const File file = nameless_file();
  if (std::fwrite(input.data(), 1, input.size(), file.get()) != input.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0 || lseek(fileno(file.get()), 0, SEEK_SET) != 0)
    fail(errno, "cannot write a temporary file");
  spawn(command, file.get(), STDIN_FILENO);
}

std::string run_for_output(const Words& command) {
  const File file = nameless_file();
  spawn(command, file.get(), STDOUT_FILENO);
  const off_t size = lseek(fileno(file.get()), 0, SEEK_END);
  std::string output(static_cast<size_t>(std::max<off_t>(size, 0)), '\0');
  if (pread(fileno(file.get()), output.data(), output.size(), 0) != size)
    fail(errno, "cannot read a temporary file");
  return output;
}

void forward_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, forward) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace ascref::driver
