// The bytes that a call touches through one operand, however scattered they are.
#pragma once

#include <vector>

#include "base/extent.h"

namespace ascref {

// Ranges in address order, of which no two touch.
struct Ranges {
  const ByteRange* first = nullptr;
  size_t count = 0;

  const ByteRange* begin() const { return first; }
  const ByteRange* end() const { return first + count; }
};

// One extent, or a list of ranges that is kept elsewhere. It is a view, and cheap to copy.
struct ByteSet {
  Extent outline;  // the set itself, or the hull of its ranges
  Ranges ranges{};
  uint64_t base = 0;  // what the ranges count from

  bool is_scattered() const { return ranges.count != 0; }
  uint64_t piece_count() const { return is_scattered() ? ranges.count : outline.count; }
  ByteRange hull() const { return {outline.begin, outline.end()}; }
  ByteSet at(uint64_t address) const { return {outline.at(address), ranges, base + address}; }

  template <class Visit>
  void for_each_range(const Visit& visit) const {
    for (const ByteRange& range : ranges) visit(ByteRange{base + range.begin, base + range.end});
    for (uint64_t i = 0; !is_scattered() && outline.size != 0 && i < outline.count; ++i) {
      const uint64_t begin = outline.begin + i * outline.stride;
      visit(ByteRange{begin, begin + outline.size});
    }
  }
};

inline ByteSet set_of(const ByteRange& range) { return {{range.begin, range.end - range.begin}}; }

std::optional<ByteRange> first_shared_ranges(const ByteSet& a, const ByteSet& b);

// The lowest run of bytes that both have.
inline std::optional<ByteRange> first_shared(const ByteSet& a, const ByteSet& b) {
  if (a.outline.end() <= b.outline.begin || b.outline.end() <= a.outline.begin) return std::nullopt;
  return a.is_scattered() || b.is_scattered() ? first_shared_ranges(a, b)
                                              : first_shared_pieces(a.outline, b.outline);
}

// Collects bytes in any order, with repeats, and makes a set of them. It keeps its memory, so that
// the next set costs no allocation, and a set lasts until the builder is next cleared.
class ByteSetBuilder {
 public:
  // No on-chip memory is larger. A set that reaches further is only ever refused, so it is known by
  // its hull alone.
  static constexpr uint64_t kReach = uint64_t{16} << 20;

  ByteSetBuilder();

  void clear() {
    ranges_.clear();
    end_ = 0;
    in_order_ = true;
  }

  void add(uint64_t begin, uint64_t size) {
    if (size == 0) return;
    if (!ranges_.empty() && begin - ranges_.back().begin <= end_of_last() - ranges_.back().begin) {
      ranges_.back().end = std::max(end_of_last(), begin + size);
    } else {
      in_order_ &= ranges_.empty() || begin > end_of_last();
      ranges_.push_back({begin, begin + size});
    }
    end_ = std::max(end_, begin + size);
  }
  void add(const Extent& extent);

  ByteSet finish();

 private:
  uint64_t end_of_last() const { return ranges_.back().end; }
  void sort_by_bitmap();

  std::vector<ByteRange> ranges_;
  std::vector<uint64_t> bitmap_;
  uint64_t end_ = 0;
  bool in_order_ = true;
};

// A bit for each byte. These set a range of bits, and call `visit` with each run of set bits in
// some words, which they leave clear.
inline void set_bits(uint64_t* words, uint64_t begin, uint64_t end) {
  for (; begin / 64 != (end - 1) / 64; begin = (begin | 63) + 1)
    words[begin / 64] |= UINT64_MAX << begin % 64;
  words[begin / 64] |= UINT64_MAX >> (64 - (end - begin)) << begin % 64;
}

template <class Visit>
void take_runs(uint64_t* words, size_t first_word, size_t end_word, const Visit& visit) {
  uint64_t begin = 0;
  uint64_t carry = 0;  // the last bit of the word before
  for (size_t i = first_word; i < end_word; ++i) {
    const uint64_t word = words[i];
    words[i] = 0;
    for (uint64_t edges = word ^ (word << 1 | carry); edges != 0; edges &= edges - 1) {
      const int bit = __builtin_ctzll(edges);
      if ((word >> bit & 1) != 0) {
        begin = 64 * i + bit;
      } else {
        visit(ByteRange{begin, 64 * i + bit});
      }
    }
    carry = word >> 63;
  }
  if (carry != 0) visit(ByteRange{begin, 64 * end_word});
}

}  // namespace ascref
