// Names for bytes of UB that may overlap each other and any buffer. Only its id finds an alias.
#pragma once

#include <map>
#include <tuple>

#include "base/regions.h"
#include "report/site.h"

namespace ascref {

class Aliases {
 public:
  // No buffer's id has this bit.
  static constexpr uint32_t kMark = 1U << 31;

  const Region* with_id(uint32_t id) const {
    return id - kMark < regions_.size() ? &regions_[id - kMark] : nullptr;
  }

  // A loop may make the same tensor many times, and gets the same alias. `number` tells apart those
  // of one call. `label` is called only for a new one.
  template <class Label>
  const Region& add(uintptr_t begin, uint64_t size, const Site& site, size_t number,
                    const Label& label) {
    const Key key{begin, size, reinterpret_cast<uintptr_t>(site.file), site.line, number};
    if (const auto known = indices_.find(key); known != indices_.end())
      return regions_[known->second];
    const auto index = static_cast<uint32_t>(regions_.size());
    Region made = {begin, size, label(), ASCREF_UB, kMark + index};
    if (regions_.size() == regions_.capacity()) regions_.reserve(2 * regions_.size() + 16);
    indices_.emplace(key, index);
    return regions_.emplace_back(std::move(made));
  }

  const std::vector<Region>& all() const { return regions_; }
  size_t count() const { return regions_.size(); }

  void keep_first(size_t count) {
    regions_.resize(count);
    for (auto entry = indices_.begin(); entry != indices_.end();)
      entry = entry->second >= count ? indices_.erase(entry) : std::next(entry);
  }

 private:
  using Key = std::tuple<uintptr_t, uint64_t, uintptr_t, uint32_t, size_t>;

  std::vector<Region> regions_;
  std::map<Key, uint32_t> indices_;
};

}  // namespace ascref
