// The 950's SIMT threads.
#pragma once

#include "ascref/simt.h"
#include "core/call.h"

namespace ascref {

// function.cpp
void run_threads(Call& call, const ascref_simt_function& given);
void bound_threads(Call& call, int64_t most);

// sync.cpp
void wait_for_threads(Call& call);
void fence_thread(Call& call, bool across_blocks);

// warp.cpp
struct Exchange {
  ascref_warp_op operation;
  ascref_type type;
  uint64_t value;
  int64_t lane;
  int64_t width;
};
void exchange_in_warp(Call& call, const Exchange& given, uint64_t& result);

// atomic.cpp
struct AtomicUpdate {
  ascref_atomic operation;
  ascref_type type;
  bool is_pair;
  uint64_t value;
  uint64_t expected;
};
void update_in_thread(Call& call, const AtomicUpdate& update, Given element, uint64_t& old);

// convert.cpp
void convert_in_thread(Call& call, ascref_type to, ascref_type from, ascref_rounding rounding,
                       bool saturates, uint64_t& bits);

// access.cpp
struct PlainAccess {
  uintptr_t address;
  uint64_t size;
  uint32_t flags;  // ASCREF_PLAIN_* bits
  const void* instruction;
};
// Without a site, it returns false if it needs one.
bool access_in_thread(SimtFunction& function, const PlainAccess& access, const Site* site);
// Before one of the kernel's scalar code. Returns whether it is on a flag that threads may share.
bool access_beside_threads(Core& core, const PlainAccess& access);

}  // namespace ascref
