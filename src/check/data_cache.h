// shared-cache-line and stale-cache. Scalar accesses to global memory pass through a write-back
// cache in each core, and copies do not.
#pragma once

#include "core/call.h"
#include "device/global_use.h"

namespace ascref {

// `has_rivals` is whether another block's access to the same bytes is being judged as a race.
void judge_cache(Call& call, const GlobalUse& use, bool has_rivals);

// Whether the bytes that a write changes could matter to a cache.
bool concerns_a_cache(const Core& core, const GlobalUse& write);
bool judge_changed_bytes(Call& call, const GlobalUse& write, const ByteRange& changed);
void mark_stale(Core& core, const GlobalUse& write, const ByteRange& changed);

// A scalar access brings its lines into the cache.
void fill_lines(Core& core, const GlobalUse& use);

// Whether scalar accesses like this one to any of these bytes concern no other cache and no copy.
bool is_calm_in_caches(const Core& core, const GlobalUse& use, const ByteRange& bytes);

inline constexpr ByteRange kEveryLine{0, UINT64_MAX};

// Takes these lines out of the core's cache, and writes back what it has stored in them or loses
// it.
void evict_lines(Call& call, const ByteRange& lines, bool writes_back);

}  // namespace ascref
