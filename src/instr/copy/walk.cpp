#include "instr/copy/walk.h"

namespace ascref {

// The order of the loops does not change the set, and the finest first gives the fewest ranges.
ByteSet Walk::bytes(uint64_t size, ByteSetBuilder& builder) const {
  std::array<Loop, kMostLoops> loops{};
  std::partial_sort_copy(loops_.begin(), loops_.begin() + depth_, loops.begin(), loops.end(),
                         [](const Loop& a, const Loop& b) { return a.stride < b.stride; });
  Walk gapped(begin_);
  for (size_t i = 0; i < depth_; ++i) {
    if (loops[i].stride <= size) {
      size += (loops[i].count - 1) * loops[i].stride;
    } else {
      gapped.loop(loops[i].count, loops[i].stride);
    }
  }
  if (!gapped.is_nested()) return {gapped.outline(size)};
  builder.clear();
  Cursor cursor(gapped);
  for (uint64_t i = 0; i < gapped.count_; ++i) builder.add(cursor.next(), size);
  return builder.finish();
}

bool Walk::stays_aligned(uint64_t unit) const {
  return begin_ % unit == 0 &&
         std::all_of(loops_.begin(), loops_.begin() + depth_,
                     [&](const Loop& loop) { return loop.stride % unit == 0; });
}

}  // namespace ascref
