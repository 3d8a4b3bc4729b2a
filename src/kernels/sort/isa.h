// The inner loops of the pair sorts, once for each instruction set. All give the same bytes.
#pragma once

#include <string_view>

#include "kernels/sort/records.h"

namespace ascref {

// Merges compare words: a bias, a record's order key, then a tag that says where the record is.
// Words are unique, so word order is the stable order. The bias makes each a positive normal
// double, so floating-point min and max can stand in for the 64-bit ones that AVX2 lacks.
inline constexpr uint64_t kWordBias = uint64_t{0x40} << 56;
inline constexpr int kWordKeyShift = 24;
inline constexpr uint64_t kFirstWord = uint64_t{0x3F} << 56;
inline constexpr uint64_t kLastWord = uint64_t{0x41} << 56;

// A merge step takes this many words. Each run has as many kFirstWord before it, and as many
// kLastWord after it, so that no step needs to know where the run ends.
inline constexpr size_t kStep = 16;

constexpr uint64_t make_word(uint32_t key, uint64_t tag) {
  return kWordBias | uint64_t{key} << kWordKeyShift | tag;
}

// A tag is the number of a record, counted from the first of a merge's input.
inline constexpr size_t kMaxTag = UINT16_MAX;

inline uint64_t tagged_record(const uint8_t* input, const uint64_t* word) {
  return load<uint64_t>(input + load<uint16_t>(word) * kPairBytes);
}

inline constexpr size_t kContenderGroups = 128;

struct Run {
  const uint64_t* words;
  size_t length;
};

struct Isa {
  const char* name;
  // Whether any of `count` packed floating-point scores is a positive NaN.
  bool (*has_nan)(ascref_type type, const uint8_t* scores, size_t count);
  bool (*is_sorted)(ascref_type type, const Queue& queue);
  void (*bitsort)(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
                  size_t groups);
  // One word for each record, with tags that count up from `first_tag`.
  void (*make_words)(ascref_type type, uint64_t* words, const Queue& queue, uint64_t first_tag);
  void (*merge_words)(uint64_t* dst, const Run& a, const Run& b);
  // The same merge, but it writes the records that the tags name.
  void (*merge_records)(uint8_t* dst, const Run& a, const Run& b, const uint8_t* input);

  // Short cuts, which are null without SIMD. They take whole groups of 32.

  // A full sort, which may give up on scores that crowd too closely.
  bool (*try_sort)(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
                   size_t count, uint64_t* scratch);
  // Merges each four sorted groups, and returns how many of the first `repeats` it has done.
  size_t (*try_merge_groups)(ascref_type type, uint8_t* dst, const uint8_t* records,
                             size_t repeats);
  // Lists rising positions among which are the best k, where k <= kContenderGroups <= count.
  size_t (*find_contenders)(ascref_type type, uint32_t* positions, const uint8_t* scores,
                            size_t count, size_t k);
};

extern const Isa kPortable;

inline constexpr std::array<const char*, 4> kIsaNames = {"avx2", "sse4", "neon", "portable"};

// The named instruction set, or null if this CPU or this build lacks it. "auto" is the best.
const Isa* find_isa(std::string_view name);

// The same among the Highway kernels, in a build that has them.
const Isa* find_simd_isa(std::string_view name);

}  // namespace ascref
