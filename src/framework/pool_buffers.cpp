// The buffers of a TPipe or a TBufPool, which lie one after another, and aliases, which lie
// anywhere.
#include "core/memory_map.h"
#include "framework/buffers.h"
#include "framework/pool.h"
#include "framework/queue.h"
#include "framework/subpool.h"

namespace ascref {
namespace {

constexpr ascref_position kLastPosition = 15;

uint64_t whole_blocks(int64_t size) { return round_up(static_cast<uint64_t>(size), kDataBlock); }

std::string made_here(const Call& call, const std::string& what) {
  return what + " from " + location(call.site.file, call.site.line);
}

std::string buffer_label(const Call& call, const BufferRequest& request, size_t number) {
  constexpr const char* kPositions[] = {"VECIN", "VECOUT", "VECCALC"};
  return made_here(call, format("%s buffer%s", kPositions[request.position - ASCREF_VECIN],
                                request.count > 1 ? format(" %zu", number).c_str() : ""));
}

template <class Label>
ascref_buffer add_alias(Call& call, uint64_t offset, uint64_t size, size_t number,
                        const Label& label) {
  Memory& memory = call.core.memory;
  const uint64_t room = std::min(size, memory.ub.size() - offset);
  return memory.describe(
      memory.aliases.add(memory.ub.begin() + offset, room, call.site, number, label));
}

// All of them, or none if there is no memory.
void add_aliases(Call& call, const BufferRequest& request, uint64_t offset,
                 std::vector<ascref_buffer>& buffers) {
  const size_t before = call.core.memory.aliases.count();
  try {
    for (size_t i = 0; i < buffers.size(); ++i) {
      const ascref_span* place = request.places != nullptr ? request.places + i : nullptr;
      const uint64_t size = whole_blocks(place != nullptr ? place->size : request.size);
      buffers[i] = add_alias(
          call, place != nullptr ? static_cast<uint64_t>(place->offset) : offset + i * size, size,
          i, [&] { return buffer_label(call, request, i); });
    }
  } catch (const std::bad_alloc&) {
    call.core.memory.aliases.keep_first(before);
    throw;
  }
  for (const ascref_buffer& buffer : buffers) call.core.pool.tags.erase(buffer.id);
}

void judge_places(Call& call, const BufferRequest& request) {
  for (const ascref_span* place = request.places; place != request.places + request.count;
       ++place) {
    if (call.in_range("a buffer's address", place->offset, 0, UINT32_MAX) &&
        call.in_range("a buffer's length", place->size, 0, UINT32_MAX))
      judge_ub_room(call, static_cast<uint64_t>(place->offset), static_cast<uint64_t>(place->size));
  }
}

// The buffer or alias, or null after reporting that there is none.
const Region* live_buffer(Call& call, uint32_t id, const char* message) {
  const Region* region = call.core.memory.with_id(id);
  if (region == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "%s", message)
        .help("call InitBuffer first, and again after TPipe::Reset");
  }
  return region;
}

void judge_block_aligned(Call& call, const char* name, uint64_t offset) {
  if (offset % kDataBlock == 0) return;
  call.report(ASCREF_RULE_TOLERATED_LIMIT, "%s is %" PRIu64 ", which is no multiple of 32", name,
              offset)
      .help("round it up; only scalar accesses can use such a tensor");
}

}  // namespace

bool judge_ub_position(Call& call, const char* name, ascref_position position) {
  if (position >= ASCREF_VECIN && position <= ASCREF_VECCALC) return true;
  if (position > ASCREF_POSITION_GM && position <= kLastPosition) {
    call.report_unsupported(format("the memory of the cube unit (TPosition %d)", position));
    return false;
  }
  return call.in_range(name, position, ASCREF_VECIN, ASCREF_VECCALC);
}

bool judge_pool_room(Call& call, uint64_t bytes) {
  const uint64_t offset = call.core.pool.used_bytes;
  const uint64_t end = call.core.locals.dynamic_end;
  if (!judge_ub_room(call, offset, bytes)) return false;
  if (offset + bytes <= end) return true;
  call.report(ASCREF_RULE_UB_OVERFLOW,
              "%" PRIu64 " bytes do not fit at offset %" PRIu64
              "; the kernel's arrays start at %" PRIu64,
              bytes, offset, end)
      .detail(draw_buffers(call.core.memory, 0, call.core.memory.ub.size()))
      .help("use smaller tiles or arrays");
  return false;
}

bool judge_request(Call& call, const BufferRequest& request) {
  const Pool& pool = call.core.pool;
  const Pool::Subpool* subpool = nullptr;
  if (judge_pool_is_open(call) && request.subpool != 0)
    subpool = live_subpool(call, request.subpool);
  judge_ub_position(call, "the position", request.position);
  if (request.places == nullptr) call.in_range("len", request.size, 0, UINT32_MAX);
  if (!call.in_range("num", request.count, 1, Pool::kMaxBuffers) || call.refused()) return false;

  if (subpool == nullptr) {
    call.in_range("the number of buffers in all", pool.buffer_count + request.count, 1,
                  Pool::kMaxBuffers);
  } else if (request.places == nullptr) {
    call.in_range("the number of buffers in this TBufPool", subpool->buffer_count + request.count,
                  1, subpool->most_buffers);
  }
  if (call.refused()) return false;

  const uint64_t bytes = whole_blocks(request.size) * static_cast<uint64_t>(request.count);
  if (request.places != nullptr) {
    judge_places(call, request);
  } else if (subpool != nullptr) {
    judge_subpool_room(call, *subpool, bytes);
  } else if (call.core.locals.dynamic_end >= call.core.memory.ub.size()) {
    // A device hands these out unchecked, and fails only when a call reaches past UB.
    judge_ub_room(call, pool.used_bytes, bytes, /*can_be_cut=*/true);
  } else {
    judge_pool_room(call, bytes);
  }
  if (subpool != nullptr && subpool->buffer_count == 0 && !call.refused())
    report_enqueued(call, subpool->id);
  return !call.refused();
}

// Whatever can fail comes before the first change that a kernel could see.
std::vector<ascref_buffer> grant_request(Call& call, const BufferRequest& request) {
  Pool& pool = call.core.pool;
  Pool::Subpool* subpool = find_by_id(pool.subpools, request.subpool);
  const auto count = static_cast<size_t>(request.count);
  const uint64_t size = whole_blocks(request.size);
  std::vector<ascref_buffer> buffers(count);

  if (request.places == nullptr && subpool == nullptr) {
    std::vector<std::string> labels;
    for (size_t i = 0; i < count; ++i) labels.push_back(buffer_label(call, request, i));
    call.core.memory.buffers.reserve(count);
    for (size_t i = 0; i < count; ++i) {
      const uint64_t room = std::min(size, call.core.memory.ub.size() - pool.used_bytes);
      buffers[i] = call.core.memory.add_buffer(std::move(labels[i]), pool.used_bytes, room);
      pool.used_bytes += room;
    }
  } else {
    add_aliases(call, request, subpool != nullptr ? subpool->next_offset() : 0, buffers);
  }

  if (subpool == nullptr) {
    pool.buffer_count += request.count;
  } else {
    take_from_subpool(call, *subpool, request.count, request.places == nullptr ? count * size : 0);
  }
  return buffers;
}

void add_pool_buffer(Call& call, const BufferRequest& request, ascref_buffer& buffer) {
  if (judge_request(call, request)) buffer = grant_request(call, request)[0];
}

void get_pool_buffer(Call& call, uint32_t id, int64_t size, ascref_buffer& buffer) {
  const Region* region = live_buffer(call, id, "this TBuf has no buffer");
  if (region == nullptr) return;
  const uint64_t bytes = size >= 0 ? static_cast<uint64_t>(size) : region->size;
  if (bytes > region->size) {
    call.report({ASCREF_RULE_BUFFER_OVERRUN, true},  // a device hands out the tensor unchecked
                "%" PRIu64 " bytes are asked of %s, which has %" PRIu64, bytes,
                region->label.c_str(), region->size)
        .detail(draw_buffers(call.core.memory, *region, 0, bytes))
        .help("InitBuffer takes bytes, and Get takes elements");
  }
  if (call.refused()) return;
  buffer = call.core.memory.describe(*region);
  buffer.size = bytes;
}

// The vendor's GetWithOffset checks nothing, so a tensor that is too long is harmless until an
// access leaves the buffer.
void get_pool_part(Call& call, uint32_t id, int64_t offset, int64_t size, ascref_buffer& buffer) {
  const Region* region = live_buffer(call, id, "this TBuf has no buffer");
  const uint64_t skipped = call.count("bufOffset", offset);
  const uint64_t bytes = call.count("the size in bytes", size, int64_t{UINT32_MAX} * 8);
  if (region == nullptr || call.refused()) return;
  judge_block_aligned(call, "bufOffset", skipped);
  if (skipped + bytes > region->size) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "%" PRIu64 " bytes from offset %" PRIu64 " are asked of %s, which has %" PRIu64,
                bytes, skipped, region->label.c_str(), region->size)
        .detail(draw_buffers(call.core.memory, *region, skipped, bytes))
        .help("GetWithOffset takes a size in elements, and then an offset in bytes");
  }
  if (call.refused()) return;
  buffer = call.core.memory.describe(*region);
  buffer.address = reinterpret_cast<void*>(region->begin + skipped);
  buffer.offset += skipped;
  buffer.size = bytes;
}

void get_pool_rest(Call& call, ascref_position position, ascref_buffer& buffer) {
  judge_pool_is_open(call);
  judge_ub_position(call, "the position", position);
  const uint64_t offset = call.core.pool.used_bytes;
  const uint64_t reserved = call.chip().ub_reserved_for_messages;
  if (call.refused() || !judge_pool_room(call, kDataBlock + reserved)) return;
  const uint64_t end = std::min<uint64_t>(call.core.memory.ub.size(), call.core.locals.dynamic_end);
  buffer = add_alias(call, offset, end - reserved - offset, 0,
                     [&] { return made_here(call, "the stack buffer"); });
}

void alias_buffer(Call& call, ascref_position position, int64_t address, int64_t size,
                  ascref_buffer& buffer) {
  const Arena& ub = call.core.memory.ub;
  const bool is_host_address = ub.claims(static_cast<uintptr_t>(address));
  judge_ub_position(call, "the position", position);
  const uint64_t offset =
      call.count("addr", is_host_address ? address - static_cast<int64_t>(ub.begin()) : address);
  const uint64_t bytes = call.count("the size in bytes", size, int64_t{UINT32_MAX} * 8);
  if (call.refused() || !judge_ub_room(call, offset, 0)) return;
  judge_block_aligned(call, "addr", offset);
  if (offset + bytes > ub.size()) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "a tensor of %" PRIu64 " bytes at offset %" PRIu64 " ends past UB, which has %zu",
                bytes, offset, ub.size())
        .help("a LocalTensor takes an address in bytes, and then a size in elements");
  }
  if (call.refused()) return;
  buffer = add_alias(call, offset, bytes != 0 ? whole_blocks(size) : ub.size(), 0,
                     [&] { return made_here(call, "the tensor"); });
  buffer.size = bytes;
}

void set_buffer_tag(Call& call, uint32_t id, int32_t tag) {
  if (live_buffer(call, id, "this tensor has no buffer") != nullptr) call.core.pool.tags[id] = tag;
}

void get_buffer_tag(Call& call, uint32_t id, int32_t& tag) {
  if (live_buffer(call, id, "this tensor has no buffer") == nullptr) return;
  const auto& tags = call.core.pool.tags;
  const auto found = tags.find(id);
  tag = found != tags.end() ? found->second : -1;
}

}  // namespace ascref
