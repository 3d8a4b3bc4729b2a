// Finds the source line of an address in the running program.
#pragma once

#include "ascref/local.h"

namespace ascref {

ascref_source_line source_line_of(const void* return_address);

}  // namespace ascref
