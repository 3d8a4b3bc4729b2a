// Sorting groups of 32 floats by counting, which is exact however close the scores are. Included by
// simd.cpp once for each instruction set.

// One group on its way: its keys, its records in input order, and the slot of each.
struct Group {
  alignas(64) int32_t keys[kPairGroup];
  alignas(64) int32_t slots[kPairGroup];
  alignas(64) uint64_t records[kPairGroup];
};

HWY_INLINE void read_group(Group& group, const uint8_t* scores, const uint8_t* indices) {
  for (size_t i = 0; i < kPairGroup; i += kLanes<int32_t>) {
    store_vector(group.keys + i, signed_keys(load_vector<int32_t>(scores + i * 4)));
  }
  pair_up<uint32_t>(reinterpret_cast<uint8_t*>(group.records), scores, indices, kPairGroup);
}

HWY_INLINE void write_record(uint8_t* dst, const Group& group, size_t i) {
  const auto slot = static_cast<uint32_t>(group.slots[i]);
  store(dst + slot * kPairBytes, load<uint64_t>(group.records + i));
}

// A record's slot is the number of greater keys, plus the number of equal keys before it. The
// comparisons leave the load and store units idle, so they also write out the `finished` group.
template <bool kWriteFinished>
HWY_INLINE void rank_group(Group& group, uint8_t* dst, const Group& finished) {
  constexpr size_t kWidth = kLanes<int32_t>;
  constexpr size_t kVectors = kPairGroup / kWidth;
  // Read from the right place, this is -1 in the lanes after any one lane.
  static constexpr auto kAfter = [] {
    std::array<int32_t, 2 * kWidth> after = {};
    for (size_t i = kWidth; i < after.size(); ++i) after[i] = -1;
    return after;
  }();
  const Tag<int32_t> d;
  Vec<int32_t>
      bars[kVectors];  // what a rival must exceed: the key, less 1 while the rival is earlier
  Vec<int32_t> slots[kVectors];
  for (size_t v = 0; v < kVectors; ++v) {
    bars[v] = hn::Sub(load_vector<int32_t>(group.keys + v * kWidth), hn::Set(d, 1));
    slots[v] = hn::Zero(d);
  }
#pragma GCC unroll 8
  for (size_t home = 0; home < kVectors; ++home) {
    const Vec<int32_t> keys = load_vector<int32_t>(group.keys + home * kWidth);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < kWidth; ++lane) {
      const size_t i = home * kWidth + lane;
      const Vec<int32_t> rival = hn::Set(d, group.keys[i]);
      bars[home] = hn::Add(keys, load_vector<int32_t>(&kAfter[kWidth - 1 - lane]));
      for (size_t v = 0; v < kVectors; ++v) {
        slots[v] = hn::Sub(slots[v], hn::VecFromMask(d, hn::Gt(rival, bars[v])));
      }
      if constexpr (kWriteFinished) write_record(dst, finished, i);
    }
  }
  for (size_t v = 0; v < kVectors; ++v) store_vector(group.slots + v * kWidth, slots[v]);
}

void count_groups(uint8_t* dst, const uint8_t* scores, const uint8_t* indices, size_t count) {
  constexpr size_t kGroupBytes = kPairGroup * kPairBytes;
  Group groups[2];
  read_group(groups[0], scores, indices);
  rank_group<false>(groups[0], dst, groups[0]);
  for (size_t g = 1; g < count; ++g) {
    read_group(groups[g % 2], scores + g * kPairGroup * 4, indices + g * kPairGroup * 4);
    rank_group<true>(groups[g % 2], dst + (g - 1) * kGroupBytes, groups[(g - 1) % 2]);
  }
#pragma GCC unroll 32
  for (size_t i = 0; i < kPairGroup; ++i) {
    write_record(dst + (count - 1) * kGroupBytes, groups[(count - 1) % 2], i);
  }
}
