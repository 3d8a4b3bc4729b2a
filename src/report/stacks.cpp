#include "report/stacks.h"

#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "report/symbols.h"
#include "report/text.h"

namespace ascref {
namespace {

using Frames = std::vector<ascref_frame>;

constexpr size_t kMostReturns = 32;  // of one stack; an inlined function has none
constexpr size_t kRoom = size_t{4} << 20;
// Recursion reaches a line by any number of paths. Those past this many are learnt anew.
constexpr size_t kMostTried = 64;

// The return addresses of the running stack, from the compiler's unwinder.
class Unwinding {
 public:
  explicit Unwinding(const StackRange& range)
      : frame_(reinterpret_cast<uintptr_t>(range.frame)),
        top_(range.top > frame_ ? range.top : UINTPTR_MAX),
        awaited_(reinterpret_cast<uintptr_t>(range.first)) {
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* self) {
          return static_cast<Unwinding*>(self)->take(context) ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        this);
  }

  const Stack::Return* begin() const { return returns_.data(); }
  const Stack::Return* end() const { return begin() + count_; }

 private:
  // Returns whether to go on.
  [[gnu::no_sanitize_address]] bool take(_Unwind_Context* context) {
    constexpr int kSignatureBits = 16;
    const uintptr_t address = _Unwind_GetIP(context);
    const uintptr_t callers_end = _Unwind_GetCFA(context);
    // Where the function that this one has called keeps the address.
#ifdef __aarch64__
    constexpr int kFramePointer = 29;  // it points to the caller's, and the address follows that
    const uintptr_t place =
        std::exchange(callees_frame_, _Unwind_GetGR(context, kFramePointer)) + sizeof address;
#else
    const uintptr_t place = callers_end - sizeof address;
#endif
    if (callers_end <= frame_ || (awaited_ != 0 && address != awaited_)) return true;
    awaited_ = 0;
    if (place < frame_ || place >= std::min(callers_end, top_) || is_past_users_code(address))
      return false;
    const uintptr_t word = *reinterpret_cast<const uintptr_t*>(place);
    if ((word ^ address) << kSignatureBits != 0) return false;
    returns_[count_++] = {address, word, place - frame_};
    return count_ != kMostReturns;
  }

  const uintptr_t frame_;
  const uintptr_t top_;
  uintptr_t awaited_;
  [[maybe_unused]] uintptr_t callees_frame_ = 0;
  std::array<Stack::Return, kMostReturns> returns_{};
  size_t count_ = 0;
};

std::string_view base_name(const char* path) {
  const char* slash = std::strrchr(path, '/');
  return slash != nullptr ? slash + 1 : path;
}

// How many frames stand for the site itself, and for wrappers that it passed its line on to.
ptrdiff_t frames_of_site(const Frames& frames, const Site& site) {
  const auto is_in_file = [&](const ascref_frame& frame) {
    return base_name(frame.file) == base_name(site.file);
  };
  const std::string_view function = plain_function(or_empty(site.function));
  auto found = std::find_if(frames.begin(), frames.end(), [&](const ascref_frame& frame) {
    return frame.line == site.line && is_in_file(frame);
  });
  if (found == frames.end() && !function.empty()) {
    found = std::find_if(frames.begin(), frames.end(),
                         [&](const ascref_frame& frame) { return frame.function == function; });
  }
  if (found != frames.end()) return found - frames.begin() + 1;
  if (frames.empty()) return 0;
  return is_in_file(frames.front()) || (function.empty() && *frames.front().file == '\0') ? 1 : 0;
}

// A compiler puts the name of a source in the binary, where an interpreter has it on the heap. The
// frames of an interpreter say nothing of its script.
bool is_compiled(const Site& site) {
  return site.file == nullptr || is_in_a_binary(site.file) ||
         (site.stack != nullptr && site.stack->line != nullptr);
}

Frames name_frames(const Site& site, const Stack::Return* begin, const Stack::Return* end) {
  Frames frames;
  for (const Stack::Return* at = is_compiled(site) ? begin : end; at != end; ++at) {
    add_users_frames(at->address, frames);
    if (!frames.empty() && std::strcmp(frames.back().function, "main") == 0) break;
  }
  if (*or_empty(site.file) == '\0') return frames;
  const auto callers = frames.begin() + frames_of_site(frames, site);
  const bool takes_name = site.function == nullptr && callers != frames.begin();
  const ascref_frame own = {takes_name ? callers[-1].function : or_empty(site.function), site.file,
                            "", 0, site.line};
  frames.insert(frames.erase(frames.begin(), callers), own);
  return frames;
}

}  // namespace

Stacks::Stacks() : memory_(kRoom, Mapping::kReadWrite) {}

Stack* Stacks::learn(const StackRange& range, uint64_t key, Stack* older) {
  if (used_ + sizeof(Stack) + kMostReturns * sizeof(Stack::Return) > kRoom) return nullptr;
  const Unwinding unwinding(range);
  const auto depth = static_cast<size_t>(unwinding.end() - unwinding.begin());
  auto* stack = new (memory_.data() + used_) Stack{key, depth, older, &none_, nullptr};
  std::uninitialized_copy(unwinding.begin(), unwinding.end(),
                          reinterpret_cast<Stack::Return*>(stack + 1));
  used_ += sizeof(Stack) + depth * sizeof(Stack::Return);
  return stack;
}

const Stack* Stacks::search(const StackRange& range, uint64_t key) noexcept {
  const auto frame = reinterpret_cast<uintptr_t>(range.frame);
  Stack*& bucket = buckets_[((key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 32) % buckets_.size()];
  Stack* found = bucket;
  for (size_t tried = 1; found != nullptr && !is_running(*found, key, frame); ++tried)
    found = tried != kMostTried ? found->older : nullptr;
  if (found == nullptr) {
    found = learn(range, key, bucket);
    if (found == nullptr) return nullptr;
    bucket = found;
  }
  latest_->successor = found;
  return latest_ = found;
}

Frames frames_of(const Site& site) {
  const Stack* stack = site.stack;
  return stack != nullptr ? name_frames(site, stack->begin(), stack->end())
                          : name_frames(site, nullptr, nullptr);
}

Frames frames_of_caller(const Site& site, const StackRange& range) {
  const bool knows_start = site.stack != nullptr && site.stack->depth != 0;
  const uintptr_t first = knows_start ? site.stack->begin()->address : 0;
  const Unwinding unwinding({range.frame, range.top, reinterpret_cast<const void*>(first)});
  return name_frames(site, unwinding.begin(), unwinding.end());
}

const ascref_frame& first_frame(const Stack* stack, const void* instruction) {
  const auto address = reinterpret_cast<uintptr_t>(instruction);
  if (stack == nullptr) return line_at(address);
  if (stack->line == nullptr) {
    const Stack::Return* users =
        std::find_if(stack->begin(), stack->end(), [](const Stack::Return& at) {
          Frames frames;
          add_users_frames(at.address, frames);
          return !frames.empty();
        });
    stack->line = &line_at(users != stack->end() ? users->address : address);
  }
  return *stack->line;
}

}  // namespace ascref
