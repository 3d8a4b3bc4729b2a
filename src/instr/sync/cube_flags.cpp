// Flags between the cube core of a block and its two vector cores. Each direction and each vector
// core has 16 counters.
#include "check/race.h"
#include "check/spin.h"
#include "instr/sync/blocks.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

constexpr int64_t kIdsOfACore = 16;

// A flag as the calling core and one other know it.
struct CubeFlag {
  int64_t other;
  Meetings::Channel here, there;
};

std::vector<CubeFlag> judge_cube_flags(Call& call, int64_t mode, ascref_pipe pipe, int64_t id) {
  const LaunchShape& launch = call.core.device.launch;
  const int64_t own = call.core.block;
  const bool picks_a_core = launch.is_cube(own) && mode == ASCREF_CROSS_ONE_WITH_CUBE;
  judge_pipe(call, pipe);
  call.in_range("the flag id", id, 0, (picks_a_core ? 2 : 1) * kIdsOfACore - 1);
  if (call.refused()) return {};
  const Meetings::Channel on_vector = Meetings::kCubeFlags + id % kIdsOfACore;
  const auto on_cube = [&](int64_t which) { return on_vector + which * kIdsOfACore; };
  if (!launch.is_cube(own)) return {{launch.cube_of(own), on_vector, on_cube(own % 2)}};
  std::vector<CubeFlag> flags;
  for (const int64_t which : {0, 1}) {
    if (!picks_a_core || which == id / kIdsOfACore)
      flags.push_back({launch.first_vector_of(own) + which, on_cube(which), on_vector});
  }
  return flags;
}

[[gnu::cold]] void report_unset(Call& call, const CubeFlag& flag, int64_t id) {
  const Device& device = call.core.device;
  const auto waits = device.meetings.waiting.find(flag.other);
  const std::string other = device.launch.is_cube(flag.other)
                                ? "the cube core"
                                : format("vector core %" PRId64, flag.other % 2);
  const std::string state = waits != device.meetings.waiting.end()
                                ? "waits in " + describe_call(waits->second)
                                : "has ended";
  call.report(ASCREF_RULE_BARRIER_DEADLOCK, "%s of this block %s, so flag %" PRId64 " is never set",
              other.c_str(), state.c_str(), id)
      .help("set the flag there once for each wait, with the same id and mode");
}

}  // namespace

void cube_flag_set(Call& call, int64_t mode, ascref_pipe pipe, int64_t id) {
  Core& core = call.core;
  Device& device = core.device;
  const std::vector<CubeFlag> flags = judge_cube_flags(call, mode, pipe, id);
  for (const CubeFlag& flag : flags) {
    // On a device the other core runs meanwhile, so a full counter is a mistake only if it stays
    // so.
    const std::deque<Message>& inbox = device.meetings.inbox(flag.there, flag.other);
    const auto has_room = [&] { return inbox.size() < Meetings::kMostCounts; };
    if (!has_room()) wait_for_blocks(call, has_room);
    if (device.scheduler.is_stopped() || !judge_counter(call, id, inbox.size())) return;
  }
  if (call.refused()) return;
  note_progress(core);
  const Signal signal = device.order.signal(core.block, core.pipes, from_abi(pipe));
  const Message message{join(&signal, 1), call.site, call.trace(from_abi(pipe))};
  for (const CubeFlag& flag : flags)
    device.meetings.inbox(flag.there, flag.other).push_back(message);
}

void cube_flag_wait(Call& call, int64_t mode, ascref_pipe pipe, int64_t id) {
  Device& device = call.core.device;
  for (const CubeFlag& flag : judge_cube_flags(call, mode, pipe, id)) {
    std::deque<Message>& inbox = device.meetings.inbox(flag.here, call.core.block);
    if (!wait_for_blocks(call, [&] { return !inbox.empty(); })) {
      if (!device.scheduler.is_stopped()) report_unset(call, flag, id);
      return;
    }
    receive(call, inbox.front(), from_abi(pipe));
    inbox.pop_front();
  }
}

}  // namespace ascref
