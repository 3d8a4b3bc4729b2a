// asc_vf_call with a dim3: a block's threads run a function, as one call on pipe V.
#include "instr/simt/function.h"

#include "check/footprint.h"
#include "check/loose_ends.h"
#include "check/race.h"
#include "check/spin.h"
#include "device/device.h"

__thread ascref_dim3 ascref_thread_index = {0, 0, 0};
__thread ascref_dim3 ascref_thread_count = {1, 1, 1};
__thread ascref_dim3 ascref_grid_index = {0, 0, 0};
__thread ascref_dim3 ascref_grid_count = {1, 1, 1};
__thread const ascref_simt_frame* ascref_simt_innermost = nullptr;

namespace ascref {
namespace {

constexpr uint64_t kLeastCacheBytes = 32 << 10;
constexpr size_t kArgumentAlignment = 64;

// A warp that is in step takes a turn for each load, and may need several before it stores.
constexpr uint64_t kTurnsOfPatience = 32;

// It is exact up to 2^32, and above that only large.
int64_t volume(const ascref_dim3& shape) {
  const uint64_t area = std::min<uint64_t>(uint64_t{shape.x} * shape.y, UINT32_MAX);
  return static_cast<int64_t>(std::min<uint64_t>(area * shape.z, INT64_MAX));
}

ascref_dim3 index_in(const ascref_dim3& shape, uint32_t number) {
  return {number % shape.x, number / shape.x % shape.y, number / shape.x / shape.y};
}

// The threads' cache is cut from UB. A UB that the user has made smaller is no device's.
void judge_cache_room(Call& call) {
  const Core& core = call.core;
  const Locals& locals = core.locals;
  const uint64_t pooled = core.pool.is_open ? core.pool.used_bytes - locals.dynamic_begin : 0;
  const uint64_t used = locals.array_bytes() + std::max(locals.dynamic_bytes, pooled);
  const uint64_t size = core.memory.ub.size();
  if (size < call.chip().ub_bytes || used + kLeastCacheBytes <= size) return;
  call.report({ASCREF_RULE_UB_OVERFLOW, true},
              "the kernel uses %" PRIu64 " bytes of UB, and one with threads may use %" PRIu64,
              used, size - kLeastCacheBytes)
      .help("leave 32 KiB of UB for the threads' cache");
}

std::unique_ptr<SimtFunction> take(std::unique_ptr<UnfinishedThreads>& owner) {
  return std::unique_ptr<SimtFunction>(static_cast<SimtFunction*>(owner.release()));
}

}  // namespace

void run_threads(Call& call, const ascref_simt_function& given) {
  if (!call.on_chip(call.chip().has_simt, "SIMT threads need chip=950")) return;
  if (call.core.threads.running != nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a thread cannot start threads")
        .help("make this call from the kernel");
    return;
  }
  call.in_range("the number of threads", volume(given.threads), 1, ASCREF_MAX_THREADS);
  call.is_given(reinterpret_cast<const void*>(given.body), "the body");
  if (call.count("the size of the arguments", static_cast<int64_t>(given.argument_bytes)) != 0)
    call.is_given(given.arguments, "the pointer to the arguments");
  if (const int64_t blocks = call.core.device.launch.cores(); volume(given.grid) != 0)
    call.in_range("the number of blocks in the grid", volume(given.grid), blocks, blocks);
  judge_cache_room(call);
  Footprint(call, kV).run([] {});
  if (!call.refused()) SimtFunction::start(call, given);
}

void bound_threads(Call& call, int64_t most) {
  SimtFunction* const function = SimtFunction::of_thread(call);
  if (function == nullptr) return;
  const uint32_t count = function->warps.thread_count();
  if (call.in_range("the launch bound", most, 1, ASCREF_MAX_THREADS) && count > most) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "%u threads run a function whose launch bound is %" PRId64, count, most)
        .help(format("declare it __launch_bounds__(%u); without that, the bound is 1024", count));
  }
  if (call.refused()) function->warps.skip_unstarted_threads();
}

SimtFunction* SimtFunction::of_thread(Call& call) {
  if (call.core.threads.running == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "this call is for SIMT threads, and none is running")
        .help("make it in a __simt_vf__ function, and start that with asc_vf_call and a dim3");
  }
  return call.core.threads.running;
}

void SimtFunction::start(Call& call, const ascref_simt_function& given) {
  Core& core = call.core;
  std::unique_ptr<SimtFunction> self = take(core.device.spare_threads);
  if (!self || self->order.is_worn_out()) self = std::make_unique<SimtFunction>();
  self->prepare(core, given);
  take_turn(std::move(self), true);
  // Only a kernel whose own loads are seen can be seen to wait for its threads.
  if (core.locals.depth == 0) core.threads.finish();
}

void SimtFunction::prepare(Core& core, const ascref_simt_function& given) {
  const auto count = static_cast<uint32_t>(volume(given.threads));
  if (std::memcmp(&given.threads, &given_.threads, sizeof given.threads) != 0) {
    indices_.resize(count);
    for (uint32_t i = 0; i < count; ++i) indices_[i] = index_in(given.threads, i);
  }
  core_ = &core;
  given_ = given;
  if (volume(given.grid) == 0)
    given_.grid = {static_cast<uint32_t>(core.device.launch.cores()), 1, 1};
  size_t room = given.argument_bytes + kArgumentAlignment;
  argument_room_.resize(room);
  arguments_ = argument_room_.data();
  std::align(kArgumentAlignment, given.argument_bytes, arguments_, room);
  if (given.argument_bytes != 0) std::memcpy(arguments_, given.arguments, given.argument_bytes);

  if (errands_.size() < count) errands_.resize(count);
  fenced_device_.assign(count, false);
  has_device_fences_ = false;
  divergent_barriers_.clear();
  index_ = &ascref_thread_index;
  innermost_ = &ascref_simt_innermost;
  kernel_frame_ = &ascref_kernel_frame;
  order.start(count);
  accesses.start(core);
  warps.start(count);
}

void SimtFunction::give_turn(Core& core, bool kernel_has_worked) {
  take_turn(take(core.threads.unfinished), kernel_has_worked);
}

void SimtFunction::finish() {
  for (Core& core = *core_; core.threads.unfinished;) give_turn(core, false);
}

void SimtFunction::take_turn(std::unique_ptr<SimtFunction> self, bool kernel_has_worked) {
  Core& core = *self->core_;
  Device& device = core.device;
  SimtFunction& function = *self;
  const Unhooked unhooked(function);
  core.threads.in_turn = std::move(self);
  close_windows(core);
  if (function.run_warps()) {
    note_progress(core);
    device.spare_threads = std::move(core.threads.in_turn);
  } else if (function.is_deadlocked(kernel_has_worked)) {
    function.warps.abandon();
    function.report_deadlock();
    device.spare_threads = std::move(core.threads.in_turn);
    note_progress(core);
    if (core.block < 0) return;
    device.scheduler.stop();
    device.scheduler.abandon_task();
  } else {
    const bool is_idle = function.idle_turns_ >= kTurnsOfPatience;
    core.pipes.issue(kV);  // what is left of the function, so that a wait for it can be seen
    core.threads.unfinished = std::move(core.threads.in_turn);
    core.threads.use_flags_in_ub = true;  // or they will, after the kernel has begun to poll
    core.has_loose_ends = true;
    if (is_idle) device.wait_until(core, [] { return true; });
  }
}

bool SimtFunction::run_warps() {
  Core& core = *core_;
  ascref_thread_count = given_.threads;
  ascref_grid_count = given_.grid;
  ascref_grid_index =
      index_in(given_.grid, static_cast<uint32_t>(std::max<int64_t>(core.block, 0)));
  has_worked_ = turn_has_worked_ = kernel_has_stored = false;
  spins_ = spun_rounds_ = kernel_loads = 0;
  turn_spins_ = 0;

  const uintptr_t stack_top = core.stack_top;
  const ascref_simt_frame* const frames = *innermost_;
  const auto leave = [&] {
    core.threads.running = nullptr;
    core.stack_top = stack_top;
    *innermost_ = frames;
    *index_ = {0, 0, 0};
    *kernel_frame_ = nullptr;
  };
  core.threads.running = this;
  try {
    const bool has_ended = warps.run();
    leave();
    accesses.flush();
    return has_ended;
  } catch (const std::bad_alloc&) {
    leave();
    throw;
  }
}

void SimtFunction::run_thread(uint32_t thread) noexcept {
  const void* const frame = __builtin_frame_address(0);
  core_->stack_top = reinterpret_cast<uintptr_t>(frame);
  *kernel_frame_ = core_->locals.depth != 0 ? frame : nullptr;
  *index_ = indices_[thread];
  *innermost_ = nullptr;
  share_ = {};
  given_.body(arguments_);
  *kernel_frame_ = nullptr;
  has_worked_ = true;
  try {
    accesses.settle();
  } catch (const std::bad_alloc&) {
    ++core_->totals.dropped_accesses;
  }
}

uint64_t SimtFunction::stop(Warps::Stop kind, const Site& site, const Errand& errand) {
  const uint32_t self = thread();
  const void* const frame = std::exchange(*kernel_frame_, nullptr);
  const uintptr_t stack_top = core_->stack_top;
  const ascref_simt_frame* const frames = *innermost_;
  const Share share = share_;
  accesses.settle();
  errands_[self] = errand;
  warps.stop(kind, site, frames);
  *kernel_frame_ = frame;
  core_->stack_top = stack_top;
  *innermost_ = frames;
  *index_ = indices_[self];
  share_ = share;
  return errands_[self].result;
}

// A thread that keeps to a few addresses may be spinning, and so may one that runs for very long.
void SimtFunction::end_share(const Site& site, bool is_in_step) {
  constexpr int kFewAddresses = 24;
  constexpr uint32_t kMostShares = 256;
  const bool is_slow = !is_in_step && share_.earlier + 1 == kMostShares;
  const bool may_spin = is_slow || __builtin_popcountll(share_.addresses) <= kFewAddresses;
  share_ = {0, 0, may_spin ? 0 : share_.earlier + 1};
  if (!may_spin) return;
  ++spins_;
  spin_site_ = site;
  spinner_ = thread();
  if (!is_in_step) stop(Warps::Stop::kSpin, spin_site_, {});
}

bool SimtFunction::end_round() {
  // A thread may store as it spins, so in the end the others get a turn even so.
  constexpr uint32_t kMostSpunRounds = 64;
  const bool has_worked = std::exchange(has_worked_, false);
  turn_has_worked_ |= has_worked;
  turn_spins_ += spins_;
  return std::exchange(spins_, 0) == 0 || (has_worked && ++spun_rounds_ < kMostSpunRounds);
}

// Many threads reach the limit soon, so each of them must also have spun for a part of it.
bool SimtFunction::is_deadlocked(bool kernel_has_worked) {
  constexpr uint64_t kPartOfLimit = 8;
  Core& core = *core_;
  uint64_t& idle_accesses = core.device.idle_accesses;
  if (kernel_has_worked || turn_has_worked_) {
    note_progress(core);
    idle_turns_ = idle_mark_ = 0;
    return false;
  }
  idle_turns_ = idle_accesses < idle_mark_ ? 1 : idle_turns_ + 1;
  idle_mark_ = idle_accesses += kShare * turn_spins_;
  const uint64_t limit = core.options.spin_limit;
  return idle_accesses > limit && idle_turns_ * kShare > limit / kPartOfLimit;
}

void SimtFunction::report_deadlock() const {
  Call call(*core_, spin_site_, ASCREF_DIALECT_C);
  const Finding finding = call.report(
      ASCREF_RULE_BARRIER_DEADLOCK,
      "thread %u spins here, and nothing is left that could change what it reads", spinner_);
  finding.help("see that something sets the flag; if the loop is no spin, raise spin_limit");
  const uint32_t first = spinner_ / kWarpLanes * kWarpLanes;
  for (uint32_t other = first; other < first + kWarpLanes; ++other) {
    if (!warps.is_at(other, Warps::Stop::kExchange)) continue;
    finding.detail(format("thread %u, of the same warp, waits for it in %s", other,
                          describe_call(warps.site_of(other)).c_str()));
    break;
  }
  call.finish();
}

void SimtFunction::meet(Lanes lanes) {
  Errand* const warp = &errands_[lanes.first];
  const Errand::Kind kind = warp[__builtin_ctz(lanes.mask)].kind;
  if (kind == Errand::Kind::kNothing) return;
  if (kind == Errand::Kind::kExchange) {
    order.meet(lanes);
    return answer_exchanges(lanes, warp);
  }
  order.fence(lanes);
  core_->threads.have_fenced = true;
  if (kind != Errand::Kind::kDeviceFence) return;
  has_device_fences_ = true;
  for_each_bit(lanes.mask, [&](size_t lane) { fenced_device_[lanes.first + lane] = true; });
  accesses.flush();
}

void SimtFunction::pass_barrier() {
  judge_barrier(*core_, warps, divergent_barriers_);
  order.pass_barrier();
}

}  // namespace ascref
