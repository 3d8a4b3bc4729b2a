#include "device/block_history.h"

#include <tuple>

namespace ascref {
namespace {

// Fewer entries than this are quicker to look through than to keep a bit for each byte of.
constexpr size_t kWorthBits = 16;
// A loop's accesses are found among this many of the latest.
constexpr size_t kRecentAccesses = 16;
constexpr size_t kRecentEntries = 4;

template <class List>
auto recent(List& list, size_t count) {
  return list.end() - static_cast<ptrdiff_t>(std::min(list.size(), count));
}

// An access has a new number each time that its block resumes, so two are compared by their fields.
auto fields_of(const GlobalAccess& access) {
  const auto bits = [](const char* text) { return reinterpret_cast<uintptr_t>(text); };
  return std::tuple(access.block, access.site.line, bits(access.site.file), bits(access.site.call),
                    bits(access.operand), access.pipe, access.path, access.atomic);
}

}  // namespace

bool BlockHistory::has_written(int64_t block, const Rival& rival, uint64_t since) const {
  const uint64_t page = page_around(rival.shared.begin).begin;
  PageBits written;
  const auto completes = [&](const Entry& entry) {
    if (entry.time <= since || accesses_[entry.access].block != block) return false;
    written.set({page + entry.begin, page + entry.end});
    return written.all(rival.shared);
  };
  // The write is most likely just before the block's read, so the search starts there.
  const std::vector<Entry>& list = find(page / kPageBytes)->writes.list;
  const uint64_t read_at = rival.moment.block == block ? rival.moment.time : time_;
  const auto start = std::partition_point(
      list.begin(), list.end(), [&](const Entry& entry) { return entry.time <= read_at; });
  return std::any_of(std::make_reverse_iterator(start), list.rend(), completes) ||
         std::any_of(start, list.end(), completes);
}

uint32_t BlockHistory::intern(const GlobalAccess& access) {
  auto found = std::find(recent(accesses_, kRecentAccesses), accesses_.end(), access);
  if (found == accesses_.end()) found = accesses_.insert(found, access);
  return static_cast<uint32_t>(found - accesses_.begin());
}

// Whatever races with an access races with a later one like it too, so only the latest is kept.
void BlockHistory::tidy(Entries& entries) {
  std::vector<Entry>& list = entries.list;
  const auto place = [&](const Entry& entry) {
    return std::tuple(entry.begin, entry.end, fields_of(accesses_[entry.access]));
  };
  std::sort(list.begin(), list.end(), [&](const Entry& a, const Entry& b) {
    return std::pair(place(a), b.time) < std::pair(place(b), a.time);
  });
  entry_count_ -= list.size();
  list.erase(std::unique(list.begin(), list.end(),
                         [&](const Entry& a, const Entry& b) { return place(a) == place(b); }),
             list.end());
  entry_count_ += list.size();
  std::sort(list.begin(), list.end(),
            [](const Entry& a, const Entry& b) { return a.time < b.time; });
  entries.tidy_at = std::max(entries.tidy_at, 2 * list.size());
}

void BlockHistory::add(Entries& entries, int64_t block, const Entry& entry) {
  std::vector<Entry>& list = entries.list;
  entries.only_block = list.empty() || entries.only_block == block ? block : -1;
  const auto same = std::find_if(recent(list, kRecentEntries), list.end(), [&](const Entry& old) {
    return old.access == entry.access && old.begin == entry.begin && old.end == entry.end;
  });
  if (same != list.end()) {
    *same = entry;
    std::rotate(same, same + 1, list.end());
    return;
  }
  list.push_back(entry);
  ++entry_count_;
  if (entries.bytes) {
    // Only a list that comes back to the same bytes can have anything to tidy.
    if (entries.bytes->any({entry.begin, entry.end}))
      entries.tidy_at = std::min(entries.tidy_at, 2 * list.size());
    entries.bytes->set({entry.begin, entry.end});
  } else if (list.size() >= kWorthBits) {
    entries.bytes = std::make_unique<PageBits>();
    for (const Entry& old : list) entries.bytes->set({old.begin, old.end});
  }
  if (list.size() >= entries.tidy_at) tidy(entries);
}

size_t BlockHistory::record(const GlobalAccess& access, uint64_t number,
                            const ByteSet& bytes) noexcept {
  try {
    if (std::max(entry_count_, 4 * accesses_.size()) >= kMostEntries) throw std::bad_alloc();
    const uint32_t id = intern(access);
    ++time_;
    for_each_page(bytes, [&](uint64_t page_number, const ByteRange& part) {
      Page& page = pages_[page_number];
      const bool is_atomic = access.atomic != Atomic::kNone;
      if (is_atomic) page.atomic_kinds |= bit_of(access.atomic);
      const auto begin = static_cast<uint16_t>(part.begin % kPageBytes);
      add(is_atomic       ? page.atomics
          : access.writes ? page.writes
                          : page.reads,
          access.block,
          {begin, static_cast<uint16_t>(begin + part.end - part.begin), id, number, time_});
    });
    return 0;
  } catch (const std::bad_alloc&) {
    const size_t forgotten = entry_count_ + 1;
    clear();
    return forgotten;
  }
}

void BlockHistory::clear() {
  if (accesses_.empty()) return;
  pages_ = decltype(pages_)();  // clear() would keep the buckets, and wipe them at every barrier
  accesses_.clear();
  entry_count_ = 0;
}

}  // namespace ascref
