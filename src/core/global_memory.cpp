#include "core/global_memory.h"

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <new>

#include "core/chip.h"

namespace ascref {
namespace {

// A region owns a block more than it was asked for, so a pointer just past it is still its own.
constexpr uint64_t with_slack(uint64_t size) { return round_up(size, kDataBlock) + kDataBlock; }

using Sizes = std::map<uintptr_t, uint64_t>;

std::mutex table_mutex;
std::atomic<uint64_t> table_version{1};
Sizes* table = nullptr;  // never freed: static destructors may still run kernels

}  // namespace

void* allocate_global(uint64_t size) noexcept {
  if (size > PTRDIFF_MAX / 2) return nullptr;
  void* memory = operator new (with_slack(size), std::align_val_t{kDataBlock}, std::nothrow);
  if (memory == nullptr) return nullptr;
  std::memset(memory, 0, with_slack(size));
  try {
    const std::lock_guard lock(table_mutex);
    if (table == nullptr) table = new Sizes;
    table->emplace(reinterpret_cast<uintptr_t>(memory), size);
    ++table_version;
    return memory;
  } catch (const std::bad_alloc&) {
    operator delete (memory, std::align_val_t{kDataBlock});
    return nullptr;
  }
}

bool free_global(void* address) {
  const std::lock_guard lock(table_mutex);
  if (table == nullptr || table->erase(reinterpret_cast<uintptr_t>(address)) == 0) return false;
  ++table_version;
  operator delete (address, std::align_val_t{kDataBlock});
  return true;
}

uint64_t global_version() { return table_version.load(); }

const GlobalLookup::Span& GlobalLookup::find(uintptr_t address) {
  if (const uint64_t version = table_version.load(); version != version_) {
    recent_ = {};
    version_ = version;
  }
  for (const Span& span : recent_) {
    if (address - span.begin < span.end - span.begin) return span;
  }
  Span& span = recent_[oldest_++ % recent_.size()];
  span = {0, UINTPTR_MAX, 0, false};
  const std::lock_guard lock(table_mutex);
  if (table == nullptr) return span;
  auto next = table->upper_bound(address);
  if (next != table->end()) span.end = next->first;
  if (next != table->begin()) {
    const auto [begin, size] = *--next;
    span.begin = begin + with_slack(size);
    if (address < span.begin) span = {begin, span.begin, size, true};
  }
  return span;
}

}  // namespace ascref
