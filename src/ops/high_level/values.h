// A run of elements with operators, so that a high-level call reads as its formula. Each step is a
// lane function of the vector unit, and rounds as that does.
#pragma once

#include "core/core.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"

namespace ascref {

// How a core calculates. Values live only as long as theirs does.
struct Arithmetic {
  explicit Arithmetic(const Core& core);

  DefaultFloatMode float_mode;
  LaneModes modes;
  bool flushes;  // Exp, Ln and Div take subnormal numbers as zero
};

// At most kChunkLanes elements.
class Values {
 public:
  // The elements are `stride` bytes apart: 0 for copies of one, and by default adjacent.
  Values(const Arithmetic& how, ascref_type type, size_t count, const void* from, size_t stride);
  Values(const Arithmetic& how, ascref_type type, size_t count, const void* from)
      : Values(how, type, count, from, type_info(type).size) {}

  void store(uint8_t* to, size_t stride) const;
  void store(uint8_t* to) const { store(to, type_info(type_).size); }

  const uint8_t* bytes() const { return chunk_.bytes; }
  ascref_type type() const { return type_; }

  // As many copies of a number, in this type.
  Values constant(float number) const;
  Values as(ascref_type type, ascref_rounding rounding = ASCREF_ROUND_EVEN) const;
  Values whole(ascref_rounding rounding) const;
  Values apply(LaneFunction function, const Values& other) const;
  Values apply_flushing(LaneFunction function, const Values& other) const;

  // A function of the host's doubles, rounded once.
  Values nearest(double (*function)(double, double), const Values& other) const;

 private:
  Values(const Values& like, ascref_type type)
      : how_(like.how_), type_(type), count_(like.count_) {}
  LaneWork work_on(const Values& a, const Values& b, ascref_rounding rounding = ASCREF_ROUND_EVEN);

  const Arithmetic& how_;
  ascref_type type_;
  size_t count_;
  Chunk chunk_;
};

inline Values operator+(const Values& a, const Values& b) { return a.apply(lane::add, b); }
inline Values operator-(const Values& a, const Values& b) { return a.apply(lane::subtract, b); }
inline Values operator*(const Values& a, const Values& b) { return a.apply(lane::multiply, b); }
inline Values operator/(const Values& a, const Values& b) {
  return a.apply_flushing(lane::divide, b);
}
inline Values operator+(const Values& a, float b) { return a + a.constant(b); }
inline Values operator-(const Values& a, float b) { return a - a.constant(b); }
inline Values operator*(const Values& a, float b) { return a * a.constant(b); }
inline Values operator/(float a, const Values& b) { return b.constant(a) / b; }

inline Values larger_of(const Values& a, const Values& b) { return a.apply(lane::maximum, b); }
inline Values smaller_of(const Values& a, const Values& b) { return a.apply(lane::minimum, b); }
inline Values exp_of(const Values& a) { return a.apply_flushing(lane::exponential, a); }
inline Values ln_of(const Values& a) { return a.apply_flushing(lane::logarithm, a); }
inline Values log10_of(const Values& a) { return ln_of(a) * 0.43429448190325176F; }

// Calls `visit(first, count)` for each chunk of `total` elements.
template <class Visit>
void for_each_chunk(uint64_t total, const Visit& visit) {
  for (uint64_t first = 0; first < total; first += kChunkLanes)
    visit(first, std::min<uint64_t>(kChunkLanes, total - first));
}

// Combines many elements into one. The order of the steps decides how a sum rounds.
struct Fold {
  const Arithmetic& how;
  ascref_type type;
  LaneFunction function;

  // into[i] becomes function(into[i], from[i]).
  void merge(uint8_t* into, const uint8_t* from, uint64_t count) const;

  // These overwrite the elements, and leave the result in the first.
  void by_neighbours(uint8_t* elements, uint64_t count) const;  // pairs, then pairs of those
  void by_repeats(uint8_t* elements, uint64_t count) const;     // lane by lane, then by neighbours
};

}  // namespace ascref
