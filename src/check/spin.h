// A block that spins on global memory lets the others run, and a deadlock among them is reported.
#pragma once

#include "core/call.h"

namespace ascref {

// A block has touched these bytes. `value` tells one write of them from another.
void note_visit(Core& core, const Site& site, const ByteSet& bytes, bool reads, uint64_t value);

// A block has done something that no spinning block does, such as meeting the others.
void note_progress(Core& core);

// The block is between two calls, and has been found to spin.
void let_others_run(Core& core);

}  // namespace ascref
