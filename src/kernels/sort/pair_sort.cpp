#include "kernels/sort/pair_sort.h"

#include <algorithm>

namespace ascref {
namespace {

// Merges sorted groups depth first, so that the small merges stay in the first-level cache.
struct GroupMerger {
  const Isa& isa;
  ascref_type type;
  const uint8_t* groups;
  uint64_t* scratch;

  // Leaves the result at its place in `dst`, and its halves at theirs in `spare`.
  // NOLINTNEXTLINE(misc-no-recursion)
  Queue sorted(size_t first, size_t count, uint8_t* dst, uint8_t* spare) const {
    const size_t offset = first * kPairGroup * kPairBytes;
    if (count == 1) return {groups + offset, kPairGroup};
    const size_t half = count / 2;
    const Queue low = sorted(first, half, spare, dst);
    const Queue high = sorted(first + half, count - half, spare, dst);
    isa.merge(type, dst + offset, low, high, scratch);
    return {dst + offset, count * kPairGroup};
  }
};

}  // namespace

void merge_pairs(const Isa& isa, ascref_type type, uint8_t* dst, Queues queues, uint64_t* scratch) {
  constexpr size_t kWorthLookingForStretches = 512;
  if (total_length(queues) >= kWorthLookingForStretches) {
    dst += merge_stretches(type, dst, queues) * kPairBytes;
  }
  auto* halves = reinterpret_cast<uint8_t*>(scratch);
  uint64_t* keys = scratch + total_length(queues);
  const auto is_empty = [](const Queue& queue) { return queue.length == 0; };
  const auto count = std::remove_if(queues.begin(), queues.end(), is_empty) - queues.begin();
  const auto merged = [&](uint8_t* to, const Queue& first, const Queue& second) {
    isa.merge(type, to, first, second, keys);
    return Queue{to, first.length + second.length};
  };
  if (count == 1) std::memcpy(dst, queues[0].records, queues[0].length * kPairBytes);
  if (count < 2) return;
  const Queue low = count > 2 ? merged(halves, queues[0], queues[1]) : queues[0];
  const Queue high = count > 3 ? merged(halves + low.length * kPairBytes, queues[2], queues[3])
                               : queues[count - 1];
  merged(dst, low, high);
}

void sort_pairs(const Isa& isa, ascref_type type, uint8_t* dst, const uint8_t* scores,
                const uint8_t* indices, size_t groups, uint64_t* scratch) {
  if (groups <= 1) return isa.bitsort(type, dst, scores, indices, groups);
  const size_t count = groups * kPairGroup;
  if (isa.sort != nullptr) return isa.sort(type, dst, scores, indices, count, scratch);
  auto* records = reinterpret_cast<uint8_t*>(scratch);
  isa.bitsort(type, records, scores, indices, groups);
  GroupMerger{isa, type, records, scratch + 2 * count}.sorted(0, groups, dst,
                                                              records + count * kPairBytes);
}

}  // namespace ascref
