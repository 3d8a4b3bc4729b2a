// What a core knows of its SIMT threads. instr/simt runs them.
#pragma once

#include <memory>

namespace ascref {

class SimtFunction;

// Threads that spin, and so go on beside the kernel's scalar code.
class UnfinishedThreads {
 public:
  UnfinishedThreads() = default;
  virtual ~UnfinishedThreads() = default;
  UnfinishedThreads(const UnfinishedThreads&) = delete;
  UnfinishedThreads& operator=(const UnfinishedThreads&) = delete;

  // Runs them to their end. This object may be gone by then.
  virtual void finish() = 0;
};

struct Threads {
  SimtFunction* running = nullptr;  // while the calls on the core come from its threads
  std::unique_ptr<UnfinishedThreads> unfinished;
  std::unique_ptr<UnfinishedThreads> in_turn;  // on no stack, since a block may be abandoned

  // Of this kernel's threads so far
  bool use_flags_in_ub = false;
  bool have_fenced = false;

  void finish() const {
    if (unfinished) unfinished->finish();
  }
};

}  // namespace ascref
