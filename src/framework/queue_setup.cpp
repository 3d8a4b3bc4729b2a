// InitBuffer for a queue: its two pipes, its buffers, and the ids that they keep.
#include "core/locks.h"
#include "framework/ids.h"
#include "framework/pool.h"
#include "framework/queue.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

using Slots = std::vector<Pool::Slot>;

// Each buffer has the lowest mutex id that its pool has left. Returns what the pool then has.
uint64_t choose_mutexes(Call& call, uint64_t available, Slots& slots) {
  for (Pool::Slot& slot : slots) {
    slot.mutex = mutex_of_bit(available);
    available &= available - 1;
  }
  judge_mutex_is_public(call, slots.back().mutex);
  return available;
}

// A buffer that works in place has an id for each direction, and starts as if it had been freed.
void choose_events(Call& call, Pool::Route route, Slots& slots) {
  uint8_t next_filled = 0;
  uint8_t next_emptied = 0;
  for (Pool::Slot& slot : slots) {
    const std::optional<FlagId> filled = unheld_flag(call, route, next_filled);
    const std::optional<FlagId> emptied = unheld_flag(call, {route.to, route.from}, next_emptied);
    if (!filled || !emptied) return;
    judge_notify(call, *emptied);
    slot.own_filled_id = filled->id;
    slot.own_emptied_id = emptied->id;
    next_filled = filled->id + 1;
    next_emptied = emptied->id + 1;
  }
}

void take_events(Call& call, Pool::Route route, Slots& slots) {
  for (Pool::Slot& slot : slots) {
    const FlagId emptied = {route.to, route.from, slot.own_emptied_id};
    call.core.pool.taken_events[FlagId{route.from, route.to, slot.own_filled_id}.index()] = true;
    call.core.pool.taken_events[emptied.index()] = true;
    raise_queue_flag(call, slot.emptied, emptied);
  }
}

}  // namespace

bool judge_ends(Call& call, Ends ends) {
  const bool from_gm = ends.source == ASCREF_POSITION_GM;
  return (from_gm || judge_ub_position(call, "the source position", ends.source)) &&
         ((!from_gm && ends.destination == ASCREF_POSITION_GM) ||
          judge_ub_position(call, "the destination position", ends.destination));
}

// With both ends in UB, the data goes from one copy straight to the other.
Pool::Route route_between(Ends ends) {
  if (ends.source == ASCREF_POSITION_GM) return {kMte2, kV};
  if (ends.destination == ASCREF_POSITION_GM) return {kV, kMte3};
  return {kMte2, kMte3};
}

void add_queue(Call& call, const ascref_queue_spec& spec, uint32_t& id) {
  const Ends ends = {spec.source, spec.destination};
  if (!judge_ends(call, ends)) return;
  const BufferRequest request = {
      spec.destination != ASCREF_POSITION_GM ? spec.destination : spec.source, spec.subpool,
      spec.count, spec.size, spec.places};
  call.in_range("the depth", spec.depth, 0, INT32_MAX);
  if (!judge_request(call, request)) return;

  Pool& pool = call.core.pool;
  Pool::Subpool* subpool = find_by_id(pool.subpools, spec.subpool);
  Pool::Queue queue = {0, spec.subpool, route_between(ends), spec.depth,
                       Slots(static_cast<size_t>(spec.count))};
  const bool keeps_events = queue.works_in_place() && !call.chip().has_mutexes;
  uint64_t mutexes = subpool != nullptr ? subpool->mutexes : ~pool.taken_mutexes;
  if (call.chip().has_mutexes) mutexes = choose_mutexes(call, mutexes, queue.slots);
  if (keeps_events) choose_events(call, queue.route, queue.slots);
  if (call.refused()) return;

  if (pool.queues.size() == pool.queues.capacity()) pool.queues.reserve(2 * pool.queues.size() + 8);
  const std::vector<ascref_buffer> buffers = grant_request(call, request);
  for (size_t i = 0; i < buffers.size(); ++i) queue.slots[i].buffer = buffers[i];
  if (keeps_events) take_events(call, queue.route, queue.slots);
  // The queues of a custom pool, which places its own buffers, all start from its first id.
  if (subpool == nullptr) pool.taken_mutexes = ~mutexes;
  if (subpool != nullptr && spec.places == nullptr) subpool->mutexes = mutexes;
  queue.site = call.site;
  id = queue.id = pool.new_id();
  pool.queues.push_back(std::move(queue));
}

void add_queue_at(Call& call, ascref_position position, int64_t depth, int64_t count, int64_t size,
                  uint32_t& id) {
  if (!judge_ub_position(call, "the position", position)) return;
  const ascref_position source = position == ASCREF_VECIN ? ASCREF_POSITION_GM : position;
  const ascref_position destination = position == ASCREF_VECOUT ? ASCREF_POSITION_GM : position;
  add_queue(call, {sizeof(ascref_queue_spec), source, destination, 0, depth, count, size, nullptr},
            id);
}

}  // namespace ascref
