// Makes a failing case of the fuzz kit smaller.
#pragma once

#include <functional>
#include <optional>

#include "host/fuzz_draws.h"

namespace ascref {

// Runs the target on a script. If that fails as the first case did, it gives what was drawn.
using Trial = std::function<std::optional<Choices>(const Choices& script)>;

// Shortens lengths, drops scores, and makes the rest 0, 1 or 2 of either sign, for as long as any
// of that still fails and `may_go_on`.
Choices shrink(Choices failing, const Trial& trial, const std::function<bool()>& may_go_on);

}  // namespace ascref
