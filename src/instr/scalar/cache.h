// The calls that manage the scalar unit's caches.
#pragma once

#include "ascref/cache.h"
#include "core/call.h"

namespace ascref {

void clean_cache(Call& call, ascref_cache_memory memory, const ascref_operand* line);
void invalidate_cache(Call& call);
void preload_line(Call& call, Given line);
void preload_instructions(Call& call, int64_t length);

}  // namespace ascref
