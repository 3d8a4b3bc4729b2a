// A stack on which code runs and can be suspended: the caller's own, a fiber, or a thread that runs
// only while no other context does.
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <ucontext.h>

#include <csetjmp>
#include <optional>

#include "base/mapping.h"

namespace ascref {

class Context {
 public:
  enum class Kind { kFiber, kThread };

  // It returns the context that runs next.
  using Body = Context& (*)(void* argument);

  Context();
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // Stands for the code that calls this, among contexts of that kind.
  void adopt_caller(Kind kind);

  // Prepares a body, which first runs when it is switched to. The stack is kept for the next body.
  void start(Kind kind, Body body, void* argument, size_t stack_bytes);

  // Its stacks get no guard page. A process may have only some 32,000 of those.
  void do_without_guard() { has_guard_ = false; }

  // It shares its floating-point environment with the fibers that it switches to, as all fibers
  // share their thread's signal mask.
  void make_light() { is_light_ = true; }

  // Suspends this context, which must be the running one, until some other switches back to it.
  void switch_to(Context& next);

  // Cleans up after a body that has returned.
  void finish();

  bool has_on_stack(uintptr_t address) const;

  // As large as the main thread's, so far as the address space has room for many.
  static size_t usual_stack_bytes();

 private:
  static void run_fiber();
  static void* run_thread(void* context);
  [[gnu::noinline]] void run_body();  // each may run on another thread, with other thread-locals
  void leave_for(Context& next, bool for_good);
  void arrive();

  Kind kind_ = Kind::kFiber;
  bool is_callers_ = false;
  bool has_guard_ = true;
  bool is_light_ = false;
  bool resumes_by_jump_ = false;
  bool awaits_body_ = false;  // its fiber has ended a body, and can go on to another
  Body body_ = nullptr;
  void* argument_ = nullptr;
  std::optional<Mapping> stack_;

  ucontext_t registers_{};
  std::jmp_buf jump_{};
  pthread_t thread_{};
  sem_t turn_{};

  // For the sanitizers
  const void* stack_bottom_ = nullptr;
  size_t stack_bytes_ = 0;
  void* fake_stack_ = nullptr;
  void* race_fiber_ = nullptr;
  Context* came_from_ = nullptr;
};

// Whether an address is in the stack that a thread began with.
bool is_on_stack_of(pthread_t thread, uintptr_t address);

}  // namespace ascref
