#include "device/context.h"

#include <cxxabi.h>
#include <sys/resource.h>

#include <algorithm>
#include <cfenv>
#include <cstring>
#include <utility>

#include "base/sanitizers.h"
#include "base/types.h"

// _FORTIFY_SOURCE renames longjmp to a function that refuses to go to another stack.
extern "C" [[noreturn]] void jump_to_any_stack(std::jmp_buf place, int value) __asm__("_longjmp");

namespace ascref {
namespace {

__thread Context* entering;  // makecontext() cannot pass a pointer

// The exceptions that a thread is handling, as the Itanium C++ ABI lays them out. Each fiber needs
// its own, since a block may wait inside a handler or a destructor.
struct Exceptions {
  void* caught;
  unsigned uncaught;
};

Exceptions exchange_exceptions(const Exceptions& next) {
  void* globals = abi::__cxa_get_globals();
  const auto previous = load<Exceptions>(globals);
  store(globals, next);
  return previous;
}

// A jump needs no system call, as setcontext() does, but a sanitizer takes it to stay on one stack.
bool switches_by_jump() { return !has_address_sanitizer() && !has_thread_sanitizer(); }

// The frames of a body that never returned stay poisoned, near the top of its stack.
void unpoison_top(const void* bottom, size_t bytes) {
  const size_t top = std::min(bytes, kLargestPage);
  unpoison(static_cast<const uint8_t*>(bottom) + bytes - top, top);
}

}  // namespace

Context::Context() { sem_init(&turn_, 0, 0); }

Context::~Context() { sem_destroy(&turn_); }

size_t Context::usual_stack_bytes() {
  constexpr rlim_t kLeast = rlim_t{8} << 20;
  constexpr rlim_t kMost = rlim_t{256} << 20;  // also what stands for no limit
  constexpr rlim_t kPartsOfAddressSpace = 256;
  rlimit stack{};
  rlimit space{};
  getrlimit(RLIMIT_STACK, &stack);
  getrlimit(RLIMIT_AS, &space);
  const rlim_t wanted = std::min(stack.rlim_cur, space.rlim_cur / kPartsOfAddressSpace);
  return round_up(std::clamp(wanted, kLeast, kMost), kLargestPage);
}

void Context::adopt_caller(Kind kind) {
  kind_ = kind;
  is_callers_ = true;
  thread_ = pthread_self();
  if (has_thread_sanitizer()) race_fiber_ = __tsan_get_current_fiber();
}

void Context::start(Kind kind, Body body, void* argument, size_t stack_bytes) {
  const bool has_stack = stack_ && stack_bytes_ == stack_bytes;
  const bool has_fiber = std::exchange(awaits_body_, false) && has_stack;
  if (!has_stack) {
    stack_bytes_ = 0;
    stack_.emplace(kLargestPage + stack_bytes,
                   has_guard_ ? Mapping::kNoAccess : Mapping::kReadWrite);
    if (has_guard_) stack_->open(kLargestPage, stack_bytes);
    stack_bytes_ = stack_bytes;
  }
  uint8_t* bottom = stack_->data() + kLargestPage;
  stack_bottom_ = bottom;
  kind_ = kind;
  is_callers_ = false;
  body_ = body;
  argument_ = argument;
  if (kind == Kind::kThread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, bottom, stack_bytes);
    const int error = pthread_create(&thread_, &attributes, run_thread, this);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::bad_alloc();
    return;
  }
  resumes_by_jump_ = has_fiber;
  if (has_fiber) return;
  getcontext(&registers_);
  registers_.uc_stack = {bottom, 0, stack_bytes};
  makecontext(&registers_, run_fiber, 0);
  fake_stack_ = nullptr;
  if (has_thread_sanitizer()) race_fiber_ = __tsan_create_fiber(0);
}

void* Context::run_thread(void* context) {
  Context& self = *static_cast<Context*>(context);
  while (sem_wait(&self.turn_) != 0) continue;  // a signal came
  sem_post(&self.body_(self.argument_).turn_);
  return nullptr;
}

void Context::run_fiber() {
  Context& self = *entering;
  self.arrive();
  for (;;) self.run_body();
}

// It returns when the fiber has been started with another body, and switched to.
void Context::run_body() {
  exchange_exceptions({});
  Context& next = body_(argument_);
  awaits_body_ = switches_by_jump();
  if (!awaits_body_) leave_for(next, true);
  if (_setjmp(jump_) == 0) leave_for(next, true);
}

// It never returns, so whatever AddressSanitizer poisoned in its frame would stay poisoned.
[[gnu::no_sanitize_address]] void Context::leave_for(Context& next, bool for_good) {
  entering = &next;
  next.came_from_ = this;
  if (has_address_sanitizer()) {
    __sanitizer_start_switch_fiber(for_good ? nullptr : &fake_stack_, next.stack_bottom_,
                                   next.stack_bytes_);
  }
  if (has_thread_sanitizer()) __tsan_switch_to_fiber(next.race_fiber_, 0);
  if (std::exchange(next.resumes_by_jump_, false)) jump_to_any_stack(next.jump_, 1);
  setcontext(&next.registers_);
}

void Context::arrive() {
  if (!has_address_sanitizer()) return;
  __sanitizer_finish_switch_fiber(fake_stack_, &came_from_->stack_bottom_,
                                  &came_from_->stack_bytes_);
}

void Context::switch_to(Context& next) {
  if (&next == this) return;
  if (kind_ == Kind::kThread) {
    sem_post(&next.turn_);
    while (sem_wait(&turn_) != 0) continue;
    return;
  }
  const Exceptions mine = exchange_exceptions({});
  resumes_by_jump_ = switches_by_jump();
  if (resumes_by_jump_) {
    std::fenv_t environment;
    if (!is_light_) std::fegetenv(&environment);
    if (_setjmp(jump_) == 0) leave_for(next, false);
    if (!is_light_) std::fesetenv(&environment);
    exchange_exceptions(mine);
    return;
  }
  // Not swapcontext(), at which AddressSanitizer prints a warning.
  volatile bool has_left = false;
  getcontext(&registers_);
  if (!has_left) {
    has_left = true;
    leave_for(next, false);
  }
  arrive();
  exchange_exceptions(mine);
}

void Context::finish() {
  if (is_callers_) return;
  if (kind_ == Kind::kThread) {
    pthread_join(thread_, nullptr);
    return;
  }
  unpoison_top(stack_bottom_, stack_bytes_);
  if (has_thread_sanitizer()) __tsan_destroy_fiber(std::exchange(race_fiber_, nullptr));
}

bool Context::has_on_stack(uintptr_t address) const {
  return is_callers_ ? is_on_stack_of(thread_, address) : stack_ && stack_->contains(address);
}

bool is_on_stack_of(pthread_t thread, uintptr_t address) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(thread, &attributes) != 0) return false;
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return address - reinterpret_cast<uintptr_t>(lowest) < size;
}

}  // namespace ascref
