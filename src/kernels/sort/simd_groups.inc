// Many short sorts or merges at once, one in each column of the network. Included by simd.cpp once
// for each instruction set. Bits is uint32_t for float scores and uint16_t for half ones.
//
// A word is a key whose lowest byte has given way to that of its record's position.

HWY_INLINE void transpose(Row* rows) {
  const Tag<uint32_t> d;
  const Tag<uint64_t> pairs;
#pragma GCC unroll 4
  for (Row* r = rows; r != rows + kColumns; r += 4) {
    const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, r[0], r[1]));
    const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, r[2], r[3]));
    const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, r[0], r[1]));
    const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, r[2], r[3]));
    r[0] = hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23));
    r[1] = hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23));
    r[2] = hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23));
    r[3] = hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23));
  }
#pragma GCC unroll 4
  for (size_t i = 4; i < kColumns; ++i) {
    const Row lower = hn::ConcatLowerLower(d, rows[i], rows[i - 4]);
    rows[i] = hn::ConcatUpperUpper(d, rows[i], rows[i - 4]);
    rows[i - 4] = lower;
  }
}

HWY_INLINE Row make_short_words(Vec<int32_t> keys, Row positions) {
  const Tag<uint32_t> d;
  const Row rising = hn::Xor(hn::BitCast(d, keys), hn::Set(d, INT32_MAX));
  return hn::OrAnd(positions, rising, hn::Set(d, ~0xFFU));
}

// `keys_at` gives the signed keys from a position on.
template <size_t kRows, class Keys>
HWY_INLINE void fill_columns(Table table, const Keys& keys_at) {
  const Tag<uint32_t> d;
#pragma GCC unroll 4
  for (size_t first = 0; first < kRows; first += kColumns) {
    Row rows[kColumns];
#pragma GCC unroll 8
    for (size_t column = 0; column < kColumns; ++column) {
      const Row positions = hn::Add(hn::Iota(d, column * kRows % 256), hn::Set(d, first));
      rows[column] = make_short_words(keys_at(column * kRows + first), positions);
    }
    transpose(rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < kColumns; ++i) table.store(first + i, rows[i]);
  }
}

template <size_t kRows>
HWY_INLINE void gather_columns(uint8_t* dst, Table table, const uint8_t* records) {
  for (size_t column = 0; column < kColumns; ++column) {
    const uint8_t* const from = records + column * kRows / 256 * 256 * kPairBytes;
#pragma GCC unroll 32
    for (size_t row = 0; row < kRows; ++row, dst += kPairBytes) {
      const size_t position = load<uint8_t>(table.words + row * kColumns + column);
      store(dst, load<uint64_t>(from + position * kPairBytes));
    }
  }
}

// A bit for each sorted column that may be out of order, since two of its words lost what differed.
template <class Bits>
HWY_INLINE uint32_t doubtful_columns(Table table) {
  if constexpr (sizeof(Bits) == 2) return 0;
  const Tag<int32_t> d;
  Row closest = hn::Set(Tag<uint32_t>(), UINT32_MAX);
#pragma GCC unroll 32
  for (size_t row = 1; row < table.rows; ++row)
    closest = hn::Min(closest, hn::Xor(table.load(row - 1), table.load(row)));
  return bits_of(hn::Eq(hn::BitCast(d, hn::ShiftRight<8>(closest)), hn::Zero(d)));
}

// Sorts a doubtful group of floats again if it is out of order, and returns whether it was.
bool settle_group(uint8_t* dst, const uint8_t* scores, const uint8_t* indices) {
  if (is_sorted(ASCREF_F32, {dst, kPairGroup})) return false;
  count_groups(dst, scores, indices, 1);
  return true;
}

// Returns how many of its kColumns groups had to be sorted again, by counting.
template <class Bits>
size_t sort_batch(uint8_t* dst, const uint8_t* scores, const uint8_t* indices) {
  alignas(64) uint32_t words[kColumns * kPairGroup];
  alignas(64) uint8_t records[kColumns * kPairGroup * kPairBytes];
  const Table table = {words, kPairGroup};
  fill_columns<kPairGroup>(
      table, [&](size_t i) HWY_ATTR { return signed_keys(load_scores<Bits>(scores, i)); });
  pass<8, false, sort_rows<8>>(table, 8);
  pass<16, true, start_merge<16>>(table, 16);
  pass<4, true, start_merge<4>>(table, 32);
  pass<8, false, halve<8>>(table, 8);
  pair_up<Bits>(records, scores, indices, kColumns * kPairGroup);
  gather_columns<kPairGroup>(dst, table, records);
  size_t counted = 0;
  for (uint32_t left = doubtful_columns<Bits>(table); left != 0; left &= left - 1) {
    const size_t first = __builtin_ctz(left) * kPairGroup;
    counted += settle_group(dst + first * kPairBytes, scores + 4 * first, indices + 4 * first);
  }
  return counted;
}

template <size_t kRows, size_t kWidth = 2>
HWY_INLINE void merge_columns_in_registers(Row* rows) {
#pragma GCC unroll 4
  for (size_t i = 0; i < kRows / 2; ++i)
    order_mirrored_columns<kWidth>(rows[i], rows[kRows - 1 - i]);
  halve<kRows>(rows);
  if constexpr (kWidth < kColumns) merge_columns_in_registers<kRows, 2 * kWidth>(rows);
}

// One group, across all columns. Returns whether it had to be sorted again, by counting.
template <class Bits>
bool sort_group(uint8_t* dst, const uint8_t* scores, const uint8_t* indices) {
  constexpr size_t kRows = kPairGroup / kColumns;
  const Tag<uint32_t> d;
  Row rows[kRows];
#pragma GCC unroll 8
  for (size_t i = 0; i < kRows; ++i) {
    rows[i] = make_short_words(signed_keys(load_scores<Bits>(scores, i * kColumns)),
                               hn::Iota(d, i * kColumns));
  }
  alignas(64) uint8_t records[kPairGroup * kPairBytes];
  pair_up<Bits>(records, scores, indices, kPairGroup);
  sort_rows<kRows>(rows);
  merge_columns_in_registers<kRows>(rows);

  // A further row has the word that follows the end of each column.
  alignas(64) uint32_t words[kPairGroup + kColumns];
  const Table table = {words, kRows + 1};
#pragma GCC unroll 8
  for (size_t i = 0; i < kRows; ++i) table.store(i, rows[i]);
  const Row next = hn::And(hn::Iota(d, 1), hn::Set(d, kColumns - 1));
  table.store(kRows, hn::TableLookupLanes(rows[0], hn::IndicesFromVec(d, next)));
  const bool is_doubtful = doubtful_columns<Bits>(table) != 0;
  gather_columns<kRows>(dst, table, records);
  return is_doubtful && settle_group(dst, scores, indices);
}

template <class Bits>
void sort_groups_by_prefix(uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
                           size_t groups) {
  size_t done = 0;
  for (size_t counted = 0; done < groups && 2 * counted <= done;) {
    const size_t first = done * kPairGroup;
    const bool is_batch = groups - done >= kColumns;
    uint8_t* const to = dst + first * kPairBytes;
    counted += is_batch ? sort_batch<Bits>(to, scores + first * sizeof(Bits), indices + 4 * first)
                        : sort_group<Bits>(to, scores + first * sizeof(Bits), indices + 4 * first);
    done += is_batch ? kColumns : 1;
  }
  if (done == groups) return;
  // These are floats that crowd so that most groups would be sorted twice.
  const size_t first = done * kPairGroup;
  count_groups(dst + first * kPairBytes, scores + first * sizeof(Bits), indices + 4 * first,
               groups - done);
}

void bitsort(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
             size_t groups) {
  (type == ASCREF_F32 ? sort_groups_by_prefix<uint32_t>
                      : sort_groups_by_prefix<uint16_t>)(dst, scores, indices, groups);
}

template <class Bits>
size_t merge_batches(uint8_t* dst, const uint8_t* records, size_t repeats) {
  constexpr size_t kRows = 4 * kPairGroup;
  alignas(64) uint32_t words[kColumns * kRows];
  const Table table = {words, kRows};
  size_t done = 0;
  for (; done + kColumns <= repeats; done += kColumns) {
    const uint8_t* const from = records + done * kRows * kPairBytes;
    uint8_t* const to = dst + done * kRows * kPairBytes;
    fill_columns<kRows>(
        table, [&](size_t i) HWY_ATTR { return record_keys<Bits>(from + i * kPairBytes); });
    merge_runs(table, kRows / 2);
    merge_runs(table, kRows);
    gather_columns<kRows>(to, table, from);
    for (uint32_t left = doubtful_columns<Bits>(table); left != 0; left &= left - 1) {
      if (!repair<Bits>(to + __builtin_ctz(left) * kRows * kPairBytes, kRows)) return done;
    }
  }
  return done;
}

size_t try_merge_groups(ascref_type type, uint8_t* dst, const uint8_t* records, size_t repeats) {
  return (type == ASCREF_F32 ? merge_batches<uint32_t> : merge_batches<uint16_t>)(dst, records,
                                                                                  repeats);
}
