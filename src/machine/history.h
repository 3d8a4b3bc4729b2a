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

  // Records an access by the pipe's latest instruction. Returns how many old ones were dropped.
  size_t record(const Pipes& pipes, Pipe pipe, bool writes, const Extent& bytes, const Site& site,
                const char* operand) {
    Log& log = logs_[pipe][writes ? 1 : 0];
    // A loop goes on to the next bytes. While no clock can tell its rounds apart, they are one.
    const uint64_t mark = pipes.last_mark(pipe);
    size_t looked_at = 0;
    for (auto old = log.accesses.rbegin();
         old != log.accesses.rend() && old->number > mark && looked_at++ < kRecent; ++old) {
      if (old->operand == operand && old->site == site && old->bytes.begin <= bytes.begin &&
          absorb(old->bytes, bytes)) {
        log.hull.end = std::max(log.hull.end, bytes.end());
        return 0;
      }
    }
    return append(log, pipes, pipe, {bytes, pipes.issued(pipe), site, operand});
  }

  void clear();

 private:
  struct Log {
    std::vector<Access> accesses;  // by number
    ByteRange hull{UINT64_MAX, 0};
    size_t compact_at = 0;
  };

  static constexpr size_t kRecent = 6;

  size_t append(Log& log, const Pipes& pipes, Pipe pipe, const Access& access);
  size_t compact(Log& log, const Pipes& pipes, Pipe pipe);

  std::array<std::array<Log, 2>, kPipeCount> logs_;  // reads, then writes
  std::vector<uint64_t> marks_;
};

}  // namespace ascref
