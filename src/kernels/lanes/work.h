// What a lane function is given: a run of adjacent elements, and the modes of the core.
#pragma once

#include "ascref/half.h"
#include "base/types.h"

namespace ascref {

// The vector unit works on this many bytes at a time.
inline constexpr size_t kRepeatBytes = 256;

// The most lanes that a lane function takes at once.
inline constexpr size_t kChunkLanes = 512;

// Room for that many lanes of any type.
struct Chunk {
  alignas(32) uint8_t bytes[kChunkLanes * 8];
};

struct LaneModes {
  bool saturates_floats = false;    // results narrower than float: infinity gives the limit, NaN 0
  bool keeps_fp8_nan = false;       // even so
  bool saturates_integers = false;  // sums, differences and products; otherwise they wrap
  bool saturates_casts = true;      // casts to an integer; otherwise they keep the low bits
  bool drops_sign_of_zero = false;  // when a float is rounded to a whole float
  bool fuses_products = false;      // a product and a sum are rounded once, together
  bool uses_avx2 = false;
  uint64_t deq_scale = 0;  // the DEQSCALE register
};

// `dst` is apart from each source, or is that very source with elements of the same size.
struct LaneWork {
  uint8_t* dst;
  const uint8_t* a;
  const uint8_t* b;  // `a` again if there is one source
  size_t count;
  ascref_type type;  // of the sources
  ascref_type dst_type;
  ascref_rounding rounding;
  LaneModes modes;

  // A step of a longer calculation, with every operand of type `of`.
  LaneWork step(ascref_type of, uint8_t* to, const uint8_t* x, const uint8_t* y = nullptr) const {
    return {to, x, y != nullptr ? y : x, count, of, of, ASCREF_ROUND_EVEN, modes};
  }
  LaneWork conversion(ascref_type to_type, uint8_t* to, ascref_type from_type, const uint8_t* from,
                      ascref_rounding by = ASCREF_ROUND_EVEN) const {
    return {to, from, from, count, from_type, to_type, by, modes};
  }
  // Complex numbers as twice as many real ones.
  LaneWork parts() const {
    const size_t each = part_type(type) != type ? 2 : 1;
    return {dst, a, b, each * count, part_type(type), part_type(dst_type), rounding, modes};
  }
  LaneWork after(size_t lanes) const {
    const size_t read = lanes * type_info(type).size;
    return {dst + lanes * type_info(dst_type).size,
            a + read,
            b + read,
            count - lanes,
            type,
            dst_type,
            rounding,
            modes};
  }
};

// It runs under a DefaultFloatMode, which its caller holds.
using LaneFunction = void (*)(const LaneWork&);

}  // namespace ascref
