#include "framework/subpool.h"

#include "core/memory_map.h"
#include "framework/buffers.h"
#include "framework/ids.h"
#include "framework/pool.h"
#include "framework/queue.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

void drop_queues(Call& call, uint32_t subpool) {
  std::vector<Pool::Queue>& queues = call.core.pool.queues;
  const auto is_its = [subpool](const Pool::Queue& queue) { return queue.subpool == subpool; };
  for (Pool::Queue& queue : queues) {
    if (is_its(queue)) retire_queue(call, queue);
  }
  queues.erase(std::remove_if(queues.begin(), queues.end(), is_its), queues.end());
}

constexpr int64_t kMostSubpoolBuffers = 16;

// Only the vendor's debug build checks this.
void report_too_long(Call& call, const Pool::Subpool& subpool, uint64_t offset, uint64_t bytes,
                     uint64_t room, const char* help) {
  call.report(ASCREF_RULE_TOLERATED_LIMIT,
              "%" PRIu64 " bytes do not fit the TBufPool from %s, which has room for %" PRIu64,
              bytes, location(subpool.site).c_str(), room)
      .detail(draw_buffers(call.core.memory, offset, offset + bytes))
      .help(help);
}

// A subpool of the TPipe has a mutex id for each buffer that it may hold.
void cut_from_pool(Call& call, Pool::Subpool& made) {
  Pool& pool = call.core.pool;
  call.core.memory.add_buffer("the TBufPool from " + location(call.site.file, call.site.line),
                              pool.used_bytes, made.size);
  made.offset = pool.used_bytes;
  pool.used_bytes += made.size;
  for (int64_t i = 0; i < made.most_buffers && call.chip().has_mutexes; ++i)
    made.mutexes |= take_lowest_mutex(pool.taken_mutexes);
}

}  // namespace

Pool::Subpool* live_subpool(Call& call, uint32_t id) {
  Pool::Subpool* subpool = find_by_id(call.core.pool.subpools, id);
  if (subpool == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "this TBufPool has no memory")
        .help("call InitBufPool on it first, and again after TPipe::Reset");
  }
  return subpool;
}

bool judge_subpool_room(Call& call, const Pool::Subpool& subpool, uint64_t bytes) {
  const uint64_t room = subpool.size - std::min(subpool.used_bytes, subpool.size);
  if (!judge_ub_room(call, subpool.next_offset(), bytes)) return false;
  if (bytes > room) {
    report_too_long(call, subpool, subpool.next_offset(), bytes, room,
                    subpool.size == 0
                        ? "on this chip Reset leaves it empty at offset 0; call InitBufPool again"
                        : "give InitBufPool a larger len, or they lie on whatever follows");
  }
  return !call.refused();
}

// The first buffers after a Reset take the places of the old ones.
void take_from_subpool(Call& call, Pool::Subpool& subpool, int64_t buffers, uint64_t bytes) {
  if (subpool.buffer_count == 0) drop_queues(call, subpool.id);
  subpool.buffer_count += buffers;
  subpool.used_bytes += bytes;
}

void add_subpool(Call& call, const ascref_subpool_spec& spec, uint32_t& id, int64_t& offset) {
  Pool& pool = call.core.pool;
  if (pool.subpools.size() == pool.subpools.capacity())
    pool.subpools.reserve(2 * pool.subpools.size() + 4);
  if (!judge_pool_is_open(call)) return;
  judge_ub_position(call, "the position", spec.position);
  call.in_range("bufIDSize", spec.most_buffers, 1, UINT8_MAX);
  Pool::Subpool* parent = spec.parent != 0 ? live_subpool(call, spec.parent) : nullptr;
  const Pool::Subpool* shared = spec.shared != 0 ? live_subpool(call, spec.shared) : nullptr;
  Pool::Subpool made;
  made.size = round_up(call.count("len", spec.size), kDataBlock);
  made.site = call.site;
  made.most_buffers = spec.most_buffers;
  if (call.refused()) return;
  call.in_range("bufIDSize", spec.most_buffers, 1, kMostSubpoolBuffers,
                ASCREF_RULE_TOLERATED_LIMIT);
  if (call.refused()) return;

  if (shared != nullptr) {
    if (made.size > shared->size)
      report_too_long(call, *shared, shared->offset, made.size, shared->size,
                      "share a pool that is at least as long");
    if (call.refused()) return;
    made.offset = shared->offset;
    made.size = shared->size;
    made.mutexes = shared->mutexes;
  } else if (parent != nullptr) {
    if (!judge_subpool_room(call, *parent, made.size)) return;
    made.offset = parent->next_offset();
    made.mutexes = parent->mutexes;
    parent->used_bytes += made.size;
  } else {
    if (!judge_pool_room(call, made.size)) return;
    cut_from_pool(call, made);
  }

  Pool::Subpool* old = find_by_id(pool.subpools, id);
  made.id = old != nullptr ? id : pool.new_id();
  if (old != nullptr) made.buffer_count = old->buffer_count;
  (old != nullptr ? *old : pool.subpools.emplace_back()) = made;
  id = made.id;
  offset = static_cast<int64_t>(made.offset);
}

// Subpools that share bytes also share mutex ids, which order one's work before the other's. With
// flags, this waits for the freed buffers instead.
void reset_subpool(Call& call, uint32_t id) {
  Pool::Subpool* subpool = find_by_id(call.core.pool.subpools, id);
  if (subpool == nullptr) return;
  subpool->buffer_count = 0;
  subpool->used_bytes = 0;
  if (call.chip().has_mutexes) {
    for (const ascref_pipe pipe : {ASCREF_PIPE_MTE2, ASCREF_PIPE_MTE3, ASCREF_PIPE_V})
      pipe_barrier(call, pipe);
    return;
  }
  subpool->offset = subpool->size = 0;
  for (Pool::Queue& queue : call.core.pool.queues) {
    if (queue.subpool == id) await_freed_buffers(call, queue);
  }
}

void close_subpool(Call& call, uint32_t id) {
  std::vector<Pool::Subpool>& subpools = call.core.pool.subpools;
  const Pool::Subpool* subpool = find_by_id(subpools, id);
  if (subpool == nullptr) return;
  report_enqueued(call, id);
  drop_queues(call, id);
  subpools.erase(subpools.begin() + (subpool - subpools.data()));
}

}  // namespace ascref
