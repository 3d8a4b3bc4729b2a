// Reading a struct of the ABI that starts with its own size, and so may come from older headers.
#pragma once

#include <cstdint>
#include <cstring>

struct ascref_call;
struct ascref_access;
struct ascref_core_info;
struct ascref_merge;
struct ascref_value_sort;
struct ascref_topk;
struct ascref_padded_copy;
struct ascref_lanes;
struct ascref_gather_mask;
struct ascref_tile;
struct ascref_tile_group_spec;
struct ascref_tensor_block;

namespace ascref {

// The size that a struct had in its first release. One that no release has had yet has today's.
template <class Struct>
inline constexpr uint32_t kFirstSize = sizeof(Struct);

// clang-format off
template <> inline constexpr uint32_t kFirstSize<ascref_call> = 32;
template <> inline constexpr uint32_t kFirstSize<ascref_access> = 72;
template <> inline constexpr uint32_t kFirstSize<ascref_core_info> = 104;
template <> inline constexpr uint32_t kFirstSize<ascref_merge> = 224;
template <> inline constexpr uint32_t kFirstSize<ascref_value_sort> = 184;
template <> inline constexpr uint32_t kFirstSize<ascref_topk> = 240;
template <> inline constexpr uint32_t kFirstSize<ascref_padded_copy> = 144;
template <> inline constexpr uint32_t kFirstSize<ascref_lanes> = 48;
template <> inline constexpr uint32_t kFirstSize<ascref_gather_mask> = 120;
template <> inline constexpr uint32_t kFirstSize<ascref_tile> = 64;
template <> inline constexpr uint32_t kFirstSize<ascref_tile_group_spec> = 64;
template <> inline constexpr uint32_t kFirstSize<ascref_tensor_block> = 64;
// clang-format on

// The caller's struct, with zeros for the fields that its headers lacked. It is empty if the call
// refused it.
template <class Struct>
class SizedStruct {
 public:
  explicit SizedStruct(const Struct* given) : whole_(given) {
    if (given == nullptr || given->struct_size == sizeof(Struct)) return;
    std::memset(&grown_, 0, sizeof grown_);
    std::memcpy(&grown_, given, given->struct_size);
    grown_.struct_size = sizeof grown_;
    whole_ = &grown_;
  }
  SizedStruct(const SizedStruct&) = delete;
  SizedStruct& operator=(const SizedStruct&) = delete;

  explicit operator bool() const { return whole_ != nullptr; }
  const Struct& operator*() const { return *whole_; }
  const Struct* operator->() const { return whole_; }

 private:
  const Struct* whole_;
  Struct grown_;  // left unset unless it is needed
};

}  // namespace ascref
