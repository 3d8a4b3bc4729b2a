// TQue: buffers that go round between two pipes, with a flag at each hand-over.
#include "core/locks.h"
#include "framework/pool.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

using Slot = Pool::Slot;

// The lowest id that no queue holds, or -1 after reporting that there is none.
int unheld_event(Call& call, Pipe from, Pipe to) {
  for (uint8_t id = 0; id < call.chip().event_ids; ++id) {
    if (!call.core.pipes.held_by_queues[FlagId{from, to, id}.index()]) return id;
  }
  call.report(ASCREF_RULE_EVENTS_EXHAUSTED, "queues hold all %" PRId64 " ids of event %s_%s",
              call.chip().event_ids, kPipeNames[from], kPipeNames[to])
      .help(
          "each enqueued or freed buffer holds an id until it is taken again; use fewer queue "
          "buffers, and TBuf for scratch");
  return -1;
}

class QueueCall {
 public:
  // Data flows forward at EnQue and DeQue; an empty buffer flows back at the other two.
  QueueCall(Call& call, uint32_t id, bool forward) : call_(call), pool_(call.core.pool) {
    for (size_t i = 0; i < pool_.queue_count; ++i) {
      if (pool_.queues[i].id == id) queue = &pool_.queues[i];
    }
    if (queue == nullptr) {
      fail("this queue has no buffers",
           "call InitBuffer on it first, and again after TPipe::Reset");
      return;
    }
    from_ = queue->position == ASCREF_VECIN ? kMte2 : kV;
    to_ = queue->position == ASCREF_VECIN ? kV : kMte3;
    if (!forward) std::swap(from_, to_);
  }

  Slot* begin() const { return pool_.slots.data() + queue->first_slot; }
  Slot* end() const { return begin() + queue->slot_count; }

  void fail(const std::string& message, const char* help) const {
    call_.report(ASCREF_RULE_QUEUE_STATE, "%s", message.c_str()).help(help);
  }

  // The slot of a tensor that the kernel hands back, or null after reporting why not.
  Slot* slot_of(uint32_t buffer) const {
    if (queue == nullptr) return nullptr;
    Slot* slot =
        std::find_if(begin(), end(), [&](const Slot& mine) { return mine.buffer.id == buffer; });
    if (slot == end()) {
      fail("the tensor is not from this queue", "hand it to the queue that allocated it");
    } else if (slot->state != Slot::kTaken) {
      fail(slot->state == Slot::kFree ? "the tensor is already free"
                                      : "the tensor is still enqueued",
           "a buffer goes AllocTensor, EnQue, DeQue, FreeTensor, and may skip only the middle two");
    }
    return call_.refused() ? nullptr : slot;
  }

  bool set_flag(Slot& slot) const {
    if (queue->position == ASCREF_VECCALC) return true;
    const int id = unheld_event(call_, from_, to_);
    if (id >= 0) judge_notify(call_, flag(id));
    if (call_.refused()) return false;
    notify(call_, flag(id));
    call_.core.pipes.held_by_queues[flag(id).index()] = true;
    slot.event = id;
    return true;
  }

  bool wait_flag(Slot& slot) const {
    if (slot.event < 0) return true;
    judge_wait(call_, flag(slot.event));
    if (call_.refused()) return false;
    wait(call_, flag(slot.event));
    call_.core.pipes.held_by_queues[flag(slot.event).index()] = false;
    slot.event = -1;
    return true;
  }

  Pool::Queue* queue = nullptr;

 private:
  FlagId flag(int id) const { return {from_, to_, static_cast<uint8_t>(id)}; }

  Call& call_;
  Pool& pool_;
  Pipe from_ = kS;
  Pipe to_ = kS;
};

}  // namespace

void fetch_event(Call& call, ascref_pipe from, ascref_pipe to, int32_t& id) {
  if (!judge_flag(call, from, to, 0)) return;
  if (const int lowest = unheld_event(call, from_abi(from), from_abi(to)); lowest >= 0) id = lowest;
}

void queue_alloc(Call& call, uint32_t queue, ascref_buffer& buffer) {
  const QueueCall self(call, queue, false);
  if (self.queue == nullptr) return;
  const size_t count = self.queue->slot_count;
  for (size_t step = 0; step < count; ++step) {
    const size_t index = (self.queue->next + step) % count;
    Slot& slot = self.begin()[index];
    if (slot.state != Slot::kFree) continue;
    if (!self.wait_flag(slot)) return;
    slot.state = Slot::kTaken;
    self.queue->next = index + 1;
    buffer = slot.buffer;
    return;
  }
  self.fail(format("all %zu buffers of the queue are in use", count),
            "call FreeTensor first, or give InitBuffer a larger num");
}

void queue_push(Call& call, uint32_t queue, uint32_t buffer) {
  const QueueCall self(call, queue, true);
  Slot* slot = self.slot_of(buffer);
  if (slot == nullptr) return;
  if (std::count_if(self.begin(), self.end(), [](const Slot& other) {
        return other.state == Slot::kEnqueued;
      }) >= self.queue->depth) {
    return self.fail(format("the queue is full at depth %" PRId64, self.queue->depth),
                     "call DeQue first, or declare the TQue with a larger depth");
  }
  if (!self.set_flag(*slot)) return;
  slot->state = Slot::kEnqueued;
  slot->order = ++call.core.pool.enqueued;
}

void queue_pop(Call& call, uint32_t queue, ascref_buffer& buffer) {
  const QueueCall self(call, queue, true);
  if (self.queue == nullptr) return;
  Slot* oldest = nullptr;
  for (Slot& slot : self) {
    if (slot.state == Slot::kEnqueued && (oldest == nullptr || slot.order < oldest->order))
      oldest = &slot;
  }
  if (oldest == nullptr) return self.fail("the queue is empty", "call EnQue first");
  if (!self.wait_flag(*oldest)) return;
  oldest->state = Slot::kTaken;
  buffer = oldest->buffer;
}

void queue_free(Call& call, uint32_t queue, uint32_t buffer) {
  const QueueCall self(call, queue, false);
  Slot* slot = self.slot_of(buffer);
  if (slot != nullptr && self.set_flag(*slot)) slot->state = Slot::kFree;
}

}  // namespace ascref
