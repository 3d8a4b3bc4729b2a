// What a kernel prints.
#pragma once

#include "ascref/debug.h"
#include "core/call.h"

namespace ascref {

struct Printed {
  const char* pattern;
  const ascref_print_argument* arguments;
  int64_t count;
};

void print(Call& call, const Printed& printed);
void dump_tensor(Call& call, const ascref_dump& dump);

// Says that an assertion has failed or, if it is null, that the kernel traps.
void announce_trap(Call& call, const char* assertion, const char* function, const Printed& printed);

// The number by which a device's output knows this vector core.
int64_t printed_block(const Core& core);

// By a conversion of printf, such as "%f". A NaN raises no floating-point exception.
std::string show_float(const std::string& conversion, uint32_t bits);

// Null for a type that a device cannot dump.
const char* dumped_name(ascref_type type);
std::string show_element(ascref_type type, const uint8_t* data, uint64_t index);

void write_output(const std::string& text);

}  // namespace ascref
