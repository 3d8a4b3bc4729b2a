// The entry points of launch.h.
#include "host/launch.h"

#include <cstring>

#include "abi/entry.h"
#include "instr/system/system.h"

using namespace ascref;

// Programs that were built against 1.0.0 call this for asc_init.
ascref_status ascref_kernel_end(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kNone, __func__, [](Call& c) {
    if (std::strcmp(c.site.call, "asc_init") == 0) return init_core(c);
    end_kernel(c);
  });
}

ascref_status ascref_launch(ascref_core* core, const ascref_call* call, int64_t blocks,
                            ascref_kernel kernel, void* user) {
  ascref_status blocks_status = ASCREF_OK;
  const ascref_status status = run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    blocks_status = launch_blocks(c, blocks, kernel, user);
  });
  return status != ASCREF_OK ? status : blocks_status;
}

ascref_status ascref_block_barrier(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "SyncAll", [&](Call& c) { block_barrier(c); });
}
