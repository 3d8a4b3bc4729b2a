#include "instr/vector/sweep.h"

#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

void move_piece(uint8_t* to, const uint8_t* from, uint64_t size) {
  if (size == kDataBlock) {  // by far the most common size, and worth no call
    std::memcpy(to, from, kDataBlock);
  } else {
    std::memcpy(to, from, size);
  }
}

bool is_packed(const Source& source, const Lanes& lanes) {
  return source.constant != nullptr ||
         (source.is_apart && source.strided.stepping.is_packed(lanes));
}

const uint8_t* packed_lanes(const Source& source, uint64_t first) {
  if (source.constant != nullptr) return source.constant;
  return source.strided.operand->data + source.strided.stepping.bytes(first);
}

const uint8_t* repeat_lanes(const Source& source, const Lanes& lanes, uint64_t repeat,
                            uint64_t first, uint64_t stop, uint8_t* room) {
  if (source.constant != nullptr) return source.constant;
  const auto& [operand, stepping] = source.strided;
  if (source.is_apart && stepping.is_unbroken(lanes))
    return operand->data + stepping.offset(repeat, first);
  read_lanes(room, lanes, source.strided, repeat, first, stop);
  return room;
}

}  // namespace

void read_lanes(uint8_t* to, const Lanes& lanes, const Strided& from, uint64_t repeat,
                uint64_t first, uint64_t stop) {
  from.stepping.for_each_piece(
      lanes, repeat, first, stop, [&](uint64_t lane, uint64_t at, uint64_t size) {
        move_piece(to + from.stepping.bytes(lane - first), from.operand->data + at, size);
      });
}

void write_lanes(const Strided& to, const Lanes& lanes, const uint8_t* from, uint64_t repeat,
                 uint64_t first, uint64_t stop) {
  to.stepping.for_each_piece(
      lanes, repeat, first, stop, [&](uint64_t lane, uint64_t at, uint64_t size) {
        move_piece(to.operand->data + at, from + to.stepping.bytes(lane - first), size);
      });
}

void sweep(LaneFunction function, bool flushes, bool reads_dst, LaneWork work, const Lanes& lanes,
           const Strided& dst, const Source& a, const Source& b) {
  const DefaultFloatMode mode;
  const auto compute = [&] { flushes ? lane::flush_subnormals(function, work) : function(work); };
  if (dst.stepping.is_packed(lanes) && is_packed(a, lanes) && is_packed(b, lanes)) {
    const uint64_t total = lanes.total();
    const bool has_constant = a.constant != nullptr || b.constant != nullptr;
    const uint64_t most = !lane::takes_any_count(function, work) ? kChunkLanes
                          : has_constant ? sizeof(Chunk) / type_info(work.type).size
                                         : total;
    for (uint64_t first = 0; first < total; first += most) {
      work.count = std::min(most, total - first);
      work.dst = dst.operand->data + dst.stepping.start + dst.stepping.bytes(first);
      work.a = packed_lanes(a, first);
      work.b = packed_lanes(b, first);
      compute();
    }
    return;
  }
  // The lanes in the gaps of a mask are computed too, from zeros, and then dropped.
  uint8_t room[3][kRepeatBytes] = {};
  const bool writes_directly = dst.stepping.is_unbroken(lanes);
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    for (uint64_t first = 0; first < lanes.end(repeat); first += lanes.width) {
      const uint64_t stop = std::min(lanes.end(repeat), first + lanes.width);
      work.count = stop - first;
      work.a = repeat_lanes(a, lanes, repeat, first, stop, room[0]);
      work.b = &b == &a ? work.a : repeat_lanes(b, lanes, repeat, first, stop, room[1]);
      work.dst = writes_directly ? dst.operand->data + dst.stepping.offset(repeat, first) : room[2];
      if (reads_dst && !writes_directly) read_lanes(room[2], lanes, dst, repeat, first, stop);
      compute();
      if (!writes_directly) write_lanes(dst, lanes, room[2], repeat, first, stop);
    }
  }
}

}  // namespace ascref
