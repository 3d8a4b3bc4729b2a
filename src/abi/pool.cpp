// The entry points of pool.h for the pool, its buffers, its subpools and its ids.
#include "framework/pool.h"
#include "abi/entry.h"
#include "framework/ids.h"
#include "framework/subpool.h"

using namespace ascref;

ascref_status ascref_pool_open(ascref_core* core, const ascref_call* call, void* owner) {
  return run_call(core, call, Api::kAscendC, "TPipe", [&](Call& c) { open_pool(c, owner); });
}

void* ascref_pool_owner(const ascref_core* core) {
  return core != nullptr && core->pool.is_open ? core->pool.owner : nullptr;
}

ascref_status ascref_pool_reset(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "Reset", reset_pool);
}

ascref_status ascref_pool_close(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "~TPipe", close_pool);
}

ascref_status ascref_pool_abandon(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "DestroyWithoutPipeAll", abandon_pool);
}

ascref_status ascref_pool_add_buffer(ascref_core* core, const ascref_call* call,
                                     ascref_position position, int64_t size,
                                     ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "InitBuffer", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument"))
      add_pool_buffer(c, {position, 0, 1, size}, *buffer);
  });
}

ascref_status ascref_pool_get_buffer(ascref_core* core, const ascref_call* call, uint32_t id,
                                     int64_t size, ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "Get", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) get_pool_buffer(c, id, size, *buffer);
  });
}

ascref_status ascref_pool_get_part(ascref_core* core, const ascref_call* call, uint32_t id,
                                   int64_t offset, int64_t size, ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "GetWithOffset", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) get_pool_part(c, id, offset, size, *buffer);
  });
}

ascref_status ascref_pool_get_rest(ascref_core* core, const ascref_call* call,
                                   ascref_position position, ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "PopStackBuffer", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) get_pool_rest(c, position, *buffer);
  });
}

ascref_status ascref_buffer_alias(ascref_core* core, const ascref_call* call,
                                  ascref_position position, int64_t address, int64_t size,
                                  ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "LocalTensor", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument"))
      alias_buffer(c, position, address, size, *buffer);
  });
}

ascref_status ascref_buffer_set_tag(ascref_core* core, const ascref_call* call, uint32_t id,
                                    int32_t tag) {
  return run_call(core, call, Api::kAscendC, "SetUserTag",
                  [&](Call& c) { set_buffer_tag(c, id, tag); });
}

ascref_status ascref_buffer_get_tag(ascref_core* core, const ascref_call* call, uint32_t id,
                                    int32_t* tag) {
  return run_call(core, call, Api::kAscendC, "GetUserTag", [&](Call& c) {
    if (c.is_given(tag, "the tag argument")) get_buffer_tag(c, id, *tag);
  });
}

ascref_status ascref_allocator_start(ascref_core* core, const ascref_call* call) {
  int64_t offset = 0;
  return ascref_allocator_open(core, call, &offset);
}

ascref_status ascref_allocator_open(ascref_core* core, const ascref_call* call, int64_t* offset) {
  return run_call(core, call, Api::kAscendC, "LocalMemAllocator", [&](Call& c) {
    if (c.is_given(offset, "the offset argument")) start_allocator(c, *offset);
  });
}

ascref_status ascref_subpool_add(ascref_core* core, const ascref_call* call,
                                 const ascref_subpool_spec* spec, uint32_t* subpool,
                                 int64_t* offset) {
  return run_call(core, call, Api::kAscendC, "InitBufPool", [&](Call& c) {
    if (c.is_valid(spec, "the spec") && c.is_given(subpool, "the subpool argument") &&
        c.is_given(offset, "the offset argument"))
      add_subpool(c, *spec, *subpool, *offset);
  });
}

ascref_status ascref_subpool_add_buffer(ascref_core* core, const ascref_call* call,
                                        uint32_t subpool, ascref_position position, int64_t size,
                                        ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "InitBuffer", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument"))
      add_pool_buffer(c, {position, subpool, 1, size}, *buffer);
  });
}

ascref_status ascref_subpool_reset(ascref_core* core, const ascref_call* call, uint32_t subpool) {
  return run_call(core, call, Api::kAscendC, "Reset", [&](Call& c) { reset_subpool(c, subpool); });
}

ascref_status ascref_subpool_close(ascref_core* core, const ascref_call* call, uint32_t subpool) {
  return run_call(core, call, Api::kAscendC, "~TBufPool",
                  [&](Call& c) { close_subpool(c, subpool); });
}

ascref_status ascref_pool_fetch_event(ascref_core* core, const ascref_call* call, ascref_pipe from,
                                      ascref_pipe to, int32_t* id) {
  return run_call(core, call, Api::kAscendC, "FetchEventID", [&](Call& c) {
    if (c.is_given(id, "the id argument")) fetch_event(c, from, to, false, *id);
  });
}

ascref_status ascref_pool_take_event(ascref_core* core, const ascref_call* call, ascref_pipe from,
                                     ascref_pipe to, int32_t* id) {
  return run_call(core, call, Api::kAscendC, "AllocEventID", [&](Call& c) {
    if (c.is_given(id, "the id argument")) fetch_event(c, from, to, true, *id);
  });
}

ascref_status ascref_pool_release_event(ascref_core* core, const ascref_call* call,
                                        ascref_pipe from, ascref_pipe to, int64_t id) {
  return run_call(core, call, Api::kAscendC, "ReleaseEventID",
                  [&](Call& c) { release_event(c, from, to, id); });
}

ascref_status ascref_pool_take_mutex(ascref_core* core, const ascref_call* call, int32_t* id) {
  return run_call(core, call, Api::kAscendC, "AllocMutexID", [&](Call& c) {
    if (c.is_given(id, "the id argument")) take_mutex(c, *id);
  });
}

ascref_status ascref_pool_release_mutex(ascref_core* core, const ascref_call* call, int64_t id) {
  return run_call(core, call, Api::kAscendC, "ReleaseMutexID",
                  [&](Call& c) { release_mutex(c, id); });
}
