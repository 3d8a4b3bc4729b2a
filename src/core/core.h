// One simulated vector core.
#pragma once

#include <memory>

#include "base/byte_set.h"
#include "core/data_cache.h"
#include "core/history.h"
#include "core/locals.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/pool.h"
#include "core/registers.h"
#include "core/repeats.h"
#include "core/scalar_windows.h"
#include "core/threads.h"
#include "core/unwritten_copies.h"
#include "core/vector_function.h"
#include "report/outputs.h"
#include "report/stacks.h"

namespace ascref {

class Device;

// Where diagnostics go.
struct Reporter {
  bool is_contained() const { return stop_launch != nullptr; }

  std::shared_ptr<Outputs> outputs;
  ascref_handler handler = nullptr;
  void* user = nullptr;
  void (*stop_launch)() =
      nullptr;  // what an error does in a contained launch, in place of aborting
  Diagnostics kept;
  Stacks stacks;
};

// Working memory for kernels. It starts large enough for any call within a default UB.
class Scratch {
 public:
  Scratch();
  uint64_t* words(size_t count);

 private:
  std::unique_ptr<uint64_t[]> words_;
  size_t size_ = 0;
};

// What the cores of a device have in common. Only one of them runs at a time.
struct Shared {
  explicit Shared(std::shared_ptr<Outputs> outputs) { reporter.outputs = std::move(outputs); }

  Reporter reporter;
  DataCaches caches;
  Scratch scratch;
  std::array<ByteSetBuilder, 4> builders;
};

}  // namespace ascref

struct ascref_core {
  // The cores of a launch take their UB from a `supply`.
  ascref_core(const ascref::Options& chosen, ascref::Device& owner, ascref::Shared& shared,
              ascref::Arena::Supply* supply);

  const ascref::Chip& chip() const { return *options.chip; }
  const ascref::Isa& isa() const { return *options.isa; }
  ascref::Outputs& outputs() const { return *reporter.outputs; }

  // Everything is done: no access, flag or lock is left.
  void forget_kernel();
  void reset();

  // Hands the totals to the outputs, and prints the summary if one was asked for.
  void summarise();

  ascref::Options options;
  ascref::Memory memory;
  ascref::Pipes pipes;
  ascref::History history;
  ascref::Pool pool;
  ascref::Locals locals;
  ascref::MergeStatus merge;
  ascref::Registers registers;
  ascref::Threads threads;
  ascref::VectorFunction function;

  ascref::ScalarWindows windows;
  ascref::UnwrittenCopies unwritten_copies;
  ascref::Repeats repeats;
  bool has_loose_ends = false;  // see check/loose_ends.h
  std::optional<ascref::Site> spins_at;

  ascref::Device& device;
  ascref::DataCaches& caches;
  ascref::Scratch& scratch;
  std::array<ascref::ByteSetBuilder, 4>& builders;  // one for each scattered operand of a call
  ascref::Reporter& reporter;
  ascref::Totals totals;
  ascref::Trace::Process tracks;
  bool tracing;

  int64_t block = -1;  // its number among the vector cores of a launch
  int64_t block_count = 1;
  uintptr_t stack_top = 0;  // its block keeps its own variables below this
  bool library_owned = false;
};

namespace ascref {
using Core = ascref_core;
}
