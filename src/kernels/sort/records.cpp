#include "kernels/sort/records.h"

#include <algorithm>

namespace ascref {
namespace {

// How many records of sorted queue `index` come before one with `key` in queue `rival`.
size_t count_before(const Layout& layout, const Queue& queue, size_t index, uint32_t key,
                    size_t rival) {
  const uint64_t limit = uint64_t{key} + (index < rival ? 1 : 0);
  size_t low = 0;
  size_t step = 1;
  for (; low + step <= queue.length && layout.key(queue.records, low + step - 1) < limit;
       step *= 2) {
    low += step;
  }
  for (step /= 2; step != 0; step /= 2) {
    if (low + step <= queue.length && layout.key(queue.records, low + step - 1) < limit)
      low += step;
  }
  return low;
}

// One number for a record's place in a merge: its key, then its queue.
struct Rank {
  uint64_t value = UINT64_MAX;

  static Rank of(const Layout& layout, const Queues& queues, size_t index, size_t position) {
    if (position >= queues[index].length) return {};
    return {uint64_t{layout.key(queues[index].records, position)} << 2 | index};
  }
  bool exists() const { return value != UINT64_MAX; }
  uint32_t key() const { return static_cast<uint32_t>(value >> 2); }
  size_t queue() const { return value & 3; }
  bool operator<(const Rank& other) const { return value < other.value; }
};

// Rearranges records so that record i is the one whose position is in the low half of words[i].
void permute(uint8_t* dst, const uint8_t* src, size_t stride, uint64_t* words, size_t count) {
  auto* copy = reinterpret_cast<uint8_t*>(words + count);
  std::memcpy(copy, src, count * stride);
  for (size_t i = 0; i < count; ++i) {
    std::memcpy(dst + i * stride, copy + static_cast<uint32_t>(words[i]) * stride, stride);
  }
}

template <class Score>
void split(uint8_t* scores, uint8_t* indices, const uint8_t* records, size_t count) {
  if (indices != nullptr) {
    for (size_t i = 0; i < count; ++i) store(indices + 4 * i, pair_index(records, i));
  }
  if (scores != nullptr) {
    for (size_t i = 0; i < count; ++i) {
      store(scores + sizeof(Score) * i, load<Score>(records + kPairBytes * i));
    }
  }
}

}  // namespace

size_t find_rise(const Layout& layout, const Queue& queue, size_t from) {
  for (size_t i = from; i < queue.length; ++i) {
    if (layout.key(queue.records, i) < layout.key(queue.records, i - 1)) return i;
  }
  return queue.length;
}

Queues suspended_prefixes(const Layout& layout, const Queues& queues) {
  Rank last;  // of the queue that runs out first
  for (size_t k = 0; k < 4; ++k) {
    last = std::min(last, Rank::of(layout, queues, k, queues[k].length - 1));
  }
  Queues taken = queues;
  for (size_t k = 0; k < 4; ++k) {
    if (k != last.queue()) {
      taken[k].length = count_before(layout, queues[k], k, last.key(), last.queue());
    }
  }
  return taken;
}

Queues merge_heads(const Layout& layout, uint8_t* dst, const Queues& queues, bool suspend) {
  Queues taken = queues;
  std::array<Rank, 4> heads;
  for (size_t k = 0; k < 4; ++k) {
    taken[k].length = 0;
    heads[k] = Rank::of(layout, queues, k, 0);
  }
  for (size_t i = 0, total = total_length(queues); i < total; ++i) {
    const size_t k = std::min({heads[0], heads[1], heads[2], heads[3]}).queue();
    if (dst != nullptr) {
      std::memcpy(dst + i * layout.stride, queues[k].records + taken[k].length * layout.stride,
                  layout.stride);
    }
    heads[k] = Rank::of(layout, queues, k, ++taken[k].length);
    if (suspend && !heads[k].exists()) break;
  }
  return taken;
}

size_t merge_stretches(ascref_type type, uint8_t* dst, Queues& queues) {
  // Finding a stretch costs about as much as merging this many records word by word.
  constexpr ptrdiff_t kBreakEven = 24;
  const Layout layout = Layout::pairs(type);
  size_t written = 0;
  for (ptrdiff_t credit = 2 * kBreakEven; credit > 0;) {
    std::array<Rank, 4> heads;
    for (size_t k = 0; k < 4; ++k) heads[k] = Rank::of(layout, queues, k, 0);
    std::sort(heads.begin(), heads.end());
    if (!heads[0].exists()) break;
    Queue& best = queues[heads[0].queue()];
    const size_t length = heads[1].exists() ? count_before(layout, best, heads[0].queue(),
                                                           heads[1].key(), heads[1].queue())
                                            : best.length;
    std::memcpy(dst + written * kPairBytes, best.records, length * kPairBytes);
    best = {best.records + length * kPairBytes, best.length - length};
    written += length;
    credit = std::min(credit + static_cast<ptrdiff_t>(length), 8 * kBreakEven) - kBreakEven;
  }
  return written;
}

void sort_runs(const Layout& layout, uint8_t* dst, const uint8_t* src, size_t count, size_t run,
               uint64_t* scratch) {
  for (size_t first = 0; first < count; first += run) {
    run = std::min(run, count - first);
    const uint8_t* records = src + first * layout.stride;
    for (size_t i = 0; i < run; ++i) scratch[i] = uint64_t{layout.key(records, i)} << 32 | i;
    std::sort(scratch, scratch + run);
    permute(dst + first * layout.stride, records, layout.stride, scratch, run);
  }
}

size_t find_index_inversion(ascref_type type, const uint8_t* records, size_t count) {
  const Layout layout = Layout::pairs(type);
  for (size_t i = 1; i < count; ++i) {
    if (layout.key(records, i) == layout.key(records, i - 1) &&
        pair_index(records, i) < pair_index(records, i - 1)) {
      return i;
    }
  }
  return count;
}

void order_ties_by_index(ascref_type type, uint8_t* records, size_t count, uint64_t* scratch) {
  const Layout layout = Layout::pairs(type);
  for (size_t first = 0, length = 0; first < count; first += length) {
    uint8_t* run = records + first * kPairBytes;
    for (length = 0; first + length < count && layout.key(run, length) == layout.key(run, 0);
         ++length) {
      scratch[length] = uint64_t{pair_index(run, length)} << 32 | length;
    }
    std::sort(scratch, scratch + length);
    permute(run, run, kPairBytes, scratch, length);
  }
}

void split_pairs(ascref_type type, uint8_t* scores, uint8_t* indices, const uint8_t* records,
                 size_t count) {
  (type == ASCREF_F32 ? split<uint32_t> : split<uint16_t>)(scores, indices, records, count);
}

}  // namespace ascref
