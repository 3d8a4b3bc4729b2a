// What a core puts off until its next call: recording the scalar accesses that windows have let
// through, judging a store that the kernel makes by itself, and giving way to other blocks
// or to its own threads.
#pragma once

#include "core/call.h"

namespace ascref {

struct Operand;

// Before any call but a scalar access, while the core has_loose_ends.
void tie_loose_ends(Core& core);

// Records what the windows have let through, and judges the stores among it.
void close_windows(Core& core);

// Before a scalar access that no window admits. The other windows stay open.
void prepare_scalar_access(Core& core, const ScalarKind& kind, uintptr_t address);

// After one that has run: lets later ones like it through, as far around it as they would pass.
void open_window(Call& call, const ScalarKind& kind, const Operand& element, bool is_automatic);

// Lets plain accesses to this part of the host's own memory through unrecorded.
void open_window_on_host(Core& core, const ScalarKind& kind, uintptr_t address);

}  // namespace ascref
