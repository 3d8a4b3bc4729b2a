// GetValue and SetValue sit in inner loops, so a verdict is kept for the bytes around each one.
#pragma once

#include "core/core.h"

namespace ascref {

// Whether scalar_access() is known to pass in silence, and to change no state.
inline bool is_cleared(Core& core, ascref_space space, const ascref_operand& element, uint64_t size,
                       bool is_write, bool trusted) {
  const auto address = reinterpret_cast<uintptr_t>(element.address);
  for (size_t i = 0; i < std::min(core.cleared_count, core.cleared.size()); ++i) {
    const ClearedBytes& known = core.cleared[i];
    if (address < known.bytes.begin || address >= known.bytes.end ||
        size > known.bytes.end - address)
      continue;
    if (known.buffer != element.buffer || known.space != space || (is_write && !known.writable))
      continue;
    if ((element.flags & ~uint32_t{ASCREF_OPERAND_NOMINAL}) != 0 || (known.unbounded && !trusted))
      return false;
    if (space == ASCREF_GM && known.version != global_version()) return false;
    core.totals.unbounded_operands += known.unbounded ? 1 : 0;
    return true;
  }
  return false;
}

}  // namespace ascref
