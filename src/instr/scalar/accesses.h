// Accesses that the kernel makes by itself.
#pragma once

#include "ascref/access.h"
#include "core/call.h"

namespace ascref {

void declare_access(Call& call, ascref_pipe pipe, const ascref_access* accesses, int64_t count);
// Returns where the element is, or null if the call is refused.
uint8_t* scalar_access(Call& call, ascref_space space, Given element, uint64_t size, bool is_write);

}  // namespace ascref
