// The kernels of a shared library, for a program that loads it and launches them by name. The three
// exports are read by the Python package, and each library has its own.
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "ascref/core.h"
#include "ascref/debug.h"
#include "ascref/launch.h"
#include "ascref/local.h"
#include "ascref/simt.h"
#include "ascref_detail/driver/prelude.h"

// This struct may only grow at its end.
struct ascref_cc_kernel {
  const ascref_cc_kernel* earlier;
  const char* name;
  const char* parameter_names;
  const ascref_cc_type* types;
  ascref_cc_caller call;
  void (*address)();
  int is_of_threads;
};

extern "C" {
ASCREF_API const ascref_cc_kernel* ascref_cc_module_kernels = nullptr;
ASCREF_API const char* ascref_cc_module_options = "";
// `shapes` has the grid's and then a block's, for a kernel of SIMT threads.
ASCREF_API ascref_status ascref_cc_module_launch(ascref_core* core, const ascref_call* call,
                                                 const ascref_cc_kernel* kernel, int64_t blocks,
                                                 const ascref_dim3 shapes[2], int64_t dynamic_bytes,
                                                 void** arguments);
}

namespace ascref::driver {
namespace {

struct Block {
  const ascref_call* call;
  const ascref_cc_kernel* kernel;
  const ascref_dim3* shapes;
  int64_t dynamic_bytes;
  void** arguments;
};

void call_kernel(void* user) {
  const Block& block = *static_cast<const Block*>(user);
  char reason[256];
  try {
    return block.kernel->call(block.kernel->address, block.arguments);
  } catch (const std::exception& thrown) {
    std::snprintf(reason, sizeof reason, "%s", thrown.what());
  } catch (...) {
    std::snprintf(reason, sizeof reason, "it is no std::exception");
  }
  const ascref_print_argument text = {reinterpret_cast<uintptr_t>(reason), ASCREF_PRINT_STRING, 0};
  ascref_debug_trap(block.call, nullptr, nullptr, "an exception leaves it: %s", &text, 1);
}

void run_block(ascref_core* core, void* user) {
  const Block& block = *static_cast<const Block*>(user);
  void* const frame = __builtin_dwarf_cfa();
  if (ascref_kernel_prepare(core, block.call, frame, block.dynamic_bytes) != ASCREF_OK) return;
  if (block.kernel->is_of_threads == 0) return call_kernel(user);
  const ascref_simt_function threads = {sizeof threads, block.shapes[1], block.shapes[0],
                                        call_kernel,    &block,          sizeof block};
  ascref_kernel_enter(core, block.call, frame);
  if (ascref_simt_run(core, block.call, &threads) != ASCREF_OK) ascref_launch_stop(core);
  ascref_kernel_leave(core);
}

}  // namespace
}  // namespace ascref::driver

void ascref_cc_list_kernel(const char* name, const char* parameter_names,
                           const ascref_cc_type* types, ascref_cc_caller call, void (*kernel)(),
                           int is_of_threads) {
  auto* const listed = static_cast<ascref_cc_kernel*>(std::malloc(sizeof(ascref_cc_kernel)));
  if (listed == nullptr) std::abort();
  *listed = {ascref_cc_module_kernels, name, parameter_names, types, call, kernel, is_of_threads};
  ascref_cc_module_kernels = listed;
}

void ascref_cc_set_defaults(const char* options) {
  ascref_cc_module_options = options;
  ascref_options_set_defaults(options);
}

ascref_status ascref_cc_module_launch(ascref_core* core, const ascref_call* call,
                                      const ascref_cc_kernel* kernel, int64_t blocks,
                                      const ascref_dim3 shapes[2], int64_t dynamic_bytes,
                                      void** arguments) {
  using namespace ascref::driver;
  Block block = {call, kernel, shapes, dynamic_bytes, arguments};
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_CONTAINED, blocks, run_block, &block};
  const ascref_status status = ascref_launch_kernel(core, call, &spec);
  std::fflush(stdout);  // the caller has a buffer of its own
  return status;
}
