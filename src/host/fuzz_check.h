// The fuzz kit's check of a top-k.
#pragma once

#include <string>

#include "ascref/fuzz.h"

namespace ascref {

// The arguments of ascref_fuzz_expect_topk_with().
struct TopkResult {
  uint32_t flags;
  ascref_type type;
  const uint8_t* scores;
  uint32_t count;
  const uint8_t* top;
  const uint32_t* top_indices;
  uint32_t k;
};

// What is wrong with it, or nothing.
std::string fault_of(const TopkResult& result);

}  // namespace ascref
