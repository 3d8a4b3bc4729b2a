// The four hand-overs of a queue's buffer: AllocTensor, EnQue, DeQue and FreeTensor.
#include "framework/queue.h"

#include "core/locks.h"
#include "framework/ids.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

using Route = Pool::Route;
using Slot = Pool::Slot;

constexpr const char* kRound =
    "a buffer goes AllocTensor, EnQue, DeQue, FreeTensor, and may skip only the middle two";

std::string name_of(const Pool::Queue& queue) { return "the queue from " + location(queue.site); }

std::string describe_buffers(const Pool::Queue& queue) {
  std::string lines;
  for (const Slot& slot : queue.slots) {
    const Site& site = slot.handed_over;
    const std::string state =
        slot.is_free ? "free"
                     : format("%s since %s at %s", slot.turn != 0 ? "enqueued" : "in use",
                              printable(surviving(site.call)).c_str(), location(site).c_str());
    lines += format("%sbuffer %td is %s", lines.empty() ? "" : "\n", &slot - queue.slots.data(),
                    state.c_str());
  }
  return lines;
}

// The message names the queue, between `before` and `after`.
void fail(Call& call, const Pool::Queue& queue, const std::string& before, const std::string& after,
          const char* help) {
  call.report(ASCREF_RULE_QUEUE_STATE, "%s", (before + name_of(queue) + after).c_str())
      .detail(describe_buffers(queue))
      .help(help);
}

// The queue, or null after reporting that there is none.
Pool::Queue* live_queue(Call& call, uint32_t id) {
  Pool::Queue* queue = find_by_id(call.core.pool.queues, id);
  if (queue == nullptr) {
    call.report(ASCREF_RULE_QUEUE_STATE, "this queue has no buffers")
        .help("call InitBuffer on it first, and again after TPipe::Reset");
  }
  return queue;
}

// The slot of a tensor that the kernel hands back, or null after reporting why not.
Slot* slot_in_use(Call& call, Pool::Queue& queue, uint32_t buffer) {
  for (Slot& slot : queue.slots) {
    if (slot.buffer.id != buffer) continue;
    if (slot.is_free) fail(call, queue, "the tensor is already free in ", "", kRound);
    return slot.is_free ? nullptr : &slot;
  }
  const Region* own = call.core.memory.with_id(buffer);
  fail(call, queue, "the tensor does not belong to ", own != nullptr ? "; it is " + own->label : "",
       "hand it to the queue that allocated it");
  return nullptr;
}

int32_t enqueued_in(const Pool::Queue& queue) {
  return static_cast<int32_t>(std::count_if(queue.slots.begin(), queue.slots.end(),
                                            [](const Slot& slot) { return slot.turn != 0; }));
}

Route backwards(Route route) { return {route.to, route.from}; }

// With mutexes each end of a named route has a pipe of its own, so VECCALC can mean V.
Pipe pipe_at(ascref_position position, ascref_position other) {
  if (position == ASCREF_POSITION_GM) return other == ASCREF_VECIN ? kMte2 : kMte3;
  if (position == ASCREF_VECCALC || other == ASCREF_POSITION_GM) return kV;
  return position == ASCREF_VECIN ? kMte2 : kMte3;
}

std::optional<Route> route_of(Call& call, const Pool::Queue& queue, std::optional<Ends> ends) {
  if (!ends) return queue.route;
  if (!judge_ends(call, *ends) || !call.in_range("the depth", queue.depth, 1, INT32_MAX))
    return std::nullopt;
  if (!call.chip().has_mutexes) return route_between(*ends);
  return Route{pipe_at(ends->source, ends->destination), pipe_at(ends->destination, ends->source)};
}

void lower_queue_flag(Call& call, std::optional<FlagId>& kept) {
  if (!kept) return;
  wait(call, *kept);
  call.core.pipes.held_by_queues[kept->index()] = false;
  kept.reset();
}

bool judge_slot_mutex(Call& call, const Slot& slot) {
  if (judge_mutex_exists(call, slot.mutex)) judge_lock(call, slot.mutex);
  return !call.refused();
}

// The first half of a hand-over: the route's first pipe is done with the buffer.
bool send(Call& call, const Pool::Queue& queue, Slot& slot, Route route, bool is_filled) {
  if (call.chip().has_mutexes) {
    if (judge_slot_mutex(call, slot)) signal_mutex(call, route.from, slot.mutex);
    return !call.refused();
  }
  const std::optional<FlagId> flag =
      queue.works_in_place()
          ? FlagId{route.from, route.to, is_filled ? slot.own_filled_id : slot.own_emptied_id}
          : unheld_flag(call, route);
  if (flag) judge_notify(call, *flag);
  if (!flag || call.refused()) return false;
  raise_queue_flag(call, is_filled ? slot.filled : slot.emptied, *flag);
  return true;
}

// The second half: its other pipe waits for that.
bool receive(Call& call, const Pool::Queue& queue, const Slot& slot, Route route,
             std::optional<FlagId>& flag) {
  if (call.chip().has_mutexes) {
    if (judge_slot_mutex(call, slot)) await_mutex(call, route.to, slot.mutex);
    return !call.refused();
  }
  if (flag && (flag->from != route.from || flag->to != route.to)) {
    fail(call, queue,
         format("this waits for event %s_%s, but EnQue raised %s_%s for ", kPipeNames[route.from],
                kPipeNames[route.to], kPipeNames[flag->from], kPipeNames[flag->to]),
         "", "give EnQue and DeQue the same positions");
  } else if (flag) {
    judge_wait(call, *flag);
  }
  if (!call.refused()) lower_queue_flag(call, flag);
  return !call.refused();
}

}  // namespace

void raise_queue_flag(Call& call, std::optional<FlagId>& kept, FlagId flag) {
  notify(call, flag);
  call.core.pipes.held_by_queues[flag.index()] = true;
  kept = flag;
}

void await_freed_buffers(Call& call, Pool::Queue& queue) {
  for (Slot& slot : queue.slots) lower_queue_flag(call, slot.emptied);
}

void report_enqueued(Call& call, std::optional<uint32_t> subpool) {
  constexpr ascref_rule kRule = ASCREF_RULE_NOTIFY_UNCONSUMED;
  const Pipes& pipes = call.core.pipes;
  for (const Pool::Queue& queue : call.core.pool.queues) {
    if (subpool && queue.subpool != *subpool) continue;
    for (const Slot& slot : queue.slots) {
      if (!slot.filled || !pipes.raised()[slot.filled->index()]) continue;
      call.report_as(
              kRule, call.severity(kRule), pipes.flag(*slot.filled).site,
              name_of(queue) + " ends before a DeQue takes this tensor, so its flag stays raised")
          .help("dequeue it, or the next wait for that event passes too early");
    }
  }
}

// A device leaves the flag of an enqueued buffer raised. To report it once, this lowers it.
void retire_queue(Call& call, Pool::Queue& queue) {
  await_freed_buffers(call, queue);
  for (Slot& slot : queue.slots) {
    lower_queue_flag(call, slot.filled);
    if (!queue.works_in_place() || call.chip().has_mutexes) continue;
    const auto [from, to] = queue.route;
    call.core.pool.taken_events[FlagId{from, to, slot.own_filled_id}.index()] = false;
    call.core.pool.taken_events[FlagId{to, from, slot.own_emptied_id}.index()] = false;
  }
}

void queue_alloc(Call& call, uint32_t id, ascref_buffer& buffer) {
  Pool::Queue* queue = live_queue(call, id);
  if (queue == nullptr) return;
  const size_t count = queue->slots.size();
  for (size_t step = 0; step < count; ++step) {
    const size_t index = (queue->next + step) % count;
    Slot& slot = queue->slots[index];
    if (!slot.is_free) continue;
    if (!receive(call, *queue, slot, backwards(queue->route), slot.emptied)) return;
    slot.is_free = false;
    slot.handed_over = call.site;
    queue->next = index + 1;
    buffer = slot.buffer;
    return;
  }
  fail(call, *queue, format("all %zu buffers of ", count), " are in use",
       "call FreeTensor first, or give InitBuffer a larger num");
}

void queue_push(Call& call, uint32_t id, std::optional<Ends> ends, uint32_t buffer) {
  Pool::Queue* queue = live_queue(call, id);
  const std::optional<Route> route = queue != nullptr ? route_of(call, *queue, ends) : std::nullopt;
  Slot* slot = route ? slot_in_use(call, *queue, buffer) : nullptr;
  if (slot == nullptr) return;
  if (slot->turn != 0) return fail(call, *queue, "the tensor is still enqueued in ", "", kRound);
  if (!queue->works_in_place() && enqueued_in(*queue) >= queue->depth) {
    return fail(call, *queue, "", format(" is full at depth %" PRId64, queue->depth),
                "call DeQue first, or declare the TQue with a larger depth");
  }
  if (!send(call, *queue, *slot, *route, true)) return;
  slot->turn = ++call.core.pool.last_turn;
  slot->handed_over = call.site;
}

void queue_pop(Call& call, uint32_t id, std::optional<Ends> ends, ascref_buffer& buffer) {
  Pool::Queue* queue = live_queue(call, id);
  const std::optional<Route> route = queue != nullptr ? route_of(call, *queue, ends) : std::nullopt;
  if (!route) return;
  if (queue->works_in_place())
    return fail(call, *queue, "", " has depth 0, and keeps no order",
                "give DeQue the tensor to take");
  Slot* oldest = nullptr;
  for (Slot& slot : queue->slots) {
    if (slot.turn != 0 && (oldest == nullptr || slot.turn < oldest->turn)) oldest = &slot;
  }
  if (oldest == nullptr) return fail(call, *queue, "", " is empty", "call EnQue first");
  if (!receive(call, *queue, *oldest, *route, oldest->filled)) return;
  oldest->turn = 0;
  oldest->handed_over = call.site;
  buffer = oldest->buffer;
}

void queue_pop_in_place(Call& call, uint32_t id, uint32_t buffer) {
  Pool::Queue* queue = live_queue(call, id);
  if (queue == nullptr || !call.in_range("the depth", queue->depth, 0, 0)) return;
  Slot* slot = slot_in_use(call, *queue, buffer);
  if (slot == nullptr) return;
  if (slot->turn == 0)
    return fail(call, *queue, "the tensor is not enqueued in ", "", "call EnQue first");
  if (!receive(call, *queue, *slot, queue->route, slot->filled)) return;
  slot->turn = 0;
  slot->handed_over = call.site;
}

void queue_free(Call& call, uint32_t id, uint32_t buffer) {
  Pool::Queue* queue = live_queue(call, id);
  Slot* slot = queue != nullptr ? slot_in_use(call, *queue, buffer) : nullptr;
  if (slot == nullptr) return;
  if (slot->turn != 0) return fail(call, *queue, "the tensor is still enqueued in ", "", kRound);
  if (send(call, *queue, *slot, backwards(queue->route), false)) slot->is_free = true;
}

void queue_release_events(Call& call, uint32_t id) {
  Pool::Queue* queue = live_queue(call, id);
  if (queue == nullptr || !call.in_range("the depth", queue->depth, 1, INT32_MAX)) return;
  for (const Slot& slot : queue->slots) {
    if (slot.emptied) judge_wait(call, *slot.emptied);
  }
  if (!call.refused()) await_freed_buffers(call, *queue);
}

void queue_count(Call& call, uint32_t id, int32_t& enqueued, int32_t& idle) {
  const Pool::Queue* queue = live_queue(call, id);
  if (queue == nullptr) return;
  enqueued = enqueued_in(*queue);
  idle = static_cast<int32_t>(std::count_if(queue->slots.begin(), queue->slots.end(),
                                            [](const Slot& slot) { return slot.is_free; }));
}

}  // namespace ascref
