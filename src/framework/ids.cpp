#include "framework/ids.h"

#include "instr/sync/sync.h"

namespace ascref {
namespace {

// HardEvent::V_V has ids like any other, although its SetFlag is a barrier.
bool judge_event(Call& call, ascref_pipe from, ascref_pipe to, int64_t id) {
  if (from != ASCREF_PIPE_V || to != ASCREF_PIPE_V) return judge_flag(call, from, to, id);
  return call.in_range("the event id", id, 0, call.chip().event_ids - 1);
}

void report_not_taken(Call& call, const char* kind, int64_t id) {
  call.report(ASCREF_RULE_TOLERATED_LIMIT, "id %" PRId64 " did not come from Alloc%sID", id, kind)
      .help("release each allocated id once; a queue may be using any other");
}

}  // namespace

std::optional<FlagId> unheld_flag(Call& call, Pool::Route route, uint8_t first) {
  const Core& core = call.core;
  for (FlagId flag{route.from, route.to, first}; flag.id < call.chip().event_ids; ++flag.id) {
    if (!core.pipes.held_by_queues[flag.index()] && !core.pool.taken_events[flag.index()])
      return flag;
  }
  call.report(ASCREF_RULE_EVENTS_EXHAUSTED, "all %" PRId64 " ids of event %s_%s are held",
              call.chip().event_ids, kPipeNames[route.from], kPipeNames[route.to])
      .help(
          "AllocEventID holds one until ReleaseEventID, and an enqueued or freed buffer may hold "
          "one "
          "until it is taken again; call FreeAllEvent, or use TBuf for scratch");
  return std::nullopt;
}

bool judge_mutex_exists(Call& call, size_t id) {
  if (id < kMutexIds) return true;
  call.report(ASCREF_RULE_EVENTS_EXHAUSTED, "all %zu mutex ids are held", kMutexIds)
      .help("each buffer of a queue has one, and so has each AllocMutexID; use TBuf for scratch");
  return false;
}

void fetch_event(Call& call, ascref_pipe from, ascref_pipe to, bool take, int32_t& id) {
  if (!judge_event(call, from, to, 0)) return;
  const std::optional<FlagId> flag = unheld_flag(call, {from_abi(from), from_abi(to)});
  if (!flag) return;
  call.core.pool.taken_events[flag->index()] = take;
  id = flag->id;
}

void release_event(Call& call, ascref_pipe from, ascref_pipe to, int64_t id) {
  if (!judge_event(call, from, to, id)) return;
  auto taken = call.core.pool.taken_events[flag_of(from, to, id).index()];
  if (!taken) report_not_taken(call, "Event", id);
  if (!call.refused()) taken = false;
}

void take_mutex(Call& call, int32_t& id) {
  uint64_t& taken = call.core.pool.taken_mutexes;
  const size_t lowest = mutex_of_bit(~taken);
  if (!judge_has_mutexes(call) || !judge_mutex_exists(call, lowest)) return;
  judge_mutex_is_public(call, lowest);
  if (call.refused()) return;
  take_lowest_mutex(taken);
  id = static_cast<int32_t>(lowest);
}

void release_mutex(Call& call, int64_t id) {
  if (!judge_has_mutexes(call) || !call.in_range("the mutex id", id, 0, kMutexIds - 1)) return;
  uint64_t& taken = call.core.pool.taken_mutexes;
  if ((taken >> id & 1) == 0) report_not_taken(call, "Mutex", id);
  if (!call.refused()) taken &= ~(uint64_t{1} << id);
}

}  // namespace ascref
