// Finds the functions and source lines of addresses in the running program. Any thread may call in,
// and every name that is given out lasts as long as the process.
#pragma once

#include <string_view>
#include <vector>

#include "ascref/diagnostic.h"

namespace ascref {

// Appends the functions that a call returns into, the innermost inlined one first. Those of ascref
// and of the standard library are left out.
void add_users_frames(uintptr_t return_address, std::vector<ascref_frame>& frames);

// The first of those, or else the library's own. Its file is never empty: without line tables it is
// the binary and the offset.
const ascref_frame& line_at(uintptr_t return_address);

// These two read no symbols, so a clean run can afford them.
bool is_in_a_binary(const void* address);
// Whether it is in code that only starts a program or a thread, or calls out of an interpreter.
bool is_past_users_code(uintptr_t return_address);

// Compilers differ on whether a function's name has its template arguments.
inline std::string_view plain_function(std::string_view name) {
  return name.substr(0, 8) == "operator" ? name : name.substr(0, name.find('<'));
}

}  // namespace ascref
