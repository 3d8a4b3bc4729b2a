// The entry points of memory.h.
#include "abi/entry.h"
#include "device/global_memory.h"
#include "framework/buffers.h"

using namespace ascref;

ascref_status ascref_buffer_alloc(ascref_core* core, const ascref_call* call, const char* name,
                                  int64_t size, ascref_buffer* buffer) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) alloc_buffer(c, name, size, *buffer);
  });
}

ascref_status ascref_buffer_place(ascref_core* core, const ascref_call* call, const char* name,
                                  int64_t offset, int64_t size, ascref_buffer* buffer) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) place_buffer(c, name, offset, size, *buffer);
  });
}

ascref_status ascref_buffer_free(ascref_core* core, const ascref_call* call, uint32_t id) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) { free_buffer(c, id); });
}

ascref_status ascref_range_attach(ascref_core* core, const ascref_call* call, const char* name,
                                  ascref_space space, const void* address, uint64_t size) {
  return run_call(core, call, Api::kNone, __func__,
                  [&](Call& c) { attach_range(c, name, space, address, size); });
}

ascref_status ascref_range_detach(ascref_core* core, const ascref_call* call, const void* address) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) { detach_range(c, address); });
}

ascref_status ascref_range_forget(ascref_core* core, const ascref_call* call, const void* address,
                                  uint64_t size) {
  return run_call(core, call, Api::kNone, __func__,
                  [&](Call& c) { forget_range(c, address, size); });
}

void* ascref_gm_alloc(uint64_t size) {
  return allocate_global(size, "a GmAlloc region", Contents::kZeros);
}

ascref_status ascref_gm_create(ascref_core* core, const ascref_call* call, uint64_t size,
                               uint32_t flags, void** address) {
  if (core != nullptr && core->options.fills_gm_alloc) flags |= ASCREF_GM_UNWRITTEN;
  return ascref_gm_create_named(core, call, nullptr, size, flags, address);
}

ascref_status ascref_gm_create_named(ascref_core* core, const ascref_call* call, const char* name,
                                     uint64_t size, uint32_t flags, void** address) {
  bool has_room = true;
  const ascref_status status = run_call(core, call, Api::kNone, "GmAlloc", [&](Call& c) {
    if (!c.has_known_flags(flags, ASCREF_GM_UNWRITTEN) || !c.is_given(address, "the address"))
      return;
    const std::string label = name != nullptr ? format("region \"%s\"", printable(name).c_str())
                                              : label_of_region(c.site);
    void* memory =
        allocate_global(size, label, flags != 0 ? Contents::kUnwritten : Contents::kZeros);
    has_room = memory != nullptr;
    if (has_room) *address = memory;
  });
  return has_room ? status : ASCREF_NO_MEMORY;
}

ascref_status ascref_gm_free(ascref_core* core, const ascref_call* call, void* address) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    if (address == nullptr || free_global(address)) return;
    c.report(ASCREF_RULE_BAD_ARGUMENT, "no GmAlloc region starts at %p", address)
        .help("free each region once, by its first address");
  });
}
