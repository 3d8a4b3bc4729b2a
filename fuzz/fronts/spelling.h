// What the tables of the two fronts share.
#pragma once

#include "spy.h"
// The spy comes first.
#include <ascref_detail/common/narrow_types.h>
#include <ascref_detail/common/site.h>

namespace spy {

constexpr ascref_lane_form kCounted = ASCREF_LANES_COUNT;
constexpr ascref_lane_form kRepeated = ASCREF_LANES_REGISTER;

template <class T = half>
T* at(const ascref_operand& operand) {
  return static_cast<T*>(const_cast<void*>(operand.address));
}

inline half scalar() { return ascref_detail::from_bits<half>(bits); }

inline int64_t result;

}  // namespace spy

#define LIST(...) __VA_ARGS__
#define TYPES(To, From) \
  op.dst_type = ascref_detail::kLaneType<To>, op.type = ascref_detail::kLaneType<From>
#define READS(OPCODE, T, its_mode) \
  VECTOR(OPCODE, 0, kCounted, TYPES(T, T), op.count = 0, op.mode = its_mode, op.result = &answer)
#define UPDATES(OPERATION, expected)                                                               \
  IS_ALL(                                                                                          \
      ABI(ascref_atomic_update, ASCREF_ATOMIC_##OPERATION, ASCREF_U64, dst, a, expected, &answer), \
      note(answer))
#define COMPUTES(OPERATION, index)                                                        \
  IS_ALL(ABI(ascref_scalar_compute, ASCREF_SCALAR_##OPERATION, words[0], index, &result), \
         note(answer))
