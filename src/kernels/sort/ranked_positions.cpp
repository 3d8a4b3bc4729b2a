#include "kernels/sort/ranked_positions.h"

#include <algorithm>

#include "kernels/sort/best_positions.h"
#include "kernels/sort/radix.h"

namespace ascref {
namespace {

// Writes the bits of floats that sort as these integers do, unless those span too much for that.
template <class Bits>
bool as_floats(uint8_t* floats, const uint8_t* values, size_t count, Bits flip) {
  constexpr uint32_t kZero = INT32_MAX;  // as many floats lie on each side of it
  const auto rank = [&](size_t i) -> uint64_t {
    return static_cast<Bits>(load<Bits>(values + i * sizeof(Bits)) ^ flip);
  };
  uint64_t least = UINT64_MAX;
  uint64_t most = 0;
  for (size_t i = 0; i < count; ++i) {
    least = std::min(least, rank(i));
    most = std::max(most, rank(i));
  }
  if (most - least > 2 * uint64_t{kZero}) return false;
  for (size_t i = 0; i < count; ++i) {
    const auto above = static_cast<uint32_t>(rank(i) - least);
    store(floats + 4 * i, above >= kZero ? above - kZero : ~above);
  }
  return true;
}

bool as_floats(uint8_t* floats, const TypeInfo& type, bool smallest, const uint8_t* values,
               size_t count) {
  const uint64_t flip = (type.is_signed ? type.sign_bit() : 0) ^ (smallest ? UINT64_MAX : 0);
  switch (type.size) {
    case 1: return as_floats(floats, values, count, static_cast<uint8_t>(flip));
    case 2: return as_floats(floats, values, count, static_cast<uint16_t>(flip));
    case 4: return as_floats(floats, values, count, static_cast<uint32_t>(flip));
    default: return as_floats(floats, values, count, flip);
  }
}

}  // namespace

size_t ranked_positions_words(size_t count) { return best_positions_words(count) + count / 2 + 1; }

const uint32_t* ranked_positions(const Isa& isa, ascref_type type, bool smallest,
                                 const uint8_t* scores, size_t count, size_t k, uint64_t* scratch) {
  const TypeInfo& info = type_info(type);
  auto* keys = reinterpret_cast<uint8_t*>(scratch + best_positions_words(count));
  const auto best = [&](ascref_type as, const uint8_t* from) {
    return count % kPairGroup == 0 ? best_positions(isa, as, from, count, k, scratch)
                                   : sorted_positions(isa, as, from, count, scratch);
  };
  if (!info.is_float()) {
    if (as_floats(keys, info, smallest, scores, count)) return best(ASCREF_F32, keys);
    return radix_sort(type, smallest ? RadixOrder::kAscending : RadixOrder::kDescending, scores,
                      count, scratch);
  }
  if (smallest) {
    std::memcpy(keys, scores, count * info.size);
    for (size_t i = 1; i <= count; ++i) keys[i * info.size - 1] ^= 0x80;
  }
  // The order reads only a sign and a magnitude, so bfloat16 sorts as half does.
  return best(info.size == 4 ? ASCREF_F32 : ASCREF_F16, smallest ? keys : scores);
}

}  // namespace ascref
