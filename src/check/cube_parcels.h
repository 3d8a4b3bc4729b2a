// Races between a cube core's moves into UB and the vector core that owns it.
#pragma once

#include "check/footprint.h"
#include "device/device.h"

namespace ascref {

// Remembers an operand of the vector core's next instruction on `pipe`.
void note_for_cube(const Call& call, const Operand& operand, Pipe pipe);

// Takes into UB the moves that `knowledge` shows to be done, and holds `pipe` until they are.
void take_parcels(Call& call, const Knowledge& knowledge, Pipe pipe);

// At the end of a launch: the moves that no flag has followed.
void judge_parcels_left(Call& call);

}  // namespace ascref
