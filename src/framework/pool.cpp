// TPipe: it hands out UB from offset 0, in call order.
#include "framework/pool.h"
#include "core/locks.h"
#include "framework/buffers.h"

namespace ascref {
namespace {

bool add_slots(Call& call, ascref_position position, int64_t count, int64_t size) {
  constexpr const char* kPositions[] = {"VECIN", "VECOUT", "VECCALC"};
  Pool& pool = call.core.pool;
  judge_pool_is_open(call);
  call.in_range("the position", position, ASCREF_VECIN, ASCREF_VECCALC);
  call.in_range("len", size, 1, UINT32_MAX);
  if (call.in_range("num", count, 1, Pool::kMaxBuffers)) {
    call.in_range("the number of buffers in all", static_cast<int64_t>(pool.slot_count) + count, 1,
                  Pool::kMaxBuffers);
  }
  const uint64_t bytes = round_up(static_cast<uint64_t>(size), kDataBlock);
  if (call.refused() || !judge_ub_room(call, pool.used_bytes, bytes * static_cast<uint64_t>(count)))
    return false;

  // Whatever can fail comes before the first change.
  std::vector<std::string> labels;
  for (int64_t i = 0; i < count; ++i) {
    labels.push_back(format("%s buffer%s from %s", kPositions[position - ASCREF_VECIN],
                            count > 1 ? format(" %" PRId64, i).c_str() : "",
                            location(call.site.file, call.site.line).c_str()));
  }
  call.core.memory.buffers.reserve(labels.size());
  for (std::string& label : labels) {
    pool.slots[pool.slot_count++] = {
        call.core.memory.add_buffer(std::move(label), pool.used_bytes, bytes), Pool::Slot::kFree,
        -1, 0};
    pool.used_bytes += bytes;
  }
  return true;
}

}  // namespace

bool judge_pool_is_open(Call& call) {
  if (!call.core.pool.is_open) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "there is no live TPipe")
        .help("declare one that outlives this call");
  }
  return call.core.pool.is_open;
}

void open_pool(Call& call, void* owner) {
  Pool& pool = call.core.pool;
  if (pool.is_open) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a core has at most one live TPipe")
        .help("pass a pointer to the first, or call GetTPipePtr()");
    return;
  }
  pool.is_open = true;
  pool.owner = owner;
  call.core.memory.buffers.clear();
}

void reset_pool(Call& call, bool close) {
  if (!judge_pool_is_open(call)) return;
  Core& core = call.core;
  for (size_t i = 0; core.pipes.held_by_queues.any(); ++i) {
    if (core.pipes.held_by_queues[i]) core.pipes.wait(FlagId::at(i));
    core.pipes.held_by_queues[i] = false;
  }
  barrier_all(call);
  core.memory.buffers.clear();
  core.pool.clear();
  core.pool.is_open = !close;
}

void add_pool_buffer(Call& call, ascref_position position, int64_t size, ascref_buffer& buffer) {
  const Pool& pool = call.core.pool;
  if (add_slots(call, position, 1, size)) buffer = pool.slots[pool.slot_count - 1].buffer;
}

void get_pool_buffer(Call& call, uint32_t id, int64_t size, ascref_buffer& buffer) {
  const Region* region = call.core.memory.buffers.with_id(id);
  const auto bytes = static_cast<uint64_t>(size);
  if (region == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "this TBuf has no buffer")
        .help("call InitBuffer on it first, and again after TPipe::Reset");
  } else if (size >= 0 && (size == 0 || bytes % kDataBlock != 0)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "%" PRId64 " bytes are not a positive multiple of 32",
                size)
        .help("round the count up to 32 bytes");
  } else if (size >= 0 && bytes > region->size) {
    call.report(ASCREF_RULE_BUFFER_OVERRUN, "%" PRId64 " bytes are asked of %s, which has %" PRIu64,
                size, region->label.c_str(), region->size)
        .help("InitBuffer takes bytes, and Get takes elements");
  } else {
    buffer = call.core.memory.describe(*region);
    if (size >= 0) buffer.size = bytes;
  }
}

void add_pool_queue(Call& call, ascref_position position, int64_t depth, int64_t count,
                    int64_t size, uint32_t& queue) {
  Pool& pool = call.core.pool;
  const size_t first = pool.slot_count;
  call.in_range("the depth", depth, 0, INT32_MAX);
  if (!add_slots(call, position, count, size)) return;
  if (++pool.last_queue_id == 0) ++pool.last_queue_id;
  queue = pool.last_queue_id;
  pool.queues[pool.queue_count++] = {queue, position, depth, first, pool.slot_count - first, 0};
}

}  // namespace ascref
