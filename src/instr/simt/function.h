// One call of a SIMT function: its threads, and what they have done. A device uses it again.
#pragma once

#include <utility>

#include "ascref/local.h"
#include "check/thread_accesses.h"
#include "instr/simt/simt.h"

namespace ascref {

class SimtFunction final : public UnfinishedThreads, Warps::Client {
 public:
  // What a thread has brought to the place where it has stopped.
  struct Errand {
    enum class Kind : uint8_t { kNothing, kExchange, kBlockFence, kDeviceFence };

    Kind kind = Kind::kNothing;
    Exchange exchange{};
    uint64_t result = 0;
  };

  // A poll counts as this many plain loads, since one that is made in step costs a change of fiber.
  static constexpr uint32_t kPollWeight = 32;

  // Null after a report, if the call does not come from a thread.
  static SimtFunction* of_thread(Call& call);

  // Runs the threads until they end or spin. In the second case the core keeps them.
  static void start(Call& call, const ascref_simt_function& given);

  // The threads that the core has kept get a turn. If many come to nothing, so do other blocks.
  static void give_turn(Core& core, bool kernel_has_worked);
  void finish() override;

  Core& core() const { return *core_; }
  uint32_t thread() const { return warps.running(); }
  bool has_fenced_device() const { return has_device_fences_ && fenced_device_[thread()]; }

  // Returns the errand's result.
  uint64_t stop(Warps::Stop kind, const Site& site, const Errand& errand);

  // The lanes of a warp make an access to a flag in step, if it is known where each of them is.
  bool keep_in_step(const Site& site) {
    if (*innermost_ == nullptr) return false;
    stop(Warps::Stop::kStep, site, {});
    return true;
  }

  // Counts an access towards the thread's share of time. `weight` is in plain loads.
  void spend(uintptr_t address, uint32_t weight, const Site& site, bool is_in_step) {
    share_.addresses |= uint64_t{1} << (address * 0x9E3779B97F4A7C15 >> 58);
    if ((share_.spent += weight) >= kShare) end_share(site, is_in_step);
  }
  void note_work() { has_worked_ = true; }

  Warps warps{*this};
  ThreadOrder order;
  ThreadAccesses accesses{order};

  // Of the kernel's scalar code, since the threads' last turn.
  uint32_t kernel_loads = 0;
  bool kernel_has_stored = false;

 private:
  friend class Unhooked;

  static constexpr uint32_t kShare = 256;

  struct Share {
    uint64_t addresses = 0;  // a bit for the hash of each
    uint32_t spent = 0;
    uint32_t earlier = 0;  // shares that the thread has gone on after
  };

  static void take_turn(std::unique_ptr<SimtFunction> self, bool kernel_has_worked);
  void prepare(Core& core, const ascref_simt_function& given);
  bool run_warps();
  bool is_deadlocked(bool kernel_has_worked);
  [[gnu::cold]] void report_deadlock() const;
  [[gnu::noinline]] void end_share(const Site& site, bool is_in_step);

  void run_thread(uint32_t thread) noexcept override;
  void meet(Lanes lanes) override;
  void pass_barrier() override;
  bool end_round() override;

  Core* core_ = nullptr;
  ascref_simt_function given_{};
  std::vector<uint8_t> argument_room_;
  void* arguments_ = nullptr;
  std::vector<ascref_dim3> indices_;  // of each thread, for the shape of `given_`
  std::vector<Errand> errands_;
  std::vector<bool> fenced_device_;
  bool has_device_fences_ = false;
  std::vector<Site> divergent_barriers_;  // that have been reported

  // The host thread's variables, which are slow to look up from a shared library.
  ascref_dim3* index_ = nullptr;
  const ascref_simt_frame** innermost_ = nullptr;
  const void** kernel_frame_ = nullptr;

  Share share_;
  bool has_worked_ = false;       // in this round
  bool turn_has_worked_ = false;  // in this turn
  uint32_t spins_ = 0;            // in this round
  uint32_t spun_rounds_ = 0;      // in this turn
  uint64_t turn_spins_ = 0;
  uint64_t idle_turns_ = 0;
  uint64_t idle_mark_ = 0;  // the device's idle accesses after the last of them
  Site spin_site_{};
  uint32_t spinner_ = 0;
};

// While this lives, the hooks pass over a handler or an operator new of the user's.
class Unhooked {
 public:
  explicit Unhooked(const SimtFunction& function)
      : variable_(*function.kernel_frame_), frame_(std::exchange(variable_, nullptr)) {}
  ~Unhooked() { variable_ = frame_; }
  Unhooked(const Unhooked&) = delete;
  Unhooked& operator=(const Unhooked&) = delete;

 private:
  const void*& variable_;
  const void* frame_;
};

// Gives each of these lanes the result of its exchange.
void answer_exchanges(Lanes lanes, SimtFunction::Errand* errands);

// Reports a barrier that not every thread is at, unless its line is among `reported`.
void judge_barrier(Core& core, const Warps& warps, std::vector<Site>& reported);

}  // namespace ascref
