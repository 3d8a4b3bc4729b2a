// Happens-before between pipes, as vector clocks. It holds the state and judges nothing.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <new>
#include <vector>

#include "report/site.h"

namespace ascref {

// Each pipe numbers its instructions from 1. A clock has, for each pipe, the last one known done.
using Clock = std::array<uint64_t, kPipeCount>;

inline constexpr size_t kEventIds = 16;  // the most that any API has
inline constexpr size_t kMutexIds = 32;

// Calls `visit` with the number of each set bit.
template <class Visit>
void for_each_bit(uint32_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<size_t>(__builtin_ctz(bits)));
}

struct FlagId {
  Pipe from;
  Pipe to;
  uint8_t id;

  size_t index() const { return (from * kPipeCount + to) * kEventIds + id; }
  static FlagId at(size_t index) {
    return {kPipes[index / kEventIds / kPipeCount], kPipes[index / kEventIds % kPipeCount],
            static_cast<uint8_t>(index % kEventIds)};
  }
};

class Pipes {
 public:
  static constexpr size_t kFlagCount = kPipeCount * kPipeCount * kEventIds;
  using FlagSet = std::bitset<kFlagCount>;

  struct Flag {
    Clock clock;
    Site site;
    TracePoint drawn;
  };

  struct Mutex {
    Site site;  // of the lock that holds it
    Pipe holder;
    bool blocking;
    std::array<Clock, kPipeCount> unlocks;  // by the pipe that unlocked
    TracePoint last_unlock;
  };

  // How much of `pipe` is done before the next instruction of `observer`, which locks `mutexes`.
  uint64_t done(Pipe observer, Pipe pipe, uint32_t mutexes = 0) const {
    uint64_t last = clocks_[observer][pipe];
    for_each_bit(mutexes,
                 [&](size_t id) { last = std::max(last, unlocks_by_others(observer, id)[pipe]); });
    return last;
  }
  uint64_t issued(Pipe pipe) const { return issued_[pipe]; }
  // Whether a wait, a flag or a mutex stands on all that the pipe has been given.
  bool is_awaited(Pipe pipe) const { return published_[pipe] == issued_[pipe]; }

  void issue(Pipe pipe) {
    busy_ |= 1U << pipe;
    ++issued_[pipe];
  }
  // A bit for each pipe that has worked since the last full barrier.
  uint32_t busy() const { return busy_; }
  void barrier(Pipe pipe) { clocks_[pipe][pipe] = issued_[pipe]; }
  void barrier_all() {
    clocks_.fill(issued_);
    published_ = issued_;
    busy_ = 0;
  }
  void hold(Pipe pipe, const Clock& until);
  void order(Pipe from, Pipe to) { hold(to, after(from)); }
  // What is done once `pipe` has done its work so far.
  Clock after(Pipe pipe);

  const FlagSet& raised() const { return raised_; }
  // Only for one that has been raised at some time.
  const Flag& flag(FlagId id) const {
    return *std::launder(reinterpret_cast<const Flag*>(flags_[id.index()]));
  }
  void notify(FlagId id, const Site& site, const TracePoint& drawn);
  void wait(FlagId id);

  uint32_t locked() const { return locked_; }
  const Mutex& mutex(size_t id) const { return mutexes_[id]; }
  void lock(Pipe pipe, size_t id, bool blocking, const Site& site);
  void unlock(Pipe pipe, size_t id, bool blocking);

  // For the trace: where a mutex was last unlocked in this kernel.
  TracePoint last_unlock(size_t id) const {
    return (ever_unlocked_ >> id & 1) != 0 ? mutexes_[id].last_unlock : TracePoint{};
  }
  void set_last_unlock(size_t id, const TracePoint& drawn) { mutexes_[id].last_unlock = drawn; }

  // The numbers on `pipe` that some clock stands at, in order. Nothing can ever tell apart two
  // instructions that have none of these between them.
  void collect_marks(Pipe pipe, std::vector<uint64_t>& marks) const;
  static constexpr size_t kMostMarks = 1 + kPipeCount + kFlagCount + kMutexIds * kPipeCount;

  // The last of those marks before the pipe's latest instruction, or a later number.
  uint64_t last_mark(Pipe pipe) const {
    const uint64_t own = clocks_[pipe][pipe];
    return own < issued_[pipe] && own > published_[pipe] ? own : published_[pipe];
  }

  // Everything is done, and no flag or lock is left.
  void reset();

  FlagSet held_by_queues;

 private:
  Clock unlocks_by_others(Pipe pipe, size_t id) const;

  Clock issued_{};
  Clock published_{};  // the most of each pipe that another pipe, a flag or a mutex can know of
  std::array<Clock, kPipeCount> clocks_{};
  FlagSet raised_;
  uint32_t busy_ = 0;
  uint32_t locked_ = 0;
  uint32_t ever_unlocked_ = 0;
  std::array<Mutex, kMutexIds> mutexes_{};
  alignas(Flag) std::byte flags_[kFlagCount][sizeof(Flag)];  // left unset: most pages stay unused
};

}  // namespace ascref
