#include "kernels/sort/pair_sort.h"

#include <algorithm>
#include <utility>

namespace ascref {
namespace {

// Hands out runs from scratch memory, like a stack, each between its sentinels.
class RunStack {
 public:
  explicit RunStack(uint64_t* scratch) : top_(scratch) {}

  uint64_t* push(size_t length) {
    uint64_t* words = std::fill_n(top_, kStep, kFirstWord);
    top_ = std::fill_n(words + length, kStep, kLastWord);
    return words;
  }

 private:
  uint64_t* top_;
};

Run words_of(const Isa& isa, ascref_type type, const Queue& queue, uint64_t tag, RunStack& stack) {
  uint64_t* words = stack.push(queue.length);
  isa.make_words(type, words, queue, tag);
  return {words, queue.length};
}

// Tags name records and also break ties, so the queues must lie in order and near each other. Any
// others are copied. Returns the record with tag 0.
const uint8_t* line_up(Queues& queues, RunStack& stack) {
  const uint8_t* input = nullptr;
  uintptr_t end = 0;
  bool in_order = true;
  for (const Queue& queue : queues) {
    if (queue.length == 0) continue;
    if (input == nullptr) input = queue.records;
    const uintptr_t offset =
        reinterpret_cast<uintptr_t>(queue.records) - reinterpret_cast<uintptr_t>(input);
    in_order &=
        offset >= end && offset % kPairBytes == 0 && offset / kPairBytes + queue.length <= kMaxTag;
    end = offset + queue.length * kPairBytes;
  }
  if (in_order) return input;

  auto* next = reinterpret_cast<uint8_t*>(stack.push(total_length(queues)));
  input = next;
  for (Queue& queue : queues) {
    const uint8_t* records = std::exchange(queue.records, next);
    next = std::copy_n(records, queue.length * kPairBytes, next);
  }
  return input;
}

// Merges sorted groups depth first, so that the small merges stay in the first-level cache.
struct GroupMerger {
  const Isa& isa;
  ascref_type type;
  const uint8_t* records;

  struct Halves {
    Run low, high;
  };

  Halves halves(size_t first, size_t count, RunStack stack) const {  // NOLINT(misc-no-recursion)
    const size_t low_count = count / 2;
    const Run low = sorted(first, low_count, stack);
    return {low, sorted(first + low_count, count - low_count, stack)};
  }

  Run sorted(size_t first, size_t count, RunStack& stack) const {  // NOLINT(misc-no-recursion)
    const size_t tag = first * kPairGroup;
    if (count == 1)
      return words_of(isa, type, {records + tag * kPairBytes, kPairGroup}, tag, stack);
    uint64_t* words = stack.push(count * kPairGroup);
    const Halves both = halves(first, count, stack);
    isa.merge_words(words, both.low, both.high);
    return {words, count * kPairGroup};
  }
};

}  // namespace

void merge_pairs(const Isa& isa, ascref_type type, uint8_t* dst, Queues queues, uint64_t* scratch) {
  constexpr size_t kWorthLookingForStretches = 512;
  if (total_length(queues) >= kWorthLookingForStretches) {
    dst += merge_stretches(type, dst, queues) * kPairBytes;
  }
  RunStack stack(scratch);
  const uint8_t* input = line_up(queues, stack);
  Run runs[4];
  size_t count = 0;
  for (const Queue& queue : queues) {
    if (queue.length == 0) continue;
    runs[count++] = words_of(isa, type, queue, (queue.records - input) / kPairBytes, stack);
  }
  if (count == 0) return;
  if (count == 1) runs[count++] = {stack.push(0), 0};
  // Words are unique, so the runs may be paired in any order.
  for (size_t i = 0; count > 2; ++i) {
    const Run& last = runs[--count];
    const size_t length = runs[i].length + last.length;
    uint64_t* words = stack.push(length);
    isa.merge_words(words, runs[i], last);
    runs[i] = {words, length};
  }
  isa.merge_records(dst, runs[0], runs[1], input);
}

void sort_pairs(const Isa& isa, ascref_type type, uint8_t* dst, const uint8_t* scores,
                const uint8_t* indices, size_t groups, uint64_t* scratch) {
  if (groups <= 1) return isa.bitsort(type, dst, scores, indices, groups);
  if (isa.try_sort != nullptr &&
      isa.try_sort(type, dst, scores, indices, groups * kPairGroup, scratch))
    return;
  auto* records = reinterpret_cast<uint8_t*>(scratch);
  isa.bitsort(type, records, scores, indices, groups);
  const auto both =
      GroupMerger{isa, type, records}.halves(0, groups, RunStack(scratch + groups * kPairGroup));
  isa.merge_records(dst, both.low, both.high, records);
}

}  // namespace ascref
