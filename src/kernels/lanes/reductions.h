// Sums and extremes of adjacent elements.
#pragma once

#include "kernels/lanes/work.h"

namespace ascref {

// Adds neighbours, then neighbouring sums, and so on until `left` sums remain at the start of
// `lanes`. Each step rounds. `count` and `left` are powers of two, and `count` is at most 128.
void add_pairwise(ascref_type type, const LaneModes& modes, uint8_t* lanes, size_t count,
                  size_t left);

// Turns 16-bit integers into 32-bit ones, in place.
void widen_shorts(ascref_type type, uint8_t* lanes, size_t count);

// The largest or the smallest of the elements that it has seen, and the first index that has it.
// A NaN beats every number, and +0 is above -0.
class Extreme {
 public:
  Extreme(ascref_type type, bool is_largest);

  // Elements [first, stop).
  void consider(const uint8_t* elements, size_t first, size_t stop);
  void consider(const Extreme& later, uint64_t first_index);

  // As if the least promising finite number had been seen at `index`.
  void start_from_finite_limit(uint64_t index);

  bool is_found() const { return is_found_; }
  // Until one is found, it is the infinity that loses to everything.
  uint64_t bits() const { return bits_; }
  uint64_t index() const { return index_; }

 private:
  template <class Bits>
  Bits rank_of(Bits bits) const;
  template <class Bits>
  void consider_as(const uint8_t* elements, size_t first, size_t stop);
  void take_if_better(uint64_t rank, uint64_t bits, uint64_t index);

  const TypeInfo* type_;
  bool is_largest_;
  bool is_found_ = false;
  uint64_t rank_ = 0, bits_ = 0, index_ = 0;
};

}  // namespace ascref
