// A core's accesses that some pipe may not yet be ordered after, in bounded memory.
#pragma once

#include <map>
#include <optional>

#include "base/page_bits.h"
#include "base/pooled_memory.h"
#include "base/reservation.h"
#include "core/pipes.h"

namespace ascref {

// How an access touches its bytes. Each pipe has a log for each.
enum class Touch : uint8_t { kRead, kWrite };

// Who made an access: a pipe, or pipe S in a call that the vendor's compiler adds waits for.
using Issuer = size_t;
inline constexpr Issuer kAutomaticScalar = kPipeCount;
inline constexpr size_t kIssuerCount = kPipeCount + 1;

constexpr Pipe pipe_of(Issuer issuer) { return issuer == kAutomaticScalar ? kS : kPipes[issuer]; }

class History {
 public:
  // For each pipe, this many reads and this many writes are remembered.
  static constexpr size_t kCapacity = 1024;

  struct Access {
    Extent outline;   // as in a ByteSet
    uint64_t number;  // of its instruction, on its pipe
    Site site;
    const char* operand;
    uint32_t first_range = 0;  // in ranges_, if it is scattered
    uint32_t range_count = 0;
    uint8_t atomic = 0;  // two writes of one non-zero kind commute
  };

  struct Conflict {
    const Access* earlier = nullptr;  // null for none
    bool earlier_writes = false;
    ByteRange shared{};
  };

  History();

  // The latest access from `issuer`, after its instruction `done`, that races with these bytes. A
  // write is preferred to a read on pipe S, which is the lesser fault.
  Conflict find(Issuer issuer, uint64_t done, const ByteSet& bytes, Touch touch, uint8_t atomic);

  // The widest range around `bytes` in which find() cannot succeed; empty if it may on them.
  ByteRange quiet_range(Issuer issuer, uint64_t done, const ByteRange& bytes, Touch touch) const;

  // A loop goes on to the next bytes, and while no clock can tell its rounds apart they are one
  // access. Grows a recent one after `mark` by these bytes, if there is such a one.
  bool extend(Issuer issuer, Touch touch, uint64_t mark, const ByteRange& bytes, const Site& site,
              const char* operand) {
    Log& log = log_of(issuer, touch);
    auto old = log.accesses.end();
    for (size_t left = kRecent; left != 0 && old != log.accesses.begin(); --left) {
      if ((--old)->operand != operand) continue;
      Extent& known = old->outline;
      if (old->number <= mark || !old->site.has_same_path(site) || known.count != 1 ||
          (old->range_count | old->atomic) != 0 || bytes.begin - known.begin > known.size)
        continue;
      known.size = std::max(known.size, bytes.end - known.begin);
      log.hull.end = std::max(log.hull.end, bytes.end);
      return true;
    }
    return false;
  }

  // Returns how many old accesses had to be dropped. It allocates nothing.
  size_t record(const Pipes& pipes, Issuer issuer, Touch touch, const ByteSet& bytes,
                uint8_t atomic, const Site& site, const char* operand);

  // Forgets the accesses that lie wholly within these bytes.
  void forget(const ByteRange& bytes);
  void clear();

 private:
  // The bytes of a log's older accesses, so that a long run with no wait is not searched at each
  // call.
  struct Index {
    explicit Index(std::pmr::memory_resource* memory) : pages(memory), large(memory) {}

    std::pmr::map<uint64_t, PageBits> pages;
    std::pmr::vector<size_t> large;  // positions in the log
  };

  struct Log {
    explicit Log(Reservation& room);

    std::pmr::vector<Access> accesses;  // oldest first
    ByteRange hull{UINT64_MAX, 0};
    size_t compact_at;
    size_t indexed = 0;  // how many of them are in the index
    std::optional<Index> index;
  };

  // The latest accesses of a log may still change, so they are never in its index.
  static constexpr size_t kRecent = 6;

  Log& log_of(Issuer issuer, Touch touch) { return logs_[2 * issuer + static_cast<size_t>(touch)]; }
  ByteSet bytes_of(const Access& access) const;
  size_t first_candidate(Log& log, size_t first_pending, const ByteSet& bytes);
  size_t compact(Log& log, const Pipes& pipes, Pipe pipe);
  size_t make_room_for_ranges(const Pipes& pipes, size_t count);

  PooledMemory memory_;
  Reservation room_;
  std::array<Log, 2 * kIssuerCount> logs_;
  uint32_t logs_in_use_ = 0;
  std::pmr::vector<ByteRange> ranges_;  // of the scattered accesses, oldest first
  std::vector<uint64_t> marks_;
};

}  // namespace ascref
