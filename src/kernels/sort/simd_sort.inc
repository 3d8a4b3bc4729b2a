// The full sort, and the search for a row's best. Included by simd.cpp once for each instruction
// set. Bits is uint32_t for float scores and uint16_t for half ones.
//
// The network sorts words that hold a prefix of a score's key above its position. The few records
// whose prefixes tie are then put right by insertion.

HWY_INLINE Vec<int32_t> magnitudes(Vec<int32_t> scores) {
  return hn::And(scores, hn::Set(Tag<int32_t>(), INT32_MAX));
}

// The part of all keys that one row uses. Prefixes spend no bits on the magnitudes outside it.
struct KeyRange {
  int32_t floor, ceiling;
  bool has_positive, has_negative;
};

// Zeros and huge padding, such as an infinity, lie just outside the range.
template <class Bits>
KeyRange key_range(const uint8_t* scores, size_t count) {
  constexpr int32_t kHuge = 0x7B800000;
  const Tag<int32_t> d;
  // Each offset makes the magnitudes that do not count wrap around to the losing end.
  const Vec<int32_t> zero_loses = hn::Set(d, INT32_MAX);
  const Vec<int32_t> huge_loses = hn::Set(d, INT32_MAX - kHuge);
  Vec<int32_t> least = hn::Set(d, INT32_MAX);
  Vec<int32_t> most = huge_loses;
  Vec<int32_t> any = hn::Zero(d);
  Vec<int32_t> all = hn::Set(d, -1);
  for (size_t i = 0; i < count; i += kColumns) {
    const Vec<int32_t> bits = load_scores<Bits>(scores, i);
    least = hn::Min(least, hn::Add(magnitudes(bits), zero_loses));
    most = hn::Max(most, hn::Add(magnitudes(bits), huge_loses));
    any = hn::Or(any, bits);
    all = hn::And(all, bits);
  }
  const int32_t high = hn::GetLane(hn::MaxOfLanes(d, hn::Sub(most, huge_loses)));
  const int64_t low =
      std::min<int64_t>(high, int64_t{hn::GetLane(hn::MinOfLanes(d, least))} - INT32_MIN + 1);
  const auto gap = static_cast<int32_t>((high - low) / 1024 + 1);
  return {static_cast<int32_t>(std::max<int64_t>(low - gap, 0)), high + gap,
          !hn::AllTrue(d, hn::Lt(all, hn::Zero(d))), !hn::AllFalse(d, hn::Lt(any, hn::Zero(d)))};
}

inline int bit_width(uint32_t value) { return 32 - __builtin_clz(value | 1); }

template <class Bits>
void make_prefixes(Table table, const uint8_t* scores, size_t count, int position_bits) {
  const Tag<int32_t> d;
  const Tag<uint32_t> du;
  const KeyRange range = key_range<Bits>(scores, count);
  const auto side = static_cast<uint32_t>(range.ceiling - range.floor);
  const uint32_t zero = range.has_positive ? side : 0;
  const int unused_bits = 32 - bit_width(zero + (range.has_negative ? side : 0));
  const Vec<int32_t> floor = hn::Set(d, range.floor);
  const Row prefix_mask = hn::Set(du, UINT32_MAX << position_bits);
  Row positions = hn::Iota(du, 0);
  for (size_t row = 0; row < count / kColumns; ++row) {
    const Vec<int32_t> bits = load_scores<Bits>(scores, row * kColumns);
    const Vec<int32_t> size =
        hn::Sub(hn::Clamp(magnitudes(bits), floor, hn::Set(d, range.ceiling)), floor);
    const Row key = hn::Add(hn::Set(du, zero),
                            hn::BitCast(du, hn::IfNegativeThenElse(bits, size, hn::Neg(size))));
    table.store(row, hn::OrAnd(positions, hn::ShiftLeftSame(key, unused_bits), prefix_mask));
    positions = hn::Add(positions, hn::Set(du, kColumns));
  }
  std::fill(table.words + count, table.words + table.rows * kColumns, UINT32_MAX);
}

// It takes the table in bands, so that the columns of a band are read from the nearest cache.
void gather_records(uint8_t* dst, Table table, const uint8_t* records, size_t count,
                    uint32_t position_mask) {
  constexpr size_t kBandRows = 128;
  for (size_t top = 0; top < table.rows; top += kBandRows) {
    const uint32_t* words = table.words + top * kColumns;
    for (size_t first = top; first < count; first += table.rows, ++words) {
      const size_t length = std::min({kBandRows, table.rows - top, count - first});
#pragma GCC unroll 8
      for (size_t i = 0; i < length; ++i) {
        const size_t position = words[i * kColumns] & position_mask;
        store(dst + (first + i) * kPairBytes, load<uint64_t>(records + position * kPairBytes));
      }
    }
  }
}

template <class Bits>
HWY_INLINE uint32_t key_of(uint64_t record) {
  return order_key(static_cast<uint32_t>(record << (32 - 8 * sizeof(Bits))));
}

// An insertion sort that visits only where a score rises. It gives up when that is no longer cheap.
template <class Bits>
bool repair(uint8_t* records, size_t count) {
  constexpr ptrdiff_t kMovesPerInsertion = 8;
  const auto at = [&](size_t i) { return load<uint64_t>(records + i * kPairBytes); };
  auto budget = static_cast<ptrdiff_t>(2 * count);
  size_t next = 1;
  for (size_t first = 1; first < count; first += kPairGroup) {
    const size_t start = std::min(first, count - kPairGroup);
    uint32_t rises = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < kPairGroup; i += kColumns) {
      const uint8_t* here = records + (start + i) * kPairBytes;
      rises |= bits_of(hn::Gt(record_keys<Bits>(here), record_keys<Bits>(here - kPairBytes))) << i;
    }
    for (; rises != 0; rises &= rises - 1) {
      next = std::max(next, start + __builtin_ctz(rises));
      for (; next < count && key_of<Bits>(at(next)) < key_of<Bits>(at(next - 1)); ++next) {
        const uint64_t record = at(next);
        size_t place = next;
        do {
          store(records + place * kPairBytes, at(place - 1));
        } while (--place != 0 && key_of<Bits>(record) < key_of<Bits>(at(place - 1)));
        store(records + place * kPairBytes, record);
        budget -= kMovesPerInsertion + static_cast<ptrdiff_t>(next - place);
        if (budget < 0) return false;
      }
    }
  }
  return true;
}

inline uint32_t* aligned_words(uint64_t* scratch) {
  return reinterpret_cast<uint32_t*>(round_up(reinterpret_cast<uintptr_t>(scratch), 64));
}

template <class Bits>
bool sort_by_prefix(uint8_t* dst, const uint8_t* scores, const uint8_t* indices, size_t count,
                    uint64_t* scratch) {
  const Table table = {aligned_words(scratch), table_rows(count)};
  auto* records = reinterpret_cast<uint8_t*>(table.words + table.rows * kColumns);
  const int position_bits = bit_width(count - 1);
  make_prefixes<Bits>(table, scores, count, position_bits);
  sort_table(table);
  pair_up<Bits>(records, scores, indices, count);
  gather_records(dst, table, records, count, (1U << position_bits) - 1);
  return repair<Bits>(dst, count);
}

bool try_sort(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
              size_t count, uint64_t* scratch) {
  return (type == ASCREF_F32 ? sort_by_prefix<uint32_t>
                             : sort_by_prefix<uint16_t>)(dst, scores, indices, count, scratch);
}

// The best scores of kContenderGroups parts of a row are that many different scores of it, so the
// k-th of them is no better than the row's own k-th.
template <class Bits>
size_t find_contenders_of(uint32_t* positions, const uint8_t* scores, size_t count, size_t k) {
  const Tag<int32_t> d;
  const auto keys = [&](size_t i) HWY_ATTR { return signed_keys(load_scores<Bits>(scores, i)); };
  alignas(64) uint32_t words[kContenderGroups];
  const Table table = {words, kContenderGroups / kColumns};
  for (size_t row = 0; row < table.rows; ++row) {
    Vec<int32_t> best = keys(row * kColumns);
    for (size_t i = row * kColumns + kContenderGroups; i < count; i += kContenderGroups)
      best = hn::Max(best, keys(i));
    table.store(row, hn::BitCast(Tag<uint32_t>(), hn::Sub(hn::Set(d, INT32_MAX), best)));
  }
  sort_table(table);
  const Vec<int32_t> bar = hn::Set(d, static_cast<int32_t>(INT32_MAX - table.sorted(k - 1) - 1));
  size_t found = 0;
  for (size_t first = 0; first < count; first += kPairGroup) {
    uint32_t passed = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < kPairGroup; i += kColumns) {
      passed |= bits_of(hn::Gt(keys(first + i), bar)) << i;
    }
    for (; passed != 0; passed &= passed - 1) positions[found++] = first + __builtin_ctz(passed);
  }
  return found;
}

size_t find_contenders(ascref_type type, uint32_t* positions, const uint8_t* scores, size_t count,
                       size_t k) {
  return (type == ASCREF_F32 ? find_contenders_of<uint32_t>
                             : find_contenders_of<uint16_t>)(positions, scores, count, k);
}
