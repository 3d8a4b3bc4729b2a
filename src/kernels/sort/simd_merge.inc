// Merging two sorted queues. Included by simd.cpp once for each instruction set. Bits is uint32_t
// for float scores and uint16_t for half ones.
//
// Only the keys are merged. That gives the sources of each step, by which its records are dealt.

constexpr size_t kStepRows = kStep / kColumns;

template <class Bits>
bool never_rises(const Queue& queue) {
  const auto rises_from = [&](size_t i) HWY_ATTR {
    const uint8_t* records = queue.records + i * kPairBytes;
    return hn::Gt(mixed_keys<Bits>(records), mixed_keys<Bits>(records - kPairBytes));
  };
  const size_t last = queue.length - kColumns;
  auto rises = rises_from(last);
  for (size_t i = 1; i < last; i += kColumns) rises = hn::Or(rises, rises_from(i));
  return hn::AllFalse(Tag<int32_t>(), rises);
}

bool is_sorted(ascref_type type, const Queue& queue) {
  if (queue.length <= kColumns) return kPortable.is_sorted(type, queue);
  return type == ASCREF_F32 ? never_rises<uint32_t>(queue) : never_rises<uint16_t>(queue);
}

// Keys of a row of records, forwards or backwards. A smaller one comes first, and none is
// INT32_MAX.
template <class Bits, int kDirection>
HWY_INLINE Vec<int32_t> rising_keys(const uint8_t* records) {
  const Tag<int32_t> d;
  alignas(64) static constexpr auto kOrder = [] {
    std::array<int32_t, kColumns> order = {};
    for (size_t i = 0; i < kColumns; ++i)
      order[kDirection > 0 ? i : kColumns - 1 - i] = 2 * i % kColumns + i / kRowRecords;
    return order;
  }();
  return hn::TableLookupLanes(hn::Not(mixed_keys<Bits>(records)),
                              hn::SetTableIndices(d, kOrder.data()));
}

// Writes the keys of a queue away from `origin`, and then a step of sentinels, so that no step
// needs to know where a queue ends.
template <class Bits, int kDirection>
HWY_INLINE void write_keys(int32_t* origin, Queue queue) {
  const auto place = [&](size_t i, size_t n) {
    return kDirection > 0 ? origin + i : origin - i - n;
  };
  const auto write_from = [&](size_t i) HWY_ATTR {
    store_vector(place(i, kColumns), rising_keys<Bits, kDirection>(queue.records + i * kPairBytes));
  };
  if (queue.length >= kColumns) {
    for (size_t i = 0; i + kColumns < queue.length; i += kColumns) write_from(i);
    write_from(queue.length - kColumns);
  } else {
    for (size_t i = 0; i < queue.length; ++i) {
      const auto record = load<uint64_t>(queue.records + i * kPairBytes);
      *place(i, 1) = static_cast<int32_t>(key_of<Bits>(record) + INT32_MAX);
    }
  }
  for (size_t i = 0; i < kStep; i += kColumns)
    store_vector(place(queue.length + i, kColumns), hn::Set(Tag<int32_t>(), INT32_MAX));
}

// The next kStep keys of the merge, which rise and then fall. In its word, the sign of a key has
// given way to its source.
struct Step {
  Vec<int32_t> keys[kStepRows];
  Row words[kStepRows];
  size_t from_second;
};

HWY_INLINE Step choose_step(const int32_t* first, const int32_t* second) {
  const Tag<int32_t> d;
  Step step = {};
#pragma GCC unroll 8
  for (size_t i = 0; i < kStepRows; ++i) {
    const Vec<int32_t> x = load_vector<int32_t>(first + i * kColumns);
    const Vec<int32_t> y = load_vector<int32_t>(second - kStep + i * kColumns);
    const auto is_second = hn::Lt(y, x);
    step.keys[i] = hn::Min(x, y);
    const Vec<int32_t> doubled = hn::Add(step.keys[i], step.keys[i]);
    step.words[i] = hn::BitCast(Tag<uint32_t>(), hn::Sub(doubled, hn::VecFromMask(d, is_second)));
    step.from_second += hn::CountTrue(d, is_second);
  }
  return step;
}

// Sorts the words of keys that have one sign.
HWY_INLINE uint32_t sources_of(Row (&words)[kStepRows]) {
  halve<kStepRows>(words);
  uint32_t sources = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < kStepRows; i += 2) {
    halve_columns<kColumns / 2>(words[i], words[i + 1]);
    sources |= (odd_lanes(words[i]) | odd_lanes(words[i + 1]) << kColumns) << i * kColumns;
  }
  return sources;
}

// The one step of a merge in which the sign may change is sorted once for each sign.
HWY_NOINLINE uint32_t sources_across_zero(const int32_t* first, const int32_t* second) {
  const Tag<int32_t> d;
  const Step step = choose_step(first, second);
  Row early[kStepRows];
  Row late[kStepRows];
  size_t negative = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < kStepRows; ++i) {
    const Row is_early = hn::BitCast(Tag<uint32_t>(), hn::BroadcastSignBit(step.keys[i]));
    early[i] = hn::Or(step.words[i], hn::Not(is_early));
    late[i] = hn::AndNot(is_early, step.words[i]);
    negative += hn::CountTrue(d, hn::Lt(step.keys[i], hn::Zero(d)));
  }
  const auto is_late = static_cast<uint32_t>(UINT64_MAX << negative);
  return (sources_of(early) & ~is_late) | (sources_of(late) & is_late);
}

// The first queue's keys run up from the origin, and the second's down.
class KeyMerger {
 public:
  explicit KeyMerger(const int32_t* origin) : first_(origin), second_(origin) {}

  HWY_INLINE uint32_t next_sources() {
    const KeyMerger before = *this;
    Step step = choose_step(first_, second_);
    first_ += kStep - step.from_second;
    second_ -= step.from_second;
    if (HWY_LIKELY((before.signs() ^ signs()) >= 0)) return sources_of(step.words);
    return sources_across_zero(before.first_, before.second_);
  }

 private:
  // It is negative if the next key is.
  int32_t signs() const { return first_[0] | second_[-1]; }

  const int32_t* first_;
  const int32_t* second_;
};

template <class Bits>
void merge_queues(uint8_t* dst, Queue first, Queue second, uint64_t* scratch) {
  int32_t* const origin = reinterpret_cast<int32_t*>(aligned_words(scratch)) + kStep +
                          round_up(second.length, kColumns);
  write_keys<Bits, 1>(origin, first);
  write_keys<Bits, -1>(origin, second);
  KeyMerger keys(origin);
  Dealer dealer(dst, first, second);
  // The keys stay a step ahead, so that the CPU has work while it waits for their sort.
  uint32_t sources = keys.next_sources();
  while (dealer.left() > kStep) dealer.deal(std::exchange(sources, keys.next_sources()));
  dealer.deal(sources);
}

void merge(ascref_type type, uint8_t* dst, Queue first, Queue second, uint64_t* scratch) {
  (type == ASCREF_F32 ? merge_queues<uint32_t> : merge_queues<uint16_t>)(dst, first, second,
                                                                         scratch);
}
