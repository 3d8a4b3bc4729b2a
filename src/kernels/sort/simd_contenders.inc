// The search for a row's best. Included by simd.cpp once for each instruction set. Bits is uint32_t
// for float scores and uint16_t for half ones.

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
