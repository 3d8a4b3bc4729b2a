#include "check/data_cache.h"

#include "check/block_race.h"
#include "check/race.h"

namespace ascref {
namespace {

using Marked = CacheMarks::Run;

std::string describe_author(const Author& author, int64_t own_block) {
  const std::string call = describe_call(author.site);
  return author.block == own_block ? call
                                   : format("%s in block %" PRId64, call.c_str(), author.block);
}

const char* flush_call(const Call& call) {
  return call.dialect == ASCREF_DIALECT_ASCENDC ? "DataCacheCleanAndInvalid" : "asc_dcci_single";
}

// The message names the author of the run, between `before` and `after`.
[[gnu::cold]] void report_cache(Call& call, ascref_rule rule, const GlobalUse& use,
                                const Marked& run, const std::string& before,
                                const std::string& after, const std::string& help) {
  call.report_as(rule, call.severity(rule), use.access.site,
                 before + describe_author(run.author, use.access.block) + after)
      .operand(use.access.operand)
      .earlier(run.author.site)
      .detail("that call wrote " + describe_bytes(use.place, use.address, run.bytes))
      .help(help);
}

bool judge_read(Call& call, const GlobalUse& use, const ByteRange& bytes) {
  const DataCaches& caches = call.core.caches;
  const int64_t block = use.access.block;
  const bool is_cached = use.access.path == Path::kCache;
  if (const auto stale = is_cached ? caches.stale.find_own(block, bytes) : std::nullopt) {
    report_cache(
        call, ASCREF_RULE_STALE_CACHE, use, *stale,
        "this core's data cache may hold these bytes from before ", " changed them",
        format("call %s on them after that write, and before this read", flush_call(call)));
    return false;
  }
  if (is_cached && caches.dirty.find_own(block, bytes)) return true;
  const auto dirty = caches.dirty.find(bytes);
  if (!dirty) return true;
  report_cache(call, ASCREF_RULE_STALE_CACHE, use, *dirty, "the bytes that ",
               " stored may still be in its core's data cache, and not in global memory",
               format("call %s on them after that store", flush_call(call)));
  return false;
}

// The writes that a line which is read now may or may not have.
template <class Visit>
void for_each_missed_write(const Core& core, const GlobalUse& use, const ByteRange& lines,
                           const Visit& visit) {
  core.caches.dirty.for_each_run(lines, [&](const Marked& run) {
    if (run.block != use.access.block) visit(run, Path::kCache);
  });
  for_each_unordered_write(core, use.access, set_of(lines), [&](const BlockHistory::Rival& rival) {
    const GlobalAccess& write = *rival.access;
    visit(Marked{write.block, rival.shared, {write.site, write.block}}, write.path);
  });
}

// A line is written back whole, over whatever else has been written to it since it was read.
bool judge_store(Call& call, const GlobalUse& use, const ByteRange& bytes) {
  const ByteRange lines = use.lines().around(bytes);
  std::optional<Marked> neighbour;
  std::optional<Marked> lost;
  for_each_missed_write(call.core, use, lines, [&](const Marked& run, Path path) {
    (path == Path::kCache ? neighbour : lost) = run;
  });
  call.core.caches.stale.for_each_run_of(use.access.block, lines, [&](const Marked& run) {
    if (!covers(bytes, run.bytes)) lost = run;
  });
  if (neighbour) {
    report_cache(call, ASCREF_RULE_SHARED_CACHE_LINE, use, *neighbour,
                 "this store shares a cache line with ",
                 "; the core that writes its line back last undoes the other's store",
                 "give each block whole lines of 64 bytes, or copy the values out of UB");
  } else if (lost) {
    report_cache(call, ASCREF_RULE_STALE_CACHE, use, *lost,
                 "this store's cache line is written back whole, which may undo ", "",
                 format("order the two, and call %s on the line between them", flush_call(call)));
  }
  return !neighbour && !lost;
}

}  // namespace

void judge_cache(Call& call, const GlobalUse& use, bool has_rivals) {
  const bool is_cached = use.access.path == Path::kCache;
  if (has_rivals ||
      (!is_cached && (use.access.writes || !call.core.caches.dirty.find(use.bytes.hull()))))
    return;
  bool passes = true;
  use.bytes.for_each_range([&](const ByteRange& bytes) {
    passes = passes && (use.access.writes ? judge_store : judge_read)(call, use, bytes);
  });
}

bool concerns_a_cache(const Core& core, const GlobalUse& write) {
  const DataCaches& caches = core.caches;
  const ByteRange hull = write.bytes.hull();
  if (write.access.path == Path::kCache)
    return caches.held.find_other(write.access.block, hull).has_value();
  return caches.held.find(hull) || caches.dirty.find(write.lines().around(hull));
}

bool judge_changed_bytes(Call& call, const GlobalUse& write, const ByteRange& changed) {
  if (write.access.path == Path::kCache) return true;
  const auto dirty = call.core.caches.dirty.find(write.lines().around(changed));
  if (!dirty) return true;
  report_cache(call, ASCREF_RULE_STALE_CACHE, write, *dirty,
               "this write may be undone when the cache line of ", " is written back",
               format("call %s on the line after that store", flush_call(call)));
  return false;
}

void mark_stale(Core& core, const GlobalUse& write, const ByteRange& changed) {
  const GlobalAccess& access = write.access;
  core.caches.held.for_each_run(changed, [&](const Marked& held) {
    if (held.block != access.block || access.path != Path::kCache)
      core.caches.stale.mark(held.block, held.bytes, {access.site, access.block});
  });
}

void fill_lines(Core& core, const GlobalUse& use) {
  DataCaches& caches = core.caches;
  const Author author{use.access.site, use.access.block};
  const CacheLines grid = use.lines();
  ByteRange filled{0, 0};
  use.bytes.for_each_range([&](const ByteRange& bytes) {
    if (use.access.writes) {
      caches.dirty.mark(author.block, bytes, author);
      caches.stale.unmark(author.block, bytes);
    }
    const ByteRange lines = grid.around(bytes);
    if (covers(filled, lines)) return;
    filled = lines;
    const auto held = caches.held.find_own(author.block, lines);
    if (held && covers(held->bytes, lines)) return;
    for_each_missed_write(core, use, lines, [&](const Marked& run, Path /*path*/) {
      if (is_empty(overlap(run.bytes, bytes)))
        return caches.stale.mark(author.block, run.bytes, run.author);
      caches.stale.mark(author.block, {run.bytes.begin, bytes.begin}, run.author);
      caches.stale.mark(author.block, {bytes.end, run.bytes.end}, run.author);
    });
    caches.held.mark(author.block, lines, author);
  });
}

bool is_calm_in_caches(const Core& core, const GlobalUse& use, const ByteRange& bytes) {
  const DataCaches& caches = core.caches;
  const int64_t block = use.access.block;
  const ByteRange lines = use.lines().around(bytes);
  bool misses_a_write = false;
  for_each_missed_write(core, use, lines, [&](const Marked&, Path) { misses_a_write = true; });
  return !misses_a_write && !caches.stale.find_own(block, lines) &&
         !(use.access.writes && caches.held.find_other(block, bytes));
}

void evict_lines(Call& call, const ByteRange& lines, bool writes_back) {
  Core& core = call.core;
  DataCaches& caches = core.caches;
  Device& device = core.device;
  if (const auto lost = writes_back ? std::nullopt : caches.dirty.find_own(core.block, lines)) {
    call.report(ASCREF_RULE_STALE_CACHE, "this throws away what %s has stored in the data cache",
                describe_call(lost->author.site).c_str())
        .earlier(lost->author.site)
        .help("call asc_dcci_entire_out, which writes the cache back first");
    if (call.refused()) return;
  }
  // The stores reach memory only now, so other blocks must be ordered after this call.
  call.keep_stack();
  core.pipes.issue(kS);
  if (writes_back && device.launch.cores() > 1) {
    caches.dirty.for_each_run_of(core.block, lines, [&](const Marked& dirty) {
      core.totals.dropped_accesses += device.history.record(
          {core.block, kS, Path::kCache, true, Atomic::kNone, call.site, "its cache line"},
          core.pipes.issued(kS), set_of(dirty.bytes));
    });
  }
  for (CacheMarks* marks : {&caches.held, &caches.dirty, &caches.stale}) {
    if (covers(lines, kEveryLine)) {
      marks->drop(core.block);
    } else {
      marks->unmark(core.block, lines);
    }
  }
}

}  // namespace ascref
