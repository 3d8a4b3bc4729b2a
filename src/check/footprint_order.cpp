// The checks of a footprint against earlier ones, and the record that later ones are checked on.
#include "check/footprint.h"
#include "core/host.h"
#include "core/locks.h"
#include "core/memory_map.h"

namespace ascref {
namespace {

constexpr const char* kMergeStatus = "the merge status";

// The calls that would order `to` after `from`, as the user's API spells them.
std::string fix_for(const Call& call, Pipe from, Pipe to) {
  const char* a = kPipeNames[from];
  const char* b = kPipeNames[to];
  if (call.dialect == ASCREF_DIALECT_TILE) {
    if (from == to) return "put pl.system.bar_all() between the two calls";
    return format(
        "give the tiles a common mutex id, or put pl.system.sync_src and sync_dst with "
        "set_pipe=pl.PipeType.%s, wait_pipe=pl.PipeType.%s between the two calls",
        a, b);
  }
  const bool is_c = call.dialect == ASCREF_DIALECT_C;
  if (from == to)
    return format(is_c ? "put asc_sync_pipe(PIPE_%s) between the two calls"
                       : "put PipeBarrier<PIPE_%s>() between the two calls",
                  a);
  uint8_t id = 0;
  while (id + 1 < call.chip().event_ids && call.core.pipes.raised()[FlagId{from, to, id}.index()])
    ++id;
  return format(is_c ? "put asc_sync_notify(PIPE_%s, PIPE_%s, EVENT_ID%d) after the earlier call, "
                       "and asc_sync_wait(PIPE_%s, PIPE_%s, EVENT_ID%d) before this one"
                     : "put SetFlag<HardEvent::%s_%s>(%d) after the earlier call, and "
                       "WaitFlag<HardEvent::%s_%s>(%d) before this one",
                a, b, id, a, b, id);
}

std::string describe_side(const char* which, const RaceSide& side) {
  return format("%s: %s: %s %s %s on pipe %s", which,
                location(side.site.file, side.site.line).c_str(), printable(side.site.call).c_str(),
                side.writes ? "writes" : "reads", printable(side.operand).c_str(),
                kPipeNames[side.pipe]);
}

[[gnu::cold]] void report_race(Call& call, const Operand& operand, const RaceSide& earlier,
                               const RaceSide& later, const ByteRange& shared) {
  const bool both_vector = earlier.pipe == kV && later.pipe == kV;
  const ascref_rule rule =
      both_vector ? ASCREF_RULE_MISSING_VECTOR_BARRIER : ASCREF_RULE_MISSING_SYNC;
  if (!call.watches(rule)) return;
  const bool is_memory = operand.name() != kMergeStatus;
  const bool on_stack = operand.place.kind == Place::kHost && is_on_stack(shared.begin);
  const std::string message =
      format("%s after %s: %s on pipe %s does not wait for %s on pipe %s at %s",
             later.writes ? "write" : "read", earlier.writes ? "write" : "read", later.operand,
             kPipeNames[later.pipe], earlier.site.call, kPipeNames[earlier.pipe],
             location(earlier.site.file, earlier.site.line).c_str());
  const Finding finding = call.report_as(
      rule, on_stack ? ASCREF_SEVERITY_WARNING : call.severity(rule), call.site, message);
  finding.operand(later.operand).race(earlier, later).help(fix_for(call, earlier.pipe, later.pipe));
  finding.detail(describe_side("earlier", earlier)).detail(describe_side("later", later));
  if (!is_memory) return;
  Place start = operand.place;
  start.offset += shared.begin - operand.address();
  const uint64_t size = shared.end - shared.begin;
  finding.detail(format("they share %" PRIu64 " byte%s from %s", size, size == 1 ? "" : "s",
                        describe_place(start, shared.begin).c_str()));
  if (start.kind == Place::kUb)
    finding.ub_range(static_cast<int64_t>(start.offset), static_cast<int64_t>(start.offset + size));
  if (on_stack)
    finding.detail(
        "this is a warning because two functions' local arrays can share a stack address");
}

}  // namespace

// Only the C API on a2 leaves pipe V to the user.
bool Footprint::is_vector_ordered() const {
  return pipe_ == kV && !(call_.dialect == ASCREF_DIALECT_C && call_.is_chip(ASCREF_CHIP_A2));
}

Operand Footprint::merge_status() const {
  ascref_operand status = ascref_operand_at(&call_.core.merge);
  status.name = kMergeStatus;
  return {{status, Extent::bytes(1), pipe_ == kV}, {}, nullptr, 0};
}

void Footprint::judge_order(const Operand& operand, Pipe other, uint64_t done) {
  History::Conflict conflict;
  operand.for_each_extent([&](const Extent& bytes) {
    if (conflict.earlier == nullptr)
      conflict = call_.core.history.find(other, done, bytes, operand.is_write);
  });
  if (conflict.earlier == nullptr) return;
  if (pipe_ == kS && call_.dialect == ASCREF_DIALECT_ASCENDC) {
    awaited_pipes_ |= 1U << other;  // that API's compiler puts the wait in
  } else {
    report_race(call_, operand,
                {conflict.earlier->site, conflict.earlier->operand, other, conflict.earlier_writes},
                {call_.site, operand.name(), pipe_, operand.is_write}, conflict.shared);
  }
}

bool Footprint::check() {
  const Pipes& pipes = call_.core.pipes;
  for_each_bit(mutexes_, [&](size_t id) { judge_lock(call_, id); });
  if (!overlaps_judged_) judge_overlaps();
  for_each_bit(pipes.busy() & ~(is_vector_ordered() ? 1U << kV : 0), [&](size_t number) {
    const Pipe other = kPipes[number];
    const uint64_t done = pipes.done(pipe_, other, mutexes_);
    if (done == pipes.issued(other)) return;
    for (const Operand& operand : *this) {
      if (operand.data != nullptr) judge_order(operand, other, done);
    }
    // Merges retire in order, so only a reader of their status can race.
    if (touches_merge_status_ && pipe_ != kV) judge_order(merge_status(), other, done);
  });
  return !call_.refused();
}

void Footprint::remember(const Operand& operand) const {
  Core& core = call_.core;
  operand.for_each_extent([&](const Extent& bytes) {
    core.totals.dropped_accesses +=
        core.history.record(core.pipes, pipe_, operand.is_write,
                            {bytes, core.pipes.issued(pipe_), call_.site, operand.name()});
  });
}

void Footprint::record() {
  Core& core = call_.core;
  Pipes& pipes = core.pipes;
  if (core.tracing) draw();
  if (pipe_ == kS) {  // whatever S does comes before all later work, so there is nothing to keep
    for_each_bit(awaited_pipes_, [&](size_t other) { pipes.order(kPipes[other], kS); });
    return;
  }
  for_each_bit(mutexes_, [&](size_t id) { pipes.lock(pipe_, id, true, call_.site); });
  pipes.issue(pipe_);
  if (is_vector_ordered()) pipes.barrier(kV);
  const uint64_t mark = pipes.last_mark(pipe_);
  for (const Operand& operand : *this) {
    const uint64_t begin = operand.address() + operand.extent.begin;
    const bool is_one_piece = operand.ranges.count == 0 && operand.extent.count == 1;
    if (!is_one_piece ||
        !core.history.extend(pipe_, operand.is_write, mark, {begin, begin + operand.extent.size},
                             call_.site, operand.name())) {
      remember(operand);
    }
  }
  if (touches_merge_status_) remember(merge_status());
  for_each_bit(mutexes_, [&](size_t id) { pipes.unlock(pipe_, id, true); });
}

}  // namespace ascref
