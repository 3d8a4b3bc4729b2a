#include "kernels/lanes/reductions.h"

#include <algorithm>
#include <limits>

#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref {
namespace {

constexpr size_t kMostAddends = 128;

template <class Bits>
void add_pairwise_as(LaneWork work, uint8_t* lanes, size_t count, size_t left) {
  Bits even[kMostAddends / 2];
  Bits odd[kMostAddends / 2];
  work.a = reinterpret_cast<const uint8_t*>(even);
  work.b = reinterpret_cast<const uint8_t*>(odd);
  for (work.count = count / 2; work.count >= left; work.count /= 2) {
    for (size_t i = 0; i < work.count; ++i) {
      even[i] = load<Bits>(lanes + 2 * i * sizeof(Bits));
      odd[i] = load<Bits>(lanes + (2 * i + 1) * sizeof(Bits));
    }
    lane::add(work);
  }
}

// A NaN stays one, so its bits are settled only at the end.
template <size_t kCount>
void add_floats_pairwise(uint8_t* lanes, const uint8_t* from, size_t left) {
  float sums[kCount / 2];
  for (size_t i = 0; i < kCount / 2; ++i)
    sums[i] = load<float>(from + 8 * i) + load<float>(from + 8 * i + 4);
  if constexpr (kCount > 2) {
    if (left < kCount / 2)
      return add_floats_pairwise<kCount / 2>(lanes, reinterpret_cast<const uint8_t*>(sums), left);
  }
  for (size_t i = 0; i < kCount / 2; ++i) store(lanes + 4 * i, settled(sums[i]));
}

}  // namespace

void add_pairwise(ascref_type type, const LaneModes& modes, uint8_t* lanes, size_t count,
                  size_t left) {
  if (type == ASCREF_F32 && count == 64 && left < count)
    return add_floats_pairwise<64>(lanes, lanes, left);
  const size_t size = type_info(type).size;
  const auto add = size == 2   ? add_pairwise_as<uint16_t>
                   : size == 4 ? add_pairwise_as<uint32_t>
                               : add_pairwise_as<uint64_t>;
  add({lanes, nullptr, nullptr, 0, type, type, ASCREF_ROUND_EVEN, modes}, lanes, count, left);
}

void widen_shorts(ascref_type type, uint8_t* lanes, size_t count) {
  for (size_t i = count; i-- != 0;) {
    store<int32_t>(lanes + 4 * i, type == ASCREF_I16 ? load<int16_t>(lanes + 2 * i)
                                                     : load<uint16_t>(lanes + 2 * i));
  }
}

Extreme::Extreme(ascref_type type, bool is_largest)
    : type_(&type_info(type)), is_largest_(is_largest) {
  if (type_->is_float()) bits_ = type_->infinity() | (is_largest ? type_->sign_bit() : 0);
}

// The better element has the higher rank.
template <class Bits>
Bits Extreme::rank_of(Bits bits) const {
  constexpr Bits kAll = std::numeric_limits<Bits>::max();
  constexpr Bits kSign = kAll - kAll / 2;
  const Bits reversal = is_largest_ ? 0 : kAll;
  if (!type_->is_float()) return bits ^ (type_->is_signed ? kSign : 0) ^ reversal;
  const Bits rank = bits ^ ((bits & kSign) != 0 ? kAll : kSign) ^ reversal;
  return static_cast<Bits>(bits & ~kSign) > static_cast<Bits>(type_->infinity()) ? kAll : rank;
}

void Extreme::take_if_better(uint64_t rank, uint64_t bits, uint64_t index) {
  if (is_found_ && rank <= rank_) return;
  is_found_ = true;
  rank_ = rank;
  bits_ = bits;
  index_ = index;
}

template <class Bits>
void Extreme::consider_as(const uint8_t* elements, size_t first, size_t stop) {
  const auto at = [&](size_t i) { return load<Bits>(elements + i * sizeof(Bits)); };
  Bits best = 0;
  for (size_t i = first; i < stop; ++i) best = std::max(best, rank_of(at(i)));
  while (rank_of(at(first)) != best) ++first;
  take_if_better(best, at(first), first);
}

void Extreme::consider(const uint8_t* elements, size_t first, size_t stop) {
  if (first >= stop) return;
  if (type_->size == 2) return consider_as<uint16_t>(elements, first, stop);
  if (type_->size == 4) return consider_as<uint32_t>(elements, first, stop);
  consider_as<uint64_t>(elements, first, stop);
}

void Extreme::consider(const Extreme& later, uint64_t first_index) {
  if (later.is_found_) take_if_better(later.rank_, later.bits_, first_index + later.index_);
}

void Extreme::start_from_finite_limit(uint64_t index) {
  if (!type_->is_float()) return;
  const uint64_t limit = bits_ - 1;
  consider(reinterpret_cast<const uint8_t*>(&limit), 0, 1);
  index_ = index;
}

}  // namespace ascref
