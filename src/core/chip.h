// What differs between the chips.
#pragma once

#include "ascref/core.h"
#include "kernels/sort/records.h"

namespace ascref {

struct Chip {
  ascref_chip id;
  const char* name;
  const char* aliases;  // each between blanks
  uint64_t ub_bytes;
  int64_t event_ids;
  bool has_c_api;
  bool has_float_scores;
  bool has_pairs;  // otherwise it sorts Region Proposals

  Layout records(ascref_type type) const {
    return has_pairs ? Layout::pairs(type) : Layout::proposals(type);
  }
  size_t group() const { return has_pairs ? kPairGroup : kProposalGroup; }
};

inline constexpr Chip kChips[] = {
    {ASCREF_CHIP_950, "950", " a5 950pr 950dt 3510 dav-3510 ", 253952, 8, true, true, true},
    {ASCREF_CHIP_A2, "a2", " a3 910b 910c 2201 dav-2201 ", 196608, 8, true, true, true},
    {ASCREF_CHIP_310P, "310p", " 2002 ", 262144, 8, false, true, false},
    {ASCREF_CHIP_KIRIN, "kirin", " kirinx90 kirin9030 ", 120832, 4, false, false, true},
};

constexpr const Chip* find_chip(ascref_chip id) {
  return id >= ASCREF_CHIP_950 && id <= ASCREF_CHIP_KIRIN ? &kChips[id] : nullptr;
}

// UB is read and written in the vendor's data blocks, of this many bytes.
inline constexpr uint32_t kDataBlock = 32;
inline constexpr uint64_t kMaxUbBytes = 16 << 20;

struct SpaceInfo {
  const char* name;
  uint64_t bytes;  // 0 where it is not fixed
  uint32_t alignment;
};

// By ascref_space.
inline constexpr SpaceInfo kSpaces[] = {
    {"UB", 0, kDataBlock}, {"global memory", 0, 1}, {"L1", 524288, 32},
    {"L0A", 65536, 512},   {"L0B", 65536, 512},     {"L0C", 262144, 64},
};

}  // namespace ascref
