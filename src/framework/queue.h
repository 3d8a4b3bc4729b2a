// TQue and TQueBind: buffers that go round between two pipes, which each hand-over orders.
#pragma once

#include "ascref/pool.h"
#include "core/call.h"

namespace ascref {

// The two positions that an EnQue or a DeQue may name.
struct Ends {
  ascref_position source;
  ascref_position destination;
};

bool judge_ends(Call& call, Ends ends);
Pool::Route route_between(Ends ends);

void add_queue(Call& call, const ascref_queue_spec& spec, uint32_t& id);
void add_queue_at(Call& call, ascref_position position, int64_t depth, int64_t count, int64_t size,
                  uint32_t& id);

void queue_alloc(Call& call, uint32_t id, ascref_buffer& buffer);
void queue_push(Call& call, uint32_t id, std::optional<Ends> ends, uint32_t buffer);
void queue_pop(Call& call, uint32_t id, std::optional<Ends> ends, ascref_buffer& buffer);
void queue_pop_in_place(Call& call, uint32_t id, uint32_t buffer);
void queue_free(Call& call, uint32_t id, uint32_t buffer);
void queue_release_events(Call& call, uint32_t id);
void queue_count(Call& call, uint32_t id, int32_t& enqueued, int32_t& idle);

// Raises a flag for a queue, which holds its id until the wait.
void raise_queue_flag(Call& call, std::optional<FlagId>& kept, FlagId flag);
void await_freed_buffers(Call& call, Pool::Queue& queue);

// Before queues go, all or those of one subpool: reports each flag that no DeQue has waited for.
void report_enqueued(Call& call, std::optional<uint32_t> subpool = std::nullopt);

// Gives up the flags and ids of a queue that goes. It cannot fail.
void retire_queue(Call& call, Pool::Queue& queue);

}  // namespace ascref
