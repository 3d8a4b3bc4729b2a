// The full sort. Included by simd.cpp once for each instruction set.
//
// The network sorts words that hold a prefix of a score's key above its position. The few records
// whose prefixes tie are then put right by insertion. Scores that crowd so that many would tie are
// sorted twice instead, by each half of their keys.

HWY_INLINE Vec<int32_t> magnitudes(Vec<int32_t> scores) {
  return hn::And(scores, hn::Set(Tag<int32_t>(), INT32_MAX));
}

// The part of all keys that one row uses. Prefixes spend no bits on the magnitudes outside it.
struct KeyRange {
  int32_t floor, ceiling;
  bool has_positive, has_negative;

  uint32_t side() const { return static_cast<uint32_t>(ceiling - floor); }
  uint32_t zero() const { return has_positive ? side() : 0; }
  int unused_bits() const { return __builtin_clz((zero() + (has_negative ? side() : 0)) | 1); }
};

// Zeros and huge padding, such as an infinity, lie just outside the range.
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
    const Vec<int32_t> bits = load_scores<uint32_t>(scores, i);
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

// `keys_at` gives rising keys from a position on. Their lowest bits give way to their positions.
template <class Keys>
HWY_INLINE void fill_table(Table table, size_t count, uint32_t position_mask, const Keys& keys_at) {
  const Tag<uint32_t> d;
  Row positions = hn::Iota(d, 0);
  for (size_t row = 0; row < count / kColumns; ++row) {
    table.store(row, hn::OrAnd(positions, keys_at(row * kColumns), hn::Set(d, ~position_mask)));
    positions = hn::Add(positions, hn::Set(d, kColumns));
  }
  std::fill(table.words + count, table.words + table.rows * kColumns, UINT32_MAX);
}

void make_prefixes(Table table, const uint8_t* scores, size_t count, const KeyRange& range,
                   uint32_t position_mask) {
  const Tag<int32_t> d;
  const Tag<uint32_t> du;
  const Row zero = hn::Set(du, range.zero());
  const int unused_bits = range.unused_bits();
  const Vec<int32_t> ceiling = hn::Set(d, range.ceiling);
  const Vec<int32_t> floor = hn::Set(d, range.floor);
  fill_table(table, count, position_mask, [&](size_t i) HWY_ATTR {
    const Vec<int32_t> bits = load_scores<uint32_t>(scores, i);
    const Vec<int32_t> size = hn::Sub(hn::Clamp(magnitudes(bits), floor, ceiling), floor);
    const Row key =
        hn::Add(zero, hn::BitCast(du, hn::IfNegativeThenElse(bits, size, hn::Neg(size))));
    return hn::ShiftLeftSame(key, unused_bits);
  });
}

// Whether a sample has so many keys within `reach` of each other that a repair would give up.
bool seems_crowded(const uint8_t* scores, size_t count, uint32_t reach) {
  constexpr size_t kSample = 128;
  if (count <= 16 * kSample) return false;  // a wasted try costs less than the samples would
  const Tag<int32_t> d;
  alignas(64) uint32_t words[kSample];
  const size_t stride = 4 * (count / kSample);
  for (size_t i = 0; i < kSample; ++i) words[i] = order_key(load<uint32_t>(scores + i * stride));
  const Table table = {words, kSample / kColumns};
  sort_table(table);
  size_t close = 0;
  for (size_t row = 1; row < table.rows; ++row) {
    const Vec<int32_t> gap = hn::BitCast(d, hn::Sub(table.load(row), table.load(row - 1)));
    close += hn::CountTrue(d, hn::And(hn::Gt(gap, hn::Zero(d)), hn::Lt(gap, hn::Set(d, reach))));
  }
  return close >= 2 + kSample * kSample / count;
}

// It takes the table in bands, so that the columns of a band are read from the nearest cache.
void gather_records(uint8_t* dst, Table table, const uint8_t* records, size_t count,
                    uint32_t position_mask) {
  constexpr size_t kBandRows = 128;
  for (size_t top = 0; top < table.rows; top += kBandRows) {
    const uint32_t* words = table.words + top * kColumns;
    for (size_t first = top; first < count; first += table.rows, ++words) {
      const size_t length = std::min({kBandRows, table.rows - top, count - first});
      const auto position = [&](size_t i) { return words[i * kColumns] & position_mask; };
#pragma GCC unroll 4
      for (size_t i = 0; i < length; i += 2)  // a table's rows are even
        copy_two(dst + (first + i) * kPairBytes, records, position(i), position(i + 1));
    }
  }
}

// Whether neighbours in a sorted table differ only in their positions. Padding does not count.
HWY_INLINE bool has_tied_prefixes(Table table, uint32_t position_mask) {
  const Tag<uint32_t> d;
  const auto distance = [&](Row a, Row b)
                            HWY_ATTR { return hn::Sub(hn::Xor(a, b), hn::Set(d, 1)); };
  Row closest = distance(table.load(table.rows - 1), hn::LoadU(d, table.words + 1));
  for (size_t row = 1; row < table.rows; ++row)
    closest = hn::Min(closest, distance(table.load(row - 1), table.load(row)));
  return !hn::AllFalse(d, hn::Lt(closest, hn::Set(d, position_mask)));
}

// Returns whether it has sorted the records. If not, `dst` has them with equal scores still in
// order.
bool sort_by_prefix(uint8_t* dst, Table table, uint8_t* records, const uint8_t* scores,
                    const uint8_t* indices, size_t count) {
  const uint32_t position_mask = UINT32_MAX >> __builtin_clz(count - 1);
  const KeyRange range = key_range(scores, count);
  if (seems_crowded(scores, count, position_mask >> range.unused_bits() >> 1)) {
    pair_up<uint32_t>(dst, scores, indices, count);
    return false;
  }
  make_prefixes(table, scores, count, range, position_mask);
  sort_table(table);
  pair_up<uint32_t>(records, scores, indices, count);
  gather_records(dst, table, records, count, position_mask);
  const bool is_likely_done = count <= 512;  // short positions leave long prefixes
  return (is_likely_done && !has_tied_prefixes(table, position_mask)) || repair(dst, count);
}

// A stable sort by the 16 bits of each key that a shift by kShift brings to the top. Bits is
// uint32_t for float scores and uint16_t for half ones.
template <class Bits, int kShift>
void sort_by_digit(uint8_t* dst, Table table, const uint8_t* records, size_t count) {
  const Tag<uint32_t> d;
  fill_table(table, count, UINT16_MAX, [&](size_t i) HWY_ATTR {
    const Row keys = hn::BitCast(d, record_keys<Bits>(records + i * kPairBytes));
    return hn::ShiftLeft<kShift>(hn::Sub(hn::Set(d, 0x80000000), keys));
  });
  sort_table(table);
  gather_records(dst, table, records, count, UINT16_MAX);
}

void sort(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
          size_t count, uint64_t* scratch) {
  const Table table = {aligned_words(scratch), table_rows(count)};
  auto* const records = reinterpret_cast<uint8_t*>(table.words + table.rows * kColumns);
  if (type == ASCREF_F16) {
    pair_up<uint16_t>(records, scores, indices, count);
    sort_by_digit<uint16_t, 0>(dst, table, records, count);
  } else if (!sort_by_prefix(dst, table, records, scores, indices, count)) {
    sort_by_digit<uint32_t, 16>(records, table, dst, count);
    sort_by_digit<uint32_t, 0>(dst, table, records, count);
  }
}
