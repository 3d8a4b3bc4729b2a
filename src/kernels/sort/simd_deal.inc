// Dealing out the records of two queues. Included by simd.cpp once for each instruction set.
//
// A step writes kStep records. Its sources have a bit for each, set if it is from the second queue.

constexpr size_t kStep = 32;
constexpr size_t kRowRecords = kColumns / 2;

inline uintptr_t address(const uint8_t* at) { return reinterpret_cast<uintptr_t>(at); }

HWY_INLINE void deal_records(uint8_t* dst, const uint8_t* first, const uint8_t* second,
                             uint32_t sources, size_t count) {
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i, sources >>= 1) {
    // Arithmetic chooses, since a branch would be mispredicted.
    const uintptr_t if_second = -uintptr_t{sources & 1};
    const uintptr_t head = address(first) ^ ((address(first) ^ address(second)) & if_second);
    store(dst + i * kPairBytes, load<uint64_t>(reinterpret_cast<const void*>(head)));
    first += kPairBytes & ~if_second;
    second += kPairBytes & if_second;
  }
}

// A row of output is dealt from a hand: its records of the first queue, then those of the second.
// For each pattern of sources, a deal has the lane of the hand that goes to each lane of the
// output. It is negative in the second queue's part of the hand. The widest rows have many deals,
// so those are packed.
using DealLane = std::conditional_t<kColumns == 16, int8_t, int32_t>;
alignas(64) constexpr auto kDeals = [] {
  std::array<std::array<DealLane, kColumns>, 1U << kRowRecords> deals = {};
  for (uint32_t sources = 0; sources < deals.size(); ++sources) {
    const int first_lanes = int{kColumns} - 2 * __builtin_popcount(sources);
    int next[2] = {0, first_lanes};
    for (int lane = 0; lane < int{kColumns}; ++lane) {
      const int from = next[sources >> lane / 2 & 1]++;
      deals[sources][lane] = static_cast<DealLane>(lane < first_lanes ? from : from + INT8_MIN);
    }
  }
  return deals;
}();

template <class Lane>
HWY_INLINE Vec<int32_t> load_deal(const Lane* lanes) {
  const auto deal = hn::Load(hn::Rebind<Lane, Tag<int32_t>>(), lanes);
  if constexpr (sizeof(Lane) == 1) {
    return hn::PromoteTo(Tag<int32_t>(), deal);
  } else {
    return deal;
  }
}

// It reads up to a row after what it takes from `first`, and before what it takes from `second`.
HWY_INLINE void deal_rows(uint8_t* dst, const uint8_t* first, const uint8_t* second,
                          uint32_t sources) {
  const Tag<float> d;  // a float blend reads the sign bit and nothing else
  size_t from_second = 0;
#pragma GCC unroll 16
  for (size_t i = 0; i < kStep; i += kRowRecords) {
    const Vec<int32_t> deal = load_deal(kDeals[(sources >> i) % kDeals.size()].data());
    const Vec<float> start = load_vector<float>(first + (i - from_second) * kPairBytes);
    from_second = __builtin_popcount(sources << (kStep - kRowRecords - i));
    const Vec<float> end = load_vector<float>(second + from_second * kPairBytes - kVectorBytes);
    const Vec<float> hand = hn::IfNegativeThenElse(hn::BitCast(d, deal), end, start);
    // The permutes of AVX ignore the higher bits of an index.
    const auto lanes = kColumns > 4 ? deal : hn::And(deal, hn::Set(Tag<int32_t>(), kColumns - 1));
    store_vector(dst + i * kPairBytes, hn::TableLookupLanes(hand, hn::IndicesFromVec(d, lanes)));
  }
}

// Deals by rows, except near the ends of the queues, where a row would read beyond them.
class Dealer {
 public:
  Dealer(uint8_t* dst, const Queue& first, const Queue& second)
      : dst_(dst),
        first_(first.records),
        second_(second.records),
        left_(first.length + second.length) {
    const uint8_t* const first_end = first.records + first.length * kPairBytes;
    // Where one queue follows the other, a row that strays from one stays within the other.
    const bool may_stray =
        first_end == second.records && first.length >= kRowRecords && second.length >= kRowRecords;
    const size_t margin = may_stray ? 0 : kVectorBytes;
    first_limit_ = address(first_end) - margin;
    second_floor_ = address(second.records) + margin;
  }

  size_t left() const { return left_; }

  HWY_INLINE void deal(uint32_t sources) {
    const size_t second_bytes = __builtin_popcount(sources) * kPairBytes;
    const size_t first_bytes = kStep * kPairBytes - second_bytes;
    if (left_ < kStep) return deal_records(dst_, first_, second_, sources, std::exchange(left_, 0));
    if (address(first_) + first_bytes <= first_limit_ && address(second_) >= second_floor_) {
      deal_rows(dst_, first_, second_, sources);
    } else if (first_bytes == 0 || second_bytes == 0) {
      std::memcpy(dst_, first_bytes != 0 ? first_ : second_, kStep * kPairBytes);
    } else {
      deal_records(dst_, first_, second_, sources, kStep);
    }
    dst_ += kStep * kPairBytes;
    first_ += first_bytes;
    second_ += second_bytes;
    left_ -= kStep;
  }

 private:
  uint8_t* dst_;
  const uint8_t* first_;
  const uint8_t* second_;
  size_t left_;
  uintptr_t first_limit_, second_floor_;
};
