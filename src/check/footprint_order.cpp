// The checks of a footprint against the core's earlier ones, and the record that later ones are
// checked on.
#include "check/auto_sync.h"
#include "check/cube_parcels.h"
#include "check/footprint.h"
#include "check/place.h"
#include "check/race.h"
#include "core/locks.h"

namespace ascref {
namespace {

// The calls that would order `to` after `from`, as the user's API spells them.
std::string fix_for(const Call& call, Pipe from, Pipe to) {
  const char* a = kPipeNames[from];
  const char* b = kPipeNames[to];
  if (call.dialect == ASCREF_DIALECT_TILE) {
    const LaunchShape& launch = call.core.device.launch;
    if (from == kFix && launch.runs_cubes && !launch.is_cube(call.core.block))
      return format(
          "give wait_cross_core pipe=pl.PipeType.%s, or order that pipe after the one that waits",
          b);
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

// Why a device may get away with a race, or null.
const char* excuse_for(const Call& call, const Operand& operand, const RaceSide& earlier,
                       uintptr_t address) {
  if (earlier.pipe == kS && !earlier.writes)
    return "a scalar load is over as soon as the kernel has used its value";
  if (operand.place.kind == Place::kHost && is_on_a_stack(call.core, address))
    return "two functions' local arrays can share a stack address";
  return nullptr;
}

[[gnu::cold]] void report_race(Call& call, const Operand& operand, const RaceSide& earlier,
                               const RaceSide& later, const ByteRange& shared) {
  const bool both_vector = earlier.pipe == kV && later.pipe == kV;
  const ascref_rule rule =
      both_vector ? ASCREF_RULE_MISSING_VECTOR_BARRIER : ASCREF_RULE_MISSING_SYNC;
  if (!call.watches(rule)) return;
  const char* excuse = call.core.options.severities[rule] == ASCREF_SEVERITY_DEFAULT
                           ? excuse_for(call, operand, earlier, shared.begin)
                           : nullptr;
  const std::string message =
      format("%s after %s: %s on pipe %s does not wait for %s on pipe %s at %s",
             later.writes ? "write" : "read", earlier.writes ? "write" : "read", later.operand,
             kPipeNames[later.pipe], earlier.site.call, kPipeNames[earlier.pipe],
             location(earlier.site.file, earlier.site.line).c_str());
  const Finding finding = call.report_as(
      rule, excuse != nullptr ? ASCREF_SEVERITY_WARNING : call.severity(rule), call.site, message);
  finding.operand(later.operand).race(earlier, later).help(fix_for(call, earlier.pipe, later.pipe));
  finding.detail(describe_side("earlier", earlier)).detail(describe_side("later", later));
  if (operand.data == nullptr) return;  // a register
  finding.detail("they share " + describe_bytes(operand.place, operand.address(), shared));
  if (operand.place.kind == Place::kUb) {
    const uintptr_t ub = call.core.memory.ub.begin();
    finding.ub_range(static_cast<int64_t>(shared.begin - ub),
                     static_cast<int64_t>(shared.end - ub));
  }
  if (excuse != nullptr) finding.detail(format("this is a warning because %s", excuse));
}

Touch touch_of(const Operand& operand) { return operand.is_write ? Touch::kWrite : Touch::kRead; }

}  // namespace

bool Footprint::is_automatic(const Operand& operand) const {
  return orders_scalar_access(call_, operand.is_write && operand.space == ASCREF_GM,
                              operand.path == Path::kPastCache);
}

Operand Footprint::register_operand() const {
  return {{register_, Extent::bytes(1), pipe_ == kV}, {}, nullptr, 0};
}

void Footprint::judge_order(const Operand& operand, Issuer other, uint64_t done) {
  const History::Conflict conflict = call_.core.history.find(
      other, done, operand.bytes(), touch_of(operand), static_cast<uint8_t>(operand.atomic));
  if (conflict.earlier == nullptr) return;
  if (pipe_ == kS ? is_automatic(operand) : other == kAutomaticScalar && compiler_sees(call_)) {
    awaited_pipes_ |= 1U << pipe_of(other);
    return;
  }
  report_race(
      call_, operand,
      {conflict.earlier->site, conflict.earlier->operand, pipe_of(other), conflict.earlier_writes},
      {call_.site, operand.name(), pipe_, operand.is_write}, conflict.shared);
}

void Footprint::judge_order(Issuer other) {
  const Pipes& pipes = call_.core.pipes;
  const uint64_t done = pipes.done(pipe_, pipe_of(other), mutexes_);
  if (done == pipes.issued(pipe_of(other))) return;
  for (const Operand& operand : *this) {
    if (operand.data != nullptr) judge_order(operand, other, done);
  }
  // Pipe V writes its registers in order, so only a reader can race.
  if (register_.address != nullptr && pipe_ != kV) judge_order(register_operand(), other, done);
}

bool Footprint::check() {
  Core& core = call_.core;
  for_each_bit(mutexes_, [&](size_t id) { judge_lock(call_, id); });
  if (!overlaps_judged_) judge_overlaps();
  is_in_order_ = pipe_ == kS || (pipe_ == kV && orders_vector_calls(call_));
  const uint32_t others = core.pipes.busy() & ~(is_in_order_ ? 1U << pipe_ : 0);
  if ((others & 1U << kS) != 0) judge_order(kAutomaticScalar);
  // A wait that the compiler adds serves every earlier scalar access.
  for_each_bit(others & ~awaited_pipes_, [&](size_t other) { judge_order(other); });
  if (is_global_ || !core.unwritten_copies.empty()) judge_on_device();
  if (core.device.launch.runs_cubes && !call_.refused()) {
    for (const Operand& operand : *this) note_for_cube(call_, operand, pipe_);
  }
  return !call_.refused();
}

void Footprint::remember(const Operand& operand, Issuer issuer) const {
  Core& core = call_.core;
  core.totals.dropped_accesses +=
      core.history.record(core.pipes, issuer, touch_of(operand), operand.bytes(),
                          static_cast<uint8_t>(operand.atomic), call_.site, operand.name());
}

void Footprint::record() {
  Core& core = call_.core;
  Pipes& pipes = core.pipes;
  if (core.tracing) draw();
  for_each_bit(awaited_pipes_, [&](size_t other) { pipes.order(kPipes[other], pipe_); });
  for_each_bit(mutexes_, [&](size_t id) { pipes.lock(pipe_, id, true, call_.site); });
  pipes.issue(pipe_);
  if (pipe_ == kV && is_in_order_) pipes.barrier(kV);
  const uint64_t mark = pipes.last_mark(pipe_);
  for (const Operand& operand : *this) {
    const Issuer issuer = pipe_ == kS && is_automatic(operand) ? kAutomaticScalar : Issuer{pipe_};
    const uint64_t begin = operand.address() + operand.extent.begin;
    const bool is_one_piece =
        operand.ranges.count == 0 && operand.extent.count == 1 && operand.atomic == Atomic::kNone;
    if (!is_one_piece ||
        !core.history.extend(issuer, touch_of(operand), mark, {begin, begin + operand.extent.size},
                             call_.site, operand.name())) {
      remember(operand, issuer);
    }
  }
  if (register_.address != nullptr && pipe_ == kV) remember(register_operand(), kV);
  for_each_bit(mutexes_, [&](size_t id) { pipes.unlock(pipe_, id, true); });
  if (is_global_) record_on_device();
}

}  // namespace ascref
