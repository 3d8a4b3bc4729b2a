// Happens-before between the blocks of a launch. It holds the state and judges nothing.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/pipes.h"

namespace ascref {

// When an access to global memory was made.
struct Moment {
  int64_t block;
  Pipe pipe;
  uint64_t number;  // of its instruction, on that pipe
  uint64_t time;    // among all such accesses of the launch
};

// How far one block is known to have come.
struct Progress {
  Clock clock{};
  uint64_t time = 0;  // all that it did up to then is done, on any pipe
};

// The progress of each block; null if nothing is known. It never changes, so blocks share it.
using Knowledge = std::shared_ptr<const std::vector<Progress>>;

// What a block tells others when it signals: its own progress, and what it had learnt.
struct Signal {
  int64_t block = 0;
  Progress own;
  Knowledge learnt;
};

Knowledge join(const Signal* signals, size_t count);

class BlockOrder {
 public:
  // A signal that is sent once `pipe` has done its work so far.
  Signal signal(int64_t block, Pipes& pipes, Pipe pipe) const;

  // A flag in global memory that a block has seen: all that its writer did before it is done.
  Signal signal_of(const Moment& write) const;

  // From now on `pipe` of this block knows that. On pipe S this holds for all later calls.
  void learn(int64_t block, Pipes& pipes, Pipe pipe, const Knowledge& knowledge, uint64_t time);

  // Whether that access is done before the next instruction on `pipe` of another block.
  bool precedes(const Moment& earlier, int64_t block, const Pipes& pipes, Pipe pipe) const;

  void clear() { blocks_.clear(); }

 private:
  // It counts as an instruction on its pipe, so it reaches other pipes as any work does.
  struct Lesson {
    Pipe pipe;
    uint64_t number;
    Knowledge knowledge;

    bool reaches(const Pipes& pipes, Pipe other) const {
      return other == pipe || pipes.done(other, pipe) >= number;
    }
  };

  struct Learnt {
    Knowledge by_all_pipes;
    std::vector<Lesson> lessons;
    std::deque<std::pair<uint64_t, Knowledge>> over_time{
        {0, nullptr}};  // by any pipe, after that time
  };

  std::vector<Learnt> blocks_;
};

}  // namespace ascref
