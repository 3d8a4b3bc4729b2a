// How blocks signal to each other and wait, whatever call they do it with.
#include "check/cube_parcels.h"
#include "check/race.h"
#include "check/spin.h"
#include "instr/sync/blocks.h"

namespace ascref {
namespace {

[[gnu::cold]] void report_deadlock(Call& call, int64_t latecomer) {
  const std::map<int64_t, Site>& waiting = call.core.device.meetings.waiting;
  const auto other = waiting.find(latecomer);
  if (latecomer < 0 || latecomer == own_index(call.core)) {
    call.report(ASCREF_RULE_BARRIER_DEADLOCK, "this block has not set the flag that it waits for")
        .help("every block of the group sets a flag once for each time that it waits for it");
    return;
  }
  const std::string state =
      other != waiting.end() ? "waits in " + describe_call(other->second) : "has ended";
  call.report(ASCREF_RULE_BARRIER_DEADLOCK, "block %" PRId64 " %s, so this barrier never opens",
              latecomer, state.c_str())
      .help("make every block reach each SyncAll or flag, even one that has no work");
}

}  // namespace

bool judge_counter(Call& call, Meetings::Channel flag, size_t count) {
  if (count >= Meetings::kMostCounts) {
    call.report(ASCREF_RULE_DOUBLE_NOTIFY, "the counter of flag %" PRIu64 " is already at %zu",
                flag, Meetings::kMostCounts)
        .help("wait for it first; a counter that overflows stops the device");
  }
  return !call.refused();
}

bool judge_group(Call& call, const Meetings::Group& group) {
  return call.in_range("the number of blocks at a barrier", group.count, 1,
                       Scheduler::kMostWorkers);
}

void arrive(Call& call, Meetings::Channel channel, const Meetings::Group& group, Pipe pipe,
            bool is_barrier) {
  Core& core = call.core;
  Device& device = core.device;
  note_progress(core);
  const Signal signal = device.order.signal(own_index(core), core.pipes, pipe);
  const bool all_have_met =
      device.meetings.arrive(channel, group, {signal, call.site, call.trace(pipe), is_barrier});
  if (!all_have_met || group.count != device.launch.cores()) return;
  device.history.clear();
  device.order.clear();
}

void receive(Call& call, const Message& message, Pipe pipe) {
  Core& core = call.core;
  if (core.block >= 0) core.device.learn(core, pipe, message.knowledge);
  if (core.block >= 0 && core.device.launch.runs_cubes) {
    take_parcels(call, message.knowledge, pipe);
    // Its own work may have come back to it, through the cores that waited for it.
    const auto own = static_cast<size_t>(core.block);
    if (message.knowledge && own < message.knowledge->size())
      core.pipes.hold(pipe, (*message.knowledge)[own].clock);
  }
  call.trace_arrow("blocks", message.drawn, call.trace(pipe));
}

bool wait_for_group(Call& call, Meetings::Channel channel, const Meetings::Group& group,
                    Pipe pipe) {
  Device& device = call.core.device;
  std::deque<Message>& inbox = device.meetings.inbox(channel, own_index(call.core));
  if (!wait_for_blocks(call, [&] { return !inbox.empty(); })) {
    if (!device.scheduler.is_stopped())
      report_deadlock(call, device.meetings.latecomer(channel, group));
    return false;
  }
  receive(call, inbox.front(), pipe);
  inbox.pop_front();
  return true;
}

bool meet(Call& call, Meetings::Channel channel, const Meetings::Group& group, Pipe signalling,
          Pipe held, bool is_barrier) try {
  if (call.core.device.scheduler.is_stopped()) return false;
  arrive(call, channel, group, signalling, is_barrier);
  return wait_for_group(call, channel, group, held);
} catch (const std::bad_alloc&) {
  call.core.device.run_out_of_memory();  // an arrival cannot be taken back
  throw;
}

}  // namespace ascref
