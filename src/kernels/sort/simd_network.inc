// A bitonic network that sorts 32-bit words. Included by simd.cpp once for each instruction set.
//
// Each vector is a row of a table, and the sorted order runs down one column after another. So all
// but a few stages compare whole rows, and need no shuffle.

struct Table {
  uint32_t* words;
  size_t rows;

  HWY_INLINE Row load(size_t row) const {
    return hn::Load(Tag<uint32_t>(), words + row * kColumns);
  }
  HWY_INLINE void store(size_t row, Row value) const {
    hn::Store(value, Tag<uint32_t>(), words + row * kColumns);
  }
  uint32_t sorted(size_t rank) const { return words[rank % rows * kColumns + rank / rows]; }
};

// The rows for `count` words: 5 to 8 times a power of two, so that at most a fifth is padding.
constexpr size_t table_rows(size_t count) {
  const size_t least = std::max<size_t>((count + kColumns - 1) / kColumns, 6);
  size_t unit = 2;
  while (8 * unit < least) unit *= 2;
  return round_up(least, unit);
}

HWY_INLINE void order(Row& low, Row& high) {
  const Row least = hn::Min(low, high);
  // An Intel core has one port for minima and maxima of 512 bits, and two for logic.
  high = kColumns == 16 ? hn::Xor3(low, high, least) : hn::Max(low, high);
  low = least;
}

// The stages that compare rows `kCount / 2` apart, then half as far, and so on.
template <size_t kCount>
HWY_INLINE void halve(Row* rows) {
  if constexpr (kCount > 1) {
#pragma GCC unroll 8
    for (size_t i = 0; i < kCount / 2; ++i) order(rows[i], rows[i + kCount / 2]);
    halve<kCount / 2>(rows);
    halve<kCount / 2>(rows + kCount / 2);
  }
}

// Batcher's network for 8, less the comparisons with rows that are not there.
template <size_t kCount>
HWY_INLINE void sort_rows(Row* rows) {
  constexpr uint8_t kPairs[][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                   {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                   {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
#pragma GCC unroll 19
  for (const auto& [low, high] : kPairs) {
    if (high < kCount) order(rows[low], rows[high]);
  }
}

// One pass over the table. In each run of `length` rows, `stages` gets kCount evenly spaced rows at
// a time. In a mirrored pass, the later half of them are the mirror images of the earlier half.
template <size_t kCount, bool kIsMirrored, void (*stages)(Row*)>
void pass(Table table, size_t length) {
  const size_t spacing = length / kCount;
  for (size_t run = 0; run < table.rows; run += length) {
    for (size_t first = 0; first < spacing; ++first) {
      const auto place = [&](size_t i) {
        return run + i * spacing + (kIsMirrored && i >= kCount / 2 ? spacing - 1 - first : first);
      };
      Row rows[kCount];
#pragma GCC unroll 16
      for (size_t i = 0; i < kCount; ++i) rows[i] = table.load(place(i));
      stages(rows);
#pragma GCC unroll 16
      for (size_t i = 0; i < kCount; ++i) table.store(place(i), rows[i]);
    }
  }
}

// The stages that compare columns kDistance apart, then half as far, and so on, in each of two
// rows. The rows trade lanes, so that no comparison is made twice.
template <size_t kDistance>
HWY_INLINE void halve_columns(Row& a, Row& b) {
  if constexpr (kDistance > 2) {
    exchange<kDistance>(a, b);
    order(a, b);
    halve_columns<kDistance / 2>(a, b);
    exchange<kDistance>(a, b);
  } else if constexpr (kDistance > 0) {
    interleave(a, b);
    if constexpr (kDistance == 2) order(a, b);
    interleave(a, b);
    order(a, b);
    interleave(a, b);
  }
}

// The first stages of a merge of two sorted halves, which lie in the same columns.
template <size_t kCount>
HWY_INLINE void start_merge(Row* rows) {
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount / 2; ++i) order(rows[i], rows[kCount - 1 - i]);
  halve<kCount / 2>(rows);
  halve<kCount / 2>(rows + kCount / 2);
}

// The same for the halves of each kWidth columns, up to the first stage between rows.
template <size_t kWidth>
HWY_INLINE void order_mirrored_columns(Row& row, Row& image) {
  Row low = row;
  Row high = flip<kWidth - 1>(image);
  order(low, high);
  row = by_column<kWidth / 2>(low, high);
  image = flip<kWidth - 1>(by_column<kWidth / 2>(high, low));
  halve_columns<kWidth / 4>(row, image);
}

template <size_t kWidth>
HWY_INLINE void start_merge_of_columns(Row* rows) {
  order_mirrored_columns<kWidth>(rows[0], rows[1]);
}

void sort_short_runs(Table table, size_t length) {
  if (length == 5) return pass<5, false, sort_rows<5>>(table, 5);
  if (length == 6) return pass<6, false, sort_rows<6>>(table, 6);
  if (length == 7) return pass<7, false, sort_rows<7>>(table, 7);
  pass<8, false, sort_rows<8>>(table, 8);
}

// Sorts each run of `length` rows that rises and then falls, or the reverse.
void sort_bitonic_runs(Table table, size_t length) {
  for (; length > 32; length /= 8) pass<8, false, halve<8>>(table, length);
  if (length == 16) return pass<16, false, halve<16>>(table, 16);
  if (length > 16) pass<4, false, halve<4>>(table, std::exchange(length, length / 4));
  if (length > 8) pass<2, false, halve<2>>(table, std::exchange(length, length / 2));
  if (length == 8) return pass<8, false, halve<8>>(table, 8);
  sort_short_runs(table, length);
}

// Merges the sorted halves of each run of `length` rows.
void merge_runs(Table table, size_t length) {
  if (length == 16) return pass<16, true, start_merge<16>>(table, 16);
  if (length > 32) {
    pass<8, true, start_merge<8>>(table, std::exchange(length, length / 8));
  } else if (length > 16) {
    pass<4, true, start_merge<4>>(table, std::exchange(length, length / 4));
  } else {
    pass<2, true, start_merge<2>>(table, std::exchange(length, length / 2));
  }
  sort_bitonic_runs(table, length);
}

template <size_t kWidth>
void merge_columns(Table table) {
  pass<2, true, start_merge_of_columns<kWidth>>(table, table.rows);
  sort_bitonic_runs(table, table.rows);
  if constexpr (kWidth < kColumns) merge_columns<2 * kWidth>(table);
}

void sort_table(Table table) {
  size_t length = table.rows;
  while (length > 8) length /= 2;
  sort_short_runs(table, length);
  while (length < table.rows) merge_runs(table, length *= 2);
  merge_columns<2>(table);
}
