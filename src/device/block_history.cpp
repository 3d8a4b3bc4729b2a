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

}  // namespace

bool BlockHistory::has_written(int64_t block, const Rival& rival, uint64_t since) const {
  const uint64_t page = page_around(rival.shared.begin).begin;
  PageBits written;
  for (const Entry& entry : find(page / kPageBytes)->writes.list) {
    if (entry.time > since && accesses_[entry.access].block == block)
      written.set({page + entry.begin, page + entry.end});
  }
  return written.all(rival.shared);
}

uint32_t BlockHistory::intern(const GlobalAccess& access) {
  auto found = std::find(recent(accesses_, kRecentAccesses), accesses_.end(), access);
  if (found == accesses_.end()) found = accesses_.insert(found, access);
  return static_cast<uint32_t>(found - accesses_.begin());
}

// Whatever races with an access races with a later one like it too, so only the latest is kept.
void BlockHistory::tidy(Entries& entries) {
  std::vector<Entry>& list = entries.list;
  const auto place = [](const Entry& entry) {
    return std::tuple(entry.access, entry.begin, entry.end);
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
    return;
  }
  list.push_back(entry);
  ++entry_count_;
  if (entries.bytes) {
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
    if (entry_count_ >= kMostEntries) throw std::bad_alloc();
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
  pages_.clear();
  accesses_.clear();
  entry_count_ = 0;
}

}  // namespace ascref
