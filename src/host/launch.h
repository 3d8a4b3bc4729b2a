// Running the blocks of a kernel, one at a time.
#pragma once

#include "ascref/launch.h"
#include "core/call.h"

namespace ascref {

// Returns ASCREF_REFUSED if a block raised an error.
ascref_status launch_blocks(Call& call, int64_t blocks, ascref_kernel kernel, void* user);

void block_barrier(Call& call);

}  // namespace ascref
