// Call stacks: taking the running one, keeping it for a later report, and naming its frames.
//
// The compiler's unwinder takes microseconds, and a call only tens of nanoseconds. So each path
// through a kernel is unwound once, to learn where on the stack its return addresses lie. From then
// on, a look at those few words tells whether the kernel has come by that path again.
#pragma once

#include <array>
#include <vector>

#include "ascref/diagnostic.h"
#include "base/mapping.h"
#include "report/site.h"

namespace ascref {

// The part of the running stack that is the user's.
struct StackRange {
  const void* frame;            // of the entry point
  uintptr_t top;                // where the block's frames end; 0 outside a launch
  const void* first = nullptr;  // if it is known, the first return address in the user's code
};

// Its returns follow it in memory, the innermost first.
struct Stack {
  struct Return {
    uintptr_t address;
    uintptr_t word;    // what the stack holds for it, which on Arm may be signed
    uintptr_t offset;  // of that word from the entry point's frame
  };

  const Return* begin() const { return reinterpret_cast<const Return*>(this + 1); }
  const Return* end() const { return begin() + depth; }

  uint64_t key;
  size_t depth;
  Stack* older;                      // in its bucket
  Stack* successor;                  // the one that came next, last time
  mutable const ascref_frame* line;  // see first_frame()
};

// The stacks of a device, each kept once. It allocates nothing.
class Stacks {
 public:
  Stacks();
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;

  // The running stack, for a call at this line. It is null if there is no room for another.
  const Stack* find(const StackRange& range, uint32_t line) noexcept {
    const auto frame = reinterpret_cast<uintptr_t>(range.frame);
    const uint64_t key = (range.top - frame) ^ (reinterpret_cast<uintptr_t>(range.first) + line)
                                                   << 32;
    Stack* next = latest_->successor;
    if (!is_running(*next, key, frame)) return search(range, key);
    return latest_ = next;
  }

 private:
  [[gnu::no_sanitize_address]] static uintptr_t change_of(const Stack::Return& at,
                                                          uintptr_t frame) {
    return *reinterpret_cast<const uintptr_t*>(frame + at.offset) ^ at.word;
  }

  // Equal keys mean that the stack is as deep as it was, so every word can be read. Four at a time
  // take half as long.
  static bool is_running(const Stack& stack, uint64_t key, uintptr_t frame) {
    if (stack.key != key) return false;
    const Stack::Return* at = stack.begin();
    for (; stack.end() - at >= 4; at += 4) {
      if ((change_of(at[0], frame) | change_of(at[1], frame) | change_of(at[2], frame) |
           change_of(at[3], frame)) != 0)
        return false;
    }
    while (at != stack.end() && change_of(*at, frame) == 0) ++at;
    return at == stack.end();
  }

  const Stack* search(const StackRange& range, uint64_t key) noexcept;
  Stack* learn(const StackRange& range, uint64_t key, Stack* older);

  Mapping memory_;
  size_t used_ = 0;
  std::array<Stack*, 512> buckets_{};
  Stack none_{0, 0, nullptr, &none_, nullptr};
  Stack* latest_ = &none_;
};

// The site itself, and then its callers if it has kept its stack. The strings of the first frame
// are the site's, and the others last.
std::vector<ascref_frame> frames_of(const Site& site);
// The same for the call that is running, which need not have kept it.
std::vector<ascref_frame> frames_of_caller(const Site& site, const StackRange& range);

// The user's line of a load or store; `stack` may be null. Without line tables, its file is the
// binary and the offset.
const ascref_frame& first_frame(const Stack* stack, const void* instruction);

}  // namespace ascref
