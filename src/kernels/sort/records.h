// Records and their key order, for both record families.
#pragma once

#include <array>

#include "base/types.h"

namespace ascref {

inline constexpr size_t kPairBytes = 8;
inline constexpr size_t kPairGroup = 32;
inline constexpr size_t kProposalGroup = 16;
inline constexpr size_t kProposalFields = 8;
inline constexpr size_t kProposalScoreField = 4;
inline constexpr size_t kMaxRepeat = 255;
inline constexpr size_t kMaxFullSort = kMaxRepeat * kPairGroup;
inline constexpr size_t kMaxQueueLength = 4095;

// A score's place in the output: a smaller key comes first. `bits` has the sign in bit 31. Reading
// sign and magnitude as an integer ties the zeros and is blind to the floating-point mode.
constexpr uint32_t order_key(uint32_t bits) { return bits >> 31 ? bits : 0x80000000 - bits; }

// The key of a pair record. Bits is uint32_t for a float score and uint16_t for a half one.
template <class Bits>
constexpr uint32_t key_of(uint64_t record) {
  return order_key(static_cast<uint32_t>(record << (32 - 8 * sizeof(Bits))));
}

// Where the scores are in an array of packed scores or of records.
struct Layout {
  ascref_type type;
  size_t stride;
  size_t score_offset;

  static constexpr Layout packed(ascref_type type) { return {type, type_info(type).size, 0}; }
  static constexpr Layout pairs(ascref_type type) { return {type, kPairBytes, 0}; }
  static constexpr Layout proposals(ascref_type type) {
    return {type, kProposalFields * type_info(type).size,
            kProposalScoreField * type_info(type).size};
  }

  bool is_pairs() const { return stride == kPairBytes; }

  uint32_t score(const uint8_t* data, size_t i) const {
    const uint8_t* at = data + i * stride + score_offset;
    return type == ASCREF_F32 ? load<uint32_t>(at) : load<uint16_t>(at);
  }
  uint32_t key(const uint8_t* data, size_t i) const {
    return order_key(score(data, i) << (type == ASCREF_F32 ? 0 : 16));
  }
};

inline uint32_t pair_index(const uint8_t* records, size_t i) {
  return load<uint32_t>(records + i * kPairBytes + 4);
}

struct Queue {
  const uint8_t* records;
  size_t length;
};

// The queues of a merge. One that is disabled has length 0.
using Queues = std::array<Queue, 4>;

inline size_t total_length(const Queues& queues) {
  return queues[0].length + queues[1].length + queues[2].length + queues[3].length;
}

// The first record from `from` on that is above the one before it, or the queue's length.
size_t find_rise(const Layout& layout, const Queue& queue, size_t from = 1);

// The prefixes of sorted queues that a suspended merge takes.
Queues suspended_prefixes(const Layout& layout, const Queues& queues);

// Takes the best head at each step, so the queues need not be sorted. Returns the prefixes taken.
// With a null `dst` it only counts.
Queues merge_heads(const Layout& layout, uint8_t* dst, const Queues& queues, bool suspend);

// Merges sorted pair queues for as long as whole stretches can be copied from one queue. Advances
// the queues, and returns the records written.
size_t merge_stretches(ascref_type type, uint8_t* dst, Queues& queues);

// Sorts each `run` records. `dst` may be `src`. `scratch` holds run * (8 + stride) bytes.
void sort_runs(const Layout& layout, uint8_t* dst, const uint8_t* src, size_t count, size_t run,
               uint64_t* scratch);

// The first pair record that ties with the one before it and has a smaller index, or `count`.
size_t find_index_inversion(ascref_type type, const uint8_t* records, size_t count);

// Puts each run of equal scores in index order. `scratch` holds 2 * count words.
void order_ties_by_index(ascref_type type, uint8_t* records, size_t count, uint64_t* scratch);

// Unpacks pair records. Either output may be null, and `scores` may be `records`.
void split_pairs(ascref_type type, uint8_t* scores, uint8_t* indices, const uint8_t* records,
                 size_t count);

}  // namespace ascref
