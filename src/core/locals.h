// The kernel that a core is running, as its compiler sees it: its frame and its arrays in UB.
#pragma once

#include <vector>

#include "ascref/memory.h"
#include "report/site.h"

namespace ascref {

struct Locals {
  struct Array {
    const void* key;
    ascref_buffer buffer;
    uint64_t scopes;  // how many of its scopes are open; a static array's never closes
    bool is_in_kernel;
  };

  int64_t depth = 0;  // of `__global__` functions
  const void* frame = nullptr;
  Site site{};

  // On a device, arrays start at offset 0 and dynamic memory follows them. An array that turns up
  // once dynamic memory is in use goes to the end of UB instead, which leaves the same room.
  std::vector<Array> arrays;
  uint64_t dynamic_begin = 0;
  uint64_t dynamic_end = UINT64_MAX;
  uint64_t dynamic_bytes = 0;  // what the launch asked for
  bool uses_dynamic = false;

  const void* running_frame() const { return depth != 0 ? frame : nullptr; }

  uint64_t array_bytes() const {
    uint64_t total = 0;
    for (const Array& array : arrays) total += array.buffer.size;
    return total;
  }
};

}  // namespace ascref
