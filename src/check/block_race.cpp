#include "check/block_race.h"

#include "check/race.h"

namespace ascref {
namespace {

using Rival = BlockHistory::Rival;

bool polls_a_flag(const Device& device, const GlobalAccess& access) {
  return std::any_of(device.spins.begin(), device.spins.end(), [&](const Spin& spin) {
    return spin.reads_a_flag && spin.site == access.site;
  });
}

// A load, or an atomic that a lock is made of. One that only adds to a total waits for nothing.
bool reads_past_the_cache(const GlobalAccess& access) {
  return access.path == Path::kPastCache && (!access.writes || access.atomic == Atomic::kSwap);
}

// Whether `reader` is a kernel's own way to wait for `writer`.
bool waits_for(const Device& device, const GlobalAccess& reader, const GlobalAccess& writer) {
  if (!writer.writes || (reader.writes && reader.atomic == Atomic::kNone)) return false;
  return (reads_past_the_cache(reader) && writer.path == Path::kPastCache) ||
         polls_a_flag(device, reader);
}

const char* verb_of(const GlobalAccess& access) {
  return access.atomic != Atomic::kNone ? "updates atomically" : access.writes ? "writes" : "reads";
}

const char* fix_for_blocks(const Call& call, const GlobalAccess& one, const GlobalAccess& other) {
  if (one.atomic != Atomic::kNone && other.atomic != Atomic::kNone)
    return "atomics of different kinds do not commute; put a barrier between the two";
  if (call.dialect == ASCREF_DIALECT_TILE) return "give each block its own part of the tensor";
  if (call.dialect == ASCREF_DIALECT_C) {
    return "give each block its own bytes, or put asc_sync_inter_arrive and asc_sync_inter_wait "
           "between the two calls; a copy that is rounded up to 32 bytes may reach into a "
           "neighbour";
  }
  return "give each block its own bytes, or put SyncAll() between the two calls; DataCopy moves "
         "whole blocks of 32 bytes, and DataCopyPad moves an exact size";
}

}  // namespace

void report_block_race(Call& call, const GlobalUse& use, const GlobalAccess& other,
                       const ByteRange& shared) {
  const GlobalAccess& own = use.access;
  const RaceSide earlier{other.site, other.operand, other.pipe, other.writes};
  const RaceSide later{own.site, own.operand, own.pipe, own.writes};
  call.report_as(ASCREF_RULE_BLOCK_RACE, call.severity(ASCREF_RULE_BLOCK_RACE), own.site,
                 format("block %" PRId64 " %s bytes that block %" PRId64
                        " %s in %s, and nothing orders the two",
                        own.block, verb_of(own), other.block, verb_of(other),
                        describe_call(other.site).c_str()))
      .operand(later.operand)
      .race(earlier, later)
      .detail(describe_side(format("block %" PRId64, other.block), earlier))
      .detail(describe_side(format("block %" PRId64, own.block), later))
      .detail("they share " + describe_bytes(use.place, use.address, shared))
      .help(fix_for_blocks(call, own, other));
}

bool judge_block_race(Call& call, const GlobalUse& use, std::vector<Suspect>& suspects) {
  const Device& device = call.core.device;
  const GlobalAccess& own = use.access;
  std::optional<Rival> race;
  for_each_unordered(call.core, own, use.bytes, [&](const Rival& rival) {
    const GlobalAccess& other = *rival.access;
    if (race || waits_for(device, own, other) || waits_for(device, other, own)) return;
    const bool is_plain = own.atomic == Atomic::kNone && other.atomic == Atomic::kNone;
    // A block that reads what it has itself written has been judged at that write.
    if (is_plain && !own.writes && device.history.has_written(own.block, rival, rival.moment.time))
      return;
    if (is_plain && own.writes &&
        (other.writes || device.history.has_written(other.block, rival, 0))) {
      suspects.push_back({other, rival.shared});
    } else {
      race = rival;
    }
  });
  if (race) report_block_race(call, use, *race->access, race->shared);
  return race.has_value();
}

void learn_from_flag(Core& core, const GlobalUse& use) {
  Device& device = core.device;
  if (!reads_past_the_cache(use.access) && !polls_a_flag(device, use.access)) return;
  std::vector<Signal> signals;
  for_each_unordered_write(core, use.access, use.bytes, [&](const Rival& rival) {
    if (waits_for(device, use.access, *rival.access))
      signals.push_back(device.order.signal_of(rival.moment));
  });
  if (!signals.empty()) device.learn(core, kS, join(signals.data(), signals.size()));
}

}  // namespace ascref
