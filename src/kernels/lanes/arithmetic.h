// A scalar operation on any number of packed elements, in the default modes.
#pragma once

#include "kernels/lanes/fill.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/formats.h"
#include "kernels/lanes/functions.h"
#include "kernels/lanes/matmul.h"

namespace ascref {

enum class ScalarOp { kMultiply, kAdd };

inline void apply_scalar(ScalarOp op, ascref_type type, uint8_t* dst, const uint8_t* src,
                         uint64_t scalar, size_t count) {
  const size_t size = type_info(type).size;
  const DefaultFloatMode mode;
  Chunk scalars;
  fill(scalars.bytes, 0, std::min(count, kChunkLanes) * size, repeated(scalar, size));
  for (size_t first = 0; first < count; first += kChunkLanes) {
    (op == ScalarOp::kAdd ? lane::add : lane::multiply)({dst + first * size, src + first * size,
                                                         scalars.bytes,
                                                         std::min(count - first, kChunkLanes), type,
                                                         type, ASCREF_ROUND_EVEN, LaneModes{}});
  }
}

}  // namespace ascref
