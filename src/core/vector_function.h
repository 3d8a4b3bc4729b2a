// What a core remembers of the vector function that it is in. check/vector_function.h judges it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/extent.h"
#include "base/reservation.h"
#include "report/site.h"

namespace ascref {

class Call;

// The accesses that only a barrier orders, as the bits of ASCREF_VECTOR_STORES and the rest.
enum Stream : uint8_t { kVectorStores, kVectorLoads, kScalarStores, kScalarLoads };
inline constexpr size_t kStreamCount = 4;

struct VectorFunction {
  // Each stream remembers at least this many runs of bytes.
  static constexpr size_t kCapacity = 1024;

  struct Access {
    ByteRange bytes;
    uint64_t number;
    const void* reg;
    Site site;
    bool may_be_ragged;  // a load of more than the lanes that a mask selects
  };

  // A missing-mem-bar, in the words of its report.
  struct Overtaking {
    Site earlier{}, later{};
    bool earlier_writes = false, later_writes = false;
    std::string operand, shared, barrier;
  };

  struct Log {
    explicit Log(Reservation& room) : accesses(room.vector_for<Access>(2 * kCapacity)) {}

    std::pmr::vector<Access> accesses;  // oldest first
    ByteRange hull{UINT64_MAX, 0};
    std::array<uint64_t, kStreamCount> done{};  // the last number that each stream waits for
  };

  // The bytes that an unaligned store has held back.
  struct Tail {
    uint64_t link = 0;  // 0 if there are none
    uintptr_t end = 0;
    uint64_t size = 0;
    std::array<uint8_t, 32> bytes{};
    const void* reg = nullptr;
    Site site{};
  };

  void forget_accesses() {
    is_ragged = false;
    for (Log& log : logs) {
      log.accesses.clear();
      log.hull = {UINT64_MAX, 0};
    }
  }

  void reset() {
    forget_accesses();
    depth = 0;
    name = nullptr;
    squeezed.reset();
    for (Tail& tail : tails) tail.link = 0;
  }

  uint64_t depth = 0;  // of asc_vf_call and its like

  // A function that is called directly is known by these.
  const char* name = nullptr;
  uint32_t first_line = 0;
  uint64_t latest_call = 0;

  uint64_t count = 0;  // numbers the accesses, and never starts again
  uint64_t latest_barrier = 0;
  Reservation room{kStreamCount * 2 * kCapacity * sizeof(Access)};
  std::array<Log, kStreamCount> logs = room.share_among<Log, kStreamCount>();
  bool is_ragged = false;  // it has made a mask that leaves out the last lane

  // Those of loads, which wait until their lanes are used. The oldest makes room for the next.
  std::array<Overtaking, 32> overtakings;
  size_t overtakings_seen = 0;

  std::optional<uint64_t> squeezed;  // bytes that AR has counted, and no store has taken
  std::array<Tail, 8> tails{};       // a device has four
};

// `why` says what became of the bytes, such as "the kernel ends".
[[gnu::cold]] void report_unflushed(Call& call, const VectorFunction::Tail& tail, const char* why);

// Reports each tail that is still held.
void judge_flushed(Call& call, const char* why);

}  // namespace ascref
