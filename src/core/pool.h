// The state of a TPipe and its queues.
#pragma once

#include <array>

#include "ascref/pool.h"

namespace ascref {

struct Pool {
  static constexpr size_t kMaxBuffers = 64;

  struct Slot {
    enum State : uint8_t { kFree, kTaken, kEnqueued };

    ascref_buffer buffer;
    State state;
    int event;       // the id that its last EnQue or FreeTensor holds, or -1
    uint64_t order;  // among the enqueued
  };

  struct Queue {
    uint32_t id;
    ascref_position position;
    int64_t depth;
    size_t first_slot;
    size_t slot_count;
    size_t next;  // where the round robin goes on
  };

  bool is_open = false;
  void* owner = nullptr;
  uint64_t used_bytes = 0;
  size_t slot_count = 0;
  size_t queue_count = 0;
  uint32_t last_queue_id = 0;
  uint64_t enqueued = 0;
  std::array<Slot, kMaxBuffers> slots{};
  std::array<Queue, kMaxBuffers> queues{};

  void clear() { used_bytes = slot_count = queue_count = 0; }
};

}  // namespace ascref
