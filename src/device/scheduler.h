// Runs numbered tasks, such as the blocks of a launch, one at a time and always in the same order.
#pragma once

#include <csetjmp>
#include <memory>
#include <vector>

#include "device/context.h"

namespace ascref {

// A worker is a stack. It runs task after task until one has to wait, and only then is another
// worker started, so most launches never leave the caller's stack.
class Scheduler {
 public:
  static constexpr size_t kMostWorkers = 1024;
  static constexpr size_t kKeptWorkers = 512;  // from one run to the next

  class Tasks {
   public:
    virtual int64_t count() const = 0;  // it may grow while they run
    // Makes what a worker needs, before its first task. Only this may throw.
    virtual void add_worker(size_t worker) = 0;
    virtual void run(size_t worker, int64_t task) noexcept = 0;
    // The task has returned, or has been abandoned.
    virtual void end(size_t worker, bool abandoned) noexcept = 0;

   protected:
    ~Tasks() = default;
  };

  explicit Scheduler(size_t stack_bytes = Context::usual_stack_bytes())
      : stack_bytes_(stack_bytes) {}

  void run(Tasks& tasks, Context::Kind kind);
  bool is_running() const { return tasks_ != nullptr; }

  // Lets the other tasks run until `is_ready()`. Returns false if that can never be, or the run was
  // stopped.
  template <class Condition>
  bool wait_until(const Condition& is_ready) {
    return wait([](const void* condition) { return (*static_cast<const Condition*>(condition))(); },
                &is_ready);
  }

  // No further task starts. One that waits on a fiber is abandoned.
  void stop() { stopped_ = true; }
  bool is_stopped() const { return stopped_; }
  bool has_started(int64_t task) const { return task < next_task_; }

  // On a fiber, ends the running task where it stands. No destructor of its frames runs.
  void abandon_task();

  bool has_on_a_stack(uintptr_t address) const;

 private:
  using Test = bool (*)(const void* condition);

  struct Worker {
    enum class State { kReady, kWaiting, kFinished };

    Context context;
    State state = State::kReady;
    Test is_ready = nullptr;
    const void* condition = nullptr;
    bool woken_in_vain = false;
    std::jmp_buf escape{};
  };

  static Context& run_worker(void* scheduler);
  bool wait(Test is_ready, const void* condition);
  bool has_task_to_start() const { return !stopped_ && next_task_ < tasks_->count(); }
  void add_worker(bool on_callers_stack);
  void work();
  bool find_ready_worker();
  Context& choose_next();

  const size_t stack_bytes_;
  std::vector<std::unique_ptr<Worker>> workers_;  // the first `active_` are in this run
  size_t active_ = 0;
  size_t running_ = 0;

  Tasks* tasks_ = nullptr;
  Context::Kind kind_ = Context::Kind::kFiber;
  int64_t next_task_ = 0;
  bool stopped_ = false;
};

}  // namespace ascref
