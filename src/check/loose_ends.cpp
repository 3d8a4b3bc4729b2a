#include "check/loose_ends.h"

#include "check/footprint.h"
#include "check/global.h"
#include "check/place.h"
#include "check/spin.h"
#include "check/unwritten.h"
#include "device/containment.h"
#include "device/device.h"

namespace ascref {
namespace {

void record_window(Core& core, const ScalarWindow& window) {
  const uint64_t page = page_around(window.cleared.begin).begin;
  ByteSetBuilder& builder = core.builders[0];
  builder.clear();
  window.touched.for_each_run(window.cleared, [&](const ByteRange& run) {
    builder.add(run.begin - page, run.end - run.begin);
  });
  const ByteSet bytes = builder.finish().at(page);
  core.pipes.issue(kS);
  core.totals.dropped_accesses += core.history.record(
      core.pipes, window.is_automatic ? kAutomaticScalar : Issuer{kS},
      window.is_write() ? Touch::kWrite : Touch::kRead, bytes, 0, window.site, window.operand);
  if (window.space != ASCREF_GM) return;

  // Its region is looked up anew, since another thread may have freed it.
  GlobalUse use{
      {core.block, kS, Path::kCache, window.is_write(), Atomic::kNone, window.site, window.operand},
      bytes,
      {},
      bytes.outline.begin};
  locate(core, ascref_operand_at(reinterpret_cast<void*>(use.address)), ASCREF_GM, true, use.place);
  if (use.place.released) return;
  record_global(core, use);
  if (const GlobalRegion* region = tracked_region(use.place); region && window.is_write())
    note_written(*region, bytes);
}

void close_window(Core& core, size_t index) {
  ScalarWindow& window = core.windows.windows[index];
  if (window.is_recorded && window.uses_left != ScalarWindow::kUses) record_window(core, window);
  window.uses_left = 0;
  core.windows.open &= ~(1U << index);
}

ScalarWindow& take_window(Core& core, const ScalarKind& kind, uintptr_t address,
                          const ByteRange& cleared) {
  const size_t index = ScalarWindows::index_of(kind, address);
  ScalarWindow& window = core.windows.windows[index];
  core.windows.open |= 1U << index;
  core.has_loose_ends = true;
  window.kind = kind;
  window.cleared = cleared;
  window.touched.clear(cleared);
  return window;
}

void judge_own_stores(Core& core) {
  const auto& stores = core.device.watched.stores();
  if (stores.empty()) return;
  Call call(core, stores.front().use.access.site, ASCREF_DIALECT_C);
  judge_watched_stores(call, false);
  call.finish();
}

// The part of `range` around the element in which no pending access of another pipe lies.
ByteRange clear_of_pipes(const Core& core, ByteRange range, const Operand& element) {
  const Touch touch = element.is_write ? Touch::kWrite : Touch::kRead;
  for_each_bit(core.pipes.busy() & ~(1U << kS), [&](size_t pipe) {
    range = overlap(range, core.history.quiet_range(pipe, core.pipes.done(kS, kPipes[pipe]),
                                                    element.bytes().hull(), touch));
  });
  return range;
}

ByteRange clear_of_unwritten_copies(const Core& core, ByteRange range, uintptr_t address) {
  for (const UnwrittenCopy& copy : core.unwritten_copies) {
    range = overlap(range, copy.ub.end <= address ? ByteRange{copy.ub.end, UINT64_MAX}
                                                  : ByteRange{0, copy.ub.begin});
  }
  return range;
}

// Ever smaller stretches around the element are tried, down to its line.
ByteRange clear_of_blocks(const Core& core, const ByteRange& range, const GlobalUse& use) {
  for (uint64_t size = kPageBytes; size >= 64; size /= 8) {
    const uint64_t begin = use.address / size * size;
    const ByteRange part = overlap(range, {begin, begin + size});
    if (is_calm(core, use, part)) return part;
  }
  return {0, 0};
}

}  // namespace

void close_windows(Core& core) {
  for_each_bit(core.windows.open, [&](size_t index) { close_window(core, index); });
  core.has_loose_ends = false;
  if (core.reporter.is_contained()) Containment::stop_if_interrupted();
  judge_own_stores(core);
}

void tie_loose_ends(Core& core) {
  close_windows(core);
  if (core.threads.unfinished) {
    core.has_loose_ends = true;
    if (core.pipes.is_awaited(kV)) core.threads.finish();
  }
  if (core.spins_at) let_others_run(core);
}

void prepare_scalar_access(Core& core, const ScalarKind& kind, uintptr_t address) {
  const size_t index = ScalarWindows::index_of(kind, address);
  if ((core.windows.open >> index & 1) != 0) close_window(core, index);
  if (core.spins_at) return tie_loose_ends(core);
  // A copy of a struct announces its store before its load, and then does both.
  if (kind.traits != 0) judge_own_stores(core);
}

void open_window(Call& call, const ScalarKind& kind, const Operand& element, bool is_automatic) {
  Core& core = call.core;
  if (core.tracing || is_sized(element.operand) || core.spins_at) return;
  const ByteRange own = element.bytes().hull();
  ByteRange range = clear_of_pipes(core, surroundings(core, element.place, own.begin), element);
  if (!element.is_write) range = clear_of_unwritten_copies(core, range, own.begin);
  if (element.space == ASCREF_GM && covers(range, own))
    range = clear_of_blocks(core, range, global_use(call, element, kS));
  if (!covers(range, own)) return;
  ScalarWindow& window = take_window(core, kind, own.begin, range);
  window.uses_left = ScalarWindow::kUses;
  window.is_unbounded = element.place.kind == Place::kHost;
  window.is_recorded = true;
  window.site = call.site;
  window.operand = element.name();
  window.space = element.space;
  window.is_automatic = is_automatic;
}

void open_window_on_host(Core& core, const ScalarKind& kind, uintptr_t address) {
  ScalarWindow& window = take_window(core, kind, address, surroundings(core, Place{}, address));
  window.uses_left = UINT32_MAX;
  window.is_unbounded = window.is_recorded = false;
}

}  // namespace ascref
