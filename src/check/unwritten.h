// unwritten-global: device memory that nothing has written steers a kernel, or goes to the host.
//
// A byte counts as unwritten while no call has written it and it still holds the fill pattern. The
// second test allows for plain stores, which the library may not see.
#pragma once

#include "core/call.h"
#include "device/global_memory.h"

namespace ascref {

// Null unless the place is in a region that keeps track of what is written.
inline const GlobalRegion* tracked_region(const Place& place) {
  if (place.kind != Place::kGlobal || place.released) return nullptr;
  const auto* region = static_cast<const GlobalRegion*>(place.region);
  return region->written != nullptr ? region : nullptr;
}

void note_written(const GlobalRegion& region, const ByteSet& bytes);
// These bytes are a copy of some that were not all written.
void note_passed_on(const GlobalRegion& region, const ByteSet& bytes);
std::optional<uintptr_t> first_unwritten(const GlobalRegion& region, const ByteSet& bytes);

// `use` says what becomes of the bytes, such as "is copied to the host".
void judge_written(Call& call, const GlobalRegion& region, const ByteSet& bytes,
                   const char* operand, const char* use);

// A copy from `source` has just filled these bytes of UB, and some of what it read was unwritten.
void note_unwritten_copy(Core& core, const ByteSet& ub, uintptr_t source, const Site& site);

// The copy that brought unwritten memory to some of these bytes of UB, if they still hold it.
const UnwrittenCopy* find_unwritten_copy(const Core& core, const ByteSet& ub);

// The same, reported. Returns whether there was none.
bool judge_written_in_ub(Call& call, const ByteSet& ub, const char* operand, const char* use);

}  // namespace ascref
