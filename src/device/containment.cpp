#include "device/containment.h"

#include <link.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/call.h"
#include "device/current.h"
#include "device/device.h"
#include "report/symbols.h"

namespace ascref {
namespace {

// A process ignores this one by default, so one that comes too late does no harm.
constexpr int kInterruption = SIGURG;
constexpr int kSignals[] = {kInterruption, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

__thread Containment* containing;

// The signals are ours while any thread has a contained launch.
std::mutex containments_mutex;
Containment* containments = nullptr;
struct sigaction outer_actions[NSIG];

void pass_on(int signal, siginfo_t* info, void* context) {
  const struct sigaction& outer = outer_actions[signal];
  if (outer.sa_handler == SIG_IGN || (outer.sa_handler == SIG_DFL && signal == kInterruption))
    return;
  if (outer.sa_handler == SIG_DFL) {
    sigaction(signal, &outer, nullptr);
    raise(signal);
  } else if ((outer.sa_flags & SA_SIGINFO) != 0) {
    outer.sa_sigaction(signal, info, context);
  } else {
    outer.sa_handler(signal);
  }
}

ByteRange segment_around(const void* code) {
  ByteRange found{reinterpret_cast<uintptr_t>(code), 0};
  dl_iterate_phdr(
      [](dl_phdr_info* binary, size_t /*size*/, void* data) {
        ByteRange& range = *static_cast<ByteRange*>(data);
        for (size_t i = 0; i < binary->dlpi_phnum; ++i) {
          const ElfW(Phdr)& part = binary->dlpi_phdr[i];
          const uintptr_t begin = binary->dlpi_addr + part.p_vaddr;
          if (part.p_type != PT_LOAD || range.begin - begin >= part.p_memsz) continue;
          range = {begin, begin + part.p_memsz};
          return 1;
        }
        return 0;
      },
      &found);
  return found;
}

uintptr_t instruction_of(const void* context) {
  const mcontext_t& registers = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
  return static_cast<uintptr_t>(registers.gregs[REG_RIP]);
#elif defined(__aarch64__)
  return registers.pc;
#else
  static_cast<void>(registers);
  return 0;  // so a kernel is interrupted only at a call
#endif
}

// Null between blocks, where there is nothing to abandon.
Core* running_block() {
  Core* const chosen = cores_of_this_thread()[0];
  return chosen != nullptr && chosen->block >= 0 ? chosen : nullptr;
}

Finding describe_fault(Call& call, int signal, uintptr_t address) {
  constexpr ascref_rule kRule = ASCREF_RULE_KERNEL_FAULT;
  if (signal == kInterruption) {
    return call.report(kRule, "the kernel was interrupted here")
        .help("if it never ends, look at the loops around this line");
  }
  if (signal == SIGSEGV || signal == SIGBUS) {
    return call.report(kRule, "the kernel crashes on address 0x%" PRIxPTR, address)
        .help("look for a null pointer, a wild offset or endless recursion");
  }
  if (signal == SIGFPE)
    return call.report(kRule, "an integer division overflows, or is by zero")
        .help("test the divisor");
  return call.report(kRule, "the kernel %s", signal == SIGABRT ? "aborts" : "traps")
      .help("see what it has printed, and what it tests at this line");
}

}  // namespace

Containment::Containment(Device& device, const void* kernel)
    : device_(device),
      code_(segment_around(kernel)),
      signal_stack_(4 * kLargestPage, Mapping::kReadWrite) {
  const stack_t stack = {signal_stack_.data(), 0, signal_stack_.size()};
  sigaltstack(&stack, &outer_signal_stack_);  // a kernel may have used up its own
  device_.shared.reporter.stop_launch = stop;
  containing = this;

  const std::lock_guard lock(containments_mutex);
  next_ = std::exchange(containments, this);
  if (next_ != nullptr) return;
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  // The handler leaves by a jump, which would leave its signal blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER;
  for (const int signal : kSignals) sigaction(signal, &action, &outer_actions[signal]);
}

Containment::~Containment() {
  containing = nullptr;
  device_.shared.reporter.stop_launch = nullptr;
  sigaltstack(&outer_signal_stack_, nullptr);

  const std::lock_guard lock(containments_mutex);
  Containment** link = &containments;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  if (containments != nullptr) return;
  for (const int signal : kSignals) sigaction(signal, &outer_actions[signal], nullptr);
}

bool Containment::interrupt(const Device& device) {
  const std::lock_guard lock(containments_mutex);
  for (Containment* each = containments; each != nullptr; each = each->next_) {
    if (&each->device_ != &device) continue;
    each->is_interrupted_ = true;
    pthread_kill(each->thread_, kInterruption);
    return true;
  }
  return false;
}

void Containment::stop() {
  if (containing == nullptr) return;
  containing->device_.scheduler.stop();
  if (running_block() != nullptr) containing->device_.scheduler.abandon_task();
}

void Containment::stop_if_interrupted() {
  if (containing != nullptr && containing->is_interrupted_ && running_block() != nullptr)
    containing->stop_at_fault(kInterruption, 0);
}

bool Containment::has_code_at(uintptr_t address) const {
  return address >= code_.begin && address < code_.end;
}

// The kernel's own code can be left at any instruction. The library's, and the C library's, may
// hold a lock, so there an interruption waits for the block's next call.
void Containment::on_signal(int signal, siginfo_t* info, void* context) {
  Containment* const self = containing;
  Core* const block = self != nullptr ? running_block() : nullptr;
  const bool is_from_outside = info->si_code <= 0 && info->si_pid != getpid();
  if (block == nullptr || is_from_outside || (signal == kInterruption && !self->is_interrupted_))
    return pass_on(signal, info, context);
  const bool can_leave = self->has_code_at(instruction_of(context)) &&
                         !self->has_code_at(reinterpret_cast<uintptr_t>(&on_signal));
  if (signal != kInterruption || can_leave)
    self->stop_at_fault(signal, reinterpret_cast<uintptr_t>(info->si_addr));
  block->has_loose_ends = true;
}

void Containment::stop_at_fault(int signal, uintptr_t address) {
  if (fault_.signal != 0) stop();  // the unwinder has met a damaged stack
  fault_.signal = signal;
  fault_.address = address;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        Containment& self = *static_cast<Containment*>(data);
        Fault& fault = self.fault_;
        int is_before_instruction = 0;
        const uintptr_t place = _Unwind_GetIPInfo(frame, &is_before_instruction);
        if (self.has_code_at(place))
          fault.returns[fault.depth++] = place + (is_before_instruction != 0 ? 1 : 0);
        // On the caller's own stack, the frames of the launch and of the host come next.
        const bool is_last =
            fault.depth == fault.returns.size() ||
            (fault.depth != 0 && _Unwind_GetCFA(frame) > running_block()->stack_top);
        return is_last ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      this);
  stop();
}

void Containment::report_fault(Core& core, const Site& launch) {
  const Fault fault = std::exchange(fault_, {});
  if (fault.signal == 0) return;
  std::vector<ascref_frame> frames;
  for (size_t i = 0; i < fault.depth; ++i) add_users_frames(fault.returns[i], frames);
  Call call(core, launch, ASCREF_DIALECT_C);
  // A hook of the driver, or a stub of the linker, has no line.
  const auto first = std::find_if(frames.begin(), frames.end(),
                                  [](const ascref_frame& frame) { return frame.line != 0; });
  if (first != frames.end()) {
    frames.erase(frames.begin(), first);
    call.site.file = frames.front().file;
    call.site.line = frames.front().line;
    call.site.function = frames.front().function;
  }
  describe_fault(call, fault.signal, fault.address).stack(frames);
  call.finish();
}

}  // namespace ascref
