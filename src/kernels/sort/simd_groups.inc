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

// `keys_at` gives the signed keys from a position on.
template <size_t kRows, class Keys>
HWY_INLINE void fill_columns(Table table, const Keys& keys_at) {
  const Tag<uint32_t> d;
#pragma GCC unroll 4
  for (size_t first = 0; first < kRows; first += kColumns) {
    Row rows[kColumns];
#pragma GCC unroll 8
    for (size_t column = 0; column < kColumns; ++column) {
      const Row rising =
          hn::Xor(hn::BitCast(d, keys_at(column * kRows + first)), hn::Set(d, INT32_MAX));
      const Row positions = hn::Add(hn::Iota(d, column * kRows % 256), hn::Set(d, first));
      rows[column] = hn::OrAnd(positions, rising, hn::Set(d, ~0xFFU));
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

// Returns how many of its kColumns groups had to be sorted again, by counting.
template <class Bits>
size_t sort_batch(uint8_t* dst, const uint8_t* scores, const uint8_t* indices) {
  alignas(64) uint32_t words[kColumns * kPairGroup];
  alignas(64) uint8_t records[kColumns * kPairGroup * kPairBytes];
  const Table table = {words, kPairGroup};
  fill_columns<kPairGroup>(
      table, [&](size_t i) HWY_ATTR { return signed_keys<int32_t>(load_scores<Bits>(scores, i)); });
  pass<8, false, sort_rows<8>>(table, 8);
  pass<16, true, start_merge<16>>(table, 16);
  pass<4, true, start_merge<4>>(table, 32);
  pass<8, false, halve<8>>(table, 8);
  pair_up<Bits>(records, scores, indices, kColumns * kPairGroup);
  gather_columns<kPairGroup>(dst, table, records);
  size_t counted = 0;
  for (uint32_t left = doubtful_columns<Bits>(table); left != 0; left &= left - 1) {
    const size_t first = __builtin_ctz(left) * kPairGroup;
    if (is_sorted(ASCREF_F32, {dst + first * kPairBytes, kPairGroup})) continue;
    count_groups(ASCREF_F32, dst + first * kPairBytes, scores + 4 * first, indices + 4 * first, 1);
    ++counted;
  }
  return counted;
}

void bitsort(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
             size_t groups) {
  const auto batch = type == ASCREF_F32 ? sort_batch<uint32_t> : sort_batch<uint16_t>;
  for (bool pays = true; pays && groups >= kColumns; groups -= kColumns) {
    pays = batch(dst, scores, indices) < kColumns / 2;
    dst += kColumns * kPairGroup * kPairBytes;
    scores += kColumns * kPairGroup * type_info(type).size;
    indices += kColumns * kPairGroup * 4;
  }
  count_groups(type, dst, scores, indices, groups);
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
