// A core's own memories, and the names that it has for their parts.
#pragma once

#include <memory>
#include <optional>

#include "ascref/memory.h"
#include "base/extent.h"
#include "base/regions.h"
#include "core/aliases.h"
#include "core/arena.h"
#include "core/chip.h"

namespace ascref {

inline constexpr uint64_t kUnknown = UINT64_MAX;

struct Place {
  enum Kind : uint8_t {
    kUb,
    kBelowUb,  // in the guard space
    kCube,
    kAttached,
    kGlobal,  // in a GlobalRegion
    kHost,
    kNowhere,  // host memory that nobody vouches for
  };

  Kind kind = kNowhere;
  ascref_space space = ASCREF_UB;  // any, for kHost
  bool released = false;
  bool ends_with_ub = false;       // nothing but the end of UB limits it
  const Region* region = nullptr;  // its buffer, attached range or region of global memory
  uint64_t offset = kUnknown;      // what alignment is judged on
  uint64_t room = kUnknown;

  bool exists() const { return kind != kNowhere && kind != kBelowUb; }
};

class Memory {
 public:
  Memory(uint64_t ub_bytes, Arena::Supply* supply) : ub(ub_bytes, supply) {}

  void locate_in_ub(const ascref_operand& operand, Place& place) const;

  // The cube spaces are mapped on first use.
  const Arena& arena(ascref_space space);
  const Arena* cube_in_use(ascref_space space) const {
    const auto& cube = cube_[space - ASCREF_L1];
    return cube ? &*cube : nullptr;
  }
  bool is_arena(uintptr_t address, uint64_t size) const;

  // Names bytes of UB, which the caller has checked, and fills them.
  ascref_buffer add_buffer(std::string label, uint64_t offset, uint64_t size);
  ascref_buffer describe(const Region& buffer) const {
    const uint64_t offset = buffer.begin - ub.begin();
    return {ub.data() + offset, offset, buffer.size, buffer.id, 0};
  }

  // The buffer or alias with this id, or null.
  const Region* with_id(uint32_t id) const {
    return id >= Aliases::kMark ? aliases.with_id(id) : buffers.with_id(id);
  }

  // Its bytes are remembered as released, until they are reused or many others have been too.
  void release(const Region& buffer);

  // The offset for a new buffer, or kUnknown. Released buffers are reused last.
  uint64_t find_room(uint64_t size) const;

  void reset();

  Arena ub;
  Regions buffers;
  Aliases aliases;  // these outlive a TPipe, since a kernel need not have one
  Regions attached;

 private:
  std::array<std::optional<Arena>, 4> cube_;
  uint32_t last_id_ = 0;
};

// The rest is inline because every operand of every call passes through it.

inline uint64_t room_in(uintptr_t begin, uint64_t size, uintptr_t address) {
  return address - begin <= size ? size - (address - begin) : 0;
}

inline bool is_sized(const ascref_operand& operand) {
  return (operand.flags & ASCREF_OPERAND_SIZED) != 0;
}

inline void Memory::locate_in_ub(const ascref_operand& operand, Place& place) const {
  const auto address = reinterpret_cast<uintptr_t>(operand.address);
  place.kind = address < ub.begin() ? Place::kBelowUb : Place::kUb;
  place.offset = address - ub.begin();
  place.region = buffers.find(address);
  if (operand.buffer != 0 && (place.region == nullptr || place.region->id != operand.buffer)) {
    place.region = with_id(operand.buffer);
    place.released = place.region == nullptr;
  }
  if (place.region != nullptr) {
    place.released = place.region->released;
    place.room = room_in(place.region->begin, place.region->size, address);
  } else {
    place.room = room_in(ub.begin(), ub.size(), address);
    place.ends_with_ub = true;
  }
}

}  // namespace ascref
