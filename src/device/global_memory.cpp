#include "device/global_memory.h"

#include <list>
#include <map>
#include <mutex>

#include "base/mapping.h"
#include "base/sanitizers.h"
#include "kernels/lanes/fill.h"
#include "report/text.h"

namespace ascref {

std::atomic<uint64_t> global_regions_version{1};

namespace {

constexpr uint64_t kLeastGuardBytes = uint64_t{1} << 20;
constexpr uint64_t kMostGuardBytes = uint64_t{64} << 20;
constexpr size_t kPoisonedBytes = 4096;
constexpr size_t kMostReleasedRegions = 1024;
constexpr uint64_t kMostReleasedBytes = uint64_t{1} << 30;

// The guard space is mapped like the rest, since the system limits how often protection may change.
class Allocation {
 public:
  Allocation(uint64_t size, std::string_view label, Contents contents)
      : guard_(round_up(std::clamp(4 * size, kLeastGuardBytes, kMostGuardBytes), kLargestPage)),
        mapping_(2 * guard_ + round_up(size, kLargestPage) + round_up(size / 8 + 8, kLargestPage),
                 Mapping::kReadWrite) {
    region.begin = mapping_.begin() + guard_;
    region.size = size;
    region.label = label;
    region.space = ASCREF_GM;
    if (contents == Contents::kUnwritten) {
      fill(data(), 0, size, kUnwritten);
      region.written = reinterpret_cast<uint64_t*>(data() + round_up(size, kLargestPage) + guard_);
    }
    poison(data() - kPoisonedBytes, kPoisonedBytes);
    poison(data() + size, kPoisonedBytes);
  }
  ~Allocation() { unpoison(data() - kPoisonedBytes, region.size + 2 * kPoisonedBytes); }

  uint8_t* data() const { return mapping_.data() + guard_; }
  GlobalSpan span() const {
    return {mapping_.begin(), mapping_.begin() + mapping_.size(), &region, released_};
  }
  uint64_t mapped_bytes() const { return mapping_.size(); }

  void release() {
    released_ = true;
    mapping_.discard();
    poison(data(), region.size);
  }

  GlobalRegion region;

 private:
  const uint64_t guard_;
  const Mapping mapping_;
  bool released_ = false;
};

class Table {
 public:
  void* allocate(uint64_t size, std::string_view label, Contents contents) {
    std::list<Allocation> made;
    made.emplace_back(size, label, contents);
    by_end_.emplace(made.front().span().end, made.begin());
    live_.splice(live_.end(), made);
    return live_.back().data();
  }

  bool release(uintptr_t address) {
    const auto found = by_end_.upper_bound(address);
    if (found == by_end_.end() || found->second->region.begin != address ||
        found->second->span().released)
      return false;
    found->second->release();
    released_bytes_ += found->second->mapped_bytes();
    released_.splice(released_.end(), live_, found->second);
    while (released_.size() > kMostReleasedRegions ||
           (released_.size() > 1 && released_bytes_ > kMostReleasedBytes))
      forget_oldest_released();
    return true;
  }

  bool forget_oldest_released() {
    if (released_.empty()) return false;
    by_end_.erase(released_.front().span().end);
    released_bytes_ -= released_.front().mapped_bytes();
    released_.pop_front();
    return true;
  }

  GlobalSpan find(uintptr_t address) const {
    const auto next = by_end_.upper_bound(address);
    GlobalSpan gap{next != by_end_.begin() ? std::prev(next)->first : 0, UINTPTR_MAX};
    if (next == by_end_.end()) return gap;
    const GlobalSpan span = next->second->span();
    gap.end = span.begin;
    return address >= span.begin ? span : gap;
  }

 private:
  std::list<Allocation> live_;
  std::list<Allocation> released_;  // oldest first
  uint64_t released_bytes_ = 0;
  std::map<uintptr_t, std::list<Allocation>::iterator> by_end_;
};

std::mutex table_mutex;
Table* table = nullptr;  // never freed: static destructors may still run kernels

}  // namespace

void* allocate_global(uint64_t size, std::string_view label, Contents contents) noexcept {
  if (size > PTRDIFF_MAX / 8) return nullptr;
  const std::lock_guard lock(table_mutex);
  ++global_regions_version;
  try {
    if (table == nullptr) table = new Table;
    return table->allocate(size, label, contents);
  } catch (const std::bad_alloc&) {
    while (table != nullptr && table->forget_oldest_released()) continue;  // for the next attempt
    return nullptr;
  }
}

std::string label_of_region(const Site& site) {
  const std::string call = printable(site.call);
  if (site.file == nullptr) return format("a region of %s", call.c_str());
  return format("the %s region of %s", call.c_str(), location(site.file, site.line).c_str());
}

bool free_global(void* address) {
  const std::lock_guard lock(table_mutex);
  ++global_regions_version;
  return table != nullptr && table->release(reinterpret_cast<uintptr_t>(address));
}

GlobalSpan find_global(uintptr_t address) {
  const std::lock_guard lock(table_mutex);
  return table != nullptr ? table->find(address) : GlobalSpan{0, UINTPTR_MAX};
}

const GlobalSpan& GlobalLookup::find_anew(uintptr_t address) {
  if (const uint64_t version = global_regions_version.load(); version != version_) {
    recent_ = {};
    version_ = version;
  }
  return recent_[oldest_++ % recent_.size()] = find_global(address);
}

}  // namespace ascref
