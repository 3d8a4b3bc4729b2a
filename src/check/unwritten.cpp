#include "check/unwritten.h"

#include "check/race.h"
#include "device/device.h"

namespace ascref {
namespace {

// Real data may well have two bytes of the pattern, so it is looked for in words of four.
constexpr uint64_t kWord = 4;
constexpr auto kPatternWord = static_cast<uint32_t>(kUnwritten);

uint32_t word_at(uintptr_t address) {
  return load<uint32_t>(reinterpret_cast<const void*>(address));
}

// Calls `visit` with the number of each word of the region's bitmap that a range has, and its bits.
template <class Visit>
void for_each_bitmap_word(const GlobalRegion& region, const ByteSet& bytes, const Visit& visit) {
  bytes.for_each_range([&](const ByteRange& range) {
    const ByteRange inside = overlap(range, {region.begin, region.end()});
    for (uint64_t at = inside.begin; at < inside.end; at = (at | 63) + 1) {
      const uint64_t count = std::min(inside.end, (at | 63) + 1) - at;
      visit((at - region.begin) / 64, UINT64_MAX >> (64 - count) << at % 64);
    }
  });
}

// The hull of the words among these bytes that hold the pattern.
ByteRange pattern_in(const ByteRange& bytes) {
  uint64_t begin = bytes.begin / kWord * kWord;
  uint64_t end = round_up(bytes.end, kWord);
  while (begin < end && word_at(begin) != kPatternWord) begin += kWord;
  while (begin < end && word_at(end - kWord) != kPatternWord) end -= kWord;
  return {begin, end};
}

const char* const kUnwrittenHelp =
    "write or clear it first; on a device it holds whatever an earlier task left there";

}  // namespace

// Devices on different threads may share a region, so its bitmap is read and written atomically.
void note_written(const GlobalRegion& region, const ByteSet& bytes) {
  for_each_bitmap_word(region, bytes, [&](size_t word, uint64_t bits) {
    if (bits == UINT64_MAX) return __atomic_store_n(region.written + word, bits, __ATOMIC_RELAXED);
    __atomic_fetch_or(region.written + word, bits, __ATOMIC_RELAXED);
  });
}

// Whatever was written there before, the words that now hold the pattern are unwritten.
void note_passed_on(const GlobalRegion& region, const ByteSet& bytes) {
  for_each_bitmap_word(region, bytes, [&](size_t word, uint64_t copied) {
    uint64_t lost = 0;
    for (uint64_t at = 0; at < 64; at += kWord) {
      if ((copied >> at & 0xF) == 0xF && word_at(region.begin + 64 * word + at) == kPatternWord)
        lost |= uint64_t{0xF} << at;
    }
    __atomic_fetch_and(region.written + word, ~lost, __ATOMIC_RELAXED);
  });
}

std::optional<uintptr_t> first_unwritten(const GlobalRegion& region, const ByteSet& bytes) {
  std::optional<uintptr_t> first;
  for_each_bitmap_word(region, bytes, [&](size_t word, uint64_t wanted) {
    const uint64_t unseen = ~__atomic_load_n(region.written + word, __ATOMIC_RELAXED);
    for (uint64_t left = unseen & wanted; left != 0 && !first;) {
      const int bit = __builtin_ctzll(left);
      const int start = bit / 4 * 4;
      const uintptr_t address = region.begin + 64 * word + start;
      bool holds_pattern = true;
      for (int i = 0; i < 4 && holds_pattern && address + i < region.end(); ++i) {
        holds_pattern =
            (unseen >> (start + i) & 1) == 0 ||
            *reinterpret_cast<const uint8_t*>(address + i) == (kPatternWord >> 8 * i & 0xFF);
      }
      if (holds_pattern) first = address + bit - start;
      left &= ~(uint64_t{0xF} << start);
    }
  });
  return first;
}

void judge_written(Call& call, const GlobalRegion& region, const ByteSet& bytes,
                   const char* operand, const char* use) {
  if (!call.watches(ASCREF_RULE_UNWRITTEN_GLOBAL)) return;
  const std::optional<uintptr_t> first = first_unwritten(region, bytes);
  if (!first) return;
  call.report(ASCREF_RULE_UNWRITTEN_GLOBAL, "%s has memory that nothing has written, and %s",
              operand, use)
      .operand(operand)
      .detail(format("the first such byte is %s + %" PRIu64, region.label.c_str(),
                     *first - region.begin))
      .help(kUnwrittenHelp);
}

void note_unwritten_copy(Core& core, const ByteSet& ub, uintptr_t source, const Site& site) {
  const ByteRange bytes = pattern_in(ub.hull());
  if (!is_empty(bytes)) core.unwritten_copies.add({bytes, source, site});
}

const UnwrittenCopy* find_unwritten_copy(const Core& core, const ByteSet& ub) {
  for (const UnwrittenCopy& copy : core.unwritten_copies) {
    if (is_empty(overlap(copy.ub, ub.hull()))) continue;
    bool is_found = false;
    ub.for_each_range([&](const ByteRange& range) {
      const ByteRange shared = overlap(range, copy.ub);
      is_found = is_found || (!is_empty(shared) && !is_empty(pattern_in(shared)));
    });
    if (is_found) return &copy;
  }
  return nullptr;
}

bool judge_written_in_ub(Call& call, const ByteSet& ub, const char* operand, const char* use) {
  const UnwrittenCopy* copy = find_unwritten_copy(call.core, ub);
  if (copy == nullptr || !call.watches(ASCREF_RULE_UNWRITTEN_GLOBAL)) return true;
  const GlobalRegion* region = call.core.device.globals.find(copy->source).region;
  const std::string source = region != nullptr ? format("%s + %" PRIu64, region->label.c_str(),
                                                        copy->source - region->begin)
                                               : "memory that has been freed";
  call.report(ASCREF_RULE_UNWRITTEN_GLOBAL,
              "%s came from global memory that nothing has written, and %s", operand, use)
      .operand(operand)
      .detail(describe_call(copy->site) + " read it from " + source)
      .earlier(copy->site)
      .help(kUnwrittenHelp);
  return false;
}

}  // namespace ascref
