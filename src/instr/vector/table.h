// The table of vector operations: what a row holds, and the checks that every row shares.
#pragma once

#include "ascref/vector.h"
#include "core/call.h"
#include "kernels/lanes/work.h"

namespace ascref {

// A bit for each ascref_type.
using TypeSet = uint32_t;

// The words of the type columns.
namespace types {

constexpr TypeSet F32 = 1U << ASCREF_F32, F16 = 1U << ASCREF_F16, BF16 = 1U << ASCREF_BF16;
constexpr TypeSet I8 = 1U << ASCREF_I8, I16 = 1U << ASCREF_I16, I32 = 1U << ASCREF_I32;
constexpr TypeSet U8 = 1U << ASCREF_U8, U16 = 1U << ASCREF_U16, U32 = 1U << ASCREF_U32;
constexpr TypeSet I64 = 1U << ASCREF_I64, U64 = 1U << ASCREF_U64;

constexpr TypeSet kFloats = F16 | F32;
constexpr TypeSet kSigned = kFloats | I16 | I32;
constexpr TypeSet kBytes = I8 | U8;
constexpr TypeSet kShorts = I16 | U16;
constexpr TypeSet kLongs = I64 | U64;
constexpr TypeSet kPlainInts = kShorts | I32 | U32;
constexpr TypeSet kPlain = kPlainInts | kFloats | BF16;  // every real type of 2 or 4 bytes
constexpr TypeSet kInts = kBytes | kPlainInts | kLongs;
constexpr TypeSet kReals = kInts | kFloats | BF16;
constexpr TypeSet kFactors = kSigned | BF16 | kLongs;
constexpr TypeSet kScalars = kFactors | kBytes;
constexpr TypeSet kComplex = 1U << ASCREF_COMPLEX32 | 1U << ASCREF_COMPLEX64;
constexpr TypeSet kTinyFloats = 1U << ASCREF_FP8_E4M3 | 1U << ASCREF_FP8_E5M2 |
                                1U << ASCREF_FP8_E8M0 | 1U << ASCREF_HIFLOAT8 |
                                1U << ASCREF_FP4_E2M1 | 1U << ASCREF_FP4_E1M2;
constexpr TypeSet kStored = kReals | kTinyFloats;
constexpr TypeSet kEvery = kStored | kComplex | 1U << ASCREF_BOOL;

}  // namespace types

struct Row;

// An instruction as its shape gets it: the opcode, the types, the form and the flags have passed.
using Op = ascref_vector_op;

// How some rows take their operands. `run` judges the rest, and does the work.
struct Shape {
  const char* name;
  uint32_t uses;   // ASCREF_VECTOR_USES_* bits
  uint32_t flags;  // those that a call may give
  void (*run)(Call& call, const Row& row, const Op& op);
  uint32_t modes = 1;  // a bit for each value that `mode` may have

  // Each of these is null unless the shape needs it.
  const char* mode_names = nullptr;                                  // in order, between blanks
  uint32_t (*modes_with)(const Op& op, const Chip& chip) = nullptr;  // if some types have fewer
  ascref_type (*dst_type_for)(ascref_type type) = nullptr;           // if it is not the same
};

// The traits that the table itself knows. A family numbers its own from kFamilyTrait.
enum : uint32_t {
  kCountOnly = 1,    // it has no form with a mask
  kAnyWidth = 2,     // a mask serves every type, and not only the real ones of 2 or 4 bytes
  kInEveryCApi = 4,  // its C call is also on a chip whose other C calls work on registers
  kFamilyTrait = 1 << 8,
};

struct Row {
  ascref_vector_opcode opcode;
  ascref_vector_info info;
  const Shape* shape;
  LaneFunction lane;
  uint32_t traits;
  std::array<TypeSet, kChipCount + 1> types;  // on each chip, and then in the C API

  bool has(uint32_t trait) const { return (traits & trait) == trait; }
};

// Turns a line of a family's .def file into a Row.
#define ASCREF_VECTOR_ROW(opcode, number, cpp_name, c_name, shape, lane, traits, ...)       \
  {number, {sizeof(ascref_vector_info), shape.uses, #opcode, cpp_name, c_name, shape.name}, \
   &shape, lane,                                                                            \
   traits, {__VA_ARGS__}},

// The rows of one family. table.cpp lists the families.
struct Family {
  const Row* rows;
  size_t count;
};
extern const Family kElementwise, kCrossLane;

const Row* find_row(ascref_vector_opcode opcode);

inline ascref_type dst_type_of(const Op& op) {
  return op.dst_type != ASCREF_TYPE_NONE ? op.dst_type : op.type;
}

inline bool has_mask(const Op& op) {
  return op.form != ASCREF_LANES_COUNT && op.form != ASCREF_LANES_COUNT_OR_REGISTER;
}

// A bit for each value of `mode` that exists with the types and the form of `op`.
uint32_t modes_of(const Row& row, const Op& op, const Chip& chip, ascref_dialect dialect);

// The same from the table of conversions, for an operation that changes the type or rounds.
uint32_t conversion_modes(const Op& op, const Chip& chip, bool has_mask);

// Whether the chip has the vector calls in the caller's API. It reports if not.
bool has_vector_calls(Call& call);

void run_vector(Call& call, const Op& op);

inline ascref_operand named_at(const ascref_vector_operand& operand, const char* name) {
  ascref_operand at = operand.at;
  if (at.name == nullptr) at.name = name;
  return at;
}

inline ascref_operand named_tmp(const Op& op) {
  return named_at({op.tmp, 0, 0}, "sharedTmpBuffer");
}

}  // namespace ascref
