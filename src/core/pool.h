// The state of a TPipe, of the TBufPools cut from it, and of their queues.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "ascref/pool.h"
#include "core/pipes.h"

namespace ascref {

struct Pool {
  static constexpr size_t kMaxBuffers = 64;

  // The two pipes that a hand-over orders.
  struct Route {
    Pipe from;
    Pipe to;
  };

  // One buffer of a queue. A chip with mutexes orders its hand-overs by `mutex`, and any other by
  // flags: one that EnQue raises, and one that FreeTensor raises.
  struct Slot {
    ascref_buffer buffer{};
    bool is_free = true;
    uint64_t turn = 0;   // among the enqueued; 0 if it is not
    Site handed_over{};  // its latest AllocTensor, EnQue or DeQue
    size_t mutex = 0;
    std::optional<FlagId> filled;
    std::optional<FlagId> emptied;
    uint8_t own_filled_id = 0;  // a queue that works in place keeps the same two ids
    uint8_t own_emptied_id = 0;
  };

  struct Queue {
    uint32_t id;
    uint32_t subpool;
    Route route;
    int64_t depth;
    std::vector<Slot> slots;
    size_t next = 0;  // where the round robin goes on
    Site site{};      // of the call that made it

    bool works_in_place() const { return depth == 0; }
  };

  struct Subpool {
    uint32_t id = 0;
    uint64_t offset = 0;
    uint64_t size = 0;
    uint64_t used_bytes = 0;
    int64_t buffer_count = 0;
    int64_t most_buffers = 0;
    uint64_t mutexes = 0;  // a bit for each id that it can still give to a queue
    Site site{};           // of the call that made it

    uint64_t next_offset() const { return offset + used_bytes; }
  };

  bool is_open = false;
  void* owner = nullptr;
  uint64_t used_bytes = 0;
  int64_t buffer_count = 0;
  uint32_t last_id = 0;
  uint64_t last_turn = 0;
  Pipes::FlagSet taken_events;  // besides those that queues have raised
  uint64_t taken_mutexes = 0;
  std::vector<Queue> queues;
  std::vector<Subpool> subpools;
  std::map<uint32_t, int32_t> tags;  // by buffer id

  uint32_t new_id() { return ++last_id != 0 ? last_id : ++last_id; }

  void forget_flags() {
    for (Queue& queue : queues) {
      for (Slot& slot : queue.slots) slot.filled = slot.emptied = std::nullopt;
    }
  }

  void clear() {
    used_bytes = taken_mutexes = 0;
    buffer_count = 0;
    taken_events.reset();
    queues.clear();
    subpools.clear();
    tags.clear();
  }

  void reset() {
    clear();
    is_open = false;
  }
};

// The queue or subpool with this id, or null.
template <class Item>
Item* find_by_id(std::vector<Item>& items, uint32_t id) {
  const auto found =
      std::find_if(items.begin(), items.end(), [id](const Item& item) { return item.id == id; });
  return found != items.end() ? &*found : nullptr;
}

}  // namespace ascref
