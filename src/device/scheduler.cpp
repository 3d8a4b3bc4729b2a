#include "device/scheduler.h"

#include <algorithm>

// With _FORTIFY_SOURCE, longjmp refuses to leave the stack of a SIMT thread for that of its block.
extern "C" [[noreturn]] void jump_between_stacks(std::jmp_buf target, int value) __asm__("longjmp");

namespace ascref {

void Scheduler::add_worker(bool on_callers_stack) {
  if (active_ == workers_.size()) workers_.push_back(std::make_unique<Worker>());
  tasks_->add_worker(active_);
  Worker& worker = *workers_[active_];
  if (on_callers_stack) {
    worker.context.adopt_caller(kind_);
  } else {
    worker.context.start(kind_, run_worker, this, stack_bytes_);
  }
  worker.state = Worker::State::kReady;
  ++active_;
}

void Scheduler::run(Tasks& tasks, Context::Kind kind) {
  tasks_ = &tasks;
  kind_ = kind;
  next_task_ = 0;
  running_ = 0;
  try {
    add_worker(true);
  } catch (const std::bad_alloc&) {
    tasks_ = nullptr;
    throw;
  }
  work();
  workers_.front()->context.switch_to(choose_next());
  for (size_t i = 0; i < active_; ++i) workers_[i]->context.finish();
  workers_.resize(std::min(workers_.size(), kKeptWorkers));
  active_ = 0;
  tasks_ = nullptr;
  stopped_ = false;
}

Context& Scheduler::run_worker(void* scheduler) {
  Scheduler& self = *static_cast<Scheduler*>(scheduler);
  self.work();
  return self.choose_next();
}

void Scheduler::work() {
  while (has_task_to_start()) {
    if (setjmp(workers_[running_]->escape) == 0) {
      tasks_->run(running_, next_task_++);
      tasks_->end(running_, false);
    } else {
      tasks_->end(running_, true);
    }
  }
  workers_[running_]->state = Worker::State::kFinished;
}

// A thread's stack may hold the frames of an interpreter, which cannot be left so.
void Scheduler::abandon_task() {
  if (kind_ == Context::Kind::kFiber) jump_between_stacks(workers_[running_]->escape, 1);
}

// The workers take turns in order, so the tasks leave a barrier in the order of their numbers.
bool Scheduler::find_ready_worker() {
  for (size_t step = 1; step <= active_; ++step) {
    const size_t index = (running_ + step) % active_;
    Worker& worker = *workers_[index];
    if (worker.state == Worker::State::kWaiting && (stopped_ || worker.is_ready(worker.condition)))
      worker.state = Worker::State::kReady;
    if (worker.state != Worker::State::kReady) continue;
    running_ = index;
    return true;
  }
  return false;
}

// With every worker finished, this is the caller's context.
Context& Scheduler::choose_next() {
  if (find_ready_worker()) return workers_[running_]->context;
  for (size_t i = 0; i < active_; ++i) {
    Worker& worker = *workers_[i];
    if (worker.state != Worker::State::kWaiting) continue;
    worker.state = Worker::State::kReady;
    worker.woken_in_vain = true;
  }
  running_ = active_ - 1;
  if (!find_ready_worker()) running_ = 0;
  return workers_[running_]->context;
}

bool Scheduler::wait(Test is_ready, const void* condition) {
  const bool starts_worker = has_task_to_start() && active_ < kMostWorkers;
  if (starts_worker) add_worker(false);
  Worker& self = *workers_[running_];
  self.state = Worker::State::kWaiting;
  self.is_ready = is_ready;
  self.condition = condition;
  self.woken_in_vain = false;
  if (starts_worker) running_ = active_ - 1;
  self.context.switch_to(starts_worker ? workers_[running_]->context : choose_next());
  if (stopped_) abandon_task();
  return !self.woken_in_vain && !stopped_;
}

bool Scheduler::has_on_a_stack(uintptr_t address) const {
  return std::any_of(workers_.begin(), workers_.begin() + static_cast<ptrdiff_t>(active_),
                     [&](const auto& worker) { return worker->context.has_on_stack(address); });
}

}  // namespace ascref
