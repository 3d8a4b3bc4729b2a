// Putting right the few float records that a sort by prefixes has left out of order. Included by
// simd.cpp once for each instruction set.

// A bit for each record of a group that is above the one before it.
HWY_INLINE uint64_t rises_in_group(const uint8_t* records) {
  uint64_t rises = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < kPairGroup; i += kColumns) {
    const uint8_t* here = records + i * kPairBytes;
    rises |= bits_of(hn::Gt(record_keys<uint32_t>(here), record_keys<uint32_t>(here - kPairBytes)))
             << i;
  }
  return rises;
}

// Lists where a score rises, until it has `limit`. `places` needs room for a group more.
size_t list_rises(uint16_t* places, size_t limit, const uint8_t* records, size_t count) {
  size_t found = 0;
  for (size_t next = 1; next < count && found < limit; next += kPairGroup) {
    const size_t first = std::min(next, count - kPairGroup);
    uint64_t rises = rises_in_group(records + first * kPairBytes);
    uint16_t* place = places + found;
    found += __builtin_popcountll(rises);
    // Few groups have more than three, so listing three in any case spares a mispredicted branch.
    do {
#pragma GCC unroll 3
      for (int i = 0; i < 3; ++i, rises &= rises - 1)
        *place++ = static_cast<uint16_t>(first + __builtin_ctzll(rises | 1ULL << kPairGroup));
    } while (rises != 0);
  }
  return found;
}

// An insertion sort that visits only where a score rises. It gives up when that is no longer cheap.
bool repair(uint8_t* records, size_t count) {
  constexpr size_t kRecordsPerRise = 6;
  constexpr ptrdiff_t kMovesPerInsertion = 8;
  uint16_t places[kMaxFullSort / kRecordsPerRise + kPairGroup];
  const size_t found = list_rises(places, count / kRecordsPerRise, records, count);
  if (found >= count / kRecordsPerRise) return false;
  const auto at = [&](size_t i) { return load<uint64_t>(records + i * kPairBytes); };
  auto budget = static_cast<ptrdiff_t>(2 * count);
  for (size_t i = 0; i < found; ++i) {
    for (size_t next = places[i];
         next < count && key_of<uint32_t>(at(next)) < key_of<uint32_t>(at(next - 1)); ++next) {
      const uint64_t record = at(next);
      size_t place = next;
      do {
        store(records + place * kPairBytes, at(place - 1));
      } while (--place != 0 && key_of<uint32_t>(record) < key_of<uint32_t>(at(place - 1)));
      store(records + place * kPairBytes, record);
      budget -= kMovesPerInsertion + static_cast<ptrdiff_t>(next - place);
      if (budget < 0) return false;
    }
  }
  return true;
}
