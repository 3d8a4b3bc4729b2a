// The memory that host code allocates, and its copies and fills.
#pragma once

#include "host/acl_call.h"

namespace ascref {

enum class MemorySide { kHost, kDevice };

void allocate_memory(AclCall& acl, MemorySide side, uint64_t size, void*& address);
void free_memory(AclCall& acl, MemorySide side, void* address);

struct HostCopy {
  void* dst;
  const void* src;
  uint64_t width;  // of a row, in bytes
  aclrtMemcpyKind kind;
  uint64_t rows = 1;
  uint64_t dst_pitch = 0;
  uint64_t src_pitch = 0;
};

// Each of these fails the call if it must, and returns whether it passed.
bool fits_claimed_size(AclCall& acl, const char* name, uint64_t claimed, uint64_t count);
bool has_pitches(AclCall& acl, const HostCopy& copy);

// Only aclrtMemcpy goes by the addresses alone. The other copies go by their kind.
void judge_kind(AclCall& acl, const HostCopy& copy);

void copy_memory(AclCall& acl, const HostCopy& copy);
void fill_memory(AclCall& acl, void* dst, uint8_t value, uint64_t count);

}  // namespace ascref
