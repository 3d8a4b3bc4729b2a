// What the host can tell about memory that the core does not know.
#pragma once

#include <cstdint>

namespace ascref {

struct HostObject {
  uintptr_t begin = 0;  // 0 if it is not known
  uint64_t size = 0;
};

// The variable or heap block that AddressSanitizer knows an address to be in, or just past.
HostObject find_host_object(uintptr_t address);

// How many of these bytes AddressSanitizer lets the program use; all of them without it.
uint64_t addressable_bytes(uintptr_t address, uint64_t size);

// AddressSanitizer may keep locals in frames of its own.
bool is_in_sanitizer_frame(uintptr_t address);

}  // namespace ascref
