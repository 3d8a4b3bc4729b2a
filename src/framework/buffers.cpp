// Naming UB buffers and host ranges.
#include "framework/buffers.h"
#include "core/memory_map.h"

namespace ascref {
namespace {

std::string label_for(const Call& call, const char* kind, const char* name) {
  if (name != nullptr) return format("%s \"%s\"", kind, printable(name).c_str());
  return format("the %s from %s", kind, location(call.site.file, call.site.line).c_str());
}

void report_no_room(Call& call, uint64_t size, const std::string& where, bool can_run = false) {
  const Memory& memory = call.core.memory;
  call.report({ASCREF_RULE_UB_OVERFLOW, can_run},
              "%" PRIu64 " bytes do not fit %s; UB has %zu on chip %s", size, where.c_str(),
              memory.ub.size(), call.chip().name)
      .detail(draw_buffers(memory, 0, memory.ub.size()))
      .help("use smaller tiles, or let buffers share memory");
}

bool judge_range(Call& call, const void* address, uint64_t size) {
  const uint64_t room = UINTPTR_MAX - reinterpret_cast<uintptr_t>(address);
  call.is_given(address, "the range", ASCREF_RULE_NULL_OPERAND);
  call.in_range("the size", static_cast<int64_t>(size), 1,
                static_cast<int64_t>(std::min(kHuge - 1, room)));
  return !call.refused();
}

}  // namespace

bool judge_ub_room(Call& call, uint64_t offset, uint64_t size, bool can_be_cut) {
  const uint64_t capacity = call.core.memory.ub.size();
  if (offset <= capacity && size <= capacity - offset) return true;
  report_no_room(call, size, format("at offset %" PRIu64, offset), can_be_cut);
  return false;
}

void alloc_buffer(Call& call, const char* name, int64_t size, ascref_buffer& buffer) {
  if (!call.in_range("the size", size, 1, INT64_MAX)) return;
  Memory& memory = call.core.memory;
  const uint64_t bytes = round_up(static_cast<uint64_t>(size), kDataBlock);
  const uint64_t offset = bytes <= memory.ub.size() ? memory.find_room(bytes) : kUnknown;
  if (offset == kUnknown) return report_no_room(call, bytes, "beside the other buffers");
  buffer = memory.add_buffer(label_for(call, "buffer", name), offset, bytes);
}

void place_buffer(Call& call, const char* name, int64_t offset, int64_t size,
                  ascref_buffer& buffer) {
  call.in_range("the offset", offset, 0, INT64_MAX);
  call.in_range("the size", size, 1, INT64_MAX);
  if (call.refused() ||
      !judge_ub_room(call, static_cast<uint64_t>(offset), static_cast<uint64_t>(size)))
    return;
  buffer = call.core.memory.add_buffer(label_for(call, "buffer", name),
                                       static_cast<uint64_t>(offset), static_cast<uint64_t>(size));
}

void free_buffer(Call& call, uint32_t id) {
  Regions& buffers = call.core.memory.buffers;
  const Region* buffer = buffers.with_id(id);
  if (buffer != nullptr && !buffer->released) return call.core.memory.release(*buffer);
  call.report(ASCREF_RULE_BAD_ARGUMENT, "no live buffer has id %u", id)
      .help("free each buffer once");
}

void attach_range(Call& call, const char* name, ascref_space space, const void* address,
                  uint64_t size) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  call.in_range("the space", space, ASCREF_UB, ASCREF_GM);
  if (!judge_range(call, address, size)) return;
  Memory& memory = call.core.memory;
  const Region* other = memory.attached.find(begin, size);
  if (other != nullptr || memory.is_arena(begin, size)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the range overlaps %s",
                other != nullptr ? other->label.c_str() : "the core's own memory")
        .help("attach each piece of host memory once");
    return;
  }
  memory.attached.insert({begin, size, label_for(call, "range", name), space});
}

void detach_range(Call& call, const void* address) {
  Regions& attached = call.core.memory.attached;
  const auto begin = reinterpret_cast<uintptr_t>(address);
  const Region* range = attached.find(begin);
  if (range != nullptr && range->begin == begin) return attached.erase(*range);
  call.report(ASCREF_RULE_BAD_ARGUMENT, "no attached range starts at %p", address)
      .help("pass the address that was attached");
}

void forget_range(Call& call, const void* address, uint64_t size) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  if (judge_range(call, address, size)) call.core.history.forget({begin, begin + size});
}

}  // namespace ascref
