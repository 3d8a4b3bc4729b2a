// The latest places in UB to which a copy brought global memory that nothing had written.
#pragma once

#include <array>

#include "base/extent.h"
#include "report/site.h"

namespace ascref {

struct UnwrittenCopy {
  ByteRange ub{0, 0};
  uintptr_t source = 0;  // the first unwritten byte that it read
  Site site{};
};

class UnwrittenCopies {
 public:
  bool empty() const { return count_ == 0; }
  void clear() { count_ = 0; }

  void add(const UnwrittenCopy& copy) {
    if (count_ == copies_.size()) std::move(copies_.begin() + 1, copies_.end(), copies_.begin());
    count_ = std::min(count_ + 1, copies_.size());
    copies_[count_ - 1] = copy;
  }

  // Those that lie wholly in these bytes have been overwritten.
  void forget(const ByteRange& bytes) {
    const auto is_inside = [&](const UnwrittenCopy& copy) { return covers(bytes, copy.ub); };
    count_ = std::remove_if(copies_.begin(), copies_.begin() + count_, is_inside) - copies_.begin();
  }

  const UnwrittenCopy* begin() const { return copies_.data(); }
  const UnwrittenCopy* end() const { return copies_.data() + count_; }

 private:
  std::array<UnwrittenCopy, 16> copies_{};
  size_t count_ = 0;
};

}  // namespace ascref
