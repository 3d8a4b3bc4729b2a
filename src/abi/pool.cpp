// The entry points of pool.h.
#include "framework/pool.h"
#include "abi/entry.h"

using namespace ascref;

ascref_status ascref_pool_open(ascref_core* core, const ascref_call* call, void* owner) {
  return run_call(core, call, Api::kAscendC, "TPipe", [&](Call& c) { open_pool(c, owner); });
}

void* ascref_pool_owner(const ascref_core* core) {
  return core != nullptr && core->pool.is_open ? core->pool.owner : nullptr;
}

ascref_status ascref_pool_reset(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "Reset", [&](Call& c) { reset_pool(c, false); });
}

ascref_status ascref_pool_close(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "~TPipe", [&](Call& c) { reset_pool(c, true); });
}

ascref_status ascref_pool_add_buffer(ascref_core* core, const ascref_call* call,
                                     ascref_position position, int64_t size,
                                     ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "InitBuffer", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) add_pool_buffer(c, position, size, *buffer);
  });
}

ascref_status ascref_pool_get_buffer(ascref_core* core, const ascref_call* call, uint32_t id,
                                     int64_t size, ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "Get", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) get_pool_buffer(c, id, size, *buffer);
  });
}

ascref_status ascref_pool_add_queue(ascref_core* core, const ascref_call* call,
                                    ascref_position position, int64_t depth, int64_t count,
                                    int64_t size, uint32_t* queue) {
  return run_call(core, call, Api::kAscendC, "InitBuffer", [&](Call& c) {
    if (c.is_given(queue, "the queue argument"))
      add_pool_queue(c, position, depth, count, size, *queue);
  });
}

ascref_status ascref_pool_fetch_event(ascref_core* core, const ascref_call* call, ascref_pipe from,
                                      ascref_pipe to, int32_t* id) {
  return run_call(core, call, Api::kAscendC, "FetchEventID", [&](Call& c) {
    if (c.is_given(id, "the id argument")) fetch_event(c, from, to, *id);
  });
}

ascref_status ascref_queue_alloc(ascref_core* core, const ascref_call* call, uint32_t queue,
                                 ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "AllocTensor", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) queue_alloc(c, queue, *buffer);
  });
}

ascref_status ascref_queue_push(ascref_core* core, const ascref_call* call, uint32_t queue,
                                uint32_t buffer) {
  return run_call(core, call, Api::kAscendC, "EnQue",
                  [&](Call& c) { queue_push(c, queue, buffer); });
}

ascref_status ascref_queue_pop(ascref_core* core, const ascref_call* call, uint32_t queue,
                               ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "DeQue", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) queue_pop(c, queue, *buffer);
  });
}

ascref_status ascref_queue_free(ascref_core* core, const ascref_call* call, uint32_t queue,
                                uint32_t buffer) {
  return run_call(core, call, Api::kAscendC, "FreeTensor",
                  [&](Call& c) { queue_free(c, queue, buffer); });
}

ascref_status ascref_allocator_start(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kAscendC, "LocalMemAllocator", [&](Call& c) { barrier_all(c); });
}
