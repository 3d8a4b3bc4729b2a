#include "host/launch.h"

#include <utility>

#include "check/cube_parcels.h"
#include "check/loose_ends.h"
#include "check/spin.h"
#include "core/locks.h"
#include "device/containment.h"
#include "device/current.h"
#include "device/device.h"

namespace ascref {
namespace {

// Each vector core of the launch is a task, and each worker of the scheduler has a core.
class Launch final : public Scheduler::Tasks {
 public:
  Launch(Call& call, const ascref_launch_spec& spec)
      : call_(call), device_(call.core.device), spec_(spec), previous_(swap_current(nullptr)) {
    const bool runs_cubes = (spec.flags & ASCREF_LAUNCH_WITH_CUBE) != 0;
    device_.launch = {spec.blocks, runs_cubes ? 2 : 1,
                      (spec.flags & ASCREF_LAUNCH_VECTOR_ONLY) != 0};
    device_.launch.runs_cubes = runs_cubes;
    device_.launch.is_checked = call.watches(ASCREF_RULE_BLOCK_RACE) ||
                                call.watches(ASCREF_RULE_SHARED_CACHE_LINE) ||
                                call.watches(ASCREF_RULE_STALE_CACHE);
    device_.shared.caches.clear();
    device_.meetings.clear();
  }
  ~Launch() {
    swap_current(previous_);
    device_.end_launch();
  }
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  ascref_status run_all() {
    const bool on_threads = (spec_.flags & ASCREF_LAUNCH_THREADS) != 0;
    if (device_.launch.runs_cubes) device_.cube_links.resize(device_.launch.vector_cores());
    if ((spec_.flags & ASCREF_LAUNCH_CONTAINED) != 0)
      containment_.emplace(device_, reinterpret_cast<const void*>(spec_.kernel));
    device_.scheduler.run(*this, on_threads ? Context::Kind::kThread : Context::Kind::kFiber);
    if (device_.launch.is_out_of_memory) throw std::bad_alloc();
    if (!has_failed_ && !was_stopped_) {
      report_unread_flags();
      judge_parcels_left(call_);
    }
    return has_failed_ ? ASCREF_REFUSED : ASCREF_OK;
  }

  int64_t count() const override { return device_.launch.cores(); }
  void add_worker(size_t worker) override { device_.block_core(worker); }

  void run(size_t worker, int64_t task) noexcept override {
    Core& core = device_.block_core(worker);
    if (std::exchange(core.block, task) >= 0) core.reset();
    core.block_count = spec_.blocks;
    core.tracks = {0, 0, task};
    core.stack_top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    if (!survives([&] {
          core.options = call_.core.options;
          core.memory.attached = call_.core.memory.attached;
        }))
      return;
    swap_current(&core);
    if (containment_) Containment::stop_if_interrupted();
    spec_.kernel(&core, spec_.user);
  }

  void end(size_t worker, bool abandoned) noexcept override {
    Core& core = device_.block_core(worker);
    swap_current(nullptr);
    core.spins_at.reset();
    if (containment_ && abandoned) core.threads = {};  // it may have been left from one of them
    was_stopped_ |= device_.scheduler.is_stopped();
    survives([&] {
      tie_loose_ends(core);
      if (containment_) containment_->report_fault(core, call_.site);
      Call call(core, call_.site, ASCREF_DIALECT_C);
      if (!abandoned && !was_stopped_) end_kernel(call);
      call.finish();
    });
    note_progress(core);
    device_.meetings.waiting.erase(core.block);
    has_failed_ |= core.totals.errors != 0;
    call_.core.totals += std::exchange(core.totals, {});
  }

 private:
  template <class Work>
  bool survives(const Work& work) noexcept {
    try {
      work();
      return true;
    } catch (const std::bad_alloc&) {
      device_.run_out_of_memory();
      return false;
    }
  }

  void report_unread_flags() {
    std::optional<Meetings::Channel> reported;
    device_.meetings.for_each_unread([&](Meetings::Channel flag, int64_t core,
                                         const Message& sent) {
      if (std::exchange(reported, flag) == flag) return;
      call_
          .report_as(ASCREF_RULE_NOTIFY_UNCONSUMED, call_.severity(ASCREF_RULE_NOTIFY_UNCONSUMED),
                     sent.site,
                     format("block %" PRId64 " ends without waiting for cross-core flag %" PRIu64,
                            core, flag % Meetings::kCubeFlags))
          .help("wait for it in every block, or the next kernel's first wait passes too early");
    });
  }

  Call& call_;
  Device& device_;
  const ascref_launch_spec spec_;
  Core* const previous_;
  std::optional<Containment> containment_;
  bool has_failed_ = false;
  bool was_stopped_ = false;
};

}  // namespace

ascref_status launch_blocks(Call& call, const ascref_launch_spec& spec) {
  constexpr uint32_t kExclusive = ASCREF_LAUNCH_THREADS | ASCREF_LAUNCH_CONTAINED;
  call.has_known_flags(spec.flags,
                       ASCREF_LAUNCH_VECTOR_ONLY | ASCREF_LAUNCH_WITH_CUBE | kExclusive);
  if ((spec.flags & kExclusive) == kExclusive) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a launch on threads cannot be contained")
        .help("leave out one of the two flags");
  }
  const bool runs_cubes = (spec.flags & ASCREF_LAUNCH_WITH_CUBE) != 0;
  if (runs_cubes) call.on_chip(call.chip().has_tiles, "cube cores run only on chip=950");
  // Every vector core may have to wait before the first cube core starts.
  call.in_range("the number of blocks", spec.blocks, 0,
                runs_cubes ? Scheduler::kMostWorkers / 3 : UINT16_MAX);
  call.is_given(reinterpret_cast<const void*>(spec.kernel), "the kernel");
  if (call.core.device.scheduler.is_running()) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a block cannot launch a kernel")
        .help("launch from host code");
  }
  if (call.refused()) return ASCREF_REFUSED;
  return spec.blocks != 0 ? Launch(call, spec).run_all() : ASCREF_OK;
}

void declare_cores(Call& call, int64_t cube_cores, int64_t vector_cores) {
  call.in_range("the number of cube cores", cube_cores, 0, 1);
  call.in_range("the number of vector cores", vector_cores, 0, 2);
  if (call.refused()) return;
  if (vector_cores == 0) return call.report_unsupported("a kernel that runs only on cube cores");
  if (call.core.block < 0) return;

  // The first core is number 0 of block 0 whatever the answer, so the launch can still grow.
  Device& device = call.core.device;
  if (vector_cores != device.launch.vectors_per_block &&
      (device.scheduler.has_started(1) || device.launch.runs_cubes)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the blocks of a launch declare different kernel types")
        .help("declare the type first, and alike in every block");
    return;
  }
  device.launch.vectors_per_block = vector_cores;
  device.launch.is_vector_only = cube_cores == 0;
}

}  // namespace ascref
