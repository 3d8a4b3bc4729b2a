#include "host/host_memory.h"

#include <cstdlib>
#include <map>
#include <mutex>

#include "check/unwritten.h"
#include "core/host.h"
#include "device/global_memory.h"

namespace ascref {
namespace {

constexpr size_t kHostAlignment = 64;

// What the program asked for. A region of the device is padded beyond that.
struct Request {
  MemorySide side;
  uint64_t size;
  std::string label;
};

std::mutex requests_mutex;

// By address. It is never freed: static destructors may still free memory.
std::map<uintptr_t, Request>& live_requests() {
  static auto* const requests = new std::map<uintptr_t, Request>;
  return *requests;
}

uintptr_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

bool is_device_memory(const void* pointer) {
  return find_global(address_of(pointer)).region != nullptr;
}

const GlobalRegion* tracked_region_at(const void* pointer) {
  const GlobalRegion* region = find_global(address_of(pointer)).region;
  return region != nullptr && region->written != nullptr ? region : nullptr;
}

// The allocation that an address belongs to, if anything knows one.
std::optional<Region> owner_of(uintptr_t address) {
  const GlobalSpan span = find_global(address);
  const std::lock_guard lock(requests_mutex);
  const auto& requests = live_requests();
  if (span.region != nullptr) {
    Region region = *span.region;
    region.released = span.released;
    if (const auto asked = requests.find(region.begin); asked != requests.end())
      region.size = asked->second.size;
    return region;
  }
  if (const auto next = requests.upper_bound(address); next != requests.begin()) {
    const auto& [begin, request] = *std::prev(next);
    if (address - begin < request.size) return Region{begin, request.size, request.label};
  }
  const HostObject object = find_host_object(address);
  if (object.begin != 0) return Region{object.begin, object.size, "a host array"};
  return std::nullopt;
}

// Bytes that host code is about to read or write.
struct HostAccess {
  const char* name;
  const void* pointer;
  Extent extent;
  bool is_write;

  Extent bytes() const { return extent.at(address_of(pointer)); }
};

void judge_host_bounds(AclCall& acl, const HostAccess& access) {
  if (!acl.is_given(access.pointer, access.name)) return;
  const uintptr_t address = address_of(access.pointer);
  const uint64_t needed = access.extent.end();
  const std::optional<Region> owner = owner_of(address);
  if (!owner) {
    ++acl.call.core.totals.unbounded_operands;
    if (needed < kHuge) return;
    acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_BUFFER_OVERRUN,
             format("%s needs more bytes than any memory has", access.name));
  } else if (owner->released) {
    acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_USE_AFTER_FREE,
             format("%s is in %s, which has been freed", access.name, owner->label.c_str()))
        .operand(access.name)
        .help("free memory after its last use");
  } else if (const uint64_t offset = address - owner->begin;
             offset > owner->size || needed > owner->size - offset) {
    acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_BUFFER_OVERRUN,
             format("%s needs %" PRIu64 " bytes but has %" PRIu64, access.name, needed,
                    offset > owner->size ? 0 : owner->size - offset))
        .operand(access.name)
        .detail(format("it is at byte %" PRId64 " of %s, which has %" PRIu64,
                       static_cast<int64_t>(offset), owner->label.c_str(), owner->size))
        .help("counts are in bytes; make this one smaller, or the allocation larger");
  }
}

// Every read and write of memory by host code goes through here. The destination comes first.
template <class Effect>
void access_from_host(AclCall& acl, std::initializer_list<HostAccess> accesses,
                      const Effect& effect) {
  for (const HostAccess& access : accesses) judge_host_bounds(acl, access);
  if (acl.failed()) return;
  if (accesses.size() == 2 &&
      first_shared(accesses.begin()[0].bytes(), accesses.begin()[1].bytes())) {
    acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_OPERAND_OVERLAP, "dst overlaps src")
        .operand("dst")
        .help("copy through a third buffer");
  }
  if (acl.failed()) return;

  const HostAccess& dst = *accesses.begin();
  const HostAccess& src = accesses.end()[-1];
  const GlobalRegion* source = !src.is_write ? tracked_region_at(src.pointer) : nullptr;
  if (source != nullptr && !is_device_memory(dst.pointer))
    judge_written(acl.call, *source, {src.bytes()}, src.name, "is copied to the host");
  if (acl.call.refused()) return;
  effect();
  const GlobalRegion* target = tracked_region_at(dst.pointer);
  if (target == nullptr) return;
  const bool passes_on_unwritten = source != nullptr && first_unwritten(*source, {src.bytes()});
  (passes_on_unwritten ? note_passed_on : note_written)(*target, {dst.bytes()});
}

void report_bad_free(AclCall& acl, MemorySide side, const char* name, void* address) {
  const std::optional<Region> owner = owner_of(address_of(address));
  const char* allocator = side == MemorySide::kDevice ? "aclrtMalloc" : "aclrtMallocHost";
  if (owner && owner->released) {
    acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_USE_AFTER_FREE,
             format("%s has been freed already", owner->label.c_str()))
        .operand(name)
        .help("free each allocation once");
    return;
  }
  acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_BAD_ARGUMENT,
           format("%s is %p, where no live allocation of %s starts", name, address, allocator))
      .operand(name)
      .detail(owner ? format("it is at byte %" PRId64 " of %s",
                             static_cast<int64_t>(address_of(address) - owner->begin),
                             owner->label.c_str())
                    : "")
      .help(
          "free each allocation once, by its first address: device memory with aclrtFree, and host "
          "memory with aclrtFreeHost");
}

void* take_memory(MemorySide side, uint64_t size, const std::string& label, Contents contents) {
  if (size >= kHuge) return nullptr;
  // Every chip pads an allocation to whole data blocks, and kernels rely on that.
  if (side == MemorySide::kDevice)
    return allocate_global(round_up(size, kDataBlock), label, contents);
  void* memory = nullptr;
  return posix_memalign(&memory, kHostAlignment, size) == 0 ? std::memset(memory, 0, size)
                                                            : nullptr;
}

}  // namespace

void allocate_memory(AclCall& acl, MemorySide side, uint64_t size, void*& address) {
  if (size == 0) {
    acl.fail(ACL_ERROR_INVALID_PARAM, ASCREF_RULE_TOLERATED_LIMIT,
             "size is 0, so the call fails and gives no memory")
        .help("leave the allocation out when there is nothing to hold");
    return;
  }
  const std::string label = label_of_region(acl.call.site);
  // The entry is made first, so that nothing can fail once the memory is taken.
  std::map<uintptr_t, Request> made = {{0, {side, size, label}}};
  const bool fills = acl.call.core.options.fills_acl_malloc;
  void* const memory =
      take_memory(side, size, label, fills ? Contents::kUnwritten : Contents::kZeros);
  if (memory == nullptr)
    return acl.decline(ACL_ERROR_RT_MEMORY_ALLOCATION,
                       format("there is no room for %" PRIu64 " bytes", size));
  auto entry = made.extract(made.begin());
  entry.key() = address_of(memory);
  const std::lock_guard lock(requests_mutex);
  live_requests().erase(entry.key());  // of memory that the program freed by other means
  live_requests().insert(std::move(entry));
  address = memory;
}

void free_memory(AclCall& acl, MemorySide side, void* address) {
  const char* name = side == MemorySide::kDevice ? "devPtr" : "hostPtr";
  // Programs free what they may not have allocated, and ignore the code.
  if (address == nullptr) return acl.decline(ACL_ERROR_INVALID_PARAM, format("%s is null", name));
  std::unique_lock lock(requests_mutex);
  const auto found = live_requests().find(address_of(address));
  const bool is_live = found != live_requests().end() && found->second.side == side;
  if (is_live) live_requests().erase(found);
  lock.unlock();
  if (is_live && side == MemorySide::kHost) return std::free(address);
  if (!is_live || !free_global(address)) report_bad_free(acl, side, name, address);
}

bool fits_claimed_size(AclCall& acl, const char* name, uint64_t claimed, uint64_t count) {
  if (count <= claimed) return true;
  acl.fail(ACL_ERROR_RT_PARAM_INVALID, {ASCREF_RULE_BUFFER_OVERRUN, true},
           format("count is %" PRIu64 ", but %s is %" PRIu64, count, name, claimed))
      .help(format(
          "%s is the size of the destination, in bytes; a device writes nothing if count is more",
          name));
  return false;
}

bool has_pitches(AclCall& acl, const HostCopy& copy) {
  if (copy.width <= std::min(copy.dst_pitch, copy.src_pitch)) return true;
  acl.fail(ACL_ERROR_INVALID_PARAM, ASCREF_RULE_BAD_ARGUMENT,
           format("width is %" PRIu64 ", but must not be more than dpitch (%" PRIu64
                  ") or spitch (%" PRIu64 ")",
                  copy.width, copy.dst_pitch, copy.src_pitch))
      .help("a pitch is the bytes from the start of one row to the start of the next");
  return false;
}

void judge_kind(AclCall& acl, const HostCopy& copy) {
  if (copy.kind == ACL_MEMCPY_HOST_TO_HOST) {
    acl.fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, ASCREF_RULE_BAD_ARGUMENT,
             "kind is ACL_MEMCPY_HOST_TO_HOST, which only aclrtMemcpy takes");
    return;
  }
  constexpr const char* kNames[] = {"HOST_TO_HOST", "HOST_TO_DEVICE", "DEVICE_TO_HOST",
                                    "DEVICE_TO_DEVICE"};
  const int real = (is_device_memory(copy.src) ? 2 : 0) + (is_device_memory(copy.dst) ? 1 : 0);
  if (copy.kind == real || copy.kind < 0 || copy.kind >= ACL_MEMCPY_DEFAULT ||
      copy.src == nullptr || copy.dst == nullptr)
    return;
  acl.call
      .report(ASCREF_RULE_TOLERATED_LIMIT,
              "kind is ACL_MEMCPY_%s, but the addresses are those of ACL_MEMCPY_%s",
              kNames[copy.kind], kNames[real])
      .help("the destination comes first");
}

void copy_memory(AclCall& acl, const HostCopy& copy) {
  acl.in_range("kind", copy.kind, ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE,
               ACL_ERROR_INVALID_PARAM);
  const HostAccess dst = {"dst", copy.dst, Extent::pieces(copy.width, copy.rows, copy.dst_pitch),
                          true};
  const HostAccess src = {"src", copy.src, Extent::pieces(copy.width, copy.rows, copy.src_pitch),
                          false};
  access_from_host(acl, {dst, src}, [&] {
    for (uint64_t row = 0; row < copy.rows; ++row) {
      std::memcpy(static_cast<uint8_t*>(copy.dst) + row * copy.dst_pitch,
                  static_cast<const uint8_t*>(copy.src) + row * copy.src_pitch, copy.width);
    }
  });
}

void fill_memory(AclCall& acl, void* dst, uint8_t value, uint64_t count) {
  access_from_host(acl, {{"devPtr", dst, Extent::bytes(count), true}},
                   [&] { std::memset(dst, value, count); });
}

}  // namespace ascref
