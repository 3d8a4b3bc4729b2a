// Memory for the nodes of containers. The first half megabyte is there from the start, so that most
// kernels allocate nothing; pages that are never used are never made resident.
#pragma once

#include <memory>
#include <memory_resource>

namespace ascref {

class PooledMemory {
 public:
  std::pmr::memory_resource* get() { return &pools_; }

 private:
  static constexpr size_t kFirstBytes = size_t{1} << 19;

  std::unique_ptr<std::byte[]> first_{new std::byte[kFirstBytes]};
  std::pmr::monotonic_buffer_resource chunks_{first_.get(), kFirstBytes};
  std::pmr::unsynchronized_pool_resource pools_{&chunks_};
};

}  // namespace ascref
