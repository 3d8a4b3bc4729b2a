#include "core/history.h"

#include <tuple>

namespace ascref {
namespace {

constexpr size_t kFirstCompaction = 32;
constexpr size_t kLogRoom = History::kCapacity + History::kCapacity / 2;

auto origin(const History::Access& access) {
  const auto bits = [](const char* text) { return reinterpret_cast<uintptr_t>(text); };
  return std::tuple(access.number, access.site.line, bits(access.site.file), bits(access.site.call),
                    bits(access.operand));
}

void widen(ByteRange& hull, const Extent& bytes) {
  hull = {std::min(hull.begin, bytes.begin), std::max(hull.end, bytes.end())};
}

}  // namespace

History::History() {
  for (const Pipe pipe : kPipes) {
    for (Log& log : logs_[pipe]) log.accesses.reserve(pipe == kS ? 0 : kLogRoom);
  }
  marks_.reserve(Pipes::kMostMarks);
  clear();
}

History::Conflict History::find(Pipe pipe, uint64_t done, const Extent& bytes, bool writes) const {
  Conflict conflict;
  for (const bool earlier_writes : {true, false}) {
    const Log& log = logs_[pipe][earlier_writes ? 1 : 0];
    if (!(writes || earlier_writes) || bytes.end() <= log.hull.begin || log.hull.end <= bytes.begin)
      continue;
    for (auto it = log.accesses.rbegin(); it != log.accesses.rend() && it->number > done; ++it) {
      if (const auto shared = first_shared(it->bytes, bytes)) {
        conflict = {&*it, earlier_writes, *shared};
        done = it->number;
      }
    }
  }
  return conflict;
}

ByteRange History::quiet_range(Pipe pipe, uint64_t done, const ByteRange& bytes,
                               bool writes) const {
  ByteRange quiet{0, UINT64_MAX};
  for (size_t kind = writes ? 0 : 1; kind < 2; ++kind) {
    const std::vector<Access>& accesses = logs_[pipe][kind].accesses;
    for (auto it = accesses.rbegin(); it != accesses.rend() && it->number > done; ++it) {
      if (it->bytes.end() <= bytes.begin) {
        quiet.begin = std::max(quiet.begin, it->bytes.end());
      } else if (it->bytes.begin >= bytes.end) {
        quiet.end = std::min(quiet.end, it->bytes.begin);
      } else {
        return {0, 0};
      }
    }
  }
  return quiet;
}

size_t History::record(const Pipes& pipes, Pipe pipe, bool writes, const Access& access) {
  Log& log = logs_[pipe][writes ? 1 : 0];
  std::vector<Access>& accesses = log.accesses;
  // A loop touches the same bytes again and again. Whatever races with the older access races with
  // the newer one too, so the older can go.
  const auto recent = accesses.end() - static_cast<ptrdiff_t>(std::min(accesses.size(), kRecent));
  const auto same = std::find_if(recent, accesses.end(),
                                 [&](const Access& old) { return old.bytes == access.bytes; });
  if (same != accesses.end()) accesses.erase(same);
  const size_t dropped = accesses.size() >= log.compact_at ? compact(log, pipes, pipe) : 0;
  accesses.push_back(access);
  widen(log.hull, access.bytes);
  return dropped;
}

// Loses nothing until the capacity is passed: it forgets what every pipe is ordered after, and
// joins accesses from one line that no clock can tell apart.
size_t History::compact(Log& log, const Pipes& pipes, Pipe pipe) {
  std::vector<Access>& accesses = log.accesses;
  const auto is_done = [&](const Access& access) { return access.number <= pipes.done(kS, pipe); };
  accesses.erase(accesses.begin(), std::partition_point(accesses.begin(), accesses.end(), is_done));

  pipes.collect_marks(pipe, marks_);
  for (Access& access : accesses) {
    access.number = *std::lower_bound(marks_.begin(), marks_.end(), access.number);
  }
  std::sort(accesses.begin(), accesses.end(), [](const Access& a, const Access& b) {
    return std::pair(origin(a), a.bytes.begin) < std::pair(origin(b), b.bytes.begin);
  });
  size_t kept = 0;
  for (const Access& access : accesses) {
    Access* last = kept != 0 ? &accesses[kept - 1] : nullptr;
    if (last == nullptr || origin(*last) != origin(access) || !absorb(last->bytes, access.bytes)) {
      accesses[kept++] = access;
    }
  }
  accesses.resize(kept);

  const size_t dropped = kept > kCapacity ? kept - kCapacity : 0;
  accesses.erase(accesses.begin(), accesses.begin() + static_cast<ptrdiff_t>(dropped));
  log.hull = {UINT64_MAX, 0};
  for (const Access& access : accesses) widen(log.hull, access.bytes);
  log.compact_at = std::clamp(2 * accesses.size(), kFirstCompaction, kLogRoom);
  return dropped;
}

void History::clear() {
  for (auto& logs : logs_) {
    for (Log& log : logs) {
      log.accesses.clear();
      log.hull = {UINT64_MAX, 0};
      log.compact_at = kFirstCompaction;
    }
  }
}

}  // namespace ascref
