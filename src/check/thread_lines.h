// The lines of a SIMT function that touch memory, and how each does.
#pragma once

#include "core/core.h"

namespace ascref {

// Threads may share a flag without ordering, so long as all of them treat it as one.
enum class ThreadTouch : uint8_t {
  kRead,
  kWrite,
  kPoll,     // a volatile load, or an atomic that only looks
  kSignal,   // a volatile store, or an atomic
  kPublish,  // a plain store after a fence, which is data or a flag
};

constexpr bool is_store(ThreadTouch touch) {
  return touch != ThreadTouch::kRead && touch != ThreadTouch::kPoll;
}
constexpr bool is_on_flag(ThreadTouch touch) {
  return touch == ThreadTouch::kPoll || touch == ThreadTouch::kSignal;
}

struct ThreadLine {
  Site site;
  ThreadTouch touch;
  Atomic atomic;
  bool is_for_other_blocks;  // they may poll what it stores, or it polls what they store

  const char* operand() const { return atomic != Atomic::kNone ? "address" : "the element"; }
};

using ThreadLines = std::vector<ThreadLine>;

}  // namespace ascref
