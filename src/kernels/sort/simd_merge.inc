// Merging runs of words, kStep at a time. Included by simd.cpp once for each instruction set.

constexpr size_t kWordLanes = kLanes<double>;
constexpr size_t kStepVectors = kStep / kWordLanes;

// The order key of each pair record, in the low half of its lane.
HWY_INLINE Vec<uint32_t> order_keys(const uint8_t* records, bool half) {
  const Tag<uint32_t> d;
  const Tag<float> sign;  // a float blend reads the sign bit and nothing else
  Vec<uint32_t> bits = load_vector<uint32_t>(records);
  if (half) bits = hn::ShiftLeft<16>(bits);
  const Vec<uint32_t> positive = hn::Sub(hn::Set(d, 0x80000000), bits);
  return hn::BitCast(d, hn::IfNegativeThenElse(hn::BitCast(sign, bits), hn::BitCast(sign, bits),
                                               hn::BitCast(sign, positive)));
}

// The keys of two vectors of records, in an order of lanes that is the same for any records.
HWY_INLINE Vec<int32_t> mixed_keys(const uint8_t* records, bool half) {
  const Tag<int32_t> d;
  const Vec<uint64_t> later =
      hn::ShiftLeft<32>(load_vector<uint64_t>(records + kWordLanes * kPairBytes));
  const Vec<int32_t> bits = hn::OddEven(hn::BitCast(d, later), load_vector<int32_t>(records));
  return signed_keys(half ? hn::ShiftLeft<16>(bits) : bits);
}

bool is_sorted(ascref_type type, const Queue& queue) {
  if (queue.length <= kLanes<int32_t>) return kPortable.is_sorted(type, queue);
  const bool half = type == ASCREF_F16;
  const auto rises_from = [&](size_t i) HWY_ATTR {
    const uint8_t* records = queue.records + i * kPairBytes;
    return hn::Gt(mixed_keys(records, half), mixed_keys(records - kPairBytes, half));
  };
  const size_t last = queue.length - kLanes<int32_t>;
  auto rises = rises_from(last);
  for (size_t i = 1; i < last; i += kLanes<int32_t>) rises = hn::Or(rises, rises_from(i));
  return hn::AllFalse(Tag<int32_t>(), rises);
}

void make_words(ascref_type type, uint64_t* words, const Queue& queue, uint64_t first_tag) {
  const Tag<uint64_t> d;
  const bool half = type == ASCREF_F16;
  const Queue source = queue;
  Vec<uint64_t> tags = hn::Add(hn::Set(d, kWordBias | first_tag), hn::Iota(d, 0));
  size_t i = 0;
  for (; i + kWordLanes <= source.length; i += kWordLanes) {
    const Vec<uint32_t> keys = order_keys(source.records + i * kPairBytes, half);
    store_vector(words + i,
                 hn::Or(tags, hn::MulEven(keys, hn::Set(Tag<uint32_t>(), 1U << kWordKeyShift))));
    tags = hn::Add(tags, hn::Set(d, kWordLanes));
  }
  if (i < source.length) {
    kPortable.make_words(type, words + i, {source.records + i * kPairBytes, source.length - i},
                         first_tag + i);
  }
}

// Each of these two swaps half of `a` with half of `b`, and is its own inverse.
HWY_INLINE void exchange_halves(Vec<double>& a, Vec<double>& b) {
  const Vec<double> lower = hn::ConcatLowerLower(Tag<double>(), b, a);
  b = hn::ConcatUpperUpper(Tag<double>(), b, a);
  a = lower;
}

HWY_INLINE void exchange_neighbours(Vec<double>& a, Vec<double>& b) {
  const Vec<double> even = hn::InterleaveLower(Tag<double>(), a, b);
  b = hn::InterleaveUpper(Tag<double>(), a, b);
  a = even;
}

// Sorts kStep words that rise and then fall, or fall and then rise.
HWY_INLINE void sort_bitonic(Vec<double> (&words)[kStepVectors], uint64_t* dst) {
  halve<kStepVectors>(words);
#pragma GCC unroll 4
  for (size_t v = 0; v < kStepVectors; v += 2) {
    Vec<double> a = words[v];
    Vec<double> b = words[v + 1];
    if constexpr (kWordLanes == 4) {
      exchange_halves(a, b);
      order(a, b);
    }
    exchange_neighbours(a, b);
    order(a, b);
    exchange_neighbours(a, b);
    if constexpr (kWordLanes == 4) exchange_halves(a, b);
    store_vector(dst + v * kWordLanes, a);
    store_vector(dst + (v + 1) * kWordLanes, b);
  }
}

// Writes the least (or with kBack the greatest) kStep of the words at `a` and at `b`, in order, and
// returns how many were a's. Only that count carries to the next step; the sorting overlaps it.
template <bool kBack>
HWY_INLINE size_t merge_step(uint64_t* dst, const uint64_t* a, const uint64_t* b) {
  const Tag<double> d;
  Vec<double> words[kStepVectors];
  size_t from_a = 0;
#pragma GCC unroll 8
  for (size_t v = 0; v < kStepVectors; ++v) {
    const Vec<double> x = load_vector<double>(a + v * kWordLanes);
    const Vec<double> y = hn::Reverse(d, load_vector<double>(b + kStep - (v + 1) * kWordLanes));
    from_a += hn::CountTrue(d, kBack ? hn::Lt(y, x) : hn::Lt(x, y));
    words[v] = kBack ? hn::Max(x, y) : hn::Min(x, y);
  }
  sort_bitonic(words, dst);
  return from_a;
}

// Works from both ends at once, which gives the CPU two independent chains of steps. `sink.at(i)`
// says where the step that starts at output i writes, and `sink.done(i)` follows it.
template <class Sink>
HWY_INLINE void merge(const Run& a, const Run& b, Sink& sink) {
  const uint64_t* front_a = a.words;
  const uint64_t* front_b = b.words;
  const uint64_t* back_a = a.words + a.length - kStep;
  const uint64_t* back_b = b.words + b.length - kStep;
  size_t front = 0;
  size_t back = a.length + b.length;
  for (; front + kStep < back; front += kStep) {
    back -= kStep;
    const size_t first = merge_step<false>(sink.at(front, 0), front_a, front_b);
    const size_t last = merge_step<true>(sink.at(back, 1), back_a, back_b);
    front_a += first;
    front_b += kStep - first;
    back_a -= last;
    back_b -= kStep - last;
    sink.done(front, 0);
    sink.done(back, 1);
  }
  if (front < back) {
    merge_step<false>(sink.at(front, 0), front_a, front_b);
    sink.done(front, 0);
  }
}

struct WordSink {
  uint64_t* dst;

  HWY_INLINE uint64_t* at(size_t first, size_t /*end*/) const { return dst + first; }
  HWY_INLINE void done(size_t /*first*/, size_t /*end*/) const {}
};

struct RecordSink {
  uint8_t* dst;
  const uint8_t* input;
  alignas(32) uint64_t words[2][kStep];

  HWY_INLINE uint64_t* at(size_t /*first*/, size_t end) { return words[end]; }
  HWY_INLINE void done(size_t first, size_t end) const {
    const uint8_t* from = input;  // or each store would make the compiler load it again
    uint8_t* out = dst + first * kPairBytes;
#pragma GCC unroll 16
    for (size_t i = 0; i < kStep; ++i)
      store(out + i * kPairBytes, tagged_record(from, words[end] + i));
  }
};

// A step writes kStep outputs, so a merge with fewer is left to the plain code.
void merge_words(uint64_t* dst, const Run& a, const Run& b) {
  if (a.length + b.length < kStep) return kPortable.merge_words(dst, a, b);
  WordSink sink{dst};
  merge(a, b, sink);
}

void merge_records(uint8_t* dst, const Run& a, const Run& b, const uint8_t* input) {
  if (a.length + b.length < kStep) return kPortable.merge_records(dst, a, b, input);
  RecordSink sink;
  sink.dst = dst;
  sink.input = input;
  merge(a, b, sink);
}
