#include "framework/local_arrays.h"

#include <cstring>

#include "core/locks.h"
#include "core/memory_map.h"
#include "framework/buffers.h"

namespace ascref {
namespace {

using Array = Locals::Array;

template <class Test>
Array* find_array(Locals& locals, const Test& test) {
  const auto found = std::find_if(locals.arrays.begin(), locals.arrays.end(), test);
  return found != locals.arrays.end() ? &*found : nullptr;
}

std::string array_label(const Call& call, const char* kind, const char* name) {
  return format("%s \"%s\" from %s", kind, printable(name).c_str(),
                location(call.site.file, call.site.line).c_str());
}

bool uses_dynamic_memory(const Core& core) { return core.locals.uses_dynamic || core.pool.is_open; }

template <class Test>
void drop_arrays(Core& core, const Test& goes) {
  Locals& locals = core.locals;
  for (const Array& array : locals.arrays) {
    const Region* region = goes(array) ? core.memory.buffers.with_id(array.buffer.id) : nullptr;
    if (region != nullptr) core.memory.buffers.erase(*region);
  }
  locals.arrays.erase(std::remove_if(locals.arrays.begin(), locals.arrays.end(), goes),
                      locals.arrays.end());
}

// The lowest gap while dynamic memory is unused, and then the highest; or kUnknown.
uint64_t find_gap(Core& core, uint64_t size, uint64_t alignment, bool takes_idle_arrays) {
  const Arena& ub = core.memory.ub;
  const bool from_top = uses_dynamic_memory(core);
  uint64_t found = kUnknown;
  uint64_t gap = 0;
  const auto try_gap_up_to = [&](uint64_t end) {
    const uint64_t lowest = round_up(gap, alignment);
    if (lowest > end || end - lowest < size) return;
    found = from_top ? (end - size) / alignment * alignment : std::min(found, lowest);
  };
  // A subpool has its bytes before it has buffers in them.
  const uint64_t pool_end = core.pool.is_open ? core.pool.used_bytes : 0;
  const auto pass = [&](uint64_t begin, uint64_t end) {
    if (gap < pool_end && begin > core.locals.dynamic_begin) {
      try_gap_up_to(core.locals.dynamic_begin);
      gap = pool_end;
    }
    try_gap_up_to(begin);
    gap = std::max(gap, end);
  };
  for (const Region& region : core.memory.buffers) {
    const auto is_idle = [&](const Array& array) {
      return array.buffer.id == region.id && array.scopes == 0;
    };
    if (region.released || (takes_idle_arrays && find_array(core.locals, is_idle) != nullptr))
      continue;
    pass(region.begin - ub.begin(), region.end() - ub.begin());
  }
  pass(ub.size(), ub.size());
  return found;
}

// The compiler of a device would see to it that two arrays share bytes safely, or not at all.
void take_over(Core& core, uint64_t offset, uint64_t size) {
  drop_arrays(core, [&](const Array& array) {
    const ascref_buffer& old = array.buffer;
    if (old.offset >= offset + size || offset >= old.offset + old.size) return false;
    core.history.clear();
    return true;
  });
}

Array* place_array(Call& call, const ascref_local_array& given, uint64_t size) {
  Core& core = call.core;
  Locals& locals = core.locals;
  const uint64_t alignment = std::max<uint64_t>(given.alignment, kDataBlock);
  uint64_t offset = find_gap(core, size, alignment, false);
  if (offset == kUnknown) offset = find_gap(core, size, alignment, true);
  if (offset == kUnknown) {
    call.report(ASCREF_RULE_UB_OVERFLOW,
                "array \"%s\" of %" PRIu64 " bytes does not fit; UB has %zu on chip %s",
                printable(given.name).c_str(), given.size, core.memory.ub.size(), call.chip().name)
        .detail(draw_buffers(core.memory, 0, core.memory.ub.size()))
        .help("use smaller tiles, or let one array do the work of two");
    return nullptr;
  }

  // Whatever can fail comes before the first change.
  std::string label = array_label(call, "array", given.name);
  locals.arrays.reserve(locals.arrays.size() + 1);
  core.memory.buffers.reserve(1);
  take_over(core, offset, size);
  if (uses_dynamic_memory(core) && offset >= locals.dynamic_begin)
    locals.dynamic_end = std::min(locals.dynamic_end, offset);
  const ascref_buffer buffer = core.memory.add_buffer(std::move(label), offset, size);
  if ((given.flags & ASCREF_LOCAL_STATIC) != 0) std::memset(buffer.address, 0, given.size);
  return &locals.arrays.emplace_back(Array{given.key, buffer, 0, locals.depth != 0});
}

}  // namespace

void prepare_kernel(Call& call, const void* frame, int64_t dynamic_bytes) {
  if (!call.in_range("the size of dynamic UB", dynamic_bytes, 0, INT64_MAX) ||
      !judge_ub_room(call, 0, static_cast<uint64_t>(dynamic_bytes)))
    return;
  call.core.locals.frame = frame;
  call.core.locals.dynamic_bytes = static_cast<uint64_t>(dynamic_bytes);
}

void enter_kernel(Call& call, const void* frame) {
  Locals& locals = call.core.locals;
  if (!call.is_given(frame, "the frame") || locals.depth++ != 0) return;
  if (locals.frame == nullptr) locals.frame = frame;
  locals.site = call.site;
}

void leave_kernel(Call& call) {
  Core& core = call.core;
  Locals& locals = core.locals;
  if (locals.depth == 0 || --locals.depth != 0) return;
  drop_arrays(core, [](const Array& array) { return array.is_in_kernel || array.scopes == 0; });
  if (locals.uses_dynamic && !core.pool.is_open) release_dynamic_memory(core);
  locals.frame = nullptr;
  locals.uses_dynamic = false;
  if (locals.arrays.empty()) locals.dynamic_end = UINT64_MAX;
  if (core.block >= 0) return;  // the launch ends its blocks
  call.site = locals.site;
  call.flags |= locals.site.vendor ? ASCREF_CALL_VENDOR : 0;
  end_kernel(call);
}

void enter_array(Call& call, const ascref_local_array& array, void*& address) {
  call.has_known_flags(array.flags, ASCREF_LOCAL_STATIC);
  call.is_given(array.name, "the name");
  if (array.alignment > kMaxUbBytes || (array.alignment & (array.alignment - 1)) != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "an alignment of %" PRIu64 " is not a power of two up to %" PRIu64, array.alignment,
                kMaxUbBytes)
        .help("use 0 for none");
  }
  if (call.refused()) return;

  // The next array starts on a data block, so the rest of the last one is this array's.
  const uint64_t size = round_up(std::clamp<uint64_t>(array.size, 1, kHuge), kDataBlock);
  Array* placed = find_array(call.core.locals, [&](const Array& known) {
    return known.key == array.key && known.buffer.size == size;
  });
  if (placed == nullptr) placed = place_array(call, array, size);
  if (placed == nullptr) return;
  const bool keeps_its_value = (array.flags & ASCREF_LOCAL_STATIC) != 0 && placed->scopes != 0;
  if (array.value != nullptr && !keeps_its_value)
    std::memcpy(placed->buffer.address, array.value, array.size);
  ++placed->scopes;
  address = placed->buffer.address;
}

void leave_array(Core& core, const void* address) {
  Array* array =
      find_array(core.locals, [&](const Array& known) { return known.buffer.address == address; });
  if (array != nullptr && array->scopes != 0) --array->scopes;
}

void judge_subscript(Call& call, const void* address, int64_t index, uint64_t count) {
  const Region* array = call.core.memory.buffers.find(reinterpret_cast<uintptr_t>(address));
  if (array == nullptr || static_cast<uint64_t>(index) < count) return;
  call.report({ASCREF_RULE_BUFFER_OVERRUN, true},
              "index %" PRId64 " is outside the %" PRIu64 " elements of %s", index, count,
              array->label.c_str())
      .detail(draw_buffers(call.core.memory, 0, call.core.memory.ub.size()))
      .help("make the array larger, or stop sooner");
}

void find_dynamic_array(Call& call, const char* name, void*& address) {
  Core& core = call.core;
  if (!call.is_given(name, "the name")) return;
  const uint64_t offset = start_dynamic_memory(core);
  const uint64_t size = round_up(core.locals.dynamic_bytes, kDataBlock);
  if (size != 0 && core.memory.buffers.find(core.memory.ub.begin() + offset) == nullptr) {
    if (!judge_ub_room(call, offset, size)) return;
    core.memory.add_buffer(array_label(call, "dynamic array", name), offset, size);
  }
  address = core.memory.ub.data() + offset;
}

uint64_t start_dynamic_memory(Core& core) {
  Locals& locals = core.locals;
  if (uses_dynamic_memory(core)) return locals.dynamic_begin;
  locals.uses_dynamic = true;
  locals.dynamic_begin = 0;
  for (const Array& array : locals.arrays) {
    if (array.buffer.offset < locals.dynamic_end)
      locals.dynamic_begin =
          std::max(locals.dynamic_begin, array.buffer.offset + array.buffer.size);
  }
  return locals.dynamic_begin;
}

void release_dynamic_memory(Core& core) {
  std::vector<Region> arrays;
  for (const Array& array : core.locals.arrays) {
    if (const Region* region = core.memory.buffers.with_id(array.buffer.id))
      arrays.push_back(*region);
  }
  core.memory.buffers.clear();
  for (Region& array : arrays) core.memory.buffers.insert(std::move(array));
}

}  // namespace ascref
