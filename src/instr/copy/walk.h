// The offsets that nested loops visit: one side of a copy.
#pragma once

#include <array>

#include "base/byte_set.h"

namespace ascref {

class Walk {
 public:
  static constexpr size_t kMostLoops = 8;

  explicit Walk(uint64_t begin = 0) : begin_(std::min(begin, kHuge)) {}

  // Adds a loop around those so far.
  Walk& loop(uint64_t count, uint64_t stride) {
    if (count != 1) loops_[depth_++] = {count, stride};
    count_ = times(count_, count);
    if (count != 0) reach_ = std::min(reach_ + times(count - 1, stride), kHuge);
    return *this;
  }

  uint64_t count() const { return count_; }
  bool is_nested() const { return depth_ > 1; }

  // From the first of the pieces of `size` bytes to the end of the last.
  uint64_t span(uint64_t size) const { return std::min(reach_ + size, kHuge); }

  // Those pieces, or only their hull if the loops are nested.
  Extent outline(uint64_t size) const {
    if (size == 0 || count_ == 0) return {};
    return depth_ == 1 ? Extent::pieces(size, count_, loops_[0].stride, begin_)
                       : Extent{begin_, span(size)};
  }

  // The pieces exactly. It takes time for each, so their hull must first be known to fit.
  ByteSet bytes(uint64_t size, ByteSetBuilder& builder) const;

  bool stays_aligned(uint64_t unit) const;

  class Cursor {
   public:
    explicit Cursor(const Walk& walk) : walk_(walk), offset_(walk.begin_) {
      std::fill_n(turns_.begin(), walk.depth_, 0);
    }

    uint64_t next() {
      const uint64_t current = offset_;
      for (size_t i = 0; i < walk_.depth_; ++i) {
        const Loop& loop = walk_.loops_[i];
        offset_ += loop.stride;
        if (++turns_[i] < loop.count) break;
        offset_ -= loop.count * loop.stride;
        turns_[i] = 0;
      }
      return current;
    }

   private:
    const Walk& walk_;
    uint64_t offset_;
    std::array<uint64_t, kMostLoops> turns_;
  };

 private:
  struct Loop {
    uint64_t count;
    uint64_t stride;
  };

  uint64_t begin_;
  uint64_t count_ = 1;
  uint64_t reach_ = 0;
  size_t depth_ = 0;
  std::array<Loop, kMostLoops> loops_;  // the innermost first; set only as far as `depth_`
};

}  // namespace ascref
