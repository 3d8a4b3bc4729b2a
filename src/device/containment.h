// A contained launch outlives its kernel's faults: an error, a crash or an interruption abandons
// the running block, and the launch returns.
#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <csignal>

#include "base/mapping.h"
#include "core/core.h"

namespace ascref {

// Contains the launch that this thread runs on a device, for as long as it lives.
class Containment {
 public:
  Containment(Device& device, const void* kernel);
  ~Containment();
  Containment(const Containment&) = delete;
  Containment& operator=(const Containment&) = delete;

  // After a block was abandoned: reports the crash or the interruption that did it, if any.
  void report_fault(Core& core, const Site& launch);

  // These two do nothing outside a contained launch. In a block of one, the first never returns.
  static void stop();
  static void stop_if_interrupted();

  // Any thread may call this. Returns false if the device is running no contained launch.
  static bool interrupt(const Device& device);

 private:
  struct Fault {
    int signal = 0;
    uintptr_t address = 0;
    std::array<uintptr_t, 32> returns{};  // in the kernel's code, the innermost first
    size_t depth = 0;
  };

  static void on_signal(int signal, siginfo_t* info, void* context);
  bool has_code_at(uintptr_t address) const;
  void stop_at_fault(int signal, uintptr_t address);

  Device& device_;
  const pthread_t thread_ = pthread_self();
  const ByteRange code_;  // of the binary that has the kernel
  const Mapping signal_stack_;
  stack_t outer_signal_stack_{};
  Containment* next_ = nullptr;  // among those of all threads
  std::atomic<bool> is_interrupted_{false};
  Fault fault_;
};

}  // namespace ascref
