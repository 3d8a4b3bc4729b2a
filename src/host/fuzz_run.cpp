// A failing target may be deep in a launch, and a smaller case may crash or hang. So each trial is
// a child of the aborting process, and starts afresh on a core of its own.
#include "host/fuzz_run.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "ascref/core.h"
#include "device/current.h"
#include "device/device.h"
#include "host/fuzz_shrink.h"

namespace ascref {
namespace {

using FuzzClock = std::chrono::steady_clock;

constexpr std::chrono::seconds kMostShrinking{20};

// What tells one failure from another: a rule at a line, a check, or neither for an assertion.
struct Symptom {
  ascref_rule rule = 0;
  uint32_t line = 0;
  const void* check = nullptr;

  bool operator==(const Symptom& other) const {
    return rule == other.rule && line == other.line && check == other.check;
  }
};

// What a child leaves in shared memory. Its choices follow.
struct Verdict {
  bool has_failed_alike;
  size_t count;

  Choice* choices() { return reinterpret_cast<Choice*>(this + 1); }
};

class FuzzRun;
std::atomic<FuzzRun*> running{nullptr};  // a block may abort on a thread of its own
__thread FuzzRun* this_run;

class FuzzRun {
 public:
  explicit FuzzRun(ascref_fuzz_target target) : target_(target) {
    struct sigaction action {};
    action.sa_handler = on_abort;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGABRT, &action, &previous_action);
    running = this;
  }
  ~FuzzRun() {
    running = this_run = nullptr;
    sigaction(SIGABRT, &previous_action, nullptr);
  }
  FuzzRun(const FuzzRun&) = delete;
  FuzzRun& operator=(const FuzzRun&) = delete;

  void run(const uint8_t* data, size_t size, const Choices* script) {
    this_run = this;
    drawn_.clear();
    draws = Draws(&drawn_, script);
    failed_check = nullptr;
    ascref_fuzz fuzz = begin_fuzzing(data, size);
    core_ = &current_core();
    target_(&fuzz);
  }

  Draws draws;
  const void* failed_check = nullptr;

 private:
  // abort() calls this on its own thread, so it may do whatever the caller of abort() could.
  // NOLINTNEXTLINE(bugprone-signal-handler)
  static void on_abort(int /*signal*/) {
    FuzzRun* const run = running.exchange(nullptr);
    if (run != nullptr && run->verdict_ != nullptr) run->end_trial();
    sigaction(SIGABRT, &previous_action, nullptr);
    try {
      if (run != nullptr) run->explain();
    } catch (const std::bad_alloc&) {
      std::fputs("ascref: out of memory while shrinking the case\n", stderr);
    }
    std::raise(SIGABRT);  // for the fuzzing engine, which saves the input
  }

  Symptom symptom() const {
    const Diagnostics& kept = core_->reporter.kept;
    if (failed_check != nullptr || kept.empty() || !kept.back().is_error())
      return {0, 0, failed_check};
    return {kept.back().view().rule, kept.back().view().line, nullptr};
  }

  [[noreturn]] void end_trial() {
    verdict_->has_failed_alike = symptom() == first_symptom_ && drawn_.size() <= room_;
    verdict_->count = std::min(drawn_.size(), room_);
    std::copy_n(drawn_.begin(), verdict_->count, verdict_->choices());
    _exit(0);
  }

  template <class Work>
  [[noreturn]] void be_child(Verdict& verdict, bool is_quiet, const Work& work) noexcept {
    verdict_ = &verdict;
    running = this;
    for (const int fatal : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGTERM})
      std::signal(fatal, SIG_DFL);
    struct sigaction action {};
    action.sa_handler = on_abort;
    sigaction(SIGABRT, &action, nullptr);
    alarm(patience_);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    if (is_quiet) dup2(nowhere, STDERR_FILENO);
    Options options = core_->options;
    options.trace.clear();
    options.summary = false;
    Device device(options, std::make_shared<Outputs>(options.json, options.suppressions));
    device.host.memory.attached = core_->memory.attached;
    device.host.reporter.handler = core_->reporter.handler;
    device.host.reporter.user = core_->reporter.user;
    swap_current(&device.host);
    work();
    _exit(0);
  }

  // What the child drew, if it failed as the first case did.
  template <class Work>
  std::optional<Choices> in_child(bool is_quiet, const Work& work) {
    const size_t bytes = sizeof(Verdict) + room_ * sizeof(Choice);
    void* shared = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw std::bad_alloc();
    Verdict& verdict = *static_cast<Verdict*>(shared);
    const pid_t child = fork();
    if (child == 0) be_child(verdict, is_quiet, work);
    while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
    std::optional<Choices> drawn;
    if (verdict.has_failed_alike)
      drawn.emplace(verdict.choices(), verdict.choices() + verdict.count);
    munmap(shared, bytes);
    return drawn;
  }

  static void save(const std::vector<uint8_t>& bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const std::string name = format("shrunk-%016zx", std::hash<std::string_view>()(text));
    std::FILE* file = std::fopen(name.c_str(), "wbe");
    bool is_saved =
        file != nullptr && (text.empty() || std::fwrite(text.data(), text.size(), 1, file) == 1);
    is_saved = file != nullptr && std::fclose(file) == 0 && is_saved;
    if (is_saved) {
      std::fprintf(stderr, "ascref: its input is saved as %s\n", name.c_str());
      return;
    }
    std::fprintf(stderr, "ascref: cannot save its input as %s: %s\n", name.c_str(),
                 std::generic_category().message(errno).c_str());
    if (file != nullptr) std::remove(name.c_str());
  }

  void explain() {
    const FuzzClock::time_point now = FuzzClock::now();
    patience_ = 2 + 2 * static_cast<unsigned>((now - started_) / std::chrono::seconds(1));
    first_symptom_ = symptom();
    room_ = drawn_.size();
    if (drawn_.empty()) return;
    std::fprintf(stderr, "ascref: the case that failed drew\n%s", describe(drawn_).c_str());
    const Trial trial = [&](const Choices& script) {
      return in_child(true, [&] { run(nullptr, 0, &script); });
    };
    const Choices first = drawn_;  // a child draws anew
    if (!trial(first)) {
      std::fputs("ascref: it is not shrunk, since those draws alone do not fail so again\n",
                 stderr);
      return;
    }
    const Choices small =
        shrink(first, trial, [&] { return FuzzClock::now() - now < kMostShrinking; });
    std::fprintf(stderr, "ascref: the smallest case that was found to fail alike draws\n%s",
                 describe(small).c_str());
    const std::vector<uint8_t> bytes = bytes_that_draw(small);
    if (in_child(false, [&] { run(bytes.data(), bytes.size(), nullptr); })) save(bytes);
  }

  static inline struct sigaction previous_action {};

  const ascref_fuzz_target target_;
  const FuzzClock::time_point started_ = FuzzClock::now();
  Core* core_ = nullptr;
  Choices drawn_;

  // For shrinking.
  Symptom first_symptom_;
  size_t room_ = 0;             // for choices in a verdict; a larger case is of no use
  unsigned patience_ = 0;       // seconds for a trial
  Verdict* verdict_ = nullptr;  // only in a child
};

}  // namespace

ascref_fuzz begin_fuzzing(const uint8_t* data, size_t size) {
  ascref_core_reset(&current_core());
  return {data, data != nullptr ? size : 0, 0};
}

void run_fuzz_target(const uint8_t* data, size_t size, ascref_fuzz_target target) {
  FuzzRun(target).run(data, size, nullptr);
}

Draws* running_draws() { return this_run != nullptr ? &this_run->draws : nullptr; }

void fail_fuzz_check(const void* caller, const std::string& message) {
  std::fflush(stdout);
  std::fprintf(stderr, "ascref_fuzz_expect_topk: error: %s\n", message.c_str());
  if (this_run != nullptr) this_run->failed_check = caller;
  std::abort();
}

}  // namespace ascref
