#include "core/history.h"

#include <tuple>

namespace ascref {
namespace {

using Access = History::Access;
using Iterator = std::pmr::vector<Access>::iterator;

constexpr size_t kFirstCompaction = 32;
constexpr size_t kLogRoom = History::kCapacity + History::kCapacity / 2;
constexpr size_t kRangeRoom = size_t{1} << 18;

// Fewer pending accesses than this are quicker to look through than to index.
constexpr size_t kWorthIndexing = 64;
// The index takes time and memory by the byte, which an access this large is not worth.
constexpr uint64_t kMostIndexedBytes = 64 << 10;

auto origin(const Access& access) {
  const auto bits = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  return std::tuple(access.site.line, bits(access.site.file), bits(access.site.call),
                    bits(access.site.stack), bits(access.operand), uint32_t{access.atomic},
                    access.range_count != 0);
}

bool is_large(const ByteSet& bytes) {
  return bytes.outline.size * bytes.outline.count > kMostIndexedBytes;
}

Iterator first_after(std::pmr::vector<Access>& accesses, uint64_t number) {
  return std::partition_point(accesses.begin(), accesses.end(),
                              [&](const Access& access) { return access.number <= number; });
}

// Joins the accesses of one line, among some that no clock can tell apart, and moves them to
// `kept`. A joined access is as young as its youngest part. Returns the end of what is kept.
Iterator join(Iterator begin, Iterator end, Iterator kept) {
  std::sort(begin, end, [](const Access& a, const Access& b) {
    return std::pair(origin(a), a.outline.begin) < std::pair(origin(b), b.outline.begin);
  });
  const auto first = kept;
  for (auto next = begin; next != end; ++next) {
    if (kept != first && next->range_count == 0 && origin(kept[-1]) == origin(*next) &&
        absorb(kept[-1].outline, next->outline)) {
      kept[-1].number = std::max(kept[-1].number, next->number);
    } else {
      *kept++ = *next;
    }
  }
  std::sort(first, kept, [](const Access& a, const Access& b) { return a.number < b.number; });
  return kept;
}

}  // namespace

History::Log::Log(Reservation& room)
    : accesses(room.vector_for<Access>(kLogRoom)), compact_at(kFirstCompaction) {}

// Pages that no call reaches are never made resident.
History::History()
    : room_(2 * kIssuerCount * kLogRoom * sizeof(Access) + kRangeRoom * sizeof(ByteRange)),
      logs_(room_.share_among<Log, 2 * kIssuerCount>()),
      ranges_(room_.vector_for<ByteRange>(kRangeRoom)) {
  marks_.reserve(Pipes::kMostMarks);
}

ByteSet History::bytes_of(const Access& access) const {
  return {access.outline, {ranges_.data() + access.first_range, access.range_count}};
}

// The position before which no pending access shares any of these bytes.
size_t History::first_candidate(Log& log, size_t first_pending, const ByteSet& bytes) {
  if (log.accesses.size() - first_pending < kWorthIndexing || is_large(bytes)) return first_pending;
  if (log.indexed == 0) log.index.emplace(&memory_);
  Index& index = *log.index;
  for (; log.indexed + kRecent < log.accesses.size(); ++log.indexed) {
    const ByteSet old = bytes_of(log.accesses[log.indexed]);
    if (is_large(old)) {
      index.large.push_back(log.indexed);
    } else {
      for_each_page(old,
                    [&](uint64_t page, const ByteRange& part) { index.pages[page].set(part); });
    }
  }
  bool shared = std::any_of(index.large.begin(), index.large.end(), [&](size_t at) {
    return at >= first_pending && first_shared(bytes_of(log.accesses[at]), bytes).has_value();
  });
  for_each_page(bytes, [&](uint64_t page, const ByteRange& part) {
    const auto found = index.pages.find(page);
    shared |= found != index.pages.end() && found->second.any(part);
  });
  return shared ? first_pending : log.indexed;
}

History::Conflict History::find(Issuer issuer, uint64_t done, const ByteSet& bytes, Touch touch,
                                uint8_t atomic) {
  Conflict conflict;
  for (const Touch earlier : {Touch::kWrite, Touch::kRead}) {
    Log& log = log_of(issuer, earlier);
    const bool can_race =
        earlier == Touch::kWrite ||
        (touch == Touch::kWrite && (pipe_of(issuer) != kS || conflict.earlier == nullptr));
    if (!can_race || bytes.outline.end() <= log.hull.begin || log.hull.end <= bytes.outline.begin ||
        log.accesses.empty() || log.accesses.back().number <= done)
      continue;
    const auto pending =
        static_cast<size_t>(first_after(log.accesses, done) - log.accesses.begin());
    for (size_t first = first_candidate(log, pending, bytes), at = log.accesses.size();
         at-- > first;) {
      const Access& access = log.accesses[at];
      if (atomic != 0 && access.atomic == atomic) continue;
      if (const auto shared = first_shared(bytes_of(access), bytes)) {
        conflict = {&access, earlier == Touch::kWrite, *shared};
        done = access.number;
        break;
      }
    }
  }
  return conflict;
}

ByteRange History::quiet_range(Issuer issuer, uint64_t done, const ByteRange& bytes,
                               Touch touch) const {
  ByteRange quiet{0, UINT64_MAX};
  for (size_t kind = touch == Touch::kWrite ? 0 : 1; kind < 2; ++kind) {
    const std::pmr::vector<Access>& accesses = logs_[2 * issuer + kind].accesses;
    for (auto it = accesses.rbegin(); it != accesses.rend() && it->number > done; ++it) {
      if (it->outline.end() <= bytes.begin) {
        quiet.begin = std::max(quiet.begin, it->outline.end());
      } else if (it->outline.begin >= bytes.end) {
        quiet.end = std::min(quiet.end, it->outline.begin);
      } else {
        return {0, 0};
      }
    }
  }
  return quiet;
}

size_t History::record(const Pipes& pipes, Issuer issuer, Touch touch, const ByteSet& bytes,
                       uint8_t atomic, const Site& site, const char* operand) {
  const size_t range_count = bytes.ranges.count;
  if (range_count > kRangeRoom / 2) return 1;
  Log& log = log_of(issuer, touch);
  logs_in_use_ |= 1U << (&log - logs_.data());
  std::pmr::vector<Access>& accesses = log.accesses;

  // A loop touches the same bytes again and again. Whatever races with the older access races with
  // the newer one too, so the older can go.
  const auto is_same = [&](const Access& old) {
    return old.outline == bytes.outline && old.atomic == atomic && old.range_count == range_count &&
           std::equal(bytes.ranges.begin(), bytes.ranges.end(), ranges_.data() + old.first_range,
                      [&](const ByteRange& a, const ByteRange& b) {
                        return bytes.base + a.begin == b.begin && bytes.base + a.end == b.end;
                      });
  };
  const auto recent = accesses.end() - static_cast<ptrdiff_t>(std::min(accesses.size(), kRecent));
  const auto describe = [&](Access& access) {
    access.number = pipes.issued(pipe_of(issuer));
    access.site = site;
    access.operand = operand;
  };
  if (const auto same = std::find_if(recent, accesses.end(), is_same); same != accesses.end()) {
    std::rotate(same, same + 1, accesses.end());
    describe(accesses.back());
    return 0;
  }

  size_t dropped = range_count != 0 ? make_room_for_ranges(pipes, range_count) : 0;
  if (accesses.size() >= log.compact_at) {
    const size_t lost = compact(log, pipes, pipe_of(issuer));
    dropped += issuer != kAutomaticScalar ? lost : 0;  // the compiler would have ordered those
  }
  Access& access = accesses.emplace_back();
  describe(access);
  access.outline = bytes.outline;
  access.first_range = static_cast<uint32_t>(ranges_.size());
  access.range_count = static_cast<uint32_t>(range_count);
  access.atomic = atomic;
  if (range_count != 0)
    bytes.for_each_range([&](const ByteRange& range) { ranges_.push_back(range); });
  log.hull = hull_of(log.hull, bytes.hull());
  return dropped;
}

// Loses nothing until the capacity is passed: it forgets what every pipe is ordered after, and
// joins accesses from one line that no clock can tell apart. Then it drops the oldest.
size_t History::compact(Log& log, const Pipes& pipes, Pipe pipe) {
  std::pmr::vector<Access>& accesses = log.accesses;
  pipes.collect_marks(pipe, marks_);
  auto kept = accesses.begin();
  auto next = first_after(accesses, pipes.done(kS, pipe));
  for (const uint64_t mark : marks_) {
    const auto end = std::find_if(next, accesses.end(),
                                  [&](const Access& access) { return access.number > mark; });
    kept = join(next, end, kept);
    next = end;
  }
  accesses.erase(kept, accesses.end());

  const size_t dropped = accesses.size() > kCapacity ? accesses.size() - kCapacity : 0;
  accesses.erase(accesses.begin(), accesses.begin() + static_cast<ptrdiff_t>(dropped));
  log.hull = {UINT64_MAX, 0};
  for (const Access& access : accesses) log.hull = hull_of(log.hull, bytes_of(access).hull());
  log.compact_at = std::clamp(2 * accesses.size(), kFirstCompaction, kLogRoom);
  log.indexed = 0;
  return dropped;
}

// If the room for ranges is full, the scattered accesses in its older half are dropped.
size_t History::make_room_for_ranges(const Pipes& pipes, size_t count) {
  if (ranges_.size() + count <= kRangeRoom) return 0;
  const auto cut = static_cast<uint32_t>(ranges_.size() - kRangeRoom / 2);
  size_t dropped = 0;
  for (Log& log : logs_) {
    const Issuer issuer = static_cast<size_t>(&log - logs_.data()) / 2;
    const auto is_lost = [&](const Access& access) {
      const bool lost = access.range_count != 0 && access.first_range < cut;
      dropped +=
          lost && issuer != kAutomaticScalar && access.number > pipes.done(kS, pipe_of(issuer));
      return lost;
    };
    log.accesses.erase(std::remove_if(log.accesses.begin(), log.accesses.end(), is_lost),
                       log.accesses.end());
    for (Access& access : log.accesses) access.first_range -= access.range_count != 0 ? cut : 0;
    log.indexed = 0;
  }
  ranges_.erase(ranges_.begin(), ranges_.begin() + cut);
  return dropped;
}

void History::forget(const ByteRange& bytes) {
  for (Log& log : logs_) {
    const auto is_inside = [&](const Access& access) {
      return access.outline.begin >= bytes.begin && access.outline.end() <= bytes.end;
    };
    log.accesses.erase(std::remove_if(log.accesses.begin(), log.accesses.end(), is_inside),
                       log.accesses.end());
    log.indexed = 0;
  }
}

void History::clear() {
  for_each_bit(logs_in_use_, [&](size_t i) {
    logs_[i].accesses.clear();
    logs_[i].hull = {UINT64_MAX, 0};
    logs_[i].compact_at = kFirstCompaction;
    logs_[i].indexed = 0;
  });
  logs_in_use_ = 0;
  ranges_.clear();
}

}  // namespace ascref
