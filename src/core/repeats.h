// Tells a core that goes round a loop on the same global memory from one that gets on with its
// work.
#pragma once

#include <bitset>
#include <cstdint>

namespace ascref {

class Repeats {
 public:
  // Takes a hash of an access. Returns how many accesses in a row, with this one, were seen before.
  uint64_t add(uint64_t hash) {
    const size_t bit = hash * 0x9E3779B97F4A7C15 >> (64 - kLogBits);
    if (seen_[bit]) return ++in_a_row_;
    // With the set at most a quarter full, new accesses never make a long row by chance.
    if (count_ == seen_.size() / 4) clear();
    seen_[bit] = true;
    ++count_;
    return in_a_row_ = 0;
  }

  void clear() {
    if (count_ != 0) seen_.reset();
    count_ = in_a_row_ = 0;
  }

 private:
  static constexpr int kLogBits = 14;

  std::bitset<size_t{1} << kLogBits> seen_;
  size_t count_ = 0;
  uint64_t in_a_row_ = 0;
};

}  // namespace ascref
