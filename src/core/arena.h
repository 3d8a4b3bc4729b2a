// One on-chip memory, between two stretches of inaccessible address space.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ascref {

class Arena {
 public:
  // A pointer that strays this far is still recognised as the arena's.
  static constexpr size_t kGuardBytes = size_t{64} << 20;

  explicit Arena(size_t size);
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  uint8_t* data() const { return data_; }
  uintptr_t begin() const { return reinterpret_cast<uintptr_t>(data_); }
  size_t size() const { return size_; }

  // Whether an address is in the arena or in its guard space.
  bool claims(uintptr_t address) const {
    return address - reinterpret_cast<uintptr_t>(mapping_) < mapped_;
  }

  void mark_unwritten(size_t begin, size_t end) const;

 private:
  void* mapping_;
  size_t mapped_;
  uint8_t* data_;
  size_t size_;
};

}  // namespace ascref
