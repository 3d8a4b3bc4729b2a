// The accesses of a launch's blocks to global memory since they last all met, page by page.
#pragma once

#include <map>
#include <memory>

#include "base/page_bits.h"
#include "core/registers.h"
#include "device/block_order.h"

namespace ascref {

// The way from a core to global memory.
enum class Path : uint8_t {
  kCopy,
  kCache,      // a scalar access, through the core's data cache
  kPastCache,  // a scalar access that bypasses it
  kFlag,       // a copy within a call that synchronises blocks
};

// What the accesses of one operand of one line have in common.
struct GlobalAccess {
  int64_t block;
  Pipe pipe;
  Path path;
  bool writes;
  Atomic atomic;
  Site site;
  const char* operand;

  // Whether either order of the two leaves the same bytes.
  bool commutes_with(const GlobalAccess& other) const {
    return atomic != Atomic::kNone && atomic == other.atomic;
  }
  bool operator==(const GlobalAccess& other) const {
    return site.has_same_path(other.site) && operand == other.operand && block == other.block &&
           pipe == other.pipe && path == other.path && writes == other.writes &&
           atomic == other.atomic;
  }
};

class BlockHistory {
 public:
  // At 24 bytes each, this is the most memory that the history takes.
  static constexpr size_t kMostEntries = size_t{32} << 20;

  // An earlier access of another block, and the bytes that it shares.
  struct Rival {
    const GlobalAccess* access;
    Moment moment;
    ByteRange shared;
  };

  // Calls `visit` with each access of another block that conflicts with `access` on these bytes,
  // whether or not something orders them.
  template <class Visit>
  void for_each_rival(const GlobalAccess& access, const ByteSet& bytes, const Visit& visit) const {
    if (entry_count_ == 0) return;
    for_each_page(bytes, [&](uint64_t number, const ByteRange& part) {
      const Page* page = find(number);
      if (page == nullptr) return;
      if (access.writes) visit_rivals(page->reads, access, part, visit);
      visit_rivals(page->writes, access, part, visit);
      if (access.atomic == Atomic::kNone || page->atomic_kinds != bit_of(access.atomic))
        visit_rivals(page->atomics, access, part, visit);
    });
  }

  // Whether a block has written all the bytes that a rival shares, after a given time.
  bool has_written(int64_t block, const Rival& rival, uint64_t since) const;

  // Returns how many accesses had to be forgotten, for lack of room.
  size_t record(const GlobalAccess& access, uint64_t number, const ByteSet& bytes) noexcept;

  // Of the latest access.
  uint64_t time() const { return time_; }

  void clear();

 private:
  struct Entry {
    uint16_t begin, end;  // in the page
    uint32_t access;      // in accesses_
    uint64_t number;
    uint64_t time;
  };

  struct Entries {
    std::vector<Entry> list;          // oldest first
    std::unique_ptr<PageBits> bytes;  // of all of them, once they are many
    int64_t only_block = -1;          // if they are all of one block
    size_t tidy_at = 2 * kPageBytes;
  };

  struct Page {
    Entries reads, writes, atomics;
    uint32_t atomic_kinds = 0;
  };

  static uint32_t bit_of(Atomic atomic) { return 1U << static_cast<unsigned>(atomic); }

  const Page* find(uint64_t number) const {
    const auto found = pages_.find(number);
    return found != pages_.end() ? &found->second : nullptr;
  }

  template <class Visit>
  void visit_rivals(const Entries& entries, const GlobalAccess& access, const ByteRange& part,
                    const Visit& visit) const {
    if (entries.only_block == access.block || (entries.bytes && !entries.bytes->any(part))) return;
    const uint64_t page = page_around(part.begin).begin;
    for (const Entry& entry : entries.list) {
      const ByteRange shared = overlap(part, {page + entry.begin, page + entry.end});
      if (is_empty(shared)) continue;
      const GlobalAccess& other = accesses_[entry.access];
      if (other.block == access.block || access.commutes_with(other)) continue;
      visit(Rival{&other, {other.block, other.pipe, entry.number, entry.time}, shared});
    }
  }

  uint32_t intern(const GlobalAccess& access);
  void add(Entries& entries, int64_t block, const Entry& entry);
  void tidy(Entries& entries);

  std::map<uint64_t, Page> pages_;
  std::vector<GlobalAccess> accesses_;
  size_t entry_count_ = 0;
  uint64_t time_ = 0;
};

}  // namespace ascref
