// One simulated vector core.
#pragma once

#include <memory>

#include "base/byte_set.h"
#include "core/history.h"
#include "core/locals.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/pool.h"
#include "core/registers.h"
#include "report/outputs.h"

namespace ascref {

class Launch;

// Where a core's diagnostics go. The blocks of a launch use that of the core that started it.
struct Reporter {
  std::shared_ptr<Outputs> outputs;
  ascref_handler handler = nullptr;
  void* user = nullptr;
  Diagnostics kept;
};

// Bytes on which a scalar access is known to pass every check. Any other call forgets them.
struct ClearedBytes {
  ByteRange bytes{0, 0};
  uint32_t buffer = 0;
  ascref_space space = ASCREF_UB;
  bool writable = false;
  bool unbounded = false;  // host memory, which only a vendor-named call may use
  uint64_t version = 0;    // of the GmAlloc regions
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

}  // namespace ascref

struct ascref_core {
  // A core of its own, or with `parent` a block of its launch.
  ascref_core(const ascref::Options& chosen, std::shared_ptr<ascref::Outputs> outputs,
              ascref_core* parent = nullptr);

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
  uint64_t& copy_padding = registers.copy_padding;
  std::vector<ascref::Extent> extents;

  ascref::Scratch scratch;
  std::array<ascref::ByteSetBuilder, 4> builders;  // one for each scattered operand of a call
  std::array<ascref::ClearedBytes, 4> cleared{};
  size_t cleared_count = 0;

  ascref::Reporter own_reporter;
  ascref::Reporter& reporter;
  ascref::Totals totals;
  ascref::Trace::Process tracks;
  bool tracing;

  ascref::Launch* launch = nullptr;
  int64_t block = -1;
  int64_t block_count = 1;
  bool library_owned = false;
};

namespace ascref {
using Core = ascref_core;
}
