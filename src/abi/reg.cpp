// The entry points of ascref/reg.h.
#include "ascref/reg.h"

#include "abi/entry.h"
#include "instr/reg/move.h"
#include "instr/reg/table.h"

using namespace ascref;

namespace {

template <class Work>
ascref_status run_on_registers(ascref_core* core, const ascref_call* given, const char* name,
                               const Work& work) {
  return run_call(core, given, Api::kAny, name, [&](Call& call) {
    if (!call.chip().has_vector_registers) {
      call.on_chip(false, "only a 950 has vector registers");
      return;
    }
    follow_function(call);
    work(call);
  });
}

}  // namespace

ascref_status ascref_reg_run(ascref_core* core, const ascref_call* call, const ascref_reg_op* op) {
  return run_on_registers(core, call, "a register operation", [&](Call& running) {
    if (running.is_valid(op, "the operation")) reg::run(running, *op);
  });
}

ascref_status ascref_reg_load(ascref_core* core, const ascref_call* call,
                              const ascref_reg_move* move) {
  return run_on_registers(core, call, "LoadAlign", [&](Call& running) {
    if (running.is_valid(move, "the load")) reg::load_register(running, *move);
  });
}

ascref_status ascref_reg_store(ascref_core* core, const ascref_call* call,
                               const ascref_reg_move* move) {
  return run_on_registers(core, call, "StoreAlign", [&](Call& running) {
    if (running.is_valid(move, "the store")) reg::store_register(running, *move);
  });
}

ascref_status ascref_reg_barrier(ascref_core* core, const ascref_call* call, int64_t from,
                                 int64_t to) {
  return run_on_registers(core, call, "LocalMemBar",
                          [&](Call& running) { order_streams(running, from, to); });
}

ascref_status ascref_reg_function_begin(ascref_core* core, const ascref_call* call) {
  return run_on_registers(core, call, "asc_vf_call", begin_function);
}

ascref_status ascref_reg_function_end(ascref_core* core, const ascref_call* call) {
  return run_on_registers(core, call, "asc_vf_call", end_function);
}
