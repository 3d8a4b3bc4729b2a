// Where an operand lies among all the memories of a device, and how much room follows it.
#pragma once

#include "core/core.h"

namespace ascref {

Place locate_outside_ub(Core& core, const ascref_operand& operand, ascref_space space,
                        bool trusted);

// Fills in a fresh `place`; returning one would cost a stalled copy for each operand. Host memory
// of unknown size is kNowhere unless it is `trusted`.
inline void locate(Core& core, const ascref_operand& operand, ascref_space space, bool trusted,
                   Place& place) {
  // A tensor belongs to its buffer however far it has strayed.
  if (operand.buffer != 0 || core.memory.ub.claims(reinterpret_cast<uintptr_t>(operand.address))) {
    core.memory.locate_in_ub(operand, place);
  } else {
    place = locate_outside_ub(core, operand, space, trusted);
  }
  if (place.kind != Place::kHost && is_sized(operand) && operand.size < place.room) {
    place.room = operand.size;
    place.ends_with_ub = false;
  }
}

// The bytes of an address's page that would be located as it was; empty if that is not known.
ByteRange surroundings(Core& core, const Place& place, uintptr_t address);

// Whether an address is in the stack of this thread, or of any block of the running launch.
bool is_on_a_stack(const Core& core, uintptr_t address);

}  // namespace ascref
