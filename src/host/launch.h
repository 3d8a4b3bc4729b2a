// Running the blocks of a kernel, one at a time.
#pragma once

#include "ascref/launch.h"
#include "core/call.h"

namespace ascref {

// Returns ASCREF_REFUSED if a block raised an error.
ascref_status launch_blocks(Call& call, const ascref_launch_spec& spec);

// A kernel says which cores each of its blocks has.
void declare_cores(Call& call, int64_t cube_cores, int64_t vector_cores);

}  // namespace ascref
