// The call record of something that the user wrote as language and not as a call.
#pragma once

#include "ascref/base.h"

namespace ascref::driver {

inline ascref_call vendor_call(const char* name, const char* file, unsigned line) {
  ascref_call call{};
  call.struct_size = sizeof call;
  call.flags = ASCREF_CALL_VENDOR;
  call.dialect = ASCREF_DIALECT_C;
  call.line = line;
  call.file = file;
  call.name = name;
  return call;
}

}  // namespace ascref::driver
