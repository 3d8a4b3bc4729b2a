#include "check/vector_function.h"

#include "ascref/reg.h"
#include "check/race.h"

namespace ascref {
namespace {

using Overtaking = VectorFunction::Overtaking;
using StreamLog = VectorFunction::Log;

constexpr int64_t kVectorStreams = ASCREF_VECTOR_STORES | ASCREF_VECTOR_LOADS;
constexpr int64_t kScalarStreams = ASCREF_SCALAR_STORES | ASCREF_SCALAR_LOADS;

bool is_store(Stream stream) { return stream == kVectorStores || stream == kScalarStores; }
bool is_scalar(Stream stream) { return stream >= kScalarStores; }

// The manual's pairs: two kinds of which one stores, or all those of one unit and of another.
bool is_barrier(int64_t from, int64_t to) {
  const auto is_unit = [](int64_t set) { return set == kVectorStreams || set == kScalarStreams; };
  const auto is_one = [](int64_t set) { return set > 0 && set <= 8 && (set & (set - 1)) == 0; };
  constexpr int64_t kStores = ASCREF_VECTOR_STORES | ASCREF_SCALAR_STORES;
  return (is_unit(from) && is_unit(to)) ||
         (is_one(from) && is_one(to) && ((from | to) & kStores) != 0);
}

std::string barrier_between(const Call& call, Stream from, Stream to) {
  constexpr const char* kInC[] = {"VST", "VLD", "ST", "LD"};
  constexpr const char* kInCpp[] = {"VEC_STORE", "VEC_LOAD", "SCALAR_STORE", "SCALAR_LOAD"};
  return call.dialect == ASCREF_DIALECT_C
             ? format("asc_mem_bar(%s_%s)", kInC[from], kInC[to])
             : format("LocalMemBar<MemType::%s, MemType::%s>()", kInCpp[from], kInCpp[to]);
}

[[gnu::cold]] Overtaking describe(const Call& call, const StreamAccess& access, Stream stream,
                                  const Site& earlier, const ByteRange& shared) {
  return {earlier,
          call.site,
          is_store(stream),
          is_store(access.stream),
          access.operand.name(),
          describe_bytes(access.operand.place, access.operand.address(), shared),
          barrier_between(call, stream, access.stream)};
}

[[gnu::cold]] void report(Call& call, const Overtaking& found) {
  constexpr ascref_rule kRule = ASCREF_RULE_MISSING_MEM_BAR;
  if (!call.watches(kRule)) return;
  const RaceSide earlier = {found.earlier, found.earlier_writes ? "dst" : "src", kV,
                            found.earlier_writes};
  const RaceSide later = {found.later, found.operand.c_str(), kV, found.later_writes};
  const std::string use = found.later == call.site
                              ? std::string()
                              : ", which " + describe_call(call.site) + " goes on to use";
  call.report_as(kRule, call.severity(kRule), later.site,
                 format("%s after %s: the call may overtake %s", later.writes ? "write" : "read",
                        earlier.writes ? "write" : "read", describe_call(earlier.site).c_str()))
      .operand(later.operand)
      .race(earlier, later)
      .detail("they share " + found.shared + use)
      .help("put " + found.barrier + " between the two");
}

// Returns its place among the function's, from 1. A loop's rounds share one.
[[gnu::cold]] uint32_t keep(VectorFunction& function, Overtaking found) {
  auto& kept = function.overtakings;
  auto* place = std::find_if(kept.begin(), kept.end(), [&](const Overtaking& old) {
    return old.earlier == found.earlier && old.later == found.later;
  });
  if (place == kept.end()) place = &kept[function.overtakings_seen++ % kept.size()];
  *place = std::move(found);
  return static_cast<uint32_t>(place - kept.begin()) + 1;
}

// A store follows the loads that its value depends on, and so the stores that those wait for.
uint64_t last_ordered(const StreamLog& log, Stream stream, const StreamAccess& access) {
  const uint64_t implied = stream == kVectorLoads
                               ? access.latest_load
                               : std::min(access.latest_load, log.done[kVectorLoads]);
  return std::max(log.done[access.stream], implied);
}

// A loop's stores go on from one to the next, so they take one place in the log.
bool extend_store(VectorFunction& function, StreamLog& log, const VectorFunction::Access& next) {
  auto old = log.accesses.rbegin();
  for (int left = 4; left != 0 && old != log.accesses.rend(); --left, ++old) {
    if (old->number <= function.latest_barrier) break;
    if (old->reg != next.reg || !(old->site == next.site) || next.bytes.begin > old->bytes.end ||
        next.bytes.end < old->bytes.begin)
      continue;
    old->bytes = hull_of(old->bytes, next.bytes);
    return true;
  }
  return false;
}

// Nothing tells which lanes of an earlier load were used. Where they may have been masked away,
// only a store to the load's own address is taken to hit any that were.
bool may_miss(const VectorFunction& function, const VectorFunction::Access& old,
              const StreamAccess& access) {
  return function.is_ragged && old.may_be_ragged &&
         !((access.is_aligned || is_scalar(access.stream)) &&
           access.operand.address() == old.bytes.begin);
}

// Visits each earlier access that this one may overtake, the latest first, while `visit` is true.
template <class Visit>
void for_each_overtaken(const VectorFunction& function, const StreamAccess& access,
                        const Visit& visit) {
  const ByteRange hull = access.bytes.hull();
  for (const Stream stream : {kVectorStores, kVectorLoads, kScalarStores}) {
    const StreamLog& log = function.logs[stream];
    if ((!is_store(stream) && !is_store(access.stream)) ||
        (is_scalar(stream) && is_scalar(access.stream)) || is_empty(overlap(log.hull, hull)))
      continue;
    const uint64_t done = last_ordered(log, stream, access);
    for (auto old = log.accesses.rbegin(); old != log.accesses.rend() && old->number > done;
         ++old) {
      if (old->reg == access.reg || is_empty(overlap(old->bytes, hull)) ||
          may_miss(function, *old, access))
        continue;
      const auto shared = first_shared(set_of(old->bytes), access.bytes);
      if (shared && !visit(stream, *old, *shared)) return;
    }
  }
}

}  // namespace

void begin_function(Call& call) {
  VectorFunction& function = call.core.function;
  if (function.depth++ == 0) function.forget_accesses();
}

void end_function(Call& call) {
  VectorFunction& function = call.core.function;
  if (function.depth > 1) {
    --function.depth;
    return;
  }
  judge_flushed(call, "the vector function ends");
  function.reset();
}

void order_streams(Call& call, int64_t from, int64_t to) {
  if (!is_barrier(from, to)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "no barrier goes from the accesses %" PRId64 " to the accesses %" PRId64, from, to)
        .help("name two kinds of which one stores, or give VEC_ALL or SCALAR_ALL on both sides");
    return;
  }
  VectorFunction& function = call.core.function;
  function.latest_barrier = function.count;
  for_each_bit(from, [&](size_t earlier) {
    for_each_bit(to, [&](size_t later) { function.logs[earlier].done[later] = function.count; });
  });
}

void judge_stream_order(Call& call, const StreamAccess& access) {
  for_each_overtaken(call.core.function, access, [&](Stream stream, const auto& old, auto shared) {
    report(call, describe(call, access, stream, old.site, shared));
    return false;
  });
}

Overtaken find_overtaken(Call& call, const StreamAccess& load) {
  Overtaken found;
  for_each_overtaken(call.core.function, load, [&](Stream stream, const auto& old, auto shared) {
    if (found.stores.empty())
      found.number = keep(call.core.function, describe(call, load, stream, old.site, shared));
    found.stores.push_back(old.bytes);
    return true;
  });
  return found;
}

void report_overtaking(Call& call, uint32_t number) {
  const auto& kept = call.core.function.overtakings;
  report(call, kept[(number - 1) % kept.size()]);
}

// A scalar load is over as soon as its value is used, so nothing overtakes it.
uint64_t record_in_stream(Call& call, const StreamAccess& access) {
  VectorFunction& function = call.core.function;
  const uint64_t number = ++function.count;
  if (access.stream == kScalarLoads) return number;
  StreamLog& log = function.logs[access.stream];
  access.bytes.for_each_range([&](const ByteRange& bytes) {
    const VectorFunction::Access next = {bytes, number, access.reg, call.site,
                                         access.may_be_ragged};
    log.hull = hull_of(log.hull, bytes);
    if (is_store(access.stream) && extend_store(function, log, next)) return;
    if (log.accesses.size() == 2 * VectorFunction::kCapacity)
      log.accesses.erase(log.accesses.begin(), log.accesses.end() - VectorFunction::kCapacity);
    log.accesses.push_back(next);
  });
  return number;
}

}  // namespace ascref
