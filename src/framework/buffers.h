// Named UB buffers and attached host ranges.
#pragma once

#include "ascref/memory.h"
#include "core/call.h"

namespace ascref {

void alloc_buffer(Call& call, const char* name, int64_t size, ascref_buffer& buffer);
void place_buffer(Call& call, const char* name, int64_t offset, int64_t size,
                  ascref_buffer& buffer);
void free_buffer(Call& call, uint32_t id);
void attach_range(Call& call, const char* name, ascref_space space, const void* address,
                  uint64_t size);
void detach_range(Call& call, const void* address);
// With `can_be_cut`, the finding may be accepted, and the caller then gives what room there is.
bool judge_ub_room(Call& call, uint64_t offset, uint64_t size, bool can_be_cut = false);
void forget_range(Call& call, const void* address, uint64_t size);

}  // namespace ascref
