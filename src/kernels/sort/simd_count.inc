// Sorting groups of 32 by counting. Included by simd.cpp once for each instruction set.
// Bits is int32_t for float scores and int16_t for half ones.

template <class Bits>
bool any_above(const uint8_t* scores, size_t count, Bits limit) {
  constexpr size_t kVectors = kPairGroup / kLanes<Bits>;
  const Vec<Bits> limits = hn::Set(Tag<Bits>(), limit);
  Vec<Bits> best = limits;
  size_t i = 0;
  for (; i + kPairGroup <= count; i += kPairGroup) {
    Vec<Bits> group = limits;
    for (size_t v = 0; v < kVectors; ++v) {
      group = hn::Max(group, load_vector<Bits>(scores + (i + v * kLanes<Bits>)*sizeof(Bits)));
    }
    best = hn::Max(best, group);
  }
  bool found = !hn::AllFalse(Tag<Bits>(), hn::Gt(best, limits));
  for (; i < count; ++i) found |= load<Bits>(scores + i * sizeof(Bits)) > limit;
  return found;
}

bool has_nan(ascref_type type, const uint8_t* scores, size_t count) {
  const uint64_t infinity = type_info(type).infinity();
  return type == ASCREF_F32 ? any_above(scores, count, static_cast<int32_t>(infinity))
                            : any_above(scores, count, static_cast<int16_t>(infinity));
}

// Sign and magnitude as a signed integer; a larger one comes first.
template <class Bits>
HWY_INLINE Vec<Bits> signed_keys(Vec<Bits> bits) {
  const Vec<Bits> negated = hn::Sub(hn::Set(Tag<Bits>(), hwy::LimitsMin<Bits>()), bits);
  if constexpr (sizeof(Bits) == 4) {
    const Tag<float> sign;  // a float blend reads the sign bit and nothing else
    const Vec<float> same = hn::BitCast(sign, bits);
    return hn::BitCast(Tag<Bits>(), hn::IfNegativeThenElse(same, hn::BitCast(sign, negated), same));
  } else {
    return hn::IfNegativeThenElse(bits, negated, bits);
  }
}

// One group on its way: its keys, its records in input order, and the slot of each.
template <class Bits>
struct Group {
  alignas(32) Bits keys[kPairGroup];
  alignas(32) Bits slots[kPairGroup];
  alignas(32) uint64_t records[kPairGroup];
};

template <class Bits>
HWY_INLINE void read_group(Group<Bits>& group, const uint8_t* scores, const uint8_t* indices) {
  for (size_t i = 0; i < kPairGroup; i += kLanes<Bits>) {
    store_vector(group.keys + i, signed_keys<Bits>(load_vector<Bits>(scores + i * sizeof(Bits))));
  }
  const Tag<uint32_t> d;
  for (size_t i = 0; i < kPairGroup; i += kLanes<uint32_t>) {
    Vec<uint32_t> wide;
    if constexpr (sizeof(Bits) == 4) {
      wide = load_vector<uint32_t>(scores + 4 * i);
    } else {
      const hn::Half<Tag<uint8_t>> bytes;
      wide = hn::PromoteTo(
          d, hn::BitCast(hn::Rebind<uint16_t, Tag<uint32_t>>(), hn::LoadU(bytes, scores + 2 * i)));
    }
    hn::StoreInterleaved2(wide, load_vector<uint32_t>(indices + 4 * i), d,
                          reinterpret_cast<uint32_t*>(group.records + i));
  }
}

template <class Bits>
HWY_INLINE void write_record(uint8_t* dst, const Group<Bits>& group, size_t i) {
  const auto slot = static_cast<hwy::MakeUnsigned<Bits>>(group.slots[i]);
  store(dst + slot * kPairBytes, load<uint64_t>(group.records + i));
}

// A record's slot is the number of greater keys, plus the number of equal keys before it. The
// comparisons leave the load and store units idle, so they also write out the `finished` group.
template <class Bits, bool kWriteFinished>
HWY_INLINE void rank_group(Group<Bits>& group, uint8_t* dst, const Group<Bits>& finished) {
  constexpr size_t kWidth = kLanes<Bits>;
  constexpr size_t kVectors = kPairGroup / kWidth;
  // Read from the right place, this is -1 in the lanes after any one lane.
  static constexpr Bits kAfter[32] = {0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
                                      0,  0,  0,  0,  0,  -1, -1, -1, -1, -1, -1,
                                      -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
  const Tag<Bits> d;
  Vec<Bits> bars[kVectors];  // what a rival must exceed: the key, less 1 while the rival is earlier
  Vec<Bits> slots[kVectors];
  for (size_t v = 0; v < kVectors; ++v) {
    bars[v] = hn::Sub(load_vector<Bits>(group.keys + v * kWidth), hn::Set(d, 1));
    slots[v] = hn::Zero(d);
  }
#pragma GCC unroll 8
  for (size_t home = 0; home < kVectors; ++home) {
    const Vec<Bits> keys = load_vector<Bits>(group.keys + home * kWidth);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < kWidth; ++lane) {
      const size_t i = home * kWidth + lane;
      const Vec<Bits> rival = hn::Set(d, group.keys[i]);
      bars[home] = hn::Add(keys, load_vector<Bits>(kAfter + 15 - lane));
      for (size_t v = 0; v < kVectors; ++v) {
        slots[v] = hn::Sub(slots[v], hn::VecFromMask(d, hn::Gt(rival, bars[v])));
      }
      if constexpr (kWriteFinished) write_record(dst, finished, i);
    }
  }
  for (size_t v = 0; v < kVectors; ++v) store_vector(group.slots + v * kWidth, slots[v]);
}

template <class Bits>
void sort_groups(uint8_t* dst, const uint8_t* scores, const uint8_t* indices, size_t count) {
  constexpr size_t kGroupBytes = kPairGroup * kPairBytes;
  if (count == 0) return;
  Group<Bits> groups[2];
  read_group(groups[0], scores, indices);
  rank_group<Bits, false>(groups[0], dst, groups[0]);
  for (size_t g = 1; g < count; ++g) {
    read_group(groups[g % 2], scores + g * kPairGroup * sizeof(Bits), indices + g * kPairGroup * 4);
    rank_group<Bits, true>(groups[g % 2], dst + (g - 1) * kGroupBytes, groups[(g - 1) % 2]);
  }
#pragma GCC unroll 32
  for (size_t i = 0; i < kPairGroup; ++i) {
    write_record(dst + (count - 1) * kGroupBytes, groups[(count - 1) % 2], i);
  }
}

void count_groups(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
                  size_t groups) {
  (type == ASCREF_F32 ? sort_groups<int32_t> : sort_groups<int16_t>)(dst, scores, indices, groups);
}
