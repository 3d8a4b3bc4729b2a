// TPipe and its queues.
#pragma once

#include "ascref/pool.h"
#include "core/call.h"

namespace ascref {

void open_pool(Call& call, void* owner);
void reset_pool(Call& call, bool close);
void add_pool_buffer(Call& call, ascref_position position, int64_t size, ascref_buffer& buffer);
void get_pool_buffer(Call& call, uint32_t id, int64_t size, ascref_buffer& buffer);
void add_pool_queue(Call& call, ascref_position position, int64_t depth, int64_t count,
                    int64_t size, uint32_t& queue);
bool judge_pool_is_open(Call& call);
void fetch_event(Call& call, ascref_pipe from, ascref_pipe to, int32_t& id);
void queue_alloc(Call& call, uint32_t queue, ascref_buffer& buffer);
void queue_push(Call& call, uint32_t queue, uint32_t buffer);
void queue_pop(Call& call, uint32_t queue, ascref_buffer& buffer);
void queue_free(Call& call, uint32_t queue, uint32_t buffer);

}  // namespace ascref
