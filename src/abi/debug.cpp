// The entry points of debug.h.
#include "instr/debug/debug.h"

#include <cstdlib>

#include "abi/entry.h"
#include "device/containment.h"
#include "device/current.h"
#include "instr/sync/sync.h"
#include "instr/system/system.h"

using namespace ascref;

int32_t ascref_debug_in_launch() {
  const std::array<Core*, 2> cores = cores_of_this_thread();
  return std::any_of(cores.begin(), cores.end(),
                     [](const Core* core) { return core != nullptr && core->block >= 0; });
}

ascref_status ascref_debug_print(ascref_core* core, const ascref_call* call, const char* pattern,
                                 const ascref_print_argument* arguments, int64_t count) {
  return run_call(core, call, Api::kNone, "printf", [&](Call& c) {
    print(c, {pattern, arguments, count});
  });
}

ascref_status ascref_debug_dump(ascref_core* core, const ascref_call* call,
                                const ascref_dump* dump) {
  return run_call(core, call, Api::kAny, "DumpTensor", [&](Call& c) {
    if (!c.is_valid(dump, "the dump")) return;
    ascref_dump described = *dump;
    described.data = named(dump->data, "the tensor");
    dump_tensor(c, described);
  });
}

ascref_status ascref_debug_time_stamp(ascref_core* core, const ascref_call* call, uint32_t label) {
  return run_call(core, call, Api::kAny, "PrintTimeStamp", [&](Call& c) {
    int64_t cycle = 0;
    int64_t counter = 0;
    read_system_register(c, ASCREF_SYSTEM_CYCLE, cycle);
    read_system_register(c, ASCREF_SYSTEM_PROGRAM_COUNTER, counter);
    if (c.refused()) return;
    write_output(format("descId is %u, rsv is 0, timeStamp is %" PRId64 ", pcPtr is %" PRId64
                        ", entry is 0.\n",
                        label, cycle, counter));
  });
}

ascref_status ascref_debug_mark(ascref_core* core, const ascref_call* call, ascref_pipe pipe,
                                int64_t id) {
  return run_call(core, call, Api::kAny, "MarkStamp", [&](Call& c) {
    judge_pipe(c, pipe);
    c.in_range("the id", id, 0, 4095);
    if (!c.refused()) c.trace(from_abi(pipe));
  });
}

ascref_status ascref_debug_watch(ascref_core* core, const ascref_call* call, uint32_t enable) {
  return run_call(core, call, Api::kAscendC, "CheckLocalMemoryIA", [&](Call& c) {
    if (enable != 0) c.report_unsupported("a watch on a range of UB");
  });
}

void ascref_debug_trap(const ascref_call* call, const char* assertion, const char* function,
                       const char* pattern, const ascref_print_argument* arguments, int64_t count) {
  Core& core = current_core();
  run_call(&core, call, Api::kNone, "Trap", [&](Call& c) {
    announce_trap(c, assertion, function, {pattern, arguments, count});
  });
  Containment::stop();
  core.summarise();
  std::abort();
}
