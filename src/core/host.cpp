#include "core/host.h"

#include <pthread.h>

#include <cstddef>
#include <string_view>

// Null unless the program links AddressSanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak, gnu::visibility("default")]] const char* __asan_locate_address(
    void* address, char* name, size_t name_size, void** begin, size_t* size);
[[gnu::weak, gnu::visibility("default")]] void* __asan_region_is_poisoned(void* begin, size_t size);
}
// NOLINTEND(bugprone-reserved-identifier)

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

bool has_address_sanitizer() { return __asan_locate_address != nullptr; }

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

bool is_on_stack(uintptr_t address) {
  // AddressSanitizer may keep locals in frames of its own.
  if (HostObject object; has_address_sanitizer() && locate(address, object) == "stack") return true;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return address - reinterpret_cast<uintptr_t>(lowest) < size;
}

}  // namespace ascref
