// An access to global memory, taken through the checks of the whole device.
#pragma once

#include "core/call.h"
#include "device/global_use.h"

namespace ascref {

// Before the effect. A write whose verdict needs its value is put under watch.
void judge_global(Call& call, const GlobalUse& use);

// After the effect: judges the watched writes. If that refuses the call, `can_undo` puts their old
// bytes back.
void judge_watched_stores(Call& call, bool can_undo);

// What does not fit in memory is counted as forgotten.
void record_global(Core& core, const GlobalUse& use) noexcept;

// Whether every scalar access like this one to any of these bytes would pass in silence, and would
// change nothing but the records of its own core.
bool is_calm(const Core& core, const GlobalUse& use, const ByteRange& bytes);

}  // namespace ascref
