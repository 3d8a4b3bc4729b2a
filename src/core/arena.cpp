#include "core/arena.h"

#include "base/mapping.h"
#include "kernels/lanes/fill.h"

namespace ascref {

struct Arena::Slab {
  static constexpr size_t kGapBytes = size_t{1} << 20;

  Slab(size_t arena_size, size_t count)
      : pages(round_up(arena_size, kLargestPage)),
        capacity(count),
        mapping(2 * kGuardBytes + count * (pages + kGapBytes), Mapping::kNoAccess) {}

  const size_t pages;
  const size_t capacity;
  const Mapping mapping;
  size_t used = 0;
};

Arena::Arena(size_t size, Supply* supply) : size_(size) {
  constexpr size_t kArenasInSlab = 64;
  if (supply != nullptr && (!supply->slab || supply->slab->used == supply->slab->capacity))
    supply->slab = std::make_shared<Slab>(size, kArenasInSlab);
  slab_ = supply != nullptr ? supply->slab : std::make_shared<Slab>(size, 1);
  const size_t offset = kGuardBytes + slab_->used * (slab_->pages + Slab::kGapBytes);
  uint8_t* const first_page = slab_->mapping.data() + offset;
  if (supply != nullptr && !supply->pattern) supply->pattern.emplace(slab_->pages);
  const bool holds_pattern = supply != nullptr && supply->pattern->map_at(first_page);
  if (!holds_pattern) slab_->mapping.open(offset, slab_->pages);
  ++slab_->used;
  claimed_begin_ = slab_->mapping.begin();
  claimed_size_ = slab_->mapping.size();
  // The end touches the guard, so that a kernel's own store past UB faults at once.
  data_ = first_page + slab_->pages - size_;
  if (holds_pattern) {
    expect_use(size_ % page_size());
  } else {
    mark_unwritten(0, size_);
  }
}

void Arena::make_resident(size_t end) {
  const size_t page = page_size();
  const uintptr_t first_page = (begin() + resident_) / page * page;
  resident_ = round_up(begin() + std::min(end, size_), page) - begin();
  populate_pages(reinterpret_cast<void*>(first_page), begin() + resident_ - first_page);
}

void Arena::mark_unwritten(size_t begin, size_t end) {
  expect_use(end);
  fill(data_, begin, end, kUnwritten);
}

// A kernel's own stores may have gone anywhere, and only the system knows which pages they changed.
void Arena::mark_all_unwritten() {
  const bool is_rest_fresh =
      resident_ != size_ && discard_pages(data_ + resident_, size_ - resident_);
  mark_unwritten(0, is_rest_fresh ? resident_ : size_);
}

}  // namespace ascref
