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

Arena::Arena(size_t size, std::shared_ptr<Slab>* slab) : size_(size) {
  constexpr size_t kArenasInSlab = 64;
  if (slab != nullptr && (!*slab || (*slab)->used == (*slab)->capacity))
    *slab = std::make_shared<Slab>(size, kArenasInSlab);
  slab_ = slab != nullptr ? *slab : std::make_shared<Slab>(size, 1);
  const size_t offset = kGuardBytes + slab_->used * (slab_->pages + Slab::kGapBytes);
  slab_->mapping.open(offset, slab_->pages);
  ++slab_->used;
  claimed_begin_ = slab_->mapping.begin();
  claimed_size_ = slab_->mapping.size();
  // The end touches the guard, so that a kernel's own store past UB faults at once.
  data_ = slab_->mapping.data() + offset + slab_->pages - size_;
  mark_unwritten(0, size_);
}

void Arena::mark_unwritten(size_t begin, size_t end) const { fill(data_, begin, end, kUnwritten); }

}  // namespace ascref
