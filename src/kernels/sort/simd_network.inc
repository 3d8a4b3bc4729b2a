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

// The rows for `count` words: 4 to 8 times a power of two, so that at most a fifth is padding.
constexpr size_t table_rows(size_t count) {
  const size_t least = std::max<size_t>((count + kColumns - 1) / kColumns, 4);
  size_t unit = 2;
  while (8 * unit < least) unit *= 2;
  return round_up(least, unit);
}

// An Intel core has one port for minima and maxima of 512 bits. Logic can also use the other port,
// unless shuffles keep that busy.
template <bool kIsAmidShuffles = false>
HWY_INLINE void order(Row& low, Row& high) {
  const Row least = hn::Min(low, high);
  high = kColumns == 16 && !kIsAmidShuffles ? hn::Xor3(low, high, least) : hn::Max(low, high);
  low = least;
}

// The stages that compare rows kDistance apart, then half as far, and so on. One stage follows
// another, so that a CPU always finds comparisons that do not wait for each other.
template <size_t kCount, size_t kDistance = kCount / 2>
HWY_INLINE void halve(Row* rows) {
  if constexpr (kDistance > 0) {
#pragma GCC unroll 32
    for (size_t i = 0; i < kCount; ++i) {
      if ((i & kDistance) != 0) order(rows[i - kDistance], rows[i]);
    }
    halve<kCount, kDistance / 2>(rows);
  }
}

// The first stages of a merge of two sorted halves.
template <size_t kCount>
HWY_INLINE void start_merge(Row* rows) {
#pragma GCC unroll 16
  for (size_t i = kCount / 2; i < kCount; ++i) order(rows[kCount - 1 - i], rows[i]);
  halve<kCount, kCount / 4>(rows);
}

template <size_t kCount>
HWY_INLINE void sort_rows(Row* rows) {
  if constexpr (kCount > 8) {
    sort_rows<kCount / 2>(rows);
    sort_rows<kCount / 2>(rows + kCount / 2);
    start_merge<kCount>(rows);
  } else {
    // Batcher's network for 8, less the comparisons with rows that are not there.
    constexpr uint8_t kPairs[][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                     {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                     {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
#pragma GCC unroll 19
    for (const auto& [low, high] : kPairs) {
      if (high < kCount) order(rows[low], rows[high]);
    }
  }
}

// The stages that compare columns kDistance apart, then half as far, and so on, in each of two
// rows. The rows trade lanes, so that no comparison is made twice.
template <size_t kDistance>
HWY_INLINE void halve_columns(Row& a, Row& b) {
  if constexpr (kDistance > 2) {
    exchange<kDistance>(a, b);
    order<true>(a, b);
    halve_columns<kDistance / 2>(a, b);
    exchange<kDistance>(a, b);
  } else {
    interleave(a, b);
    if constexpr (kDistance == 2) order<true>(a, b);
    interleave(a, b);
    order<true>(a, b);
    interleave(a, b);
  }
}

// Sorted runs of kWidth columns must rise and fall in turn. The words of those that fall are
// inverted meanwhile, so that every stage puts the smaller first.
template <size_t kCount, size_t kWidth>
HWY_INLINE void invert_falling_columns(Row* rows) {
  const Tag<uint32_t> d;
  const auto falls = [&](uint32_t width) HWY_ATTR {
    return hn::Eq(hn::And(hn::Iota(d, 0), hn::Set(d, width)), hn::Zero(d));
  };
  const Row changes = hn::VecFromMask(d, hn::Xor(falls(kWidth), falls(kWidth / 2)));
#pragma GCC unroll 32
  for (size_t i = 0; i < kCount; ++i) rows[i] = hn::Xor(rows[i], changes);
}

// What a pass does to the rows that it holds.

struct SortColumns {
  template <size_t kCount>
  static HWY_INLINE void on(Row* rows) {
    invert_falling_columns<kCount, 1>(rows);
    sort_rows<kCount>(rows);
  }
};

struct StartMerge {
  template <size_t kCount>
  static HWY_INLINE void on(Row* rows) {
    start_merge<kCount>(rows);
  }
};

template <size_t kWidth>
struct StartMergeOfColumns {
  template <size_t kCount>
  static HWY_INLINE void on(Row* rows) {
    invert_falling_columns<kCount, kWidth>(rows);
#pragma GCC unroll 16
    for (size_t i = 0; i < kCount; i += 2) halve_columns<kWidth / 2>(rows[i], rows[i + 1]);
    halve<kCount>(rows);
  }
};

struct ContinueMerge {
  template <size_t kCount>
  static HWY_INLINE void on(Row* rows) {
    if constexpr ((kCount & (kCount - 1)) == 0) {
      halve<kCount>(rows);
    } else {
      sort_rows<kCount>(rows);
    }
  }
};

// One pass over the table, which holds kCount evenly spaced rows of each `length` at a time. To
// start a merge, the later half of them are the mirror images of the earlier half.
template <class Stages, size_t kCount>
HWY_NOINLINE void pass(Table table, size_t length) {
  constexpr bool kIsMirrored = std::is_same_v<Stages, StartMerge>;
  const size_t spacing = kCount == kRegisters || kCount % 2 != 0 ? 1 : length / kCount;
  for (size_t run = 0; run < table.rows; run += length) {
    for (size_t first = 0; first < spacing; ++first) {
      const auto place = [&](size_t i) {
        return run + i * spacing + (kIsMirrored && i >= kCount / 2 ? spacing - 1 - first : first);
      };
      Row rows[kCount];
#pragma GCC unroll 32
      for (size_t i = 0; i < kCount; ++i) rows[i] = table.load(place(i));
      Stages::template on<kCount>(rows);
#pragma GCC unroll 32
      for (size_t i = 0; i < kCount; ++i) table.store(place(i), rows[i]);
    }
  }
}

// A pass costs its loads and stores, so it holds as many rows as it can. Returns the length of the
// parts that it leaves to be sorted.
template <class Stages, size_t kCount = kRegisters / 2>
size_t widest_pass(Table table, size_t length) {
  if constexpr (kCount > 2) {
    if (length % kCount != 0) return widest_pass<Stages, kCount / 2>(table, length);
  }
  pass<Stages, kCount>(table, length);
  return length / kCount;
}

// A pass that holds all rows of each `length`, which must be among kCounts.
template <class Stages, size_t... kCounts>
bool try_whole_pass(Table table, size_t length) {
  return ((length == kCounts && (pass<Stages, kCounts>(table, length), true)) || ...);
}

// Sorts each run of `length` rows that rises and then falls, or the reverse.
void finish_merges(Table table, size_t length) {
  while (length > 1 && !try_whole_pass<ContinueMerge, 3, 5, 6, 7, kRegisters>(table, length))
    length = widest_pass<ContinueMerge>(table, length);
}

// Merges the sorted halves of each run of `length` rows.
void merge_runs(Table table, size_t length) {
  finish_merges(table, widest_pass<StartMerge>(table, length));
}

template <size_t kWidth>
void merge_columns(Table table) {
  finish_merges(table, widest_pass<StartMergeOfColumns<kWidth>>(table, table.rows));
  if constexpr (kWidth < kColumns) merge_columns<2 * kWidth>(table);
}

void sort_table(Table table) {
  size_t length = table.rows;
  while (!try_whole_pass<SortColumns, 4, 5, 6, 7, 8, 16, kRegisters>(table, length)) length /= 2;
  while (length < table.rows) merge_runs(table, length *= 2);
  merge_columns<2>(table);
}
