// TPipe: its life, and the buffers that it hands out.
#pragma once

#include "ascref/pool.h"
#include "core/call.h"

namespace ascref {

bool judge_pool_is_open(Call& call);
void open_pool(Call& call, void* owner);
void reset_pool(Call& call);
void abandon_pool(Call& call);
void close_pool(Call& call);
void start_allocator(Call& call, int64_t& offset);

// What one InitBuffer asks for: `count` buffers, of new bytes or on `places`.
struct BufferRequest {
  ascref_position position;
  uint32_t subpool;
  int64_t count;
  int64_t size;
  const ascref_span* places = nullptr;
};

bool judge_ub_position(Call& call, const char* name, ascref_position position);
bool judge_pool_room(Call& call, uint64_t bytes);
bool judge_request(Call& call, const BufferRequest& request);
std::vector<ascref_buffer> grant_request(Call& call, const BufferRequest& request);

void add_pool_buffer(Call& call, const BufferRequest& request, ascref_buffer& buffer);
void get_pool_buffer(Call& call, uint32_t id, int64_t size, ascref_buffer& buffer);
void get_pool_part(Call& call, uint32_t id, int64_t offset, int64_t size, ascref_buffer& buffer);
void get_pool_rest(Call& call, ascref_position position, ascref_buffer& buffer);
void alias_buffer(Call& call, ascref_position position, int64_t address, int64_t size,
                  ascref_buffer& buffer);
void set_buffer_tag(Call& call, uint32_t id, int32_t tag);
void get_buffer_tag(Call& call, uint32_t id, int32_t& tag);

}  // namespace ascref
