// A bit for each byte of one page of the address space.
#pragma once

#include <array>

#include "base/byte_set.h"

namespace ascref {

inline constexpr uint64_t kPageBytes = 4096;

constexpr ByteRange page_around(uint64_t address) {
  return {address / kPageBytes * kPageBytes, (address / kPageBytes + 1) * kPageBytes};
}

// Calls `visit` with each part of a range that lies in one page, and the number of that page.
template <class Visit>
void for_each_page(const ByteRange& range, const Visit& visit) {
  for (uint64_t begin = range.begin; begin < range.end;) {
    const uint64_t end = std::min(range.end, page_around(begin).end);
    visit(begin / kPageBytes, ByteRange{begin, end});
    begin = end;
  }
}

template <class Visit>
void for_each_page(const ByteSet& bytes, const Visit& visit) {
  bytes.for_each_range([&](const ByteRange& range) { for_each_page(range, visit); });
}

// Each range is of addresses within the page.
class PageBits {
 public:
  void set(const ByteRange& range) {
    for_each_word(range, [&](size_t i, uint64_t mask) { words_[i] |= mask; });
  }
  void clear(const ByteRange& range) {
    for_each_word(range, [&](size_t i, uint64_t mask) { words_[i] &= ~mask; });
  }
  bool any(const ByteRange& range) const {
    uint64_t found = 0;
    for_each_word(range, [&](size_t i, uint64_t mask) { found |= words_[i] & mask; });
    return found != 0;
  }
  bool all(const ByteRange& range) const {
    uint64_t missing = 0;
    for_each_word(range, [&](size_t i, uint64_t mask) { missing |= ~words_[i] & mask; });
    return missing == 0;
  }

  // Calls `visit` with each run of set bits within a range.
  template <class Visit>
  void for_each_run(const ByteRange& range, const Visit& visit) const {
    if (is_empty(range)) return;
    std::array<uint64_t, kWords> words;
    for_each_word(range, [&](size_t i, uint64_t mask) { words[i] = words_[i] & mask; });
    const uint64_t page = page_around(range.begin).begin;
    take_runs(words.data(), (range.begin - page) / 64, (range.end - page + 63) / 64,
              [&](const ByteRange& run) {
                visit(ByteRange{page + run.begin, page + run.end});
              });
  }

 private:
  static constexpr size_t kWords = kPageBytes / 64;

  template <class Visit>
  static void for_each_word(const ByteRange& range, const Visit& visit) {
    if (is_empty(range)) return;
    const size_t last = (range.end - 1) % kPageBytes / 64;
    uint64_t mask = UINT64_MAX << range.begin % 64;
    for (size_t i = range.begin % kPageBytes / 64; i != last; ++i, mask = UINT64_MAX)
      visit(i, mask);
    visit(last, mask & UINT64_MAX >> (63 - (range.end - 1) % 64));
  }

  std::array<uint64_t, kWords> words_{};
};

}  // namespace ascref
