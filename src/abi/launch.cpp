// The entry points of launch.h.
#include "host/launch.h"

#include <cstring>

#include "abi/entry.h"
#include "device/containment.h"
#include "device/device.h"
#include "instr/system/system.h"

using namespace ascref;

namespace {

ascref_status launch(ascref_core* core, const ascref_call* call, const char* name,
                     const ascref_launch_spec* spec) {
  ascref_status blocks_status = ASCREF_OK;
  const ascref_status status = run_call(core, call, Api::kNone, name, [&](Call& c) {
    if (c.is_valid(spec, "the launch")) blocks_status = launch_blocks(c, *spec);
  });
  return status != ASCREF_OK ? status : blocks_status;
}

}  // namespace

// Programs that were built against 1.0.0 call this for asc_init.
ascref_status ascref_kernel_end(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kNone, __func__, [](Call& c) {
    if (std::strcmp(c.site.call, "asc_init") == 0) return init_core(c);
    end_kernel(c);
  });
}

ascref_status ascref_launch_kernel(ascref_core* core, const ascref_call* call,
                                   const ascref_launch_spec* spec) {
  return launch(core, call, __func__, spec);
}

ascref_status ascref_launch(ascref_core* core, const ascref_call* call, int64_t blocks,
                            ascref_kernel kernel, void* user) {
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_THREADS, blocks, kernel, user};
  return launch(core, call, __func__, &spec);
}

ascref_status ascref_launch_stop(ascref_core* block) {
  return run_call(block, nullptr, Api::kNone, __func__, [](Call& c) {
    if (c.core.block >= 0) return c.core.device.scheduler.stop();
    c.report(ASCREF_RULE_BAD_ARGUMENT, "the core is no block of a launch")
        .help("pass the core that the kernel was given");
  });
}

ascref_status ascref_launch_interrupt(const ascref_core* core) {
  if (core == nullptr) return ASCREF_NO_CORE;
  return Containment::interrupt(core->device) ? ASCREF_OK : ASCREF_REFUSED;
}

ascref_status ascref_kernel_declare_cores(ascref_core* core, const ascref_call* call,
                                          int64_t cube_cores, int64_t vector_cores) {
  return run_call(core, call, Api::kNone, __func__,
                  [&](Call& c) { declare_cores(c, cube_cores, vector_cores); });
}
