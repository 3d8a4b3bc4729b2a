// What the data caches of a device's cores hold of global memory. It judges nothing.
//
// Memory always has the newest bytes, since every call takes effect in program order. These are
// notes of where a real cache would differ from it.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "base/page_bits.h"
#include "base/pooled_memory.h"
#include "report/site.h"

namespace ascref {

// Where the lines of the cache fall in one region.
struct CacheLines {
  uint64_t size = 64;
  ByteRange region{0, UINT64_MAX};  // the first line starts with it

  // The lines that hold these bytes.
  ByteRange around(const ByteRange& bytes) const {
    const uint64_t end = bytes.end + (region.begin - bytes.end) % size;
    return {bytes.begin - (bytes.begin - region.begin) % size,
            std::max(bytes.end, std::min(end, region.end))};
  }
};

// A call of some block.
struct Author {
  Site site{};
  int64_t block = -1;
};

// Some bytes of global memory for each block, with the calls that marked them.
class CacheMarks {
 public:
  struct Run {
    int64_t block;
    ByteRange bytes;
    Author author;
  };

  explicit CacheMarks(std::pmr::memory_resource* memory) : pages_(memory), by_block_(memory) {}

  bool empty() const { return pages_.empty(); }

  void mark(int64_t block, const ByteRange& bytes, const Author& author);
  void unmark(int64_t block, const ByteRange& bytes);
  void drop(int64_t block);
  void clear();

  // Each of these calls `visit` with every run of marked bytes that it names.
  template <class Visit>
  void for_each_run(const ByteRange& within, const Visit& visit) const {
    for (auto page = pages_.lower_bound({within.begin / kPageBytes, INT64_MIN});
         page != pages_.end() && page->first.first * kPageBytes < within.end; ++page)
      visit_page(*page, within, visit);
  }
  template <class Visit>
  void for_each_run_of(int64_t block, const ByteRange& within, const Visit& visit) const {
    for (auto key = by_block_.lower_bound({block, within.begin / kPageBytes});
         key != by_block_.end() && key->first == block && key->second * kPageBytes < within.end;
         ++key)
      visit_page(*pages_.find({key->second, block}), within, visit);
  }

  // The first run of this block, of another one, or of any.
  std::optional<Run> find_own(int64_t block, const ByteRange& within) const;
  std::optional<Run> find_other(int64_t block, const ByteRange& within) const;
  std::optional<Run> find(const ByteRange& within) const { return find_other(INT64_MIN, within); }

 private:
  struct Page {
    struct Note {
      ByteRange hull{0, 0};
      Author author;
    };

    const Author& author_of(const ByteRange& run) const;

    PageBits bytes;
    std::array<Note, 4> notes{};  // latest first; older authors are forgotten
  };

  using Pages = std::pmr::map<std::pair<uint64_t, int64_t>, Page>;  // by number, then by block

  template <class Visit>
  static void visit_page(const Pages::value_type& entry, const ByteRange& within,
                         const Visit& visit) {
    const ByteRange part = overlap(within, page_around(entry.first.first * kPageBytes));
    entry.second.bytes.for_each_run(part, [&](const ByteRange& run) {
      visit(Run{entry.first.second, run, entry.second.author_of(run)});
    });
  }

  Pages pages_;
  std::pmr::set<std::pair<int64_t, uint64_t>> by_block_;
};

class DataCaches {
  PooledMemory memory_;

 public:
  bool empty() const { return held.empty() && dirty.empty(); }

  // What the block has stored reaches memory at some time before the launch ends.
  void end_block(int64_t block) {
    held.drop(block);
    stale.drop(block);
  }
  void clear() {
    held.clear();
    dirty.clear();
    stale.clear();
  }

  CacheMarks held{&memory_};   // whole lines
  CacheMarks dirty{&memory_};  // stored by the block, and not yet written back
  CacheMarks stale{&memory_};  // changed in memory since the block read their line
};

}  // namespace ascref
