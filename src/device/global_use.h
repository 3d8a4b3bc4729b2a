// One operand of a call in global memory, as the checks of the whole device see it.
#pragma once

#include "core/data_cache.h"
#include "core/memory.h"
#include "device/block_history.h"

namespace ascref {

struct GlobalUse {
  GlobalAccess access;
  ByteSet bytes;
  Place place;
  uintptr_t address;  // of the operand, which `place` describes

  CacheLines lines() const {
    // Of host memory that nobody has named, it is only known that malloc aligns it.
    if (place.offset == kUnknown || place.room == kUnknown) return {16};
    return {64, {address - place.offset, address + place.room}};
  }
};

// An access of another block that races with a write, unless these bytes keep their value.
struct Suspect {
  GlobalAccess access;
  ByteRange shared;
};

}  // namespace ascref
