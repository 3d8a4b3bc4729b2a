// A core's memory: where an address lies, and how much room follows it.
#pragma once

#include <memory>

#include "ascref/memory.h"
#include "machine/arena.h"
#include "machine/chip.h"
#include "machine/extent.h"
#include "machine/global_memory.h"
#include "machine/regions.h"

namespace ascref {

inline constexpr uint64_t kUnknown = UINT64_MAX;

struct Place {
  enum Kind : uint8_t {
    kUb,
    kBelowUb,  // in the guard space
    kCube,
    kAttached,
    kGlobal,  // from ascref_gm_alloc()
    kHost,
    kNowhere,  // host memory that nobody vouches for
  };

  Kind kind = kNowhere;
  ascref_space space = ASCREF_UB;  // any, for kHost
  bool released = false;
  bool ends_with_ub = false;       // nothing but the end of UB limits it
  const Region* region = nullptr;  // its buffer or attached range
  uint64_t offset = kUnknown;      // what alignment is judged on
  uint64_t room = kUnknown;

  bool exists() const { return kind != kNowhere && kind != kBelowUb; }
};

class Memory {
 public:
  explicit Memory(uint64_t ub_bytes) : ub(ub_bytes) {}

  // Host memory of unknown size is kNowhere unless it is `trusted`.
  Place locate(const ascref_operand& operand, ascref_space space, bool trusted);

  // The bytes around an operand that would be located in the same way; empty if that is not known.
  ByteRange surroundings(const Place& place, uintptr_t address);

  // The cube spaces are mapped on first use.
  const Arena& arena(ascref_space space);
  bool is_arena(uintptr_t address, uint64_t size) const;

  // Names bytes of UB, which the caller has checked, and fills them.
  ascref_buffer add_buffer(std::string label, uint64_t offset, uint64_t size);
  ascref_buffer describe(const Region& buffer) const;

  // The offset for a new buffer, or kUnknown. Released buffers are reused last.
  uint64_t find_room(uint64_t size) const;

  void reset();

  Arena ub;
  Regions buffers;
  Regions attached;

 private:
  Place locate_in_ub(const ascref_operand& operand) const;
  [[gnu::noinline]] Place locate_outside_ub(const ascref_operand& operand, ascref_space space, bool trusted);

  std::array<std::unique_ptr<Arena>, 4> cube_;
  GlobalLookup globals_;
  uint32_t last_id_ = 0;
};

}  // namespace ascref
