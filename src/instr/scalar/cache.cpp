// DataCacheCleanAndInvalid, asc_dcci, asc_dci and the preloads.
#include "instr/scalar/cache.h"

#include "check/data_cache.h"
#include "check/footprint.h"
#include "check/place.h"
#include "check/spin.h"

namespace ascref {
namespace {

// Any address will do, since a line that the cache does not hold is left alone.
GlobalUse line_of(Call& call, Given line) {
  const auto address = reinterpret_cast<uintptr_t>(line.address);
  GlobalUse use{{call.core.block, kS, Path::kCache, false, Atomic::kNone, call.site, line.name},
                set_of({address, address + 1}),
                {},
                address};
  locate(call.core, line, ASCREF_GM, true, use.place);
  return use;
}

// In host memory that nobody has named, it is not known where a line starts.
ByteRange bytes_of_line(const GlobalUse& use) {
  const CacheLines lines = use.lines();
  const uint64_t doubt = CacheLines{}.size - lines.size;
  return lines.around({use.address - doubt, use.address + doubt + 1});
}

}  // namespace

void clean_cache(Call& call, ascref_cache_memory memory, const ascref_operand* line) {
  const Chip& chip = call.chip();
  if (!call.in_range("the memory", memory, ASCREF_CACHE_DEFAULT, ASCREF_CACHE_ATOMIC)) return;
  const bool is_c = call.dialect == ASCREF_DIALECT_C;
  call.on_chip(memory == ASCREF_CACHE_DEFAULT || chip.cache_calls_name_a_memory,
               "leave DcciDst out");
  call.on_chip(is_c || memory != ASCREF_CACHE_ATOMIC || chip.has_newer_cache_calls,
               "use CACHELINE_OUT");
  call.on_chip(!is_c || memory != ASCREF_CACHE_UB || line != nullptr || !chip.has_newer_cache_calls,
               "clean each line with asc_ub_dcci_single");
  if (line != nullptr) call.is_given(line->address, "dst", ASCREF_RULE_NULL_OPERAND);
  // A thread has a cache of its own, which is not modelled.
  if (call.refused() || call.core.threads.running != nullptr) return;

  // The cache holds UB only in a mode that is off by default, and then is coherent here.
  const ByteRange lines = line != nullptr ? bytes_of_line(line_of(call, *line)) : kEveryLine;
  if (memory != ASCREF_CACHE_UB) evict_lines(call, lines, true);
  call.trace(kS);
  // With a stock compiler, this is all that is seen of a loop that polls through a pointer.
  if (call.core.block >= 0)
    note_visit(call.core, call.site, set_of({lines.begin, lines.begin + 1}), true, 0);
}

void invalidate_cache(Call& call) {
  if (!call.on_chip(call.chip().has_newer_cache_calls, "use asc_dcci_entire_out")) return;
  evict_lines(call, kEveryLine, false);
  if (call.refused()) return;
  call.trace(kS);
  if (call.core.block >= 0) note_visit(call.core, call.site, set_of({0, 1}), true, 0);
}

void preload_line(Call& call, Given line) {
  if (!call.is_given(line.address, line.name, ASCREF_RULE_NULL_OPERAND)) return;
  const GlobalUse use = line_of(call, line);
  if (use.place.space == ASCREF_GM && use.place.room != 0) fill_lines(call.core, use);
  call.trace(kS);
}

// Instructions take no time to fetch here, so a preload is over at once.
void preload_instructions(Call& call, int64_t length) {
  constexpr int64_t kCacheUnits = 8;  // of 2 KiB, in a vector core
  if (call.in_range("the length", length, 0, INT64_MAX) && call.dialect == ASCREF_DIALECT_ASCENDC &&
      call.chip().has_uncached_access && length >= kCacheUnits) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT,
                "preFetchLen is %" PRId64 ", but must be below %" PRId64, length, kCacheUnits)
        .help("it counts units of 2 KiB, and a vector core caches 16 KiB of instructions");
  }
  if (!call.refused()) call.trace(kS);
}

}  // namespace ascref
