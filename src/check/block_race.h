// block-race: two blocks share a byte of global memory, one writes it, and nothing orders them.
#pragma once

#include "core/call.h"
#include "device/device.h"

namespace ascref {

// Calls `visit` with each access of another block that conflicts with this one and may not be done.
template <class Visit>
void for_each_unordered(const Core& core, const GlobalAccess& access, const ByteSet& bytes,
                        const Visit& visit) {
  const Device& device = core.device;
  device.history.for_each_rival(access, bytes, [&](const BlockHistory::Rival& rival) {
    if (!device.order.precedes(rival.moment, access.block, core.pipes, access.pipe)) visit(rival);
  });
}

// The same for the writes of other blocks alone.
template <class Visit>
void for_each_unordered_write(const Core& core, GlobalAccess access, const ByteSet& bytes,
                              const Visit& visit) {
  access.writes = false;
  access.atomic = Atomic::kNone;
  for_each_unordered(core, access, bytes, visit);
}

// Returns whether there is a race. One that depends on the value written goes to `suspects`.
bool judge_block_race(Call& call, const GlobalUse& use, std::vector<Suspect>& suspects);

void report_block_race(Call& call, const GlobalUse& use, const GlobalAccess& other,
                       const ByteRange& shared);

// A block that reads a flag learns how far the flag's writers had come.
void learn_from_flag(Core& core, const GlobalUse& use);

}  // namespace ascref
