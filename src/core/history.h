// The accesses that some pipe may not yet be ordered after, in bounded memory.
#pragma once

#include "base/extent.h"
#include "core/pipes.h"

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

  // A loop goes on to the next bytes, and while no clock can tell its rounds apart they are one
  // access. Grows a recent one after `mark` by these bytes, if there is such a one.
  bool extend(Pipe pipe, bool writes, uint64_t mark, const ByteRange& bytes, const Site& site,
              const char* operand) {
    Log& log = logs_[pipe][writes ? 1 : 0];
    auto old = log.accesses.end();
    for (size_t left = kRecent; left != 0 && old != log.accesses.begin(); --left) {
      if ((--old)->operand != operand) continue;
      Extent& known = old->bytes;
      if (old->number <= mark || !(old->site == site) || known.count != 1 ||
          bytes.begin - known.begin > known.size)
        continue;
      known.size = std::max(known.size, bytes.end - known.begin);
      log.hull.end = std::max(log.hull.end, bytes.end);
      return true;
    }
    return false;
  }

  // Returns how many old accesses had to be dropped.
  size_t record(const Pipes& pipes, Pipe pipe, bool writes, const Access& access);
  void clear();

 private:
  struct Log {
    std::vector<Access> accesses;  // by number
    ByteRange hull{UINT64_MAX, 0};
    size_t compact_at = 0;
  };

  static constexpr size_t kRecent = 6;

  size_t compact(Log& log, const Pipes& pipes, Pipe pipe);

  std::array<std::array<Log, 2>, kPipeCount> logs_;  // reads, then writes
  std::vector<uint64_t> marks_;
};

}  // namespace ascref
