#include "device/current.h"

#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "ascref/current.h"
#include "ascref/local.h"
#include "core/locks.h"
#include "device/device.h"
#include "kernels/lanes/float_mode.h"

__thread int64_t ascref_block_idx = 0;
__thread int64_t ascref_block_num = 1;
__thread const void* ascref_kernel_frame = nullptr;
__thread ascref_core* ascref_kernel_core = nullptr;

namespace ascref {
namespace {

// Plain pointers, so that they still work in the destructors of a user's static objects.
struct ThreadState {
  Core* chosen;
  Core* own;
};
__thread ThreadState this_thread;

struct Process {
  Options options;
  std::shared_ptr<Outputs> outputs;
  pthread_key_t exit_hook{};
};
std::atomic<Process*> started{nullptr};  // never freed: other threads may outlive exit()

std::mutex defaults_mutex;

// Never freed, since a static object's destructor may make the first call.
std::string& default_options() {
  static auto* const text = new std::string;
  return *text;
}

ascref_status configure(std::string_view text, Options& options, std::shared_ptr<Outputs>& outputs,
                        std::string& refusal) {
  refusal = parse_options(text, options);
  if (!refusal.empty()) return ASCREF_REFUSED;
  outputs = std::make_shared<Outputs>(options.json, options.suppressions);
  if (!options.trace.empty()) refusal = outputs->trace.open(options.trace);
  return refusal.empty() ? ASCREF_OK : ASCREF_IO_ERROR;
}

[[noreturn]] void give_up(const char* subject, const char* reason) {
  std::fprintf(stderr, "ascref: error: %s: %s\n", subject, reason);
  std::abort();
}

void end_thread(void* /*core*/) {
  Core* const core = std::exchange(this_thread.own, nullptr);
  if (core == nullptr) return;
  stop_being_current(*core);
  Call call(*core, {nullptr, "exit", 0, true}, ASCREF_DIALECT_C);
  call.at_exit = true;
  try {
    end_kernel(call);
    call.finish();
  } catch (const std::bad_alloc&) {
    call.run_out_of_memory();
  }
  core->outputs().retire(core->totals);
  // A kernel that calls exit() is still on a stack of the device.
  if (!core->device.scheduler.is_running()) delete &core->device;
}

[[gnu::destructor]] void end_process() {
  const Process* process = started.load();
  if (process == nullptr) return;
  end_thread(nullptr);
  if (process->options.summary)
    process->outputs->print_summary(process->options.chip->name, process->options.isa->name);
}

Process* start_process() {
  auto process = std::make_unique<Process>();
  std::string refusal;
  const std::lock_guard lock(defaults_mutex);
  if (configure(default_options() + or_empty(std::getenv("ASCREF_OPTIONS")), process->options,
                process->outputs, refusal) != ASCREF_OK) {
    give_up("ASCREF_OPTIONS", refusal.c_str());
  }
  if (pthread_key_create(&process->exit_hook, end_thread) != 0) throw std::bad_alloc();
  return started = process.release();
}

[[gnu::cold]] Core& create_own_core() {
  try {
    const DefaultFloatMode mode;  // the standard library sizes its pools in floating point
    static const Process* const process = start_process();
    this_thread.own = &(new Device(process->options, process->outputs))->host;
    this_thread.own->library_owned = true;
    process->outputs->watch(this_thread.own->totals);  // the thread may outlive the summary
    pthread_setspecific(process->exit_hook, this_thread.own);
    return *this_thread.own;
  } catch (const std::bad_alloc&) {
    give_up("cannot create a core", "the host is out of memory");
  }
}

}  // namespace

ascref_status create_device(const char* options, std::unique_ptr<Device>& device,
                            std::string& refusal) {
  const DefaultFloatMode mode;
  Options parsed;
  std::shared_ptr<Outputs> outputs;
  const ascref_status status = configure(or_empty(options), parsed, outputs, refusal);
  if (status == ASCREF_OK) device = std::make_unique<Device>(parsed, std::move(outputs));
  return status;
}

std::string set_default_options(const char* options) {
  Options parsed;
  std::string refusal = parse_options(options, parsed);
  const std::lock_guard lock(defaults_mutex);
  if (refusal.empty()) default_options().append(options).append(",");
  return refusal;
}

Core& current_core() {
  const ThreadState state = this_thread;
  if (state.chosen != nullptr) return *state.chosen;
  return state.own != nullptr ? *state.own : create_own_core();
}

std::array<Core*, 2> cores_of_this_thread() { return {this_thread.chosen, this_thread.own}; }

Core* swap_current(Core* core) {
  const bool is_block = core != nullptr && core->block >= 0;
  ascref_block_idx = is_block ? core->block / core->device.launch.vectors_per_block : 0;
  ascref_block_num = core != nullptr ? core->block_count : 1;
  Core* const running = core != nullptr ? core : this_thread.own;
  ascref_kernel_frame = running != nullptr ? running->locals.running_frame() : nullptr;
  ascref_kernel_core = running;
  return std::exchange(this_thread.chosen, core);
}

void stop_being_current(const Core& core) {
  if (this_thread.chosen == &core) swap_current(nullptr);
}

}  // namespace ascref
