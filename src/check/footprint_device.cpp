// The checks of a footprint that reach beyond its core: other blocks, the caches, and what has been
// written of global memory.
#include "check/footprint.h"
#include "check/global.h"
#include "check/unwritten.h"
#include "device/device.h"

namespace ascref {
namespace {

bool is_in(const Operand& operand, ascref_space space) {
  return operand.data != nullptr && operand.space == space;
}

}  // namespace

GlobalUse global_use(const Call& call, const Operand& operand, Pipe pipe) {
  const Path path = pipe == kS && operand.path == Path::kCopy ? Path::kCache : operand.path;
  return {
      {call.core.block, pipe, path, operand.is_write, operand.atomic, call.site, operand.name()},
      operand.bytes(),
      operand.place,
      operand.address()};
}

void Footprint::judge_on_device() {
  WatchedStores& watched = call_.core.device.watched;
  const size_t watched_before = watched.stores().size();
  for (const Operand& operand : *this) {
    const bool steers = operand.is_index || (pipe_ == kS && !operand.is_write);
    const char* use = operand.is_index ? "is used as an index" : "the scalar unit reads it";
    if (is_in(operand, ASCREF_UB) && steers)
      judge_written_in_ub(call_, operand.bytes(), operand.name(), use);
    if (!is_in(operand, ASCREF_GM)) continue;
    judge_global(call_, global_use(call_, operand, pipe_));
    const GlobalRegion* region = tracked_region(operand.place);
    if (region != nullptr && operand.atomic != Atomic::kNone && operand.atomic != Atomic::kSwap) {
      judge_written(call_, *region, operand.bytes(), operand.name(), "an atomic updates it");
    } else if (region != nullptr && steers) {
      judge_written(call_, *region, operand.bytes(), operand.name(), use);
    }
  }
  if (call_.refused()) watched.keep_first(watched_before);
  is_watched_ = watched.stores().size() != watched_before;
}

bool Footprint::keeps_its_effect() {
  judge_watched_stores(call_, true);
  return !call_.refused();
}

void Footprint::run_for_caller() {
  if (!check()) return;
  record();
  call_.core.has_loose_ends |= is_watched_;
}

void Footprint::record_on_device() {
  Core& core = call_.core;
  std::optional<uintptr_t> unwritten;
  bool passes_on_unwritten = false;
  for (const Operand& operand : *this) {
    if (operand.is_write || pipe_ == kS || !call_.watches(ASCREF_RULE_UNWRITTEN_GLOBAL)) continue;
    if (const GlobalRegion* region = tracked_region(operand.place))
      unwritten = first_unwritten(*region, operand.bytes());
    passes_on_unwritten |= find_unwritten_copy(core, operand.bytes()) != nullptr;
  }
  for (const Operand& operand : *this) {
    if (operand.space == ASCREF_GM) record_global(core, global_use(call_, operand, pipe_));
    if (!operand.is_write) continue;
    if (operand.space == ASCREF_UB && operand.bytes().piece_count() == 1)
      core.unwritten_copies.forget(operand.bytes().hull());
    if (operand.space == ASCREF_UB && unwritten)
      note_unwritten_copy(core, operand.bytes(), *unwritten, call_.site);
    if (const GlobalRegion* region = tracked_region(operand.place))
      (passes_on_unwritten ? note_passed_on : note_written)(*region, operand.bytes());
  }
}

}  // namespace ascref
