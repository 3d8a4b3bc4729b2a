// A footprint in the trace: the call with its operands, and the arrows of the mutexes that it
// locks.
#include "check/footprint.h"
#include "core/locks.h"
#include "core/memory_map.h"

namespace ascref {
namespace {

// Such as: writes 256 bytes in 4 pieces from buffer "keys" + 64.
std::string describe_use(const Operand& operand) {
  uint64_t size = 0;
  operand.bytes().for_each_range([&](const ByteRange& range) { size += range.end - range.begin; });
  const uint64_t pieces = operand.bytes().piece_count();
  Place start = operand.place;
  start.offset += operand.extent.begin;
  return format("%s %" PRIu64 " byte%s%s from %s", operand.is_write ? "writes" : "reads", size,
                size == 1 ? "" : "s",
                pieces > 1 ? format(" in %" PRIu64 " pieces", pieces).c_str() : "",
                describe_place(start, operand.address() + operand.extent.begin).c_str());
}

}  // namespace

void Footprint::draw() {
  const auto describe = [](void* source) {
    std::string list;
    for (const Operand& operand : *static_cast<Footprint*>(source)) {
      list += (list.empty() ? "" : ",") +
              json_string(or_empty(operand.name()) + (' ' + describe_use(operand)));
    }
    return list.empty() ? list : R"(,"operands":[)" + list + ']';
  };
  const TracePoint drawn = call_.trace(pipe_, {describe, this});
  for_each_bit(mutexes_, [&](size_t id) {
    trace_lock(call_, id, drawn);
    call_.core.pipes.set_last_unlock(id, drawn);
  });
}

}  // namespace ascref
