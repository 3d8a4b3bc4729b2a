// The entry points of cache.h.
#include "instr/scalar/cache.h"

#include "abi/entry.h"
#include "instr/scalar/accesses.h"

using namespace ascref;

namespace {

ascref_status uncached(ascref_core* core, const ascref_call* call, const char* name,
                       const ScalarMove& move) {
  return run_call(core, call, Api::kAny, name, [&](Call& c) {
    if (c.is_given(move.value, "the value")) uncached_access(c, move);
  });
}

}  // namespace

ascref_status ascref_cache_clean(ascref_core* core, const ascref_call* call,
                                 ascref_cache_memory memory, const ascref_operand* line) {
  return run_call(core, call, Api::kAny, "DataCacheCleanAndInvalid",
                  [&](Call& c) { clean_cache(c, memory, line); });
}

ascref_status ascref_cache_invalidate(ascref_core* core, const ascref_call* call) {
  return run_call(core, call, Api::kC, "asc_dci", invalidate_cache);
}

ascref_status ascref_cache_preload(ascref_core* core, const ascref_call* call,
                                   ascref_operand line) {
  return run_call(core, call, Api::kAny, "DataCachePreload",
                  [&](Call& c) { preload_line(c, named(line, "src")); });
}

ascref_status ascref_cache_preload_code(ascref_core* core, const ascref_call* call,
                                        int64_t length) {
  return run_call(core, call, Api::kAny, "ICachePreLoad",
                  [&](Call& c) { preload_instructions(c, length); });
}

ascref_status ascref_uncached_load(ascref_core* core, const ascref_call* call,
                                   ascref_operand element, void* value, uint64_t size) {
  return uncached(core, call, "ReadGmByPassDCache",
                  {ASCREF_GM, named(element, "addr"), value, size, false});
}

ascref_status ascref_uncached_store(ascref_core* core, const ascref_call* call,
                                    ascref_operand element, const void* value, uint64_t size) {
  return uncached(core, call, "WriteGmByPassDCache",
                  {ASCREF_GM, named(element, "addr"), const_cast<void*>(value), size, true});
}
