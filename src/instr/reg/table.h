// The table of operations on registers: what a row holds, and the functions that rows name.
#pragma once

#include "instr/reg/value.h"
#include "instr/vector/table.h"

namespace ascref::reg {

using Op = ascref_reg_op;

struct Row;

// Each gets an operation whose registers are there, and whose types, mode and part have passed.
using Run = void(Call& call, const Row& row, const Op& op);

enum : uint32_t {
  kSrc0 = 1,
  kSrc1 = 2,
  kDst1 = 4,
  kOnBits = 8,     // the type matters only for its size
  kConverts = 16,  // the vector unit's table of conversions has more of its types and its modes
  kWidens = 32,    // dst has twice the bits: always, or for a sum of 16-bit integers
  kNarrows = 64,
};

struct Row {
  int32_t opcode;
  Run* run;
  uint32_t traits;
  TypeSet types;
  uint32_t modes = 1;           // a bit for each
  LaneFunction lane = nullptr;  // unless the vector unit has a row with this opcode
};

void run(Call& call, const Op& given);

inline size_t size_of(ascref_type type) { return type_info(type).size; }

// The bytes of the lanes that the mask of `op` selects.
inline Bits selected_by(const Op& op, size_t size) { return bits_of(op.mask).lanes(size); }

inline Origin origin_of(const Op& op) {
  Origin origin;
  origin.add(op.mask).add(op.src1).add(op.src0);
  return origin;
}

// Writes the lanes of `result` that the mask selects, and zeroes or keeps the rest. `strays` are
// the stray bytes of `result`.
void write_selected(const Op& op, ascref_reg& dst, size_t size, const uint8_t* result,
                    const Origin& origin, const Bits& strays);

// arithmetic.cpp
Run run_lanes, run_long_product, run_with_carry, run_compare, run_select, run_arange;
// cast.cpp
Run run_conversion;
// masks.cpp
Run run_mask_logic, make_mask;
// rearrange.cpp
Run run_broadcast, run_rearrangement, run_permute, run_squeeze, run_unsqueeze;
// reduce.cpp
Run run_reduce, run_histogram;

}  // namespace ascref::reg
