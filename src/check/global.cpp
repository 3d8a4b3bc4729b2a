#include "check/global.h"

#include <utility>

#include "check/block_race.h"
#include "check/data_cache.h"
#include "check/spin.h"
#include "check/unwritten.h"

namespace ascref {
namespace {

// A block's own variables are no part of the device, although blocks take turns on one stack.
bool is_own_variable(const Core& core, const GlobalUse& use) {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return use.place.kind == Place::kHost && use.address >= here && use.address < core.stack_top;
}

bool has_other_blocks(const Core& core) {
  return core.block >= 0 && core.device.launch.is_checked && core.device.launch.cores() > 1;
}

void judge_changes(Call& call, const WatchedStores& watched, const WatchedStores::Store& store) {
  // Many blocks may clear the same bytes, and each is a suspect to all the later ones.
  bool has_changed = false;
  watched.for_each_change(store, store.use.bytes.hull(),
                          [&](const ByteRange& /*changed*/) { has_changed = true; });
  if (!has_changed) return;

  bool passes = !store.has_raced;
  for (const Suspect& suspect : store.suspects) {
    watched.for_each_change(store, suspect.shared, [&](const ByteRange& /*changed*/) {
      if (std::exchange(passes, false))
        report_block_race(call, store.use, suspect.access, suspect.shared);
    });
  }
  if (call.core.caches.dirty.empty()) return;
  watched.for_each_change(store, store.use.bytes.hull(), [&](const ByteRange& changed) {
    passes = passes && judge_changed_bytes(call, store.use, changed);
  });
}

}  // namespace

void judge_global(Call& call, const GlobalUse& use) {
  Core& core = call.core;
  if (is_empty(use.bytes.hull()) || is_own_variable(core, use) || !core.device.launch.is_checked)
    return;
  std::vector<Suspect> suspects;
  const bool races = has_other_blocks(core) && use.access.path != Path::kFlag &&
                     judge_block_race(call, use, suspects);
  if (use.access.path == Path::kCache || !core.caches.empty())
    judge_cache(call, use, races || !suspects.empty());
  if (use.access.writes &&
      (!suspects.empty() || (!core.caches.empty() && concerns_a_cache(core, use))))
    core.device.watched.add(use, std::move(suspects), races);
}

void judge_watched_stores(Call& call, bool can_undo) {
  Core& core = call.core;
  WatchedStores& watched = core.device.watched;
  const auto finish = [&](bool is_kept) {
    if (!is_kept && can_undo) watched.undo();
    watched.keep_first(0);
  };
  try {
    for (const auto& store : watched.stores()) judge_changes(call, watched, store);
    if (can_undo && call.refused()) return finish(false);
    for (const auto& store : watched.stores()) {
      watched.for_each_change(store, store.use.bytes.hull(), [&](const ByteRange& changed) {
        mark_stale(core, store.use, changed);
      });
    }
  } catch (const std::bad_alloc&) {
    finish(false);
    throw;
  }
  finish(true);
}

void record_global(Core& core, const GlobalUse& use) noexcept {
  const GlobalAccess& access = use.access;
  if (is_own_variable(core, use)) return;
  try {
    const bool reads = !access.writes || access.atomic != Atomic::kNone;
    if (reads && has_other_blocks(core)) learn_from_flag(core, use);
    if (access.path == Path::kCache && core.device.launch.is_checked) fill_lines(core, use);
    if (core.block < 0 || access.path == Path::kFlag) return;
    uint64_t value = 0;
    if (access.writes && !use.bytes.is_scattered()) {
      std::memcpy(&value, reinterpret_cast<const void*>(use.bytes.outline.begin),
                  std::min<uint64_t>(use.bytes.outline.size, sizeof value));
    }
    note_visit(core, access.site, use.bytes, reads, value);
    if (has_other_blocks(core)) {
      core.totals.dropped_accesses +=
          core.device.history.record(access, core.pipes.issued(access.pipe), use.bytes);
    }
  } catch (const std::bad_alloc&) {
    ++core.totals.dropped_accesses;
  }
}

bool is_calm(const Core& core, const GlobalUse& use, const ByteRange& bytes) {
  const GlobalRegion* region = tracked_region(use.place);
  if (!use.access.writes && region != nullptr && first_unwritten(*region, set_of(bytes)))
    return false;
  bool has_rival = false;
  for_each_unordered(core, use.access, set_of(bytes), [&](const auto&) { has_rival = true; });
  return !has_rival && is_calm_in_caches(core, use, bytes);
}

}  // namespace ascref
