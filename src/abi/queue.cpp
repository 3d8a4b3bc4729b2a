// The entry points of pool.h for queues.
#include "framework/queue.h"
#include "abi/entry.h"

using namespace ascref;

ascref_status ascref_queue_add(ascref_core* core, const ascref_call* call,
                               const ascref_queue_spec* spec, uint32_t* queue) {
  return run_call(core, call, Api::kAscendC, "InitBuffer", [&](Call& c) {
    if (c.is_valid(spec, "the spec") && c.is_given(queue, "the queue argument"))
      add_queue(c, *spec, *queue);
  });
}

ascref_status ascref_pool_add_queue(ascref_core* core, const ascref_call* call,
                                    ascref_position position, int64_t depth, int64_t count,
                                    int64_t size, uint32_t* queue) {
  return run_call(core, call, Api::kAscendC, "InitBuffer", [&](Call& c) {
    if (c.is_given(queue, "the queue argument"))
      add_queue_at(c, position, depth, count, size, *queue);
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
                  [&](Call& c) { queue_push(c, queue, std::nullopt, buffer); });
}

ascref_status ascref_queue_pop(ascref_core* core, const ascref_call* call, uint32_t queue,
                               ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "DeQue", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument")) queue_pop(c, queue, std::nullopt, *buffer);
  });
}

ascref_status ascref_queue_pop_in_place(ascref_core* core, const ascref_call* call, uint32_t queue,
                                        uint32_t buffer) {
  return run_call(core, call, Api::kAscendC, "DeQue",
                  [&](Call& c) { queue_pop_in_place(c, queue, buffer); });
}

ascref_status ascref_queue_push_between(ascref_core* core, const ascref_call* call, uint32_t queue,
                                        ascref_position source, ascref_position destination,
                                        uint32_t buffer) {
  return run_call(core, call, Api::kAscendC, "EnQue", [&](Call& c) {
    queue_push(c, queue, Ends{source, destination}, buffer);
  });
}

ascref_status ascref_queue_pop_between(ascref_core* core, const ascref_call* call, uint32_t queue,
                                       ascref_position source, ascref_position destination,
                                       ascref_buffer* buffer) {
  return run_call(core, call, Api::kAscendC, "DeQue", [&](Call& c) {
    if (c.is_given(buffer, "the buffer argument"))
      queue_pop(c, queue, Ends{source, destination}, *buffer);
  });
}

ascref_status ascref_queue_free(ascref_core* core, const ascref_call* call, uint32_t queue,
                                uint32_t buffer) {
  return run_call(core, call, Api::kAscendC, "FreeTensor",
                  [&](Call& c) { queue_free(c, queue, buffer); });
}

ascref_status ascref_queue_release_events(ascref_core* core, const ascref_call* call,
                                          uint32_t queue) {
  return run_call(core, call, Api::kAscendC, "FreeAllEvent",
                  [&](Call& c) { queue_release_events(c, queue); });
}

ascref_status ascref_queue_count(ascref_core* core, const ascref_call* call, uint32_t queue,
                                 int32_t* enqueued, int32_t* idle) {
  return run_call(core, call, Api::kAscendC, "GetTensorCountInQue", [&](Call& c) {
    if (c.is_given(enqueued, "the enqueued argument") && c.is_given(idle, "the idle argument"))
      queue_count(c, queue, *enqueued, *idle);
  });
}
