// Reduces the selected lanes of a source, a repeat at a time, as its row's lane function says.
#pragma once

#include "instr/vector/control.h"
#include "instr/vector/crosslane/crosslane.h"
#include "instr/vector/sweep.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"
#include "kernels/lanes/reductions.h"

namespace ascref {

inline bool is_sum(const Row& row) { return row.lane == lane::add; }

class Reducer {
 public:
  Reducer(const Core& core, const Row& row, const Op& op, const Lanes& lanes, const Strided& src)
      : row_(row), type_(op.type), lanes_(lanes), src_(src), modes_(lane_modes(core)) {
    modes_.saturates_integers = false;
  }

  const LaneModes& modes() const { return modes_; }

  // Puts a whole repeat in `to`, with zeros in the lanes that are not selected.
  void load(uint64_t repeat, uint8_t* to) const {
    if (lanes_.has_gaps || lanes_.end(repeat) != lanes_.width) std::memset(to, 0, kRepeatBytes);
    read_lanes(to, lanes_, src_, repeat, 0, lanes_.end(repeat));
  }

  Extreme no_extreme() const { return Extreme(type_, row_.lane == lane::maximum); }

  // The extreme of the selected lanes in [first, stop) of a repeat that was loaded.
  Extreme extreme(const uint8_t* loaded, uint64_t repeat, uint64_t first, uint64_t stop) const {
    Extreme best = no_extreme();
    lanes_.for_each_run(0, lanes_.end(repeat), [&](uint64_t begin, uint64_t end) {
      best.consider(loaded, std::max(begin, first), std::min(end, stop));
    });
    return best;
  }

  // An extreme as arithmetic gives it: a NaN has one form, and a half may saturate.
  uint64_t settled(uint64_t bits) const {
    auto* bytes = reinterpret_cast<uint8_t*>(&bits);
    row_.lane({bytes, bytes, bytes, 1, type_, type_, ASCREF_ROUND_EVEN, modes_});
    return bits;
  }

 private:
  const DefaultFloatMode float_mode_;
  const Row& row_;
  const ascref_type type_;
  const Lanes& lanes_;
  const Strided& src_;
  LaneModes modes_;
};

}  // namespace ascref
