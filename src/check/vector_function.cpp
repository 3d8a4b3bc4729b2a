#include "check/vector_function.h"

#include "ascref/reg.h"
#include "check/race.h"

namespace ascref {
namespace {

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

[[gnu::cold]] void report_overtaking(Call& call, const StreamAccess& access, Stream stream,
                                     const Site& site, const ByteRange& shared) {
  const RaceSide earlier = {site, is_store(stream) ? "dst" : "src", kV, is_store(stream)};
  const RaceSide later = {call.site, access.operand.name(), kV, is_store(access.stream)};
  call.report(ASCREF_RULE_MISSING_MEM_BAR, "%s after %s: the call may overtake %s",
              later.writes ? "write" : "read", earlier.writes ? "write" : "read",
              describe_call(site).c_str())
      .operand(later.operand)
      .race(earlier, later)
      .detail("they share " +
              describe_bytes(access.operand.place, access.operand.address(), shared))
      .help("put " + barrier_between(call, stream, access.stream) + " between the two");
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
  for (const Stream stream : {kVectorStores, kVectorLoads, kScalarStores}) {
    const StreamLog& log = call.core.function.logs[stream];
    if ((!is_store(stream) && !is_store(access.stream)) ||
        (is_scalar(stream) && is_scalar(access.stream)) ||
        is_empty(overlap(log.hull, access.bytes.hull())))
      continue;
    const uint64_t done = last_ordered(log, stream, access);
    for (auto old = log.accesses.rbegin(); old != log.accesses.rend() && old->number > done;
         ++old) {
      if (old->reg == access.reg) continue;
      if (const auto shared = first_shared(set_of(old->bytes), access.bytes))
        return report_overtaking(call, access, stream, old->site, *shared);
    }
  }
}

// A scalar load is over as soon as its value is used, so nothing overtakes it.
uint64_t record_in_stream(Call& call, const StreamAccess& access) {
  VectorFunction& function = call.core.function;
  const uint64_t number = ++function.count;
  if (access.stream == kScalarLoads) return number;
  StreamLog& log = function.logs[access.stream];
  access.bytes.for_each_range([&](const ByteRange& bytes) {
    const VectorFunction::Access next = {bytes, number, access.reg, call.site};
    log.hull = hull_of(log.hull, bytes);
    if (is_store(access.stream) && extend_store(function, log, next)) return;
    if (log.accesses.size() == 2 * VectorFunction::kCapacity)
      log.accesses.erase(log.accesses.begin(), log.accesses.end() - VectorFunction::kCapacity);
    log.accesses.push_back(next);
  });
  return number;
}

}  // namespace ascref
