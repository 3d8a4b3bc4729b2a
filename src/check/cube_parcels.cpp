#include "check/cube_parcels.h"

#include "check/race.h"

namespace ascref {
namespace {

constexpr const char* kParcelName = "dst";

// Until a parcel is taken in, its vector core is not ordered after it. So any use of its bytes that
// the move did not wait for is a race.
void judge_parcel(Call& call, const CubeLink& link, const CubeLink::Parcel& parcel) {
  if (!call.watches(ASCREF_RULE_MISSING_SYNC)) return;
  for (const auto& [key, use] : link.uses) {
    const Pipe pipe = std::get<Pipe>(key);
    if (use.number <= parcel.known[pipe]) continue;
    const std::optional<ByteRange> shared = first_shared(use.bytes, parcel.bytes);
    if (!shared) continue;
    const RaceSide cube{parcel.site, kParcelName, kFix, true};
    const RaceSide vector{use.site, use.operand, pipe, use.is_write};
    call.report_as(ASCREF_RULE_MISSING_SYNC, call.severity(ASCREF_RULE_MISSING_SYNC), vector.site,
                   format("nothing orders %s on pipe %s and the cube core's %s, which writes it",
                          vector.operand, kPipeNames[pipe], describe_call(parcel.site).c_str()))
        .operand(vector.operand)
        .race(cube, vector)
        .ub_range(static_cast<int64_t>(shared->begin), static_cast<int64_t>(shared->end))
        .detail(describe_side("cube core", cube))
        .detail(describe_side("vector core", vector))
        .help(
            "put set_cross_core after whichever should come first, on its pipe, and "
            "wait_cross_core "
            "before the other");
    return;
  }
}

void take_in(Core& core, const CubeLink::Parcel& parcel) {
  const Extent& bytes = parcel.bytes;
  for (uint64_t piece = 0; piece < bytes.count; ++piece) {
    std::memcpy(core.memory.ub.data() + bytes.begin + piece * bytes.stride,
                parcel.data.data() + piece * bytes.size, bytes.size);
  }
  // A vector core has no pipe FIX of its own, so that stands for the cube core's.
  core.pipes.issue(kFix);
  core.totals.dropped_accesses +=
      core.history.record(core.pipes, kFix, Touch::kWrite,
                          ByteSet{bytes.at(core.memory.ub.begin())}, 0, parcel.site, kParcelName);
}

}  // namespace

void note_for_cube(const Call& call, const Operand& operand, Pipe pipe) {
  const Core& core = call.core;
  if (operand.place.kind != Place::kUb || core.block < 0 || core.device.launch.is_cube(core.block))
    return;
  const auto note = [&](const Extent& bytes) {
    core.device.cube_links[core.block].uses[{bytes.begin, bytes.end(), bytes.count, pipe}] = {
        bytes, core.pipes.issued(pipe) + 1, call.site, operand.name(), operand.is_write};
  };
  const ByteSet bytes = ByteSet{operand.extent, operand.ranges}.at(operand.place.offset);
  if (!bytes.is_scattered()) return note(bytes.outline);
  bytes.for_each_range([&](const ByteRange& range) { note(set_of(range).outline); });
}

void take_parcels(Call& call, const Knowledge& knowledge, Pipe pipe) {
  Core& core = call.core;
  const LaunchShape& launch = core.device.launch;
  if (launch.is_cube(core.block) || !knowledge) return;
  const auto done_on = [&](size_t other) {
    return other < knowledge->size() ? (*knowledge)[other].clock : Clock{};
  };
  CubeLink& link = core.device.cube_links[core.block];
  const uint64_t done = done_on(launch.cube_of(core.block))[kFix];
  for (; !link.parcels.empty() && link.parcels.front().number <= done; link.parcels.pop_front()) {
    judge_parcel(call, link, link.parcels.front());
    take_in(core, link.parcels.front());
  }
  if (done != 0) core.pipes.order(kFix, pipe);
}

void judge_parcels_left(Call& call) {
  for (const CubeLink& link : call.core.device.cube_links) {
    for (const CubeLink::Parcel& parcel : link.parcels) judge_parcel(call, link, parcel);
  }
}

}  // namespace ascref
