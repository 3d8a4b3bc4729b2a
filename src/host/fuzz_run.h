// One run of a user's fuzz target, and what follows if it aborts.
#pragma once

#include "host/fuzz_draws.h"

namespace ascref {

ascref_fuzz begin_fuzzing(const uint8_t* data, size_t size);
void run_fuzz_target(const uint8_t* data, size_t size, ascref_fuzz_target target);

// Those of this thread's run, or null outside one.
Draws* running_draws();

// Prints the message of a check that failed, and aborts. Two cases fail alike if `caller` is equal.
[[noreturn]] void fail_fuzz_check(const void* caller, const std::string& message);

}  // namespace ascref
