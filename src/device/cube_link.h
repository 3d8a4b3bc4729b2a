// What a cube core has sent to the UB of one of its vector cores. It holds the state and judges
// nothing.
#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "base/extent.h"
#include "core/pipes.h"

namespace ascref {

struct CubeLink {
  // The vector core takes it in when it learns that the move is done. Extents are UB offsets.
  struct Parcel {
    Extent bytes;
    std::vector<uint8_t> data;  // the pieces, end to end
    uint64_t number;            // of the move, on the cube core's pipe FIX
    Clock known;                // how much of the vector core's work the move waited for
    Site site;
  };

  struct Use {
    Extent bytes;
    uint64_t number;
    Site site;
    const char* operand;
    bool is_write;
  };

  // The first byte and the end of the bytes, their number of pieces, and the pipe.
  using Key = std::tuple<uint64_t, uint64_t, uint64_t, Pipe>;

  std::deque<Parcel> parcels;
  std::map<Key, Use> uses;  // the vector core's latest of each key
};

}  // namespace ascref
