// What every copy shares once its units are bytes.
#pragma once

#include "ascref/copy.h"
#include "check/footprint.h"

namespace ascref {

inline constexpr int64_t kMaxPieceBytes = (1 << 21) - 1;

struct Route {
  Pipe pipe;
  ascref_space dst;
  ascref_space src;
};

// By ascref_direction.
inline constexpr Route kRoutes[] = {
    {kMte2, ASCREF_UB, ASCREF_GM}, {kMte3, ASCREF_GM, ASCREF_UB}, {kV, ASCREF_UB, ASCREF_UB}};

// `size`, rounded down after reporting `copy-size` if it is not whole units.
uint64_t judge_copy_size(Call& call, uint64_t size, uint64_t unit, const char* help);

struct Transfer {
  uint64_t size;  // of each burst
  uint64_t count = 1;
  uint64_t dst_stride = 0;
  uint64_t src_stride = 0;
  bool pads = false;  // UB is written up to a whole block
  uint64_t padding = kUnwritten;
};

void transfer(Call& call, ascref_direction direction, const ascref_operand& dst,
              const ascref_operand& src, const Transfer& shape);

}  // namespace ascref
