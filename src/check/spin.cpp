#include "check/spin.h"

#include <utility>

#include "device/device.h"

namespace ascref {
namespace {

// A cache line for each of 64 cores, since scalar stores need one each. More than that is data.
constexpr uint64_t kMostFlagBytes = 4096;

// A loop that has not ended by itself after this part of the limit is taken for a spin.
constexpr uint64_t kPartOfLimit = 32;

void report_endless_spin(Core& core, const Site& site) {
  Call call(core, site, ASCREF_DIALECT_C);
  const Finding finding =
      call.report(ASCREF_RULE_BARRIER_DEADLOCK,
                  "this block spins on global memory, and no block is left that could change it");
  finding.help("see that some block sets the flag; if the loop is no spin, raise spin_limit");
  if (const auto& waiting = core.device.meetings.waiting; !waiting.empty()) {
    const Site at = surviving(waiting.begin()->second);
    finding.detail(format("block %" PRId64 " waits in %s at %s", waiting.begin()->first,
                          printable(at.call).c_str(), location(at.file, at.line).c_str()));
  }
  call.finish();
}

}  // namespace

void note_visit(Core& core, const Site& site, const ByteSet& bytes, bool reads, uint64_t value) {
  Device& device = core.device;
  const Extent& outline = bytes.outline;
  uint64_t hash = site.line;
  for (const uint64_t part : {outline.begin, outline.size, value})
    hash = (hash ^ hash >> 29 ^ part) * 0xBF58476D1CE4E5B9;
  const uint64_t in_a_row = core.repeats.add(hash ^ hash >> 32);
  device.idle_accesses = in_a_row != 0 ? device.idle_accesses + 1 : 0;
  if (in_a_row == 0 || !reads) return;

  // A line is met again only after a whole lap, by when every line of the loop is known.
  if (std::any_of(device.spins.begin(), device.spins.end(),
                  [&](const Spin& spin) { return spin.site == site; })) {
    core.spins_at = site;
    core.has_loose_ends = true;
  } else if (in_a_row >= core.options.spin_limit / kPartOfLimit) {
    device.spins.push_back({site, outline.size * outline.count <= kMostFlagBytes});
  }
}

void note_progress(Core& core) {
  core.repeats.clear();
  core.device.idle_accesses = 0;
}

void let_others_run(Core& core) {
  Device& device = core.device;
  const Site site = *std::exchange(core.spins_at, std::nullopt);
  if (device.idle_accesses <= core.options.spin_limit) {
    device.wait_until(core, [] { return true; });
    return;
  }
  report_endless_spin(core, site);
  note_progress(core);
  device.scheduler.stop();
  device.scheduler.abandon_task();
}

}  // namespace ascref
