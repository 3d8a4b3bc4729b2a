// Named stretches of addresses that do not overlap: UB buffers, attached ranges, global memory.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "ascref/base.h"

namespace ascref {

struct Region {
  uintptr_t begin = 0;
  uint64_t size = 0;
  std::string label;  // as a message names it
  ascref_space space = ASCREF_UB;
  uint32_t id = 0;
  bool released = false;

  uintptr_t end() const { return begin + size; }
};

class Regions {
 public:
  using Iterator = std::vector<Region>::const_iterator;

  Iterator begin() const { return regions_.begin(); }
  Iterator end() const { return regions_.end(); }
  bool empty() const { return regions_.empty(); }

  // The first region that ends after `address`.
  Iterator from(uintptr_t address) const {
    return std::partition_point(
        begin(), end(), [address](const Region& region) { return region.end() <= address; });
  }

  // The first region that shares a byte with these, or null.
  const Region* find(uintptr_t address, uint64_t size = 1) const {
    const auto next = from(address);
    return next != end() && (next->begin <= address || next->begin - address < size) ? &*next
                                                                                     : nullptr;
  }

  const Region* with_id(uint32_t id) const {
    const auto found =
        std::find_if(begin(), end(), [id](const Region& region) { return region.id == id; });
    return found != end() ? &*found : nullptr;
  }

  // Makes room, so that the next `count` inserts cannot fail.
  void reserve(size_t count) {
    if (regions_.size() + count > regions_.capacity())
      regions_.reserve(2 * regions_.size() + count);
  }

  // Removes whatever the region overlaps.
  const Region& insert(Region region) {
    reserve(1);
    const auto first = from(region.begin);
    const auto last = std::find_if(
        first, end(), [&](const Region& other) { return other.begin >= region.end(); });
    return *regions_.insert(regions_.erase(first, last), std::move(region));
  }

  void release(const Region& region) { regions_[&region - regions_.data()].released = true; }
  void erase(const Region& region) { regions_.erase(begin() + (&region - regions_.data())); }
  void clear() { regions_.clear(); }

 private:
  std::vector<Region> regions_;  // in address order
};

}  // namespace ascref
