#include "core/host.h"

#include <string_view>

#include "base/sanitizers.h"

namespace ascref {
namespace {

std::string_view locate(uintptr_t address, HostObject& object) {
  void* begin = nullptr;
  size_t size = 0;
  const char* kind =
      __asan_locate_address(reinterpret_cast<void*>(address), nullptr, 0, &begin, &size);
  object = {reinterpret_cast<uintptr_t>(begin), size};
  return kind;
}

}  // namespace

HostObject find_host_object(uintptr_t address) {
  HostObject object;
  if (has_address_sanitizer()) locate(address, object);
  // For a frame that is not instrumented, it answers with the nearest variable that it knows.
  return address - object.begin <= object.size ? object : HostObject{};
}

uint64_t addressable_bytes(uintptr_t address, uint64_t size) {
  if (!has_address_sanitizer()) return size;
  const void* first = __asan_region_is_poisoned(reinterpret_cast<void*>(address), size);
  return first != nullptr ? reinterpret_cast<uintptr_t>(first) - address : size;
}

bool is_in_sanitizer_frame(uintptr_t address) {
  HostObject object;
  return has_address_sanitizer() && locate(address, object) == "stack";
}

}  // namespace ascref
