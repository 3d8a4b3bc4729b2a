// The barriers and flags between the blocks of a launch. It holds the state and judges nothing.
#pragma once

#include <deque>
#include <map>

#include "device/block_order.h"

namespace ascref {

// What a block learns from a wait.
struct Message {
  Knowledge knowledge;
  Site site{};  // of the signal, or of the last one to come
  TracePoint drawn;
};

class Meetings {
 public:
  // A flag of the hardware by its id, or a barrier in software by the address of its workspace.
  using Channel = uint64_t;

  static constexpr size_t kMostCounts = 15;

  // The flags between a cube core and its vector cores count from here.
  static constexpr Channel kCubeFlags = 32;

  // Some cores with consecutive numbers.
  struct Group {
    int64_t first;
    int64_t count;
  };

  struct Arrival {
    Signal signal;
    Site site;
    TracePoint drawn;
    bool is_barrier;  // all its pipes are done, and it waits at once
  };

  // Once the whole group has arrived, each of its cores gets a message. Returns whether that has
  // now happened, and every arrival was a barrier.
  bool arrive(Channel channel, const Group& group, const Arrival& arrival);

  // The messages that a core has yet to take, oldest first.
  std::deque<Message>& inbox(Channel channel, int64_t core) { return inboxes_[{channel, core}]; }

  // A core that has arrived less often than some other, or -1.
  int64_t latecomer(Channel channel, const Group& group) const;

  template <class Visit>
  void for_each_unread(const Visit& visit) const {
    for (const auto& [key, messages] : inboxes_) {
      if (!messages.empty()) visit(key.first, key.second, messages.front());
    }
  }

  void clear();

  std::map<uintptr_t, Message> notes;        // left at flags in global memory, by address
  std::map<uintptr_t, int32_t> soft_counts;  // of the round that each software barrier is in
  std::map<int64_t, Site> waiting;           // by core

 private:
  struct Round {
    std::vector<Signal> signals;
    bool is_barrier = true;
  };

  struct Meeting {
    std::vector<size_t> ahead;  // for each core, in how many open rounds it has arrived
    std::deque<Round> rounds;
  };

  using Key = std::tuple<Channel, int64_t, int64_t>;

  std::map<Key, Meeting> meetings_;
  std::map<std::pair<Channel, int64_t>, std::deque<Message>> inboxes_;
};

}  // namespace ascref
