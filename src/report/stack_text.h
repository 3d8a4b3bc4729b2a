// Call stacks as a report prints them.
#pragma once

#include <string>

#include "ascref/diagnostic.h"

namespace ascref {

struct FrameList {
  const ascref_frame* frames = nullptr;
  size_t depth = 0;
};

// Indented lines, or nothing if neither has a caller.
std::string stacks_as_text(FrameList stack, FrameList earlier = {});
std::string stack_as_json(FrameList stack);

}  // namespace ascref
