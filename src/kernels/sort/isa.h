// The inner loops of the pair sorts, once for each instruction set. All give the same bytes.
#pragma once

#include <string_view>

#include "kernels/sort/records.h"

namespace ascref {

// A merge needs a word of scratch for each record, and this many more.
inline constexpr size_t kMergeSlack = 64;

inline constexpr size_t kContenderGroups = 128;

struct Isa {
  const char* name;
  // Whether any of `count` packed floating-point scores is a positive NaN.
  bool (*has_nan)(ascref_type type, const uint8_t* scores, size_t count);
  bool (*is_sorted)(ascref_type type, const Queue& queue);
  void (*bitsort)(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
                  size_t groups);
  // Merges two sorted queues. Of equal scores, those of `first` come first.
  void (*merge)(ascref_type type, uint8_t* dst, Queue first, Queue second, uint64_t* scratch);

  // Short cuts, which are null without SIMD. They take whole groups of 32.

  // A full sort that does not merge.
  void (*sort)(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
               size_t count, uint64_t* scratch);
  // Merges each four sorted groups, and returns how many of the first `repeats` it has done.
  size_t (*try_merge_groups)(ascref_type type, uint8_t* dst, const uint8_t* records,
                             size_t repeats);
  // Lists rising positions among which are the best k, where k <= kContenderGroups <= count.
  size_t (*find_contenders)(ascref_type type, uint32_t* positions, const uint8_t* scores,
                            size_t count, size_t k);
};

extern const Isa kPortable;

inline constexpr std::array<const char*, 5> kIsaNames = {"avx512", "avx2", "sse4", "neon",
                                                         "portable"};

// The named instruction set, or null if this CPU or this build lacks it. "auto" is the best.
const Isa* find_isa(std::string_view name);

// The same among the Highway kernels, in a build that has them.
const Isa* find_simd_isa(std::string_view name);

}  // namespace ascref
