#include "device/watched_stores.h"

#include <functional>

namespace ascref {
namespace {

uint8_t* memory_at(uintptr_t address) { return reinterpret_cast<uint8_t*>(address); }

}  // namespace

// There is room for any copy out of a default UB. Pages that no call reaches are never made
// resident.
WatchedStores::WatchedStores() {
  stores_.reserve(16);
  pieces_.reserve(size_t{1} << 13);
  saved_.reserve(size_t{1} << 18);
}

void WatchedStores::add(const GlobalUse& use, std::vector<Suspect> suspects, bool has_raced) {
  const size_t first = pieces_.size();
  use.bytes.for_each_range([&](const ByteRange& range) {
    pieces_.push_back({range, saved_.size()});
    saved_.insert(saved_.end(), memory_at(range.begin), memory_at(range.end));
  });
  stores_.push_back({use, std::move(suspects), has_raced, first, pieces_.size()});
  stores_.back().use.bytes = {use.bytes.outline};
}

void WatchedStores::keep_first(size_t count) {
  stores_.erase(stores_.begin() + static_cast<ptrdiff_t>(count), stores_.end());
  if (count != 0) return;
  pieces_.clear();
  saved_.clear();
}

void WatchedStores::undo() const {
  for (const Store& store : stores_) {
    for (size_t i = store.first_piece; i < store.end_piece; ++i) {
      const ByteRange& bytes = pieces_[i].bytes;
      std::memcpy(memory_at(bytes.begin), &saved_[pieces_[i].saved_at], bytes.end - bytes.begin);
    }
  }
}

ByteRange WatchedStores::first_change(const Piece& piece, const ByteRange& within) const {
  const uint8_t* const old = saved_.data() + piece.saved_at + (within.begin - piece.bytes.begin);
  uint8_t* const end = memory_at(within.end);
  const auto [first, old_first] = std::mismatch(memory_at(within.begin), end, old);
  const uint8_t* const last = std::mismatch(first, end, old_first, std::not_equal_to()).first;
  return {reinterpret_cast<uintptr_t>(first), reinterpret_cast<uintptr_t>(last)};
}

}  // namespace ascref
