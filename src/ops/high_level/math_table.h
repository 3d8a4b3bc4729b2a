// The table of the high-level functions that work element by element.
#pragma once

#include "ops/high_level/conventions.h"
#include "ops/high_level/values.h"

namespace ascref {

// A chunk of each source. Those that a function lacks are empty.
struct MathArguments {
  Values x, y, z;
  bool on_registers;
};

// A number for half, and one for every other type.
struct ByWidth {
  uint32_t half, other;

  uint32_t of(ascref_type type) const { return type == ASCREF_F16 ? half : other; }
};

// What happens if dst is a source.
enum class InPlace {
  kAllowed,
  kHarmless,  // the manual forbids it all the same
  kWrong,     // unless the call works on registers
};

struct MathRow {
  Values (*formula)(const MathArguments&);
  uint32_t sources;
  TypesByChip types;
  InPlace in_place;
  ByWidth used;     // bytes of tmp for each element, where calls work on UB
  ByWidth advised;  // the host's live nodes; math.cpp has the exceptions
};

const MathRow* find_math_row(ascref_math_function function);

}  // namespace ascref
