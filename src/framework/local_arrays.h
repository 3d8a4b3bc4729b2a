// The arrays that a kernel declares in UB, and the dynamic memory that follows them.
#pragma once

#include "ascref/local.h"
#include "core/call.h"

namespace ascref {

void prepare_kernel(Call& call, const void* frame, int64_t dynamic_bytes);
void enter_kernel(Call& call, const void* frame);
void leave_kernel(Call& call);

void enter_array(Call& call, const ascref_local_array& array, void*& address);
void leave_array(Core& core, const void* address);
void judge_subscript(Call& call, const void* address, int64_t index, uint64_t count);
void find_dynamic_array(Call& call, const char* name, void*& address);

// The offset at which a TPipe or an allocator starts. Later arrays keep out of its way.
uint64_t start_dynamic_memory(Core& core);

// Releases every buffer that is not an array.
void release_dynamic_memory(Core& core);

}  // namespace ascref
