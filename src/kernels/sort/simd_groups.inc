// Many short sorts or merges at once, one in each column of the network. Included by simd.cpp once
// for each instruction set. Bits is uint32_t for float scores and uint16_t for half ones.
//
// A word is a key whose lowest byte has given way to that of its record's position.

HWY_INLINE Row make_short_words(Vec<int32_t> keys, Row positions) {
  const Tag<uint32_t> d;
  const Row rising = hn::Xor(hn::BitCast(d, keys), hn::Set(d, INT32_MAX));
  return hn::OrAnd(positions, rising, hn::Set(d, ~0xFFU));
}

// `keys_at` gives the signed keys from a position on. The columns after the first `used` repeat the
// last.
template <size_t kRows, class Keys>
HWY_INLINE void fill_columns(Table table, size_t used, const Keys& keys_at) {
  const Tag<uint32_t> d;
#pragma GCC unroll 4
  for (size_t first = 0; first < kRows; first += kColumns) {
    const Row positions = hn::Iota(d, first);
    Row rows[kColumns];
#pragma GCC unroll 16
    for (size_t column = 0; column < kColumns; ++column)
      rows[column] =
          make_short_words(keys_at(std::min(column, used - 1) * kRows + first), positions);
    transpose(rows);
#pragma GCC unroll 16
    for (size_t i = 0; i < kColumns; ++i) table.store(first + i, rows[i]);
  }
}

// Writes the records that the first `used` columns name. Those of each column start `step` records
// after those of the last. Inlined, it would take the words from registers, which is slower.
template <size_t kRows>
HWY_NOINLINE void gather_columns(uint8_t* dst, const uint32_t* words, size_t used,
                                 const uint8_t* records, size_t step) {
  for (size_t column = 0; column < used; ++column, records += step * kPairBytes) {
    const auto position = [&](size_t row) {
      return load<uint8_t>(words + row * kColumns + column);
    };
#pragma GCC unroll 16
    for (size_t row = 0; row < kRows; row += 2, dst += 2 * kPairBytes)
      copy_two(dst, records, position(row), position(row + 1));
  }
}

// Writes the group that each of the first `used` columns has sorted.
template <class Bits>
HWY_INLINE void gather_groups(uint8_t* dst, Table table, size_t used, const uint8_t* scores,
                              const uint8_t* indices) {
#if HWY_TARGET == HWY_AVX3
  // A group fits two vectors, from which one instruction picks.
  for (size_t first = 0; first < kPairGroup; first += kColumns) {
    Row positions[kColumns];
#pragma GCC unroll 16
    for (size_t i = 0; i < kColumns; ++i) positions[i] = table.load(first + i);
    transpose(positions);
#pragma GCC unroll 16
    for (size_t column = 0; column < kColumns; ++column) {
      if (column == used) break;
      const size_t group = column * kPairGroup;
      const Row best = pick(load_bits<Bits>(scores, group),
                            load_bits<Bits>(scores, group + kColumns), positions[column]);
      const Row payloads = pick(load_bits<uint32_t>(indices, group),
                                load_bits<uint32_t>(indices, group + kColumns), positions[column]);
      store_pairs(dst + (group + first) * kPairBytes, best, payloads);
    }
  }
#else
  alignas(64) uint8_t records[kColumns * kPairGroup * kPairBytes];
  pair_up<Bits>(records, scores, indices, used * kPairGroup);
  gather_columns<kPairGroup>(dst, table.words, used, records, kPairGroup);
#endif
}

// A bit for each sorted column that may be out of order, since two of its words lost what differed.
template <class Bits>
HWY_INLINE uint32_t doubtful_columns(Table table, size_t used) {
  if constexpr (sizeof(Bits) == 2) return 0;
  const Tag<int32_t> d;
  Row closest = hn::Set(Tag<uint32_t>(), UINT32_MAX);
#pragma GCC unroll 32
  for (size_t row = 1; row < table.rows; ++row)
    closest = hn::Min(closest, hn::Xor(table.load(row - 1), table.load(row)));
  return bits_of(hn::Eq(hn::BitCast(d, hn::ShiftRight<8>(closest)), hn::Zero(d))) &
         ((1U << used) - 1);
}

// Sorts the doubtful groups of floats again where they are out of order, and returns how many.
size_t settle_groups(uint32_t doubtful, uint8_t* dst, const uint8_t* scores,
                     const uint8_t* indices) {
  size_t counted = 0;
  while (doubtful != 0) {
    const size_t group = __builtin_ctz(doubtful);
    const size_t first = group * kPairGroup;
    size_t run = 1;
    if (!is_sorted(ASCREF_F32, {dst + first * kPairBytes, kPairGroup})) {
      run = __builtin_ctz(~doubtful >> group);  // counting is faster for several at once
      count_groups(dst + first * kPairBytes, scores + 4 * first, indices + 4 * first, run);
      counted += run;
    }
    doubtful &= UINT32_MAX << (group + run);
  }
  return counted;
}

struct SortRows {
  template <size_t kCount>
  static HWY_INLINE void on(Row* rows) {
    sort_rows<kCount>(rows);
  }
};

// Sorts up to kColumns groups. Returns how many had to be sorted again, by counting.
template <class Bits>
size_t sort_batch(uint8_t* dst, const uint8_t* scores, const uint8_t* indices, size_t groups) {
  alignas(64) uint32_t words[kColumns * kPairGroup];
  const Table table = {words, kPairGroup};
  fill_columns<kPairGroup>(
      table, groups, [&](size_t i) HWY_ATTR { return signed_keys(load_scores<Bits>(scores, i)); });
  pass<SortRows, kRegisters>(table, kRegisters);
  if (kRegisters < kPairGroup) merge_runs(table, kPairGroup);
  gather_groups<Bits>(dst, table, groups, scores, indices);
  return settle_groups(doubtful_columns<Bits>(table, groups), dst, scores, indices);
}

template <size_t kRows, size_t kWidth = 2>
HWY_INLINE void merge_columns_in_registers(Row* rows) {
  StartMergeOfColumns<kWidth>::template on<kRows>(rows);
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
  SortColumns::on<kRows>(rows);
  merge_columns_in_registers<kRows>(rows);

  alignas(64) uint32_t words[kPairGroup];
  const Table table = {words, kRows};
#pragma GCC unroll 8
  for (size_t i = 0; i < kRows; ++i) table.store(i, rows[i]);
  gather_columns<kRows>(dst, words, kColumns, records, 0);
  const bool is_doubtful = sizeof(Bits) == 4 && has_tied_prefixes(table, 0xFF);
  return is_doubtful && settle_groups(1, dst, scores, indices) != 0;
}

template <class Bits>
void sort_groups_by_prefix(uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
                           size_t groups) {
  size_t done = 0;
  for (size_t counted = 0; done < groups && 2 * counted <= done;) {
    const size_t first = done * kPairGroup;
    const size_t batch = 2 * (groups - done) > kColumns ? std::min(groups - done, kColumns) : 1;
    uint8_t* const to = dst + first * kPairBytes;
    const uint8_t* const from = scores + first * sizeof(Bits);
    counted += batch > 1 ? sort_batch<Bits>(to, from, indices + 4 * first, batch)
                         : sort_group<Bits>(to, from, indices + 4 * first);
    done += batch;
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
  while (repeats - done >= std::max<size_t>(4, kColumns / 2)) {
    const size_t batch = std::min(repeats - done, kColumns);
    const uint8_t* const from = records + done * kRows * kPairBytes;
    uint8_t* const to = dst + done * kRows * kPairBytes;
    fill_columns<kRows>(
        table, batch, [&](size_t i) HWY_ATTR { return record_keys<Bits>(from + i * kPairBytes); });
    merge_runs(table, kRows / 2);
    merge_runs(table, kRows);
    gather_columns<kRows>(to, words, batch, from, kRows);
    for (uint32_t left = doubtful_columns<Bits>(table, batch); left != 0; left &= left - 1) {
      if (!repair(to + __builtin_ctz(left) * kRows * kPairBytes, kRows)) return done;
    }
    done += batch;
  }
  return done;
}

size_t try_merge_groups(ascref_type type, uint8_t* dst, const uint8_t* records, size_t repeats) {
  return (type == ASCREF_F32 ? merge_batches<uint32_t> : merge_batches<uint16_t>)(dst, records,
                                                                                  repeats);
}
