// One allocation for several containers that reserve all their room at the start. Each large
// allocation costs a system call and a page fault, though its pages may never be used.
#pragma once

#include <array>
#include <memory>
#include <memory_resource>
#include <utility>
#include <vector>

namespace ascref {

class Reservation {
 public:
  explicit Reservation(size_t bytes)
      : bytes_(new std::byte[bytes]),  // make_unique would touch every page
        parts_(bytes_.get(), bytes, std::pmr::null_memory_resource()) {}

  // An empty vector with room for `count` items, past which it must never grow.
  template <class Item>
  std::pmr::vector<Item> vector_for(size_t count) {
    std::pmr::vector<Item> items(&parts_);
    items.reserve(count);
    return items;
  }

  // An array of `kCount` owners of such vectors, each of which is constructed from this.
  template <class Owner, size_t kCount>
  std::array<Owner, kCount> share_among() {
    return share_among<Owner>(std::make_index_sequence<kCount>());
  }

 private:
  template <class Owner, size_t... kIndex>
  std::array<Owner, sizeof...(kIndex)> share_among(std::index_sequence<kIndex...> /*indices*/) {
    return {(static_cast<void>(kIndex), Owner(*this))...};
  }

  std::unique_ptr<std::byte[]> bytes_;
  std::pmr::monotonic_buffer_resource parts_;
};

}  // namespace ascref
