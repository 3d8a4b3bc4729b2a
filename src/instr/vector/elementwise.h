// The shapes and traits of the rows in vector_ops/elementwise.def.
#pragma once

#include "instr/vector/lanes.h"

namespace ascref {

enum : uint32_t {
  // With a repeat stride of 0, src1 may be what the repeat before wrote.
  kFolds = kFamilyTrait,
  kReadsDst = kFamilyTrait << 1,
  // The 950 takes subnormal numbers as zero, unless a precision config keeps them.
  kFlushes = kFamilyTrait << 2,
  // Its scalar is a number of bits.
  kShifts = kFamilyTrait << 3,
  // Where masks are the hardware's, it has only 16-bit lanes, and `count` counts those.
  kBitwise = kFamilyTrait << 4,
  // In counter mode, the mask counts the elements of each repeat.
  kCopies = kFamilyTrait << 5 | kAnyWidth,
};

void run_lanes(Call& call, const Row& row, const Op& op);
void run_long_product(Call& call, const Row& row, const Op& op);
void run_progression(Call& call, const Row& row, const Op& op);

}  // namespace ascref
