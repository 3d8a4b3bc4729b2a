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

ascref_core::ascref_core(const ascref::Options& chosen, std::shared_ptr<ascref::Outputs> outputs,
                         ascref_core* parent)
    : options(chosen),
      memory(options.ub_bytes),
      own_reporter{std::move(outputs), nullptr, nullptr, {}},
      reporter(parent != nullptr ? parent->reporter : own_reporter),
      tracing(reporter.outputs->trace.is_open()) {}

void ascref_core::forget_kernel() {
  pipes.reset();
  history.clear();
  cleared_count = 0;
  pool.forget_flags();
}

void ascref_core::reset() {
  forget_kernel();
  memory.reset();
  pool.reset();
  locals = {};
  merge = {};
  registers = {};
}

void ascref_core::summarise() {
  outputs().add(std::exchange(totals, {}));
  if (options.summary) outputs().print_summary(chip().name, isa().name);
}
