// Memory in words, for reports.
#pragma once

#include "core/memory.h"

namespace ascref {

// Such as `buffer "runs" + 512`.
std::string describe_place(const Place& place, uintptr_t address);

// A line for each buffer near the UB offsets [begin, end), with a mark on those that they touch.
std::string draw_buffers(const Memory& memory, uint64_t begin, uint64_t end);
// The same for bytes that count from the start of a buffer.
std::string draw_buffers(const Memory& memory, const Region& buffer, uint64_t offset,
                         uint64_t size);

}  // namespace ascref
