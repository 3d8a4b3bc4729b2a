// Memory for the nodes of containers. The first half megabyte is there from the start, so that most
// kernels allocate nothing; pages that are never used are never made resident.
//
// The standard pools and hash tables size themselves in floating point, on which a program may
// trap.
#pragma once

#include <array>
#include <forward_list>
#include <memory>
#include <memory_resource>
#include <utility>

#include "base/types.h"

namespace ascref {

class PooledMemory final : public std::pmr::memory_resource {
 public:
  PooledMemory() { add_chunk(); }

 private:
  static constexpr size_t kChunkBytes = size_t{1} << 19;
  static constexpr size_t kUnit = alignof(std::max_align_t);
  static constexpr size_t kLargestNode = 1024;

  void add_chunk() {
    std::unique_ptr<std::byte[]> chunk(new std::byte[kChunkBytes]);
    chunks_.push_front(std::move(chunk));
    used_ = 0;
  }

  void*& free_nodes(size_t size) { return free_[round_up(size, kUnit) / kUnit]; }

  void* do_allocate(size_t size, size_t /*alignment*/) override {
    if (size > kLargestNode) return operator new(size);
    if (void*& node = free_nodes(size)) return std::exchange(node, load<void*>(node));
    if (used_ + kLargestNode > kChunkBytes) add_chunk();
    return &chunks_.front()[std::exchange(used_, used_ + round_up(size, kUnit))];
  }

  void do_deallocate(void* node, size_t size, size_t /*alignment*/) override {
    if (size > kLargestNode) return operator delete(node);
    store(node, std::exchange(free_nodes(size), node));
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::forward_list<std::unique_ptr<std::byte[]>> chunks_;
  size_t used_ = 0;
  std::array<void*, kLargestNode / kUnit + 1> free_{};  // each free node points to the next
};

}  // namespace ascref
