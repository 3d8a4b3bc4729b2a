// The one checker. An instruction lists the bytes that it will touch; the footprint judges their
// bounds, alignment, overlap and ordering, runs the instruction, and records what it did.
#pragma once

#include <forward_list>

#include "core/call.h"
#include "device/global_use.h"

namespace ascref {

// How an instruction uses one operand. Extents count from the operand's address.
struct Use {
  ascref_operand operand;
  Extent extent;
  bool is_write;
  ascref_space space = ASCREF_UB;
  uint32_t alignment = kDataBlock;
  uint32_t padding = 0;  // bytes at the end that a host array need not have
  ascref_rule too_small = ASCREF_RULE_BUFFER_OVERRUN;
  const char* size_help = nullptr;
  Ranges ranges{};  // if there are any, `extent` is only their hull
  Atomic atomic = Atomic::kNone;
  Path path = Path::kCopy;  // on pipe S, this stands for the cache
  bool is_index = false;

  Use& in(ascref_space where) {
    space = where;
    alignment = kSpaces[where].alignment;
    return *this;
  }
  Use& aligned(uint32_t bytes) {
    alignment = bytes;
    return *this;
  }
  Use& padded(uint64_t bytes) {
    padding = static_cast<uint32_t>(bytes);
    return *this;
  }
  Use& because(const char* help) {
    size_help = help;
    return *this;
  }
  Use& as_scratch() {
    too_small = ASCREF_RULE_TMP_SIZE;
    return *this;
  }
  Use& atomically(Atomic kind) {
    atomic = kind;
    return *this;
  }
  Use& past_cache() {
    path = Path::kPastCache;
    return *this;
  }
  // Blocks race for it on purpose, within a call that synchronises them.
  Use& as_flag() {
    path = Path::kFlag;
    return *this;
  }
  // Its values say where other bytes are, so they must have been written.
  Use& as_index() {
    is_index = true;
    return *this;
  }
  Use& only(const ByteSet& set) {
    extent = set.outline;
    ranges = set.ranges;
    return *this;
  }
};

inline Use reads(const ascref_operand& operand, const Extent& extent) {
  return {operand, extent, false};
}
inline Use writes(const ascref_operand& operand, const Extent& extent) {
  return {operand, extent, true};
}
inline Use reads(const ascref_operand& operand, const ByteSet& set) {
  return reads(operand, set.outline).only(set);
}
inline Use writes(const ascref_operand& operand, const ByteSet& set) {
  return writes(operand, set.outline).only(set);
}
inline Use reads(const ascref_operand& operand, uint64_t size) {
  return reads(operand, Extent::bytes(size));
}
inline Use writes(const ascref_operand& operand, uint64_t size) {
  return writes(operand, Extent::bytes(size));
}

// A use whose place has been judged.
struct Operand : Use {
  Place place;
  uint8_t* data;         // null unless every byte of it is safe to touch
  uint32_t may_overlap;  // a bit for each operand of the footprint

  const char* name() const { return operand.name; }
  uintptr_t address() const { return reinterpret_cast<uintptr_t>(operand.address); }

  // As host addresses.
  ByteSet bytes() const { return ByteSet{extent, ranges}.at(address()); }
};

// Adds an operand's name, place and UB offsets to a finding about it.
const Finding& about(const Finding& finding, const Operand& operand);

GlobalUse global_use(const Call& call, const Operand& operand, Pipe pipe);

class Footprint {
 public:
  static constexpr size_t kMaxOperands = 9;

  Footprint(Call& call, Pipe pipe) : call_(call), pipe_(pipe) {
    if (call.core.threads.unfinished && pipe == kV) call.core.threads.finish();
    call.keep_stack();
  }
  Footprint(const Footprint&) = delete;
  Footprint& operator=(const Footprint&) = delete;

  // Judges the operand's place, bounds and alignment at once, so that its data can be looked at.
  [[gnu::always_inline]] Operand& add(const Use& use) {
    Operand& operand = *new (begin() + count_++) Operand{use, {}, nullptr, 0};
    judge_place(operand);
    return operand;
  }

  // A second use of bytes within an operand.
  Operand& add_part(Operand& whole, const Extent& extent, bool is_write);

  // A write may overlap no other operand, and two reads may, unless these say otherwise. If the
  // user accepts an overlap, the input's `data` moves to a copy, so an effect must not keep it.
  void allow_overlap(Operand& a, Operand& b);
  void forbid_shared_reads() { reads_may_share_ = false; }

  // run() does this unless it has been done, for a rule on more bytes than are touched.
  void judge_overlaps();

  void lock(uint32_t mutexes) { mutexes_ |= mutexes; }

  // A register that calls on pipe V write, and calls on pipe S read.
  void touch_register(const void* address, const char* name) {
    register_ = {address, 0, name, 0, 0};
  }
  void touch_merge_status() { touch_register(&call_.core.merge, "the merge status"); }

  // Finishes the checks, and returns whether the call stands. It changes nothing.
  bool check();

  // Finishes the checks and, if the call stands, runs and records it. `effect` cannot fail.
  template <class Effect>
  void run(const Effect& effect) {
    if (!check()) return;
    effect();
    if (!is_watched_ || keeps_its_effect()) record();
  }

  // The same when the caller does the work itself, after this returns.
  void run_for_caller();

  // Whether the vendor's compiler adds the waits for this operand of a call on pipe S.
  bool is_automatic(const Operand& operand) const;

 private:
  void judge_place(Operand& operand);
  [[gnu::noinline]] bool judge_bounds(Operand& operand) const;
  [[gnu::cold]] void report_unusable(const Operand& operand) const;
  [[gnu::cold]] void report_wrong_space(const Operand& operand) const;
  [[gnu::cold]] void report_released(const Operand& operand) const;
  [[gnu::cold]] void report_misaligned(const Operand& operand) const;
  [[gnu::cold]] bool report_overrun(const Operand& operand, uint64_t needed, uint64_t room) const;
  [[gnu::noinline]] void judge_overlap(Operand& a, Operand& b);
  [[gnu::cold]] void read_from_copy(Operand& input);
  void judge_order(Issuer other);
  void judge_order(const Operand& operand, Issuer other, uint64_t done);
  void judge_on_device();
  [[gnu::cold]] bool keeps_its_effect();
  void record();
  void record_on_device();
  [[gnu::cold]] void draw();
  [[gnu::noinline]] void remember(const Operand& operand, Issuer issuer) const;

  Operand register_operand() const;
  Operand* begin() { return std::launder(reinterpret_cast<Operand*>(storage_)); }
  Operand* end() { return begin() + count_; }

  Call& call_;
  const Pipe pipe_;
  size_t count_ = 0;
  uint32_t mutexes_ = 0;
  uint32_t awaited_pipes_ = 0;
  bool reads_may_share_ = true;
  bool overlaps_judged_ = false;
  bool is_in_order_ = false;  // with the earlier calls on its pipe
  bool is_global_ = false;
  bool is_watched_ = false;  // a write of it is judged by what it changes
  ascref_operand register_{};
  std::forward_list<std::vector<uint8_t>> copies_;  // of the inputs of accepted overlaps
  alignas(Operand) std::byte storage_[kMaxOperands * sizeof(Operand)];  // left unset, for speed
};

}  // namespace ascref
