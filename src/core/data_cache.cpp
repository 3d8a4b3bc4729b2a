#include "core/data_cache.h"

namespace ascref {

const Author& CacheMarks::Page::author_of(const ByteRange& run) const {
  const auto* note = std::find_if(notes.begin(), notes.end(), [&](const Note& known) {
    return !is_empty(overlap(known.hull, run));
  });
  return note != notes.end() ? note->author : notes.front().author;
}

void CacheMarks::mark(int64_t block, const ByteRange& bytes, const Author& author) {
  for_each_page(bytes, [&](uint64_t number, const ByteRange& part) {
    const auto [entry, is_new] = pages_.try_emplace({number, block});
    if (is_new) by_block_.insert({block, number});
    Page& page = entry->second;
    page.bytes.set(part);
    const auto is_authors = [&](const Page::Note& note) {
      return note.author.site == author.site && note.author.block == author.block;
    };
    auto* note = std::find_if(page.notes.begin(), page.notes.end() - 1, is_authors);
    *note = {is_authors(*note) ? hull_of(note->hull, part) : part, author};
    std::rotate(page.notes.begin(), note, note + 1);
  });
}

void CacheMarks::unmark(int64_t block, const ByteRange& bytes) {
  if (empty()) return;
  for_each_page(bytes, [&](uint64_t number, const ByteRange& part) {
    const auto entry = pages_.find({number, block});
    if (entry == pages_.end()) return;
    entry->second.bytes.clear(part);
    if (entry->second.bytes.any(page_around(part.begin))) return;
    pages_.erase(entry);
    by_block_.erase({block, number});
  });
}

void CacheMarks::drop(int64_t block) {
  auto key = by_block_.lower_bound({block, 0});
  for (; key != by_block_.end() && key->first == block; key = by_block_.erase(key))
    pages_.erase({key->second, block});
}

void CacheMarks::clear() {
  pages_.clear();
  by_block_.clear();
}

std::optional<CacheMarks::Run> CacheMarks::find_own(int64_t block, const ByteRange& within) const {
  std::optional<Run> first;
  for_each_run_of(block, within, [&](const Run& run) { first = first.value_or(run); });
  return first;
}

std::optional<CacheMarks::Run> CacheMarks::find_other(int64_t block,
                                                      const ByteRange& within) const {
  std::optional<Run> first;
  for_each_run(within, [&](const Run& run) {
    if (!first && run.block != block) first = run;
  });
  return first;
}

}  // namespace ascref
