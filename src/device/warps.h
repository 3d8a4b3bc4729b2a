// Runs the SIMT threads of one block on fibers, one at a time and always in the same order.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "ascref/simt.h"
#include "device/context.h"
#include "report/site.h"

namespace ascref {

inline constexpr uint32_t kWarpLanes = ASCREF_WARP_LANES;

// Some threads of one warp.
struct Lanes {
  uint32_t first;  // the thread in lane 0
  uint32_t mask;
};

// The warps take turns. In its turn, each lane runs until it ends or has to stop. A fiber runs
// thread after thread until one stops, so most functions need only one.
class Warps {
 public:
  enum class Stop : uint8_t {
    kExchange,  // for every lane of the warp that can still come here
    kStep,      // the same, but not for one that spins
    kSpin,      // until the warp's next turn
    kBarrier,
  };

  class Client {
   public:
    virtual void run_thread(uint32_t thread) noexcept = 0;
    // These lanes have stopped at one place, and now go on.
    virtual void meet(Lanes lanes) = 0;
    // Every thread is at a barrier, or has ended.
    virtual void pass_barrier() = 0;
    // Each warp has had a turn. Returns whether they get another before the caller has one.
    virtual bool end_round() = 0;

   protected:
    ~Client() = default;
  };

  explicit Warps(Client& client) : client_(client) { caller_.make_light(); }

  void start(uint32_t thread_count);

  // Returns whether all threads have ended. If not, it may be called again.
  bool run();

  // The running thread is at `site`, within these frames. Returns when it goes on.
  void stop(Stop kind, const Site& site, const ascref_simt_frame* frames);

  void skip_unstarted_threads();

  // Ends every thread where it stands. No destructor of its frames runs.
  void abandon();

  uint32_t running() const { return running_; }
  uint32_t thread_count() const { return thread_count_; }
  bool is_at(uint32_t thread, Stop kind) const {
    return (warps_[thread / kWarpLanes].at(kind) >> thread % kWarpLanes & 1) != 0;
  }
  const Site& site_of(uint32_t thread) const { return threads_[thread].site; }

 private:
  static constexpr uint32_t kNobody = UINT32_MAX;

  struct Thread {
    Context* fiber = nullptr;  // while it is stopped
    Site site{};
    std::vector<uint64_t> path;  // its frames, the outermost first
  };

  // Each mask has a bit for a lane.
  struct Warp {
    uint32_t ready = 0;
    std::array<uint32_t, 4> stopped{};

    uint32_t& at(Stop kind) { return stopped[static_cast<size_t>(kind)]; }
    uint32_t at(Stop kind) const { return stopped[static_cast<size_t>(kind)]; }
    uint32_t unsettled() const { return at(Stop::kExchange) | at(Stop::kStep) | at(Stop::kSpin); }
  };

  static Context& run_fiber(void* warps);
  static bool is_behind(const Thread& a, const Thread& b);
  uint32_t choose_next() noexcept;
  bool begin_round();
  void begin_turn(uint32_t number);
  Context& context_for(uint32_t thread) noexcept;

  Client& client_;
  std::vector<Thread> threads_;
  std::vector<Warp> warps_;
  uint32_t thread_count_ = 0;
  uint32_t turn_ = 0;
  uint32_t running_ = kNobody;
  bool has_ended_ = true;
  bool is_out_of_memory_ = false;

  Context caller_;
  Context* current_ = nullptr;
  std::vector<std::unique_ptr<Context>> fibers_;  // the first `fibers_in_use_` have been started
  size_t fibers_in_use_ = 0;
  std::vector<Context*> idle_fibers_;  // among those
};

}  // namespace ascref
