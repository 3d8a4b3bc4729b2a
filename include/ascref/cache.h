/* The scalar unit's data cache. The conventions of base.h apply; see docs/blocks.md.
 *
 * Scalar accesses to global memory pass through a write-back cache of 64-byte lines in each core,
 * and copies do not. Memory here always has the newest bytes, and the library reports where a real
 * cache would differ. */
#ifndef ASCREF_CACHE_H
#define ASCREF_CACHE_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** The memory that the cache is to agree with: the vendor's DcciDst, or none given. */
typedef int32_t ascref_cache_memory;
enum ASCREF_TYPED(ascref_cache_memory) {
  ASCREF_CACHE_DEFAULT = -1,
  ASCREF_CACHE_ALL = 0,
  ASCREF_CACHE_UB = 1,
  ASCREF_CACHE_OUT = 2,
  ASCREF_CACHE_ATOMIC = 3
};

/** DataCacheCleanAndInvalid and asc_dcci: writes back and drops the line that holds `line`, or with
 *  null the whole cache. */
ASCREF_API ascref_status ascref_cache_clean(ascref_core* core, const ascref_call* call,
                                            ascref_cache_memory memory, const ascref_operand* line);

/** asc_dci: drops the whole cache. A store that is lost so is `stale-cache`. 950 only. */
ASCREF_API ascref_status ascref_cache_invalidate(ascref_core* core, const ascref_call* call);

/** DataCachePreload: reads the line that holds `line` into the cache. */
ASCREF_API ascref_status ascref_cache_preload(ascref_core* core, const ascref_call* call,
                                              ascref_operand line);

/** ICachePreLoad, of `length` times 2 KiB. It changes no result. */
ASCREF_API ascref_status ascref_cache_preload_code(ascref_core* core, const ascref_call* call,
                                                   int64_t length);

/** ReadGmByPassDCache: copies an element of 1, 2, 4 or 8 bytes to `value`. 950 and a2 only. */
ASCREF_API ascref_status ascref_uncached_load(ascref_core* core, const ascref_call* call,
                                              ascref_operand element, void* value, uint64_t size);

/** WriteGmByPassDCache and asc_store_dev: the reverse. */
ASCREF_API ascref_status ascref_uncached_store(ascref_core* core, const ascref_call* call,
                                               ascref_operand element, const void* value,
                                               uint64_t size);

ASCREF_END_DECLS

#endif
