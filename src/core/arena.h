// One on-chip memory, between two stretches of inaccessible address space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/pattern_file.h"

namespace ascref {

class Arena {
 public:
  // A pointer that strays this far is still recognised as the arena's.
  static constexpr size_t kGuardBytes = size_t{64} << 20;

  // Address space for some arenas of one size. They share the guard space at its two ends, so the
  // blocks of a launch need little more than one core does.
  struct Slab;

  // What arenas of one size are made from. An arena makes whichever part is missing or used up.
  struct Supply {
    std::shared_ptr<Slab> slab;
    std::optional<PatternFile> pattern;
  };

  explicit Arena(size_t size, Supply* supply = nullptr);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  uint8_t* data() const { return data_; }
  uintptr_t begin() const { return reinterpret_cast<uintptr_t>(data_); }
  size_t size() const { return size_; }

  // Whether an address is in the arena or in its guard space.
  bool claims(uintptr_t address) const { return address - claimed_begin_ < claimed_size_; }

  // Says that kernels work on the bytes before `end`. Only speed depends on it.
  void expect_use(size_t end) {
    if (end > resident_) make_resident(end);
  }

  void mark_unwritten(size_t begin, size_t end);
  void mark_all_unwritten();

 private:
  [[gnu::cold]] void make_resident(size_t end);

  uint8_t* data_ = nullptr;
  size_t size_;
  size_t resident_ = 0;  // the bytes after these start a page, and are mapped from a PatternFile
  uintptr_t claimed_begin_ = 0;
  size_t claimed_size_ = 0;
  std::shared_ptr<Slab> slab_;
};

}  // namespace ascref
