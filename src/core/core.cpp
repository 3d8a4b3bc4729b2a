#include "core/core.h"

#include <utility>

namespace ascref {

// Pages that no call reaches are never made resident.
Scratch::Scratch() { words(size_t{3} << 17); }

uint64_t* Scratch::words(size_t count) {
  if (count > size_) {
    if (count > PTRDIFF_MAX / 16) throw std::bad_alloc();
    words_.reset(new uint64_t[count]);  // make_unique would touch every page
    size_ = count;
  }
  return words_.get();
}

}  // namespace ascref

ascref_core::ascref_core(const ascref::Options& chosen, ascref::Device& owner,
                         ascref::Shared& shared, ascref::Arena::Supply* supply)
    : options(chosen),
      memory(options.ub_bytes, supply),
      device(owner),
      caches(shared.caches),
      scratch(shared.scratch),
      builders(shared.builders),
      reporter(shared.reporter),
      tracing(reporter.outputs->trace.is_open()) {}

void ascref_core::forget_kernel() {
  pipes.reset();
  history.clear();
  windows.discard();
  threads.use_flags_in_ub = threads.have_fenced = false;
  function.reset();
  pool.forget_flags();
  if (block >= 0) return caches.end_block(block);
  caches.clear();
}

void ascref_core::reset() {
  forget_kernel();
  threads = {};
  memory.reset();
  pool.reset();
  locals = {};
  merge = {};
  registers = {};
  unwritten_copies.clear();
  repeats.clear();
  spins_at.reset();
}

void ascref_core::summarise() {
  outputs().add(std::exchange(totals, {}));
  if (options.summary) outputs().print_summary(chip().name, isa().name);
}
