// Runs a lane function over the selected lanes of strided operands, a repeat at a time.
#pragma once

#include "instr/vector/lanes.h"

namespace ascref {

// An input of the lane function: an operand, or else a chunk that serves every call.
struct Source {
  Strided strided;
  const uint8_t* constant = nullptr;
  bool is_apart = true;  // from dst, or is dst itself
};

// `work` gives the types and the modes.
void sweep(LaneFunction function, bool flushes, bool reads_dst, LaneWork work, const Lanes& lanes,
           const Strided& dst, const Source& a, const Source& b);

// These move the selected lanes in [first, stop) of a repeat to and from adjacent elements.
void read_lanes(uint8_t* to, const Lanes& lanes, const Strided& from, uint64_t repeat,
                uint64_t first, uint64_t stop);
void write_lanes(const Strided& to, const Lanes& lanes, const uint8_t* from, uint64_t repeat,
                 uint64_t first, uint64_t stop);

}  // namespace ascref
