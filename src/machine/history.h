// The accesses that some pipe may not yet be ordered after, in bounded memory.
#pragma once

#include "machine/extent.h"
#include "machine/pipes.h"

namespace ascref {

class History {
 public:
  // For each pipe, this many reads and this many writes are remembered.
  static constexpr size_t kCapacity = 1024;

  struct Access {
    Extent bytes;
    uint64_t number;  // of its instruction, on its pipe
    Site site;
    const char* operand;
  };

  struct Conflict {
    const Access* earlier = nullptr;  // null for none
    bool earlier_writes = false;
    ByteRange shared{};
  };

  History();

  // The latest access by `pipe`, after its instruction `done`, that races with these bytes.
  Conflict find(Pipe pipe, uint64_t done, const Extent& bytes, bool writes) const;

  // The widest range around `bytes` in which find() cannot succeed; empty if it may on them.
  ByteRange quiet_range(Pipe pipe, uint64_t done, const ByteRange& bytes, bool writes) const;

  // Returns how many old accesses had to be dropped.
  size_t record(const Pipes& pipes, Pipe pipe, bool writes, const Access& access);

  void clear();

 private:
  struct Log {
    std::vector<Access> accesses;  // by number
    ByteRange hull{UINT64_MAX, 0};
    size_t compact_at = 0;
  };

  [[gnu::noinline]] size_t compact(Log& log, const Pipes& pipes, Pipe pipe);

  std::array<std::array<Log, 2>, kPipeCount> logs_;  // reads, then writes
  std::vector<uint64_t> marks_;
};

}  // namespace ascref
