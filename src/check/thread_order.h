// Happens-before between the SIMT threads of one block. It holds the state and judges nothing.
#pragma once

#include <unordered_map>

#include "device/warps.h"

namespace ascref {

// One clock serves all threads, and ticks when any of them synchronise. It runs on from function to
// function, so whatever an earlier function left behind is in the past.
class ThreadOrder {
 public:
  void start(uint32_t thread_count);

  uint32_t now() const { return now_; }
  bool is_worn_out() const { return now_ > UINT32_MAX / 2; }

  // Whether what `earlier` did at that time is done before the next access of `later`.
  bool precedes(uint32_t earlier, uint32_t time, uint32_t later) const {
    if (time < last_barrier_ || earlier == later) return true;
    const View& view = threads_[later].view;
    return (earlier / kWarpLanes == later / kWarpLanes &&
            time < view.lanes[earlier % kWarpLanes]) ||
           (view.others && time < (*view.others)[earlier]);
  }

  void pass_barrier();
  void meet(Lanes lanes);

  // The lanes meet, and each flag that one of them then sets carries what they know now.
  void fence(Lanes lanes);
  bool has_fenced(uint32_t thread) const { return has_fences_ && !threads_[thread].fences.empty(); }
  bool has_fences() const { return has_fences_; }

  void set_flag(uint32_t thread, uintptr_t address);
  void see_flag(uint32_t thread, uintptr_t address);
  // The flag is a plain store, which `writer` made at that time.
  void see_store(uint32_t thread, uint32_t writer, uint32_t time);

 private:
  // For each thread, the time before which all that it did is done. It never changes, so it is
  // shared.
  using Times = std::shared_ptr<const std::vector<uint32_t>>;

  struct View {
    std::array<uint32_t, kWarpLanes> lanes{};  // of the thread's own warp
    Times others;
  };

  struct Fence {
    uint32_t time;
    uint32_t first;
    View view;
    Times whole;  // both parts of the view, once they are needed
  };

  struct Thread {
    View view;
    std::vector<std::shared_ptr<Fence>> fences;  // since the last barrier, the oldest first
  };

  static Times both(const Times& older, const Times& newer);
  const Times& times_of(Fence& fence) const;

  std::vector<Thread> threads_;
  std::unordered_map<uintptr_t, Times> flags_;
  uint32_t thread_count_ = 0;
  uint32_t now_ = 0;
  uint32_t last_barrier_ = 0;
  bool has_fences_ = false;
};

}  // namespace ascref
