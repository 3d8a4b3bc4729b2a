// The models of each chip, with the facts that only tiling code asks for.
#pragma once

#include <string_view>

#include "ascref/platform.h"
#include "core/chip.h"

namespace ascref {

const ascref_platform& platform_of(const Chip& chip);

// The model that the name starts with, or else that of the chip.
const ascref_platform& platform_of(const Chip& chip, std::string_view soc_version);

}  // namespace ascref
