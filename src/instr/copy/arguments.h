// The checks of arguments that several copies share. Each reports its rule if it must.
#pragma once

#include "instr/copy/transfer.h"

namespace ascref {

inline constexpr int64_t kMaxBursts = 4095;
inline constexpr int64_t kMaxPieceBytes = (1 << 21) - 1;
inline constexpr int64_t kMaxGlobalStride = (int64_t{1} << 40) - 1;

inline bool judge_direction(Call& call, ascref_direction direction,
                            ascref_direction last = ASCREF_UB_TO_GM) {
  return call.in_range("the direction", direction, ASCREF_GM_TO_UB, last);
}

// Whether elements have 1, 2, 4 or 8 bytes, and at most `most`.
bool judge_element_size(Call& call, int64_t size, int64_t most = 8);
bool judge_copy_type(Call& call, ascref_type type, uint32_t most_bytes);

// `size`, rounded down after reporting `copy-size` if it is not whole units.
uint64_t judge_copy_size(Call& call, uint64_t size, uint64_t unit, const char* help);

// A count whose range starts at 1 in the manual of the C API. With 0, a device does nothing.
uint64_t judge_burst_count(Call& call, const char* name, int64_t value, int64_t most);

// The bytes of a padding that is given in elements.
inline uint64_t judge_padding(Call& call, const char* name, int64_t count, uint64_t element_size) {
  return call.count(name, count, static_cast<int64_t>(kDataBlock / element_size)) * element_size;
}

// What the core keeps of a pad value: one element, and at most 32 bits.
inline uint64_t pad_value_of(uint64_t bits, uint64_t element_size) {
  return bits & ((uint64_t{1} << 8 * std::min<uint64_t>(element_size, 4)) - 1);
}

// On a 950, bursts in UB are packed or each start on a block.
void judge_ub_stride(Call& call, Given in_ub, uint64_t count, uint64_t size, uint64_t stride);

void judge_l2_cache_mode(Call& call, ascref_direction direction, int64_t mode);

// For the copies that the vendor composes of several instructions.
bool judge_is_composable(Call& call, ascref_direction direction);

}  // namespace ascref
